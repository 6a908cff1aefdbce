//! Easy handles: one transfer's options, and what became of it.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::ptr::{null, null_mut};
use std::rc::{Rc, Weak};

use super::events::{self, Events, Optional};
use super::lists::{Form, List};
use super::{Code, Multi, Part, Share, bytes, sys};

const MIMEPOST: sys::CURLoption = 10269;
const BLOB_COPY: c_uint = 1;

#[repr(C)]
struct OptionEntry {
    name: *const c_char,
    id: sys::CURLoption,
    kind: c_uint,
}

#[repr(C)]
struct Blob {
    data: *const u8,
    length: usize,
    flags: c_uint,
}

unsafe extern "C" {
    safe fn curl_easy_option_by_id(id: sys::CURLoption) -> Option<&'static OptionEntry>;
    fn curl_easy_upkeep(easy: *mut sys::CURL) -> Code;
}

/// What an option takes, of those that take plain data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OptionKind {
    Integer,
    Text,
    List,
    Blob,
}

impl OptionKind {
    pub fn of(option: sys::CURLoption) -> Option<Self> {
        /// Options count from zero within each ten thousand, and no two share a count.
        const COUNTS: usize = 512;
        thread_local!(static FOUND: [Cell<Option<(sys::CURLoption, OptionKind)>>; COUNTS] = const { [const { Cell::new(None) }; COUNTS] });
        FOUND.with(|found| {
            let slot = &found[option as usize % 10_000 % COUNTS];
            if slot.get().is_none_or(|(known, _)| known != option) {
                slot.set(Some((option, Self::look_up(option)?)));
            }
            slot.get().map(|(_, kind)| kind)
        })
    }

    /// libcurl goes through its whole list of options.
    fn look_up(option: sys::CURLoption) -> Option<Self> {
        // With these, libcurl would read past the end of the body.
        if let sys::CURLOPT_POSTFIELDSIZE | sys::CURLOPT_POSTFIELDSIZE_LARGE = option {
            return None;
        }
        // The numbers are those of `curl_easytype`.
        match curl_easy_option_by_id(option)?.kind {
            0..=2 => Some(Self::Integer),
            4 => Some(Self::Text),
            5 => Some(Self::List),
            7 => Some(Self::Blob),
            _ => None,
        }
    }
}

/// An answer of [`Easy::info`].
pub enum Info {
    Integer(i64),
    Float(f64),
    Text(Option<Vec<u8>>),
    List(Vec<Vec<u8>>),
    /// For each certificate of the chain, its `name:value` lines.
    Certificates(Vec<Vec<Vec<u8>>>),
}

/// Tells live easy handles apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(pub(super) *mut sys::CURL);

/// An easy handle.
pub struct Easy {
    pub(super) raw: Cell<*mut sys::CURL>,
    message: Box<Cell<[u8; sys::CURL_ERROR_SIZE]>>,
    /// What libcurl points to, by option. A duplicate points to the same.
    lent: RefCell<BTreeMap<sys::CURLoption, Rc<dyn Any>>>,
    /// What was replaced while a transfer could be reading it.
    retired: RefCell<Vec<Rc<dyn Any>>>,
    /// A share outlasts a reset.
    share: RefCell<Option<Rc<Share>>>,
    /// How many calls and multi handles are running this one.
    pub(super) drivers: Cell<usize>,
    /// The multi handle that it is a member of.
    pub(super) multi: RefCell<Weak<Multi>>,
    /// Whether a transfer has started and not ended. In a multi handle, that lasts from one call to the next.
    pub(super) is_under_way: Cell<bool>,
    is_logging: Cell<bool>,
}

impl Default for Easy {
    fn default() -> Self {
        // SAFETY: a new handle has no other owner.
        unsafe { Self::own(sys::curl_easy_init()) }
    }
}

