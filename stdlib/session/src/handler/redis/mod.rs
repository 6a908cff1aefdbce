//! Sessions in Redis, under the keys and locks that phpredis uses, so that the two can share them.

mod connection;
mod server;

use std::cell::RefCell;
use std::io;
use std::time::Duration;

use howdah_ext_api::linked::{Context, Level, Result, Str, cat};

use self::connection::Connection;
use self::server::Server;
use super::{Handler, reported};
use crate::id;
use crate::report::{refuse, report};
use crate::settings::{flag, quantity};

const LOCK_SUFFIX: &[u8] = b"_LOCK";
/// Deletes a lock, unless it has expired and another request has taken it.
const UNLOCK: &[u8] = b"return redis.call('get', KEYS[1]) == ARGV[1] and redis.call('del', KEYS[1]) or 0";
const DEFAULT_LIFETIME: i64 = 1440;

#[derive(Default)]
pub(super) struct Redis {
    servers: RefCell<Vec<Server>>,
    connections: RefCell<Connections>,
    /// The id that is locked, and the token that the lock holds.
    lock: RefCell<Option<(Str, Str)>>,
}

/// The idle connections, each with the process that may use it: a forked child must not.
#[derive(Default)]
struct Connections(Vec<(u32, Server, Connection)>);

impl Connections {
    fn command(&mut self, server: &Server, words: &[&[u8]]) -> io::Result<Option<Vec<u8>>> {
        let process = std::process::id();
        let idle = self.0.iter().position(|(owner, own, _)| *owner == process && own == server);
        let send = |mut connection: Connection| connection.command(words).map(|answer| (connection, answer));
        // The server may have closed an idle connection, so a failure on one earns a second try.
        let reused = idle.and_then(|index| send(self.0.swap_remove(index).2).ok());
        let (connection, answer) = reused.map_or_else(|| Connection::open(server).and_then(send), Ok)?;
        self.0.push((process, server.clone(), connection));
        Ok(answer)
    }
}

/// A command about one session. Its key goes between the two lists of words.
struct Command<'a> {
    name: &'a [&'a [u8]],
    key_suffix: &'a [u8],
    arguments: &'a [&'a [u8]],
}

impl Redis {
    /// The answer, which is empty for null, unless the command fails.
    fn send(&self, cx: &mut Context, id: &[u8], command: Command) -> Result<Option<Vec<u8>>> {
        let servers = self.servers.borrow();
        let Some(server) = server::choose(&servers, id) else { return Ok(None) };
        let key = cat!(server.prefix, id, command.key_suffix);
        let words = [command.name, &[&key], command.arguments].concat();
        let answer = if server.is_persistent {
            cx.process_state::<Connections>().command(server, &words)
        } else {
            self.connections.borrow_mut().command(server, &words)
        };
        drop(servers);
        let problem =
            |error: io::Error| cat!("Error communicating with Redis server: ", howdah_ext_api::reason(&error));
        reported(cx, answer.map(Option::unwrap_or_default).map_err(problem))
    }

    fn on_session(&self, cx: &mut Context, name: &str, id: &[u8], arguments: &[&[u8]]) -> Result<Option<Vec<u8>>> {
        self.send(cx, id, Command { name: &[name.as_bytes()], key_suffix: b"", arguments })
    }

    fn acquire_lock(&self, cx: &mut Context, id: &Str) -> Result<bool> {
        self.release_lock(cx)?;
        let token = id::generate(cx)?;
        let limits = ["redis.session.lock_expire", "max_execution_time"].map(|setting| quantity(cx, setting));
        let expiry = limits.into_iter().find(|&seconds| seconds > 0).map(|seconds| cat!(seconds));
        let mut arguments = vec![&token[..], b"NX"];
        arguments.extend(expiry.iter().flat_map(|seconds| [&b"EX"[..], seconds]));
        let pause = Duration::from_micros(quantity(cx, "redis.session.lock_wait_time").max(0) as u64);
        // A negative number of retries is no limit.
        for attempt in 0..=quantity(cx, "redis.session.lock_retries").cast_unsigned() {
            if attempt > 0 {
                std::thread::sleep(pause);
            }
            let command = Command { name: &[b"SET"], key_suffix: LOCK_SUFFIX, arguments: &arguments };
            let Some(answer) = self.send(cx, id, command)? else { return Ok(false) };
            if answer == b"OK" {
                self.lock.replace(Some((id.clone(), token.clone())));
                return Ok(true);
            }
        }
        refuse(cx, "Failed to acquire session lock")
    }

