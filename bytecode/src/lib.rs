//! Howdah's register bytecode: the opcode table, compiled units, and their encoding, verifier and disassembler.
//!
//! [`op`] is the specification. This crate knows nothing of PHP's syntax or of run-time values.
#![forbid(unsafe_code)]

mod body;
mod flow;
mod instruction;
pub mod op;
mod types;
mod unit;

pub use body::*;
pub use flow::*;
pub use instruction::*;
pub use op::{Op, Role};
pub use types::*;
pub use unit::*;
