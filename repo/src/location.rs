//! Which files may be the local and the central repo, and whether each can be trusted.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, chown};
use std::path::{Path, PathBuf};

use crate::database::{Access, Database, Failure};
use crate::options::{LocalMode, Permissions};
use crate::{Options, SchemaId};

/// How a path came to be a candidate.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Provenance {
    /// The user named it, and hears if it cannot be used.
    Named,
    /// The default central repo, which is Howdah's own to replace.
    Home,
    /// The default local repo of this script.
    Beside(PathBuf),
}

/// A file that may serve as a repo.
#[derive(Clone, Debug)]
pub(crate) struct Location {
    pub path: PathBuf,
    provenance: Provenance,
    access: Access,
    permissions: Option<Permissions>,
}

impl Location {
    pub fn local(options: &Options, schema: &SchemaId) -> Option<Self> {
        let access = match options.local_mode {
            LocalMode::Read => Access::Read,
            LocalMode::ReadWrite => Access::ReadWrite,
            LocalMode::Ignore => return None,
        };
        let (path, provenance) = match (&options.local_path, &options.script) {
            (Some(path), _) => (expand(path, schema), Provenance::Named),
            (None, Some(script)) if options.allow_fallback_path => {
                (script.with_added_extension("hhbc"), Provenance::Beside(script.clone()))
            }
            _ => return None,
        };
        Some(Self { path: absolute(path), provenance, access, permissions: None })
    }

    /// The candidates for the central repo, best first.
    pub fn central(options: &Options, schema: &SchemaId) -> Vec<Self> {
        let named = [&options.central_path, &options.central_path_from_environment].into_iter().flatten();
        let named = named.map(|path| (expand(path, schema), Provenance::Named));
        let home = options.home.iter().filter(|_| options.allow_fallback_path);
        let candidates = named.chain(home.map(|home| (home.join(".hhvm.hhbc"), Provenance::Home)));
        let (access, permissions) = (Access::ReadWrite, Some(options.permissions));
        candidates.map(|(path, provenance)| Self { path: absolute(path), provenance, access, permissions }).collect()
    }

    /// Whether the user means this repo to exist.
    pub fn is_expected(&self) -> bool {
        self.provenance == Provenance::Named || self.path.exists()
    }

    /// Opens the file as the only source of code. That neither creates nor replaces it.
    pub fn open_as_authority(&self, schema: &SchemaId) -> Result<Database, Failure> {
        let _reserved = reserve_standard_descriptors();
        if !self.is_trusted(&fs::metadata(&self.path)?) {
            return Err(Failure::Unusable("other users can write it".into()));
        }
        let mut database = Database::open(&self.path, Access::Read, schema)?;
        database.open_tree(self.path.parent().unwrap_or(&self.path))?;
        Ok(database)
    }

    /// Opens the repo for reading with no lock, if it is there and nothing is wrong with it.
    pub fn glance(&self, schema: &SchemaId) -> Option<Database> {
        let _reserved = reserve_standard_descriptors();
        self.try_open(schema, Access::Glance).ok().flatten()
    }

    /// Opens the repo, or gives up on it.
    pub fn open(&self, schema: &SchemaId) -> Option<Database> {
        let _reserved = reserve_standard_descriptors();
        let opened = self.try_open(schema, self.access).or_else(|failure| match failure {
            Failure::Damaged(_) if self.discard() => self.try_open(schema, self.access),
            _ => Err(failure),
        });
        opened.inspect_err(|failure| self.report(failure)).ok().flatten()
    }

    fn try_open(&self, schema: &SchemaId, access: Access) -> Result<Option<Database>, Failure> {
        let metadata = match fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && access != Access::ReadWrite => return Ok(None),
            Err(error) if error.kind() == io::ErrorKind::NotFound => self.create()?,
            found => found?,
        };
        if !metadata.is_file() {
            return Err(Failure::Unusable("not a regular file".into()));
        }
        if !self.is_trusted(&metadata) {
            return Ok(None);
        }
        // SQLite takes a file of one byte for an empty database, and would overwrite it.
        if metadata.len() == 1 {
            return Err(Failure::Damaged("file is not a database".into()));
        }
        let database = Database::open(&self.path, access, schema)?;
        if let Some(permissions) = self.permissions {
            self.apply(permissions, &metadata);
        }
        Ok(Some(database))
    }

    /// Creates the file ahead of SQLite, so that it never has a wider mode than it should.
    fn create(&self) -> io::Result<Metadata> {
        let mode = self.permissions.map_or(0o644, |permissions| permissions.mode);
        File::options().append(true).create(true).mode(mode).open(&self.path)?.metadata()
    }

    /// Bytecode is code: a file that nobody named must be one that no stranger can have written.
    fn is_trusted(&self, metadata: &Metadata) -> bool {
        let owner = metadata.uid();
        let is_own = || owner == 0 || owner == nix::unistd::geteuid().as_raw();
        let is_private = metadata.mode() & 0o022 == 0;
        match &self.provenance {
            Provenance::Named => true,
            Provenance::Home => is_private && is_own(),
            Provenance::Beside(script) => {
                is_private && (is_own() || fs::metadata(script).is_ok_and(|script| script.uid() == owner))
            }
        }
    }

    /// Changes what it is permitted to, and leaves the rest.
    fn apply(&self, Permissions { mode, user, group }: Permissions, metadata: &Metadata) {
        if metadata.mode() & 0o777 != mode {
            _ = fs::set_permissions(&self.path, fs::Permissions::from_mode(mode));
        }
        if group.is_some_and(|group| group != metadata.gid()) {
            _ = chown(&self.path, None, group);
        }
        if user.is_some_and(|user| user != metadata.uid()) {
            _ = chown(&self.path, user, None);
        }
    }

    /// Deletes a damaged file if it is the default central repo, and says whether it did.
    pub fn discard(&self) -> bool {
        self.provenance == Provenance::Home && fs::remove_file(&self.path).is_ok()
    }

    /// Reports a failure of the cache, if the user asked for this file.
    pub fn report(&self, failure: &Failure) {
        if self.provenance == Provenance::Named {
            self.complain(failure);
        }
    }

    pub fn complain(&self, failure: &Failure) {
        let line = format!("howdah: cannot use the repo {}: {failure}\n", self.path.display());
        _ = io::stderr().write_all(line.as_bytes());
    }
}

/// Replaces the first `%{schema}`.
pub(crate) fn expand(path: &Path, schema: &SchemaId) -> PathBuf {
    const PLACEHOLDER: &[u8] = b"%{schema}";
    let mut bytes = path.as_os_str().as_bytes().to_vec();
    if let Some(start) = bytes.windows(PLACEHOLDER.len()).position(|window| window == PLACEHOLDER) {
        bytes.splice(start..start + PLACEHOLDER.len(), schema.to_string().into_bytes());
    }
    OsString::from_vec(bytes).into()
}

/// The program may change its working directory before the repo opens.
fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

/// Holds whichever of descriptors 0, 1 and 2 are closed.
///
/// A daemon closes them so that its next `open` gets them. SQLite, finding one free, would park `/dev/null` there for good.
pub(crate) fn reserve_standard_descriptors() -> Vec<File> {
    std::iter::from_fn(|| File::open("/").ok()).take_while(|file| file.as_raw_fd() <= 2).collect()
}
