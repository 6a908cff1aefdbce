//! The receiver of a native method.

use std::cell::{self, RefCell};

/// Either back end's handle on an object that may hold a `T`.
pub trait HasState<T> {
    fn native_state(&self) -> Option<&RefCell<T>>;
}

impl<T: howdah_value::NativeState> HasState<T> for howdah_value::Object {
    #[inline(always)]
    fn native_state(&self) -> Option<&RefCell<T>> {
        self.state()
    }
}

/// An object together with its native state. Hold no borrow of the state while PHP code may run.
pub struct This<'a, T, Object> {
    object: &'a Object,
    state: &'a RefCell<T>,
}

impl<'a, T, Object: HasState<T>> This<'a, T, Object> {
    #[inline(always)]
    pub fn of(object: &'a Object) -> Option<Self> {
        object.native_state().map(|state| Self { object, state })
    }

    #[inline(always)]
    pub fn object(self) -> &'a Object {
        self.object
    }

    #[inline(always)]
    pub fn get(self) -> cell::Ref<'a, T> {
        self.state.borrow()
    }

    #[inline(always)]
    pub fn get_mut(self) -> cell::RefMut<'a, T> {
        self.state.borrow_mut()
    }
}

impl<T, Object> Clone for This<'_, T, Object> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, Object> Copy for This<'_, T, Object> {}
