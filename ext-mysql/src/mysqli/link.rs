//! The `mysqli` class.

use std::rc::Rc;

use howdah_ext_api::loadable::*;

use super::connecting::{Choices, Target};
use super::report::{self, Reporting, settle};
use super::statement::Stmt;
use super::{already_closed, argument_error, count, not_ready, polling, result};
use crate::client::{self, Charset, Command, Connection, Encoding, Error, Login, StatusFlags};
use crate::results::ResultSet;
use crate::session::{Attempt, Fault, Pool, Session, client_info, path};

howdah_ext_api::declarations!("mysqli/link");

/// `MYSQLI_USE_RESULT` and `MYSQLI_ASYNC`.
pub const UNBUFFERED: i64 = 1;
const ASYNCHRONOUS: i64 = 8;

/// The state of a `mysqli`.
#[derive(Default)]
pub struct Link {
    /// `None` before the constructor, and after `close`.
    choices: Option<Choices>,
    session: Option<Rc<Session>>,
    /// The last error while there is no session to keep it.
    error: Option<Error>,
}

impl NativeState for Link {}

type Mysqli<'a> = This<'a, Link>;

pub fn session(cx: &mut Context, this: Mysqli<'_>) -> Result<Rc<Session>> {
    let session = this.get().session.clone();
    session.ok_or_else(|| {
        let is_closed = this.get().choices.is_none();
        if is_closed { already_closed(cx, this.object()) } else { not_ready(cx, this.object()) }
    })
}

fn choices(cx: &mut Context, this: Mysqli<'_>) -> Result<Choices> {
    let choices = this.get().choices.clone();
    choices.ok_or_else(|| already_closed(cx, this.object()))
}

fn inspect<T>(cx: &mut Context, this: Mysqli<'_>, read: impl FnOnce(&Connection) -> T) -> Result<T> {
    Ok(read(&session(cx, this)?.inspect()))
}

fn inspect_error<T>(cx: &mut Context, this: Mysqli<'_>, read: impl FnOnce(Option<&Error>) -> T) -> Result<T> {
    if let Link { choices: Some(_), session: None, error } = &*this.get() {
        return Ok(read(error.as_ref()));
    }
    inspect(cx, this, |connection| read(connection.error.as_ref()))
}

/// Does something with the session, and reports its failure.
fn attempt<T>(
    cx: &mut Context,
    this: Mysqli<'_>,
    action: impl FnOnce(&mut Context, &Rc<Session>) -> Attempt<T>,
) -> Result<Option<T>> {
    let session = session(cx, this)?;
    let outcome = action(cx, &session);
    settle(cx, outcome)
}

fn command(cx: &mut Context, this: Mysqli<'_>, command: Command, argument: &[u8]) -> Result<bool> {
    Ok(attempt(cx, this, |_, session| Ok(session.connection().command(command, argument)?))?.is_some())
}

/// Runs one statement that has no rows.
fn execute(cx: &mut Context, this: Mysqli<'_>, sql: &[u8]) -> Result<bool> {
    Ok(attempt(cx, this, |cx, session| session.query(cx, sql))?.is_some())
}

/// Sends a query that may hold only one statement.
fn send_single(session: &Session, sql: &[u8]) -> client::Result {
    let mut connection = session.connection();
    connection.allow_several_statements(false)?;
    connection.send_query(sql)
}

/// Claims the rows of the last reply, if it has any, as `MYSQLI_STORE_RESULT` or `MYSQLI_USE_RESULT` says.
pub fn claim(cx: &mut Context, this: Mysqli<'_>, mode: i64) -> Attempt<Option<ResultSet>> {
    let has_native_numbers = this.get().choices.as_ref().is_some_and(|choices| choices.has_native_numbers);
    let encoding = if has_native_numbers { Encoding::TypedText } else { Encoding::Text };
    let Some(mut rows) = ResultSet::claim(&session(cx, this)?, encoding, None) else { return Ok(None) };
    if mode != UNBUFFERED {
        rows.buffer(cx)?;
    }
    Ok(Some(rows))
}

fn take_result(cx: &mut Context, this: Mysqli<'_>, mode: i64) -> Result<Option<Object>> {
    let rows = claim(cx, this, mode);
    settle(cx, rows)?.flatten().map(|rows| result::create(cx, rows)).transpose()
}

