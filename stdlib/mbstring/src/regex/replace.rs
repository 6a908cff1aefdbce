//! Replacing every match, from a template or with a callback.

use howdah_ext_api::linked::{Callable, Context, Result, Str, StrBuf, Value, cat};
use onig::RegexOptions;

use super::matching::is_valid;
use super::options::{Charset, Options};
use super::pattern::{Match, Pattern};

howdah_ext_api::declarations!("regex/replace");

enum Replacement<'a> {
    Template(&'a Str),
    Callback(&'a Callable),
}

/// The group that the text after a backslash refers to, if any, and how much of the text is taken either way.
fn reference(text: &[u8], found: &Match) -> (Option<usize>, usize) {
    // Names switch off the numbers, but for that of the whole match.
    let numbered = |number: usize| Some(number).filter(|&number| number == 0 || !found.pattern.has_names());
    match text {
        [digit @ b'0'..=b'9', ..] => (numbered(usize::from(digit - b'0')), 1),
        [b'k', opening @ (b'<' | b'\''), rest @ ..] => {
            let Some(end) = memchr::memchr(if *opening == b'<' { b'>' } else { b'\'' }, rest) else {
                return (None, text.len());
            };
            let name = &rest[..end];
            let number = || str::from_utf8(name).ok()?.parse().ok().filter(|_| !found.pattern.has_names());
            (if name.iter().all(u8::is_ascii_digit) { number() } else { found.named(name) }, end + 3)
        }
        // A backslash does not escape another.
        [b'\\', ..] => (None, 0),
        [b'k', ..0x80, ..] => (None, 2),
        [..0x80, ..] => (None, 1),
        _ => (None, 0),
    }
}

fn expand(mut template: &[u8], size: &dyn Fn(u8) -> usize, found: &Match, out: &mut StrBuf) {
    while let [first, rest @ ..] = template {
        let (group, len) =
            if *first == b'\\' && size(*first) == 1 { reference(rest, found) } else { (None, size(*first) - 1) };
        let (taken, rest) = template.split_at(template.len().min(len + 1));
        out.extend(
            group
                .filter(|&group| group < found.group_count())
                .map_or(taken, |group| found.group(group).unwrap_or_default()),
        );
        template = rest;
    }
}

fn replace(
    cx: &mut Context,
    source: &Str,
    replacement: Replacement<'_>,
    subject: &Str,
    letters: Option<&Str>,
    flags: RegexOptions,
) -> Result<Value> {
    if !is_valid(cx, subject) {
        return Ok(Value::NULL);
    }
    let options = Options::argument(cx, letters)?.with(flags);
    let Some(pattern) = Pattern::compile(cx, source, options)? else { return Ok(Value::FALSE) };
    let encoding = Charset::current(cx).encoding;
    let sizer = encoding.size_by_first_byte();
    let size = |first: u8| sizer.as_ref().map_or(encoding.fixed_width().unwrap_or(2), |size| size(first));
    let (mut out, mut position) = (StrBuf::with_capacity(subject.len()), 0);
    while position <= subject.len() {
        let found = match pattern.search(cx, subject, position) {
            Ok(Some(found)) => found,
            Ok(None) => break,
            Err(error) => {
                let message = cat!("mbregex search failure in php_mbereg_replace_exec(): ", error.description());
                return cx.warn(message).map(|()| Value::FALSE);
            }
        };
        out.extend(subject.get(position..found.range().start).unwrap_or_default());
        match replacement {
            Replacement::Template(template) => expand(template, &size, &found, &mut out),
            Replacement::Callback(callback) => {
                let groups = found.to_array(|group| group.unwrap_or_default().into());
                out.extend(&cx.call(callback, &[groups.into()])?.to_str(cx)?);
            }
        }
        cx.reserve(out.len(), 1)?;
        if found.range().end <= position {
            out.extend(subject.get(position..=position).unwrap_or_default());
        }
        position = found.range().end.max(position + 1);
    }
    out.extend(subject.get(position..).unwrap_or_default());
    Ok(out.finish().into())
}

impl Functions for Natives {
    fn mb_ereg_replace(
        cx: &mut Context,
        source: &Str,
        template: &Str,
        subject: &Str,
        letters: Option<&Str>,
    ) -> Result<Value> {
        replace(cx, source, Replacement::Template(template), subject, letters, RegexOptions::empty())
    }

    fn mb_eregi_replace(
        cx: &mut Context,
        source: &Str,
        template: &Str,
        subject: &Str,
        letters: Option<&Str>,
    ) -> Result<Value> {
        replace(cx, source, Replacement::Template(template), subject, letters, RegexOptions::REGEX_OPTION_IGNORECASE)
    }

    fn mb_ereg_replace_callback(
        cx: &mut Context,
        source: &Str,
        callback: &Callable,
        subject: &Str,
        letters: Option<&Str>,
    ) -> Result<Value> {
        replace(cx, source, Replacement::Callback(callback), subject, letters, RegexOptions::empty())
    }
}
