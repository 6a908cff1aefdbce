//! Opening a stream by name, and the three standard streams.

use std::io::{self, Cursor, SeekFrom};
use std::path::Path;

use howdah_ext_api::linked::*;
use rustix::fs::{Mode, OFlags};
use rustix::stdio;

use crate::context::StreamContext;
use crate::device::{Device, Memory};
use crate::failure::{reason, warn_about};
use crate::location::{Location, as_path, check_path};
use crate::stream::{Origin, Stream};
use crate::{c_library, data_url};

const DEFAULT_SPILL_SIZE: u64 = 2 << 20;

/// The resources that every request starts with. They are made together, so that they get PHP's ids.
pub struct Standard {
    pub streams: [Resource; 3],
    pub context: Resource,
}

impl Default for Standard {
    fn default() -> Self {
        let stream = |descriptor, mode: &str, uri: &str| {
            Resource::new(Stream::new(Device::Standard(descriptor), Origin::Descriptor, mode.into(), Some(uri.into())))
        };
        let streams = [
            stream(stdio::stdin(), "rb", "php://stdin"),
            stream(stdio::stdout(), "wb", "php://stdout"),
            stream(stdio::stderr(), "wb", "php://stderr"),
        ];
        Self { streams, context: Resource::new(StreamContext::default()) }
    }
}

/// Makes a resource, whose id follows those of the standard streams.
pub fn register(cx: &mut Context, state: impl ResourceType) -> Resource {
    cx.request_state::<Standard>();
    Resource::new(state)
}

/// Where a relative name is looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    WorkingDirectory,
    IncludePath,
}

impl From<bool> for Search {
    fn from(use_include_path: bool) -> Self {
        if use_include_path { Self::IncludePath } else { Self::WorkingDirectory }
    }
}

/// Opens the path or URL in a builtin's first argument, or warns why not.
pub fn open(cx: &mut Context, name: &Str, mode: &[u8], search: Search) -> Result<Option<Stream>> {
    match try_open(cx, name, mode, search)? {
        Ok(stream) => Ok(Some(stream)),
        Err(error) => warn_about(cx, name, &cat!("Failed to open stream: ", reason(&error))).map(|()| None),
    }
}

/// As [`open`], but leaves a failure for the caller to report.
pub fn try_open(cx: &mut Context, name: &Str, mode: &[u8], search: Search) -> Result<io::Result<Stream>> {
    check_path(cx, 1, name)?;
    if name.is_empty() {
        return Err(cx.error("ValueError", "Path must not be empty"));
    }
    let opened = match Location::resolve(cx, name)? {
        Location::Local(path) => {
            let found = match search {
                Search::IncludePath => cx.call_function("stream_resolve_include_path", &[name.into()])?.into_str(),
                Search::WorkingDirectory => None,
            };
            open_file(found.as_deref().map_or(path, as_path), mode)
        }
        Location::Php(target) => open_php(cx, &target.to_ascii_lowercase(), mode)?,
        Location::Data(url) => data_url::decode(url).map(|(details, data)| {
            let mut stream = Stream::new(memory(data, false, None), Origin::Data, mode.into(), None);
            stream.details = details;
            stream
        }),
        Location::RemoteFile | Location::Unknown(_) => {
            cx.warn(cat!("Remote host file access not supported, ", name))?;
            Err(io::Error::other("no suitable wrapper could be found"))
        }
    };
    Ok(opened.map(|mut stream| {
        stream.uri = Some(name.clone());
        stream
    }))
}

fn flags_of(mode: &[u8]) -> Option<OFlags> {
    let mut flags = match mode.first()? {
        b'r' => OFlags::empty(),
        b'w' => OFlags::CREATE | OFlags::TRUNC,
        b'a' => OFlags::CREATE | OFlags::APPEND,
        b'x' => OFlags::CREATE | OFlags::EXCL,
        b'c' => OFlags::CREATE,
        _ => return None,
    };
    if mode.contains(&b'+') {
        flags |= OFlags::RDWR;
    } else if !flags.is_empty() {
        flags |= OFlags::WRONLY;
    }
    flags.set(OFlags::CLOEXEC, mode.contains(&b'e'));
    flags.set(OFlags::NONBLOCK, mode.contains(&b'n'));
    Some(flags)
}

