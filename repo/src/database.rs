//! One SQLite file, and one schema's tables in it.

use std::collections::BTreeMap;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, Params, Row, TransactionBehavior, params};

use crate::tree::Tree;
use crate::{CodeKey, CompressedSource, Entry, FileKey, SchemaId, SourceKey, trim};

/// What the `magic` table holds. Tables of any other product are left alone.
pub(crate) const PRODUCT: &str = "Howdah";

/// A unit is written or read once, so only the pages of the indexes are worth keeping.
const SMALL_CACHE: &str = "PRAGMA cache_size = -256";
/// How long authoritative mode waits for a writer. It has nowhere else to get its code.
const PATIENCE: Duration = Duration::from_secs(30);

/// A compiled unit. Only `bytecode` is read back; the rest is there for those who inspect the file.
#[derive(Clone, Debug, Default)]
pub struct StoredUnit {
    pub bytecode: Vec<u8>,
    /// The constant that the unit returns, if any.
    pub main_return: Option<Vec<u8>>,
    /// Whether the unit only declares things.
    pub mergeable: bool,
    pub lines: Vec<u8>,
}

/// What waits to be written in one transaction.
#[derive(Default)]
pub(crate) struct Batch {
    pub units: BTreeMap<SourceKey, StoredUnit>,
    pub files: Vec<(FileKey, SourceKey)>,
    pub code: Vec<(CodeKey, Vec<u8>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    ReadWrite,
    /// Reading with no lock, which saves eight system calls for each lookup. A writer can then make a lookup fail, or
    /// find a torn row, which its checksums refuse.
    Glance,
}

/// Why an operation did not happen.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Another process holds the lock. A later try may work.
    #[error("it is locked")]
    Busy,
    #[error("{0}")]
    Damaged(String),
    #[error("{0}")]
    Unusable(String),
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            // `Unknown` is an error in a statement. Those never vary, so the tables are not as they were left.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) | None => {
                Self::Damaged(error.to_string())
            }
            _ => Self::Unusable(error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Unusable(error.to_string())
    }
}

pub(crate) struct Database {
    connection: Connection,
    schema: SchemaId,
    /// False once the tables were found missing, which saves asking again.
    may_have_tables: bool,
    find_file: String,
    find_source: String,
    find_code: String,
    /// Only in authoritative mode.
    tree: Option<Tree>,
}

impl Database {
    pub fn open(path: &Path, access: Access, schema: &SchemaId) -> Result<Self, Failure> {
        let (path, flags) = match access {
            Access::Read => (path.into(), OpenFlags::SQLITE_OPEN_READ_ONLY),
            Access::ReadWrite => (path.into(), OpenFlags::SQLITE_OPEN_READ_WRITE),
            Access::Glance => {
                let escaped = percent_encode(path.as_os_str().as_bytes(), NON_ALPHANUMERIC);
                let uri = PathBuf::from(format!("file:{escaped}?immutable=1"));
                (uri, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)
            }
        };
        let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.busy_timeout(Duration::ZERO)?;
        let may_have_tables = match has_schema(&connection, schema) {
            Err(Failure::Busy) => true,
            found => found?,
        };
        if may_have_tables {
            _ = connection.execute_batch(SMALL_CACHE);
        }
        let select = "SELECT u.bc, u.blake3, u.checksum";
        Ok(Self {
            connection,
            schema: schema.clone(),
            may_have_tables,
            find_file: format!(
                "{select}, f.checksum FROM Unit_{schema} u JOIN File_{schema} f USING (unitSn, blake3)
                 WHERE path = ?1 AND settings = ?2 AND (status = ?3 OR ?3 IS NULL)"
            ),
            find_source: format!("{select} FROM Unit_{schema} u WHERE md5 = ? AND blake3 = ?"),
            find_code: format!("SELECT code, key, checksum FROM Code_{schema} WHERE key = ?"),
            tree: None,
        })
    }

    pub fn is_writable(&self) -> bool {
        self.connection.is_readonly(MAIN_DB) == Ok(false)
    }

    /// Makes the repo, which lies in `folder`, the authority on which files exist.
    pub fn open_tree(&mut self, folder: &Path) -> Result<(), Failure> {
        self.connection.busy_timeout(PATIENCE)?;
        self.tree = Tree::open(&self.connection, folder.canonicalize()?, &self.schema)?;
        Ok(())
    }

