//! An open database.

use std::cell::{Cell, RefCell};
use std::ptr;
use std::rc::Rc;

use foldhash::HashMap;
use howdah_ext_api::linked::{Context, Result, Str};

use super::callbacks::Callbacks;
use super::{Failure, Outcome, Statement, c_string, copy_text, ffi};

const MAX_IDLE_STATEMENTS: usize = 64;

/// A connection, which stays open as long as any of its statements lives.
pub struct Connection {
    pub(super) raw: *mut ffi::sqlite3,
    pub(super) callbacks: Callbacks,
    /// Statements that scripts have dropped, by their text. Frameworks prepare the same few again and again.
    idle: RefCell<HashMap<Box<[u8]>, *mut ffi::sqlite3_stmt>>,
    /// Counts the events that may have changed what a text compiles to.
    pub(super) generation: Cell<u64>,
}

/// Whether a statement is of a kind that leaves the schema and the connection's settings alone.
fn keeps_schema(sql: &[u8]) -> bool {
    let start = sql.trim_ascii_start().get(..6).unwrap_or_default();
    [b"select", b"insert", b"update", b"delete"].iter().any(|verb| start.eq_ignore_ascii_case(*verb))
}

impl Connection {
    /// Opens a database with `SQLITE_OPEN_*` flags.
    pub fn open(name: &[u8], flags: i32) -> Outcome<Rc<Self>> {
        let mut raw = ptr::null_mut();
        let flags = flags | ffi::SQLITE_OPEN_NOMUTEX;
        // SAFETY: the pointers are valid for the call. A connection is `!Send`, and so needs no mutex.
        let code = unsafe { ffi::sqlite3_open_v2(c_string(name).as_ptr(), &raw mut raw, flags, ptr::null()) };
        if raw.is_null() {
            return Err(Failure::of_code(code));
        }
        let connection =
            Self { raw, callbacks: Callbacks::default(), idle: RefCell::default(), generation: Cell::new(0) };
        connection.check(code)?;
        // The bundled library is built to enforce foreign keys from the start, and PHP's is not.
        connection.configure(ffi::SQLITE_DBCONFIG_ENABLE_FKEY, false);
        connection.forbid_tokenizer_addresses();
        let connection = Rc::new(connection);
        connection.guard_attachments();
        Ok(connection)
    }

    fn configure(&self, option: i32, is_on: bool) {
        // SAFETY: each option that is passed here takes an integer and an optional place for the result.
        unsafe { ffi::sqlite3_db_config(self.raw, option, i32::from(is_on), ptr::null_mut::<i32>()) };
    }

    /// Removes the form of `fts3_tokenizer` that takes a bound value for the address of C functions.
    fn forbid_tokenizer_addresses(&self) {
        let (name, data) = (c"fts3_tokenizer".as_ptr(), ptr::null_mut());
        // SAFETY: the connection is open, and a definition with no callbacks deletes the function.
        unsafe { ffi::sqlite3_create_function_v2(self.raw, name, 2, ffi::SQLITE_UTF8, data, None, None, None, None) };
    }

    /// Forbids SQL that can corrupt the file.
    pub fn defend(&self) {
        self.configure(ffi::SQLITE_DBCONFIG_DEFENSIVE, true);
    }

    /// The result of the latest operation, which may be a success.
    pub fn last_failure(&self) -> Failure {
        // SAFETY: the connection is open, and the message is copied at once.
        let (code, message) = unsafe { (ffi::sqlite3_errcode(self.raw), copy_text(ffi::sqlite3_errmsg(self.raw))) };
        Failure { code, message: message.unwrap_or_default() }
    }

    pub(super) fn check(&self, code: i32) -> Outcome {
        if code == ffi::SQLITE_OK { Ok(()) } else { Err(self.last_failure()) }
    }

    pub fn extended_code(&self) -> i32 {
        // SAFETY: the connection is open.
        unsafe { ffi::sqlite3_extended_errcode(self.raw) }
    }

    pub fn use_extended_codes(&self, is_on: bool) {
        // SAFETY: the connection is open.
        unsafe { ffi::sqlite3_extended_result_codes(self.raw, is_on.into()) };
    }

    pub fn set_busy_timeout(&self, milliseconds: i64) {
        // SAFETY: the connection is open.
        unsafe { ffi::sqlite3_busy_timeout(self.raw, milliseconds.clamp(0, i32::MAX.into()) as i32) };
    }

    /// How many rows the latest statement changed.
    pub fn changes(&self) -> i64 {
        // SAFETY: the connection is open.
        unsafe { ffi::sqlite3_changes(self.raw) }.into()
    }

    pub fn last_insert_id(&self) -> i64 {
        // SAFETY: the connection is open.
        unsafe { ffi::sqlite3_last_insert_rowid(self.raw) }
    }

