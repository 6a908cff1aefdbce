//! Arrays, which cross the ABI in batches.

use super::thunk::host;
use super::{Key, Str, Value, View};

/// How many elements one call of the host reads or appends.
const BATCH: usize = 32;

/// A PHP array. What is read from it is a copy, and never a reference.
#[derive(Clone)]
#[repr(transparent)]
pub struct Array(pub(super) Value);

impl Array {
    pub fn new() -> Self {
        Self(host().values.array_new()())
    }

    #[inline]
    pub fn len(&self) -> usize {
        host().values.array_length()(&self.0)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get<'k>(&self, key: impl Into<Key<'k>>) -> Option<Value> {
        host().values.array_get()(&self.0, key.into()).defined()
    }

    pub fn contains_key<'k>(&self, key: impl Into<Key<'k>>) -> bool {
        self.get(key).is_some()
    }

    pub fn set<'k>(&mut self, key: impl Into<Key<'k>>, value: impl Into<Value>) {
        host().values.array_set()(&mut self.0, key.into(), value.into());
    }

    /// Removes a key and returns its value.
    pub fn remove<'k>(&mut self, key: impl Into<Key<'k>>) -> Option<Value> {
        host().values.array_remove()(&mut self.0, key.into()).defined()
    }

    /// Adds a value under the next index. For many, `extend` and `collect` are faster.
    pub fn push(&mut self, value: impl Into<Value>) {
        self.append(&mut [value.into()]);
    }

    fn append(&mut self, values: &mut [Value]) {
        host().values.array_append()(&mut self.0, values.into());
    }

    /// Each key, an integer or a string, with its value.
    pub fn iter(&self) -> Entries<'_> {
        Entries { array: self, position: 0, batch: [const { [Value::NULL; 2] }; BATCH], unread: 0..0 }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.iter().map(|(_, value)| value)
    }
}

impl Default for Array {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Into<Value>> Extend<T> for Array {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        let (mut batch, mut length) = ([Value::NULL; BATCH], 0);
        for value in values {
            batch[length] = value.into();
            length += 1;
            if length == BATCH {
                self.append(&mut batch);
                length = 0;
            }
        }
        self.append(&mut batch[..length]);
    }
}

impl<T: Into<Value>> FromIterator<T> for Array {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut array = Self::new();
        array.extend(values);
        array
    }
}

/// An array's keys and values, in order.
pub struct Entries<'a> {
    array: &'a Array,
    position: u64,
    batch: [[Value; 2]; BATCH],
    unread: std::ops::Range<usize>,
}

impl Iterator for Entries<'_> {
    type Item = (Value, Value);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.unread.is_empty() {
            self.unread =
                0..host().values.array_read()(&self.array.0, &mut self.position, self.batch[..].as_mut().into());
        }
        let [key, value] = &mut self.batch[self.unread.next()?];
        Some((key.take(), value.take()))
    }
}

impl<'a> IntoIterator for &'a Array {
    type Item = (Value, Value);
    type IntoIter = Entries<'a>;

    fn into_iter(self) -> Entries<'a> {
        self.iter()
    }
}

impl<'a> Key<'a> {
    /// The key that an integer or a string stands for.
    pub fn of(value: &'a Value) -> Option<Self> {
        match value.view() {
            View::Int(index) => Some(index.into()),
            View::Str(name) => Some(name.into()),
            _ => None,
        }
    }
}

macro_rules! keys {
    ($($from:ty => $convert:expr),* $(,)?) => {$(
        impl<'a> From<$from> for Key<'a> {
            #[inline]
            fn from(key: $from) -> Self {
                $convert(key)
            }
        }
    )*};
}

keys! {
    i64 => Self::Int,
    i32 => |index| Self::Int(i64::from(index)),
    usize => |index| Self::Int(index as i64),
    &'a [u8] => |bytes: &'a [u8]| Self::Bytes(bytes.into()),
    &'a str => |name: &'a str| name.as_bytes().into(),
    &'a Str => |name: &'a Str| name.as_bytes().into(),
}
