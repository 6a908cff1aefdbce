//! The classes `SQLite3Stmt` and `SQLite3Result`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use howdah_ext_api::linked::*;

use crate::binding::{Datum, Outcome, Statement, ffi};
use crate::database::{self, Db, EXECUTION_FAILED, uninitialized};

howdah_ext_api::declarations!("prepared");

pub(crate) const BY_NAME: i64 = 1;
const BY_POSITION: i64 = 2;

/// Holds a statement until it is closed.
pub(crate) type Slot = RefCell<Option<Rc<Statement>>>;

/// The state of an `SQLite3Stmt`.
#[derive(Default)]
pub(crate) struct Prepared {
    slot: Rc<Slot>,
    database: Option<Object>,
    /// Values or variables with their storage classes, by position.
    parameters: BTreeMap<i64, (Value, i32)>,
}

impl NativeState for Prepared {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.database.iter().for_each(|database| tracer.object(database));
        self.parameters.values().for_each(|(value, _)| tracer.value(value));
    }
}

/// The state of an `SQLite3Result`.
#[derive(Default)]
pub(crate) struct Rows {
    statement: Option<Object>,
    /// Whether the script cannot reach the statement, which then ends with the result.
    owns_statement: bool,
    /// Empty until a row needs them.
    names: Vec<Str>,
}

impl NativeState for Rows {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.statement.iter().for_each(|statement| tracer.object(statement));
    }
}

/// A statement that is still open, with its database.
struct Open {
    statement: Rc<Statement>,
    database: Object,
}

impl Open {
    fn find(prepared: &Prepared) -> Option<Self> {
        Some(Self { statement: prepared.slot.borrow().clone()?, database: prepared.database.clone()? })
    }

    fn of(cx: &mut Context, this: Stmt<'_>) -> Result<Self> {
        let open = Self::find(&this.get()).ok_or_else(|| uninitialized(cx, "SQLite3"))?;
        if open.statement.is_blank() { Err(uninitialized(cx, "SQLite3Stmt")) } else { Ok(open) }
    }

    fn of_rows(cx: &mut Context, this: This<'_, Rows>) -> Result<Self> {
        let open = this.get().statement.as_ref().and_then(|statement| Self::find(&statement.state()?.borrow()));
        open.ok_or_else(|| uninitialized(cx, "SQLite3Result"))
    }

    fn check<T>(&self, cx: &mut Context, prefix: &str, outcome: Outcome<T>) -> Result<Option<T>> {
        This::of(&self.database).map_or(Ok(None), |database| database::check(cx, database, prefix, outcome))
    }

    fn step(&self, cx: &mut Context) -> Result<Option<bool>> {
        let outcome = self.statement.step(cx)?;
        self.check(cx, EXECUTION_FAILED, outcome)
    }

    /// Hands SQLite the current values of the parameters, and tells whether it took them all.
    fn bind(&self, cx: &mut Context, this: Stmt<'_>) -> Result<bool> {
        let parameters = this.get().parameters.clone();
        for (position, (value, storage)) in parameters {
            let value = value.into_unref();
            let datum = match storage {
                _ if value.is_null() => Datum::Null,
                ffi::SQLITE_INTEGER => Datum::Integer(value.to_int(cx)?),
                ffi::SQLITE_FLOAT => Datum::Float(value.to_float(cx)?),
                ffi::SQLITE_TEXT => Datum::Text(value.to_str(cx)?),
                ffi::SQLITE_BLOB if value.as_resource().is_some() => {
                    Datum::Blob(cx.call_function("stream_get_contents", &[value])?.to_str(cx)?)
                }
                ffi::SQLITE_BLOB => Datum::Blob(value.to_str(cx)?),
                _ => Datum::Null,
            };
            let outcome = self.statement.bind(position, &datum);
            if outcome.as_ref().is_err_and(|failure| failure.code != ffi::SQLITE_RANGE) {
                return self
                    .check(cx, &format!("Unable to bind parameter number {position}: "), outcome)
                    .map(|_| false);
            }
        }
        Ok(true)
    }
}

