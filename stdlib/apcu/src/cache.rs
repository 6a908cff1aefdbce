//! The process's one cache, and PHP's values in it.

use std::io;
use std::sync::OnceLock;
use std::time::UNIX_EPOCH;

use foldhash::fast::RandomState;
use howdah_ext_api::is_on;
use howdah_ext_api::linked::{Array, Context, Result, Str, Value, View, cat};
use howdah_stdlib_variables::{serialize, unserialize};

use crate::segment::{Held, Segment};
use crate::table::{Entry, Field, Table, Total};

const SMALLEST: usize = 64 << 10;

// The kinds of an entry.
const INTEGER: i64 = 1;
const STRING: i64 = 2;
const SERIALIZED: i64 = 3;

static CACHE: OnceLock<Cache> = OnceLock::new();

pub(crate) struct Cache {
    segment: Segment,
    hasher: RandomState,
}

/// Maps a cache of so many bytes, for this process and all that it forks from now on. Only the first call counts.
pub fn share(size: usize) -> io::Result<()> {
    if CACHE.get().is_none() {
        let cache = Cache { segment: Segment::new(size.max(SMALLEST))?, hasher: RandomState::default() };
        cache.with(|table| table.count(Total::Started, table.now));
        _ = CACHE.set(cache);
    }
    Ok(())
}

impl Cache {
    /// The cache, if it is enabled. Where no server has made one, that takes `apc.enable_cli`, and it is mapped now.
    pub(crate) fn of(cx: &mut Context) -> Result<Option<&'static Self>> {
        let is_set = |name| cx.setting(name).is_some_and(|value| is_on(&value));
        if CACHE.get().is_none() && is_set("apc.enabled") && is_set("apc.enable_cli") {
            let size = cx.setting("apc.shm_size").into();
            let size = cx.call_function("ini_parse_quantity", &[size])?.to_int_silently();
            share(size.try_into().unwrap_or(0))
                .or_else(|error| cx.warn(cat!("Cannot map the cache: ", error.to_string())))?;
        }
        Ok(CACHE.get())
    }

    /// Lends the table under its lock, so `work` must run no PHP code.
    pub(crate) fn with<T>(&self, work: impl FnOnce(&mut Table) -> T) -> T {
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64;
        self.segment.with_memory(|memory, was_abandoned| {
            let mut table = Table { memory, hasher: &self.hasher, now };
            if was_abandoned {
                table.clear();
            }
            work(&mut table)
        })
    }

    /// Waits until no other process is in `apcu_entry`'s callback.
    pub(crate) fn take_turn(&self) -> Held {
        self.segment.take_turn()
    }

    pub(crate) fn fetch(&self, cx: &mut Context, key: &[u8]) -> Result<Option<Value>> {
        let found = self.with(|table| {
            let entry = table.find(key);
            table.count(if entry.is_some() { Total::Hits } else { Total::Misses }, 1);
            entry.map(|entry| {
                table.set(entry, Field::Hits, table.get(entry, Field::Hits) + 1);
                table.set(entry, Field::Accessed, table.now);
                Stored::read(table, entry)
            })
        });
        found.map(|stored| stored.into_value(cx)).transpose()
    }
}

/// A value as the table has it.
pub(crate) enum Stored {
    Integer(i64),
    String(Str),
    Serialized(Str),
}

impl Stored {
    pub(crate) fn new(cx: &mut Context, value: &Value) -> Result<Self> {
        let value = value.clone().into_unref();
        Ok(match value.view() {
            View::Int(number) => Self::Integer(number),
            View::Str(text) => Self::String(text.clone()),
            _ => Self::Serialized(serialize(cx, &value)?),
        })
    }

    pub(crate) fn read(table: &mut Table, entry: Entry) -> Self {
        match (table.get(entry, Field::Kind), &*table.value(entry)) {
            (INTEGER, bytes) if let Ok(bytes) = bytes.try_into() => Self::Integer(i64::from_ne_bytes(bytes)),
            (STRING, bytes) => Self::String(Str::new(bytes)),
            (_, bytes) => Self::Serialized(Str::new(bytes)),
        }
    }

    pub(crate) fn write(&self, table: &mut Table, key: &[u8], lifetime: i64) -> Option<Entry> {
        match self {
            Self::Integer(number) => table.insert(key, INTEGER, &number.to_ne_bytes(), lifetime),
            Self::String(text) => table.insert(key, STRING, text, lifetime),
            Self::Serialized(text) => table.insert(key, SERIALIZED, text, lifetime),
        }
    }

    pub(crate) fn into_value(self, cx: &mut Context) -> Result<Value> {
        match self {
            Self::Integer(number) => Ok(number.into()),
            Self::String(text) => Ok(text.into()),
            Self::Serialized(text) => unserialize(cx, &text, &Array::new()),
        }
    }
}

/// Changes an entry that is an integer, unless `change` declines. Returns the new value.
pub(crate) fn update(table: &mut Table, entry: Entry, change: impl FnOnce(i64) -> Option<i64>) -> Option<i64> {
    let Stored::Integer(old) = Stored::read(table, entry) else { return None };
    let new = change(old)?;
    table.value(entry).copy_from_slice(&new.to_ne_bytes());
    [Field::Modified, Field::Accessed].into_iter().for_each(|field| table.set(entry, field, table.now));
    Some(new)
}
