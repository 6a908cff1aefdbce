//! What PDO asks of a statement.

use std::rc::Rc;

use howdah_ext_api::loadable::*;

use super::{Shared, ready};
use crate::client::{Column, ColumnFlags, ColumnType, Columns, Encoding, Parameter};
use crate::results::ResultSet;
use crate::session::{Attempt, Fault};
use crate::statement::{Replies, Statement};

howdah_ext_api::declarations!("pdo/statement");

/// Enough that PDO's calls cost little for each row, and few enough that reading only the first wastes little.
const ROWS_PER_BATCH: usize = 64;

// `PDO::PARAM_*`
const INTEGER: i64 = 1;
const STRING: i64 = 2;

struct Source {
    /// `None` if it is emulated.
    statement: Option<Statement>,
    replies: Replies,
    shared: Rc<Shared>,
}

#[derive(Default)]
pub struct Query {
    rows: Option<ResultSet>,
    /// These outlast the rows.
    columns: Rc<Columns>,
    source: Option<Rc<Source>>,
}

impl NativeState for Query {}

impl Query {
    pub(super) fn new(shared: Rc<Shared>, statement: Option<Statement>) -> Self {
        let source = Source { statement, replies: Replies::new(&shared.session), shared };
        Self { source: Some(Rc::new(source)), ..Self::default() }
    }
}

impl Source {
    fn encoding(&self) -> Encoding {
        match self.statement {
            Some(_) => Encoding::Binary,
            None if self.shared.attributes.get().stringifies => Encoding::Text,
            None => Encoding::TypedText,
        }
    }

    fn replies(&self) -> &Replies {
        self.statement.as_ref().map_or(&self.replies, |statement| &statement.replies)
    }

    fn claim(&self) -> Option<ResultSet> {
        ResultSet::claim(&self.shared.session, self.encoding(), None)
    }
}

fn source(cx: &mut Context, this: This<'_, Query>) -> Result<Rc<Source>> {
    let source = this.get().source.clone();
    ready(cx, source)
}

/// Leaves the last result for the one that `start` leads to, and tells how many rows that has or changed.
fn begin(
    cx: &mut Context,
    this: This<'_, Query>,
    start: impl FnOnce(&mut Context, &Source) -> Attempt<Option<ResultSet>>,
) -> Result<i64> {
    let source = source(cx, this)?;
    this.get_mut().rows = None;
    let outcome = start(cx, &source).and_then(|mut rows| {
        rows.iter_mut().filter(|_| source.shared.attributes.get().buffers).try_for_each(|rows| rows.buffer(cx))?;
        let columns = rows.as_ref().map(|rows| Rc::clone(&rows.columns)).unwrap_or_default();
        let state = &mut *this.get_mut();
        (state.rows, state.columns) = (rows, columns);
        Ok(source.shared.session.inspect().status.affected_rows.unwrap_or(0).cast_signed())
    });
    source.shared.settle(cx, outcome)
}

fn parameter(cx: &mut Context, value: &Value) -> Result<Parameter<Str>> {
    Ok(match value.view() {
        View::Null => Parameter::Null,
        View::Bool(flag) => Parameter::Int(flag.into()),
        View::Int(number) => Parameter::Int(number),
        View::Float(number) => Parameter::Float(number),
        View::Resource(_) => {
            Parameter::Blob(cx.call_function("stream_get_contents", std::slice::from_ref(value))?.to_str(cx)?)
        }
        _ => Parameter::Text(value.to_str(cx)?),
    })
}

fn describe(columns: &Columns, column: &Column) -> Array {
    use ColumnType::*;
    let flags = [
        (ColumnFlags::NOT_NULL_FLAG, "not_null"),
        (ColumnFlags::PRI_KEY_FLAG, "primary_key"),
        (ColumnFlags::MULTIPLE_KEY_FLAG, "multiple_key"),
        (ColumnFlags::UNIQUE_KEY_FLAG, "unique_key"),
        (ColumnFlags::BLOB_FLAG, "blob"),
    ];
    let is_integer = matches!(
        column.kind,
        MYSQL_TYPE_BIT
            | MYSQL_TYPE_YEAR
            | MYSQL_TYPE_TINY
            | MYSQL_TYPE_SHORT
            | MYSQL_TYPE_INT24
            | MYSQL_TYPE_LONG
            | MYSQL_TYPE_LONGLONG
    );
    let mut meta = Array::new();
    meta.set("native_type", format!("{:?}", column.kind).trim_start_matches("MYSQL_TYPE_"));
    meta.set("pdo_type", if is_integer { INTEGER } else { STRING });
    meta.set(
        "flags",
        Array::from_iter(flags.iter().filter(|(flag, _)| column.flags.contains(*flag)).map(|(_, name)| *name)),
    );
    meta.set("table", columns.origin(column).table);
    meta.set("len", column.length);
    meta.set("precision", u32::from(column.decimals));
    meta
}

impl PdoStatementMethods for Natives {
    fn is_emulated(cx: &mut Context, this: This<'_, Query>) -> Result<bool> {
        Ok(source(cx, this)?.statement.is_none())
    }

    fn execute_text(cx: &mut Context, this: This<'_, Query>, sql: &Str) -> Result<i64> {
        begin(cx, this, |cx, source| {
            source.replies.request(cx, |connection| connection.send_query(sql))?;
            Ok(source.claim())
        })
    }

    fn execute(cx: &mut Context, this: This<'_, Query>, values: &Array, _: &Array) -> Result<i64> {
        begin(cx, this, |cx, source| {
            let statement = ready(cx, source.statement.as_ref())?;
            if values.len() != statement.prepared.parameter_count {
                return Err(cx.pdo_failure(b"HY093", None, b"").into());
            }
            let parameters = values.values().map(|value| parameter(cx, &value)).collect::<Result<Vec<_>>>()?;
            statement.execute(cx, &parameters, false)
        })
    }

    fn next_rowset(cx: &mut Context, this: This<'_, Query>) -> Result<Option<i64>> {
        let mut has_moved = false;
        let changes = begin(cx, this, |cx, source| {
            has_moved = source.replies().are_current() && source.shared.session.next_reply(cx)?;
            Ok(has_moved.then(|| source.claim()).flatten())
        })?;
        Ok(has_moved.then_some(changes))
    }

    fn column_names(cx: &mut Context, this: This<'_, Query>) -> Result<Array> {
        let (names_tables, columns) = (source(cx, this)?.shared.attributes.get().names_tables, &this.get().columns);
        if names_tables {
            return Ok(columns
                .iter()
                .map(|column| cat!(columns.origin(column).table, ".", columns.name(column)))
                .collect());
        }
        Ok(Layout::LIST.row(&Vec::from_iter(columns.iter().map(|column| columns.name(column).into()))))
    }

    fn fetch(cx: &mut Context, this: This<'_, Query>, _: i64, _: i64) -> Result<Array> {
        let batch = this.get_mut().rows.as_mut().map(|rows| rows.next_batch(ROWS_PER_BATCH)).transpose();
        source(cx, this)?.shared.settle(cx, batch.map_err(Fault::from)).map(Option::unwrap_or_default)
    }

    fn close_cursor(cx: &mut Context, this: This<'_, Query>) -> Result {
        let source = source(cx, this)?;
        this.get_mut().rows = None;
        source.shared.settle(cx, source.replies().skip().map_err(Fault::from))
    }

    fn describe(_: &mut Context, this: This<'_, Query>, column: i64) -> Result<Array> {
        let columns = &this.get().columns;
        Ok(columns.get(column as usize).map(|column| describe(columns, column)).unwrap_or_default())
    }
}
