//! Turning rows into arrays and objects.

mod mode;

use std::convert::Infallible;
use std::ops::Range;
use std::rc::Rc;

use howdah_ext_api::linked::*;
pub use mode::{BOTH, DEFAULT, Mode, Style};

use crate::attributes::Presentation;
use crate::driver::{Attempt, Fault, Movement, ParameterType, Placeholder, Statement};
use crate::lazy_row::LazyRow;
use crate::statement::{Binding, Query};

/// The columns of a result.
#[derive(Default)]
pub struct Columns {
    pub names: Vec<Str>,
    /// A record with a key for each column, if no two share a name. Rows copy its keys without looking at them.
    template: Option<Array>,
}

impl Columns {
    pub fn of(statement: &dyn Statement, presentation: Presentation) -> Self {
        let names: Vec<_> =
            (0..statement.column_count()).map(|column| presentation.name(statement.column_name(column))).collect();
        let mut template = Array::new();
        names.iter().for_each(|name| *template.data_field(name.into()) = Value::NULL);
        if template.len() != names.len() {
            return Self { names, template: None };
        }
        // A record's keys are interned, which makes them quicker to find as properties.
        Self { names: template.keys().map(Key::to_str).collect(), template: Some(template) }
    }
}

/// Reads a statement's rows.
pub(crate) struct Cursor<'a> {
    query: This<'a, Query>,
    statement: &'a dyn Statement,
    columns: Rc<Columns>,
    presentation: Presentation,
    precision: i32,
}

impl<'a> Cursor<'a> {
    pub fn new(cx: &Context, query: This<'a, Query>, statement: &'a dyn Statement) -> Self {
        let state = query.get();
        let presentation = state.attribute(|attributes| attributes.presentation);
        Self { query, statement, columns: Rc::clone(&state.columns), presentation, precision: cx.precision() }
    }

    pub fn next(&self, cx: &mut Context, mode: &Mode, movement: Movement) -> Attempt<Option<Value>> {
        if self.advance(cx, movement)? { self.row(cx, mode, 0).map(Some) } else { Ok(None) }
    }

    /// Adds all the rows that are left.
    pub fn collect(&self, cx: &mut Context, mode: &Mode, rows: &mut Array) -> Attempt {
        while self.advance(cx, Movement::default())? {
            cx.reserve(self.columns.names.len(), size_of::<Value>())?;
            if matches!(mode.style, Style::KeyPair) {
                self.add_pair(cx, rows)?;
            } else if mode.is_unique() {
                rows.set(&self.value(0).to_str(cx)?, self.row(cx, mode, 1)?);
            } else if mode.is_grouped() {
                let (key, row) = (self.value(0).to_str(cx)?, self.row(cx, mode, 1)?);
                append(rows.entry(&key), row);
            } else {
                rows.push(self.row(cx, mode, 0)?);
            }
        }
        Ok(())
    }

    fn advance(&self, cx: &mut Context, movement: Movement) -> Attempt<bool> {
        if !self.statement.advance(cx, movement)? {
            return Ok(false);
        }
        let bindings = self.query.get().bound_columns.clone();
        bindings.iter().try_for_each(|binding| self.fill(cx, binding))?;
        Ok(true)
    }

    /// Assigns to the variable of a `bindColumn`.
    fn fill(&self, cx: &mut Context, binding: &Binding) -> Attempt {
        let column = match &binding.place {
            Placeholder::Position(position) => Some(*position),
            Placeholder::Name(name) => {
                self.columns.names.iter().position(|other| other == name).map(|column| column as i64)
            }
        };
        let (Some(column), View::Ref(variable)) = (column, binding.value.view()) else { return Ok(()) };
        let value = self.checked_value(cx, column)?;
        let value = match binding.kind.without_flags() {
            _ if value.is_null() => value,
            ParameterType::NULL => Value::NULL,
            ParameterType::INT => value.to_int_silently().into(),
            ParameterType::BOOL => value.to_bool().into(),
            ParameterType::STR if value.as_resource().is_some() => {
                cx.call_function("stream_get_contents", &[value, Value::NULL, 0.into()])?
            }
            ParameterType::STR => value.to_str(cx)?.into(),
            ParameterType::LOB if value.as_str().is_some() => {
                let stream = cx.call_function("fopen", &["php://memory".into(), "r+b".into()])?;
                cx.call_function("fwrite", &[stream.clone(), value])?;
                cx.call_function("rewind", std::slice::from_ref(&stream))?;
                stream
            }
            ParameterType::LOB => self.statement.large_object(cx, column as usize, value)?,
            _ => value,
        };
        Ok(cx.assign(variable, value)?)
    }

    #[inline]
    fn value(&self, column: usize) -> Value {
        self.presentation.value(self.precision, self.statement.column(column))
    }

    fn checked_value(&self, cx: &mut Context, column: i64) -> Result<Value> {
        match usize::try_from(column) {
            Err(_) => Err(cx.error("ValueError", "Column index must be greater than or equal to 0")),
            Ok(column) if column >= self.columns.names.len() => Err(cx.error("ValueError", "Invalid column index")),
            Ok(column) => Ok(self.value(column)),
        }
    }

    fn columns_from(&self, first: usize) -> Range<usize> {
        first..self.columns.names.len()
    }

