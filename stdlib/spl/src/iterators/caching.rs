//! `CachingIterator`, which stays one step behind its inner iterator.

use std::cell::RefMut;

use howdah_ext_api::linked::*;

use super::decorator::{Decorator, Outer, attach, fetch, inner, restart, state};
use super::functions::store;
use super::inner::catch_if;

howdah_ext_api::declarations!("iterators/caching");

const CALL_TOSTRING: i64 = 1;
const USE_KEY: i64 = 2;
const USE_CURRENT: i64 = 4;
const USE_INNER: i64 = 8;
const STRING_SOURCES: i64 = CALL_TOSTRING | USE_KEY | USE_CURRENT | USE_INNER;
const CATCH_GET_CHILD: i64 = 16;
const FULL_CACHE: i64 = 256;
const PUBLIC_FLAGS: i64 = 0xffff;

/// What must be noted of an element before the inner iterator moves on.
#[derive(Default)]
pub struct Lookahead {
    flags: i64,
    is_recursive: bool,
    text: Str,
    children: Option<Object>,
    cache: Array,
}

impl Lookahead {
    pub fn trace(&self, tracer: &mut Tracer<'_>) {
        self.children.iter().for_each(|children| tracer.object(children));
        tracer.array(&self.cache);
    }
}

fn check_flags(cx: &mut Context, position: usize, flags: i64) -> Result<i64> {
    if (flags & STRING_SOURCES).count_ones() <= 1 {
        return Ok(flags & PUBLIC_FLAGS);
    }
    let problem = "must contain only one of CachingIterator::CALL_TOSTRING, CachingIterator::TOSTRING_USE_KEY, \
        CachingIterator::TOSTRING_USE_CURRENT, or CachingIterator::TOSTRING_USE_INNER";
    Err(cx.argument_error(position, problem))
}

fn flags_of(cx: &mut Context, this: Outer<'_>) -> Result<i64> {
    Ok(state(cx, this)?.lookahead.flags)
}

fn cache<'a>(cx: &mut Context, this: Outer<'a>) -> Result<RefMut<'a, Array>> {
    if flags_of(cx, this)? & FULL_CACHE == 0 {
        let problem = " does not use a full cache (see CachingIterator::__construct)";
        return Err(cx.error("BadMethodCallException", cat!(this.object().display_name(), problem)));
    }
    Ok(RefMut::map(this.get_mut(), |decorator| &mut decorator.lookahead.cache))
}

fn key_argument(cx: &mut Context, this: Outer<'_>, key: &Value) -> Result<Str> {
    if key.as_array().is_some() || key.as_object().is_some_and(|object| !cx.is_instance(object, "Stringable")) {
        return Err(cx.argument_type_error(1, "string", key));
    }
    if key.is_null() {
        cx.report(Level::DEPRECATED, "Passing null to parameter #1 ($key) of type string is deprecated")?;
    }
    drop(cache(cx, this)?);
    key.to_str(cx)
}

fn children_of(cx: &mut Context, this: Outer<'_>, flags: i64) -> Result<Option<Object>> {
    let inner = inner(cx, this)?;
    if !inner.ask(cx, "hasChildren")?.to_bool() {
        return Ok(None);
    }
    let children = inner.ask(cx, "getChildren")?;
    cx.construct("RecursiveCachingIterator", &[children, flags.into()]).map(Some)
}

