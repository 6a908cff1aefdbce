#![doc = include_str!("../README.md")]

mod body;
mod bytes;
mod codec;
mod disassemble;
mod encoding;
mod flow;
mod instruction;
mod lazy_body;
pub mod op;
mod summary;
mod types;
mod unit;
mod verify;

pub use body::*;
pub use bytes::Bytes;
pub use codec::DecodeError;
pub use disassemble::{disassemble, disassemble_body};
pub use flow::*;
pub use instruction::*;
pub use lazy_body::LazyBody;
pub use op::{Op, Role};
pub use types::*;
pub use unit::*;
pub use verify::{VerifyError, verify};
