//! What units are found by.

use std::fmt;
use std::fs::Metadata;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use md5::{Digest, Md5};

use crate::OptionError;

/// Names one layout of the stored data. It ends each table's name, so that several builds can share a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemaId(String);

impl FromStr for SchemaId {
    type Err = OptionError;

    fn from_str(id: &str) -> Result<Self, OptionError> {
        if id.len() == 40 && id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Ok(Self(id.to_ascii_lowercase()));
        }
        Err(OptionError::BadValue { name: "the repo's schema id", value: id.into(), expected: "40 hex digits".into() })
    }
}

impl fmt::Display for SchemaId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Identifies a source by its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SourceKey {
    pub(crate) md5: [u8; 16],
    /// Two sources with one MD5 are easy to make, so this decides.
    pub(crate) blake3: [u8; 32],
}

impl SourceKey {
    /// `settings` is everything besides the source that changes its bytecode.
    pub fn new(settings: &[u8], source: &[u8]) -> Self {
        let (mut md5, mut blake3) = (Md5::new(), blake3::Hasher::new());
        for part in [&settings.len().to_le_bytes(), settings, source] {
            md5.update(part);
            blake3.update(part);
        }
        Self { md5: md5.finalize().into(), blake3: blake3.finalize().into() }
    }
}

/// Identifies a source by its file's status, which saves reading it.
///
/// The status includes the time of the last change to the inode, which no program can set. So an edit shows even if it
/// keeps the size and the modification time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileStamp {
    pub(crate) path: Box<[u8]>,
    pub(crate) status: [u8; 32],
}

impl FileStamp {
    /// File systems keep time in steps of up to two seconds, and a second edit within one step leaves no trace.
    const SECONDS_IN_DOUBT: i64 = 2;

    /// The stamp of a file, unless its status cannot vouch for its content. Take `metadata` before reading the file.
    pub fn new(settings: &[u8], path: &Path, metadata: &Metadata) -> Option<Self> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).ok()?.as_secs() as i64;
        // The files of /proc change without notice, and claim to be empty.
        if !metadata.is_file() || metadata.len() == 0 || now - metadata.ctime() <= Self::SECONDS_IN_DOUBT {
            return None;
        }
        let identity = [metadata.dev(), metadata.ino(), metadata.len()].map(u64::to_le_bytes);
        let times = [metadata.mtime(), metadata.mtime_nsec(), metadata.ctime(), metadata.ctime_nsec()];
        let mut status = blake3::Hasher::new();
        status.update(identity.as_flattened()).update(times.map(i64::to_le_bytes).as_flattened()).update(settings);
        Some(Self { path: path.as_os_str().as_bytes().into(), status: status.finalize().into() })
    }
}
