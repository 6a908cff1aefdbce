//! Questions about files. Every answer comes from the system: nothing is cached, so nothing goes stale.

use std::path::Path;

use howdah_ext_api::linked::*;
use rustix::fs::{self, Access, FileType, Stat, StatVfs};

use crate::device::Memory;
use crate::failure::{checked, refuse};
use crate::location::{Location, as_path, check_path, path_argument, path_string};

howdah_ext_api::declarations!("status");

const FIELD_NAMES: [&str; 13] =
    ["dev", "ino", "mode", "nlink", "uid", "gid", "rdev", "size", "atime", "mtime", "ctime", "blksize", "blocks"];

fn describe(fields: [i64; 13]) -> Array {
    let mut description: Array = fields.into_iter().collect();
    FIELD_NAMES.into_iter().zip(fields).for_each(|(name, field)| description.set(name, field));
    description
}

/// The array that `stat` returns.
#[allow(clippy::unnecessary_cast, reason = "the fields' types differ between platforms")]
pub fn describe_status(status: Stat) -> Array {
    describe([
        status.st_dev as i64,
        status.st_ino as i64,
        status.st_mode as i64,
        status.st_nlink as i64,
        status.st_uid as i64,
        status.st_gid as i64,
        status.st_rdev as i64,
        status.st_size as i64,
        status.st_atime as i64,
        status.st_mtime as i64,
        status.st_ctime as i64,
        status.st_blksize as i64,
        status.st_blocks as i64,
    ])
}

/// What `fstat` makes up for a stream in memory.
pub fn describe_memory(memory: &Memory) -> Array {
    let mode = if memory.is_writable { 0o100_666 } else { 0o100_444 };
    describe([12, 0, mode, 1, 0, 0, -1, memory.data.get_ref().len() as i64, 0, 0, 0, -1, -1])
}

/// Whether a symbolic link stands for its target.
#[derive(Clone, Copy)]
enum Links {
    Follow,
    Inspect,
}

fn local_path<'a>(cx: &mut Context, name: &'a [u8]) -> Result<Option<&'a Path>> {
    Ok(if let Location::Local(path) = Location::resolve(cx, name)? { Some(path) } else { None })
}

/// What an authoritative repo holds under a name. Autoloaders ask about files that need not be on disk.
fn stored(cx: &mut Context, name: &[u8]) -> Option<StoredPath> {
    if let Location::Local(path) = Location::of(name) { cx.stored_path(path) } else { None }
}

fn status_of(cx: &mut Context, name: &[u8], links: Links) -> Result<Option<Stat>> {
    Ok(local_path(cx, name)?.and_then(|path| match links {
        Links::Follow => fs::stat(path).ok(),
        Links::Inspect => fs::lstat(path).ok(),
    }))
}

/// The status of a file that ought to exist, or a warning.
fn required_status(cx: &mut Context, name: &[u8], links: Links) -> Result<Option<Stat>> {
    match (status_of(cx, name, links)?, links) {
        (None, _) if name.is_empty() => Ok(None),
        (None, _) if name.contains(&0) => refuse(cx, "Filename contains null byte"),
        (None, Links::Follow) => refuse(cx, cat!("stat failed for ", name)),
        (None, Links::Inspect) => refuse(cx, cat!("Lstat failed for ", name)),
        (status, _) => Ok(status),
    }
}

fn field(cx: &mut Context, name: &[u8], read: fn(Stat) -> i64) -> Result<Option<i64>> {
    Ok(required_status(cx, name, Links::Follow)?.map(read))
}

fn has_type(cx: &mut Context, name: &[u8], links: Links, expected: FileType) -> Result<bool> {
    Ok(status_of(cx, name, links)?.is_some_and(|status| FileType::from_raw_mode(status.st_mode) == expected))
}

fn allows(cx: &mut Context, name: &[u8], access: Access) -> Result<bool> {
    Ok(local_path(cx, name)?.is_some_and(|path| fs::access(path, access).is_ok()))
}

fn disk_space(cx: &mut Context, directory: &[u8], blocks: fn(&StatVfs) -> u64) -> Result<Option<f64>> {
    let path = path_argument(cx, 1, directory)?;
    Ok(checked(cx, b"", fs::statvfs(path))?.map(|disk| blocks(&disk) as f64 * disk.f_frsize as f64))
}

