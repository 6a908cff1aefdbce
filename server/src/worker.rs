//! A worker's side of the pool: it takes a job, and sends the response in frames.

use std::fs::File;
use std::io::{IoSliceMut, Write};
use std::mem::{self, MaybeUninit};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use memmap2::Mmap;
use rustix::io::retry_on_intr;
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, ReturnFlags};
use rustix::process::{Pid, Signal};

use crate::exchange::{Refusal, decimal};
use crate::reply::{Flags, Frame, Head, reason};
use crate::system::{self, Seat};
use crate::{Limits, Variables, body, log};

/// Room for the variables of the largest head that the limits allow, and a body that is kept in memory.
const MAX_MESSAGE: usize = (144 << 10) + body::MAX_IN_MEMORY;
/// How much of a body is gathered before it is sent. One that fits gets a `Content-Length`.
const FRAME_SIZE: usize = 128 << 10;
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// A whole request.
#[derive(Default)]
pub struct Request {
    /// The variables, and then the body unless it is in a file.
    message: Box<[u8]>,
    variables_size: usize,
    file: Option<Mmap>,
}

impl Request {
    pub fn variables(&self) -> Variables<'_> {
        Variables::new(&self.message[..self.variables_size])
    }

    pub fn body(&self) -> &[u8] {
        self.file.as_deref().unwrap_or(&self.message[self.variables_size..])
    }
}

/// A response that has not been finished.
#[derive(Default)]
struct Response {
    is_open: bool,
    /// Zero once it has been sent.
    status: u16,
    text: Vec<u8>,
    length: Option<u64>,
    flags: Flags,
    body: Vec<u8>,
}

/// One worker process's link to the front.
pub struct Worker {
    jobs: OwnedFd,
    replies: UnixStream,
    seat: Seat,
    /// Takes each message.
    buffer: Vec<u8>,
    frame: Vec<u8>,
    response: Response,
    limits: Limits,
    served: u64,
    memory_checked_at: Instant,
    is_announced: bool,
    is_retired: bool,
}

/// A process's resident memory in bytes.
pub(crate) fn resident_size(id: Pid) -> Option<u64> {
    let sizes = std::fs::read(format!("/proc/{id}/statm")).ok()?;
    Some(decimal(sizes.split(|&byte| byte == b' ').nth(1)?)? * rustix::param::page_size() as u64)
}

fn is_token(name: &[u8]) -> bool {
    !name.is_empty() && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_!#$%&'*+.^`|~".contains(byte))
}

fn breaks_line(text: &[u8]) -> bool {
    memchr::memchr3(b'\r', b'\n', 0, text).is_some()
}

