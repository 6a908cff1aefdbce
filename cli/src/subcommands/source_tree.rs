//! Finds the PHP files in a folder.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

const EXTENSIONS: [&str; 3] = ["php", "inc", "phtml"];

/// What a walk found, in order of name. Paths are relative to its root.
#[derive(Default)]
pub struct SourceTree {
    pub files: Vec<PathBuf>,
    /// The symbolic links that stay in the tree, with their canonical targets. Those that leave it are followed.
    pub links: Vec<(PathBuf, PathBuf)>,
    pub unreadable: Vec<walkdir::Error>,
}

impl SourceTree {
    /// Walks a canonical path.
    pub fn walk(root: &Path, more_extensions: &[OsString]) -> Self {
        let inside = |path: &Path| path.strip_prefix(root).ok().map(Path::to_owned);
        let inner_link = |path: &Path| {
            let target = path.is_symlink().then(|| path.canonicalize().ok())??;
            inside(path).zip(inside(&target))
        };
        let mut tree = Self::default();
        let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let link =
                entry.as_ref().map_or_else(walkdir::Error::path, |entry| Some(entry.path())).and_then(inner_link);
            match entry {
                Ok(entry) if entry.file_type().is_dir() && (link.is_some() || entry.file_name() == ".git") => {
                    entries.skip_current_dir()
                }
                Ok(entry) if link.is_none() && is_source(&entry, more_extensions) => {
                    tree.files.extend(inside(entry.path()))
                }
                // A link that dangles or loops hides no code.
                Err(error) if !error.path().is_some_and(Path::is_symlink) => tree.unreadable.push(error),
                _ => {}
            }
            tree.links.extend(link);
        }
        tree
    }
}

fn is_source(entry: &DirEntry, more_extensions: &[OsString]) -> bool {
    entry.file_type().is_file()
        && match entry.path().extension() {
            Some(ending) => {
                EXTENSIONS.iter().any(|known| ending == *known) || more_extensions.iter().any(|known| ending == known)
            }
            None => is_command(entry.path()),
        }
}

/// Whether a file opens with PHP's tag, perhaps after a `#!` line.
fn is_command(path: &Path) -> bool {
    let Ok(file) = File::open(path) else { return false };
    let mut lines = BufReader::new(file.take(512)).split(b'\n').map_while(Result::ok);
    lines.find(|line| !line.starts_with(b"#!")).is_some_and(|line| line.starts_with(b"<?php"))
}
