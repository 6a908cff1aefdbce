//! A cursor over the rows of a result, which makes PHP's values of them.

use std::rc::Rc;

use howdah_ext_api::loadable::*;
use smallvec::SmallVec;

use crate::client::{self, Columns, Datum, Encoding, Error, Rows};
use crate::session::{Attempt, Session};

/// How many bytes of rows are read between two checks of the memory limit.
const BYTES_PER_CHECK: usize = 1 << 20;
/// How many rows a cursor on the server is asked for at once.
const ROWS_PER_FETCH: u32 = 128;

/// Where the rows come from that have not been read.
#[derive(Clone, Copy)]
enum Source {
    /// The reply that has this number.
    Reply(u64),
    /// The server's cursor for this statement.
    Cursor(u32),
}

pub struct ResultSet {
    pub columns: Rc<Columns>,
    encoding: Encoding,
    unread: Option<(Rc<Session>, Source)>,
    rows: Rows,
    /// The index of the next of `rows`.
    position: usize,
    is_on_row: bool,
    /// How many rows came before `rows`.
    dropped: usize,
    is_buffered: bool,
}

impl ResultSet {
    /// A result without rows.
    pub fn describing(columns: Rc<Columns>) -> Self {
        let rows = Rows::default();
        Self {
            columns,
            encoding: Encoding::Text,
            unread: None,
            rows,
            position: 0,
            is_on_row: false,
            dropped: 0,
            is_buffered: false,
        }
    }

    /// Claims the rows of the last reply, if it has any. `cursor` names a statement that asked for a cursor.
    pub fn claim(session: &Rc<Session>, encoding: Encoding, cursor: Option<u32>) -> Option<Self> {
        let mut connection = session.connection();
        let mut result = Self::describing(connection.take_columns()?);
        let source =
            cursor.filter(|_| connection.opened_cursor()).map_or(Source::Reply(connection.replies), Source::Cursor);
        (result.encoding, result.unread) = (encoding, Some((Rc::clone(session), source)));
        Some(result)
    }

    pub fn is_buffered(&self) -> bool {
        self.is_buffered
    }

    /// Whether every row has left the server.
    pub fn is_complete(&self) -> bool {
        self.unread.is_none()
    }

    pub fn is_untouched(&self) -> bool {
        !self.is_buffered && !self.is_complete() && self.row_count() == 0
    }

    /// How many rows have left the server.
    pub fn row_count(&self) -> usize {
        self.dropped + self.rows.count()
    }

    /// Reads rows until those at hand take more than `size` bytes, or there are no more.
    fn read(&mut self, size: usize) -> client::Result {
        let Some((session, source)) = self.unread.take() else { return Ok(()) };
        let mut connection = session.connection();
        let has_more = match source {
            Source::Reply(reply) if reply == connection.replies => connection.read_rows(&mut self.rows, size)?,
            Source::Reply(_) => return connection.refuse(Error::out_of_sync()),
            Source::Cursor(statement) => connection.fetch(statement, ROWS_PER_FETCH, &mut self.rows)?,
        };
        if !has_more && self.is_buffered {
            connection.status.affected_rows = Some(self.rows.count() as u64);
        }
        drop(connection);
        self.unread = has_more.then_some((session, source));
        Ok(())
    }

    /// Reads all the rows, which frees the connection for other commands.
    pub fn buffer(&mut self, cx: &mut Context) -> Attempt {
        self.is_buffered = true;
        while !self.is_complete() {
            self.read(self.rows.size() + BYTES_PER_CHECK)?;
            cx.reserve(self.rows.size(), 1)?;
        }
        Ok(())
    }

    /// Moves to the next row, if there is one.
    pub fn advance(&mut self) -> client::Result<bool> {
        self.is_on_row = false;
        if self.position >= self.rows.count() && !self.is_complete() {
            (self.dropped, self.position) = (self.row_count(), 0);
            self.rows.clear();
            self.read(0)?;
        }
        self.is_on_row = self.position < self.rows.count();
        self.position += usize::from(self.is_on_row);
        Ok(self.is_on_row)
    }

    /// Makes a row of a buffered result the next, and tells whether there is such a row.
    pub fn seek(&mut self, row: usize) -> bool {
        (self.position, self.is_on_row) = (row.min(self.rows.count()), false);
        row < self.rows.count()
    }

    /// Lends the scalars of the current row, if there is one.
    pub fn with_row<T>(&self, make: impl FnOnce(&[Scalar<'_>]) -> T) -> client::Result<Option<T>> {
        self.current().map(|index| self.with_rows(index..index + 1, make)).transpose()
    }

    /// The columns of up to `count` further rows, in one list. It waits for no row but the first.
    pub fn next_batch(&mut self, count: usize) -> client::Result<Array> {
        if !self.advance()? {
            return Ok(Array::new());
        }
        let first = self.position - 1;
        self.position = self.rows.count().min(first + count);
        self.with_rows(first..self.position, |scalars| Layout::LIST.row(scalars))
    }

    fn current(&self) -> Option<usize> {
        self.position.checked_sub(1).filter(|_| self.is_on_row)
    }

    /// The length of each column of the current row, if that came as text.
    pub fn lengths(&self) -> Option<Vec<usize>> {
        let row = self.rows.get(self.current().filter(|_| self.encoding != Encoding::Binary)?)?;
        let mut lengths = Vec::new();
        let measure = |datum| lengths.push(if let Datum::Text(text) = datum { text.len() } else { 0 });
        Encoding::Text.decode(row, &self.columns, measure).map(|()| lengths)
    }

    fn with_rows<T>(&self, rows: std::ops::Range<usize>, make: impl FnOnce(&[Scalar<'_>]) -> T) -> client::Result<T> {
        let mut data = SmallVec::<[Datum<'_>; 32]>::with_capacity(rows.len() * self.columns.len());
        for row in rows.filter_map(|index| self.rows.get(index)) {
            self.encoding.decode(row, &self.columns, |datum| data.push(datum)).ok_or_else(Error::malformed)?;
        }
        let scalars = data.iter().map(|datum| match datum {
            Datum::Null => Scalar::Null,
            Datum::Int(number) => Scalar::Int(*number),
            Datum::Float(number) => Scalar::Float(*number),
            Datum::Text(text) => text[..].into(),
        });
        Ok(make(&scalars.collect::<SmallVec<[_; 32]>>()))
    }
}

impl Drop for ResultSet {
    /// Rows that nobody will read would block the connection.
    fn drop(&mut self) {
        if let Some((session, Source::Reply(reply))) = &self.unread
            && session.connection().replies == *reply
        {
            _ = session.connection().skip_rows();
        }
    }
}
