//! A safe face on PCRE2.

use std::cell::Cell;
use std::ffi::CStr;
use std::ops::Range;
use std::ptr::{self, NonNull};
use std::rc::Rc;

use howdah_ext_api::linked::Str;
use pcre2_sys::*;

use crate::failure::Failure;

/// PHP's sizes, which decide what patterns overflow.
const JIT_STACK_SIZES: Range<usize> = 32 << 10..192 << 10;
const UNSET: usize = usize::MAX;
/// Making machine code costs about as much as interpreting this many short searches, and most patterns see fewer.
const TRIALS: usize = 24;
/// A long pattern gets one more trial for this much of its compiled form.
const BYTES_PER_TRIAL: usize = 128;
/// With each further step of this much machine code, patterns need more trials, since that memory is kept for good.
const MACHINE_CODE_STEP: usize = 1 << 20;
/// The longest subject of a trial, and how many steps it may take.
const MAX_TRIAL_LEN: usize = 1024;
const MAX_TRIAL_STEPS: u32 = 1000;
const MAX_TRIAL_GROUPS: usize = 32;

fn allocated<T>(pointer: *mut T) -> NonNull<T> {
    NonNull::new(pointer).expect("memory for PCRE2")
}

/// Such as `10.46 2025-08-27`.
pub(crate) fn version() -> Vec<u8> {
    let mut text = [0u8; 64];
    // SAFETY: the version takes at most 24 bytes.
    let len = unsafe { pcre2_config_8(PCRE2_CONFIG_VERSION, text.as_mut_ptr().cast()) };
    text[..len as usize - 1].to_vec()
}

pub(crate) fn has_jit() -> bool {
    let mut answer = 0u32;
    // SAFETY: this question is answered with a `u32`.
    unsafe { pcre2_config_8(PCRE2_CONFIG_JIT, (&raw mut answer).cast()) };
    answer != 0
}

fn error_message(code: i32) -> Vec<u8> {
    let mut text = [0; 256];
    // SAFETY: the buffer's size is passed with it.
    let len = unsafe { pcre2_get_error_message_8(code, text.as_mut_ptr(), text.len()) };
    text[..len.max(0) as usize].to_vec()
}

/// The limits and the stack that all of a machine's matching shares.
pub(crate) struct Matcher {
    context: NonNull<pcre2_match_context_8>,
    /// Null where there is no JIT.
    stack: *mut pcre2_jit_stack_8,
    trial_context: NonNull<pcre2_match_context_8>,
    /// The interpreter keeps its memory in a match's data, so trials share theirs.
    trial_data: NonNull<pcre2_match_data_8>,
    /// Whether the limits are too high for machine code to reach where a trial succeeds.
    allows_trials: Cell<bool>,
    /// The bytes that its patterns have.
    machine_code: Cell<usize>,
}

impl Default for Matcher {
    fn default() -> Self {
        // SAFETY: null asks for the default allocator, and the stack lives as long as the context.
        unsafe {
            let context = allocated(pcre2_match_context_create_8(ptr::null_mut()));
            let stack = pcre2_jit_stack_create_8(JIT_STACK_SIZES.start, JIT_STACK_SIZES.end, ptr::null_mut());
            pcre2_jit_stack_assign_8(context.as_ptr(), None, stack.cast());
            let trial_context = allocated(pcre2_match_context_create_8(ptr::null_mut()));
            pcre2_set_match_limit_8(trial_context.as_ptr(), MAX_TRIAL_STEPS);
            let trial_data = allocated(pcre2_match_data_create_8(MAX_TRIAL_GROUPS as u32, ptr::null_mut()));
            Self {
                context,
                stack,
                trial_context,
                trial_data,
                allows_trials: Cell::new(false),
                machine_code: Cell::new(0),
            }
        }
    }
}

impl Matcher {
    pub(crate) fn set_limits(&self, backtracking: u32, recursion: u32) {
        self.allows_trials.set(backtracking >= MAX_TRIAL_STEPS * MAX_TRIAL_LEN as u32 / 2);
        // SAFETY: the context is live, and no match is running on this thread.
        unsafe {
            pcre2_set_match_limit_8(self.context.as_ptr(), backtracking);
            pcre2_set_depth_limit_8(self.context.as_ptr(), recursion);
        }
    }
}

