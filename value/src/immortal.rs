//! What outlives requests: interned strings, literal arrays and shapes. They belong to the thread.

use std::alloc::{self, Layout};
use std::borrow::Borrow;
use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::mem::ManuallyDrop;

use foldhash::{HashSet, HashSetExt};

use crate::header::IMMORTAL_COUNT;
use crate::{Header, Str};

const SLAB: usize = 64 << 10;

struct Interned(Str);

impl Borrow<[u8]> for Interned {
    fn borrow(&self) -> &[u8] {
        &self.0
    }
}

impl Hash for Interned {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_bytes().hash(state);
    }
}

impl PartialEq for Interned {
    fn eq(&self, other: &Self) -> bool {
        self.0.address() == other.0.address()
    }
}

impl Eq for Interned {}

#[derive(Default)]
struct Immortals {
    strings: Option<HashSet<Interned>>,
    arrays: Vec<*const Header>,
    slab: (usize, usize),
    /// The bytes of all heaps freed whole since the counts were last reset.
    abandoned_bytes: usize,
}

thread_local! {
    static IMMORTALS: RefCell<ManuallyDrop<Immortals>> = RefCell::default();
}

/// Memory that is never freed, aligned for any block.
pub(crate) fn allocate(size: usize) -> *mut u8 {
    let size = size.next_multiple_of(8);
    let fresh = |size| {
        let layout = Layout::from_size_align(size, 16).expect("an allocation within the address space");
        // SAFETY: the size is not zero.
        let block = unsafe { alloc::alloc(layout) };
        if block.is_null() { alloc::handle_alloc_error(layout) } else { block as usize }
    };
    if size > SLAB / 8 {
        return fresh(size) as *mut u8;
    }
    IMMORTALS.with_borrow_mut(|immortals| {
        let (start, room) = if immortals.slab.1 < size { (fresh(SLAB), SLAB) } else { immortals.slab };
        immortals.slab = (start + size, room - size);
        start as *mut u8
    })
}

pub(crate) fn find_string(bytes: &[u8]) -> Option<Str> {
    IMMORTALS.with_borrow(|immortals| Some(immortals.strings.as_ref()?.get(bytes)?.0.clone()))
}

pub(crate) fn add_string(string: Str) {
    IMMORTALS.with_borrow_mut(|immortals| {
        immortals.strings.get_or_insert_with(|| HashSet::with_capacity(256)).insert(Interned(string));
    });
}

pub(crate) fn add_array(array: *const Header) {
    IMMORTALS.with_borrow_mut(|immortals| immortals.arrays.push(array));
}

/// A heap that is freed whole never gives back the counts that it held on immortal blocks. Each took at least eight of
/// its bytes, which bounds the drift: this resets the counts long before one could wrap round to look unshared.
pub(crate) fn note_abandoned_bytes(bytes: usize) {
    const STACK_ALLOWANCE: usize = 1 << 20;
    IMMORTALS.with_borrow_mut(|immortals| {
        immortals.abandoned_bytes += bytes + STACK_ALLOWANCE;
        if immortals.abandoned_bytes / 8 < IMMORTAL_COUNT as usize / 4 {
            return;
        }
        immortals.abandoned_bytes = 0;
        let reset = |header: &Header| header.count.set(IMMORTAL_COUNT);
        immortals.strings.iter().flatten().for_each(|string| reset(string.0.header()));
        // SAFETY: immortal arrays are never freed.
        immortals.arrays.iter().for_each(|&array| reset(unsafe { &*array }));
        (0..=u8::MAX).for_each(|byte| reset(Str::byte(byte).header()));
        reset(Str::empty().header());
        reset(crate::Array::new().header());
    });
}
