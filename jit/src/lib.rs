//! Howdah's optimising compiler: from profiled bytecode to SSA, and through Cranelift to machine code.
//!
//! The machine observes what its instructions work on, and consults [`Jit`] at the entry points of warm functions.
//! `lower` turns the code that was reached into SSA, specialised to what was seen and with small callees inlined; a
//! guard that fails leaves through an [`exit`] to the interpreter. Only `backend` runs on the compile thread, and it
//! sees nothing of the machine: every address is a [`symbol`] that is filled in when the code is installed.
//!
//! This crate reports no PHP error and has no general path of its own. What it does not specialise, it calls the
//! interpreter's handler for.
//!
//! ```
//! use howdah_interp::{CompilingLoader, Vm};
//!
//! let mut vm = Vm::new(Vec::new(), Box::new(CompilingLoader));
//! let jit = howdah_jit::Jit::new(howdah_jit::Options::default());
//! let statistics = jit.statistics();
//! vm.set_jit(Box::new(jit));
//! assert_eq!(statistics.compiled(), 0);
//! ```

mod arena;
mod assumption;
mod backend;
mod cache;
mod exit;
mod exit_table;
mod helpers;
mod lower;
mod statistics;
mod symbol;
mod tiering;
mod types;

pub use cache::CodeStore;
pub use statistics::Statistics;
pub use tiering::{Jit, Mode, Options};