type Stmt<'a> = This<'a, Prepared>;

fn create<T: NativeState>(cx: &mut Context, class: &str, state: T) -> Result<Object> {
    let class = cx.class(class)?;
    let object = cx.instantiate(class)?;
    object.state().map(|old| old.replace(state));
    Ok(object)
}

pub(crate) fn statement_object(cx: &mut Context, database: Db<'_>, slot: Rc<Slot>) -> Result<Object> {
    create(cx, "SQLite3Stmt", Prepared { slot, database: Some(database.object().clone()), parameters: BTreeMap::new() })
}

/// Runs a statement once for its errors and effects. Fetching starts it again.
fn start(cx: &mut Context, open: &Open, rows: Rows) -> Result<Option<Object>> {
    let outcome = open.step(cx);
    open.statement.reset().ok();
    outcome?.map(|_| create(cx, "SQLite3Result", rows)).transpose()
}

/// Runs a statement that was made for one result alone.
pub(crate) fn query(cx: &mut Context, statement: &Object) -> Result<Option<Object>> {
    let Some(open) = statement.state().and_then(|prepared| Open::find(&prepared.borrow())) else { return Ok(None) };
    start(cx, &open, Rows { statement: Some(statement.clone()), owns_statement: true, names: Vec::new() })
}

pub(crate) fn column_names(statement: &Statement) -> Vec<Str> {
    (0..statement.column_count()).filter_map(|column| statement.column_name(column)).collect()
}

/// The current row, with the keys that `mode` asks for.
pub(crate) fn row(statement: &Statement, names: &[Str], mode: i64) -> Array {
    let mut row = Array::new();
    for (column, name) in names.iter().enumerate() {
        let value = statement.column(column);
        if mode & BY_POSITION != 0 {
            row.set(column, &value);
        }
        if mode & BY_NAME != 0 {
            *row.data_field(name.into()) = value;
        }
    }
    row
}

fn current_row(this: This<'_, Rows>, statement: &Statement, mode: i64) -> Array {
    let names = &mut this.get_mut().names;
    if names.len() != statement.column_count() {
        *names = column_names(statement);
    }
    row(statement, names, mode)
}

impl SQLite3StmtMethods for Natives {
    fn construct(cx: &mut Context, this: Stmt<'_>, object: &Object, sql: &Str) -> Result {
        let database = This::of(object).ok_or_else(|| uninitialized(cx, "SQLite3"))?;
        let slot = database::prepare(cx, database, sql)?.unwrap_or_default();
        *this.get_mut() = Prepared { slot, database: Some(object.clone()), parameters: BTreeMap::new() };
        Ok(())
    }

    fn bind_param(cx: &mut Context, this: Stmt<'_>, param: &Value, variable: &Ref, storage: i64) -> Result<bool> {
        Self::bind_value(cx, this, param, &variable.into(), storage)
    }

    fn bind_value(cx: &mut Context, this: Stmt<'_>, param: &Value, value: &Value, storage: i64) -> Result<bool> {
        let statement = Open::of(cx, this)?.statement;
        let position = match param.as_str() {
            Some(name) if matches!(name.first(), Some(b':' | b'@')) => statement.parameter_position(name),
            Some(name) => statement.parameter_position(&cat!(":", name)),
            None => param.to_int_silently(),
        };
        let storage = match value.unref().view() {
            _ if cx.argument_count() > 2 => storage as i32,
            View::Int(_) | View::Bool(_) => ffi::SQLITE_INTEGER,
            View::Float(_) => ffi::SQLITE_FLOAT,
            View::Null => ffi::SQLITE_NULL,
            _ => ffi::SQLITE_TEXT,
        };
        if position > 0 {
            this.get_mut().parameters.insert(position, (value.clone(), storage));
        }
        Ok(position > 0)
    }

    fn clear(cx: &mut Context, this: Stmt<'_>) -> Result<bool> {
        Open::of(cx, this)?.statement.clear_bindings();
        this.get_mut().parameters.clear();
        Ok(true)
    }

