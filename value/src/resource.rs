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
    /// Its position in the heap's [`ResourceList`].
    rank: usize,
}

/// A heap's resources, closed ones too.
pub(crate) struct ResourceList(Vec<*mut ResourceData>);

impl ResourceList {
    pub(crate) const fn new() -> Self {
        Self(Vec::new())
    }

    /// # Safety
    /// `resource` must be in the list.
    pub(crate) unsafe fn remove(&mut self, resource: *mut ResourceData) {
        // SAFETY: the list holds allocated resources.
        unsafe {
            let rank = (*resource).rank;
            self.0.swap_remove(rank);
            self.0.get(rank).inspect(|&&moved| (*moved).rank = rank);
        }
    }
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
        let rank = heap::with(|heap| {
            heap.resource_list.0.push(data);
            heap.resource_list.0.len() - 1
        });
        // SAFETY: the block is fresh and large enough.
        unsafe {
            let note = Cell::new(std::ptr::null());
            data.write(ResourceData { header: Header::new(Tag::Resource, bin, 0), handle, note, rank });
            Self(NonNull::new_unchecked(data))
        }
    }

    /// Every resource that something still holds, open or closed, by rising id.
    pub fn all() -> Vec<Self> {
        let blocks = heap::with(|heap| heap.resource_list.0.clone());
        // SAFETY: the list holds allocated resources. Each handle is only borrowed, to be cloned.
        let borrowed =
            blocks.into_iter().map(|data| std::mem::ManuallyDrop::new(Self(unsafe { NonNull::new_unchecked(data) })));
        let mut all: Vec<_> = borrowed.filter(|held| held.ref_count() > 0).map(|held| Self::clone(&held)).collect();
        all.sort_by_key(Self::id);
        all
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
