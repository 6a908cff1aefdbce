//! What PDO asks of a statement.

use std::rc::Rc;

use howdah_ext_api::loadable::*;

use crate::libpq::{self, Command, Parameter, Rows};
use crate::session::{Session, ready};

howdah_ext_api::declarations!("statement");

/// Enough that PDO's calls cost little for each row, and few enough that reading only the first wastes little.
const ROWS_PER_BATCH: i64 = 64;

// `PDO::PARAM_*`
const NULL: i64 = 0;
const INTEGER: i64 = 1;
const STRING: i64 = 2;
pub const LARGE_OBJECT: i64 = 3;
const BOOLEAN: i64 = 5;

// `PDO::FETCH_ORI_*`
const PRIOR: i64 = 1;
const FIRST: i64 = 2;
const LAST: i64 = 3;
const ABSOLUTE: i64 = 4;
const RELATIVE: i64 = 5;

/// `Pdo\Pgsql::ATTR_RESULT_MEMORY_SIZE`
const RESULT_MEMORY_SIZE: i64 = 1001;

// The ids of PostgreSQL's types.
const BOOL: u32 = 16;
const BYTEA: u32 = 17;
const INT8: u32 = 20;
const INT2: u32 = 21;
const INT4: u32 = 23;
const OID: u32 = 26;
const FLOAT4: u32 = 700;
const FLOAT8: u32 = 701;

#[derive(Default)]
pub struct Query {
    /// The connection's object, and its session.
    owner: Option<(Object, Rc<Session>)>,
    sql: Vec<u8>,
    pub is_emulated: bool,
    pub is_scrollable: bool,
    pub may_be_named: bool,
    /// Its name on the server.
    name: Option<Vec<u8>>,
    has_run: bool,
    rows: Option<Rc<Rows>>,
    /// The last row that was fetched, counted from 1.
    position: i64,
}

impl NativeState for Query {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.owner.iter().for_each(|(object, _)| tracer.object(object));
    }
}

impl Query {
    pub fn new(connection: &Object, session: &Rc<Session>, sql: &[u8]) -> Self {
        let mut query = Self::default();
        (query.owner, query.sql) = (Some((connection.clone(), Rc::clone(session))), sql.into());
        query
    }

    /// Most statements run once, which takes one round trip. Only one that runs again is worth the two more that a name costs.
    fn run(&mut self, session: &Session, parameters: &[Parameter]) -> libpq::Result<Rows> {
        if std::mem::replace(&mut self.has_run, true) && self.may_be_named && self.name.is_none() {
            self.name = Some(session.prepare(&self.sql)?);
        }
        session
            .connection
            .execute_with(self.name.as_deref().map_or(Command::Sql(&self.sql), Command::Prepared), parameters)
    }

    /// Moves on, and gives the rows that were passed, counted from 0.
    fn advance(&mut self, count: i64, orientation: i64, offset: i64) -> std::ops::Range<i32> {
        let first = match orientation {
            PRIOR if self.is_scrollable => self.position - 1,
            FIRST if self.is_scrollable => 1,
            LAST if self.is_scrollable => count,
            ABSOLUTE if self.is_scrollable => {
                if offset < 0 {
                    count + 1 + offset
                } else {
                    offset
                }
            }
            RELATIVE if self.is_scrollable => self.position.saturating_add(offset),
            _ => self.position.saturating_add(1),
        };
        if !(1..=count).contains(&first) {
            self.position = first.clamp(0, count + 1);
            return 0..0;
        }
        self.position = if self.is_scrollable { first } else { count.min(first - 1 + ROWS_PER_BATCH) };
        first as i32 - 1..self.position as i32
    }
}

impl Drop for Query {
    fn drop(&mut self) {
        if let (Some((_, session)), Some(name)) = (&self.owner, &self.name) {
            session.retire(name);
        }
    }
}

fn owner(cx: &mut Context, this: This<'_, Query>) -> Result<(Object, Rc<Session>)> {
    let owner = this.get().owner.clone();
    ready(cx, owner)
}

/// Keeps the result of an execution, and tells how many rows it has or changed.
fn begin(cx: &mut Context, this: This<'_, Query>, run: impl FnOnce(&Session) -> libpq::Result<Rows>) -> Result<i64> {
    let (_, session) = owner(cx, this)?;
    this.get_mut().rows = None;
    let rows = session.settle(cx, run(&session))?;
    let (changes, mut query) = (rows.changes().unwrap_or(rows.count().into()), this.get_mut());
    (query.rows, query.position) = (Some(Rc::new(rows)), 0);
    Ok(changes)
}

fn parameter(cx: &mut Context, value: &Value, kind: i64) -> Result<Parameter> {
    Ok(match (value.view(), kind & 0xffff) {
        (View::Null, _) | (_, NULL) => Parameter::Null,
        (View::Bool(flag), _) => Parameter::text(if flag { b"t" } else { b"f" }),
        (View::Resource(_), LARGE_OBJECT) => {
            let content = cx.call_function(r"Howdah\Pgsql\stream_parameter", std::slice::from_ref(value))?;
            let text = content.to_str(cx)?;
            if content.as_int().is_some() { Parameter::text(&text) } else { Parameter::Binary(text.to_vec()) }
        }
        (_, LARGE_OBJECT) => Parameter::Binary(value.to_str(cx)?.to_vec()),
        _ => Parameter::text(&value.to_str(cx)?),
    })
}

