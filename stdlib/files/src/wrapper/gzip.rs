//! `compress.zlib://` and `gzopen`: gzip files, on top of any other stream.

use std::cell::{Cell, RefCell};
use std::io::SeekFrom;

use howdah_deflate::{Coder, Flush, GZIP, Parameters, Status};
use howdah_ext_api::linked::*;

use super::{Wrapper, operation_failed};
use crate::context::Options;
use crate::driver::{Adjustment, Chunk, Driver, Sought};
use crate::handle::Handle;
use crate::open::{Opened, Opening};
use crate::stream::{DEFAULT_CHUNK_SIZE, Origin, Stream};

const MAGIC: &[u8] = b"\x1f\x8b";
/// What zlib's own file functions use.
const MEMORY_LEVEL: i32 = 8;

pub(super) struct Gzip;

impl Wrapper for Gzip {
    fn label(&self) -> &'static str {
        "ZLIB"
    }

    fn open(&self, cx: &mut Context, opening: Opening<'_>) -> Result<Opened> {
        let name = opening.name.slice("compress.zlib://".len()..);
        let opening = Opening { name: &name, ..opening };
        let file = if opening.mode.contains(&b'+') { None } else { opening.try_open(cx)?.ok() };
        Ok(file.and_then(|file| over(cx, file, opening)).map_or_else(operation_failed, Ok))
    }
}

/// Opens a gzip file, or warns why not.
pub fn open(cx: &mut Context, opening: Opening<'_>) -> Result<Option<Stream>> {
    if opening.mode.contains(&b'+') {
        return crate::failure::refuse(cx, "Cannot open a zlib stream for reading and writing at the same time!");
    }
    let Some(file) = opening.open(cx)? else { return Ok(None) };
    over(cx, file, opening).map_or_else(|| crate::failure::refuse(cx, "gzopen failed"), |stream| Ok(Some(stream)))
}

fn over(cx: &mut Context, file: Stream, opening: Opening<'_>) -> Option<Stream> {
    let (file, origin, mode) = (Handle::from(file), Origin::Other("ZLIB"), opening.mode);
    let mut stream = match mode.first()? {
        b'r' => {
            let decoding = RefCell::new(Decoding {
                coder: Coder::inflater(GZIP)?,
                phase: Phase::Start,
                input: Vec::new(),
                output: Vec::new(),
            });
            Stream::driven(Reader { file, decoding, position: Cell::new(0) }, origin, mode)
        }
        b'w' | b'a' => {
            let digit = mode.iter().rev().find_map(|&letter| char::from(letter).to_digit(10)).map(|level| level as i32);
            let option =
                Options::of(cx, opening.context, "zlib").get("level").map(|level| level.to_int_silently() as i32);
            let strategy = mode.iter().find_map(|letter| b"fhRF".iter().position(|known| known == letter));
            let (level, strategy) = (option.or(digit).unwrap_or(-1), strategy.map_or(0, |index| index as i32 + 1));
            let coder =
                RefCell::new(Coder::deflater(Parameters { level, window: GZIP, memory: MEMORY_LEVEL, strategy })?);
            Stream::driven(Writer { file, coder }, origin, mode)
        }
        _ => return None,
    };
    stream.reads_ahead = false;
    Some(stream)
}

fn refuse_end(cx: &mut Context) -> Result<Sought> {
    cx.warn("SEEK_END is not supported").map(|()| Sought::Failed)
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Start,
    /// The file is not compressed, and is read as it is.
    Plain,
    InMember,
    /// Another member may follow. Anything else is passed over.
    AfterMember,
    Ended,
}

struct Decoding {
    coder: Coder,
    phase: Phase,
    input: Vec<u8>,
    output: Vec<u8>,
}

impl Decoding {
    /// Takes more of the file, where nothing means its end.
    fn feed(&mut self, bytes: &[u8]) {
        self.input.extend_from_slice(bytes);
        let mut rest = &self.input[..];
        while !rest.is_empty() {
            self.phase = match self.phase {
                Phase::Start | Phase::AfterMember if rest.len() < MAGIC.len() && !bytes.is_empty() => break,
                Phase::Start | Phase::AfterMember if rest.starts_with(MAGIC) => {
                    self.coder.reset();
                    Phase::InMember
                }
                Phase::Start | Phase::Plain => {
                    self.output.extend(std::mem::take(&mut rest));
                    Phase::Plain
                }
                Phase::InMember => match self.coder.run(&mut rest, Flush::NONE, &mut self.output, usize::MAX) {
                    Status::END => Phase::AfterMember,
                    status if status.is_failure() => Phase::Ended,
                    _ => Phase::InMember,
                },
                Phase::AfterMember | Phase::Ended => {
                    rest = &[];
                    Phase::Ended
                }
            };
        }
        self.input.drain(..self.input.len() - rest.len());
        if bytes.is_empty() {
            self.phase = Phase::Ended;
        }
    }
}