    pub fn resolve(&self, path: &Path) -> Result<Option<(PathBuf, Entry)>, Failure> {
        Ok(self.tree.as_ref().map_or(Ok(None), |tree| tree.resolve(&self.connection, path))?)
    }

    pub fn find_in_tree(&self, settings: &[u8], path: &Path) -> Result<Option<Vec<u8>>, Failure> {
        let name = self.tree.as_ref().and_then(|tree| tree.name(path));
        name.map_or(Ok(None), |name| self.find_file(&FileKey::new(settings, name, None)))
    }

    pub fn source_in_tree(&self, path: &Path) -> Result<Option<CompressedSource>, Failure> {
        Ok(self.tree.as_ref().map_or(Ok(None), |tree| tree.source(&self.connection, path))?)
    }

    /// A key without a status matches any.
    pub fn find_file(&self, file: &FileKey) -> Result<Option<Vec<u8>>, Failure> {
        self.find(&self.find_file, params![text(&file.path), file.settings, file.status.as_deref()], |row, blake3| {
            file.status.is_none() || row.get(3) == Ok(file_checksum(file, blake3))
        })
    }

    pub fn find_source(&self, key: &SourceKey) -> Result<Option<Vec<u8>>, Failure> {
        self.find(&self.find_source, params![key.md5, key.blake3], |_, blake3| blake3 == key.blake3)
    }

    pub fn find_code(&self, key: &CodeKey) -> Result<Option<Vec<u8>>, Failure> {
        self.find(&self.find_code, [key.0], |_, found| found == key.0)
    }

    /// Copies the bytecode out, so that the read lock is gone on return. `is_wanted` is given the row and its key.
    fn find(
        &self,
        query: &str,
        params: impl Params,
        is_wanted: impl Fn(&Row, &[u8]) -> bool,
    ) -> Result<Option<Vec<u8>>, Failure> {
        if !self.may_have_tables {
            return Ok(None);
        }
        let found = self.connection.prepare_cached(query).and_then(|mut statement| {
            let mut rows = statement.query(params)?;
            Ok(rows.next()?.filter(|row| blob(row, 1).is_some_and(|key| is_wanted(row, key))).and_then(intact_bytecode))
        });
        match found.map_err(Failure::from) {
            // The file was locked when it opened, or another build has dropped the tables since.
            Err(Failure::Damaged(_)) if !has_schema(&self.connection, &self.schema)? => Ok(None),
            found => found,
        }
    }

    /// Writes all of the batch or none of it, and then keeps the file within `max_size`.
    pub fn write(&mut self, batch: &Batch, journal: &str, max_size: Option<u64>) -> Result<(), Failure> {
        // The journal alone covers a killed process. What a power cut damages, SQLite or the checksums catch.
        self.connection.execute_batch(&format!("PRAGMA synchronous = OFF; PRAGMA journal_mode = {journal}"))?;
        self.connection.execute_batch(SMALL_CACHE)?;
        self.respect_file_size_limit()?;
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // A query, unlike `has_schema`, notices the tables that another process has made since the file opened.
        let magic = format!("SELECT 1 FROM sqlite_schema WHERE name = 'magic_{}'", self.schema);
        if !transaction.prepare(&magic)?.exists([])? {
            create_tables(&transaction, &self.schema)?;
            if max_size.is_some() {
                trim::limit_schemas(&transaction)?;
            }
        }
        insert(&transaction, &self.schema, batch)?;
        if let Some(max_size) = max_size {
            trim::limit_size(&transaction, &self.schema, max_size)?;
        }
        transaction.commit()?;
        self.may_have_tables = true;
        Ok(())
    }

    /// A write past the process's limit on file sizes would kill it. This makes SQLite report a full disk first.
    fn respect_file_size_limit(&self) -> Result<(), Failure> {
        let limit = getrlimit(Resource::RLIMIT_FSIZE).map_or(RLIM_INFINITY, |(soft, _)| soft);
        if limit == RLIM_INFINITY {
            return Ok(());
        }
        let page_size: u64 = self.connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
        // Half, since the journal may be a little larger than the file.
        let pages = limit / 2 / page_size;
        let granted: u64 = self.connection.pragma_update_and_check(None, "max_page_count", pages, |row| row.get(0))?;
        if granted > pages { Err(Failure::Unusable("it is too near the limit on file sizes".into())) } else { Ok(()) }
    }
}

