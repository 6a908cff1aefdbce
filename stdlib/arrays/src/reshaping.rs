//! New arrays made of one array's elements.

use howdah_ext_api::linked::*;

use crate::copying::{Indices, collect, is_numbered, key_of, list_from, list_of, offset, push, rewound, span};

howdah_ext_api::declarations!("reshaping");

const CASE_LOWER: i64 = 0;

impl Functions for Natives {
    fn array_values(_: &mut Context, array: &Array) -> Result<Array> {
        Ok(if is_numbered(array) {
            array.clone()
        } else if array.slots().len() == array.len() {
            list_of(array.slots())
        } else {
            list_from(array.len(), array.values().map(Value::clone_element))
        })
    }

    fn array_slice(
        _: &mut Context,
        array: &Array,
        offset: i64,
        length: Option<i64>,
        preserves_keys: bool,
    ) -> Result<Array> {
        let run = span(array.len(), offset, length);
        Ok(match array.as_slice() {
            _ if run.is_empty() => Array::new(),
            _ if run.len() == array.len()
                && is_numbered(array)
                && array.values().all(|value| value.tag() != Tag::Ref) =>
            {
                rewound(array)
            }
            Some(values) if !preserves_keys || run.start == 0 => list_of(&values[run]),
            _ => collect(array, array.iter().skip(run.start).take(run.len()), Indices::preserved_if(preserves_keys)),
        })
    }

    fn array_reverse(_: &mut Context, array: &Array, preserves_keys: bool) -> Result<Array> {
        Ok(match array.as_slice() {
            Some(values) if !preserves_keys => {
                Array::from_fn(None, values.len(), |index| values[values.len() - 1 - index].clone_element())
            }
            _ => collect(array, array.iter().rev(), Indices::preserved_if(preserves_keys)),
        })
    }

    fn array_chunk(cx: &mut Context, array: &Array, length: i64, preserves_keys: bool) -> Result<Array> {
        if length < 1 {
            return Err(cx.argument_error(2, "must be greater than 0"));
        }
        let mut entries = array.iter();
        Ok(Array::from_fn(None, array.len().div_ceil(length as usize), |_| {
            let chunk = entries.by_ref().take(length as usize);
            match preserves_keys {
                true => collect(array, chunk, Indices::Keep).into(),
                false => list_from(chunk.len(), chunk.map(|(_, value)| value.clone_element())).into(),
            }
        }))
    }

    fn array_flip(cx: &mut Context, array: &Array) -> Result<Array> {
        let mut flipped = Array::for_keys_like(array.slots().first().and_then(Key::of), array.len());
        let mut entries = array.iter().peekable();
        flipped.set_all(std::iter::from_fn(|| {
            let value = Key::of(entries.peek()?.1)?;
            Some((value, entries.next()?.0.to_value()))
        }));
        for (key, value) in entries {
            match Key::of(value) {
                Some(value) => flipped.set(value, key),
                None if let Some(value) = Key::of(&value.clone_unref()) => flipped.set(value, key),
                None => cx.warn("Can only flip string and integer values, entry skipped")?,
            }
        }
        Ok(flipped)
    }

    fn array_change_key_case(_: &mut Context, array: &Array, case: i64) -> Result<Array> {
        let mut changed = Array::with_capacity(array.len());
        for (key, value) in array {
            match key {
                Key::Str(name) if case == CASE_LOWER => changed.set(Key::Str(&name.to_lower()), value.clone_element()),
                Key::Str(name) => changed.set(Key::Bytes(&name.to_ascii_uppercase()), value.clone_element()),
                _ => changed.set(key, value.clone_element()),
            }
        }
        Ok(changed)
    }

    fn array_column(cx: &mut Context, rows: &Array, column_key: &Value, index_key: &Value) -> Result<Array> {
        let (mut values, mut indices) = (Column::of(column_key), Column::of(index_key));
        // Ids mostly count from one.
        let mut result = Array::with_capacity(rows.len() + usize::from(indices.is_some()));
        for row in rows.values() {
            let row = row.clone_unref();
            let value = values.as_mut().map_or_else(|| Ok(row.clone()), |column| column.read(cx, &row))?;
            if value.is_undef() {
                continue;
            }
            let index = indices.as_mut().map_or(Ok(Value::UNDEF), |column| column.read(cx, &row))?;
            match Key::of(&index) {
                Some(key) => result.set(key, value),
                None if index.is_undef() => push(cx, &mut result, value)?,
                None => result.set(key_of(&offset(cx, &index)?), value),
            }
        }
        Ok(result)
    }
}

/// Reads one key of many rows.
struct Column<'a> {
    key: Key<'a>,
    /// The shape of the last record that had the key, and where. Rows tend to be alike.
    cache: Option<(&'static Shape, u32)>,
}

impl<'a> Column<'a> {
    #[inline(always)]
    fn of(key: &'a Value) -> Option<Self> {
        Key::of(key).map(|key| Self { key, cache: None })
    }

    /// The value, which is undefined if the row has none.
    #[inline(always)]
    fn read(&mut self, cx: &mut Context, row: &Value) -> Result<Value> {
        Ok(match row.view() {
            View::Array(row) => self.position_in(row).map_or(Value::UNDEF, |at| row.slots()[at as usize].clone_unref()),
            View::Object(row) => cx.find_property(row, &self.key.to_str(), None)?.unwrap_or(Value::UNDEF),
            _ => Value::UNDEF,
        })
    }

    #[inline(always)]
    fn position_in(&mut self, row: &Array) -> Option<u32> {
        match (self.cache, row.shape()) {
            (Some((cached, position)), Some(shape)) if std::ptr::eq(cached, shape) => Some(position),
            (_, shape) => row.position_of(self.key).inspect(|&position| self.cache = shape.zip(Some(position))),
        }
    }
}