impl Functions for Natives {
    fn file_exists(cx: &mut Context, filename: &Str) -> Result<bool> {
        Ok(stored(cx, filename).is_some() || allows(cx, filename, Access::EXISTS)?)
    }

    fn is_file(cx: &mut Context, filename: &Str) -> Result<bool> {
        let is_stored = matches!(stored(cx, filename), Some(StoredPath::File(_)));
        Ok(is_stored || has_type(cx, filename, Links::Follow, FileType::RegularFile)?)
    }

    fn is_dir(cx: &mut Context, filename: &Str) -> Result<bool> {
        let is_stored = matches!(stored(cx, filename), Some(StoredPath::Folder(_)));
        Ok(is_stored || has_type(cx, filename, Links::Follow, FileType::Directory)?)
    }

    fn is_link(cx: &mut Context, filename: &Str) -> Result<bool> {
        has_type(cx, filename, Links::Inspect, FileType::Symlink)
    }

    fn is_readable(cx: &mut Context, filename: &Str) -> Result<bool> {
        Ok(stored(cx, filename).is_some() || allows(cx, filename, Access::READ_OK)?)
    }

    fn is_writable(cx: &mut Context, filename: &Str) -> Result<bool> {
        allows(cx, filename, Access::WRITE_OK)
    }

    fn is_executable(cx: &mut Context, filename: &Str) -> Result<bool> {
        allows(cx, filename, Access::EXEC_OK)
    }

    fn stat(cx: &mut Context, filename: &Str) -> Result<Option<Array>> {
        Ok(required_status(cx, filename, Links::Follow)?.map(describe_status))
    }

    fn lstat(cx: &mut Context, filename: &Str) -> Result<Option<Array>> {
        Ok(required_status(cx, filename, Links::Inspect)?.map(describe_status))
    }

    fn fileatime(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.st_atime)
    }

    fn filectime(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.st_ctime)
    }

    fn filemtime(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.st_mtime)
    }

    fn filegroup(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.st_gid.into())
    }

    fn fileowner(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.st_uid.into())
    }

    fn fileinode(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.st_ino as i64)
    }

    fn fileperms(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.st_mode.into())
    }

    fn filesize(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.st_size)
    }

    fn filetype(cx: &mut Context, filename: &Str) -> Result<Option<Str>> {
        let name = required_status(cx, filename, Links::Inspect)?.map(|status| {
            match FileType::from_raw_mode(status.st_mode) {
                FileType::RegularFile => "file",
                FileType::Directory => "dir",
                FileType::Symlink => "link",
                FileType::Fifo => "fifo",
                FileType::Socket => "socket",
                FileType::CharacterDevice => "char",
                FileType::BlockDevice => "block",
                FileType::Unknown => "unknown",
            }
        });
        Ok(name.map(Str::from))
    }

    fn linkinfo(cx: &mut Context, path: &Str) -> Result<Option<i64>> {
        let path = path_argument(cx, 1, path)?;
        Ok(Some(checked(cx, b"", fs::lstat(path))?.map_or(-1, |status| status.st_dev as i64)))
    }

    fn readlink(cx: &mut Context, path: &Str) -> Result<Option<Str>> {
        let path = path_argument(cx, 1, path)?;
        Ok(checked(cx, b"", path.read_link())?.map(path_string))
    }

    fn realpath(cx: &mut Context, path: &Str) -> Result<Option<Str>> {
        check_path(cx, 1, path)?;
        let path = as_path(if path.is_empty() { b"." } else { path });
        Ok(match cx.stored_path(path) {
            Some(StoredPath::File(path) | StoredPath::Folder(path)) => Some(path_string(path)),
            None => path.canonicalize().ok().map(path_string),
        })
    }

    fn disk_free_space(cx: &mut Context, directory: &Str) -> Result<Option<f64>> {
        disk_space(cx, directory, |disk| disk.f_bavail)
    }

    fn disk_total_space(cx: &mut Context, directory: &Str) -> Result<Option<f64>> {
        disk_space(cx, directory, |disk| disk.f_blocks)
    }

    fn clearstatcache(cx: &mut Context, _clear_realpath_cache: bool, filename: &Str) -> Result {
        check_path(cx, 2, filename)
    }
}
