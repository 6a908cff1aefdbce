//! What a path or URL refers to.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use howdah_ext_api::linked::*;

/// The wrapper that a name selects.
pub enum Location<'a> {
    Local(&'a Path),
    /// What follows `php://`.
    Php(&'a [u8]),
    /// What follows `data:`.
    Data(&'a [u8]),
    /// A `file://` URL on another host.
    RemoteFile,
    /// The scheme of a URL that no wrapper serves.
    Unknown(&'a [u8]),
}

impl<'a> Location<'a> {
    pub fn of(name: &'a [u8]) -> Self {
        let length = name.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
        let (scheme, rest) = name.split_at(length);
        match rest {
            [b':', data @ ..] if scheme == b"data" => Self::Data(data),
            [b':', b'/', b'/', target @ ..] if scheme.eq_ignore_ascii_case(b"php") => Self::Php(target),
            [b':', b'/', b'/', target @ ..] if scheme.eq_ignore_ascii_case(b"file") => {
                let target = target.strip_prefix(b"localhost").unwrap_or(target);
                if matches!(target, [] | [b'/', ..]) { Self::Local(as_path(target)) } else { Self::RemoteFile }
            }
            [b':', b'/', b'/', ..] if length > 1 => Self::Unknown(scheme),
            _ => Self::Local(as_path(name)),
        }
    }

    /// As [`Location::of`], but a URL that no wrapper serves gets a warning and counts as a path.
    pub fn resolve(cx: &mut Context, name: &'a [u8]) -> Result<Self> {
        match Self::of(name) {
            Self::Unknown(scheme) => {
                let hint = "\" - did you forget to enable it when you configured PHP?";
                cx.warn(cat!("Unable to find the wrapper \"", scheme, hint))?;
                Ok(Self::Local(as_path(name)))
            }
            known => Ok(known),
        }
    }
}

pub fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

pub fn path_string(path: impl AsRef<OsStr>) -> Str {
    Str::new(path.as_ref().as_bytes())
}

/// Throws if an argument holds a NUL, which no path can.
pub fn check_path(cx: &mut Context, position: usize, name: &[u8]) -> Result {
    if name.contains(&0) { Err(cx.argument_error(position, "must not contain any null bytes")) } else { Ok(()) }
}

/// The file that an argument names, less any `file://`.
pub fn path_argument<'a>(cx: &mut Context, position: usize, name: &'a [u8]) -> Result<&'a Path> {
    check_path(cx, position, name)?;
    Ok(match Location::resolve(cx, name)? {
        Location::Local(path) => path,
        _ => as_path(name),
    })
}
