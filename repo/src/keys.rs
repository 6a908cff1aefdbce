//! What units are found by.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    /// The strong hash of the source and its settings.
    pub fn digest(&self) -> &[u8] {
        &self.blake3
    }
}

/// Identifies some machine code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeKey(pub(crate) [u8; 32]);

impl CodeKey {
    /// `build` tells the program that made the code from every other; `subject` is what the code is for.
    pub fn new(build: &[u8], subject: &[u8]) -> Self {
        Self(blake3::Hasher::new().update(&build.len().to_le_bytes()).update(build).update(subject).finalize().into())
    }
}

/// Identifies a source by its file, which saves reading it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileKey {
    pub(crate) path: PathBuf,
    pub(crate) settings: [u8; 16],
    pub(crate) status: Option<Box<[u8]>>,
}

impl FileKey {
    /// `status` is something that changes whenever the file does. Without it, only authoritative mode finds the file.
    pub fn new(settings: &[u8], path: &Path, status: Option<&[u8]>) -> Self {
        let mut hash = [0; 16];
        blake3::Hasher::new().update(settings).finalize_xof().fill(&mut hash);
        Self { path: path.into(), settings: hash, status: status.map(Box::from) }
    }
}
