//! The front's event loop: connections, workers' replies, signals and the clock.

use std::mem;
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;
use rustix::event::epoll::{self, EventData, EventFlags};
use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, Signal};
use rustix::time::{Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec};
use slab::Slab;

use crate::access_log::{AccessLog, Timestamp};
use crate::connection::{Connection, Need};
use crate::listener::{Listener, Service};
use crate::metrics::Metrics;
use crate::pool::{Forked, Pool};
use crate::reply::{Flags, Frame};
use crate::site::Site;
use crate::system::Signals;
use crate::{Limits, Options, Worker, log, manager};

/// How often time-outs are checked, the log is written and what is known of the disk is forgotten.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 250_000_000 };
const EVENTS_PER_WAIT: usize = 256;

/// Names a connection or one of its jobs: the connection's slot, and a serial that tells it from the slot's earlier
/// users. It is never zero.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket(pub u64);

impl Ticket {
    const SLOT_BITS: u32 = 25;
    /// With the slot, this leaves the top bits to [`Source`].
    const SERIALS: u64 = 1 << 36;

    pub fn slot(self) -> usize {
        (self.0 & ((1 << Self::SLOT_BITS) - 1)) as usize
    }
}

/// What an event comes from.
#[derive(Clone, Copy)]
enum Source {
    Connection(Ticket),
    Listeners,
    Worker(usize),
    Signals,
    Clock,
}

impl Source {
    const SHIFT: u32 = 61;

    fn encode(self) -> EventData {
        let (kind, payload) = match self {
            Self::Connection(ticket) => (0, ticket.0),
            Self::Listeners => (1, 0),
            Self::Worker(key) => (2, key as u64),
            Self::Signals => (3, 0),
            Self::Clock => (4, 0),
        };
        EventData::new_u64(kind << Self::SHIFT | payload)
    }

    fn decode(data: EventData) -> Self {
        let payload = data.u64() & ((1 << Self::SHIFT) - 1);
        match data.u64() >> Self::SHIFT {
            0 => Self::Connection(Ticket(payload)),
            1 => Self::Listeners,
            2 => Self::Worker(payload as usize),
            3 => Self::Signals,
            _ => Self::Clock,
        }
    }
}

/// What all connections share.
pub struct Services {
    pub limits: Limits,
    pub site: Site,
    pub pool: Pool,
    pub metrics: Metrics,
    pub access_log: Option<AccessLog>,
    /// As of the loop's last waking.
    pub now: Instant,
    /// As of the last tick.
    pub time: Timestamp,
    /// When a drain gives up.
    drain_deadline: Option<Instant>,
    serial: u64,
}

impl Services {
    pub fn new(options: &Options, site: Site, access_log: Option<AccessLog>) -> std::io::Result<Self> {
        Ok(Self {
            limits: options.limits,
            site,
            pool: Pool::new(options.workers)?,
            metrics: Metrics::default(),
            access_log,
            now: Instant::now(),
            time: Timestamp::now(),
            drain_deadline: None,
            serial: 0,
        })
    }

    pub fn is_draining(&self) -> bool {
        self.drain_deadline.is_some()
    }

    pub fn issue_ticket(&mut self, slot: usize) -> Ticket {
        self.serial = self.serial % (Ticket::SERIALS - 1) + 1;
        Ticket(self.serial << Ticket::SLOT_BITS | slot as u64)
    }
}

struct Front<Load> {
    load: Load,
    poller: OwnedFd,
    clock: OwnedFd,
    signals: Signals,
    listeners: Vec<Listener>,
    /// Whether some client has been left waiting to be accepted.
    is_full: bool,
    connections: Slab<Connection>,
    /// The connections that have more to do, and will get no event for it.
    unfinished: Vec<Ticket>,
    /// Whether a worker may be missing.
    is_short_of_workers: bool,
    services: Services,
}

