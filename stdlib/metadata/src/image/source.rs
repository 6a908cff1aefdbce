//! Reading an image at any offset, through a window on its stream.

use std::io::SeekFrom;

use howdah_ext_api::linked::*;
use howdah_stdlib_files::handle::Handle;

/// How much is read at a time.
const STEP: usize = 8192;
/// How far back a stream that cannot seek can still be read.
const KEPT: usize = 1 << 18;

/// Why a header gives no size.
pub enum Stop {
    Malformed,
    Thrown(Throw),
}

pub type Reading<T> = std::result::Result<T, Stop>;

impl From<Throw> for Stop {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

/// Goes on only if a header is as it must be.
pub fn require(condition: bool) -> Reading<()> {
    if condition { Ok(()) } else { Err(Stop::Malformed) }
}

pub struct Source<'a> {
    pub cx: &'a mut Context,
    /// `None` if all is in the window.
    stream: Option<Handle>,
    window: Str,
    start: u64,
}

impl<'a> Source<'a> {
    pub fn of_stream(cx: &'a mut Context, stream: Handle) -> Self {
        Self { cx, stream: Some(stream), window: Str::empty(), start: 0 }
    }

    pub fn of_bytes(cx: &'a mut Context, bytes: Str) -> Self {
        Self { cx, stream: None, window: bytes, start: 0 }
    }

    pub fn give_up(&mut self, level: Level, message: impl AsRef<[u8]>) -> Stop {
        self.cx.report(level, message.as_ref()).map_or_else(Stop::Thrown, |()| Stop::Malformed)
    }

    fn end(&self) -> u64 {
        self.start + self.window.len() as u64
    }

    /// Moves the window over a range, as far as there are bytes.
    fn cover(&mut self, stream: &Handle, offset: u64, length: usize) -> Reading<()> {
        if offset < self.start || offset > self.end() + STEP as u64 {
            let distance = offset as i64 - self.end() as i64;
            require(stream.seek(self.cx, SeekFrom::Current(distance))?)?;
            (self.window, self.start) = (Str::empty(), offset);
        } else if self.window.len() > KEPT && offset <= self.end() {
            (self.window, self.start) = (self.window.slice((offset - self.start) as usize..), offset);
        }
        while self.end() < offset + length as u64 {
            let Some(more) = stream.read(self.cx, STEP)?.filter(|more| !more.is_empty()) else { break };
            self.window.append(&more);
        }
        Ok(())
    }

    /// The bytes at an offset, of which there are fewer near the end.
    pub fn up_to(&mut self, offset: u64, length: usize) -> Reading<&[u8]> {
        if (offset < self.start || self.end() < offset + length as u64)
            && let Some(stream) = self.stream.clone()
        {
            self.cover(&stream, offset, length)?;
        }
        let rest = self.window.get((offset - self.start) as usize..).unwrap_or_default();
        Ok(&rest[..length.min(rest.len())])
    }

    pub fn bytes(&mut self, offset: u64, length: usize) -> Reading<&[u8]> {
        let bytes = self.up_to(offset, length)?;
        require(bytes.len() == length).map(|()| bytes)
    }

    pub fn byte(&mut self, offset: u64) -> Reading<u8> {
        Ok(self.bytes(offset, 1)?[0])
    }

    /// A big-endian number of up to four bytes.
    pub fn big(&mut self, offset: u64, length: usize) -> Reading<u32> {
        Ok(self.bytes(offset, length)?.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    pub fn little(&mut self, offset: u64, length: usize) -> Reading<u32> {
        Ok(self.bytes(offset, length)?.iter().rfold(0, |number, &byte| number << 8 | u32::from(byte)))
    }
}