    fn close(cx: &mut Context, this: Stmt<'_>) -> Result {
        this.get().slot.take().map(drop).ok_or_else(|| uninitialized(cx, "SQLite3"))
    }

    fn execute(cx: &mut Context, this: Stmt<'_>) -> Result<Option<Object>> {
        let open = Open::of(cx, this)?;
        open.statement.reset().ok();
        if !open.bind(cx, this)? {
            return Ok(None);
        }
        start(cx, &open, Rows { statement: Some(this.object().clone()), ..Rows::default() })
    }

    fn get_sql(cx: &mut Context, this: Stmt<'_>, expand: bool) -> Result<Option<Str>> {
        let open = Open::of(cx, this)?;
        if !open.bind(cx, this)? {
            return Ok(None);
        }
        Ok(if expand { open.statement.expanded_sql() } else { open.statement.sql() })
    }

    fn param_count(cx: &mut Context, this: Stmt<'_>) -> Result<i64> {
        Ok(Open::of(cx, this)?.statement.parameter_count())
    }

    fn read_only(cx: &mut Context, this: Stmt<'_>) -> Result<bool> {
        Ok(Open::of(cx, this)?.statement.is_read_only())
    }

    fn reset(cx: &mut Context, this: Stmt<'_>) -> Result<bool> {
        let open = Open::of(cx, this)?;
        Ok(open.check(cx, "Unable to reset statement: ", open.statement.reset())?.is_some())
    }

    fn busy(cx: &mut Context, this: Stmt<'_>) -> Result<bool> {
        Ok(Open::of(cx, this)?.statement.is_busy())
    }

    fn explain(cx: &mut Context, this: Stmt<'_>) -> Result<i64> {
        Ok(Open::of(cx, this)?.statement.explain_mode())
    }

    fn set_explain(cx: &mut Context, this: Stmt<'_>, mode: i64) -> Result<bool> {
        if !(0..=2).contains(&mode) {
            return Err(cx.argument_error(1, "must be one of the SQLite3Stmt::EXPLAIN_MODE_* constants"));
        }
        Open::of(cx, this)?.statement.set_explain_mode(cx, mode as i32)
    }
}

impl SQLite3ResultMethods for Natives {
    fn num_columns(cx: &mut Context, this: This<'_, Rows>) -> Result<i64> {
        Ok(Open::of_rows(cx, this)?.statement.column_count() as i64)
    }

    fn column_name(cx: &mut Context, this: This<'_, Rows>, column: i64) -> Result<Option<Str>> {
        Ok(Open::of_rows(cx, this)?.statement.column_name(column as usize))
    }

    fn column_type(cx: &mut Context, this: This<'_, Rows>, column: i64) -> Result<Option<i64>> {
        let statement = Open::of_rows(cx, this)?.statement;
        Ok(statement.has_row().then(|| statement.column_type(column as usize).into()))
    }

    fn fetch_array(cx: &mut Context, this: This<'_, Rows>, mode: i64) -> Result<Option<Array>> {
        let open = Open::of_rows(cx, this)?;
        Ok((open.step(cx)? == Some(true)).then(|| current_row(this, &open.statement, mode)))
    }

    fn fetch_all(cx: &mut Context, this: This<'_, Rows>, mode: i64) -> Result<Option<Array>> {
        let open = Open::of_rows(cx, this)?;
        let mut rows = Array::new();
        loop {
            cx.reserve(open.statement.column_count(), size_of::<Value>())?;
            match open.step(cx)? {
                Some(true) => rows.push(current_row(this, &open.statement, mode)),
                end => return Ok(end.map(|_| rows)),
            }
        }
    }

    fn reset(cx: &mut Context, this: This<'_, Rows>) -> Result<bool> {
        this.get_mut().names.clear();
        Ok(Open::of_rows(cx, this)?.statement.reset().is_ok())
    }

    fn finalize(cx: &mut Context, this: This<'_, Rows>) -> Result {
        Open::of_rows(cx, this)?.statement.reset().ok();
        let mut rows = this.get_mut();
        if rows.owns_statement {
            rows.statement = None;
        }
        Ok(())
    }
}
