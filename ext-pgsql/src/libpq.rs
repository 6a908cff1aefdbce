//! A safe face for the part of libpq that the driver uses.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::os::fd::BorrowedFd;
use std::ptr::{self, NonNull};

use pq_sys::ExecStatusType::*;
use pq_sys::*;

/// `PG_DIAG_SQLSTATE`
const STATE_FIELD: c_int = b'C' as c_int;

pub type Result<T = ()> = std::result::Result<T, Error>;

pub struct Error {
    pub state: Vec<u8>,
    /// libpq's status for the result.
    pub status: i64,
    pub message: Vec<u8>,
}

/// # Safety
/// The pointer must be null, or to a C string that lives for `'a`.
unsafe fn bytes<'a>(text: *const c_char) -> &'a [u8] {
    // SAFETY: as the caller promises.
    if text.is_null() { &[] } else { unsafe { CStr::from_ptr(text) }.to_bytes() }
}

/// Copies a string that libpq has allocated for its caller, and frees it.
///
/// # Safety
/// The pointer must be null, or to such a string, which nothing else uses.
unsafe fn take(text: *mut c_char) -> Option<Vec<u8>> {
    // SAFETY: as the caller promises.
    unsafe {
        let copy = (!text.is_null()).then(|| bytes(text).to_vec());
        PQfreemem(text.cast());
        copy
    }
}

/// As in C, the text ends at a NUL.
fn c_string(text: &[u8]) -> CString {
    CString::new(text.split(|&byte| byte == 0).next().unwrap_or_default()).unwrap_or_default()
}

/// The version of the library, as 150004 for 15.4.
pub fn version() -> i32 {
    // SAFETY: it has no requirements.
    unsafe { PQlibVersion() }
}

/// The bytes that the text of a `bytea` stands for.
pub fn unescape_bytes(text: &[u8]) -> Vec<u8> {
    let (text, mut length) = (c_string(text), 0);
    // SAFETY: the text is a C string; and the result, unless it is null, has `length` bytes and is ours to free.
    unsafe {
        let raw = PQunescapeBytea(text.as_ptr().cast(), &raw mut length);
        let copy = if raw.is_null() { Vec::new() } else { std::slice::from_raw_parts(raw, length).to_vec() };
        PQfreemem(raw.cast());
        copy
    }
}

/// The value of a placeholder.
pub enum Parameter {
    Null,
    Text(CString),
    Binary(Vec<u8>),
}

impl Parameter {
    pub fn text(text: &[u8]) -> Self {
        Self::Text(c_string(text))
    }
}

