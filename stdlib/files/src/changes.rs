//! Creating, moving and removing files, and changing their attributes.

use std::fs::{self, DirBuilder};
use std::io;
use std::os::unix::fs::{self as unix, DirBuilderExt};
use std::path::{Path, PathBuf};

use howdah_ext_api::linked::*;
use rustix::fs::{AtFlags, CWD, Mode, Timespec, Timestamps, UTIME_NOW};

use crate::c_library;
use crate::context::context_argument;
use crate::failure::{reason, refuse, succeeded};
use crate::location::{Location, as_path, check_path, path_argument, path_string, split_url};
use crate::paths::base_name;
use crate::status::Links;
use crate::wrapper::{Change, Registry, Served, USER_SPACE};

howdah_ext_api::declarations!("changes");

const LONGEST_PREFIX: usize = 63;

/// The mask that the process had before the request changed it.
#[derive(Default)]
struct OriginalMask(Option<Mode>);

impl Drop for OriginalMask {
    fn drop(&mut self) {
        self.0.map(rustix::process::umask);
    }
}

/// What `sys_get_temp_dir` returns.
pub fn temporary_directory(cx: &mut Context) -> PathBuf {
    let configured = cx.setting("sys_temp_dir").filter(|name| !name.is_empty());
    let name = configured.unwrap_or_else(|| path_string(std::env::temp_dir()));
    as_path(if name.is_empty() { b"/tmp" } else { name.strip_suffix(b"/").unwrap_or(&name) }).into()
}

fn create_temporary(directory: &Path, prefix: &[u8]) -> Option<Str> {
    let mut builder = tempfile::Builder::new();
    let file = builder.prefix(as_path(prefix)).rand_bytes(19).tempfile_in(directory.canonicalize().ok()?).ok()?;
    file.keep().ok().map(|(_, path)| path_string(path))
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices && from.is_file() => {
            fs::copy(from, to).and_then(|_| fs::remove_file(from))
        }
        outcome => outcome,
    }
}

fn make_directory(path: &Path, mode: u32, is_recursive: bool) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    builder.mode(mode);
    // The last step is never recursive, since it must fail if the directory is there already.
    match (builder.create(path), path.parent()) {
        (Err(error), Some(parent)) if is_recursive && error.kind() == io::ErrorKind::NotFound => {
            builder.recursive(true).create(parent).and_then(|()| builder.create(path))
        }
        (outcome, _) => outcome,
    }
}

/// The number for a user or group, which may be given by name.
fn owner_id(cx: &mut Context, owner: &Value, kind: &str, find: fn(&[u8]) -> Option<u32>) -> Result<Option<u32>> {
    let Some(name) = owner.as_str() else { return Ok(Some(owner.to_int_silently() as u32)) };
    find(name).map_or_else(|| refuse(cx, cat!("Unable to find ", kind, " for ", name)), |id| Ok(Some(id)))
}

fn touch(cx: &mut Context, path: &Path, times: Option<(i64, i64)>) -> Result<bool> {
    if !path.exists()
        && let Err(error) = fs::File::create(path)
    {
        return refuse(cx, cat!("Unable to create file ", path_string(path), " because ", reason(&error)));
    }
    let time = |time: Option<i64>| Timespec { tv_sec: time.unwrap_or(0), tv_nsec: time.map_or(UTIME_NOW, |_| 0) };
    let (modified, accessed) = times.unzip();
    let times = Timestamps { last_access: time(accessed), last_modification: time(modified) };
    match rustix::fs::utimensat(CWD, path, &times, AtFlags::empty()) {
        Ok(()) => Ok(true),
        Err(error) => refuse(cx, cat!("Utime failed: ", reason(&error.into()))),
    }
}

fn change_locally(cx: &mut Context, name: &Str, path: &Path, change: Change<'_>, links: Links) -> Result<bool> {
    let chown = if links == Links::Follow { unix::chown } else { unix::lchown };
    if matches!(change, Change::Unlink | Change::RemoveDirectory | Change::Rename(_)) {
        crate::canonical::forget(cx);
    }
    match change {
        Change::Unlink => succeeded(cx, name, fs::remove_file(path)),
        Change::RemoveDirectory => succeeded(cx, name, fs::remove_dir(path)),
        Change::Rename(to) => match path_argument(cx, 2, to)? {
            Some(target) => succeeded(cx, &cat!(name, ",", to), move_file(path, target)),
            None => Ok(false),
        },
        Change::MakeDirectory { permissions, is_recursive } => {
            succeeded(cx, b"", make_directory(path, permissions as u32, is_recursive))
        }
        Change::Touch(times) => touch(cx, path, times),
        Change::Permissions(bits) => succeeded(cx, b"", rustix::fs::chmod(path, Mode::from_bits_truncate(bits as u32))),
        Change::Owner(user) => owner_id(cx, user, "uid", |name| Some(c_library::user_named(name)?.id))?
            .map_or(Ok(false), |id| succeeded(cx, b"", chown(path, Some(id), None))),
        Change::Group(group) => owner_id(cx, group, "gid", |name| Some(c_library::group_named(name)?.id))?
            .map_or(Ok(false), |id| succeeded(cx, b"", chown(path, None, Some(id)))),
    }
}

/// Has whoever serves a first argument make a change.
fn apply(cx: &mut Context, name: &Str, change: Change<'_>, links: Links, context: Option<Resource>) -> Result<bool> {
    match Location::argument(cx, name)? {
        Location::Local(path) => change_locally(cx, name, path, change, links),
        Location::Wrapped(wrapper) => wrapper.change(cx, name, change, context.as_ref()),
        Location::Refused(_) | Location::OutOfReach => Ok(false),
    }
}

