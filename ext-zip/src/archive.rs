//! The methods of `ZipArchive`. One that takes an entry's name finds it, and calls the one that takes its index.

use howdah_ext_api::loadable::{Array, Callable, Context, Level, Ref, Result, Str, Value};

use crate::adding::{Batch, matching_files, put, put_file};
use crate::extraction;
use crate::libzip::{self, Archive, Content, Error, Flags, Index, Place, Stat};
use crate::state::{State, Zip, absolute_path, as_path, check_no_nul, check_not_empty, close, locate, until_nul, with};

howdah_ext_api::declarations!("archive");

const TRUNCATE: i64 = 8;
const READ_ONLY: i64 = 16;

impl Constants for Natives {
    fn zip_archive_libzip_version(_: &mut Context) -> Result<Value> {
        Ok(libzip::version().into())
    }
}

impl ZipArchiveMethods for Natives {
    fn get_last_id(_: &mut Context, this: Zip<'_>) -> Result<i64> {
        Ok(this.get().last_id())
    }

    fn get_status(_: &mut Context, this: Zip<'_>) -> Result<i64> {
        Ok(this.get().error().zip.into())
    }

    fn get_status_sys(_: &mut Context, this: Zip<'_>) -> Result<i64> {
        Ok(this.get().error().system.into())
    }

    fn get_num_files(_: &mut Context, this: Zip<'_>) -> Result<i64> {
        Ok(this.get().count())
    }

    fn get_filename(_: &mut Context, this: Zip<'_>) -> Result<Str> {
        Ok(this.get().path.as_bytes().into())
    }

    fn get_comment(_: &mut Context, this: Zip<'_>) -> Result<Str> {
        Ok(this.get().comment())
    }

    fn open(cx: &mut Context, this: Zip<'_>, path: &Str, mut flags: i64) -> Result<Value> {
        let Some(path) = absolute_path(cx, path)? else { return Ok(Value::FALSE) };
        if close(cx, this)?.is_some() {
            return cx.warn("Empty string as source").map(|()| Value::FALSE);
        }
        if flags & (TRUNCATE | READ_ONLY) == 0 && as_path(path.as_bytes()).metadata().is_ok_and(|it| it.len() == 0) {
            cx.report(Level::DEPRECATED, "Using empty file as ZipArchive is deprecated")?;
            flags |= TRUNCATE;
        }
        Ok(Archive::open(&path, flags as i32).map_or_else(Value::from, |archive| {
            let mut state = this.get_mut();
            (state.archive, state.path) = (Some(archive), path.clone());
            Value::TRUE
        }))
    }

    fn close(cx: &mut Context, this: Zip<'_>) -> Result<bool> {
        with(cx, this, |_| ())?;
        close(cx, this)?.map_or(Ok(true), |error| cx.warn(error.describe()).map(|()| false))
    }

    fn count(cx: &mut Context, this: Zip<'_>) -> Result<i64> {
        with(cx, this, |archive| archive.count())
    }

    fn set_password(cx: &mut Context, this: Zip<'_>, password: &Str) -> Result<bool> {
        with(cx, this, |archive| !password.is_empty() && archive.set_password(&until_nul(password)))
    }

    fn get_status_string(_: &mut Context, this: Zip<'_>) -> Result<Str> {
        Ok(Str::new(&this.get().error().describe()))
    }

    fn clear_error(_: &mut Context, this: Zip<'_>) -> Result {
        let mut state = this.get_mut();
        state.closing_error = Error::default();
        state.archive.iter_mut().for_each(Archive::clear_error);
        Ok(())
    }

    fn add_empty_dir(cx: &mut Context, this: Zip<'_>, name: &Str, flags: i64) -> Result<bool> {
        if with(cx, this, |_| name.is_empty())? {
            return Ok(false);
        }
        let index = with(cx, this, |it| it.add_folder(&until_nul(name), flags as Flags).inspect(|_| it.clear_error()))?;
        this.get_mut().last_added = index;
        Ok(index.is_some())
    }

    fn add_from_string(cx: &mut Context, this: Zip<'_>, name: &Str, content: &Str, flags: i64) -> Result<bool> {
        put(cx, this, Place::New(&until_nul(name)), Content::Bytes(content.to_vec()), flags)
    }

