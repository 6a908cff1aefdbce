//! The functions that keep a pointer, return one or move one along.

use std::ffi::{CStr, c_char, c_void};
use std::ops::Range;
use std::{ptr, slice};

use super::api::*;
use super::{Icu, Owned, ParseError, Returned, Status, call, length, require};

const DONE: i32 = -1;

icu! {
    fn ubrk_open(kind: i32, locale: &CStr, text: *const u16, size: i32, status: &mut Status) -> Option<Owned<Breaks>>;
    fn ubrk_setUText(breaks: &Breaks, text: &Text, status: &mut Status);
    fn ubrk_setText(breaks: &Breaks, text: &[u16], status: &mut Status);
    fn ubrk_next(breaks: &Breaks) -> i32;
    fn utext_openUTF8(reused: *const Text, text: *const u8, size: i64, status: &mut Status) -> Option<Owned<Text>>;
    fn usearch_openFromCollator(
        pattern: &[u16], text: &[u16], collator: &Collator, breaks: &Breaks, status: &mut Status
    ) -> Option<Owned<Search>>;
    fn usearch_setAttribute(search: &Search, attribute: i32, value: i32, status: &mut Status);
    fn usearch_following(search: &Search, position: i32, status: &mut Status) -> i32;
    fn usearch_next(search: &Search, status: &mut Status) -> i32;
    fn ures_getString(bundle: &Bundle, size: &mut i32, status: &mut Status) -> *const u16;
    fn ures_getBinary(bundle: &Bundle, size: &mut i32, status: &mut Status) -> *const u8;
    fn ures_getIntVector(bundle: &Bundle, size: &mut i32, status: &mut Status) -> *const i32;
    fn utrans_openU(
        id: &[u16], direction: i32, rules: *const u16, size: i32, error: &mut ParseError, status: &mut Status
    ) -> Option<Owned<Transliterator>>;
    fn utrans_getUnicodeID(transliterator: &Transliterator, size: &mut i32) -> *const u16;
    fn utrans_transUChars(
        transliterator: &Transliterator, text: *mut u16, size: &mut i32, room: i32, start: i32, end: &mut i32,
        status: &mut Status
    );
    fn udat_getCalendar(format: &DateFormat) -> *const Calendar;
    fn ucal_getDSTSavings(zone: *const u16, status: &mut Status) -> i32;
    fn ucnv_getSubstChars(converter: &Converter, out: &mut [u8; 32], size: &mut i8, status: &mut Status);
    fn ucnv_setSubstChars(converter: &Converter, bytes: *const u8, size: i8, status: &mut Status);
    fn ucnv_getInvalidChars(converter: &Converter, out: &mut [u8; 32], size: &mut i8, status: &mut Status);
    fn ucnv_getInvalidUChars(converter: &Converter, out: &mut [u16; 32], size: &mut i8, status: &mut Status);
    fn ucnv_setToUCallBack(
        converter: &Converter, action: *const c_void, context: usize, old: usize, old_context: usize,
        status: &mut Status
    );
    fn ucnv_setFromUCallBack(
        converter: &Converter, action: *const c_void, context: usize, old: usize, old_context: usize,
        status: &mut Status
    );
    fn ucnv_toUnicode(
        converter: &Converter, out: &mut *mut u16, out_end: *const u16, from: &mut *const u8, end: *const u8,
        offsets: usize, flush: bool, status: &mut Status
    );
    fn ucnv_fromUnicode(
        converter: &Converter, out: &mut *mut u8, out_end: *const u8, from: &mut *const u16, end: *const u16,
        offsets: usize, flush: bool, status: &mut Status
    );
}

/// Lends this thread's iterator over graphemes. Its last text is gone, so `work` sets another before all else.
fn with_breaks<T>(work: impl FnOnce(&Breaks) -> Icu<T>) -> Icu<T> {
    thread_local!(static BREAKS: Icu<Owned<Breaks>> = require(|status| ubrk_open(0, c"", ptr::null(), 0, status)));
    BREAKS.with(|breaks| work(breaks.as_ref().map_err(|status| *status)?))
}

