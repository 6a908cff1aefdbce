//! Errors, from the server or from this client under the numbers that MySQL's clients use.

use std::io;

use mysql_common::io::ParseBuf;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub struct Error {
    pub code: u16,
    /// The SQLSTATE.
    pub state: [u8; 5],
    pub message: Vec<u8>,
    pub(super) is_from_server: bool,
}

impl Error {
    pub fn client(code: u16, message: impl Into<Vec<u8>>) -> Self {
        Self { code, state: *b"HY000", message: message.into(), is_from_server: false }
    }

    pub fn gone_away() -> Self {
        Self::client(2006, "MySQL server has gone away")
    }

    pub fn out_of_sync() -> Self {
        Self::client(2014, "Commands out of sync; you can't run this command now")
    }

    pub fn malformed() -> Self {
        Self::client(2027, "Malformed packet")
    }

    pub(super) fn unreachable(cause: &io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::TimedOut => Self::client(2002, "Connection timed out"),
            _ => Self::client(2002, howdah_ext_api::reason(cause)),
        }
    }

    /// Reads an error packet, from just after its first byte.
    pub(super) fn parse(payload: &[u8]) -> Self {
        let mut payload = ParseBuf(payload);
        match (payload.checked_eat_u16_le(), payload.0) {
            (Some(code), &[b'#', a, b, c, d, e, ref text @ ..]) => {
                Self { code, state: [a, b, c, d, e], message: text.into(), is_from_server: true }
            }
            (Some(code), text) => Self { is_from_server: true, ..Self::client(code, text) },
            (None, _) => Self::malformed(),
        }
    }
}

impl From<io::Error> for Error {
    fn from(_: io::Error) -> Self {
        Self::gone_away()
    }
}
