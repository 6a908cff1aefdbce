//! How intl reports a failure: it is kept for the asking, and settings can make it an exception or a warning too.

use howdah_ext_api::loadable::*;

use crate::icu::{self, Icu, ParseError, Status};

howdah_ext_api::declarations!("error");

/// A status, with the words for it.
#[derive(Clone, Default)]
pub(crate) struct LastError {
    pub(crate) status: Status,
    message: Vec<u8>,
}

impl LastError {
    pub(crate) fn describe(&self) -> Str {
        let separator = if self.message.is_empty() { "" } else { ": " };
        Str::new(&cat!(self.message, separator, self.status.name()))
    }
}

pub(crate) enum Failure {
    /// With a message, which may be empty.
    Icu(Status, Vec<u8>),
    Thrown(Throw),
}

pub(crate) type Outcome<T> = std::result::Result<T, Failure>;

impl From<Throw> for Failure {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

pub(crate) fn illegal(message: impl Into<Vec<u8>>) -> Failure {
    Failure::Icu(Status::ILLEGAL_ARGUMENT, message.into())
}

pub(crate) trait Explain<T> {
    /// Gives a failure PHP's words for it.
    fn or_say(self, message: impl Into<Vec<u8>>) -> Outcome<T>;
}

impl<T> Explain<T> for Icu<T> {
    fn or_say(self, message: impl Into<Vec<u8>>) -> Outcome<T> {
        self.map_err(|status| Failure::Icu(status, message.into()))
    }
}

/// Text of ICU's as a string of PHP's.
pub(crate) fn string(result: Icu<impl AsRef<[u8]>>, message: &str) -> Outcome<Str> {
    result.map(|text| Str::new(text.as_ref())).or_say(message)
}

/// Makes a failure the last one, and returns it with the name of the running function.
fn record(cx: &mut Context, failure: Failure) -> Result<LastError> {
    let (status, message) = match failure {
        Failure::Thrown(throw) => return Err(throw),
        Failure::Icu(status, message) if message.is_empty() => (status, message),
        Failure::Icu(status, message) => (status, cat!(cx.function_name(), "(): ", message)),
    };
    *cx.request_state() = LastError { status, message };
    Ok(cx.request_state::<LastError>().clone())
}

fn throw(cx: &mut Context, error: &LastError) -> Throw {
    let arguments = [error.message.clone().into(), error.status.0.into()];
    cx.construct("IntlException", &arguments).map_or_else(|throw| throw, |exception| cx.throw(exception))
}

/// Does a function's work. If it fails, tells `remember` and gives `None`.
pub(crate) fn attempt_and<T>(
    cx: &mut Context,
    work: impl FnOnce(&mut Context) -> Outcome<T>,
    remember: impl FnOnce(&LastError),
) -> Result<Option<T>> {
    *cx.request_state() = LastError::default();
    let error = match work(cx) {
        Ok(result) => return Ok(Some(result)),
        Err(failure) => record(cx, failure)?,
    };
    remember(&error);
    if error.message.is_empty() {
        return Ok(None);
    }
    if let level @ 1.. = Value::from(cx.setting("intl.error_level")).to_int(cx)? {
        cx.raise(Level(level as _), &error.message)?;
    }
    if cx.setting("intl.use_exceptions").is_some_and(|value| howdah_ext_api::is_on(&value)) {
        Err(throw(cx, &error))
    } else {
        Ok(None)
    }
}

/// Does a function's work, and gives `None` if it fails.
pub(crate) fn attempt<T>(cx: &mut Context, work: impl FnOnce(&mut Context) -> Outcome<T>) -> Result<Option<T>> {
    attempt_and(cx, work, |_| {})
}

/// Does the work of a function that has no way to fail but to throw.
pub(crate) fn insist<T>(cx: &mut Context, work: impl FnOnce(&mut Context) -> Outcome<T>) -> Result<T> {
    *cx.request_state() = LastError::default();
    work(cx).map_err(|failure| record(cx, failure).map_or_else(|throw| throw, |error| throw(cx, &error)))
}

/// For a result whose type has more than one other member beside `false`.
pub(crate) fn or_false(result: Result<Option<impl Into<Value>>>) -> Result<Value> {
    Ok(result?.map_or(Value::FALSE, Into::into))
}

/// An argument that ICU takes in 32 bits.
pub(crate) fn narrow(cx: &mut Context, position: usize, number: i64) -> Result<i32> {
    number.try_into().map_err(|_| cx.argument_error(position, "must be between -2147483648 and 2147483647"))
}

/// As in `parse error at offset 1, after "{", before or at "a b}"`.
pub(crate) fn describe_place(error: &ParseError) -> String {
    let context = |units: &[u16]| String::from_utf16_lossy(units.split(|&unit| unit == 0).next().unwrap_or_default());
    let (before, after) = (context(&error.before), context(&error.after));
    let parts = [
        (error.line > 0, format!("on line {}", error.line)),
        (error.offset >= 0, format!("at offset {}", error.offset)),
        (!before.is_empty(), format!("after \"{before}\"")),
        (!after.is_empty(), format!("before or at \"{after}\"")),
    ];
    let parts: Vec<_> = parts.into_iter().filter_map(|(applies, part)| applies.then_some(part)).collect();
    if parts.is_empty() { "no parse error".into() } else { format!("parse error {}", parts.join(", ")) }
}

impl Functions for Natives {
    fn intl_get_error_code(cx: &mut Context) -> Result<i64> {
        Ok(cx.request_state::<LastError>().status.0.into())
    }

    fn intl_get_error_message(cx: &mut Context) -> Result<Str> {
        Ok(cx.request_state::<LastError>().describe())
    }

    fn intl_is_failure(_: &mut Context, error_code: i64) -> Result<bool> {
        Ok(Status(error_code as i32).is_failure())
    }

    fn intl_error_name(_: &mut Context, error_code: i64) -> Result<Str> {
        Ok(Str::new(&Status(error_code as i32).name()))
    }
}

impl Constants for Natives {
    fn intl_icu_version(_: &mut Context) -> Result<Value> {
        Ok(icu::version(icu::u_getVersion).into())
    }

    fn intl_icu_data_version(_: &mut Context) -> Result<Value> {
        Ok(icu::version(|parts| icu::u_getDataVersion(parts, &mut Status::default())).into())
    }
}
