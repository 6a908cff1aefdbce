//! What a server is told to do.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use crate::Entry;

/// Says what an authoritative repo has at a path.
pub type StoredScripts = Rc<dyn Fn(&Path) -> Option<Entry>>;

/// Which script takes a path that names no file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Routing {
    /// The root's `index.php`.
    FrontController,
    /// The nearest index above the path, as with `php -S`.
    NearestIndex,
    /// As [`Self::NearestIndex`], but a router script sees every request first, and may decline it.
    Router(PathBuf),
    /// A script that stays running. It also takes the place of every other script.
    WorkerScript(PathBuf),
}

/// A server's configuration. An address is `HOST:PORT`, or `unix:PATH`.
#[derive(Clone)]
pub struct Options {
    pub root: PathBuf,
    pub routing: Routing,
    /// These take the place of the scripts on disk.
    pub stored_scripts: Option<StoredScripts>,
    pub http: Option<String>,
    pub fastcgi: Option<String>,
    /// Where health and metrics are served.
    pub status: Option<String>,
    pub workers: usize,
    /// A file, or `-` for standard error.
    pub access_log: Option<PathBuf>,
    pub limits: Limits,
}

impl Options {
    /// A worker for each core, but at least two, and no address yet.
    pub fn new(root: PathBuf) -> Self {
        Self {
            root,
            routing: Routing::FrontController,
            stored_scripts: None,
            http: None,
            fastcgi: None,
            status: None,
            workers: std::thread::available_parallelism().map_or(2, |cores| cores.get().max(2)),
            access_log: None,
            limits: Limits::default(),
        }
    }
}

/// The `Server.*` settings.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub max_header_size: usize,
    pub max_body_size: u64,
    /// How much of a response may wait for a slow client before its script has to.
    pub max_response_buffer: u64,
    pub max_connections: usize,
    /// After this many requests a worker is replaced.
    pub max_requests: Option<u64>,
    /// Past this resident size a worker is replaced.
    pub max_memory: Option<u64>,
    pub header_timeout: Duration,
    pub body_timeout: Duration,
    pub send_timeout: Duration,
    pub idle_timeout: Duration,
    /// After this long on one request a worker is killed.
    pub request_timeout: Option<Duration>,
    pub drain_timeout: Duration,
    /// Whether a symbolic link may lead out of the root.
    pub follows_symlinks: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_header_size: 32 << 10,
            max_body_size: 64 << 20,
            max_response_buffer: 256 << 20,
            max_connections: 10_000,
            max_requests: None,
            max_memory: Some(512 << 20),
            header_timeout: Duration::from_secs(20),
            body_timeout: Duration::from_secs(30),
            send_timeout: Duration::from_secs(60),
            idle_timeout: Duration::from_secs(75),
            request_timeout: None,
            drain_timeout: Duration::from_secs(30),
            follows_symlinks: false,
        }
    }
}

/// A setting's name, its range, and how it is stored.
type Setting = (&'static str, u64, u64, fn(&mut Limits, u64));

const DAY: u64 = 24 * 60 * 60;
const ANY: u64 = i64::MAX as u64;

fn unless_zero(number: u64) -> Option<u64> {
    (number > 0).then_some(number)
}

const SETTINGS: [Setting; 13] = [
    ("Server.MaxHeaderSize", 1 << 10, 64 << 10, |limits, size| limits.max_header_size = size as usize),
    ("Server.MaxBodySize", 0, ANY, |limits, size| limits.max_body_size = size),
    ("Server.MaxResponseBuffer", 0, ANY, |limits, size| limits.max_response_buffer = size),
    ("Server.MaxConnections", 1, 1 << 24, |limits, count| limits.max_connections = count as usize),
    ("Server.MaxRequests", 0, ANY, |limits, count| limits.max_requests = unless_zero(count)),
    ("Server.MaxMemory", 0, ANY, |limits, size| limits.max_memory = unless_zero(size)),
    ("Server.HeaderTimeout", 1, DAY, |limits, time| limits.header_timeout = Duration::from_secs(time)),
    ("Server.BodyTimeout", 1, DAY, |limits, time| limits.body_timeout = Duration::from_secs(time)),
    ("Server.SendTimeout", 1, DAY, |limits, time| limits.send_timeout = Duration::from_secs(time)),
    ("Server.IdleTimeout", 1, DAY, |limits, time| limits.idle_timeout = Duration::from_secs(time)),
    ("Server.RequestTimeout", 0, DAY, |limits, time| {
        limits.request_timeout = unless_zero(time).map(Duration::from_secs);
    }),
    ("Server.DrainTimeout", 0, DAY, |limits, time| limits.drain_timeout = Duration::from_secs(time)),
    ("Server.FollowSymlinks", 0, 1, |limits, flag| limits.follows_symlinks = flag == 1),
];

impl Limits {
    /// Takes a setting whose value is a number, or `None` if it is malformed. The error names the valid choices.
    pub fn set(&mut self, name: &str, value: Option<u64>) -> Result<(), String> {
        let Some((_, least, most, store)) = SETTINGS.into_iter().find(|setting| setting.0 == name) else {
            let names = SETTINGS.map(|setting| setting.0).join(", ");
            return Err(format!("unknown setting {name}; the valid names are {names}"));
        };
        let value = value.filter(|value| (least..=most).contains(value));
        store(
            self,
            value.ok_or_else(|| format!("invalid value for {name}; expected a number from {least} to {most}"))?,
        );
        Ok(())
    }
}
