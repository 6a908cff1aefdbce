//! Sets of values that count as equal when their strings are.

use foldhash::HashSet;
use howdah_ext_api::linked::*;

/// A value's string. One that spells an integer is held as that integer, so that integers need no conversion.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Text {
    Int(i64),
    Str(Str),
}

impl Text {
    #[inline]
    pub(super) fn of(cx: &mut Context, value: &Value) -> Result<Self> {
        if let Some(integer) = value.as_int() {
            return Ok(Self::Int(integer));
        }
        let string = value.to_str(cx)?;
        Ok(number::parse_index(&string).map_or(Self::Str(string), Self::Int))
    }
}

#[derive(Default)]
pub(super) struct TextSet(HashSet<Text>);

impl TextSet {
    pub(super) fn of(cx: &mut Context, array: &Array) -> Result<Self> {
        let mut set = Self::default();
        set.0.reserve(array.len());
        array.values().try_for_each(|value| set.insert(cx, value).map(drop))?;
        Ok(set)
    }

    /// Adds a value, and says whether it is new.
    #[inline]
    pub(super) fn insert(&mut self, cx: &mut Context, value: &Value) -> Result<bool> {
        Ok(self.0.insert(Text::of(cx, value)?))
    }

    #[inline]
    pub(super) fn contains(&self, text: &Text) -> bool {
        self.0.contains(text)
    }
}