/// What to run with parameters.
#[derive(Clone, Copy)]
pub enum Command<'a> {
    Sql(&'a [u8]),
    Prepared(&'a [u8]),
}

pub struct Notification {
    pub channel: Vec<u8>,
    pub process: i32,
    pub payload: Vec<u8>,
}

type Notices = RefCell<Vec<Vec<u8>>>;

pub struct Connection {
    raw: NonNull<PGconn>,
    /// Boxed, since libpq keeps its address.
    notices: Box<Notices>,
}

unsafe extern "C" fn collect_notice(notices: *mut c_void, message: *const c_char) {
    // SAFETY: the first is the connection's own box, and the second is a C string for the length of this call.
    let (notices, message) = unsafe { (&*notices.cast::<Notices>(), bytes(message)) };
    notices.borrow_mut().push(message.into());
}

// SAFETY, for each call below: `raw` is a live connection, and being `!Sync` it is in one call at a time.
impl Connection {
    /// Takes libpq's connection string.
    pub fn open(source: &[u8]) -> Result<Self> {
        // SAFETY: the source is a C string.
        let raw = NonNull::new(unsafe { PQconnectdb(c_string(source).as_ptr()) });
        let failure = |message| Error { state: b"08006".into(), status: PGRES_FATAL_ERROR as i64, message };
        let connection = Self { raw: raw.ok_or_else(|| failure(b"out of memory".into()))?, notices: Box::default() };
        let notices = ptr::from_ref(&*connection.notices).cast_mut().cast();
        // SAFETY: the box is freed only after the connection, and no result of it gives notices after that.
        unsafe { PQsetNoticeProcessor(connection.raw(), Some(collect_notice), notices) };
        if connection.is_open() { Ok(connection) } else { Err(failure(connection.error().message)) }
    }

    fn raw(&self) -> *mut PGconn {
        self.raw.as_ptr()
    }

    fn error(&self) -> Error {
        // SAFETY: see above. The message is copied at once.
        let message = unsafe { bytes(PQerrorMessage(self.raw())) }.trim_ascii_end().into();
        Error { state: b"HY000".into(), status: PGRES_FATAL_ERROR as i64, message }
    }

    pub fn is_open(&self) -> bool {
        // SAFETY: see above.
        unsafe { PQstatus(self.raw()) == ConnStatusType::CONNECTION_OK }
    }

    pub fn is_in_transaction(&self) -> bool {
        use PGTransactionStatusType::*;
        // SAFETY: see above.
        !matches!(unsafe { PQtransactionStatus(self.raw()) }, PQTRANS_IDLE | PQTRANS_UNKNOWN)
    }

    pub fn process(&self) -> i32 {
        // SAFETY: see above.
        unsafe { PQbackendPID(self.raw()) }
    }

    /// One of the settings that the server reports.
    pub fn setting(&self, name: &CStr) -> Vec<u8> {
        // SAFETY: see above. The value is copied at once.
        unsafe { bytes(PQparameterStatus(self.raw(), name.as_ptr())) }.into()
    }

    pub fn take_notices(&self) -> Vec<Vec<u8>> {
        self.notices.take()
    }

    /// Takes over a result that libpq has just returned.
    fn check(&self, raw: *mut PGresult) -> Result<Rows> {
        let rows = Rows(NonNull::new(raw).ok_or_else(|| self.error())?);
        // SAFETY: the result is live, and its strings are copied at once.
        let (status, state) = unsafe { (PQresultStatus(raw), bytes(PQresultErrorField(raw, STATE_FIELD))) };
        if !matches!(status, PGRES_BAD_RESPONSE | PGRES_NONFATAL_ERROR | PGRES_FATAL_ERROR) {
            return Ok(rows);
        }
        let error = Error { status: status as i64, ..self.error() };
        Err(if state.is_empty() { error } else { Error { state: state.into(), ..error } })
    }

    /// Runs any number of statements, and gives the result of the last.
    pub fn execute(&self, sql: &[u8]) -> Result<Rows> {
        // SAFETY: see above.
        self.check(unsafe { PQexec(self.raw(), c_string(sql).as_ptr()) })
    }

    pub fn prepare(&self, name: &[u8], sql: &[u8]) -> Result {
        // SAFETY: see above. No types are given.
        self.check(unsafe { PQprepare(self.raw(), c_string(name).as_ptr(), c_string(sql).as_ptr(), 0, ptr::null()) })
            .map(drop)
    }

    pub fn execute_with(&self, command: Command<'_>, parameters: &[Parameter]) -> Result<Rows> {
        let (mut values, mut lengths, mut formats) = (Vec::new(), Vec::new(), Vec::new());
        for parameter in parameters {
            let (value, length) = match parameter {
                Parameter::Null => (ptr::null(), 0),
                Parameter::Text(text) => (text.as_ptr(), 0),
                Parameter::Binary(bytes) => (bytes.as_ptr().cast(), bytes.len()),
            };
            values.push(value);
            // libpq refuses a length that is too large for a message.
            lengths.push(c_int::try_from(length).unwrap_or(c_int::MAX));
            formats.push(c_int::from(matches!(parameter, Parameter::Binary(_))));
        }
        let count = c_int::try_from(parameters.len()).unwrap_or(c_int::MAX);
        let (values, lengths, formats) = (values.as_ptr(), lengths.as_ptr(), formats.as_ptr());
        // SAFETY: see above. The three lists have at least `count` items, which point into `parameters`.
        self.check(unsafe {
            match command {
                Command::Sql(sql) => {
                    PQexecParams(self.raw(), c_string(sql).as_ptr(), count, ptr::null(), values, lengths, formats, 0)
                }
                Command::Prepared(name) => {
                    PQexecPrepared(self.raw(), c_string(name).as_ptr(), count, values, lengths, formats, 0)
                }
            }
        })
    }

    /// Text as a literal. It fails unless the text is valid in the connection's encoding.
    pub fn quote_text(&self, text: &[u8]) -> Result<Vec<u8>> {
        let (mut quoted, mut failure) = (vec![b'\''; 2 * text.len() + 2], 0);
        // SAFETY: see above. After the quote there is room for each byte twice and a NUL, as libpq requires.
        let length = unsafe {
            PQescapeStringConn(
                self.raw(),
                quoted[1..].as_mut_ptr().cast(),
                text.as_ptr().cast(),
                text.len(),
                &raw mut failure,
            )
        };
        quoted.truncate(length + 1);
        quoted.push(b'\'');
        if failure == 0 { Ok(quoted) } else { Err(self.error()) }
    }

    pub fn quote_bytes(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        // SAFETY: see above. The result is ours to free.
        let escaped = unsafe { take(PQescapeByteaConn(self.raw(), bytes.as_ptr(), bytes.len(), &mut 0).cast()) };
        Ok([b"'", &escaped.ok_or_else(|| self.error())?[..], b"'"].concat())
    }

    pub fn quote_name(&self, name: &[u8]) -> Result<Vec<u8>> {
        // SAFETY: see above. The result is ours to free.
        unsafe { take(PQescapeIdentifier(self.raw(), name.as_ptr().cast(), name.len())) }.ok_or_else(|| self.error())
    }

    /// Sends data to a `COPY FROM STDIN`.
    pub fn put_copy_data(&self, data: &[u8]) -> Result {
        data.chunks(1 << 20).try_for_each(|part| {
            // SAFETY: see above.
            let status = unsafe { PQputCopyData(self.raw(), part.as_ptr().cast(), part.len() as c_int) };
            if status == 1 { Ok(()) } else { Err(self.error()) }
        })
    }

    /// Ends a `COPY FROM STDIN`. Given a reason, the server undoes it.
    pub fn end_copy(&self, failure: Option<&CStr>) -> Result {
        // SAFETY: see above.
        let status = unsafe { PQputCopyEnd(self.raw(), failure.map_or(ptr::null(), CStr::as_ptr)) };
        if status == 1 { self.finish_copy() } else { Err(self.error()) }
    }

    /// The next line from a `COPY TO STDOUT`.
    pub fn get_copy_line(&self) -> Result<Option<Vec<u8>>> {
        let mut line = ptr::null_mut();
        // SAFETY: see above. A line is a C string that is ours to free.
        match unsafe { (PQgetCopyData(self.raw(), &raw mut line, 0), take(line)) } {
            (-1, _) => self.finish_copy().map(|()| None),
            (_, line) => line.map(Some).ok_or_else(|| self.error()),
        }
    }

    fn finish_copy(&self) -> Result {
        // SAFETY: see above.
        let next = || unsafe { PQgetResult(self.raw()) };
        let outcome = self.check(next()).map(drop);
        // A command has ended only once libpq has given a null for it.
        drop(NonNull::new(next()).map(Rows));
        outcome
    }

    /// A notification that has arrived, if any has.
    pub fn take_notification(&self) -> Result<Option<Notification>> {
        // SAFETY: see above. A notification's strings lie in its own block, which is ours to free.
        unsafe {
            if PQconsumeInput(self.raw()) == 0 {
                return Err(self.error());
            }
            let raw = PQnotifies(self.raw());
            let notification = raw.as_ref().map(|found| Notification {
                channel: bytes(found.relname).into(),
                process: found.be_pid,
                payload: bytes(found.extra).into(),
            });
            PQfreemem(raw.cast());
            Ok(notification)
        }
    }

    /// Lends the socket, unless the connection is lost.
    pub fn with_socket<T>(&self, action: impl FnOnce(BorrowedFd<'_>) -> T) -> Option<T> {
        // SAFETY: see above.
        let socket = unsafe { PQsocket(self.raw()) };
        // SAFETY: only a call of libpq closes the socket.
        (socket >= 0).then(|| action(unsafe { BorrowedFd::borrow_raw(socket) }))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: the connection is live, and is not used again.
        unsafe { PQfinish(self.raw()) }
    }
}

/// What libpq knows of a column.
pub struct Column<'a> {
    pub name: &'a [u8],
    pub kind: u32,
    pub table: u32,
    pub size: i32,
    pub modifier: i32,
}

/// The whole result of a statement. It does not depend on its connection.
pub struct Rows(NonNull<PGresult>);

// SAFETY, for each call below: the result is live, its strings last as long as it does, and indexes are in range, so
// that libpq has no notice to give to a connection that may have gone.
impl Rows {
    pub fn count(&self) -> i32 {
        // SAFETY: see above.
        unsafe { PQntuples(self.0.as_ptr()) }
    }

    fn width(&self) -> i32 {
        // SAFETY: see above.
        unsafe { PQnfields(self.0.as_ptr()) }
    }

    /// How many rows a statement changed. `None` for a query.
    pub fn changes(&self) -> Option<i64> {
        let raw = self.0.as_ptr();
        // SAFETY: see above.
        let digits = unsafe { (PQresultStatus(raw) == PGRES_COMMAND_OK).then(|| bytes(PQcmdTuples(raw))) }?;
        Some(str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()).unwrap_or(0))
    }

    pub fn memory_size(&self) -> usize {
        // SAFETY: see above.
        unsafe { PQresultMemorySize(self.0.as_ptr()) }
    }

    pub fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        let raw = self.0.as_ptr();
        // SAFETY: see above.
        (0..self.width()).map(move |at| unsafe {
            Column {
                name: bytes(PQfname(raw, at)),
                kind: PQftype(raw, at),
                table: PQftable(raw, at),
                size: PQfsize(raw, at),
                modifier: PQfmod(raw, at),
            }
        })
    }

    /// The text of each column of a row, or `None` for a null.
    pub fn row(&self, row: i32) -> impl Iterator<Item = Option<&[u8]>> {
        let (raw, width) = (self.0.as_ptr(), if (0..self.count()).contains(&row) { self.width() } else { 0 });
        // SAFETY: see above.
        (0..width).map(move |at| unsafe {
            (PQgetisnull(raw, row, at) == 0).then(|| {
                std::slice::from_raw_parts(PQgetvalue(raw, row, at).cast(), PQgetlength(raw, row, at) as usize)
            })
        })
    }
}

impl Drop for Rows {
    fn drop(&mut self) {
        // SAFETY: the result is live, and is not used again.
        unsafe { PQclear(self.0.as_ptr()) }
    }
}
