//! `SplFileObject`: a stream that iterates over its lines or records.

use std::cell::RefMut;

use howdah_ext_api::linked::*;

use super::entry::{Entry, Receiver, pathname};
use crate::context::context_argument;
use crate::csv::{Dialect, without_line_end};
use crate::failure::{natural, positive, reason};
use crate::handle::Handle;
use crate::handles::{self, Functions as _};
use crate::location::as_path;
use crate::open::{Opening, Search, register};

howdah_ext_api::declarations!("spl/file");

const DROP_NEW_LINE: i64 = 1;
const READ_AHEAD: i64 = 2;
const SKIP_EMPTY: i64 = 4;
const READ_CSV: i64 = 8;
const PUBLIC_FLAGS: i64 = 15;

pub struct OpenFile {
    stream: Value,
    pub mode: Str,
    flags: i64,
    /// Zero for no limit.
    longest_line: usize,
    /// The line or record that has been read but not yet left.
    current: Option<Value>,
    line_number: i64,
    pub dialect: Dialect,
    /// Whether the script has chosen an escape character, as it is now asked to.
    has_chosen_escape: bool,
}

fn file<'a>(cx: &mut Context, this: Receiver<'a>) -> Result<RefMut<'a, OpenFile>> {
    let file = RefMut::filter_map(this.get_mut(), |entry| entry.file.as_deref_mut()).ok();
    file.ok_or_else(|| cx.error("Error", "The parent constructor was not called: the object is in an invalid state"))
}

/// Calls one of the functions that take a stream resource.
fn with_stream<T>(
    cx: &mut Context,
    this: Receiver<'_>,
    call: impl FnOnce(&mut Context, &Value) -> Result<T>,
) -> Result<T> {
    let stream = file(cx, this)?.stream.clone();
    call(cx, &stream)
}

fn handle(cx: &mut Context, this: Receiver<'_>) -> Result<Handle> {
    with_stream(cx, this, |cx, stream| Handle::argument(cx, 1, stream))
}

fn has_flags(cx: &mut Context, this: Receiver<'_>, flags: i64) -> Result<bool> {
    Ok(file(cx, this)?.flags & flags == flags)
}

fn failure(cx: &mut Context, this: Receiver<'_>, class: &str, action: &str) -> Throw {
    pathname(cx, this).map_or_else(|throw| throw, |path| cx.error(class, cat!(action, " file ", path)))
}

fn open(
    cx: &mut Context,
    this: Receiver<'_>,
    name: &Str,
    mode: &Str,
    search: Search,
    context: Option<&Resource>,
) -> Result {
    if this.get().file.is_some() {
        return Err(cx.error("Error", "Cannot call constructor twice"));
    }
    if as_path(name).is_dir() && cx.is_within_reach(as_path(name)) {
        return Err(cx.error("LogicException", "Cannot use SplFileObject with directories"));
    }
    let stream = Opening { search, context, ..Opening::new(name, mode) }.try_open(cx)?.map_err(|error| {
        cx.error("RuntimeException", cat!(cx.function_name(), "(", name, "): Failed to open stream: ", reason(&error)))
    })?;
    let file = OpenFile {
        stream: register(cx, stream).into(),
        mode: mode.clone(),
        flags: 0,
        longest_line: 0,
        current: None,
        line_number: 0,
        dialect: Dialect::default(),
        has_chosen_escape: false,
    };
    this.get_mut().set_pathname(name);
    this.get_mut().file = Some(Box::new(file));
    Ok(())
}

/// Makes a value the current one. Replacing another counts as moving to the next line.
fn make_current(cx: &mut Context, this: Receiver<'_>, value: Value) -> Result {
    let mut file = file(cx, this)?;
    file.line_number += i64::from(file.current.replace(value).is_some());
    Ok(())
}

/// The next line as it is in the file, or `None` once the end has been met.
fn read_raw(cx: &mut Context, this: Receiver<'_>) -> Result<Option<Str>> {
    let (handle, longest) = (handle(cx, this)?, file(cx, this)?.longest_line);
    if handle.is_at_end(cx)? {
        return Ok(None);
    }
    Ok(Some(handle.read_line(cx, if longest == 0 { usize::MAX } else { longest })?.unwrap_or_default()))
}

fn read_text(cx: &mut Context, this: Receiver<'_>) -> Result<Option<Str>> {
    let drops_ending = has_flags(cx, this, DROP_NEW_LINE)?;
    Ok(read_raw(cx, this)?
        .map(|line| if drops_ending && line.ends_with(b"\n") { without_line_end(&line).into() } else { line }))
}

fn read_record(cx: &mut Context, this: Receiver<'_>, dialect: Dialect) -> Result<Option<Array>> {
    let (skips_empty, skips_blank) =
        (has_flags(cx, this, SKIP_EMPTY)?, has_flags(cx, this, SKIP_EMPTY | READ_CSV | DROP_NEW_LINE)?);
    while let Some(line) = read_raw(cx, this)? {
        make_current(cx, this, (&line).into())?;
        if !(skips_empty && line.is_empty() || skips_blank && matches!(line.as_bytes(), b"\n" | b"\r\n")) {
            let handle = handle(cx, this)?;
            let record = dialect.parse(cx, line, Some(&handle))?;
            file(cx, this)?.current = Some((&record).into());
            return Ok(Some(record));
        }
    }
    file(cx, this).map(|mut file| file.current = None)?;
    Ok(None)
}

