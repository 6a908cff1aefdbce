//! `phar://`, for reading: enough to run a program that ships as an archive.

mod archive;

use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;

use howdah_ext_api::linked::*;

use self::archive::Archive;
use super::Wrapper;
use crate::device::Device;
use crate::driver::NameList;
use crate::location::{as_path, check_path, path_string, split_url};
use crate::open::{Opened, Opening};
use crate::status::{Inquiry, Status};
use crate::stream::{Origin, Stream};

howdah_ext_api::declarations!("wrapper/phar");

const SCHEME: &[u8] = b"phar://";

/// An archive that is open, with its canonical path.
#[derive(Clone)]
struct Mounted {
    path: Str,
    archive: Rc<Archive>,
}

#[derive(Default)]
struct Mounts {
    /// By path and by alias.
    archives: Vec<(Str, Mounted)>,
    /// Whether relative paths given by an archive's code are looked for in it.
    intercepts: bool,
}

impl Mounts {
    /// The archive that a path or alias starts with, and the rest.
    fn find<'a>(&self, target: &'a [u8]) -> Option<(Mounted, &'a [u8])> {
        self.archives.iter().find_map(|(name, mounted)| {
            let inner = target.strip_prefix(&name[..]).filter(|inner| matches!(inner, [] | [b'/', ..]))?;
            Some((mounted.clone(), inner))
        })
    }

    fn name(&mut self, name: &[u8], mounted: &Mounted) {
        if !name.is_empty() && self.archives.iter().all(|(known, _)| **known != *name) {
            self.archives.push((name.into(), mounted.clone()));
        }
    }
}

/// Opens and verifies an archive. The inner error is PHP's message.
fn mount(cx: &mut Context, name: &[u8]) -> Result<std::result::Result<Mounted, Vec<u8>>> {
    let unreadable = || Ok(Err(cat!("unable to open phar for reading \"", name, "\"")));
    let Ok(path) = as_path(name).canonicalize().map(path_string) else { return unreadable() };
    if let Some((mounted, _)) = cx.request_state::<Mounts>().find(&path) {
        return Ok(Ok(mounted));
    }
    let Some(Ok(bytes)) = cx.may_reach(as_path(&path))?.then(|| std::fs::read(as_path(&path))) else {
        return unreadable();
    };
    let Some(archive) = Archive::parse(bytes) else {
        return Ok(Err(cat!("internal corruption of phar \"", path, "\"")));
    };
    let Some(signature) = archive.signature() else {
        return Ok(Err(cat!("phar \"", path, "\" does not have a signature that can be verified")));
    };
    let digest = cx.call_function("hash", &[signature.algorithm.into(), signature.signed.into(), true.into()])?;
    if digest.as_str().is_none_or(|digest| **digest != *signature.digest) {
        return Ok(Err(cat!("phar \"", path, "\" has a broken signature")));
    }
    let (mounted, mounts) = (Mounted { path, archive: Rc::new(archive) }, cx.request_state::<Mounts>());
    mounts.name(&mounted.path, &mounted);
    mounts.name(&mounted.archive.alias, &mounted);
    Ok(Ok(mounted))
}

