//! Where units come from.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use howdah_bytecode::Unit;
use howdah_compiler::{CompileError, Options};
use howdah_ext_api::linked::StoredPath;

/// Why there is no unit.
#[derive(Debug)]
pub enum LoadFailure {
    Read(std::io::Error),
    Compile(CompileError),
}

/// A file's status, where that vouches for its content: while the stamp stays the same, so does the file.
///
/// It includes the time of the inode's last change, which no program can set. So an edit shows even if it keeps the
/// size and the modification time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileStamp([[u8; 8]; 7]);

impl FileStamp {
    /// The stamp of what cannot change.
    pub(crate) const CONSTANT: Self = Self([[0; 8]; 7]);

    /// File systems keep time in steps of up to two seconds, and a second edit within one step leaves no trace.
    const SECONDS_IN_DOUBT: i64 = 2;

    /// A file's stamp, unless its status is in doubt. Take `metadata` before reading the file.
    pub fn of(metadata: &Metadata) -> Option<Self> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).ok()?.as_secs() as i64;
        // The files of /proc change without notice, and claim to be empty.
        if metadata.len() == 0 || now - metadata.ctime() <= Self::SECONDS_IN_DOUBT {
            return None;
        }
        let times = [metadata.mtime(), metadata.mtime_nsec(), metadata.ctime(), metadata.ctime_nsec()];
        let [a, b, c, d] = times.map(i64::cast_unsigned);
        Some(Self([metadata.dev(), metadata.ino(), metadata.len(), a, b, c, d].map(u64::to_le_bytes)))
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

/// Turns source into units, perhaps through a cache. The machine keeps what it gets, and asks again only if a file changes.
pub trait UnitLoader {
    /// The unit for a file. The path is canonical, and the stamp fresh.
    fn load_file(&mut self, path: &Path, _stamp: Option<FileStamp>, options: &Options) -> Result<Unit, LoadFailure> {
        self.load_source(&std::fs::read(path).map_err(LoadFailure::Read)?, options)
    }

    /// The unit for source that is no file: `eval`, `-r` or standard input.
    fn load_source(&mut self, source: &[u8], options: &Options) -> Result<Unit, LoadFailure> {
        self.compile(source, options).map_err(LoadFailure::Compile)
    }

    /// Compiles past every cache.
    fn compile(&self, source: &[u8], options: &Options) -> Result<Unit, CompileError> {
        howdah_compiler::compile(source, options)
    }

    /// Whether the loader has a tree of its own, which never changes and takes the file system's place for all code.
    fn is_authoritative(&self) -> bool {
        false
    }

    /// What a path leads to in an authoritative loader's tree.
    fn resolve(&mut self, _path: &Path) -> Option<StoredPath> {
        None
    }

    /// Called when a request has ended: the time to store what was compiled.
    fn request_ended(&mut self) {}

    /// Closes any file that a child process must not inherit.
    fn prepare_to_fork(&mut self) {}
}

/// Compiles every time.
pub struct CompilingLoader;

impl UnitLoader for CompilingLoader {}
