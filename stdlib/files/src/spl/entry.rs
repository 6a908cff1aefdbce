//! The state that `SplFileInfo` and all its subclasses share.

use howdah_ext_api::linked::*;

use super::file::OpenFile;
use super::listing::Listing;

/// A path, and the listing or stream that a subclass has opened there.
#[derive(Default)]
pub struct Entry {
    /// `None` until a constructor has run. In a listing it is the current entry's, and empty past the end.
    pub pathname: Option<Str>,
    /// What `getPath` gives.
    pub directory: Str,
    pub info_class: Option<Class>,
    pub file_class: Option<Class>,
    pub listing: Option<Box<Listing>>,
    pub file: Option<Box<OpenFile>>,
}

impl NativeState for Entry {
    fn duplicate(&self) -> Option<Self> {
        let (pathname, directory, listing) = (self.pathname.clone(), self.directory.clone(), self.listing.clone());
        self.file.is_none().then_some(Self { pathname, directory, listing, file: None, ..*self })
    }
}

impl Entry {
    pub fn set_pathname(&mut self, name: &Str) {
        let end = name.iter().rposition(|&byte| byte != b'/').map_or(name.len().min(1), |last| last + 1);
        self.directory = name.slice(..memchr::memrchr(b'/', &name[..end]).unwrap_or(0));
        self.pathname = Some(name.slice(..end));
    }

    pub fn file_name(&self) -> Str {
        match (&self.listing, self.pathname.clone().unwrap_or_default()) {
            (Some(listing), _) => listing.name(),
            (None, path) if (1..path.len()).contains(&self.directory.len()) => path.slice(self.directory.len() + 1..),
            (None, path) => path,
        }
    }
}

/// The receiver of a method of any of these classes.
pub type Receiver<'a> = This<'a, Entry>;

/// Throws because a subclass's constructor did not call the library's.
#[cold]
pub fn uninitialised(cx: &mut Context) -> Throw {
    cx.error("Error", "Object not initialized")
}

pub fn pathname(cx: &mut Context, this: Receiver<'_>) -> Result<Str> {
    let pathname = this.get().pathname.clone();
    pathname.ok_or_else(|| uninitialised(cx))
}

/// A new object of `class`, or else of the named builtin one, that uses the same classes as `this`.
pub fn spawn(
    cx: &mut Context,
    this: Receiver<'_>,
    class: Option<Class>,
    builtin: &str,
    arguments: &[Value],
) -> Result<Object> {
    let class = class.map_or_else(|| cx.class(builtin), Ok)?;
    let object = cx.instantiate(class)?;
    if let Some(spawned) = Receiver::of(&object) {
        let (mut spawned, source) = (spawned.get_mut(), this.get());
        (spawned.info_class, spawned.file_class) = (source.info_class, source.file_class);
    }
    cx.call_method(&object, "__construct", arguments)?;
    Ok(object)
}
