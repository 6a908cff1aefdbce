//! Iterators over other iterators, and the `iterator_*` functions.

pub(crate) mod append;
pub(crate) mod caching;
pub(crate) mod decorator;
pub(crate) mod filters;
pub(crate) mod functions;
mod inner;
pub(crate) mod limit;
pub(crate) mod multiple;
pub(crate) mod recursive;
pub(crate) mod tree;
