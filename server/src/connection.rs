//! One client's connection, from request to response and round again.

use std::mem;
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;
use rustix::event::epoll::EventFlags;
use rustix::io::Errno;
use rustix::net::{RecvFlags, Shutdown};

use crate::access_log::Summary;
use crate::exchange::{Action, Answer, Content, Progress, Protocol, Reception, Refusal};
use crate::fastcgi::FastCgi;
use crate::front::{Services, Ticket};
use crate::http::Http;
use crate::listener::{Endpoints, Service};
use crate::outbox::Outbox;
use crate::reply::{Flags, Frame, Head};

const HEAD_READ: usize = 4 << 10;
const BODY_READ: usize = 128 << 10;
/// How many steps a connection takes before the others have their turn.
const STEPS_PER_TURN: u32 = 32;
/// A body must average this many bytes a second, once its time-out has been used up.
const MIN_BODY_RATE: u32 = 500;
/// How long a client may go on sending after its last response. Closing on it would discard that response.
const LINGER: Duration = Duration::from_secs(2);
/// How long a server that is draining or full waits for a request that may already be on its way.
const IDLE_GRACE: Duration = Duration::from_millis(500);
/// What the log shows for a request whose client left before any response.
const CLIENT_LEFT: u16 = 499;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle,
    InHead,
    InBody,
    Running(Ticket),
    /// The whole response is in the outbox.
    Sending {
        keeps_alive: bool,
    },
    Lingering,
}

/// What a connection needs next.
#[derive(PartialEq, Eq)]
pub enum Need {
    Event,
    AnotherTurn,
    Closing,
}

/// What is recorded of the current request.
struct Exchange {
    start: Instant,
    summary: Summary,
    /// Zero until the response has begun.
    status: u16,
    size: u64,
    fallback: Option<Box<Answer>>,
}

pub struct Connection {
    pub ticket: Ticket,
    socket: OwnedFd,
    service: Service,
    endpoints: Endpoints,
    protocol: Box<dyn Protocol>,
    phase: Phase,
    /// What the phase's time-out counts from.
    since: Instant,
    /// What the socket was last known to be ready for.
    readiness: EventFlags,
    input: Vec<u8>,
    outbox: Outbox,
    exchange: Exchange,
    /// Whether the client may still be sending what was refused.
    has_refused: bool,
}

impl Connection {
    pub fn new(ticket: Ticket, socket: OwnedFd, service: Service, endpoints: Endpoints, now: Instant) -> Self {
        Self {
            ticket,
            socket,
            service,
            endpoints,
            protocol: match service {
                Service::FastCgi => Box::new(FastCgi::default()),
                Service::Site | Service::Status => Box::new(Http::new(service)),
            },
            phase: Phase::Idle,
            since: now,
            readiness: EventFlags::OUT,
            input: Vec::new(),
            outbox: Outbox::default(),
            exchange: Exchange { start: now, summary: Summary::default(), status: 0, size: 0, fallback: None },
            has_refused: false,
        }
    }

    pub fn is_running(&self, job: Ticket) -> bool {
        self.phase == Phase::Running(job)
    }

    /// Whether a drain waits for it.
    pub fn is_client(&self) -> bool {
        self.service != Service::Status
    }

    /// The room that its unsent response takes.
    pub fn backlog(&self) -> u64 {
        self.outbox.footprint()
    }

    pub fn note_readiness(&mut self, events: EventFlags) {
        self.readiness |= events;
    }

    /// Does all that can be done without waiting.
    pub fn advance(&mut self, services: &mut Services) -> Need {
        for _ in 0..STEPS_PER_TURN {
            match self.step(services) {
                Ok(()) | Err(Errno::INTR) => {}
                Err(Errno::AGAIN) => return Need::Event,
                Err(_) => return Need::Closing,
            }
        }
        Need::AnotherTurn
    }

