//! The registers that a suspended generator keeps.

use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

use howdah_value::Value;

/// Like a `Vec` that never grows, in a layout that machine code knows.
#[repr(C)]
pub(super) struct Saved {
    pub(super) start: NonNull<Value>,
    pub(super) len: usize,
    capacity: usize,
}

impl Saved {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self { start: NonNull::from(Box::leak(Box::<[Value]>::new_uninit_slice(capacity))).cast(), len: 0, capacity }
    }

    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    /// # Safety
    /// This must be empty and have room, and the values must be given up.
    #[inline(always)]
    pub(super) unsafe fn move_in(&mut self, from: *const Value, len: usize) {
        // SAFETY: as the caller promises.
        unsafe { move_values(from, self.start.as_ptr(), len) };
        self.len = len;
    }

    /// Takes the values out.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = Value> {
        // SAFETY: that many are initialised, and each is read once since the length is zero from now on.
        (0..std::mem::take(&mut self.len)).map(|index| unsafe { self.start.add(index).read() })
    }

    /// # Safety
    /// There must be room for the values.
    #[inline(always)]
    pub(super) unsafe fn move_out(&mut self, to: *mut Value) {
        // SAFETY: as the caller promises.
        unsafe { move_values(self.start.as_ptr(), to, std::mem::take(&mut self.len)) }
    }
}

/// # Safety
/// As for [`ptr::copy_nonoverlapping`].
#[inline(always)]
unsafe fn move_values(from: *const Value, to: *mut Value, count: usize) {
    for index in 0..count {
        // SAFETY: as the caller promises.
        unsafe { Value::read(from.add(index)).write(to.add(index)) }
    }
}

impl Default for Saved {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl std::ops::Deref for Saved {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        // SAFETY: that many are initialised.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl Drop for Saved {
    fn drop(&mut self) {
        let start = self.start.as_ptr();
        // SAFETY: `len` values are initialised, in a box of `capacity`.
        unsafe {
            ptr::slice_from_raw_parts_mut(start, self.len).drop_in_place();
            drop(Box::from_raw(ptr::slice_from_raw_parts_mut(start.cast::<MaybeUninit<Value>>(), self.capacity)));
        }
    }
}
