//! Multi handles: many transfers at once.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::ffi::{c_char, c_int, c_void};
use std::ptr::{null, null_mut};
use std::rc::{Rc, Weak};

use super::events::{self, Events};
use super::{Code, Easy, Id, bytes, sys};

const PUSH_FUNCTION: sys::CURLMoption = 20014;
const PUSH_DATA: sys::CURLMoption = 10015;
const ADDED_ALREADY: sys::CURLMcode = 7;
const RECURSIVE_CALL: sys::CURLMcode = 8;
/// The options that take an integer: limits on connections and streams, and on pipelining.
const INTEGER_OPTIONS: [sys::CURLMoption; 8] = [3, 6, 7, 8, 13, 16, 30009, 30010];

unsafe extern "C" {
    fn curl_pushheader_bynum(headers: *mut c_void, index: usize) -> *const c_char;
}

type Members = RefCell<HashMap<Id, Rc<Easy>>>;

/// A multi handle. Its calls give one of the `CURLM_*` numbers.
pub struct Multi {
    raw: *mut sys::CURLM,
    /// Boxed, since the push callback points to it.
    members: Box<Members>,
    /// The members that were added since the last call of [`Multi::perform`].
    waiting: RefCell<Vec<Id>>,
    /// The transfers that have ended and are yet to be reported, with their results.
    finished: RefCell<VecDeque<(Id, Code)>>,
    /// How many calls are running its members. libcurl's own flag is cleared when a nested callback returns.
    calls: Cell<usize>,
}

impl Default for Multi {
    fn default() -> Self {
        // SAFETY: it has no preconditions.
        let raw = unsafe { sys::curl_multi_init() };
        assert!(!raw.is_null(), "libcurl is out of memory");
        Self {
            raw,
            members: Box::default(),
            waiting: RefCell::default(),
            finished: RefCell::default(),
            calls: Cell::new(0),
        }
    }
}

impl Multi {
    pub fn describe(code: sys::CURLMcode) -> &'static [u8] {
        // SAFETY: every number has a static description.
        unsafe { bytes(sys::curl_multi_strerror(code)) }.unwrap_or_default()
    }

    pub fn add(self: &Rc<Self>, easy: &Rc<Easy>) -> sys::CURLMcode {
        if easy.is_under_way.get() {
            return ADDED_ALREADY;
        }
        if self.calls.get() > 0 {
            return RECURSIVE_CALL;
        }
        // SAFETY: both are live, and the easy handle is kept until it is removed.
        let code = unsafe { sys::curl_multi_add_handle(self.raw, easy.raw.get()) };
        if code == sys::CURLM_OK {
            enrol(&self.members, Rc::clone(easy), Rc::downgrade(self));
            self.waiting.borrow_mut().push(easy.id());
        }
        code
    }

    pub fn remove(&self, easy: &Easy) -> sys::CURLMcode {
        if self.calls.get() > 0 && self.members.borrow().contains_key(&easy.id()) {
            return RECURSIVE_CALL;
        }
        // SAFETY: both are live, and if the easy handle is a member then no call is running it.
        let code = unsafe { sys::curl_multi_remove_handle(self.raw, easy.raw.get()) };
        if code == sys::CURLM_OK && self.members.borrow_mut().remove(&easy.id()).is_some() {
            self.waiting.borrow_mut().retain(|&id| id != easy.id());
            self.finished.borrow_mut().retain(|&(id, _)| id != easy.id());
            easy.multi.take();
            easy.is_under_way.set(false);
            easy.release();
        }
        code
    }

    /// Does what can be done without waiting. Also gives the number of transfers that are still running.
    pub fn perform(&self, events: &mut dyn Events) -> (sys::CURLMcode, c_int) {
        if self.calls.get() > 0 {
            return (RECURSIVE_CALL, 0);
        }
        for id in self.waiting.take() {
            self.mark(id, true);
        }
        let mut running = 0;
        // SAFETY: the handle and its members are live, and stay its members for the length of the call.
        let perform = || unsafe { sys::curl_multi_perform(self.raw, &raw mut running) };
        let code = self.while_busy(|| events::deliver_to(events, perform));
        while let Some((id, result)) = self.read_message() {
            self.mark(id, false);
            self.finished.borrow_mut().push_back((id, result));
        }
        (code, running)
    }

    fn mark(&self, member: Id, is_under_way: bool) {
        if let Some(easy) = self.members.borrow().get(&member) {
            easy.is_under_way.set(is_under_way);
        }
    }

    /// Makes a call that may run callbacks, which cannot add, remove or run members.
    pub(super) fn while_busy<T>(&self, call: impl FnOnce() -> T) -> T {
        self.calls.update(|count| count + 1);
        let result = call();
        self.calls.update(|count| count - 1);
        result
    }

    /// Waits until there is something to do, and gives the number of sockets that are ready.
    pub fn wait(&self, milliseconds: c_int) -> Result<c_int, sys::CURLMcode> {
        let mut ready = 0;
        // SAFETY: the handle is live, and no other descriptors are passed.
        match unsafe { sys::curl_multi_wait(self.raw, null_mut(), 0, milliseconds, &raw mut ready) } {
            sys::CURLM_OK => Ok(ready),
            code => Err(code),
        }
    }

    /// A transfer that has ended, its result, and how many more there are.
    pub fn next_finished(&self) -> Option<(Id, Code, c_int)> {
        let mut finished = self.finished.borrow_mut();
        let (id, result) = finished.pop_front()?;
        Some((id, result, finished.len() as c_int))
    }

    fn read_message(&self) -> Option<(Id, Code)> {
        let mut remaining = 0;
        // SAFETY: the message lasts until the next call.
        let message = unsafe { sys::curl_multi_info_read(self.raw, &raw mut remaining).as_ref() }?;
        // SAFETY: `data` stands for a union, which starts with the result.
        let result = unsafe { (&raw const message.data).cast::<Code>().read() };
        Some((Id(message.easy_handle), result))
    }

    pub fn takes_integer(option: sys::CURLMoption) -> bool {
        INTEGER_OPTIONS.contains(&option)
    }

    pub fn set_integer(&self, option: sys::CURLMoption, value: i64) -> sys::CURLMcode {
        if !Self::takes_integer(option) {
            return sys::CURLM_UNKNOWN_OPTION;
        }
        // SAFETY: the option takes an integer.
        unsafe { sys::curl_multi_setopt(self.raw, option, value) }
    }

    /// Whether servers may offer transfers, through [`Events::push`].
    pub fn subscribe_to_pushes(&self, is_wanted: bool) -> sys::CURLMcode {
        // SAFETY: the function has the option's signature, and the members are freed after the handle.
        unsafe {
            sys::curl_multi_setopt(self.raw, PUSH_DATA, &raw const *self.members);
            sys::curl_multi_setopt(self.raw, PUSH_FUNCTION, if is_wanted { push as *const c_void } else { null() })
        }
    }
}