    pub fn is_in_transaction(&self) -> bool {
        // SAFETY: the connection is open.
        unsafe { ffi::sqlite3_get_autocommit(self.raw) == 0 }
    }

    fn execute_raw(&self, sql: &[u8]) -> Outcome {
        self.callbacks.may_change()?;
        // SAFETY: the connection is open and the text outlives the call.
        self.check(unsafe {
            ffi::sqlite3_exec(self.raw, c_string(sql).as_ptr(), None, ptr::null_mut(), ptr::null_mut())
        })
    }

    /// Runs any number of statements and discards their rows.
    pub fn execute(&self, cx: &mut Context, sql: &[u8]) -> Result<Outcome> {
        if sql != b"BEGIN" && sql != b"COMMIT" {
            self.forget_statements();
        }
        self.callbacks.allow(cx, || self.execute_raw(sql))
    }

    /// Undoes an open transaction without running any PHP code.
    pub fn abandon_transaction(&self) {
        if self.is_in_transaction() {
            self.forget_statements();
            self.execute_raw(b"ROLLBACK").ok();
        }
    }

    /// Compiles the first statement of a text.
    pub fn prepare(self: &Rc<Self>, cx: &mut Context, sql: &Str) -> Result<Outcome<Statement>> {
        let idle = self.idle.borrow_mut().remove_entry(sql.as_bytes());
        if let Some((text, raw)) = idle {
            return Ok(Ok(Statement::new(self, raw, Some(text))));
        }
        let Ok(len) = i32::try_from(sql.len()) else { return Ok(Err(Failure::of_code(ffi::SQLITE_TOOBIG))) };
        let is_reusable = keeps_schema(sql) && !self.callbacks.has_authorizer();
        self.callbacks.allow(cx, || {
            self.callbacks.may_read()?;
            let mut raw = ptr::null_mut();
            // SAFETY: the connection is open, and the text has the given length.
            self.check(unsafe {
                ffi::sqlite3_prepare_v2(self.raw, sql.as_ptr().cast(), len, &raw mut raw, ptr::null_mut())
            })?;
            Ok(Statement::new(self, raw, is_reusable.then(|| sql.as_bytes().into())))
        })
    }

    /// Takes over a statement that has been reset, for the next `prepare` of the same text.
    pub(super) fn keep(&self, text: Box<[u8]>, raw: *mut ffi::sqlite3_stmt) {
        if self.idle.borrow().len() >= MAX_IDLE_STATEMENTS {
            self.forget_statements();
        }
        if let Some(twin) = self.idle.borrow_mut().insert(text, raw) {
            // SAFETY: the table was the statement's only owner.
            unsafe { ffi::sqlite3_finalize(twin) };
        }
    }

    /// Makes sure that every text is compiled afresh.
    pub(super) fn forget_statements(&self) {
        self.generation.set(self.generation.get() + 1);
        for (_, raw) in self.idle.borrow_mut().drain() {
            // SAFETY: the table was the statement's only owner.
            unsafe { ffi::sqlite3_finalize(raw) };
        }
    }

    /// Copies the database `name` over the database `target_name` of another connection.
    pub fn back_up(&self, name: &[u8], target: &Self, target_name: &[u8]) -> Outcome {
        target.callbacks.may_change()?;
        target.forget_statements();
        let (name, target_name) = (c_string(name), c_string(target_name));
        // SAFETY: both connections are open, and the backup is finished before either is used again.
        unsafe {
            let backup = ffi::sqlite3_backup_init(target.raw, target_name.as_ptr(), self.raw, name.as_ptr());
            if backup.is_null() {
                return Err(target.last_failure());
            }
            let code = ffi::sqlite3_backup_step(backup, -1);
            ffi::sqlite3_backup_finish(backup);
            if code == ffi::SQLITE_DONE { Ok(()) } else { Err(Failure::of_code(code)) }
        }
    }

    /// Loads a shared library of SQL functions. SQL itself never gets to.
    pub fn load_extension(&self, path: &[u8]) -> std::result::Result<(), Str> {
        self.forget_statements();
        self.configure(ffi::SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, true);
        let mut message = ptr::null_mut();
        // SAFETY: the connection is open; the message is SQLite's to allocate and ours to free.
        let problem = unsafe {
            let code = ffi::sqlite3_load_extension(self.raw, c_string(path).as_ptr(), ptr::null(), &raw mut message);
            let problem = copy_text(message).unwrap_or_default();
            ffi::sqlite3_free(message.cast());
            (code != ffi::SQLITE_OK).then_some(problem)
        };
        self.configure(ffi::SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, false);
        problem.map_or(Ok(()), Err)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.forget_statements();
        // SAFETY: every statement held the connection, so none is left.
        unsafe { ffi::sqlite3_close(self.raw) };
    }
}