    fn add_file(
        cx: &mut Context,
        this: Zip<'_>,
        path: &Str,
        name: &Str,
        start: i64,
        length: i64,
        flags: i64,
    ) -> Result<bool> {
        let name = until_nul(if name.is_empty() { path } else { name });
        put_file(cx, this, Place::New(&name), path, [start, length], flags)
    }

    fn replace_file(
        cx: &mut Context,
        this: Zip<'_>,
        path: &Str,
        index: i64,
        start: i64,
        length: i64,
        flags: i64,
    ) -> Result<bool> {
        let index = index.try_into().map_err(|_| cx.argument_error(2, "must be greater than or equal to 0"))?;
        put_file(cx, this, Place::Existing(index), path, [start, length], flags)
    }

    fn add_glob(cx: &mut Context, this: Zip<'_>, pattern: &Str, flags: i64, options: &Array) -> Result<Option<Array>> {
        check_no_nul(cx, 1, pattern)?;
        check_not_empty(cx, 1, pattern)?;
        let batch = Batch::new(cx, options)?;
        let paths = cx.call_function("glob", &[pattern.into(), flags.into()])?.into_array();
        batch.add(cx, this, paths)
    }

    fn add_pattern(
        cx: &mut Context,
        this: Zip<'_>,
        pattern: &Str,
        folder: &Str,
        options: &Array,
    ) -> Result<Option<Array>> {
        check_not_empty(cx, 1, pattern)?;
        check_no_nul(cx, 2, folder)?;
        let batch = Batch::new(cx, options)?;
        let paths = matching_files(cx, pattern, folder)?;
        batch.add(cx, this, paths)
    }

    fn rename_index(cx: &mut Context, this: Zip<'_>, index: i64, name: &Str) -> Result<bool> {
        check_not_empty(cx, 2, name)?;
        with(cx, this, |archive| index >= 0 && archive.rename(index as Index, &until_nul(name)))
    }

    fn rename_name(cx: &mut Context, this: Zip<'_>, old: &Str, name: &Str) -> Result<bool> {
        check_not_empty(cx, 2, name)?;
        locate(cx, this, old, 0)?.map_or(Ok(false), |index| Self::rename_index(cx, this, index, name))
    }

    fn set_archive_comment(cx: &mut Context, this: Zip<'_>, comment: &Str) -> Result<bool> {
        check_comment(cx, 1, comment)?;
        with(cx, this, |archive| archive.set_comment(comment))
    }

    fn get_archive_comment(cx: &mut Context, this: Zip<'_>, flags: i64) -> Result<Option<Str>> {
        with(cx, this, |archive| archive.comment(flags as Flags).map(Str::new))
    }

    fn set_archive_flag(cx: &mut Context, this: Zip<'_>, flag: i64, value: i64) -> Result<bool> {
        with(cx, this, |archive| archive.set_flag(flag as Flags, value as i32))
    }

    fn get_archive_flag(cx: &mut Context, this: Zip<'_>, flag: i64, flags: i64) -> Result<i64> {
        with(cx, this, |archive| archive.flag(flag as Flags, flags as Flags).into())
    }

    fn set_comment_index(cx: &mut Context, this: Zip<'_>, index: i64, comment: &Str) -> Result<bool> {
        check_comment(cx, 2, comment)?;
        with(cx, this, |archive| archive.set_entry_comment(index as Index, comment))
    }

    fn set_comment_name(cx: &mut Context, this: Zip<'_>, name: &Str, comment: &Str) -> Result<bool> {
        locate(cx, this, name, 0)?.map_or(Ok(false), |index| Self::set_comment_index(cx, this, index, comment))
    }

    fn get_comment_index(cx: &mut Context, this: Zip<'_>, index: i64, flags: i64) -> Result<Option<Str>> {
        with(cx, this, |archive| archive.entry_comment(index as Index, flags as Flags).map(Str::new))
    }

    fn get_comment_name(cx: &mut Context, this: Zip<'_>, name: &Str, flags: i64) -> Result<Option<Str>> {
        locate(cx, this, name, 0)?.map_or(Ok(None), |index| Self::get_comment_index(cx, this, index, flags))
    }

    fn set_mtime_index(cx: &mut Context, this: Zip<'_>, index: i64, time: i64, flags: i64) -> Result<bool> {
        with(cx, this, |archive| archive.set_modified(index as Index, time, flags as Flags))
    }

