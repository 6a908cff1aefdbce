//! `data:` URLs, as RFC 2397 defines them.

use std::io;

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use howdah_ext_api::linked::*;

use super::Wrapper;
use crate::device::Device;
use crate::open::{Opened, Opening};
use crate::stream::{Origin, Stream};

pub const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

pub struct Data;

impl Wrapper for Data {
    fn label(&self) -> &'static str {
        "RFC2397"
    }

    fn is_remote(&self) -> bool {
        true
    }

    fn open(&self, _: &mut Context, opening: Opening<'_>) -> Result<Opened> {
        Ok(decode(&opening.name["data:".len()..]).map(|(details, data)| {
            let mut stream = Stream::new(Device::in_memory(data, false, None), Origin::Data, opening.mode.into(), None);
            stream.details = details;
            stream
        }))
    }
}

fn malformed(problem: &str) -> io::Error {
    io::Error::other(format!("rfc2397: {problem}"))
}

pub fn split_once(bytes: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    memchr::memchr(separator, bytes).map(|offset| (&bytes[..offset], &bytes[offset + 1..]))
}

/// The metadata and contents of what follows `data:`.
fn decode(url: &[u8]) -> io::Result<(Array, Vec<u8>)> {
    let url = url.strip_prefix(b"//").unwrap_or(url);
    let (header, body) = split_once(url, b',').ok_or_else(|| malformed("no comma in URL"))?;
    let without_encoding = header.strip_suffix(b";base64");
    let mut details = describe(without_encoding.unwrap_or(header))?;
    details.set("base64", without_encoding.is_some());
    let data = if without_encoding.is_some() {
        let letters: Vec<u8> = body.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
        BASE64.decode(letters).map_err(|_| malformed("unable to decode"))?
    } else {
        let spaced: Vec<u8> = body.iter().map(|&byte| if byte == b'+' { b' ' } else { byte }).collect();
        percent_encoding::percent_decode(&spaced).collect()
    };
    Ok((details, data))
}

/// The media type and its parameters.
fn describe(header: &[u8]) -> io::Result<Array> {
    let mut details = Array::new();
    let mut parts = header.split(|&byte| byte == b';');
    match parts.next() {
        _ if header.is_empty() => {}
        Some(media_type) if media_type.contains(&b'/') => details.set("mediatype", media_type),
        _ => return Err(malformed("illegal media type")),
    }
    for parameter in parts {
        let (name, value) = split_once(parameter, b'=').ok_or_else(|| malformed("illegal parameter"))?;
        if name != b"mediatype" {
            details.set(name, value);
        }
    }
    Ok(details)
}
