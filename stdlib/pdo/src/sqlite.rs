//! The driver for SQLite, and its class `Pdo\Sqlite`.

use std::any::Any;
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use howdah_ext_api::linked::*;
use howdah_stdlib_sqlite::binding::{self, Datum, Failure, ffi};
use howdah_stdlib_sqlite::blob_stream;

use crate::attributes;
use crate::driver::{
    Attempt, Connection, Diagnosis, Fault, Login, Movement, ParameterType, Placeholder, Statement, Transaction,
};
use crate::handle::{self, Handle};

howdah_ext_api::declarations!("sqlite");

const OPEN_FLAGS: i64 = 1000;
const READONLY_STATEMENT: i64 = 1001;
const EXTENDED_RESULT_CODES: i64 = 1002;
const BUSY_STATEMENT: i64 = 1003;
const EXPLAIN_STATEMENT: i64 = 1004;
const TRANSACTION_MODE: i64 = 1005;

const DEFAULT_TIMEOUT_MILLISECONDS: i64 = 60_000;

/// By transaction mode.
const BEGINNINGS: [&str; 3] = ["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"];

impl From<Failure> for Fault {
    fn from(Failure { code, message }: Failure) -> Self {
        let state = match code {
            ffi::SQLITE_NOTFOUND => "42S02",
            ffi::SQLITE_INTERRUPT => "01002",
            ffi::SQLITE_NOLFS => "HYC00",
            ffi::SQLITE_TOOBIG => "22001",
            ffi::SQLITE_CONSTRAINT => "23000",
            _ => "HY000",
        };
        Self::Database(Diagnosis { state: state.into(), code: Some(code.into()), message })
    }
}

struct Database {
    connection: Rc<binding::Connection>,
    transaction_mode: Cell<usize>,
}

/// Persistent connections, between the requests that use them.
#[derive(Default)]
struct Pool(HashMap<Vec<u8>, Rc<binding::Connection>>);

pub fn connect(cx: &mut Context, name: &[u8], login: &Login<'_>) -> Attempt<Rc<dyn Connection>> {
    if !binding::is_permitted(cx, name)? {
        return Err(cx.error("PDOException", cat!("open_basedir prohibits opening ", name)).into());
    }
    let pooled = login.pool.and_then(|key| cx.process_state::<Pool>().0.remove(&key[..]));
    let connection = match pooled {
        Some(connection) if forget_request(cx, &connection)? => connection,
        _ => {
            let flags = login.options.get(OPEN_FLAGS).map(|flags| flags.unref().to_int_silently() as i32);
            let flags = flags.unwrap_or(ffi::SQLITE_OPEN_READWRITE | ffi::SQLITE_OPEN_CREATE);
            binding::Connection::open(name, flags | ffi::SQLITE_OPEN_URI)?
        }
    };
    connection.set_busy_timeout(DEFAULT_TIMEOUT_MILLISECONDS);
    cx.process_state::<Pool>().0.extend(login.pool.map(|key| (key.to_vec(), Rc::clone(&connection))));
    Ok(Rc::new(Database { connection, transaction_mode: Cell::new(0) }))
}

/// Rids a connection of an earlier request's temporary tables and attached databases, and tells whether that worked.
fn forget_request(cx: &mut Context, connection: &Rc<binding::Connection>) -> Attempt<bool> {
    connection.use_extended_codes(false);
    // Temporary objects go whenever their place of storage changes.
    let mut sql = b"PRAGMA temp_store = FILE; PRAGMA temp_store = DEFAULT;".to_vec();
    let listing = r#"SELECT printf('DETACH "%w";', name) FROM pragma_database_list WHERE seq > 1"#;
    let Ok(attached) = connection.prepare(cx, &listing.into())? else { return Ok(false) };
    while matches!(attached.step(cx)?, Ok(true)) {
        sql.extend_from_slice(&attached.column(0).to_str(cx)?);
    }
    drop(attached);
    Ok(connection.execute(cx, &sql)?.is_ok())
}

impl Connection for Database {
    fn execute(&self, cx: &mut Context, sql: &Str) -> Attempt<i64> {
        self.connection.execute(cx, sql)??;
        Ok(self.connection.changes())
    }

    fn prepare(self: Rc<Self>, cx: &mut Context, sql: &Str, options: &Array) -> Attempt<Option<Rc<dyn Statement>>> {
        if options.get(attributes::CURSOR).is_some_and(|cursor| cursor.unref().to_int_silently() != 0) {
            return Ok(None);
        }
        let statement = self.connection.prepare(cx, sql)??;
        Ok(Some(Rc::new(Rows { statement, position: Cell::new(Position::End) })))
    }

