//! Taking entries out of an archive: to strings, streams and files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use howdah_ext_api::loadable::{Context, Level, Result, Str, Value, View, cat};
use howdah_ext_api::reason;

use crate::libzip::{Archive, Flags, Index};
use crate::state::{Zip, absolute_path, as_path, until_nul, with};

const BUFFER: usize = 1 << 16;

/// At most `length` bytes of an entry, or all of it if that is not positive.
pub fn to_string(cx: &mut Context, this: Zip<'_>, index: Index, length: i64, flags: Flags) -> Result<Option<Str>> {
    let Some(size) = with(cx, this, |archive| archive.stat(index, flags).map(|stat| stat.size))? else {
        return Ok(None);
    };
    if size == 0 {
        return Ok(Some(Str::default()));
    }
    // Compressed data can be a little longer than what it stands for.
    let limit = if length > 0 { size.saturating_mul(2).saturating_add(1024).min(length as u64) } else { size };
    let mut data = Vec::with_capacity(cx.reserve(limit as usize, 1)?);
    with(cx, this, |archive| {
        let is_read = archive.read(index, flags)?.take(limit).read_to_end(&mut data).is_ok();
        Some(if is_read { Str::new(&data) } else { Str::default() })
    })
}

/// A stream that holds a copy of an entry, and so outlives the archive. A large one spills to a temporary file.
pub fn to_stream(cx: &mut Context, this: Zip<'_>, index: Index, flags: Flags) -> Result<Value> {
    let stream = cx.call_function("fopen", &["php://temp".into(), "w+b".into()])?;
    // Writing may run an error handler, which must not find the archive in the middle of a read.
    with(cx, this, |_| ())?;
    let archive = this.get_mut().archive.take();
    let is_copied = archive.as_ref().and_then(|it| it.read(index, flags)).map(|entry| copy(cx, entry, &stream));
    this.get_mut().archive = archive;
    if is_copied.transpose()? != Some(true) {
        return Ok(Value::FALSE);
    }
    cx.call_function("rewind", std::slice::from_ref(&stream)).map(|_| stream)
}

fn copy(cx: &mut Context, mut entry: impl Read, stream: &Value) -> Result<bool> {
    let mut buffer = vec![0; BUFFER];
    loop {
        let length = match entry.read(&mut buffer) {
            Ok(length @ 1..) => length,
            end => return Ok(end.is_ok()),
        };
        if cx.call_function("fwrite", &[stream.clone(), buffer[..length].into()])?.as_int() != Some(length as i64) {
            return Ok(false);
        }
    }
}

/// Extracts one named entry, a list of them, or for null all.
pub fn to_folder(cx: &mut Context, this: Zip<'_>, folder: &Str, selection: &Value) -> Result<bool> {
    let count = with(cx, this, |archive| archive.count())?;
    if folder.is_empty() {
        return Ok(false);
    }
    let Some(folder) = absolute_path(cx, folder)? else { return Ok(false) };
    let folder = as_path(folder.as_bytes());
    if let Err(error) = fs::create_dir_all(folder) {
        return cx.warn(reason(&error)).map(|()| false);
    }
    let indices: Vec<_> = with(cx, this, |archive| {
        let locate = |name: &Str| archive.locate(&until_nul(name), 0);
        match selection.view() {
            View::Str(name) => vec![locate(name)],
            View::Array(names) if names.is_empty() => vec![None],
            View::Array(names) => names.values().filter_map(Value::into_str).map(|name| locate(&name)).collect(),
            _ => (0..count as Index).map(Some).collect(),
        }
    })?;
    for index in indices {
        if !index.map_or(Ok(false), |index| to_file(cx, this, index, folder))? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn to_file(cx: &mut Context, this: Zip<'_>, index: Index, folder: &Path) -> Result<bool> {
    let Some(name) = with(cx, this, |archive| archive.name(index, 0).map(<[u8]>::to_vec))? else { return Ok(false) };
    let path = folder.join(confined(&name));
    if !cx.may_reach(path.as_os_str().as_bytes())? {
        return Ok(false);
    }
    let is_folder = name.ends_with(b"/");
    if let Err(error) = fs::create_dir_all(if is_folder { &path } else { path.parent().unwrap_or(folder) }) {
        return cx.warn(reason(&error)).map(|()| false);
    }
    match with(cx, this, |archive| if is_folder { Ok(true) } else { write(archive, index, &path) })? {
        Ok(is_written) => Ok(is_written),
        Err(error) => {
            let (function, path) = (cx.function_name(), path.as_os_str().as_bytes());
            let message = cat!(function, "(", path, "): Failed to open stream: ", reason(&error));
            cx.raise(Level::WARNING, &message).map(|()| false)
        }
    }
}

/// Fails if the file cannot be made, and gives false if it cannot be filled.
fn write(archive: &Archive, index: Index, path: &Path) -> io::Result<bool> {
    let (Some(stat), Some(mut entry)) = (archive.stat(index, 0), archive.read(index, 0)) else { return Ok(false) };
    let mut file = BufWriter::with_capacity(BUFFER, File::create(path)?);
    let (Ok(_), Ok(file)) = (io::copy(&mut entry, &mut file), file.into_inner()) else { return Ok(false) };
    // A file that belongs to someone else keeps its time, and is extracted all the same.
    _ = file.set_modified(UNIX_EPOCH + Duration::from_secs(stat.modified.max(0) as u64));
    Ok(true)
}

/// An entry's name as a path that cannot leave the folder it is joined to.
fn confined(name: &[u8]) -> PathBuf {
    let mut path = PathBuf::new();
    for component in as_path(name).components() {
        match component {
            Component::Normal(part) => path.push(part),
            Component::ParentDir => _ = path.pop(),
            Component::RootDir | Component::CurDir | Component::Prefix(_) => {}
        }
    }
    path
}
