//! `glob://`: a directory of the paths that match a pattern.

use howdah_ext_api::linked::*;

use super::Wrapper;
use crate::c_library;
use crate::driver::NameList;
use crate::location::as_path;
use crate::open::Opened;
use crate::paths::base_name;
use crate::stream::{Origin, Stream};

pub struct Glob;

/// The paths that match, less those outside `open_basedir`. The flags are the C library's.
pub fn reachable_matches(cx: &mut Context, pattern: &[u8], flags: i32) -> Option<Vec<Vec<u8>>> {
    let mut paths = c_library::glob(pattern, flags)?;
    paths.retain(|path| cx.is_within_reach(as_path(path)));
    Some(paths)
}

impl Wrapper for Glob {
    fn label(&self) -> &'static str {
        "glob"
    }

    fn open_directory(&self, cx: &mut Context, url: &Str, _: Option<&Resource>) -> Result<Opened> {
        let paths = reachable_matches(cx, &url["glob://".len()..], 0).unwrap_or_default();
        let names: NameList = paths.iter().map(|path| Str::new(base_name(path))).collect();
        Ok(Ok(Stream::driven(names, Origin::Directory("glob"), b"r")))
    }
}
