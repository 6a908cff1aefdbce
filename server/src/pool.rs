//! The worker processes, and the queues that they take their jobs from.
//!
//! A queue is a socket of messages whose reading end its workers share. The system wakes one idle worker for each
//! message, and a busy one takes the next without sleeping. A reload makes a new queue with new workers; the old ones
//! finish what is on theirs, find it closed, and exit.

use std::collections::VecDeque;
use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;
use rustix::io::Errno;
use rustix::net::{
    AddressFamily, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, Shutdown, SocketFlags, SocketType,
};
use rustix::process::{Pid, Signal, WaitOptions, WaitStatus};
use slab::Slab;

use crate::exchange::{Job, Refusal};
use crate::front::Ticket;
use crate::system::{self, Seat};
use crate::worker::{Worker, resident_size};
use crate::{Limits, log};

/// How long to wait after a worker has failed to start.
const RETRY_DELAY: Duration = Duration::from_secs(1);
const REPLY_READ: usize = 192 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// It takes over once all of its workers have started.
    Starting,
    Serving,
    Closed,
}

struct Queue {
    sender: OwnedFd,
    receiver: OwnedFd,
    stage: Stage,
    /// When a worker last failed to start, unless one has started since.
    failed_at: Option<Instant>,
}

pub struct Process {
    id: Pid,
    queue: usize,
    seat: Seat,
    pub replies: OwnedFd,
    /// What has been read of its replies and not yet handled.
    pub input: Vec<u8>,
    is_ready: bool,
    /// The job that it was last seen to hold, and since when.
    seen: (u64, Instant),
    is_timed_out: bool,
    /// A job whose client has to catch up before more is read.
    pub paused_for: Option<Ticket>,
}

/// Which side of a fork this is.
pub enum Forked {
    /// With the new process's key.
    Front(usize),
    Worker(Box<Worker>),
}

pub struct Pool {
    size: usize,
    queues: Slab<Queue>,
    pub processes: Slab<Process>,
    /// The jobs that are on no queue yet.
    backlog: VecDeque<(Ticket, Job)>,
    /// The jobs that no worker will answer.
    pub failures: Vec<(Ticket, Refusal)>,
    pub retirements: u64,
    pub deaths: u64,
    pub reloads: u64,
}

fn socket_pair(kind: SocketType) -> io::Result<(OwnedFd, OwnedFd)> {
    Ok(rustix::net::socketpair(AddressFamily::UNIX, kind, SocketFlags::CLOEXEC, None)?)
}

impl Queue {
    fn new(stage: Stage) -> io::Result<Self> {
        let (sender, receiver) = socket_pair(SocketType::SEQPACKET)?;
        Ok(Self { sender, receiver, stage, failed_at: None })
    }

    /// The message is what [`Worker::accept`] reads.
    fn push(&self, ticket: Ticket, Job { variables, body, fallback: _ }: &Job) -> Result<(), Errno> {
        let (id, size) = (ticket.0.to_ne_bytes(), variables.len().to_ne_bytes());
        let parts = [&id, &size, &variables[..], &body.memory[..]].map(IoSlice::new);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let (file, mut control) = (body.file.as_ref().map(AsFd::as_fd), SendAncillaryBuffer::new(&mut space));
        if file.is_some() {
            control.push(SendAncillaryMessage::ScmRights(file.as_slice()));
        }
        rustix::net::sendmsg(&self.sender, &parts, &mut control, SendFlags::DONTWAIT | SendFlags::NOSIGNAL).map(drop)
    }

    fn take_back(&self) -> Option<Ticket> {
        let mut id = [0; 8];
        let (count, _) = rustix::net::recv(&self.receiver, &mut id, RecvFlags::DONTWAIT).ok()?;
        (count > 0).then(|| Ticket(u64::from_ne_bytes(id)))
    }

    fn has_jobs(&self) -> bool {
        rustix::io::ioctl_fionread(&self.receiver).is_ok_and(|size| size > 0)
    }

    fn close(&mut self) {
        self.stage = Stage::Closed;
        _ = rustix::net::shutdown(&self.sender, Shutdown::Write);
    }
}

