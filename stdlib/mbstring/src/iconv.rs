//! The `iconv` extension, whose encodings are the C library's and which refuses what is invalid.

use howdah_ext_api::linked::{Array, Context, Level, Result, Str, StrBuf, Value, cat};

use crate::converter::{Converter, Stop};
use crate::search::{Which, find};
use crate::settings::first_setting;
use crate::text::{Text, count};

howdah_ext_api::declarations!("iconv");

const UTF8: &[u8] = b"UTF-8";
const MAX_NAME_LEN: usize = 64;
const SETTINGS: [&str; 3] = ["input_encoding", "output_encoding", "internal_encoding"];

impl Constants for Natives {
    fn iconv_version(_: &mut Context) -> Result<Value> {
        Ok(crate::converter::version().into())
    }
}

impl Functions for Natives {
    fn iconv(cx: &mut Context, from: &Str, to: &Str, string: &Str) -> Result<Option<Str>> {
        convert(cx, string, from, to, to)
    }

    fn iconv_strlen(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<Option<i64>> {
        Ok(decode(cx, string, encoding)?.map(|text| count(&text) as i64))
    }

    fn iconv_substr(
        cx: &mut Context,
        string: &Str,
        offset: i64,
        length: Option<i64>,
        encoding: Option<&Str>,
    ) -> Result<Option<Str>> {
        let Some(text) = decode(cx, string, encoding)? else { return Ok(None) };
        let encoding = named_or_internal(cx, encoding);
        convert(cx, &text.substring(offset, length).0, UTF8, &encoding, &encoding)
    }

    fn iconv_strpos(
        cx: &mut Context,
        haystack: &Str,
        needle: &Str,
        offset: i64,
        encoding: Option<&Str>,
    ) -> Result<Option<i64>> {
        position(cx, haystack, needle, offset, encoding, Which::First)
    }

    fn iconv_strrpos(cx: &mut Context, haystack: &Str, needle: &Str, encoding: Option<&Str>) -> Result<Option<i64>> {
        position(cx, haystack, needle, 0, encoding, Which::Last)
    }

    fn iconv_get_encoding(cx: &mut Context, kind: &Str) -> Result<Value> {
        let mut all = Array::new();
        SETTINGS.into_iter().for_each(|name| all.set(name, configured(cx, name)));
        Ok(if kind.eq_ignore_ascii_case(b"all") {
            all.into()
        } else {
            all.remove(&kind.to_lower()).unwrap_or(Value::FALSE)
        })
    }
}

fn configured(cx: &Context, setting: &str) -> Str {
    first_setting(cx, &[&format!("iconv.{setting}"), setting, "default_charset"]).unwrap_or_else(|| UTF8.into())
}

fn named_or_internal(cx: &Context, encoding: Option<&Str>) -> Str {
    encoding.cloned().unwrap_or_else(|| configured(cx, "internal_encoding"))
}

fn decode(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<Option<Text>> {
    let encoding = named_or_internal(cx, encoding);
    // PHP counts in UCS-4, and says so when it does not know an encoding.
    Ok(convert(cx, string, &encoding, UTF8, b"UCS-4LE")?.map(Text))
}

fn position(
    cx: &mut Context,
    haystack: &Str,
    needle: &Str,
    offset: i64,
    encoding: Option<&Str>,
    which: Which,
) -> Result<Option<i64>> {
    let Some(haystack) = decode(cx, haystack, encoding)? else { return Ok(None) };
    let Some(needle) = decode(cx, needle, encoding)? else { return Ok(None) };
    Ok(find(cx, &haystack, &needle, offset, which)?.filter(|_| !needle.is_empty()))
}

/// Gives nothing after reporting a problem.
fn convert(cx: &mut Context, string: &Str, from: &[u8], to: &[u8], reported_target: &[u8]) -> Result<Option<Str>> {
    if from.eq_ignore_ascii_case(UTF8) && to.eq_ignore_ascii_case(UTF8) && string.as_utf8().is_some() {
        return Ok(Some(string.clone()));
    }
    if from.len().max(to.len()) >= MAX_NAME_LEN {
        return cx
            .warn(cat!("Encoding parameter exceeds the maximum allowed length of ", MAX_NAME_LEN, " characters"))
            .map(|()| None);
    }
    let Some(mut converter) = Converter::open(from, to) else {
        let message =
            cat!("Wrong encoding, conversion from \"", from, "\" to \"", reported_target, "\" is not allowed");
        return cx.warn(message).map(|()| None);
    };
    let ignores_errors = to.ends_with(b"//IGNORE") || to.ends_with(b"//IGNORE//TRANSLIT");
    let (mut out, mut rest) = (StrBuf::with_capacity(string.len()), string.as_bytes());
    loop {
        let unread = rest.len();
        let problem = match converter.convert(&mut rest, &mut out) {
            Ok(()) => break,
            // The C library passes over most errors itself, but still reports them after each batch.
            Err(Stop::Illegal) if ignores_errors => {
                rest = &rest[usize::from(rest.len() == unread)..];
                continue;
            }
            Err(Stop::Illegal) => "Detected an illegal character in input string",
            Err(Stop::Incomplete) => "Detected an incomplete multibyte character in input string",
        };
        return cx.report(Level::NOTICE, problem).map(|()| None);
    }
    converter.finish(&mut out);
    Ok(Some(out.finish()))
}
