//! `Set-Cookie` headers.

use std::time::{Duration, UNIX_EPOCH};

use howdah_ext_api::linked::{Array, Context, Result, Str, StrBuf, Throw, Value, cat};
use howdah_stdlib_strings::encode_raw;

use crate::head::{Existing, add_header};

howdah_ext_api::declarations!("cookies");

const FORBIDDEN: &str = r#"",", ";", " ", "\t", "\r", "\n", "\013", or "\014""#;

/// The last second of the year 9999.
const LAST_EXPIRY: i64 = 253_402_300_799;

/// A cookie for the client to keep. An attribute that is empty is left out.
#[derive(Default)]
pub struct Cookie {
    pub name: Str,
    /// As it is sent. An empty one deletes the cookie.
    pub value: Str,
    /// A Unix time, or zero for a cookie that lasts as long as the browser runs.
    pub expires: i64,
    pub path: Str,
    pub domain: Str,
    pub is_secure: bool,
    pub is_http_only: bool,
    pub same_site: Str,
    pub is_partitioned: bool,
}

fn has_separator(text: &[u8]) -> bool {
    text.iter().any(|byte| b",; \t\r\n\x0b\x0c".contains(byte))
}

fn value_error(cx: &mut Context, problem: Vec<u8>) -> Throw {
    cx.error("ValueError", cat!(cx.function_name(), "(): ", problem))
}

impl Cookie {
    /// Adds the header to the response, and says whether it was in time.
    pub fn send(&self, cx: &mut Context) -> Result<bool> {
        add_header(cx, &self.line(), Existing::Keep)
    }

    fn line(&self) -> Str {
        let mut line = StrBuf::with_capacity(128 + self.value.len());
        let mut add = |parts: &[&[u8]]| parts.iter().for_each(|part| line.extend(part));
        add(&[b"Set-Cookie: ", &self.name, b"=", if self.value.is_empty() { b"deleted" } else { &self.value }]);
        let expires = if self.value.is_empty() { 1 } else { self.expires.clamp(0, LAST_EXPIRY) as u64 };
        if expires > 0 {
            let date = httpdate::fmt_http_date(UNIX_EPOCH + Duration::from_secs(expires));
            let age = expires.saturating_sub(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
            add(&[b"; expires=", date.as_bytes(), b"; Max-Age=", &cat!(age as i64)]);
        }
        let attributes: [(bool, &[u8], &[u8]); 6] = [
            (!self.path.is_empty(), b"; path=", &self.path),
            (!self.domain.is_empty(), b"; domain=", &self.domain),
            (self.is_secure, b"; secure", b""),
            (self.is_http_only, b"; HttpOnly", b""),
            (!self.same_site.is_empty(), b"; SameSite=", &self.same_site),
            (self.is_partitioned, b"; Partitioned", b""),
        ];
        attributes.iter().filter(|(is_set, ..)| *is_set).for_each(|(_, name, value)| add(&[name, value]));
        line.finish()
    }

    fn read_options(&mut self, cx: &mut Context, options: &Array) -> Result {
        if cx.argument_count() != 3 {
            let problem = "(): Expects exactly 3 arguments when argument #3 ($expires_or_options) is an array";
            return Err(cx.error("ArgumentCountError", cat!(cx.function_name(), problem)));
        }
        for (key, value) in options {
            let name = key.as_bytes().ok_or_else(|| value_error(cx, cat!("option array cannot have numeric keys")))?;
            let value = value.unref();
            match &name.to_ascii_lowercase()[..] {
                b"expires" => self.expires = value.to_int_silently(),
                b"path" => self.path = value.to_str(cx)?,
                b"domain" => self.domain = value.to_str(cx)?,
                b"secure" => self.is_secure = value.to_bool(),
                b"httponly" => self.is_http_only = value.to_bool(),
                b"samesite" => self.same_site = value.to_str(cx)?,
                b"partitioned" => self.is_partitioned = value.to_bool(),
                _ => return Err(value_error(cx, cat!("option \"", name, "\" is invalid"))),
            }
        }
        Ok(())
    }

    fn check(&self, cx: &mut Context) -> Result {
        let problem = if self.name.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        } else if self.name.contains(&b'=') || has_separator(&self.name) {
            return Err(cx.argument_error(1, cat!("cannot contain \"=\", ", FORBIDDEN)));
        } else if has_separator(&self.value) {
            return Err(cx.argument_error(2, cat!("cannot contain ", FORBIDDEN)));
        } else if has_separator(&self.path) {
            cat!("\"path\" option cannot contain ", FORBIDDEN)
        } else if has_separator(&self.domain) {
            cat!("\"domain\" option cannot contain ", FORBIDDEN)
        } else if self.expires > LAST_EXPIRY {
            cat!("\"expires\" option cannot have a year greater than 9999")
        } else if self.is_partitioned && !self.is_secure {
            cat!("\"partitioned\" option cannot be used without \"secure\" option")
        } else {
            return Ok(());
        };
        Err(value_error(cx, problem))
    }
}

impl Functions for Natives {
    fn setcookie(
        cx: &mut Context,
        name: &Str,
        value: &Str,
        options: &Value,
        path: &Str,
        domain: &Str,
        is_secure: bool,
        is_http_only: bool,
    ) -> Result<bool> {
        Self::setrawcookie(cx, name, &encode_raw(value), options, path, domain, is_secure, is_http_only)
    }

    fn setrawcookie(
        cx: &mut Context,
        name: &Str,
        value: &Str,
        options: &Value,
        path: &Str,
        domain: &Str,
        is_secure: bool,
        is_http_only: bool,
    ) -> Result<bool> {
        let [name, value, path, domain] = [name, value, path, domain].map(Str::clone);
        let expires = options.as_int().unwrap_or(0);
        let mut cookie = Cookie { name, value, expires, path, domain, is_secure, is_http_only, ..Cookie::default() };
        options.as_array().map_or(Ok(()), |options| cookie.read_options(cx, options))?;
        cookie.check(cx)?;
        cookie.send(cx)
    }
}
