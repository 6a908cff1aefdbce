//! References: the shared cell behind `&`.

use std::cell::{Cell, UnsafeCell};
use std::ptr::{self, NonNull};

use crate::header::counted_handle;
use crate::{Array, Header, Tag, Value, heap};

#[repr(C)]
pub(crate) struct RefData {
    header: Header,
    /// Never a reference, and never undefined.
    pub(crate) value: UnsafeCell<Value>,
    constraint: Cell<usize>,
    previous: *mut RefData,
    next: *mut RefData,
}

pub(crate) mod offsets {
    pub const REF_VALUE: usize = std::mem::offset_of!(super::RefData, value);
    pub const REF_CONSTRAINT: usize = std::mem::offset_of!(super::RefData, constraint);
}

/// A heap's references, which the cycle collector starts from.
pub(crate) struct RefList(*mut RefData);

impl RefList {
    pub(crate) const fn new() -> Self {
        Self(ptr::null_mut())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = *mut RefData> {
        // SAFETY: the list holds allocated references.
        std::iter::successors(NonNull::new(self.0), |node| NonNull::new(unsafe { node.as_ref().next }))
            .map(NonNull::as_ptr)
    }

    /// # Safety
    /// `reference` must be in the list.
    pub(crate) unsafe fn remove(&mut self, reference: *mut RefData) {
        // SAFETY: it and its neighbours are allocated.
        unsafe {
            let (previous, next) = ((*reference).previous, (*reference).next);
            *(if previous.is_null() { &raw mut self.0 } else { &raw mut (*previous).next }) = next;
            if !next.is_null() {
                (*next).previous = previous;
            }
        }
    }
}

/// A variable that several names share.
#[repr(transparent)]
pub struct Ref(NonNull<RefData>);

counted_handle!(Ref, heap::free_block);

impl Ref {
    #[inline]
    pub fn new(value: Value) -> Self {
        let value = UnsafeCell::new(value.into_unref());
        let (block, bin) = heap::allocate(size_of::<RefData>());
        let data = block.cast::<RefData>();
        // SAFETY: a block has just been allocated.
        let next = unsafe { heap::with_used(|heap| std::mem::replace(&mut heap.references.0, data)) };
        let header = Header::new(Tag::Ref, bin, 0);
        // SAFETY: the block is fresh and large enough, and the list's old head is allocated.
        unsafe {
            data.write(RefData { header, value, constraint: Cell::new(0), previous: ptr::null_mut(), next });
            if !next.is_null() {
                (*next).previous = data;
            }
            Self(NonNull::new_unchecked(data))
        }
    }

    #[inline(always)]
    fn data(&self) -> &RefData {
        // SAFETY: the handle keeps the block alive.
        unsafe { self.0.as_ref() }
    }

    /// Where the value lives. It must not be set to a reference or left undefined.
    #[inline(always)]
    pub fn as_ptr(&self) -> *mut Value {
        self.data().value.get()
    }

    #[inline(always)]
    pub fn get(&self) -> Value {
        // SAFETY: no borrow of the cell outlives the method that takes it.
        unsafe { (*self.as_ptr()).clone() }
    }

    /// Stores a value, with no type check, and returns the old one.
    #[inline(always)]
    pub fn replace(&self, value: Value) -> Value {
        let value = value.into_unref();
        // SAFETY: no borrow of the cell outlives the method that takes it.
        unsafe { (*self.as_ptr()).replace(value) }
    }

    /// Stores a value, with no type check.
    #[inline(always)]
    pub fn set(&self, value: impl Into<Value>) {
        self.replace(value.into());
    }

    /// Takes the value and leaves null.
    #[inline(always)]
    pub fn take(&self) -> Value {
        self.replace(Value::NULL)
    }

    /// Changes the array in the variable without copying it, if it holds one. Meanwhile the variable reads as null.
    /// Whatever takes the place of a pinned array is pinned too, so that a loop by reference goes on in it.
    #[inline(always)]
    pub fn with_array<R>(&self, change: impl FnOnce(&mut Array) -> R) -> Option<R> {
        let mut value = self.take();
        let result = value.as_array_mut().map(|array| {
            let was_pinned = array.is_pinned();
            let result = change(array);
            if was_pinned {
                array.set_pinned(true);
            }
            result
        });
        // SAFETY: no borrow of the cell outlives the method that takes it.
        drop(unsafe { (*self.as_ptr()).replace(value) });
        result
    }

    /// Whether the types of the properties that share this variable, if any do, all take the value as it is.
    #[inline(always)]
    pub fn plainly_takes(&self, value: &Value) -> bool {
        self.constraint().get() >> value.tag() as u8 & 1 == 0
    }

    /// A bit for each tag that some typed property which shares this variable may refuse. Zero if none shares it.
    #[inline(always)]
    pub fn constraint(&self) -> &Cell<usize> {
        &self.data().constraint
    }
}