/// Serves until it is told to stop, and then gives nothing. In each worker process that it forks, it returns at once
/// with that worker. So the process must have no other thread.
///
/// `load` gives the options, at the start and for each reload. The addresses and the number of workers stay the first.
pub fn run(mut load: impl FnMut() -> Result<Options, String>) -> Result<Option<Worker>, String> {
    let options = load()?;
    let descriptors = rustix::process::getrlimit(Resource::Nofile);
    _ = rustix::process::setrlimit(Resource::Nofile, Rlimit { current: descriptors.maximum, ..descriptors });
    let worker = Front::new(&options, load).and_then(|mut front| front.run().map_err(|error| error.to_string()));
    // Scripts and their children may use `select`, which knows only small descriptors.
    _ = rustix::process::setrlimit(Resource::Nofile, descriptors);
    worker
}

fn open_site(options: &Options) -> Result<(Site, Option<AccessLog>), String> {
    let site = Site::new(options).map_err(|error| format!("cannot serve {}: {error}", options.root.display()))?;
    let open = |path| AccessLog::open(path).map_err(|error| format!("cannot open {}: {error}", path.display()));
    Ok((site, options.access_log.as_deref().map(open).transpose()?))
}

fn bind_listeners(options: &Options) -> Result<Vec<Listener>, String> {
    let wanted =
        [(&options.http, Service::Site), (&options.fastcgi, Service::FastCgi), (&options.status, Service::Status)];
    let bind = |name: &str, service| {
        Listener::bind(name, service).map_err(|error| format!("cannot listen on {name}: {error}"))
    };
    wanted.into_iter().filter_map(|(name, service)| Some(bind(name.as_ref()?, service))).collect()
}

impl<Load: FnMut() -> Result<Options, String>> Front<Load> {
    fn new(options: &Options, load: Load) -> Result<Self, String> {
        let ((site, access_log), listeners) = (open_site(options)?, bind_listeners(options)?);
        let assemble = || -> std::io::Result<Self> {
            let services = Services::new(options, site, access_log)?;
            Ok(Self {
                load,
                poller: epoll::create(epoll::CreateFlags::CLOEXEC)?,
                clock: rustix::time::timerfd_create(
                    TimerfdClockId::Monotonic,
                    TimerfdFlags::CLOEXEC | TimerfdFlags::NONBLOCK,
                )?,
                signals: Signals::catch(&[Signal::CHILD, Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM])?,
                listeners,
                is_full: false,
                connections: Slab::new(),
                unfinished: Vec::new(),
                is_short_of_workers: true,
                services,
            })
        };
        assemble().map_err(|error| error.to_string())
    }

    fn watch(&self, descriptor: impl AsFd, source: Source, events: EventFlags) -> Result<(), Errno> {
        epoll::add(&self.poller, descriptor, source.encode(), events)
    }

    fn start(&self) -> Result<(), Errno> {
        let schedule = Itimerspec { it_interval: TICK, it_value: TICK };
        rustix::time::timerfd_settime(&self.clock, TimerfdTimerFlags::empty(), &schedule)?;
        self.watch(&self.clock, Source::Clock, EventFlags::IN)?;
        self.watch(&self.signals, Source::Signals, EventFlags::IN)?;
        for listener in &self.listeners {
            self.watch(&listener.socket, Source::Listeners, EventFlags::IN | EventFlags::ET)?;
            log(listener);
        }
        Ok(())
    }

    fn run(&mut self) -> Result<Option<Worker>, Errno> {
        self.start()?;
        let mut events = Vec::with_capacity(EVENTS_PER_WAIT);
        loop {
            if let Some(worker) = self.replenish()? {
                return Ok(Some(worker));
            }
            self.services.pool.dispatch();
            self.report_failures();
            if self.has_drained() {
                self.services.access_log.iter_mut().for_each(AccessLog::flush);
                return Ok(None);
            }
            let no_wait = (!self.unfinished.is_empty()).then_some(&Timespec { tv_sec: 0, tv_nsec: 0 });
            rustix::io::retry_on_intr(|| epoll::wait(&self.poller, spare_capacity(&mut events), no_wait))?;
            self.services.now = Instant::now();
            let unfinished = mem::take(&mut self.unfinished);
            events.drain(..).for_each(|event| self.handle(Source::decode(event.data), event.flags));
            unfinished.into_iter().for_each(|ticket| self.handle(Source::Connection(ticket), EventFlags::empty()));
        }
    }

