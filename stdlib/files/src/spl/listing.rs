//! `DirectoryIterator` and its subclasses.

use std::cell::RefMut;
use std::io;

use howdah_ext_api::linked::*;
use rustix::fs::FileType;

use super::entry::{Entry, Receiver, pathname, spawn, uninitialised};
use super::info::{existing_pathname, info_for};
use crate::device::Device;
use crate::directories::open_directory;
use crate::failure::reason;
use crate::handle::Handle;
use crate::location::check_path;
use crate::status::{Links, has_type};
use crate::wrapper::reachable_matches;

howdah_ext_api::declarations!("spl/listing");

const CURRENT_AS_SELF: i64 = 16;
const CURRENT_AS_PATHNAME: i64 = 32;
const CURRENT_MODE_MASK: i64 = 240;
const KEY_AS_FILENAME: i64 = 256;
const SKIP_DOTS: i64 = 4096;
const FOLLOW_SYMLINKS: i64 = 16384;
const PUBLIC_FLAGS: i64 = 0x7ff0;

#[derive(Clone)]
struct Item {
    directory: Str,
    name: Str,
    /// Saves a system call for each entry of a recursive walk, where the file system tells.
    kind: FileType,
}

/// A directory's entries, or a pattern's matches. They are read at once, so a deep walk holds no descriptors.
#[derive(Clone, Default)]
pub struct Listing {
    /// The directory, or a `glob://` URL.
    source: Str,
    pub pattern: Option<Str>,
    items: Vec<Item>,
    index: usize,
    flags: i64,
    /// The way here from the root of a recursive walk.
    pub sub_path: Str,
}

fn is_dot(name: &[u8]) -> bool {
    matches!(name, b"." | b"..")
}

impl Listing {
    pub fn name(&self) -> Str {
        self.items.get(self.index).map(|item| item.name.clone()).unwrap_or_default()
    }

    fn sub_pathname(&self) -> Str {
        if self.sub_path.is_empty() { self.name() } else { Str::concat(&[&self.sub_path, b"/", &self.name()]) }
    }
}

/// The entries of a directory, or the matches of a `glob://` URL.
fn read_items(cx: &mut Context, source: &Str, flags: i64) -> Result<io::Result<Vec<Item>>> {
    let item = |name, kind| Item { directory: source.clone(), name, kind };
    let mut items = Vec::new();
    if let Some(pattern) = source.strip_prefix(b"glob://") {
        items.extend(reachable_matches(cx, pattern, 0).unwrap_or_default().iter().map(|path| {
            let slash = memchr::memrchr(b'/', path);
            let (directory, name) = (&path[..slash.unwrap_or(0)], &path[slash.map_or(0, |slash| slash + 1)..]);
            Item { directory: directory.into(), name: name.into(), kind: FileType::Unknown }
        }));
    } else {
        let mut stream = match open_directory(cx, source, None)? {
            Ok(stream) => stream,
            Err(error) => return Ok(Err(error)),
        };
        if let Device::Directory(directory) = &mut stream.device {
            let entries = directory.map_while(std::result::Result::ok);
            items.extend(entries.map(|entry| item(entry.file_name().to_bytes().into(), entry.file_type())));
        } else {
            items.extend(Handle::from(stream).names(cx)?.into_iter().map(|name| item(name, FileType::Unknown)));
        }
    }
    items.retain(|item| flags & SKIP_DOTS == 0 || !is_dot(&item.name));
    Ok(Ok(items))
}

fn listing<'a>(cx: &mut Context, this: Receiver<'a>) -> Result<RefMut<'a, Listing>> {
    RefMut::filter_map(this.get_mut(), |entry| entry.listing.as_deref_mut()).ok().ok_or_else(|| uninitialised(cx))
}

/// Makes the item at `index` the one that the inherited methods describe.
fn move_to(this: Receiver<'_>, index: usize) {
    let entry = &mut *this.get_mut();
    let Some(listing) = &mut entry.listing else { return };
    listing.index = index;
    entry.pathname = Some(listing.items.get(index).map_or_else(Str::empty, |Item { directory, name, .. }| {
        entry.directory = directory.clone();
        if directory.is_empty() { name.clone() } else { Str::concat(&[directory, b"/", name]) }
    }));
}

fn open(cx: &mut Context, this: Receiver<'_>, name: &Str, flags: i64) -> Result {
    check_path(cx, 1, name)?;
    if name.is_empty() {
        return Err(cx.argument_error(1, "must not be empty"));
    }
    if this.get().listing.is_some() {
        return Err(cx.error("Error", "Directory object is already initialized"));
    }
    let source = name.slice(..name.len() - usize::from(name.len() > 1 && name.ends_with(b"/")));
    let pattern = name.starts_with(b"glob://").then(|| source.clone());
    let items = read_items(cx, &source, flags)?.map_err(|error| {
        let message = cat!(cx.function_name(), "(", name, "): Failed to open directory: ", reason(&error));
        cx.error("UnexpectedValueException", message)
    })?;
    let listing = Listing { source, pattern, items, flags, ..Listing::default() };
    if listing.pattern.is_none() {
        this.get_mut().directory = listing.source.clone();
    }
    this.get_mut().listing = Some(Box::new(listing));
    move_to(this, 0);
    Ok(())
}

