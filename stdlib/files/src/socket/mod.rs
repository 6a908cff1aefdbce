//! Streams over sockets.

mod endpoint;
pub(crate) mod functions;
pub(crate) mod hosts;
pub(crate) mod persistent;
pub(crate) mod tls;

use std::io;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use howdah_ext_api::linked::*;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::net::{RecvFlags, SendFlags, recv, send};

pub(crate) use self::endpoint::{AS_CLIENT, Endpoint, Role, host_of, secured, security_method};
use crate::device::Device;
use crate::stream::{Origin, Stream};

/// A socket whose blocking calls give up after a time.
pub struct Socket {
    pub descriptor: OwnedFd,
    pub(crate) blocks: bool,
    pub(crate) has_timed_out: bool,
    timeout: Option<Duration>,
    /// The name that the peer's certificate must have.
    pub(crate) host: Str,
    pub(crate) tls: Option<Box<tls::Tls>>,
    /// For a listener, the `STREAM_CRYPTO_METHOD_*` by which it secures its clients.
    client_security: Option<i64>,
}

/// A time limit in seconds. A negative one is none.
fn time_limit(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok()
}

/// The `default_socket_timeout` setting.
pub(crate) fn default_timeout(cx: &Context) -> f64 {
    Value::from(cx.setting("default_socket_timeout")).to_int_silently() as f64
}

/// Waits until a socket is ready. A signal ends the wait only if `is_interruptible`.
fn wait(
    descriptor: &OwnedFd,
    readiness: PollFlags,
    limit: Option<Duration>,
    is_interruptible: bool,
) -> rustix::io::Result<()> {
    let start = Instant::now();
    loop {
        let left = limit.and_then(|limit| Timespec::try_from(limit.saturating_sub(start.elapsed())).ok());
        match poll(&mut [PollFd::new(descriptor, readiness)], left.as_ref()) {
            Ok(0) => return Err(Errno::TIMEDOUT),
            Err(Errno::INTR) if !is_interruptible => {}
            outcome => return outcome.map(drop),
        }
    }
}

impl Socket {
    /// A stream of the named type, with the default timeout.
    pub fn stream(cx: &Context, descriptor: OwnedFd, type_name: &'static str) -> Stream {
        let socket = Self {
            descriptor,
            blocks: true,
            has_timed_out: false,
            timeout: time_limit(default_timeout(cx)),
            host: Str::empty(),
            tls: None,
            client_security: None,
        };
        Stream::new(Device::Socket(socket), Origin::Socket(type_name), "r+".into(), None)
    }

    pub(crate) fn set_timeout(&mut self, seconds: f64) {
        (self.timeout, self.has_timed_out) = (time_limit(seconds), false);
    }

    /// Makes a call that never blocks, and if the socket should, repeats it whenever that is ready.
    fn transfer(
        &mut self,
        readiness: PollFlags,
        mut call: impl FnMut(&OwnedFd) -> rustix::io::Result<usize>,
    ) -> io::Result<usize> {
        self.has_timed_out = false;
        loop {
            match call(&self.descriptor) {
                Err(Errno::WOULDBLOCK) if self.blocks => {}
                outcome => return Ok(outcome?),
            }
            let waited = wait(&self.descriptor, readiness, self.timeout, false);
            self.has_timed_out = waited == Err(Errno::TIMEDOUT);
            waited?;
        }
    }

    pub(crate) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.transfer(PollFlags::IN, |socket| Ok(recv(socket, &mut *buffer, RecvFlags::DONTWAIT)?.0))
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.transfer(PollFlags::OUT, |socket| send(socket, bytes, SendFlags::DONTWAIT | SendFlags::NOSIGNAL))
    }

    /// Whether the other end has gone, and left nothing to read.
    pub(crate) fn is_hung_up(&self) -> bool {
        wait(&self.descriptor, PollFlags::IN, Some(Duration::ZERO), false).is_ok()
            && !matches!(
                recv(&self.descriptor, &mut [0; 1], RecvFlags::PEEK | RecvFlags::DONTWAIT),
                Ok((1.., _)) | Err(Errno::WOULDBLOCK)
            )
    }
}
