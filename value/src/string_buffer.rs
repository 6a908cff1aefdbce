//! Builds a string in place on the request heap, so that finishing it copies nothing.

use std::mem::MaybeUninit;
use std::ops::Range;

use crate::string::copy_bytes;
use crate::{Str, heap};

/// A growing string. Also a [`std::fmt::Write`] and a [`std::io::Write`].
pub struct StrBuf {
    /// Unique. Its own length is set only by `finish`.
    string: Str,
    len: usize,
    capacity: usize,
}

impl StrBuf {
    #[inline]
    pub fn new() -> Self {
        Self::with_capacity(44)
    }

    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        let string = Str::allocate(0, capacity);
        Self { capacity: string.capacity(), string, len: 0 }
    }

    #[inline(always)]
    pub fn reserve(&mut self, additional: usize) {
        if additional > self.capacity - self.len {
            self.grow(additional);
        }
    }

    #[cold]
    fn grow(&mut self, additional: usize) {
        self.string.reallocate(
            self.len,
            self.len.saturating_add(additional).max(self.capacity + heap::spare_room(self.capacity)),
        );
        self.capacity = self.string.capacity();
    }

    #[inline(always)]
    pub fn push(&mut self, byte: u8) {
        self.reserve(1);
        // SAFETY: there is room for one more byte.
        unsafe { self.string.data().add(self.len).write(byte) };
        self.len += 1;
    }

    #[inline(always)]
    pub fn extend(&mut self, bytes: &[u8]) {
        self.reserve(bytes.len());
        // SAFETY: there is room, and `bytes` cannot be part of a buffer that is mutably borrowed.
        unsafe { copy_bytes(bytes, self.string.data().add(self.len)) };
        self.len += bytes.len();
    }

    /// Appends what `convert` makes of each byte, in a loop that can be vectorised.
    #[inline(always)]
    pub fn extend_mapped<const N: usize>(&mut self, bytes: &[u8], convert: impl Fn(u8) -> [u8; N]) {
        self.reserve(N * bytes.len());
        // SAFETY: there is room for that many groups, and nothing else reaches it.
        let room = unsafe {
            std::slice::from_raw_parts_mut(self.string.data().add(self.len).cast::<MaybeUninit<[u8; N]>>(), bytes.len())
        };
        room.iter_mut().zip(bytes).for_each(|(group, &byte)| _ = group.write(convert(byte)));
        self.len += N * bytes.len();
    }

    /// Appends each byte's entry in a table, with no branch. An entry has up to three bytes, and then their number.
    #[inline]
    pub fn extend_spelled(&mut self, bytes: &[u8], table: &[[u8; 4]; 256]) {
        for run in bytes.chunks(1024) {
            self.reserve(3 * run.len() + 1);
            let (data, mut len) = (self.string.data(), self.len);
            let mut write = |entry: [u8; 4]| {
                // SAFETY: each entry moves on by three bytes at most, and there is room for one more.
                unsafe { data.add(len).cast::<[u8; 4]>().write(entry) };
                len += usize::from(entry[3] & 3);
            };
            // Several are read before any is written, so that no read waits to learn where a write goes.
            let (groups, rest) = run.as_chunks::<8>();
            groups.iter().for_each(|group| group.map(|byte| table[usize::from(byte)]).into_iter().for_each(&mut write));
            rest.iter().for_each(|&byte| write(table[usize::from(byte)]));
            self.len = len;
        }
    }

    /// Appends a copy of some of its own bytes.
    #[inline]
    pub fn extend_from_within(&mut self, range: Range<usize>) {
        self.reserve(range.len());
        let part = &self[range];
        // SAFETY: there is room, which starts after the part ends.
        unsafe { copy_bytes(part, self.string.data().add(self.len)) };
        self.len += part.len();
    }

    /// Appends `count` copies of a byte.
    #[inline]
    pub fn fill(&mut self, byte: u8, count: usize) {
        if let Some(few) = [byte; 32].get(..count) {
            return self.extend(few);
        }
        self.reserve(count);
        // SAFETY: there is room for `count` more bytes.
        unsafe { self.string.data().add(self.len).write_bytes(byte, count) };
        self.len += count;
    }

    /// Appends an integer in decimal.
    #[inline]
    pub fn push_int(&mut self, value: i64) {
        match value {
            0..10 => self.push(b'0' + value as u8),
            10..100 => self.extend(&[b'0' + value as u8 / 10, b'0' + value as u8 % 10]),
            _ => self.push_long_int(value),
        }
    }

    fn push_long_int(&mut self, value: i64) {
        self.extend(itoa::Buffer::new().format(value).as_bytes());
    }

    /// Appends a character in UTF-8.
    #[inline]
    pub fn push_char(&mut self, character: char) {
        self.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// The finished string, which gives back most unused room.
    #[inline]
    pub fn finish(mut self) -> Str {
        if self.len <= 1 {
            return Str::new(&self);
        }
        if self.capacity > 2 * self.len + 64 {
            self.string.reallocate(self.len, self.len);
        }
        // SAFETY: the string is unique, and `len` of its bytes are written.
        unsafe { (*self.string.0.as_ptr()).len = self.len };
        self.string
    }
}

impl Default for StrBuf {
    fn default() -> Self {
        Self::new()
    }
}

impl std::ops::Deref for StrBuf {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        // SAFETY: `len` bytes are written.
        unsafe { std::slice::from_raw_parts(self.string.data(), self.len) }
    }
}

impl std::ops::DerefMut for StrBuf {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: `len` bytes are written, and the string is unique.
        unsafe { std::slice::from_raw_parts_mut(self.string.data(), self.len) }
    }
}

impl std::fmt::Write for StrBuf {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.extend(text.as_bytes());
        Ok(())
    }
}

impl std::io::Write for StrBuf {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
