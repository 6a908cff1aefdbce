//! Reads an extension's declarations from its file, without running any of its code.

use std::cell::OnceCell;
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

use elf::ElfStream;
use elf::endian::AnyEndian;
use howdah_bytecode::Unit;
use howdah_compiler::{Options, SourceKind};
use howdah_ext_api::abi::{DECLARATIONS_SECTION, MANIFEST_SECTION, Version};
use howdah_ext_api::linked::Kind;
use indexmap::IndexMap;

use super::LoadCause;
use crate::Setting;

/// The kinds of record that declare a name, by [`Kind`].
const DECLARATIONS: [&str; 3] = ["function", "class", "constant"];
const OTHER_KINDS: [&str; 6] = ["extension", "sample", "names", "optimizer", "service", "setting"];

/// An extension's records. See [`howdah_ext_api::abi::Manifest`].
pub(super) struct Manifest {
    path: PathBuf,
    /// The text of each record but the declarations.
    texts: Vec<&'static str>,
    /// For each [`Kind`], the sorted checksums of its names.
    checksums: [&'static [[u8; 8]]; 3],
    /// Read once one is wanted. `None` if that has failed.
    declarations: OnceCell<Option<Declarations>>,
}

/// In order, and by kind and name.
type Declarations = IndexMap<(&'static str, &'static [u8]), Record, foldhash::fast::RandomState>;

/// A section of a shared library. It is read and not mapped, as a page fault costs more than a small copy.
fn section(path: &Path, name: &str) -> Result<&'static [u8], LoadCause> {
    let mut elf = ElfStream::<AnyEndian, _>::open_stream(File::open(path)?).map_err(|_| LoadCause::NoLibrary)?;
    let header = *elf.section_header_by_name(name).ok().flatten().ok_or(LoadCause::NoExtension)?;
    Ok(elf.section_data(&header).map_err(|_| LoadCause::Manifest)?.0.to_vec().leak())
}

fn texts(records: &'static [u8]) -> Result<impl Iterator<Item = &'static str>, LoadCause> {
    Ok(str::from_utf8(records).map_err(|_| LoadCause::Manifest)?.split_terminator('\0'))
}

fn checksum(name: &[u8]) -> [u8; 8] {
    let sum = crc32fast::hash(name);
    std::array::from_fn(|digit| b"0123456789abcdef"[(sum >> (28 - 4 * digit)) as usize & 0xf])
}

/// One entry of a manifest.
#[derive(Clone, Copy, Hash)]
pub struct Record {
    kind: &'static str,
    /// As it is looked up.
    pub name: &'static str,
    pub extension_name: &'static str,
    pub file: &'static str,
    line: u32,
    pub source: &'static str,
}

impl Manifest {
    pub(super) fn read(path: &Path) -> Result<Self, LoadCause> {
        let &[major, minor, ref records @ ..] = section(path, MANIFEST_SECTION)? else {
            return Err(LoadCause::Manifest);
        };
        let version = Version { major, minor };
        if !Version::CURRENT.provides(version) {
            return Err(LoadCause::Version(version));
        }
        let (path, texts) = (std::path::absolute(path)?, texts(records)?.collect());
        let mut manifest = Self { path, texts, checksums: [&[]; 3], declarations: OnceCell::new() };
        manifest.checksums = DECLARATIONS.map(|kind| {
            let names = manifest.records("names").find(|record| record.name == kind);
            names.map_or(&[][..], |record| record.source.as_bytes().as_chunks().0)
        });
        Ok(manifest)
    }

    /// Whether each record can be read, and no name is declared twice.
    pub(super) fn is_sound(&self) -> bool {
        let is_known = |record: Record| OTHER_KINDS.contains(&record.kind);
        self.texts.iter().all(|text| Record::parse(text).is_some_and(is_known)) && self.all_declarations().is_some()
    }

    pub(super) fn records(&self, kind: &'static str) -> impl Iterator<Item = Record> {
        self.texts.iter().filter(move |text| text.starts_with(kind)).filter_map(|text| Record::parse(text))
    }

    fn all_declarations(&self) -> Option<&Declarations> {
        let read = || {
            let mut declarations = Declarations::default();
            for text in texts(section(&self.path, DECLARATIONS_SECTION).ok()?).ok()? {
                let record = Record::parse(text).filter(|record| DECLARATIONS.contains(&record.kind))?;
                declarations.insert((record.kind, record.name.as_bytes()), record).is_none().then_some(())?;
            }
            Some(declarations)
        };
        self.declarations.get_or_init(read).as_ref()
    }

    pub(super) fn declarations(&self, kind: Kind) -> impl Iterator<Item = Record> {
        let all = self.all_declarations().into_iter().flat_map(IndexMap::values);
        all.filter(move |record| record.kind == DECLARATIONS[kind as usize]).copied()
    }

    /// The declaration of a name.
    pub(super) fn find(&self, kind: Kind, name: &[u8]) -> Option<Record> {
        self.checksums[kind as usize].binary_search(&checksum(name)).ok()?;
        let declarations: &IndexMap<(&str, &[u8]), Record, _> = self.all_declarations()?;
        declarations.get(&(DECLARATIONS[kind as usize], name)).copied()
    }

    pub(super) fn settings(&self) -> Vec<Setting> {
        let setting =
            |Record { name, source, line, .. }| Setting { name, default: source.strip_prefix('='), access: line as u8 };
        self.records("setting").map(setting).collect()
    }
}

impl Record {
    fn parse(record: &'static str) -> Option<Self> {
        let (heading, source) = record.split_once('\n')?;
        let mut fields = heading.split('\t');
        let [kind, name, extension_name, file, line] = std::array::from_fn(|_| fields.next());
        Some(Self {
            kind: kind?,
            name: name?,
            extension_name: extension_name?,
            file: file?,
            line: line?.parse().ok()?,
            source,
        })
    }

    /// The unit of a declaration.
    pub fn compile(&self) -> Result<Unit, LoadCause> {
        let options = Options { kind: SourceKind::Builtin, ..Options::default() };
        howdah_compiler::compile(self.source.as_bytes(), &options).map_err(|error| LoadCause::Declaration {
            file: self.file.into(),
            line: self.line.saturating_add(error.line.saturating_sub(1)),
            message: String::from_utf8_lossy(&error.message).into_owned(),
        })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}