    fn step(&mut self, services: &mut Services) -> Result<(), Errno> {
        if self.readiness.contains(EventFlags::ERR) {
            return Err(Errno::CONNRESET);
        }
        if !self.outbox.is_empty() {
            return self.send(services.now);
        }
        match self.phase {
            Phase::Idle | Phase::InHead | Phase::InBody => self.receive(services),
            Phase::Running(_) if self.has_lost_client() => Err(Errno::CONNRESET),
            Phase::Running(_) => Err(Errno::AGAIN),
            Phase::Sending { keeps_alive } => self.complete(keeps_alive, services),
            Phase::Lingering => {
                self.input.clear();
                self.read(BODY_READ).map(drop)
            }
        }
    }

    fn has_lost_client(&self) -> bool {
        self.readiness.contains(EventFlags::HUP)
            || self.readiness.contains(EventFlags::RDHUP) && !self.protocol.allows_half_close(self.exchange.status != 0)
    }

    fn send(&mut self, now: Instant) -> Result<(), Errno> {
        if !self.readiness.intersects(EventFlags::OUT | EventFlags::HUP) {
            return Err(Errno::AGAIN);
        }
        let outcome = self.outbox.send(self.socket.as_fd());
        self.readiness.set(EventFlags::OUT, outcome != Err(Errno::AGAIN));
        if outcome.is_ok() && matches!(self.phase, Phase::Running(_) | Phase::Sending { .. }) {
            self.since = now;
        }
        outcome
    }

    fn read(&mut self, size: usize) -> Result<usize, Errno> {
        if !self.readiness.intersects(EventFlags::IN | EventFlags::RDHUP | EventFlags::HUP) {
            return Err(Errno::AGAIN);
        }
        self.input.reserve(size);
        let outcome = rustix::net::recv(&self.socket, spare_capacity(&mut self.input), RecvFlags::empty());
        // A read that leaves room has emptied the socket, which saves the call that would say so.
        self.readiness.set(EventFlags::IN, self.input.len() == self.input.capacity());
        match outcome? {
            (0, _) => Err(Errno::PIPE),
            (count, _) => Ok(count),
        }
    }

    fn receive(&mut self, services: &mut Services) -> Result<(), Errno> {
        let mut unread = &self.input[..];
        let Self { endpoints, outbox, exchange, .. } = self;
        if self.phase == Phase::Idle {
            exchange.start = services.now;
        }
        let reception = Reception { services, endpoints, outbox, summary: &mut exchange.summary };
        let progress = self.protocol.receive(&mut unread, reception);
        self.input.drain(..self.input.len() - unread.len());
        let phase = match progress {
            Ok(Progress::Idle) => Phase::Idle,
            Ok(Progress::InHead) => Phase::InHead,
            Ok(Progress::InBody) => Phase::InBody,
            Ok(Progress::Complete(action)) => {
                self.act(action, services);
                return Ok(());
            }
            Err(refusal) => {
                self.refuse(refusal, services);
                return Ok(());
            }
        };
        if phase != self.phase {
            self.enter(phase, services.now);
        }
        if !self.outbox.is_empty() {
            return Ok(());
        }
        let count = self.read(if phase == Phase::InBody { BODY_READ } else { HEAD_READ })?;
        if phase == Phase::InBody {
            self.since = services.now.min(self.since + Duration::from_secs(count as u64) / MIN_BODY_RATE);
        }
        Ok(())
    }

    fn enter(&mut self, phase: Phase, now: Instant) {
        (self.phase, self.since) = (phase, now);
    }

    fn act(&mut self, action: Action, services: &mut Services) {
        self.input.shrink_to(HEAD_READ);
        match action {
            Action::Answer(answer) => self.answer(answer, services),
            Action::Run(mut job) => {
                let ticket = services.issue_ticket(self.ticket.slot());
                self.exchange.fallback = job.fallback.take();
                self.enter(Phase::Running(ticket), services.now);
                services.metrics.jobs += 1;
                services.pool.submit(ticket, job);
            }
        }
    }

    fn start_response(&mut self, head: Head<'_>, services: &Services) {
        if services.is_draining() {
            self.protocol.close_after_response();
        }
        (self.exchange.status, self.since) = (head.status, services.now);
        self.protocol.start_response(head, services.time.http_date(), &mut self.outbox);
    }

    fn write_body(&mut self, bytes: &[u8]) {
        self.exchange.size += bytes.len() as u64;
        self.protocol.write_body(bytes, &mut self.outbox);
    }

