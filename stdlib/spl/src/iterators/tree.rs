//! `RecursiveTreeIterator`, which draws a walk as ASCII art.

use howdah_ext_api::linked::*;

use super::recursive::{Walk, Walker, begin, deepest, root_of};

howdah_ext_api::declarations!("iterators/tree");

const BYPASS_CURRENT: i64 = 4;
const BYPASS_KEY: i64 = 8;

/// The text around each entry.
pub struct Drawing {
    /// Indexed by the `PREFIX_*` constants.
    parts: [Str; 6],
    postfix: Str,
}

impl Default for Drawing {
    fn default() -> Self {
        Self { parts: ["", "| ", "  ", "|-", "\\-", ""].map(Str::from), postfix: Str::empty() }
    }
}

/// An array shows as `Array`, without the usual warning.
fn text_of(cx: &mut Context, value: &Value) -> Result<Str> {
    if value.as_array().is_some() { Ok("Array".into()) } else { value.to_str(cx) }
}

fn decorate(cx: &mut Context, this: Walker<'_>, value: Value, bypass: i64) -> Result<Value> {
    if this.get().flags & bypass != 0 {
        return Ok(value);
    }
    let (text, prefix) = (text_of(cx, &value)?, Natives::get_prefix(cx, this)?);
    Ok(Str::concat(&[&prefix, &text, &this.get().drawing.postfix]).into())
}

impl RecursiveTreeIteratorMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: Walker<'_>,
        iterator: &Value,
        flags: i64,
        caching_iterator_flags: i64,
        mode: i64,
    ) -> Result {
        let root = iterator.as_object().ok_or_else(|| cx.argument_type_error(1, "object", iterator))?;
        let root = root_of(cx, root)?;
        let root = cx.construct("RecursiveCachingIterator", &[root.into(), caching_iterator_flags.into()])?;
        begin(cx, this, &root, mode, flags)
    }

    fn key(cx: &mut Context, this: Walker<'_>) -> Result<Value> {
        let key = deepest(cx, this)?.key(cx)?;
        decorate(cx, this, key, BYPASS_KEY)
    }

    fn current(cx: &mut Context, this: Walker<'_>) -> Result<Value> {
        let value = deepest(cx, this)?.current(cx)?;
        decorate(cx, this, value, BYPASS_CURRENT)
    }

    fn get_prefix(cx: &mut Context, this: Walker<'_>) -> Result<Str> {
        deepest(cx, this)?;
        let levels = this.get().iterators();
        let [mut prefix, middle, last_middle, end, last_end, right] = this.get().drawing.parts.clone();
        for (depth, level) in levels.iter().enumerate() {
            prefix.append(match (depth + 1 == levels.len(), level.ask(cx, "hasNext")?.to_bool()) {
                (false, true) => &middle,
                (false, false) => &last_middle,
                (true, true) => &end,
                (true, false) => &last_end,
            });
        }
        prefix.append(&right);
        Ok(prefix)
    }

    fn set_postfix(_: &mut Context, this: Walker<'_>, postfix: &Str) -> Result {
        this.get_mut().drawing.postfix = postfix.clone();
        Ok(())
    }

    fn set_prefix_part(cx: &mut Context, this: Walker<'_>, part: i64, value: &Str) -> Result {
        let stored = this.get_mut().drawing.parts.get_mut(part as usize).map(|part| *part = value.clone());
        stored.ok_or_else(|| cx.argument_error(1, "must be a RecursiveTreeIterator::PREFIX_* constant"))
    }

    fn get_entry(cx: &mut Context, this: Walker<'_>) -> Result<Str> {
        let value = deepest(cx, this)?.current(cx)?;
        text_of(cx, &value)
    }

    fn get_postfix(cx: &mut Context, this: Walker<'_>) -> Result<Str> {
        deepest(cx, this).map(|_| this.get().drawing.postfix.clone())
    }
}
