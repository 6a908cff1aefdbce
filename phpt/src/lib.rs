//! Runs `.phpt` files, PHP's own test format, against a PHP binary.
//!
//! This crate knows the format and `php`'s command line, and nothing of Howdah: the same cases run against PHP itself.
//!
//! ```
//! use howdah_phpt::Case;
//!
//! let case = Case::parse(b"--TEST--\nCounts\n--FILE--\n<?php echo 12;\n--EXPECTF--\n%d\n")?;
//! assert!(case.expectation.matches(b"12"));
//! assert!(!case.expectation.matches(b"twelve"));
//! # Ok::<(), String>(())
//! ```
#![forbid(unsafe_code)]

mod case;
mod expectation;
pub mod process;
mod runner;

pub use case::Case;
pub use expectation::Expectation;
pub use runner::{Runner, Verdict, find_cases};
