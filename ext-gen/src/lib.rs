#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod c;
mod direct;
mod emit;
mod manifest;
mod model;
mod names;
mod package;
mod read;
mod signature;
mod source;
mod split;
mod tables;

use std::path::{Path, PathBuf};
use std::{env, fs};

pub use manifest::{Records, manifest};
pub use package::Package;
pub use source::SourceFile;
pub use split::{Declaration, Kind};

/// Why a crate's declarations were refused.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}:{line}: {message}", path.display())]
    Declaration { path: PathBuf, line: u32, message: String },
    #[error("{}: {message}", path.display())]
    Package { path: PathBuf, message: String },
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: std::io::Error },
}

/// Which of the API's back ends the generated code calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// For a crate that is linked into the host.
    Linked,
    /// For a `.so`.
    Loadable,
}

/// The Rust code for a crate's declarations.
#[derive(Debug)]
pub struct Generated {
    pub modules: Vec<GeneratedModule>,
    /// The tables, for the crate's root.
    pub root: String,
    /// The prototypes of the functions that are written in C.
    pub c_header: String,
}

/// What `declarations!` expands to.
#[derive(Debug)]
pub struct GeneratedModule {
    /// The macro's argument.
    pub name: String,
    pub text: String,
}

/// Generates the code for some declaration files, or reports the first mistake in them.
pub fn generate(files: &[SourceFile], backend: Backend) -> Result<Generated, Error> {
    let modules = files.iter().map(read::module).collect::<Result<Vec<_>, _>>()?;
    let (root, c_header) = (tables::root(&modules, backend)?, c::header(&modules));
    let modules =
        modules.iter().map(|module| GeneratedModule { name: module.file.stem(), text: emit::module(module, backend) });
    Ok(Generated { modules: modules.collect(), root, c_header })
}

/// The whole build script of a crate that is linked into the host. It reads every `src/**/*.php`.
pub fn linked() {
    run_build_script(Backend::Linked);
}

/// The whole build script of a crate that is built as a `.so`. It reads every `src/**/*.php`.
pub fn loadable() {
    run_build_script(Backend::Loadable);
}

fn run_build_script(backend: Backend) {
    println!("cargo::rerun-if-changed=src");
    if let Err(error) = build(backend) {
        println!("cargo::error={error}");
    }
}

fn build(backend: Backend) -> Result<(), Error> {
    let variable = |name| env::var(name).expect("Cargo sets this for build scripts");
    let folder = PathBuf::from(variable("CARGO_MANIFEST_DIR"));
    let files = SourceFile::find_all(&folder.join("src"))?;
    let generated = generate(&files, backend)?;
    let output = PathBuf::from(variable("OUT_DIR"));
    if backend == Backend::Linked {
        // A crate that gathers this one compiles its declarations. Cargo tells it, if this one's manifest has `links`.
        println!("cargo::metadata=sources={}", folder.join("src").display());
    } else {
        let (package, header) = (Package::read(variable("CARGO_PKG_NAME"), &folder)?, output.join("declarations.h"));
        let records = manifest(&files, &package)?;
        write(&output.join("manifest"), &records.manifest)?;
        write(&output.join("declared"), &records.declarations)?;
        write(&header, &generated.c_header)?;
        package.compile_c(&header)?;
    }
    for module in &generated.modules {
        write(&output.join(format!("declarations/{}.rs", module.name)), &module.text)?;
    }
    write(&output.join("extension.rs"), &generated.root)
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    written.map_err(|cause| Error::Io { path: path.into(), cause })
}
