//! The state of a `ZipArchive`, from opening to closing, and the checks that its methods share.

use std::ffi::{CString, OsStr};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use howdah_ext_api::loadable::{Array, Callable, Context, NativeState, Result, Str, This, Tracer, Value};

use crate::libzip::{Archive, Error, Flags, Index, Observer};

pub type Zip<'a> = This<'a, State>;

/// Lives in each `ZipArchive`.
#[derive(Default)]
pub struct State {
    pub archive: Option<Archive>,
    pub path: CString,
    /// How the last closing went.
    pub closing_error: Error,
    pub last_added: Option<Index>,
    pub on_progress: Option<(f64, Callable)>,
    pub on_cancel: Option<Callable>,
}

impl State {
    pub fn error(&self) -> Error {
        self.archive.as_ref().map_or(self.closing_error, Archive::error)
    }

    pub fn count(&self) -> i64 {
        self.archive.as_ref().map_or(0, Archive::count)
    }

    pub fn last_id(&self) -> i64 {
        self.last_added.map_or(-1, |index| index as i64)
    }

    pub fn comment(&self) -> Str {
        self.archive.as_ref().and_then(|archive| archive.comment(0)).unwrap_or_default().into()
    }
}

impl NativeState for State {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.on_progress.iter().map(|(_, it)| it).chain(&self.on_cancel).for_each(|callable| callable.trace(tracer));
    }

    fn shown_properties(&self) -> Option<Array> {
        let mut properties = Array::new();
        properties.set("lastId", self.last_id());
        properties.set("status", self.error().zip);
        properties.set("statusSys", self.error().system);
        properties.set("numFiles", self.count());
        properties.set("filename", self.path.as_bytes());
        properties.set("comment", self.comment());
        Some(properties)
    }
}

/// An archive that the script never closed is written all the same.
impl Drop for State {
    fn drop(&mut self) {
        _ = self.archive.take().map(|archive| archive.close(None));
    }
}

/// Takes libzip's callbacks to the script's. Once one has thrown, the writing is cancelled.
struct Watcher<'a> {
    cx: &'a mut Context,
    on_progress: Option<Callable>,
    on_cancel: Option<Callable>,
    outcome: Result,
}

impl Observer for Watcher<'_> {
    fn progress(&mut self, fraction: f64) {
        if let (Some(callable), Ok(())) = (&self.on_progress, &self.outcome) {
            self.outcome = self.cx.call(callable, &[fraction.into()]).map(drop);
        }
    }

    fn wants_to_cancel(&mut self) -> bool {
        let (Some(callable), Ok(())) = (&self.on_cancel, &self.outcome) else { return self.outcome.is_err() };
        match self.cx.call(callable, &[]).and_then(|answer| answer.to_int(self.cx)) {
            Ok(answer) => answer != 0,
            Err(throw) => {
                self.outcome = Err(throw);
                true
            }
        }
    }
}

/// Writes the archive, if one is open. Its callbacks already see the object as closed.
pub fn close(cx: &mut Context, this: Zip<'_>) -> Result<Option<Error>> {
    let mut state = this.get_mut();
    let Some(archive) = state.archive.take() else { return Ok(None) };
    let ((step, on_progress), on_cancel) = (state.on_progress.take().unzip(), state.on_cancel.take());
    state.path = CString::default();
    drop(state);

    let mut watcher = Watcher { cx, on_progress, on_cancel, outcome: Ok(()) };
    let error = archive.close(Some((step.unwrap_or(1.0), &mut watcher))).err();
    this.get_mut().closing_error = error.unwrap_or_default();
    watcher.outcome?;
    cx.call_function("clearstatcache", &[Value::TRUE])?;
    Ok(error)
}

/// Does something with the open archive, or throws.
pub fn with<T>(cx: &mut Context, this: Zip<'_>, action: impl FnOnce(&mut Archive) -> T) -> Result<T> {
    let result = this.get_mut().archive.as_mut().map(action);
    result.ok_or_else(|| cx.error("ValueError", "Invalid or uninitialized Zip object"))
}

/// The index of the entry that a first argument names.
pub fn locate(cx: &mut Context, this: Zip<'_>, name: &Str, flags: i64) -> Result<Option<i64>> {
    let index = with(cx, this, |archive| archive.locate(&until_nul(name), flags as Flags))?;
    check_not_empty(cx, 1, name)?;
    Ok(index.map(|index| index as i64))
}

pub fn check_not_empty(cx: &mut Context, position: usize, text: &[u8]) -> Result {
    if text.is_empty() { Err(cx.argument_error(position, "must not be empty")) } else { Ok(()) }
}

pub fn check_no_nul(cx: &mut Context, position: usize, text: &[u8]) -> Result {
    if text.contains(&0) { Err(cx.argument_error(position, "must not contain any null bytes")) } else { Ok(()) }
}

/// What C sees of a string.
pub fn until_nul(text: &[u8]) -> CString {
    CString::new(text.split(|&byte| byte == 0).next().unwrap_or_default()).unwrap_or_default()
}

pub fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

/// A first argument as a path that survives a `chdir`, if the script may use it.
pub fn absolute_path(cx: &mut Context, path: &[u8]) -> Result<Option<CString>> {
    check_no_nul(cx, 1, path)?;
    check_not_empty(cx, 1, path)?;
    if !cx.may_reach(path)? {
        return Ok(None);
    }
    let absolute = as_path(path).canonicalize().or_else(|_| std::path::absolute(as_path(path)));
    Ok(absolute.ok().and_then(|path| CString::new(path.into_os_string().into_vec()).ok()))
}
