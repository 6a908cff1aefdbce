//! Runs Cargo and git.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::Error;

#[derive(Clone, Copy, clap::Args)]
pub struct Profile {
    /// Build without optimisation
    #[arg(long)]
    debug: bool,
}

/// Builds the crate in a folder, and returns its `.so`.
pub fn build(folder: &Path, profile: Profile) -> Result<PathBuf, Error> {
    let manifest = folder.join("Cargo.toml");
    let manifest = manifest.canonicalize().map_err(|error| format!("cannot read {}: {error}", manifest.display()))?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--message-format=json-render-diagnostics"]).args((!profile.debug).then_some("--release"));
    let output = run(cargo.current_dir(folder))?;
    let is_own = |message: &Value| {
        message["manifest_path"].as_str().and_then(|path| Path::new(path).canonicalize().ok()).as_ref()
            == Some(&manifest)
    };
    let library = |message: Value| {
        let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
        files.find(|file| file.ends_with(".so")).map(PathBuf::from)
    };
    let messages = serde_json::Deserializer::from_slice(&output).into_iter().map_while(Result::ok);
    messages.filter(is_own).find_map(library).ok_or_else(|| format!("{} builds no cdylib", manifest.display()).into())
}

pub fn is_git_url(place: &str) -> bool {
    place.contains("://") || place.starts_with("git@")
}

/// A checkout that lasts until it is dropped.
pub fn clone(url: &str) -> Result<TempDir, Error> {
    let checkout = TempDir::with_prefix("howdah-ext-")?;
    run(Command::new("git")
        .args(["clone", "--quiet", "--depth=1", "--recurse-submodules", "--", url])
        .arg(checkout.path()))?;
    Ok(checkout)
}

/// The standard output of a command that succeeds. Its messages go straight to the user.
fn run(command: &mut Command) -> Result<Vec<u8>, Error> {
    let name = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().map_err(|error| format!("cannot run {name}: {error}"))?;
    if output.status.success() { Ok(output.stdout) } else { Err(format!("{name} failed").into()) }
}
