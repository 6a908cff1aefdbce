#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod magic;

use std::ffi::{CString, OsStr};
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::os::unix::ffi::OsStrExt;
use std::rc::Rc;

use howdah_ext_api::loadable::*;

use self::magic::Magic;

howdah_ext_api::declarations!("lib");
howdah_ext_api::loadable_extension!();

const MIME_TYPE: i64 = 16;
/// How much of a file is looked at.
const MAX_BYTES: u32 = 7 << 20;

#[derive(Clone, Default)]
pub struct Detector {
    magic: Option<Rc<Magic>>,
    flags: i64,
}

impl NativeState for Detector {}

/// The system's database, which a process loads once.
#[derive(Default)]
struct SystemDatabase(Option<Rc<Magic>>);

impl Detector {
    /// The error is PHP's words, unless it has had them already.
    fn open(
        cx: &mut Context,
        flags: i64,
        database: Option<&Str>,
    ) -> Result<std::result::Result<Self, Option<Vec<u8>>>> {
        let magic = match database.filter(|path| !path.is_empty()) {
            Some(path) => {
                let name =
                    CString::new(&path[..]).map_err(|_| cx.argument_error(2, "must not contain any null bytes"))?;
                // libmagic takes a list of paths, with colons between them.
                for path in path.split(|&byte| byte == b':') {
                    if !cx.may_reach(path)? {
                        return Ok(Err(None));
                    }
                }
                Magic::load(Some(&name)).map(Rc::new)
            }
            None => {
                let SystemDatabase(system) = cx.process_state();
                *system = system.take().or_else(|| Magic::load(None).map(Rc::new));
                system.clone()
            }
        };
        let problem = || Some(cat!("Failed to load magic database at \"", database.cloned().unwrap_or_default(), "\""));
        Ok(magic.map(|magic| Self { magic: Some(magic), flags }).ok_or_else(problem))
    }

    fn open_or_warn(cx: &mut Context, flags: i64, database: Option<&Str>) -> Result<Option<Self>> {
        match Self::open(cx, flags, database)? {
            Ok(detector) => Ok(Some(detector)),
            Err(problem) => problem.map_or(Ok(()), |problem| cx.warn(problem)).map(|()| None),
        }
    }

    /// With other flags for this once, if any are given.
    fn of(cx: &mut Context, this: This<'_, Self>, flags: i64) -> Result<Self> {
        let own = this.get().clone();
        if own.magic.is_none() {
            return Err(cx.error("Error", "Invalid finfo object"));
        }
        Ok(if flags == 0 { own } else { Self { flags, ..own } })
    }

    fn identify(&self, cx: &mut Context, bytes: &[u8]) -> Result<Option<Str>> {
        let answer = self.magic.as_ref().map(|magic| magic.identify(bytes, self.flags as i32)).transpose();
        match answer {
            Ok(answer) => Ok(answer.map(|answer| Str::new(&answer))),
            Err((number, words)) => {
                cx.warn(cat!("Failed identify data ", i64::from(number), ":", words)).map(|()| None)
            }
        }
    }

    fn identify_path(&self, cx: &mut Context, position: usize, path: &Str, context: &Value) -> Result<Option<Str>> {
        if path.is_empty() || path.contains(&0) {
            let problem = if path.is_empty() { "must not be empty" } else { "must not contain any null bytes" };
            return Err(cx.argument_error(position, problem));
        }
        if path.starts_with(b"data:") || path.windows(3).any(|part| part == b"://") && !path.starts_with(b"file://") {
            let arguments = [path.into(), Value::FALSE, context.clone(), 0.into(), MAX_BYTES.into()];
            let bytes = cx.call_function("file_get_contents", &arguments)?.into_str();
            return bytes.map_or(Ok(None), |bytes| self.identify(cx, &bytes));
        }
        let (local, mut bytes) = (path.strip_prefix(b"file://").unwrap_or(path), Vec::new());
        let read = match cx.may_reach(local)? {
            true => File::open(OsStr::from_bytes(local))
                .and_then(|file| file.take(MAX_BYTES.into()).read_to_end(&mut bytes)),
            false => Err(std::io::Error::other("Operation not permitted")),
        };
        match read {
            Ok(_) => self.identify(cx, &bytes),
            Err(error) if error.kind() == ErrorKind::IsADirectory => Ok(Some("directory".into())),
            Err(error) => {
                let message =
                    cat!(cx.function_name(), "(", path, "): Failed to open stream: ", howdah_ext_api::reason(&error));
                cx.raise(Level::WARNING, &message).map(|()| None)
            }
        }
    }

    /// From its start. It is left where it was.
    fn identify_stream(&self, cx: &mut Context, stream: &Value) -> Result<Option<Str>> {
        let position = cx.call_function("ftell", std::slice::from_ref(stream))?;
        let bytes = cx.call_function("stream_get_contents", &[stream.clone(), MAX_BYTES.into(), 0.into()])?;
        cx.call_function("fseek", &[stream.clone(), position])?;
        self.identify(cx, &bytes.into_str().unwrap_or_default())
    }
}

impl FinfoMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, Detector>, flags: i64, magic_database: Option<&Str>) -> Result {
        let opened = Detector::open(cx, flags, magic_database)?;
        let describe = |problem: Option<_>| {
            problem
                .map_or_else(|| cat!("Constructor failed"), |problem: Vec<u8>| cat!("finfo::__construct(): ", problem))
        };
        *this.get_mut() = opened.map_err(|problem| cx.error("Exception", describe(problem)))?;
        Ok(())
    }

    fn file(
        cx: &mut Context,
        this: This<'_, Detector>,
        filename: &Str,
        flags: i64,
        context: &Value,
    ) -> Result<Option<Str>> {
        let position = if cx.function_name().contains(&b':') { 1 } else { 2 };
        Detector::of(cx, this, flags)?.identify_path(cx, position, filename, context)
    }

    fn buffer(
        cx: &mut Context,
        this: This<'_, Detector>,
        string: &Str,
        flags: i64,
        _context: &Value,
    ) -> Result<Option<Str>> {
        if cx.argument_count() == if cx.function_name().contains(&b':') { 3 } else { 4 } {
            cx.report(Level::DEPRECATED, "The $context parameter has no effect for finfo_buffer()")?;
        }
        Detector::of(cx, this, flags)?.identify(cx, string)
    }

    fn set_flags(cx: &mut Context, this: This<'_, Detector>, flags: i64) -> Result {
        Detector::of(cx, this, flags).map(|_| this.get_mut().flags = flags)
    }
}

impl Functions for Natives {
    fn finfo_open(cx: &mut Context, flags: i64, magic_database: Option<&Str>) -> Result<Option<Object>> {
        let Some(detector) = Detector::open_or_warn(cx, flags, magic_database)? else { return Ok(None) };
        let object = cx.instantiate("finfo")?;
        object.state().map(|state| state.replace(detector));
        Ok(Some(object))
    }

    fn mime_content_type(cx: &mut Context, filename: &Value) -> Result<Option<Str>> {
        let Some(detector) = Detector::open_or_warn(cx, MIME_TYPE, None)? else { return Ok(None) };
        match filename.view() {
            View::Str(path) => detector.identify_path(cx, 1, path, &Value::NULL),
            View::Resource(_) => detector.identify_stream(cx, filename),
            _ => Err(cx.argument_type_error(1, "resource|string", filename)),
        }
    }
}
