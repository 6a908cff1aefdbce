//! Strings on their way to and from C, and what libxml2 knows of names and encodings.

use std::ffi::CStr;

use howdah_ext_api::loadable::Str;

use super::sys::{self, Chars};

/// A copy that ends in NUL. C sees only what comes before the first.
pub(super) struct CText(Vec<u8>);

impl CText {
    pub fn new(bytes: &[u8]) -> Self {
        Self([bytes, b"\0"].concat())
    }

    /// Stands for a null pointer where there are no bytes.
    pub fn optional(bytes: Option<&[u8]>) -> Self {
        bytes.map_or(Self(Vec::new()), Self::new)
    }

    pub fn get(&self) -> Chars {
        if self.0.is_empty() { std::ptr::null() } else { self.0.as_ptr().cast() }
    }
}

/// # Safety
/// The pointer must be null or a C string that lasts for `'a`.
#[inline]
pub(super) unsafe fn borrow<'a>(chars: Chars) -> Option<&'a [u8]> {
    // SAFETY: as the caller promises.
    (!chars.is_null()).then(|| unsafe { CStr::from_ptr(chars) }.to_bytes())
}

/// # Safety
/// The pointer must be null or a C string.
pub(super) unsafe fn copy(chars: Chars) -> Option<Str> {
    // SAFETY: as the caller promises.
    unsafe { borrow(chars) }.map(Str::new)
}

/// Copies and frees.
///
/// # Safety
/// The pointer must be null or a C string from libxml2's allocator, which the caller owns.
pub(super) unsafe fn take(chars: Chars) -> Option<Str> {
    // SAFETY: as the caller promises.
    unsafe {
        let text = copy(chars)?;
        (sys::xmlFree)(chars.cast());
        Some(text)
    }
}

/// Whether this is an XML name.
pub fn is_name(name: &[u8]) -> bool {
    // SAFETY: the string outlives the call.
    unsafe { sys::xmlValidateName(CText::new(name).get(), 0) == 0 }
}

/// Whether this is an XML name with at most one colon, in its middle.
pub fn is_qualified_name(name: &[u8]) -> bool {
    // SAFETY: the string outlives the call.
    unsafe { sys::xmlValidateQName(CText::new(name).get(), 0) == 0 }
}

/// The prefix and the local name.
pub fn split_name(name: &[u8]) -> (Option<&[u8]>, &[u8]) {
    match name.iter().position(|&byte| byte == b':') {
        Some(colon) if colon > 0 && colon + 1 < name.len() => (Some(&name[..colon]), &name[colon + 1..]),
        _ => (None, name),
    }
}

/// Whether libxml2 can convert to and from this encoding.
pub fn is_encoding(name: &[u8]) -> bool {
    // SAFETY: the string outlives the call, and a handler is closed once.
    unsafe {
        let handler = sys::xmlFindCharEncodingHandler(CText::new(name).get());
        !handler.is_null() && sys::xmlCharEncCloseFunc(handler) >= 0
    }
}

/// The loaded library's version, as in 20914.
pub fn version() -> i64 {
    // SAFETY: the version is a static C string.
    let text = unsafe { borrow(*sys::__xmlParserVersion()) }.unwrap_or_default();
    text.iter().take_while(|byte| byte.is_ascii_digit()).fold(0, |number, digit| number * 10 + i64::from(digit - b'0'))
}
