//! A safe binding of the parts of libcrypto that the `openssl` crate leaves out. It knows nothing of PHP.

mod buffer;
mod configuration;
pub mod mime;
mod signing;

use std::ffi::{CStr, CString, c_char, c_int, c_ulong, c_void};
use std::ptr::null_mut;

use foreign_types::{ForeignType, ForeignTypeRef};
use openssl::asn1::{Asn1Object, Asn1ObjectRef, Asn1StringRef, Asn1TimeRef};
use openssl::bn::BigNum;
use openssl::cipher::CipherRef;
use openssl::nid::Nid;
use openssl::pkey::{PKey, PKeyRef, Private, Public};
use openssl::x509::{X509NameRef, X509Ref};
use openssl_sys as sys;

use self::buffer::Buffer;
pub use self::configuration::{Configuration, add_attribute};
pub use self::signing::{SignedKey, Signer};

#[repr(C)]
struct ObjectName {
    kind: c_int,
    alias: c_int,
    name: *const c_char,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Curve {
    nid: c_int,
    comment: *const c_char,
}

type Visit<T> = unsafe extern "C" fn(T, &mut Names);

#[expect(improper_ctypes, reason = "C only passes the pointer to `Names` along")]
unsafe extern "C" {
    fn OBJ_NAME_do_all_sorted(kind: c_int, visit: Visit<&ObjectName>, names: &mut Names);
    fn EVP_CIPHER_do_all_provided(library: *mut c_void, visit: Visit<*const c_void>, names: &mut Names);
    fn EVP_CIPHER_names_do_all(cipher: *const c_void, visit: Visit<*const c_char>, names: &mut Names) -> c_int;
    fn EVP_CIPHER_get0_name(cipher: *const c_void) -> *const c_char;
    fn EVP_CIPHER_get_flags(cipher: *const sys::EVP_CIPHER) -> c_ulong;
    fn EC_get_builtin_curves(curves: *mut Curve, room: usize) -> usize;
    fn X509_NAME_oneline(name: *const sys::X509_NAME, buffer: *mut c_char, room: c_int) -> *mut c_char;
    fn X509_check_purpose(certificate: *mut sys::X509, purpose: c_int, as_authority: c_int) -> c_int;
    fn X509_check_host(it: *mut sys::X509, name: *const c_char, length: usize, flags: u32, found: *mut c_void)
    -> c_int;
    fn X509_check_ip_asc(certificate: *mut sys::X509, address: *const c_char, flags: u32) -> c_int;
    fn X509_PURPOSE_get_id(purpose: *const c_void) -> c_int;
    fn X509_PURPOSE_get0_name(purpose: *const c_void) -> *const c_char;
    fn X509_PURPOSE_get0_sname(purpose: *const c_void) -> *const c_char;
    safe fn X509_PURPOSE_get0(index: c_int) -> *const c_void;
    safe fn X509_get_default_private_dir() -> *const c_char;
    safe fn X509_get_default_cert_area() -> *const c_char;
}

/// # Safety
/// `text` is null, or a C string.
unsafe fn copy(text: *const c_char) -> Vec<u8> {
    // SAFETY: the caller's promise.
    if text.is_null() { Vec::new() } else { unsafe { CStr::from_ptr(text) }.to_bytes().to_vec() }
}

/// Collects the names of algorithms.
struct Names {
    with_aliases: bool,
    found: Vec<Vec<u8>>,
}

pub fn digest_names(with_aliases: bool) -> Vec<Vec<u8>> {
    const DIGESTS: c_int = 1;
    const ADD_ALL_DIGESTS: u64 = 8;
    unsafe extern "C" fn visit(entry: &ObjectName, names: &mut Names) {
        if names.with_aliases || entry.alias == 0 {
            // SAFETY: an entry's name is a C string.
            names.found.push(unsafe { copy(entry.name) });
        }
    }
    let mut names = Names { with_aliases, found: Vec::new() };
    // SAFETY: the visitor is called only during the call.
    unsafe {
        sys::OPENSSL_init_ssl(ADD_ALL_DIGESTS, null_mut());
        OBJ_NAME_do_all_sorted(DIGESTS, visit, &mut names);
    }
    names.found
}

pub fn cipher_names(with_aliases: bool) -> Vec<Vec<u8>> {
    unsafe extern "C" fn add(name: *const c_char, names: &mut Names) {
        // SAFETY: a name is a C string.
        names.found.push(unsafe { copy(name) }.to_ascii_lowercase());
    }
    unsafe extern "C" fn visit(cipher: *const c_void, names: &mut Names) {
        // SAFETY: the cipher is live during this call.
        unsafe {
            if names.with_aliases {
                EVP_CIPHER_names_do_all(cipher, add, names);
            } else {
                add(EVP_CIPHER_get0_name(cipher), names);
            }
        }
    }
    let mut names = Names { with_aliases, found: Vec::new() };
    // SAFETY: null is the default library, and the visitor is called only during the call.
    unsafe { EVP_CIPHER_do_all_provided(null_mut(), visit, &mut names) };
    names.found.sort_unstable();
    names.found
}

pub fn curves() -> Vec<Nid> {
    // SAFETY: the first call only counts, and the second has room for that many.
    unsafe {
        let mut curves = vec![Curve { nid: 0, comment: null_mut() }; EC_get_builtin_curves(null_mut(), 0)];
        EC_get_builtin_curves(curves.as_mut_ptr(), curves.len());
        curves.iter().map(|curve| Nid::from_raw(curve.nid)).collect()
    }
}

/// Whether a cipher authenticates, and how it must be driven if so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Plain,
    /// It needs the lengths of the tag and the data beforehand, and decrypts in one step.
    Ccm,
    /// It needs the length of the tag beforehand.
    Ocb,
    OtherAuthenticated,
}

