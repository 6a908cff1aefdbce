//! The request heap: size-class allocation, ordered release and the cycle collector.
//!
//! Each thread has one current heap, so that making and dropping a value needs no context. A request [`enter`]s a fresh
//! one and [`leave`]s it whole.

mod allocator;
mod charge;
mod cycles;
mod location;
mod object_table;
mod release;

use std::any::Any;
use std::mem;
use std::sync::atomic::{AtomicU32, Ordering};

pub(crate) use allocator::{LARGE, allocate, allocate_in, bin_of, block_size, deallocate, reallocate};
pub use charge::Charge;
pub use cycles::{Collection, collect_cycles};
pub use release::{Paused, drop_in_turn, free_block, free_in_turn, take_paused};

use crate::header::flags;
use crate::reference::RefList;
use crate::{Header, Object, immortal};

/// Work that the heap cannot do itself, because it may run PHP code. See [`attention`].
pub mod needs {
    /// A release has paused: call [`super::take_paused`].
    pub const DESTRUCTOR: u8 = 1;
    /// It is time for [`super::collect_cycles`].
    pub const COLLECTION: u8 = 2;
    /// The memory limit has been passed.
    pub const MEMORY: u8 = 4;
    /// An object that is held weakly has died: see [`super::take_obituaries`].
    pub const MOURNING: u8 = 8;
    /// The time limit has passed, or machine code that does not watch it has to stop.
    pub const TIME: u8 = 16;
    /// The profiler wants a look at the stack.
    pub const SAMPLE: u8 = 32;
    /// Native code has left work for later: see [`super::take_errand`].
    pub const ERRAND: u8 = 64;
    /// A signal has come for a script that takes them at any time.
    pub const SIGNAL: u8 = 128;
}

#[repr(C)]
pub(crate) struct Heap {
    attention: u8,
    is_prepared: bool,
    pub(crate) objects: object_table::ObjectTable,
    allocator: allocator::Allocator,
    release: release::State,
    pub(crate) references: RefList,
    pub(crate) resources: howdah_resource::Table,
    pub(crate) resource_list: crate::resource::ResourceList,
    /// The ids of weakly held objects that have died.
    pub(crate) obituaries: Vec<u32>,
    errands: std::collections::VecDeque<Box<dyn Any>>,
    generation: u32,
}

impl Heap {
    const fn new() -> Self {
        Self {
            attention: 0,
            is_prepared: true,
            objects: object_table::ObjectTable::new(),
            allocator: allocator::Allocator::new(),
            release: release::State::new(),
            references: RefList::new(),
            resources: howdah_resource::Table::new(),
            resource_list: crate::resource::ResourceList::new(),
            obituaries: Vec::new(),
            errands: std::collections::VecDeque::new(),
            generation: 0,
        }
    }
}

pub(crate) mod offsets {
    use std::mem::offset_of;

    use super::Heap;

    pub const HEAP_ATTENTION: usize = offset_of!(Heap, attention);
    pub const HEAP_GENERATION: usize = offset_of!(Heap, generation);
    pub const HEAP_FREE_LISTS: usize = offset_of!(Heap, allocator.free);
    pub const HEAP_USED: usize = offset_of!(Heap, allocator.used);
    pub const HEAP_OBJECTS: usize = offset_of!(Heap, objects.entries);
    pub const HEAP_VACANT_ID: usize = offset_of!(Heap, objects.vacant);
}

/// Runs `action` on the thread's heap. It must not make or drop a value, which would borrow the heap again.
#[inline(always)]
pub(crate) fn with<R>(action: impl FnOnce(&mut Heap) -> R) -> R {
    // SAFETY: the heap is this thread's, and no caller re-enters it.
    action(unsafe { &mut *location::prepared() })
}

/// As [`with`], for the hot paths that come after an allocation.
///
/// # Safety
/// The thread must have allocated a block.
#[inline(always)]
pub(crate) unsafe fn with_used<R>(action: impl FnOnce(&mut Heap) -> R) -> R {
    // SAFETY: as in `with`; and allocating has prepared the heap.
    action(unsafe { &mut *location::unprepared() })
}

/// Where this thread's heap lives, for generated code. See [`crate::offsets`].
#[inline(always)]
pub fn address() -> *mut u8 {
    location::prepared().cast()
}

/// The bits of [`needs`] that are set.
#[inline(always)]
pub fn attention() -> u8 {
    // SAFETY: the field is valid even as a zero.
    unsafe { (*location::unprepared()).attention }
}

/// Tells the current heap from every other that was entered, so that a handle which outlived its own can be refused.
#[inline(always)]
pub fn generation() -> u32 {
    // SAFETY: the field is valid even as a zero.
    unsafe { (*location::unprepared()).generation }
}

