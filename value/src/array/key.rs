//! Array keys, borrowed and already in canonical form.

use crate::string::{hash_bytes, same_bytes};
use crate::{Str, Value, View, number};

/// An array key. The `From` conversions turn a string such as `"7"` into an integer, as PHP does;
/// naming a variant directly does not, which is what property tables need.
#[derive(Clone, Copy, Debug)]
pub enum Key<'a> {
    Int(i64),
    Str(&'a Str),
    /// A string key that has no [`Str`] yet. Iteration never yields one.
    Bytes(&'a [u8]),
}

impl<'a> Key<'a> {
    /// The key that an integer or string stands for. See [`Value::to_key`] for other types.
    #[inline(always)]
    pub fn of(value: &'a Value) -> Option<Self> {
        match value.view() {
            View::Int(index) => Some(Self::Int(index)),
            View::Str(string) => Some(string.into()),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn to_value(self) -> Value {
        match self {
            Self::Int(index) => index.into(),
            Self::Str(string) => string.into(),
            Self::Bytes(bytes) => bytes.into(),
        }
    }

    #[inline(always)]
    pub fn to_str(self) -> Str {
        match self {
            Self::Int(index) => Str::from_int(index),
            Self::Str(string) => string.clone(),
            Self::Bytes(bytes) => Str::new(bytes),
        }
    }

    #[inline(always)]
    pub fn as_int(self) -> Option<i64> {
        if let Self::Int(index) = self { Some(index) } else { None }
    }

    /// The bytes of a string key.
    #[inline(always)]
    pub fn as_bytes(self) -> Option<&'a [u8]> {
        match self {
            Self::Int(_) => None,
            Self::Str(string) => Some(string),
            Self::Bytes(bytes) => Some(bytes),
        }
    }

    /// A string's hash. An integer has none, since where it goes depends on the table.
    #[inline(always)]
    pub(super) fn hash_code(self) -> u32 {
        match self {
            Self::Int(_) => 0,
            Self::Str(string) => string.hash_code(),
            Self::Bytes(bytes) => hash_bytes(bytes),
        }
    }
}

impl PartialEq for Key<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Str(left), Self::Str(right)) => left == right,
            (left, right) => left.as_bytes().zip(right.as_bytes()).is_some_and(|(left, right)| same_bytes(left, right)),
        }
    }
}

impl From<i64> for Key<'_> {
    #[inline(always)]
    fn from(index: i64) -> Self {
        Self::Int(index)
    }
}

impl From<i32> for Key<'_> {
    #[inline(always)]
    fn from(index: i32) -> Self {
        Self::Int(index.into())
    }
}

impl From<usize> for Key<'_> {
    #[inline(always)]
    fn from(index: usize) -> Self {
        Self::Int(index as i64)
    }
}

impl<'a> From<&'a Str> for Key<'a> {
    #[inline(always)]
    fn from(string: &'a Str) -> Self {
        number::parse_index(string).map_or(Self::Str(string), Self::Int)
    }
}

impl<'a> From<&'a [u8]> for Key<'a> {
    #[inline(always)]
    fn from(bytes: &'a [u8]) -> Self {
        number::parse_index(bytes).map_or(Self::Bytes(bytes), Self::Int)
    }
}

impl<'a> From<&'a str> for Key<'a> {
    #[inline(always)]
    fn from(text: &'a str) -> Self {
        text.as_bytes().into()
    }
}
