//! Replacing matches.

use howdah_ext_api::linked::{Array, Callable, Context, Key, Ref, Result, Str, StrBuf, Value};

use crate::cache;
use crate::captures::Style;
use crate::template::Template;

howdah_ext_api::declarations!("replace");

impl Functions for Natives {
    fn preg_replace(
        cx: &mut Context,
        patterns: &Value,
        with: &Value,
        subject: &Value,
        limit: i64,
        count: Option<&Ref>,
    ) -> Result<Value> {
        Replacer::new(limit, Unmatched::Kept).run(cx, patterns, Replacement::Text(with), subject, count)
    }

    fn preg_filter(
        cx: &mut Context,
        patterns: &Value,
        with: &Value,
        subject: &Value,
        limit: i64,
        count: Option<&Ref>,
    ) -> Result<Value> {
        Replacer::new(limit, Unmatched::Dropped).run(cx, patterns, Replacement::Text(with), subject, count)
    }

    fn preg_replace_callback(
        cx: &mut Context,
        patterns: &Value,
        callback: &Callable,
        subject: &Value,
        limit: i64,
        count: Option<&Ref>,
        flags: i64,
    ) -> Result<Value> {
        Replacer::new(limit, Unmatched::Kept).run(
            cx,
            patterns,
            Replacement::Call(callback, Style(flags)),
            subject,
            count,
        )
    }

    fn preg_replace_callback_array(
        cx: &mut Context,
        callbacks: &Array,
        subject: &Value,
        limit: i64,
        count: Option<&Ref>,
        flags: i64,
    ) -> Result<Value> {
        let (mut replacer, mut subject) = (Replacer::new(limit, Unmatched::Kept), subject.clone());
        for (pattern, callback) in callbacks {
            let refuse = |cx: &mut Context, problem| cx.argument_exception("TypeError", 1, problem);
            let Key::Str(pattern) = pattern else {
                return Err(refuse(cx, "must contain only string patterns as keys"));
            };
            let callback =
                cx.resolve_callable(&callback.unref())?.map_err(|_| refuse(cx, "must contain only valid callbacks"))?;
            subject = replacer.run(cx, &pattern.into(), Replacement::Call(&callback, Style(flags)), &subject, None)?;
            if subject.is_null() {
                return Ok(subject);
            }
        }
        replacer.report(cx, count).map(|()| subject)
    }
}

#[derive(Clone, Copy)]
enum Replacement<'a> {
    /// A template, or an array of one for each pattern.
    Text(&'a Value),
    Call(&'a Callable, Style),
}

/// What becomes of a subject in which nothing was replaced.
#[derive(PartialEq)]
enum Unmatched {
    Kept,
    Dropped,
}

/// What one pattern's matches turn into.
enum Source<'a> {
    Template(Template<'a>),
    Call(&'a Callable, Style),
}

struct Replacer {
    /// For each pattern in each subject.
    limit: usize,
    unmatched: Unmatched,
    count: usize,
}

impl Replacer {
    fn new(limit: i64, unmatched: Unmatched) -> Self {
        Self { limit: limit as usize, unmatched, count: 0 }
    }

    fn report(&self, cx: &mut Context, count: Option<&Ref>) -> Result {
        count.map_or(Ok(()), |count| cx.assign(count, self.count.into()))
    }

    fn run(
        &mut self,
        cx: &mut Context,
        patterns: &Value,
        with: Replacement<'_>,
        subject: &Value,
        count: Option<&Ref>,
    ) -> Result<Value> {
        if patterns.as_array().is_none() && matches!(with, Replacement::Text(with) if with.as_array().is_some()) {
            let problem = "must be of type array when argument #2 ($replacement) is an array, string given";
            return Err(cx.argument_exception("TypeError", 1, problem));
        }
        let result = match subject.as_array() {
            None => self.apply_all(cx, patterns, with, subject).map(Into::into),
            Some(subjects) => {
                let mut results = Array::with_capacity(subjects.len());
                let outcome = subjects.into_iter().try_for_each(|(key, subject)| {
                    let result = self.apply_all(cx, patterns, with, subject)?;
                    result.into_iter().for_each(|result| results.set(key, result));
                    Ok(())
                });
                outcome.map(|()| results.into())
            }
        };
        self.report(cx, count).and(result)
    }

    /// Gives nothing after a failure, or for a subject that is dropped.
    fn apply_all(
        &mut self,
        cx: &mut Context,
        patterns: &Value,
        with: Replacement<'_>,
        subject: &Value,
    ) -> Result<Option<Str>> {
        let (mut subject, count_before) = (subject.to_str(cx)?, self.count);
        let patterns = patterns.as_array().map_or(std::slice::from_ref(patterns), Array::slots);
        let mut templates = if let Replacement::Text(with) = with { with.as_array().map(Array::values) } else { None };
        for pattern in patterns.iter().filter(|pattern| !pattern.is_undef()) {
            let pattern = pattern.to_str(cx)?;
            let text;
            let source = match with {
                Replacement::Call(callback, style) => Source::Call(callback, style),
                Replacement::Text(with) => {
                    let template = templates.as_mut().map_or(Some(with), Iterator::next);
                    text = template.map(|template| template.to_str(cx)).transpose()?.unwrap_or_default();
                    Source::Template(Template::parse(&text))
                }
            };
            let Some(result) = self.apply(cx, &pattern, &source, &subject)? else { return Ok(None) };
            subject = result;
        }
        Ok((self.unmatched == Unmatched::Kept || self.count > count_before).then_some(subject))
    }

    fn apply(&mut self, cx: &mut Context, pattern: &Str, source: &Source<'_>, subject: &Str) -> Result<Option<Str>> {
        let Some(pattern) = cache::pattern(cx, pattern)? else { return Ok(None) };
        let (mut walk, mut out, mut copied) = (pattern.matches(subject, 0), None, 0);
        for _ in 0..self.limit {
            let found = match walk.next() {
                Ok(Some(found)) => found,
                Ok(None) => break,
                Err(failure) => return failure.record(cx),
            };
            let out = out.get_or_insert_with(|| StrBuf::with_capacity(subject.len() + 16));
            out.extend(&subject[copied..found.range().start]);
            copied = found.range().end;
            self.count += 1;
            match source {
                Source::Template(template) => template.expand(out, subject, found),
                Source::Call(callback, style) => {
                    let result = cx.call(callback, &[pattern.captures(subject, found, *style).into()])?;
                    out.extend(&result.to_str(cx)?);
                }
            }
            cx.reserve(1, 1)?;
        }
        let Some(mut out) = out else { return Ok(Some(subject.clone())) };
        out.extend(&subject[copied..]);
        Ok(Some(out.finish()))
    }
}
