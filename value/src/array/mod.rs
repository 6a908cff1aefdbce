//! Arrays: a vector of values in one of three forms.
//!
//! A *list* has no key table: a value's position is its key. A *record* shares the key table of a [`Shape`].
//! A *dictionary* owns one. Lists and dictionaries may have holes, which are undefined values.
//! An array made from a [`KeyList`] is stored as a record is, but has no shape.

mod derive;
mod iterate;
mod key;
mod key_list;
mod key_table;
mod shape;
mod storage;
mod write;

use std::ptr::NonNull;

pub use iterate::Entries;
pub use key::Key;
pub use key_list::KeyList;
use key_table::KeyTable;
pub use shape::Shape;

use crate::header::{counted_handle, flags};
use crate::{Header, Str, Tag, Value, heap};

/// The next index of an array that has never had an integer key.
const NO_INDEX: i64 = i64::MIN;

#[repr(C)]
pub(crate) struct ArrayData {
    header: Header,
    /// Points just past this struct until the array outgrows its first block.
    pub(crate) values: *mut Value,
    keys: Option<KeyTable>,
    /// Positions in use, holes included.
    pub(crate) used: u32,
    len: u32,
    capacity: u32,
    /// The internal pointer: a position.
    cursor: u32,
    /// The key that `[]` gives next. A list gives `used` if that is more.
    next_index: i64,
}

pub(crate) mod offsets {
    use std::mem::offset_of;

    use super::ArrayData;
    use super::key_table::{KeyEntry, TableData};

    pub const ARRAY_VALUES: usize = offset_of!(ArrayData, values);
    /// Null in a list.
    pub const ARRAY_KEYS: usize = offset_of!(ArrayData, keys);
    pub const ARRAY_USED: usize = offset_of!(ArrayData, used);
    pub const ARRAY_LEN: usize = offset_of!(ArrayData, len);
    pub const ARRAY_CAPACITY: usize = offset_of!(ArrayData, capacity);
    pub const ARRAY_CURSOR: usize = offset_of!(ArrayData, cursor);
    /// Where the values start if they share the block.
    pub const ARRAY_INLINE_VALUES: usize = size_of::<ArrayData>();
    pub const NO_INDEX: i64 = super::NO_INDEX;
    pub const ARRAY_NEXT_INDEX: usize = offset_of!(ArrayData, next_index);
    /// From a key table to its entries, which are as large as values.
    pub const KEYS_ENTRIES: usize = size_of::<TableData>();
    pub const KEY_PAYLOAD: usize = offset_of!(KeyEntry, payload);
    /// 32 bits, the top one set if the key is a string.
    pub const KEY_HASH: usize = offset_of!(KeyEntry, hash);
}

impl ArrayData {
    const fn empty(header: Header, values: *mut Value, capacity: u32) -> Self {
        Self { header, values, keys: None, used: 0, len: 0, capacity, cursor: 0, next_index: NO_INDEX }
    }

    /// The values in order, holes included.
    #[inline(always)]
    pub(crate) fn slots(&self) -> &[Value] {
        // SAFETY: `used` values are initialised.
        unsafe { std::slice::from_raw_parts(self.values, self.used as usize) }
    }

    #[inline(always)]
    fn is_dictionary(&self) -> bool {
        self.header.has(flags::DICTIONARY)
    }

    /// Whether it is an empty list, whose first key decides what form it takes.
    #[inline(always)]
    fn is_blank(&self) -> bool {
        self.used == 0 && self.keys.is_none()
    }

    #[inline(always)]
    fn find(&self, key: Key<'_>) -> Option<u32> {
        match (self.keys, key) {
            (Some(table), _) => table.find(key, key.hash_code()),
            (None, Key::Int(index)) => {
                self.slots().get(index as usize).filter(|value| !value.is_undef()).map(|_| index as u32)
            }
            (None, _) => None,
        }
    }

    /// # Safety
    /// `position` must be in use.
    #[inline(always)]
    unsafe fn key_at(&self, position: u32) -> Key<'_> {
        match self.keys {
            // SAFETY: a key table has an entry for each position in use.
            Some(table) => unsafe { (*table.entries().add(position as usize)).key() },
            None => Key::Int(position.into()),
        }
    }
}

thread_local! {
    static EMPTY: ArrayData = const { ArrayData::empty(Header::immortal(Tag::Array, 0), NonNull::dangling().as_ptr(), 0) };
}

