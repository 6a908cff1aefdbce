//! Commands, and the replies to them.

use std::io::Read;
use std::os::fd::BorrowedFd;
use std::rc::Rc;

use mysql_common::io::ParseBuf;

use super::channel::Channel;
use super::login::Greeting;
use super::{Charset, Columns, Error, Result, Rows, StatusFlags};

// The first bytes of packets.
pub(super) const OK: u8 = 0;
const FILE_REQUEST: u8 = 0xfb;
pub(super) const END: u8 = 0xfe;
pub(super) const FAILURE: u8 = 0xff;

/// No server sends more. It bounds what a malformed reply can make us allocate.
const MOST_COLUMNS: u64 = 0xffff;

#[derive(Clone, Copy)]
pub enum Command {
    Quit = 1,
    SelectDatabase = 2,
    Query = 3,
    Refresh = 7,
    Statistics = 9,
    Debug = 13,
    Ping = 14,
    ChangeUser = 17,
    Prepare = 22,
    Execute = 23,
    SendLongData = 24,
    CloseStatement = 25,
    ResetStatement = 26,
    SetOption = 27,
    Fetch = 28,
}

/// What the server is about to send.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Closed,
    /// Nothing: it waits for a command.
    Ready,
    /// The reply to a command.
    Reply,
    Rows,
    /// The reply to a further statement of the same command.
    NextReply,
}

/// How a statement's reply begins.
pub enum Reply {
    /// It is over, or its rows are for [`Connection::take_columns`] to claim.
    Done,
    /// The server waits for [`Connection::send_file`].
    FileRequest(Vec<u8>),
}

/// What the server said of the last statement.
pub struct Status {
    /// `None` after a failure, and until the last row has been read.
    pub affected_rows: Option<u64>,
    pub insert_id: u64,
    pub flags: StatusFlags,
    pub warnings: u16,
    pub info: Vec<u8>,
    pub column_count: usize,
}

impl Default for Status {
    fn default() -> Self {
        Self {
            affected_rows: None,
            insert_id: 0,
            flags: StatusFlags::empty(),
            warnings: 0,
            info: Vec::new(),
            column_count: 0,
        }
    }
}

impl Status {
    pub(super) fn read_ok(&mut self, payload: &[u8]) -> Option<()> {
        let mut packet = ParseBuf(payload);
        (self.affected_rows, self.insert_id) =
            (Some(packet.checked_eat_lenenc_int()?), packet.checked_eat_lenenc_int()?);
        self.flags = StatusFlags::from_bits_retain(packet.checked_eat_u16_le()?);
        self.warnings = packet.checked_eat_u16_le()?;
        self.info.clear();
        self.info.extend(packet.checked_eat_lenenc_str().unwrap_or_default());
        Some(())
    }

    fn read_end(&mut self, [a, b, c, d]: [u8; 4]) {
        (self.warnings, self.flags) =
            (u16::from_le_bytes([a, b]), StatusFlags::from_bits_retain(u16::from_le_bytes([c, d])));
    }

    fn phase_after(&self) -> Phase {
        if self.flags.contains(StatusFlags::SERVER_MORE_RESULTS_EXISTS) { Phase::NextReply } else { Phase::Ready }
    }
}

/// A connection to a server. The default is one that has been closed.
#[derive(Default)]
pub struct Connection {
    pub(super) channel: Channel,
    pub(super) phase: Phase,
    pub(super) allows_several_statements: bool,
    /// Prepared statements whose closing goes out with the next command, which saves a write for each.
    pub(super) retired: Vec<u32>,
    pub greeting: Greeting,
    pub status: Status,
    pub charset: Charset,
    /// Why the last command failed.
    pub error: Option<Error>,
    /// Counts commands and replies, so that a reader can tell whether what is arriving is still its own.
    pub commands: u64,
    pub replies: u64,
    unclaimed: Option<Rc<Columns>>,
}

