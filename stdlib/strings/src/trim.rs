//! Removing characters from the ends of a string.

use howdah_ext_api::linked::{Context, Result, Str};

use crate::byte_set::{ByteSet, has_range, span};

howdah_ext_api::declarations!("trim");

const DEFAULT_CHARACTERS: &[u8; 6] = b" \n\r\t\x0b\0";
static DEFAULT_SET: ByteSet = ByteSet::of(DEFAULT_CHARACTERS);

#[derive(Clone, Copy, PartialEq)]
enum Ends {
    Left,
    Right,
    Both,
}

impl Functions for Natives {
    #[inline(always)]
    fn trim(cx: &mut Context, string: &Str, characters: &Str) -> Result<Str> {
        trim(cx, string, characters, Ends::Both)
    }

    #[inline(always)]
    fn rtrim(cx: &mut Context, string: &Str, characters: &Str) -> Result<Str> {
        trim(cx, string, characters, Ends::Right)
    }

    #[inline(always)]
    fn ltrim(cx: &mut Context, string: &Str, characters: &Str) -> Result<Str> {
        trim(cx, string, characters, Ends::Left)
    }
}

/// Few bytes are ever tested, so a short list is not worth making a set of.
#[inline(always)]
fn trim(cx: &mut Context, string: &Str, characters: &[u8], ends: Ends) -> Result<Str> {
    Ok(match *characters {
        [only] => trim_by(string, ends, |byte| byte == only),
        _ if characters == DEFAULT_CHARACTERS => trim_by(string, ends, |byte| DEFAULT_SET.contains(byte)),
        [first, .., last] if characters.len() <= 4 && !has_range(characters) => {
            let listed = [first, characters[1], characters[characters.len() - 2], last];
            trim_by(string, ends, |byte| listed.iter().fold(false, |found, &listed| found | (listed == byte)))
        }
        _ => trim_set(cx, string, characters, ends)?,
    })
}

#[inline(never)]
fn trim_set(cx: &mut Context, string: &Str, characters: &[u8], ends: Ends) -> Result<Str> {
    let set = ByteSet::parse(cx, characters)?;
    Ok(trim_by(string, ends, |byte| set.contains(byte)))
}

#[inline(always)]
fn trim_by(string: &Str, ends: Ends, is_trimmed: impl Fn(u8) -> bool) -> Str {
    let start = if ends == Ends::Right { 0 } else { span(string, &is_trimmed) };
    let trailing = || string[start..].iter().rev().take_while(|&&byte| is_trimmed(byte)).count();
    string.slice(start..string.len() - if ends == Ends::Left { 0 } else { trailing() })
}
