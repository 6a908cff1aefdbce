//! Reads an extension's declarations from its file, without running any of its code.

use std::fmt;
use std::fs::File;
use std::path::Path;

use elf::ElfStream;
use elf::endian::AnyEndian;
use howdah_bytecode::Unit;
use howdah_compiler::{Options, SourceKind};
use howdah_ext_api::abi::{MANIFEST_SECTION, Version};
use howdah_ext_api::linked::Kind;

use super::LoadCause;

/// One declaration. See [`howdah_ext_api::abi::Manifest`].
pub(super) struct Record {
    pub kind: Kind,
    kind_name: &'static str,
    pub name: &'static str,
    pub extension_name: &'static str,
    file: &'static str,
    line: u32,
    source: &'static str,
}

pub(super) fn read(path: &Path) -> Result<Vec<Record>, LoadCause> {
    let mut elf = ElfStream::<AnyEndian, _>::open_stream(File::open(path)?).map_err(|_| LoadCause::NoLibrary)?;
    let section = *elf.section_header_by_name(MANIFEST_SECTION).ok().flatten().ok_or(LoadCause::NoExtension)?;
    let Ok((&[major, minor, ref records @ ..], _)) = elf.section_data(&section) else {
        return Err(LoadCause::Manifest);
    };
    let version = Version { major, minor };
    if !Version::CURRENT.provides(version) {
        return Err(LoadCause::Version(version));
    }
    let records: &'static str = String::from_utf8(records.into()).map_err(|_| LoadCause::Manifest)?.leak();
    records.split_terminator('\0').map(|record| Record::parse(record).ok_or(LoadCause::Manifest)).collect()
}

impl Record {
    fn parse(record: &'static str) -> Option<Self> {
        let (heading, source) = record.split_once('\n')?;
        let [kind_name, name, extension_name, file, line] = heading.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let kind = match kind_name {
            "function" => Kind::Function,
            "class" => Kind::Class,
            "constant" => Kind::Constant,
            _ => return None,
        };
        Some(Self { kind, kind_name, name, extension_name, file, line: line.parse().ok()?, source })
    }

    pub(super) fn compile(&self) -> Result<Unit, LoadCause> {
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
        write!(f, "{} {}", self.kind_name, self.name)
    }
}
