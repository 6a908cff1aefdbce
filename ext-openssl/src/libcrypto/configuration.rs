//! OpenSSL's configuration files, and the parts of requests and certificates that come from them.

use std::ffi::{CStr, CString, c_char, c_int, c_long};
use std::ptr::{NonNull, null_mut};

use foreign_types::{ForeignType, ForeignTypeRef};
use openssl::error::ErrorStack;
use openssl::x509::{X509Ref, X509Req, X509ReqRef};
use openssl_sys as sys;

use super::buffer::{checked, present};
use super::copy;

#[repr(C)]
struct Entry {
    section: *const c_char,
    name: *const c_char,
    value: *const c_char,
}

unsafe extern "C" {
    fn NCONF_load(file: *mut sys::CONF, path: *const c_char, failing_line: *mut c_long) -> c_int;
    fn NCONF_get_section(file: *mut sys::CONF, name: *const c_char) -> *mut sys::OPENSSL_STACK;
    fn X509V3_EXT_add_nconf(
        file: *mut sys::CONF,
        context: *mut sys::X509V3_CTX,
        section: *const c_char,
        to: *mut sys::X509,
    ) -> c_int;
    fn X509V3_EXT_REQ_add_nconf(
        file: *mut sys::CONF,
        context: *mut sys::X509V3_CTX,
        section: *const c_char,
        to: *mut sys::X509_REQ,
    ) -> c_int;
    fn X509_REQ_add1_attr_by_txt(
        to: *mut sys::X509_REQ,
        name: *const c_char,
        kind: c_int,
        value: *const u8,
        length: c_int,
    ) -> c_int;
}

/// A loaded file.
pub struct Configuration(NonNull<sys::CONF>);

impl Configuration {
    pub fn load(path: &CStr) -> Result<Self, ErrorStack> {
        // SAFETY: null asks for the default syntax, and the path is a C string.
        unsafe {
            let file = Self(present(sys::NCONF_new(null_mut()))?);
            checked(NCONF_load(file.0.as_ptr(), path.as_ptr(), &mut 0)).map(|()| file)
        }
    }

    /// A section's names and values, in order.
    pub fn section(&self, name: &[u8]) -> Vec<(Vec<u8>, Vec<u8>)> {
        let Ok(name) = CString::new(name) else { return Vec::new() };
        // SAFETY: a section is null, which counts as empty, or a list of entries that live as long as the file.
        unsafe {
            let entries = NCONF_get_section(self.0.as_ptr(), name.as_ptr());
            let entry = |index| &*sys::OPENSSL_sk_value(entries, index).cast::<Entry>();
            (0..sys::OPENSSL_sk_num(entries)).map(entry).map(|entry| (copy(entry.name), copy(entry.value))).collect()
        }
    }

    /// # Safety
    /// Each pointer is null or live for as long as the context is used.
    unsafe fn context(
        &self,
        issuer: *mut sys::X509,
        subject: *mut sys::X509,
        request: *mut sys::X509_REQ,
    ) -> sys::X509V3_CTX {
        // SAFETY: the first call fills the context in, and the caller vouches for what it points to.
        unsafe {
            let mut context = std::mem::zeroed();
            sys::X509V3_set_ctx(&raw mut context, issuer, subject, request, null_mut(), 0);
            sys::X509V3_set_nconf(&raw mut context, self.0.as_ptr());
            context
        }
    }

    /// Adds the extensions in a section to a certificate that is yet to be signed.
    pub fn extend_certificate(
        &self,
        section: &CStr,
        subject: &mut X509Ref,
        issuer: Option<&X509Ref>,
    ) -> Result<(), ErrorStack> {
        let subject = subject.as_ptr();
        // SAFETY: the file and both certificates outlive the context.
        unsafe {
            let mut context = self.context(issuer.map_or(subject, X509Ref::as_ptr), subject, null_mut());
            checked(X509V3_EXT_add_nconf(self.0.as_ptr(), &raw mut context, section.as_ptr(), subject))
        }
    }

    pub fn extend_request(&self, section: &CStr, request: &mut X509ReqRef) -> Result<(), ErrorStack> {
        // SAFETY: the file and the request outlive the context.
        unsafe {
            let mut context = self.context(null_mut(), null_mut(), request.as_ptr());
            checked(X509V3_EXT_REQ_add_nconf(self.0.as_ptr(), &raw mut context, section.as_ptr(), request.as_ptr()))
        }
    }
}

impl Drop for Configuration {
    fn drop(&mut self) {
        // SAFETY: the file is this value's own.
        unsafe { sys::NCONF_free(self.0.as_ptr()) }
    }
}

pub fn add_attribute(request: &mut X509Req, name: &CStr, value: &CStr) -> Result<(), ErrorStack> {
    // SAFETY: the request is live, and a length of -1 stands for a C string.
    checked(unsafe {
        X509_REQ_add1_attr_by_txt(request.as_ptr(), name.as_ptr(), sys::MBSTRING_UTF8, value.as_ptr().cast(), -1)
    })
}
