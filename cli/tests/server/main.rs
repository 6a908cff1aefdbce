//! Runs `howdah serve` and `howdah -S` on loopback, as an operator would, and talks to them as a client would.
//!
//! `HOWDAH` may give the absolute path of another build to test.

mod bad_input;
mod browser;
mod client;
mod databases;
mod fastcgi;
mod input;
mod isolation;
mod nginx;
mod output;
mod pool;
mod routing;
mod sessions;
mod wordpress;
mod worker_script;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal};
use tempfile::TempDir;

use crate::client::{Client, Response};

/// How long anything may take, on a machine that is busy with other tests.
const PATIENCE: Duration = Duration::from_secs(60);

/// Polls until there is a value.
#[track_caller]
fn wait_for<T>(mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = probe() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A process that is killed when its test ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A scratch folder: the server's home and working folder. Its `site` is the docroot.
struct Home(TempDir);

impl Home {
    /// The names count from the docroot.
    fn with(files: &[(&str, &str)]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::create_dir(home.path("")).unwrap();
        files.iter().for_each(|(name, text)| home.write(name, text));
        home
    }

    fn folder(&self) -> PathBuf {
        self.0.path().canonicalize().unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder().join("site").join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(std::env::var_os("HOWDAH").unwrap_or(env!("CARGO_BIN_EXE_howdah").into()));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_clear().stdin(Stdio::null());
        command.env("HOME", self.0.path()).env("TMPDIR", self.0.path());
        command
    }

    /// Starts `howdah serve` with more arguments.
    fn serve(self, arguments: &str) -> Server {
        self.start(&format!("serve site --listen 127.0.0.1:0 --status 127.0.0.1:0 {arguments}"))
    }

    fn start(self, arguments: &str) -> Server {
        let log = File::create(self.path("../log")).unwrap();
        let server = Server { process: Process(self.command(arguments).stderr(log).spawn().unwrap()), home: self };
        server.address("listening on http://");
        server
    }
}

struct Server {
    process: Process,
    home: Home,
}

impl Server {
    fn log(&self) -> String {
        self.home.read("../log")
    }

    #[track_caller]
    fn wait_for_log(&self, text: &str) {
        wait_for(|| self.log().contains(text).then_some(()));
    }

    /// The address that the log gives after some words.
    fn address(&self, label: &str) -> String {
        wait_for(|| Some(self.log().split_once(label)?.1.split_once('\n')?.0.into()))
    }

    fn connect(&self) -> Client {
        Client::connect(&self.address("listening on http://"))
    }

    fn get(&self, target: &str) -> Response {
        self.connect().get(target, "")
    }

    fn status(&self, target: &str) -> Response {
        Client::connect(&self.address("metrics on http://")).get(target, "")
    }

    fn metric(&self, name: &str) -> u64 {
        let metrics = self.status("/metrics").body;
        metrics.lines().find_map(|line| line.strip_prefix("howdah_")?.strip_prefix(name)?.trim().parse().ok()).unwrap()
    }

    #[track_caller]
    fn wait_for_metric(&self, name: &str, value: u64) {
        wait_for(|| (self.metric(name) == value).then_some(()));
    }

    fn signal(&self, signal: Signal) {
        rustix::process::kill_process(Pid::from_child(&self.process.0), signal).unwrap();
    }

    /// Each case is a target, and the status and body that it gets. In a body, `~` stands for the docroot.
    #[track_caller]
    fn check(&self, cases: &[(&str, u16, &str)]) {
        let root = self.home.folder().join("site");
        for &(target, status, body) in cases {
            let response = self.get(target);
            let found = response.body.replace(root.to_str().unwrap(), "~");
            assert_eq!((response.status, &*found), (status, body), "{target}\n{}", self.log());
        }
    }
}
