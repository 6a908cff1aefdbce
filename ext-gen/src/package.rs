//! What an extension's `Cargo.toml` says under `[package.metadata.howdah]`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Error, SourceFile};

/// What a loadable extension has besides its declarations.
#[derive(Debug, Default)]
pub struct Package {
    pub name: String,
    /// The files of `optimizer-dirs`.
    pub optimizers: Vec<SourceFile>,
    /// The C files of `extra-sources`.
    pub extra_sources: Vec<PathBuf>,
    /// Whether it stays unloaded when it merely lies beside the host's binary.
    pub is_sample: bool,
}

impl Package {
    /// Reads the package in a folder, and has Cargo watch all that goes into it.
    pub(crate) fn read(name: String, folder: &Path) -> Result<Self, Error> {
        let path = folder.join("Cargo.toml");
        println!("cargo::rerun-if-changed={}", path.display());
        let refuse = |message: String| Error::Package { path: path.clone(), message };
        let text = fs::read_to_string(&path).map_err(|cause| Error::Io { path: path.clone(), cause })?;
        let manifest: toml::Table = text.parse().map_err(|error: toml::de::Error| refuse(error.message().into()))?;
        let metadata = manifest.get("package").and_then(|package| package.get("metadata")?.get("howdah")?.as_table());
        let mut package = Self { name, ..Self::default() };
        for (key, value) in metadata.into_iter().flatten() {
            let paths =
                || watched_paths(folder, value).ok_or_else(|| refuse(format!("`{key}` must be a list of paths")));
            match key.as_str() {
                "optimizer-dirs" => {
                    for folder in paths()? {
                        package.optimizers.extend(SourceFile::find_all(&folder)?);
                    }
                }
                "extra-sources" => package.extra_sources = paths()?,
                "sample" => {
                    package.is_sample =
                        value.as_bool().ok_or_else(|| refuse("`sample` must be true or false".into()))?
                }
                _ => return Err(refuse(format!("[package.metadata.howdah] has no key `{key}`"))),
            }
        }
        Ok(package)
    }

    /// Compiles the C sources, each after the header that declares what they must define, and links them in.
    pub(crate) fn compile_c(&self, header: &Path) -> Result<(), Error> {
        let Some(first) = self.extra_sources.first() else { return Ok(()) };
        let built =
            cc::Build::new().files(&self.extra_sources).flag("-include").flag(header).try_compile("extra_sources");
        built.map_err(|error| Error::Package { path: first.clone(), message: error.to_string() })
    }
}

fn watched_paths(folder: &Path, value: &toml::Value) -> Option<Vec<PathBuf>> {
    let paths = value.as_array()?.iter().map(|path| Some(folder.join(path.as_str()?))).collect::<Option<Vec<_>>>()?;
    paths.iter().for_each(|path| println!("cargo::rerun-if-changed={}", path.display()));
    Some(paths)
}