impl CachingIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Outer<'_>, iterator: &Object, flags: i64) -> Result {
        let flags = check_flags(cx, 2, flags)?;
        attach(cx, this, iterator)?;
        this.get_mut().lookahead.flags = flags;
        Ok(())
    }

    fn rewind(cx: &mut Context, this: Outer<'_>) -> Result {
        restart(cx, this)?;
        this.get_mut().lookahead.cache = Array::new();
        Self::next(cx, this)
    }

    fn valid(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
        Ok(state(cx, this)?.element.is_some())
    }

    fn next(cx: &mut Context, this: Outer<'_>) -> Result {
        (this.get_mut().lookahead.text, this.get_mut().lookahead.children) = (Str::empty(), None);
        fetch(cx, this)?;
        let Some((key, value)) = this.get().element.clone() else { return Ok(()) };
        let (inner, flags) = (inner(cx, this)?, flags_of(cx, this)?);
        if flags & FULL_CACHE != 0 {
            let mut cache = std::mem::take(&mut this.get_mut().lookahead.cache);
            let outcome = store(cx, &mut cache, &key, value.clone());
            this.get_mut().lookahead.cache = cache;
            outcome?;
        }
        if this.get().lookahead.is_recursive {
            let children = children_of(cx, this, flags);
            let children = catch_if(cx, flags & CATCH_GET_CHILD != 0, children)?.flatten();
            this.get_mut().lookahead.children = children;
        }
        if flags & (CALL_TOSTRING | USE_INNER) != 0 {
            let text = if flags & USE_INNER != 0 { inner.object().into() } else { value }.to_str(cx)?;
            this.get_mut().lookahead.text = text;
        }
        inner.next(cx)
    }

    fn has_next(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
        inner(cx, this)?.valid(cx)
    }

    fn to_string(cx: &mut Context, this: Outer<'_>) -> Result<Str> {
        let (key, value) = this.get().element.clone().unwrap_or_default();
        match flags_of(cx, this)? & STRING_SOURCES {
            0 => {
                let problem = " does not fetch string value (see CachingIterator::__construct)";
                Err(cx.error("BadMethodCallException", cat!(this.object().display_name(), problem)))
            }
            USE_KEY => key.to_str(cx),
            USE_CURRENT => value.to_str(cx),
            _ => Ok(this.get().lookahead.text.clone()),
        }
    }

    fn get_flags(cx: &mut Context, this: Outer<'_>) -> Result<i64> {
        flags_of(cx, this)
    }

    fn set_flags(cx: &mut Context, this: Outer<'_>, flags: i64) -> Result {
        let (old, flags) = (flags_of(cx, this)?, check_flags(cx, 1, flags)?);
        for (flag, name) in [(CALL_TOSTRING, "CALL_TO_STRING"), (USE_INNER, "TOSTRING_USE_INNER")] {
            if old & !flags & flag != 0 {
                return Err(cx.error("InvalidArgumentException", cat!("Unsetting flag ", name, " is not possible")));
            }
        }
        let lookahead = &mut this.get_mut().lookahead;
        if flags & !old & FULL_CACHE != 0 {
            lookahead.cache = Array::new();
        }
        lookahead.flags = flags;
        Ok(())
    }

    fn offset_get(cx: &mut Context, this: Outer<'_>, key: &Value) -> Result<Value> {
        let key = key_argument(cx, this, key)?;
        let value = cache(cx, this)?.get(&key).cloned();
        value.map_or_else(|| cx.raise(Level::WARNING, &cat!("Undefined array key \"", key, "\"")).map(Value::from), Ok)
    }

    fn offset_set(cx: &mut Context, this: Outer<'_>, key: &Value, value: &Value) -> Result {
        let key = key_argument(cx, this, key)?;
        cache(cx, this).map(|mut cache| cache.set(&key, value.clone()))
    }

    fn offset_unset(cx: &mut Context, this: Outer<'_>, key: &Value) -> Result {
        let key = key_argument(cx, this, key)?;
        cache(cx, this).map(|mut cache| drop(cache.remove(&key)))
    }

    fn offset_exists(cx: &mut Context, this: Outer<'_>, key: &Value) -> Result<bool> {
        let key = key_argument(cx, this, key)?;
        Ok(cache(cx, this)?.get(&key).is_some_and(|value| !value.is_null()))
    }

    fn get_cache(cx: &mut Context, this: Outer<'_>) -> Result<Array> {
        Ok(cache(cx, this)?.clone())
    }

    fn count(cx: &mut Context, this: Outer<'_>) -> Result<i64> {
        Ok(cache(cx, this)?.len() as i64)
    }
}

impl RecursiveCachingIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Outer<'_>, iterator: &Object, flags: i64) -> Result {
        if !cx.is_instance(iterator, "RecursiveIterator") {
            return Err(cx.argument_type_error(1, "RecursiveIterator", &iterator.into()));
        }
        this.get_mut().lookahead.is_recursive = true;
        <Self as CachingIteratorMethods>::construct(cx, this, iterator, flags)
    }

    fn has_children(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
        Ok(state(cx, this)?.lookahead.children.is_some())
    }

    fn get_children(cx: &mut Context, this: Outer<'_>) -> Result<Option<Object>> {
        Ok(state(cx, this)?.lookahead.children.clone())
    }
}
