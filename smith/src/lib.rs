//! Generates PHP programs from a seed, compares the ways to run them, and shrinks those that differ.
//!
//! It knows Howdah only as a command. All that it knows of PHP is in `php.grammar` and `prelude.php`.
//!
//! ```
//! use howdah_smith::{Grammar, Node, shrink};
//!
//! let grammar = Grammar::parse("sum:\n  `digit` ¦ [9]: `sum`+`sum`\ndigit:\n  0 ¦ 7");
//! let has_seven = |sum: &Node| sum.to_string().contains('7');
//! let sum = (0..).map(|seed| Node::generate(&grammar, seed)).find(has_seven).unwrap();
//! assert_eq!(shrink(&grammar, sum, has_seven).to_string(), "7");
//! ```
#![forbid(unsafe_code)]

mod comparison;
mod grammar;
mod portable;
mod program;
mod shrink;

pub use comparison::{Bench, Difference, PRELUDE, Subject, Verdict};
pub use grammar::Grammar;
pub use program::Node;
pub use shrink::shrink;
