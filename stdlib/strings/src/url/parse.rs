//! `parse_url`, which is more lenient than any standard.

use howdah_ext_api::linked::{Array, Context, Key, Result, Str, StrBuf, Value, cat, number};

use crate::byte_set::{digit_span, is_space, span};
use crate::find::{find_byte, find_one_of};

howdah_ext_api::declarations!("url/parse");

/// In the order of the `PHP_URL_*` constants.
const COMPONENTS: [&str; 8] = ["scheme", "host", "port", "user", "pass", "path", "query", "fragment"];
const MAX_PORT_DIGITS: usize = 5;

impl Functions for Natives {
    fn parse_url(cx: &mut Context, url: &Str, component: i64) -> Result<Value> {
        let Some(url) = Url::parse(url) else { return Ok(Value::FALSE) };
        match usize::try_from(component) {
            Ok(index) if index < COMPONENTS.len() => Ok(url.component(index).into()),
            Ok(_) => Err(cx.argument_error(2, cat!("must be a valid URL component identifier, ", component, " given"))),
            Err(_) => {
                let mut parts = Array::with_capacity(COMPONENTS.len());
                for (index, name) in COMPONENTS.iter().enumerate() {
                    if let Some(value) = url.component(index) {
                        *parts.data_field(Key::Bytes(name.as_bytes())) = value;
                    }
                }
                Ok(parts.into())
            }
        }
    }
}

#[derive(Default)]
struct Url<'a> {
    scheme: Option<&'a [u8]>,
    host: Option<&'a [u8]>,
    port: Option<u16>,
    user: Option<&'a [u8]>,
    password: Option<&'a [u8]>,
    path: Option<&'a [u8]>,
    query: Option<&'a [u8]>,
    fragment: Option<&'a [u8]>,
}

/// What is left after the scheme, named for what it starts with.
enum Rest<'a> {
    Authority(&'a [u8]),
    Path(&'a [u8]),
    Nothing,
}

impl<'a> Rest<'a> {
    fn of(text: &'a [u8]) -> Self {
        text.strip_prefix(b"//").map_or(Self::Path(text), Self::Authority)
    }
}

impl<'a> Url<'a> {
    fn parse(text: &'a [u8]) -> Option<Self> {
        let mut url = Self::default();
        match url.read_scheme(text)? {
            Rest::Nothing => {}
            Rest::Path(rest) => url.read_path(rest),
            Rest::Authority(rest) => {
                let (authority, rest) = rest.split_at(find_one_of(rest, *b"/?#").unwrap_or(rest.len()));
                url.read_authority(authority)?;
                if !rest.is_empty() {
                    url.read_path(rest);
                }
            }
        }
        Some(url)
    }

    #[inline(always)]
    fn component(&self, index: usize) -> Option<Value> {
        let text = match index {
            0 => self.scheme,
            1 => self.host,
            2 => return self.port.map(|port| i64::from(port).into()),
            3 => self.user,
            4 => self.password,
            5 => self.path,
            6 => self.query,
            _ => self.fragment,
        }?;
        let mut clean = StrBuf::with_capacity(text.len());
        clean.extend_mapped(text, |byte| [if byte.is_ascii_control() { b'_' } else { byte }]);
        Some(clean.into())
    }

    fn read_scheme(&mut self, text: &'a [u8]) -> Option<Rest<'a>> {
        let (scheme, Some(rest)) = cut(text, b':') else { return Some(Rest::of(text)) };
        if scheme.is_empty() {
            return self.read_early_port(text, rest);
        }
        if !scheme.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+.-".contains(byte)) {
            let may_have_port = !rest.is_empty() && find_one_of(scheme, *b"?#").is_none();
            return if may_have_port { self.read_early_port(text, rest) } else { Some(Rest::of(text)) };
        }
        if leading_port(rest).is_some() {
            return self.read_early_port(text, rest);
        }
        self.scheme = Some(scheme);
        let is_file = scheme.eq_ignore_ascii_case(b"file");
        Some(match rest {
            [] => Rest::Nothing,
            [b'/', b'/', b'/', _drive, b':', ..] if is_file => Rest::Path(&rest[3..]),
            [b'/', b'/', b'/', ..] if is_file => Rest::Path(&rest[2..]),
            _ => Rest::of(rest),
        })
    }

    /// For a URL whose first colon ends no scheme.
    fn read_early_port(&mut self, text: &'a [u8], after_colon: &[u8]) -> Option<Rest<'a>> {
        let Some(digits) = leading_port(after_colon) else { return (!after_colon.is_empty()).then(|| Rest::of(text)) };
        self.port = Some(parse_port(digits)?);
        Some(Rest::Authority(text.strip_prefix(b"//").unwrap_or(text)))
    }

    fn read_authority(&mut self, mut host: &'a [u8]) -> Option<()> {
        if let Some(at) = memchr::memrchr(b'@', host) {
            let (user, password) = cut(&host[..at], b':');
            (self.user, self.password, host) = (Some(user), password, &host[at + 1..]);
        }
        if let Some(colon) = memchr::memrchr(b':', host).filter(|_| !matches!(host, [b'[', .., b']'])) {
            if self.port.unwrap_or(0) == 0 && colon + 1 < host.len() {
                self.port = Some(parse_port(&host[colon + 1..])?);
            }
            host = &host[..colon];
        }
        self.host = Some(host);
        (!host.is_empty()).then_some(())
    }

    fn read_path(&mut self, text: &'a [u8]) {
        let (rest, fragment) = cut(text, b'#');
        let (path, query) = cut(rest, b'?');
        (self.path, self.query, self.fragment) =
            ((!path.is_empty() || text.is_empty()).then_some(path), query, fragment);
    }
}

/// What comes before the first separator and, if there is one, what comes after it.
#[inline]
pub fn cut(text: &[u8], separator: u8) -> (&[u8], Option<&[u8]>) {
    find_byte(text, separator).map_or((text, None), |at| (&text[..at], Some(&text[at + 1..])))
}

/// The digits at the start, if they could be a port and only a path follows.
fn leading_port(text: &[u8]) -> Option<&[u8]> {
    let (digits, rest) = text.split_at(digit_span(text));
    ((1..=MAX_PORT_DIGITS).contains(&digits.len()) && matches!(rest, [] | [b'/', ..])).then_some(digits)
}

/// Reads as `strtol` does, so whatever follows the number is ignored.
fn parse_port(text: &[u8]) -> Option<u16> {
    let text = &text[span(text, is_space)..(text.len() <= MAX_PORT_DIGITS).then_some(text.len())?];
    let sign = usize::from(matches!(text, [b'+' | b'-', ..]));
    let (number, _) = number::parse_prefix(&text[..sign + digit_span(&text[sign..])])?;
    Value::from(number).as_int()?.try_into().ok()
}
