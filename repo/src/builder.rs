//! Writes a compiled repo: a whole tree's units and sources.

use std::fs::{File, Permissions};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tempfile::NamedTempFile;

use crate::database::{self, Batch};
use crate::location::expand;
use crate::{CodeKey, CompressedSource, Failure, FileKey, SchemaId, SourceKey, StoredUnit, tree};

/// A repo in the making. It takes its name only in [`Self::finish`], so nobody meets half of one.
///
/// All paths in it are relative to the tree's root.
pub struct RepoBuilder {
    connection: Connection,
    scratch: NamedTempFile,
    destination: PathBuf,
    schema: SchemaId,
    batch: Batch,
}

impl RepoBuilder {
    /// Starts a repo that will replace `destination`, unless something other than a database is there.
    pub fn create(destination: &Path, schema: SchemaId) -> Result<Self, Failure> {
        let destination = std::path::absolute(expand(destination, &schema))?;
        if destination.exists() && !is_replaceable(&destination)? {
            return Err(Failure::Unusable("file is not a database".into()));
        }
        let scratch = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o644))
            .tempfile_in(destination.parent().unwrap_or(&destination))?;
        let connection = Connection::open(&scratch)?;
        connection.execute_batch("PRAGMA journal_mode = memory; BEGIN")?;
        database::create_tables(&connection, &schema)?;
        tree::create_tables(&connection)?;
        Ok(Self { connection, scratch, destination, schema, batch: Batch::default() })
    }

    /// Adds a file. Without a unit, it is compiled when it is included.
    pub fn add_source(&mut self, path: &Path, source: &CompressedSource) -> Result<(), Failure> {
        Ok(tree::insert_source(&self.connection, path, source)?)
    }

    pub fn add_unit(&mut self, file: FileKey, key: SourceKey, unit: StoredUnit) {
        self.batch.units.insert(key, unit);
        self.batch.files.push((file, key));
    }

    /// Adds a symbolic link. Its target leads through no other.
    pub fn add_link(&mut self, path: &Path, target: &Path) -> Result<(), Failure> {
        Ok(tree::insert_link(&self.connection, path, target)?)
    }

    /// Adds all the machine code that another repo has for this schema, and returns for how many functions and loops.
    pub fn add_code_from(&mut self, other: &Path) -> Result<usize, Failure> {
        let other = Connection::open(other)?;
        if database::has_schema(&other, &self.schema)? {
            let mut select = other.prepare(&format!("SELECT key, code FROM Code_{}", self.schema))?;
            for row in select.query_map([], |row| Ok((CodeKey(row.get(0)?), row.get(1)?)))? {
                self.batch.code.push(row?);
            }
        }
        Ok(self.batch.code.len())
    }

    /// Puts the repo in place, and returns its path.
    pub fn finish(self) -> Result<PathBuf, Failure> {
        database::insert(&self.connection, &self.schema, &self.batch)?;
        self.connection.execute_batch("COMMIT")?;
        self.scratch.persist(&self.destination).map_err(|failure| failure.error)?;
        Ok(self.destination)
    }
}

fn is_replaceable(path: &Path) -> Result<bool, Failure> {
    const MAGIC: &[u8] = b"SQLite format 3\0";
    if !path.is_file() {
        return Ok(false);
    }
    let mut start = Vec::new();
    File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok(start.is_empty() || start == MAGIC)
}
