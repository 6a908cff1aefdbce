//! One stored value, read and written in place.

use std::ptr::{self, NonNull};
use std::rc::Rc;

use howdah_ext_api::linked::{Context, Result};

use super::{Connection, Outcome, c_string, ffi};

/// Where a value is stored.
pub struct Cell<'a> {
    pub database: &'a [u8],
    pub table: &'a [u8],
    pub column: &'a [u8],
    pub row: i64,
}

/// An open value, whose size is fixed.
pub struct Blob {
    raw: NonNull<ffi::sqlite3_blob>,
    connection: Rc<Connection>,
}

impl Connection {
    pub fn open_blob(self: &Rc<Self>, cx: &mut Context, cell: &Cell<'_>, is_writable: bool) -> Result<Outcome<Blob>> {
        let [database, table, column] = [cell.database, cell.table, cell.column].map(c_string);
        self.callbacks.allow(cx, || {
            self.callbacks.may_read()?;
            let mut raw = ptr::null_mut();
            let [database, table, column] = [database.as_ptr(), table.as_ptr(), column.as_ptr()];
            // SAFETY: the connection is open, and the names outlive the call.
            unsafe {
                ffi::sqlite3_blob_open(self.raw, database, table, column, cell.row, is_writable.into(), &raw mut raw)
            };
            let raw = NonNull::new(raw).ok_or_else(|| self.last_failure())?;
            Ok(Blob { raw, connection: Rc::clone(self) })
        })
    }
}

impl Blob {
    pub fn size(&self) -> usize {
        // SAFETY: the value is open.
        unsafe { ffi::sqlite3_blob_bytes(self.raw.as_ptr()) as usize }
    }

    /// A range's offset and length for C, if it is within the value.
    fn range(&self, offset: usize, length: usize) -> Option<(i32, i32)> {
        (offset.checked_add(length)? <= self.size()).then_some((offset as i32, length as i32))
    }

    pub fn read(&self, offset: usize, room: &mut [u8]) -> bool {
        // SAFETY: the value is open, and the buffer has the length given.
        self.range(offset, room.len()).is_some_and(|(offset, length)| unsafe {
            ffi::sqlite3_blob_read(self.raw.as_ptr(), room.as_mut_ptr().cast(), length, offset) == ffi::SQLITE_OK
        })
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) -> bool {
        // SAFETY: the value is open, and the bytes have the length given.
        self.range(offset, bytes.len()).is_some_and(|(offset, length)| unsafe {
            ffi::sqlite3_blob_write(self.raw.as_ptr(), bytes.as_ptr().cast(), length, offset) == ffi::SQLITE_OK
        })
    }
}

impl Drop for Blob {
    fn drop(&mut self) {
        // SAFETY: the value is open, and its connection outlives it.
        self.connection.callbacks.forbid(|| unsafe { ffi::sqlite3_blob_close(self.raw.as_ptr()) });
    }
}
