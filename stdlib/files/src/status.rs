//! Questions about files. No answer is stale: it comes from the system, or from a host that hears of each change.

use std::path::Path;

use howdah_ext_api::linked::*;
use rustix::fs::{self, Access, FileType, Stat, StatVfs};
use rustix::process::{getgid, getgroups, getuid};

use crate::device::Memory;
use crate::failure::{checked, refuse};
use crate::location::{Location, as_path, path_argument, path_string, split_url};
use crate::open::Purpose;
use crate::wrapper::phar;

howdah_ext_api::declarations!("status");

macro_rules! status {
    ($($name:ident = $field:ident),*) => {
        /// What `stat` tells, whoever serves the file.
        #[derive(Clone, Copy, Default)]
        pub struct Status {
            $(pub $name: i64,)*
        }

        impl From<Stat> for Status {
            #[allow(clippy::unnecessary_cast, reason = "the fields' types differ between platforms")]
            fn from(status: Stat) -> Self {
                Self { $($name: status.$field as i64,)* }
            }
        }

        impl Status {
            /// From what a script's wrapper returns.
            pub fn from_array(array: &Array) -> Self {
                Self { $($name: array.get(stringify!($name)).map_or(0, |field| field.unref().to_int_silently()),)* }
            }

            /// The array that `stat` returns.
            pub fn to_array(self) -> Array {
                let (names, fields) = ([$(stringify!($name)),*], [$(self.$name),*]);
                let mut array = Array::dictionary(2 * fields.len());
                fields.into_iter().for_each(|field| array.push(field));
                names.into_iter().zip(fields).for_each(|(name, field)| array.set(name, field));
                array
            }
        }
    };
}

status! {
    dev = st_dev, ino = st_ino, mode = st_mode, nlink = st_nlink, uid = st_uid, gid = st_gid, rdev = st_rdev,
    size = st_size, atime = st_atime, mtime = st_mtime, ctime = st_ctime, blksize = st_blksize, blocks = st_blocks
}

impl Status {
    /// What is made up for a file that is on no device.
    pub fn synthetic(mode: i64, size: usize) -> Self {
        Self { dev: 12, mode, nlink: 1, rdev: -1, size: size as i64, blksize: -1, blocks: -1, ..Self::default() }
    }

    pub fn of_memory(memory: &Memory) -> Self {
        Self::synthetic(if memory.is_writable { 0o100_666 } else { 0o100_444 }, memory.data.get_ref().len())
    }

    pub fn file_type(self) -> FileType {
        FileType::from_raw_mode(self.mode as u32)
    }

    /// Whether the permission bits give this process some access.
    fn grants(self, access: Access) -> bool {
        let is_member =
            || getgroups().into_iter().flatten().chain([getgid()]).any(|id| self.gid == i64::from(id.as_raw()));
        let shift = if self.uid == i64::from(getuid().as_raw()) { 6 } else { 3 * u32::from(is_member()) };
        Access::from_bits_truncate((self.mode >> shift & 7) as _).contains(access)
    }
}

/// Whether a symbolic link stands for its target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    Follow,
    Inspect,
}

/// How a file is asked about.
#[derive(Clone, Copy)]
pub struct Inquiry {
    pub links: Links,
    /// Whether the file may well be missing.
    pub is_quiet: bool,
}

impl Inquiry {
    pub const QUIET: Self = Self { links: Links::Follow, is_quiet: true };
}

/// What an authoritative repo holds under a name. Autoloaders ask about files that need not be on disk.
fn stored(cx: &mut Context, name: &[u8]) -> Option<StoredPath> {
    let name = name.strip_prefix(b"file://").unwrap_or(name);
    split_url(name).is_none().then(|| cx.stored_path(as_path(name)))?.filter(|_| cx.is_within_reach(as_path(name)))
}

/// Puts a question to the file system, or has a wrapper's status answer it.
fn ask<T>(
    cx: &mut Context,
    name: &Str,
    inquiry: Inquiry,
    locally: impl FnOnce(&mut Context, &Path) -> Option<T>,
    from_status: impl FnOnce(Status) -> Option<T>,
) -> Result<Option<T>> {
    if name.is_empty() || name.contains(&0) {
        return Ok(None);
    }
    let intercepted = phar::intercepted_name(cx, name);
    let name = intercepted.as_ref().unwrap_or(name);
    Ok(match Location::resolve(cx, name, Purpose::Data)? {
        Location::Local(path) => locally(cx, path),
        Location::Wrapped(wrapper) => wrapper.status(cx, name, inquiry)?.and_then(from_status),
        Location::Refused(_) | Location::OutOfReach => None,
    })
}