/// Where each of the first `limit` graphemes of some UTF-8 ends.
pub(crate) fn grapheme_ends(text: &[u8], limit: usize) -> Icu<Vec<usize>> {
    let text = require(|status| utext_openUTF8(ptr::null(), text.as_ptr(), length(text.len()).into(), status))?;
    with_breaks(|breaks| {
        call(|status| ubrk_setUText(breaks, &text, status))?;
        Ok(std::iter::from_fn(|| usize::try_from(ubrk_next(breaks)).ok()).take(limit).collect())
    })
}

/// Where the first `limit` matches of a pattern start that begin in a range and are whole graphemes.
pub(crate) fn find(
    collator: &Collator,
    text: &[u16],
    pattern: &[u16],
    range: Range<usize>,
    limit: usize,
) -> Icu<Vec<usize>> {
    const OVERLAP: i32 = 0;
    const ON: i32 = 1;
    with_breaks(|breaks| {
        call(|status| ubrk_setText(breaks, text, status))?;
        let search = require(|status| usearch_openFromCollator(pattern, text, collator, breaks, status))?;
        call(|status| {
            usearch_setAttribute(&search, OVERLAP, ON, status);
            let first = usearch_following(&search, length(range.start), status);
            let starts = std::iter::successors(Some(first), |_| Some(usearch_next(&search, status)));
            starts
                .take_while(|&start| start != DONE && (start as usize) < range.end)
                .take(limit)
                .map(|start| start as usize)
                .collect()
        })
    })
}

/// Copies what a function points to, given that it reports the length and that its object is still alive.
fn copied<T: Clone>(function: impl FnOnce(&mut i32, &mut Status) -> *const T) -> Icu<Vec<T>> {
    let mut size = 0;
    let start = call(|status| function(&mut size, status))?;
    // SAFETY: each caller's function gives that many items, which live as long as an object that the caller borrows.
    Ok(if start.is_null() { Vec::new() } else { unsafe { slice::from_raw_parts(start, size as usize) }.to_vec() })
}

impl Bundle {
    pub(crate) fn string(&self) -> Icu<Vec<u16>> {
        copied(|size, status| ures_getString(self, size, status))
    }

    pub(crate) fn binary(&self) -> Icu<Vec<u8>> {
        copied(|size, status| ures_getBinary(self, size, status))
    }

    pub(crate) fn integers(&self) -> Icu<Vec<i32>> {
        copied(|size, status| ures_getIntVector(self, size, status))
    }
}

impl Transliterator {
    /// Without rules, the one that ICU knows by the id.
    pub(crate) fn open(id: &[u16], direction: i32, rules: Option<&[u16]>, error: &mut ParseError) -> Icu<Owned<Self>> {
        let (rules, size) = rules.map_or((ptr::null(), -1), |rules| (rules.as_ptr(), length(rules.len())));
        require(|status| utrans_openU(id, direction, rules, size, error, status))
    }

    pub(crate) fn id(&self) -> Icu<Vec<u16>> {
        copied(|size, _| utrans_getUnicodeID(self, size))
    }

    /// The text with a range of it transliterated.
    pub(crate) fn apply(&self, text: &[u16], range: Range<usize>) -> Icu<Vec<u16>> {
        let mut room = text.len() * 2 + 16;
        loop {
            let (mut buffer, mut size, mut end) = (text.to_vec(), length(text.len()), length(range.end));
            buffer.resize(room, 0);
            let start = buffer.as_mut_ptr();
            match call(|status| {
                utrans_transUChars(self, start, &mut size, length(room), length(range.start), &mut end, status)
            }) {
                Err(Status::BUFFER_OVERFLOW) if size as usize > room => room = size as usize,
                outcome => return outcome.map(|()| buffer[..size as usize].to_vec()),
            }
        }
    }
}