/// Sets bits of [`attention`].
pub fn request(bits: u8) {
    with(|heap| heap.attention |= bits);
}

/// Clears bits of [`attention`].
pub fn dismiss(bits: u8) {
    with(|heap| heap.attention &= !bits);
}

/// A heap's size in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// In live blocks and [`Charge`]s.
    pub used: usize,
    pub peak: usize,
    /// Taken from the system.
    pub reserved: usize,
    pub limit: usize,
    /// The size of the allocation that passed the limit.
    pub last_request: usize,
}

pub fn usage() -> Usage {
    with(|heap| heap.allocator.usage())
}

pub fn reset_peak() {
    with(|heap| heap.allocator.reset_peak());
}

/// Sets the size past which the heap asks for [`needs::MEMORY`].
pub fn set_limit(bytes: usize) {
    with(|heap| heap.allocator.limit = bytes);
}

/// Whether that many more bytes fit under the limit. Ask before making anything whose size a script chose.
#[inline]
pub fn has_room(bytes: usize) -> bool {
    with(|heap| bytes <= heap.allocator.limit.saturating_sub(heap.allocator.used))
}

/// How much room a growing buffer should take beyond its need: less than it wants, if that keeps it under the limit.
pub(crate) fn spare_room(wanted: usize) -> usize {
    match with(|heap| heap.allocator.limit.saturating_sub(heap.allocator.used)) {
        // The request is about to end, and its last moments should not be quadratic.
        0 => wanted,
        room => wanted.min(room / 2),
    }
}

/// The live object with this id.
pub fn object(id: u32) -> Option<Object> {
    with(|heap| heap.objects.get(id))
}

/// One more than the highest object id given out.
pub fn object_id_limit() -> u32 {
    with(|heap| heap.objects.len())
}

impl Heap {
    pub(crate) fn announce_death(&mut self, id: u32) {
        self.obituaries.push(id);
        self.attention |= needs::MOURNING;
    }
}

/// Whether [`take_obituaries`] would give any.
#[inline]
pub fn has_obituaries() -> bool {
    with(|heap| !heap.obituaries.is_empty())
}

/// The ids of the objects marked with [`Object::hold_weakly`] that have died since the last call.
pub fn take_obituaries() -> Vec<u32> {
    with(|heap| mem::take(&mut heap.obituaries))
}

/// Leaves work that a `Drop` cannot do, because it may run PHP code.
pub fn add_errand(errand: Box<dyn Any>) {
    with(|heap| {
        heap.errands.push_back(errand);
        heap.attention |= needs::ERRAND;
    });
}

/// The oldest errand that is still to be done.
pub fn take_errand() -> Option<Box<dyn Any>> {
    with(|heap| {
        if heap.errands.len() <= 1 {
            heap.attention &= !needs::ERRAND;
        }
        heap.errands.pop_front()
    })
}

/// Closes every resource that is still open, newest first, and calls `after_each` in between.
pub fn sweep_resources(mut after_each: impl FnMut()) {
    for handle in with(|heap| heap.resources.sweep_order()) {
        drop(with(|heap| heap.resources.close(handle)));
        after_each();
    }
}

/// The heap that was current before [`enter`].
#[must_use]
pub struct Outer(Box<Heap>);

/// Makes a fresh heap current.
///
/// # Safety
/// Until [`leave`], no mortal value of the outer heap may be changed or dropped.
pub unsafe fn enter() -> Outer {
    static NEXT_GENERATION: AtomicU32 = AtomicU32::new(1);
    let fresh = Heap { generation: NEXT_GENERATION.fetch_add(1, Ordering::Relaxed), ..Heap::new() };
    Outer(Box::new(with(|heap| mem::replace(heap, fresh))))
}

/// Sweeps the current heap's resources and native states, frees it whole, and goes back to the outer one.
///
/// # Safety
/// No value of the current heap may be used or dropped afterwards.
pub unsafe fn leave(outer: Outer) {
    sweep_resources(|| ());
    release::abandon();
    for id in 1..object_id_limit() {
        if let Some(object) = with(|heap| heap.objects.entry(id)) {
            // SAFETY: with release abandoned no object is freed, and each is visited once. Its state is whole, unless a
            // release that was never resumed has dropped it.
            unsafe {
                if !(*object.cast::<Header>()).has(flags::STATE_DROPPED) {
                    (*object).reset_native_state();
                }
            }
        }
    }
    while take_errand().is_some() {}
    let inner = with(|heap| mem::replace(heap, *outer.0));
    immortal::note_abandoned_bytes(inner.allocator.used);
    // SAFETY: the caller has given up every block.
    unsafe { inner.allocator.free_all() }
}
