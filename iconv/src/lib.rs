#![doc = include_str!("../README.md")]

use std::ffi::CString;
use std::ptr;

use howdah_value::StrBuf;

const BUFFER_SIZE: usize = 4096;

thread_local! {
    /// The C library takes its transliterations from the locale, and the one that a process starts in has few.
    // SAFETY: the name ends in NUL, and a null base asks for a new locale. The result is null if there is no such one.
    static UNICODE_LOCALE: libc::locale_t = unsafe { libc::newlocale(libc::LC_CTYPE_MASK, c"C.UTF-8".as_ptr(), ptr::null_mut()) };
}

/// The version of the C library.
pub fn version() -> &'static [u8] {
    // SAFETY: the result is a static string.
    unsafe { std::ffi::CStr::from_ptr(libc::gnu_get_libc_version()) }.to_bytes()
}

/// A conversion from one character set to another.
pub struct Converter(libc::iconv_t);

/// Why a conversion stopped early.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    /// At a sequence that is invalid, or that the target lacks.
    Illegal,
    /// The input ends within a character.
    Incomplete,
}

impl Converter {
    /// Gives nothing if the C library lacks either character set.
    pub fn open(from: &[u8], to: &[u8]) -> Option<Self> {
        let c_string = |name: &[u8]| CString::new(name.split(|&byte| byte == 0).next()?).ok();
        let (from, to) = (c_string(from)?, c_string(to)?);
        // SAFETY: both names end in NUL.
        let descriptor = unsafe { libc::iconv_open(to.as_ptr(), from.as_ptr()) };
        (descriptor as isize != -1).then(|| Self(descriptor))
    }

    /// Converts as much as it can, and leaves the rest in `input`.
    pub fn convert(&mut self, input: &mut &[u8], out: &mut StrBuf) -> Result<(), Stop> {
        self.convert_within(input, usize::MAX, out)
    }

    /// As [`Converter::convert`], but stops before the character that would make more than `room` bytes.
    pub fn convert_within(&mut self, input: &mut &[u8], mut room: usize, out: &mut StrBuf) -> Result<(), Stop> {
        while !input.is_empty() {
            let len = out.len();
            match self.step(Some(input), room.min(BUFFER_SIZE), out) {
                Some(libc::E2BIG) if room <= BUFFER_SIZE => break,
                None | Some(libc::E2BIG) => room -= out.len() - len,
                Some(libc::EINVAL) => return Err(Stop::Incomplete),
                Some(_) => return Err(Stop::Illegal),
            }
        }
        Ok(())
    }

    /// Writes whatever takes a stateful encoding back to its first state.
    pub fn finish(&mut self, out: &mut StrBuf) {
        self.step(None, BUFFER_SIZE, out);
    }

    /// Fills at most one buffer, and gives the error number if there is one.
    fn step(&mut self, input: Option<&mut &[u8]>, size: usize, out: &mut StrBuf) -> Option<i32> {
        let buffer = &mut [0u8; BUFFER_SIZE][..size];
        let (mut from, mut unread) = input.as_ref().map_or((ptr::null(), 0), |input| (input.as_ptr(), input.len()));
        let (mut to, mut room) = (buffer.as_mut_ptr().cast(), buffer.len());
        // SAFETY: each pointer comes with its length, a null input asks for a reset, and the input is only read.
        // The locale is never freed, and a null one changes nothing.
        let status = unsafe {
            let locale = libc::uselocale(UNICODE_LOCALE.with(|locale| *locale));
            let status = libc::iconv(self.0, (&raw mut from).cast(), &mut unread, &mut to, &mut room);
            libc::uselocale(locale);
            status
        };
        let error = std::io::Error::last_os_error().raw_os_error().filter(|_| status == usize::MAX);
        out.extend(&buffer[..buffer.len() - room]);
        if let Some(input) = input {
            *input = &input[input.len() - unread..];
        }
        error
    }
}

impl Drop for Converter {
    fn drop(&mut self) {
        // SAFETY: the descriptor is open, and owned.
        unsafe { libc::iconv_close(self.0) };
    }
}
