//! What the callables that a request has used lately stand for, so that a name is looked up once.

use howdah_value::{Str, Value, View};

use super::Target;
use crate::class::Class;
use crate::{Func, Vm};

const SLOTS: usize = 256;

/// A name, and the addresses of the receiver's class and of the calling scope, or zeros.
#[derive(PartialEq)]
struct Question<S>(S, [usize; 2]);

struct Entry {
    question: Question<Str>,
    func: &'static Func,
    /// For a static method that a string names.
    called_class: Option<&'static Class>,
}

/// A name is never bound again within a request, so an entry stays true until another takes its place.
#[derive(Default)]
pub(crate) struct RecentCallables(Option<Box<[Option<Entry>; SLOTS]>>);

/// The name and the receiver in a string or in `[$object, 'name']`.
#[inline(always)]
fn parts(callable: &Value) -> Option<(&Str, Option<&howdah_value::Object>)> {
    match callable.view() {
        View::Str(name) => Some((name, None)),
        View::Array(pair) if let Some([receiver, name]) = pair.as_slice() => {
            Some((name.as_str()?, Some(crate::at::peek(receiver).as_object()?)))
        }
        _ => None,
    }
}

impl<'a> Question<&'a Str> {
    #[inline(always)]
    fn of(name: &'a Str, receiver: Option<&howdah_value::Object>, scope: Option<&Class>) -> Self {
        Self(name, receiver.map_or([0; 2], |object| [Class::of(object).address(), scope.map_or(0, Class::address)]))
    }

    #[inline(always)]
    fn slot(&self) -> usize {
        (self.0.hash_code() as usize ^ self.1[0] >> 6) % SLOTS
    }
}

impl Vm {
    /// What a callable stood for when it was last used from a scope, if that is remembered.
    #[inline]
    pub(super) fn recall_callable(&self, callable: &Value, scope: Option<&'static Class>) -> Option<Target> {
        let (name, receiver) = parts(callable)?;
        let question = Question::of(name, receiver, scope);
        let entry = self.request.recent_callables.0.as_ref()?[question.slot()].as_ref()?;
        // Inside the class that it names, a string may stand for a call on the class of `$this`.
        let is_inside =
            receiver.is_none() && entry.called_class.zip(scope).is_some_and(|(class, scope)| scope.is_a(class));
        (!is_inside && Question(&entry.question.0, entry.question.1) == question).then(|| {
            match (receiver, entry.called_class) {
                (Some(object), _) => Target::method(entry.func, object),
                (None, Some(class)) => Target::static_method(entry.func, class),
                (None, None) => Target::function(entry.func),
            }
        })
    }

    /// Keeps what a callable was found to stand for, unless that could differ next time or came with a message.
    pub(super) fn remember_callable(&mut self, callable: &Value, scope: Option<&Class>, target: &Target) {
        let Some((name, receiver)) = parts(callable) else { return };
        let (func, called_class) = (target.func, Class::of_receiver(&target.this));
        let is_named_outright = match (receiver, called_class) {
            (Some(_), _) => name.eq_ignore_ascii_case(&func.name) && !name.eq_ignore_ascii_case(b"__invoke"),
            (None, Some(class)) => {
                let is_open = func.is_static() && func.modifiers.contains(howdah_bytecode::Modifiers::PUBLIC);
                is_open && name.strip_prefix(class.name().as_bytes()).is_some_and(|rest| rest.starts_with(b"::"))
            }
            (None, None) => true,
        };
        if is_named_outright && target.magic_name.is_none() {
            let question = Question::of(name, receiver, scope);
            let entries = self.request.recent_callables.0.get_or_insert_with(|| Box::new([const { None }; SLOTS]));
            entries[question.slot()] = Some(Entry { question: Question(name.clone(), question.1), func, called_class });
        }
    }
}
