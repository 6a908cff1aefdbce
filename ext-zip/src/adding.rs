//! Putting files into an archive, one at a time or by pattern.

use std::os::unix::ffi::OsStrExt;

use howdah_ext_api::loadable::{Array, Context, Result, Str, Value, cat};

use crate::libzip::{Content, Flags, Index, Place};
use crate::state::{Zip, absolute_path, as_path, until_nul, with};

const OVERWRITE: i64 = 8192;
const OPEN_FILE_NOW: i64 = 1 << 30;

/// Sets an entry's content, and remembers it as the last one added.
pub fn put(cx: &mut Context, this: Zip<'_>, place: Place<'_>, content: Content<'_>, flags: i64) -> Result<bool> {
    let index =
        with(cx, this, |archive| archive.put(place, content, flags as Flags).inspect(|_| archive.clear_error()))?;
    if let Place::New(_) = place {
        this.get_mut().last_added = index;
    }
    Ok(index.is_some())
}

/// The range is a start and a length.
pub fn put_file(
    cx: &mut Context,
    this: Zip<'_>,
    place: Place<'_>,
    path: &[u8],
    range: [i64; 2],
    flags: i64,
) -> Result<bool> {
    let Some(path) = absolute_path(cx, path)? else { return Ok(false) };
    with(cx, this, |_| ())?;
    if !as_path(path.as_bytes()).exists() {
        return cx.warn("No such file or directory").map(|()| false);
    }
    let is_opened_now = flags & OPEN_FILE_NOW != 0;
    let content = Content::File { path: &path, start: range[0] as u64, length: range[1], is_opened_now };
    put(cx, this, place, content, flags & !OPEN_FILE_NOW)
}

/// The files in a folder whose names match a regular expression.
pub fn matching_files(cx: &mut Context, pattern: &Str, folder: &Str) -> Result<Option<Array>> {
    let Some(folder_path) = absolute_path(cx, folder)? else { return Ok(None) };
    let Ok(listing) = as_path(folder_path.as_bytes()).read_dir() else { return Ok(None) };
    let mut names: Vec<_> = listing.flatten().filter(|it| !it.path().is_dir()).map(|it| it.file_name()).collect();
    names.sort_unstable();
    let mut paths = Array::new();
    for name in names {
        match cx.call_function("preg_match", &[pattern.into(), name.as_bytes().into()])?.as_int() {
            None => return cx.warn("Invalid expression").map(|()| None),
            Some(0) => {}
            Some(_) => paths.push(cat!(folder, "/", name.as_bytes())),
        }
    }
    Ok(Some(paths))
}

/// The options of `addGlob` and `addPattern`.
pub struct Batch {
    keeps_only_names: bool,
    removed_prefix: Option<Str>,
    added_prefix: Str,
    flags: i64,
    compression: Option<(i64, i64)>,
    encryption: Option<(i64, Option<Str>)>,
}

impl Batch {
    pub fn new(cx: &mut Context, options: &Array) -> Result<Self> {
        let integer = |cx: &mut Context, name| options.get(name).map(|value| value.to_int(cx)).transpose();
        let prefix = |cx: &mut Context, name| match typed(cx, options, name, "string", Value::into_str)? {
            Some(path) if path.is_empty() => {
                Err(cx.error("ValueError", cat!("Option \"", name, "\" must not be empty")))
            }
            path => Ok(path),
        };
        Ok(Self {
            keeps_only_names: options.get("remove_all_path").is_some_and(|value| value.to_bool()),
            compression: integer(cx, "comp_method")?.zip(integer(cx, "comp_flags")?.or(Some(0))),
            encryption: integer(cx, "enc_method")?.zip(Some(typed(
                cx,
                options,
                "enc_password",
                "string",
                Value::into_str,
            )?)),
            removed_prefix: prefix(cx, "remove_path")?,
            added_prefix: prefix(cx, "add_path")?.unwrap_or_default(),
            flags: typed(cx, options, "flags", "int", |value| value.as_int())?.unwrap_or(OVERWRITE),
        })
    }

    /// Gives the paths back if each was added.
    pub fn add(&self, cx: &mut Context, this: Zip<'_>, paths: Option<Array>) -> Result<Option<Array>> {
        for path in paths.iter().flat_map(Array::values).filter_map(Value::into_str) {
            let name = until_nul(&cat!(self.added_prefix, self.shorten(&path)));
            if !put_file(cx, this, Place::New(&name), &path, [0, 0], self.flags)? {
                return Ok(None);
            }
            let index = this.get().last_id() as Index;
            if !self.configure(cx, this, index)? {
                return Ok(None);
            }
        }
        Ok(paths)
    }

    fn shorten<'a>(&self, path: &'a [u8]) -> &'a [u8] {
        if self.keeps_only_names {
            return as_path(path).file_name().map_or(path, OsStrExt::as_bytes);
        }
        let rest = self.removed_prefix.as_ref().and_then(|prefix| path.strip_prefix(prefix.as_bytes()));
        rest.filter(|rest| !rest.is_empty()).map_or(path, |rest| rest.strip_prefix(b"/").unwrap_or(rest))
    }

    fn configure(&self, cx: &mut Context, this: Zip<'_>, index: Index) -> Result<bool> {
        with(cx, this, |archive| {
            self.compression.is_none_or(|(method, level)| archive.set_compression(index, method as i32, level as u32))
                && self.encryption.as_ref().is_none_or(|(method, password)| {
                    archive.set_encryption(index, *method as u16, password.as_deref().map(until_nul).as_deref())
                })
        })
    }
}

fn typed<T>(
    cx: &mut Context,
    options: &Array,
    name: &str,
    kind: &str,
    take: fn(Value) -> Option<T>,
) -> Result<Option<T>> {
    let Some(value) = options.get(name) else { return Ok(None) };
    if let Some(taken) = take(value.clone()) {
        return Ok(Some(taken));
    }
    let given = cx.call_function("get_debug_type", &[value])?.to_str(cx)?;
    Err(cx.error("TypeError", cat!("Option \"", name, "\" must be of type ", kind, ", ", given, " given")))
}
