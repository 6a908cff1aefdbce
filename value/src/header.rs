//! The eight bytes that start every counted block.

use std::cell::Cell;

use crate::Tag;

/// The count at which an immortal block starts. It moves like any other, so that no code has to test for it.
pub(crate) const IMMORTAL_COUNT: u32 = 1 << 31;

/// A block's reference count and kind.
#[repr(C)]
pub struct Header {
    pub(crate) count: Cell<u32>,
    pub(crate) kind: Tag,
    pub(crate) flags: Cell<u8>,
    /// The block's size class.
    pub(crate) bin: u8,
    /// The cycle collector's mark, zero between collections.
    pub(crate) mark: Cell<u8>,
}

pub(crate) mod flags {
    /// Outlives requests. For a string, this means interned.
    pub const IMMORTAL: u8 = 1;
    /// An object whose destructor has yet to run.
    pub const DESTRUCTOR: u8 = 2;
    /// An array that owns its key table.
    pub const DICTIONARY: u8 = 2;
    /// An array whose positions a loop by reference relies on.
    pub const PINNED: u8 = 4;
    /// An object that something refers to weakly.
    pub const WEAKLY_HELD: u8 = 4;
    /// An object that has a lazy record in place of its undeclared properties.
    pub const LAZY: u8 = 8;
    /// An object whose destructor the collector has found due.
    pub const DOOMED: u8 = 16;
    /// A dead object whose native state is dropped, and which waits for the release of what that held.
    pub const STATE_DROPPED: u8 = 32;
    /// A string known to be valid UTF-8.
    pub const UTF8: u8 = 2;
}

pub(crate) mod offsets {
    pub const FLAGS: usize = std::mem::offset_of!(super::Header, flags);
    pub const DICTIONARY_FLAG: i64 = super::flags::DICTIONARY as i64;
    pub const COUNT: usize = std::mem::offset_of!(super::Header, count);
}

impl Header {
    #[inline(always)]
    pub(crate) const fn new(kind: Tag, bin: u8, flags: u8) -> Self {
        Self { count: Cell::new(1), kind, flags: Cell::new(flags), bin, mark: Cell::new(0) }
    }

    pub(crate) const fn immortal(kind: Tag, flags: u8) -> Self {
        let flags = Cell::new(flags | flags::IMMORTAL);
        Self { count: Cell::new(IMMORTAL_COUNT), kind, flags, bin: 0, mark: Cell::new(0) }
    }

    /// The header as the word that generated code stores.
    pub(crate) fn bits(self) -> u64 {
        // SAFETY: the header is eight initialised bytes.
        unsafe { std::mem::transmute(self) }
    }

    #[inline(always)]
    pub(crate) fn retain(&self) {
        self.count.set(self.count.get().wrapping_add(1));
    }

    /// Takes one from the count, and says whether that was the last.
    #[inline(always)]
    pub(crate) fn release(&self) -> bool {
        let count = self.count.get().wrapping_sub(1);
        self.count.set(count);
        count == 0
    }

    #[inline(always)]
    pub(crate) fn is_unique(&self) -> bool {
        self.count.get() == 1
    }

    #[inline(always)]
    pub(crate) fn has(&self, flag: u8) -> bool {
        self.flags.get() & flag != 0
    }

    #[inline(always)]
    pub(crate) fn set(&self, flag: u8, on: bool) {
        self.flags.set(if on { self.flags.get() | flag } else { self.flags.get() & !flag });
    }
}

/// Gives a `NonNull` wrapper the counting that all handles share.
macro_rules! counted_handle {
    ($handle:ident, $free:path) => {
        impl $handle {
            #[inline(always)]
            pub(crate) fn header(&self) -> &$crate::Header {
                // SAFETY: a handle keeps its block alive, and every block starts with a header.
                unsafe { self.0.cast().as_ref() }
            }

            /// The block's address, which identifies it while it lives.
            #[inline(always)]
            pub fn address(&self) -> usize {
                self.0.as_ptr() as usize
            }

            /// How many handles and values share the block.
            #[inline(always)]
            pub fn ref_count(&self) -> u32 {
                self.header().count.get()
            }
        }

        impl Clone for $handle {
            #[inline(always)]
            fn clone(&self) -> Self {
                self.header().retain();
                Self(self.0)
            }
        }

        impl Drop for $handle {
            #[inline(always)]
            fn drop(&mut self) {
                if self.header().release() {
                    // SAFETY: that was the last reference.
                    unsafe { $free(self.0.as_ptr().cast()) }
                }
            }
        }
    };
}
pub(crate) use counted_handle;
