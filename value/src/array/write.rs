//! Adding, changing and removing elements.

use super::key_table::KeyEntry;
use super::shape::Origin;
use super::{Array, ArrayData, Key, Shape};
use crate::header::flags;
use crate::{Str, Value};

impl ArrayData {
    /// Adds a null at the next position.
    ///
    /// # Safety
    /// There must be room, and the key table must be made to agree.
    #[inline(always)]
    unsafe fn push_slot(&mut self) -> *mut Value {
        // SAFETY: as the caller promises.
        unsafe {
            let slot = self.values.add(self.used as usize);
            Value::NULL.write(slot);
            self.used += 1;
            self.len += 1;
            slot
        }
    }

    /// Finds a key's value, or adds it as null.
    ///
    /// Each kind of key has its own copy of the code, and gets there in registers. A whole `Key` would be passed in memory.
    #[inline(always)]
    fn slot_for(&mut self, key: Key<'_>, origin: Option<Origin>) -> *mut Value {
        match key {
            Key::Int(index) => self.slot_for_index(index),
            Key::Str(name) => self.slot_for_name(name, origin),
            Key::Bytes(bytes) => self.slot_for_bytes(bytes, origin),
        }
    }

    #[inline]
    fn slot_for_index(&mut self, index: i64) -> *mut Value {
        self.find_or_add(move || Key::Int(index), None)
    }

    #[inline]
    fn slot_for_name(&mut self, name: &Str, origin: Option<Origin>) -> *mut Value {
        self.find_or_add(move || Key::Str(name), origin)
    }

    fn slot_for_bytes(&mut self, bytes: &[u8], origin: Option<Origin>) -> *mut Value {
        self.find_or_add(move || Key::Bytes(bytes), origin)
    }

    /// The rare path makes a key of its own, or this one would be kept in memory for its sake.
    #[inline(always)]
    fn find_or_add<'k>(&mut self, make_key: impl Fn() -> Key<'k>, origin: Option<Origin>) -> *mut Value {
        let key = make_key();
        let Some(table) = self.keys else {
            return match self.find(key) {
                Some(position) => self.values.wrapping_add(position as usize),
                None if self.used < self.capacity && key.as_int() == Some(self.used.into()) => {
                    // SAFETY: a list with room.
                    unsafe { self.push_slot() }
                }
                None => self.add_to_other_form(make_key, origin),
            };
        };
        let hash = key.hash_code();
        match table.find(key, hash) {
            Some(position) => self.values.wrapping_add(position as usize),
            None if self.is_dictionary() => self.add_to_dictionary(key, hash),
            None => self.add_to_other_form(make_key, origin),
        }
    }

    #[inline(never)]
    fn add_to_other_form<'k>(&mut self, make_key: impl Fn() -> Key<'k>, origin: Option<Origin>) -> *mut Value {
        match self.keys {
            None => self.add_to_list(make_key(), origin),
            Some(table) => self.add_to_record(table.shape(), make_key(), origin),
        }
    }

    #[inline(always)]
    fn add_to_list(&mut self, key: Key<'_>, origin: Option<Origin>) -> *mut Value {
        // A list stays one while its keys rise and about a quarter of its positions are filled.
        let fits = |index: i64| {
            index >= self.used.into() && (index < self.capacity.into() || index < 4 * i64::from(self.len) + 8)
        };
        match key {
            Key::Int(index) if fits(index) => {
                let index = index as u32;
                self.reserve_values(index + 1);
                // SAFETY: there is room up to `index`, and a list has no key table.
                unsafe {
                    (self.used..index).for_each(|hole| Value::UNDEF.write(self.values.add(hole as usize)));
                    self.used = index;
                    self.push_slot()
                }
            }
            _ => self.add_to_record((self.used == 0).then(Shape::root), key, origin),
        }
    }

    #[inline(always)]
    fn add_to_record(&mut self, shape: Option<&'static Shape>, key: Key<'_>, origin: Option<Origin>) -> *mut Value {
        match shape.and_then(|shape| shape.extended(key, origin)) {
            Some(shape) => self.grow_into(shape),
            None => {
                self.rebuild_as_dictionary(1);
                self.add_to_dictionary(key, key.hash_code())
            }
        }
    }

    /// Moves a record to a shape with one more key.
    #[inline(always)]
    fn grow_into(&mut self, shape: &'static Shape) -> *mut Value {
        self.reserve_values(self.used + 1);
        self.keys = Some(shape.table);
        // SAFETY: there is room, and the shape has the key.
        unsafe { self.push_slot() }
    }

    #[inline(always)]
    fn add_to_dictionary(&mut self, key: Key<'_>, hash: u32) -> *mut Value {
        if self.used == self.capacity {
            self.rebuild_as_dictionary(1);
        }
        if let Key::Int(index) = key {
            self.next_index = self.next_index.max(index.saturating_add(1));
        }
        // SAFETY: a dictionary has a table of its capacity, and there is room.
        unsafe {
            self.keys.unwrap_unchecked().link(self.used, KeyEntry::new(key, hash));
            self.push_slot()
        }
    }

    /// Takes the element out of a position that holds one.
    fn remove_at(&mut self, mut position: u32) -> Value {
        if let Some(shape) = self.keys.and_then(|table| table.shape()) {
            if position + 1 == self.used && !self.header.has(flags::PINNED) {
                self.keys = shape.parent.filter(|_| position > 0).map(|parent| parent.table);
            } else {
                self.rebuild_as_dictionary(0);
            }
        } else if self.keys.is_none() {
            self.next_index = self.next_index.max(self.used.into());
        } else if !self.is_dictionary() {
            self.rebuild_as_dictionary(0);
        }
        self.len -= 1;
        // SAFETY: the position is in use; a record has no holes, so rebuilding one moves nothing.
        unsafe {
            self.keys.filter(|_| self.is_dictionary()).inspect(|table| table.unlink(position));
            let value = (*self.values.add(position as usize)).replace(Value::UNDEF);
            if position + 1 == self.used && !(self.header.has(flags::PINNED) && self.is_dictionary()) {
                while position > 0 && (*self.values.add(position as usize - 1)).is_undef() {
                    position -= 1;
                }
                self.used = position;
                self.cursor = self.cursor.min(position);
            }
            value
        }
    }
}

