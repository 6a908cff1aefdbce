//! `FilterIterator`, and its subclasses that ask a callback or a regular expression.

use std::cell::RefMut;

use howdah_ext_api::linked::*;

use super::decorator::{Decorator, Outer, attach, fetch, inner, restart, state, step};

howdah_ext_api::declarations!("iterators/filters");

const USE_KEY: i64 = 1;
const INVERT_MATCH: i64 = 2;

const MATCH: i64 = 0;
const GET_MATCH: i64 = 1;
const ALL_MATCHES: i64 = 2;
const SPLIT: i64 = 3;
const REPLACE: i64 = 4;

/// How a filter judges elements, unless a subclass does that itself.
#[derive(Default)]
pub struct Criterion {
    /// As the script gave it, and as it was looked up.
    callback: Option<(Value, Callable)>,
    regex: Regex,
}

#[derive(Clone, Default)]
struct Regex {
    pattern: Str,
    mode: i64,
    flags: i64,
    preg_flags: i64,
}

impl Criterion {
    pub fn trace(&self, tracer: &mut Tracer<'_>) {
        if let Some((given, callback)) = &self.callback {
            tracer.value(given);
            callback.trace(tracer);
        }
    }
}

fn regex<'a>(cx: &mut Context, this: Outer<'a>) -> Result<RefMut<'a, Regex>> {
    Ok(RefMut::map(state(cx, this)?, |decorator| &mut decorator.criterion.regex))
}

fn check_mode(cx: &mut Context, position: usize, mode: i64) -> Result<i64> {
    let problem = "must be RegexIterator::MATCH, RegexIterator::GET_MATCH, RegexIterator::ALL_MATCHES, \
        RegexIterator::SPLIT, or RegexIterator::REPLACE";
    if (MATCH..=REPLACE).contains(&mode) { Ok(mode) } else { Err(cx.argument_error(position, problem)) }
}

impl Regex {
    /// Whether a subject matches, and what the mode makes of it.
    fn apply(&self, cx: &mut Context, filter: &Object, subject: Str) -> Result<(bool, Value)> {
        let (pattern, subject, flags) = (Value::from(&self.pattern), Value::from(subject), self.preg_flags.into());
        let out = Ref::new(Value::NULL);
        Ok(match self.mode {
            MATCH => (cx.call_function("preg_match", &[pattern, subject])?.to_bool(), Value::NULL),
            GET_MATCH | ALL_MATCHES => {
                let function = if self.mode == GET_MATCH { "preg_match" } else { "preg_match_all" };
                (cx.call_function(function, &[pattern, subject, (&out).into(), flags])?.to_bool(), out.take())
            }
            SPLIT => {
                let parts = cx.call_function("preg_split", &[pattern, subject, Value::int(-1), flags])?;
                (parts.as_array().is_some_and(|parts| parts.len() > 1), parts)
            }
            _ => {
                let replacement = cx.get_property(filter, &"replacement".into(), None)?.to_str(cx)?.into();
                let text =
                    cx.call_function("preg_replace", &[pattern, replacement, subject, Value::int(-1), (&out).into()])?;
                (out.get().to_bool(), text)
            }
        })
    }
}

/// Moves on until `accept` says yes.
fn find_accepted(cx: &mut Context, this: Outer<'_>) -> Result {
    while fetch(cx, this)? && !cx.call_method(this.object(), "accept", &[])?.to_bool() {
        step(cx, this)?;
    }
    Ok(())
}

/// A filter of the same class over the current element's children.
fn filter_children(cx: &mut Context, this: Outer<'_>, settings: &[Value]) -> Result<Object> {
    let children = inner(cx, this)?.ask(cx, "getChildren")?;
    let filter = cx.instantiate(cx.class_of(this.object()))?;
    cx.call_method(&filter, "__construct", &[&[children], settings].concat())?;
    Ok(filter)
}

impl FilterIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Outer<'_>, iterator: &Object) -> Result {
        attach(cx, this, iterator)
    }

    fn rewind(cx: &mut Context, this: Outer<'_>) -> Result {
        restart(cx, this)?;
        find_accepted(cx, this)
    }

    fn next(cx: &mut Context, this: Outer<'_>) -> Result {
        step(cx, this)?;
        find_accepted(cx, this)
    }
}

