//! How many columns text takes, with East Asian wide characters as two and all others as one.

use howdah_ext_api::linked::{Context, Level, Result, Str};
use unicode_width::UnicodeWidthChar;

use crate::encoding::Encoding;
use crate::text::{Text, skip};

howdah_ext_api::declarations!("width");

impl Functions for Natives {
    fn mb_strwidth(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<i64> {
        Ok(width(&Encoding::argument(cx, 2, encoding)?.decode(string)))
    }

    fn mb_strimwidth(
        cx: &mut Context,
        string: &Str,
        start: i64,
        mut limit: i64,
        marker: &Str,
        encoding: Option<&Str>,
    ) -> Result<Str> {
        let encoding = Encoding::argument(cx, 5, encoding)?;
        let text = encoding.decode(string);
        let text = text.slice(text.position(start).ok_or_else(|| cx.argument_error(2, "is out of range"))?..);
        let full_width = width(&text);
        if limit < 0 {
            cx.report(Level::DEPRECATED, "passing a negative integer to argument #3 ($width) is deprecated")?;
            limit += full_width;
        }
        if limit < 0 {
            return Err(cx.argument_error(3, "is out of range"));
        }
        if full_width <= limit {
            return Ok(encoding.encode(cx, text));
        }
        let mut room = limit - width(&encoding.decode(marker));
        let fitting = text.characters().take_while(|&character| {
            room -= columns(character);
            room >= 0
        });
        let kept = encoding.encode(cx, text.slice(..skip(&text, fitting.count())));
        Ok(Str::concat(&[&kept, marker]))
    }
}

fn width(text: &Text) -> i64 {
    if text.is_ascii() { text.len() as i64 } else { text.characters().map(columns).sum() }
}

fn columns(character: Option<char>) -> i64 {
    if character.and_then(UnicodeWidthChar::width) == Some(2) { 2 } else { 1 }
}
