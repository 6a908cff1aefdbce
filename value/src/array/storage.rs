//! An array's memory: allocation, copying, growth and changes of form.

use std::mem::ManuallyDrop;
use std::ptr::{self, NonNull};

use super::key_list::next_index_after;
use super::key_table::{KeyEntry, KeyTable};
use super::{Array, ArrayData, Key, Shape};
use crate::header::flags;
use crate::{Header, Str, Tag, Value, heap, immortal};

/// Up to this many values share a block with the array itself.
const MAX_INLINE: usize = 29;
const MIN_CAPACITY: u32 = 5;

impl ArrayData {
    #[inline(always)]
    fn has_inline_values(&self) -> bool {
        ptr::eq(self.values, ptr::from_ref(self).wrapping_add(1).cast())
    }

    /// A separate block of values has one spare at its start, so that it can never pass for inline values.
    fn values_size(capacity: u32) -> usize {
        (capacity as usize + 1) * size_of::<Value>()
    }

    /// Frees an array whose values are already released.
    ///
    /// # Safety
    /// The array must be mortal and not be used again.
    #[inline(always)]
    pub(crate) unsafe fn free_storage(array: *mut Self) {
        // SAFETY: each part is freed once, in the class that its size gives.
        unsafe {
            let data = &*array;
            if let Some(table) = data.keys.filter(|_| data.is_dictionary()) {
                table.free(data.used);
            }
            if !data.has_inline_values() {
                heap::deallocate(data.values.sub(1).cast(), heap::bin_of(Self::values_size(data.capacity)));
            }
            heap::deallocate(array.cast(), data.header.bin);
        }
    }

    /// Moves the values to a block with room for `capacity`. A dictionary's table must be rebuilt to match.
    fn reallocate_values(&mut self, capacity: u32) {
        assert!(capacity as usize <= 2 * Array::MAX_LEN, "an array outgrew its limit");
        let size = Self::values_size(capacity);
        // SAFETY: `used` values are moved, and both blocks hold that many.
        unsafe {
            if self.has_inline_values() {
                let values = heap::allocate(size).0.cast::<Value>().add(1);
                ptr::copy_nonoverlapping(self.values, values, self.used as usize);
                self.values = values;
            } else {
                let (block, bin) = (self.values.sub(1).cast(), heap::bin_of(Self::values_size(self.capacity)));
                self.values = heap::reallocate(block, bin, Self::values_size(self.used), size).0.cast::<Value>().add(1);
            }
        }
        self.capacity = capacity;
    }

    /// Makes room for `needed` positions in a list or record.
    #[inline(always)]
    pub(super) fn reserve_values(&mut self, needed: u32) {
        if needed > self.capacity {
            self.grow_values(needed);
        }
    }

    #[inline(never)]
    fn grow_values(&mut self, needed: u32) {
        self.reallocate_values(needed.max(2 * self.capacity + 1).max(15));
    }

    /// Gives the array a key table of its own with room for `additional` more keys, squeezing out holes where allowed.
    #[inline(never)]
    pub(super) fn rebuild_as_dictionary(&mut self, additional: u32) {
        let keeps_holes = self.header.has(flags::PINNED);
        let needed = if keeps_holes { self.used } else { self.len } + additional;
        // With few holes to reclaim, rebuilding at the same size would soon be needed again.
        if needed > self.capacity || (self.is_dictionary() && needed > self.capacity - self.capacity / 4) {
            self.reallocate_values(needed.max(2 * self.capacity).max(8).next_power_of_two());
        }
        let (old, table) = (self.keys, KeyTable::new(self.capacity));
        let (owns_keys, mut cursor, mut next) = (self.is_dictionary(), None, 0);
        // SAFETY: `next` never passes `position`, which is in use; keys move from the old table or gain a count.
        unsafe {
            for position in 0..self.used {
                if position == self.cursor {
                    cursor = Some(next);
                }
                let value = Value::read(self.values.add(position as usize));
                if !value.is_undef() {
                    let entry = match old {
                        Some(old) => *old.entries().add(position as usize),
                        None => KeyEntry::new(Key::Int(position.into()), Key::Int(position.into()).hash_code()),
                    };
                    entry.string().filter(|_| !owns_keys).inspect(|string| string.header().retain());
                    table.link(next, entry);
                } else if keeps_holes {
                    table.entries().add(next as usize).write(KeyEntry::REMOVED);
                } else {
                    continue;
                }
                value.write(self.values.add(next as usize));
                next += 1;
            }
            old.filter(|_| owns_keys).inspect(|old| old.free(0));
        }
        if old.is_none() && self.used > 0 {
            self.next_index = self.next_index.max(self.used.into());
        }
        (self.keys, self.used, self.cursor) = (Some(table), next, cursor.unwrap_or(next));
        self.header.set(flags::DICTIONARY, true);
    }
}

