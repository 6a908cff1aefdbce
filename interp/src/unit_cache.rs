//! The units that the machine has loaded, and whether each still stands for its file.

use std::fs::Metadata;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use foldhash::HashMap;
use howdah_compiler::Options;

use crate::{LoadFailure, LoadedUnit, Vm};

/// File times move in ticks, on some systems of two seconds. A younger file can change and keep its stamp.
const SETTLING_SECONDS: i64 = 3;

/// What changes whenever a file does. Unlike the modification time, the change time cannot be set back.
#[derive(PartialEq, Eq)]
struct Stamp {
    identity: (u64, u64),
    size: u64,
    changed: (i64, i64),
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        Self {
            identity: (metadata.dev(), metadata.ino()),
            size: metadata.size(),
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }

    fn is_settled(&self) -> bool {
        SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .is_ok_and(|now| self.changed.0 + SETTLING_SECONDS <= now.as_secs() as i64)
    }
}

struct CachedFile {
    unit: &'static LoadedUnit,
    options: Options,
    stamp: Stamp,
    /// The text, kept for comparison until the stamp can be trusted.
    unsettled_source: Option<Vec<u8>>,
}

/// All that decides the unit for source that is no file.
#[derive(PartialEq, Eq, Hash)]
struct SourceKey {
    /// As messages show it.
    name: Box<[u8]>,
    text: Box<[u8]>,
    options: Options,
}

#[derive(Default)]
pub(crate) struct UnitCache {
    files: HashMap<Box<Path>, CachedFile>,
    sources: HashMap<SourceKey, &'static LoadedUnit>,
}

impl Vm {
    /// The unit for a file as it is now. The path is canonical.
    pub(crate) fn file_unit(
        &mut self,
        path: &Path,
        metadata: &Metadata,
        options: Options,
    ) -> Result<&'static LoadedUnit, LoadFailure> {
        let stamp = Stamp::of(metadata);
        let is_settled = stamp.is_settled();
        let cached = self.units.files.get(path).filter(|cached| cached.options == options);
        let earlier = match cached {
            Some(CachedFile { unit, stamp: old, unsettled_source: None, .. }) if *old == stamp => return Ok(unit),
            Some(CachedFile { unit, unsettled_source: Some(source), .. }) => Some((*unit, source)),
            _ => None,
        };
        let source =
            (!is_settled || earlier.is_some()).then(|| std::fs::read(path)).transpose().map_err(LoadFailure::Read)?;
        let unit = match earlier {
            Some((unit, old)) if Some(old) == source.as_ref() => unit,
            _ => {
                let unit = self.loader.load_file(path, metadata, &options)?;
                self.keep_unit(unit, path.as_os_str().as_bytes())
            }
        };
        let unsettled_source = source.filter(|_| !is_settled);
        self.units.files.insert(path.into(), CachedFile { unit, options, stamp, unsettled_source });
        Ok(unit)
    }

    /// The unit for source that is no file.
    pub(crate) fn source_unit(
        &mut self,
        name: &[u8],
        source: &[u8],
        options: Options,
    ) -> Result<&'static LoadedUnit, LoadFailure> {
        let key = SourceKey { name: name.into(), text: source.into(), options };
        if let Some(&unit) = self.units.sources.get(&key) {
            return Ok(unit);
        }
        let unit = self.loader.load_source(source, &options)?;
        let unit = self.keep_unit(unit, name);
        self.units.sources.insert(key, unit);
        Ok(unit)
    }
}
