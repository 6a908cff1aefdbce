//! OpenSSL's in-memory streams.

use std::ffi::{c_int, c_long};
use std::ptr::{NonNull, null_mut};

use openssl::error::ErrorStack;
use openssl_sys as sys;

/// A memory `BIO` that owns its bytes.
pub struct Buffer(NonNull<sys::BIO>);

/// Whether a call that gives 1 for success has worked.
pub fn checked(status: c_int) -> Result<(), ErrorStack> {
    if status > 0 { Ok(()) } else { Err(ErrorStack::get()) }
}

pub fn present<T>(pointer: *mut T) -> Result<NonNull<T>, ErrorStack> {
    NonNull::new(pointer).ok_or_else(ErrorStack::get)
}

impl Buffer {
    pub fn holding(bytes: &[u8]) -> Result<Self, ErrorStack> {
        /// Makes an empty buffer report its end, and not that more may come.
        const SET_END_STATUS: c_int = 130;
        // SAFETY: the stream is new, and each piece has the length given.
        unsafe {
            let buffer = Self(present(sys::BIO_new(sys::BIO_s_mem()))?);
            sys::BIO_ctrl(buffer.as_ptr(), SET_END_STATUS, 0, null_mut());
            for piece in bytes.chunks(1 << 30) {
                checked(sys::BIO_write(buffer.as_ptr(), piece.as_ptr().cast(), piece.len() as c_int))?;
            }
            Ok(buffer)
        }
    }

    /// # Safety
    /// The stream is a memory `BIO` that nothing else owns.
    pub unsafe fn adopt(stream: *mut sys::BIO) -> Option<Self> {
        NonNull::new(stream).map(Self)
    }

    /// What a call writes to a new buffer.
    pub fn written(write: impl FnOnce(*mut sys::BIO) -> c_int) -> Result<Vec<u8>, ErrorStack> {
        let buffer = Self::holding(&[])?;
        checked(write(buffer.as_ptr())).map(|()| buffer.contents())
    }

    pub fn as_ptr(&self) -> *mut sys::BIO {
        self.0.as_ptr()
    }

    pub fn contents(&self) -> Vec<u8> {
        let mut data = null_mut();
        // SAFETY: the stream is in memory, and its bytes are copied while it lives.
        unsafe {
            let length: c_long = sys::BIO_get_mem_data(self.as_ptr(), &raw mut data);
            if length > 0 { std::slice::from_raw_parts(data.cast(), length as usize).to_vec() } else { Vec::new() }
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the stream is this value's own.
        unsafe { sys::BIO_free_all(self.as_ptr()) }
    }
}