struct Reader {
    file: Handle,
    decoding: RefCell<Decoding>,
    position: Cell<u64>,
}

impl Driver for Reader {
    fn read(&self, cx: &mut Context, size: usize) -> Result<Option<Chunk>> {
        while self.decoding.borrow().output.len() < size && self.decoding.borrow().phase != Phase::Ended {
            let Some(bytes) = self.file.read(cx, DEFAULT_CHUNK_SIZE)? else { return Ok(None) };
            self.decoding.borrow_mut().feed(&bytes);
        }
        let output = &mut self.decoding.borrow_mut().output;
        let bytes = Str::new(output.drain(..size.min(output.len())).as_slice());
        self.position.update(|position| position + bytes.len() as u64);
        Ok(Some(Chunk { is_last: bytes.len() < size, bytes }))
    }

    fn write(&self, _: &mut Context, _: &[u8]) -> Result<Option<usize>> {
        Ok(Some(0))
    }

    fn seek(&self, cx: &mut Context, target: SeekFrom) -> Result<Sought> {
        let SeekFrom::Start(target) = target else { return refuse_end(cx) };
        if target < self.position.get() {
            if !self.file.move_device(cx, SeekFrom::Start(0))? {
                return Ok(Sought::Failed);
            }
            let decoding = &mut *self.decoding.borrow_mut();
            (decoding.phase, decoding.input, decoding.output) = (Phase::Start, Vec::new(), Vec::new());
            self.position.set(0);
        }
        while let left @ 1.. = target.saturating_sub(self.position.get()) {
            if self.read(cx, left.min(1 << 16) as usize)?.is_none_or(|chunk| chunk.is_last) {
                break;
            }
        }
        Ok(Sought::At(target))
    }

    fn lock(&self, cx: &mut Context, operation: i64) -> Result<bool> {
        self.file.pass_lock(cx, operation)
    }

    fn adjust(&self, _: &mut Context, adjustment: Adjustment) -> Result<bool> {
        // The bytes that were asked for are all that is ever taken.
        Ok(matches!(adjustment, Adjustment::ReadBuffer(_)))
    }

    fn close(&self, cx: &mut Context) -> Result {
        self.file.close(cx).map(drop)
    }
}

struct Writer {
    file: Handle,
    coder: RefCell<Coder>,
}

impl Writer {
    fn compress(&self, cx: &mut Context, mut bytes: &[u8], flush: Flush) -> Result<bool> {
        let mut output = Vec::new();
        self.coder.borrow_mut().run(&mut bytes, flush, &mut output, usize::MAX);
        Ok(self.file.write(cx, &output)? == Some(output.len()))
    }
}

impl Driver for Writer {
    fn write(&self, cx: &mut Context, bytes: &[u8]) -> Result<Option<usize>> {
        Ok(self.compress(cx, bytes, Flush::NONE)?.then_some(bytes.len()))
    }

    fn flush(&self, cx: &mut Context) -> Result<bool> {
        self.compress(cx, &[], Flush::SYNC)
    }

    /// Goes forwards only, by writing zeros.
    fn seek(&self, cx: &mut Context, target: SeekFrom) -> Result<Sought> {
        let SeekFrom::Start(target) = target else { return refuse_end(cx) };
        loop {
            let left = target.checked_sub(self.coder.borrow().consumed());
            match left {
                Some(0) => return Ok(Sought::At(target)),
                Some(left) if self.compress(cx, &[0; 4096][..left.min(4096) as usize], Flush::NONE)? => {}
                _ => return Ok(Sought::Failed),
            }
        }
    }

    fn lock(&self, cx: &mut Context, operation: i64) -> Result<bool> {
        self.file.pass_lock(cx, operation)
    }

    fn close(&self, cx: &mut Context) -> Result {
        self.compress(cx, &[], Flush::FINISH)?;
        self.file.close(cx).map(drop)
    }
}