impl Array {
    /// An array with these string keys and values.
    pub fn record<'k>(fields: impl IntoIterator<Item = (&'k str, Value)>) -> Self {
        let mut record = Self::new();
        fields.into_iter().for_each(|(name, value)| record.set(name, value));
        record
    }

    /// The values by position, with undefined ones for holes. Holes must stay holes, and elements defined.
    #[inline(always)]
    pub fn slots_mut(&mut self) -> &mut [Value] {
        let data = self.unique();
        // SAFETY: `used` values are initialised, and the array is unique.
        unsafe { std::slice::from_raw_parts_mut(data.values, data.used as usize) }
    }

    #[inline]
    pub fn get_mut<'k>(&mut self, key: impl Into<Key<'k>>) -> Option<&mut Value> {
        let position = self.position_of(key)?;
        self.slots_mut().get_mut(position as usize)
    }

    /// A key's value, added as null if it is missing.
    #[inline(always)]
    pub fn entry<'k>(&mut self, key: impl Into<Key<'k>>) -> &mut Value {
        // SAFETY: the slot is initialised, in an array that is unique and stays borrowed.
        unsafe { &mut *self.unique().slot_for(key.into(), None) }
    }

    /// As [`Array::entry`], for a key written in source code, which is worth a shape. The key is taken as a string.
    #[inline]
    pub fn field(&mut self, name: &Str) -> &mut Value {
        self.shaped_entry(Key::Str(name), Origin::Code)
    }

    /// As [`Array::entry`], for the keys of decoded rows and objects, which tend to recur. While the budget for
    /// such shapes lasts, the key is neither hashed nor copied.
    #[inline(always)]
    pub fn data_field(&mut self, key: Key<'_>) -> &mut Value {
        self.shaped_entry(key, Origin::Data)
    }

    #[inline(always)]
    fn shaped_entry(&mut self, key: Key<'_>, origin: Origin) -> &mut Value {
        let shape = if self.data().is_blank() { Some(Shape::root()) } else { self.shape() };
        let next = shape.and_then(|shape| shape.recent_with(key));
        let data = self.unique();
        // SAFETY: the slot is initialised, in an array that is unique and stays borrowed.
        unsafe { &mut *if let Some(shape) = next { data.grow_into(shape) } else { data.slot_for(key, Some(origin)) } }
    }

    /// Sets a key's value. A reference that was there is replaced, not assigned through.
    #[inline(always)]
    pub fn set<'k>(&mut self, key: impl Into<Key<'k>>, value: impl Into<Value>) {
        self.entry(key).replace(value.into());
    }

    /// As [`Array::set`] for each entry in turn, and quicker for a dictionary that has room for them.
    #[inline(always)]
    pub fn set_all<'k>(&mut self, entries: impl Iterator<Item = (Key<'k>, Value)>) {
        let mut entries = entries.fuse();
        while let Some((key, value)) = entries.next() {
            self.set(key, value);
            let data = self.unique();
            let Some(table) = data.keys.filter(|_| data.is_dictionary()) else { continue };
            let (index, values) = (table.index(), data.values);
            for (key, value) in entries.by_ref().take((data.capacity - data.used) as usize) {
                let (hash, used) = (key.hash_code(), data.used);
                // SAFETY: a position that was found is in use; and the table and the values have room for one more.
                unsafe {
                    if let Some(position) = index.find(key, hash) {
                        (*values.add(position as usize)).replace(value);
                        continue;
                    }
                    index.link(used, KeyEntry::new(key, hash));
                    value.write(values.add(used as usize));
                }
                (data.used, data.len) = (used + 1, data.len + 1);
                if let Key::Int(index) = key {
                    data.next_index = data.next_index.max(index.saturating_add(1));
                }
            }
        }
    }

    /// Adds a null under the next index, unless that would pass the largest integer.
    #[inline(always)]
    pub fn push_entry(&mut self) -> Option<&mut Value> {
        let data = self.unique();
        if data.keys.is_none() && data.used < data.capacity && data.next_index <= data.used.into() {
            // SAFETY: a list with room; the array is unique and stays borrowed.
            return Some(unsafe { &mut *data.push_slot() });
        }
        self.push_entry_slowly()
    }

    #[inline(never)]
    fn push_entry_slowly(&mut self) -> Option<&mut Value> {
        let index = self.next_index()?;
        Some(self.entry(index))
    }

    /// Adds a value under the next index. If a script may have used up the indices, call [`Array::push_entry`] instead.
    #[inline(always)]
    pub fn push(&mut self, value: impl Into<Value>) {
        let value = value.into();
        if let Some(slot) = self.push_entry() {
            // SAFETY: the slot holds null, which needs no release.
            unsafe { value.write(slot) }
        }
    }

    /// Removes a key and returns its value.
    #[inline]
    pub fn remove<'k>(&mut self, key: impl Into<Key<'k>>) -> Option<Value> {
        let position = self.position_to_remove(key.into())?;
        Some(self.unique().remove_at(position))
    }

    /// PHP copies a shared array even if the key is absent. That shows only in a pointer that is past the end, and in
    /// the counts of references, so a short array with neither stays shared.
    #[inline(always)]
    fn position_to_remove(&mut self, key: Key<'_>) -> Option<u32> {
        let position = self.position_of(key);
        if position.is_none() && !self.is_unique() && self.copy_may_show() {
            self.make_unique();
        }
        position
    }

    fn copy_may_show(&self) -> bool {
        const LONGEST_SEARCHED: usize = 16;
        let slots = self.slots();
        self.cursor() >= self.data().used.max(1)
            || slots.len() > LONGEST_SEARCHED
            || slots.iter().any(|slot| slot.tag() == crate::Tag::Ref)
    }

    /// As [`Array::remove`], for a key written in source code: a record stays one, so later positions move down.
    pub fn remove_field(&mut self, key: Key<'_>) -> Option<Value> {
        let position = self.position_to_remove(key)?;
        let smaller = self
            .shape()
            .filter(|shape| shape.key_count() > 1 && !self.header().has(flags::PINNED))
            .and_then(|shape| shape.without(position));
        let Some(smaller) = smaller else { return Some(self.unique().remove_at(position)) };
        let data = self.unique();
        (data.keys, data.used, data.len) = (Some(smaller.table), data.used - 1, data.len - 1);
        data.cursor -= u32::from(data.cursor > position);
        // SAFETY: the value is moved out, and those after it move down to close the gap.
        unsafe {
            let slot = data.values.add(position as usize);
            let value = Value::read(slot);
            (0..(data.used - position) as usize)
                .for_each(|index| Value::read(slot.add(index + 1)).write(slot.add(index)));
            Some(value)
        }
    }

    /// Removes the last element as `array_pop` does: its index is free for reuse, and the internal pointer is reset.
    #[inline]
    pub fn pop(&mut self) -> Option<Value> {
        if self.as_slice().is_none_or(<[Value]>::is_empty) {
            return self.pop_generally();
        }
        let data = self.unique();
        if data.next_index <= data.used.into() {
            data.next_index = i64::from(data.used) - 1;
        }
        (data.used, data.len, data.cursor) = (data.used - 1, data.len - 1, 0);
        // SAFETY: the value is initialised, and the array no longer counts it.
        Some(unsafe { Value::read(data.values.add(data.used as usize)) })
    }

    fn pop_generally(&mut self) -> Option<Value> {
        let (position, index) = self.entry_before(u32::MAX).map(|(position, key, _)| (position, key.as_int()))?;
        let data = self.unique();
        let value = data.remove_at(position);
        if let Some(index) = index.filter(|index| index.saturating_add(1) == data.next_index) {
            data.next_index = index;
        }
        data.cursor = 0;
        Some(value)
    }

    /// Removes the first element as `array_shift` does: integer keys are renumbered.
    pub fn shift(&mut self) -> Option<Value> {
        if self.as_slice().is_some_and(|values| !values.is_empty()) {
            let data = self.unique();
            (data.used, data.len, data.cursor, data.next_index) = (data.used - 1, data.len - 1, 0, 0);
            // SAFETY: the first value is moved out, and the others move down over it.
            return Some(unsafe {
                let first = Value::read(data.values);
                std::ptr::copy(data.values.add(1), data.values, data.used as usize);
                first
            });
        }
        let mut entries = self.iter();
        let first = entries.next()?.1.clone_element();
        let mut rest = Self::with_capacity(entries.len());
        for (key, value) in entries.map(|(key, value)| (key, value.clone_element())) {
            match key {
                Key::Int(_) => rest.push(value),
                _ => rest.set(key, value),
            }
        }
        // PHP starts the next index at zero here, so that a negative key no longer lowers it.
        let data = rest.unique();
        data.next_index = data.next_index.max(0);
        *self = rest;
        Some(first)
    }
}
