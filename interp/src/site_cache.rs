//! The second level of the inline caches: one table for all instructions that meet more than one class.

use crate::Instr;
use crate::class::Class;

const ENTRIES: usize = 1 << 12;

/// Each entry is an instruction, a class, what the instruction would cache for that class, and if the instruction's
/// member is not constant, the address of its interned name. A collision evicts.
pub(crate) struct SiteCache(Box<[[usize; 4]; ENTRIES]>);

impl SiteCache {
    pub(crate) fn new() -> Self {
        Self(vec![[0; 4]; ENTRIES].into_boxed_slice().try_into().expect("as many entries as asked for"))
    }

    #[inline(always)]
    fn index(instr: *const Instr, class: &Class, name: usize) -> usize {
        (instr as usize ^ class.address() << 7 ^ name << 13).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (usize::BITS - ENTRIES.ilog2())
    }

    #[inline(always)]
    pub(crate) fn get(&self, instr: *const Instr, class: &Class, name: usize) -> Option<usize> {
        let entry = &self.0[Self::index(instr, class, name)];
        (entry[0] == instr as usize && entry[1] == class.address() && entry[3] == name).then_some(entry[2])
    }

    pub(crate) fn set(&mut self, instr: *const Instr, class: &Class, name: usize, data: usize) {
        self.0[Self::index(instr, class, name)] = [instr as usize, class.address(), data, name];
    }
}