impl Drop for Matcher {
    fn drop(&mut self) {
        // SAFETY: all are owned, and freeing null does nothing.
        unsafe {
            pcre2_match_context_free_8(self.trial_context.as_ptr());
            pcre2_match_data_free_8(self.trial_data.as_ptr());
            pcre2_match_context_free_8(self.context.as_ptr());
            pcre2_jit_stack_free_8(self.stack);
        }
    }
}

/// What a pattern's modifiers ask for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    main: u32,
    extra: u32,
}

impl Options {
    /// Adds a modifier, if it is one.
    pub(crate) fn with(mut self, modifier: u8) -> Option<Self> {
        match modifier {
            b'i' => self.main |= PCRE2_CASELESS,
            b'm' => self.main |= PCRE2_MULTILINE,
            b'n' => self.main |= PCRE2_NO_AUTO_CAPTURE,
            b's' => self.main |= PCRE2_DOTALL,
            b'x' => self.main |= PCRE2_EXTENDED,
            b'A' => self.main |= PCRE2_ANCHORED,
            b'D' => self.main |= PCRE2_DOLLAR_ENDONLY,
            b'J' => self.main |= PCRE2_DUPNAMES,
            b'U' => self.main |= PCRE2_UNGREEDY,
            b'u' => self.main |= PCRE2_UTF | PCRE2_UCP,
            b'r' => self.extra |= PCRE2_EXTRA_CASELESS_RESTRICT,
            b'S' | b'X' | b' ' | b'\n' | b'\r' => {}
            _ => return None,
        }
        Some(self)
    }
}

/// Where a match may lie.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Placement {
    Anywhere,
    /// At the start, and not empty.
    NonEmptyAtStart,
}

/// A compiled pattern, with room for one match.
pub(crate) struct Regex {
    code: NonNull<pcre2_code_8>,
    data: NonNull<pcre2_match_data_8>,
    offsets: NonNull<[[Cell<usize>; 2]]>,
    matcher: Rc<Matcher>,
    is_utf: bool,
    is_jitted: Cell<bool>,
    /// Set if it is to get machine code: after at least this many searches.
    trials: Cell<Option<u32>>,
    trials_made: Cell<usize>,
    trial_mark: Cell<*const u8>,
    /// The least length of a match.
    min_len: usize,
}

impl Regex {
    /// The error is a message and an offset in the source.
    pub(crate) fn compile(source: &[u8], options: Options, matcher: Rc<Matcher>) -> Result<Self, (Vec<u8>, usize)> {
        let (mut error, mut offset) = (0, 0);
        // SAFETY: the source's length is passed with it, and the context is freed after its one use.
        let code = unsafe {
            let context = allocated(pcre2_compile_context_create_8(ptr::null_mut())).as_ptr();
            pcre2_set_compile_extra_options_8(context, options.extra);
            let code = pcre2_compile_8(source.as_ptr(), source.len(), options.main, &mut error, &mut offset, context);
            pcre2_compile_context_free_8(context);
            code
        };
        let code = NonNull::new(code).ok_or_else(|| (error_message(error), offset))?;
        // SAFETY: the match data has as many pairs of offsets as it says, and they stay where they are.
        let (data, offsets) = unsafe {
            let data = allocated(pcre2_match_data_create_from_pattern_8(code.as_ptr(), ptr::null_mut()));
            let first = allocated(pcre2_get_ovector_pointer_8(data.as_ptr())).cast::<[Cell<usize>; 2]>();
            let count = pcre2_get_ovector_count_8(data.as_ptr()) as usize;
            first.write_bytes(0xff, count);
            (data, NonNull::slice_from_raw_parts(first, count))
        };
        let mut regex = Self {
            code,
            data,
            offsets,
            matcher,
            is_utf: false,
            is_jitted: false.into(),
            trials: None.into(),
            trials_made: 0.into(),
            trial_mark: ptr::null::<u8>().into(),
            min_len: 0,
        };
        regex.is_utf = regex.number(PCRE2_INFO_ALLOPTIONS) & PCRE2_UTF != 0;
        regex.min_len = regex.number(PCRE2_INFO_MINLENGTH) as usize;
        Ok(regex)
    }