pub fn status_of(cx: &mut Context, name: &Str, inquiry: Inquiry) -> Result<Option<Status>> {
    ask(cx, name, inquiry, |_, path| local_status(path, inquiry.links), Some)
}

fn local_status(path: &Path, links: Links) -> Option<Status> {
    if links == Links::Follow { fs::stat(path) } else { fs::lstat(path) }.ok().map(Status::from)
}

/// The status of a file that ought to exist, or a warning.
fn required_status(cx: &mut Context, name: &Str, links: Links) -> Result<Option<Status>> {
    match (status_of(cx, name, Inquiry { links, is_quiet: false })?, links) {
        (None, _) if name.is_empty() => Ok(None),
        (None, _) if name.contains(&0) => refuse(cx, "Filename contains null byte"),
        (None, Links::Follow) => refuse(cx, cat!("stat failed for ", name)),
        (None, Links::Inspect) => refuse(cx, cat!("Lstat failed for ", name)),
        (status, _) => Ok(status),
    }
}

fn field(cx: &mut Context, name: &Str, read: fn(Status) -> i64) -> Result<Option<i64>> {
    Ok(required_status(cx, name, Links::Follow)?.map(read))
}

pub fn has_type(cx: &mut Context, name: &Str, links: Links, expected: FileType) -> Result<bool> {
    let locally = |cx: &mut Context, path: &Path| match (links == Links::Follow).then(|| cx.known_path(path)).flatten()
    {
        Some(Some(StoredPath::File(_))) => Some(FileType::RegularFile),
        Some(Some(StoredPath::Folder(_))) => Some(FileType::Directory),
        Some(None) => None,
        None => local_status(path, links).map(|status| status.file_type()),
    };
    Ok(ask(cx, name, Inquiry { links, is_quiet: true }, locally, |status| Some(status.file_type()))? == Some(expected))
}

fn allows(cx: &mut Context, name: &Str, access: Access) -> Result<bool> {
    let granted = |status: Status| status.grants(access).then_some(());
    let locally =
        |cx: &mut Context, path: &Path| match (access == Access::EXISTS).then(|| cx.known_path(path)).flatten() {
            Some(known) => known.map(drop),
            None => fs::access(path, access).ok(),
        };
    Ok(ask(cx, name, Inquiry::QUIET, locally, granted)?.is_some())
}

fn disk_space(cx: &mut Context, directory: &[u8], blocks: fn(&StatVfs) -> u64) -> Result<Option<f64>> {
    let Some(path) = path_argument(cx, 1, directory)? else { return Ok(None) };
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
        Ok(required_status(cx, filename, Links::Follow)?.map(Status::to_array))
    }

    fn lstat(cx: &mut Context, filename: &Str) -> Result<Option<Array>> {
        Ok(required_status(cx, filename, Links::Inspect)?.map(Status::to_array))
    }

    fn fileatime(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.atime)
    }

    fn filectime(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.ctime)
    }

    fn filemtime(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.mtime)
    }

    fn filegroup(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.gid)
    }

    fn fileowner(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.uid)
    }

    fn fileinode(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.ino)
    }

    fn fileperms(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.mode)
    }

    fn filesize(cx: &mut Context, filename: &Str) -> Result<Option<i64>> {
        field(cx, filename, |status| status.size)
    }

    fn filetype(cx: &mut Context, filename: &Str) -> Result<Option<Str>> {
        let name = required_status(cx, filename, Links::Inspect)?.map(|status| match status.file_type() {
            FileType::RegularFile => "file",
            FileType::Directory => "dir",
            FileType::Symlink => "link",
            FileType::Fifo => "fifo",
            FileType::Socket => "socket",
            FileType::CharacterDevice => "char",
            FileType::BlockDevice => "block",
            FileType::Unknown => "unknown",
        });
        Ok(name.map(Str::from))
    }

    fn linkinfo(cx: &mut Context, path: &Str) -> Result<Option<i64>> {
        let Some(path) = path_argument(cx, 1, path)? else { return Ok(None) };
        Ok(Some(checked(cx, b"", fs::lstat(path))?.map_or(-1, |status| status.st_dev as i64)))
    }

    fn readlink(cx: &mut Context, path: &Str) -> Result<Option<Str>> {
        let Some(path) = path_argument(cx, 1, path)? else { return Ok(None) };
        Ok(checked(cx, b"", path.read_link())?.map(path_string))
    }

    fn disk_free_space(cx: &mut Context, directory: &Str) -> Result<Option<f64>> {
        disk_space(cx, directory, |disk| disk.f_bavail)
    }

    fn disk_total_space(cx: &mut Context, directory: &Str) -> Result<Option<f64>> {
        disk_space(cx, directory, |disk| disk.f_blocks)
    }
}
