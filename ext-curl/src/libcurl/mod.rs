//! A safe binding of libcurl. It knows nothing of PHP.
//!
//! A callback may use the handle that it was called for, so every method takes `&self`, and whatever libcurl may still
//! point to is kept until no transfer can be using it. What libcurl would free or measure wrongly in the middle of a
//! transfer is refused.

mod easy;
mod events;
mod lists;
mod multi;
mod share;
mod version;

use std::ffi::{CStr, c_char};

use curl_sys as sys;

pub use easy::{Easy, Id, Info, OptionKind};
pub use events::{Endpoints, Events, Optional};
pub use lists::{Content, Part};
pub use multi::Multi;
pub use share::Share;
pub use version::Version;

/// The result of a call on an easy handle: one of the `CURLE_*` numbers.
pub type Code = sys::CURLcode;

/// Prepares the library, before anything else here is used.
pub fn initialize() -> Result<(), String> {
    // SAFETY: it may be called any number of times, and since 7.84 from any thread.
    match unsafe { sys::curl_global_init(sys::CURL_GLOBAL_ALL) } {
        sys::CURLE_OK => Ok(()),
        code => Err(format!("libcurl did not start: {}", String::from_utf8_lossy(Easy::describe(code)))),
    }
}

/// # Safety
/// `text` is null, or a C string that lasts for `'a`.
unsafe fn bytes<'a>(text: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes())
}
