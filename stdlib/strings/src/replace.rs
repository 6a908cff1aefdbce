//! Replacing substrings, by content or by position.

use howdah_ext_api::linked::{Array, Context, Ref, Result, Str, StrBuf, Value};
use smallvec::SmallVec;

use crate::find::occurrences;
use crate::window;

howdah_ext_api::declarations!("replace");

impl Functions for Natives {
    fn str_replace(
        cx: &mut Context,
        search: &Value,
        with: &Value,
        subject: &Value,
        count: Option<&Ref>,
    ) -> Result<Value> {
        Replacer { search, with, case: Case::Matters, count: 0 }.run(cx, subject, count)
    }

    fn str_ireplace(
        cx: &mut Context,
        search: &Value,
        with: &Value,
        subject: &Value,
        count: Option<&Ref>,
    ) -> Result<Value> {
        Replacer { search, with, case: Case::Ignored, count: 0 }.run(cx, subject, count)
    }

    fn substr_replace(cx: &mut Context, string: &Value, with: &Value, offset: &Value, length: &Value) -> Result<Value> {
        if let (Some(string), Some(with), Some(offset), false) =
            (string.as_str(), with.as_str(), offset.as_int(), length.as_array().is_some())
        {
            return Ok(splice(string, with, offset, length.as_int()).into());
        }
        if string.as_str().is_some()
            && let Some(index) = [offset, length].iter().position(|argument| argument.as_array().is_some())
        {
            return Err(cx.argument_exception(
                "TypeError",
                3 + index,
                "cannot be an array when working on a single string",
            ));
        }
        let (mut replacements, mut offsets, mut lengths) = (one_each(with), one_each(offset), one_each(length));
        let has_length = !length.is_null();
        map_subjects(cx, string, |cx, string| {
            let offset = offsets().map_or(Ok(0), |offset| offset.to_int(cx))?;
            let length = lengths().filter(|_| has_length).map(|length| length.to_int(cx)).transpose()?;
            let with = next_string(cx, &mut replacements)?;
            Ok(splice(&string, &with, offset, length))
        })
    }
}

#[inline(always)]
fn splice(string: &[u8], with: &[u8], offset: i64, length: Option<i64>) -> Str {
    let cut = window::clamp(string.len(), offset, length);
    Str::concat(&[&string[..cut.start], with, &string[cut.end..]])
}

/// Gives an array's elements in turn, or any other value again and again.
#[inline]
fn one_each<'a>(argument: &'a Value) -> impl FnMut() -> Option<&'a Value> {
    let mut elements = argument.as_array().map(Array::values);
    move || elements.as_mut().map_or(Some(argument), Iterator::next)
}

#[inline]
fn next_string<'a>(cx: &mut Context, next: &mut impl FnMut() -> Option<&'a Value>) -> Result<Str> {
    next().map_or_else(|| Ok(Str::empty()), |value| value.to_str(cx))
}

/// Changes a string, or each element of an array under its key.
#[inline]
fn map_subjects(
    cx: &mut Context,
    subject: &Value,
    mut change: impl FnMut(&mut Context, Str) -> Result<Str>,
) -> Result<Value> {
    let mut change = |subject: &Value| subject.to_str(cx).and_then(|string| change(cx, string));
    let Some(subjects) = subject.as_array() else { return change(subject).map(Value::from) };
    let mut results = Array::with_capacity(subjects.len());
    for (key, subject) in subjects {
        results.set(key, change(subject)?);
    }
    Ok(results.into())
}

#[derive(Clone, Copy)]
enum Case {
    Matters,
    Ignored,
}

struct Replacer<'a> {
    search: &'a Value,
    with: &'a Value,
    case: Case,
    count: usize,
}

impl Replacer<'_> {
    #[inline]
    fn run(mut self, cx: &mut Context, subject: &Value, count: Option<&Ref>) -> Result<Value> {
        if self.search.as_str().is_some() && self.with.as_array().is_some() {
            return Err(cx.argument_exception(
                "TypeError",
                2,
                "must be of type string when argument #1 ($search) is a string",
            ));
        }
        let result = match (self.search.as_str(), self.with.as_str(), subject.as_str()) {
            (Some(needle), Some(with), Some(subject)) => {
                self.replace_one(cx, subject.clone(), needle, with).map(Into::into)
            }
            _ => map_subjects(cx, subject, |cx, subject| self.replace_all(cx, subject)),
        };
        if let Some(count) = count {
            cx.assign(count, self.count.into())?;
        }
        result
    }

    fn replace_all(&mut self, cx: &mut Context, mut subject: Str) -> Result<Str> {
        let needles = self.search.as_array().map_or(std::slice::from_ref(self.search), Array::slots);
        let mut replacements = one_each(self.with);
        for needle in needles.iter().filter(|needle| !needle.is_undef()) {
            if subject.is_empty() {
                break;
            }
            let (needle, with) = (needle.to_str(cx)?, next_string(cx, &mut replacements)?);
            subject = self.replace_one(cx, subject, &needle, &with)?;
        }
        Ok(subject)
    }

    fn replace_one(&mut self, cx: &mut Context, mut subject: Str, needle: &Str, with: &[u8]) -> Result<Str> {
        let mut found = SmallVec::<[usize; 32]>::new();
        match self.case {
            _ if needle.is_empty() => {}
            Case::Matters => occurrences(&subject, needle).for_each(|at| found.push(at)),
            Case::Ignored => found.extend(occurrences(&subject.to_lower(), &needle.to_lower())),
        }
        if found.is_empty() {
            return Ok(subject);
        }
        self.count += found.len();
        if let (1, &[with]) = (needle.len(), with) {
            let bytes = subject.make_mut();
            found.iter().for_each(|&at| bytes[at] = with);
            return Ok(subject);
        }
        let kept = subject.len() - found.len() * needle.len();
        let mut out = StrBuf::with_capacity(kept + cx.reserve(found.len(), with.len())?);
        let mut copied = 0;
        for &at in &found {
            out.extend(&subject[copied..at]);
            out.extend(with);
            copied = at + needle.len();
        }
        out.extend(&subject[copied..]);
        Ok(out.finish())
    }
}