impl Drop for Multi {
    fn drop(&mut self) {
        let members: Vec<_> = self.members.borrow().values().cloned().collect();
        for easy in members {
            self.remove(&easy);
        }
        // SAFETY: the handle is ours.
        unsafe { sys::curl_multi_cleanup(self.raw) };
    }
}

fn enrol(members: &Members, easy: Rc<Easy>, multi: Weak<Multi>) {
    easy.multi.replace(multi);
    easy.drivers.update(|count| count + 1);
    members.borrow_mut().insert(easy.id(), easy);
}

unsafe extern "C" fn push(
    parent: *mut sys::CURL,
    raw: *mut sys::CURL,
    count: usize,
    headers: *mut c_void,
    members: &Members,
) -> c_int {
    const ACCEPT: c_int = 0;
    const DENY: c_int = 1;
    let Some(parent) = members.borrow().get(&Id(parent)).cloned() else { return DENY };
    // SAFETY: there are that many headers, which last for this call.
    let headers: Vec<_> = (0..count).filter_map(|at| unsafe { bytes(curl_pushheader_bynum(headers, at)) }).collect();
    // SAFETY: libcurl duplicated the parent. It frees the duplicate only if that is denied, and then it is given back.
    let pushed = Rc::new(unsafe { parent.own_duplicate(raw) });
    pushed.is_under_way.set(true);
    if events::notify(|events| Some(events.push(parent.id(), Rc::clone(&pushed), &headers))) == Some(true) {
        enrol(members, pushed, parent.multi.borrow().clone());
        return ACCEPT;
    }
    // SAFETY: the denied handle stops pointing to what `pushed` owns. Whoever kept `pushed` is left with a fresh one.
    unsafe {
        sys::curl_easy_setopt(raw, sys::CURLOPT_ERRORBUFFER, null::<c_char>());
        sys::curl_easy_setopt(raw, sys::CURLOPT_SHARE, null::<c_void>());
        pushed.raw.set(sys::curl_easy_init());
    }
    pushed.is_under_way.set(false);
    pushed.reset();
    DENY
}
