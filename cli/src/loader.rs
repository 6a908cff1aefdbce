//! Gets units from the repo, and compiles and stores those that it lacks.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io, process};

use howdah_bytecode::{Constant, Unit, verify};
use howdah_compiler::{CompileError, Options};
use howdah_ext_api::linked::StoredPath;
use howdah_interp::{FileStamp, LoadFailure, UnitLoader};
use howdah_optimizer::Optimizers;
use howdah_repo::{Entry, FileKey, Origin, Repo, SchemaId, SourceKey, StoredUnit};
use parking_lot::Mutex;

use crate::code_store::RepoCodeStore;
use crate::{Error, warn};

/// A hash of the sources that shape stored data, from the build script.
const SCHEMA_ID: &str = env!("HOWDAH_SCHEMA_ID");

/// This build's schema id, unless the environment gives another.
pub fn schema_id() -> Result<SchemaId, Error> {
    let id = std::env::var("HHVM_RUNTIME_REPO_SCHEMA").ok().filter(|id| !id.is_empty());
    Ok(id.as_deref().unwrap_or(SCHEMA_ID).parse()?)
}

/// All that changes a source's bytecode. The build is part of it, for two builds may be told to share a schema id.
pub fn fingerprint(options: &Options, optimizers: &Optimizers) -> Vec<u8> {
    format!("{SCHEMA_ID} {options:?} {}", optimizers.fingerprint()).into_bytes()
}

/// Compiles a source and marks the unit with its key, by which its machine code is found.
pub fn compile(
    key: &SourceKey,
    source: &[u8],
    options: &Options,
    optimizers: &Optimizers,
) -> Result<Unit, CompileError> {
    let unit = Unit { digest: Some(key.digest().into()), ..optimizers.compile(source, options)? };
    debug_assert_eq!(verify(&unit), Ok(()));
    Ok(unit)
}

/// What the repo keeps of a unit. Nothing that fails verification is kept.
pub fn stored_form(unit: &mut Unit, debug_info: bool) -> Result<StoredUnit, Error> {
    verify(unit)?;
    if !debug_info {
        unit.drop_source_ranges();
    }
    Ok(StoredUnit {
        bytecode: unit.encode(),
        main_return: unit.main_return().map(Constant::encode),
        mergeable: unit.only_declares(),
        lines: unit.encode_line_ranges(),
    })
}

/// Where the source of a stored unit is, should it be needed after all.
enum Provenance {
    Text(Box<[u8]>, Origin),
    Disk(PathBuf, FileStamp),
    Tree(PathBuf),
}

/// Each unit that comes from the repo shares the loader, so that it can have itself compiled again.
#[derive(Clone)]
pub struct RepoLoader {
    repo: Arc<Mutex<Repo>>,
    optimizers: Arc<Optimizers>,
    is_authoritative: bool,
    debug_info: bool,
}

impl RepoLoader {
    pub fn new(options: howdah_repo::Options, optimizers: Optimizers) -> Result<Self, Error> {
        let (is_authoritative, debug_info) = (options.is_authoritative(), options.keeps_debug_info());
        Ok(Self {
            repo: Arc::new(Mutex::new(Repo::new(options, schema_id()?))),
            optimizers: optimizers.into(),
            is_authoritative,
            debug_info,
        })
    }

    /// A store for machine code in the same repo.
    pub fn code_store(&self) -> RepoCodeStore {
        RepoCodeStore::new(Arc::clone(&self.repo))
    }

    fn load(&self, source: &[u8], options: &Options, origin: Origin) -> Result<Unit, LoadFailure> {
        let key = SourceKey::new(&fingerprint(options, &self.optimizers), source);
        let found = self.repo.lock().find_source(&key, &origin);
        let unit = found.and_then(|found| self.decode(found, Provenance::Text(source.into(), origin.clone()), options));
        unit.map_or_else(|| self.compile_and_store(&key, source, options, origin), Ok)
    }

    fn load_from_tree(&self, path: &Path, options: &Options) -> Result<Unit, LoadFailure> {
        let found = self.repo.lock().find_in_tree(&fingerprint(options, &self.optimizers), path);
        match found.and_then(|found| self.decode(found, Provenance::Tree(path.into()), options)) {
            Some(unit) => Ok(unit),
            None => self.load(&self.stored_source(path).map_err(LoadFailure::Read)?, options, Origin::File(None)),
        }
    }

