//! The phar format: a script, a manifest, the files, and a signature.

use std::collections::BTreeMap;
use std::ops::Range;

use howdah_deflate::{Coder, Flush, RAW};

const HALT: &[u8] = b"__HALT_COMPILER();";
const DEFLATED: u32 = 0x1000;
const COMPRESSION: u32 = 0xf000;

/// A file or an empty directory in an archive.
pub struct Entry {
    pub size: usize,
    pub modified: u32,
    flags: u32,
    checksum: u32,
    stored: Range<usize>,
}

impl Entry {
    pub fn permissions(&self) -> u32 {
        self.flags & 0o555
    }
}

/// What an archive's bytes must hash to.
pub struct Signature<'a> {
    pub algorithm: &'static str,
    pub signed: &'a [u8],
    pub digest: &'a [u8],
}

pub struct Archive {
    bytes: Vec<u8>,
    pub alias: Vec<u8>,
    /// A directory's name ends in a slash.
    entries: BTreeMap<Vec<u8>, Entry>,
}

struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn number(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.0.split_off(..4)?.try_into().ok()?))
    }

    fn text(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.0.split_off(..length as usize)
    }
}

impl Archive {
    /// `None` if the bytes are no archive, or a damaged one.
    pub fn parse(bytes: Vec<u8>) -> Option<Self> {
        let rest = &bytes[memchr::memmem::find(&bytes, HALT)? + HALT.len()..];
        let endings = [&b" ?>\r\n"[..], b" ?>\n", b" ?>", b"\n?>\r\n", b"\n?>\n", b"\n?>"];
        let mut rest = Fields(endings.iter().find_map(|ending| rest.strip_prefix(*ending)).unwrap_or(rest));
        let mut manifest = Fields(rest.text()?);
        let count = manifest.number()?;
        let (_version_and_flags, alias, _metadata) =
            (manifest.0.split_off(..6)?, manifest.text()?.to_vec(), manifest.text()?);
        let mut offset = bytes.len() - rest.0.len();
        let mut entries = BTreeMap::new();
        for _ in 0..count {
            let name = manifest.text()?;
            let [size, modified, stored_size, checksum, flags] = [(); 5].map(|()| manifest.number());
            let _metadata = manifest.text()?;
            let stored = offset..offset + stored_size? as usize;
            offset = Some(stored.end).filter(|&end| end <= bytes.len())?;
            let entry = Entry { size: size? as usize, modified: modified?, flags: flags?, checksum: checksum?, stored };
            entries.insert(name.strip_prefix(b"/").unwrap_or(name).to_vec(), entry);
        }
        Some(Self { bytes, alias, entries })
    }

    /// `None` if there is none, or it is not a plain digest.
    pub fn signature(&self) -> Option<Signature<'_>> {
        let (rest, kind) = self.bytes.strip_suffix(b"GBMB")?.split_last_chunk()?;
        let kinds = [("md5", 16), ("sha1", 20), ("sha256", 32), ("sha512", 64)];
        let (algorithm, length) = *kinds.get(u32::from_le_bytes(*kind).checked_sub(1)? as usize)?;
        let (signed, digest) = rest.split_at(rest.len().checked_sub(length)?);
        Some(Signature { algorithm, signed, digest })
    }

    pub fn file(&self, name: &[u8]) -> Option<&Entry> {
        self.entries.get(name)
    }

    /// `None` if the file is damaged, or compressed with bzip2.
    pub fn contents(&self, entry: &Entry) -> Option<Vec<u8>> {
        let (mut stored, mut contents) = (&self.bytes[entry.stored.clone()], Vec::new());
        match entry.flags & COMPRESSION {
            0 => contents.extend(stored),
            DEFLATED => _ = Coder::inflater(RAW)?.run(&mut stored, Flush::NONE, &mut contents, entry.size),
            _ => return None,
        }
        (contents.len() == entry.size && crc32fast::hash(&contents) == entry.checksum).then_some(contents)
    }

    /// The paths below a directory, relative to it. There are none if it is no directory.
    pub fn below(&self, directory: &[u8]) -> impl Iterator<Item = &[u8]> {
        let prefix = if directory.is_empty() { Vec::new() } else { [directory, b"/"].concat() };
        self.entries.range(prefix.clone()..).map_while(move |(name, _)| name.strip_prefix(&prefix[..]))
    }
}