    fn quote(&self, _: &mut Context, text: &Str, _: ParameterType) -> Attempt<Str> {
        if text.contains(&0) {
            return Err(Fault::new("HY000", "SQLite PDO::quote does not support null bytes"));
        }
        Ok(Str::concat(&[b"'", &binding::escape(text), b"'"]))
    }

    fn transact(&self, cx: &mut Context, step: Transaction) -> Attempt {
        let sql = match step {
            Transaction::Begin => BEGINNINGS[self.transaction_mode.get()],
            step => step.sql(),
        };
        Ok(self.connection.execute(cx, sql.as_bytes())??)
    }

    fn is_in_transaction(&self, _: &mut Context) -> Result<bool> {
        Ok(self.connection.is_in_transaction())
    }

    fn last_insert_id(&self, _: &mut Context, _: Option<&Str>) -> Attempt<Str> {
        Ok(Str::from_int(self.connection.last_insert_id()))
    }

    fn attribute(&self, _: &mut Context, attribute: i64) -> Attempt<Option<Value>> {
        Ok(match attribute {
            attributes::SERVER_VERSION | attributes::CLIENT_VERSION => Some(binding::version().into()),
            TRANSACTION_MODE => Some(self.transaction_mode.get().into()),
            _ => None,
        })
    }

