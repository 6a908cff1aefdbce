//! What PDO asks of a database.
//!
//! Any operation may call back into PHP, which may use the same connection, so all take `&self`.

use std::any::Any;
use std::rc::Rc;

use howdah_ext_api::linked::{Array, Context, Str, Tracer, Value};

pub use crate::error::{Diagnosis, Fault};

/// The result of an operation on a database.
pub type Attempt<T = ()> = Result<T, Fault>;

/// Opens a connection from the part of a DSN after its colon, and the constructor's options.
pub type Connect = fn(&mut Context, &[u8], &Login<'_>) -> Attempt<Rc<dyn Connection>>;

/// A kind of database.
pub struct Driver {
    /// The prefix of its DSNs.
    pub name: &'static str,
    /// The subclass that `PDO::connect` makes.
    pub class: &'static str,
    pub connect: Connect,
}

/// The arguments of a connection besides its DSN.
pub struct Login<'a> {
    pub user: Option<&'a Str>,
    pub password: Option<&'a Str>,
    pub options: &'a Array,
}

/// A step in the life of a transaction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transaction {
    Begin,
    Commit,
    RollBack,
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
    fn prepare(&self, cx: &mut Context, sql: &Str, options: &Array) -> Attempt<Option<Rc<dyn Statement>>>;

    fn quote(&self, text: &[u8], kind: ParameterType) -> Attempt<Str>;

    fn transact(&self, cx: &mut Context, step: Transaction) -> Attempt;

    fn is_in_transaction(&self) -> bool;

    fn last_insert_id(&self, sequence: Option<&Str>) -> Attempt<Str>;

    /// `None` for an attribute that the driver lacks.
    fn attribute(&self, attribute: i64) -> Option<Value>;

    /// False for an attribute or a value that the driver lacks.
    fn set_attribute(&self, cx: &mut Context, attribute: i64, value: &Value) -> Attempt<bool>;

    /// Shows the cycle collector the script's values that the connection holds.
    fn trace(&self, _tracer: &mut Tracer<'_>) {}

    /// Readies a persistent connection for another request: no transaction, and none of this one's values.
    fn release(&self);
}

/// A prepared statement, and the cursor over its rows.
pub trait Statement {
    fn bind(&self, cx: &mut Context, place: &Placeholder, value: &Value, kind: ParameterType) -> Attempt;

    /// Runs with the values bound, and tells how many rows changed.
    fn execute(&self, cx: &mut Context) -> Attempt<i64>;

    /// Moves to the next row, if there is one.
    fn advance(&self, cx: &mut Context) -> Attempt<bool>;

    /// Discards the rows that are left.
    fn close_cursor(&self);

    fn column_count(&self) -> usize;

    fn column_name(&self, column: usize) -> Str;

    /// A column of the current row.
    fn column(&self, column: usize) -> Value;

    /// The driver's part of `getColumnMeta`.
    fn describe(&self, column: usize) -> Array;

    /// `None` for an attribute that the driver lacks.
    fn attribute(&self, attribute: i64) -> Option<Value>;

    /// False for an attribute that the driver lacks.
    fn set_attribute(&self, cx: &mut Context, attribute: i64, value: &Value) -> Attempt<bool>;
}
