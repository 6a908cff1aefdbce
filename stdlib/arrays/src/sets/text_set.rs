//! Sets of values that count as equal when their strings are.

use howdah_ext_api::linked::*;

/// The strings, as an array's keys. So one that spells an integer is that integer, and integers need no conversion.
pub(super) struct TextSet(Array);

/// Acts with the key that a value's string makes.
#[inline(always)]
pub(super) fn with_key<T>(cx: &mut Context, value: &Value, action: impl FnOnce(Key<'_>) -> T) -> Result<T> {
    let text;
    let key = match Key::of(value) {
        Some(key) => key,
        None => {
            text = value.to_str(cx)?;
            Key::from(&text)
        }
    };
    Ok(action(key))
}

impl TextSet {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self(Array::dictionary(capacity))
    }

    pub(super) fn of(cx: &mut Context, array: &Array) -> Result<Self> {
        let mut set = Self::with_capacity(array.len());
        array.values().try_for_each(|value| set.insert(cx, value).map(drop))?;
        Ok(set)
    }

    /// Adds a value, and says whether it is new.
    #[inline(always)]
    pub(super) fn insert(&mut self, cx: &mut Context, value: &Value) -> Result<bool> {
        let before = self.0.len();
        with_key(
            cx,
            value,
            #[inline(always)]
            |key| _ = self.0.entry(key),
        )?;
        Ok(self.0.len() > before)
    }

    #[inline(always)]
    pub(super) fn contains(&self, key: Key<'_>) -> bool {
        self.0.contains_key(key)
    }
}
