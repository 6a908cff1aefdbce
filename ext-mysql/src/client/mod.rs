//! A blocking client for the protocol of MySQL and MariaDB. It knows nothing of PHP's values.
//!
//! A command costs one `write`, and its reply as few `read`s as its size allows. Rows stay in their wire format, end to
//! end in one buffer, until they are asked for.

mod channel;
mod charset;
mod columns;
mod connection;
mod error;
mod login;
mod rows;
mod statement;
mod transport;

pub use charset::Charset;
pub use columns::{Column, Columns};
pub use connection::{Command, Connection, Phase, Reply};
pub use error::{Error, Result};
pub use login::{Login, Options};
pub use mysql_common::constants::{CapabilityFlags as Capabilities, ColumnFlags, ColumnType, StatusFlags};
pub use rows::{Datum, Encoding, Rows};
pub use statement::{Parameter, Prepared};
pub use transport::{Address, Tls};
