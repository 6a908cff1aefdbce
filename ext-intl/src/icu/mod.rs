//! The binding to ICU's C interface.
//!
//! `api` has the functions that are safe once slices and handles stand for their pointers. `borrowing` wraps the few
//! that keep a pointer, or return one.

/// Declares ICU's functions, and wraps each in a safe one. A slice stands for a pointer and a length.
macro_rules! icu {
    ($($visibility:vis fn $name:ident($($parameters:tt)*) $(-> $result:ty)?;)*) => {$(
        icu!(@ ($visibility $name ($($parameters)*) ($($result)?)) [] [] $($parameters)*,);
    )*};
    (@ $head:tt [$($raw:tt)*] [$($passed:tt)*] $name:ident: &mut [$unit:ty], $($rest:tt)*) => {
        icu!(@ $head [$($raw)* _: *mut $unit, _: i32,]
            [$($passed)* $name.as_mut_ptr(), length($name.len()),] $($rest)*);
    };
    (@ $head:tt [$($raw:tt)*] [$($passed:tt)*] $name:ident: &[$unit:ty], $($rest:tt)*) => {
        icu!(@ $head [$($raw)* _: *const $unit, _: i32,] [$($passed)* $name.as_ptr(), length($name.len()),] $($rest)*);
    };
    (@ $head:tt [$($raw:tt)*] [$($passed:tt)*] $name:ident: &CStr, $($rest:tt)*) => {
        icu!(@ $head [$($raw)* _: *const c_char,] [$($passed)* $name.as_ptr(),] $($rest)*);
    };
    (@ $head:tt [$($raw:tt)*] [$($passed:tt)*] $name:ident: Option<&CStr>, $($rest:tt)*) => {
        icu!(@ $head [$($raw)* _: *const c_char,]
            [$($passed)* $name.map_or(std::ptr::null(), CStr::as_ptr),] $($rest)*);
    };
    (@ $head:tt [$($raw:tt)*] [$($passed:tt)*] $name:ident: $type:ty, $($rest:tt)*) => {
        icu!(@ $head [$($raw)* _: $type,] [$($passed)* $name,] $($rest)*);
    };
    (@ ($visibility:vis $name:ident ($($parameters:tt)*) ($($result:ty)?)) [$($raw:tt)*] [$($passed:tt)*] $(,)?) => {
        #[allow(non_snake_case, clippy::too_many_arguments)]
        $visibility fn $name($($parameters)*) $(-> $result)? {
            unsafe extern "C" {
                #[link_name = concat!(stringify!($name), "_", env!("ICU_MAJOR"))]
                fn raw($($raw)*) $(-> <$result as Returned>::Raw)?;
            }
            // SAFETY: the declaration is that of ICU's header, each pointer comes from a reference that outlives the
            // call, and each length is that of its slice.
            unsafe { Returned::adopt(raw($($passed)*)) }
        }
    };
}

mod api;
mod borrowing;

use std::ffi::{CStr, CString, c_char};
use std::ops::Deref;
use std::ptr::NonNull;

pub(crate) use self::api::*;
pub(crate) use self::borrowing::*;

/// A `UErrorCode`. Warnings are negative.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Status(pub(crate) i32);

pub(crate) type Icu<T> = Result<T, Status>;

impl Status {
    pub(crate) const USING_FALLBACK: Self = Self(-128);
    pub(crate) const USING_DEFAULT: Self = Self(-127);
    pub(crate) const AMBIGUOUS_ALIAS: Self = Self(-122);
    pub(crate) const ILLEGAL_ARGUMENT: Self = Self(1);
    pub(crate) const MESSAGE_PARSE: Self = Self(6);
    pub(crate) const INDEX_OUT_OF_BOUNDS: Self = Self(8);
    pub(crate) const PARSE: Self = Self(9);
    pub(crate) const INVALID_CHARACTER: Self = Self(10);
    pub(crate) const BUFFER_OVERFLOW: Self = Self(15);
    pub(crate) const UNSUPPORTED: Self = Self(16);
    pub(crate) const PATTERN_SYNTAX: Self = Self(65799);
    pub(crate) const UNMATCHED_BRACES: Self = Self(65801);
    pub(crate) const ARGUMENT_TYPE_MISMATCH: Self = Self(65804);
    pub(crate) const DEFAULT_KEYWORD_MISSING: Self = Self(65807);

    pub(crate) fn is_failure(self) -> bool {
        self.0 > 0
    }

    pub(crate) fn name(self) -> Vec<u8> {
        u_errorName(self).unwrap_or_default().into_bytes()
    }
}

/// Where a pattern went wrong: a `UParseError`.
#[derive(Default)]
#[repr(C)]
pub(crate) struct ParseError {
    pub(crate) line: i32,
    pub(crate) offset: i32,
    pub(crate) before: [u16; 16],
    pub(crate) after: [u16; 16],
}

/// A kind of object that ICU allocates.
pub(crate) trait Handle {
    /// # Safety
    /// The object is live, and is not used again.
    unsafe fn close(object: NonNull<Self>);
}

