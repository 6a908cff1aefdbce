//! Listing directories, and the working directory.

use std::io::SeekFrom;
use std::path::{Path, PathBuf};

use howdah_ext_api::linked::*;
use rustix::fs::{self, Dir, Mode, OFlags};

use crate::context::context_argument;
use crate::device::Device;
use crate::failure::{reason, refuse, warn_about};
use crate::handle::Handle;
use crate::handles::resource_or_false;
use crate::location::{Location, as_path, check_path, path_string};
use crate::open::Opened;
use crate::paths::PATH_MAX;
use crate::stream::{Origin, Stream};
use crate::wrapper::reachable_matches;

howdah_ext_api::declarations!("directories");

const SORT_ASCENDING: i64 = 0;
const SORT_NONE: i64 = 2;
const GLOB_ONLYDIR: i64 = 1 << 30;
/// PHP's flags for `glob`, beside the C library's.
const GLOB_FLAGS: [(i64, i32); 7] = [
    (4, libc::GLOB_ERR),
    (8, libc::GLOB_MARK),
    (16, libc::GLOB_NOCHECK),
    (32, libc::GLOB_NOSORT),
    (128, libc::GLOB_BRACE),
    (4096, libc::GLOB_NOESCAPE),
    (GLOB_ONLYDIR, 0),
];

/// The directory that was opened last, which functions fall back on when they are given none.
#[derive(Default)]
struct LastOpened(Value);

/// Where the process was before the request moved it.
#[derive(Default)]
struct OriginalDirectory(Option<PathBuf>);

impl Drop for OriginalDirectory {
    fn drop(&mut self) {
        // If it has gone, there is nowhere better to be.
        self.0.as_ref().map(std::env::set_current_dir);
    }
}