impl Easy {
    /// # Safety
    /// Nothing else frees `raw`.
    unsafe fn own(raw: *mut sys::CURL) -> Self {
        assert!(!raw.is_null(), "libcurl is out of memory");
        let easy = Self {
            raw: Cell::new(raw),
            message: Box::new(Cell::new([0; _])),
            lent: RefCell::default(),
            retired: RefCell::default(),
            share: RefCell::default(),
            drivers: Cell::new(0),
            multi: RefCell::default(),
            is_under_way: Cell::new(false),
            is_logging: Cell::new(false),
        };
        easy.connect();
        easy
    }

    /// # Safety
    /// `raw` is a duplicate of this handle, and nothing else frees it.
    pub(super) unsafe fn own_duplicate(&self, raw: *mut sys::CURL) -> Self {
        // SAFETY: the caller's promise.
        let duplicate = unsafe { Self::own(raw) };
        duplicate.lent.replace(self.lent.borrow().clone());
        duplicate
    }

    pub fn duplicate(&self) -> Option<Self> {
        // SAFETY: the handle is live, and the duplicate is new.
        unsafe { sys::curl_easy_duphandle(self.raw.get()).as_mut().map(|raw| self.own_duplicate(raw)) }
    }

    fn connect(&self) {
        // SAFETY: the buffer has the size that libcurl asks for, and is freed after the handle.
        unsafe { sys::curl_easy_setopt(self.raw.get(), sys::CURLOPT_ERRORBUFFER, self.message.as_ptr()) };
        events::connect(self);
    }

    pub fn id(&self) -> Id {
        Id(self.raw.get())
    }