    fn release_lock(&self, cx: &mut Context) -> Result {
        let Some((id, token)) = self.lock.take() else { return Ok(()) };
        let command = Command { name: &[b"EVAL", UNLOCK, b"1"], key_suffix: LOCK_SUFFIX, arguments: &[&token] };
        self.send(cx, &id, command).map(drop)
    }

    /// Whether no lock that this request took has expired meanwhile.
    fn may_write(&self, cx: &mut Context) -> Result<bool> {
        let Some((id, token)) = self.lock.borrow().clone() else { return Ok(true) };
        let holder = self.send(cx, &id, Command { name: &[b"GET"], key_suffix: LOCK_SUFFIX, arguments: &[] })?;
        Ok(holder.as_deref() == Some(&token) || refuse(cx, "Session lock expired")?)
    }
}

/// A session that is dropped unclosed, after an exception, must not stay locked.
impl Drop for Redis {
    fn drop(&mut self) {
        if let Some((id, token)) = self.lock.take()
            && let Some(server) = server::choose(self.servers.get_mut(), &id)
        {
            let key = cat!(server.prefix, id, LOCK_SUFFIX);
            _ = self.connections.get_mut().command(server, &[b"EVAL", UNLOCK, b"1", &key, &token]);
        }
    }
}

/// In seconds.
fn lifetime(cx: &mut Context) -> Result<Vec<u8>> {
    match quantity(cx, "session.gc_maxlifetime") {
        ..=0 => report(cx, Level::NOTICE, "session.gc_maxlifetime is <= 0, defaulting to 1440 seconds")
            .map(|()| cat!(DEFAULT_LIFETIME)),
        seconds => Ok(cat!(seconds.min(i32::MAX.into()))),
    }
}

impl Handler for Redis {
    fn open(&self, cx: &mut Context, path: &Str, _: &Str) -> Result<bool> {
        let mut servers = Vec::new();
        for url in path.split(|byte| *byte == b',' || byte.is_ascii_whitespace()).filter(|url| !url.is_empty()) {
            let Some(server) = Server::parse(cx, url)? else {
                let offset = url.as_ptr().addr() - path.as_ptr().addr();
                return refuse(cx, cat!("Failed to parse session.save_path (error at offset ", offset, ")"));
            };
            servers.push(server);
        }
        self.servers.replace(servers);
        Ok(!self.servers.borrow().is_empty())
    }

    fn close(&self, cx: &mut Context) -> Result<bool> {
        self.release_lock(cx).map(|()| true)
    }

    fn read(&self, cx: &mut Context, id: &Str) -> Result<Option<Str>> {
        if flag(cx, "redis.session.locking_enabled") && !self.acquire_lock(cx, id)? {
            return Ok(None);
        }
        Ok(self.on_session(cx, "GET", id, &[])?.map(|data| Str::new(&data)))
    }

    fn write(&self, cx: &mut Context, id: &Str, data: &Str) -> Result<bool> {
        let seconds = lifetime(cx)?;
        Ok(self.may_write(cx)? && self.on_session(cx, "SETEX", id, &[&seconds, data])?.is_some())
    }

    fn touch(&self, cx: &mut Context, id: &Str, _: &Str) -> Result<bool> {
        let seconds = lifetime(cx)?;
        Ok(self.on_session(cx, "EXPIRE", id, &[&seconds])?.is_some())
    }

    fn destroy(&self, cx: &mut Context, id: &Str) -> Result<bool> {
        Ok(self.on_session(cx, "DEL", id, &[])?.is_some())
    }

    /// Redis expires sessions itself.
    fn collect(&self, _: &mut Context, _: i64) -> Result<Option<i64>> {
        Ok(Some(0))
    }

    fn has(&self, cx: &mut Context, id: &Str) -> Result<Option<bool>> {
        Ok(Some(self.on_session(cx, "EXISTS", id, &[])?.is_some_and(|count| count != b"0")))
    }
}
