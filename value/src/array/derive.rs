//! Making one array from another's keys, without looking any of them up.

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
            return Ok(mapped);
        }
        let (slots, mut failure) = (self.slots(), None);
        let mapped = Self::from_fn(self.shape(), slots.len(), |index| match failure {
            None => convert(&slots[index]).map_err(|error| failure = Some(error)).unwrap_or_default(),
            Some(_) => Value::NULL,
        });
        failure.map_or(Ok(mapped), Err)
    }

    /// The same elements in another order, which lists each one's rank in this array once. The next index is kept.
    pub fn reordered(&self, order: &[u32]) -> Self {
        let entries: Vec<(Key<'_>, &Value)> = self.iter().collect();
        let ordered = order.iter().map(|&rank| entries[rank as usize]);
        let mut result = Self::with_capacity(order.len());
        if ordered.clone().zip(0..).all(|((key, _), index)| key.as_int() == Some(index)) {
            ordered.for_each(|(_, value)| result.push(value.clone_element()));
        } else if self.shape().is_some() {
            ordered.for_each(|(key, value)| *result.data_field(key) = value.clone_element());
        } else {
            let data = result.unique();
            data.rebuild_as_dictionary(0);
            for (key, value) in ordered {
                // SAFETY: the new slot is initialised, and holds null, which needs no release.
                unsafe { value.clone_element().write(data.add_to_dictionary(key, key.hash_code())) };
            }
        }
        if !result.is_empty() {
            let data = result.unique();
            data.next_index = data.next_index.max(self.data().next_index);
        }
        result
    }
}
