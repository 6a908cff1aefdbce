//! The entries of watched folders.

use std::ffi::OsStr;
use std::fs::Metadata;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use rustix::fs::inotify::{self, CreateFlags, WatchFlags};

/// Watches are a resource of the user's, which other programs need too.
const MAX_WATCHES: usize = 4096;

/// The `f_type` of each file system that changes only through this kernel: ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlay.
const LOCAL: [u32; 7] = [0xef53, 0x5846_5342, 0x9123_683e, 0x2fc1_2fc1, 0xf2f5_2010, 0x0102_1994, 0x794c_7630];

const CHANGES: WatchFlags = WatchFlags::CREATE
    .union(WatchFlags::DELETE)
    .union(WatchFlags::MOVE)
    .union(WatchFlags::MODIFY)
    .union(WatchFlags::CLOSE_WRITE)
    .union(WatchFlags::ATTRIB);

/// Stands for a folder, under whatever name.
pub(crate) type Watch = i32;

/// What a name in a folder is.
#[derive(Clone)]
pub(crate) enum Entry {
    Missing,
    File(Rc<Metadata>),
    Folder(Watch),
    Link(Rc<Path>),
}

pub(crate) struct Folders {
    inotify: OwnedFd,
    root: Option<Watch>,
    entries: HashMap<Watch, HashMap<Box<OsStr>, Entry>>,
    /// The watches of forgotten entries. They are kept for one more round, in which most are wanted again.
    idle: HashSet<Watch>,
}

impl Folders {
    pub(crate) fn new() -> io::Result<Self> {
        let inotify = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?;
        Ok(Self { inotify, root: None, entries: HashMap::default(), idle: HashSet::default() })
    }

    pub(crate) fn root(&mut self) -> Option<Watch> {
        self.root = self.root.or_else(|| self.watch("/".as_ref()));
        self.root
    }

    fn watch(&mut self, folder: &Path) -> Option<Watch> {
        if self.entries.len() >= MAX_WATCHES || !LOCAL.contains(&(rustix::fs::statfs(folder).ok()?.f_type as u32)) {
            return None;
        }
        let watch = inotify::add_watch(&self.inotify, folder, CHANGES | WatchFlags::ONLYDIR | WatchFlags::DONT_FOLLOW);
        watch.ok().inspect(|&watch| _ = self.entries.entry(watch).or_default())
    }

    /// What the last name of a canonical path is, in the folder that the rest of it leads to.
    ///
    /// That folder was watched before the system is asked, so a change in between is reported.
    pub(crate) fn entry(&mut self, folder: Watch, path: &Path) -> Option<Entry> {
        let name = path.file_name()?;
        if let Some(entry) = self.entries.get(&folder)?.get(name) {
            return Some(entry.clone());
        }
        let entry = match path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Entry::Missing,
            Ok(metadata) if metadata.is_dir() => Entry::Folder(self.watch(path)?),
            Ok(metadata) if metadata.is_symlink() => Entry::Link(path.read_link().ok()?.into()),
            Ok(metadata) if metadata.is_file() && is_reached_only_by(path, &metadata) => Entry::File(metadata.into()),
            _ => return None,
        };
        self.entries.get_mut(&folder)?.insert(name.into(), entry.clone());
        Some(entry)
    }

    /// Drops each entry that has changed, and says whether there was one.
    pub(crate) fn take_in_changes(&mut self) -> bool {
        if rustix::io::ioctl_fionread(&self.inotify) == Ok(0) {
            return false;
        }
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let (mut events, mut is_changed, mut is_unknown) =
            (inotify::Reader::new(&self.inotify, &mut buffer), false, false);
        while let Ok(event) = events.next() {
            match (event.file_name(), self.entries.get_mut(&event.wd())) {
                (Some(name), Some(entries)) => {
                    is_changed |= entries.remove(OsStr::from_bytes(name.to_bytes())).is_some()
                }
                // A folder itself has changed or gone.
                (None, Some(_)) => is_unknown = true,
                (_, None) => is_unknown |= event.events().contains(inotify::ReadFlags::QUEUE_OVERFLOW),
            }
        }
        if is_unknown {
            self.forget();
        }
        is_changed || is_unknown
    }

    pub(crate) fn forget(&mut self) {
        for &watch in self.idle.iter().filter(|watch| !self.entries.contains_key(watch)) {
            // The kernel has already removed that of a deleted folder.
            _ = inotify::remove_watch(&self.inotify, watch);
        }
        (self.root, self.idle) = (None, self.entries.drain().map(|(watch, _)| watch).collect());
    }
}

/// A write is reported to the folder through which the file was opened. A hard link gives it another, as does a mount of
/// the one file into a container.
fn is_reached_only_by(path: &Path, metadata: &Metadata) -> bool {
    use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};
    let is_plain = |status: rustix::fs::Statx| !status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT);
    metadata.nlink() == 1 && statx(CWD, path, AtFlags::SYMLINK_NOFOLLOW, StatxFlags::empty()).is_ok_and(is_plain)
}
