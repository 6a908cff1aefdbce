//! Object ids. As in PHP, the id freed last is used first.

use std::mem::ManuallyDrop;
use std::ptr;

use super::{Heap, needs};
use crate::Object;
use crate::object::ObjectData;

/// How many objects may appear between two collections, at the least.
const COLLECTION_INTERVAL: usize = 10_000;

#[repr(C)]
pub(crate) struct ObjectTable {
    /// The start of `storage`. An entry is an object's address, or the next vacant id, doubled and with its low bit set.
    pub(super) entries: *mut usize,
    /// The first vacant id, or zero.
    pub(super) vacant: usize,
    storage: Vec<usize>,
    collect_at: usize,
}

impl ObjectTable {
    pub(super) const fn new() -> Self {
        Self { entries: ptr::null_mut(), vacant: 0, storage: Vec::new(), collect_at: COLLECTION_INTERVAL }
    }

    pub(super) fn len(&self) -> u32 {
        self.storage.len() as u32
    }

    /// The object with this id, even one that is being freed.
    pub(crate) fn entry(&self, id: u32) -> Option<*mut ObjectData> {
        self.storage.get(id as usize).filter(|&&entry| entry & 1 == 0).map(|&entry| entry as *mut ObjectData)
    }

    pub(super) fn get(&self, id: u32) -> Option<Object> {
        // SAFETY: the table lists allocated objects only, and the borrowed handle is never dropped.
        let object = ManuallyDrop::new(unsafe { Object::from_raw(self.entry(id)?) });
        (object.ref_count() > 0).then(|| Object::clone(&object))
    }

    /// # Safety
    /// `id` must be in use.
    #[inline(always)]
    pub(super) unsafe fn remove(&mut self, id: u32) {
        // SAFETY: an id in use is within the table.
        unsafe { self.entries.add(id as usize).write(self.vacant << 1 | 1) };
        self.vacant = id as usize;
    }

    /// Spaces collections so that their cost stays proportional to the objects made in between. Only what survived
    /// counts: were garbage to count too, each interval would be longer than the last.
    pub(super) fn schedule_collection(&mut self, survivors: usize, live_values: usize) {
        self.collect_at = survivors + COLLECTION_INTERVAL.max(2 * survivors).max(live_values / 4);
    }
}

impl Heap {
    #[inline(always)]
    pub(crate) fn register_object(&mut self, object: *mut ObjectData) -> u32 {
        let table = &mut self.objects;
        let id = table.vacant;
        if id == 0 {
            return self.register_under_new_id(object);
        }
        // SAFETY: a vacant id is within the table.
        table.vacant = unsafe { table.entries.add(id).replace(object as usize) } >> 1;
        id as u32
    }

    #[inline(never)]
    fn register_under_new_id(&mut self, object: *mut ObjectData) -> u32 {
        let table = &mut self.objects;
        if table.storage.is_empty() {
            table.storage.push(1);
        }
        table.storage.push(object as usize);
        table.entries = table.storage.as_mut_ptr();
        if table.storage.len() > table.collect_at {
            self.attention |= needs::COLLECTION;
        }
        table.len() - 1
    }
}
