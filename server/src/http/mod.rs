//! HTTP/1.0 and 1.1.

mod action;
mod framing;
mod head;

use std::fs::File;
use std::mem::MaybeUninit;
use std::ops::Range;

use self::framing::BodyReader;
pub use self::head::RequestHead;
use crate::body::Body;
use crate::exchange::{Action, Progress, Protocol, Reception, Refusal};
use crate::listener::Service;
use crate::outbox::Outbox;
use crate::reply::{Flags, Head};
use crate::{metrics, variables};

const MAX_HEADERS: usize = 128;

/// How the client is to find the end of a response's body.
#[derive(Clone, Copy)]
enum Framing {
    NoBody,
    /// With the bytes that are still owed.
    Length(u64),
    Chunked,
    UntilClose,
}

pub struct Http {
    service: Service,
    /// A request whose body is arriving.
    pending: Option<Box<(Action, BodyReader, Body)>>,
    is_old_version: bool,
    omits_body: bool,
    keeps_alive: bool,
    framing: Framing,
}

impl Http {
    pub fn new(service: Service) -> Self {
        let framing = Framing::NoBody;
        Self { service, pending: None, is_old_version: false, omits_body: false, keeps_alive: false, framing }
    }

    fn receive_head(&mut self, input: &mut &[u8], reception: &mut Reception<'_>) -> Result<Progress, Refusal> {
        let limits = reception.services.limits;
        let mut headers = [const { MaybeUninit::uninit() }; MAX_HEADERS];
        self.omits_body = false;
        let Some(head) = RequestHead::parse(input, &mut headers, limits.max_header_size)? else {
            return Ok(Progress::InHead);
        };
        (self.is_old_version, self.omits_body) = (head.is_old_version, head.method == "HEAD");
        self.keeps_alive = head.keeps_alive();
        if reception.services.access_log.is_some() {
            *reception.summary = head.summary(reception.endpoints);
        }
        head.check_host()?;
        let reader = head.body_reader(limits.max_body_size)?;
        let action = match self.service {
            Service::Status => Action::Answer(metrics::answer(head.path, reception.services)),
            _ => action::decide(&head, &mut reception.services.site, reception.endpoints)?,
        };
        let Some(reader) = reader else { return Ok(Progress::Complete(action)) };
        if head.expects_continue() && input.is_empty() {
            reception.outbox.push(&[b"HTTP/1.1 100 Continue\r\n\r\n"]);
        }
        self.pending = Some(Box::new((action, reader, Body::default())));
        self.receive_body(input, limits.max_body_size)
    }

    fn receive_body(&mut self, input: &mut &[u8], limit: u64) -> Result<Progress, Refusal> {
        let Some(mut pending) = self.pending.take() else { return Ok(Progress::Idle) };
        if !pending.1.read(input, |bytes| pending.2.append(bytes, limit))? {
            self.pending = Some(pending);
            return Ok(Progress::InBody);
        }
        let (mut action, _, body) = *pending;
        if let Action::Run(job) = &mut action {
            variables::push(
                &mut job.variables,
                b"CONTENT_LENGTH",
                &[itoa::Buffer::new().format(body.length).as_bytes()],
            );
            job.body = body;
        }
        Ok(Progress::Complete(action))
    }
}

impl Protocol for Http {
    fn receive(&mut self, input: &mut &[u8], mut reception: Reception<'_>) -> Result<Progress, Refusal> {
        if self.pending.is_some() || input.is_empty() {
            self.receive_body(input, reception.services.limits.max_body_size)
        } else {
            self.receive_head(input, &mut reception)
        }
    }

    fn close_after_response(&mut self) {
        self.keeps_alive = false;
    }

    fn start_response(&mut self, head: Head<'_>, date: &str, outbox: &mut Outbox) {
        let mut digits = itoa::Buffer::new();
        outbox.push(&[b"HTTP/1.1 ", digits.format(head.status).as_bytes(), b" ", head.text]);
        if !head.flags.contains(Flags::DATED) {
            outbox.push(&[b"Date: ", date.as_bytes(), b"\r\n"]);
        }
        let has_content = !matches!(head.status, 204 | 304);
        self.framing = match head.length {
            _ if self.omits_body || !has_content => Framing::NoBody,
            Some(length) => Framing::Length(length),
            None if self.is_old_version => Framing::UntilClose,
            None => Framing::Chunked,
        };
        // A script may leave out the body for HEAD, and then its length says nothing of a GET's.
        if let Some(length) = head.length.filter(|&length| has_content && (length > 0 || !self.omits_body)) {
            outbox.push(&[b"Content-Length: ", digits.format(length).as_bytes(), b"\r\n"]);
        } else if matches!(self.framing, Framing::Chunked) {
            outbox.push(&[b"Transfer-Encoding: chunked\r\n"]);
        }
        self.keeps_alive &= !head.flags.contains(Flags::CLOSES) && !matches!(self.framing, Framing::UntilClose);
        outbox.push(&[match (self.keeps_alive, self.is_old_version) {
            (false, _) => b"Connection: close\r\n\r\n",
            (true, true) => b"Connection: keep-alive\r\n\r\n",
            (true, false) => b"\r\n",
        }]);
    }

    fn write_body(&mut self, bytes: &[u8], outbox: &mut Outbox) {
        match &mut self.framing {
            _ if bytes.is_empty() => {}
            Framing::NoBody => {}
            // What a script writes past its own Content-Length would be taken for the next response.
            Framing::Length(owed) => {
                let count = (*owed).min(bytes.len() as u64);
                *owed -= count;
                outbox.push(&[&bytes[..count as usize]]);
            }
            Framing::Chunked => outbox.push(&[format!("{:x}\r\n", bytes.len()).as_bytes(), bytes, b"\r\n"]),
            Framing::UntilClose => outbox.push(&[bytes]),
        }
    }

    fn write_file(&mut self, file: File, range: Range<u64>, outbox: &mut Outbox) {
        if !matches!(std::mem::replace(&mut self.framing, Framing::NoBody), Framing::NoBody) {
            outbox.push_file(file, range);
        }
    }

    fn end_response(&mut self, outbox: &mut Outbox) -> bool {
        if matches!(self.framing, Framing::Chunked) {
            outbox.push(&[b"0\r\n\r\n"]);
        }
        self.keeps_alive && !matches!(self.framing, Framing::Length(1..))
    }

    fn allows_half_close(&self, has_response_begun: bool) -> bool {
        // With nothing more to write, no failed write would ever show that the client has gone.
        !has_response_begun || !matches!(self.framing, Framing::NoBody | Framing::Length(0))
    }
}
