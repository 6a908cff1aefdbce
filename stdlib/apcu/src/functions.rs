//! The `apcu_*` functions. With the cache disabled, each fails in silence, as if it had no room.

use howdah_ext_api::linked::{Array, Callable, Context, Ref, Result, Str, Value, View, cat};

use crate::cache::{Cache, Stored, update};
use crate::iterator::Listing;
use crate::table::{Entry, Field, Table, Total};

howdah_ext_api::declarations!("functions");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Existing {
    Replace,
    Keep,
}

fn with<T>(cx: &mut Context, work: impl FnOnce(&mut Table) -> Option<T>) -> Result<Option<T>> {
    Ok(Cache::of(cx)?.and_then(|cache| cache.with(work)))
}

pub(crate) fn record(entries: impl IntoIterator<Item = (&'static str, Value)>) -> Array {
    let mut array = Array::new();
    entries.into_iter().for_each(|(key, value)| array.set(key, value));
    array
}

fn store_one(cx: &mut Context, key: &[u8], value: &Value, lifetime: i64, existing: Existing) -> Result<bool> {
    let Some(cache) = Cache::of(cx)? else { return Ok(false) };
    let stored = Stored::new(cx, value)?;
    Ok(cache.with(|table| {
        (existing == Existing::Replace || table.find(key).is_none()) && stored.write(table, key, lifetime).is_some()
    }))
}

/// Stores one value, or an array's under their keys. For an array, gives the keys that were not stored.
fn store(cx: &mut Context, key: &Value, value: Option<&Value>, lifetime: i64, existing: Existing) -> Result<Value> {
    match (key.view(), value) {
        (View::Str(key), Some(value)) => store_one(cx, key, value, lifetime, existing).map(Value::from),
        (View::Str(_), None) => Ok(Value::FALSE),
        (View::Array(values), _) => {
            let mut failed = Array::new();
            for (key, value) in values.iter() {
                if !store_one(cx, &key.to_str(), value, lifetime, existing)? {
                    failed.set(key, -1_i64);
                }
            }
            Ok(failed.into())
        }
        _ => cx
            .warn("apc_store expects key parameter to be a string or an array of key/value pairs.")
            .map(|()| Value::FALSE),
    }
}

/// What `find` has for each of a list of keys, under that key.
fn for_each(
    cx: &mut Context,
    function: &str,
    keys: &Array,
    find: impl Fn(&mut Context, &Str) -> Result<Option<Value>>,
) -> Result<Array> {
    let mut found = Array::new();
    for key in keys.values() {
        match key.clone().into_unref().into_str() {
            Some(key) => find(cx, &key)?.into_iter().for_each(|value| found.set(&key, value)),
            None => cx.warn(cat!(function, "() expects a string or array of strings."))?,
        }
    }
    Ok(found)
}

fn fetch(cx: &mut Context, key: &Str) -> Result<Option<Value>> {
    Cache::of(cx)?.map_or(Ok(None), |cache| cache.fetch(cx, key))
}

fn exists(cx: &mut Context, key: &Str) -> Result<Option<Value>> {
    with(cx, |table| table.find(key).map(|_| Value::TRUE))
}

fn remove(cx: &mut Context, key: &[u8]) -> Result<bool> {
    Ok(with(cx, |table| Some(table.remove(key)))? == Some(true))
}

fn report<T>(cx: &mut Context, result: Option<T>, success: Option<&Ref>) -> Result<Option<T>> {
    success.map_or(Ok(()), |success| cx.assign(success, result.is_some().into())).map(|()| result)
}

fn add(cx: &mut Context, key: &[u8], step: i64, success: Option<&Ref>, lifetime: i64) -> Result<Option<i64>> {
    let sum = with(cx, |table| {
        let entry = table.find(key).or_else(|| Stored::Integer(0).write(table, key, lifetime))?;
        update(table, entry, |old| Some(old.wrapping_add(step)))
    })?;
    report(cx, sum, success)
}

fn describe(table: &Table, entry: Entry) -> Array {
    let field = |field| Value::int(table.get(entry, field));
    record([
        ("type", "user".into()),
        ("info", table.key(entry).into()),
        ("ttl", field(Field::Lifetime)),
        ("num_hits", field(Field::Hits)),
        ("mtime", field(Field::Modified)),
        ("creation_time", field(Field::Created)),
        ("deletion_time", Value::int(0)),
        ("access_time", field(Field::Accessed)),
        ("ref_count", Value::int(0)),
        ("mem_size", field(Field::Size)),
    ])
}

impl Functions for Natives {
    fn apcu_enabled(cx: &mut Context) -> Result<bool> {
        Ok(Cache::of(cx)?.is_some())
    }

    fn apcu_store(cx: &mut Context, key: &Value, value: Option<&Value>, ttl: i64) -> Result<Value> {
        store(cx, key, value, ttl, Existing::Replace)
    }

    fn apcu_add(cx: &mut Context, key: &Value, value: Option<&Value>, ttl: i64) -> Result<Value> {
        store(cx, key, value, ttl, Existing::Keep)
    }

    fn apcu_fetch(cx: &mut Context, key: &Value, success: Option<&Ref>) -> Result<Value> {
        let found = match key.as_array() {
            Some(keys) => Some(for_each(cx, "apc_fetch", keys, fetch)?.into()),
            None => key.to_str(cx).and_then(|key| fetch(cx, &key))?,
        };
        Ok(report(cx, found, success)?.unwrap_or(Value::FALSE))
    }

    fn apcu_exists(cx: &mut Context, key: &Value) -> Result<Value> {
        match key.as_array() {
            Some(keys) => for_each(cx, "apc_exists", keys, exists).map(Value::from),
            None => Ok(key.to_str(cx).and_then(|key| exists(cx, &key))?.is_some().into()),
        }
    }

    fn apcu_delete(cx: &mut Context, key: &Value) -> Result<Value> {
        const PROBLEM: &str = "apc_delete() expects a string, array of strings, or APCIterator instance";
        match key.view() {
            View::Str(key) => remove(cx, key).map(Value::from),
            View::Array(keys) => {
                let mut failed = Array::new();
                for key in keys.values().map(|key| key.clone().into_unref()) {
                    let is_removed = match key.as_str() {
                        Some(key) => remove(cx, key)?,
                        None => cx.warn(PROBLEM).map(|()| false)?,
                    };
                    (!is_removed).then(|| failed.push(key));
                }
                Ok(failed.into())
            }
            View::Object(object) if let Some(listing) = object.state::<Listing>() => Listing::matches(cx, listing)?
                .iter()
                .try_for_each(|key| remove(cx, key).map(drop))
                .map(|()| Value::TRUE),
            _ => cx.warn(PROBLEM).map(|()| Value::FALSE),
        }
    }

    fn apcu_entry(cx: &mut Context, key: &Str, callback: &Callable, ttl: i64) -> Result<Value> {
        let Some(cache) = Cache::of(cx)? else { return Ok(Value::NULL) };
        let _turn = cache.with(|table| table.find(key).is_none()).then(|| cache.take_turn());
        if let Some(value) = cache.fetch(cx, key)? {
            return Ok(value);
        }
        let value = cx.call(callback, &[key.into()])?;
        store_one(cx, key, &value, ttl, Existing::Keep).map(|_| value)
    }

    fn apcu_inc(cx: &mut Context, key: &Str, step: i64, success: Option<&Ref>, ttl: i64) -> Result<Option<i64>> {
        add(cx, key, step, success, ttl)
    }

    fn apcu_dec(cx: &mut Context, key: &Str, step: i64, success: Option<&Ref>, ttl: i64) -> Result<Option<i64>> {
        add(cx, key, step.wrapping_neg(), success, ttl)
    }

    fn apcu_cas(cx: &mut Context, key: &Str, old: i64, new: i64) -> Result<bool> {
        Ok(with(cx, |table| update(table, table.find(key)?, |current| (current == old).then_some(new)))?.is_some())
    }

    fn apcu_clear_cache(cx: &mut Context) -> Result<bool> {
        Cache::of(cx)?.inspect(|cache| cache.with(|table| table.clear()));
        Ok(true)
    }

    fn apcu_cache_info(cx: &mut Context, limited: bool) -> Result<Option<Array>> {
        let info = with(cx, |table| {
            let (count, rough) =
                (|total| Value::int(table.total(total)), |total| Value::from(table.total(total) as f64));
            let mut info = record([
                ("num_slots", Value::int(table.buckets() as i64)),
                ("ttl", Value::int(0)),
                ("num_hits", rough(Total::Hits)),
                ("num_misses", rough(Total::Misses)),
                ("num_inserts", rough(Total::Inserts)),
                ("num_entries", count(Total::Entries)),
                ("expunges", rough(Total::Evictions)),
                ("start_time", count(Total::Started)),
                ("mem_size", rough(Total::Size)),
                ("memory_type", "mmap".into()),
            ]);
            if !limited {
                info.set("cache_list", table.entries().map(|entry| describe(table, entry)).collect::<Array>());
                info.set("deleted_list", Array::new());
                info.set(
                    "slot_distribution",
                    table.distribution().into_iter().fold(Array::new(), |mut slots, (slot, count)| {
                        slots.set(slot as i64, count);
                        slots
                    }),
                );
            }
            Some(info)
        })?;
        if info.is_none() { unavailable(cx, "APC") } else { Ok(info) }
    }

    fn apcu_key_info(cx: &mut Context, key: &Str) -> Result<Option<Array>> {
        with(cx, |table| {
            let entry = table.find(key)?;
            let field = |field| Value::int(table.get(entry, field));
            Some(record([
                ("hits", field(Field::Hits)),
                ("access_time", field(Field::Accessed)),
                ("mtime", field(Field::Modified)),
                ("creation_time", field(Field::Created)),
                ("deletion_time", Value::int(0)),
                ("ttl", field(Field::Lifetime)),
                ("refs", Value::int(0)),
            ]))
        })
    }

    fn apcu_sma_info(cx: &mut Context, limited: bool) -> Result<Option<Array>> {
        let sizes = with(cx, |table| Some((table.capacity() as i64, table.total(Total::Size))))?;
        let Some((capacity, used)) = sizes else { return unavailable(cx, "APC SMA") };
        let mut info = record([
            ("num_seg", Value::int(1)),
            ("seg_size", (capacity as f64).into()),
            ("avail_mem", ((capacity - used) as f64).into()),
        ]);
        if !limited {
            // Entries slide together on need, so what is free is as good as one block.
            let block = record([("size", (capacity - used).into()), ("offset", used.into())]);
            info.set("block_lists", Array::from_iter([Array::from_iter([block])]));
        }
        Ok(Some(info))
    }
}

fn unavailable(cx: &mut Context, subject: &str) -> Result<Option<Array>> {
    let advice = "Perhaps APC is not enabled? Check apc.enabled in your ini file";
    cx.warn(format!("No {subject} info available.  {advice}")).map(|()| None)
}
