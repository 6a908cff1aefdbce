//! Walking an array: iterators, positions and the internal pointer.

use std::ops::Range;

use super::{Array, ArrayData, Key};
use crate::Value;
use crate::header::flags;

/// An array's keys and values, in order.
#[derive(Clone)]
pub struct Entries<'a> {
    data: &'a ArrayData,
    /// They hold `remaining` elements.
    positions: Range<usize>,
    remaining: usize,
}

impl ArrayData {
    /// # Safety
    /// `position` must be in use.
    #[inline(always)]
    unsafe fn entry_at(&self, position: usize) -> Option<(Key<'_>, &Value)> {
        // SAFETY: as the caller promises.
        unsafe {
            let value = &*self.values.add(position);
            (!value.is_undef()).then(|| (self.key_at(position as u32), value))
        }
    }

    /// The first element at one of these positions, which are in use.
    #[inline(always)]
    fn first_of(&self, mut positions: impl Iterator<Item = u32>) -> Option<(u32, Key<'_>, &Value)> {
        // SAFETY: the callers' positions are below `used`.
        unsafe {
            let position = positions.find(|&position| !(*self.values.add(position as usize)).is_undef())?;
            Some((position, self.key_at(position), &*self.values.add(position as usize)))
        }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = (Key<'a>, &'a Value);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.remaining = self.remaining.checked_sub(1)?;
        loop {
            self.positions.start += 1;
            // SAFETY: an element remained, at this position or a later one.
            if let Some(entry) = unsafe { self.data.entry_at(self.positions.start - 1) } {
                return Some(entry);
            }
        }
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        if self.data.len == self.data.used {
            let skipped = skipped.min(self.remaining);
            self.positions.start += skipped;
            self.remaining -= skipped;
        } else {
            self.by_ref().take(skipped).for_each(drop);
        }
        self.next()
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl DoubleEndedIterator for Entries<'_> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.remaining = self.remaining.checked_sub(1)?;
        loop {
            self.positions.end -= 1;
            // SAFETY: an element remained, at this position or an earlier one.
            if let Some(entry) = unsafe { self.data.entry_at(self.positions.end) } {
                return Some(entry);
            }
        }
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
        Entries { data, positions: 0..data.used as usize, remaining: data.len as usize }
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
        self.data().first_of(position..self.data().used)
    }

    /// The last element before a position, with its own position.
    #[inline(always)]
    pub fn entry_before(&self, position: u32) -> Option<(u32, Key<'_>, &Value)> {
        self.data().first_of((0..position.min(self.data().used)).rev())
    }

    /// The internal pointer. Its element is [`Array::entry_from`] that position.
    #[inline]
    pub fn cursor(&self) -> u32 {
        self.data().cursor
    }

    /// Moves the internal pointer. Any position past the last means the end.
    #[inline]
    pub fn set_cursor(&mut self, position: u32) {
        let position = position.min(self.data().used);
        if position != self.cursor() {
            self.unique().cursor = position;
        }
    }

    #[inline]
    pub fn is_pinned(&self) -> bool {
        self.header().has(flags::PINNED)
    }

    /// While an array is pinned, no growth, copy or change of form moves its elements. A loop by reference needs that.
    #[inline]
    pub fn set_pinned(&mut self, is_pinned: bool) {
        match (self.is_pinned(), is_pinned) {
            (false, true) => self.unique().header.set(flags::PINNED, true),
            // A copy would share the loop's last reference for good.
            (true, false) => self.header().set(flags::PINNED, false),
            _ => {}
        }
    }
}
