//! An iterator that another one drives.

use std::rc::Rc;

use howdah_ext_api::linked::*;

/// An `Iterator` whose methods have been looked up. Clone it out of a state before calling them.
#[derive(Clone)]
pub struct Inner(Rc<Methods>);

struct Methods {
    object: Object,
    rewind: Callable,
    valid: Callable,
    current: Callable,
    key: Callable,
    next: Callable,
}

impl Inner {
    pub fn new(cx: &mut Context, object: &Object) -> Result<Self> {
        let mut method = |name| {
            cx.method(object, name).ok_or_else(|| cx.error("Error", cat!(object.display_name(), " is not an Iterator")))
        };
        Ok(Self(Rc::new(Methods {
            object: object.clone(),
            rewind: method("rewind")?,
            valid: method("valid")?,
            current: method("current")?,
            key: method("key")?,
            next: method("next")?,
        })))
    }

    /// The iterator of any `Traversable`.
    pub fn of_traversable(cx: &mut Context, traversable: &Object) -> Result<Self> {
        if !cx.is_instance(traversable, "IteratorAggregate") {
            return Self::new(cx, traversable);
        }
        cx.check_stack()?;
        let iterator = iterator_of(cx, traversable)?;
        Self::of_traversable(cx, &iterator)
    }

    pub fn object(&self) -> &Object {
        &self.0.object
    }

    pub fn trace(&self, tracer: &mut Tracer<'_>) {
        let Methods { object, rewind, valid, current, key, next } = &*self.0;
        tracer.object(object);
        [rewind, valid, current, key, next].into_iter().for_each(|method| method.trace(tracer));
    }

    pub fn is_builtin(&self, cx: &Context) -> bool {
        cx.is_native(&self.0.current)
    }

    pub fn rewind(&self, cx: &mut Context) -> Result {
        cx.call(&self.0.rewind, &[]).map(drop)
    }

    pub fn valid(&self, cx: &mut Context) -> Result<bool> {
        Ok(cx.call(&self.0.valid, &[])?.to_bool())
    }

    pub fn current(&self, cx: &mut Context) -> Result<Value> {
        cx.call(&self.0.current, &[])
    }

    pub fn key(&self, cx: &mut Context) -> Result<Value> {
        cx.call(&self.0.key, &[])
    }

    pub fn next(&self, cx: &mut Context) -> Result {
        cx.call(&self.0.next, &[]).map(drop)
    }

    /// Calls any other method that takes no arguments.
    pub fn ask(&self, cx: &mut Context, method: &str) -> Result<Value> {
        cx.call_method(self.object(), method, &[])
    }

    /// Calls a method that `outer` lacks.
    pub fn forward(&self, cx: &mut Context, outer: &Object, name: &Str, arguments: &Array) -> Result<Value> {
        let target: Array = [Value::from(self.object()), name.into()].into_iter().collect();
        match cx.resolve_callable(&target.into())? {
            Ok(method) => cx.call_with_array(&method, arguments),
            Err(_) => Err(cx.error("Error", cat!("Call to undefined method ", outer.display_name(), "::", name, "()"))),
        }
    }
}

/// What an `IteratorAggregate` gives.
pub fn iterator_of(cx: &mut Context, aggregate: &Object) -> Result<Object> {
    let iterator = cx.call_method(aggregate, "getIterator", &[])?.into_object();
    iterator.filter(|iterator| cx.is_instance(iterator, "Traversable")).ok_or_else(|| {
        let problem = "::getIterator() must return an object that implements Traversable";
        cx.error("LogicException", cat!(aggregate.display_name(), problem))
    })
}

/// Throws because a subclass's constructor did not call the library's.
#[cold]
pub fn unconstructed(cx: &mut Context) -> Throw {
    cx.error("Error", "The object is in an invalid state as the parent constructor was not called")
}

/// Gives a result, or `None` for an exception that `is_caught` says to swallow.
pub fn catch_if<T>(cx: &mut Context, is_caught: bool, outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(throw) if is_caught => cx.catch(throw).map(|_| None),
        outcome => outcome.map(Some),
    }
}
