//! The commands that `php` does not have.

mod repo;
mod test;

use std::ffi::{OsStr, OsString};

use clap::Parser;

use crate::Error;

#[derive(Parser)]
#[command(name = "howdah")]
enum Command {
    /// Run .phpt files
    Test(test::Test),
    /// Inspect or trim compiled code
    #[command(subcommand)]
    Repo(repo::RepoCommand),
}

/// Decided without `clap`, which running a script has no time for.
pub fn is_name(argument: &OsStr) -> bool {
    argument == "test" || argument == "repo"
}

pub fn run(arguments: Vec<OsString>) -> Result<i32, Error> {
    match Command::parse_from(arguments) {
        Command::Test(test) => test.run(),
        Command::Repo(command) => command.run(),
    }
}
