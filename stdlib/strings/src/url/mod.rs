//! URLs and query strings.

pub(crate) mod parse;
pub(crate) mod percent;
pub(crate) mod query;