/// Reads the reply to a query, and gives what `mysqli::query` does.
fn reap(cx: &mut Context, this: Mysqli<'_>, sql: &[u8], mode: i64) -> Result<Value> {
    let outcome = attempt(cx, this, |cx, session| {
        session.read_reply(cx)?;
        let rows = claim(cx, this, mode)?;
        report::check_index(cx, session, sql)?;
        Ok(rows.map_or(Ok(Value::TRUE), |rows| result::create(cx, rows).map(Value::from))?)
    })?;
    Ok(outcome.unwrap_or(Value::FALSE))
}

fn connect(cx: &mut Context, this: Mysqli<'_>, target: &Target<'_>) -> Result<bool> {
    let earlier = this.get_mut().session.take();
    earlier.inspect(|session| session.close());
    let plan = choices(cx, this)?.plan;
    let (session, error) = match target.open(cx, plan) {
        Ok(session) => (session, None),
        Err(Fault::Database(error)) => (None, Some(error)),
        Err(Fault::Thrown(throw)) => return Err(throw),
    };
    let is_open = session.is_some();
    (this.get_mut().session, this.get_mut().error) = (session, error.clone());
    cx.request_state::<Reporting>().connect_error.clone_from(&error);
    error.map(|error| report::announce(cx, &error)).transpose()?;
    Ok(is_open)
}

fn initialize(cx: &mut Context, this: Mysqli<'_>) {
    this.get_mut().choices.get_or_insert_with(|| Choices::from_settings(cx));
}

/// A transaction's name as a comment, without whatever could end that.
fn name_comment(cx: &mut Context, name: Option<&Str>) -> Result<Vec<u8>> {
    let Some(name) = name else { return Ok(Vec::new()) };
    let kept: Vec<u8> =
        name.iter().copied().filter(|byte| byte.is_ascii_alphanumeric() || b"-_ =".contains(byte)).collect();
    if kept.len() < name.len() {
        cx.warn(r"Transaction name has been truncated, since it can only contain the A-Z, a-z, 0-9, '\', '-', '_', and '=' characters")?;
    }
    Ok(cat!(" /*", kept, "*/"))
}

fn end_transaction(cx: &mut Context, this: Mysqli<'_>, verb: &str, flags: i64, name: Option<&Str>) -> Result<bool> {
    // Each pair of `MYSQLI_TRANS_COR_*` flags cancels out.
    let chain = ["", " AND CHAIN", " AND NO CHAIN", ""][(flags & 3) as usize];
    let release = ["", " RELEASE", " NO RELEASE", ""][(flags >> 2 & 3) as usize];
    let sql = cat!(verb, name_comment(cx, name)?, chain, release);
    execute(cx, this, &sql)
}

fn use_savepoint(cx: &mut Context, this: Mysqli<'_>, verb: &str, name: &Str) -> Result<bool> {
    if name.is_empty() {
        return Err(argument_error(cx, 1, "must not be empty"));
    }
    let parts: Vec<_> = name.split(|&byte| byte == b'`').collect();
    execute(cx, this, &cat!(verb, " `", parts.join(&b"``"[..]), "`"))
}

