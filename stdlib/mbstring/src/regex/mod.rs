//! The `mb_ereg` family, on Oniguruma.

pub(crate) mod matching;
mod options;
mod pattern;
pub(crate) mod replace;
pub(crate) mod search;

pub(crate) use pattern::finds;
