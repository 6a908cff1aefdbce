//! The second level of the inline caches: one table for all instructions that meet more than one class.

use crate::Instr;
use crate::class::Class;

const ENTRIES: usize = 1 << 12;

/// Each entry is an instruction, a class, and what the instruction would cache for that class. A collision evicts.
pub(crate) struct SiteCache(Box<[[usize; 4]; ENTRIES]>);

impl SiteCache {
    pub(crate) fn new() -> Self {
        Self(vec![[0; 4]; ENTRIES].into_boxed_slice().try_into().expect("as many entries as asked for"))
    }

    #[inline(always)]
    fn index(instr: *const Instr, class: &Class) -> usize {
        ((instr as usize ^ class.address() << 7).wrapping_mul(0x9e37_79b9_7f4a_7c15)) >> (usize::BITS - ENTRIES.ilog2())
    }

    #[inline(always)]
    pub(crate) fn get(&self, instr: *const Instr, class: &Class) -> Option<usize> {
        let entry = &self.0[Self::index(instr, class)];
        (entry[0] == instr as usize && entry[1] == class.address()).then_some(entry[2])
    }

    pub(crate) fn set(&mut self, instr: *const Instr, class: &Class, data: usize) {
        self.0[Self::index(instr, class)] = [instr as usize, class.address(), data, 0];
    }
}
