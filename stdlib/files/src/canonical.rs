//! The canonical form of a path.

use std::io;
use std::path::{Component, Path, PathBuf};

use rustix::fs::{CWD, Mode, OFlags, ResolveFlags, openat2};
use rustix::io::Errno;

/// As [`Path::canonicalize`], which asks about each component. Most paths have no link, and one call can show that.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    let flags = OFlags::PATH | OFlags::CLOEXEC;
    match path.is_absolute().then(|| openat2(CWD, path, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS)) {
        Some(Ok(_)) => {}
        Some(Err(missing @ (Errno::NOENT | Errno::NOTDIR))) => return Err(missing.into()),
        _ => return path.canonicalize(),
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