    fn set_mtime_name(cx: &mut Context, this: Zip<'_>, name: &Str, time: i64, flags: i64) -> Result<bool> {
        locate(cx, this, name, 0)?.map_or(Ok(false), |index| Self::set_mtime_index(cx, this, index, time, flags))
    }

    fn delete_index(cx: &mut Context, this: Zip<'_>, index: i64) -> Result<bool> {
        with(cx, this, |archive| index >= 0 && archive.delete(index as Index))
    }

    fn delete_name(cx: &mut Context, this: Zip<'_>, name: &Str) -> Result<bool> {
        find(cx, this, name, 0)?.map_or(Ok(false), |index| Self::delete_index(cx, this, index))
    }

    fn stat_index(cx: &mut Context, this: Zip<'_>, index: i64, flags: i64) -> Result<Option<Array>> {
        with(cx, this, |archive| archive.stat(index as Index, flags as Flags).as_ref().map(describe))
    }

    fn stat_name(cx: &mut Context, this: Zip<'_>, name: &Str, flags: i64) -> Result<Option<Array>> {
        check_no_nul(cx, 1, name)?;
        locate(cx, this, name, flags)?.map_or(Ok(None), |index| Self::stat_index(cx, this, index, flags))
    }

    fn locate_name(cx: &mut Context, this: Zip<'_>, name: &Str, flags: i64) -> Result<Option<i64>> {
        check_no_nul(cx, 1, name)?;
        find(cx, this, name, flags)
    }

    fn get_name_index(cx: &mut Context, this: Zip<'_>, index: i64, flags: i64) -> Result<Option<Str>> {
        with(cx, this, |archive| archive.name(index as Index, flags as Flags).map(Str::new))
    }

    fn unchange_archive(cx: &mut Context, this: Zip<'_>) -> Result<bool> {
        with(cx, this, Archive::revert_archive)
    }

    fn unchange_all(cx: &mut Context, this: Zip<'_>) -> Result<bool> {
        with(cx, this, Archive::revert_all)
    }

    fn unchange_index(cx: &mut Context, this: Zip<'_>, index: i64) -> Result<bool> {
        with(cx, this, |archive| index >= 0 && archive.revert(index as Index))
    }

    fn unchange_name(cx: &mut Context, this: Zip<'_>, name: &Str) -> Result<bool> {
        find(cx, this, name, 0)?.map_or(Ok(false), |index| Self::unchange_index(cx, this, index))
    }

    fn extract_to(cx: &mut Context, this: Zip<'_>, folder: &Str, selection: &Value) -> Result<bool> {
        let is_complete = extraction::to_folder(cx, this, folder, selection)?;
        cx.call_function("clearstatcache", &[]).map(|_| is_complete)
    }

    fn get_from_index(cx: &mut Context, this: Zip<'_>, index: i64, length: i64, flags: i64) -> Result<Option<Str>> {
        extraction::to_string(cx, this, index as Index, length, flags as Flags)
    }

    fn get_from_name(cx: &mut Context, this: Zip<'_>, name: &Str, length: i64, flags: i64) -> Result<Option<Str>> {
        check_no_nul(cx, 1, name)?;
        locate(cx, this, name, flags)?.map_or(Ok(None), |index| Self::get_from_index(cx, this, index, length, flags))
    }

    fn get_stream_index(cx: &mut Context, this: Zip<'_>, index: i64, flags: i64) -> Result<Value> {
        extraction::to_stream(cx, this, index as Index, flags as Flags)
    }

    fn get_stream_name(cx: &mut Context, this: Zip<'_>, name: &Str, flags: i64) -> Result<Value> {
        check_no_nul(cx, 1, name)?;
        let index = locate(cx, this, name, flags)?;
        index.map_or(Ok(Value::FALSE), |index| Self::get_stream_index(cx, this, index, flags))
    }

    fn get_stream(cx: &mut Context, this: Zip<'_>, name: &Str) -> Result<Value> {
        Self::get_stream_name(cx, this, name, 0)
    }

    fn set_external_attributes_index(
        cx: &mut Context,
        this: Zip<'_>,
        index: i64,
        system: i64,
        bits: i64,
        flags: i64,
    ) -> Result<bool> {
        with(cx, this, |archive| archive.set_attributes(index as Index, flags as Flags, system as u8, bits as u32))
    }

