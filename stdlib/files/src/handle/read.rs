//! Reading from a stream, through its filters and buffer.

use howdah_ext_api::linked::*;

use super::{Handle, report};
use crate::device::Device;
use crate::filter::{Flush, Passage, Side};
use crate::stream::{Origin, Stream};
use crate::wrapper::USER_SPACE;

/// The most that one system call reads, so that the memory limit is checked as a result grows.
const LARGEST_READ: usize = 1 << 20;

/// The byte that ends a text's lines. With `auto_detect_line_endings`, a first one that ends in a bare return decides.
pub(crate) fn line_ending(cx: &Context, text: &[u8]) -> u8 {
    let first = cx.is_on("auto_detect_line_endings").then(|| memchr::memchr2(b'\r', b'\n', text)).flatten();
    first.filter(|&first| !text[first..].starts_with(b"\r\n")).map_or(b'\n', |first| text[first])
}

impl Handle {
    /// What `feof` says.
    #[inline]
    pub fn is_at_end(&self, cx: &mut Context) -> Result<bool> {
        let stream = self.peek();
        if stream.is_exhausted || !stream.unread().is_empty() {
            return Ok(stream.is_at_end());
        }
        let (driver, is_hung_up) =
            (stream.driver(), matches!(&stream.device, Device::Socket(socket) if socket.is_hung_up()));
        drop(stream);
        let has_ended = driver.map_or(Ok(is_hung_up), |driver| driver.has_ended(cx))?;
        self.state().is_exhausted = has_ended;
        Ok(has_ended)
    }

    /// Buffers about `wanted` more bytes. Gives how much came, or `None` after an error.
    fn fill(&self, cx: &mut Context, wanted: usize) -> Result<Option<usize>> {
        if self.is_filtered(Side::Read) { self.fill_filtered(cx) } else { self.fill_directly(cx, wanted) }
    }

    fn fill_directly(&self, cx: &mut Context, wanted: usize) -> Result<Option<usize>> {
        let (buffered, chunk_size) = (self.peek().unread().len(), self.peek().chunk_size);
        let size = wanted.min(LARGEST_READ);
        cx.reserve(buffered, 1)?;
        if let Some(driver) = self.driver() {
            let size = if self.peek().reads_ahead && chunk_size > 1 { chunk_size } else { size };
            let Some(chunk) = driver.read(cx, size)? else { return Ok(None) };
            let mut stream = self.state();
            stream.supply(&chunk.bytes);
            stream.is_exhausted |= chunk.is_last;
            return Ok(Some(chunk.bytes.len()));
        }
        self.flush_output_first(cx);
        if let Some(session) = self.secured_session() {
            return self.fill_secured(cx, &session);
        }
        let outcome = self.state().fill(size);
        match outcome {
            Err(_) if matches!(self.peek().device, Device::Socket(_)) => Ok(None),
            outcome => outcome.map(Some).or_else(|error| report(cx, "Read", chunk_size, &error).map(|()| None)),
        }
    }

    /// Feeds the filters until they give something, or there is nothing to feed them.
    fn fill_filtered(&self, cx: &mut Context) -> Result<Option<usize>> {
        let buffered = self.peek().unread().len();
        while !self.peek().is_exhausted {
            let chunk_size = self.peek().chunk_size;
            let Some(count) = self.fill_directly(cx, chunk_size)? else { return Ok(None) };
            let raw = self.state().withdraw(buffered);
            let flush = match count {
                _ if self.peek().is_exhausted => Flush::Closing,
                0 => Flush::Incremental,
                _ => Flush::No,
            };
            match self.run_filters(cx, Side::Read, 0, &raw, flush)? {
                Passage::Passed { output, .. } => output.iter().for_each(|bytes| self.state().supply(bytes)),
                Passage::Failed => {
                    self.state().is_exhausted = true;
                    return Ok(None);
                }
            }
            if count == 0 || self.peek().unread().len() > buffered {
                break;
            }
        }
        Ok(Some(self.peek().unread().len().saturating_sub(buffered)))
    }

    /// Reads as `fread` does: a file until it has `limit` bytes, a script's stream once more, a pipe only if nothing
    /// is buffered.
    pub fn read(&self, cx: &mut Context, limit: usize) -> Result<Option<Str>> {
        if let Some(bytes) = self.state().take_from_memory(limit) {
            return Ok(Some(bytes));
        }
        let (origin, chunk_size, reads_ahead) = (self.peek().origin, self.peek().chunk_size, self.peek().reads_ahead);
        let may_block = matches!(origin, Origin::Descriptor | Origin::Process | Origin::Socket(_));
        loop {
            let buffered = self.peek().unread().len();
            if buffered >= limit || (buffered > 0 && may_block) {
                break;
            }
            // The limit may be far above what there is to read, so requests grow only as data comes.
            let wanted =
                if chunk_size == 1 { limit - buffered } else { (limit - buffered).min(chunk_size.max(buffered * 2)) };
            match self.fill(cx, if reads_ahead { wanted.max(chunk_size) } else { wanted })? {
                None if buffered == 0 => return Ok(None),
                Some(1..) if origin != Origin::Other(USER_SPACE) => {}
                _ => break,
            }
        }
        Ok(Some(self.take_up_to(limit)))
    }

    /// Reads until the end or the limit.
    pub fn read_all(&self, cx: &mut Context, limit: usize) -> Result<Str> {
        if limit == usize::MAX
            && let Some(bytes) = self.state().take_from_memory(limit)
        {
            return Ok(bytes);
        }
        let is_long = limit > 4 * self.peek().chunk_size;
        let size = if is_long { self.status(cx)?.map_or(0, |status| status.size.max(0) as u64) } else { 0 };
        let expected = size.saturating_sub(self.peek().position.unwrap_or(0)) as usize;
        self.buffer_all(cx, expected, limit)?;
        Ok(self.take_up_to(limit))
    }

