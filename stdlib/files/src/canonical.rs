//! The canonical form of a path.

use std::io;
use std::path::{Component, Path, PathBuf};

use rustix::fs::{CWD, Mode, OFlags, ResolveFlags, openat2};

/// As [`Path::canonicalize`], which asks about each component. Most paths have no link, and one call can show that.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    let flags = OFlags::PATH | OFlags::CLOEXEC;
    if !path.is_absolute() || openat2(CWD, path, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS).is_err() {
        return path.canonicalize();
    }
    let mut plain = PathBuf::with_capacity(path.as_os_str().len());
    for component in path.components() {
        match component {
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(component),
        }
    }
    Ok(plain)
}