impl Mode {
    pub fn of(cipher: &CipherRef) -> Self {
        const MODE: c_ulong = 0xF_0007;
        const AUTHENTICATES: c_ulong = 0x20_0000;
        // SAFETY: the cipher is live.
        let flags = unsafe { EVP_CIPHER_get_flags(cipher.as_ptr()) };
        match flags & MODE {
            0x7 => Self::Ccm,
            0x1_0003 => Self::Ocb,
            _ if flags & AUTHENTICATES != 0 => Self::OtherAuthenticated,
            _ => Self::Plain,
        }
    }
}

/// The same key, as one of which only the public half is used.
pub fn public_half(key: &PKeyRef<Private>) -> PKey<Public> {
    // SAFETY: both types wrap an `EVP_PKEY`, and a private key can do whatever a public one can.
    unsafe { PKeyRef::<Public>::from_ptr(key.as_ptr()) }.to_owned()
}

/// One of the numbers that make up a key, by OpenSSL's name for it.
pub fn key_number(key: &PKeyRef<Public>, name: &CStr) -> Option<BigNum> {
    let mut number = null_mut();
    // SAFETY: on success, the number is newly allocated.
    unsafe {
        (sys::EVP_PKEY_get_bn_param(key.as_ptr(), name.as_ptr(), &raw mut number) == 1)
            .then(|| BigNum::from_ptr(number))
    }
}

/// The default certificate file, its variable, the default folder, its variable, the private folder and the area.
pub fn default_locations() -> [Vec<u8>; 6] {
    // SAFETY: each gives a static C string.
    unsafe {
        [
            sys::X509_get_default_cert_file(),
            sys::X509_get_default_cert_file_env(),
            sys::X509_get_default_cert_dir(),
            sys::X509_get_default_cert_dir_env(),
            X509_get_default_private_dir(),
            X509_get_default_cert_area(),
        ]
        .map(|text| copy(text))
    }
}

/// A name as `/C=.../CN=...`.
pub fn one_line(name: &X509NameRef) -> Vec<u8> {
    // SAFETY: given no buffer, it allocates a C string, which is copied and then freed.
    unsafe {
        let line = X509_NAME_oneline(name.as_ptr(), null_mut(), 0);
        let text = copy(line);
        sys::OPENSSL_free(line.cast());
        text
    }
}

