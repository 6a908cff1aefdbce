//! Keeps compiled units in SQLite files, so that a source is compiled once.
//!
//! The repo stores bytes and knows nothing of PHP. It is only a cache: whatever goes wrong with its files, a lookup
//! misses and a write is dropped. It never waits for a lock, and holds none between calls.
//!
//! [`RepoBuilder`] writes a whole tree ahead of time. In authoritative mode such a repo stands in for the files.
//!
//! ```
//! use howdah_repo::{Options, Origin, Repo, SchemaId, SourceKey, StoredUnit};
//!
//! let folder = tempfile::tempdir()?;
//! let mut options = Options::default();
//! options.set("Repo.Central.Path", folder.path().join("central.hhbc"))?;
//! let schema: SchemaId = "5e1f".repeat(10).parse()?;
//! let key = SourceKey::new(b"compiler settings", b"source");
//!
//! let mut repo = Repo::new(options.clone(), schema.clone());
//! repo.store(&key, StoredUnit { bytecode: b"compiled".to_vec(), ..StoredUnit::default() }, Origin::File(None));
//! repo.flush();
//!
//! assert_eq!(Repo::new(options, schema).find_source(&key, &Origin::File(None)), Some(b"compiled".to_vec()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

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
