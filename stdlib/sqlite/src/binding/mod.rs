//! SQLite's C interface, made safe for callers that may be re-entered: any statement can run PHP code, which may use
//! the same connection. So every method takes `&self`, and whatever may run a callback takes the context.

mod blob;
mod callbacks;
mod connection;
mod statement;

use std::ffi::{CStr, CString, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

pub use blob::{Blob, Cell};
pub use connection::Connection;
use howdah_ext_api::linked::{Context, Result, Str, Value};
pub use rusqlite::ffi;
pub use statement::{Datum, Statement};

/// An error as SQLite reports it.
#[derive(Clone)]
pub struct Failure {
    pub code: i32,
    pub message: Str,
}

impl Failure {
    fn of_code(code: i32) -> Self {
        // SAFETY: any code has a static description.
        Self { code, message: unsafe { copy_text(ffi::sqlite3_errstr(code)) }.unwrap_or_default() }
    }
}

/// SQLite's verdict on an operation.
pub type Outcome<T = ()> = std::result::Result<T, Failure>;

/// The library's version, as in `3.50.2`.
pub fn version() -> Str {
    rusqlite::version().into()
}

/// Text with its single quotes doubled.
pub fn escape(text: &[u8]) -> Vec<u8> {
    text.split(|&byte| byte == b'\'').collect::<Vec<_>>().join(&b"''"[..])
}

/// Whether `open_basedir` lets a script open a database. A URI can name a file in too many ways to be checked.
pub fn is_permitted(cx: &mut Context, name: &[u8]) -> Result<bool> {
    if name.is_empty() || name == b":memory:" || cx.setting("open_basedir").is_none_or(|list| list.is_empty()) {
        return Ok(true);
    }
    if name.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case(b"file:")) {
        return Ok(false);
    }
    cx.may_reach(Path::new(OsStr::from_bytes(name)))
}

/// The text up to its first NUL, which is all that C would read.
fn c_string(text: &[u8]) -> CString {
    CString::new(text.split(|&byte| byte == 0).next().unwrap_or_default()).unwrap_or_default()
}

/// # Safety
/// `text` is null or points to a NUL-terminated string.
unsafe fn copy_text(text: *const c_char) -> Option<Str> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| Str::new(unsafe { CStr::from_ptr(text) }.to_bytes()))
}

/// # Safety
/// `value` is live, and belongs to this thread's connection.
unsafe fn read_value(value: *mut ffi::sqlite3_value) -> Value {
    // SAFETY: the caller's promise; the bytes are copied before anything can change them.
    unsafe {
        let start = match ffi::sqlite3_value_type(value) {
            ffi::SQLITE_NULL => return Value::NULL,
            ffi::SQLITE_INTEGER => return Value::int(ffi::sqlite3_value_int64(value)),
            ffi::SQLITE_FLOAT => return Value::float(ffi::sqlite3_value_double(value)),
            ffi::SQLITE_TEXT => ffi::sqlite3_value_text(value),
            _ => ffi::sqlite3_value_blob(value).cast(),
        };
        let len = ffi::sqlite3_value_bytes(value) as usize;
        if start.is_null() { Str::empty().into() } else { std::slice::from_raw_parts(start, len).into() }
    }
}