impl Connection {
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// What to wait on for a reply, unless some of it has arrived.
    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.channel.transport.descriptor().filter(|_| !self.channel.has_input())
    }

    /// Records an error that leaves the connection as it is.
    pub fn refuse<T>(&mut self, error: Error) -> Result<T> {
        (self.error, self.status.affected_rows) = (Some(error.clone()), None);
        Err(error)
    }

    /// Runs a step of an exchange. After a server's error it is ready again; after any other, nothing can be trusted.
    pub(super) fn guarded<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        step(self).or_else(|error| {
            self.phase = if error.is_from_server { Phase::Ready } else { Phase::Closed };
            if self.phase == Phase::Closed {
                self.channel = Channel::default();
            }
            self.status.flags.remove(StatusFlags::SERVER_MORE_RESULTS_EXISTS);
            self.refuse(error)
        })
    }

    pub(super) fn expect(&mut self, phase: Phase) -> Result {
        match self.phase {
            current if current == phase => Ok(()),
            Phase::Closed => self.refuse(Error::gone_away()),
            _ => self.refuse(Error::out_of_sync()),
        }
    }

    pub(super) fn send(&mut self, command: Command, write: impl FnOnce(&mut Vec<u8>)) -> Result {
        self.expect(Phase::Ready)?;
        (self.error, self.unclaimed, self.phase) = (None, None, Phase::Reply);
        self.commands += 1;
        self.status.info.clear();
        self.guarded(|Self { channel, retired, .. }| {
            for statement in retired.drain(..) {
                channel.begin_command();
                channel.queue(|packet| {
                    packet.extend([Command::CloseStatement as u8].iter().chain(&statement.to_le_bytes()))
                })?;
            }
            channel.begin_command();
            Ok(channel.send(|packet| {
                packet.push(command as u8);
                write(packet);
            })?)
        })
    }

    /// Runs a command that has no rows, and gives the reply if it is text.
    pub fn command(&mut self, command: Command, argument: &[u8]) -> Result<Vec<u8>> {
        self.send(command, |packet| packet.extend(argument))?;
        self.guarded(|Self { channel, status, phase, .. }| {
            *phase = Phase::Ready;
            status.affected_rows = None;
            match channel.receive()? {
                [FAILURE, error @ ..] => Err(Error::parse(error)),
                [OK | END, ..] => Ok(Vec::new()),
                text => Ok(text.into()),
            }
        })
    }

    /// Lets queries hold several statements, or stops them from doing so.
    pub fn allow_several_statements(&mut self, allows: bool) -> Result {
        if self.allows_several_statements != allows {
            self.command(Command::SetOption, &[u8::from(!allows), 0])?;
            self.allows_several_statements = allows;
        }
        Ok(())
    }

    /// [`Connection::read_reply`] comes next.
    pub fn send_query(&mut self, sql: &[u8]) -> Result {
        self.send(Command::Query, |packet| packet.extend_from_slice(sql))
    }

    /// Moves on to the reply to the next statement, which [`Connection::read_reply`] reads.
    pub fn await_next_reply(&mut self) -> Result {
        self.expect(Phase::NextReply)?;
        (self.error, self.phase) = (None, Phase::Reply);
        Ok(())
    }

    pub fn read_reply(&mut self) -> Result<Reply> {
        self.expect(Phase::Reply)?;
        self.replies += 1;
        self.status.column_count = 0;
        self.guarded(|this| {
            let count = match this.channel.receive()? {
                [FAILURE, error @ ..] => return Err(Error::parse(error)),
                [FILE_REQUEST, name @ ..] => return Ok(Reply::FileRequest(name.into())),
                [OK, status @ ..] => {
                    this.status.read_ok(status).ok_or_else(Error::malformed)?;
                    this.phase = this.status.phase_after();
                    return Ok(Reply::Done);
                }
                header => ParseBuf(header).checked_eat_lenenc_int().filter(|count| (1..=MOST_COLUMNS).contains(count)),
            };
            let columns = this.read_columns(count.ok_or_else(Error::malformed)? as usize)?;
            (this.status.affected_rows, this.status.insert_id, this.status.column_count) = (None, 0, columns.len());
            this.unclaimed = Some(Rc::new(columns));
            this.phase = Phase::Rows;
            Ok(Reply::Done)
        })
    }

    pub(super) fn read_columns(&mut self, count: usize) -> Result<Columns> {
        let mut columns = Columns::with_capacity(count);
        if count == 0 {
            return Ok(columns);
        }
        loop {
            match self.channel.receive()? {
                &[END, a, b, c, d] if columns.len() == count => {
                    self.status.read_end([a, b, c, d]);
                    return Ok(columns);
                }
                [FAILURE, error @ ..] => return Err(Error::parse(error)),
                column if columns.len() < count => columns.push(column).ok_or_else(Error::malformed)?,
                _ => return Err(Error::malformed()),
            }
        }
    }

    /// Claims the rows of the last reply, if it has any.
    pub fn take_columns(&mut self) -> Option<Rc<Columns>> {
        self.unclaimed.take()
    }

    /// Adds rows until they take more than `size` bytes, and tells whether more may follow.
    pub fn read_rows(&mut self, rows: &mut Rows, size: usize) -> Result<bool> {
        self.expect(Phase::Rows)?;
        self.guarded(|this| {
            while rows.size() <= size {
                match this.channel.receive()? {
                    &[END, a, b, c, d] => {
                        this.status.read_end([a, b, c, d]);
                        this.phase = this.status.phase_after();
                        return Ok(false);
                    }
                    [FAILURE, error @ ..] => return Err(Error::parse(error)),
                    row => rows.push(row),
                }
            }
            Ok(true)
        })
    }

    /// Discards the rows that are arriving, if any are.
    pub fn skip_rows(&mut self) -> Result {
        let mut rows = Rows::default();
        self.unclaimed = None;
        while self.phase == Phase::Rows {
            rows.clear();
            self.read_rows(&mut rows, 0)?;
        }
        Ok(())
    }

    /// Discards what is left of the replies to the last command.
    pub fn skip_replies(&mut self) -> Result {
        loop {
            match self.phase {
                Phase::Closed | Phase::Ready => return Ok(()),
                Phase::Rows => self.skip_rows()?,
                Phase::NextReply => self.await_next_reply()?,
                Phase::Reply => match self.read_reply()? {
                    Reply::FileRequest(_) => self.send_file(std::io::empty())?,
                    Reply::Done => {}
                },
            }
        }
    }

    /// Answers a [`Reply::FileRequest`], as far as the file can be read. [`Connection::read_reply`] comes next.
    pub fn send_file(&mut self, mut file: impl Read) -> Result {
        let mut buffer = vec![0; 16 << 10];
        loop {
            let size = file.read(&mut buffer).unwrap_or(0);
            self.guarded(|this| Ok(this.channel.send(|packet| packet.extend(&buffer[..size]))?))?;
            if size == 0 {
                return Ok(());
            }
        }
    }

    /// Appends what stands for `text` between single quotes.
    pub fn escape(&self, text: &[u8], output: &mut Vec<u8>) {
        output.reserve(text.len() + text.len() / 8 + 2);
        if self.status.flags.contains(StatusFlags::SERVER_STATUS_NO_BACKSLASH_ESCAPES) {
            text.iter().for_each(|&byte| output.extend(std::iter::repeat_n(byte, 1 + usize::from(byte == b'\''))));
        } else {
            self.charset.escape(text, output);
        }
    }
}

impl Drop for Connection {
    /// Says goodbye, or the server would log an aborted connection.
    fn drop(&mut self) {
        if self.phase == Phase::Ready {
            self.retired.clear();
            _ = self.send(Command::Quit, |_| {});
        }
    }
}
