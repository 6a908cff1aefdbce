//! The chores of developing Howdah, as `cargo xtask VERB`.
#![forbid(unsafe_code)]

mod compare;
mod dist;

use std::path::Path;

use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Verb {
    /// Time whole programs beside PHP
    Compare(compare::Compare),
    /// Make a tarball and a Debian package
    Dist(dist::Dist),
}

fn main() -> anyhow::Result<()> {
    let (verb, shell) = (Verb::parse(), Shell::new()?);
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    match verb {
        Verb::Compare(compare) => compare.run(&shell),
        Verb::Dist(dist) => dist.run(&shell),
    }
}

/// Where Cargo puts what it builds.
fn target(shell: &Shell) -> std::path::PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}