/// As [`apply`], for a function whose last argument is a context. That comes with its position.
fn apply_in(cx: &mut Context, name: &Str, change: Change<'_>, (position, context): (usize, &Value)) -> Result<bool> {
    let context = context_argument(cx, position, context)?;
    apply(cx, name, change, Links::Follow, context)
}

fn scheme_of(name: &[u8]) -> Vec<u8> {
    split_url(name).map_or(&b"file"[..], |(scheme, _)| scheme).to_ascii_lowercase()
}

impl Functions for Natives {
    fn unlink(cx: &mut Context, filename: &Str, context: &Value) -> Result<bool> {
        apply_in(cx, filename, Change::Unlink, (2, context))
    }

    fn rename(cx: &mut Context, from: &Str, to: &Str, context: &Value) -> Result<bool> {
        check_path(cx, 1, from)?;
        check_path(cx, 2, to)?;
        // A builtin wrapper says for itself that it renames nothing.
        let is_refused = matches!(cx.request_state::<Registry>().find(&scheme_of(from)), Served::By(wrapper) if wrapper.label() != USER_SPACE);
        if !is_refused && scheme_of(from) != scheme_of(to) {
            return refuse(cx, "Cannot rename a file across wrapper types");
        }
        apply_in(cx, from, Change::Rename(to), (3, context))
    }

    fn mkdir(cx: &mut Context, directory: &Str, permissions: i64, recursive: bool, context: &Value) -> Result<bool> {
        apply_in(cx, directory, Change::MakeDirectory { permissions, is_recursive: recursive }, (4, context))
    }

    fn rmdir(cx: &mut Context, directory: &Str, context: &Value) -> Result<bool> {
        apply_in(cx, directory, Change::RemoveDirectory, (2, context))
    }

    fn link(cx: &mut Context, target: &Str, link: &Str) -> Result<bool> {
        let Some(target) = path_argument(cx, 1, target)? else { return Ok(false) };
        path_argument(cx, 2, link)?.map_or(Ok(false), |link| succeeded(cx, b"", fs::hard_link(target, link)))
    }

    fn symlink(cx: &mut Context, target: &Str, link: &Str) -> Result<bool> {
        check_path(cx, 1, target)?;
        let Some(link) = path_argument(cx, 2, link)? else { return Ok(false) };
        // A relative target starts from the link's directory.
        let destination = link.parent().unwrap_or(link).join(as_path(target));
        Ok(cx.may_reach(&destination)? && succeeded(cx, b"", unix::symlink(as_path(target), link))?)
    }

    fn touch(cx: &mut Context, filename: &Str, mtime: Option<i64>, atime: Option<i64>) -> Result<bool> {
        if filename.is_empty() {
            return Ok(false);
        }
        if mtime.is_none() && atime.is_some() {
            return Err(cx.argument_error(2, "cannot be null when argument #3 ($atime) is an integer"));
        }
        apply(cx, filename, Change::Touch(mtime.map(|mtime| (mtime, atime.unwrap_or(mtime)))), Links::Follow, None)
    }

    fn chmod(cx: &mut Context, filename: &Str, permissions: i64) -> Result<bool> {
        apply(cx, filename, Change::Permissions(permissions), Links::Follow, None)
    }

    fn chown(cx: &mut Context, filename: &Str, user: &Value) -> Result<bool> {
        apply(cx, filename, Change::Owner(user), Links::Follow, None)
    }

    fn lchown(cx: &mut Context, filename: &Str, user: &Value) -> Result<bool> {
        apply(cx, filename, Change::Owner(user), Links::Inspect, None)
    }

    fn chgrp(cx: &mut Context, filename: &Str, group: &Value) -> Result<bool> {
        apply(cx, filename, Change::Group(group), Links::Follow, None)
    }

    fn lchgrp(cx: &mut Context, filename: &Str, group: &Value) -> Result<bool> {
        apply(cx, filename, Change::Group(group), Links::Inspect, None)
    }

    fn umask(cx: &mut Context, mask: Option<i64>) -> Result<i64> {
        // The mask can only be read by setting it, so it is briefly as strict as it can be.
        let old = rustix::process::umask(Mode::RWXG | Mode::RWXO);
        rustix::process::umask(mask.map_or(old, |mask| Mode::from_bits_truncate(mask as u32 & 0o777)));
        cx.request_state::<OriginalMask>().0.get_or_insert(old);
        Ok(old.bits().into())
    }

    fn tempnam(cx: &mut Context, directory: &Str, prefix: &Str) -> Result<Option<Str>> {
        check_path(cx, 1, directory)?;
        check_path(cx, 2, prefix)?;
        let prefix = base_name(prefix);
        let prefix = &prefix[..prefix.len().min(LONGEST_PREFIX)];
        if !directory.is_empty() && !cx.may_reach(as_path(directory))? {
            return Ok(None);
        }
        if let Some(name) = create_temporary(as_path(directory), prefix) {
            return Ok(Some(name));
        }
        let fallback = temporary_directory(cx);
        let name = cx.may_reach(&fallback)?.then(|| create_temporary(&fallback, prefix)).flatten();
        if name.is_some() && !directory.is_empty() {
            cx.report(Level::NOTICE, "file created in the system's temporary directory")?;
        }
        Ok(name)
    }

    fn sys_get_temp_dir(cx: &mut Context) -> Result<Str> {
        #[derive(Default)]
        struct Known(Option<Str>);
        Ok(cx.settings_state::<Known>().0.clone().unwrap_or_else(|| {
            let directory = path_string(temporary_directory(cx));
            cx.settings_state::<Known>().0.insert(directory).clone()
        }))
    }
}
