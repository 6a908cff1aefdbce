//! The canonical form of a path. As in PHP, `realpath` remembers its answers for a while; here no longer than a request.

use std::io;
use std::path::{Component, Path, PathBuf};

use howdah_ext_api::linked::{Array, Context, Key, Result, StoredPath, Str, Value};
use rustix::fs::{CWD, Mode, OFlags, ResolveFlags, openat2};
use rustix::io::Errno;
use rustix::time::{ClockId, clock_gettime};

use crate::location::{as_path, check_path, path_string};

howdah_ext_api::declarations!("canonical");

/// What absolute paths have led to. All are forgotten at once, when the oldest has expired.
#[derive(Default)]
struct Remembered {
    paths: Array,
    bytes: usize,
    expires: i64,
}

/// What is counted for an entry besides its two paths.
const ENTRY_BYTES: usize = 56;
const MAX_BYTES: usize = 4 << 20;

fn now() -> i64 {
    clock_gettime(ClockId::RealtimeCoarse).tv_sec
}

/// Forgets what `realpath` has found, as after a change that may have made it untrue.
pub(crate) fn forget(cx: &mut Context) {
    *cx.request_state() = Remembered::default();
}

#[inline(always)]
fn recall(cx: &mut Context, path: &Str) -> Option<Str> {
    let remembered = cx.request_state::<Remembered>();
    remembered.paths.get(Key::Str(path)).filter(|_| now() < remembered.expires)?.as_str().cloned()
}

fn remember(cx: &mut Context, path: &Str, found: &Str) {
    let number = |name| Value::from(cx.setting(name)).to_int_silently();
    if !path.starts_with(b"/") || number("realpath_cache_size") == 0 {
        return;
    }
    let (lifetime, now) = (number("realpath_cache_ttl"), now());
    let remembered = cx.request_state::<Remembered>();
    if now >= remembered.expires || remembered.bytes > MAX_BYTES {
        *remembered = Remembered { expires: now.saturating_add(lifetime), ..Remembered::default() };
    }
    remembered.paths.set(Key::Str(path), found);
    remembered.bytes += ENTRY_BYTES + path.len() + found.len();
}

#[inline(never)]
fn resolve(cx: &mut Context, name: &Str) -> Result<Option<Str>> {
    check_path(cx, 1, name)?;
    let path = as_path(if name.is_empty() { b"." } else { name });
    Ok(match cx.stored_path(path).map(Some).or_else(|| cx.known_path(path)) {
        Some(known) => known.map(|(StoredPath::File(path) | StoredPath::Folder(path))| path_string(path)),
        None => canonical(path).ok().map(path_string).inspect(|found| remember(cx, name, found)),
    })
}

impl Functions for Natives {
    fn realpath(cx: &mut Context, path: &Str) -> Result<Option<Str>> {
        let found = recall(cx, path).map_or_else(|| resolve(cx, path), |found| Ok(Some(found)))?;
        found.map_or(Ok(None), |found| Ok(cx.may_reach(as_path(&found))?.then_some(found)))
    }

    #[inline(always)]
    fn clearstatcache(cx: &mut Context, clear_realpath_cache: bool, filename: &Str) -> Result {
        if !filename.is_empty() {
            check_path(cx, 2, filename)?;
        }
        if clear_realpath_cache && filename.is_empty() {
            forget(cx);
        } else if clear_realpath_cache {
            // The name may be that of a folder on the way to a path, or to where that led.
            let paths = &mut cx.request_state::<Remembered>().paths;
            let is_through =
                |path: &Value| path.as_str().is_some_and(|path| as_path(path).starts_with(as_path(filename)));
            let stale = paths.iter().filter(|(path, found)| is_through(&path.to_value()) || is_through(found));
            for path in stale.map(|(path, _)| path.to_str()).collect::<Vec<_>>() {
                paths.remove(Key::Str(&path));
            }
        }
        Ok(())
    }

    fn realpath_cache_size(cx: &mut Context) -> Result<i64> {
        Ok(cx.request_state::<Remembered>().bytes as i64)
    }

    fn realpath_cache_get(cx: &mut Context) -> Result<Array> {
        let (remembered, mut entries) = (cx.request_state::<Remembered>(), Array::new());
        for (path, found) in &remembered.paths {
            let is_folder = found.as_str().is_some_and(|found| as_path(found).is_dir());
            let entry = Array::record([
                ("key", Value::int(path.to_str().hash_code().into())),
                ("is_dir", is_folder.into()),
                ("realpath", found.clone()),
                ("expires", remembered.expires.into()),
            ]);
            entries.set(path, entry);
        }
        Ok(entries)
    }
}

/// As [`Path::canonicalize`], which asks about each component. Most paths have no link, and one call can show that.
fn canonical(path: &Path) -> io::Result<PathBuf> {
    let flags = OFlags::PATH | OFlags::CLOEXEC;
    match path.is_absolute().then(|| openat2(CWD, path, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS)) {
        Some(Ok(_)) => {}
        Some(Err(missing @ (Errno::NOENT | Errno::NOTDIR))) => return Err(missing.into()),
        _ => return path.canonicalize(),
    }
    let mut plain = PathBuf::with_capacity(path.as_os_str().len());
    for component in path.components() {
        match component {
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(component),
        }
    }
    Ok(plain)
}