/// A PHP array: an ordered map with value semantics. Each method that takes `&mut self` first copies a shared one.
///
/// Elements may be references: see [`Value::unref`] and [`Value::clone_element`].
#[repr(transparent)]
pub struct Array(NonNull<ArrayData>);

counted_handle!(Array, heap::free_block);

impl Array {
    /// The most elements that an array holds.
    pub const MAX_LEN: usize = 1 << 30;

    /// The empty array. Allocates nothing.
    #[inline(always)]
    pub fn new() -> Self {
        let array = Self(EMPTY.with(|empty| NonNull::from(empty)));
        array.header().retain();
        array
    }

    #[inline(always)]
    fn data(&self) -> &ArrayData {
        // SAFETY: the handle keeps the block alive, and only a unique handle changes it.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.data().len as usize
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.data().len == 0
    }

    /// The values as a slice, if the array is stored as a list without holes. A fast path: other forms may be lists to PHP too.
    #[inline(always)]
    pub fn as_slice(&self) -> Option<&[Value]> {
        let data = self.data();
        (data.keys.is_none() && data.len == data.used).then(|| data.slots())
    }

    /// Whether the keys are 0, 1, 2 and so on, in order.
    pub fn is_list(&self) -> bool {
        self.as_slice().is_some() || self.iter().zip(0..).all(|((key, _), index)| key.as_int() == Some(index))
    }

    /// Whether it has a key table, and has never had an integer key. A fast path: other arrays may have none either.
    #[inline(always)]
    pub fn has_only_names(&self) -> bool {
        self.has_key_table() && self.data().next_index == NO_INDEX
    }

    /// The shape, if the array is a record.
    #[inline(always)]
    pub fn shape(&self) -> Option<&'static Shape> {
        self.data().keys?.shape()
    }

    /// Whether the array is stored with a key table, as a record or dictionary.
    #[inline(always)]
    pub fn has_key_table(&self) -> bool {
        self.data().keys.is_some()
    }

    #[inline(always)]
    pub fn get<'k>(&self, key: impl Into<Key<'k>>) -> Option<&Value> {
        let data = self.data();
        // SAFETY: a position that was found is in use.
        data.find(key.into()).map(|position| unsafe { &*data.values.add(position as usize) })
    }

    #[inline(always)]
    pub fn contains_key<'k>(&self, key: impl Into<Key<'k>>) -> bool {
        self.data().find(key.into()).is_some()
    }

    /// Where a key's value is. Positions rise in the array's order, and stay put until it is added to.
    #[inline(always)]
    pub fn position_of<'k>(&self, key: impl Into<Key<'k>>) -> Option<u32> {
        self.data().find(key.into())
    }

    /// Whether this very string is the key at a position: the check behind an inline cache.
    #[inline(always)]
    pub fn has_key_at(&self, position: u32, key: &Str) -> bool {
        let data = self.data();
        data.keys.is_some_and(|table| {
            // SAFETY: a key table has an entry for each position in use.
            let entry = || unsafe { &*table.entries().add(position as usize) };
            position < data.used && entry().payload == key.address() as u64 && entry().string().is_some()
        })
    }

    /// Where a string key's value is, given its hash. The string is taken as it is, even if it looks like an integer.
    #[inline(always)]
    pub fn get_hashed(&self, key: &Str, hash: u32) -> Option<&Value> {
        let data = self.data();
        // SAFETY: a position that was found is in use.
        data.keys?.find(Key::Str(key), hash).map(|position| unsafe { &*data.values.add(position as usize) })
    }

    /// The values by position, with undefined ones for holes.
    #[inline(always)]
    pub fn slots(&self) -> &[Value] {
        self.data().slots()
    }

    /// The key that `[]` would give, if one is left.
    #[inline]
    pub fn next_index(&self) -> Option<i64> {
        let data = self.data();
        let next = match data.keys {
            None => data.next_index.max(data.used.into()),
            Some(_) if data.next_index == NO_INDEX => 0,
            Some(_) => data.next_index,
        };
        (next < i64::MAX || !self.contains_key(next)).then_some(next)
    }
}

impl Default for Array {
    fn default() -> Self {
        Self::new()
    }
}

/// Collects values into a list.
impl<T: Into<Value>> FromIterator<T> for Array {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let values = values.into_iter();
        let mut array = Self::with_capacity(values.size_hint().0);
        values.for_each(|value| array.push(value));
        array
    }
}
