//! libcurl's callbacks, which go to whoever made the call that is running the transfer.

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{NonNull, null};
use std::rc::Rc;

use super::{Code, Easy, Id, bytes, sys};

const FNMATCH_DATA: sys::CURLoption = 10201;
const PREREQ_DATA: sys::CURLoption = 10313;
const HOST_KEY_DATA: sys::CURLoption = 10317;
/// What stops the transfer, or says no, for each callback that answers with an `int`.
const REFUSE: c_int = 1;

/// The addresses and ports of a connection.
pub struct Endpoints<'a> {
    pub remote: (&'a [u8], c_int),
    pub local: (&'a [u8], c_int),
}

/// What happens during transfers. The answers are those of libcurl's callbacks; `None` stops the transfer.
pub trait Events {
    fn body(&mut self, easy: Id, data: &[u8]) -> Option<usize>;
    fn header(&mut self, easy: Id, line: &[u8]) -> Option<usize>;
    fn read(&mut self, easy: Id, buffer: &mut [u8]) -> Option<usize>;
    fn debug(&mut self, easy: Id, kind: sys::curl_infotype, data: &[u8]);
    /// The total and the count so far, of the download and then of the upload.
    fn progress(&mut self, easy: Id, counts: [i64; 4]) -> Option<c_int>;
    fn wildcard(&mut self, easy: Id, pattern: &[u8], name: &[u8]) -> Option<c_int>;
    fn connected(&mut self, easy: Id, endpoints: Endpoints<'_>) -> Option<c_int>;
    fn host_key(&mut self, easy: Id, kind: c_int, key: &[u8]) -> Option<c_int>;
    /// Whether to accept a transfer that a server has pushed.
    fn push(&mut self, parent: Id, pushed: Rc<Easy>, headers: &[&[u8]]) -> bool;
}

/// The events that are delivered only on request. Each is numbered as its option.
#[derive(Clone, Copy)]
pub enum Optional {
    Wildcard = 20200,
    Progress = 20219,
    Connected = 20312,
    HostKey = 20316,
}

thread_local! {
    /// Empty while an event is being handled, so that there is never a second `&mut` to the listener.
    static LISTENER: Cell<Option<NonNull<dyn Events>>> = const { Cell::new(None) };
}

/// Makes a call of libcurl, and gives its events to `events`.
pub(super) fn deliver_to<T>(events: &mut dyn Events, call: impl FnOnce() -> T) -> T {
    // SAFETY: only the lifetime changes. The pointer is withdrawn below, and a call of C does not unwind.
    let events = unsafe { std::mem::transmute::<NonNull<dyn Events + '_>, NonNull<dyn Events>>(events.into()) };
    let outer = LISTENER.replace(Some(events));
    let result = call();
    LISTENER.set(outer);
    result
}

/// Gives `None` if nobody listens, as when a handle is being freed, or if the listener panics.
pub(super) fn notify<T>(event: impl FnOnce(&mut dyn Events) -> Option<T>) -> Option<T> {
    let mut listener = LISTENER.take()?;
    // SAFETY: `deliver_to` is still running, and the pointer was taken out for as long as this borrow lasts.
    let answer = catch_unwind(AssertUnwindSafe(|| event(unsafe { listener.as_mut() })));
    LISTENER.set(Some(listener));
    answer.ok()?
}

/// Installs the callbacks that are always on, and makes the handle the argument of them all.
pub(super) fn connect(easy: &Easy) {
    use sys::{CURLOPT_DEBUGDATA, CURLOPT_HEADERDATA, CURLOPT_PROGRESSDATA, CURLOPT_READDATA, CURLOPT_WRITEDATA};
    let raw = easy.raw.get();
    let always = [CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_READDATA, CURLOPT_DEBUGDATA];
    // SAFETY: each function has its option's signature, and none reads through the argument.
    unsafe {
        sys::curl_easy_setopt(raw, sys::CURLOPT_WRITEFUNCTION, body as *const c_void);
        sys::curl_easy_setopt(raw, sys::CURLOPT_HEADERFUNCTION, header as *const c_void);
        sys::curl_easy_setopt(raw, sys::CURLOPT_READFUNCTION, read as *const c_void);
        sys::curl_easy_setopt(raw, sys::CURLOPT_DEBUGFUNCTION, debug as *const c_void);
        for option in always.into_iter().chain([CURLOPT_PROGRESSDATA, FNMATCH_DATA, PREREQ_DATA, HOST_KEY_DATA]) {
            sys::curl_easy_setopt(raw, option, raw);
        }
    }
}

pub(super) fn subscribe(easy: &Easy, event: Optional, is_wanted: bool) -> Code {
    let function = match event {
        _ if !is_wanted => null(),
        Optional::Wildcard => wildcard as *const c_void,
        Optional::Progress => progress as *const c_void,
        Optional::Connected => connected as *const c_void,
        Optional::HostKey => host_key as *const c_void,
    };
    // SAFETY: each function has its option's signature.
    unsafe { sys::curl_easy_setopt(easy.raw.get(), event as sys::CURLoption, function) }
}

/// # Safety
/// Unless `length` is zero, `data` points to that many bytes, which last for `'a`.
pub(super) unsafe fn slice<'a>(data: *const u8, length: usize) -> &'a [u8] {
    // SAFETY: the caller's promise.
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(data, length) } }
}

type Raw = *mut sys::CURL;

unsafe extern "C" fn body(data: *const u8, size: usize, count: usize, easy: Raw) -> usize {
    // SAFETY: libcurl passes that many bytes.
    let data = unsafe { slice(data, size * count) };
    notify(|events| events.body(Id(easy), data)).unwrap_or(usize::MAX)
}

unsafe extern "C" fn header(line: *const u8, size: usize, count: usize, easy: Raw) -> usize {
    // SAFETY: libcurl passes that many bytes.
    let line = unsafe { slice(line, size * count) };
    notify(|events| events.header(Id(easy), line)).unwrap_or(usize::MAX)
}

unsafe extern "C" fn read(buffer: *mut u8, size: usize, count: usize, easy: Raw) -> usize {
    // SAFETY: libcurl lends room for that many bytes, which are initialized before the slice is made.
    let buffer = unsafe {
        buffer.write_bytes(0, size * count);
        std::slice::from_raw_parts_mut(buffer, size * count)
    };
    notify(|events| events.read(Id(easy), buffer)).unwrap_or(sys::CURL_READFUNC_ABORT)
}

unsafe extern "C" fn debug(_: Raw, kind: sys::curl_infotype, data: *const u8, length: usize, easy: Raw) -> c_int {
    // SAFETY: libcurl passes that many bytes.
    let data = unsafe { slice(data, length) };
    notify(|events| {
        events.debug(Id(easy), kind, data);
        Some(())
    });
    0
}

extern "C" fn progress(easy: Raw, to_receive: i64, received: i64, to_send: i64, sent: i64) -> c_int {
    notify(|events| events.progress(Id(easy), [to_receive, received, to_send, sent])).unwrap_or(REFUSE)
}

unsafe extern "C" fn wildcard(easy: Raw, pattern: *const c_char, name: *const c_char) -> c_int {
    // SAFETY: libcurl passes two C strings.
    let (pattern, name) = unsafe { (bytes(pattern), bytes(name)) };
    notify(|events| events.wildcard(Id(easy), pattern?, name?)).unwrap_or(REFUSE)
}

unsafe extern "C" fn connected(
    easy: Raw,
    remote: *const c_char,
    local: *const c_char,
    remote_port: c_int,
    local_port: c_int,
) -> c_int {
    // SAFETY: libcurl passes two C strings.
    let (remote, local) = unsafe { (bytes(remote).unwrap_or_default(), bytes(local).unwrap_or_default()) };
    let endpoints = Endpoints { remote: (remote, remote_port), local: (local, local_port) };
    notify(|events| events.connected(Id(easy), endpoints)).unwrap_or(REFUSE)
}

unsafe extern "C" fn host_key(easy: Raw, kind: c_int, key: *const u8, length: usize) -> c_int {
    // SAFETY: libcurl passes that many bytes.
    let key = unsafe { slice(key, length) };
    notify(|events| events.host_key(Id(easy), kind, key)).unwrap_or(REFUSE)
}
