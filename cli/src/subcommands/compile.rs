//! `howdah compile`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use howdah_compiler::{Options, SourceKind};
use howdah_optimizer::Optimizers;
use howdah_repo::{CompressedSource, Failure, FileKey, RepoBuilder, SourceKey, StoredUnit};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::source_tree::SourceTree;
use super::{Definitions, describe};
use crate::loader::{compile, fingerprint, schema_id, stored_form};
use crate::{Error, print, warn};

/// As large as the main thread's: verifying and encoding recurse into nested constants.
const STACK_SIZE: usize = 8 << 20;

#[derive(clap::Args)]
pub struct Compile {
    /// The tree's root. The repo's own folder takes its place when the code runs
    dir: PathBuf,
    /// The repo to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write the repo even if files fail. Including one of them raises its error
    #[arg(long)]
    keep_going: bool,
    /// Compile files with this ending too, besides php, inc and phtml
    #[arg(long = "extension", value_name = "ENDING")]
    extensions: Vec<OsString>,
    /// Run this script, and keep the machine code that it needs. May be repeated
    #[arg(long, value_name = "SCRIPT")]
    warm: Vec<PathBuf>,
    #[command(flatten)]
    definitions: Definitions,
}

/// What became of one file. An error is a line for the user.
struct Outcome {
    source: Option<CompressedSource>,
    unit: Result<(FileKey, SourceKey, StoredUnit), String>,
}

/// What all files are compiled with.
struct Job<'a> {
    /// As the user spelled it.
    dir: &'a Path,
    options: Options,
    optimizers: Optimizers,
    debug_info: bool,
}

impl Compile {
    pub fn run(self) -> Result<i32, Error> {
        let settings = self.definitions.settings()?;
        let debug_info = settings.repo.keeps_debug_info();
        let vm = crate::php::machine(settings, None)?;
        let (options, optimizers) = (vm.compiler_options(SourceKind::Script), Optimizers::of(vm.libraries()));
        let root = self.dir.join(".").canonicalize();
        let root = root.map_err(|error| format!("cannot read {}: {error}", self.dir.display()))?;
        let unwritable = |failure| format!("cannot write {}: {failure}", self.output.display());
        let mut builder = RepoBuilder::create(&self.output, schema_id()?).map_err(unwritable)?;

        let tree = SourceTree::walk(&root, &self.extensions);
        let outcomes = Job { dir: &self.dir, options, optimizers, debug_info }.compile_all(&tree.files)?;
        let errors = outcomes.iter().filter_map(|outcome| outcome.unit.as_ref().err().cloned());
        let errors: Vec<_> = tree.unreadable.iter().map(ToString::to_string).chain(errors).collect();
        errors.iter().for_each(warn);
        if !errors.is_empty() && !self.keep_going {
            return Err(format!("{} failed, so no repo was written", files(errors.len())).into());
        }
        let compiled = outcomes.iter().filter(|outcome| outcome.unit.is_ok()).count();
        let mut summary = files(compiled);
        if !self.warm.is_empty() {
            let folder = tempfile::tempdir()?;
            let central = folder.path().join("warm.hhbc");
            self.warm.iter().try_for_each(|script| self.rehearse(script, &central))?;
            summary +=
                &format!(" and machine code for {} hot spots", builder.add_code_from(&central).map_err(unwritable)?);
        }
        let path = write(builder, &tree, outcomes).map_err(unwritable)?;
        print(&format!("Compiled {summary} into {}\n", path.display()))
    }

    /// Runs a script in a process of its own, which leaves its machine code in a central repo.
    fn rehearse(&self, script: &Path, central: &Path) -> Result<(), Error> {
        let own = ["Repo.Authoritative=false", "Repo.Local.Mode=--", "Repo.Commit=true"].map(OsString::from);
        let central = OsString::from_iter(["Repo.Central.Path=".as_ref(), central.as_os_str()]);
        let definitions = self.definitions.definitions.iter().chain(&own).chain([&central]);
        let mut command = Command::new(std::env::current_exe()?);
        command.args(definitions.flat_map(|definition| ["-d".as_ref(), definition.as_os_str()]));
        let ran = command.arg("-f").arg(script).stdin(Stdio::null()).stdout(std::io::stderr()).status()?;
        if ran.success() {
            Ok(())
        } else {
            Err(format!("{} failed ({ran}), so no repo was written", script.display()).into())
        }
    }
}

impl Job<'_> {
    fn compile_all(&self, files: &[PathBuf]) -> Result<Vec<Outcome>, Error> {
        let style = ProgressStyle::with_template("Compiling {wide_bar} {pos}/{len}")?;
        let progress = ProgressBar::new(files.len() as u64).with_style(style);
        let outcomes = files.par_iter().map(|file| self.compile_file(file)).inspect(|_| progress.inc(1));
        let outcomes = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build()?.install(|| outcomes.collect());
        progress.finish_and_clear();
        Ok(outcomes)
    }

    fn compile_file(&self, file: &Path) -> Outcome {
        let path = self.dir.join(file);
        let source = match fs::read(&path) {
            Ok(source) => source,
            Err(error) => {
                return Outcome { source: None, unit: Err(format!("cannot read {}: {error}", path.display())) };
            }
        };
        let settings = fingerprint(&self.options, &self.optimizers);
        let key = SourceKey::new(&settings, &source);
        let unit = compile(&key, &source, &self.options, &self.optimizers);
        let unit = unit.map_err(|error| describe(&error, &path)).and_then(|mut unit| {
            let stored =
                stored_form(&mut unit, self.debug_info).map_err(|error| format!("{}: {error}", path.display()))?;
            Ok((FileKey::new(&settings, file, None), key, stored))
        });
        Outcome { source: Some(CompressedSource::new(&source)), unit }
    }
}

fn write(mut builder: RepoBuilder, tree: &SourceTree, outcomes: Vec<Outcome>) -> Result<PathBuf, Failure> {
    for (path, Outcome { source, unit }) in tree.files.iter().zip(outcomes) {
        if let Some(source) = source {
            builder.add_source(path, &source)?;
        }
        if let Ok((file, key, unit)) = unit {
            builder.add_unit(file, key, unit);
        }
    }
    tree.links.iter().try_for_each(|(path, target)| builder.add_link(path, target))?;
    builder.finish()
}

fn files(count: usize) -> String {
    format!("{count} {}", if count == 1 { "file" } else { "files" })
}
