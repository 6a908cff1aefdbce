//! Opening a stream by name, and the three standard streams.

use std::io::{self, SeekFrom};
use std::path::Path;
use std::rc::Rc;

use howdah_ext_api::linked::*;
use rustix::fs::{Mode, OFlags};
use rustix::stdio;

use crate::device::Device;
use crate::failure::{reason, warn_about};
use crate::location::{Location, check_path, split_url};
use crate::stream::{Origin, Stream};
use crate::wrapper::{Php, is_serving_include, phar};

/// The resources that every request starts with. They are made together, so that they get PHP's ids.
pub struct Standard {
    pub streams: [Resource; 3],
    /// Made when it is first needed.
    pub context: Option<Resource>,
}

impl Default for Standard {
    fn default() -> Self {
        let stream = |descriptor, mode: &str, uri: &str| {
            let mut stream =
                Stream::new(Device::Standard(descriptor), Origin::Descriptor, mode.into(), Some(uri.into()));
            stream.wrapper = Some(Rc::new(Php));
            Resource::new(stream)
        };
        let streams = [
            stream(stdio::stdin(), "rb", "php://stdin"),
            stream(stdio::stdout(), "wb", "php://stdout"),
            stream(stdio::stderr(), "wb", "php://stderr"),
        ];
        Self { streams, context: None }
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

/// What a stream is opened for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Data,
    Include,
}

impl Purpose {
    /// The setting that keeps remote streams from being opened for this purpose, if one does.
    pub(crate) fn forbidding_setting(self, cx: &mut Context) -> Option<&'static str> {
        let is_include = self == Self::Include || is_serving_include(cx);
        ["allow_url_fopen"].into_iter().chain(is_include.then_some("allow_url_include")).find(|name| !cx.is_on(name))
    }
}

/// A request to open a stream.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    pub name: &'a Str,
    pub mode: &'a [u8],
    pub search: Search,
    pub purpose: Purpose,
    /// `None` stands for the default context.
    pub context: Option<&'a Resource>,
}

/// A stream, or why there is none.
pub type Opened = io::Result<Stream>;

impl<'a> Opening<'a> {
    pub fn new(name: &'a Str, mode: &'a [u8]) -> Self {
        Self { name, mode, search: Search::WorkingDirectory, purpose: Purpose::Data, context: None }
    }

    /// Opens the path or URL in a builtin's first argument, or warns why not.
    pub fn open(self, cx: &mut Context) -> Result<Option<Stream>> {
        self.try_open(cx)?.map(Some).or_else(|error| {
            warn_about(cx, &without_password(self.name), &cat!("Failed to open stream: ", reason(&error)))
                .map(|()| None)
        })
    }

    /// As [`Opening::open`], but leaves a failure for the caller to report.
    pub fn try_open(self, cx: &mut Context) -> Result<Opened> {
        check_path(cx, 1, self.name)?;
        cx.check_stack()?;
        if self.name.is_empty() {
            return Err(cx.error("ValueError", "Path must not be empty"));
        }
        let found = match self.search {
            Search::IncludePath => cx.call_function("stream_resolve_include_path", &[self.name.into()])?.into_str(),
            Search::WorkingDirectory if self.mode.starts_with(b"r") => phar::intercepted_name(cx, self.name),
            Search::WorkingDirectory => None,
        };
        let opening = Opening { name: found.as_ref().unwrap_or(self.name), ..self };
        let location = Location::resolve(cx, opening.name, self.purpose)?;
        let opened = location.open(cx, |path| open_file(path, self.mode), |cx, wrapper| wrapper.open(cx, opening))?;
        Ok(opened.map(|mut stream| {
            stream.uri.get_or_insert_with(|| opening.name.clone());
            stream.context = self.context.cloned();
            stream
        }))
    }
}

/// A URL as messages show it.
fn without_password(url: &[u8]) -> Vec<u8> {
    let credentials = split_url(url).and_then(|(scheme, target)| {
        let authority = target.split(|&byte| byte == b'/').next()?;
        Some((scheme, &target[memchr::memrchr(b'@', authority)?..]))
    });
    credentials.map_or_else(|| url.into(), |(scheme, rest)| cat!(scheme, "://...", rest))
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
