//! `SplFileInfo`.

use howdah_ext_api::linked::*;

use super::entry::{Entry, Receiver, pathname, spawn};
use crate::canonical::{self, Functions as _};
use crate::failure::reason;
use crate::location::{as_path, check_path, path_string};
use crate::paths::{self, Functions as _, base_name};
use crate::status::{self, Functions as _};

howdah_ext_api::declarations!("spl/info");

/// Asks one of the `is_*` functions.
fn test(cx: &mut Context, this: Receiver<'_>, function: fn(&mut Context, &Str) -> Result<bool>) -> Result<bool> {
    let path = pathname(cx, this)?;
    function(cx, &path)
}

/// Asks one of the `file*` functions, and throws where that would warn.
fn query(
    cx: &mut Context,
    this: Receiver<'_>,
    function: fn(&mut Context, &Str) -> Result<Option<i64>>,
) -> Result<Option<i64>> {
    let path = pathname(cx, this)?;
    if path.is_empty() || status::Natives::file_exists(cx, &path)? {
        function(cx, &path)
    } else {
        Err(missing(cx, "stat", &path))
    }
}

fn missing(cx: &mut Context, call: &str, path: &Str) -> Throw {
    cx.error("RuntimeException", cat!(cx.function_name(), "(): ", call, " failed for ", path))
}

fn class_argument(cx: &mut Context, name: &Str, base: &str, alternative: &str) -> Result<Class> {
    cx.find_class(name)?.filter(|&class| cx.is_subclass(class, base.as_bytes())).ok_or_else(|| {
        cx.argument_exception(
            "TypeError",
            1,
            cat!("must be a class name derived from ", base, alternative, ", ", name, " given"),
        )
    })
}

/// An info object for a path, of the class that is named or else of the one that was set.
pub fn info_for(cx: &mut Context, this: Receiver<'_>, class: Option<&Str>, path: Str) -> Result<Object> {
    let class = class.map(|name| class_argument(cx, name, "SplFileInfo", " or null")).transpose()?;
    let class = class.or(this.get().info_class);
    spawn(cx, this, class, "SplFileInfo", &[path.into()])
}

/// The path of something that is about to be opened, which a listing past its end lacks.
pub fn existing_pathname(cx: &mut Context, this: Receiver<'_>) -> Result<Str> {
    let path = pathname(cx, this)?;
    if path.is_empty() && this.get().listing.is_some() {
        Err(cx.error("RuntimeException", "Could not open file"))
    } else {
        Ok(path)
    }
}

impl SplFileInfoMethods for Natives {
    fn construct(cx: &mut Context, this: Receiver<'_>, filename: &Str) -> Result {
        check_path(cx, 1, filename)?;
        this.get_mut().set_pathname(filename);
        Ok(())
    }

    fn get_path(_: &mut Context, this: Receiver<'_>) -> Result<Str> {
        Ok(this.get().directory.clone())
    }

    fn get_filename(cx: &mut Context, this: Receiver<'_>) -> Result<Str> {
        pathname(cx, this).map(|_| this.get().file_name())
    }

    fn get_extension(cx: &mut Context, this: Receiver<'_>) -> Result<Str> {
        let name = Self::get_filename(cx, this)?;
        let name = base_name(&name);
        Ok(memchr::memrchr(b'.', name).map(|dot| Str::new(&name[dot + 1..])).unwrap_or_default())
    }

    fn get_basename(cx: &mut Context, this: Receiver<'_>, suffix: &Str) -> Result<Str> {
        let name = Self::get_filename(cx, this)?;
        paths::Natives::basename(cx, &name, suffix)
    }

    fn get_pathname(_: &mut Context, this: Receiver<'_>) -> Result<Str> {
        Ok(this.get().pathname.clone().unwrap_or_default())
    }

    fn get_perms(cx: &mut Context, this: Receiver<'_>) -> Result<Option<i64>> {
        query(cx, this, status::Natives::fileperms)
    }

    fn get_inode(cx: &mut Context, this: Receiver<'_>) -> Result<Option<i64>> {
        query(cx, this, status::Natives::fileinode)
    }

    fn get_size(cx: &mut Context, this: Receiver<'_>) -> Result<Option<i64>> {
        query(cx, this, status::Natives::filesize)
    }

    fn get_owner(cx: &mut Context, this: Receiver<'_>) -> Result<Option<i64>> {
        query(cx, this, status::Natives::fileowner)
    }

    fn get_group(cx: &mut Context, this: Receiver<'_>) -> Result<Option<i64>> {
        query(cx, this, status::Natives::filegroup)
    }

