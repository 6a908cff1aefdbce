//! `APCUIterator`. It lists the keys when it starts, and reads each entry when it gets there.

use std::cell::RefCell;

use howdah_ext_api::linked::{Array, Context, NativeState, Result, Str, This, Value, View};

use crate::cache::{Cache, Stored};
use crate::table::Field;

howdah_ext_api::declarations!("iterator");

const ACTIVE: i64 = 1;
const DELETED: i64 = 2;

#[derive(Clone, Default)]
enum Search {
    #[default]
    Nothing,
    Everything,
    Pattern(Str),
    Keys(Vec<Str>),
}

#[derive(Default)]
pub(crate) struct Listing {
    search: Search,
    /// The `APC_ITER_*` bits.
    format: i64,
    /// The keys that are left, last first.
    keys: Option<Vec<Str>>,
}

impl NativeState for Listing {}

impl Listing {
    /// The keys that the cache has now, and that the search finds.
    pub(crate) fn matches(cx: &mut Context, listing: &RefCell<Self>) -> Result<Vec<Str>> {
        let search = listing.borrow().search.clone();
        let Some(cache) = Cache::of(cx)? else { return Ok(Vec::new()) };
        let keys: Vec<Str> = cache.with(|table| match &search {
            Search::Nothing => Vec::new(),
            Search::Keys(keys) => keys.iter().filter(|key| table.find(key).is_some()).cloned().collect(),
            _ => table.entries().map(|entry| Str::new(table.key(entry))).collect(),
        });
        let Search::Pattern(pattern) = search else { return Ok(keys) };
        let found = cx.call_function("preg_grep", &[pattern.into(), Array::from_iter(keys).into()])?;
        Ok(found.into_array().unwrap_or_default().values().filter_map(Value::as_str).cloned().collect())
    }
}

fn matches(cx: &mut Context, this: This<'_, Listing>) -> Result<Vec<Str>> {
    this.object().state().map_or(Ok(Vec::new()), |listing| Listing::matches(cx, listing))
}

/// The current key, past any that have gone since the start.
fn current_key(cx: &mut Context, this: This<'_, Listing>) -> Result<Option<Str>> {
    if this.get().keys.is_none() {
        Natives::rewind(cx, this)?;
    }
    let (Some(cache), Some(keys)) = (Cache::of(cx)?, &mut this.get_mut().keys) else { return Ok(None) };
    cache.with(|table| while keys.pop_if(|key| table.find(key).is_none()).is_some() {});
    Ok(keys.last().cloned())
}

/// The key that `valid` saw, even if its entry has gone since.
fn require_key(cx: &mut Context, this: This<'_, Listing>, method: &str) -> Result<Str> {
    let seen = this.get().keys.as_ref().and_then(|keys| keys.last().cloned());
    seen.map_or_else(|| current_key(cx, this), |key| Ok(Some(key)))?
        .ok_or_else(|| cx.error("Error", format!("Cannot call {method}() on invalid iterator")))
}

fn total(cx: &mut Context, this: This<'_, Listing>, field: Field) -> Result<i64> {
    let (keys, Some(cache)) = (matches(cx, this)?, Cache::of(cx)?) else { return Ok(0) };
    Ok(cache.with(|table| keys.iter().filter_map(|key| table.find(key)).map(|entry| table.get(entry, field)).sum()))
}

impl APCUIteratorMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: This<'_, Listing>,
        search: &Value,
        format: i64,
        chunk_size: i64,
        list: i64,
    ) -> Result {
        let problems = [
            (Cache::of(cx)?.is_none(), "APC must be enabled to use APCUIterator"),
            (chunk_size < 0, "APCUIterator chunk size must be 0 or greater"),
            (!matches!(list, ACTIVE | DELETED), "APCUIterator invalid list type"),
        ];
        if let Some((_, problem)) = problems.into_iter().find(|(applies, _)| *applies) {
            return Err(cx.error("Error", problem));
        }
        let search = match search.view() {
            // An entry is freed as soon as it is deleted.
            _ if list == DELETED => Search::Nothing,
            View::Str(pattern) if !pattern.is_empty() => Search::Pattern(pattern.clone()),
            View::Array(keys) => {
                Search::Keys(keys.values().filter_map(|key| key.clone().into_unref().into_str()).collect())
            }
            _ => Search::Everything,
        };
        *this.get_mut() = Listing { search, format, keys: None };
        Ok(())
    }

    fn rewind(cx: &mut Context, this: This<'_, Listing>) -> Result {
        let keys = matches(cx, this)?.into_iter().rev().collect();
        this.get_mut().keys = Some(keys);
        Ok(())
    }

    fn next(_: &mut Context, this: This<'_, Listing>) -> Result {
        this.get_mut().keys.as_mut().and_then(Vec::pop);
        Ok(())
    }

    fn valid(cx: &mut Context, this: This<'_, Listing>) -> Result<bool> {
        Ok(current_key(cx, this)?.is_some())
    }

    fn key(cx: &mut Context, this: This<'_, Listing>) -> Result<Value> {
        require_key(cx, this, "key").map(Value::from)
    }

    fn current(cx: &mut Context, this: This<'_, Listing>) -> Result<Value> {
        const VALUE: i64 = 4;
        // In the order of the format's bits, after the type, the key and the value.
        const NUMBERS: [(&str, Option<Field>); 8] = [
            ("num_hits", Some(Field::Hits)),
            ("mtime", Some(Field::Modified)),
            ("creation_time", Some(Field::Created)),
            ("deletion_time", None),
            ("access_time", Some(Field::Accessed)),
            ("ref_count", None),
            ("mem_size", Some(Field::Size)),
            ("ttl", Some(Field::Lifetime)),
        ];
        let (key, format) = (require_key(cx, this, "current")?, this.get().format);
        let (stored, numbers) = Cache::of(cx)?.map_or_else(Default::default, |cache| {
            cache.with(|table| {
                let entry = table.find(&key);
                let numbers =
                    NUMBERS.map(|(_, field)| entry.zip(field).map_or(0, |(entry, field)| table.get(entry, field)));
                (entry.filter(|_| format & VALUE != 0).map(|entry| Stored::read(table, entry)), numbers)
            })
        });
        let value = stored.map_or(Ok(Value::NULL), |stored| stored.into_value(cx))?;
        let numbers = NUMBERS.into_iter().zip(numbers).map(|((name, _), number)| (name, Value::int(number)));
        let all = [("type", "user".into()), ("key", key.into()), ("value", value)].into_iter().chain(numbers);
        Ok(crate::functions::record(all.enumerate().filter(|(bit, _)| format >> bit & 1 != 0).map(|(_, part)| part))
            .into())
    }

    fn get_total_hits(cx: &mut Context, this: This<'_, Listing>) -> Result<i64> {
        total(cx, this, Field::Hits)
    }

    fn get_total_size(cx: &mut Context, this: This<'_, Listing>) -> Result<i64> {
        total(cx, this, Field::Size)
    }

    fn get_total_count(cx: &mut Context, this: This<'_, Listing>) -> Result<i64> {
        Ok(matches(cx, this)?.len() as i64)
    }
}
