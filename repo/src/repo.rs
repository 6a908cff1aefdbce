//! The local and the central repo together: where lookups go, and where writes do.

use std::path::{Path, PathBuf};
use std::{mem, process, vec};

use crate::authority::Authority;
use crate::database::{Batch, Database, Failure};
use crate::location::{Location, reserve_standard_descriptors};
use crate::options::EvalMode;
use crate::{CodeKey, Entry, FileKey, Options, SchemaId, SourceKey, StoredUnit};

/// How much bytecode and machine code may wait for [`Repo::flush`] before it is written anyway.
const MAX_PENDING_BYTES: usize = 256 << 10;

/// Where a source came from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A file, with its key if the repo is to remember the path.
    File(Option<FileKey>),
    Eval,
}

/// The cache of compiled units. Its files open on first use, and writes wait for [`Repo::flush`].
pub struct Repo {
    options: Options,
    local: Tier,
    central: Tier,
    authority: Option<Authority>,
    pending_bytes: usize,
}

impl Repo {
    pub fn new(options: Options, schema: SchemaId) -> Self {
        let authority = options.is_authoritative().then(|| Authority::choose(&options, &schema)).flatten();
        let local = Tier::new(Vec::from_iter(Location::local(&options, &schema)), schema.clone());
        let central = Tier::new(Location::central(&options, &schema), schema);
        Self { options, local, central, authority, pending_bytes: 0 }
    }

    /// The bytecode of a file that has not changed since it was stored.
    pub fn find_file(&mut self, file: &FileKey) -> Option<Vec<u8>> {
        file.status.as_ref()?;
        let find = |tier: &mut Tier| tier.find(|database| database.find_file(file));
        find(&mut self.local).or_else(|| find(&mut self.central))
    }

    /// In authoritative mode, the canonical form of a path that the repo holds, and what is there.
    pub fn resolve(&mut self, path: &Path) -> Option<(PathBuf, Entry)> {
        let absolute = std::path::absolute(path).ok()?;
        let needs_folder = [&b"/"[..], b"/."].iter().any(|end| path.as_os_str().as_encoded_bytes().ends_with(end));
        let found = self.authority.as_mut()?.ask(|database| database.resolve(&absolute));
        found.filter(|&(_, entry)| entry == Entry::Folder || !needs_folder)
    }

    /// The bytecode at a path from [`Self::resolve`], if this schema has it for these settings.
    pub fn find_in_tree(&mut self, settings: &[u8], path: &Path) -> Option<Vec<u8>> {
        self.authority.as_mut()?.ask(|database| database.find_in_tree(settings, path))
    }

    /// The source at a path from [`Self::resolve`], if the repo is a compiled one.
    pub fn source_in_tree(&mut self, path: &Path) -> Option<Vec<u8>> {
        self.authority.as_mut()?.ask(|database| database.source_in_tree(path))?.expand()
    }

    /// The bytecode of a source. If its origin has a key, [`Self::find_file`] will find it from now on.
    pub fn find_source(&mut self, key: &SourceKey, origin: &Origin) -> Option<Vec<u8>> {
        let file = match origin {
            Origin::File(Some(file)) if self.options.commit => Some(file),
            _ => None,
        };
        [&mut self.local, &mut self.central].into_iter().find_map(|tier| {
            let pending = tier.batch.units.get(key).map(|unit| unit.bytecode.clone());
            let bytecode = pending.or_else(|| tier.find(|database| database.find_source(key)))?;
            if let Some(file) = file.filter(|_| tier.is_writable()) {
                tier.batch.files.push((file.clone(), *key));
            }
            Some(bytecode)
        })
    }

    /// Whether [`Self::store`] would keep a unit, so that the caller can spare itself encoding one.
    pub fn accepts(&mut self, origin: &Origin) -> bool {
        self.destination(origin).is_some()
    }

    /// Adds a unit to the next batch.
    pub fn store(&mut self, key: &SourceKey, unit: StoredUnit, origin: Origin) {
        let size = unit.bytecode.len();
        let Some(Tier { batch, .. }) = self.destination(&origin) else { return };
        batch.units.insert(*key, unit);
        if let Origin::File(Some(file)) = origin {
            batch.files.push((file, *key));
        }
        self.note_pending(size);
    }

    /// Machine code: what the central repo has gathered, or else what came with a compiled one.
    pub fn find_code(&mut self, key: &CodeKey) -> Option<Vec<u8>> {
        let find = |database: &Database| database.find_code(key);
        self.central.find(find).or_else(|| match &mut self.authority {
            Some(authority) => authority.ask(find),
            None => self.local.find(find),
        })
    }