    fn stored_source(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.repo.lock().source_in_tree(path).ok_or_else(|| io::Error::other("The repo has no usable copy of it"))
    }

    fn compile_and_store(
        &self,
        key: &SourceKey,
        source: &[u8],
        options: &Options,
        origin: Origin,
    ) -> Result<Unit, LoadFailure> {
        let mut unit = compile(key, source, options, &self.optimizers).map_err(LoadFailure::Compile)?;
        let mut repo = self.repo.lock();
        let bytecode = if repo.accepts(&origin)
            && let Ok(stored) = stored_form(&mut unit, self.debug_info)
        {
            let bytecode = stored.bytecode.clone();
            repo.store(key, stored, origin);
            bytecode
        } else {
            unit.drop_source_ranges();
            unit.encode()
        };
        // The encoded form takes less memory, and most of its bodies are never decoded.
        Ok(Unit::decode(&*Box::leak(bytecode.into_boxed_slice())).unwrap_or(unit))
    }

    fn decode(&self, bytecode: Vec<u8>, provenance: Provenance, options: &Options) -> Option<Unit> {
        let (loader, options) = (self.clone(), *options);
        let recompile = move |is_substitute: &dyn Fn(&Unit) -> bool| {
            loader.recompile(&provenance, &options).filter(is_substitute).unwrap_or_else(|| {
                warn("howdah: the repo holds invalid bytecode whose source is gone; `howdah repo verify` finds it");
                process::exit(255)
            })
        };
        // A machine keeps each unit for good, so the unit may as well borrow its strings.
        Unit::decode_with_fallback(&*bytecode.leak(), recompile).ok()
    }

    /// Compiles a unit that is already running, and replaces the stored one.
    fn recompile(&self, provenance: &Provenance, options: &Options) -> Option<Unit> {
        let (source, origin) = match provenance {
            Provenance::Text(source, origin) => (source.to_vec(), origin.clone()),
            Provenance::Tree(path) => (self.stored_source(path).ok()?, Origin::File(None)),
            Provenance::Disk(path, stamp) => {
                let is_unchanged = |_: &_| fs::metadata(path).is_ok_and(|now| FileStamp::of(&now) == Some(*stamp));
                (
                    fs::read(path).ok().filter(is_unchanged)?,
                    Origin::File(Some(self.file_key(path, Some(*stamp), options))),
                )
            }
        };
        self.compile_and_store(
            &SourceKey::new(&fingerprint(options, &self.optimizers), &source),
            &source,
            options,
            origin,
        )
        .ok()
    }

    fn file_key(&self, path: &Path, stamp: Option<FileStamp>, options: &Options) -> FileKey {
        FileKey::new(&fingerprint(options, &self.optimizers), path, stamp.as_ref().map(FileStamp::as_bytes))
    }
}

impl UnitLoader for RepoLoader {
    fn compile(&self, source: &[u8], options: &Options) -> Result<Unit, CompileError> {
        self.optimizers.compile(source, options)
    }

    fn load_file(&mut self, path: &Path, stamp: Option<FileStamp>, options: &Options) -> Result<Unit, LoadFailure> {
        if self.is_authoritative {
            return self.load_from_tree(path, options);
        }
        let file = self.file_key(path, stamp, options);
        let found = self.repo.lock().find_file(&file).zip(stamp);
        match found.and_then(|(found, stamp)| self.decode(found, Provenance::Disk(path.into(), stamp), options)) {
            Some(unit) => Ok(unit),
            None => self.load(&fs::read(path).map_err(LoadFailure::Read)?, options, Origin::File(Some(file))),
        }
    }

    fn load_source(&mut self, source: &[u8], options: &Options) -> Result<Unit, LoadFailure> {
        self.load(source, options, Origin::Eval)
    }

    fn is_authoritative(&self) -> bool {
        self.is_authoritative
    }

    fn resolve(&mut self, path: &Path) -> Option<StoredPath> {
        Some(match self.is_authoritative.then(|| self.repo.lock().resolve(path))?? {
            (path, Entry::File) => StoredPath::File(path),
            (path, Entry::Folder) => StoredPath::Folder(path),
        })
    }

    fn prepare_to_fork(&mut self) {
        self.repo.lock().close();
    }

    fn request_ended(&mut self) {
        self.repo.lock().flush();
    }
}
