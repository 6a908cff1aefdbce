#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod folders;

use std::ffi::OsStr;
use std::fs::Metadata;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use folders::{Entry, Folders, Watch};
use foldhash::HashMap;

const LIFETIME: Duration = Duration::from_secs(2);
/// How many paths are remembered in one lifetime.
const MAX_PATHS: usize = 1 << 15;
/// Through how many symbolic links a path may lead.
const MAX_LINKS: u32 = 8;

/// What a path leads to, through any symbolic links. Each path in here is canonical.
#[derive(Clone, Debug)]
pub enum Target {
    Missing,
    File(PathBuf, Rc<Metadata>),
    Folder(PathBuf),
}

/// A cache of what absolute paths lead to. A forked process must not use its parent's.
pub struct WatchedPaths {
    folders: Folders,
    /// Worked out from `folders`, and dropped when any of its entries is.
    targets: HashMap<Box<OsStr>, Option<Target>>,
    since: Instant,
}

impl WatchedPaths {
    /// Fails if the user has no inotify instance left.
    pub fn new() -> io::Result<Self> {
        Ok(Self { folders: Folders::new()?, targets: HashMap::default(), since: Instant::now() })
    }

    /// What a path leads to now; or `None` if only the system can tell.
    ///
    /// That is so for a relative path, a device or pipe, a file with several names, a folder that cannot be read or
    /// watched, and any file system that other machines can change.
    pub fn resolve(&mut self, path: &Path) -> Option<&Target> {
        if !path.is_absolute() {
            return None;
        }
        if self.since.elapsed() > LIFETIME {
            self.forget();
        }
        if self.folders.take_in_changes() {
            self.targets.clear();
        }
        if !self.targets.contains_key(path.as_os_str()) && self.targets.len() < MAX_PATHS {
            let target = self.walk(path);
            self.targets.insert(path.as_os_str().into(), target);
        }
        self.targets.get(path.as_os_str())?.as_ref()
    }

    /// Makes the next use of each path ask the system again.
    pub fn forget(&mut self) {
        self.folders.forget();
        self.targets.clear();
        self.since = Instant::now();
    }

    fn walk(&mut self, path: &Path) -> Option<Target> {
        // What is left of the path, last name first. A slash at the end leaves an empty name, which only a folder has.
        let names = |path: &Path| -> Vec<Box<[u8]>> {
            path.as_os_str().as_bytes().rsplit(|&byte| byte == b'/').map(Box::from).collect()
        };
        let (mut rest, mut links) = (names(path), 0);
        let (mut canonical, mut trail): (_, Vec<Watch>) = (PathBuf::from("/"), vec![self.folders.root()?]);
        while let Some(name) = rest.pop() {
            match &*name {
                b"" | b"." => {}
                b".." if canonical.pop() => _ = trail.pop(),
                b".." => {}
                name => {
                    canonical.push(OsStr::from_bytes(name));
                    match self.folders.entry(*trail.last()?, &canonical)? {
                        Entry::Missing => return Some(Target::Missing),
                        Entry::File(metadata) => return rest.is_empty().then_some(Target::File(canonical, metadata)),
                        Entry::Folder(watch) => trail.push(watch),
                        Entry::Link(_) if links == MAX_LINKS => return None,
                        Entry::Link(target) => {
                            canonical.pop();
                            if target.is_absolute() {
                                canonical = "/".into();
                                trail.truncate(1);
                            }
                            rest.extend(names(&target));
                            links += 1;
                        }
                    }
                }
            }
        }
        Some(Target::Folder(canonical))
    }
}
