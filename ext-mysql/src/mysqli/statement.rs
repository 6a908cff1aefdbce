//! The `mysqli_stmt` class.

use std::rc::Rc;

use howdah_ext_api::loadable::*;

use super::report::{self, settle};
use super::{already_closed, argument_error, count, link, non_negative, not_ready, result};
use crate::client::{self, Command, Encoding, Error, Parameter, StatusFlags};
use crate::results::ResultSet;
use crate::session::{Attempt, Fault, Session};
use crate::statement::Statement;

howdah_ext_api::declarations!("mysqli/statement");

// `MYSQLI_STMT_ATTR_*`
const UPDATE_MAX_LENGTH: i64 = 0;
const CURSOR_TYPE: i64 = 1;

/// A variable or a value for a placeholder, with its letter in `bind_param`.
#[derive(Clone)]
struct Binding {
    kind: u8,
    value: Value,
    has_long_data: bool,
}

impl Binding {
    fn parameter(&self, cx: &mut Context) -> Result<Parameter<Str>> {
        let value = self.value.clone_unref();
        Ok(match self.kind {
            _ if self.has_long_data => Parameter::Sent,
            _ if value.is_null() => Parameter::Null,
            b'i' if value.as_int().is_some() || value.to_float(cx)?.abs() < i64::MAX as f64 => {
                Parameter::Int(value.to_int(cx)?)
            }
            b'd' => Parameter::Float(value.to_float(cx)?),
            // Only `send_long_data` gives a blob its content.
            b'b' => Parameter::Blob(Str::default()),
            _ => Parameter::Text(value.to_str(cx)?),
        })
    }
}

/// The state of a `mysqli_stmt`.
#[derive(Default)]
pub struct Stmt {
    // The rows come first, so that they are dropped before the statement that they belong to.
    rows: Option<ResultSet>,
    statement: Option<Rc<Statement>>,
    /// `None` before the constructor, and after `close`.
    session: Option<Rc<Session>>,
    sql: Rc<[u8]>,
    parameters: Vec<Binding>,
    variables: Rc<[Value]>,
    error: Option<Error>,
    affected_rows: Option<u64>,
    insert_id: u64,
    column_count: usize,
    wants_cursor: bool,
    updates_max_length: bool,
}

impl NativeState for Stmt {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.parameters.iter().for_each(|binding| tracer.value(&binding.value));
        self.variables.iter().for_each(|variable| tracer.value(variable));
    }
}

impl Stmt {
    pub fn unprepared(session: Rc<Session>) -> Self {
        Self { session: Some(session), ..Self::default() }
    }

    pub fn prepared(session: &Rc<Session>, sql: &[u8]) -> client::Result<Self> {
        let statement = Statement::prepare(session, sql)?;
        Ok(Self {
            column_count: statement.prepared.columns.len(),
            statement: Some(Rc::new(statement)),
            sql: sql.into(),
            affected_rows: Some(0),
            ..Self::unprepared(Rc::clone(session))
        })
    }

    /// Takes note of a reply.
    fn record(&mut self, session: &Session, rows: Option<ResultSet>) {
        self.rows = rows;
        let status = &session.inspect().status;
        (self.affected_rows, self.insert_id, self.column_count) =
            (status.affected_rows, status.insert_id, status.column_count);
    }
}

type Own<'a> = This<'a, Stmt>;

fn session(cx: &mut Context, this: Own<'_>) -> Result<Rc<Session>> {
    let session = this.get().session.clone();
    session.ok_or_else(|| already_closed(cx, this.object()))
}

fn statement(cx: &mut Context, this: Own<'_>) -> Result<Rc<Statement>> {
    session(cx, this)?;
    let statement = this.get().statement.clone();
    statement.ok_or_else(|| not_ready(cx, this.object()))
}

/// Records and reports how an operation ended.
fn conclude<T>(cx: &mut Context, this: Own<'_>, outcome: Attempt<T>) -> Result<Option<T>> {
    this.get_mut().error = if let Err(Fault::Database(error)) = &outcome { Some(error.clone()) } else { None };
    settle(cx, outcome)
}

fn attempt<T>(
    cx: &mut Context,
    this: Own<'_>,
    action: impl FnOnce(&mut Context, &Statement) -> Attempt<T>,
) -> Result<Option<T>> {
    let statement = statement(cx, this)?;
    let outcome = action(cx, &statement);
    conclude(cx, this, outcome)
}

