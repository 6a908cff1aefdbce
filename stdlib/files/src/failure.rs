//! PHP's wording for what the operating system refuses.

use std::io;

use howdah_ext_api::linked::*;
pub use howdah_ext_api::reason;

/// Warns `function(subject): message`.
#[cold]
pub fn warn_about(cx: &mut Context, subject: &[u8], message: &[u8]) -> Result {
    let text = cat!(cx.called_name(), "(", subject, "): ", message);
    cx.raise(Level::WARNING, &text)
}

/// Gives an operation's result, or warns `function(subject): reason`.
pub fn checked<T>(
    cx: &mut Context,
    subject: &[u8],
    outcome: std::result::Result<T, impl Into<io::Error>>,
) -> Result<Option<T>> {
    match outcome {
        Ok(result) => Ok(Some(result)),
        Err(error) => warn_about(cx, subject, reason(&error.into()).as_bytes()).map(|()| None),
    }
}

/// Whether an operation worked. If not, warns `function(subject): reason`.
pub fn succeeded(
    cx: &mut Context,
    subject: &[u8],
    outcome: std::result::Result<(), impl Into<io::Error>>,
) -> Result<bool> {
    Ok(checked(cx, subject, outcome)?.is_some())
}

/// Warns `function(): message`, and gives the result that stands for failure.
#[cold]
pub fn refuse<T: Default>(cx: &mut Context, message: impl AsRef<[u8]>) -> Result<T> {
    cx.warn(message.as_ref()).map(|()| T::default())
}

/// An argument that must not be negative.
pub fn natural(cx: &mut Context, position: usize, value: i64) -> Result<usize> {
    usize::try_from(value).map_err(|_| cx.argument_error(position, "must be greater than or equal to 0"))
}

/// An argument that must be above zero.
pub fn positive(cx: &mut Context, position: usize, value: i64) -> Result<usize> {
    if value > 0 { Ok(value as usize) } else { Err(cx.argument_error(position, "must be greater than 0")) }
}