    fn end_response(&mut self, services: &mut Services) {
        let keeps_alive = self.protocol.end_response(&mut self.outbox);
        self.stop_running(keeps_alive, services);
    }

    fn stop_running(&mut self, keeps_alive: bool, services: &mut Services) {
        services.metrics.jobs -= usize::from(matches!(self.phase, Phase::Running(_)));
        self.enter(Phase::Sending { keeps_alive }, services.now);
    }

    fn answer(&mut self, answer: Answer, services: &mut Services) {
        self.start_response(answer.head(), services);
        match answer.content {
            Content::Bytes(bytes) => self.write_body(&bytes),
            Content::File(file, range) => {
                self.exchange.size = range.end - range.start;
                self.protocol.write_file(file, range, &mut self.outbox);
            }
        }
        self.end_response(services);
    }

    /// Answers with an error. A response that has begun is cut short instead, so that it cannot pass for complete.
    pub fn refuse(&mut self, Refusal(status): Refusal, services: &mut Services) {
        self.has_refused = true;
        self.protocol.close_after_response();
        if self.exchange.status == 0 {
            self.answer(Answer::bare(status), services)
        } else {
            self.stop_running(false, services)
        }
    }

    /// Takes a part of the running job's response.
    pub fn take_frame(&mut self, Frame { head, body, .. }: &Frame<'_>, services: &mut Services) {
        if head.flags.contains(Flags::DECLINED) {
            let fallback = self.exchange.fallback.take();
            return self.answer(fallback.map_or_else(|| Answer::bare(404), |answer| *answer), services);
        }
        if self.outbox.is_empty() {
            self.since = services.now;
        }
        if head.status != 0 {
            self.start_response(*head, services);
        }
        self.write_body(body);
        if head.flags.contains(Flags::LAST) {
            self.end_response(services);
        }
    }

    /// Goes on from a response that has been sent.
    fn complete(&mut self, keeps_alive: bool, services: &mut Services) -> Result<(), Errno> {
        self.record(services);
        self.enter(if keeps_alive { Phase::Idle } else { Phase::Lingering }, services.now);
        match keeps_alive {
            true => Ok(()),
            false if self.has_refused || !self.input.is_empty() => rustix::net::shutdown(&self.socket, Shutdown::Write),
            false => Err(Errno::SHUTDOWN),
        }
    }

    fn record(&mut self, services: &mut Services) {
        let Exchange { start, summary, status, size, fallback } = &mut self.exchange;
        let (status, size, duration) = (mem::take(status), mem::take(size), services.now - *start);
        *fallback = None;
        if self.service == Service::Status {
            return;
        }
        let status = if status == 0 { CLIENT_LEFT } else { status };
        services.metrics.count(status, size, duration);
        if let Some(log) = &mut services.access_log {
            if summary.client.is_empty() {
                summary.client = self.endpoints.client.address.clone().into();
            }
            log.add(&mem::take(summary), &services.time, status, size, duration);
        }
    }

    /// Gives up on a client that has taken too long. On a server that is full, an idle one makes way for a new one.
    pub fn check_time(&mut self, is_server_full: bool, services: &mut Services) -> Need {
        let limits = &services.limits;
        let patience = match self.phase {
            _ if !self.outbox.is_empty() => limits.send_timeout,
            Phase::Idle if services.is_draining() || is_server_full => IDLE_GRACE,
            Phase::Idle => limits.idle_timeout,
            Phase::InHead => limits.header_timeout,
            Phase::InBody => limits.body_timeout,
            Phase::Lingering => LINGER,
            Phase::Running(_) | Phase::Sending { .. } => return Need::Event,
        };
        if services.now - self.since < patience {
            Need::Event
        } else if matches!(self.phase, Phase::InHead | Phase::InBody) && self.outbox.is_empty() {
            self.refuse(Refusal::TOO_SLOW, services);
            self.advance(services)
        } else {
            Need::Closing
        }
    }

    pub fn close(mut self, services: &mut Services) {
        if let Phase::Running(job) = self.phase {
            services.pool.abandon(job);
            self.stop_running(false, services);
        }
        if matches!(self.phase, Phase::Sending { .. }) {
            self.record(services);
        }
    }
}
