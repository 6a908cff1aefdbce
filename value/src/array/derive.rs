//! Making one array from another's keys, without looking any of them up.

use super::key_table::KeyEntry;
use super::{Array, Key};
use crate::Value;

impl Array {
    /// An array with the same keys in the same form, whose values `convert` gives. It stops at the first error.
    #[inline]
    pub fn try_map<E>(&self, mut convert: impl FnMut(&Value) -> Result<Value, E>) -> Result<Self, E> {
        if self.as_slice().is_none() && self.shape().is_none() {
            let mut mapped = self.clone();
            mapped
                .values_mut()
                .zip(self.values())
                .try_for_each(|(slot, value)| convert(value).map(|new| *slot = new))?;
            let last_index = self.keys().filter_map(Key::as_int).max();
            let data = mapped.unique();
            (data.cursor, data.next_index) = (0, last_index.map_or(super::NO_INDEX, |last| last.saturating_add(1)));
            mapped.set_pinned(false);
            return Ok(mapped);
        }
        let (slots, mut failure) = (self.slots(), None);
        let mapped = Self::from_fn(self.shape(), slots.len(), |index| match failure {
            None => convert(&slots[index]).map_err(|error| failure = Some(error)).unwrap_or_default(),
            Some(_) => Value::NULL,
        });
        failure.map_or(Ok(mapped), Err)
    }

    /// The keys, as a list.
    pub fn key_list(&self) -> Self {
        let (data, mut keys) = (self.data(), self.keys());
        match data.keys {
            _ if data.len != data.used => Self::from_fn(None, self.len(), |_| keys.next().map(Key::to_value).into()),
            None => Self::from_fn(None, self.len(), Value::from),
            Some(table) => {
                // SAFETY: with no holes, the table has a key at each of these positions.
                Self::from_fn(None, self.len(), |index| unsafe { (*table.entries().add(index)).key() }.to_value())
            }
        }
    }

    /// The elements at these positions, in this order and under their own keys. No position may be a hole or come twice.
    pub fn pick(&self, positions: &[u32]) -> Self {
        let (slots, Some(&last)) = (self.slots(), positions.last()) else { return Self::new() };
        assert!(positions.iter().all(|&position| !slots[position as usize].is_undef()));
        // SAFETY: each position has been checked.
        let key_at = |position: u32| unsafe { self.data().key_at(position) };
        let value_at = |position: u32| slots[position as usize].clone_element();
        if positions.iter().zip(0..).all(|(&position, index)| key_at(position).as_int() == Some(index)) {
            return Self::from_fn(None, positions.len(), |index| value_at(positions[index]));
        }
        if self.shape().is_some() {
            let mut record = Self::with_capacity(positions.len());
            positions.iter().for_each(|&position| *record.data_field(key_at(position)) = value_at(position));
            return record;
        }
        let is_dense = !self.has_key_table() && (last as usize) < 4 * positions.len() + 8;
        if is_dense && positions.is_sorted_by(|left, right| left < right) {
            let mut list = Self::allocate(last as usize + 1);
            let data = list.unique();
            // SAFETY: the list has room up to the last position, and a hole needs no release.
            unsafe {
                let values = data.values;
                (0..=last as usize).for_each(|hole| Value::UNDEF.write(values.add(hole)));
                positions.iter().for_each(|&position| value_at(position).write(values.add(position as usize)));
            }
            (data.used, data.len) = (last + 1, positions.len() as u32);
            return list;
        }
        let mut dictionary = Self::dictionary(positions.len());
        let (data, keys) = (dictionary.unique(), self.data().keys);
        let (index, values) = (data.keys.expect("a dictionary has a table").index(), data.values);
        for (&position, new) in positions.iter().zip(0..) {
            // SAFETY: the old position is in use, and the dictionary has a table and room for the new one.
            unsafe {
                let entry =
                    keys.map_or(KeyEntry::new(Key::Int(position.into()), 0), |keys| keys.shared_entry(position));
                if let Key::Int(index) = entry.key() {
                    data.next_index = data.next_index.max(index.saturating_add(1));
                }
                index.link(new, entry);
                value_at(position).write(values.add(new as usize));
            }
        }
        (data.used, data.len) = (positions.len() as u32, positions.len() as u32);
        dictionary
    }

    /// The same elements in another order, which lists each one's rank in this array once. The next index is kept.
    pub fn reordered(&self, order: &[u32]) -> Self {
        let mut result = if self.slots().len() == self.len() {
            self.pick(order)
        } else {
            let slots = (0..).zip(self.slots());
            let positions: Vec<u32> =
                slots.filter(|(_, slot)| !slot.is_undef()).map(|(position, _)| position).collect();
            self.pick(&order.iter().map(|&rank| positions[rank as usize]).collect::<Vec<_>>())
        };
        if !result.is_empty() {
            let data = result.unique();
            data.next_index = data.next_index.max(self.data().next_index);
        }
        result
    }
}
