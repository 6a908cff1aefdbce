//! `howdah repo`.

use std::fs;
use std::path::{Path, PathBuf};

use howdah_bytecode::{Unit, disassemble, verify};
use howdah_compiler::{Options, SourceKind, compile};
use howdah_repo::{ListedUnit, RepoFile, SchemaSize};

use crate::flags::IniFlags;
use crate::loader::schema_id;
use crate::settings::Settings;
use crate::{Error, print};

#[derive(clap::Subcommand)]
pub enum RepoCommand {
    /// Count the units of each schema
    Stats(Target),
    /// List this build's units
    List(Target),
    /// Check the file, and each unit's checksum and bytecode
    Verify(Target),
    /// Drop other builds' schemas, and units whose files are gone
    Gc(Target),
    /// Show a script's bytecode
    Dump { script: PathBuf },
}

#[derive(clap::Args)]
pub struct Target {
    /// The repo [default: the central one]
    file: Option<PathBuf>,
}

impl RepoCommand {
    pub fn run(self) -> Result<i32, Error> {
        match self {
            Self::Stats(target) => target.apply(stats),
            Self::List(target) => target.apply(list),
            Self::Verify(target) => target.apply(check),
            Self::Gc(target) => target.apply(|repo| {
                repo.collect_garbage()?;
                stats(repo)
            }),
            Self::Dump { script } => dump(&script),
        }
    }
}

impl Target {
    fn apply(self, command: fn(&mut RepoFile) -> Result<i32, Error>) -> Result<i32, Error> {
        let (options, schema) = (Settings::gather(&IniFlags::default())?.repo, schema_id()?);
        let path =
            self.file.or_else(|| RepoFile::find_central(&options, &schema)).ok_or("there is no central repo yet")?;
        let outcome = RepoFile::open(&path, schema).map_err(Error::from).and_then(|mut repo| command(&mut repo));
        outcome.map_err(|error| format!("cannot use the repo {}: {error}", path.display()).into())
    }
}

fn stats(repo: &mut RepoFile) -> Result<i32, Error> {
    let current = schema_id()?;
    let line = |SchemaSize { schema, units, bytecode_bytes }| {
        let remark = if schema == current { " (this build)" } else { "" };
        format!("{schema}: {units} units, {bytecode_bytes} bytes of bytecode{remark}\n")
    };
    print(&repo.sizes()?.into_iter().map(line).collect::<String>())
}

/// Prints once the file is unlocked, so that a pager keeps no writer out.
fn list(repo: &mut RepoFile) -> Result<i32, Error> {
    let mut table = String::new();
    repo.for_each_unit(|ListedUnit { serial, md5, bytecode, paths }| {
        let size = bytecode.map_or("damaged".into(), |bytecode| bytecode.len().to_string());
        table.extend(paths.split('\n').map(|path| format!("{serial}\t{md5}\t{size}\t{path}\n")));
    })?;
    print(&table)
}

fn check(repo: &mut RepoFile) -> Result<i32, Error> {
    let check_unit = |bytecode: Option<Vec<u8>>| -> Result<(), Error> {
        Ok(verify(&Unit::decode(bytecode.ok_or("its checksum does not match")?)?)?)
    };
    let (mut problems, mut units) = (repo.structural_problems()?, 0);
    repo.for_each_unit(|unit| {
        units += 1;
        problems.extend(check_unit(unit.bytecode).err().map(|error| format!("unit {}: {error}", unit.serial)));
    })?;
    let lines: String = problems.iter().map(|problem| format!("{problem}\n")).collect();
    print(&format!("{lines}{units} units checked, {} problems\n", problems.len()))?;
    Ok((!problems.is_empty()).into())
}

fn dump(script: &Path) -> Result<i32, Error> {
    let name = script.display();
    let source = fs::read(script).map_err(|error| format!("cannot read {name}: {error}"))?;
    let unit = compile(&source, &Options { kind: SourceKind::Script, short_open_tag: true, assertions: true })
        .map_err(|error| format!("{} in {name} on line {}", String::from_utf8_lossy(&error.message), error.line))?;
    print(&disassemble(&unit))?;
    verify(&unit)?;
    Ok(0)
}