    fn set_external_attributes_name(
        cx: &mut Context,
        this: Zip<'_>,
        name: &Str,
        system: i64,
        bits: i64,
        flags: i64,
    ) -> Result<bool> {
        let index = locate(cx, this, name, 0)?;
        index.map_or(Ok(false), |index| Self::set_external_attributes_index(cx, this, index, system, bits, flags))
    }

    fn get_external_attributes_index(
        cx: &mut Context,
        this: Zip<'_>,
        index: i64,
        system: &Ref,
        bits: &Ref,
        flags: i64,
    ) -> Result<bool> {
        let Some(found) = with(cx, this, |it| it.attributes(index as Index, flags as Flags))? else { return Ok(false) };
        cx.assign(system, u32::from(found.0).into())?;
        cx.assign(bits, found.1.into()).map(|()| true)
    }

    fn get_external_attributes_name(
        cx: &mut Context,
        this: Zip<'_>,
        name: &Str,
        system: &Ref,
        bits: &Ref,
        flags: i64,
    ) -> Result<bool> {
        let index = locate(cx, this, name, 0)?;
        index.map_or(Ok(false), |index| Self::get_external_attributes_index(cx, this, index, system, bits, flags))
    }

    fn set_compression_index(cx: &mut Context, this: Zip<'_>, index: i64, method: i64, level: i64) -> Result<bool> {
        with(cx, this, |archive| archive.set_compression(index as Index, method as i32, level as u32))
    }

    fn set_compression_name(cx: &mut Context, this: Zip<'_>, name: &Str, method: i64, level: i64) -> Result<bool> {
        locate(cx, this, name, 0)?
            .map_or(Ok(false), |index| Self::set_compression_index(cx, this, index, method, level))
    }

    fn set_encryption_index(
        cx: &mut Context,
        this: Zip<'_>,
        index: i64,
        method: i64,
        password: Option<&Str>,
    ) -> Result<bool> {
        let password = password.map(|password| until_nul(password));
        with(cx, this, |archive| archive.set_encryption(index as Index, method as u16, password.as_deref()))
    }

    fn set_encryption_name(
        cx: &mut Context,
        this: Zip<'_>,
        name: &Str,
        method: i64,
        password: Option<&Str>,
    ) -> Result<bool> {
        let index = locate(cx, this, name, 0)?;
        index.map_or(Ok(false), |index| Self::set_encryption_index(cx, this, index, method, password))
    }

    fn register_progress_callback(cx: &mut Context, this: Zip<'_>, step: f64, callable: &Callable) -> Result<bool> {
        with(cx, this, |_| ())?;
        this.get_mut().on_progress = Some((step, callable.clone()));
        Ok(true)
    }

    fn register_cancel_callback(cx: &mut Context, this: Zip<'_>, callable: &Callable) -> Result<bool> {
        with(cx, this, |_| ())?;
        this.get_mut().on_cancel = Some(callable.clone());
        Ok(true)
    }

    fn is_compression_method_supported(_: &mut Context, method: i64, for_writing: bool) -> Result<bool> {
        Ok(libzip::supports_compression(method as i32, for_writing))
    }

    fn is_encryption_method_supported(_: &mut Context, method: i64, for_writing: bool) -> Result<bool> {
        Ok(libzip::supports_encryption(method as u16, for_writing))
    }
}

/// As [`locate`], for the methods to which an empty name is no error.
fn find(cx: &mut Context, this: Zip<'_>, name: &Str, flags: i64) -> Result<Option<i64>> {
    if name.is_empty() { with(cx, this, |_| None) } else { locate(cx, this, name, flags) }
}

fn check_comment(cx: &mut Context, position: usize, comment: &[u8]) -> Result {
    let length = u16::try_from(comment.len());
    length.map(drop).map_err(|_| cx.argument_error(position, "must be less than 65535 bytes"))
}

fn describe(stat: &Stat<'_>) -> Array {
    let mut fields = Array::new();
    fields.set("name", stat.name());
    fields.set("index", stat.index as i64);
    fields.set("crc", stat.crc);
    fields.set("size", stat.size as i64);
    fields.set("mtime", stat.modified);
    fields.set("comp_size", stat.compressed_size as i64);
    fields.set("comp_method", u32::from(stat.compression));
    fields.set("encryption_method", u32::from(stat.encryption));
    fields
}