/// A time as the certificate spells it.
pub fn spelling(time: &Asn1TimeRef) -> &[u8] {
    // SAFETY: an `ASN1_TIME` is an `ASN1_STRING`.
    unsafe { Asn1StringRef::from_ptr(time.as_ptr().cast()) }.as_slice()
}

/// Whether a certificate names a host, or an IP address in text.
pub fn is_issued_for(certificate: &X509Ref, host: &str) -> bool {
    // To OpenSSL, a name that starts with a dot stands for any host in that domain.
    let Some(host) = CString::new(host).ok().filter(|_| !host.is_empty() && !host.starts_with('.')) else {
        return false;
    };
    // SAFETY: the certificate is live, and the host is a C string, as a length of zero says.
    unsafe {
        X509_check_ip_asc(certificate.as_ptr(), host.as_ptr(), 0) == 1
            || X509_check_host(certificate.as_ptr(), host.as_ptr(), 0, 0, null_mut()) == 1
    }
}

/// A use that a certificate may have.
pub struct Purpose {
    pub id: c_int,
    pub short_name: Vec<u8>,
    pub long_name: Vec<u8>,
    pub is_allowed: bool,
    pub is_allowed_as_authority: bool,
}

pub fn purposes(certificate: &X509Ref) -> Vec<Purpose> {
    let known = (0..).map(|index| X509_PURPOSE_get0(index)).take_while(|purpose| !purpose.is_null());
    // SAFETY: each purpose is an entry of a static table, and the certificate is live.
    let describe = |purpose| unsafe {
        let id = X509_PURPOSE_get_id(purpose);
        Purpose {
            id,
            short_name: copy(X509_PURPOSE_get0_sname(purpose)),
            long_name: copy(X509_PURPOSE_get0_name(purpose)),
            is_allowed: X509_check_purpose(certificate.as_ptr(), id, 0) != 0,
            is_allowed_as_authority: X509_check_purpose(certificate.as_ptr(), id, 1) != 0,
        }
    };
    known.map(describe).collect()
}

/// Each extension's identifier, and its value: as text where OpenSSL knows the extension, and else as it is encoded.
pub fn extensions(certificate: &X509Ref) -> Vec<(&Asn1ObjectRef, Vec<u8>)> {
    // SAFETY: the indices are in range, and an extension and its parts last as long as their certificate.
    unsafe {
        let describe = |index| {
            let extension = sys::X509_get_ext(certificate.as_ptr(), index);
            let encoded =
                || Asn1StringRef::from_ptr(sys::X509_EXTENSION_get_data(extension).cast()).as_slice().to_vec();
            let identifier = Asn1ObjectRef::from_ptr(sys::X509_EXTENSION_get_object(extension));
            (identifier, print(extension).unwrap_or_else(encoded))
        };
        (0..sys::X509_get_ext_count(certificate.as_ptr())).map(describe).collect()
    }
}

/// # Safety
/// The extension is live.
unsafe fn print(extension: *mut sys::X509_EXTENSION) -> Option<Vec<u8>> {
    // SAFETY: the caller's promise.
    Buffer::written(|output| unsafe { sys::X509V3_EXT_print(output, extension, 0, 0) }).ok()
}

/// A known object's identifier, as numbers between dots.
pub fn dotted(object: Nid) -> Vec<u8> {
    let mut text = [0; 128];
    // SAFETY: the object is static or null, and the text is cut to fit and terminated.
    unsafe {
        sys::OBJ_obj2txt(text.as_mut_ptr(), text.len() as c_int, sys::OBJ_nid2obj(object.as_raw()), 1);
        copy(text.as_ptr())
    }
}

/// The known object that has a short name, a long name or a dotted identifier.
pub fn identifier_named(name: &[u8]) -> Option<Nid> {
    let name = str::from_utf8(name).ok().filter(|name| !name.contains('\0'))?;
    Some(Asn1Object::from_str(name).ok()?.nid()).filter(|&known| known != Nid::UNDEF)
}
