//! FastCGI's responder role, one request at a time on each connection.

use std::mem;

use crate::Routing;
use crate::access_log::Summary;
use crate::body::Body;
use crate::exchange::{Action, Answer, Job, Progress, Protocol, Reception, Refusal};
use crate::outbox::Outbox;
use crate::reply::Head;
use crate::site::Site;
use crate::variables::{self, Variables};

const VERSION: u8 = 1;
const RESPONDER: [u8; 2] = [0, 1];
const KEEP_CONNECTION: u8 = 1;
/// The largest multiple of eight that a record holds.
const MAX_CONTENT: usize = 0xfff8;

/// The types of record.
mod kind {
    pub const BEGIN_REQUEST: u8 = 1;
    pub const ABORT_REQUEST: u8 = 2;
    pub const END_REQUEST: u8 = 3;
    pub const PARAMS: u8 = 4;
    pub const STDIN: u8 = 5;
    pub const STDOUT: u8 = 6;
    pub const GET_VALUES: u8 = 9;
    pub const GET_VALUES_RESULT: u8 = 10;
    pub const UNKNOWN_TYPE: u8 = 11;
}

/// Why a request has ended.
#[derive(Clone, Copy)]
enum Ending {
    Complete = 0,
    CannotMultiplex = 1,
    UnknownRole = 3,
}

struct Record<'a> {
    kind: u8,
    /// Zero for a record about the connection itself.
    request: u16,
    content: &'a [u8],
}

impl<'a> Record<'a> {
    /// Takes a record off the start of `input`, if it is all there.
    fn decode(input: &mut &'a [u8]) -> Result<Option<Self>, Refusal> {
        let &[version, kind, id_high, id_low, high, low, padding, _, ref rest @ ..] = *input else { return Ok(None) };
        if version != VERSION {
            return Err(Refusal::MALFORMED);
        }
        let length = usize::from(u16::from_be_bytes([high, low]));
        let Some(after) = rest.get(length + usize::from(padding)..) else { return Ok(None) };
        *input = after;
        Ok(Some(Self { kind, request: u16::from_be_bytes([id_high, id_low]), content: &rest[..length] }))
    }

    fn send(&self, outbox: &mut Outbox) {
        let (request, length) = (self.request.to_be_bytes(), (self.content.len() as u16).to_be_bytes());
        outbox.push(&[&[VERSION, self.kind], &request, &length, &[0, 0], self.content]);
    }
}

fn end_request(request: u16, ending: Ending, outbox: &mut Outbox) {
    Record { kind: kind::END_REQUEST, request, content: &[0, 0, 0, 0, ending as u8, 0, 0, 0] }.send(outbox);
}

#[derive(Default)]
pub struct FastCgi {
    /// The id of the request in hand, or zero.
    request: u16,
    keeps_connection: bool,
    parameters: Vec<u8>,
    has_all_parameters: bool,
    body: Body,
}

impl FastCgi {
    /// Gives the action, once the request is complete.
    fn take_record(&mut self, record: Record<'_>, reception: &mut Reception<'_>) -> Result<Option<Action>, Refusal> {
        let (limits, outbox) = (&reception.services.limits, &mut *reception.outbox);
        match (record.kind, record.content) {
            _ if record.request == 0 => answer_management(&record, limits.max_connections, outbox),
            (kind::BEGIN_REQUEST, _) if self.request != 0 => {
                end_request(record.request, Ending::CannotMultiplex, outbox)
            }
            (kind::BEGIN_REQUEST, &[high, low, flags, ..]) if [high, low] == RESPONDER => {
                *self =
                    Self { request: record.request, keeps_connection: flags & KEEP_CONNECTION != 0, ..Self::default() };
            }
            (kind::BEGIN_REQUEST, _) => end_request(record.request, Ending::UnknownRole, outbox),
            _ if record.request != self.request => {}
            (kind::ABORT_REQUEST, _) => end_request(mem::take(&mut self.request), Ending::Complete, outbox),
            (kind::PARAMS, _) if self.has_all_parameters => return Err(Refusal::MALFORMED),
            (kind::PARAMS, []) => self.has_all_parameters = true,
            // The web server has added its own variables to the client's headers.
            (kind::PARAMS, more) if self.parameters.len() + more.len() > 2 * limits.max_header_size => {
                return Err(Refusal::HEAD_TOO_LARGE);
            }
            (kind::PARAMS, more) => self.parameters.extend_from_slice(more),
            (kind::STDIN, []) if self.has_all_parameters => return self.complete(reception).map(Some),
            (kind::STDIN, more) if self.has_all_parameters => self.body.append(more, limits.max_body_size)?,
            _ => return Err(Refusal::MALFORMED),
        }
        Ok(None)
    }

    fn complete(&mut self, reception: &mut Reception<'_>) -> Result<Action, Refusal> {
        let (encoded, body) = (mem::take(&mut self.parameters), mem::take(&mut self.body));
        let parameters = Variables::new(&encoded);
        if reception.services.access_log.is_some() {
            *reception.summary = summary(parameters);
        }
        Ok(match job_variables(parameters, &reception.services.site) {
            Some(variables) => Action::Run(Job { variables, body, fallback: None }),
            None => Action::Answer(Answer::bare(403)),
        })
    }

