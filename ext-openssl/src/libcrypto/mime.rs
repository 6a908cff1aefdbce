//! CMS messages in MIME, and the certificates that they carry.

use std::ffi::c_int;
use std::ptr::null_mut;

use foreign_types::ForeignType;
use openssl::cms::CmsContentInfo;
use openssl::error::ErrorStack;
use openssl::x509::{X509, X509Crl};
use openssl_sys as sys;

use super::buffer::{Buffer, present};

type Raw = *mut sys::CMS_ContentInfo;

unsafe extern "C" {
    fn SMIME_write_CMS(output: *mut sys::BIO, message: Raw, content: *mut sys::BIO, flags: c_int) -> c_int;
    fn CMS_get0_signers(message: Raw) -> *mut sys::OPENSSL_STACK;
    fn CMS_get1_certs(message: Raw) -> *mut sys::OPENSSL_STACK;
    fn CMS_get1_crls(message: Raw) -> *mut sys::OPENSSL_STACK;
}

/// A message, and the content that a multipart one has beside its signature.
pub fn read(text: &[u8]) -> Result<(CmsContentInfo, Option<Vec<u8>>), ErrorStack> {
    let (input, mut content) = (Buffer::holding(text)?, null_mut());
    // SAFETY: the caller owns the message and the content, which is in memory.
    unsafe {
        let message =
            CmsContentInfo::from_ptr(present(sys::SMIME_read_CMS(input.as_ptr(), &raw mut content))?.as_ptr());
        Ok((message, Buffer::adopt(content).map(|content| content.contents())))
    }
}

pub fn write(message: &mut CmsContentInfo, content: &[u8], flags: c_int) -> Result<Vec<u8>, ErrorStack> {
    let content = Buffer::holding(content)?;
    // SAFETY: both buffers and the message are live.
    Buffer::written(|output| unsafe { SMIME_write_CMS(output, message.as_ptr(), content.as_ptr(), flags) })
}

/// Frees a list, and gives what `take` makes of each item.
///
/// # Safety
/// The list is null or the caller's own, and `take` suits its items.
unsafe fn drain<Item, T>(list: *mut sys::OPENSSL_STACK, take: unsafe fn(*mut Item) -> T) -> Vec<T> {
    // SAFETY: the caller's promise.
    unsafe {
        let items =
            (0..sys::OPENSSL_sk_num(list)).map(|index| take(sys::OPENSSL_sk_value(list, index).cast())).collect();
        sys::OPENSSL_sk_free(list);
        items
    }
}

/// The certificates that have signed a message which has been verified.
pub fn signers(message: &CmsContentInfo) -> Vec<X509> {
    // SAFETY: the list is new, but its certificates are the message's, so each gets another count.
    unsafe {
        drain(CMS_get0_signers(message.as_ptr()), |certificate| {
            sys::X509_up_ref(certificate);
            X509::from_ptr(certificate)
        })
    }
}

/// The certificates and revocation lists that a message carries.
pub fn enclosures(message: &CmsContentInfo) -> (Vec<X509>, Vec<X509Crl>) {
    // SAFETY: the caller owns both lists and their items.
    unsafe {
        (
            drain(CMS_get1_certs(message.as_ptr()), X509::from_ptr),
            drain(CMS_get1_crls(message.as_ptr()), X509Crl::from_ptr),
        )
    }
}
