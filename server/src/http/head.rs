//! A request's line and headers.

use std::mem::MaybeUninit;

use httparse::Header;

use super::framing::BodyReader;
use crate::access_log::Summary;
use crate::exchange::{Refusal, decimal};
use crate::listener::Endpoints;

const MAX_TARGET: usize = 8 << 10;

pub struct RequestHead<'a> {
    pub method: &'a str,
    /// The path and the query, as they came.
    pub target: &'a [u8],
    pub path: &'a [u8],
    pub query: &'a [u8],
    /// HTTP/1.0.
    pub is_old_version: bool,
    pub headers: &'a [Header<'a>],
}

/// Drops the scheme and host from a target that has them, as one meant for a proxy does.
fn origin_form(target: &str) -> &str {
    let authority = ["http://", "https://"].iter().find_map(|scheme| target.strip_prefix(scheme));
    authority.map_or(target, |rest| rest.find('/').map_or("/", |slash| &rest[slash..]))
}

impl<'a> RequestHead<'a> {
    /// Takes a head off the start of `input`, if it is all there.
    pub fn parse<'input: 'a>(
        input: &mut &'input [u8],
        storage: &'a mut [MaybeUninit<Header<'input>>],
        max_size: usize,
    ) -> Result<Option<Self>, Refusal> {
        let mut request = httparse::Request::new(&mut []);
        let size = match request.parse_with_uninit_headers(&input[..input.len().min(max_size)], storage) {
            Ok(httparse::Status::Complete(size)) => size,
            Ok(httparse::Status::Partial) if input.len() < max_size => return Ok(None),
            Ok(httparse::Status::Partial) if request.path.is_none() => return Err(Refusal::TARGET_TOO_LONG),
            Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                return Err(Refusal::HEAD_TOO_LARGE);
            }
            Err(_) => return Err(Refusal::MALFORMED),
        };
        let (method, target) = request.method.zip(request.path).ok_or(Refusal::MALFORMED)?;
        if target.len() > MAX_TARGET {
            return Err(Refusal::TARGET_TOO_LONG);
        }
        *input = &input[size..];
        let target = origin_form(target);
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let [target, path, query] = [target, path, query].map(str::as_bytes);
        Ok(Some(Self {
            method,
            target,
            path,
            query,
            is_old_version: request.version == Some(0),
            headers: request.headers,
        }))
    }

    pub fn version(&self) -> &'static [u8] {
        if self.is_old_version { b"HTTP/1.0" } else { b"HTTP/1.1" }
    }

    /// The values of all the headers of a name.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &'a [u8]> {
        self.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name)).map(|header| header.value)
    }

    pub fn header(&self, name: &str) -> Option<&'a [u8]> {
        self.values(name).next()
    }

    /// A header that must not be repeated.
    fn sole_header(&self, name: &str) -> Result<Option<&'a [u8]>, Refusal> {
        let mut values = self.values(name);
        let first = values.next();
        values.next().map_or(Ok(first), |_| Err(Refusal::MALFORMED))
    }

    fn lists(&self, name: &str, token: &[u8]) -> bool {
        let mut items = self.values(name).flat_map(|value| value.split(|&byte| byte == b','));
        items.any(|item| item.trim_ascii().eq_ignore_ascii_case(token))
    }

    pub fn keeps_alive(&self) -> bool {
        !self.lists("Connection", b"close") && (!self.is_old_version || self.lists("Connection", b"keep-alive"))
    }

    pub fn expects_continue(&self) -> bool {
        !self.is_old_version && self.lists("Expect", b"100-continue")
    }

    pub fn check_host(&self) -> Result<(), Refusal> {
        let is_plain = |host: &[u8]| host.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-._~:[]%".contains(byte));
        self.sole_header("Host")?.map_or(self.is_old_version, is_plain).then_some(()).ok_or(Refusal::MALFORMED)
    }

    /// How to read the body, if there is one. A length that a proxy could understand differently is refused.
    pub fn body_reader(&self, max_size: u64) -> Result<Option<BodyReader>, Refusal> {
        match (self.sole_header("Content-Length")?.map(decimal), self.sole_header("Transfer-Encoding")?) {
            (None, None) => Ok(None),
            (Some(Some(length)), None) if length > max_size => Err(Refusal::BODY_TOO_LARGE),
            (Some(Some(length)), None) => Ok(Some(BodyReader::of_length(length))),
            (None, Some(coding)) if coding.eq_ignore_ascii_case(b"chunked") && !self.is_old_version => {
                Ok(Some(BodyReader::chunked()))
            }
            _ => Err(Refusal::MALFORMED),
        }
    }

    pub fn summary(&self, endpoints: &Endpoints) -> Summary {
        let [referrer, agent] = ["Referer", "User-Agent"].map(|name| self.header(name).unwrap_or_default().into());
        let line = [self.method.as_bytes(), self.target, self.version()].join(&b' ');
        Summary { client: endpoints.client.address.clone().into(), line, referrer, agent }
    }
}
