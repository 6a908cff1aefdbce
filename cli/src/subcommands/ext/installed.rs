//! The extensions in the user's install folder, each in a file that is named for it.

use std::fs;
use std::path::{Path, PathBuf};

use howdah_interp::{Library, extension_files, install_folder, load_extension, read_extension};
use howdah_stdlib::StandardLibrary;
use tempfile::NamedTempFile;

use crate::{Error, print};

fn folder() -> Result<PathBuf, Error> {
    Ok(install_folder().ok_or("there is no install folder, since neither XDG_DATA_HOME nor HOME is set")?)
}

fn file(name: &str) -> Result<PathBuf, Error> {
    if name.contains('/') {
        return Err(format!("'{name}' is no name for an extension").into());
    }
    Ok(folder()?.join(format!("{name}.so")))
}

/// The name of the extension in a file, provided that it loads beside the standard library and these others.
pub fn name_of(path: &Path, others: &[PathBuf]) -> Result<String, Error> {
    let name = read_extension(path)?.extension_names().first().map(ToString::to_string);
    let name = name.ok_or_else(|| format!("{} declares nothing", path.display()))?;
    let mut libraries: Vec<Box<dyn Library>> = vec![Box::new(StandardLibrary)];
    let others = others.iter().filter(|other| other.file_stem().is_none_or(|stem| *stem != *name));
    libraries.extend(others.filter_map(|other| read_extension(other).ok()));
    load_extension(path, &libraries)?;
    Ok(name)
}

pub fn add(path: &Path) -> Result<i32, Error> {
    let folder = folder()?;
    let name = name_of(path, &extension_files(&folder))?;
    let installed = file(&name)?;
    // A running process has the old file mapped, so that is replaced and never written to.
    let copied = fs::create_dir_all(&folder).and_then(|()| NamedTempFile::new_in(&folder)).and_then(|copy| {
        fs::copy(path, &copy)?;
        Ok(copy.persist(&installed)?)
    });
    copied.map_err(|error| format!("cannot write {}: {error}", installed.display()))?;
    print(&format!("Installed {name} as {}\n", installed.display()))
}

pub fn list() -> Result<i32, Error> {
    let line = |path: &PathBuf| {
        let problem = read_extension(path).err().map(|error| format!("\t{}", error.cause)).unwrap_or_default();
        format!("{}\t{}{problem}\n", path.file_stem().unwrap_or_default().display(), path.display())
    };
    print(&extension_files(&folder()?).iter().map(line).collect::<String>())
}

pub fn remove(name: &str) -> Result<i32, Error> {
    let path = file(name)?;
    if !path.is_file() {
        return Err(format!("no extension named '{name}' is installed").into());
    }
    fs::remove_file(&path).map_err(|error| format!("cannot remove {}: {error}", path.display()))?;
    print(&format!("Removed {name}\n"))
}