impl MysqliMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: Mysqli<'_>,
        host: Option<&Str>,
        user: Option<&Str>,
        password: Option<&Str>,
        database: Option<&Str>,
        port: Option<i64>,
        socket: Option<&Str>,
    ) -> Result {
        initialize(cx, this);
        if cx.argument_count() > 0 {
            Self::connect(cx, this, host, user, password, database, port, socket)?;
        }
        Ok(())
    }

    fn init(cx: &mut Context, this: Mysqli<'_>) -> Result<Option<bool>> {
        initialize(cx, this);
        Ok(None)
    }

    fn connect(
        cx: &mut Context,
        this: Mysqli<'_>,
        host: Option<&Str>,
        user: Option<&Str>,
        password: Option<&Str>,
        database: Option<&Str>,
        port: Option<i64>,
        socket: Option<&Str>,
    ) -> Result<bool> {
        initialize(cx, this);
        connect(cx, this, &Target { host, user, password, database, port, socket, flags: 0 })
    }

    fn real_connect(
        cx: &mut Context,
        this: Mysqli<'_>,
        host: Option<&Str>,
        user: Option<&Str>,
        password: Option<&Str>,
        database: Option<&Str>,
        port: Option<i64>,
        socket: Option<&Str>,
        flags: i64,
    ) -> Result<bool> {
        connect(cx, this, &Target { host, user, password, database, port, socket, flags })
    }

    fn options(cx: &mut Context, this: Mysqli<'_>, option: i64, value: &Value) -> Result<bool> {
        let mut choices = choices(cx, this)?;
        let outcome = choices.set(cx, option, value);
        this.get().session.iter().for_each(|session| session.files.borrow_mut().clone_from(&choices.plan.files));
        this.get_mut().choices = Some(choices);
        Ok(settle(cx, outcome)? == Some(true))
    }

    fn ssl_set(
        cx: &mut Context,
        this: Mysqli<'_>,
        key: Option<&Str>,
        certificate: Option<&Str>,
        authority: Option<&Str>,
        authority_folder: Option<&Str>,
        ciphers: Option<&Str>,
    ) -> Result {
        let mut choices = choices(cx, this)?;
        let tls = &mut choices.plan.options.tls;
        [tls.key, tls.certificate, tls.authority, tls.authority_folder] =
            [key, certificate, authority, authority_folder]
                .map(|name| name.filter(|name| !name.is_empty()).map(|name| path(name)));
        tls.ciphers = ciphers.filter(|list| !list.is_empty()).map(|list| path(list).to_string_lossy().into());
        this.get_mut().choices = Some(choices);
        Ok(())
    }

    fn close(cx: &mut Context, this: Mysqli<'_>) -> Result {
        let Link { choices, session, .. } = std::mem::take(&mut *this.get_mut());
        session.inspect(|session| session.close());
        choices.map(drop).ok_or_else(|| already_closed(cx, this.object()))
    }

    fn change_user(
        cx: &mut Context,
        this: Mysqli<'_>,
        user: &Str,
        password: &Str,
        database: Option<&Str>,
    ) -> Result<bool> {
        let database = database.map_or(Vec::new(), |name| name.to_vec());
        let login = Login { user: user.to_vec(), password: password.to_vec(), database };
        let changed = attempt(cx, this, |_, session| {
            let mut connection = session.connection();
            let charset = connection.charset;
            Ok(connection.change_user(&login, charset, &session.plan.options)?)
        })?;
        Ok(changed.is_some())
    }

    fn query(cx: &mut Context, this: Mysqli<'_>, sql: &Str, mode: i64) -> Result<Value> {
        if sql.is_empty() {
            return Err(argument_error(cx, 1, "must not be empty"));
        }
        if mode & !(ASYNCHRONOUS | UNBUFFERED) != 0 {
            let problem =
                "must be either MYSQLI_USE_RESULT or MYSQLI_STORE_RESULT with MYSQLI_ASYNC as an optional bitmask flag";
            return Err(argument_error(cx, 2, problem));
        }
        let is_sent = attempt(cx, this, |_, session| Ok(send_single(session, sql)?))?.is_some();
        if is_sent && mode & ASYNCHRONOUS == 0 { reap(cx, this, sql, mode) } else { Ok(is_sent.into()) }
    }

    fn reap_async_query(cx: &mut Context, this: Mysqli<'_>) -> Result<Value> {
        reap(cx, this, b"", 0)
    }

    fn poll(
        cx: &mut Context,
        read: &Ref,
        error: &Ref,
        reject: &Ref,
        seconds: i64,
        microseconds: i64,
    ) -> Result<Option<i64>> {
        polling::poll(cx, read, error, reject, seconds, microseconds)
    }

    fn real_query(cx: &mut Context, this: Mysqli<'_>, sql: &Str) -> Result<bool> {
        let outcome = attempt(cx, this, |cx, session| {
            send_single(session, sql)?;
            session.read_reply(cx)?;
            Ok(report::check_index(cx, session, sql)?)
        })?;
        Ok(outcome.is_some())
    }

    fn multi_query(cx: &mut Context, this: Mysqli<'_>, sql: &Str) -> Result<bool> {
        Ok(attempt(cx, this, |_, session| Ok(session.connection().allow_several_statements(true)?))?.is_some()
            && execute(cx, this, sql)?)
    }

    fn more_results(cx: &mut Context, this: Mysqli<'_>) -> Result<bool> {
        inspect(cx, this, |connection| connection.status.flags.contains(StatusFlags::SERVER_MORE_RESULTS_EXISTS))
    }

    fn next_result(cx: &mut Context, this: Mysqli<'_>) -> Result<bool> {
        Ok(attempt(cx, this, |cx, session| session.next_reply(cx))? == Some(true))
    }

    fn store_result(cx: &mut Context, this: Mysqli<'_>, _: i64) -> Result<Option<Object>> {
        if cx.argument_count() == super::position(cx, 1) {
            cx.raise(
                Level::DEPRECATED,
                b"Passing the $mode parameter is deprecated since 8.4, as it has been ignored since 8.1",
            )?;
        }
        take_result(cx, this, 0)
    }

    fn use_result(cx: &mut Context, this: Mysqli<'_>) -> Result<Option<Object>> {
        take_result(cx, this, UNBUFFERED)
    }

    fn prepare(cx: &mut Context, this: Mysqli<'_>, sql: &Str) -> Result<Option<Object>> {
        let statement = attempt(cx, this, |_, session| Ok(Stmt::prepared(session, sql)?))?;
        statement.map(|statement| cx.instantiate_with("mysqli_stmt", statement)).transpose()
    }

    fn stmt_init(cx: &mut Context, this: Mysqli<'_>) -> Result<Option<Object>> {
        let statement = Stmt::unprepared(session(cx, this)?);
        cx.instantiate_with("mysqli_stmt", statement).map(Some)
    }

    fn execute_query(cx: &mut Context, this: Mysqli<'_>, sql: &Str, values: Option<&Array>) -> Result<Value> {
        let outcome = attempt(cx, this, |cx, session| super::statement::run_once(cx, session, sql, values))?;
        Ok(outcome.unwrap_or(Value::FALSE))
    }

    fn autocommit(cx: &mut Context, this: Mysqli<'_>, is_on: bool) -> Result<bool> {
        execute(cx, this, &cat!("SET AUTOCOMMIT=", i32::from(is_on)))
    }

    fn begin_transaction(cx: &mut Context, this: Mysqli<'_>, flags: i64, name: Option<&Str>) -> Result<bool> {
        if flags < 0 {
            return Err(argument_error(cx, 1, "must be one of the MYSQLI_TRANS_* constants"));
        }
        if name.is_some_and(|name| name.is_empty()) {
            return Err(argument_error(cx, 2, "must not be empty"));
        }
        let snapshot = (flags & 1 != 0).then_some(" WITH CONSISTENT SNAPSHOT");
        let access = [None, Some(" READ WRITE"), Some(" READ ONLY"), Some(" READ WRITE")][(flags >> 1 & 3) as usize];
        let traits: Vec<_> = snapshot.into_iter().chain(access).collect();
        let sql = cat!("START TRANSACTION", name_comment(cx, name)?, traits.join(","));
        execute(cx, this, &sql)
    }

    fn commit(cx: &mut Context, this: Mysqli<'_>, flags: i64, name: Option<&Str>) -> Result<bool> {
        end_transaction(cx, this, "COMMIT", flags, name)
    }

    fn rollback(cx: &mut Context, this: Mysqli<'_>, flags: i64, name: Option<&Str>) -> Result<bool> {
        end_transaction(cx, this, "ROLLBACK", flags, name)
    }

    fn savepoint(cx: &mut Context, this: Mysqli<'_>, name: &Str) -> Result<bool> {
        use_savepoint(cx, this, "SAVEPOINT", name)
    }

    fn release_savepoint(cx: &mut Context, this: Mysqli<'_>, name: &Str) -> Result<bool> {
        use_savepoint(cx, this, "RELEASE SAVEPOINT", name)
    }

    fn select_db(cx: &mut Context, this: Mysqli<'_>, database: &Str) -> Result<bool> {
        command(cx, this, Command::SelectDatabase, database)
    }

    fn ping(cx: &mut Context, this: Mysqli<'_>) -> Result<bool> {
        command(cx, this, Command::Ping, &[])
    }

    fn dump_debug_info(cx: &mut Context, this: Mysqli<'_>) -> Result<bool> {
        Ok(session(cx, this)?.connection().command(Command::Debug, &[]).is_ok())
    }

    fn refresh(cx: &mut Context, this: Mysqli<'_>, flags: i64) -> Result<bool> {
        Ok(session(cx, this)?.connection().command(Command::Refresh, &[flags as u8]).is_ok())
    }

    fn kill(cx: &mut Context, this: Mysqli<'_>, process: i64) -> Result<bool> {
        if process <= 0 {
            return Err(argument_error(cx, 1, "must be greater than 0"));
        }
        let (session, sql) = (session(cx, this)?, cat!("KILL ", process));
        if process != i64::from(session.inspect().greeting.connection_id) {
            return execute(cx, this, &sql);
        }
        // No reply comes to a connection that ends itself.
        let is_sent = session.connection().send_query(&sql).is_ok();
        session.close();
        Ok(is_sent)
    }

    fn stat(cx: &mut Context, this: Mysqli<'_>) -> Result<Option<Str>> {
        Ok(session(cx, this)?.statistics().ok())
    }

    fn debug(cx: &mut Context, _: Mysqli<'_>, options: &Str) -> Result {
        Self::mysqli_debug(cx, options)
    }

    fn thread_safe(cx: &mut Context, _: Mysqli<'_>) -> Result<bool> {
        Self::mysqli_thread_safe(cx)
    }

    fn set_charset(cx: &mut Context, this: Mysqli<'_>, name: &Str) -> Result<bool> {
        let outcome = attempt(cx, this, |cx, session| {
            let Some(charset) = Charset::named(name) else {
                return Ok(session.connection().refuse(Error::client(2019, "Invalid character set was provided"))?);
            };
            session.query(cx, &cat!("SET NAMES ", name))?;
            session.connection().charset = charset;
            Ok(())
        })?;
        Ok(outcome.is_some())
    }

    fn character_set_name(cx: &mut Context, this: Mysqli<'_>) -> Result<Str> {
        inspect(cx, this, |connection| connection.charset.name().into())
    }

    fn get_charset(cx: &mut Context, this: Mysqli<'_>) -> Result<Option<Object>> {
        let charset = inspect(cx, this, |connection| connection.charset)?;
        let mut facts = Array::new();
        facts.set("charset", charset.name());
        facts.set("collation", charset.collation().collation);
        facts.set("dir", "");
        facts.set("min_length", 1);
        facts.set("max_length", i64::from(charset.collation().max_len));
        facts.set("number", i64::from(charset.number()));
        facts.set("state", 1);
        facts.set("comment", if charset.name().starts_with("utf8") { "UTF-8 Unicode" } else { "" });
        Value::from(facts).to_object(cx).map(Some)
    }

    fn real_escape_string(cx: &mut Context, this: Mysqli<'_>, text: &Str) -> Result<Str> {
        let mut escaped = Vec::new();
        inspect(cx, this, |connection| connection.escape(text, &mut escaped))?;
        Ok(if escaped.len() == text.len() { text.clone() } else { Str::new(&escaped) })
    }

    fn get_warnings(cx: &mut Context, this: Mysqli<'_>) -> Result<Option<Object>> {
        let session = session(cx, this)?;
        report::warnings(cx, &session)
    }

    fn get_affected_rows(cx: &mut Context, this: Mysqli<'_>) -> Result<Value> {
        inspect(cx, this, |connection| connection.status.affected_rows.map_or((-1).into(), count))
    }

    fn get_client_info(cx: &mut Context, _: Mysqli<'_>) -> Result<Str> {
        client_info(cx)
    }

    fn get_client_version(cx: &mut Context, _: Mysqli<'_>) -> Result<i64> {
        Self::mysqli_get_client_version(cx)
    }

    fn get_connect_errno(cx: &mut Context, _: Mysqli<'_>) -> Result<i64> {
        Self::mysqli_connect_errno(cx)
    }

    fn get_connect_error(cx: &mut Context, _: Mysqli<'_>) -> Result<Option<Str>> {
        Self::mysqli_connect_error(cx)
    }

    fn get_errno(cx: &mut Context, this: Mysqli<'_>) -> Result<i64> {
        inspect_error(cx, this, report::code)
    }

    fn get_error(cx: &mut Context, this: Mysqli<'_>) -> Result<Str> {
        inspect_error(cx, this, report::message)
    }

    fn get_error_list(cx: &mut Context, this: Mysqli<'_>) -> Result<Array> {
        inspect(cx, this, |connection| report::list(connection.error.as_ref()))
    }

    fn get_sqlstate(cx: &mut Context, this: Mysqli<'_>) -> Result<Str> {
        inspect(cx, this, |connection| report::state(connection.error.as_ref()))
    }

    fn get_field_count(cx: &mut Context, this: Mysqli<'_>) -> Result<i64> {
        inspect(cx, this, |connection| connection.status.column_count as i64)
    }

    fn get_host_info(cx: &mut Context, this: Mysqli<'_>) -> Result<Str> {
        Ok(session(cx, this)?.host_info())
    }

    fn get_info(cx: &mut Context, this: Mysqli<'_>) -> Result<Option<Str>> {
        inspect(cx, this, |connection| Some(&connection.status.info[..]).filter(|info| !info.is_empty()).map(Str::new))
    }

    fn get_insert_id(cx: &mut Context, this: Mysqli<'_>) -> Result<Value> {
        inspect(cx, this, |connection| count(connection.status.insert_id))
    }

    fn get_server_info(cx: &mut Context, this: Mysqli<'_>) -> Result<Str> {
        inspect(cx, this, |connection| Str::new(&connection.greeting.version))
    }

    fn get_server_version(cx: &mut Context, this: Mysqli<'_>) -> Result<i64> {
        inspect(cx, this, |connection| connection.greeting.version_number())
    }

    fn get_protocol_version(cx: &mut Context, this: Mysqli<'_>) -> Result<i64> {
        inspect(cx, this, |connection| connection.greeting.protocol.into())
    }

    fn get_thread_id(cx: &mut Context, this: Mysqli<'_>) -> Result<i64> {
        inspect(cx, this, |connection| connection.greeting.connection_id.into())
    }

    fn get_warning_count(cx: &mut Context, this: Mysqli<'_>) -> Result<i64> {
        inspect(cx, this, |connection| connection.status.warnings.into())
    }
}

