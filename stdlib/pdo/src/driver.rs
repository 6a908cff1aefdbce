//! What PDO asks of a database.
//!
//! Any operation may call back into PHP, which may use the same connection, so all take `&self`.

use std::any::Any;
use std::rc::Rc;

use howdah_ext_api::linked::{Array, Context, Result, Str, Tracer, Value};

pub use crate::error::{Diagnosis, Fault};

/// The result of an operation on a database.
pub type Attempt<T = ()> = std::result::Result<T, Fault>;

/// The arguments of a connection besides its DSN.
pub struct Login<'a> {
    pub user: Option<&'a Str>,
    pub password: Option<&'a Str>,
    pub options: &'a Array,
    /// What tells a persistent connection from others.
    pub pool: Option<&'a Str>,
}

/// A step in the life of a transaction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transaction {
    Begin,
    Commit,
    RollBack,
}

impl Transaction {
    pub fn sql(self) -> &'static str {
        match self {
            Self::Begin => "BEGIN",
            Self::Commit => "COMMIT",
            Self::RollBack => "ROLLBACK",
        }
    }
}

/// Which row a scrollable cursor goes to. The default is the next.
#[derive(Clone, Copy, Default)]
pub struct Movement {
    /// `PDO::FETCH_ORI_*`
    pub orientation: i64,
    pub offset: i64,
}

/// A `PDO::PARAM_*` type with its flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ParameterType(pub i64);

impl ParameterType {
    pub const NULL: Self = Self(0);
    pub const INT: Self = Self(1);
    pub const STR: Self = Self(2);
    pub const LOB: Self = Self(3);
    pub const BOOL: Self = Self(5);

    pub fn without_flags(self) -> Self {
        Self(self.0 & 0xffff)
    }
}

/// Where a value goes in a statement.
#[derive(Clone, PartialEq, Eq)]
pub enum Placeholder {
    /// Counted from 0.
    Position(i64),
    Name(Str),
}

/// An open connection.
pub trait Connection: Any {
    /// Runs SQL and tells how many rows changed.
    fn execute(&self, cx: &mut Context, sql: &Str) -> Attempt<i64>;

    /// `None` if the options ask for what the database lacks.
    fn prepare(self: Rc<Self>, cx: &mut Context, sql: &Str, options: &Array) -> Attempt<Option<Rc<dyn Statement>>>;

    fn quote(&self, cx: &mut Context, text: &Str, kind: ParameterType) -> Attempt<Str>;

    fn transact(&self, cx: &mut Context, step: Transaction) -> Attempt;

    fn is_in_transaction(&self, cx: &mut Context) -> Result<bool>;

    fn last_insert_id(&self, cx: &mut Context, sequence: Option<&Str>) -> Attempt<Str>;

    /// `None` for an attribute that the driver lacks.
    fn attribute(&self, cx: &mut Context, attribute: i64) -> Attempt<Option<Value>>;

    /// False for an attribute or a value that the driver lacks.
    fn set_attribute(&self, cx: &mut Context, attribute: i64, value: &Value) -> Attempt<bool>;

    /// Shows the cycle collector the script's values that the connection holds.
    fn trace(&self, _tracer: &mut Tracer<'_>) {}

    /// Ends the transaction of a persistent connection that no `PDO` holds any more, and lets go of the script's values.
    fn release(&self);
}

/// A prepared statement, and the cursor over its rows.
pub trait Statement {
    /// Forgets the last execution, before the values of the next are bound.
    fn reset(&self);

    /// The value is a reference if a variable is bound.
    fn bind(&self, cx: &mut Context, place: &Placeholder, value: &Value, kind: ParameterType) -> Attempt;

    /// Runs with the values bound, and tells how many rows changed.
    fn execute(&self, cx: &mut Context) -> Attempt<i64>;

    /// Moves to the next result, if there is one, and tells how many rows changed.
    fn next_rowset(&self, _cx: &mut Context) -> Attempt<Option<i64>> {
        Err(Fault::new("IM001", "driver does not support multiple rowsets"))
    }

    /// Moves to another row, if there is one.
    fn advance(&self, cx: &mut Context, movement: Movement) -> Attempt<bool>;

    /// Discards the rows that are left.
    fn close_cursor(&self, cx: &mut Context) -> Attempt;

    fn column_count(&self) -> usize;

    fn column_name(&self, column: usize) -> Str;

    /// A column of the current row.
    fn column(&self, column: usize) -> Value;

    /// What a variable that is bound to a column as `PDO::PARAM_LOB` gets for a value that is no string.
    fn large_object(&self, _cx: &mut Context, _column: usize, value: Value) -> Attempt<Value> {
        Ok(value)
    }

    /// The driver's part of `getColumnMeta`.
    fn describe(&self, cx: &mut Context, column: usize) -> Attempt<Array>;

    /// The SQL of the last execution, if values were written into it.
    fn sent_sql(&self) -> Option<Str> {
        None
    }

    /// Which of the database's parameters a placeholder has become, if PDO has rewritten it.
    fn position(&self, _place: &Placeholder) -> Option<usize> {
        None
    }

    /// `None` for an attribute that the driver lacks.
    fn attribute(&self, cx: &mut Context, attribute: i64) -> Attempt<Option<Value>>;

    /// False for an attribute that the driver lacks.
    fn set_attribute(&self, cx: &mut Context, attribute: i64, value: &Value) -> Attempt<bool>;
}