    fn write(&self, bytes: &[u8], outbox: &mut Outbox) {
        let record = |content| Record { kind: kind::STDOUT, request: self.request, content };
        bytes.chunks(MAX_CONTENT).for_each(|content| record(content).send(outbox));
    }
}

fn answer_management(record: &Record<'_>, max_connections: usize, outbox: &mut Outbox) {
    if record.kind != kind::GET_VALUES {
        return Record { kind: kind::UNKNOWN_TYPE, request: 0, content: &[record.kind, 0, 0, 0, 0, 0, 0, 0] }
            .send(outbox);
    }
    let mut values = Vec::new();
    for (name, value) in
        [("FCGI_MAX_CONNS", max_connections), ("FCGI_MAX_REQS", max_connections), ("FCGI_MPXS_CONNS", 0)]
    {
        if Variables::new(record.content).get(name).is_some() {
            variables::push(&mut values, name.as_bytes(), &[value.to_string().as_bytes()]);
        }
    }
    Record { kind: kind::GET_VALUES_RESULT, request: 0, content: &values }.send(outbox);
}

fn summary(parameters: Variables<'_>) -> Summary {
    let get = |name| parameters.get(name).unwrap_or_default();
    let [client, referrer, agent] = ["REMOTE_ADDR", "HTTP_REFERER", "HTTP_USER_AGENT"].map(|name| get(name).into());
    Summary { client, line: ["REQUEST_METHOD", "REQUEST_URI", "SERVER_PROTOCOL"].map(get).join(&b' '), referrer, agent }
}

/// Splits `/a.php/b` into a script and what follows it. Nothing but a `.php` or `.phar` file is ever run.
fn split_script(file: &[u8]) -> Option<(&[u8], &[u8])> {
    if file.ends_with(b".php") || file.ends_with(b".phar") {
        return Some((file, b""));
    }
    Some(file.split_at(memchr::memmem::find(file, b".php/")? + ".php".len()))
}

/// The parameters as a script is to see them, unless they name no script.
fn job_variables(parameters: Variables<'_>, site: &Site) -> Option<Vec<u8>> {
    // Of a repeated parameter the last counts, which is how a configuration overrides its own include.
    let last = |name: &[u8]| parameters.filter(|(own, _)| *own == name).last().map_or(&b""[..], |(_, value)| value);
    let file = last(b"SCRIPT_FILENAME");
    let is_only_script = matches!(site.routing, Routing::WorkerScript(_));
    let (file, extra) = if is_only_script { (file, &b""[..]) } else { split_script(file)? };
    if file.contains(&0) || file.split(|&byte| byte == b'/').any(|segment| segment == b"..") {
        return None;
    }
    let name = last(b"SCRIPT_NAME");
    let name = name.strip_suffix(extra).unwrap_or(name);
    let mut encoded = Vec::with_capacity(1000);
    variables::push(&mut encoded, b"SCRIPT_FILENAME", &[file]);
    variables::push(&mut encoded, b"SCRIPT_NAME", &[name]);
    for (name, value) in parameters {
        if !matches!(name, b"SCRIPT_FILENAME" | b"SCRIPT_NAME" | b"HTTP_PROXY") {
            variables::push(&mut encoded, name, &[value]);
        }
    }
    if !extra.is_empty() {
        variables::push(&mut encoded, b"PATH_INFO", &[extra]);
    }
    variables::push(&mut encoded, b"PHP_SELF", &[name, if extra.is_empty() { last(b"PATH_INFO") } else { extra }]);
    variables::push(&mut encoded, b"FCGI_ROLE", &[b"RESPONDER"]);
    Some(encoded)
}

impl Protocol for FastCgi {
    fn receive(&mut self, input: &mut &[u8], mut reception: Reception<'_>) -> Result<Progress, Refusal> {
        while let Some(record) = Record::decode(input)? {
            if let Some(action) = self.take_record(record, &mut reception)? {
                return Ok(Progress::Complete(action));
            }
        }
        Ok(match self.request {
            0 if input.is_empty() => Progress::Idle,
            1.. if self.has_all_parameters => Progress::InBody,
            _ => Progress::InHead,
        })
    }

    fn close_after_response(&mut self) {
        self.keeps_connection = false;
    }

    fn start_response(&mut self, head: Head<'_>, _date: &str, outbox: &mut Outbox) {
        let length = head.length.filter(|&length| length > 0).map(|length| format!("Content-Length: {length}\r\n"));
        let (mut digits, length) = (itoa::Buffer::new(), length.unwrap_or_default());
        let status = digits.format(head.status).as_bytes();
        self.write(&[b"Status: ", status, b" ", head.text, length.as_bytes(), b"\r\n"].concat(), outbox);
    }

    fn write_body(&mut self, bytes: &[u8], outbox: &mut Outbox) {
        self.write(bytes, outbox);
    }

    fn end_response(&mut self, outbox: &mut Outbox) -> bool {
        Record { kind: kind::STDOUT, request: self.request, content: b"" }.send(outbox);
        end_request(mem::take(&mut self.request), Ending::Complete, outbox);
        self.keeps_connection
    }

    fn allows_half_close(&self, _: bool) -> bool {
        false
    }
}
