//! A compiled statement.

use std::cell::Cell;
use std::rc::Rc;

use howdah_ext_api::linked::{Context, Result, Str, Value};

use super::{Connection, Failure, Outcome, c_string, copy_text, ffi, read_value};

/// A value in one of SQLite's storage classes.
pub enum Datum {
    Null,
    Integer(i64),
    Float(f64),
    Text(Str),
    Blob(Str),
}

/// A statement. One made from a blank text does nothing and has no columns.
pub struct Statement {
    connection: Rc<Connection>,
    /// Null for a blank text, which SQLite accepts wherever it is passed here.
    raw: *mut ffi::sqlite3_stmt,
    /// The text, if the statement may serve again once it is dropped.
    text: Cell<Option<Box<[u8]>>>,
    keeps_schema: bool,
    generation: u64,
    is_running: Cell<bool>,
}

impl Statement {
    pub(super) fn new(connection: &Rc<Connection>, raw: *mut ffi::sqlite3_stmt, text: Option<Box<[u8]>>) -> Self {
        Self {
            connection: Rc::clone(connection),
            raw,
            keeps_schema: text.is_some(),
            text: Cell::new(text),
            generation: connection.generation.get(),
            is_running: Cell::new(false),
        }
    }

    /// The statement, or null while it is running: its own callbacks must not touch it.
    fn usable(&self) -> *mut ffi::sqlite3_stmt {
        if self.is_running.get() { std::ptr::null_mut() } else { self.raw }
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    pub fn is_blank(&self) -> bool {
        self.raw.is_null()
    }

    /// Runs up to the next row, and tells whether there is one.
    pub fn step(&self, cx: &mut Context) -> Result<Outcome<bool>> {
        let raw = self.usable();
        if raw.is_null() {
            return Ok(if self.is_blank() { Ok(false) } else { Err(Failure::of_code(ffi::SQLITE_MISUSE)) });
        }
        if !self.keeps_schema {
            self.connection.forget_statements();
        }
        self.connection.callbacks.allow(cx, || {
            // `ROLLBACK` and `DETACH` count as read-only too, but have no columns.
            let callbacks = &self.connection.callbacks;
            callbacks.may_change().or_else(|failure| {
                if self.is_read_only() && self.column_count() > 0 { callbacks.may_read() } else { Err(failure) }
            })?;
            self.is_running.set(true);
            // SAFETY: the statement is live and not already running.
            let code = unsafe { ffi::sqlite3_step(raw) };
            self.is_running.set(false);
            if code == ffi::SQLITE_ROW || code == ffi::SQLITE_DONE {
                return Ok(code == ffi::SQLITE_ROW);
            }
            let failure = self.connection.last_failure();
            // A failure may have rolled back a change to the schema.
            self.connection.forget_statements();
            Err(failure)
        })
    }

    /// Goes back to the start. Fails if the latest step did.
    pub fn reset(&self) -> Outcome {
        // SAFETY: the statement is null, or live and not running.
        self.connection.check(self.connection.callbacks.forbid(|| unsafe { ffi::sqlite3_reset(self.usable()) }))
    }

    /// Gives the parameter at a position counted from 1 its value.
    pub fn bind(&self, position: i64, datum: &Datum) -> Outcome {
        let (raw, position) = (self.usable(), i32::try_from(position).unwrap_or(0));
        let copy = ffi::SQLITE_TRANSIENT();
        if raw.is_null() {
            return Err(Failure::of_code(ffi::SQLITE_MISUSE));
        }
        // SAFETY: the statement is live. SQLite checks the position and copies the bytes.
        self.connection.check(unsafe {
            match datum {
                Datum::Null => ffi::sqlite3_bind_null(raw, position),
                Datum::Integer(value) => ffi::sqlite3_bind_int64(raw, position, *value),
                Datum::Float(value) => ffi::sqlite3_bind_double(raw, position, *value),
                Datum::Text(text) => ffi::sqlite3_bind_text64(
                    raw,
                    position,
                    text.as_ptr().cast(),
                    text.len() as u64,
                    copy,
                    ffi::SQLITE_UTF8 as u8,
                ),
                Datum::Blob(bytes) => {
                    ffi::sqlite3_bind_blob64(raw, position, bytes.as_ptr().cast(), bytes.len() as u64, copy)
                }
            }
        })
    }

    pub fn clear_bindings(&self) {
        if !self.usable().is_null() {
            // SAFETY: the statement is live and not running.
            unsafe { ffi::sqlite3_clear_bindings(self.raw) };
        }
    }

    pub fn parameter_count(&self) -> i64 {
        // SAFETY: the statement is null or live.
        unsafe { ffi::sqlite3_bind_parameter_count(self.raw) }.into()
    }

    /// The position of a named parameter, or 0.
    pub fn parameter_position(&self, name: &[u8]) -> i64 {
        // SAFETY: the statement is null or live, and the name outlives the call.
        unsafe { ffi::sqlite3_bind_parameter_index(self.raw, c_string(name).as_ptr()) }.into()
    }

    pub fn column_count(&self) -> usize {
        // SAFETY: the statement is null or live.
        unsafe { ffi::sqlite3_column_count(self.raw) as usize }
    }

    /// Whether the latest step stopped at a row.
    pub fn has_row(&self) -> bool {
        // SAFETY: the statement is null or live.
        unsafe { ffi::sqlite3_data_count(self.usable()) > 0 }
    }

    pub fn column_name(&self, column: usize) -> Option<Str> {
        // SAFETY: the statement is null or live, SQLite checks the index, and the text is copied at once.
        unsafe { copy_text(ffi::sqlite3_column_name(self.raw, column.try_into().ok()?)) }
    }

    pub fn declared_type(&self, column: usize) -> Option<Str> {
        // SAFETY: as for `column_name`.
        unsafe { copy_text(ffi::sqlite3_column_decltype(self.raw, column.try_into().ok()?)) }
    }

    pub fn table_name(&self, column: usize) -> Option<Str> {
        // SAFETY: as for `column_name`.
        unsafe { copy_text(ffi::sqlite3_column_table_name(self.raw, column.try_into().ok()?)) }
    }

    /// The storage class of a column of the current row.
    pub fn column_type(&self, column: usize) -> i32 {
        // SAFETY: the statement is null or live, and SQLite checks the index.
        unsafe { ffi::sqlite3_column_type(self.usable(), column as i32) }
    }

    /// A column of the current row; null if there is none.
    #[inline]
    pub fn column(&self, column: usize) -> Value {
        // SAFETY: SQLite checks the statement and the index, and always gives a value.
        unsafe { read_value(ffi::sqlite3_column_value(self.usable(), column as i32)) }
    }

    pub fn sql(&self) -> Option<Str> {
        // SAFETY: the statement is null or live.
        unsafe { copy_text(ffi::sqlite3_sql(self.raw)) }
    }

    /// The text with the bound values written in.
    pub fn expanded_sql(&self) -> Option<Str> {
        // SAFETY: the statement is null or live; the text is SQLite's to allocate and ours to free.
        unsafe {
            let text = ffi::sqlite3_expanded_sql(self.usable());
            let copy = copy_text(text);
            ffi::sqlite3_free(text.cast());
            copy
        }
    }

    pub fn is_read_only(&self) -> bool {
        // SAFETY: the statement is null or live.
        unsafe { ffi::sqlite3_stmt_readonly(self.raw) != 0 }
    }

    /// Whether the statement has started and has neither finished nor been reset.
    pub fn is_busy(&self) -> bool {
        // SAFETY: the statement is null or live.
        unsafe { ffi::sqlite3_stmt_busy(self.raw) != 0 }
    }

    /// 0 to run, 1 for `EXPLAIN`, 2 for `EXPLAIN QUERY PLAN`.
    pub fn explain_mode(&self) -> i64 {
        // SAFETY: the statement is null or live.
        unsafe { ffi::sqlite3_stmt_isexplain(self.raw) }.into()
    }

    pub fn set_explain_mode(&self, cx: &mut Context, mode: i32) -> Result<bool> {
        self.text.set(None);
        let raw = self.usable();
        if self.connection.callbacks.may_read().is_err() {
            return Ok(false);
        }
        self.connection.callbacks.allow(cx, || {
            let was_running = self.is_running.replace(true);
            // SAFETY: the statement is live and was not running.
            let is_set = !raw.is_null() && unsafe { ffi::sqlite3_stmt_explain(raw, mode) } == ffi::SQLITE_OK;
            self.is_running.set(was_running);
            is_set
        })
    }
}

impl Drop for Statement {
    fn drop(&mut self) {
        let is_current = self.generation == self.connection.generation.get();
        match self.text.take().filter(|_| is_current && self.reset().is_ok()) {
            Some(text) => {
                self.clear_bindings();
                self.connection.keep(text, self.raw);
            }
            None => {
                // SAFETY: nothing borrows the statement, so it is not running.
                self.connection.callbacks.forbid(|| unsafe { ffi::sqlite3_finalize(self.raw) });
            }
        }
    }
}
