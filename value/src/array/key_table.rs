//! The keys of a record or dictionary, in order, with a chained hash index over them.

use std::hash::Hasher;
use std::mem::ManuallyDrop;
use std::ptr::{self, NonNull};

use super::{Key, Shape};
use crate::string::STRING_HASH_BIT;
use crate::{Str, Value, heap, immortal};

const END: u32 = u32::MAX;

/// One key. A removed one reads as an integer, and is in no chain.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct KeyEntry {
    /// An integer, or a string that the entry owns.
    pub(super) payload: u64,
    /// A string's hash, whose top bit is set; or zero for an integer.
    pub(super) hash: u32,
    next: u32,
}

impl KeyEntry {
    /// Takes a count on a string key.
    #[inline(always)]
    pub(super) fn new(key: Key<'_>, hash: u32) -> Self {
        let payload = match key {
            Key::Int(index) => index as u64,
            string => ManuallyDrop::new(string.to_str()).address() as u64,
        };
        Self { payload, hash, next: END }
    }

    pub(super) const REMOVED: Self = Self { payload: 0, hash: 0, next: END };

    #[inline(always)]
    pub(super) fn string(&self) -> Option<&Str> {
        // SAFETY: the bit says that the payload is a string's address, which is all that a `Str` is.
        (self.hash & STRING_HASH_BIT != 0).then(|| unsafe { &*(&raw const self.payload).cast() })
    }

    #[inline(always)]
    pub(super) fn key(&self) -> Key<'_> {
        self.string().map_or(Key::Int(self.payload as i64), Key::Str)
    }

    /// Gives back the count on a string key.
    ///
    /// # Safety
    /// The entry must own that count, and not be used again.
    #[inline(always)]
    pub(super) unsafe fn release(&self) {
        // SAFETY: as the caller promises.
        drop(self.string().map(|string| unsafe { ptr::read(string) }));
    }

    #[inline(always)]
    fn matches(&self, key: Key<'_>, hash: u32) -> bool {
        let same_bytes = |bytes: &[u8]| self.string().is_some_and(|string| crate::string::same_bytes(string, bytes));
        self.hash == hash
            && match key {
                Key::Int(index) => self.payload == index as u64,
                Key::Str(string) => self.payload == string.address() as u64 || same_bytes(string),
                Key::Bytes(bytes) => same_bytes(bytes),
            }
    }
}

/// Followed in memory by `capacity` entries, then by the heads of the chains.
#[repr(C)]
pub(crate) struct TableData {
    heads: *mut u32,
    /// The shape that the table belongs to, if it is a record's.
    shape: Option<&'static Shape>,
    mask: u32,
    capacity: u32,
}

/// A pointer to a table. Its methods trust the array that holds it to keep it allocated, and to know how much is in use.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct KeyTable(NonNull<TableData>);

/// Where a table's parts are. A loop that holds this need not load them again after each store.
#[derive(Clone, Copy)]
pub(super) struct Index {
    entries: *mut KeyEntry,
    heads: *mut u32,
    mask: u32,
}

impl Index {
    /// The head of the chain for a string's hash, or where that is zero, for an integer.
    ///
    /// An integer goes by its low bits, shifted by a seeded hash of the rest. So a run of integers never collides, and
    /// nobody can choose ones that do.
    #[inline(always)]
    fn head(self, hash: u32, index: u64) -> *mut u32 {
        let mask = u64::from(self.mask);
        let spread = if hash == 0 {
            let mut hasher = crate::string::hasher();
            hasher.write_u64(index & !mask);
            hasher.finish().wrapping_add(index)
        } else {
            hash.into()
        };
        self.heads.wrapping_add((spread & mask) as usize)
    }

    /// The position of a key.
    #[inline(always)]
    pub(super) fn find(self, key: Key<'_>, hash: u32) -> Option<u32> {
        // SAFETY: heads and chains hold the positions of initialised entries.
        unsafe {
            let mut position = *self.head(hash, key.as_int().unwrap_or(0) as u64);
            while position != END {
                let entry = &*self.entries.add(position as usize);
                if entry.matches(key, hash) {
                    return Some(position);
                }
                position = entry.next;
            }
        }
        None
    }

    /// # Safety
    /// `position` must be within the capacity, and in no chain.
    #[inline(always)]
    pub(super) unsafe fn link(self, position: u32, entry: KeyEntry) {
        // SAFETY: as the caller promises.
        unsafe {
            let next = self.head(entry.hash, entry.payload).replace(position);
            self.entries.add(position as usize).write(KeyEntry { next, ..entry });
        }
    }
}

impl KeyTable {
    fn head_count(capacity: u32) -> usize {
        (capacity as usize).next_power_of_two() * 2
    }

    fn size(capacity: u32) -> usize {
        size_of::<TableData>()
            + capacity as usize * size_of::<KeyEntry>()
            + Self::head_count(capacity) * size_of::<u32>()
    }

