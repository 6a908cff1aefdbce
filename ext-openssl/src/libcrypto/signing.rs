//! Signing what has been changed since it was built, and Netscape's signed public keys.

use std::ffi::{c_char, c_int, c_void};
use std::ptr::{NonNull, null};

use foreign_types::{ForeignType, ForeignTypeRef};
use openssl::asn1::Asn1StringRef;
use openssl::error::ErrorStack;
use openssl::hash::MessageDigest;
use openssl::pkey::{PKey, PKeyRef, Private, Public};
use openssl::x509::{X509Ref, X509ReqRef};
use openssl_sys as sys;

use super::buffer::{checked, present};
use super::copy;

#[repr(C)]
struct KeyAndChallenge {
    key: *mut c_void,
    challenge: *mut sys::ASN1_STRING,
}

/// The start of a `NETSCAPE_SPKI`.
#[repr(C)]
struct RawSignedKey {
    signed: *mut KeyAndChallenge,
}

unsafe extern "C" {
    safe fn NETSCAPE_SPKI_new() -> *mut RawSignedKey;
    fn NETSCAPE_SPKI_free(it: *mut RawSignedKey);
    fn NETSCAPE_SPKI_b64_decode(text: *const u8, length: c_int) -> *mut RawSignedKey;
    fn NETSCAPE_SPKI_b64_encode(it: *mut RawSignedKey) -> *mut c_char;
    fn NETSCAPE_SPKI_get_pubkey(it: *mut RawSignedKey) -> *mut sys::EVP_PKEY;
    fn NETSCAPE_SPKI_set_pubkey(it: *mut RawSignedKey, key: *mut sys::EVP_PKEY) -> c_int;
    fn NETSCAPE_SPKI_sign(it: *mut RawSignedKey, key: *mut sys::EVP_PKEY, digest: *const sys::EVP_MD) -> c_int;
    fn NETSCAPE_SPKI_verify(it: *mut RawSignedKey, key: *mut sys::EVP_PKEY) -> c_int;
}

/// A key, and its digest unless it brings its own.
pub struct Signer<'a>(pub &'a PKeyRef<Private>, pub Option<MessageDigest>);

impl Signer<'_> {
    fn digest(&self) -> *const sys::EVP_MD {
        self.1.map_or(null(), |digest| digest.as_ptr())
    }

    pub fn sign_certificate(&self, certificate: &mut X509Ref) -> Result<(), ErrorStack> {
        // SAFETY: all three are live.
        checked(unsafe { sys::X509_sign(certificate.as_ptr(), self.0.as_ptr(), self.digest()) })
    }

    pub fn sign_request(&self, request: &mut X509ReqRef) -> Result<(), ErrorStack> {
        // SAFETY: all three are live.
        checked(unsafe { sys::X509_REQ_sign(request.as_ptr(), self.0.as_ptr(), self.digest()) })
    }
}

/// A public key and a challenge, signed with the private key.
pub struct SignedKey(NonNull<RawSignedKey>);

impl SignedKey {
    pub fn new(signer: &Signer<'_>, challenge: &[u8]) -> Result<Self, ErrorStack> {
        let (new, length) = (Self(present(NETSCAPE_SPKI_new())?), challenge.len().min(c_int::MAX as usize) as c_int);
        let raw = new.0.as_ptr();
        // SAFETY: a new structure has all of its parts, and the challenge has at least the length given.
        unsafe {
            checked(sys::ASN1_STRING_set((*(*raw).signed).challenge, challenge.as_ptr().cast(), length))?;
            checked(NETSCAPE_SPKI_set_pubkey(raw, signer.0.as_ptr()))?;
            checked(NETSCAPE_SPKI_sign(raw, signer.0.as_ptr(), signer.digest())).map(|()| new)
        }
    }

    pub fn from_base64(text: &[u8]) -> Result<Self, ErrorStack> {
        let length = c_int::try_from(text.len()).ok().filter(|&length| length > 0).ok_or_else(ErrorStack::get)?;
        // SAFETY: the text has the length given, which is not the zero that would stand for a C string.
        present(unsafe { NETSCAPE_SPKI_b64_decode(text.as_ptr(), length) }).map(Self)
    }

    pub fn to_base64(&self) -> Vec<u8> {
        // SAFETY: the result is null or a new C string, which is copied and then freed.
        unsafe {
            let encoded = NETSCAPE_SPKI_b64_encode(self.0.as_ptr());
            let text = copy(encoded);
            sys::OPENSSL_free(encoded.cast());
            text
        }
    }

    pub fn key(&self) -> Result<PKey<Public>, ErrorStack> {
        // SAFETY: the caller owns the key that it gets.
        unsafe { present(NETSCAPE_SPKI_get_pubkey(self.0.as_ptr())).map(|key| PKey::from_ptr(key.as_ptr())) }
    }

    pub fn verify(&self) -> Result<(), ErrorStack> {
        let key = self.key()?;
        // SAFETY: both are live.
        checked(unsafe { NETSCAPE_SPKI_verify(self.0.as_ptr(), key.as_ptr()) })
    }

    pub fn challenge(&self) -> &[u8] {
        // SAFETY: the challenge is no optional part, and lives as long as the whole.
        unsafe { Asn1StringRef::from_ptr((*self.0.as_ref().signed).challenge) }.as_slice()
    }
}

impl Drop for SignedKey {
    fn drop(&mut self) {
        // SAFETY: the structure is this value's own.
        unsafe { NETSCAPE_SPKI_free(self.0.as_ptr()) }
    }
}