    pub fn describe(code: Code) -> &'static [u8] {
        // SAFETY: every number has a static description.
        unsafe { bytes(sys::curl_easy_strerror(code)) }.unwrap_or_default()
    }

    /// The details of the last failure, if libcurl gave any.
    pub fn message(&self) -> Vec<u8> {
        self.message.get().into_iter().take_while(|&byte| byte != 0).collect()
    }

    pub fn clear_message(&self) {
        self.message.set([0; _]);
    }

    pub fn perform(&self, events: &mut dyn Events) -> Code {
        if self.is_on_offer() {
            return sys::CURLE_FAILED_INIT;
        }
        let was_under_way = self.is_under_way.replace(true);
        // SAFETY: the handle is live. libcurl itself refuses one that is already running.
        let code = self.drive(events, || unsafe { sys::curl_easy_perform(self.raw.get()) });
        self.is_under_way.set(was_under_way);
        code
    }

    /// Whether it is a pushed transfer that awaits an answer, and so is still libcurl's to free.
    pub(super) fn is_on_offer(&self) -> bool {
        self.is_under_way.get() && self.drivers.get() == 0
    }

    /// Handles a line of the log. libcurl logs while it points to its copies of options, so those stay as they are.
    pub fn while_logging<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_logging = self.is_logging.replace(true);
        let result = work();
        self.is_logging.set(was_logging);
        result
    }

    /// Resuming delivers what arrived during the pause.
    pub fn pause(&self, directions: c_int, events: &mut dyn Events) -> Code {
        let multi = self.multi.borrow().upgrade();
        // SAFETY: the handle is live, and its multi handle keeps its members for the length of the call.
        let mut pause = || self.drive(events, || unsafe { sys::curl_easy_pause(self.raw.get(), directions) });
        match multi {
            Some(multi) => multi.while_busy(pause),
            None => pause(),
        }
    }

    fn drive(&self, events: &mut dyn Events, call: impl FnOnce() -> Code) -> Code {
        self.drivers.update(|count| count + 1);
        let code = events::deliver_to(events, call);
        self.release();
        code
    }

    pub(super) fn release(&self) {
        self.drivers.update(|count| count - 1);
        self.retire(None);
    }

    fn retire(&self, unused: impl IntoIterator<Item = Rc<dyn Any>>) {
        let mut retired = self.retired.borrow_mut();
        retired.extend(unused);
        if self.drivers.get() == 0 {
            retired.clear();
        }
    }

    pub fn upkeep(&self) -> Code {
        // libcurl lends the handle to each connection in turn, which would part it from its own.
        if self.is_under_way.get() {
            return sys::CURLE_OK;
        }
        // SAFETY: the handle is live, and has no transfer.
        unsafe { curl_easy_upkeep(self.raw.get()) }
    }

    /// Forgets every option, unless a transfer is under way. Tells whether it did.
    pub fn reset(&self) -> bool {
        if self.is_under_way.get() {
            return false;
        }
        // SAFETY: the handle is live, and no transfer needs the state that this frees.
        unsafe { sys::curl_easy_reset(self.raw.get()) };
        self.retire(self.lent.take().into_values());
        self.connect();
        true
    }

    pub fn escape(&self, text: &[u8]) -> Option<Vec<u8>> {
        let length = c_int::try_from(text.len()).ok()?;
        // SAFETY: the input has that length. The output is a C string, which is copied and then freed.
        unsafe {
            let escaped = sys::curl_easy_escape(self.raw.get(), start(text), length);
            let copy = bytes(escaped).map(<[u8]>::to_vec);
            sys::curl_free(escaped.cast());
            copy
        }
    }

    pub fn unescape(&self, text: &[u8]) -> Option<Vec<u8>> {
        let (length, mut plain_length) = (c_int::try_from(text.len()).ok()?, 0);
        // SAFETY: the input has that length. The output has the reported one, and is copied and then freed.
        unsafe {
            let plain = sys::curl_easy_unescape(self.raw.get(), start(text), length, &raw mut plain_length);
            let copy = (!plain.is_null()).then(|| events::slice(plain.cast(), plain_length as usize).to_vec());
            sys::curl_free(plain.cast());
            copy
        }
    }

    /// The answer to a `CURLINFO_*` question, whose number tells its type.
    pub fn info(&self, question: sys::CURLINFO) -> Option<Info> {
        const OFF_T: sys::CURLINFO = 0x60_0000;
        // SAFETY: each arm asks for the type that the number stands for. Of the answers that are pointers, the two
        // lists are the caller's to free, and the others last until the next call.
        unsafe {
            Some(match (question & sys::CURLINFO_TYPEMASK, question) {
                (sys::CURLINFO_LONG | OFF_T, _) => Info::Integer(self.ask(question, 0)?),
                (sys::CURLINFO_DOUBLE, _) => Info::Float(self.ask(question, 0.0)?),
                (sys::CURLINFO_STRING, _) => Info::Text(bytes(self.ask(question, null())?).map(<[u8]>::to_vec)),
                (_, sys::CURLINFO_COOKIELIST | sys::CURLINFO_SSL_ENGINES) => {
                    let list = List(self.ask(question, null_mut())?);
                    Info::List(List::read(list.0))
                }
                (_, sys::CURLINFO_CERTINFO) => {
                    let chain = self.ask(question, null::<sys::curl_certinfo>())?.as_ref()?;
                    let lines = |index| List::read(*chain.certinfo.add(index));
                    Info::Certificates((0..chain.num_of_certs as usize).map(lines).collect())
                }
                _ => return None,
            })
        }
    }

    /// # Safety
    /// `T` is the type of the answer.
    unsafe fn ask<T>(&self, question: sys::CURLINFO, mut answer: T) -> Option<T> {
        // SAFETY: the caller's promise.
        (unsafe { sys::curl_easy_getinfo(self.raw.get(), question, &raw mut answer) } == sys::CURLE_OK)
            .then_some(answer)
    }
}

/// Options. Each setter refuses an option of another kind.
impl Easy {
    pub fn set_integer(&self, option: sys::CURLoption, value: i64) -> Code {
        // It frees the buffer that the upload is using.
        if option == sys::CURLOPT_UPLOAD_BUFFERSIZE && self.is_under_way.get() {
            return sys::CURLE_BAD_FUNCTION_ARGUMENT;
        }
        // SAFETY: the option takes a `long` or a `curl_off_t`, and on 64-bit Unix both are an `i64`.
        if_kind(option, OptionKind::Integer, || unsafe { sys::curl_easy_setopt(self.raw.get(), option, value) })
    }

