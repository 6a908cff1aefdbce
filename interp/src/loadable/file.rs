//! An extension's file as a library. Its manifest answers every question until one of its names is used.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use howdah_ext_api::linked::{Kind, NativeFn};

use super::manifest::{Manifest, Record};
use super::registry::{self, Registered};
use super::{LoadCause, LoadError, open};
use crate::{Builtin, Library, Moment, OptimizerSource, Service, Setting};

const KINDS: [Kind; 3] = [Kind::Function, Kind::Class, Kind::Constant];

pub(super) struct ExtensionFile {
    path: PathBuf,
    manifest: Manifest,
    listed_settings: OnceCell<&'static [Setting]>,
    /// Set once the file has been opened; to `None` if that failed.
    registered: OnceCell<Option<Registered>>,
}

impl ExtensionFile {
    pub(super) fn read(path: &Path) -> Result<Self, LoadError> {
        let manifest = Manifest::read(path).map_err(|cause| LoadError { path: path.into(), cause })?;
        let (listed_settings, registered) = Default::default();
        Ok(Self { path: path.into(), manifest, listed_settings, registered })
    }

    pub(super) fn error(&self, cause: LoadCause) -> LoadError {
        LoadError { path: self.path.clone(), cause }
    }

    pub(super) fn is_sample(&self) -> bool {
        self.manifest.records("sample").next().is_some()
    }

    pub(super) fn check_declarations(&self) -> Result<(), LoadCause> {
        KINDS
            .iter()
            .flat_map(|&kind| self.manifest.declarations(kind))
            .try_for_each(|record| record.compile().map(drop))
    }

    fn has_failed(&self) -> bool {
        matches!(self.registered.get(), Some(None))
    }

    fn open(&self, others: &[Box<dyn Library>]) -> Result<Registered, LoadCause> {
        if !self.manifest.is_sound() {
            return Err(LoadCause::Manifest);
        }
        for kind in KINDS {
            let is_taken =
                |record: &Record| others.iter().any(|library| library.contains(kind, record.name.as_bytes()));
            if let Some(record) = self.manifest.declarations(kind).find(is_taken) {
                return Err(LoadCause::Duplicate(record.to_string()));
            }
        }
        let registered = registry::collect(open(&self.path)?)?;
        let taken = others.iter().flat_map(|library| library.settings()).chain(Setting::all());
        match taken.map(|setting| setting.name).find(|&name| registered.settings.iter().any(|own| own.name == name)) {
            Some(name) => Err(LoadCause::Duplicate(format!("setting {name}"))),
            None => Ok(registered),
        }
    }
}

impl Library for ExtensionFile {
    fn is_dormant(&self) -> bool {
        self.registered.get().is_none()
    }

    fn wake(&self, others: &[Box<dyn Library>]) -> Result<(), LoadError> {
        let mut failure = None;
        self.registered.get_or_init(|| self.open(others).map_err(|cause| failure = Some(self.error(cause))).ok());
        failure.map_or(Ok(()), Err)
    }

    fn find(&self, kind: Kind, name: &[u8]) -> Option<Builtin> {
        let (record, natives) = (self.manifest.find(kind, name)?, self.registered.get()?.as_ref()?.natives);
        // `howdah ext install` has checked it, and checking each declaration again would slow the first use down.
        let unit = record.compile().inspect_err(|cause| eprintln!("howdah: {}: {cause}", self.path.display())).ok()?;
        Some(Builtin { unit, natives, extension_name: record.extension_name })
    }

    fn declaration(&self, kind: Kind, name: &[u8]) -> Option<howdah_bytecode::Unit> {
        self.manifest.find(kind, name)?.compile().ok()
    }

    fn contains(&self, kind: Kind, name: &[u8]) -> bool {
        !self.has_failed() && self.manifest.find(kind, name).is_some()
    }

    fn names(&self, kind: Kind) -> Vec<&[u8]> {
        self.manifest.declarations(kind).filter(|_| !self.has_failed()).map(|record| record.name.as_bytes()).collect()
    }

    fn extension_names(&self) -> Vec<&str> {
        let records = self.manifest.records("extension").chain(self.manifest.records("sample"));
        let mut names: Vec<_> = records.filter(|_| !self.has_failed()).map(|record| record.extension_name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn settings(&self) -> &'static [Setting] {
        match self.registered.get() {
            Some(Some(registered)) => registered.settings,
            _ => self.listed_settings.get_or_init(|| self.manifest.settings().leak()),
        }
    }

    fn hook(&self, moment: Moment) -> Option<NativeFn> {
        self.registered.get()?.as_ref()?.hooks[moment as usize]
    }

    fn optimizers(&self) -> Vec<OptimizerSource> {
        let with_entries =
            |class| OptimizerSource { class, entries: self.manifest.declarations(Kind::Function).collect() };
        self.manifest.records("optimizer").map(with_entries).collect()
    }

    fn services(&self) -> Vec<Service> {
        let service = |record: Record| {
            record.name.split_once(' ').map(|(kind, name)| Service { kind, name, class: record.source })
        };
        self.manifest.records("service").filter(|_| !self.has_failed()).filter_map(service).collect()
    }
}
