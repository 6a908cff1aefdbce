#![doc = include_str!("../README.md")]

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