    fn handle(&mut self, source: Source, events: EventFlags) {
        match source {
            Source::Connection(ticket) => {
                if let Some(connection) = self.connections.get_mut(ticket.slot()).filter(|found| found.ticket == ticket)
                {
                    connection.note_readiness(events);
                    self.advance(ticket.slot());
                }
            }
            Source::Listeners => self.accept(),
            Source::Worker(key) => _ = self.read_replies(key),
            Source::Signals => self.take_signals(),
            Source::Clock => self.tick(),
        }
    }

    /// Starts the workers that are missing. In each of them, it gives that worker.
    fn replenish(&mut self) -> Result<Option<Worker>, Errno> {
        while self.is_short_of_workers {
            match self.services.pool.replenish(&self.services.limits, self.services.now) {
                Some(Forked::Worker(worker)) => return Ok(Some(*worker)),
                Some(Forked::Front(key)) => self.watch_worker(key)?,
                None => self.is_short_of_workers = false,
            }
        }
        Ok(None)
    }

    fn watch_worker(&self, key: usize) -> Result<(), Errno> {
        self.watch(&self.services.pool.processes[key].replies, Source::Worker(key), EventFlags::IN)
    }

    fn ignore_worker(&self, key: usize) {
        _ = epoll::delete(&self.poller, &self.services.pool.processes[key].replies);
    }

    fn accept(&mut self) {
        self.is_full = false;
        for index in 0..self.listeners.len() {
            while self.accept_one(index) {}
        }
    }

    /// Says whether there may be another.
    fn accept_one(&mut self, index: usize) -> bool {
        let listener = &self.listeners[index];
        let has_room =
            self.connections.len() < self.services.limits.max_connections || listener.service == Service::Status;
        let (socket, endpoints) = match has_room.then(|| listener.accept()) {
            Some(Ok(accepted)) => accepted,
            Some(Err(Errno::AGAIN)) => return false,
            Some(Err(Errno::CONNABORTED | Errno::INTR)) => return true,
            None | Some(Err(_)) => {
                self.is_full = true;
                return false;
            }
        };
        let ticket = self.services.issue_ticket(self.connections.vacant_key());
        let events = EventFlags::IN | EventFlags::OUT | EventFlags::RDHUP | EventFlags::ET;
        if self.watch(&socket, Source::Connection(ticket), events).is_ok() {
            self.connections.insert(Connection::new(ticket, socket, listener.service, endpoints, self.services.now));
            self.services.metrics.connections += 1;
        }
        true
    }

    fn advance(&mut self, slot: usize) {
        let need = self.connections[slot].advance(&mut self.services);
        self.attend(slot, need);
    }

    fn attend(&mut self, slot: usize, need: Need) {
        match need {
            Need::Event => {}
            Need::AnotherTurn => self.unfinished.push(self.connections[slot].ticket),
            Need::Closing => {
                self.connections.remove(slot).close(&mut self.services);
                self.services.metrics.connections -= 1;
            }
        }
    }

    /// The connection that waits for a job.
    fn client_of(&self, job: Ticket) -> Option<&Connection> {
        self.connections.get(job.slot()).filter(|connection| connection.is_running(job))
    }

    /// Reads from a worker once, and says whether there was anything.
    fn read_replies(&mut self, key: usize) -> bool {
        let Some(process) = self.services.pool.processes.get_mut(key) else { return false };
        match process.read() {
            Ok(1..) => {}
            Err(Errno::AGAIN | Errno::INTR) => return false,
            // It is exiting, and a signal will say when it has.
            Ok(0) | Err(_) => {
                self.ignore_worker(key);
                return false;
            }
        }
        let mut input = mem::take(&mut process.input);
        let mut unread = &input[..];
        while let Some(frame) = Frame::decode(&mut unread) {
            self.take_frame(key, &frame);
        }
        input.drain(..input.len() - unread.len());
        self.services.pool.processes[key].input = input;
        true
    }

