//! The `PDOStatement` class.

use std::rc::Rc;

use howdah_ext_api::linked::*;

use crate::attributes::{self, Attributes};
use crate::driver::{Attempt, Diagnosis, Fault, Movement, ParameterType, Placeholder, Statement};
use crate::error;
use crate::fetch::{self, Columns, Cursor, Mode, Style};
use crate::handle::Handle;

howdah_ext_api::declarations!("statement");

/// A value or variable that is tied to a parameter or a column.
#[derive(Clone)]
pub(crate) struct Binding {
    pub place: Placeholder,
    pub value: Value,
    pub kind: ParameterType,
}

/// The state of a `PDOStatement`.
#[derive(Default)]
pub(crate) struct Query {
    statement: Option<Rc<dyn Statement>>,
    pdo: Option<Object>,
    pub sql: Str,
    parameters: Vec<Binding>,
    pub bound_columns: Vec<Binding>,
    /// Known once the statement has run.
    pub columns: Rc<Columns>,
    mode: Mode,
    changes: i64,
    error: Option<Diagnosis>,
    has_been_used: bool,
}

impl NativeState for Query {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.pdo.iter().for_each(|pdo| tracer.object(pdo));
        self.parameters.iter().chain(&self.bound_columns).for_each(|binding| tracer.value(&binding.value));
        self.mode.trace(tracer);
    }
}

type Stmt<'a> = This<'a, Query>;

impl Query {
    pub fn new(pdo: This<'_, Handle>, sql: &Str, statement: Rc<dyn Statement>) -> Self {
        let mode = Mode::plain(pdo.get().attributes.fetch_mode.unwrap_or(fetch::BOTH));
        Self { statement: Some(statement), pdo: Some(pdo.object().clone()), sql: sql.clone(), mode, ..Self::default() }
    }

    /// Reads one of the connection's attributes.
    pub fn attribute<T: Default>(&self, read: impl FnOnce(&Attributes) -> T) -> T {
        self.pdo
            .as_ref()
            .and_then(Object::state::<Handle>)
            .map(|handle| read(&handle.borrow().attributes))
            .unwrap_or_default()
    }

    pub fn set_fetch_mode(cx: &mut Context, this: Stmt<'_>, position: usize, mode: i64, arguments: &[Value]) -> Result {
        let default = this.get().attribute(|attributes| attributes.fetch_mode).unwrap_or(fetch::BOTH);
        let mode = Mode::for_statement(cx, position, if mode == fetch::DEFAULT { default } else { mode }, arguments)?;
        this.get_mut().mode = mode;
        Ok(())
    }

    /// Executes with the values that are bound.
    pub fn run(cx: &mut Context, this: Stmt<'_>) -> Attempt {
        let statement = statement(cx, this)?;
        this.get_mut().has_been_used = true;
        statement.reset();
        for index in 0.. {
            let Some(Binding { place, value, kind }) = this.get().parameters.get(index).cloned() else { break };
            statement.bind(cx, &place, &value, kind)?;
        }
        let changes = statement.execute(cx)?;
        this.get_mut().begin_rowset(&*statement, changes);
        Ok(())
    }

    fn begin_rowset(&mut self, statement: &dyn Statement, changes: i64) {
        let columns = Columns::of(statement, self.attribute(|attributes| attributes.presentation));
        (self.changes, self.columns) = (changes, Rc::new(columns));
    }
}

fn statement(cx: &mut Context, this: Stmt<'_>) -> Result<Rc<dyn Statement>> {
    let statement = this.get().statement.clone();
    statement.ok_or_else(|| cx.error("Error", cat!(this.object().display_name(), " object is uninitialized")))
}

/// Does something with the statement, and records and reports its failure.
fn attempt<T>(
    cx: &mut Context,
    this: Stmt<'_>,
    action: impl FnOnce(&mut Context, &dyn Statement) -> Attempt<T>,
) -> Result<Option<T>> {
    let statement = statement(cx, this)?;
    this.get_mut().has_been_used = true;
    this.get_mut().error = None;
    match action(cx, &*statement) {
        Ok(result) => Ok(Some(result)),
        Err(Fault::Thrown(throw)) => Err(throw),
        Err(Fault::Database(diagnosis)) => {
            this.get_mut().error = Some(diagnosis.clone());
            let mode = this.get().attribute(|attributes| attributes.error_mode);
            diagnosis.report(cx, mode).map(|()| None)
        }
    }
}

fn fetch_one(cx: &mut Context, this: Stmt<'_>, mode: &Mode, movement: Movement) -> Result<Option<Value>> {
    Ok(attempt(cx, this, |cx, statement| Cursor::new(cx, this, statement).next(cx, mode, movement))?.flatten())
}

