//! Walking an array: iterators, positions and the internal pointer.

use std::ops::Range;

use super::{Array, ArrayData, Key};
use crate::Value;
use crate::header::flags;

/// An array's keys and values, in order.
#[derive(Clone)]
pub struct Entries<'a> {
    data: &'a ArrayData,
    positions: Range<u32>,
    remaining: u32,
}

impl<'a> Entries<'a> {
    #[inline(always)]
    fn first_of(data: &'a ArrayData, mut positions: impl Iterator<Item = u32>) -> Option<(u32, Key<'a>, &'a Value)> {
        // SAFETY: the callers' positions are below `used`.
        unsafe {
            let position = positions.find(|&position| !(*data.values.add(position as usize)).is_undef())?;
            Some((position, data.key_at(position), &*data.values.add(position as usize)))
        }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = (Key<'a>, &'a Value);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (_, key, value) = Self::first_of(self.data, &mut self.positions)?;
        self.remaining -= 1;
        Some((key, value))
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        if self.data.len == self.data.used {
            let skipped = skipped.min(self.remaining as usize) as u32;
            self.positions.start += skipped;
            self.remaining -= skipped;
        } else {
            self.by_ref().take(skipped).for_each(drop);
        }
        self.next()
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining as usize, Some(self.remaining as usize))
    }
}

impl DoubleEndedIterator for Entries<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        let (_, key, value) = Self::first_of(self.data, self.positions.by_ref().rev())?;
        self.remaining -= 1;
        Some((key, value))
    }
}

impl ExactSizeIterator for Entries<'_> {}

impl<'a> IntoIterator for &'a Array {
    type Item = (Key<'a>, &'a Value);
    type IntoIter = Entries<'a>;

    #[inline(always)]
    fn into_iter(self) -> Entries<'a> {
        self.iter()
    }
}

impl Array {
    #[inline(always)]
    pub fn iter(&self) -> Entries<'_> {
        let data = self.data();
        Entries { data, positions: 0..data.used, remaining: data.len }
    }

    #[inline(always)]
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = Key<'_>> + ExactSizeIterator + Clone {
        self.iter().map(|(key, _)| key)
    }

    #[inline(always)]
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &Value> + ExactSizeIterator + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// The values, for changing in place. None may be made undefined.
    pub fn values_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Value> {
        self.slots_mut().iter_mut().filter(|value| !value.is_undef())
    }

    /// The first element at or after a position, with its own position.
    #[inline(always)]
    pub fn entry_from(&self, position: u32) -> Option<(u32, Key<'_>, &Value)> {
        Entries::first_of(self.data(), position..self.data().used)
    }

    /// The last element before a position, with its own position.
    pub fn entry_before(&self, position: u32) -> Option<(u32, Key<'_>, &Value)> {
        Entries::first_of(self.data(), (0..position.min(self.data().used)).rev())
    }

    /// The internal pointer. Its element is [`Array::entry_from`] that position.
    #[inline]
    pub fn cursor(&self) -> u32 {
        self.data().cursor
    }

    /// Moves the internal pointer. Any position past the last means the end.
    pub fn set_cursor(&mut self, position: u32) {
        let position = position.min(self.data().used);
        if position != self.cursor() {
            self.unique().cursor = position;
        }
    }

    pub fn is_pinned(&self) -> bool {
        self.header().has(flags::PINNED)
    }

    /// While an array is pinned, no growth, copy or change of form moves its elements. A loop by reference needs that.
    pub fn set_pinned(&mut self, is_pinned: bool) {
        match (self.is_pinned(), is_pinned) {
            (false, true) => self.unique().header.set(flags::PINNED, true),
            // A copy would share the loop's last reference for good.
            (true, false) => self.header().set(flags::PINNED, false),
            _ => {}
        }
    }
}