    /// # Safety
    /// `block` must have `Self::size(capacity)` bytes.
    unsafe fn initialise(block: *mut u8, capacity: u32) -> Self {
        let head_count = Self::head_count(capacity);
        // SAFETY: as the caller promises.
        unsafe {
            let table = Self(NonNull::new_unchecked(block.cast()));
            let heads = table.entries().add(capacity as usize).cast::<u32>();
            table.0.write(TableData { heads, shape: None, mask: (head_count - 1) as u32, capacity });
            heads.write_bytes(0xff, head_count);
            table
        }
    }

    pub(super) fn new(capacity: u32) -> Self {
        // SAFETY: the block has that size.
        unsafe { Self::initialise(heap::allocate(Self::size(capacity)).0, capacity) }
    }

    pub(super) fn new_immortal(capacity: u32) -> Self {
        // SAFETY: the block has that size.
        unsafe { Self::initialise(immortal::allocate(Self::size(capacity)), capacity) }
    }

    #[inline(always)]
    fn data(&self) -> &TableData {
        // SAFETY: the table is allocated.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    pub(super) fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    #[inline(always)]
    pub(super) fn shape(self) -> Option<&'static Shape> {
        self.data().shape
    }

    pub(super) fn set_shape(self, shape: &'static Shape) {
        // SAFETY: the table is allocated, and nothing is borrowing it.
        unsafe { (*self.0.as_ptr()).shape = Some(shape) }
    }

    #[inline(always)]
    pub(super) fn entries(self) -> *mut KeyEntry {
        self.0.as_ptr().wrapping_add(1).cast()
    }

    #[inline(always)]
    pub(super) fn index(self) -> Index {
        Index { entries: self.entries(), heads: self.data().heads, mask: self.data().mask }
    }

    /// The position of a key.
    #[inline(always)]
    pub(super) fn find(self, key: Key<'_>, hash: u32) -> Option<u32> {
        self.index().find(key, hash)
    }

    /// # Safety
    /// As for [`Index::link`].
    #[inline(always)]
    pub(super) unsafe fn link(self, position: u32, entry: KeyEntry) {
        // SAFETY: as the caller promises.
        unsafe { self.index().link(position, entry) }
    }

    /// Removes and releases a key.
    ///
    /// # Safety
    /// `position` must hold a key, in a table that is not shared.
    pub(super) unsafe fn unlink(self, position: u32) {
        // SAFETY: the entry is in the chain of its hash.
        unsafe {
            let entry = self.entries().add(position as usize).replace(KeyEntry::REMOVED);
            let mut link = self.index().head(entry.hash, entry.payload);
            while *link != position {
                link = &raw mut (*self.entries().add(*link as usize)).next;
            }
            *link = entry.next;
            entry.release();
        }
    }

    /// A copy of the same capacity, with its own counts on the first `used` keys.
    ///
    /// # Safety
    /// That many entries must be initialised.
    pub(super) unsafe fn duplicate(self, used: u32) -> Self {
        let size = Self::size(self.data().capacity);
        let block = heap::allocate(size).0;
        // SAFETY: the new block has the same size, and its one inner pointer is corrected.
        unsafe {
            ptr::copy_nonoverlapping(self.0.as_ptr().cast(), block, size);
            let copy = Self(NonNull::new_unchecked(block.cast()));
            (*copy.0.as_ptr()).heads = copy.entries().add(self.data().capacity as usize).cast();
            let entries = std::slice::from_raw_parts(copy.entries(), used as usize);
            entries.iter().filter_map(KeyEntry::string).for_each(|string| string.header().retain());
            copy
        }
    }

    /// A copy with another capacity, with its own counts on the keys of these values.
    ///
    /// # Safety
    /// The values must be those of the table's array, and fit the capacity.
    pub(super) unsafe fn resized(self, values: &[Value], capacity: u32) -> Self {
        let copy = Self::new(capacity);
        let index = copy.index();
        for (value, position) in values.iter().zip(0..) {
            // SAFETY: both tables have the position, and a hole's entry is in no chain.
            unsafe {
                if value.is_undef() {
                    copy.entries().add(position as usize).write(KeyEntry::REMOVED);
                } else {
                    index.link(position, self.shared_entry(position));
                }
            }
        }
        copy
    }

    /// An entry for another table, with a count of its own.
    ///
    /// # Safety
    /// The entry must be initialised.
    #[inline(always)]
    pub(super) unsafe fn shared_entry(self, position: u32) -> KeyEntry {
        // SAFETY: as the caller promises.
        let entry = unsafe { &*self.entries().add(position as usize) };
        entry.string().inspect(|string| string.header().retain());
        KeyEntry { payload: entry.payload, hash: entry.hash, next: END }
    }

    /// Frees the table, after releasing its first `owned` keys.
    ///
    /// # Safety
    /// The table must be mortal, own those keys, and not be used again.
    pub(super) unsafe fn free(self, owned: u32) {
        // SAFETY: as the caller promises.
        unsafe {
            std::slice::from_raw_parts(self.entries(), owned as usize).iter().for_each(|entry| entry.release());
            heap::deallocate(self.0.as_ptr().cast(), heap::bin_of(Self::size(self.data().capacity)));
        }
    }
}
