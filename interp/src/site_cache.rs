//! The second level of the inline caches: one table for all instructions that meet more than one class.

use crate::Instr;
use crate::class::Class;
use crate::zeroed_pages::ZeroedPages;

const ENTRIES: usize = 1 << 12;

/// How machine code finds an entry with no name: at `(instr ^ class << CLASS_SHIFT) * MULTIPLIER >> INDEX_SHIFT`.
pub mod layout {
    pub const CLASS_SHIFT: u32 = 7;
    pub const MULTIPLIER: usize = 0x9e37_79b9_7f4a_7c15;
    pub const INDEX_SHIFT: u32 = usize::BITS - super::ENTRIES.ilog2();
    /// The instruction, the class and the data are its first three words.
    pub const ENTRY_SIZE: usize = size_of::<[usize; 4]>();
}

/// Each entry is an instruction, a class, what the instruction would cache for that class, and if the instruction's
/// member is not constant, the address of its interned name. A collision evicts.
#[repr(transparent)]
pub(crate) struct SiteCache(ZeroedPages<[[usize; 4]; ENTRIES]>);

impl SiteCache {
    pub(crate) fn new() -> Self {
        Self(ZeroedPages::map().expect("address space for the site cache"))
    }

    #[inline(always)]
    fn entry(&self, index: usize) -> *mut [usize; 4] {
        self.0.start().cast::<[usize; 4]>().wrapping_add(index)
    }

    #[inline(always)]
    fn index(instr: *const Instr, class: &Class, name: usize) -> usize {
        (instr as usize ^ class.address() << layout::CLASS_SHIFT ^ name << 13).wrapping_mul(layout::MULTIPLIER)
            >> layout::INDEX_SHIFT
    }

    #[inline(always)]
    pub(crate) fn get(&self, instr: *const Instr, class: &Class, name: usize) -> Option<usize> {
        // SAFETY: the index is below `ENTRIES`, and zeros are a valid entry.
        let entry = unsafe { &*self.entry(Self::index(instr, class, name)) };
        (entry[0] == instr as usize && entry[1] == class.address() && entry[3] == name).then_some(entry[2])
    }

    pub(crate) fn set(&mut self, instr: *const Instr, class: &Class, name: usize, data: usize) {
        // SAFETY: the index is below `ENTRIES`.
        unsafe { self.entry(Self::index(instr, class, name)).write([instr as usize, class.address(), data, name]) };
    }
}
