//! Diagnostics. Sessions also work before and after the script, when no function is there to name.

use howdah_ext_api::linked::{Context, Level, Result, cat};
use howdah_interp::Vm;

use crate::state::{is_active, session};

/// What a message names when no function is running.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    ProcessStart,
    RequestStart,
    #[default]
    RequestEnd,
}

pub(crate) fn report(cx: &mut Context, level: Level, message: impl AsRef<[u8]>) -> Result {
    let (message, is_in_function) = (message.as_ref(), Vm::of(cx).frames().next().is_some());
    match *cx.request_state() {
        _ if is_in_function => cx.report(level, message),
        Stage::ProcessStart => Vm::of(cx).report_at_start_up(level, message),
        Stage::RequestStart => cx.raise(level, &cat!("PHP Request Startup: ", message)),
        Stage::RequestEnd => cx.raise(level, &cat!("PHP Request Shutdown: ", message)),
    }
}

pub(crate) fn warn(cx: &mut Context, message: impl AsRef<[u8]>) -> Result {
    report(cx, Level::WARNING, message)
}

/// Warns, and gives `false` or `None`.
pub(crate) fn refuse<T: Default>(cx: &mut Context, message: impl AsRef<[u8]>) -> Result<T> {
    warn(cx, message).map(|()| T::default())
}

/// Adds where the active session was started.
pub(crate) fn with_start(cx: &mut Context, message: impl AsRef<[u8]>) -> Vec<u8> {
    match &session(cx).origin {
        Some((file, line)) => cat!(message.as_ref(), " (started from ", file, " on line ", *line, ")"),
        None => cat!(message.as_ref(), " (session started automatically)"),
    }
}

/// Whether no session is active. If one is, warns that `Session subject cannot be changed`.
pub(crate) fn is_before_start(cx: &mut Context, subject: &str) -> Result<bool> {
    if !is_active(cx) {
        return Ok(true);
    }
    let message = with_start(cx, cat!("Session ", subject, " cannot be changed when a session is active"));
    refuse(cx, message)
}

/// Whether headers can still be sent. If not, warns that `Session refusal after headers have already been sent`.
pub(crate) fn is_before_output(cx: &mut Context, refusal: impl AsRef<[u8]>) -> Result<bool> {
    let Some((file, line)) = Vm::of(cx).output_start().cloned() else { return Ok(true) };
    let place = cat!(" (sent from ", file, " on line ", line, ")");
    refuse(cx, cat!("Session ", refusal.as_ref(), " after headers have already been sent", place))
}

/// Whether neither a session nor the output has started. If one has, warns.
pub(crate) fn may_change(cx: &mut Context, subject: &str) -> Result<bool> {
    Ok(is_before_start(cx, subject)? && is_before_output(cx, cat!(subject, " cannot be changed"))?)
}
