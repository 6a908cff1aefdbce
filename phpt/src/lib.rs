#![doc = include_str!("../README.md")]

mod case;
mod expectation;
pub mod process;
mod runner;

pub use case::Case;
pub use expectation::Expectation;
pub use runner::{Runner, Verdict, find_cases};
