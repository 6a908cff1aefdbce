//! The binding to libmagic.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::{self, NonNull};

#[link(name = "magic")]
unsafe extern "C" {
    safe fn magic_open(flags: c_int) -> Option<NonNull<c_void>>;
    fn magic_close(cookie: NonNull<c_void>);
    fn magic_load(cookie: NonNull<c_void>, path: *const c_char) -> c_int;
    fn magic_setflags(cookie: NonNull<c_void>, flags: c_int) -> c_int;
    fn magic_buffer(cookie: NonNull<c_void>, bytes: *const u8, length: usize) -> *const c_char;
    fn magic_error(cookie: NonNull<c_void>) -> *const c_char;
    fn magic_errno(cookie: NonNull<c_void>) -> c_int;
}

/// The flags that would have libmagic print, or start programs to look into compressed data. PHP's has neither.
const WITHHELD: c_int = 0x1 | 0x4 | 0x40;

/// A loaded database of file signatures.
pub(crate) struct Magic(NonNull<c_void>);

impl Magic {
    /// By default, the system's.
    pub(crate) fn load(path: Option<&CStr>) -> Option<Self> {
        let magic = Self(magic_open(0)?);
        // SAFETY: the cookie is open, and the path is null or a C string.
        (unsafe { magic_load(magic.0, path.map_or(ptr::null(), CStr::as_ptr)) } == 0).then_some(magic)
    }

    /// What some bytes are, or else the number and the words of an error.
    pub(crate) fn identify(&self, bytes: &[u8], flags: c_int) -> Result<Vec<u8>, (c_int, Vec<u8>)> {
        // SAFETY: the cookie is open, the length is that of the bytes, and each text is copied before the next call.
        unsafe {
            let copy = |text: *const c_char| (!text.is_null()).then(|| CStr::from_ptr(text).to_bytes().to_vec());
            magic_setflags(self.0, flags & !WITHHELD);
            copy(magic_buffer(self.0, bytes.as_ptr(), bytes.len()))
                .ok_or_else(|| (magic_errno(self.0), copy(magic_error(self.0)).unwrap_or_default()))
        }
    }
}

impl Drop for Magic {
    fn drop(&mut self) {
        // SAFETY: this is the cookie's one owner.
        unsafe { magic_close(self.0) }
    }
}
