//! `howdah repo`.

use std::path::{Path, PathBuf};

use howdah_bytecode::{SourceRange, Unit, disassemble, verify};
use howdah_compiler::SourceKind;
use howdah_ext_api::linked::StoredPath;
use howdah_interp::{LoadFailure, UnitLoader};
use howdah_optimizer::Optimizers;
use howdah_repo::{ListedUnit, RepoFile, SchemaSize};

use super::{Definitions, describe};
use crate::loader::{RepoLoader, schema_id};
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
    /// Show the bytecode that a script would run
    Dump {
        script: PathBuf,
        #[command(flatten)]
        definitions: Definitions,
    },
}

#[derive(clap::Args)]
pub struct Target {
    /// The repo [default: the central one]
    file: Option<PathBuf>,
    #[command(flatten)]
    definitions: Definitions,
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
            Self::Dump { script, definitions } => dump(&script, &definitions),
        }
    }
}

impl Target {
    fn apply(self, command: fn(&mut RepoFile) -> Result<i32, Error>) -> Result<i32, Error> {
        let (options, schema) = (self.definitions.settings()?.repo, schema_id()?);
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

fn dump(script: &Path, definitions: &Definitions) -> Result<i32, Error> {
    let mut settings = definitions.settings()?;
    settings.repo.set("Repo.Commit", "false")?;
    settings.repo.set_script(script);
    let (repo, vm) = (settings.repo.clone(), crate::php::machine(settings, None)?);
    let mut loader = RepoLoader::new(repo, Optimizers::of(vm.libraries()))?;
    let options = vm.compiler_options(SourceKind::Script);
    let path = if let Some(StoredPath::File(path)) = loader.resolve(script) { path } else { script.into() };
    let unit = loader.load_file(&path, None, &options).map_err(|failure| match failure {
        LoadFailure::Read(error) => format!("cannot read {}: {error}", script.display()),
        LoadFailure::Compile(error) => describe(&error, script),
    })?;
    print(&(disassemble(&unit) + &source_ranges(&unit)))?;
    verify(&unit)?;
    Ok(0)
}

fn source_ranges(unit: &Unit) -> String {
    let lines = unit.functions.iter().enumerate().flat_map(|(id, function)| {
        function.body.get().ranges.iter().map(move |SourceRange { code, source }| {
            format!("  #{id} @{}..@{} from bytes {}..{}\n", code.0, code.1, source.0, source.1)
        })
    });
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("\nsource ranges\n{lines}") }
}
