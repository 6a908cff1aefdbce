//! Finds extensions' files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::{ExtensionFile, LoadCause, LoadError};
use crate::Library;

/// The file for an extension's name or path.
///
/// A name is looked for in `extension_dir`, or by default in `../lib/howdah` from the binary, the [`install_folder`]
/// and the binary's own folder. What is not found is returned as it is, so that loading it reports what the user wrote.
pub fn locate_extension(name: &Path, extension_dir: Option<&Path>) -> PathBuf {
    let Some(word) = name.to_str().filter(|word| !word.contains('/')) else { return name.into() };
    let file_names = [word.into(), format!("{word}.so"), format!("lib{word}.so"), format!("libhowdah_ext_{word}.so")];
    let mut candidates =
        folders(extension_dir).flat_map(|(folder, _)| file_names.each_ref().map(|name| folder.join(name)));
    candidates.find(|path| path.is_file()).unwrap_or_else(|| name.into())
}

/// Where the user's own extensions are installed.
pub fn install_folder() -> Option<PathBuf> {
    let absolute = |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(absolute("XDG_DATA_HOME").or_else(|| Some(absolute("HOME")?.join(".local/share")))?.join("howdah/extensions"))
}

/// What else a folder holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Company {
    Extensions,
    /// Whatever was built or installed beside the binary: other libraries, and samples.
    Anything,
}

fn folders(extension_dir: Option<&Path>) -> impl Iterator<Item = (PathBuf, Company)> {
    let folders = match extension_dir.filter(|folder| !folder.as_os_str().is_empty()) {
        Some(folder) => [Some(folder.into()), None, None],
        None => {
            let own = env::current_exe().ok().and_then(|binary| binary.parent().map(PathBuf::from));
            [own.as_ref().map(|own| own.join("../lib/howdah")), install_folder(), own]
        }
    };
    let companies = [Company::Extensions, Company::Extensions, Company::Anything];
    folders.into_iter().zip(companies).filter_map(|(folder, company)| Some((folder?, company)))
}

/// The `.so` files in a folder, in order of name.
pub fn extension_files(folder: &Path) -> Vec<PathBuf> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let mut files: Vec<_> =
        names.filter(|name| name.as_encoded_bytes().ends_with(b".so")).map(|name| folder.join(name)).collect();
    files.sort_unstable();
    files
}

/// Adds each extension in the folders of [`locate_extension`], dormant, and returns what is wrong with the others.
///
/// It passes over the files that have been `tried`, and further copies of an extension that is already there.
pub fn register_extensions(
    libraries: &mut Vec<Box<dyn Library>>,
    extension_dir: Option<&Path>,
    tried: &[PathBuf],
) -> Vec<LoadError> {
    let mut errors = Vec::new();
    let mut known: Vec<String> =
        libraries.iter().flat_map(|library| library.extension_names()).map(Into::into).collect();
    for (folder, company) in folders(extension_dir) {
        for path in extension_files(&folder).iter().filter(|path| !tried.contains(path)) {
            match ExtensionFile::read(path) {
                Ok(extension) if company == Company::Anything && extension.is_sample() => {}
                Ok(extension) => {
                    let names: Vec<String> = extension.extension_names().into_iter().map(Into::into).collect();
                    if !names.iter().all(|name| known.contains(name)) {
                        known.extend(names);
                        libraries.push(Box::new(extension));
                    }
                }
                Err(LoadError { cause: LoadCause::NoLibrary | LoadCause::NoExtension, .. })
                    if company == Company::Anything => {}
                Err(error) => errors.push(error),
            }
        }
    }
    errors
}
