//! What a path or URL refers to.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::rc::Rc;

use howdah_ext_api::linked::*;

use crate::open::{Opened, Purpose};
use crate::wrapper::{Registry, Served, Wrapper};

/// Who serves a name.
pub enum Location<'a> {
    Local(&'a Path),
    Wrapped(Rc<dyn Wrapper>),
    /// With a complaint that only some callers show.
    Refused(Vec<u8>),
    /// Outside `open_basedir`, as a warning has said.
    OutOfReach,
}

/// Splits a URL into its scheme and what follows `://`.
pub fn split_url(name: &[u8]) -> Option<(&[u8], &[u8])> {
    let (scheme, rest) = name.split_at(name.iter().take_while(|&&byte| is_in_scheme(byte)).count());
    match rest {
        [b':', b'/', b'/', target @ ..] if scheme.len() > 1 => Some((scheme, target)),
        [b':', target @ ..] if scheme == b"data" => Some((scheme, target)),
        _ => None,
    }
}

pub fn is_in_scheme(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+-.".contains(&byte)
}

impl<'a> Location<'a> {
    /// A URL that no wrapper serves gets a warning, and counts as a path.
    pub fn resolve(cx: &mut Context, name: &'a [u8], purpose: Purpose) -> Result<Self> {
        let Some((scheme, target)) = split_url(name) else { return Self::of_file(cx, name) };
        let served = match cx.request_state::<Registry>().find(scheme) {
            Served::No => Registry::with_offered(cx, scheme)?.find(scheme),
            served => served,
        };
        if scheme.eq_ignore_ascii_case(b"file") && !matches!(served, Served::No) {
            return match target.strip_prefix(b"localhost").unwrap_or(target) {
                path @ ([] | [b'/', ..]) => Self::of_file(cx, path),
                _ => Ok(Self::Refused(cat!("Remote host file access not supported, ", name))),
            };
        }
        let Served::By(wrapper) = served else {
            let hint = "\" - did you forget to enable it when you configured PHP?";
            cx.warn(cat!("Unable to find the wrapper \"", scheme, hint))?;
            return Self::of_file(cx, name);
        };
        Ok(match wrapper.is_remote().then(|| purpose.forbidding_setting(cx)).flatten() {
            Some(setting) => {
                Self::Refused(cat!(scheme, ":// wrapper is disabled in the server configuration by ", setting, "=0"))
            }
            None => Self::Wrapped(wrapper),
        })
    }

    fn of_file(cx: &mut Context, path: &'a [u8]) -> Result<Self> {
        Ok(match cx.request_state::<Registry>().for_files() {
            Served::Natively if path.is_empty() || cx.may_reach(as_path(path))? => Self::Local(as_path(path)),
            Served::Natively => Self::OutOfReach,
            Served::By(wrapper) => Self::Wrapped(wrapper),
            Served::No => Self::Refused(b"file:// wrapper is disabled in the server configuration".into()),
        })
    }

    /// Where the name in a first argument is.
    pub fn argument(cx: &mut Context, name: &'a [u8]) -> Result<Self> {
        check_path(cx, 1, name)?;
        Self::resolve(cx, name, Purpose::Data)
    }

    /// Opens a stream or a directory in whichever way suits the location.
    #[inline(always)]
    pub(crate) fn open(
        self,
        cx: &mut Context,
        locally: impl FnOnce(&Path) -> Opened,
        through: impl FnOnce(&mut Context, &dyn Wrapper) -> Result<Opened>,
    ) -> Result<Opened> {
        Ok(match self {
            Self::Local(path) => locally(path),
            Self::Wrapped(wrapper) => through(cx, &*wrapper)?.map(|mut stream| {
                stream.wrapper = Some(wrapper);
                stream
            }),
            Self::Refused(complaint) => {
                cx.warn(complaint)?;
                Err(std::io::Error::other("no suitable wrapper could be found"))
            }
            Self::OutOfReach => Err(rustix::io::Errno::PERM.into()),
        })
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

/// The path in an argument of a function that knows no wrappers, unless `open_basedir` puts it out of reach.
pub fn path_argument<'a>(cx: &mut Context, position: usize, name: &'a [u8]) -> Result<Option<&'a Path>> {
    check_path(cx, position, name)?;
    let path = as_path(name.strip_prefix(b"file://").unwrap_or(name));
    Ok(cx.may_reach(path)?.then_some(path))
}
