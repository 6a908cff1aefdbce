//! The `SQLite3` class.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use howdah_ext_api::linked::*;

use crate::binding::{self, Cell, Connection, Failure, Outcome, Statement, ffi};
use crate::blob_stream;
use crate::prepared::{self, Slot};

howdah_ext_api::declarations!("database");

/// The state of an `SQLite3`.
#[derive(Default)]
pub(crate) struct Database {
    connection: Option<Rc<Connection>>,
    /// Closing the database closes these.
    statements: Vec<Weak<Slot>>,
    throws: bool,
    was_opened: bool,
}

impl NativeState for Database {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.connection.iter().for_each(|connection| connection.trace(tracer));
    }
}

pub(crate) type Db<'a> = This<'a, Database>;

pub(crate) fn uninitialized(cx: &mut Context, class: &str) -> Throw {
    cx.error("Error", cat!("The ", class, " object has not been correctly initialised or is already closed"))
}

pub(crate) fn connection(cx: &mut Context, this: Db<'_>) -> Result<Rc<Connection>> {
    let connection = this.get().connection.clone();
    connection.ok_or_else(|| uninitialized(cx, "SQLite3"))
}

/// Warns or throws, as the script has asked. The result is the false that methods then return.
fn complain(cx: &mut Context, this: Db<'_>, code: i32, message: &[u8]) -> Result<bool> {
    let cause = this.get().connection.as_ref().and_then(|connection| connection.take_bad_verdict());
    if this.get().throws {
        let cause = cause.map(|cause| cx.construct("SQLite3Exception", &[cause.into()])).transpose()?;
        let exception = cx.construct("SQLite3Exception", &[message.into(), code.into(), cause.into()])?;
        return Err(cx.throw(exception));
    }
    cause.map(|cause| cx.warn(cause)).transpose()?;
    cx.warn(message).map(|()| false)
}

/// Complains of a failure, if there was one.
pub(crate) fn check<T>(cx: &mut Context, this: Db<'_>, prefix: &str, outcome: Outcome<T>) -> Result<Option<T>> {
    outcome
        .map(Some)
        .or_else(|Failure { code, message }| complain(cx, this, code, &cat!(prefix, message)).map(|_| None))
}

pub(crate) const EXECUTION_FAILED: &str = "Unable to execute statement: ";

fn compile(cx: &mut Context, this: Db<'_>, sql: &Str) -> Result<Option<Statement>> {
    let connection = connection(cx, this)?;
    if sql.is_empty() {
        return Ok(None);
    }
    let outcome = connection.prepare(cx, sql)?;
    check(cx, this, "Unable to prepare statement: ", outcome)
}

/// Compiles a statement that lasts until it or the database is closed.
pub(crate) fn prepare(cx: &mut Context, this: Db<'_>, sql: &Str) -> Result<Option<Rc<Slot>>> {
    let Some(statement) = compile(cx, this, sql)? else { return Ok(None) };
    let slot = Rc::new(RefCell::new(Some(Rc::new(statement))));
    let statements = &mut this.get_mut().statements;
    if statements.len() == statements.capacity() {
        statements.retain(|slot| slot.strong_count() > 0);
        statements.reserve(statements.len());
    }
    statements.push(Rc::downgrade(&slot));
    Ok(Some(slot))
}

/// Reads about the latest error. A closed database gives the default.
fn latest<T: Default>(cx: &mut Context, this: Db<'_>, read: impl FnOnce(&Connection) -> T) -> Result<T> {
    if this.get().was_opened && this.get().connection.is_none() {
        return Ok(T::default());
    }
    connection(cx, this).map(|connection| read(&connection))
}

fn refuse_nul(cx: &mut Context, position: usize, text: &[u8]) -> Result {
    if text.contains(&0) { Err(cx.argument_error(position, "must not contain any null bytes")) } else { Ok(()) }
}

impl SQLite3Methods for Natives {
    fn construct(cx: &mut Context, this: Db<'_>, name: &Str, flags: i64, key: &Str) -> Result {
        Self::open(cx, this, name, flags, key)
    }

