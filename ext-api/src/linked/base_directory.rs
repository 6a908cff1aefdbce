//! The `open_basedir` setting, which confines scripts to some directories.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use howdah_value::{Result, Str, cat};

use super::Host;

/// As many symbolic links as Linux follows in one path.
const MAX_LINKS: u32 = 40;
const PATH_MAX: usize = 4096;

#[derive(Default)]
struct Cached(Option<Str>);

/// Where a path leads, whether or not anything is there yet. `None` if that cannot be told.
pub fn physical_path(path: &Path) -> Option<PathBuf> {
    let mut place = if path.is_absolute() { PathBuf::new() } else { std::env::current_dir().ok()? };
    follow(&mut place, path, &mut 0).map(|()| place)
}

fn follow(place: &mut PathBuf, path: &Path, links: &mut u32) -> Option<()> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            // A recursive `mkdir` would create what the path passes through on its way back.
            Component::ParentDir if !place.exists() => return None,
            Component::ParentDir => drop(place.pop()),
            _ => {
                place.push(component);
                if let Ok(target) = place.read_link() {
                    *links = Some(*links + 1).filter(|&count| count <= MAX_LINKS)?;
                    place.pop();
                    follow(place, &target, links)?;
                }
            }
        }
    }
    Some(())
}

fn entries(list: &[u8]) -> impl Iterator<Item = &Path> {
    list.split(|&byte| byte == b':').filter(|entry| !entry.is_empty()).map(|entry| Path::new(OsStr::from_bytes(entry)))
}

impl dyn Host {
    fn base_directories(&mut self) -> Str {
        self.settings_state::<Cached>().0.clone().unwrap_or_else(|| {
            let list = self.setting("open_basedir").unwrap_or_default();
            self.settings_state::<Cached>().0.insert(list).clone()
        })
    }

    /// Whether `open_basedir` lets the script reach a path.
    pub fn is_within_reach(&mut self, path: &Path) -> bool {
        let list = self.base_directories();
        list.is_empty()
            || physical_path(path)
                .is_some_and(|place| entries(&list).filter_map(physical_path).any(|base| place.starts_with(base)))
    }

    /// As `is_within_reach`, with PHP's warning. Every builtin asks before it touches a path that a script gave.
    pub fn may_reach(&mut self, path: &Path) -> Result<bool> {
        if self.is_within_reach(path) {
            return Ok(true);
        }
        let (name, list) = (path.as_os_str().as_bytes(), self.base_directories());
        self.warn(if name.len() >= PATH_MAX {
            cat!("File name is longer than the maximum allowed path length on this platform (", PATH_MAX, "): ", name)
        } else {
            cat!("open_basedir restriction in effect. File(", name, ") is not within the allowed path(s): (", list, ")")
        })?;
        Ok(false)
    }

    /// The value to give `open_basedir` when a script asks for `list`, unless that would widen it. Entries are resolved
    /// now, so that no later `chdir` moves them.
    pub fn narrowed_base_directories(&mut self, list: &Str) -> Option<Str> {
        let is_confined = !self.base_directories().is_empty();
        let mut resolved = Vec::new();
        for entry in entries(list) {
            let climbs = entry.components().any(|component| component == Component::ParentDir);
            let place = physical_path(entry)?.into_os_string().into_encoded_bytes();
            // A colon would split the entry into others that were never checked.
            if is_confined && (climbs || !self.is_within_reach(entry)) || place.contains(&b':') {
                return None;
            }
            resolved.push(place);
        }
        (!resolved.is_empty() || !is_confined).then(|| Str::new(&resolved.join(&b':')))
    }
}