    fn set_attribute(&self, cx: &mut Context, attribute: i64, value: &Value) -> Attempt<bool> {
        match attribute {
            attributes::TIMEOUT => {
                self.connection.set_busy_timeout(attributes::integer(cx, value)?.saturating_mul(1000))
            }
            EXTENDED_RESULT_CODES => self.connection.use_extended_codes(attributes::integer(cx, value)? != 0),
            TRANSACTION_MODE => match attributes::integer(cx, value)? as usize {
                mode if mode < BEGINNINGS.len() => self.transaction_mode.set(mode),
                _ => return Ok(false),
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.connection.trace(tracer);
    }

    fn release(&self) {
        self.connection.release_callbacks();
        self.connection.abandon_transaction();
    }
}

impl Drop for Database {
    /// The request is over, and the pool may keep the connection.
    fn drop(&mut self) {
        self.release();
    }
}

/// SQLite executes by stepping, so it is at the first row before the script asks for it.
#[derive(Clone, Copy)]
enum Position {
    AheadOfScript,
    WithScript,
    End,
}

struct Rows {
    statement: binding::Statement,
    position: Cell<Position>,
}

impl Rows {
    fn step(&self, cx: &mut Context, on_row: Position) -> Attempt<bool> {
        self.position.set(Position::End);
        let outcome = self.statement.step(cx)?;
        if matches!(outcome, Ok(true)) {
            self.position.set(on_row);
        } else {
            self.reset();
        }
        Ok(outcome?)
    }
}

impl Statement for Rows {
    fn bind(&self, cx: &mut Context, place: &Placeholder, bound: &Value, kind: ParameterType) -> Attempt {
        let value = &bound.clone_unref();
        let datum = match kind.without_flags() {
            _ if value.is_null() => Datum::Null,
            ParameterType::NULL => Datum::Null,
            ParameterType::INT | ParameterType::BOOL => Datum::Integer(value.to_int(cx)?),
            ParameterType::LOB if value.as_resource().is_some() => {
                let content = cx.call_function("stream_get_contents", std::slice::from_ref(value))?.to_str(cx)?;
                // The variable keeps what was read, for the next execution.
                if let View::Ref(variable) = bound.view() {
                    cx.assign(variable, content.clone().into())?;
                }
                Datum::Blob(content)
            }
            ParameterType::LOB => Datum::Blob(value.to_str(cx)?),
            _ => Datum::Text(value.to_str(cx)?),
        };
        let position = match place {
            Placeholder::Position(position) => position.saturating_add(1),
            Placeholder::Name(name) => self.statement.parameter_position(name),
        };
        Ok(self.statement.bind(position, &datum)?)
    }

    fn execute(&self, cx: &mut Context) -> Attempt<i64> {
        let has_rows = self.step(cx, Position::AheadOfScript)?;
        Ok(if has_rows { 0 } else { self.statement.connection().changes() })
    }

    fn advance(&self, cx: &mut Context, _: Movement) -> Attempt<bool> {
        match self.position.get() {
            Position::AheadOfScript => {
                self.position.set(Position::WithScript);
                Ok(true)
            }
            Position::WithScript => self.step(cx, Position::WithScript),
            Position::End => Ok(false),
        }
    }

    fn close_cursor(&self, _: &mut Context) -> Attempt {
        self.reset();
        Ok(())
    }

    fn reset(&self) {
        self.position.set(Position::End);
        // A reset only repeats the error that its step has reported.
        self.statement.reset().ok();
    }

    fn column_count(&self) -> usize {
        self.statement.column_count()
    }

    fn column_name(&self, column: usize) -> Str {
        self.statement.column_name(column).unwrap_or_default()
    }

    fn column(&self, column: usize) -> Value {
        self.statement.column(column)
    }

    fn describe(&self, _: &mut Context, column: usize) -> Attempt<Array> {
        let storage = self.statement.column_type(column);
        let (native_type, kind) = match storage {
            ffi::SQLITE_NULL => ("null", ParameterType::NULL),
            ffi::SQLITE_INTEGER => ("integer", ParameterType::INT),
            ffi::SQLITE_FLOAT => ("double", ParameterType::STR),
            _ => ("string", ParameterType::STR),
        };
        let mut meta = Array::new();
        meta.set("native_type", native_type);
        meta.set("pdo_type", kind.0);
        self.statement.declared_type(column).inspect(|declared| meta.set("sqlite:decl_type", declared));
        self.statement.table_name(column).inspect(|table| meta.set("table", table));
        meta.set("flags", Array::from_iter((storage == ffi::SQLITE_BLOB).then_some("blob")));
        Ok(meta)
    }

    fn attribute(&self, _: &mut Context, attribute: i64) -> Attempt<Option<Value>> {
        Ok(match attribute {
            READONLY_STATEMENT => Some(self.statement.is_read_only().into()),
            BUSY_STATEMENT => Some(self.statement.is_busy().into()),
            EXPLAIN_STATEMENT => Some(self.statement.explain_mode().into()),
            _ => None,
        })
    }

    fn set_attribute(&self, cx: &mut Context, attribute: i64, value: &Value) -> Attempt<bool> {
        match value.as_int() {
            _ if attribute != EXPLAIN_STATEMENT => Ok(false),
            Some(mode @ 0..=2) => Ok(self.statement.set_explain_mode(cx, mode as i32)?),
            Some(_) => Err(cx
                .error("ValueError", "explain mode must be one of the Pdo\\Sqlite::EXPLAIN_MODE_* constants")
                .into()),
            None => Err(cx
                .error("TypeError", cat!("explain mode must be of type int, ", value.describe(), " given"))
                .into()),
        }
    }
}

/// The SQLite connection under a `PDO`.
pub(crate) fn database(cx: &mut Context, this: This<'_, Handle>) -> Result<Rc<binding::Connection>> {
    let connection: Rc<dyn Any> = handle::connection(cx, this)?;
    let database = connection.downcast_ref::<Database>().map(|database| Rc::clone(&database.connection));
    database.ok_or_else(|| cx.error("Error", cat!("Call to undefined method ", cx.function_name(), "()")))
}

impl SqliteMethods for Natives {
    fn create_aggregate(
        cx: &mut Context,
        this: This<'_, Handle>,
        name: &Str,
        step: &Callable,
        finish: &Callable,
        arity: i64,
    ) -> Result<bool> {
        Ok(database(cx, this)?.create_aggregate(name, step, finish, arity))
    }

    fn create_collation(cx: &mut Context, this: This<'_, Handle>, name: &Str, callback: &Callable) -> Result<bool> {
        Ok(database(cx, this)?.create_collation(name, callback))
    }

    fn create_function(
        cx: &mut Context,
        this: This<'_, Handle>,
        name: &Str,
        callback: &Callable,
        arity: i64,
        flags: i64,
    ) -> Result<bool> {
        Ok(database(cx, this)?.create_function(name, callback, arity, flags))
    }

    fn load_extension(cx: &mut Context, this: This<'_, Handle>, name: &Str) -> Result {
        if name.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        let path = cx.call_function("realpath", &[name.into()])?;
        let path =
            path.as_str().ok_or_else(|| cx.error("PDOException", cat!("Unable to load extension \"", name, "\"")))?;
        database(cx, this)?.load_extension(path).map_err(|problem| cx.error("PDOException", problem))
    }

    fn open_blob(
        cx: &mut Context,
        this: This<'_, Handle>,
        table: &Str,
        column: &Str,
        row: i64,
        name: Option<&Str>,
        flags: i64,
    ) -> Result<Value> {
        let cell = binding::Cell { database: name.map_or(b"main", Str::as_bytes), table, column, row };
        let is_writable = flags & blob_stream::READ_WRITE != 0;
        match database(cx, this)?.open_blob(cx, &cell, is_writable)? {
            Ok(blob) => Ok(blob_stream::resource(cx, blob, is_writable, "PDOSQLite")),
            Err(failure) => {
                cx.raise(Level::WARNING, &cat!("Unable to open blob: ", failure.message)).map(|()| Value::FALSE)
            }
        }
    }

    fn set_authorizer(cx: &mut Context, this: This<'_, Handle>, callback: Option<&Callable>) -> Result {
        database(cx, this).map(|database| database.set_authorizer(callback))
    }
}