impl Array {
    /// An empty array with room for that many elements.
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        if capacity == 0 { Self::new() } else { Self::allocate(capacity) }
    }

    /// An empty dictionary with room for that many elements: for a set, whose keys have no pattern.
    pub fn dictionary(capacity: usize) -> Self {
        let mut array = Self::allocate(capacity.max(1));
        let data = array.unique();
        data.keys = Some(KeyTable::new(data.capacity));
        data.header.set(flags::DICTIONARY, true);
        array
    }

    #[inline(always)]
    pub(super) fn allocate(capacity: usize) -> Self {
        let inline = if capacity <= MAX_INLINE { capacity } else { 0 };
        let (block, bin) = heap::allocate(size_of::<ArrayData>() + inline * size_of::<Value>());
        let data = block.cast::<ArrayData>();
        // SAFETY: the block is fresh, with room for the struct and `inline` values.
        unsafe {
            data.write(ArrayData::empty(Header::new(Tag::Array, bin, 0), data.add(1).cast(), inline as u32));
            if capacity > inline {
                (*data).reallocate_values(u32::try_from(capacity).unwrap_or(u32::MAX));
            }
            Self(NonNull::new_unchecked(data))
        }
    }

    /// The header, the size class and the size of the one block that holds an array of this many values, if one does.
    pub fn inline_allocation(len: usize) -> Option<(u64, u8, usize)> {
        let size = size_of::<ArrayData>() + len * size_of::<Value>();
        let bin = heap::bin_of(size);
        (size <= 256 && bin != heap::LARGE)
            .then(|| (Header::new(Tag::Array, bin, 0).bits(), bin, size.next_multiple_of(16)))
    }

    /// An empty array with room, in the form that its first key will give it.
    #[inline]
    pub fn for_keys_like(first: Option<Key<'_>>, capacity: usize) -> Self {
        match first {
            Some(Key::Str(name)) if !name.is_interned() => Self::dictionary(capacity),
            _ => Self::with_capacity(capacity),
        }
    }

    /// A list, or with a shape a record, of `len` values that `value_at` gives in order. None may be undefined.
    #[inline(always)]
    pub fn from_fn(shape: Option<&'static Shape>, len: usize, mut value_at: impl FnMut(usize) -> Value) -> Self {
        assert!(shape.is_none_or(|shape| shape.key_count() as usize == len));
        let array = Self::allocate(len);
        let data = array.0.as_ptr();
        // SAFETY: the array is unique, has room for `len` values, and counts them once they are written.
        unsafe {
            let values = (*data).values;
            (0..len).for_each(|index| value_at(index).write(values.add(index)));
            ((*data).used, (*data).len, (*data).keys) = (len as u32, len as u32, shape.map(|shape| shape.table));
        }
        array
    }

    #[inline(always)]
    pub(super) fn unique(&mut self) -> &mut ArrayData {
        if !self.header().is_unique() {
            self.separate();
        }
        // SAFETY: this is the block's only handle.
        unsafe { self.0.as_mut() }
    }

    /// Copies the array unless this is its only handle.
    #[inline]
    pub fn make_unique(&mut self) {
        self.unique();
    }

    /// The array with no other handle sharing it.
    pub fn into_unique(mut self) -> Self {
        self.unique();
        self
    }

    /// Whether a write would change the array in place.
    #[inline(always)]
    pub fn is_unique(&self) -> bool {
        self.header().is_unique()
    }

    #[inline(never)]
    fn separate(&mut self) {
        let from = self.data();
        // A copy is made for a write, which often adds an element.
        *self = self.copy(if from.is_dictionary() { from.capacity } else { (from.used + 1).max(MIN_CAPACITY) });
    }

    /// A copy that can take `additional` more elements without growing.
    pub fn with_room(&self, additional: usize) -> Self {
        let from = self.data();
        let needed = u32::try_from(from.used as usize + additional).unwrap_or(u32::MAX);
        self.copy(if from.is_dictionary() { needed.max(from.capacity) } else { needed })
    }

    #[inline(always)]
    fn copy(&self, capacity: u32) -> Self {
        let (from, copy) = (self.data(), Self::allocate(capacity as usize));
        // SAFETY: the copy is unique and has room for every position, and a dictionary's table has its capacity.
        unsafe {
            let to = &mut *copy.0.as_ptr();
            let values = to.values;
            for (index, value) in from.slots().iter().enumerate() {
                // A reference to the array itself stays one, though nothing else shares it.
                let is_own = value.as_reference().is_some_and(|reference| {
                    (*reference.as_ptr()).as_array().is_some_and(|inner| inner.address() == self.address())
                });
                if is_own { value.clone() } else { value.clone_element() }.write(values.add(index));
            }
            to.keys = from.keys.map(|table| match from.is_dictionary() {
                true if capacity == from.capacity => table.duplicate(from.used),
                true => table.resized(from.slots(), capacity),
                false => table,
            });
            to.header.flags.set(from.header.flags.get() & !flags::IMMORTAL);
            // PHP takes a pointer that is past the end back to the start.
            let cursor = if from.cursor < from.used { from.cursor } else { 0 };
            (to.used, to.len, to.cursor, to.next_index) = (from.used, from.len, cursor, from.next_index);
        }
        copy
    }

    /// An array that outlives requests, for a literal. Keys must be distinct; the values must be immortal.
    pub fn immortal(keys: Option<&[Value]>, values: Vec<Value>) -> Self {
        assert!(values.iter().all(Value::is_immortal) && keys.is_none_or(|keys| keys.len() == values.len()));
        if values.is_empty() {
            return Self::new();
        }
        let len = values.len() as u32;
        let block = immortal::allocate(size_of::<ArrayData>() + size_of_val(&values[..])).cast::<ArrayData>();
        let mut data = ArrayData::empty(Header::immortal(Tag::Array, 0), block.wrapping_add(1).cast(), len);
        (data.used, data.len) = (len, len);
        if let Some(keys) = keys {
            let names: Option<Vec<&Str>> = keys.iter().map(Value::as_str).collect();
            let shape = names.and_then(Shape::of);
            data.header.set(flags::DICTIONARY, shape.is_none());
            data.keys = Some(shape.map_or_else(|| Self::immortal_table(keys), |shape| shape.table));
            data.next_index = next_index_after(keys);
        }
        immortal::add_array(block.cast());
        // SAFETY: the block has room for the struct and the values.
        unsafe {
            values.into_iter().enumerate().for_each(|(index, value)| value.write(data.values.add(index)));
            block.write(data);
            Self::clone(&ManuallyDrop::new(Self(NonNull::new_unchecked(block))))
        }
    }

    pub(super) fn immortal_table(keys: &[Value]) -> KeyTable {
        let table = KeyTable::new_immortal(keys.len() as u32);
        for (key, position) in keys.iter().zip(0..) {
            assert!(key.is_immortal());
            let key = key.as_str().map_or(Key::Int(key.payload() as i64), Key::Str);
            // SAFETY: the table has room for each key.
            unsafe { table.link(position, KeyEntry::new(key, key.hash_code())) };
        }
        table
    }
}
