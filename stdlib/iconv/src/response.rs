//! Converting the response, and naming its encoding.

use howdah_ext_api::linked::{Context, Result, Str, StrBuf};
use howdah_stdlib_web::{Existing, Head, add_header};

use crate::failure::{append, reported};
use crate::settings::{INTERNAL, OUTPUT, configured};

howdah_ext_api::declarations!("response");

/// In an output handler's status: this is its first call.
pub const START: i64 = 1;
/// In an output handler's status: this is its last call.
pub const FINAL: i64 = 8;

/// The content type that the script has set, without its parameters.
pub fn content_type(cx: &mut Context) -> Option<Str> {
    let whole = cx.request_state::<Head>().content_type()?;
    Some(whole.slice(..memchr::memchr(b';', whole).unwrap_or(whole.len())))
}

fn has_sent_headers(cx: &mut Context) -> Result<bool> {
    Ok(cx.call_function("headers_sent", &[])?.to_bool())
}

/// Sets the content type, by default the default one, with a character set, unless it is too late.
pub fn announce(cx: &mut Context, content_type: Option<Str>, charset: &[u8]) -> Result {
    if has_sent_headers(cx)? {
        return Ok(());
    }
    let content_type = content_type.or_else(|| cx.setting("default_mimetype")).unwrap_or_default();
    add_header(cx, &Str::concat(&[b"Content-Type: ", &content_type, b"; charset=", charset]), Existing::Replace)
        .map(drop)
}

impl Functions for Natives {
    fn ob_iconv_handler(cx: &mut Context, output: &Str, status: i64) -> Result<Str> {
        let (from, to) = (configured(cx, INTERNAL), configured(cx, OUTPUT));
        if status & START != 0 {
            if has_sent_headers(cx)? {
                return Ok(output.clone());
            }
            let named = content_type(cx);
            if named.as_ref().is_none_or(|named| named.to_lower().starts_with(b"text/")) {
                announce(cx, named, &to[..memchr::memmem::find(&to, b"//").unwrap_or(to.len())])?;
            }
        }
        let mut converted = StrBuf::with_capacity(output.len());
        let outcome = append(output, &from, &to, &mut converted);
        reported(cx, outcome).map(|_| converted.finish())
    }
}
