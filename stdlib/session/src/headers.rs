//! The session's cookie, and the headers that say how its pages may be cached.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, UNIX_EPOCH};

use howdah_ext_api::linked::{Context, Result, Str, Value, cat};
use howdah_interp::Vm;
use howdah_stdlib_web::{Cookie, Existing, Head, add_header};

use crate::report::{is_before_output, warn};
use crate::settings::{flag, quantity, text};
use crate::state::request_field;

const LONG_AGO: &[u8] = b"Expires: Thu, 19 Nov 1981 08:52:00 GMT";

/// The last second of the year 9999.
const LAST_DATE: i64 = 253_402_300_799;

fn set_header(cx: &mut Context, line: &[u8]) -> Result {
    add_header(cx, &Str::new(line), Existing::Replace).map(drop)
}

fn http_date(time: i64) -> String {
    httpdate::fmt_http_date(UNIX_EPOCH + Duration::from_secs(time.clamp(0, LAST_DATE) as u64))
}

fn time_in(seconds: i64) -> i64 {
    seconds.saturating_add(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64)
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
    let cookie = Cookie {
        name: text(cx, "session.name"),
        value: cx.call_function("urlencode", &[id.into()])?.to_str(cx)?,
        expires: Some(cookie_lifetime(cx)).filter(|&lifetime| lifetime > 0).map_or(0, time_in),
        path: text(cx, "session.cookie_path"),
        domain: text(cx, "session.cookie_domain"),
        is_secure: flag(cx, "session.cookie_secure"),
        is_http_only: flag(cx, "session.cookie_httponly"),
        same_site: text(cx, "session.cookie_samesite"),
        is_partitioned: flag(cx, "session.cookie_partitioned"),
    };
    let earlier = cat!("Set-Cookie: ", cookie.name, "=");
    cx.request_state::<Head>().remove_if(|line| line.starts_with(&earlier));
    cookie.send(cx).map(drop)
}

pub(crate) fn send_cache_headers(cx: &mut Context, limiter: &Str) -> Result {
    let seconds = quantity(cx, "session.cache_expire").saturating_mul(60);
    match &limiter.to_lower()[..] {
        b"nocache" => [LONG_AGO, b"Cache-Control: no-store, no-cache, must-revalidate", b"Pragma: no-cache"]
            .into_iter()
            .try_for_each(|line| set_header(cx, line)),
        b"public" => {
            let expires = cat!("Expires: ", http_date(time_in(seconds)));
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
    set_header(cx, &cat!("Last-Modified: ", http_date(file.mtime())))
}
