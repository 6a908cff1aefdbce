//! The receiver of a native method.

use std::cell::{self, RefCell};

use howdah_value::{NativeState, Object};

/// An object together with its native state. Hold no borrow of the state while PHP code may run.
pub struct This<'a, T> {
    object: &'a Object,
    state: &'a RefCell<T>,
}

impl<'a, T: NativeState> This<'a, T> {
    #[inline(always)]
    pub fn of(object: &'a Object) -> Option<Self> {
        object.state().map(|state| Self { object, state })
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

impl<T> Clone for This<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for This<'_, T> {}
