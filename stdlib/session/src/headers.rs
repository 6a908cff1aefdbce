//! The session's cookie, and the headers that say how its pages may be cached.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::time::UNIX_EPOCH;

use howdah_ext_api::linked::{Context, Result, Str, Value, cat};
use howdah_interp::Vm;

use crate::report::{is_before_output, warn};
use crate::settings::{flag, quantity, text};
use crate::state::request_field;

const LONG_AGO: &[u8] = b"Expires: Thu, 19 Nov 1981 08:52:00 GMT";

fn set_header(cx: &mut Context, line: &[u8]) -> Result {
    cx.call_function("header", &[line.into()]).map(drop)
}

fn http_date(cx: &mut Context, time: i64) -> Result<Str> {
    cx.call_function("gmdate", &[r"D, d M Y H:i:s \G\M\T".into(), time.into()])?.to_str(cx)
}

fn date_in(cx: &mut Context, seconds: i64) -> Result<Str> {
    http_date(cx, seconds.saturating_add(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64))
}

/// In seconds. As in PHP, one so long that its end could overflow is ignored.
pub(crate) fn cookie_lifetime(cx: &mut Context) -> i64 {
    let lifetime = Vm::of(cx).integer_setting("session.cookie_lifetime");
    if lifetime < i64::MAX - i64::from(i32::MAX) { lifetime } else { 0 }
}

pub(crate) fn send_cookie(cx: &mut Context, id: &Str) -> Result {
    if !is_before_output(cx, "cookie cannot be sent")? {
        return Ok(());
    }
    if flag(cx, "session.cookie_partitioned") && !flag(cx, "session.cookie_secure") {
        return warn(cx, "Partitioned session cookie cannot be used without also configuring it as secure");
    }
    let start = cat!("Set-Cookie: ", text(cx, "session.name"), "=");
    let mut line = cat!(start, cx.call_function("urlencode", &[id.into()])?.to_str(cx)?);
    if let lifetime @ 1.. = cookie_lifetime(cx) {
        line.extend(cat!("; expires=", date_in(cx, lifetime)?, "; Max-Age=", lifetime));
    }
    for (setting, attribute) in [
        ("session.cookie_path", "; path="),
        ("session.cookie_domain", "; domain="),
        ("session.cookie_secure", "; secure"),
        ("session.cookie_partitioned", "; Partitioned"),
        ("session.cookie_httponly", "; HttpOnly"),
        ("session.cookie_samesite", "; SameSite="),
    ] {
        let (has_value, value) = (attribute.ends_with('='), text(cx, setting));
        if has_value && !value.is_empty() {
            line.extend(cat!(attribute, value));
        } else if !has_value && flag(cx, setting) {
            line.extend(attribute.as_bytes());
        }
    }
    cx.call_function("header", &[line.into(), Value::FALSE]).map(drop)
}

pub(crate) fn send_cache_headers(cx: &mut Context, limiter: &Str) -> Result {
    let seconds = quantity(cx, "session.cache_expire").saturating_mul(60);
    match &limiter.to_lower()[..] {
        b"nocache" => [LONG_AGO, b"Cache-Control: no-store, no-cache, must-revalidate", b"Pragma: no-cache"]
            .into_iter()
            .try_for_each(|line| set_header(cx, line)),
        b"public" => {
            let expires = cat!("Expires: ", date_in(cx, seconds)?);
            set_header(cx, &expires).and_then(|()| allow_caching(cx, "public", seconds))
        }
        b"private" => set_header(cx, LONG_AGO).and_then(|()| allow_caching(cx, "private", seconds)),
        b"private_no_expire" => allow_caching(cx, "private", seconds),
        _ => Ok(()),
    }
}

fn allow_caching(cx: &mut Context, audience: &str, seconds: i64) -> Result {
    set_header(cx, &cat!("Cache-Control: ", audience, ", max-age=", seconds))?;
    let script = request_field(cx, "_SERVER", b"SCRIPT_FILENAME").and_then(Value::into_str);
    let Some(file) = script.and_then(|path| std::fs::metadata(OsStr::from_bytes(&path)).ok()) else { return Ok(()) };
    let line = cat!("Last-Modified: ", http_date(cx, file.mtime())?);
    set_header(cx, &line)
}
