//! The paths that a repo holds, for authoritative mode, and the sources that a compiled one keeps.
//!
//! The tables here end in a version of their own, not in a schema id: every later release must go on reading them.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::SchemaId;
use crate::database::text;

const SOURCES: &str = "Source_v1";
const LINKS: &str = "Link_v1";

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    File,
    Folder,
}

/// A source in the zlib format, whose checksum guards it.
pub struct CompressedSource {
    size: usize,
    zlib: Vec<u8>,
}

impl CompressedSource {
    pub fn new(source: &[u8]) -> Self {
        const DEFAULT_LEVEL: u8 = 6;
        Self { size: source.len(), zlib: miniz_oxide::deflate::compress_to_vec_zlib(source, DEFAULT_LEVEL) }
    }

    fn from_row(row: &rusqlite::Row) -> Result<Self> {
        Ok(Self { size: row.get("size")?, zlib: row.get("zlib")? })
    }

    /// The text, unless it is damaged.
    pub fn expand(&self) -> Option<Vec<u8>> {
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&self.zlib, self.size).ok()
    }
}

pub(crate) fn create_tables(connection: &Connection) -> Result<()> {
    connection.execute_batch(&format!(
        "CREATE TABLE {SOURCES}(path TEXT PRIMARY KEY, size INTEGER, zlib BLOB);
         CREATE TABLE {LINKS}(path TEXT PRIMARY KEY, target TEXT) WITHOUT ROWID;"
    ))
}

pub(crate) fn insert_source(connection: &Connection, path: &Path, source: &CompressedSource) -> Result<()> {
    let mut insert = connection.prepare_cached(&format!("INSERT INTO {SOURCES} VALUES (?, ?, ?)"))?;
    insert.execute(params![text(path), source.size, source.zlib]).map(drop)
}

pub(crate) fn insert_link(connection: &Connection, path: &Path, target: &Path) -> Result<()> {
    connection.execute(&format!("INSERT INTO {LINKS} VALUES (?, ?)"), [text(path), text(target)]).map(drop)
}

/// The paths of the sources that do not match their checksums.
pub(crate) fn damaged_sources(connection: &Connection) -> Result<Vec<PathBuf>> {
    if !connection.table_exists(None, SOURCES)? {
        return Ok(Vec::new());
    }
    let mut select = connection.prepare(&format!("SELECT path, size, zlib FROM {SOURCES}"))?;
    let damaged = select.query_map([], |row| {
        CompressedSource::from_row(row)
            .ok()
            .and_then(|source| source.expand())
            .is_none()
            .then(|| path_at(row, 0))
            .transpose()
    })?;
    damaged.filter_map(Result::transpose).collect()
}

pub(crate) fn path_at(row: &rusqlite::Row, column: usize) -> Result<PathBuf> {
    Ok(OsStr::from_bytes(row.get_ref(column)?.as_bytes()?).into())
}

/// The files of one repo.
pub(crate) struct Tree {
    /// What a compiled repo's paths are relative to. Any other repo's are absolute.
    root: Option<PathBuf>,
    /// Symbolic links and their canonical targets, both absolute.
    links: HashMap<PathBuf, PathBuf>,
    find_entry: String,
}

impl Tree {
    /// The tree of a repo that lies in `folder`, if it has one.
    pub fn open(connection: &Connection, folder: PathBuf, schema: &SchemaId) -> Result<Option<Self>> {
        // '0' follows '/', so the range is what lies in a folder.
        let find_in = |table| {
            format!(
                "SELECT 1 FROM {table} WHERE path = ?1
                 UNION ALL SELECT 0 FROM {table} WHERE path > ?1 || '/' AND path < ?1 || '0' LIMIT 1"
            )
        };
        if !connection.table_exists(None, SOURCES)? {
            let files = format!("File_{schema}");
            let tree = Self { root: None, links: HashMap::new(), find_entry: find_in(files.as_str()) };
            return Ok(connection.table_exists(None, files.as_str())?.then_some(tree));
        }
        let mut select = connection.prepare(&format!("SELECT path, target FROM {LINKS}"))?;
        let links = select.query_map([], |row| Ok((folder.join(path_at(row, 0)?), folder.join(path_at(row, 1)?))))?;
        Ok(Some(Self { links: links.collect::<Result<_>>()?, root: Some(folder), find_entry: find_in(SOURCES) }))
    }

    /// What the tables call a canonical path.
    pub fn name<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        self.root.as_ref().map_or(Some(path), |root| path.strip_prefix(root).ok())
    }

    /// The canonical form of an absolute path, and what is there.
    pub fn resolve(&self, connection: &Connection, path: &Path) -> Result<Option<(PathBuf, Entry)>> {
        let direct = self.follow(path);
        if let Some(entry) = self.entry(connection, &direct)? {
            return Ok(Some((direct, entry)));
        }
        // The way to the tree may lead through a link on disk.
        let real =
            path.ancestors().find_map(|start| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?)));
        match real.map(|real| self.follow(&real)) {
            Some(real) if real != direct => Ok(self.entry(connection, &real)?.map(|entry| (real, entry))),
            _ => Ok(None),
        }
    }

    /// Takes each `..` and each of the tree's own links.
    fn follow(&self, path: &Path) -> PathBuf {
        let mut reached = PathBuf::with_capacity(path.as_os_str().len());
        for component in path.components() {
            match component {
                Component::ParentDir => _ = reached.pop(),
                _ => reached.push(component),
            }
            if let Some(target) = self.links.get(&reached) {
                reached = target.components().collect();
            }
        }
        reached
    }

    fn entry(&self, connection: &Connection, path: &Path) -> Result<Option<Entry>> {
        match self.name(path) {
            None => Ok(None),
            Some(name) if name.as_os_str().is_empty() => Ok(Some(Entry::Folder)),
            Some(name) => {
                let entry = |row: &rusqlite::Row| Ok(if row.get(0)? { Entry::File } else { Entry::Folder });
                connection.prepare_cached(&self.find_entry)?.query_row([text(name)], entry).optional()
            }
        }
    }

    pub fn source(&self, connection: &Connection, path: &Path) -> Result<Option<CompressedSource>> {
        let Some(name) = self.root.as_ref().and(self.name(path)) else { return Ok(None) };
        let mut select = connection.prepare_cached(&format!("SELECT size, zlib FROM {SOURCES} WHERE path = ?"))?;
        select.query_row([text(name)], CompressedSource::from_row).optional()
    }
}
