//! Hosts extensions that are built as a `.so`: the host's side of [`howdah_ext_api::abi`].

pub(crate) mod edge;
mod interpreter_table;
mod locate;
mod manifest;
mod registry;
mod resource_table;
mod value_table;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use howdah_bytecode::Unit;
use howdah_ext_api::abi::{self, HostTable, HostTableRef, Mismatch, Root, Version, WithMetadata};
use howdah_ext_api::linked::{Kind, NativeFn};

pub use self::locate::locate_extension;
use self::registry::Registered;
use crate::{Builtin, Library, Moment, Setting};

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
    match LoadedExtension::load(path, others) {
        Ok(extension) => Ok(Box::new(extension)),
        Err(cause) => Err(LoadError { path: path.into(), cause }),
    }
}

struct Declared {
    unit: Unit,
    extension_name: &'static str,
}

struct LoadedExtension {
    /// By kind, then by name.
    declarations: [BTreeMap<&'static [u8], Declared>; 3],
    registered: Registered,
}

impl LoadedExtension {
    fn load(path: &Path, others: &[Box<dyn Library>]) -> Result<Self, LoadCause> {
        let mut declarations = [const { BTreeMap::new() }; 3];
        for record in manifest::read(path)? {
            let name = record.name.as_bytes();
            let declared = Declared { unit: record.compile()?, extension_name: record.extension_name };
            let is_taken = others.iter().any(|library| library.contains(record.kind, name));
            if declarations[record.kind as usize].insert(name, declared).is_some() || is_taken {
                return Err(LoadCause::Duplicate(record.to_string()));
            }
        }
        let registered = registry::collect(open(path)?)?;
        let taken = others.iter().flat_map(|library| library.settings()).chain(Setting::all());
        match taken.map(|setting| setting.name).find(|&name| registered.settings.iter().any(|own| own.name == name)) {
            Some(name) => Err(LoadCause::Duplicate(format!("setting {name}"))),
            None => Ok(Self { declarations, registered }),
        }
    }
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
    });
    HostTableRef(TABLE.static_as_prefix())
}

impl Library for LoadedExtension {
    fn find(&self, kind: Kind, name: &[u8]) -> Option<Builtin> {
        let Declared { unit, extension_name } = self.declarations[kind as usize].get(name)?;
        Some(Builtin { unit: unit.clone(), natives: self.registered.natives, extension_name })
    }

    fn contains(&self, kind: Kind, name: &[u8]) -> bool {
        self.declarations[kind as usize].contains_key(name)
    }

    fn names(&self, kind: Kind) -> Vec<&[u8]> {
        self.declarations[kind as usize].keys().copied().collect()
    }

    fn extension_names(&self) -> Vec<&str> {
        let declarations = self.declarations.iter().flat_map(BTreeMap::values);
        let mut names: Vec<_> = declarations.map(|declared| declared.extension_name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn settings(&self) -> &'static [Setting] {
        self.registered.settings
    }

    fn hook(&self, moment: Moment) -> Option<NativeFn> {
        self.registered.hooks[moment as usize]
    }
}
