//! Breaking text into lines.

use howdah_ext_api::linked::{Context, Result, Str, StrBuf};

use crate::rewrite::rewrite;

howdah_ext_api::declarations!("wrap");

impl Functions for Natives {
    fn wordwrap(cx: &mut Context, string: &Str, width: i64, line_break: &Str, cut_long_words: bool) -> Result<Str> {
        if string.is_empty() {
            return Ok(Str::empty());
        }
        if line_break.is_empty() {
            return Err(cx.argument_error(3, "must not be empty"));
        }
        if width == 0 && cut_long_words {
            return Err(cx.argument_error(4, "cannot be true when argument #2 ($width) is 0"));
        }
        let width = usize::try_from(width).unwrap_or(0);
        cx.reserve(string.len() / width.max(1), line_break.len())?;
        Ok(match **line_break {
            [byte] if !cut_long_words => wrap_in_place(string, width, byte),
            _ => wrap(string, width, line_break, cut_long_words),
        })
    }

    fn chunk_split(cx: &mut Context, string: &Str, length: i64, separator: &Str) -> Result<Str> {
        if length < 1 {
            return Err(cx.argument_error(2, "must be greater than 0"));
        }
        if string.is_empty() {
            return Ok(separator.clone());
        }
        let chunks = string.chunks(length as usize);
        let mut out = StrBuf::with_capacity(string.len() + cx.reserve(chunks.len(), separator.len())?);
        for chunk in chunks {
            out.extend(chunk);
            out.extend(separator);
        }
        Ok(out.finish())
    }

    fn nl2br(_: &mut Context, string: &Str, use_xhtml: bool) -> Result<Str> {
        let mark = |out: &mut StrBuf, rest: &[u8]| {
            let len = if matches!(rest, [b'\r', b'\n', ..] | [b'\n', b'\r', ..]) { 2 } else { 1 };
            out.extend(if use_xhtml { b"<br />" } else { b"<br>" });
            out.extend(&rest[..len]);
            len
        };
        Ok(rewrite(string, |bytes| memchr::memchr2(b'\n', b'\r', bytes), mark))
    }
}

/// Turns spaces into breaks. PHP's result differs from that of [`wrap`] where spaces follow one another.
fn wrap_in_place(string: &Str, width: usize, line_break: u8) -> Str {
    let mut result = string.clone();
    let wrapped = result.make_mut();
    let (mut line_start, mut last_space) = (0, 0);
    for (at, &byte) in string.iter().enumerate() {
        let is_full = at.checked_sub(line_start).is_some_and(|len| len >= width);
        if byte == line_break {
            (line_start, last_space) = (at + 1, at + 1);
        } else if byte == b' ' {
            if is_full {
                wrapped[at] = line_break;
                line_start = at + 1;
            }
            last_space = at;
        } else if is_full && line_start != last_space {
            wrapped[last_space] = line_break;
            line_start = last_space + 1;
        }
    }
    result
}

fn wrap(text: &[u8], width: usize, line_break: &[u8], cuts_words: bool) -> Str {
    let mut out = StrBuf::with_capacity(text.len() + text.len() / 8);
    let mut end_line = |line: &[u8]| {
        out.extend(line);
        out.extend(line_break);
    };
    let (mut line_start, mut last_space, mut at) = (0, 0, 0);
    while at < text.len() {
        let is_full = at - line_start >= width;
        if text[at] == line_break[0] && at + line_break.len() < text.len() && text[at..].starts_with(line_break) {
            end_line(&text[line_start..at]);
            at += line_break.len() - 1;
            (line_start, last_space) = (at + 1, at + 1);
        } else if text[at] == b' ' {
            if is_full {
                end_line(&text[line_start..at]);
                line_start = at + 1;
            }
            last_space = at;
        } else if is_full && line_start < last_space {
            end_line(&text[line_start..last_space]);
            last_space += 1;
            line_start = last_space;
        } else if is_full && cuts_words {
            end_line(&text[line_start..at]);
            (line_start, last_space) = (at, at);
        }
        at += 1;
    }
    out.extend(&text[line_start..]);
    out.finish()
}