    fn list(&self, first: usize) -> Array {
        self.columns_from(first).map(|column| self.value(column)).collect()
    }

    fn record(&self, first: usize) -> Array {
        if let Some(template) = self.columns.template.as_ref().filter(|_| first == 0) {
            let mut columns = 0..;
            let Ok(row) = template.try_map(|_| Ok::<_, Infallible>(self.value(columns.next().unwrap_or_default())));
            return row;
        }
        let mut row = Array::new();
        self.columns_from(first)
            .for_each(|column| *row.data_field((&self.columns.names[column]).into()) = self.value(column));
        row
    }

    fn both(&self, first: usize) -> Array {
        let mut row = Array::new();
        for column in self.columns_from(first) {
            let value = self.value(column);
            row.set(&self.columns.names[column], &value);
            if !row.contains_key(column) {
                row.set(column, value);
            }
        }
        row
    }

    /// A record in which columns of one name form a list.
    fn named(&self, first: usize) -> Array {
        let mut row = Array::new();
        for column in self.columns_from(first) {
            let name = &self.columns.names[column];
            match row.get_mut(name) {
                Some(earlier) => {
                    if earlier.as_array().is_none() {
                        *earlier = Array::from_iter([earlier.clone()]).into();
                    }
                    append(earlier, self.value(column));
                }
                None => row.set(name, self.value(column)),
            }
        }
        row
    }

    fn add_pair(&self, cx: &mut Context, pairs: &mut Array) -> Attempt {
        if self.columns.names.len() != 2 {
            return Err(Fault::new(
                "HY000",
                "PDO::FETCH_KEY_PAIR fetch mode requires the result set to contain exactly 2 columns.",
            ));
        }
        pairs.set(&self.value(0).to_str(cx)?, self.value(1));
        Ok(())
    }

    fn set_properties(&self, cx: &mut Context, object: &Object, first: usize, scope: Option<Class>) -> Result {
        self.columns_from(first)
            .try_for_each(|column| cx.set_property(object, &self.columns.names[column], self.value(column), scope))
    }

    fn plain_object(&self, cx: &mut Context, first: usize) -> Result<Object> {
        let class = cx.class("stdClass")?;
        let (object, record) = (cx.instantiate(class)?, self.record(first));
        if record.shape().is_some() {
            object.replace_dynamic_properties(Some(record));
        } else {
            self.set_properties(cx, &object, first, None)?;
        }
        Ok(object)
    }

    fn instance(
        &self,
        cx: &mut Context,
        mode: &Mode,
        class: Option<Class>,
        arguments: &Array,
        mut first: usize,
    ) -> Attempt<Object> {
        let class = if mode.has_class_column() {
            let name = self.checked_value(cx, first as i64)?.to_str(cx)?;
            first += 1;
            cx.find_class(&name)?.map_or_else(|| cx.class("stdClass"), Ok)?
        } else {
            class.ok_or_else(|| Fault::new("HY000", "No fetch class specified"))?
        };
        let object = cx.instantiate(class)?;
        if mode.is_serialized() {
            if !cx.is_instance(&object, "Serializable") {
                return Err(Fault::new("HY000", "cannot unserialize class"));
            }
            cx.call_method(&object, "unserialize", &[self.value(first)])?;
            self.set_properties(cx, &object, first + 1, Some(class))?;
            return Ok(object);
        }
        if !mode.constructs_first() {
            self.set_properties(cx, &object, first, Some(class))?;
        }
        match cx.method(&object, "__construct") {
            Some(constructor) => drop(cx.call_with_array(&constructor, arguments)?),
            None if arguments.is_empty() => {}
            None => {
                let problem = "must be empty when class provided in argument #2 ($class) does not have a constructor";
                return Err(cx.argument_error(3, problem).into());
            }
        }
        if mode.constructs_first() {
            self.set_properties(cx, &object, first, Some(class))?;
        }
        Ok(object)
    }

    /// The current row, from the column `first` on.
    fn row(&self, cx: &mut Context, mode: &Mode, first: usize) -> Attempt<Value> {
        Ok(match &mode.style {
            Style::Assoc => self.record(first).into(),
            Style::List => self.list(first).into(),
            Style::Both => self.both(first).into(),
            Style::Named => self.named(first).into(),
            Style::Bound => true.into(),
            Style::Object => self.plain_object(cx, first)?.into(),
            Style::Column(column) => self.checked_value(cx, column.unwrap_or(first as i64))?,
            Style::Class(class, arguments) => self.instance(cx, mode, *class, arguments, first)?.into(),
            Style::Function(function) => cx.call_with_array(function, &self.list(first))?,
            Style::Into(None) => return Err(Fault::new("HY000", "No fetch-into object specified.")),
            Style::Into(Some(object)) => self.set_properties(cx, object, first, None).map(|()| object.into())?,
            Style::Lazy => {
                let sql = self.query.get().sql.clone();
                LazyRow::create(cx, sql, self.record(0), self.list(0))?.into()
            }
            Style::KeyPair => {
                let mut pair = Array::new();
                self.add_pair(cx, &mut pair)?;
                pair.into()
            }
        })
    }
}

/// Adds to the list in a slot, or starts one there.
fn append(slot: &mut Value, value: Value) {
    match slot.as_array_mut() {
        Some(list) => list.push(value),
        None => *slot = Array::from_iter([value]).into(),
    }
}
