//! The commands that `php` does not have.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use clap::{Args, Parser, Subcommand};
use howdah_bytecode::{disassemble, verify};
use howdah_compiler::{Options, SourceKind, compile};
use howdah_phpt::{Runner, Verdict, find_cases};

use crate::Error;
use crate::php::print;

#[derive(Parser)]
#[command(name = "howdah")]
enum Command {
    /// Run .phpt files
    Test(Test),
    /// Inspect compiled code
    #[command(subcommand)]
    Repo(RepoCommand),
}

#[derive(Subcommand)]
enum RepoCommand {
    /// Show a script's bytecode
    Dump { script: PathBuf },
}

#[derive(Args)]
struct Test {
    /// Cases, or folders to search for them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Give every case an ini setting
    #[arg(short = 'd', value_name = "NAME=VALUE")]
    settings: Vec<OsString>,
    /// How many cases run at once [default: one for each core]
    #[arg(short, long)]
    jobs: Option<NonZeroUsize>,
    /// The seconds that one case may take
    #[arg(long, default_value_t = 60)]
    timeout: u32,
    /// Test another PHP binary
    #[arg(long, value_name = "BINARY")]
    php: Option<PathBuf>,
}

/// Decided without `clap`, which running a script has no time for.
pub fn is_name(argument: &OsStr) -> bool {
    argument == "test" || argument == "repo"
}

pub fn run(arguments: Vec<OsString>) -> Result<i32, Error> {
    match Command::parse_from(arguments) {
        Command::Test(test) => test.run(),
        Command::Repo(RepoCommand::Dump { script }) => dump(&script),
    }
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

impl Test {
    fn run(self) -> Result<i32, Error> {
        let cases = find_cases(&self.paths)?;
        if cases.is_empty() {
            return Err("no .phpt file found".into());
        }
        let runner = Runner {
            php: self.php.map_or_else(env::current_exe, Ok)?,
            settings: self.settings,
            jobs: self.jobs.map_or_else(thread::available_parallelism, Ok)?,
            timeout: Duration::from_secs(self.timeout.into()),
        };
        let (mut failed, mut skipped) = (0, 0);
        runner.run_all(&cases, |case, verdict| match verdict {
            Verdict::Passed => {}
            Verdict::Skipped(reason) => {
                skipped += 1;
                _ = print(&format!("SKIP {}: {reason}\n", case.display()));
            }
            Verdict::Failed(detail) => {
                failed += 1;
                _ = print(&format!("FAIL {}\n{detail}\n", case.display()));
            }
        });
        print(&format!("{} passed, {failed} failed, {skipped} skipped\n", cases.len() - failed - skipped))?;
        Ok((failed > 0).into())
    }
}
