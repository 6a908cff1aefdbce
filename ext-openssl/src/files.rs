//! Keys and certificates in files.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use howdah_ext_api::loadable::{Context, Str, cat};

use crate::errors::{Attempt, Failure};

/// The text itself, or for `file://PATH` what is in that file.
pub fn pem(cx: &mut Context, position: usize, text: &Str) -> Attempt<Vec<u8>> {
    match text.strip_prefix(b"file://") {
        Some(path) => fs::read(checked(cx, position, path)?).map_err(|_| Failure::Quiet),
        None => Ok(text.to_vec()),
    }
}

/// Writes to the file that a second argument names.
pub fn write(cx: &mut Context, path: &Str, contents: &[u8]) -> Attempt {
    if fs::write(checked(cx, 2, path)?, contents).is_err() {
        cx.warn(cat!("Error opening file ", path))?;
        return Err(Failure::Quiet);
    }
    Ok(())
}

/// The path that an argument names, if the script may use it.
pub fn checked<'a>(cx: &mut Context, position: usize, path: &'a [u8]) -> Attempt<&'a OsStr> {
    let path = path.strip_prefix(b"file://").unwrap_or(path);
    if path.contains(&0) {
        return Err(cx.argument_error(position, "must not contain any null bytes").into());
    }
    cx.may_reach(path)?.then(|| OsStr::from_bytes(path)).ok_or(Failure::Quiet)
}