/// Binds the elements of a list as strings. It is the method's argument at `position`.
fn bind_list(cx: &mut Context, position: usize, statement: &Statement, values: &Array) -> Result<Vec<Binding>> {
    if !values.iter().zip(0..).all(|((key, _), index)| key.as_int() == Some(index)) {
        return Err(argument_error(cx, position, "must be a list array"));
    }
    let expected = statement.prepared.parameter_count;
    if values.len() != expected {
        let problem = cat!("must consist of exactly ", expected, " elements, ", values.len(), " present");
        return Err(argument_error(cx, position, problem));
    }
    Ok(values.values().map(|value| Binding { kind: b's', value, has_long_data: false }).collect())
}

fn run(cx: &mut Context, statement: &Statement, bindings: &[Binding], with_cursor: bool) -> Attempt<Option<ResultSet>> {
    if bindings.len() != statement.prepared.parameter_count {
        return Err(Error::client(2031, "No data supplied for parameters in prepared statement").into());
    }
    let parameters = bindings.iter().map(|binding| binding.parameter(cx)).collect::<Result<Vec<_>>>()?;
    statement.execute(cx, &parameters, with_cursor)
}

/// `mysqli::execute_query`
pub fn run_once(cx: &mut Context, session: &Rc<Session>, sql: &[u8], values: Option<&Array>) -> Attempt<Value> {
    let statement = Statement::prepare(session, sql)?;
    let bindings = values.map(|values| bind_list(cx, 2, &statement, values)).transpose()?.unwrap_or_default();
    let mut rows = run(cx, &statement, &bindings, false).inspect_err(|fault| {
        if let Fault::Database(error) = fault {
            session.connection().error = Some(error.clone());
        }
    })?;
    rows.as_mut().map(|rows| rows.buffer(cx)).transpose()?;
    report::check_index(cx, session, sql)?;
    Ok(rows.map_or(Ok(Value::TRUE), |rows| result::create(cx, rows).map(Value::from))?)
}

/// Takes the rows of the last execution and reads them all, if it had any.
fn buffer(cx: &mut Context, this: Own<'_>) -> Attempt<Option<ResultSet>> {
    if this.get().column_count == 0 {
        return Ok(None);
    }
    let rows = this.get_mut().rows.take_if(|rows| rows.is_untouched());
    let mut rows = rows.ok_or_else(Error::out_of_sync)?;
    rows.buffer(cx)?;
    this.get_mut().affected_rows = Some(rows.row_count() as u64);
    Ok(Some(rows))
}

fn inspect<T>(cx: &mut Context, this: Own<'_>, read: impl FnOnce(&Stmt) -> T) -> Result<T> {
    statement(cx, this).map(|_| read(&this.get()))
}

impl MysqliStmtMethods for Natives {
    fn construct(cx: &mut Context, this: Own<'_>, link: &Object, sql: Option<&Str>) -> Result {
        let Some(link) = This::of(link) else { return Ok(()) };
        let session = link::session(cx, link)?;
        *this.get_mut() = Stmt::unprepared(session);
        sql.map(|sql| Self::prepare(cx, this, sql)).transpose().map(drop)
    }

    fn prepare(cx: &mut Context, this: Own<'_>, sql: &Str) -> Result<bool> {
        let session = session(cx, this)?;
        this.get().statement.iter().for_each(|earlier| _ = earlier.replies.skip());
        let outcome = Stmt::prepared(&session, sql).map(|prepared| *this.get_mut() = prepared);
        Ok(conclude(cx, this, outcome.map_err(Fault::from))?.is_some())
    }

    fn close(cx: &mut Context, this: Own<'_>) -> Result {
        session(cx, this).map(|_| *this.get_mut() = Stmt::default())
    }

    fn attr_get(cx: &mut Context, this: Own<'_>, attribute: i64) -> Result<i64> {
        match attribute {
            UPDATE_MAX_LENGTH => inspect(cx, this, |state| state.updates_max_length.into()),
            CURSOR_TYPE => inspect(cx, this, |state| state.wants_cursor.into()),
            _ => Err(unknown_attribute(cx)),
        }
    }

    fn attr_set(cx: &mut Context, this: Own<'_>, attribute: i64, value: i64) -> Result<bool> {
        statement(cx, this)?;
        let problem = match (attribute, value) {
            (UPDATE_MAX_LENGTH, 0 | 1) => {
                this.get_mut().updates_max_length = value == 1;
                return Ok(true);
            }
            (CURSOR_TYPE, 0 | 1) => {
                this.get_mut().wants_cursor = value == 1;
                return Ok(true);
            }
            (UPDATE_MAX_LENGTH, _) => "must be 0 or 1 for attribute MYSQLI_STMT_ATTR_UPDATE_MAX_LENGTH",
            (CURSOR_TYPE, _) => {
                "must be one of the MYSQLI_CURSOR_TYPE_* constants for attribute MYSQLI_STMT_ATTR_CURSOR_TYPE"
            }
            _ => return Err(unknown_attribute(cx)),
        };
        Err(argument_error(cx, 2, problem))
    }