/// Reads the file's catalogue if nothing has yet, so this is also where a file that is no database shows.
pub(crate) fn has_schema(connection: &Connection, schema: &SchemaId) -> Result<bool, Failure> {
    Ok(connection.table_exists(None, format!("magic_{schema}").as_str())?)
}

pub(crate) fn create_tables(transaction: &Connection, schema: &SchemaId) -> rusqlite::Result<()> {
    transaction.execute_batch(&format!(
        "CREATE TABLE magic_{schema}(product TEXT);
         INSERT INTO magic_{schema} VALUES ('{PRODUCT}');
         CREATE TABLE Unit_{schema}(unitSn INTEGER PRIMARY KEY, md5 BLOB, blake3 BLOB, checksum INTEGER, bc BLOB, \
             mainReturn BLOB, mergeable INTEGER, lines BLOB, UNIQUE (md5));
         CREATE TABLE File_{schema}(path TEXT PRIMARY KEY, settings BLOB, status BLOB, unitSn INTEGER, blake3 BLOB, \
             checksum INTEGER) WITHOUT ROWID;
         CREATE TABLE Code_{schema}(key BLOB UNIQUE, checksum INTEGER, code BLOB);"
    ))
}

pub(crate) fn insert(transaction: &Connection, schema: &SchemaId, batch: &Batch) -> Result<(), Failure> {
    if trim::product(transaction, schema)?.as_deref() != Some(PRODUCT) {
        return Err(Failure::Unusable("its tables for this schema are another product's".into()));
    }
    // A row is replaced when it is damaged, or is another source's with the same MD5.
    let mut insert = transaction.prepare(&format!(
        "INSERT OR REPLACE INTO Unit_{schema}(md5, blake3, checksum, bc, mainReturn, mergeable, lines)
         VALUES (?, ?, ?, ?, ?, ?, ?)"
    ))?;
    for (key, StoredUnit { bytecode, main_return, mergeable, lines }) in &batch.units {
        let checksum = checksum(&key.blake3, bytecode);
        insert.execute(params![key.md5, key.blake3, checksum, bytecode, main_return, mergeable, lines])?;
    }
    for (key, code) in &batch.code {
        let insert = format!("INSERT OR REPLACE INTO Code_{schema} VALUES (?, ?, ?)");
        transaction.prepare_cached(&insert)?.execute(params![key.0, checksum(&key.0, code), code])?;
    }
    const OLD: &str = "(settings, status, unitSn, blake3, checksum)";
    const NEW: &str = "(excluded.settings, excluded.status, excluded.unitSn, excluded.blake3, excluded.checksum)";
    // An update that changes nothing leaves the file untouched, as a replacement would not.
    let mut insert = transaction.prepare(&format!(
        "INSERT INTO File_{schema} SELECT ?, ?, ?, unitSn, blake3, ? FROM Unit_{schema} WHERE md5 = ? AND blake3 = ?
         ON CONFLICT DO UPDATE SET {OLD} = {NEW}
         WHERE {OLD} IS NOT {NEW}"
    ))?;
    for (file, key) in &batch.files {
        let (status, checksum) = (file.status.as_deref(), file_checksum(file, &key.blake3));
        insert.execute(params![text(&file.path), file.settings, status, checksum, key.md5, key.blake3])?;
    }
    Ok(())
}

/// A path as SQLite's text, which need not be UTF-8.
pub(crate) fn text(path: &Path) -> ToSqlOutput<'_> {
    ToSqlOutput::Borrowed(ValueRef::Text(path.as_os_str().as_bytes()))
}

/// Covers the source's hash too, so that intact bytecode in the wrong row is refused.
fn checksum(blake3: &[u8], bytecode: &[u8]) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(blake3);
    checksum.update(bytecode);
    checksum.finalize()
}

/// Ties a path's row to its unit.
fn file_checksum(file: &FileKey, blake3: &[u8]) -> u32 {
    checksum(blake3, &[&file.settings, file.status.as_deref().unwrap_or_default()].concat())
}

fn blob<'a>(row: &'a Row, column: usize) -> Option<&'a [u8]> {
    row.get_ref(column).ok()?.as_blob().ok()
}

/// Reads a row that starts with `bc`, `blake3` and `checksum`.
pub(crate) fn intact_bytecode(row: &Row) -> Option<Vec<u8>> {
    let bytecode = blob(row, 0)?;
    (row.get(2) == Ok(checksum(blob(row, 1)?, bytecode))).then(|| bytecode.to_vec())
}