impl Functions for Natives {
    fn mysqli_init(cx: &mut Context) -> Result<Option<Object>> {
        let choices = Some(Choices::from_settings(cx));
        cx.instantiate_with("mysqli", Link { choices, ..Link::default() }).map(Some)
    }

    fn mysqli_connect(
        cx: &mut Context,
        host: Option<&Str>,
        user: Option<&Str>,
        password: Option<&Str>,
        database: Option<&Str>,
        port: Option<i64>,
        socket: Option<&Str>,
    ) -> Result<Option<Object>> {
        let object = cx.instantiate("mysqli")?;
        let connect = |this| Self::connect(cx, this, host, user, password, database, port, socket);
        Ok(This::of(&object).map_or(Ok(false), connect)?.then_some(object))
    }

    fn mysqli_connect_errno(cx: &mut Context) -> Result<i64> {
        Ok(report::code(cx.request_state::<Reporting>().connect_error.as_ref()))
    }

    fn mysqli_connect_error(cx: &mut Context) -> Result<Option<Str>> {
        Ok(cx.request_state::<Reporting>().connect_error.as_ref().map(|error| Str::new(&error.message)))
    }

    /// Only a debugging build of PHP writes a trace, as `MYSQLI_DEBUG_TRACE_ENABLED` tells.
    fn mysqli_debug(_: &mut Context, _: &Str) -> Result {
        Ok(())
    }

    fn mysqli_thread_safe(_: &mut Context) -> Result<bool> {
        Ok(false)
    }

    fn mysqli_get_client_info(cx: &mut Context, link: Option<&Object>) -> Result<Str> {
        if link.is_some() {
            cx.report(Level::DEPRECATED, "Passing connection object as an argument is deprecated")?;
        }
        client_info(cx)
    }

    fn mysqli_get_client_version(cx: &mut Context) -> Result<i64> {
        cx.constant(b"PHP_VERSION_ID")?.unwrap_or_default().to_int(cx)
    }

    fn mysqli_get_links_stats(cx: &mut Context) -> Result<Array> {
        let (pool, mut counts) = (Pool::of(cx), Array::new());
        counts.set("total", pool.in_use.get());
        counts.set("active_plinks", pool.persistent_in_use.get());
        counts.set("cached_plinks", pool.idle_count());
        Ok(counts)
    }
}
