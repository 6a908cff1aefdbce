//! Fixed sequences of keys, for arrays that mix names and numbers and are made over and over.

use super::key_table::KeyTable;
use super::shape::Origin;
use super::{Array, NO_INDEX};
use crate::Value;

/// An immortal key table that arrays share as records share a [`super::Shape`]'s, but which may hold integers.
/// An array that gains or loses a key becomes a dictionary.
#[derive(Clone, Copy)]
pub struct KeyList {
    table: KeyTable,
    len: usize,
    next_index: i64,
}

impl KeyList {
    /// The keys must be distinct integers and interned strings. Fails once the budget for shapes is spent.
    pub fn new(keys: &[Value]) -> Option<Self> {
        Origin::Code.spend(u32::try_from(keys.len()).ok()?)?;
        Some(Self { table: Array::immortal_table(keys), len: keys.len(), next_index: next_index_after(keys) })
    }

    /// An array with these keys, and the values that `value_at` gives in order. None may be undefined.
    #[inline(always)]
    pub fn array(self, value_at: impl FnMut(usize) -> Value) -> Array {
        let mut array = Array::from_fn(None, self.len, value_at);
        let data = array.unique();
        (data.keys, data.next_index) = (Some(self.table), self.next_index);
        array
    }
}

pub(super) fn next_index_after(keys: &[Value]) -> i64 {
    keys.iter().filter_map(Value::as_int).max().map_or(NO_INDEX, |last| last.saturating_add(1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Str;

    #[test]
    fn a_change_to_one_array_leaves_the_others_alone() {
        let keys = KeyList::new(&[0.into(), Str::intern(b"name").into(), 1.into()]).expect("a budget");
        let [mut grown, mut shrunk, kept] = [(); 3].map(|()| keys.array(Value::from));
        grown.push(7);
        shrunk.remove("name");
        assert_eq!(grown.get(2).and_then(Value::as_int), Some(7));
        assert_eq!((shrunk.len(), shrunk.contains_key("name"), shrunk.contains_key(1)), (2, false, true));
        assert_eq!((kept.len(), kept.get("name").and_then(Value::as_int)), (3, Some(1)));
    }
}