impl DateFormat {
    /// A copy of its calendar.
    pub(crate) fn calendar(&self) -> Icu<Owned<Calendar>> {
        // SAFETY: the calendar is the format's own, which nothing changes meanwhile.
        let calendar = unsafe { udat_getCalendar(self).as_ref() }.ok_or(Status::ILLEGAL_ARGUMENT)?;
        require(|status| ucal_clone(calendar, status))
    }
}

/// In milliseconds. It is zero for a zone that keeps no daylight time in the year to come.
pub(crate) fn daylight_savings(zone: &[u16]) -> Icu<i32> {
    let terminated = [zone, &[0]].concat();
    call(|status| ucal_getDSTSavings(terminated.as_ptr(), status))
}

fn counted<T: Copy + Default>(function: impl FnOnce(&mut [T; 32], &mut i8, &mut Status)) -> Icu<Vec<T>> {
    let (mut items, mut size) = ([T::default(); 32], 32);
    call(|status| function(&mut items, &mut size, status)).map(|()| items[..size as usize].to_vec())
}

type Step<From, To> = fn(&Converter, &mut *mut To, *const To, &mut *const From, *const From, usize, bool, &mut Status);

impl Converter {
    pub(crate) fn substitute(&self) -> Icu<Vec<u8>> {
        counted(|bytes, size, status| ucnv_getSubstChars(self, bytes, size, status))
    }

    pub(crate) fn set_substitute(&self, bytes: &[u8]) -> Icu<()> {
        let size = bytes.len().try_into().map_err(|_| Status::ILLEGAL_ARGUMENT)?;
        call(|status| ucnv_setSubstChars(self, bytes.as_ptr(), size, status))
    }

    /// A copy that stops at what it cannot convert.
    pub(crate) fn strict(&self) -> Icu<Owned<Self>> {
        unsafe extern "C" {
            #[link_name = concat!("UCNV_TO_U_CALLBACK_STOP_", env!("ICU_MAJOR"))]
            fn stop_decoding();
            #[link_name = concat!("UCNV_FROM_U_CALLBACK_STOP_", env!("ICU_MAJOR"))]
            fn stop_encoding();
        }
        let copy = require(|status| ucnv_safeClone(self, None, None, status))?;
        call(|status| ucnv_setToUCallBack(&copy, stop_decoding as *const c_void, 0, 0, 0, status))?;
        call(|status| ucnv_setFromUCallBack(&copy, stop_encoding as *const c_void, 0, 0, 0, status)).map(|()| copy)
    }

    /// Takes bytes until they end or are bad. The error has the bad ones.
    pub(crate) fn decode(&self, bytes: &mut &[u8], text: &mut Vec<u16>) -> Result<(), (Status, Vec<u8>)> {
        let bad = || counted(|bytes, size, status| ucnv_getInvalidChars(self, bytes, size, status)).unwrap_or_default();
        self.stream(ucnv_toUnicode, bytes, text).map_err(|status| (status, bad()))
    }

    /// Likewise, the other way.
    pub(crate) fn encode(&self, text: &mut &[u16], bytes: &mut Vec<u8>) -> Result<(), (Status, Vec<u16>)> {
        let bad = || counted(|text, size, status| ucnv_getInvalidUChars(self, text, size, status)).unwrap_or_default();
        self.stream(ucnv_fromUnicode, text, bytes).map_err(|status| (status, bad()))
    }

    fn stream<From, To: Copy + Default>(
        &self,
        step: Step<From, To>,
        input: &mut &[From],
        output: &mut Vec<To>,
    ) -> Icu<()> {
        let mut buffer = [To::default(); 256];
        loop {
            let (source, target) = (input.as_ptr_range(), buffer.as_mut_ptr_range());
            let (mut read, mut written) = (source.start, target.start);
            let outcome = call(|status| step(self, &mut written, target.end, &mut read, source.end, 0, true, status));
            *input = &input[(read.addr() - source.start.addr()) / size_of::<From>()..];
            output.extend(&buffer[..(written.addr() - target.start.addr()) / size_of::<To>()]);
            if outcome != Err(Status::BUFFER_OVERFLOW) {
                return outcome;
            }
        }
    }
}