fn open_local(path: &Path) -> Opened {
    let directory = Dir::new(fs::open(path, OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?)?;
    Ok(Stream::new(Device::Directory(directory), Origin::Directory("dir"), "r".into(), None))
}

/// Opens a directory, whoever serves it.
pub fn open_directory(cx: &mut Context, name: &Str, context: Option<&Resource>) -> Result<Opened> {
    Location::argument(cx, name)?.open(cx, open_local, |cx, wrapper| wrapper.open_directory(cx, name, context))
}

fn open_or_warn(cx: &mut Context, name: &Str, context: Option<Resource>) -> Result<Opened> {
    let directory = open_directory(cx, name, context.as_ref())?;
    if let (Err(error), false) = (&directory, name.is_empty()) {
        warn_about(cx, name, &cat!("Failed to open directory: ", reason(error)))?;
    }
    Ok(directory)
}

/// The directory in a `$dir_handle` argument.
fn directory_argument(cx: &mut Context, value: &Value) -> Result<Handle> {
    let value = match value.view() {
        View::Resource(_) => value.clone(),
        View::Null => {
            let advice = "Passing null is deprecated, instead the last opened directory stream should be provided";
            cx.report(Level::DEPRECATED, advice)?;
            let last = cx.request_state::<LastOpened>().0.clone();
            Some(last).filter(|last| !last.is_null()).ok_or_else(|| cx.error("TypeError", "No resource supplied"))?
        }
        _ => return Err(cx.argument_type_error(1, "resource or null", value)),
    };
    let handle = Handle::argument(cx, 1, &value)?;
    if matches!(handle.peek().origin, Origin::Directory(_)) {
        return Ok(handle);
    }
    Err(cx.argument_exception("TypeError", 1, "must be a valid Directory resource"))
}

fn has_moved(cx: &mut Context, outcome: std::io::Result<()>) -> Result<bool> {
    let Err(error) = outcome else { return Ok(true) };
    refuse(cx, cat!(reason(&error), " (errno ", error.raw_os_error().unwrap_or(0), ")"))
}

impl Functions for Natives {
    fn opendir(cx: &mut Context, directory: &Str, context: &Value) -> Result<Value> {
        let context = context_argument(cx, 2, context)?;
        let stream = open_or_warn(cx, directory, context)?.ok();
        let resource = resource_or_false(cx, stream);
        if resource.as_resource().is_some() {
            cx.request_state::<LastOpened>().0 = resource.clone();
        }
        Ok(resource)
    }

    fn readdir(cx: &mut Context, dir_handle: &Value) -> Result<Option<Str>> {
        directory_argument(cx, dir_handle)?.next_name(cx)
    }

    fn rewinddir(cx: &mut Context, dir_handle: &Value) -> Result {
        directory_argument(cx, dir_handle)?.move_device(cx, SeekFrom::Start(0)).map(drop)
    }

    fn closedir(cx: &mut Context, dir_handle: &Value) -> Result {
        directory_argument(cx, dir_handle)?.close(cx)?;
        let last = &mut cx.request_state::<LastOpened>().0;
        if last.as_resource().is_some_and(|resource| !resource.is_open()) {
            last.take();
        }
        Ok(())
    }

    fn scandir(cx: &mut Context, directory: &Str, sorting_order: i64, context: &Value) -> Result<Option<Array>> {
        if directory.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        let context = context_argument(cx, 3, context)?;
        let mut names = match open_or_warn(cx, directory, context)? {
            Ok(stream) => Handle::from(stream).names(cx)?,
            Err(error) => return refuse(cx, cat!("(errno ", error.raw_os_error().unwrap_or(0), "): ", reason(&error))),
        };
        match sorting_order {
            SORT_ASCENDING => names.sort_unstable_by(|left, right| left.as_bytes().cmp(right)),
            SORT_NONE => {}
            _ => names.sort_unstable_by(|left, right| right.as_bytes().cmp(left)),
        }
        Ok(Some(names.into_iter().collect()))
    }

    fn glob(cx: &mut Context, pattern: &Str, flags: i64) -> Result<Option<Array>> {
        check_path(cx, 1, pattern)?;
        if pattern.len() >= PATH_MAX {
            return refuse(cx, cat!("Pattern exceeds the maximum allowed length of ", PATH_MAX, " characters"));
        }
        let given = GLOB_FLAGS.into_iter().filter(|(flag, _)| flags & flag != 0);
        let (known, native) = given.fold((0, 0), |all, flag| (all.0 | flag.0, all.1 | flag.1));
        if known != flags {
            return refuse(cx, "At least one of the passed flags is invalid or not supported on this platform");
        }
        let is_wanted = |path: &&[u8]| flags & GLOB_ONLYDIR == 0 || as_path(path).is_dir();
        Ok(reachable_matches(cx, pattern, native)
            .map(|paths| paths.iter().map(Vec::as_slice).filter(is_wanted).collect()))
    }

    fn getcwd(_: &mut Context) -> Result<Option<Str>> {
        Ok(std::env::current_dir().ok().map(path_string))
    }

    fn chdir(cx: &mut Context, directory: &Str) -> Result<bool> {
        check_path(cx, 1, directory)?;
        if !cx.may_reach(as_path(directory))? {
            return Ok(false);
        }
        let original = &mut cx.request_state::<OriginalDirectory>().0;
        *original = original.take().or_else(|| std::env::current_dir().ok());
        has_moved(cx, std::env::set_current_dir(as_path(directory)))
    }

    fn chroot(cx: &mut Context, directory: &Str) -> Result<bool> {
        check_path(cx, 1, directory)?;
        // A server's worker would keep the root for other requests.
        if cx.constant(b"PHP_SAPI")?.and_then(Value::into_str).is_none_or(|sapi| *sapi != *b"cli") {
            return refuse(cx, "Only the command line may change its root");
        }
        crate::canonical::forget(cx);
        has_moved(cx, std::os::unix::fs::chroot(as_path(directory)).and_then(|()| std::env::set_current_dir("/")))
    }

    fn dir(cx: &mut Context, directory: &Str, context: &Value) -> Result<Option<Object>> {
        let handle = Self::opendir(cx, directory, context)?;
        if handle.as_resource().is_none() {
            return Ok(None);
        }
        let class = cx.class("Directory")?;
        let object = cx.instantiate(class)?;
        cx.set_property(&object, &"path".into(), directory.into(), Some(class))?;
        cx.set_property(&object, &"handle".into(), handle, Some(class))?;
        Ok(Some(object))
    }
}

/// The resource that a `Directory` stands for.
fn open_handle(cx: &mut Context, this: &Object) -> Result<Value> {
    let handle = cx.get_property(this, &"handle".into(), None)?;
    if handle.as_resource().is_some_and(Resource::is_open) {
        return Ok(handle);
    }
    Err(cx.error("TypeError", cat!(cx.function_name(), "(): cannot use Directory resource after it has been closed")))
}

impl DirectoryMethods for Natives {
    fn close(cx: &mut Context, this: &Object) -> Result {
        open_handle(cx, this).and_then(|handle| Self::closedir(cx, &handle))
    }

    fn rewind(cx: &mut Context, this: &Object) -> Result {
        open_handle(cx, this).and_then(|handle| Self::rewinddir(cx, &handle))
    }

    fn read(cx: &mut Context, this: &Object) -> Result<Option<Str>> {
        open_handle(cx, this).and_then(|handle| Self::readdir(cx, &handle))
    }
}
