//! How functions fail: most return false, and leave OpenSSL's reasons for `openssl_error_string`.

use std::collections::VecDeque;

use howdah_ext_api::loadable::{Context, Result, Throw};
use openssl::error::{Error, ErrorStack};

/// Why a function has no result.
pub enum Failure {
    /// There is nothing more to say.
    Quiet,
    Library(ErrorStack),
    Warning(&'static str),
    Thrown(Throw),
}

pub type Attempt<T = ()> = std::result::Result<T, Failure>;

impl From<ErrorStack> for Failure {
    fn from(errors: ErrorStack) -> Self {
        Self::Library(errors)
    }
}

impl From<Throw> for Failure {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

/// The request's latest errors, oldest first.
#[derive(Default)]
pub struct Queue(VecDeque<Error>);

impl Queue {
    const LENGTH: usize = 15;

    pub fn store(cx: &mut Context, errors: &ErrorStack) {
        let queue = &mut cx.request_state::<Self>().0;
        queue.extend(errors.errors().iter().cloned());
        queue.drain(..queue.len().saturating_sub(Self::LENGTH));
    }

    pub fn next(cx: &mut Context) -> Option<String> {
        cx.request_state::<Self>().0.pop_front().as_ref().map(spelled)
    }
}

/// An error as OpenSSL itself writes it.
pub fn spelled(error: &Error) -> String {
    let library = error.library().map_or_else(|| format!("lib({})", error.library_code()), String::from);
    let reason = error.reason().map_or_else(|| format!("reason({})", error.reason_code()), String::from);
    format!("error:{:08X}:{library}::{reason}", error.code())
}

/// Runs a function's body, and reports its failure.
pub fn attempt<T>(cx: &mut Context, body: impl FnOnce(&mut Context) -> Attempt<T>) -> Result<Option<T>> {
    match body(cx) {
        Ok(result) => return Ok(Some(result)),
        Err(Failure::Quiet) => {}
        Err(Failure::Library(errors)) => Queue::store(cx, &errors),
        Err(Failure::Warning(message)) => cx.warn(message)?,
        Err(Failure::Thrown(throw)) => return Err(throw),
    }
    Ok(None)
}

/// As [`attempt`], for a function that returns whether it worked.
pub fn succeeds(cx: &mut Context, body: impl FnOnce(&mut Context) -> Attempt) -> Result<bool> {
    attempt(cx, body).map(|result| result.is_some())
}

/// Adds a warning to a failure.
pub trait OrWarn<T> {
    fn or_warn(self, cx: &mut Context, message: &'static str) -> Attempt<T>;
}

impl<T, E: Into<Failure>> OrWarn<T> for std::result::Result<T, E> {
    fn or_warn(self, cx: &mut Context, message: &'static str) -> Attempt<T> {
        attempt(cx, |_| self.map_err(Into::into))?.ok_or(Failure::Warning(message))
    }
}

/// OpenSSL counts in `int`s.
pub fn check_length(cx: &mut Context, position: usize, length: usize) -> Result {
    i32::try_from(length).map(drop).map_err(|_| cx.argument_error(position, "is too long"))
}
