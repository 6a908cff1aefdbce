//! Why the last call failed.

use howdah_ext_api::linked::{Context, Result, Str};

howdah_ext_api::declarations!("failure");

/// Numbered as the `PREG_*_ERROR` constants are.
#[derive(Clone, Copy)]
pub(crate) enum Failure {
    Internal = 1,
    BacktrackLimit,
    RecursionLimit,
    BadUtf8,
    BadUtf8Offset,
    JitStackLimit,
}

#[derive(Default)]
struct LastFailure(Option<Failure>);

#[inline]
pub(crate) fn clear(cx: &mut Context) {
    cx.request_state::<LastFailure>().0 = None;
}

impl Failure {
    /// Notes the failure, and gives the nothing that the function then returns.
    #[cold]
    pub(crate) fn record<T>(self, cx: &mut Context) -> Result<Option<T>> {
        cx.request_state::<LastFailure>().0 = Some(self);
        Ok(None)
    }
}

impl Functions for Natives {
    fn preg_last_error(cx: &mut Context) -> Result<i64> {
        Ok(cx.request_state::<LastFailure>().0.map_or(0, |failure| failure as i64))
    }

    fn preg_last_error_msg(cx: &mut Context) -> Result<Str> {
        Ok(Str::from(match cx.request_state::<LastFailure>().0 {
            None => "No error",
            Some(Failure::Internal) => "Internal error",
            Some(Failure::BacktrackLimit) => "Backtrack limit exhausted",
            Some(Failure::RecursionLimit) => "Recursion limit exhausted",
            Some(Failure::BadUtf8) => "Malformed UTF-8 characters, possibly incorrectly encoded",
            Some(Failure::BadUtf8Offset) => {
                "The offset did not correspond to the beginning of a valid UTF-8 code point"
            }
            Some(Failure::JitStackLimit) => "JIT stack limit exhausted",
        }))
    }
}