    /// Asks for machine code, which is made once it is worth it. If it cannot be made, the pattern is interpreted.
    pub(crate) fn want_jit(&mut self) -> Result<(), Vec<u8>> {
        let trials = TRIALS + self.size(PCRE2_INFO_SIZE) / BYTES_PER_TRIAL;
        self.trials.set(Some(if self.offsets.len() <= MAX_TRIAL_GROUPS { trials as u32 } else { 0 }));
        // The JIT refuses this one construct, and PHP says so at once.
        if self.is_utf && self.number(PCRE2_INFO_HASBACKSLASHC) != 0 { self.jit() } else { Ok(()) }
    }

    /// Interprets a search of a subject that has been vetted, if it is cheap. Otherwise it is time for machine code.
    #[cold]
    fn try_out(&self, subject: &[u8], start: usize, trials: u32) -> Option<i32> {
        let Matcher { trial_context: context, trial_data: data, allows_trials, machine_code, .. } = &*self.matcher;
        let needed = trials as usize * (1 + machine_code.get() / MACHINE_CODE_STEP).pow(2);
        if self.trials_made.get() < needed && subject.len() - start <= MAX_TRIAL_LEN && allows_trials.get() {
            self.trials_made.update(|made| made + 1);
            let (code, data, context) = (self.code.as_ptr(), data.as_ptr(), context.as_ptr());
            // SAFETY: as in `find`. Both sets of offsets have room for the pattern's groups.
            unsafe {
                let status =
                    pcre2_match_8(code, subject.as_ptr(), subject.len(), start, PCRE2_NO_UTF_CHECK, data, context);
                if status >= PCRE2_ERROR_NOMATCH {
                    self.trial_mark.set(pcre2_get_mark_8(data));
                    let found = pcre2_get_ovector_pointer_8(data).cast::<[Cell<usize>; 2]>();
                    ptr::copy_nonoverlapping(found, self.offsets.cast().as_ptr(), status.max(0) as usize);
                    return Some(status);
                }
            }
        }
        _ = self.jit();
        None
    }

    fn jit(&self) -> Result<(), Vec<u8>> {
        self.trials.set(None);
        // SAFETY: the code is live.
        let status = unsafe { pcre2_jit_compile_8(self.code.as_ptr(), PCRE2_JIT_COMPLETE) };
        self.is_jitted.set(self.size(PCRE2_INFO_JITSIZE) > 0);
        self.matcher.machine_code.update(|bytes| bytes + self.size(PCRE2_INFO_JITSIZE));
        if status < 0 { Err(error_message(status)) } else { Ok(()) }
    }

    fn size(&self, question: u32) -> usize {
        let mut answer = 0usize;
        // SAFETY: this module asks only questions that are answered with a `usize`.
        unsafe { pcre2_pattern_info_8(self.code.as_ptr(), question, (&raw mut answer).cast()) };
        answer
    }

    fn number(&self, question: u32) -> u32 {
        let mut answer = 0u32;
        // SAFETY: this module asks only questions that are answered with a `u32`.
        unsafe { pcre2_pattern_info_8(self.code.as_ptr(), question, (&raw mut answer).cast()) };
        answer
    }

    pub(crate) fn is_utf(&self) -> bool {
        self.is_utf
    }

    /// The whole match counts as a group.
    pub(crate) fn group_count(&self) -> usize {
        self.offsets.len()
    }

    /// The number and name of each named group.
    pub(crate) fn names(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let (count, size) =
            (self.number(PCRE2_INFO_NAMECOUNT) as usize, self.number(PCRE2_INFO_NAMEENTRYSIZE) as usize);
        let mut table: *const u8 = ptr::null();
        // SAFETY: this question is answered with a pointer.
        unsafe { pcre2_pattern_info_8(self.code.as_ptr(), PCRE2_INFO_NAMETABLE, (&raw mut table).cast()) };
        // SAFETY: the table lives in the code. Each of its entries is a two-byte number, then a name that ends in NUL.
        (0..count).map(move |index| unsafe {
            let entry = table.add(index * size);
            (u16::from_be_bytes(*entry.cast()).into(), CStr::from_ptr(entry.add(2).cast()).to_bytes())
        })
    }

