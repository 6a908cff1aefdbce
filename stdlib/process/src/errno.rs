//! The last error of an extension, which scripts ask for after a call has failed.

use std::io;
use std::marker::PhantomData;

use howdah_ext_api::linked::*;
use howdah_stdlib_files::failure::reason;

/// The error number that one `Extension` keeps.
pub struct LastError<Extension>(i32, PhantomData<Extension>);

impl<Extension> Default for LastError<Extension> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<Extension: 'static> LastError<Extension> {
    pub fn get(cx: &mut Context) -> i64 {
        cx.request_state::<Self>().0.into()
    }

    pub fn set(cx: &mut Context, code: i32) {
        cx.request_state::<Self>().0 = code;
    }

    /// Gives what a C function has just returned, unless that is -1. Then it keeps the error.
    pub fn check(cx: &mut Context, result: impl Into<i64>) -> Option<i64> {
        let result = Some(result.into()).filter(|&result| result != -1);
        if result.is_none() {
            Self::set(cx, io::Error::last_os_error().raw_os_error().unwrap_or(0));
        }
        result
    }

    pub fn succeeded(cx: &mut Context, result: impl Into<i64>) -> Result<bool> {
        Ok(Self::check(cx, result).is_some())
    }

    pub fn message(cx: &mut Context) -> Str {
        describe(Self::get(cx))
    }
}

/// What `strerror` says.
pub fn describe(code: i64) -> Str {
    reason(&io::Error::from_raw_os_error(code as i32)).as_str().into()
}