/// An object of ICU's, which is closed when this is dropped.
pub(crate) struct Owned<T: Handle>(NonNull<T>);

impl<T: Handle> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: it lives until this is dropped.
        unsafe { self.0.as_ref() }
    }
}

impl<T: Handle> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: this is its one owner.
        unsafe { T::close(self.0) }
    }
}

/// What a function of ICU's gives back.
trait Returned {
    type Raw;

    /// # Safety
    /// `raw` has just come from a function that is declared to return this type.
    unsafe fn adopt(raw: Self::Raw) -> Self;
}

macro_rules! returned {
    ($($raw:ty as $type:ty = $adopt:expr;)*) => {$(
        impl Returned for $type {
            type Raw = $raw;

            unsafe fn adopt(raw: $raw) -> Self {
                $adopt(raw)
            }
        }
    )*};
}

returned! {
    () as () = std::convert::identity;
    u8 as u8 = std::convert::identity;
    i32 as i32 = std::convert::identity;
    i64 as i64 = std::convert::identity;
    f64 as f64 = std::convert::identity;
    i8 as bool = |flag| flag != 0;
}

impl<T> Returned for *const T {
    type Raw = Self;

    unsafe fn adopt(raw: Self) -> Self {
        raw
    }
}

impl<T: Handle> Returned for Option<Owned<T>> {
    type Raw = *mut T;

    unsafe fn adopt(raw: *mut T) -> Self {
        NonNull::new(raw).map(Owned)
    }
}

impl Returned for Option<CString> {
    type Raw = *const c_char;

    unsafe fn adopt(raw: *const c_char) -> Self {
        // SAFETY: it is a C string that is valid at least until the next call.
        (!raw.is_null()).then(|| unsafe { CStr::from_ptr(raw) }.into())
    }
}

/// Of a slice. ICU sees no more of one than it can count.
fn length(length: usize) -> i32 {
    length.try_into().unwrap_or(i32::MAX)
}

/// Calls a function that reports a status.
pub(crate) fn call<T>(function: impl FnOnce(&mut Status) -> T) -> Icu<T> {
    let mut status = Status::default();
    let result = function(&mut status);
    if status.is_failure() { Err(status) } else { Ok(result) }
}

/// Likewise, where the result may be null.
pub(crate) fn require<T>(function: impl FnOnce(&mut Status) -> Option<T>) -> Icu<T> {
    call(function)?.ok_or(Status::ILLEGAL_ARGUMENT)
}

/// Likewise, where the result is a name.
pub(crate) fn name(function: impl FnOnce(&mut Status) -> Option<CString>) -> Icu<Vec<u8>> {
    require(function).map(CString::into_bytes)
}

/// Calls a function that writes to a buffer and returns the length that it needs: twice, if that is more.
pub(crate) fn fill<T: Clone + Default>(mut function: impl FnMut(&mut [T], &mut Status) -> i32) -> Icu<Vec<T>> {
    let (mut buffer, mut status) = (vec![T::default(); 160], Status::default());
    let mut needed = function(&mut buffer, &mut status).max(0) as usize;
    if needed > buffer.len() {
        buffer.resize(needed + 1, T::default());
        status = Status::default();
        needed = function(&mut buffer, &mut status).max(0) as usize;
    }
    buffer.truncate(needed);
    if status.is_failure() { Err(status) } else { Ok(buffer) }
}

/// Likewise, for UTF-16 that is wanted as UTF-8.
pub(crate) fn text(function: impl FnMut(&mut [u16], &mut Status) -> i32) -> Icu<String> {
    utf8(&fill(function)?)
}

pub(crate) fn utf8(units: &[u16]) -> Icu<String> {
    String::from_utf16(units).map_err(|_| Status::INVALID_CHARACTER)
}

pub(crate) fn utf16(bytes: impl AsRef<[u8]>) -> Icu<Vec<u16>> {
    Ok(str::from_utf8(bytes.as_ref()).map_err(|_| Status::INVALID_CHARACTER)?.encode_utf16().collect())
}

/// As C would read the bytes: up to the first NUL.
pub(crate) fn c_string(bytes: &[u8]) -> CString {
    CString::new(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).unwrap_or_default()
}

/// The names that a function enumerates.
pub(crate) fn list(function: impl FnOnce(&mut Status) -> Option<Owned<Enumeration>>) -> Icu<Vec<Vec<u8>>> {
    let Some(names) = call(function)? else { return Ok(Vec::new()) };
    let next = || call(|status| uenum_next(&names, None, status)).transpose();
    std::iter::from_fn(next).map(|name| name.map(CString::into_bytes)).collect()
}

/// As in `72.1`.
pub(crate) fn version(function: impl FnOnce(&mut [u8; 4])) -> String {
    let mut parts = [0; 4];
    function(&mut parts);
    let count = parts.iter().rposition(|&part| part != 0).map_or(0, |last| last + 1).max(2);
    parts[..count].iter().map(u8::to_string).collect::<Vec<_>>().join(".")
}