    fn open(cx: &mut Context, this: Db<'_>, name: &Str, flags: i64, _: &Str) -> Result {
        refuse_nul(cx, 1, name)?;
        if this.get().connection.is_some() {
            return Err(cx.error("Exception", "Already initialised DB Object"));
        }
        if !binding::is_permitted(cx, name)? {
            return Err(cx.error("Exception", cat!("open_basedir prohibits opening ", name)));
        }
        // The name is a path, even if it looks like a URI.
        let path = if name.starts_with(b"file:") { cat!("./", name) } else { cat!(name) };
        let connection = Connection::open(&path, flags as i32)
            .map_err(|failure| cx.error("Exception", cat!("Unable to open database: ", failure.message)))?;
        if cx.setting("sqlite3.defensive").is_some_and(|setting| Value::from(setting).to_bool()) {
            connection.defend();
        }
        let mut database = this.get_mut();
        (database.connection, database.was_opened) = (Some(connection), true);
        Ok(())
    }

    fn close(_: &mut Context, this: Db<'_>) -> Result<bool> {
        let mut database = this.get_mut();
        database.statements.drain(..).filter_map(|slot| slot.upgrade()).for_each(|slot| drop(slot.take()));
        database.connection = None;
        Ok(true)
    }

    fn version(_: &mut Context) -> Result<Array> {
        let mut version = Array::new();
        version.set("versionString", binding::version());
        version.set("versionNumber", rusqlite::version_number());
        Ok(version)
    }

    fn last_insert_row_id(cx: &mut Context, this: Db<'_>) -> Result<i64> {
        Ok(connection(cx, this)?.last_insert_id())
    }

    fn last_error_code(cx: &mut Context, this: Db<'_>) -> Result<i64> {
        latest(cx, this, |connection| connection.last_failure().code.into())
    }

    fn last_extended_error_code(cx: &mut Context, this: Db<'_>) -> Result<i64> {
        latest(cx, this, |connection| connection.extended_code().into())
    }

    fn last_error_msg(cx: &mut Context, this: Db<'_>) -> Result<Str> {
        latest(cx, this, |connection| connection.last_failure().message)
    }

    fn changes(cx: &mut Context, this: Db<'_>) -> Result<i64> {
        Ok(connection(cx, this)?.changes())
    }

    fn busy_timeout(cx: &mut Context, this: Db<'_>, milliseconds: i64) -> Result<bool> {
        connection(cx, this)?.set_busy_timeout(milliseconds);
        Ok(true)
    }

    fn load_extension(cx: &mut Context, this: Db<'_>, name: &Str) -> Result<bool> {
        refuse_nul(cx, 1, name)?;
        let connection = connection(cx, this)?;
        let Some(directory) = cx.setting("sqlite3.extension_dir").filter(|directory| !directory.is_empty()) else {
            return complain(cx, this, 0, b"SQLite Extensions are disabled");
        };
        if name.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        let directory = cat!(directory.strip_suffix(b"/").unwrap_or(&directory), "/");
        let problem = match cx.call_function("realpath", &[cat!(directory, name).into()])?.as_str() {
            None => cat!("Unable to load extension at '", directory, name, "'"),
            Some(path) if !path.starts_with(&directory) => {
                cat!("Unable to open extensions outside the defined directory")
            }
            Some(path) => match connection.load_extension(path) {
                Ok(()) => return Ok(true),
                Err(problem) => cat!(problem),
            },
        };
        complain(cx, this, 0, &problem)
    }

    fn backup(cx: &mut Context, this: Db<'_>, target: &Object, name: &Str, target_name: &Str) -> Result<bool> {
        refuse_nul(cx, 2, name)?;
        refuse_nul(cx, 3, target_name)?;
        let target = This::of(target).ok_or_else(|| uninitialized(cx, "SQLite3"))?;
        let Err(Failure { code, message }) =
            connection(cx, this)?.back_up(name, &*connection(cx, target)?, target_name)
        else {
            return Ok(true);
        };
        let message = match code {
            ffi::SQLITE_BUSY => "source database is busy".into(),
            ffi::SQLITE_LOCKED => "source database is locked".into(),
            _ => message,
        };
        complain(cx, this, code, &cat!("Backup failed: ", message))
    }

