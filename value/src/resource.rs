//! A counted handle on an entry in the request's resource table.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

use howdah_resource::{Handle, ResourceType};

use crate::header::counted_handle;
use crate::{Header, Tag, heap};

#[repr(C)]
pub(crate) struct ResourceData {
    header: Header,
    pub(crate) handle: Handle,
    note: Cell<*const ()>,
}

/// A PHP resource. Its state is dropped when it is closed, when its last reference goes, or when the request ends.
#[repr(transparent)]
pub struct Resource(NonNull<ResourceData>);

counted_handle!(Resource, heap::free_block);

impl Resource {
    pub fn new<T: ResourceType>(state: T) -> Self {
        let handle = heap::with(|heap| heap.resources.open(state));
        let (block, bin) = heap::allocate(size_of::<ResourceData>());
        let data = block.cast::<ResourceData>();
        // SAFETY: the block is fresh and large enough.
        unsafe {
            let note = Cell::new(std::ptr::null());
            data.write(ResourceData { header: Header::new(Tag::Resource, bin, 0), handle, note });
            Self(NonNull::new_unchecked(data))
        }
    }

    #[inline]
    fn handle(&self) -> Handle {
        // SAFETY: the handle keeps the block alive.
        unsafe { self.0.as_ref().handle }
    }

    pub fn id(&self) -> i64 {
        self.handle().id()
    }

    /// The resource's state, unless it is closed or of another type.
    #[inline]
    pub fn get<T: ResourceType>(&self) -> Option<Rc<RefCell<T>>> {
        heap::with(|heap| heap.resources.get(self.handle()))
    }

    /// A word for the resource's state to use. It starts as null, and stays in place until after the state is dropped.
    #[inline(always)]
    pub fn note(&self) -> &Cell<*const ()> {
        // SAFETY: the handle keeps the block alive.
        &unsafe { self.0.as_ref() }.note
    }

    pub fn is_open(&self) -> bool {
        heap::with(|heap| heap.resources.is_open(self.handle()))
    }

    /// The type's name, which is `Unknown` once the resource is closed.
    pub fn type_name(&self) -> &'static str {
        heap::with(|heap| heap.resources.type_name(self.handle()))
    }

    pub fn close(&self) {
        drop(heap::with(|heap| heap.resources.close(self.handle())));
    }
}
