//! Statements that the server prepares.

use std::rc::Rc;

use mysql_common::io::{BufMutExt, ParseBuf};

use super::connection::{FAILURE, OK};
use super::{ColumnType, Columns, Command, Connection, Error, Phase, Result, Rows, StatusFlags};

pub struct Prepared {
    pub id: u32,
    pub parameter_count: usize,
    pub columns: Rc<Columns>,
}

/// The value of a placeholder.
pub enum Parameter<Bytes> {
    Null,
    Int(i64),
    Float(f64),
    Text(Bytes),
    Blob(Bytes),
    /// It went ahead through [`Connection::send_long_data`].
    Sent,
}

impl<Bytes> Parameter<Bytes> {
    fn kind(&self) -> ColumnType {
        match self {
            Self::Null => ColumnType::MYSQL_TYPE_NULL,
            Self::Int(_) => ColumnType::MYSQL_TYPE_LONGLONG,
            Self::Float(_) => ColumnType::MYSQL_TYPE_DOUBLE,
            Self::Text(_) => ColumnType::MYSQL_TYPE_VAR_STRING,
            Self::Blob(_) | Self::Sent => ColumnType::MYSQL_TYPE_LONG_BLOB,
        }
    }
}

fn write_parameters(packet: &mut Vec<u8>, parameters: &[Parameter<impl AsRef<[u8]>>]) {
    packet.extend(parameters.chunks(8).map(|eight| {
        eight.iter().rev().fold(0, |nulls, parameter| nulls << 1 | u8::from(matches!(parameter, Parameter::Null)))
    }));
    // This says that the types follow.
    packet.push(1);
    packet.extend(parameters.iter().flat_map(|parameter| [parameter.kind() as u8, 0]));
    for parameter in parameters {
        match parameter {
            Parameter::Null | Parameter::Sent => {}
            Parameter::Int(number) => packet.extend(number.to_le_bytes()),
            Parameter::Float(number) => packet.extend(number.to_le_bytes()),
            Parameter::Text(bytes) | Parameter::Blob(bytes) => packet.put_lenenc_str(bytes.as_ref()),
        }
    }
}

impl Connection {
    pub fn prepare(&mut self, sql: &[u8]) -> Result<Prepared> {
        self.send(Command::Prepare, |packet| packet.extend_from_slice(sql))?;
        self.guarded(|this| {
            let header = match this.channel.receive()? {
                [FAILURE, error @ ..] => return Err(Error::parse(error)),
                [OK, header @ ..] if header.len() >= 8 => header,
                _ => return Err(Error::malformed()),
            };
            let mut header = ParseBuf(header);
            let (id, column_count, parameter_count) = (header.eat_u32_le(), header.eat_u16_le(), header.eat_u16_le());
            this.read_columns(parameter_count.into())?;
            let columns = Rc::new(this.read_columns(column_count.into())?);
            this.phase = Phase::Ready;
            Ok(Prepared { id, parameter_count: parameter_count.into(), columns })
        })
    }

    /// [`Connection::read_reply`] comes next; and then [`Connection::opened_cursor`], if one was asked for.
    pub fn send_execution(
        &mut self,
        statement: u32,
        parameters: &[Parameter<impl AsRef<[u8]>>],
        with_cursor: bool,
    ) -> Result {
        self.send(Command::Execute, |packet| {
            packet.extend(statement.to_le_bytes());
            packet.extend([with_cursor.into(), 1, 0, 0, 0]);
            if !parameters.is_empty() {
                write_parameters(packet, parameters);
            }
        })
    }

    /// Whether the server keeps the rows of the reply until [`Connection::fetch`] asks for them.
    pub fn opened_cursor(&mut self) -> bool {
        let is_open = self.phase == Phase::Rows && self.status.flags.contains(StatusFlags::SERVER_STATUS_CURSOR_EXISTS);
        if is_open {
            self.phase = Phase::Ready;
        }
        is_open
    }

    /// Adds up to `count` rows from a statement's cursor, and tells whether more may follow.
    pub fn fetch(&mut self, statement: u32, count: u32, rows: &mut Rows) -> Result<bool> {
        self.send(Command::Fetch, |packet| packet.extend([statement, count].map(u32::to_le_bytes).as_flattened()))?;
        self.phase = Phase::Rows;
        self.read_rows(rows, usize::MAX)?;
        Ok(!self.status.flags.contains(StatusFlags::SERVER_STATUS_LAST_ROW_SENT))
    }

    pub fn send_long_data(&mut self, statement: u32, parameter: u16, data: &[u8]) -> Result {
        self.send(Command::SendLongData, |packet| {
            [&statement.to_le_bytes()[..], &parameter.to_le_bytes(), data].iter().for_each(|part| packet.extend(*part));
        })?;
        // It has no reply.
        self.phase = Phase::Ready;
        Ok(())
    }

    pub fn close_statement(&mut self, statement: u32) {
        self.retired.push(statement);
    }
}
