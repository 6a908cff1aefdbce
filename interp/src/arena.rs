//! Owns what lives as long as a `Vm`.

use std::any::Any;
use std::cell::RefCell;
use std::ptr::NonNull;

/// Frees its items only when it is dropped, so that they can point at each other freely.
#[derive(Default)]
pub(crate) struct Arena(RefCell<Vec<NonNull<dyn Any>>>);

impl Arena {
    /// The reference must not be used once the arena is gone.
    pub(crate) fn keep<T: Any>(&self, item: T) -> &'static T {
        let item = NonNull::from(Box::leak(Box::new(item)));
        self.0.borrow_mut().push(item);
        // SAFETY: the item is allocated until the arena is dropped, and never borrowed mutably.
        unsafe { item.as_ref() }
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        for item in self.0.get_mut().drain(..) {
            // SAFETY: each came from a box, and no item's `Drop` looks at another.
            drop(unsafe { Box::from_raw(item.as_ptr()) });
        }
    }
}
