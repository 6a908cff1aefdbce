//! A request and its response, apart from the protocol that carries them.

use std::fs::File;
use std::ops::Range;

use crate::body::Body;
use crate::front::Services;
use crate::listener::Endpoints;
use crate::outbox::Outbox;
use crate::reply::{Head, reason};

/// The status of a request that cannot be served. The connection closes after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal(pub u16);

impl Refusal {
    pub const MALFORMED: Self = Self(400);
    pub const TOO_SLOW: Self = Self(408);
    pub const BODY_TOO_LARGE: Self = Self(413);
    pub const TARGET_TOO_LONG: Self = Self(414);
    pub const HEAD_TOO_LARGE: Self = Self(431);
    pub const WORKER_DIED: Self = Self(502);
    pub const UNAVAILABLE: Self = Self(503);
    pub const WORKER_TOO_SLOW: Self = Self(504);
}

pub enum Content {
    Bytes(Vec<u8>),
    File(File, Range<u64>),
}

/// A response that takes no worker.
pub struct Answer {
    pub status: u16,
    /// As [`Head::text`].
    pub text: Vec<u8>,
    pub content: Content,
}

impl Answer {
    pub fn new(status: u16, content: Content) -> Self {
        Self { status, text: [reason(status), "\r\n"].concat().into(), content }
    }

    pub fn text(status: u16, text: String) -> Self {
        Self::new(status, Content::Bytes(text.into())).with("Content-Type", "text/plain; charset=UTF-8")
    }

    /// A page that only names its status.
    pub fn bare(status: u16) -> Self {
        Self::text(status, format!("{status} {}\n", reason(status)))
    }

    pub fn with(mut self, name: &str, value: impl AsRef<[u8]>) -> Self {
        [name.as_bytes(), b": ", value.as_ref(), b"\r\n"].iter().for_each(|part| self.text.extend_from_slice(part));
        self
    }

    pub fn head(&self) -> Head<'_> {
        let length = match &self.content {
            Content::Bytes(bytes) => bytes.len() as u64,
            Content::File(_, range) => range.end - range.start,
        };
        Head { status: self.status, text: &self.text, length: Some(length), ..Head::default() }
    }
}

/// A request for a worker.
#[derive(Default)]
pub struct Job {
    pub variables: Vec<u8>,
    pub body: Body,
    /// What to send if a router script declines.
    pub fallback: Option<Box<Answer>>,
}

/// What is to be done about a request.
pub enum Action {
    Run(Job),
    Answer(Answer),
}

/// How far a request has come.
pub enum Progress {
    /// No part of one has been seen.
    Idle,
    InHead,
    InBody,
    Complete(Action),
}

/// What a protocol works with while it reads a request.
pub struct Reception<'a> {
    pub services: &'a mut Services,
    pub endpoints: &'a Endpoints,
    pub outbox: &'a mut Outbox,
    /// The request's part of a line in the access log, if there is one.
    pub summary: &'a mut crate::access_log::Summary,
}

/// One connection's framing of requests and responses, which strictly alternate.
pub trait Protocol {
    /// Takes what it can off the start of `input`.
    fn receive(&mut self, input: &mut &[u8], reception: Reception<'_>) -> Result<Progress, Refusal>;

    /// Makes the current response the connection's last.
    fn close_after_response(&mut self);

    fn start_response(&mut self, head: Head<'_>, date: &str, outbox: &mut Outbox);

    fn write_body(&mut self, bytes: &[u8], outbox: &mut Outbox);

    /// Says whether another request may follow.
    fn end_response(&mut self, outbox: &mut Outbox) -> bool;

    /// Has a file sent as the whole body. Only HTTP serves files.
    fn write_file(&mut self, _file: File, _range: Range<u64>, _outbox: &mut Outbox) {}

    /// Whether a client that has stopped sending may still want its response.
    fn allows_half_close(&self, has_response_begun: bool) -> bool;
}

/// A number in decimal digits and nothing else.
pub fn decimal(text: &[u8]) -> Option<u64> {
    str::from_utf8(text).ok().filter(|text| !text.starts_with('+'))?.parse().ok()
}
