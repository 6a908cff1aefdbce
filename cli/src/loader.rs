//! Gets units from the repo, and compiles and stores those that it lacks.

use std::fs::{self, Metadata};
use std::path::Path;

use howdah_bytecode::{Constant, Unit, verify};
use howdah_compiler::{Options, compile};
use howdah_interp::{LoadFailure, UnitLoader};
use howdah_repo::{FileStamp, Origin, Repo, SchemaId, SourceKey, StoredUnit};

use crate::Error;

/// A hash of the sources that shape stored data, from the build script.
const SCHEMA_ID: &str = env!("HOWDAH_SCHEMA_ID");

/// This build's schema id, unless the environment gives another.
pub fn schema_id() -> Result<SchemaId, Error> {
    let id = std::env::var("HHVM_RUNTIME_REPO_SCHEMA").ok().filter(|id| !id.is_empty());
    Ok(id.as_deref().unwrap_or(SCHEMA_ID).parse()?)
}

pub struct RepoLoader(Repo);

impl RepoLoader {
    pub fn new(options: howdah_repo::Options) -> Result<Self, Error> {
        Ok(Self(Repo::new(options, schema_id()?)))
    }

    fn load(&mut self, source: &[u8], options: &Options, origin: Origin) -> Result<Unit, LoadFailure> {
        let key = SourceKey::new(&fingerprint(options), source);
        if let Some(unit) = self.0.find_source(&key, &origin).and_then(decode) {
            return Ok(unit);
        }
        let unit = compile(source, options).map_err(LoadFailure::Compile)?;
        debug_assert_eq!(verify(&unit), Ok(()));
        // A stored body is verified when it is first called, which is too late to compile it instead.
        if self.0.accepts(&origin) && verify(&unit).is_ok() {
            let stored = StoredUnit {
                bytecode: unit.encode(),
                main_return: unit.main_return().map(Constant::encode),
                mergeable: unit.only_declares(),
                lines: unit.encode_line_ranges(),
            };
            self.0.store(&key, stored, origin);
        }
        Ok(unit)
    }
}

impl UnitLoader for RepoLoader {
    fn load_file(&mut self, path: &Path, metadata: &Metadata, options: &Options) -> Result<Unit, LoadFailure> {
        let stamp = FileStamp::new(&fingerprint(options), path, metadata);
        match stamp.as_ref().and_then(|stamp| self.0.find_file(stamp)).and_then(decode) {
            Some(unit) => Ok(unit),
            None => self.load(&fs::read(path).map_err(LoadFailure::Read)?, options, Origin::File(stamp)),
        }
    }

    fn load_source(&mut self, source: &[u8], options: &Options) -> Result<Unit, LoadFailure> {
        self.load(source, options, Origin::Eval)
    }

    fn request_ended(&mut self) {
        self.0.flush();
    }
}

fn decode(bytecode: Vec<u8>) -> Option<Unit> {
    Unit::decode(bytecode).ok()
}

/// All that changes a source's bytecode. The build is part of it, for two builds may be told to share a schema id.
fn fingerprint(options: &Options) -> Vec<u8> {
    format!("{SCHEMA_ID} {options:?}").into_bytes()
}