/// Reads the first argument of a `bind*` method.
fn place(cx: &mut Context, place: &Value) -> Result<Placeholder> {
    match place.view() {
        View::Int(position @ 1..) => Ok(Placeholder::Position(position - 1)),
        View::Str(name) if name.is_empty() => Err(cx.argument_error(1, "must not be empty")),
        View::Str(name) => Ok(Placeholder::Name(name.clone())),
        _ => Err(cx.argument_error(1, "must be greater than or equal to 1")),
    }
}

fn store(bindings: &mut Vec<Binding>, binding: Binding) {
    // Positions are mostly bound in order, which needs no search.
    let in_order = match binding.place {
        Placeholder::Position(position) => {
            bindings.get(position as usize).filter(|old| old.place == binding.place).map(|_| position as usize)
        }
        Placeholder::Name(_) => None,
    };
    match in_order.or_else(|| bindings.iter().position(|old| old.place == binding.place)) {
        Some(index) => bindings[index] = binding,
        None => bindings.push(binding),
    }
}

/// A parameter's binding, with its name in full and its value converted as far as PDO does so at once.
fn parameter(cx: &mut Context, place: Placeholder, mut value: Value, kind: ParameterType) -> Result<Binding> {
    let place = match place {
        Placeholder::Name(name) if !name.starts_with(b":") => Placeholder::Name(Str::concat(&[b":", &name])),
        place => place,
    };
    let current = value.clone_unref();
    let converted = match (kind.without_flags(), current.view()) {
        (_, View::Null) | (ParameterType::STR, View::Str(_)) => None,
        (ParameterType::STR, _) => Some(current.to_str(cx)?.into()),
        (ParameterType::INT, View::Bool(flag)) => Some(Value::int(flag.into())),
        (ParameterType::BOOL, View::Int(number)) => Some(Value::bool(number != 0)),
        _ => None,
    };
    match (converted, value.view()) {
        (Some(converted), View::Ref(variable)) => cx.assign(variable, converted)?,
        (Some(converted), _) => value = converted,
        (None, _) => {}
    }
    Ok(Binding { place, value, kind })
}

impl PDOStatementMethods for Natives {
    fn bind_column(
        cx: &mut Context,
        this: Stmt<'_>,
        column: &Value,
        variable: &Ref,
        kind: i64,
        _: i64,
        _: &Value,
    ) -> Result<bool> {
        statement(cx, this)?;
        let binding = Binding { place: place(cx, column)?, value: variable.into(), kind: ParameterType(kind) };
        store(&mut this.get_mut().bound_columns, binding);
        Ok(true)
    }

    fn bind_param(
        cx: &mut Context,
        this: Stmt<'_>,
        param: &Value,
        variable: &Ref,
        kind: i64,
        _: i64,
        _: &Value,
    ) -> Result<bool> {
        Self::bind_value(cx, this, param, &variable.into(), kind)
    }

    fn bind_value(cx: &mut Context, this: Stmt<'_>, param: &Value, value: &Value, kind: i64) -> Result<bool> {
        statement(cx, this)?;
        let place = place(cx, param)?;
        let binding = parameter(cx, place, value.clone(), ParameterType(kind))?;
        store(&mut this.get_mut().parameters, binding);
        Ok(true)
    }

    fn close_cursor(cx: &mut Context, this: Stmt<'_>) -> Result<bool> {
        Ok(attempt(cx, this, |cx, statement| statement.close_cursor(cx))?.is_some())
    }

    fn column_count(cx: &mut Context, this: Stmt<'_>) -> Result<i64> {
        statement(cx, this).map(|_| this.get().columns.names.len() as i64)
    }

    fn row_count(cx: &mut Context, this: Stmt<'_>) -> Result<i64> {
        statement(cx, this).map(|_| this.get().changes)
    }

    fn debug_dump_params(cx: &mut Context, this: Stmt<'_>) -> Result<Option<bool>> {
        let statement = statement(cx, this)?;
        let query = this.get();
        let mut dump = cat!("SQL: [", query.sql.len(), "] ", query.sql, "\n");
        statement.sent_sql().inspect(|sql| dump.extend(cat!("Sent SQL: [", sql.len(), "] ", sql, "\n")));
        dump.extend(cat!("Params:  ", query.parameters.len(), "\n"));
        for Binding { place, kind, .. } in &query.parameters {
            let rewritten = statement.position(place).map_or(-1, |position| position as i64);
            let (key, position, name) = match place {
                Placeholder::Position(position) => (cat!("Position #", *position, ":"), *position, Str::empty()),
                Placeholder::Name(name) => (cat!("Name: [", name.len(), "] ", name), rewritten, name.clone()),
            };
            dump.extend(cat!("Key: ", key, "\nparamno=", position, "\nname=[", name.len(), "] \"", name));
            dump.extend(cat!("\"\nis_param=1\nparam_type=", kind.0 as i32, "\n"));
        }
        drop(query);
        cx.echo(&dump).map(|()| None)
    }

