//! Safe wrappers for the C library's calls.

use std::ffi::{CStr, CString, c_char, c_int};
use std::net::{IpAddr, Ipv4Addr};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::{io, mem, ptr};

use howdah_ext_api::linked::Str;
use howdah_stdlib_files::c_library::copy_string;
use libloading::Library;

/// A string for C, which ends at its first NUL.
fn c_string(bytes: &[u8]) -> CString {
    CString::new(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).unwrap_or_default()
}

/// Why the resolver has no answer.
#[derive(PartialEq, Eq)]
pub enum Unanswered {
    NoSuchRecord,
    Temporarily,
    Unrecoverably,
    Otherwise,
}

type Search = unsafe extern "C" fn(*const c_char, c_int, c_int, *mut u8, c_int) -> c_int;

/// The resolver is opened on first use, so that start-up does not pay for it.
static SEARCH: LazyLock<Option<Search>> = LazyLock::new(|| {
    // SAFETY: the library is part of the C library and is never closed. Both names have the type `Search`.
    unsafe {
        let library = Box::leak(Box::new(Library::new("libresolv.so.2").ok()?));
        library.get(b"res_search").or_else(|_| library.get(b"__res_search")).ok().map(|symbol| *symbol)
    }
});

unsafe extern "C" {
    safe fn __h_errno_location() -> *mut c_int;
}

/// The reply to a question about a name on the Internet.
pub fn query(name: &[u8], record_type: u16) -> Result<Vec<u8>, Unanswered> {
    const INTERNET: c_int = 1;
    let (search, name, mut reply) = (SEARCH.ok_or(Unanswered::Otherwise)?, c_string(name), vec![0; 1 << 16]);
    // SAFETY: the name ends in a NUL, the buffer has the size given, and the error number is this thread's.
    let (length, error) = unsafe {
        (
            search(name.as_ptr(), INTERNET, record_type.into(), reply.as_mut_ptr(), reply.len() as c_int),
            *__h_errno_location(),
        )
    };
    reply.truncate(usize::try_from(length).map_err(|_| match error {
        1 | 4 => Unanswered::NoSuchRecord,
        2 => Unanswered::Temporarily,
        3 => Unanswered::Unrecoverably,
        _ => Unanswered::Otherwise,
    })?);
    Ok(reply)
}

pub fn host_name(address: IpAddr) -> Option<Str> {
    fn look_up<Address>(address: &Address) -> Option<Str> {
        let mut name = [0; libc::NI_MAXHOST as usize];
        let (address, size) = (ptr::from_ref(address).cast(), size_of::<Address>() as u32);
        // SAFETY: the address and the buffer have the sizes given, and a call that succeeds leaves a C string.
        unsafe {
            let status = libc::getnameinfo(
                address,
                size,
                name.as_mut_ptr(),
                libc::NI_MAXHOST,
                ptr::null_mut(),
                0,
                libc::NI_NAMEREQD,
            );
            (status == 0).then(|| copy_string(name.as_ptr()))
        }
    }
    match address {
        IpAddr::V4(address) => look_up(&libc::sockaddr_in {
            sin_family: libc::AF_INET as _,
            sin_port: 0,
            sin_addr: libc::in_addr { s_addr: address.to_bits().to_be() },
            sin_zero: [0; 8],
        }),
        IpAddr::V6(address) => look_up(&libc::sockaddr_in6 {
            sin6_family: libc::AF_INET6 as _,
            sin6_port: 0,
            sin6_flowinfo: 0,
            sin6_addr: libc::in6_addr { s6_addr: address.octets() },
            sin6_scope_id: 0,
        }),
    }
}

/// One address of a network interface.
pub struct Binding {
    pub interface: Str,
    pub flags: u32,
    pub family: Option<u16>,
    pub address: Option<IpAddr>,
    pub netmask: Option<IpAddr>,
    /// The address for broadcasts, or of the link's other end.
    pub destination: Option<IpAddr>,
}

/// # Safety
/// The pointer must be null, or to a socket address of the family that it names.
unsafe fn internet_address(address: *const libc::sockaddr) -> Option<IpAddr> {
    // SAFETY: as the caller promises.
    unsafe {
        match c_int::from(address.as_ref()?.sa_family) {
            libc::AF_INET => {
                Some(Ipv4Addr::from((*address.cast::<libc::sockaddr_in>()).sin_addr.s_addr.to_ne_bytes()).into())
            }
            libc::AF_INET6 => Some((*address.cast::<libc::sockaddr_in6>()).sin6_addr.s6_addr.into()),
            _ => None,
        }
    }
}

pub fn bindings() -> io::Result<Vec<Binding>> {
    let mut first = ptr::null_mut();
    // SAFETY: a call that succeeds gives a list whose pointers are null or valid. It is copied before it is freed.
    unsafe {
        if libc::getifaddrs(&raw mut first) != 0 {
            return Err(io::Error::last_os_error());
        }
        let entries = std::iter::successors(first.as_ref(), |entry| entry.ifa_next.as_ref());
        let bindings = Vec::from_iter(entries.map(|entry| Binding {
            interface: copy_string(entry.ifa_name),
            flags: entry.ifa_flags,
            family: entry.ifa_addr.as_ref().map(|address| address.sa_family),
            address: internet_address(entry.ifa_addr),
            netmask: internet_address(entry.ifa_netmask),
            destination: internet_address(entry.ifa_ifu),
        }));
        libc::freeifaddrs(first);
        Ok(bindings)
    }
}

/// The prefix of the open system log, which the C library points to rather than copies.
static LOG_PREFIX: Mutex<Option<CString>> = Mutex::new(None);

/// Opens the system log with a prefix, options and a facility, or closes it.
pub fn set_log(opening: Option<(&[u8], c_int, c_int)>) {
    let mut kept = LOG_PREFIX.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: a prefix is dropped only after the C library has let go of it.
    *kept = unsafe {
        libc::closelog();
        opening.map(|(prefix, options, facility)| {
            let prefix = c_string(prefix);
            libc::openlog(prefix.as_ptr(), options, facility);
            prefix
        })
    };
}

pub fn log(priority: c_int, line: &[u8]) {
    // SAFETY: the format takes one C string.
    unsafe { libc::syslog(priority, c"%s".as_ptr(), c_string(line).as_ptr()) }
}

pub fn locale_item(item: libc::nl_item) -> Str {
    // SAFETY: any number gives a C string, unless it names one of the C library's tables, which callers rule out.
    unsafe { copy_string(libc::nl_langinfo(item)) }
}

/// A time as a format reads it, and the rest of the text.
pub fn parse_time(text: &[u8], format: &[u8]) -> Option<(libc::tm, Str)> {
    let (text, format) = (c_string(text), c_string(format));
    // SAFETY: zeros are a valid time, both strings end in a NUL, and the result is null or points into the first.
    unsafe {
        let mut time = mem::zeroed();
        let rest = libc::strptime(text.as_ptr(), format.as_ptr(), &raw mut time);
        (!rest.is_null()).then(|| (time, CStr::from_ptr(rest).to_bytes().into()))
    }
}
