//! The `mysqli_result` class.

use std::cell::RefMut;

use howdah_ext_api::loadable::*;

use super::link::{self, UNBUFFERED};
use super::report::settle;
use super::{already_closed, argument_error, non_negative};
use crate::client::{self, Column, ColumnFlags, ColumnType, Columns};
use crate::results::ResultSet;

howdah_ext_api::declarations!("mysqli/result");

/// `MYSQLI_ASSOC`, `MYSQLI_NUM` and `MYSQLI_BOTH`.
#[derive(Clone, Copy, PartialEq)]
enum Keys {
    Names,
    Positions,
    Both,
}

impl Keys {
    fn of(mode: i64) -> Option<Self> {
        [Self::Names, Self::Positions, Self::Both].get(usize::try_from(mode).ok()?.checked_sub(1)?).copied()
    }

    fn layout(self, columns: &Columns) -> Layout {
        let names = columns.iter().map(|column| Key::from(columns.name(column))).zip(0..);
        match self {
            Self::Names => Layout::new(names),
            Self::Positions => Layout::LIST,
            Self::Both => Layout::new(names.flat_map(|(name, index)| [(index.into(), index), (name, index)])),
        }
    }
}

struct Open {
    set: ResultSet,
    /// That of the last fetch, since a script rarely changes its mode.
    layout: Option<(Keys, Layout)>,
    next_field: usize,
}

impl Open {
    fn next(&mut self, keys: Keys) -> client::Result<Option<Array>> {
        if !self.set.advance()? {
            return Ok(None);
        }
        self.layout.take_if(|(other, _)| *other != keys);
        let (_, layout) = self.layout.get_or_insert_with(|| (keys, keys.layout(&self.set.columns)));
        self.set.with_row(|row| layout.row(row))
    }
}

/// The state of a `mysqli_result`.
#[derive(Default)]
struct Rows(Option<Open>);

impl NativeState for Rows {}

impl From<ResultSet> for Rows {
    fn from(set: ResultSet) -> Self {
        Self(Some(Open { set, layout: None, next_field: 0 }))
    }
}

pub fn create(cx: &mut Context, set: ResultSet) -> Result<Object> {
    cx.instantiate_with("mysqli_result", Rows::from(set))
}

fn open<'a>(cx: &mut Context, this: This<'a, Rows>) -> Result<RefMut<'a, Open>> {
    RefMut::filter_map(this.get_mut(), |rows| rows.0.as_mut())
        .map_err(drop)
        .map_err(|()| already_closed(cx, this.object()))
}

/// A row; null after the last; or false after an error.
fn fetch(cx: &mut Context, this: This<'_, Rows>, keys: Keys) -> Result<Value> {
    let row = open(cx, this)?.next(keys);
    Ok(settle(cx, row)?.map_or(Value::FALSE, Value::from))
}

fn field_index(cx: &mut Context, this: This<'_, Rows>, index: i64) -> Result<usize> {
    let index = non_negative(cx, 1, index)?;
    if index >= open(cx, this)?.set.columns.len() {
        return Err(argument_error(cx, 1, "must be less than the number of fields for this result set"));
    }
    Ok(index)
}

fn flags(column: &Column) -> ColumnFlags {
    use ColumnType::*;
    let is_number = column.kind as u8 <= MYSQL_TYPE_INT24 as u8 && column.kind != MYSQL_TYPE_TIMESTAMP
        || column.kind == MYSQL_TYPE_YEAR;
    if is_number { column.flags | ColumnFlags::NUM_FLAG } else { column.flags }
}

fn describe(cx: &mut Context, columns: &Columns, column: &Column) -> Result<Object> {
    let (origin, mut field) = (columns.origin(column), Array::new());
    let names = [
        ("name", origin.name),
        ("orgname", origin.original_name),
        ("table", origin.table),
        ("orgtable", origin.original_table),
        ("def", &[]),
        ("db", origin.database),
        ("catalog", origin.catalog),
    ];
    let numbers = [
        ("max_length", 0),
        ("length", column.length),
        ("charsetnr", column.charset.into()),
        ("flags", flags(column).bits().into()),
        ("type", column.kind as u32),
        ("decimals", column.decimals.into()),
    ];
    names.into_iter().for_each(|(key, name)| field.set(key, name));
    numbers.into_iter().for_each(|(key, number)| field.set(key, number));
    Value::from(field).to_object(cx)
}

fn field(cx: &mut Context, this: This<'_, Rows>, index: usize) -> Result<Option<Object>> {
    let columns = open(cx, this)?.set.columns.clone();
    columns.get(index).map(|column| describe(cx, &columns, column)).transpose()
}

/// Makes an instance of a script's class. Its constructor runs once its properties are set.
fn populate(cx: &mut Context, class: &Str, row: &Array, arguments: &Array) -> Result<Object> {
    let class = String::from_utf8_lossy(class);
    let object = cx.instantiate(&class)?;
    for (name, value) in row {
        let name = name.to_str(cx)?;
        cx.set_property(&object, &name, value, Some(&class))?;
    }
    let reflection = cx.construct("ReflectionObject", &[(&object).into()])?;
    match cx.call_method(&reflection, "getConstructor", &[])?.as_object() {
        Some(constructor) => drop(cx.call_method(constructor, "invokeArgs", &[(&object).into(), arguments.into()])?),
        None if arguments.is_empty() => {}
        None => {
            let problem = cat!("must be empty when the specified class (", &*class, ") does not have a constructor");
            return Err(argument_error(cx, 2, problem));
        }
    }
    Ok(object)
}

