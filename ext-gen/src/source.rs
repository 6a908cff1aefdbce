//! Declaration files.

use std::fs;
use std::path::{Path, PathBuf};

use howdah_syntax::ast::Program;
use howdah_syntax::{Arena, Options, Start};
use walkdir::WalkDir;

use crate::Error;

/// A `.php` file under a crate's `src` folder.
#[derive(Clone, Debug)]
pub struct SourceFile {
    folder: PathBuf,
    relative_path: PathBuf,
    pub text: String,
}

impl SourceFile {
    /// A file that is already in memory. Its path counts from `src`.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self { folder: PathBuf::new(), relative_path: path.into(), text: text.into() }
    }

    /// Reads every `.php` file under a folder, in order of name.
    pub fn find_all(folder: &Path) -> Result<Vec<Self>, Error> {
        let mut files = Vec::new();
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry.map_err(|cause| Error::Io { path: folder.into(), cause: cause.into() })?.into_path();
            if path.extension().is_some_and(|extension| extension == "php") {
                let text = fs::read_to_string(&path).map_err(|cause| Error::Io { path: path.clone(), cause })?;
                let relative_path = path.strip_prefix(folder).unwrap_or(&path).into();
                files.push(Self { folder: folder.into(), relative_path, text });
            }
        }
        Ok(files)
    }

    /// Blames a line of this file.
    pub fn error(&self, line: u32, message: impl Into<String>) -> Error {
        Error::Declaration { path: self.folder.join(&self.relative_path), line, message: message.into() }
    }

    pub(crate) fn parse<'a>(&'a self, arena: &'a Arena) -> Result<Program<'a>, Error> {
        howdah_syntax::parse(arena, self.text.as_bytes(), Options { start: Start::Builtin, ..Options::default() })
            .map_err(|error| self.error(error.line, String::from_utf8_lossy(&error.message)))
    }

    /// The path from `src`, without `.php`.
    pub(crate) fn stem(&self) -> String {
        self.relative_path.with_extension("").to_string_lossy().into_owned()
    }

    /// The file's own name, without `.php`.
    pub(crate) fn base_name(&self) -> std::borrow::Cow<'_, str> {
        self.relative_path.file_stem().unwrap_or_default().to_string_lossy()
    }

    /// The path from `src`.
    pub(crate) fn name(&self) -> std::path::Display<'_> {
        self.relative_path.display()
    }

    /// The path of the Rust module that stands beside the file.
    pub(crate) fn module_path(&self) -> String {
        let stem = self.stem();
        let segments = stem.split('/').filter(|&segment| segment != "mod" && stem != "lib");
        segments.fold("crate".into(), |path, segment| format!("{path}::{}", crate::names::escape(segment.into())))
    }
}
