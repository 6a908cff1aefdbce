//! What PDO asks of a connection.

use std::rc::Rc;
use std::time::{Duration, Instant};

use howdah_ext_api::loadable::*;
use rustix::event::{PollFd, PollFlags, poll};

use crate::libpq::{self, Notification, Parameter};
use crate::session::{Session, ready, throw};
use crate::statement::{LARGE_OBJECT, Query};

howdah_ext_api::declarations!("connection");

// `PDO::ATTR_*` and `Pdo\Pgsql::ATTR_*`
const PREFETCH: i64 = 1;
const TIMEOUT: i64 = 2;
const SERVER_VERSION: i64 = 4;
const CLIENT_VERSION: i64 = 5;
const SERVER_INFO: i64 = 6;
const CONNECTION_STATUS: i64 = 7;
const CURSOR: i64 = 10;
const STRINGIFY_FETCHES: i64 = 17;
const EMULATE_PREPARES: i64 = 20;
const DISABLE_PREPARES: i64 = 1000;

const DEFAULT_TIMEOUT_SECONDS: i64 = 30;

#[derive(Default)]
struct Database(Option<Rc<Session>>);

impl NativeState for Database {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        // A statement may share the session, but then it also holds this object.
        let callback = self.0.as_ref().and_then(|session| session.notice_callback.try_borrow().ok());
        callback.iter().flat_map(|callback| callback.as_ref()).for_each(|callback| callback.trace(tracer));
    }
}

type Own<'a> = This<'a, Database>;

fn session(cx: &mut Context, this: Own<'_>) -> Result<Rc<Session>> {
    let session = this.get().0.clone();
    ready(cx, session)
}

/// libpq's connection string. A login in the DSN overrides the arguments.
fn connection_string(source: &[u8], user: Option<&Str>, password: Option<&Str>, timeout: i64) -> Vec<u8> {
    let mut text = cat!("connect_timeout=", timeout, " ");
    text.extend(source.iter().map(|&byte| if byte == b';' { b' ' } else { byte }));
    for (name, value) in [("user", user), ("password", password)] {
        let is_in_source = text.split(u8::is_ascii_whitespace).any(|pair| pair.starts_with(&cat!(name, "=")));
        if let Some(value) = value.filter(|_| !is_in_source) {
            text.extend(cat!(" ", name, "='"));
            for &byte in value.iter() {
                text.extend(matches!(byte, b'\\' | b'\'').then_some(b'\\').into_iter().chain([byte]));
            }
            text.push(b'\'');
        }
    }
    text
}

fn server_info(connection: &libpq::Connection) -> Vec<u8> {
    let mut info = cat!("PID: ", connection.process());
    let settings = [
        ("Client Encoding", c"client_encoding"),
        ("Is Superuser", c"is_superuser"),
        ("Session Authorization", c"session_authorization"),
        ("Date Style", c"DateStyle"),
    ];
    settings.iter().for_each(|(label, name)| info.extend(cat!("; ", label, ": ", connection.setting(name))));
    info
}

fn await_notification(connection: &libpq::Connection, patience: Duration) -> libpq::Result<Option<Notification>> {
    let start = Instant::now();
    loop {
        let (notification, left) = (connection.take_notification()?, patience.saturating_sub(start.elapsed()));
        if notification.is_some() || left.is_zero() {
            return Ok(notification);
        }
        let wait = |socket: std::os::fd::BorrowedFd<'_>| {
            poll(&mut [PollFd::new(&socket, PollFlags::IN)], left.try_into().ok().as_ref())
        };
        // A signal ends the wait, so that the script can handle it.
        if !matches!(connection.with_socket(wait), Some(Ok(_))) {
            return Ok(None);
        }
    }
}