impl Process {
    /// Reads more of its replies, and says how much.
    pub fn read(&mut self) -> Result<usize, Errno> {
        self.input.reserve(REPLY_READ);
        Ok(rustix::net::recv(&self.replies, spare_capacity(&mut self.input), RecvFlags::DONTWAIT)?.0)
    }

    /// Kills it with whatever it has started.
    fn kill(&self) {
        _ = rustix::process::kill_process_group(self.id, Signal::KILL);
        _ = rustix::process::kill_process(self.id, Signal::KILL);
    }
}

impl Pool {
    pub fn new(size: usize) -> io::Result<Self> {
        Ok(Self {
            size,
            queues: Slab::from_iter([(0, Queue::new(Stage::Serving)?)]),
            processes: Slab::new(),
            backlog: VecDeque::new(),
            failures: Vec::new(),
            retirements: 0,
            deaths: 0,
            reloads: 0,
        })
    }

    fn all(&self) -> impl Iterator<Item = &Process> {
        self.processes.iter().map(|(_, process)| process)
    }

    fn members(&self, queue: usize) -> impl Iterator<Item = &Process> {
        self.all().filter(move |process| process.queue == queue)
    }

    fn queue_at(&self, stage: Stage) -> Option<usize> {
        self.queues.iter().find(|(_, queue)| queue.stage == stage).map(|(key, _)| key)
    }

    fn close_queue_at(&mut self, stage: Stage) {
        self.queue_at(stage).into_iter().for_each(|key| self.queues[key].close());
    }

    pub fn ready_workers(&self) -> usize {
        self.all().filter(|process| process.is_ready).count()
    }

    pub fn busy_workers(&self) -> usize {
        self.all().filter(|process| process.seat.job() != 0).count()
    }

    pub fn resident_size(&self) -> u64 {
        self.all().filter_map(|process| resident_size(process.id)).sum()
    }

    fn has_failed(&self, queue: usize) -> bool {
        self.queues[queue].failed_at.is_some() && !self.members(queue).any(|process| process.is_ready)
    }

    /// Whether there is no worker to wait for, because they fail to start.
    pub fn is_failing(&self) -> bool {
        self.queue_at(Stage::Serving).is_none_or(|queue| self.has_failed(queue))
    }

    /// Whether every worker has ended, and no other is to start.
    pub fn is_finished(&self) -> bool {
        self.queues.is_empty()
    }

    /// The job waits for [`Pool::dispatch`], so that the front reads a whole batch before a worker can preempt it.
    pub fn submit(&mut self, ticket: Ticket, job: Job) {
        self.backlog.push_back((ticket, job));
    }

    /// Moves jobs onto the queue until it is full.
    pub fn dispatch(&mut self) {
        if self.backlog.is_empty() {
            return;
        }
        let queue = self.queue_at(Stage::Serving).filter(|&queue| !self.has_failed(queue));
        while let Some((ticket, job)) = self.backlog.front() {
            match queue.map(|queue| self.queues[queue].push(*ticket, job)) {
                Some(Ok(())) => {}
                Some(Err(Errno::AGAIN)) => break,
                None | Some(Err(_)) => self.failures.push((*ticket, Refusal::UNAVAILABLE)),
            }
            self.backlog.pop_front();
        }
    }

    /// Drops a job whose client has left, or tells the worker that holds it.
    pub fn abandon(&mut self, job: Ticket) {
        self.backlog.retain(|(ticket, _)| *ticket != job);
        self.all().filter(|process| process.seat.job() == job.0).for_each(|process| process.seat.abandon(job.0));
    }

    /// Starts a new set of workers, to take over when all are ready.
    pub fn reload(&mut self) -> io::Result<()> {
        self.close_queue_at(Stage::Starting);
        self.queues.insert(Queue::new(Stage::Starting)?);
        Ok(())
    }

    /// Has every worker exit once it is out of work.
    pub fn close(&mut self) {
        self.queues.iter_mut().for_each(|(_, queue)| queue.close());
    }

    pub fn kill_all(&self) {
        self.all().for_each(Process::kill);
    }

