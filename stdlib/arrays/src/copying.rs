//! Carrying elements from one array into a new one, in the cheapest form that fits.

use howdah_ext_api::linked::*;

/// Positions or ranks of elements. Most arrays are small enough to need no allocation for them.
pub(crate) type Positions = smallvec::SmallVec<[u32; 32]>;

/// What becomes of integer keys. String keys are always kept.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Indices {
    Keep,
    Renumber,
}

impl Indices {
    pub(crate) fn preserved_if(preserves: bool) -> Self {
        if preserves { Self::Keep } else { Self::Renumber }
    }
}

/// The place in `target` for a key of `source`. The keys of a record are worth a shape in its offspring too.
#[inline(always)]
pub(crate) fn slot_like<'a>(target: &'a mut Array, source: &Array, key: Key<'_>) -> &'a mut Value {
    if source.shape().is_some() { target.data_field(key) } else { target.entry(key) }
}

/// Copies some of the elements of `source` to the end of `target`.
#[inline]
pub(crate) fn append<'a>(
    target: &mut Array,
    source: &Array,
    entries: impl Iterator<Item = (Key<'a>, &'a Value)>,
    indices: Indices,
) {
    if source.shape().is_none() && source.has_key_table() && (indices == Indices::Keep || source.has_only_names()) {
        return target.set_all(entries.map(|(key, value)| (key, value.clone_element())));
    }
    for (key, value) in entries {
        match key {
            Key::Int(_) if indices == Indices::Renumber => target.push(value.clone_element()),
            _ => drop(slot_like(target, source, key).replace(value.clone_element())),
        }
    }
}

/// A new array of some of the elements of `source`.
#[inline]
pub(crate) fn collect<'a>(
    source: &Array,
    entries: impl Iterator<Item = (Key<'a>, &'a Value)>,
    indices: Indices,
) -> Array {
    let mut target = Array::with_capacity(entries.size_hint().0);
    append(&mut target, source, entries, indices);
    target
}

/// The elements that pass a test, under their keys. The test sees them in order.
#[inline(always)]
pub(crate) fn filter<'a>(array: &'a Array, mut keeps: impl FnMut(Key<'a>, &'a Value) -> Result<bool>) -> Result<Array> {
    let (mut few, mut many, mut count) = ([0; 32], Vec::new(), 0);
    let kept = few.get_mut(..array.len()).unwrap_or_else(|| {
        many = vec![0; array.len()];
        &mut many
    });
    let positions = (0..).zip(array.slots()).filter(|(_, slot)| !slot.is_undef());
    for ((position, _), (key, value)) in positions.zip(array) {
        // Which elements pass is often too irregular for a branch.
        kept[count] = position;
        count += usize::from(keeps(key, value)?);
    }
    let is_whole = count == array.len() && (is_numbered(array) || array.shape().is_some());
    Ok(if is_whole { rewound(array) } else { array.pick(&kept[..count]) })
}

/// A list of copies of the values.
#[inline]
pub(crate) fn list_of(values: &[Value]) -> Array {
    Array::from_fn(None, values.len(), |index| values[index].clone_element())
}

/// A list of the next `len` values.
#[inline(always)]
pub(crate) fn list_from(len: usize, mut values: impl Iterator<Item = Value>) -> Array {
    Array::from_fn(None, len, |_| values.next().unwrap_or_default())
}

/// Whether renumbering would change nothing, not even the next index.
#[inline]
pub(crate) fn is_numbered(array: &Array) -> bool {
    array.as_slice().is_some() && array.next_index() == Some(array.len() as i64)
}

/// The array as a copy of it starts out: with the same next index, and the same pointer unless that is past the end.
#[inline]
pub(crate) fn duplicate(array: &Array) -> Array {
    let mut copy = array.clone();
    if array.entry_from(array.cursor()).is_none() {
        copy.set_cursor(0);
    }
    copy
}

/// The array as a new one starts out: with its internal pointer at the start, and with no loop in it.
#[inline]
pub(crate) fn rewound(array: &Array) -> Array {
    let mut copy = array.clone();
    copy.set_cursor(0);
    if copy.is_pinned() {
        // Unpinning alone would reach the original too.
        copy.slots_mut();
        copy.set_pinned(false);
    }
    copy
}

/// Checks that an array of `len` elements fits under the memory limit.
#[inline]
pub(crate) fn reserve(cx: &mut Context, len: usize) -> Result {
    if len >= Array::MAX_LEN {
        return Err(cx.error("Error", cat!("The total number of elements must be lower than ", Array::MAX_LEN)));
    }
    cx.reserve(len, size_of::<Value>()).map(drop)
}

/// Adds a value under the next index, if a script has left one.
#[inline]
pub(crate) fn push(cx: &mut Context, array: &mut Array, value: Value) -> Result {
    *array.push_entry().ok_or_else(|| no_next_index(cx))? = value;
    Ok(())
}

pub(crate) fn no_next_index(cx: &mut Context) -> Throw {
    cx.error("Error", "Cannot add element to the array as the next element is already occupied")
}

/// Variadic arguments that are declared as arrays.
pub(crate) fn arrays_in(arguments: &[Value]) -> impl Iterator<Item = &Array> + Clone {
    arguments.iter().filter_map(Value::as_array)
}

/// The array in a by-reference argument that is declared as one.
#[inline]
pub(crate) fn array_in(variable: &Ref) -> Array {
    variable.get().into_array().unwrap_or_default()
}

/// The integer or string that a value stands for as a key, as in `$array[$value]`.
pub(crate) fn offset(cx: &mut Context, value: &Value) -> Result<Value> {
    let key = value.to_key(cx)?;
    key.ok_or_else(|| {
        cx.error("TypeError", cat!("Cannot access offset of type ", value.type_or_class_name(), " on array"))
    })
}

/// The key of a value that is known to be an integer or a string.
#[inline(always)]
pub(crate) fn key_of(value: &Value) -> Key<'_> {
    Key::of(value).unwrap_or(Key::Int(0))
}

/// The elements that an offset and a length pick out, where either may count from the end.
#[inline]
pub(crate) fn span(len: usize, offset: i64, length: Option<i64>) -> std::ops::Range<usize> {
    let len = len as i64;
    let start = if offset < 0 { (len + offset).max(0) } else { offset.min(len) };
    let end = match length {
        None => len,
        Some(length @ ..0) => (len + length).max(start),
        Some(length) => start.saturating_add(length).min(len),
    };
    start as usize..end as usize
}
