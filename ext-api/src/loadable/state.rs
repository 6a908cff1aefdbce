//! Rust data inside PHP objects.

use std::cell::RefCell;

use super::thunk::host;
use super::{Array, Callable, Object, Tracer, Value};
use crate::abi::{Erased, Foreign};
use crate::this::HasState;

/// Rust data that lives inside each object of a native class. It starts as its default, before any constructor runs.
pub trait NativeState: Default + 'static {
    /// Shows the cycle collector each value that the state owns, once. A value left out is never collected in a cycle.
    fn trace(&self, _tracer: &mut Tracer<'_>) {}

    /// The state of a clone, or `None` if such objects cannot be cloned.
    fn duplicate(&self) -> Option<Self> {
        None
    }

    /// Properties that dumps, casts and `json_encode` show after the real ones.
    fn shown_properties(&self) -> Option<Array> {
        None
    }

    /// `<=>` with another object of this type, where that is not a comparison of properties.
    fn compare(&self, _other: &Self) -> Option<i32> {
        None
    }

    /// The object as a `bool`, where that is not always true.
    fn truth(&self) -> Option<bool> {
        None
    }
}

/// An object together with its native state. Hold no borrow of the state while PHP code may run.
pub type This<'a, T> = crate::this::This<'a, T, Object>;

impl<T: NativeState> HasState<T> for Object {
    #[inline(always)]
    fn native_state(&self) -> Option<&RefCell<T>> {
        self.state()
    }
}

/// A state that is being changed gives no answers. Untraced, its values stay alive.
impl<T: NativeState> Erased for RefCell<T> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if let Ok(state) = self.try_borrow() {
            state.trace(tracer);
        }
    }

    fn duplicate(&self) -> Option<Foreign> {
        Some(Foreign::new(Self::new(self.try_borrow().ok()?.duplicate()?)))
    }

    fn shown_properties(&self) -> Option<Value> {
        self.try_borrow().ok()?.shown_properties().map(Value::from)
    }

    fn truth(&self) -> Option<bool> {
        self.try_borrow().ok()?.truth()
    }

    fn compare(&self, other: &Foreign) -> Option<i32> {
        self.try_borrow().ok()?.compare(&*other.get::<Self>()?.try_borrow().ok()?)
    }
}

impl Tracer<'_> {
    pub fn value(&mut self, value: &Value) {
        host().values.trace()(self, value);
    }

    pub fn array(&mut self, array: &Array) {
        self.value(&array.0);
    }

    pub fn object(&mut self, object: &Object) {
        self.value(&object.0);
    }
}

impl Callable {
    /// For a native state that keeps the callable.
    pub fn trace(&self, tracer: &mut Tracer<'_>) {
        self.parts().2.iter().for_each(|value| tracer.value(value));
    }
}