    /// Searches from `start`. The result holds until this pattern is next used, as it may be by any PHP code.
    #[inline]
    pub(crate) fn find(&self, subject: &Str, start: usize, placement: Placement) -> Result<Option<Match<'_>>, Failure> {
        let remaining = subject.len().checked_sub(start).ok_or(Failure::Internal)?;
        // A string remembers that it is valid, so only its first match reads all of it.
        let is_vetted = !self.is_utf || subject.as_utf8().is_some_and(|text| text.is_char_boundary(start));
        if is_vetted && remaining < self.min_len {
            return Ok(None);
        }
        let (code, data, context) = (self.code.as_ptr(), self.data.as_ptr(), self.matcher.context.as_ptr());
        let is_usual = is_vetted && placement == Placement::Anywhere;
        // SAFETY: `start` is within the subject, and PCRE2 is spared its check of the encoding only after ours.
        let search = || unsafe {
            if self.is_jitted.get() && is_usual {
                pcre2_jit_match_8(code, subject.as_ptr(), subject.len(), start, 0, data, context)
            } else {
                let options = if is_vetted { PCRE2_NO_UTF_CHECK } else { 0 }
                    | if placement == Placement::Anywhere { 0 } else { PCRE2_NOTEMPTY_ATSTART | PCRE2_ANCHORED };
                pcre2_match_8(code, subject.as_ptr(), subject.len(), start, options, data, context)
            }
        };
        let trial =
            self.trials.get().and_then(|trials| self.try_out(subject, start, if is_usual { trials } else { 0 }));
        let status = trial.unwrap_or_else(search);
        match status {
            // SAFETY: the offsets live as long as `self`. PCRE2 writes to them only above, and they are cells.
            1.. => Ok(Some(Match { offsets: &unsafe { self.offsets.as_ref() }[..status as usize] })),
            PCRE2_ERROR_NOMATCH => Ok(None),
            PCRE2_ERROR_MATCHLIMIT => Err(Failure::BacktrackLimit),
            PCRE2_ERROR_DEPTHLIMIT => Err(Failure::RecursionLimit),
            PCRE2_ERROR_BADUTFOFFSET => Err(Failure::BadUtf8Offset),
            PCRE2_ERROR_JIT_STACKLIMIT => Err(Failure::JitStackLimit),
            PCRE2_ERROR_UTF8_ERR21..=PCRE2_ERROR_UTF8_ERR1 => Err(Failure::BadUtf8),
            _ => Err(Failure::Internal),
        }
    }

    /// The name of the last `(*MARK)` that a match passed.
    #[inline]
    pub(crate) fn mark(&self, _: Match<'_>) -> Option<&[u8]> {
        // SAFETY: a search has run, so the mark is null or a name within the code that ends in NUL.
        unsafe {
            let mark =
                if self.trials.get().is_some() { self.trial_mark.get() } else { pcre2_get_mark_8(self.data.as_ptr()) };
            NonNull::new(mark.cast_mut()).map(|mark| CStr::from_ptr(mark.as_ptr().cast()).to_bytes())
        }
    }
}

impl Drop for Regex {
    fn drop(&mut self) {
        self.matcher.machine_code.update(|bytes| bytes - self.size(PCRE2_INFO_JITSIZE));
        // SAFETY: both are owned.
        unsafe {
            pcre2_match_data_free_8(self.data.as_ptr());
            pcre2_code_free_8(self.code.as_ptr());
        }
    }
}

/// Where the groups of a match lie.
#[derive(Clone, Copy)]
pub(crate) struct Match<'a> {
    offsets: &'a [[Cell<usize>; 2]],
}

impl Match<'_> {
    /// How many groups there are, up to the last that took part.
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.offsets.len()
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.offsets[0][0].get()..self.offsets[0][1].get()
    }

    #[inline]
    pub(crate) fn group(self, number: usize) -> Option<Range<usize>> {
        let [start, end] = self.offsets.get(number)?;
        (start.get() != UNSET).then(|| start.get()..end.get().max(start.get()))
    }
}
