//! Finds the file that `extension=NAME` means.

use std::env;
use std::path::{Path, PathBuf};

/// The file for an extension's name or path.
///
/// A name is looked for in `extension_dir`, or by default in the binary's own folder and `../lib/howdah` from there.
/// What is not found is returned as it is, so that loading it reports what the user wrote.
pub fn locate_extension(name: &Path, extension_dir: Option<&Path>) -> PathBuf {
    let Some(word) = name.to_str().filter(|word| !word.contains('/')) else { return name.into() };
    let file_names = [word.into(), format!("{word}.so"), format!("lib{word}.so"), format!("libhowdah_ext_{word}.so")];
    let folders = extension_dir.map_or_else(default_folders, |folder| vec![folder.into()]);
    let mut candidates = folders.iter().flat_map(|folder| file_names.iter().map(|file_name| folder.join(file_name)));
    candidates.find(|path| path.is_file()).unwrap_or_else(|| name.into())
}

fn default_folders() -> Vec<PathBuf> {
    let binary = env::current_exe().unwrap_or_default();
    binary.parent().map(|folder| vec![folder.into(), folder.join("../lib/howdah")]).unwrap_or_default()
}