/// Reads what iteration gives next, and says whether there was anything.
fn read_next(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
    if has_flags(cx, this, READ_CSV)? {
        let dialect = file(cx, this)?.dialect;
        return Ok(read_record(cx, this, dialect)?.is_some());
    }
    loop {
        let line = if !cx.is_overridden(this.object(), "getCurrentLine") || Natives::eof(cx, this)? {
            read_text(cx, this)?.map(Value::from)
        } else {
            let line = cx.call_method(this.object(), "getCurrentLine", &[])?;
            if line.as_str().is_none() {
                let rule = "::getCurrentLine(): Return value must be of type string, ";
                return Err(
                    cx.error("TypeError", cat!(this.object().display_name(), rule, line.describe(), " returned"))
                );
            }
            Some(line)
        };
        let Some(line) = line else { return file(cx, this).map(|mut file| file.current = None).map(|()| false) };
        let is_empty = line.is_null() || line.as_str().is_some_and(|line| line.is_empty());
        make_current(cx, this, line)?;
        if !is_empty || !has_flags(cx, this, SKIP_EMPTY)? {
            return Ok(true);
        }
        file(cx, this)?.current = None;
    }
}

fn read_ahead(cx: &mut Context, this: Receiver<'_>) -> Result {
    file(cx, this)?.current = None;
    if has_flags(cx, this, READ_AHEAD)? { read_next(cx, this).map(drop) } else { Ok(()) }
}

/// The dialect for one call: the arguments that were passed, from `position` on, and the object's own for the rest.
fn dialect_for(cx: &mut Context, this: Receiver<'_>, position: usize, arguments: [&Str; 3]) -> Result<Dialect> {
    let (own, has_chosen_escape) = file(cx, this).map(|file| (file.dialect.to_strings(), file.has_chosen_escape))?;
    let chosen =
        [0, 1, 2].map(|index| if cx.argument_count() >= position + index { arguments[index] } else { &own[index] });
    if has_chosen_escape {
        Dialect::checked(cx, position, chosen)
    } else {
        Dialect::from_arguments(cx, position, chosen)
    }
}

