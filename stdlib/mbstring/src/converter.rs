//! A safe face on the C library's `iconv`.

use std::ffi::CString;
use std::ptr;

use howdah_ext_api::linked::StrBuf;

/// The version of the C library.
pub(crate) fn version() -> &'static [u8] {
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
    pub fn open(from: &[u8], to: &[u8]) -> Option<Self> {
        let (from, to) = (CString::new(from).ok()?, CString::new(to).ok()?);
        // SAFETY: both names end in NUL.
        let descriptor = unsafe { libc::iconv_open(to.as_ptr(), from.as_ptr()) };
        (descriptor as isize != -1).then(|| Self(descriptor))
    }

    /// Converts as much as it can, and leaves the rest in `input`.
    pub fn convert(&mut self, input: &mut &[u8], out: &mut StrBuf) -> Result<(), Stop> {
        while !input.is_empty() {
            match self.step(Some(input), out) {
                None | Some(libc::E2BIG) => {}
                Some(libc::EINVAL) => return Err(Stop::Incomplete),
                Some(_) => return Err(Stop::Illegal),
            }
        }
        Ok(())
    }

    /// Writes whatever takes a stateful encoding back to its first state.
    pub fn finish(mut self, out: &mut StrBuf) {
        self.step(None, out);
    }

    /// Fills at most one buffer, and gives the error number if there is one.
    fn step(&mut self, input: Option<&mut &[u8]>, out: &mut StrBuf) -> Option<i32> {
        let mut buffer = [0u8; 1024];
        let (mut from, mut unread) = input.as_ref().map_or((ptr::null(), 0), |input| (input.as_ptr(), input.len()));
        let (mut to, mut room) = (buffer.as_mut_ptr().cast(), buffer.len());
        // SAFETY: each pointer comes with its length, a null input asks for a reset, and the input is only read.
        let status = unsafe { libc::iconv(self.0, (&raw mut from).cast(), &mut unread, &mut to, &mut room) };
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
