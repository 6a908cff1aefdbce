//! Matches as PHP arrays.

use std::cell::OnceCell;
use std::ops::Range;

use howdah_ext_api::linked::{Array, KeyList, Str, Value};

use crate::binding::{Match, Regex};
use crate::pattern::Pattern;

/// The `PREG_*` flags that say how a group is shown.
#[derive(Clone, Copy)]
pub(crate) struct Style(pub(crate) i64);

impl Style {
    pub(crate) const OFFSET_CAPTURE: i64 = 256;
    const UNMATCHED_AS_NULL: i64 = 512;

    #[inline]
    fn has(self, flag: i64) -> bool {
        self.0 & flag != 0
    }

    #[inline]
    pub(crate) fn capture(self, subject: &Str, range: Option<Range<usize>>) -> Value {
        let (mut text, offset) = match range {
            Some(range) => (Value::from(subject.slice(range.clone())), range.start as i64),
            None if self.has(Self::UNMATCHED_AS_NULL) => (Value::NULL, -1),
            None => (Str::empty().into(), -1),
        };
        if !self.has(Self::OFFSET_CAPTURE) {
            return text;
        }
        Array::from_fn(None, 2, |index| if index == 0 { text.take() } else { offset.into() }).into()
    }
}

/// The keys under which a pattern's groups are given: each one's number, after its name if it has one.
pub(crate) struct Groups {
    /// Interned. Empty if no group has a name.
    names: Vec<Option<Str>>,
    /// The shared keys for each number of groups, since those that took no part are left off the end.
    key_lists: Vec<OnceCell<Option<KeyList>>>,
}

impl Groups {
    pub(crate) fn of(regex: &Regex) -> Self {
        let mut names = Vec::new();
        for (number, name) in regex.names() {
            names.resize(regex.group_count(), None);
            names[number] = Some(Str::intern(name));
        }
        Self { key_lists: vec![OnceCell::new(); names.len()], names }
    }

    /// The array of the first `count` groups. Of those that share a name, the last that `took_part` has it.
    #[inline]
    pub(crate) fn array(
        &self,
        count: usize,
        took_part: impl Fn(usize) -> bool,
        group: impl FnMut(usize) -> Value,
    ) -> Array {
        if self.names.is_empty() {
            Array::from_fn(None, count, group)
        } else {
            self.named_array(count, took_part, group)
        }
    }

    fn named_array(
        &self,
        count: usize,
        took_part: impl Fn(usize) -> bool,
        mut group: impl FnMut(usize) -> Value,
    ) -> Array {
        let names = &self.names[..count];
        let Some(keys) = self.key_lists[count - 1].get_or_init(|| key_list(names)) else {
            let mut array = Array::with_capacity(2 * count);
            for (number, name) in names.iter().enumerate() {
                let value = group(number);
                if let Some(name) = name.as_ref().filter(|&name| took_part(number) || !array.contains_key(name)) {
                    array.set(name, &value);
                }
                array.set(number, value);
            }
            return array;
        };
        let (mut number, mut repeated) = (0, None);
        keys.array(|_| {
            repeated.take().unwrap_or_else(|| {
                let value = group(number);
                repeated = names[number].as_ref().map(|_| value.clone());
                number += 1;
                value
            })
        })
    }
}

/// There is none if a name is repeated, or if there are so many groups that a list for each count would be wasteful.
fn key_list(names: &[Option<Str>]) -> Option<KeyList> {
    const MAX_GROUPS: usize = 64;
    let is_repeated = |(number, name): (usize, &Option<Str>)| name.is_some() && names[..number].contains(name);
    if names.len() > MAX_GROUPS || names.iter().enumerate().any(is_repeated) {
        return None;
    }
    let keys = names.iter().enumerate().flat_map(|(number, name)| name.iter().map(Value::from).chain([number.into()]));
    KeyList::new(&keys.collect::<Vec<_>>())
}

impl Pattern {
    /// One match, as `preg_match` gives it.
    #[inline]
    pub(crate) fn captures(&self, subject: &Str, found: Match<'_>, style: Style) -> Array {
        let count = if style.has(Style::UNMATCHED_AS_NULL) { self.regex.group_count() } else { found.len() };
        let took_part = |number| found.group(number).is_some();
        let mut array = self.groups.array(count, took_part, |number| style.capture(subject, found.group(number)));
        if let Some(mark) = self.regex.mark(found) {
            array.set("MARK", mark);
        }
        array
    }
}