impl PdoConnectionMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: Own<'_>,
        source: &Str,
        user: Option<&Str>,
        password: Option<&Str>,
        options: &Array,
        pool: Option<&Str>,
    ) -> Result {
        let timeout = options.get(TIMEOUT).map_or(Ok(DEFAULT_TIMEOUT_SECONDS), |seconds| seconds.to_int(cx))?;
        let session = Session::open(cx, &connection_string(source, user, password, timeout), pool.map(Str::as_bytes));
        this.get_mut().0 = Some(Rc::new(session.map_err(|error| throw(cx, &error))?));
        Ok(())
    }

    fn execute(cx: &mut Context, this: Own<'_>, sql: &Str) -> Result<i64> {
        let session = session(cx, this)?;
        Ok(session.settle(cx, session.connection.execute(sql))?.changes().unwrap_or(0))
    }

    fn value(cx: &mut Context, this: Own<'_>, sql: &Str, parameters: &[Value]) -> Result<Option<Str>> {
        let parameters = Vec::from_iter(parameters.iter().filter_map(Value::as_str).map(|text| Parameter::text(text)));
        session(cx, this)?.value(cx, sql, &parameters)
    }

    fn prepare(cx: &mut Context, this: Own<'_>, sql: &Str, options: &Array) -> Result<Object> {
        let session = session(cx, this)?;
        let option = |attribute: i64, default| options.get(attribute).map_or(default, |value| value.to_bool());
        let mut query = Query::new(this.object(), &session, sql);
        query.is_scrollable = option(CURSOR, false);
        query.is_emulated = query.is_scrollable || option(EMULATE_PREPARES, session.emulates.get());
        query.may_be_named = !option(DISABLE_PREPARES, session.avoids_named_statements.get());
        cx.instantiate_with(r"Howdah\Pgsql\PdoStatement", query)
    }

    fn quote(cx: &mut Context, this: Own<'_>, text: &Str, kind: i64) -> Result<Str> {
        let session = session(cx, this)?;
        let connection = &session.connection;
        let quoted =
            if kind & 0xffff == LARGE_OBJECT { connection.quote_bytes(text) } else { connection.quote_text(text) };
        Ok(Str::new(&session.settle(cx, quoted)?))
    }

    fn escape_identifier(cx: &mut Context, this: Own<'_>, name: &Str) -> Result<Str> {
        let quoted = session(cx, this)?.connection.quote_name(name);
        quoted.map(|name| Str::new(&name)).map_err(|error| cx.error("PDOException", error.message))
    }

    fn is_in_transaction(cx: &mut Context, this: Own<'_>) -> Result<bool> {
        Ok(session(cx, this)?.connection.is_in_transaction())
    }

    fn get_pid(cx: &mut Context, this: Own<'_>) -> Result<i64> {
        Ok(session(cx, this)?.connection.process().into())
    }

    fn get_attribute(cx: &mut Context, this: Own<'_>, attribute: i64) -> Result<Array> {
        let session = session(cx, this)?;
        let value: Value = match attribute {
            SERVER_VERSION => session.connection.setting(c"server_version").into(),
            CLIENT_VERSION => cat!(libpq::version() / 10_000, ".", libpq::version() % 10_000).into(),
            SERVER_INFO => server_info(&session.connection).into(),
            CONNECTION_STATUS if session.connection.is_open() => "Connection OK; waiting to send.".into(),
            CONNECTION_STATUS => "Bad connection.".into(),
            EMULATE_PREPARES => session.emulates.get().into(),
            DISABLE_PREPARES => session.avoids_named_statements.get().into(),
            _ => return Ok(Array::new()),
        };
        Ok(Array::from_iter([value]))
    }

    fn set_attribute(cx: &mut Context, this: Own<'_>, attribute: i64, value: &Value) -> Result<bool> {
        let session = session(cx, this)?;
        match attribute {
            STRINGIFY_FETCHES => session.stringifies.set(value.to_bool()),
            EMULATE_PREPARES => session.emulates.set(value.to_bool()),
            DISABLE_PREPARES => session.avoids_named_statements.set(value.to_bool()),
            // Results are always read whole.
            PREFETCH => return Ok(value.to_bool()),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn set_notice_callback(cx: &mut Context, this: Own<'_>, callback: Option<&Callable>) -> Result {
        session(cx, this)?.notice_callback.replace(callback.cloned());
        Ok(())
    }

    fn await_notification(cx: &mut Context, this: Own<'_>, milliseconds: i64) -> Result<Array> {
        let (session, patience) = (session(cx, this)?, Duration::from_millis(milliseconds.cast_unsigned()));
        let notification = session.settle(cx, await_notification(&session.connection, patience))?;
        let parts = notification.into_iter().flat_map(|Notification { channel, process, payload }| {
            [channel.into(), process.into()].into_iter().chain((!payload.is_empty()).then(|| Value::from(payload)))
        });
        Ok(parts.collect())
    }

    fn copy_in(cx: &mut Context, this: Own<'_>, sql: &Str, lines: &Value) -> Result {
        let session = session(cx, this)?;
        let connection = &session.connection;
        session.settle(cx, connection.execute(sql))?;
        let sent = cx.iterate(lines, &mut |cx, _, line| {
            let line = line.to_str(cx)?;
            let end = if line.ends_with(b"\n") { "" } else { "\n" };
            session.settle(cx, connection.put_copy_data(&cat!(line, end))).map(|()| true)
        });
        let ended = connection.end_copy(sent.is_err().then_some(c"the script failed"));
        sent.and_then(|()| session.settle(cx, ended))
    }

    fn copy_out(cx: &mut Context, this: Own<'_>, sql: &Str, take_line: &Callable) -> Result {
        let session = session(cx, this)?;
        session.settle(cx, session.connection.execute(sql))?;
        while let Some(line) = session.settle(cx, session.connection.get_copy_line())? {
            cx.call(take_line, &[line.into()])?;
        }
        Ok(())
    }
}