    /// Buffers until the end or the limit, with a guess at the size. Says whether every read succeeded.
    pub(crate) fn buffer_all(&self, cx: &mut Context, expected: usize, limit: usize) -> Result<bool> {
        loop {
            let buffered = self.peek().unread().len();
            if buffered >= limit {
                return Ok(true);
            }
            let wanted = expected.min(limit).saturating_sub(buffered).max(self.peek().chunk_size);
            match self.fill(cx, wanted)? {
                None => return Ok(false),
                Some(0) => return Ok(true),
                Some(_) => {}
            }
        }
    }

    /// Passes over bytes by reading them, and says whether there were so many.
    pub(super) fn discard(&self, cx: &mut Context, mut count: usize) -> Result<bool> {
        while count > 0 {
            match self.read(cx, count.min(LARGEST_READ))? {
                Some(bytes) if !bytes.is_empty() => count -= bytes.len(),
                _ => break,
            }
        }
        Ok(count == 0)
    }

    #[inline]
    pub(crate) fn take_up_to(&self, limit: usize) -> Str {
        let mut stream = self.state();
        let count = stream.unread().len().min(limit);
        stream.take(count, 0)
    }

    /// Buffers until `ending` turns up within the first `limit` bytes, and gives its offset.
    #[inline(always)]
    fn find(&self, cx: &mut Context, ending: &[u8], limit: usize) -> Result<Option<usize>> {
        let mut searched = 0;
        loop {
            let stream = self.peek();
            let window = &stream.unread()[..stream.unread().len().min(limit)];
            let fresh = window.get(searched..).unwrap_or_default();
            let found = match ending {
                [] => None,
                [byte] => memchr::memchr(*byte, fresh),
                _ => memchr::memmem::find(fresh, ending),
            };
            if found.is_some() || window.len() == limit || (stream.is_exhausted && stream.driver().is_some()) {
                return Ok(found.map(|offset| searched + offset));
            }
            searched = window.len().saturating_sub(ending.len().saturating_sub(1));
            let chunk_size = stream.chunk_size;
            drop(stream);
            if self.fill(cx, chunk_size)?.unwrap_or(0) == 0 {
                return Ok(None);
            }
        }
    }

    #[cold]
    fn learn_line_ending(&self, cx: &mut Context) -> Result<u8> {
        if cx.is_on("auto_detect_line_endings") && self.peek().unread().is_empty() {
            let chunk_size = self.peek().chunk_size;
            self.fill(cx, chunk_size)?;
        }
        let ending = line_ending(cx, self.peek().unread());
        Ok(*self.state().line_ending.insert(ending))
    }

    /// The next line with its line feed, cut short at `limit` bytes.
    pub fn read_line(&self, cx: &mut Context, limit: usize) -> Result<Option<Str>> {
        let known = self.peek().line_ending;
        let ending = known.map_or_else(|| self.learn_line_ending(cx), Ok)?;
        let length = self.find(cx, &[ending], limit)?.map_or(limit, |offset| offset + 1);
        Ok(Some(self.take_up_to(length)).filter(|line| !line.is_empty()))
    }

    /// The bytes before the next `ending`, which is consumed. A record that may yet grow stays in the buffer.
    pub fn read_record(&self, cx: &mut Context, ending: &[u8], limit: usize) -> Result<Option<Str>> {
        let found = self.find(cx, ending, limit)?;
        let mut stream = self.state();
        let buffered = stream.unread().len();
        Ok(match found {
            Some(length) => Some(stream.take(length, ending.len())),
            None if buffered == 0 || (buffered < limit && !stream.is_exhausted) => None,
            None => Some(stream.take(buffered.min(limit), 0)),
        })
    }

    /// Copies up to `limit` bytes to another stream. Gives how many, or `None` after an error.
    pub fn copy_to(&self, cx: &mut Context, target: &Self, limit: usize) -> Result<Option<usize>> {
        let mut copied = 0;
        while copied < limit {
            let Some(chunk) = self.read(cx, (limit - copied).min(LARGEST_READ))? else { return Ok(None) };
            if chunk.is_empty() {
                break;
            }
            if target.write(cx, &chunk)? != Some(chunk.len()) {
                return Ok(None);
            }
            copied += chunk.len();
        }
        Ok(Some(copied))
    }

    /// Prints the rest of the stream, and gives its length, or -1 after an error.
    pub fn pass_through(&self, cx: &mut Context) -> Result<i64> {
        Ok(self.copy_to(cx, &Stream::output().into(), usize::MAX)?.map_or(-1, |count| count as i64))
    }

    /// A directory's next entry.
    pub(crate) fn next_name(&self, cx: &mut Context) -> Result<Option<Str>> {
        if let Device::Directory(directory) = &mut self.state().device {
            return Ok(directory.read().and_then(|entry| entry.ok()).map(|entry| entry.file_name().to_bytes().into()));
        }
        self.driver().map_or(Ok(None), |driver| driver.next_name(cx))
    }

    /// The rest of a directory's entries.
    pub(crate) fn names(&self, cx: &mut Context) -> Result<Vec<Str>> {
        let mut names = Vec::new();
        while let Some(name) = self.next_name(cx)? {
            cx.reserve(names.len(), size_of::<Value>())?;
            names.push(name);
        }
        Ok(names)
    }
}
