//! Reads an extension's declarations from its file, without running any of its code.

use std::cell::OnceCell;
use std::fmt;
use std::fs::File;
use std::hash::BuildHasher;
use std::path::Path;

use elf::ElfBytes;
use elf::endian::AnyEndian;
use howdah_bytecode::Unit;
use howdah_compiler::{Options, SourceKind};
use howdah_ext_api::abi::{MANIFEST_SECTION, Version};
use howdah_ext_api::linked::Kind;
use memmap2::Mmap;

use super::LoadCause;
use crate::Setting;

/// The kinds of record that declare a name, by [`Kind`].
const DECLARATIONS: [&str; 3] = ["function", "class", "constant"];
const OTHER_KINDS: [&str; 5] = ["extension", "sample", "optimizer", "service", "setting"];

/// The text of each record. Most are never parsed. See [`howdah_ext_api::abi::Manifest`].
pub(super) struct Manifest {
    texts: Vec<&'static str>,
    /// For each [`Kind`], once it is asked for: the hash of each name with its record's position, sorted.
    indexes: [OnceCell<Vec<(u32, u32)>>; 3],
}

fn hash(name: &[u8]) -> u32 {
    foldhash::fast::FixedState::default().hash_one(name) as u32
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
        let file = File::open(path)?;
        // SAFETY: the loader maps this file too, so it already must not be changed in place while it is in use.
        let image = unsafe { Mmap::map(&file) }.map_err(|_| LoadCause::NoLibrary)?;
        // Mapped rather than read: at start-up, each system call and each fresh page counts.
        let elf = ElfBytes::<AnyEndian>::minimal_parse(Box::leak(Box::new(image))).map_err(|_| LoadCause::NoLibrary)?;
        let section = elf.section_header_by_name(MANIFEST_SECTION).ok().flatten().ok_or(LoadCause::NoExtension)?;
        let (bytes, _) = elf.section_data(&section).map_err(|_| LoadCause::Manifest)?;
        let &[major, minor, ref records @ ..] = bytes else { return Err(LoadCause::Manifest) };
        let version = Version { major, minor };
        if !Version::CURRENT.provides(version) {
            return Err(LoadCause::Version(version));
        }
        let records = str::from_utf8(records).map_err(|_| LoadCause::Manifest)?;
        let mut start = 0;
        let text = |end: usize| &records[std::mem::replace(&mut start, end + 1)..end];
        Ok(Self { texts: memchr::memchr_iter(0, records.as_bytes()).map(text).collect(), indexes: Default::default() })
    }

    pub(super) fn is_sound(&self) -> bool {
        let is_known = |record: Record| DECLARATIONS.iter().chain(&OTHER_KINDS).any(|&kind| kind == record.kind);
        self.texts.iter().all(|text| Record::parse(text).is_some_and(is_known))
    }

    pub(super) fn records(&self, kind: &'static str) -> impl Iterator<Item = Record> {
        self.texts.iter().filter(move |text| text.starts_with(kind)).filter_map(|text| Record::parse(text))
    }

    pub(super) fn declarations(&self, kind: Kind) -> impl Iterator<Item = Record> {
        self.records(DECLARATIONS[kind as usize])
    }

    /// The declaration of a name.
    pub(super) fn find(&self, kind: Kind, name: &[u8]) -> Option<Record> {
        let (index, wanted) = (self.indexes[kind as usize].get_or_init(|| self.index(kind)), hash(name));
        let alike =
            index[index.partition_point(|entry| entry.0 < wanted)..].iter().take_while(|entry| entry.0 == wanted);
        alike
            .filter_map(|entry| Record::parse(self.texts[entry.1 as usize]))
            .find(|record| record.name.as_bytes() == name)
    }

    fn index(&self, kind: Kind) -> Vec<(u32, u32)> {
        let entry = |(text, position): (&&str, u32)| {
            let fields = text.strip_prefix(DECLARATIONS[kind as usize])?.as_bytes();
            Some((hash(fields.split(|&byte| byte == b'\t').nth(1)?), position))
        };
        let mut index: Vec<_> = self.texts.iter().zip(0..).filter_map(entry).collect();
        index.sort_unstable();
        index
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