    fn get_a_time(cx: &mut Context, this: Receiver<'_>) -> Result<Option<i64>> {
        query(cx, this, status::Natives::fileatime)
    }

    fn get_m_time(cx: &mut Context, this: Receiver<'_>) -> Result<Option<i64>> {
        query(cx, this, status::Natives::filemtime)
    }

    fn get_c_time(cx: &mut Context, this: Receiver<'_>) -> Result<Option<i64>> {
        query(cx, this, status::Natives::filectime)
    }

    fn get_type(cx: &mut Context, this: Receiver<'_>) -> Result<Option<Str>> {
        let path = pathname(cx, this)?;
        if !path.is_empty() && !status::Natives::file_exists(cx, &path)? && !status::Natives::is_link(cx, &path)? {
            return Err(missing(cx, "Lstat", &path));
        }
        status::Natives::filetype(cx, &path)
    }

    fn is_writable(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
        test(cx, this, status::Natives::is_writable)
    }

    fn is_readable(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
        test(cx, this, status::Natives::is_readable)
    }

    fn is_executable(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
        test(cx, this, status::Natives::is_executable)
    }

    fn is_file(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
        test(cx, this, status::Natives::is_file)
    }

    fn is_dir(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
        test(cx, this, status::Natives::is_dir)
    }

    fn is_link(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
        test(cx, this, status::Natives::is_link)
    }

    fn get_link_target(cx: &mut Context, this: Receiver<'_>) -> Result<Option<Str>> {
        let path = pathname(cx, this)?;
        if !cx.may_reach(as_path(&path))? {
            return Ok(None);
        }
        let target = as_path(&path).read_link().map(|target| Some(path_string(target)));
        target.map_err(|error| {
            cx.error("RuntimeException", cat!("Unable to read link ", path, ", error: ", reason(&error)))
        })
    }

    fn get_real_path(cx: &mut Context, this: Receiver<'_>) -> Result<Option<Str>> {
        let path = this.get().pathname.clone();
        path.map_or(Ok(None), |path| canonical::Natives::realpath(cx, &path))
    }

    fn get_file_info(cx: &mut Context, this: Receiver<'_>, class: Option<&Str>) -> Result<Object> {
        let path = existing_pathname(cx, this)?;
        info_for(cx, this, class, path)
    }

    fn get_path_info(cx: &mut Context, this: Receiver<'_>, class: Option<&Str>) -> Result<Option<Object>> {
        let path = Self::get_pathname(cx, this)?;
        let parent = paths::Natives::dirname(cx, &path, 1)?;
        (!path.is_empty()).then(|| info_for(cx, this, class, parent)).transpose()
    }

    fn open_file(
        cx: &mut Context,
        this: Receiver<'_>,
        mode: &Str,
        use_include_path: bool,
        context: &Value,
    ) -> Result<Object> {
        let (path, class) = (existing_pathname(cx, this)?, this.get().file_class);
        let arguments = [path.into(), mode.into(), use_include_path.into(), context.clone()];
        spawn(cx, this, class, "SplFileObject", &arguments[..if class.is_some() { 2 } else { 4 }])
    }

    fn set_file_class(cx: &mut Context, this: Receiver<'_>, class: &Str) -> Result {
        class_argument(cx, class, "SplFileObject", "").map(|class| this.get_mut().file_class = Some(class))
    }

    fn set_info_class(cx: &mut Context, this: Receiver<'_>, class: &Str) -> Result {
        class_argument(cx, class, "SplFileInfo", "").map(|class| this.get_mut().info_class = Some(class))
    }

    fn debug_info(cx: &mut Context, this: Receiver<'_>) -> Result<Array> {
        let (mut info, entry) = (cx.stored_properties(this.object()), this.get());
        let mut show =
            |class: &str, name: &str, value: Value| info.set(cat!("\0", class, "\0", name).as_slice(), value);
        show("SplFileInfo", "pathName", entry.pathname.as_ref().map_or(Value::FALSE, Value::from));
        if entry.pathname.is_some() {
            show("SplFileInfo", "fileName", entry.file_name().into());
        }
        if let Some(listing) = &entry.listing {
            show("DirectoryIterator", "glob", listing.pattern.as_ref().map_or(Value::FALSE, Value::from));
            show("RecursiveDirectoryIterator", "subPathName", (&listing.sub_path).into());
        }
        if let Some(file) = &entry.file {
            show("SplFileObject", "openMode", (&file.mode).into());
            show("SplFileObject", "delimiter", Str::byte(file.dialect.separator).into());
            show("SplFileObject", "enclosure", Str::byte(file.dialect.enclosure).into());
        }
        Ok(info)
    }
}
