//! Hosts extensions that are built as a `.so`: the host's side of [`howdah_ext_api::abi`].

pub(crate) mod edge;
mod file;
mod interpreter_table;
mod locate;
mod manifest;
mod registry;
mod repo_table;
mod resource_table;
mod value_table;

use std::path::{Path, PathBuf};

use howdah_ext_api::abi::{self, HostTable, HostTableRef, Mismatch, Root, Version, WithMetadata};

use self::file::ExtensionFile;
pub use self::locate::{extension_files, install_folder, locate_extension, register_extensions};
pub use self::manifest::Record;
use crate::Library;

/// Why an extension was not loaded.
#[derive(Debug, thiserror::Error)]
#[error("Unable to load extension '{}': {cause}", path.display())]
pub struct LoadError {
    pub path: PathBuf,
    pub cause: LoadCause,
}

/// What was wrong with an extension's file.
#[derive(Debug, thiserror::Error)]
pub enum LoadCause {
    #[error(transparent)]
    Read(#[from] std::io::Error),
    #[error("it is not a shared library")]
    NoLibrary,
    #[error("it is not a Howdah extension")]
    NoExtension,
    #[error("it needs ABI {0}, and this Howdah has {current}", current = Version::CURRENT)]
    Version(Version),
    #[error("its list of declarations is damaged")]
    Manifest,
    #[error("{file}:{line}: {message}")]
    Declaration { file: String, line: u32, message: String },
    #[error("{0} is already declared")]
    Duplicate(String),
    #[error(transparent)]
    Link(#[from] libloading::Error),
    #[error("it was built against another layout of the ABI's tables")]
    Layout(Mismatch),
    #[error("{0}")]
    Refused(String),
}

/// Loads the extension in a file, unless it declares a name that one of `others` has. It is never unloaded.
///
/// Its code does not run unless the file's manifest shows it to be an extension for this ABI.
pub fn load_extension(path: &Path, others: &[Box<dyn Library>]) -> Result<Box<dyn Library>, LoadError> {
    let extension = ExtensionFile::read(path)?;
    extension.check_declarations().map_err(|cause| extension.error(cause))?;
    extension.wake(others)?;
    Ok(Box::new(extension))
}

/// The extension in a file, dormant: none of its code runs until a machine needs one of its names.
pub fn read_extension(path: &Path) -> Result<Box<dyn Library>, LoadError> {
    Ok(Box::new(ExtensionFile::read(path)?))
}

fn open(path: &Path) -> Result<&'static Root, LoadCause> {
    // Given a bare name, `dlopen` would search for it and might open another file than the one that was checked.
    let path = std::path::absolute(path)?;
    // SAFETY: whoever configures an extension trusts its code. Its manifest says that it exports a `Root` of this ABI,
    // which stays valid because the library is leaked.
    unsafe {
        let flags = libc::RTLD_NOW | libc::RTLD_LOCAL;
        let library = Box::leak(Box::new(libloading::os::unix::Library::open(Some(path), flags)?));
        Ok(&**library.get::<*const Root>(abi::ROOT_SYMBOL.as_bytes())?)
    }
}

fn host_table() -> HostTableRef {
    static TABLE: WithMetadata<HostTable> = WithMetadata::new(HostTable {
        registry: abi::RegistryTableRef(registry::TABLE.static_as_prefix()),
        values: abi::ValueTableRef(value_table::TABLE.static_as_prefix()),
        resources: abi::ResourceTableRef(resource_table::TABLE.static_as_prefix()),
        interpreter: abi::InterpreterTableRef(interpreter_table::TABLE.static_as_prefix()),
        repo: abi::RepoTableRef(repo_table::TABLE.static_as_prefix()),
    });
    HostTableRef(TABLE.static_as_prefix())
}