impl MysqliResultMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, Rows>, link: &Object, mode: i64) -> Result {
        if mode & !UNBUFFERED != 0 {
            return Err(cx.argument_error(2, "must be either MYSQLI_STORE_RESULT or MYSQLI_USE_RESULT"));
        }
        let set = This::of(link).map_or(Ok(None), |link| link::claim(cx, link, mode));
        let rows = settle(cx, set)?.flatten().map(Rows::from).unwrap_or_default();
        *this.get_mut() = rows;
        Ok(())
    }

    fn free(cx: &mut Context, this: This<'_, Rows>) -> Result {
        let open = this.get_mut().0.take();
        open.map(drop).ok_or_else(|| already_closed(cx, this.object()))
    }

    fn data_seek(cx: &mut Context, this: This<'_, Rows>, row: i64) -> Result<bool> {
        let row = non_negative(cx, 1, row)?;
        if !open(cx, this)?.set.is_buffered() {
            let problem = cat!(cx.function_name(), "() cannot be used in MYSQLI_USE_RESULT mode");
            return Err(cx.error("Error", problem));
        }
        let set = &mut open(cx, this)?.set;
        Ok(row < set.row_count() && set.seek(row))
    }

    fn fetch_row(cx: &mut Context, this: This<'_, Rows>) -> Result<Value> {
        fetch(cx, this, Keys::Positions)
    }

    fn fetch_assoc(cx: &mut Context, this: This<'_, Rows>) -> Result<Value> {
        fetch(cx, this, Keys::Names)
    }

    fn fetch_array(cx: &mut Context, this: This<'_, Rows>, mode: i64) -> Result<Value> {
        let keys = Keys::of(mode)
            .ok_or_else(|| argument_error(cx, 1, "must be one of MYSQLI_NUM, MYSQLI_ASSOC, or MYSQLI_BOTH"))?;
        fetch(cx, this, keys)
    }

    fn fetch_all(cx: &mut Context, this: This<'_, Rows>, mode: i64) -> Result<Array> {
        let keys = Keys::of(mode)
            .ok_or_else(|| argument_error(cx, 1, "must be one of MYSQLI_NUM, MYSQLI_ASSOC, or MYSQLI_BOTH"))?;
        let mut rows = Vec::new();
        while let Some(row) = fetch(cx, this, keys)?.into_array() {
            cx.reserve(rows.len(), size_of::<Value>())?;
            rows.push(row);
        }
        Ok(rows.into_iter().collect())
    }

    fn fetch_object(cx: &mut Context, this: This<'_, Rows>, class: &Str, arguments: &Array) -> Result<Value> {
        let is_plain = class[..] == *b"stdClass" && arguments.is_empty();
        if !is_plain && !cx.call_function("class_exists", &[class.into()])?.to_bool() {
            let position = super::position(cx, 1);
            return Err(cx.argument_exception(
                "TypeError",
                position,
                cat!("must be a valid class name, ", class, " given"),
            ));
        }
        let row = fetch(cx, this, Keys::Names)?;
        match row.as_array() {
            Some(_) if is_plain => row.to_object(cx).map(Value::from),
            Some(row) => populate(cx, class, row, arguments).map(Value::from),
            None => Ok(row),
        }
    }

    fn fetch_column(cx: &mut Context, this: This<'_, Rows>, column: i64) -> Result<Value> {
        let column = field_index(cx, this, column)?;
        let value = {
            let set = &mut open(cx, this)?.set;
            set.advance().and_then(|_| set.with_row(|row| Value::from(row[column])))
        };
        Ok(settle(cx, value)?.flatten().unwrap_or(Value::FALSE))
    }

    fn fetch_field(cx: &mut Context, this: This<'_, Rows>) -> Result<Option<Object>> {
        let index = open(cx, this)?.next_field;
        let field = field(cx, this, index)?;
        open(cx, this)?.next_field += usize::from(field.is_some());
        Ok(field)
    }

    fn fetch_fields(cx: &mut Context, this: This<'_, Rows>) -> Result<Array> {
        let columns = open(cx, this)?.set.columns.clone();
        columns.iter().map(|column| describe(cx, &columns, column)).collect()
    }

    fn fetch_field_direct(cx: &mut Context, this: This<'_, Rows>, index: i64) -> Result<Option<Object>> {
        let index = field_index(cx, this, index)?;
        field(cx, this, index)
    }

    fn field_seek(cx: &mut Context, this: This<'_, Rows>, index: i64) -> Result {
        let index = field_index(cx, this, index)?;
        open(cx, this)?.next_field = index;
        Ok(())
    }

    fn get_current_field(cx: &mut Context, this: This<'_, Rows>) -> Result<i64> {
        Ok(open(cx, this)?.next_field as i64)
    }

    fn get_field_count(cx: &mut Context, this: This<'_, Rows>) -> Result<i64> {
        Ok(open(cx, this)?.set.columns.len() as i64)
    }

    fn get_lengths(cx: &mut Context, this: This<'_, Rows>) -> Result<Option<Array>> {
        Ok(open(cx, this)?.set.lengths().map(Array::from_iter))
    }

    fn get_num_rows(cx: &mut Context, this: This<'_, Rows>) -> Result<Value> {
        let set = &open(cx, this)?.set;
        Ok(if set.is_complete() { set.row_count() } else { 0 }.into())
    }

    fn get_type(cx: &mut Context, this: This<'_, Rows>) -> Result<i64> {
        Ok(if open(cx, this)?.set.is_buffered() { 0 } else { UNBUFFERED })
    }
}

impl Functions for Natives {
    fn mysqli_fetch_lengths(cx: &mut Context, result: &Object) -> Result<Option<Array>> {
        This::of(result).map_or(Ok(None), |this| Self::get_lengths(cx, this))
    }
}
