//! The units that the machine has loaded, and whether each still stands for its file.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use foldhash::HashMap;
use howdah_compiler::Options;

use crate::{FileStamp, LoadFailure, LoadedUnit, Vm};

/// What tells whether a file is still the one that was loaded.
#[derive(PartialEq)]
enum Version {
    Stamp(FileStamp),
    /// The text itself, while the file's status is in doubt.
    Text(Vec<u8>),
}

struct CachedFile {
    unit: &'static LoadedUnit,
    options: Options,
    version: Version,
}

/// All that decides the unit for source that is no file.
#[derive(PartialEq, Eq, Hash)]
struct SourceKey {
    /// As messages show it.
    name: Box<[u8]>,
    text: blake3::Hash,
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
        stamp: Option<FileStamp>,
        options: Options,
    ) -> Result<&'static LoadedUnit, LoadFailure> {
        let text = || std::fs::read(path).map(Version::Text).map_err(LoadFailure::Read);
        let version = stamp.map_or_else(text, |stamp| Ok(Version::Stamp(stamp)))?;
        let unit = match self.units.files.get(path).filter(|cached| cached.options == options) {
            Some(cached) if cached.version == version => return Ok(cached.unit),
            // The doubt has passed, and the unit can stay if the text has.
            Some(CachedFile { unit, version: old @ Version::Text(_), .. }) if stamp.is_some() && *old == text()? => {
                unit
            }
            _ => {
                let unit = self.loader.load_file(path, stamp, &options)?;
                self.keep_unit(unit, path.as_os_str().as_bytes())
            }
        };
        self.units.files.insert(path.into(), CachedFile { unit, options, version });
        Ok(unit)
    }

    /// The unit for source that is no file.
    pub(crate) fn source_unit(
        &mut self,
        name: &[u8],
        source: &[u8],
        options: Options,
    ) -> Result<&'static LoadedUnit, LoadFailure> {
        let key = SourceKey { name: name.into(), text: blake3::hash(source), options };
        if let Some(&unit) = self.units.sources.get(&key) {
            return Ok(unit);
        }
        let unit = self.loader.load_source(source, &options)?;
        let unit = self.keep_unit(unit, name);
        self.units.sources.insert(key, unit);
        Ok(unit)
    }
}
