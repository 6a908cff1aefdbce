//! The commands that `php` does not have.

mod compile;
mod ext;
mod repo;
mod serve;
mod source_tree;
mod test;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::Parser;
use howdah_compiler::CompileError;

use crate::Error;
use crate::flags::IniFlags;
use crate::settings::Settings;

#[derive(Parser)]
#[command(name = "howdah")]
enum Command {
    /// Serve a site over HTTP or FastCGI
    Serve(serve::Serve),
    /// Run .phpt files
    Test(test::Test),
    /// Compile a tree ahead of time into a repo
    Compile(compile::Compile),
    /// Inspect or trim compiled code
    #[command(subcommand)]
    Repo(repo::RepoCommand),
    /// Make, test and install extensions
    #[command(subcommand)]
    Ext(ext::ExtCommand),
}

/// Decided without `clap`, which running a script has no time for.
pub fn is_name(argument: &OsStr) -> bool {
    ["compile", "ext", "repo", "serve", "test"].iter().any(|name| argument == *name)
}

pub fn description() -> clap::Command {
    <Command as clap::CommandFactory>::command()
}

pub fn run(arguments: Vec<OsString>) -> Result<i32, Error> {
    match Command::parse_from(arguments) {
        Command::Serve(serve) => serve.run(),
        Command::Test(test) => test.run(),
        Command::Compile(compile) => compile.run(),
        Command::Ext(command) => command.run(),
        Command::Repo(command) => command.run(),
    }
}

#[derive(clap::Args)]
pub struct Definitions {
    /// Set an ini setting
    #[arg(short = 'd', value_name = "NAME=VALUE")]
    definitions: Vec<OsString>,
}

impl Definitions {
    /// The settings of the ini files and these.
    fn settings(&self) -> Result<Settings, Error> {
        Settings::gather(&IniFlags { definitions: self.definitions.clone(), ..IniFlags::default() })
    }
}

fn describe(error: &CompileError, path: &Path) -> String {
    format!("{} in {} on line {}", String::from_utf8_lossy(&error.message), path.display(), error.line)
}