    fn escape_string(_: &mut Context, text: &Str) -> Result<Str> {
        Ok(Str::new(&binding::escape(text.split(|&byte| byte == 0).next().unwrap_or_default())))
    }

    fn prepare(cx: &mut Context, this: Db<'_>, sql: &Str) -> Result<Option<Object>> {
        prepare(cx, this, sql)?.map(|slot| prepared::statement_object(cx, this, slot)).transpose()
    }

    fn exec(cx: &mut Context, this: Db<'_>, sql: &Str) -> Result<bool> {
        let outcome = connection(cx, this)?.execute(cx, sql)?;
        Ok(check(cx, this, "", outcome)?.is_some())
    }

    fn query(cx: &mut Context, this: Db<'_>, sql: &Str) -> Result<Option<Object>> {
        if cx.is_result_unused() {
            return Self::exec(cx, this, sql).map(|_| None);
        }
        let Some(statement) = Self::prepare(cx, this, sql)? else { return Ok(None) };
        prepared::query(cx, &statement)
    }

    fn query_single(cx: &mut Context, this: Db<'_>, sql: &Str, entire_row: bool) -> Result<Value> {
        if cx.is_result_unused() {
            return Self::exec(cx, this, sql).map(Value::from);
        }
        let Some(statement) = compile(cx, this, sql)? else { return Ok(false.into()) };
        let outcome = statement.step(cx)?;
        Ok(match check(cx, this, EXECUTION_FAILED, outcome)? {
            None => false.into(),
            Some(true) if entire_row => {
                prepared::row(&statement, &prepared::column_names(&statement), prepared::BY_NAME).into()
            }
            Some(true) => statement.column(0),
            Some(false) => entire_row.then(Array::new).into(),
        })
    }

    fn create_function(
        cx: &mut Context,
        this: Db<'_>,
        name: &Str,
        callback: &Callable,
        arity: i64,
        flags: i64,
    ) -> Result<bool> {
        Ok(!name.is_empty() && connection(cx, this)?.create_function(name, callback, arity, flags))
    }

    fn create_aggregate(
        cx: &mut Context,
        this: Db<'_>,
        name: &Str,
        step: &Callable,
        finish: &Callable,
        arity: i64,
    ) -> Result<bool> {
        Ok(!name.is_empty() && connection(cx, this)?.create_aggregate(name, step, finish, arity))
    }

    fn create_collation(cx: &mut Context, this: Db<'_>, name: &Str, callback: &Callable) -> Result<bool> {
        Ok(!name.is_empty() && connection(cx, this)?.create_collation(name, callback))
    }

    fn open_blob(
        cx: &mut Context,
        this: Db<'_>,
        table: &Str,
        column: &Str,
        row: i64,
        database: &Str,
        flags: i64,
    ) -> Result<Value> {
        refuse_nul(cx, 4, database)?;
        let is_writable = flags & blob_stream::READ_WRITE != 0;
        let outcome = connection(cx, this)?.open_blob(cx, &Cell { database, table, column, row }, is_writable)?;
        let blob = check(cx, this, "Unable to open blob: ", outcome)?;
        Ok(blob.map_or(Value::FALSE, |blob| blob_stream::resource(cx, blob, is_writable, "SQLite3")))
    }

    fn enable_exceptions(cx: &mut Context, this: Db<'_>, enable: bool) -> Result<bool> {
        if !enable && cx.argument_count() > 0 {
            cx.report(Level::DEPRECATED, "Use of warnings for SQLite3 is deprecated")?;
        }
        Ok(std::mem::replace(&mut this.get_mut().throws, enable))
    }

    fn enable_extended_result_codes(cx: &mut Context, this: Db<'_>, enable: bool) -> Result<bool> {
        latest(cx, this, |connection| {
            connection.use_extended_codes(enable);
            true
        })
    }

    fn set_authorizer(cx: &mut Context, this: Db<'_>, callback: Option<&Callable>) -> Result<bool> {
        connection(cx, this)?.set_authorizer(callback);
        Ok(true)
    }
}
