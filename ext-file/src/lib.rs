#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

use std::ffi::OsStr;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::ffi::OsStrExt;

use howdah_ext_api::loadable::{Context, Level, Resource, ResourceType, Result, Str, Value};

howdah_ext_api::declarations!("lib");
howdah_ext_api::loadable_extension!();

struct ExampleFile(File);

impl ResourceType for ExampleFile {
    const NAME: &'static str = "example3-file";
}

impl Functions for Natives {
    fn example3_fopen(cx: &mut Context, filename: &Str, mode: &Str) -> Result<Value> {
        let file = open(filename, mode).ok_or_else(|| cx.error("Exception", "Unable to open file"))?;
        Ok(Resource::new(ExampleFile(file)).into())
    }

    fn example3_fclose(cx: &mut Context, fp: &Value) -> Result {
        cx.resource_argument::<ExampleFile>(1, fp)?;
        fp.as_resource().inspect(|resource| resource.close());
        Ok(())
    }

    fn example3_ftell(cx: &mut Context, fp: &Value) -> Result<Option<i64>> {
        // The lenient way to a resource: anything but an open one of this type is `None`.
        let Some(file) = fp.as_resource().and_then(Resource::get::<ExampleFile>) else {
            cx.raise(Level::WARNING, b"Instance of example3-file resource expected")?;
            return Ok(None);
        };
        Ok(file.borrow_mut().0.stream_position().ok().map(u64::cast_signed))
    }

    fn example3_fread(cx: &mut Context, fp: &Value, length: i64) -> Result<Str> {
        let length = usize::try_from(length).map_err(|_| cx.argument_error(2, "must be greater than or equal to 0"))?;
        cx.reserve(length, 1)?;
        let mut bytes = Vec::new();
        with_file(cx, fp, |file| file.take(length as u64).read_to_end(&mut bytes))?;
        Ok(Str::new(&bytes))
    }

    fn example3_fwrite(cx: &mut Context, fp: &Value, data: &Str) -> Result<i64> {
        Ok(with_file(cx, fp, |file| file.write(data))?.unwrap_or(0) as i64)
    }

    fn example3_fseek(cx: &mut Context, fp: &Value, offset: i64) -> Result<bool> {
        let file = cx.resource_argument::<ExampleFile>(1, fp)?;
        Ok(u64::try_from(offset).is_ok_and(|offset| file.borrow_mut().0.seek(SeekFrom::Start(offset)).is_ok()))
    }
}

/// Does something to the file in the first argument. If it fails, that is a warning and `None`.
fn with_file<T>(cx: &mut Context, fp: &Value, action: impl FnOnce(&mut File) -> io::Result<T>) -> Result<Option<T>> {
    // The strict way to a resource: anything but an open one of this type throws PHP's `TypeError`.
    let file = cx.resource_argument::<ExampleFile>(1, fp)?;
    // The borrow ends before the warning, whose handler may use the same file.
    let outcome = action(&mut file.borrow_mut().0);
    outcome.map(Some).or_else(|error| cx.warn(error.to_string()).map(|()| None))
}

fn open(path: &[u8], mode: &[u8]) -> Option<File> {
    let mut options = OpenOptions::new();
    let updates = mode.contains(&b'+');
    options.read(updates).write(true);
    match mode.first()? {
        b'r' => options.read(true).write(updates),
        b'w' => options.create(true).truncate(true),
        b'a' => options.create(true).append(true),
        b'x' => options.create_new(true),
        b'c' => options.create(true),
        _ => return None,
    };
    options.open(OsStr::from_bytes(path)).ok()
}
