//! Turning references into characters.

use howdah_ext_api::linked::{Context, Result, Str, StrBuf};

use super::charset::Charset;
use super::doctype::{Doctype, Flags, Scope};
use super::entities::Reference;
use crate::find::find_byte;
use crate::rewrite::rewrite;

howdah_ext_api::declarations!("html/unescape");

impl Functions for Natives {
    fn htmlspecialchars_decode(_: &mut Context, string: &Str, flags: i64) -> Result<Str> {
        Ok(unescape(string, Flags(flags), Charset::Latin1, Scope::Special))
    }

    fn html_entity_decode(cx: &mut Context, string: &Str, flags: i64, charset: Option<&Str>) -> Result<Str> {
        if !string.contains(&b'&') {
            return Ok(string.clone());
        }
        Ok(unescape(string, Flags(flags), Charset::resolve(cx, charset)?, Scope::All))
    }
}

fn unescape(string: &Str, flags: Flags, charset: Charset, scope: Scope) -> Str {
    let doctype = flags.doctype();
    let decode = |out: &mut StrBuf, text: &[u8]| {
        let (reference, len) = Reference::parse(text)?;
        let (first, second) = match reference {
            Reference::Named(name) => doctype.resolve(scope, name)?,
            Reference::Numeric(code) => is_decoded(code, doctype, scope).then_some((code, None))?,
        };
        if flags.spares(first) || (second.is_some() && !matches!(charset, Charset::Utf8)) {
            return None;
        }
        std::iter::once(first).chain(second).try_for_each(|code| charset.write(out, code))?;
        Some(len)
    };
    let replace = |out: &mut StrBuf, text: &[u8]| {
        decode(out, text).unwrap_or_else(|| {
            out.push(b'&');
            1
        })
    };
    rewrite(string, |bytes| find_byte(bytes, b'&'), replace)
}

fn is_decoded(code: u32, doctype: Doctype, scope: Scope) -> bool {
    match scope {
        Scope::Special => matches!(u8::try_from(code), Ok(b'"' | b'&' | b'\'' | b'<' | b'>')),
        Scope::All => doctype.allows(code) && doctype.allows_reference_to(code),
    }
}
