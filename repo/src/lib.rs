#![doc = include_str!("../README.md")]

mod authority;
mod builder;
mod database;
mod keys;
mod location;
mod maintenance;
mod options;
mod repo;
mod tree;
mod trim;

pub use builder::RepoBuilder;
pub use database::{Failure, StoredUnit};
pub use keys::{CodeKey, FileKey, SchemaId, SourceKey};
pub use maintenance::{ListedUnit, RepoFile, SchemaSize};
pub use options::{OptionError, Options};
pub use repo::{Origin, Repo};
pub use tree::{CompressedSource, Entry};
