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
use crate::location::{as_path, check_path, path_argument, path_string};
use crate::paths::base_name;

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

#[derive(Clone, Copy)]
enum Owner {
    User,
    Group,
}

type Chown<'a> = fn(&'a Path, Option<u32>, Option<u32>) -> io::Result<()>;

fn change_owner<'a>(cx: &mut Context, filename: &'a Str, owner: Owner, new: &Value, chown: Chown<'a>) -> Result<bool> {
    let path = path_argument(cx, 1, filename)?;
    let id = match (new.as_str(), owner) {
        (Some(name), Owner::User) => c_library::user_id(name).ok_or_else(|| cat!("Unable to find uid for ", name)),
        (Some(name), Owner::Group) => c_library::group_id(name).ok_or_else(|| cat!("Unable to find gid for ", name)),
        (None, _) => Ok(new.to_int_silently() as u32),
    };
    match (id, owner) {
        (Ok(id), Owner::User) => succeeded(cx, b"", chown(path, Some(id), None)),
        (Ok(id), Owner::Group) => succeeded(cx, b"", chown(path, None, Some(id))),
        (Err(message), _) => refuse(cx, message),
    }
}

impl Functions for Natives {
    fn unlink(cx: &mut Context, filename: &Str, context: &Value) -> Result<bool> {
        let path = path_argument(cx, 1, filename)?;
        context_argument(cx, 2, context)?;
        succeeded(cx, filename, fs::remove_file(path))
    }

    fn rename(cx: &mut Context, from: &Str, to: &Str, context: &Value) -> Result<bool> {
        let (source, target) = (path_argument(cx, 1, from)?, path_argument(cx, 2, to)?);
        context_argument(cx, 3, context)?;
        succeeded(cx, &cat!(from, ",", to), move_file(source, target))
    }

    fn mkdir(cx: &mut Context, directory: &Str, permissions: i64, recursive: bool, context: &Value) -> Result<bool> {
        let path = path_argument(cx, 1, directory)?;
        context_argument(cx, 4, context)?;
        succeeded(cx, b"", make_directory(path, permissions as u32, recursive))
    }

    fn rmdir(cx: &mut Context, directory: &Str, context: &Value) -> Result<bool> {
        let path = path_argument(cx, 1, directory)?;
        context_argument(cx, 2, context)?;
        succeeded(cx, directory, fs::remove_dir(path))
    }

    fn link(cx: &mut Context, target: &Str, link: &Str) -> Result<bool> {
        let outcome = fs::hard_link(path_argument(cx, 1, target)?, path_argument(cx, 2, link)?);
        succeeded(cx, b"", outcome)
    }

    fn symlink(cx: &mut Context, target: &Str, link: &Str) -> Result<bool> {
        let outcome = unix::symlink(path_argument(cx, 1, target)?, path_argument(cx, 2, link)?);
        succeeded(cx, b"", outcome)
    }

    fn touch(cx: &mut Context, filename: &Str, mtime: Option<i64>, atime: Option<i64>) -> Result<bool> {
        let path = path_argument(cx, 1, filename)?;
        if filename.is_empty() {
            return Ok(false);
        }
        if mtime.is_none() && atime.is_some() {
            return Err(cx.argument_error(2, "cannot be null when argument #3 ($atime) is an integer"));
        }
        if !path.exists()
            && let Err(error) = fs::File::create(path)
        {
            return refuse(cx, cat!("Unable to create file ", filename, " because ", reason(&error)));
        }
        let time = |time: Option<i64>| Timespec { tv_sec: time.unwrap_or(0), tv_nsec: time.map_or(UTIME_NOW, |_| 0) };
        let times = Timestamps { last_access: time(atime.or(mtime)), last_modification: time(mtime) };
        match rustix::fs::utimensat(CWD, path, &times, AtFlags::empty()) {
            Ok(()) => Ok(true),
            Err(error) => refuse(cx, cat!("Utime failed: ", reason(&error.into()))),
        }
    }

    fn chmod(cx: &mut Context, filename: &Str, permissions: i64) -> Result<bool> {
        let path = path_argument(cx, 1, filename)?;
        succeeded(cx, b"", rustix::fs::chmod(path, Mode::from_bits_truncate(permissions as u32)))
    }

    fn chown(cx: &mut Context, filename: &Str, user: &Value) -> Result<bool> {
        change_owner(cx, filename, Owner::User, user, unix::chown)
    }

    fn lchown(cx: &mut Context, filename: &Str, user: &Value) -> Result<bool> {
        change_owner(cx, filename, Owner::User, user, unix::lchown)
    }

    fn chgrp(cx: &mut Context, filename: &Str, group: &Value) -> Result<bool> {
        change_owner(cx, filename, Owner::Group, group, unix::chown)
    }

    fn lchgrp(cx: &mut Context, filename: &Str, group: &Value) -> Result<bool> {
        change_owner(cx, filename, Owner::Group, group, unix::lchown)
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
        if let Some(name) = create_temporary(as_path(directory), prefix) {
            return Ok(Some(name));
        }
        let name = create_temporary(&temporary_directory(cx), prefix);
        if name.is_some() && !directory.is_empty() {
            cx.report(Level::NOTICE, "file created in the system's temporary directory")?;
        }
        Ok(name)
    }

    fn sys_get_temp_dir(cx: &mut Context) -> Result<Str> {
        Ok(path_string(temporary_directory(cx)))
    }
}