fn scalar(text: Option<&[u8]>, kind: u32, stringifies: bool) -> Scalar<'_> {
    let Some(text) = text else { return Scalar::Null };
    let digits = || str::from_utf8(text).ok();
    let converted = match kind {
        BOOL => Some(Scalar::Bool(text == b"t")),
        _ if stringifies => None,
        INT2 | INT4 | INT8 | OID => digits().and_then(|digits| digits.parse().ok()).map(Scalar::Int),
        FLOAT4 | FLOAT8 => digits().and_then(|digits| digits.parse().ok()).map(Scalar::Float),
        _ => None,
    };
    converted.unwrap_or(text.into())
}

/// The name of a type or a table, by its id in one of the server's catalogues.
fn catalogued(cx: &mut Context, session: &Session, sql: &str, id: u32) -> Result<Option<Str>> {
    session.value(cx, sql.as_bytes(), &[Parameter::text(&cat!(id))])
}

impl PdoStatementMethods for Natives {
    fn is_emulated(_: &mut Context, this: This<'_, Query>) -> Result<bool> {
        Ok(this.get().is_emulated)
    }

    fn execute_text(cx: &mut Context, this: This<'_, Query>, sql: &Str) -> Result<i64> {
        begin(cx, this, |session| session.connection.execute(sql))
    }

    fn execute(cx: &mut Context, this: This<'_, Query>, values: &Array, kinds: &Array) -> Result<i64> {
        let parameters = values
            .values()
            .zip(kinds.values())
            .map(|(value, kind)| parameter(cx, &value, kind.as_int().unwrap_or(STRING)));
        let parameters = parameters.collect::<Result<Vec<_>>>()?;
        begin(cx, this, |session| this.get_mut().run(session, &parameters))
    }

    fn column_names(_: &mut Context, this: This<'_, Query>) -> Result<Array> {
        let query = this.get();
        Ok(Layout::LIST
            .row(&Vec::from_iter(query.rows.iter().flat_map(|rows| rows.columns()).map(|column| column.name.into()))))
    }

    fn fetch(cx: &mut Context, this: This<'_, Query>, orientation: i64, offset: i64) -> Result<Array> {
        let stringifies = owner(cx, this)?.1.stringifies.get();
        let Some(rows) = this.get().rows.clone() else { return Ok(Array::new()) };
        let range = this.get_mut().advance(rows.count().into(), orientation, offset);
        let kinds = Vec::from_iter(rows.columns().map(|column| column.kind));
        let cells = || range.clone().flat_map(|row| rows.row(row).zip(&kinds));
        let mut batch = Layout::LIST.row(&Vec::from_iter(cells().map(|(text, &kind)| scalar(text, kind, stringifies))));
        if kinds.contains(&BYTEA) {
            for (index, (text, _)) in cells().enumerate().filter(|(_, (text, kind))| **kind == BYTEA && text.is_some())
            {
                let bytes = Value::from(libpq::unescape_bytes(text.unwrap_or_default()));
                batch.set(
                    index,
                    if stringifies { bytes } else { cx.call_function(r"Howdah\Pgsql\stream_of", &[bytes])? },
                );
            }
        }
        Ok(batch)
    }

    fn large_object(cx: &mut Context, this: This<'_, Query>, column: i64, value: &Value) -> Result<Value> {
        let kind =
            this.get().rows.as_ref().and_then(|rows| rows.columns().nth(column as usize)).map(|column| column.kind);
        if kind != Some(OID) {
            return Ok(value.clone());
        }
        let ((connection, _), id) = (owner(cx, this)?, value.to_str(cx)?);
        cx.call_method(&connection, "lobOpen", &[id.into(), "rb".into()])
    }

    fn close_cursor(_: &mut Context, this: This<'_, Query>) -> Result {
        this.get_mut().position = i64::MAX;
        Ok(())
    }

    fn describe(cx: &mut Context, this: This<'_, Query>, column: i64) -> Result<Array> {
        let ((_, session), rows, mut meta) = (owner(cx, this)?, this.get().rows.clone(), Array::new());
        let Some(column) = rows.as_ref().and_then(|rows| rows.columns().nth(column as usize)) else { return Ok(meta) };
        meta.set("pgsql:oid", column.kind);
        meta.set("pgsql:table_oid", column.table);
        if column.table != 0 {
            let table =
                catalogued(cx, &session, "SELECT relname FROM pg_catalog.pg_class WHERE oid = $1", column.table)?;
            table.inspect(|name| meta.set("table", name));
        }
        let kind = catalogued(cx, &session, "SELECT typname FROM pg_catalog.pg_type WHERE oid = $1", column.kind)?;
        kind.inspect(|name| meta.set("native_type", name));
        let pdo_type = match column.kind {
            BOOL => BOOLEAN,
            INT2 | INT4 | INT8 => INTEGER,
            BYTEA | OID => LARGE_OBJECT,
            _ => STRING,
        };
        meta.set("pdo_type", pdo_type);
        meta.set("len", column.size);
        meta.set("precision", column.modifier);
        Ok(meta)
    }

    fn get_attribute(_: &mut Context, this: This<'_, Query>, attribute: i64) -> Result<Array> {
        let size = this.get().rows.as_ref().map(|rows| rows.memory_size());
        Ok(Array::from_iter((attribute == RESULT_MEMORY_SIZE).then_some(size)))
    }
}