impl SplFileObjectMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: Receiver<'_>,
        filename: &Str,
        mode: &Str,
        use_include_path: bool,
        context: &Value,
    ) -> Result {
        let context = context_argument(cx, 4, context)?;
        open(cx, this, filename, mode, use_include_path.into(), context.as_ref())
    }

    fn rewind(cx: &mut Context, this: Receiver<'_>) -> Result {
        if !handle(cx, this)?.move_device(cx, std::io::SeekFrom::Start(0))? {
            return Err(failure(cx, this, "RuntimeException", "Cannot rewind"));
        }
        file(cx, this)?.line_number = 0;
        read_ahead(cx, this)
    }

    fn eof(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
        with_stream(cx, this, handles::Natives::feof)
    }

    fn valid(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
        if has_flags(cx, this, READ_AHEAD)? { Ok(file(cx, this)?.current.is_some()) } else { Ok(!Self::eof(cx, this)?) }
    }

    fn fgets(cx: &mut Context, this: Receiver<'_>) -> Result<Str> {
        let line = read_text(cx, this)?.ok_or_else(|| failure(cx, this, "RuntimeException", "Cannot read from"))?;
        let mut file = file(cx, this)?;
        file.current = Some((&line).into());
        file.line_number += 1;
        Ok(line)
    }

    fn fread(cx: &mut Context, this: Receiver<'_>, length: i64) -> Result<Option<Str>> {
        let limit = positive(cx, 1, length)?;
        handle(cx, this)?.read(cx, limit)
    }

    fn fgetcsv(
        cx: &mut Context,
        this: Receiver<'_>,
        separator: &Str,
        enclosure: &Str,
        escape: &Str,
    ) -> Result<Option<Array>> {
        let dialect = dialect_for(cx, this, 1, [separator, enclosure, escape])?;
        read_record(cx, this, dialect)
    }

    fn fputcsv(
        cx: &mut Context,
        this: Receiver<'_>,
        fields: &Array,
        separator: &Str,
        enclosure: &Str,
        escape: &Str,
        eol: &Str,
    ) -> Result<Option<i64>> {
        let handle = handle(cx, this)?;
        dialect_for(cx, this, 2, [separator, enclosure, escape])?.write(cx, &handle, fields, eol)
    }

    fn set_csv_control(cx: &mut Context, this: Receiver<'_>, separator: &Str, enclosure: &Str, escape: &Str) -> Result {
        let dialect = Dialect::from_arguments(cx, 1, [separator, enclosure, escape])?;
        let mut file = file(cx, this)?;
        (file.dialect, file.has_chosen_escape) = (dialect, cx.argument_count() == 3);
        Ok(())
    }

    fn get_csv_control(cx: &mut Context, this: Receiver<'_>) -> Result<Array> {
        Ok(file(cx, this)?.dialect.to_strings().into_iter().collect())
    }

    fn flock(cx: &mut Context, this: Receiver<'_>, operation: i64, would_block: Option<&Ref>) -> Result<bool> {
        let handle = handle(cx, this)?;
        handles::lock(cx, &handle, (1, operation), would_block)
    }

    fn fflush(cx: &mut Context, this: Receiver<'_>) -> Result<bool> {
        with_stream(cx, this, handles::Natives::fflush)
    }

    fn ftell(cx: &mut Context, this: Receiver<'_>) -> Result<Option<i64>> {
        with_stream(cx, this, handles::Natives::ftell)
    }

    fn fseek(cx: &mut Context, this: Receiver<'_>, offset: i64, whence: i64) -> Result<i64> {
        file(cx, this)?.current = None;
        with_stream(cx, this, |cx, stream| handles::Natives::fseek(cx, stream, offset, whence))
    }

    fn fgetc(cx: &mut Context, this: Receiver<'_>) -> Result<Option<Str>> {
        let byte = with_stream(cx, this, handles::Natives::fgetc)?;
        let mut file = file(cx, this)?;
        file.current = None;
        file.line_number += i64::from(byte.as_deref() == Some(b"\n"));
        Ok(byte)
    }

    fn fpassthru(cx: &mut Context, this: Receiver<'_>) -> Result<i64> {
        with_stream(cx, this, handles::Natives::fpassthru)
    }

    fn fwrite(cx: &mut Context, this: Receiver<'_>, data: &Str, length: Option<i64>) -> Result<Option<i64>> {
        with_stream(cx, this, |cx, stream| handles::Natives::fwrite(cx, stream, data, length))
    }

    fn fstat(cx: &mut Context, this: Receiver<'_>) -> Result<Array> {
        Ok(with_stream(cx, this, handles::Natives::fstat)?.unwrap_or_default())
    }

    fn ftruncate(cx: &mut Context, this: Receiver<'_>, size: i64) -> Result<bool> {
        natural(cx, 1, size)?;
        if !handle(cx, this)?.can_truncate(cx)? {
            return Err(failure(cx, this, "LogicException", "Can't truncate"));
        }
        with_stream(cx, this, |cx, stream| handles::Natives::ftruncate(cx, stream, size))
    }

    fn current(cx: &mut Context, this: Receiver<'_>) -> Result<Value> {
        if file(cx, this)?.current.is_none() {
            read_next(cx, this)?;
        }
        Ok(file(cx, this)?.current.clone().unwrap_or(Value::FALSE))
    }

    fn key(cx: &mut Context, this: Receiver<'_>) -> Result<i64> {
        Ok(file(cx, this)?.line_number)
    }

    fn next(cx: &mut Context, this: Receiver<'_>) -> Result {
        read_ahead(cx, this)?;
        file(cx, this).map(|mut file| file.line_number += 1)
    }

    fn set_flags(cx: &mut Context, this: Receiver<'_>, flags: i64) -> Result {
        file(cx, this).map(|mut file| file.flags = flags & PUBLIC_FLAGS)
    }

    fn get_flags(cx: &mut Context, this: Receiver<'_>) -> Result<i64> {
        Ok(file(cx, this)?.flags)
    }

    fn set_max_line_len(cx: &mut Context, this: Receiver<'_>, max_length: i64) -> Result {
        let longest = natural(cx, 1, max_length)?;
        file(cx, this).map(|mut file| file.longest_line = longest)
    }

    fn get_max_line_len(cx: &mut Context, this: Receiver<'_>) -> Result<i64> {
        Ok(file(cx, this)?.longest_line as i64)
    }

    fn seek(cx: &mut Context, this: Receiver<'_>, line: i64) -> Result {
        natural(cx, 1, line)?;
        Self::rewind(cx, this)?;
        for _ in 0..line {
            if !read_next(cx, this)? {
                return Ok(());
            }
        }
        if line > 0 && !has_flags(cx, this, READ_AHEAD)? { Self::next(cx, this) } else { Ok(()) }
    }

    fn to_string(cx: &mut Context, this: Receiver<'_>) -> Result<Str> {
        if let Some(line) = file(cx, this)?.current.as_ref().and_then(Value::as_str) {
            return Ok(line.clone());
        }
        let line = read_text(cx, this)?.ok_or_else(|| failure(cx, this, "RuntimeException", "Cannot read from"))?;
        file(cx, this)?.current = Some((&line).into());
        Ok(line)
    }
}

impl SplTempFileObjectMethods for Natives {
    fn construct(cx: &mut Context, this: Receiver<'_>, max_memory: i64) -> Result {
        let name = match max_memory {
            ..0 => cat!("php://memory"),
            _ if cx.argument_count() == 0 => cat!("php://temp"),
            _ => cat!("php://temp/maxmemory:", max_memory),
        };
        open(cx, this, &Str::new(&name), &"wb".into(), Search::WorkingDirectory, None)?;
        this.get_mut().directory = Str::empty();
        Ok(())
    }
}
