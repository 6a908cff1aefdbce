//! Share handles: cookies and caches that several easy handles use.

use std::ffi::c_int;

use super::{bytes, sys};

/// A share handle. It stays on one thread, and so needs no locks.
pub struct Share {
    pub(super) raw: *mut sys::CURLSH,
}

impl Default for Share {
    fn default() -> Self {
        // SAFETY: it has no preconditions.
        Self { raw: unsafe { sys::curl_share_init() } }
    }
}

impl Share {
    pub fn describe(code: sys::CURLSHcode) -> &'static [u8] {
        // SAFETY: every number has a static description.
        unsafe { bytes(sys::curl_share_strerror(code)) }.unwrap_or_default()
    }

    /// Starts or stops sharing one of the `CURL_LOCK_DATA_*` kinds.
    pub fn set_shared(&self, kind: c_int, is_shared: bool) -> sys::CURLSHcode {
        // libcurl shifts by the kind before it checks it.
        if !(0..31).contains(&kind) {
            return sys::CURLSHE_BAD_OPTION;
        }
        let option = if is_shared { sys::CURLSHOPT_SHARE } else { sys::CURLSHOPT_UNSHARE };
        // SAFETY: both options take an `int`.
        unsafe { sys::curl_share_setopt(self.raw, option, kind) }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and each easy handle that uses it holds a reference.
        unsafe { sys::curl_share_cleanup(self.raw) };
    }
}
