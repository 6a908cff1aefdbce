//! SPL's classes for files and directories, which live here because they are built on streams.

mod entry;
pub(crate) mod file;
pub(crate) mod info;
pub(crate) mod listing;