    fn bind_param(cx: &mut Context, this: Own<'_>, kinds: &Str, variables: &[Value]) -> Result<bool> {
        let statement = statement(cx, this)?;
        if kinds.is_empty() {
            return Err(argument_error(cx, 1, "must not be empty"));
        }
        if kinds.len() != variables.len() {
            let problem =
                "The number of elements in the type definition string must match the number of bind variables";
            return Err(cx.error("ArgumentCountError", problem));
        }
        if kinds.len() != statement.prepared.parameter_count {
            let problem = "The number of variables must match the number of parameters in the prepared statement";
            return Err(cx.error("ArgumentCountError", problem));
        }
        if !kinds.iter().all(|kind| b"bdis".contains(kind)) {
            return Err(argument_error(cx, 1, r#"must only contain the "b", "d", "i", "s" type specifiers"#));
        }
        let bind = |(&kind, variable): (&u8, &Value)| Binding { kind, value: variable.clone(), has_long_data: false };
        this.get_mut().parameters = kinds.iter().zip(variables).map(bind).collect();
        Ok(true)
    }

    fn bind_result(cx: &mut Context, this: Own<'_>, variables: &[Value]) -> Result<bool> {
        if variables.len() != inspect(cx, this, |state| state.column_count)? {
            let problem = "Number of bind variables doesn't match number of fields in prepared statement";
            return Err(cx.error("ArgumentCountError", problem));
        }
        this.get_mut().variables = variables.into();
        Ok(true)
    }

    fn send_long_data(cx: &mut Context, this: Own<'_>, index: i64, data: &Str) -> Result<bool> {
        let index = non_negative(cx, 1, index)?;
        let outcome = attempt(cx, this, |_, statement| {
            let parameters = &mut this.get_mut().parameters;
            if parameters.is_empty() {
                return Err(Error::out_of_sync().into());
            }
            let binding = parameters.get_mut(index).ok_or_else(|| Error::client(2034, "Invalid parameter number"))?;
            if binding.kind != b'b' {
                return Err(Error::client(2035, "Not long data").into());
            }
            binding.has_long_data = true;
            Ok(statement.session.connection().send_long_data(statement.prepared.id, index as u16, data)?)
        })?;
        Ok(outcome.is_some())
    }

    fn execute(cx: &mut Context, this: Own<'_>, values: Option<&Array>) -> Result<bool> {
        let outcome = attempt(cx, this, |cx, statement| {
            if let Some(values) = values {
                let bindings = bind_list(cx, 1, statement, values)?;
                this.get_mut().parameters = bindings;
            }
            let (bindings, with_cursor) = {
                let state = &mut *this.get_mut();
                let bindings = state.parameters.clone();
                state.parameters.iter_mut().for_each(|binding| binding.has_long_data = false);
                (state.rows, state.affected_rows) = (None, None);
                (bindings, state.wants_cursor)
            };
            let rows = run(cx, statement, &bindings, with_cursor)?;
            this.get_mut().record(&statement.session, rows);
            let sql = Rc::clone(&this.get().sql);
            Ok(report::check_index(cx, &statement.session, &sql)?)
        })?;
        Ok(outcome.is_some())
    }

    fn fetch(cx: &mut Context, this: Own<'_>) -> Result<Option<bool>> {
        let row = attempt(cx, this, |_, _| {
            let mut state = this.get_mut();
            let rows = state.rows.as_mut().ok_or_else(Error::out_of_sync)?;
            rows.advance()?;
            Ok(rows.with_row(|row| Layout::LIST.row(row))?)
        })?;
        let Some(Some(row)) = row else { return Ok(row.is_none().then_some(false)) };
        let variables = Rc::clone(&this.get().variables);
        for (variable, value) in variables.iter().filter_map(Value::as_reference).zip(row.values()) {
            cx.assign(variable, value)?;
        }
        Ok(Some(true))
    }

    fn store_result(cx: &mut Context, this: Own<'_>) -> Result<bool> {
        Ok(attempt(cx, this, |cx, _| buffer(cx, this).map(|rows| this.get_mut().rows = rows))?.is_some())
    }

    fn get_result(cx: &mut Context, this: Own<'_>) -> Result<Option<Object>> {
        attempt(cx, this, |cx, _| buffer(cx, this))?.flatten().map(|rows| result::create(cx, rows)).transpose()
    }

    fn result_metadata(cx: &mut Context, this: Own<'_>) -> Result<Option<Object>> {
        let declared = Rc::clone(&statement(cx, this)?.prepared.columns);
        let columns = this.get().rows.as_ref().map_or(declared, |rows| Rc::clone(&rows.columns));
        (!columns.is_empty()).then(|| result::create(cx, ResultSet::describing(columns))).transpose()
    }

    fn data_seek(cx: &mut Context, this: Own<'_>, row: i64) -> Result {
        let row = non_negative(cx, 1, row)?;
        statement(cx, this)?;
        let moved = this.get_mut().rows.as_mut().filter(|rows| rows.is_buffered()).map(|rows| rows.seek(row));
        moved.map(drop).ok_or_else(|| {
            let problem = cat!(cx.function_name(), "(): No result set associated with the statement");
            cx.error("Error", problem)
        })
    }

    fn free_result(cx: &mut Context, this: Own<'_>) -> Result {
        statement(cx, this).map(|_| this.get_mut().rows = None)
    }

    fn reset(cx: &mut Context, this: Own<'_>) -> Result<bool> {
        let outcome = attempt(cx, this, |_, statement| {
            this.get_mut().rows.take_if(|rows| !rows.is_buffered());
            this.get_mut().parameters.iter_mut().for_each(|binding| binding.has_long_data = false);
            statement.replies.skip()?;
            Ok(statement.session.connection().command(Command::ResetStatement, &statement.prepared.id.to_le_bytes())?)
        })?;
        Ok(outcome.is_some())
    }

    fn more_results(cx: &mut Context, this: Own<'_>) -> Result<bool> {
        Ok(statement(cx, this)?.session.inspect().status.flags.contains(StatusFlags::SERVER_MORE_RESULTS_EXISTS))
    }

    fn next_result(cx: &mut Context, this: Own<'_>) -> Result<bool> {
        let outcome = attempt(cx, this, |cx, Statement { session, .. }| {
            let has_moved = session.next_reply(cx)?;
            if has_moved {
                this.get_mut().record(session, ResultSet::claim(session, Encoding::Binary, None));
            }
            Ok(has_moved)
        })?;
        Ok(outcome == Some(true))
    }

    fn get_warnings(cx: &mut Context, this: Own<'_>) -> Result<Option<Object>> {
        let statement = statement(cx, this)?;
        report::warnings(cx, &statement.session)
    }

    fn get_affected_rows(cx: &mut Context, this: Own<'_>) -> Result<Value> {
        inspect(cx, this, |state| state.affected_rows.map_or((-1).into(), count))
    }

    fn get_insert_id(cx: &mut Context, this: Own<'_>) -> Result<Value> {
        inspect(cx, this, |state| count(state.insert_id))
    }

    fn get_num_rows(cx: &mut Context, this: Own<'_>) -> Result<Value> {
        inspect(cx, this, |state| {
            state.rows.as_ref().filter(|rows| rows.is_complete()).map_or(0, ResultSet::row_count).into()
        })
    }

    fn get_param_count(cx: &mut Context, this: Own<'_>) -> Result<i64> {
        Ok(statement(cx, this)?.prepared.parameter_count as i64)
    }

    fn get_field_count(cx: &mut Context, this: Own<'_>) -> Result<i64> {
        inspect(cx, this, |state| state.column_count as i64)
    }

    fn get_errno(cx: &mut Context, this: Own<'_>) -> Result<i64> {
        session(cx, this).map(|_| report::code(this.get().error.as_ref()))
    }

    fn get_error(cx: &mut Context, this: Own<'_>) -> Result<Str> {
        session(cx, this).map(|_| report::message(this.get().error.as_ref()))
    }

    fn get_error_list(cx: &mut Context, this: Own<'_>) -> Result<Array> {
        session(cx, this).map(|_| report::list(this.get().error.as_ref()))
    }

    fn get_sqlstate(cx: &mut Context, this: Own<'_>) -> Result<Str> {
        session(cx, this).map(|_| report::state(this.get().error.as_ref()))
    }

    fn get_id(cx: &mut Context, this: Own<'_>) -> Result<i64> {
        Ok(statement(cx, this)?.prepared.id.into())
    }
}

fn unknown_attribute(cx: &mut Context) -> Throw {
    argument_error(cx, 1, "must be either MYSQLI_STMT_ATTR_UPDATE_MAX_LENGTH or MYSQLI_STMT_ATTR_CURSOR_TYPE")
}