    /// Says whether this completes a set of workers.
    pub fn note_ready(&mut self, key: usize) -> bool {
        self.processes[key].is_ready = true;
        let queue = self.processes[key].queue;
        self.queues[queue].failed_at = None;
        let is_complete = self.members(queue).filter(|process| process.is_ready).count() == self.size;
        if is_complete && self.queues[queue].stage == Stage::Starting {
            self.close_queue_at(Stage::Serving);
            self.queues[queue].stage = Stage::Serving;
            self.reloads += 1;
            log("reloaded");
        }
        is_complete
    }

    /// Kills the workers that have held one job for too long.
    pub fn enforce_timeout(&mut self, timeout: Duration, now: Instant) {
        for (_, process) in &mut self.processes {
            let job = process.seat.job();
            if job == 0 || job != process.seen.0 {
                process.seen = (job, now);
            } else if now - process.seen.1 >= timeout && !std::mem::replace(&mut process.is_timed_out, true) {
                log(format_args!("worker {} has passed Server.RequestTimeout", process.id));
                process.kill();
            }
        }
    }

    /// The key of a process that has ended, and how it did.
    pub fn next_exit(&self) -> Option<(usize, WaitStatus)> {
        // As a container's first process, the server also inherits orphans.
        std::iter::from_fn(|| rustix::process::wait(WaitOptions::NOHANG).ok()?)
            .find_map(|(id, status)| Some((self.processes.iter().find(|(_, process)| process.id == id)?.0, status)))
    }

    /// Forgets a process that has ended, and whose replies have all been handled.
    pub fn bury(&mut self, key: usize, status: WaitStatus, now: Instant) {
        let Process { id, queue, seat, is_ready, is_timed_out, .. } = self.processes.remove(key);
        let refusal = if is_timed_out { Refusal::WORKER_TOO_SLOW } else { Refusal::WORKER_DIED };
        self.failures.extend((seat.job() != 0).then(|| (Ticket(seat.job()), refusal)));
        match (status.exit_status(), status.terminating_signal()) {
            (Some(0), _) if is_ready => return self.retirements += 1,
            (_, Some(signal)) => log(format_args!("worker {id} was killed by signal {signal}")),
            (code, _) => log(format_args!("worker {id} exited with status {}", code.unwrap_or_default())),
        }
        self.deaths += 1;
        if !is_ready {
            self.note_failed_start(queue, now);
        }
    }

    fn note_failed_start(&mut self, queue: usize, now: Instant) {
        self.queues[queue].failed_at = Some(now);
        if self.queues[queue].stage == Stage::Starting {
            log("the reload has failed, and the old workers go on");
            self.queues[queue].close();
        }
        if self.has_failed(queue) {
            let stranded = std::iter::from_fn(|| self.queues[queue].take_back());
            self.failures.extend(stranded.map(|ticket| (ticket, Refusal::UNAVAILABLE)));
        }
    }

    /// Starts one worker, if one is missing.
    pub fn replenish(&mut self, limits: &Limits, now: Instant) -> Option<Forked> {
        let processes = &self.processes;
        let count = |key| processes.iter().filter(|(_, process)| process.queue == key).count();
        self.queues.retain(|key, queue| queue.stage != Stage::Closed || count(key) > 0 || queue.has_jobs());
        let (queue, _) = self.queues.iter().find(|&(key, queue)| {
            let wanted = if queue.stage == Stage::Closed { 1 } else { self.size };
            count(key) < wanted && queue.failed_at.is_none_or(|time| now - time >= RETRY_DELAY)
        })?;
        let forked = self.spawn(queue, limits, now).inspect_err(|error| {
            log(format_args!("cannot start a worker: {error}"));
            self.note_failed_start(queue, now);
        });
        forked.ok()
    }

    fn spawn(&mut self, queue: usize, limits: &Limits, now: Instant) -> io::Result<Forked> {
        let ((replies, other_end), seat) = (socket_pair(SocketType::STREAM)?, Seat::new()?);
        let jobs = self.queues[queue].receiver.try_clone()?;
        let Some(id) = system::fork()? else {
            system::limit_spare_memory();
            return Ok(Forked::Worker(Worker::new(jobs, other_end, seat, limits).into()));
        };
        Ok(Forked::Front(self.processes.insert(Process {
            id,
            queue,
            seat,
            replies,
            input: Vec::new(),
            is_ready: false,
            seen: (0, now),
            is_timed_out: false,
            paused_for: None,
        })))
    }
}
