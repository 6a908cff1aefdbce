//! What outlives requests: interned strings, literal arrays and shapes. They belong to the thread.

use std::alloc::{self, Layout};
use std::cell::RefCell;
use std::mem::ManuallyDrop;

use hashbrown::HashTable;

use crate::header::IMMORTAL_COUNT;
use crate::string::same_bytes;
use crate::{Header, Str};

const SLAB: usize = 64 << 10;

/// Spreads a string's hash over the bits that the table looks at.
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

struct Immortals {
    strings: HashTable<Str>,
    arrays: Vec<*const Header>,
    slab: (usize, usize),
    /// The bytes of all heaps freed whole since the counts were last reset.
    abandoned_bytes: usize,
}

thread_local! {
    static IMMORTALS: RefCell<ManuallyDrop<Immortals>> = const {
        let empty = Immortals { strings: HashTable::new(), arrays: Vec::new(), slab: (0, 0), abandoned_bytes: 0 };
        RefCell::new(ManuallyDrop::new(empty))
    };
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

pub(crate) fn find_string(bytes: &[u8], hash: u32) -> Option<Str> {
    IMMORTALS.with_borrow(|immortals| immortals.strings.find(spread(hash), |string| same_bytes(string, bytes)).cloned())
}

pub(crate) fn add_string(string: Str) {
    let hash = |string: &Str| spread(string.hash_code());
    IMMORTALS.with_borrow_mut(|immortals| {
        let strings = &mut immortals.strings;
        if strings.len() == strings.capacity() {
            // Growing reads every string, so it is done seldom.
            strings.reserve((3 * strings.len()).clamp(400, 1 << 16), hash);
        }
        strings.insert_unique(hash(&string), string, hash);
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
        immortals.strings.iter().for_each(|string| reset(string.header()));
        // SAFETY: immortal arrays are never freed.
        immortals.arrays.iter().for_each(|&array| reset(unsafe { &*array }));
        (0..=u8::MAX).for_each(|byte| reset(Str::byte(byte).header()));
        reset(Str::empty().header());
        reset(crate::Array::new().header());
    });
}
