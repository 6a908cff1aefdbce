//! The table of builtin filters, and those that map one byte to another.

use howdah_ext_api::linked::*;

use super::{Codec, Converted, Flush, convert, dechunk, zlib};

pub(super) type Created = Result<Option<Box<dyn Codec>>>;
type Factory = fn(&mut Context, &[u8], Option<&Value>) -> Created;

const FACTORIES: [(&str, Factory); 8] = [
    ("zlib.*", zlib::create),
    ("convert.iconv.*", convert::create_recoder),
    ("string.rot13", |_, _, _| created(ByteMap(rot13))),
    ("string.toupper", |_, _, _| created(ByteMap(|byte| byte.to_ascii_uppercase()))),
    ("string.tolower", |_, _, _| created(ByteMap(|byte| byte.to_ascii_lowercase()))),
    ("convert.*", convert::create),
    ("consumed", |_, _, _| created(ByteMap(|byte| byte))),
    ("dechunk", |_, _, _| created(dechunk::Dechunk::Start)),
];

pub(super) fn created(codec: impl Codec + 'static) -> Created {
    Ok(Some(Box::new(codec)))
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FACTORIES.iter().map(|(name, _)| *name)
}

/// What a filter may be registered as, best first: `a.b.c`, `a.b.*`, `a.*`.
pub(super) fn patterns(name: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    [name.to_vec()].into_iter().chain(memchr::memrchr_iter(b'.', name).map(|dot| cat!(&name[..dot], ".*")))
}

pub(super) fn factory_for(name: &[u8]) -> Option<Factory> {
    patterns(name).find_map(|pattern| Some(FACTORIES.iter().find(|(known, _)| known.as_bytes() == pattern)?.1))
}

struct ByteMap<F: Fn(u8) -> u8>(F);

impl<F: Fn(u8) -> u8> Codec for ByteMap<F> {
    fn convert(&mut self, input: &[u8], _: Flush, output: &mut Vec<u8>) -> Converted {
        output.extend(input.iter().copied().map(&self.0));
        Ok(())
    }
}

fn rot13(byte: u8) -> u8 {
    match byte {
        b'a'..=b'm' | b'A'..=b'M' => byte + 13,
        b'n'..=b'z' | b'N'..=b'Z' => byte - 13,
        _ => byte,
    }
}