fn open_file(path: &Path, mode: &[u8]) -> io::Result<Stream> {
    let invalid = || io::Error::other(format!("`{}' is not a valid mode for fopen", String::from_utf8_lossy(mode)));
    let flags = flags_of(mode).ok_or_else(invalid)?;
    let descriptor = rustix::fs::open(path, flags, Mode::from_raw_mode(0o666))?;
    let mut stream = Stream::new(Device::File(descriptor), Origin::File, mode.into(), None);
    if flags.contains(OFlags::APPEND) {
        // PHP moves the descriptor to the end, yet counts from zero.
        let _ = stream.device.seek(SeekFrom::End(0));
    }
    Ok(stream)
}

fn memory(data: Vec<u8>, is_writable: bool, spill_size: Option<u64>) -> Device {
    Device::Memory(Memory { data: Cursor::new(data), is_writable, spill_size })
}

fn open_descriptor(number: &[u8], mode: &[u8]) -> io::Result<Stream> {
    let number = str::from_utf8(number).ok().and_then(|digits| digits.parse::<i64>().ok());
    let number =
        number.ok_or_else(|| io::Error::other("php://fd/ stream must be specified in the form php://fd/<orig fd>"))?;
    let limit =
        rustix::process::getrlimit(rustix::process::Resource::Nofile).current.unwrap_or(u64::MAX).min(i32::MAX as u64);
    if number as u64 >= limit {
        return Err(io::Error::other(format!(
            "The file descriptors must be non-negative numbers smaller than {limit}"
        )));
    }
    let descriptor = c_library::duplicate(number as i32).map_err(|error| {
        let (code, reason) = (error.raw_os_error().unwrap_or(0), reason(&error));
        io::Error::other(format!(
            "Error duping file descriptor {number}; possibly it doesn't exist: [{code}]: {reason}"
        ))
    })?;
    Ok(Stream::new(Device::File(descriptor), Origin::Descriptor, mode.into(), None))
}

fn open_php(cx: &mut Context, target: &[u8], mode: &[u8]) -> Result<io::Result<Stream>> {
    let in_memory = |origin, spill_size| {
        let is_writable = mode.iter().any(|letter| b"wa+".contains(letter));
        let mode = if mode.contains(&b'a') {
            "a+b"
        } else if is_writable {
            "w+b"
        } else {
            "rb"
        };
        Ok(Stream::new(memory(Vec::new(), is_writable, spill_size), origin, mode.into(), None))
    };
    Ok(match target {
        b"memory" => in_memory(Origin::Memory, None),
        b"output" => Ok(Stream::new(Device::Output, Origin::Output, "wb".into(), None)),
        b"input" => Ok(Stream::new(memory(Vec::new(), false, None), Origin::Input, "rb".into(), None)),
        b"stdin" => open_descriptor(b"0", mode),
        b"stdout" => open_descriptor(b"1", mode),
        b"stderr" => open_descriptor(b"2", mode),
        [b'f', b'd', b'/', number @ ..] => open_descriptor(number, mode),
        [b't', b'e', b'm', b'p', option @ ..] => {
            let limit = option.strip_prefix(b"/maxmemory:").map(|digits| Value::from(digits).to_int_silently());
            let limit = limit.map(|limit| crate::failure::natural(cx, 2, limit)).transpose()?;
            in_memory(Origin::Temp, Some(limit.map_or(DEFAULT_SPILL_SIZE, |limit| limit as u64)))
        }
        _ => {
            cx.warn("Invalid php:// URL specified")?;
            Err(io::Error::other("operation failed"))
        }
    })
}
