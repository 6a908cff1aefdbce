//! A statement of an extension's driver: its parameters, native or emulated, and its rows, which arrive in batches.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use howdah_ext_api::linked::*;

use super::placeholders::{Dialect, Template};
use super::{Database, ask};
use crate::attributes;
use crate::driver::{Attempt, Connection, Fault, Movement, ParameterType, Placeholder, Statement};

type Argument = (Value, ParameterType);

pub struct Rows {
    // The statement comes first, so that it is released before its connection.
    object: Object,
    database: Rc<Database>,
    template: Template,
    is_emulated: bool,
    /// By the index of their placeholders.
    arguments: RefCell<Vec<Option<Argument>>>,
    /// How many values have been bound to placeholders that there are not.
    strays: Cell<usize>,
    sent_sql: RefCell<Option<Str>>,
    names: RefCell<Array>,
    batch: RefCell<Array>,
    /// Where in the batch the current row starts and ends.
    row: Cell<(usize, usize)>,
}

impl Rows {
    pub(super) fn new(cx: &mut Context, database: Rc<Database>, object: Object, template: Template) -> Attempt<Self> {
        Ok(Self {
            is_emulated: ask(cx, &object, "isEmulated", &[])?.to_bool(),
            arguments: vec![None; template.places.len()].into(),
            object,
            database,
            template,
            strays: Cell::default(),
            sent_sql: RefCell::default(),
            names: RefCell::default(),
            batch: RefCell::default(),
            row: Cell::default(),
        })
    }

    fn set_batch(&self, batch: Array) {
        self.row.take();
        self.batch.replace(batch);
    }

    fn read_names(&self, cx: &mut Context) -> Attempt {
        self.names.replace(ask(cx, &self.object, "columnNames", &[])?.into_array().unwrap_or_default());
        Ok(())
    }

    /// A value as SQL.
    fn literal(&self, cx: &mut Context, (value, kind): &Argument) -> Attempt<Str> {
        let has_letters = self.database.dialect.contains(Dialect::LETTER_BOOLEANS);
        let text = match kind.without_flags() {
            _ if value.is_null() => return Ok("NULL".into()),
            ParameterType::NULL => return Ok("NULL".into()),
            ParameterType::BOOL if has_letters => return Ok(if value.to_bool() { "'t'" } else { "'f'" }.into()),
            ParameterType::BOOL => return Ok(Str::from_int(value.to_bool().into())),
            ParameterType::INT => return Ok(Str::from_int(value.to_int(cx)?)),
            ParameterType::LOB if value.as_resource().is_some() => {
                cx.call_function("stream_get_contents", std::slice::from_ref(value))?.to_str(cx)?
            }
            _ => value.to_str(cx)?,
        };
        self.database.quote(cx, &text, *kind)
    }

    fn emulate(&self, cx: &mut Context, arguments: &[Option<Argument>]) -> Attempt<Value> {
        self.template.check()?;
        let bound = arguments.iter().flatten().count() + self.strays.get();
        if bound != arguments.len() && !arguments.is_empty() {
            return Err(Fault::new("HY093", "number of bound variables does not match number of tokens"));
        }
        let literal = |argument: &Option<Argument>| match argument {
            Some(argument) => self.literal(cx, argument),
            None => Err(Fault::new("HY093", "parameter was not defined")),
        };
        let literals = arguments.iter().map(literal).collect::<Attempt<Vec<_>>>()?;
        let sql = self.template.fill(|sql, index| sql.extend_from_slice(&literals[index]));
        self.sent_sql.replace((!literals.is_empty()).then(|| sql.clone()));
        ask(cx, &self.object, "executeText", &[sql.into()])
    }
}

impl Statement for Rows {
    fn reset(&self) {
        self.strays.take();
        self.arguments.borrow_mut().fill(None);
        self.set_batch(Array::new());
    }

    fn bind(&self, _: &mut Context, place: &Placeholder, value: &Value, kind: ParameterType) -> Attempt {
        match self.template.index(place) {
            Some(index) => self.arguments.borrow_mut()[index] = Some((value.clone_unref(), kind)),
            None if self.is_emulated => self.strays.update(|count| count + 1),
            // PHP's drivers differ in how they put this.
            None if let Placeholder::Name(name) = place
                && self.database.dialect.contains(Dialect::NUMBERED_PLACEHOLDERS) =>
            {
                return Err(Fault::new("HY093", &String::from_utf8_lossy(name)));
            }
            None => return Err(Fault::new("HY093", "parameter was not defined")),
        }
        Ok(())
    }

    fn execute(&self, cx: &mut Context) -> Attempt<i64> {
        let arguments = self.arguments.replace(vec![None; self.template.places.len()]);
        let changes = if self.is_emulated {
            self.emulate(cx, &arguments)?
        } else {
            let order = self.template.native_order();
            let bound = || order.iter().filter_map(|&index| arguments[index].as_ref());
            let values = Array::from_iter(bound().map(|(value, _)| value.clone()));
            ask(
                cx,
                &self.object,
                "execute",
                &[values.into(), Array::from_iter(bound().map(|(_, kind)| kind.0)).into()],
            )?
        };
        self.read_names(cx).map(|()| changes.to_int_silently())
    }

    fn next_rowset(&self, cx: &mut Context) -> Attempt<Option<i64>> {
        self.set_batch(Array::new());
        let changes = ask(cx, &self.object, "nextRowset", &[])?.as_int();
        self.read_names(cx).map(|()| changes)
    }

    fn advance(&self, cx: &mut Context, movement: Movement) -> Attempt<bool> {
        if self.row.get().1 >= self.batch.borrow().len() {
            let batch = ask(cx, &self.object, "fetch", &[movement.orientation.into(), movement.offset.into()])?;
            self.set_batch(batch.into_array().unwrap_or_default());
        }
        self.row.update(|(_, end)| (end, end + self.column_count().max(1)));
        Ok(self.row.get().1 <= self.batch.borrow().len())
    }

    fn close_cursor(&self, cx: &mut Context) -> Attempt {
        self.set_batch(Array::new());
        ask(cx, &self.object, "closeCursor", &[]).map(drop)
    }

    fn column_count(&self) -> usize {
        self.names.borrow().len()
    }

    fn column_name(&self, column: usize) -> Str {
        self.names.borrow().get(column).and_then(Value::as_str).cloned().unwrap_or_default()
    }

    fn column(&self, column: usize) -> Value {
        self.batch.borrow().get(self.row.get().0 + column).cloned().unwrap_or_default()
    }

    fn large_object(&self, cx: &mut Context, column: usize, value: Value) -> Attempt<Value> {
        ask(cx, &self.object, "largeObject", &[column.into(), value])
    }

    fn describe(&self, cx: &mut Context, column: usize) -> Attempt<Array> {
        Ok(ask(cx, &self.object, "describe", &[column.into()])?.into_array().unwrap_or_default())
    }

    fn sent_sql(&self) -> Option<Str> {
        self.sent_sql.borrow().clone()
    }

    fn position(&self, place: &Placeholder) -> Option<usize> {
        self.template.index(place).filter(|_| !self.is_emulated)
    }

    fn attribute(&self, cx: &mut Context, attribute: i64) -> Attempt<Option<Value>> {
        if attribute == attributes::EMULATE_PREPARES {
            return Ok(Some(self.is_emulated.into()));
        }
        super::attribute(cx, &self.object, attribute)
    }

    fn set_attribute(&self, _: &mut Context, _: i64, _: &Value) -> Attempt<bool> {
        Err(Fault::new("IM001", "This driver doesn't support setting attributes"))
    }
}