impl RecursiveFilterIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Outer<'_>, iterator: &Object) -> Result {
        attach(cx, this, iterator)
    }

    fn has_children(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
        Ok(inner(cx, this)?.ask(cx, "hasChildren")?.to_bool())
    }

    fn get_children(cx: &mut Context, this: Outer<'_>) -> Result<Option<Object>> {
        filter_children(cx, this, &[]).map(Some)
    }
}

impl CallbackFilterIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Outer<'_>, iterator: &Object, callback: &Value) -> Result {
        let resolved = cx.callable_argument(2, callback, false)?;
        attach(cx, this, iterator)?;
        this.get_mut().criterion.callback = Some((callback.clone(), resolved));
        Ok(())
    }

    fn accept(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
        let (inner, element, callback) =
            (inner(cx, this)?, this.get().element.clone(), this.get().criterion.callback.clone());
        let (Some((key, value)), Some((_, callback))) = (element, callback) else { return Ok(false) };
        Ok(cx.call(&callback, &[value, key, inner.object().into()])?.to_bool())
    }
}

impl RecursiveCallbackFilterIteratorMethods for Natives {
    fn get_children(cx: &mut Context, this: Outer<'_>) -> Result<Object> {
        let callback = this.get().criterion.callback.as_ref().map(|(given, _)| given.clone());
        filter_children(cx, this, callback.as_slice())
    }
}

impl RegexIteratorMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: Outer<'_>,
        iterator: &Object,
        pattern: &Str,
        mode: i64,
        flags: i64,
        preg_flags: i64,
    ) -> Result {
        let mode = check_mode(cx, 3, mode)?;
        attach(cx, this, iterator)?;
        this.get_mut().criterion.regex = Regex { pattern: pattern.clone(), mode, flags, preg_flags };
        Ok(())
    }

    fn accept(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
        let regex = regex(cx, this)?.clone();
        let Some((key, value)) = this.get().element.clone() else { return Ok(false) };
        let uses_key = regex.flags & USE_KEY != 0;
        if !uses_key && value.as_array().is_some() {
            return Ok(false);
        }
        let subject = if uses_key { &key } else { &value }.to_str(cx)?;
        let (is_match, result) = regex.apply(cx, this.object(), subject)?;
        this.get_mut().element = Some(match regex.mode {
            MATCH => (key, value),
            REPLACE if uses_key => (result, value),
            _ => (key, result),
        });
        Ok(is_match != (regex.flags & INVERT_MATCH != 0))
    }

    fn get_mode(cx: &mut Context, this: Outer<'_>) -> Result<i64> {
        Ok(regex(cx, this)?.mode)
    }

    fn set_mode(cx: &mut Context, this: Outer<'_>, mode: i64) -> Result {
        let mode = check_mode(cx, 1, mode)?;
        regex(cx, this).map(|mut regex| regex.mode = mode)
    }

    fn get_flags(cx: &mut Context, this: Outer<'_>) -> Result<i64> {
        Ok(regex(cx, this)?.flags)
    }

    fn set_flags(cx: &mut Context, this: Outer<'_>, flags: i64) -> Result {
        regex(cx, this).map(|mut regex| regex.flags = flags)
    }

    fn get_regex(cx: &mut Context, this: Outer<'_>) -> Result<Str> {
        Ok(regex(cx, this)?.pattern.clone())
    }

    fn get_preg_flags(cx: &mut Context, this: Outer<'_>) -> Result<i64> {
        Ok(regex(cx, this)?.preg_flags)
    }

    fn set_preg_flags(cx: &mut Context, this: Outer<'_>, preg_flags: i64) -> Result {
        regex(cx, this).map(|mut regex| regex.preg_flags = preg_flags)
    }
}

impl RecursiveRegexIteratorMethods for Natives {
    fn accept(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
        let branch = state(cx, this)?.element.as_ref().and_then(|(_, value)| value.as_array().map(Array::len));
        branch.map_or_else(|| <Self as RegexIteratorMethods>::accept(cx, this), |length| Ok(length > 0))
    }

    fn get_children(cx: &mut Context, this: Outer<'_>) -> Result<Object> {
        let Regex { pattern, mode, flags, preg_flags } = regex(cx, this)?.clone();
        filter_children(cx, this, &[pattern.into(), mode.into(), flags.into(), preg_flags.into()])
    }
}