/// A path inside an archive, without dots or spare slashes.
fn normalised(path: &[u8]) -> Vec<u8> {
    let mut parts = Vec::new();
    for part in path.split(|&byte| byte == b'/') {
        match part {
            b"" | b"." => {}
            b".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join(&b'/')
}

/// The archive that a URL points into, and the path there.
fn locate(cx: &mut Context, url: &[u8]) -> Result<io::Result<(Mounted, Vec<u8>)>> {
    let target = &url[SCHEME.len()..];
    if let Some((mounted, inner)) = cx.request_state::<Mounts>().find(target) {
        return Ok(Ok((mounted, normalised(inner))));
    }
    let end = memchr::memchr_iter(b'/', target).chain([target.len()]).find(|&end| as_path(&target[..end]).is_file());
    let Some(end) = end else {
        return Ok(Err(error(cat!("phar error: invalid url or non-existent phar \"", url, "\""))));
    };
    Ok(mount(cx, &target[..end])?.map(|mounted| (mounted, normalised(&target[end..]))).map_err(error))
}

fn error(message: Vec<u8>) -> io::Error {
    io::Error::other(String::from_utf8_lossy(&message))
}

impl Mounted {
    fn url(&self, inner: &[u8]) -> Str {
        Str::concat(&[SCHEME, &self.path, b"/", inner])
    }

    fn status(&self, inner: &[u8]) -> Option<Status> {
        let Some(entry) = self.archive.file(inner) else {
            return self.archive.below(inner).next().map(|_| Status::synthetic(0o40_555, 0));
        };
        let (time, status) =
            (entry.modified.into(), Status::synthetic((0o100_000 | entry.permissions()).into(), entry.size));
        Some(Status { atime: time, mtime: time, ctime: time, ..status })
    }
}

/// The one spelling of a URL into an open archive, so that `include_once` knows it. Any other URL stays as it is.
pub fn canonical_url(cx: &mut Context, url: &Str) -> Str {
    let found = url.strip_prefix(SCHEME).and_then(|target| cx.request_state::<Mounts>().find(target));
    found.map_or_else(|| url.clone(), |(mounted, inner)| mounted.url(&normalised(inner)))
}

/// The archive of the running script, and the script's path there.
fn running(cx: &mut Context) -> Option<(Mounted, Vec<u8>)> {
    if cx.request_state::<Mounts>().archives.is_empty() {
        return None;
    }
    let (script, _) = cx.location();
    cx.request_state::<Mounts>().find(script.strip_prefix(SCHEME)?).map(|(mounted, inner)| (mounted, inner.into()))
}

/// The URL of what a relative name finds beside the running script, or at the root of its archive.
pub fn in_running_archive(cx: &mut Context, name: &[u8]) -> Option<Str> {
    let (mounted, script) = running(cx).filter(|_| !name.starts_with(b"/") && split_url(name).is_none())?;
    let mut candidates = [normalised(&cat!(script, "/../", name)), normalised(name)].into_iter();
    candidates.find(|inner| !inner.is_empty() && mounted.status(inner).is_some()).map(|inner| mounted.url(&inner))
}

/// As [`in_running_archive`], once the script has asked for file functions to look there.
#[inline]
pub fn intercepted_name(cx: &mut Context, name: &[u8]) -> Option<Str> {
    if cx.request_state::<Mounts>().intercepts { in_running_archive(cx, name) } else { None }
}

pub(super) struct Phar;

impl Wrapper for Phar {
    fn label(&self) -> &'static str {
        "phar"
    }

    fn open(&self, cx: &mut Context, opening: Opening<'_>) -> Result<Opened> {
        if !opening.mode.starts_with(b"r") || opening.mode.contains(&b'+') {
            return Ok(Err(error(cat!("phar error: write operations disabled by the php.ini setting phar.readonly"))));
        }
        let (mounted, inner) = match locate(cx, opening.name)? {
            Ok(found) => found,
            Err(error) => return Ok(Err(error)),
        };
        let Some(entry) = mounted.archive.file(&inner) else {
            return Ok(Err(error(cat!("phar error: \"", inner, "\" is not a file in phar \"", mounted.path, "\""))));
        };
        cx.reserve(entry.size, 1)?;
        let Some(contents) = mounted.archive.contents(entry) else {
            return Ok(Err(error(cat!("phar error: cannot extract \"", inner, "\" from phar \"", mounted.path, "\""))));
        };
        let (device, origin) = (Device::in_memory(contents, false, None), Origin::Other("phar-stream"));
        Ok(Ok(Stream::new(device, origin, opening.mode.into(), Some(mounted.url(&inner)))))
    }

    fn open_directory(&self, cx: &mut Context, url: &Str, _: Option<&Resource>) -> Result<Opened> {
        Ok(locate(cx, url)?.and_then(|(mounted, inner)| {
            let children = mounted.archive.below(&inner).filter_map(|path| path.split(|&byte| byte == b'/').next());
            let children = BTreeSet::from_iter(children);
            if children.is_empty() {
                return Err(io::Error::other("operation failed"));
            }
            let names: NameList = children.into_iter().filter(|name| !name.is_empty()).map(Str::new).collect();
            Ok(Stream::driven(names, Origin::Directory("phar dir"), b"r"))
        }))
    }

    fn status(&self, cx: &mut Context, url: &Str, _: Inquiry) -> Result<Option<Status>> {
        Ok(locate(cx, url)?.ok().and_then(|(mounted, inner)| mounted.status(&inner)))
    }
}

impl PharMethods for Natives {
    fn map_phar(cx: &mut Context, alias: Option<&Str>, _offset: i64) -> Result<bool> {
        let (script, _) = cx.location();
        Self::load_phar(cx, &script, alias)
    }

    fn load_phar(cx: &mut Context, filename: &Str, alias: Option<&Str>) -> Result<bool> {
        check_path(cx, 1, filename)?;
        let mounted = mount(cx, filename)?.map_err(|message| cx.error("PharException", message))?;
        alias.inspect(|alias| cx.request_state::<Mounts>().name(alias, &mounted));
        Ok(true)
    }

    fn running(cx: &mut Context, return_phar: bool) -> Result<Str> {
        let scheme = if return_phar { SCHEME } else { b"" };
        Ok(running(cx).map(|(mounted, _)| Str::concat(&[scheme, &mounted.path])).unwrap_or_default())
    }

    fn intercept_file_funcs(cx: &mut Context) -> Result {
        cx.request_state::<Mounts>().intercepts = true;
        Ok(())
    }
}