    fn error_code(cx: &mut Context, this: Stmt<'_>) -> Result<Option<Str>> {
        statement(cx, this)?;
        Ok(this.get().has_been_used.then(|| error::error_code(this.get().error.as_ref())))
    }

    fn error_info(cx: &mut Context, this: Stmt<'_>) -> Result<Array> {
        let mut info = error::error_info(this.get().error.as_ref());
        info.set(0, Self::error_code(cx, this)?.unwrap_or_default());
        Ok(info)
    }

    fn execute(cx: &mut Context, this: Stmt<'_>, values: Option<&Array>) -> Result<bool> {
        if let Some(values) = values {
            let bindings = values.iter().map(|(key, value)| {
                let place = key.as_int().map_or_else(|| Placeholder::Name(key.to_str()), Placeholder::Position);
                parameter(cx, place, value.clone_unref(), ParameterType::STR)
            });
            let bindings = bindings.collect::<Result<_>>()?;
            this.get_mut().parameters = bindings;
        }
        Ok(attempt(cx, this, |cx, _| Query::run(cx, this))?.is_some())
    }

    fn fetch(cx: &mut Context, this: Stmt<'_>, mode: i64, orientation: i64, offset: i64) -> Result<Value> {
        let current = this.get().mode.clone();
        let mode = current.for_fetch(cx, mode)?;
        Ok(fetch_one(cx, this, &mode, Movement { orientation, offset })?.unwrap_or(false.into()))
    }

    fn fetch_all(cx: &mut Context, this: Stmt<'_>, mode: i64, arguments: &[Value]) -> Result<Array> {
        let current = this.get().mode.clone();
        let mode = current.for_fetch_all(cx, mode, arguments)?;
        let mut rows = Array::new();
        attempt(cx, this, |cx, statement| Cursor::new(cx, this, statement).collect(cx, &mode, &mut rows))?;
        Ok(rows)
    }

    fn fetch_column(cx: &mut Context, this: Stmt<'_>, column: i64) -> Result<Value> {
        Ok(fetch_one(cx, this, &Style::Column(Some(column)).into(), Movement::default())?.unwrap_or(false.into()))
    }

    fn fetch_object(cx: &mut Context, this: Stmt<'_>, name: Option<&Str>, arguments: &Array) -> Result<Option<Object>> {
        let name = name.cloned().unwrap_or_else(|| "stdClass".into());
        let class = cx.find_class(&name)?;
        let class = class.ok_or_else(|| {
            cx.argument_exception("TypeError", 1, cat!("must be a valid class name, ", name, " given"))
        })?;
        Ok(fetch_one(cx, this, &Style::Class(Some(class), arguments.clone()).into(), Movement::default())?
            .and_then(Value::into_object))
    }

    fn get_attribute(cx: &mut Context, this: Stmt<'_>, attribute: i64) -> Result<Value> {
        let value = attempt(cx, this, |cx, statement| {
            let value = statement
                .attribute(cx, attribute)?
                .or((attribute == attributes::EMULATE_PREPARES).then(|| false.into()));
            value.ok_or_else(|| Fault::new("IM001", "This driver doesn't support getting that attribute"))
        })?;
        Ok(value.unwrap_or(false.into()))
    }

    fn set_attribute(cx: &mut Context, this: Stmt<'_>, attribute: i64, value: &Value) -> Result<bool> {
        Ok(attempt(cx, this, |cx, statement| statement.set_attribute(cx, attribute, value))? == Some(true))
    }

    fn get_column_meta(cx: &mut Context, this: Stmt<'_>, column: i64) -> Result<Option<Array>> {
        statement(cx, this)?;
        let column = usize::try_from(column).map_err(|_| cx.argument_error(1, "must be greater than or equal to 0"))?;
        let Some(name) = this.get().columns.names.get(column).cloned() else { return Ok(None) };
        attempt(cx, this, |cx, statement| {
            let mut meta = statement.describe(cx, column)?;
            meta.set("name", name);
            for (key, default) in [("len", -1), ("precision", 0)] {
                let value = meta.remove(key).unwrap_or(default.into());
                meta.set(key, value);
            }
            Ok(meta)
        })
    }

    fn next_rowset(cx: &mut Context, this: Stmt<'_>) -> Result<bool> {
        let has_moved = attempt(cx, this, |cx, statement| {
            let changes = statement.next_rowset(cx)?;
            let earlier = this.get().changes;
            this.get_mut().begin_rowset(statement, changes.unwrap_or(earlier));
            Ok(changes.is_some())
        })?;
        Ok(has_moved == Some(true))
    }

    fn set_fetch_mode(cx: &mut Context, this: Stmt<'_>, mode: i64, arguments: &[Value]) -> Result {
        statement(cx, this)?;
        Query::set_fetch_mode(cx, this, 1, mode, arguments)
    }
}
