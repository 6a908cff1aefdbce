//! The checks with which `ReflectionClass` makes lazy objects.

use howdah_ext_api::linked::{Callable, Context, Object, Result};
use howdah_interp::class::Class;
use howdah_interp::lazy::Initializer;
use howdah_interp::{Target, Vm};

use crate::reflector::exception;

const SKIP_INITIALIZATION_ON_SERIALIZE: i64 = 8;
const SKIP_DESTRUCTOR: i64 = 16;

/// The two kinds of lazy object.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strategy {
    Ghost,
    Proxy,
}

/// Checks the class of a method's first argument.
pub(crate) fn require_instance(cx: &mut Context, class: &'static Class, object: &Object) -> Result {
    if Class::of(object).is_a(class) {
        return Ok(());
    }
    Err(cx.argument_type_error(1, &String::from_utf8_lossy(class.display_name()), &object.into()))
}

impl Strategy {
    /// The initializer in the argument at `position`, which the options follow.
    fn initializer(self, cx: &mut Context, position: usize, callback: &Callable, options: i64) -> Result<Initializer> {
        if options & !(SKIP_INITIALIZATION_ON_SERIALIZE | SKIP_DESTRUCTOR) != 0 {
            return Err(cx.argument_exception("ReflectionException", position + 1, "contains invalid flags"));
        }
        Ok(Initializer {
            callback: Vm::of(cx).given_argument(position),
            target: Target::from(callback),
            is_proxy: self == Self::Proxy,
            is_serialized_as_is: options & SKIP_INITIALIZATION_ON_SERIALIZE != 0,
        })
    }

    pub fn create(self, cx: &mut Context, class: &'static Class, callback: &Callable, options: i64) -> Result<Object> {
        let initializer = self.initializer(cx, 1, callback, options)?;
        if options & SKIP_DESTRUCTOR != 0 {
            let problem = "does not accept ReflectionClass::SKIP_DESTRUCTOR";
            return Err(cx.argument_exception("ReflectionException", 2, problem));
        }
        Vm::of(cx).new_lazy(class, initializer)
    }

    pub fn reset(
        self,
        cx: &mut Context,
        class: &'static Class,
        object: &Object,
        callback: &Callable,
        options: i64,
    ) -> Result {
        require_instance(cx, class, object)?;
        let initializer = self.initializer(cx, 2, callback, options)?;
        if Initializer::of(object).is_some() {
            return Err(exception(cx, "Object is already lazy"));
        }
        Vm::of(cx).reset_as_lazy(object, class, initializer, options & SKIP_DESTRUCTOR == 0)
    }
}