impl DirectoryIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Receiver<'_>, directory: &Str) -> Result {
        open(cx, this, directory, CURRENT_AS_SELF)
    }

    fn get_filename(cx: &mut Context, this: Receiver<'_>) -> Result<Str> {
        Ok(listing(cx, this)?.name())
    }

    fn is_dot(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
        Ok(is_dot(&listing(cx, this)?.name()))
    }

    fn rewind(cx: &mut Context, this: Receiver<'_>) -> Result {
        // A directory that has gone since it was opened lists as empty.
        let (source, flags) = listing(cx, this).map(|listing| (listing.source.clone(), listing.flags))?;
        let items = read_items(cx, &source, flags)?.unwrap_or_default();
        listing(cx, this)?.items = items;
        move_to(this, 0);
        Ok(())
    }

    fn valid(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
        listing(cx, this).map(|listing| listing.index < listing.items.len())
    }

    fn key(cx: &mut Context, this: Receiver<'_>) -> Result<Value> {
        Ok(listing(cx, this)?.index.into())
    }

    fn next(cx: &mut Context, this: Receiver<'_>) -> Result {
        let index = listing(cx, this)?.index;
        move_to(this, index + 1);
        Ok(())
    }

    fn seek(cx: &mut Context, this: Receiver<'_>, offset: i64) -> Result {
        let index = |cx: &mut Context| listing(cx, this).map(|listing| listing.index as i64);
        if index(cx)? > offset {
            cx.call_method(this.object(), "rewind", &[])?;
        }
        while index(cx)? < offset {
            if !cx.call_method(this.object(), "valid", &[])?.to_bool() {
                return Err(cx.error("OutOfBoundsException", cat!("Seek position ", offset, " is out of range")));
            }
            cx.call_method(this.object(), "next", &[])?;
        }
        Ok(())
    }
}

impl FilesystemIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Receiver<'_>, directory: &Str, flags: i64) -> Result {
        open(cx, this, directory, flags)
    }

    fn key(cx: &mut Context, this: Receiver<'_>) -> Result<Str> {
        if Self::get_flags(cx, this)? & KEY_AS_FILENAME != 0 { Ok(this.get().file_name()) } else { pathname(cx, this) }
    }

    fn current(cx: &mut Context, this: Receiver<'_>) -> Result<Value> {
        match Self::get_flags(cx, this)? & CURRENT_MODE_MASK {
            0 => existing_pathname(cx, this).and_then(|path| info_for(cx, this, None, path)).map(Value::from),
            mode if mode & CURRENT_AS_PATHNAME != 0 => pathname(cx, this).map(Value::from),
            _ => Ok(this.object().into()),
        }
    }

    fn get_flags(cx: &mut Context, this: Receiver<'_>) -> Result<i64> {
        Ok(listing(cx, this)?.flags & PUBLIC_FLAGS)
    }

    fn set_flags(cx: &mut Context, this: Receiver<'_>, flags: i64) -> Result {
        listing(cx, this).map(|mut listing| listing.flags = flags & PUBLIC_FLAGS)
    }
}

impl RecursiveDirectoryIteratorMethods for Natives {
    fn has_children(cx: &mut Context, this: Receiver<'_>, allow_links: bool) -> Result<bool> {
        let path = pathname(cx, this)?;
        let listing = listing(cx, this)?;
        let links = if allow_links || listing.flags & FOLLOW_SYMLINKS != 0 { Links::Follow } else { Links::Inspect };
        let kind = listing.items.get(listing.index).filter(|item| !is_dot(&item.name)).map(|item| item.kind);
        drop(listing);
        match kind {
            Some(FileType::Symlink | FileType::Unknown) => has_type(cx, &path, links, FileType::Directory),
            kind => Ok(kind == Some(FileType::Directory)),
        }
    }

    fn get_children(cx: &mut Context, this: Receiver<'_>) -> Result<Object> {
        let (flags, sub_path) = listing(cx, this).map(|listing| (listing.flags, listing.sub_pathname()))?;
        let (class, path) = (cx.class_of(this.object()), pathname(cx, this)?);
        let children = spawn(cx, this, Some(class), "RecursiveDirectoryIterator", &[path.into(), flags.into()])?;
        if let Some(listing) =
            Receiver::of(&children).map(This::get_mut).as_mut().and_then(|entry| entry.listing.as_mut())
        {
            listing.sub_path = sub_path;
        }
        Ok(children)
    }

    fn get_sub_path(cx: &mut Context, this: Receiver<'_>) -> Result<Str> {
        Ok(listing(cx, this)?.sub_path.clone())
    }

    fn get_sub_pathname(cx: &mut Context, this: Receiver<'_>) -> Result<Str> {
        Ok(listing(cx, this)?.sub_pathname())
    }
}

impl GlobIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Receiver<'_>, pattern: &Str, flags: i64) -> Result {
        let scheme: &[u8] = if pattern.is_empty() || pattern.starts_with(b"glob://") { b"" } else { b"glob://" };
        open(cx, this, &Str::concat(&[scheme, pattern]), flags)
    }

    fn count(cx: &mut Context, this: Receiver<'_>) -> Result<i64> {
        Ok(listing(cx, this)?.items.len() as i64)
    }
}
