//! `php://`: the standard streams, memory, and other streams seen through filters.

use std::borrow::Cow;
use std::io;
use std::rc::Rc;

use howdah_ext_api::linked::*;

use super::{Wrapper, operation_failed};
use crate::c_library;
use crate::device::Device;
use crate::failure::{natural, reason};
use crate::filter::{self, End, Side};
use crate::handle::Handle;
use crate::open::{Opened, Opening, Purpose};
use crate::stream::{Origin, Stream};
use crate::web_input::{BodyReader, CurrentInput};

const DEFAULT_SPILL_SIZE: u64 = 2 << 20;

pub struct Php;

impl Wrapper for Php {
    fn label(&self) -> &'static str {
        "PHP"
    }

    fn open(&self, cx: &mut Context, opening: Opening<'_>) -> Result<Opened> {
        let (target, mode) = (&opening.name["php://".len()..], opening.mode);
        let folded = match target.iter().any(u8::is_ascii_uppercase) {
            true => Cow::Owned(target.to_ascii_lowercase()),
            false => Cow::Borrowed(target),
        };
        // Code that comes from outside the program's files is as good as remote.
        let is_foreign = [&b"input"[..], b"stdin", b"fd/"].iter().any(|name| folded.starts_with(name));
        if is_foreign && opening.purpose == Purpose::Include && opening.purpose.forbidding_setting(cx).is_some() {
            return Ok(operation_failed());
        }
        Ok(match &folded[..] {
            b"memory" => Ok(in_memory(mode, Origin::Memory, None)),
            b"output" => Ok(Stream::output()),
            b"input" => Ok(Stream::new(request_body(cx), Origin::Input, "rb".into(), None)),
            b"stdin" => open_descriptor(b"0", mode),
            b"stdout" => open_descriptor(b"1", mode),
            b"stderr" => open_descriptor(b"2", mode),
            [b'f', b'd', b'/', number @ ..] => open_descriptor(number, mode),
            [b't', b'e', b'm', b'p', option @ ..] => {
                let limit = option.strip_prefix(b"/maxmemory:").map(|digits| Value::from(digits).to_int_silently());
                let limit = limit.map(|limit| natural(cx, 2, limit)).transpose()?;
                Ok(in_memory(mode, Origin::Temp, Some(limit.map_or(DEFAULT_SPILL_SIZE, |limit| limit as u64))))
            }
            _ if folded.starts_with(b"filter/") => open_filtered(cx, &target["filter".len()..], opening)?,
            _ => {
                cx.warn("Invalid php:// URL specified")?;
                operation_failed()
            }
        })
    }
}

fn request_body(cx: &mut Context) -> Device {
    match cx.request_state::<CurrentInput>().0.clone() {
        Some(input) => Device::Driver(Rc::new(BodyReader::new(input))),
        None => Device::in_memory(Vec::new(), false, None),
    }
}

#[inline(always)]
fn in_memory(mode: &[u8], origin: Origin, spill_size: Option<u64>) -> Stream {
    let is_writable = mode.iter().any(|letter| b"wa+".contains(letter));
    let mode = match (mode.contains(&b'a'), is_writable) {
        (true, _) => interned!("a+b"),
        (false, true) => interned!("w+b"),
        (false, false) => interned!("rb"),
    };
    Stream::new(Device::in_memory(Vec::new(), is_writable, spill_size), origin, mode, None)
}

/// Opens `/read=a|b/write=c/d/resource=URL`.
fn open_filtered(cx: &mut Context, path: &[u8], opening: Opening<'_>) -> Result<Opened> {
    const MARKER: &[u8] = b"/resource=";
    let split = memchr::memmem::find(path, MARKER).ok_or_else(|| cx.error("Error", "No URL resource specified"))?;
    let name = Str::new(&path[split + MARKER.len()..]);
    let Ok(mut stream) = (Opening { name: &name, ..opening }).try_open(cx)? else { return Ok(operation_failed()) };
    stream.uri = None;
    let handle = Handle::from(stream);
    for list in path[..split].split(|&byte| byte == b'/') {
        let list: Vec<u8> = percent_encoding::percent_decode(list).collect();
        let (sides, names) = match (list.strip_prefix(b"read="), list.strip_prefix(b"write=")) {
            (Some(names), _) => (&[Side::Read][..], names),
            (_, Some(names)) => (&[Side::Write][..], names),
            _ => (Side::of_mode(opening.mode), &list[..]),
        };
        for name in names.split(|&byte| byte == b'|').filter(|name| !name.is_empty()) {
            for &side in sides {
                match filter::create(cx, name, None)? {
                    Some(filter) => _ = handle.add_filter(cx, side, End::Back, filter)?,
                    None => cx.warn(cat!("Unable to create filter (", name, ")"))?,
                }
            }
        }
    }
    Ok(Ok(handle.into_stream()))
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
