//! Finding the file that a path names: on disk, or in an authoritative loader's tree.

use std::ffi::OsStr;
use std::fs::Metadata;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use howdah_ext_api::linked::StoredPath;
use howdah_watch::{Target, WatchedPaths};

use crate::{FileStamp, Vm};

/// Something that exists.
pub struct FoundFile {
    /// Canonical.
    pub path: PathBuf,
    pub kind: FileKind,
}

/// What a [`FoundFile`] is.
#[derive(Clone, Copy)]
pub enum FileKind {
    /// With its stamp, unless that is in doubt.
    Regular(Option<FileStamp>),
    /// A folder, a pipe or a device.
    Special,
}

impl FoundFile {
    fn on_disk(path: PathBuf, metadata: &Metadata) -> Self {
        Self {
            path,
            kind: if metadata.is_file() { FileKind::Regular(FileStamp::of(metadata)) } else { FileKind::Special },
        }
    }

    pub fn is_regular(&self) -> bool {
        matches!(self.kind, FileKind::Regular(_))
    }
}

/// The canonical form of each absolute folder met, which saves a system call for each of its components.
#[derive(Default)]
pub(crate) struct CanonicalFolders(foldhash::HashMap<Box<OsStr>, PathBuf>);

impl CanonicalFolders {
    fn folder(&mut self, folder: &Path) -> io::Result<&Path> {
        if !self.0.contains_key(folder.as_os_str()) {
            let canonical = match folder.parent().zip(folder.file_name()) {
                Some((parent, name)) if !folder.is_symlink() => self.folder(parent)?.join(name),
                _ => folder.canonicalize()?,
            };
            self.0.insert(folder.as_os_str().into(), canonical);
        }
        Ok(&self.0[folder.as_os_str()])
    }

    fn locate(&mut self, path: &Path, metadata: Metadata) -> io::Result<FoundFile> {
        if let (true, Some(folder), Some(name)) =
            (path.is_absolute() && metadata.is_file(), path.parent(), path.file_name())
        {
            return Ok(FoundFile::on_disk(self.folder(folder)?.join(name), &metadata));
        }
        let metadata = if metadata.is_symlink() { path.metadata()? } else { metadata };
        // A pipe under /dev/fd has no canonical path.
        Ok(FoundFile::on_disk(path.canonicalize().unwrap_or_else(|_| path.into()), &metadata))
    }
}

pub(crate) fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

impl Vm {
    /// The file that running or including a path would read.
    pub(crate) fn locate_source(&mut self, path: &Path) -> io::Result<FoundFile> {
        if !self.loader.is_authoritative() {
            return self.locate_on_disk(path);
        }
        match self.loader.resolve(path) {
            Some(StoredPath::File(path)) => Ok(FoundFile { path, kind: FileKind::Regular(Some(FileStamp::CONSTANT)) }),
            Some(StoredPath::Folder(path)) => Ok(FoundFile { path, kind: FileKind::Special }),
            None => Err(io::Error::from_raw_os_error(libc::ENOENT)),
        }
    }

    /// Makes the next use of each path find out anew where it leads.
    pub fn forget_canonical_paths(&mut self) {
        self.watched_paths.iter_mut().for_each(WatchedPaths::forget);
        self.request.includes.folders.0.clear();
    }

    /// Where a path leads, if that is known without asking the file system. Only a server asks often enough to gain.
    pub(crate) fn watched_target(&mut self, path: &Path) -> Option<&Target> {
        self.watched_paths.as_mut()?.resolve(path)
    }

    fn locate_on_disk(&mut self, path: &Path) -> io::Result<FoundFile> {
        match self.watched_target(path) {
            Some(Target::File(path, metadata)) => Ok(FoundFile::on_disk(path.clone(), metadata)),
            Some(Target::Missing) => Err(io::Error::from_raw_os_error(libc::ENOENT)),
            _ => self.request.includes.folders.locate(path, path.symlink_metadata()?),
        }
    }

    /// Looks for code along `include_path`, then beside the running script, then in the working folder.
    pub fn search_include_path(&mut self, path: &Path) -> io::Result<FoundFile> {
        self.search(path, Self::locate_source)
    }

    /// As [`Self::search_include_path`], for a file that may be data, which an authoritative loader does not hold.
    pub fn resolve_include_path(&mut self, path: &Path) -> io::Result<FoundFile> {
        match self.search_include_path(path) {
            Err(_) if self.loader.is_authoritative() => self.search(path, Self::locate_on_disk),
            found => found,
        }
    }

    fn search(&mut self, path: &Path, locate: fn(&mut Self, &Path) -> io::Result<FoundFile>) -> io::Result<FoundFile> {
        if !(path.is_absolute() || path.starts_with(".") || path.starts_with("..")) {
            let (include_path, (script, _)) =
                (self.current_setting("include_path").unwrap_or_default(), self.script_location());
            let folders = include_path.split(|&byte| byte == b':').filter(|folder| !folder.is_empty()).map(as_path);
            let mut candidates = folders.chain(as_path(&script).parent()).map(|folder| folder.join(path));
            if let Some(found) = candidates.find_map(|candidate| locate(self, &candidate).ok()) {
                return Ok(found);
            }
        }
        locate(self, path).map_err(|error| match error.kind() {
            io::ErrorKind::NotADirectory => io::Error::from_raw_os_error(libc::ENOENT),
            _ => error,
        })
    }
}