impl Worker {
    pub(crate) fn new(jobs: OwnedFd, replies: OwnedFd, seat: Seat, limits: &Limits) -> Self {
        // A terminal's interrupt is for the front, which drains. Should the front be killed, no worker stays behind.
        _ = rustix::process::setpgid(None, None);
        _ = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));
        system::mark_future_copies();
        Self {
            jobs,
            replies: replies.into(),
            seat,
            buffer: vec![0; MAX_MESSAGE],
            frame: Vec::new(),
            response: Response::default(),
            limits: *limits,
            served: 0,
            memory_checked_at: Instant::now(),
            is_announced: false,
            is_retired: false,
        }
    }

    /// Whether [`Worker::accept`] has said that the process is to exit.
    pub fn is_retired(&self) -> bool {
        self.is_retired || system::is_copy()
    }

    /// Whether a request has been accepted and its response not yet finished.
    pub fn is_responding(&self) -> bool {
        self.response.is_open
    }

    /// Waits for the next request. Gives nothing when the process is to exit: the server is stopping or has reloaded,
    /// or this worker has reached a limit.
    pub fn accept(&mut self) -> Option<Request> {
        self.finish_response();
        if !mem::replace(&mut self.is_announced, true) {
            self.send(Flags::READY);
        }
        let request = if self.is_retired() || self.is_worn_out() { None } else { self.receive() };
        self.is_retired = request.is_none();
        self.served += 1;
        request
    }

    fn is_worn_out(&mut self) -> bool {
        if self.limits.max_requests.is_some_and(|limit| self.served >= limit) {
            return true;
        }
        let is_due = |_: &u64| self.served > 0 && self.memory_checked_at.elapsed() >= MEMORY_CHECK_INTERVAL;
        let Some(limit) = self.limits.max_memory.filter(is_due) else { return false };
        self.memory_checked_at = Instant::now();
        resident_size(rustix::process::getpid()).is_some_and(|size| size > limit)
    }

    fn receive(&mut self) -> Option<Request> {
        loop {
            let (mut size, mut space) = ([0; 8], [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))]);
            let mut control = RecvAncillaryBuffer::new(&mut space);
            let mut parts = [&mut self.seat.vacate()[..], &mut size, &mut self.buffer].map(IoSliceMut::new);
            let message =
                retry_on_intr(|| rustix::net::recvmsg(&self.jobs, &mut parts, &mut control, RecvFlags::CMSG_CLOEXEC));
            let (count, flags) =
                message.ok().and_then(|message| Some((message.bytes.checked_sub(16)?, message.flags)))?;
            let file = control.drain().find_map(|message| match message {
                RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next().map(File::from),
                _ => None,
            });
            self.response.is_open = true;
            match file.as_ref().map(system::map_finished_file).transpose() {
                Ok(file) if !flags.intersects(ReturnFlags::TRUNC | ReturnFlags::CTRUNC) => {
                    let variables_size = usize::from_ne_bytes(size);
                    return Some(Request { message: self.buffer[..count].into(), variables_size, file });
                }
                _ => log("a worker could not take a request whole"),
            }
            self.start_response(Refusal::UNAVAILABLE.0.into(), None);
            self.finish_response();
        }
    }

    /// Sets the status, which comes before any header. One that cannot end an HTTP exchange becomes 500.
    pub fn start_response(&mut self, status: i64, phrase: Option<&[u8]>) {
        let response = &mut self.response;
        if !response.is_open {
            return;
        }
        let valid = u16::try_from(status).ok().filter(|status| (200..1000).contains(status));
        response.status = valid.unwrap_or(500);
        let phrase = phrase.filter(|phrase| valid.is_some() && !breaks_line(phrase));
        response.text.clear();
        response.text.extend_from_slice(phrase.unwrap_or_else(|| reason(response.status).as_bytes()));
        response.text.extend_from_slice(b"\r\n");
    }

    /// Adds a header's line. A malformed one is dropped, and those that frame the body are left to the front.
    pub fn add_header(&mut self, line: &[u8]) {
        let response = &mut self.response;
        let Some(colon) = memchr::memchr(b':', line).filter(|_| response.status != 0) else { return };
        let (name, value) = (&line[..colon], line[colon + 1..].trim_ascii());
        let is_named = |own: &str| name.eq_ignore_ascii_case(own.as_bytes());
        if is_named("Content-Length") {
            response.length = decimal(value);
        } else if is_named("Connection") {
            response.flags.set(Flags::CLOSES, value.eq_ignore_ascii_case(b"close"));
        } else if is_token(name) && !breaks_line(line) && !is_named("Transfer-Encoding") {
            response.flags |= if is_named("Date") { Flags::DATED } else { Flags::empty() };
            response.text.extend_from_slice(line);
            response.text.extend_from_slice(b"\r\n");
        }
    }

    /// Adds to the body, and says whether the client is still there. After the response's end, it takes nothing.
    pub fn write(&mut self, mut bytes: &[u8]) -> bool {
        if !self.response.is_open {
            return false;
        }
        while let Some(fitting) = bytes.split_off(..FRAME_SIZE - self.response.body.len()) {
            self.response.body.extend_from_slice(fitting);
            if !self.flush() {
                return false;
            }
        }
        self.response.body.extend_from_slice(bytes);
        !self.seat.is_abandoned()
    }

    /// Sends the response so far, and says whether the client is still there.
    pub fn flush(&mut self) -> bool {
        let has_news = self.response.status != 0 || !self.response.body.is_empty();
        self.response.is_open && (!has_news || self.send(Flags::empty())) && !self.seat.is_abandoned()
    }

    /// Ends the response, unless it has ended.
    pub fn finish_response(&mut self) {
        if mem::take(&mut self.response.is_open) {
            self.response.length.get_or_insert(self.response.body.len() as u64);
            self.send(Flags::LAST);
        }
    }

    /// Leaves a request whose response has not begun to the front, which serves its file or says that there is none.
    pub fn decline(&mut self) {
        if mem::take(&mut self.response.is_open) {
            self.send(Flags::DECLINED);
        }
    }

    fn send(&mut self, flags: Flags) -> bool {
        let Response { status, text, length, flags: own_flags, body, .. } = &mut self.response;
        let head = Head { status: mem::take(status), text, length: length.take(), flags: flags | mem::take(own_flags) };
        self.frame.clear();
        Frame { job: self.seat.job(), head, body }.encode(&mut self.frame);
        text.clear();
        body.clear();
        // A process that a script has forked has the worker's sockets, but does not speak for it.
        system::is_copy() || self.replies.write_all(&self.frame).is_ok()
    }
}