    fn take_frame(&mut self, key: usize, frame: &Frame<'_>) {
        let job = Ticket(frame.job);
        if frame.head.flags.contains(Flags::READY) {
            if self.services.pool.note_ready(key) {
                manager::notify("READY=1");
            }
        } else if self.client_of(job).is_none() {
            self.services.pool.abandon(job);
        } else {
            self.connections[job.slot()].take_frame(frame, &mut self.services);
            self.advance(job.slot());
            if self.client_of(job).is_some_and(|client| client.backlog() > self.services.limits.max_response_buffer) {
                self.services.pool.processes[key].paused_for = Some(job);
                self.ignore_worker(key);
            }
        }
    }

    fn resume_workers(&mut self) {
        let has_caught_up = |job| self.client_of(job).is_none_or(|client| client.backlog() == 0);
        let processes = self.services.pool.processes.iter();
        for key in Vec::from_iter(
            processes.filter_map(|(key, process)| process.paused_for.is_some_and(has_caught_up).then_some(key)),
        ) {
            if self.watch_worker(key).is_ok() {
                self.services.pool.processes[key].paused_for = None;
            }
        }
    }

    fn report_failures(&mut self) {
        while let Some((job, refusal)) = self.services.pool.failures.pop() {
            if self.client_of(job).is_some() {
                self.connections[job.slot()].refuse(refusal, &mut self.services);
                self.advance(job.slot());
            }
        }
    }

    fn take_signals(&mut self) {
        while let Some(signal) = self.signals.take() {
            match signal {
                Signal::CHILD => self.reap(),
                Signal::HUP if self.services.is_draining() => {}
                Signal::HUP => self.reload().unwrap_or_else(|error| log(format_args!("cannot reload: {error}"))),
                _ => self.drain(),
            }
        }
        self.is_short_of_workers = true;
    }

    fn reap(&mut self) {
        while let Some((key, status)) = self.services.pool.next_exit() {
            while self.read_replies(key) {}
            self.ignore_worker(key);
            self.services.pool.bury(key, status, self.services.now);
        }
    }

    fn reload(&mut self) -> Result<(), String> {
        let options = (self.load)()?;
        let services = &mut self.services;
        services.access_log.iter_mut().for_each(AccessLog::flush);
        (services.site, services.access_log) = open_site(&options)?;
        services.limits = options.limits;
        services.pool.reload().map_err(|error| error.to_string())
    }

    /// Stops taking clients. A second signal ends the wait for the others.
    fn drain(&mut self) {
        let is_repeated = self.services.is_draining();
        let patience = if is_repeated { Duration::ZERO } else { self.services.limits.drain_timeout };
        self.services.drain_deadline = Some(self.services.now + patience);
        if !is_repeated {
            manager::notify("STOPPING=1");
            self.accept();
            self.listeners.retain(|listener| listener.service == Service::Status);
        }
    }

    fn has_drained(&mut self) -> bool {
        let Some(deadline) = self.services.drain_deadline else { return false };
        let pool = &mut self.services.pool;
        if self.services.now >= deadline {
            log("stopping without waiting any longer");
            pool.kill_all();
            return true;
        }
        if self.connections.iter().any(|(_, connection)| connection.is_client()) {
            return false;
        }
        pool.close();
        pool.is_finished()
    }

    fn tick(&mut self) {
        _ = rustix::io::read(&self.clock, &mut [0; 8]);
        let services = &mut self.services;
        services.time = Timestamp::now();
        services.site.forget_scripts();
        services
            .limits
            .request_timeout
            .into_iter()
            .for_each(|limit| services.pool.enforce_timeout(limit, services.now));
        for slot in Vec::from_iter(self.connections.iter().map(|(slot, _)| slot)) {
            let connection = &mut self.connections[slot];
            let need = connection.check_time(self.is_full, &mut self.services);
            self.attend(slot, need);
        }
        if self.is_full {
            self.accept();
        }
        self.resume_workers();
        self.is_short_of_workers = true;
        self.services.access_log.iter_mut().for_each(AccessLog::flush);
    }
}