    pub fn set_text(&self, option: sys::CURLoption, text: Option<&CStr>) -> Code {
        if self.is_logging.get() {
            return sys::CURLE_BAD_FUNCTION_ARGUMENT;
        }
        let text = text.map_or(null(), CStr::as_ptr);
        // SAFETY: the option takes a string, which it copies, or null.
        if_kind(option, OptionKind::Text, || unsafe { sys::curl_easy_setopt(self.raw.get(), option, text) })
    }

    pub fn set_blob(&self, option: sys::CURLoption, data: &[u8]) -> Code {
        if self.is_logging.get() {
            return sys::CURLE_BAD_FUNCTION_ARGUMENT;
        }
        let blob = Blob { data: data.as_ptr(), length: data.len(), flags: BLOB_COPY };
        // SAFETY: the option takes a blob, which it is told to copy.
        if_kind(option, OptionKind::Blob, || unsafe { sys::curl_easy_setopt(self.raw.get(), option, &raw const blob) })
    }

    pub fn set_list(&self, option: sys::CURLoption, items: &[CString]) -> Code {
        let Some(list) = List::new(items) else { return sys::CURLE_OUT_OF_MEMORY };
        // SAFETY: the option takes a list.
        if_kind(option, OptionKind::List, || unsafe { self.lend(option, list.0.cast(), Rc::new(list)) })
    }

    pub fn set_form(&self, parts: &[Part<impl AsRef<[u8]>>]) -> Code {
        // SAFETY: the handle is live, and the option takes a form.
        unsafe {
            Form::new(self.raw.get(), parts).map_or_else(|code| code, |form| self.lend(MIMEPOST, form.0, Rc::new(form)))
        }
    }

    /// Posts these bytes, without copying them.
    pub fn set_body(&self, body: Vec<u8>) -> Code {
        // A transfer keeps the size that it started with, and would read that much of the new body.
        if self.is_under_way.get() {
            return sys::CURLE_BAD_FUNCTION_ARGUMENT;
        }
        // SAFETY: the size is that of the body, whose bytes stay where they are when the vector moves.
        unsafe {
            sys::curl_easy_setopt(self.raw.get(), sys::CURLOPT_POSTFIELDSIZE_LARGE, body.len() as sys::curl_off_t);
            self.lend(sys::CURLOPT_POSTFIELDS, start(&body).cast(), Rc::new(body))
        }
    }

    pub fn set_share(&self, share: Rc<Share>) -> Code {
        // A member of a multi handle is given its caches when it is added, and would be left without the old share's.
        if self.is_under_way.get() || (self.drivers.get() > 0 && self.share.borrow().is_some()) {
            return sys::CURLE_BAD_FUNCTION_ARGUMENT;
        }
        // SAFETY: the share is kept until it is replaced, or the handle is freed.
        let code = unsafe { sys::curl_easy_setopt(self.raw.get(), sys::CURLOPT_SHARE, share.raw) };
        self.retire(self.share.replace(Some(share)).map(|old| old as Rc<dyn Any>));
        code
    }

    /// Turns on or off an event that changes what libcurl does by being listened to.
    pub fn subscribe(&self, event: Optional, is_wanted: bool) -> Code {
        events::subscribe(self, event, is_wanted)
    }

    /// # Safety
    /// The option takes such a pointer, and `owner` keeps it valid.
    unsafe fn lend(&self, option: sys::CURLoption, pointer: *const c_void, owner: Rc<dyn Any>) -> Code {
        // SAFETY: the caller's promise, and the owner is kept below.
        let code = unsafe { sys::curl_easy_setopt(self.raw.get(), option, pointer) };
        if code == sys::CURLE_OK {
            self.retire(self.lent.borrow_mut().insert(option, owner));
        }
        code
    }
}

impl Drop for Easy {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and whatever runs it holds a reference.
        unsafe { sys::curl_easy_cleanup(self.raw.get()) }
    }
}

fn if_kind(option: sys::CURLoption, kind: OptionKind, set: impl FnOnce() -> Code) -> Code {
    if OptionKind::of(option) == Some(kind) { set() } else { sys::CURLE_UNKNOWN_OPTION }
}

/// Given a length of zero, libcurl looks for a terminator.
fn start(text: &[u8]) -> *const c_char {
    if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() }
}
