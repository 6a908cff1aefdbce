//! Howdah's register bytecode: the opcode table, compiled units, and their encoding, verifier and disassembler.
//!
//! [`op`] is the specification. This crate knows nothing of PHP's syntax or of run-time values.
//!
//! ```
//! use howdah_bytecode::{Body, Function, HEADER_REGISTERS, Instruction, LazyBody, Op, Operand, Unit, verify};
//!
//! let code = vec![Instruction::new(Op::Return, Operand::NONE, Operand::NONE, Operand::NONE)];
//! let body = Body { code, lines: vec![1], registers: HEADER_REGISTERS, ..Body::default() };
//! let main = Function { body: LazyBody::new(body), ..Function::default() };
//! let unit = Unit { functions: vec![main], ..Unit::default() };
//!
//! verify(&unit)?;
//! assert_eq!(Unit::decode(unit.encode())?, unit);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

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