    /// Adds machine code to the next batch, in place of any that has its key.
    pub fn store_code(&mut self, key: CodeKey, code: &[u8]) {
        if self.options.commit && self.central.is_writable() {
            self.central.batch.code.push((key, code.into()));
            self.note_pending(code.len());
        }
    }

    /// Writes what was stored, in one transaction for each file. If a file is locked, a later run stores the units.
    pub fn flush(&mut self) {
        self.local.flush(self.options.journal, None);
        self.central.flush(self.options.journal, Some(self.options.max_size));
        self.pending_bytes = 0;
    }

    /// Flushes, and closes the files until their next use.
    pub fn close(&mut self) {
        self.flush();
        for tier in [&mut self.local, &mut self.central] {
            let current = tier.open.take().map(|open| open.location);
            tier.candidates = Vec::from_iter(current.into_iter().chain(&mut tier.candidates)).into_iter();
        }
    }

    fn note_pending(&mut self, bytes: usize) {
        self.pending_bytes += bytes;
        if self.pending_bytes > MAX_PENDING_BYTES {
            self.flush();
        }
    }

    fn destination(&mut self, origin: &Origin) -> Option<&mut Tier> {
        let prefers_local = match (origin, self.options.eval_mode) {
            _ if !self.options.commit => return None,
            (Origin::Eval, EvalMode::ReadOnly) => return None,
            (Origin::Eval, EvalMode::Central) => false,
            (Origin::Eval, EvalMode::Local) | (Origin::File(_), _) => true,
        };
        if prefers_local && self.local.is_writable() {
            return Some(&mut self.local);
        }
        self.central.is_writable().then_some(&mut self.central)
    }
}

impl Drop for Repo {
    fn drop(&mut self) {
        self.flush();
    }
}

/// The local or the central repo: the first of its candidates that works.
struct Tier {
    candidates: vec::IntoIter<Location>,
    schema: SchemaId,
    open: Option<OpenFile>,
    glance: Glance,
    batch: Batch,
}

/// Reading the first candidate with no lock, which serves until the file is opened in earnest.
enum Glance {
    Untried,
    Open(Box<Database>),
    Over,
}

struct OpenFile {
    location: Location,
    database: Database,
    /// A connection must not be used across `fork`.
    process: u32,
}

impl Tier {
    fn new(candidates: Vec<Location>, schema: SchemaId) -> Self {
        Self {
            candidates: candidates.into_iter(),
            schema,
            open: None,
            glance: Glance::Untried,
            batch: Batch::default(),
        }
    }

    /// Runs a lookup.
    fn find(&mut self, lookup: impl Fn(&Database) -> Result<Option<Vec<u8>>, Failure>) -> Option<Vec<u8>> {
        if let Glance::Untried = self.glance {
            let database = self.candidates.as_slice().first().and_then(|location| location.glance(&self.schema));
            self.glance = database.map(Box::new).map_or(Glance::Over, Glance::Open);
        }
        match &self.glance {
            Glance::Open(database) if let Ok(found) = lookup(database) => found,
            _ => self.attempt(|database| lookup(database))?,
        }
    }

    fn file(&mut self) -> Option<&mut OpenFile> {
        self.glance = Glance::Over;
        let inherited = self.open.take_if(|open| open.process != process::id()).map(|open| open.location);
        if self.open.is_none() {
            self.open = inherited.into_iter().chain(&mut self.candidates).find_map(|location| {
                let database = location.open(&self.schema)?;
                Some(OpenFile { location, database, process: process::id() })
            });
        }
        self.open.as_mut()
    }

    fn is_writable(&mut self) -> bool {
        self.file().is_some_and(|open| open.database.is_writable())
    }

    /// Runs an operation. After any failure but a held lock, the next candidate takes over.
    fn attempt<T>(&mut self, operation: impl FnOnce(&mut Database) -> Result<T, Failure>) -> Option<T> {
        match operation(&mut self.file()?.database) {
            Ok(result) => Some(result),
            Err(Failure::Busy) => None,
            Err(failure) => {
                let location = self.open.take()?.location;
                location.report(&failure);
                if let Failure::Damaged(_) = failure {
                    location.discard();
                }
                None
            }
        }
    }

    fn flush(&mut self, journal: &str, max_size: Option<u64>) {
        // What was read with no lock is never checked against the file again, so it must not be kept for long.
        self.glance = Glance::Over;
        let batch = mem::take(&mut self.batch);
        if !batch.units.is_empty() || !batch.code.is_empty() || !batch.files.is_empty() {
            let _reserved = reserve_standard_descriptors();
            self.attempt(|database| database.write(&batch, journal, max_size));
        }
    }
}
