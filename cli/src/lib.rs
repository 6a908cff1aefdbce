#![doc = include_str!("../README.md")]

mod code_store;
mod flags;
mod lint;
mod loader;
mod php;
mod profile;
mod settings;
mod subcommands;
mod web;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

/// A message for the user, after which the command exits with status 1.
type Error = Box<dyn std::error::Error>;

/// Runs a command line, which starts with the program's name, and returns its exit status.
pub fn run(arguments: Vec<OsString>) -> i32 {
    let outcome = match &arguments[..] {
        [program, first, ..] if subcommands::is_name(first) && !Path::new(program).ends_with("php") => {
            subcommands::run(arguments)
        }
        _ => flags::Flags::parse(arguments).and_then(php::run),
    };
    outcome.unwrap_or_else(|error| {
        warn(format_args!("howdah: {error}"));
        1
    })
}

/// The whole command line, from which the manual pages and shell completions are made.
pub fn description() -> clap::Command {
    let script = clap::Arg::new("file")
        .help("The script to run, and its arguments")
        .num_args(1..)
        .value_hint(clap::ValueHint::FilePath);
    let command = subcommands::description().about("A fast runtime for PHP 8.5").subcommand_required(false);
    command.disable_help_flag(true).disable_help_subcommand(true).args(flags::described_options()).arg(script)
}

/// Writes a line to standard error, which may be closed.
fn warn(line: impl std::fmt::Display) {
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Writes to standard output, whose reader may have left, and returns the status of success.
fn print(text: &str) -> Result<i32, Error> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(0),
    }
}
