//! Paths as text. Nothing here touches the file system.

use howdah_ext_api::linked::*;

use crate::c_library;
use crate::failure::refuse;
use crate::location::check_path;

howdah_ext_api::declarations!("paths");

/// The length of the shortest path that the system refuses.
pub const PATH_MAX: usize = 4096;
const PATHINFO_ALL: i64 = 15;

fn without_trailing_slashes(path: &[u8]) -> &[u8] {
    &path[..path.iter().rposition(|&byte| byte != b'/').map_or(0, |last| last + 1)]
}

/// The last component of a path.
pub fn base_name(path: &[u8]) -> &[u8] {
    let path = without_trailing_slashes(path);
    &path[memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1)..]
}

fn parent(path: &[u8]) -> &[u8] {
    let trimmed = without_trailing_slashes(path);
    match memchr::memrchr(b'/', trimmed).map(|slash| without_trailing_slashes(&trimmed[..slash])) {
        _ if path.is_empty() => path,
        None if !trimmed.is_empty() => b".",
        None | Some([]) => b"/",
        Some(parent) => parent,
    }
}

impl Functions for Natives {
    fn basename(_: &mut Context, path: &Str, suffix: &Str) -> Result<Str> {
        let name = base_name(path);
        Ok(name.strip_suffix(suffix.as_bytes()).filter(|stem| !stem.is_empty()).unwrap_or(name).into())
    }

    fn dirname(cx: &mut Context, path: &Str, levels: i64) -> Result<Str> {
        if levels < 1 {
            return Err(cx.argument_error(2, "must be greater than or equal to 1"));
        }
        let levels = (levels as usize).min(path.len());
        Ok((0..levels).fold(path.as_bytes(), |path, _| parent(path)).into())
    }

    fn pathinfo(_: &mut Context, path: &Str, flags: i64) -> Result<Value> {
        let name = base_name(path);
        let dot = memchr::memrchr(b'.', name);
        let parts = [
            ("dirname", Some(parent(path)).filter(|parent| !parent.is_empty())),
            ("basename", Some(name)),
            ("extension", dot.map(|dot| &name[dot + 1..])),
            ("filename", Some(&name[..dot.unwrap_or(name.len())])),
        ];
        let wanted = parts.into_iter().enumerate().filter(|(bit, _)| flags >> bit & 1 != 0);
        let mut wanted = wanted.filter_map(|(_, (key, part))| Some((key, part?)));
        if flags != PATHINFO_ALL {
            return Ok(wanted.next().unwrap_or_default().1.into());
        }
        let mut information = Array::with_capacity(parts.len());
        wanted.for_each(|(key, part)| *information.data_field(Key::Bytes(key.as_bytes())) = part.into());
        Ok(information.into())
    }

    fn fnmatch(cx: &mut Context, pattern: &Str, filename: &Str, flags: i64) -> Result<bool> {
        check_path(cx, 1, pattern)?;
        check_path(cx, 2, filename)?;
        match [("Filename", filename), ("Pattern", pattern)].into_iter().find(|(_, text)| text.len() >= PATH_MAX) {
            Some((what, _)) => {
                refuse(cx, cat!(what, " exceeds the maximum allowed length of ", PATH_MAX, " characters"))
            }
            None => Ok(c_library::matches_pattern(pattern, filename, flags as i32)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(path: &str, directory: &str, name: &str) {
        assert_eq!((parent(path.as_bytes()), base_name(path.as_bytes())), (directory.as_bytes(), name.as_bytes()));
    }

    #[test]
    fn a_path_splits_at_its_last_component() {
        check("", "", "");
        check("///", "/", "");
        check("a", ".", "a");
        check("/a/", "/", "a");
        check("a//b.c//", "a", "b.c");
    }
}
