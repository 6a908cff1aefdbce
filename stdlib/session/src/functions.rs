//! The functions that start, change and end a session.

use howdah_ext_api::linked::{Array, Context, Level, Result, Str, Tag, Value, cat, number};

use crate::lifecycle::{self, Ending};
use crate::report::{is_before_output, is_before_start, refuse, warn, with_start};
use crate::settings::{change, flag};
use crate::state::{clear_variables, is_active, session};
use crate::{id, serializer};

howdah_ext_api::declarations!("functions");

/// Turns the options of `session_start` into settings, and returns that of `read_and_close`.
fn apply_options(cx: &mut Context, options: &Array) -> Result<bool> {
    let mut closes_at_once = false;
    for (name, value) in options.iter() {
        let name = name.as_bytes().ok_or_else(|| cx.argument_error(1, "must be of type array with keys as string"))?;
        let value = value.clone().into_unref();
        let mut mistyped =
            |problem: Vec<u8>| cx.error("TypeError", cat!("session_start(): Option \"", name, "\" ", problem));
        if !matches!(value.tag(), Tag::Str | Tag::Bool | Tag::Int) {
            return Err(mistyped(cat!("must be of type string|int|bool, ", value.describe(), " given")));
        }
        if name == b"read_and_close" {
            if let Some(text) =
                value.as_str().filter(|text| !matches!(number::parse_numeric(text), Some(number::Number::Int(_))))
            {
                return Err(mistyped(cat!("value must be of type compatible with int, \"", text, "\" given")));
            }
            closes_at_once = value.to_int_silently() != 0;
        } else if !value.to_str(cx).and_then(|value| change(cx, cat!("session.", name), value))? {
            warn(cx, cat!("Setting option \"", name, "\" failed"))?;
        }
    }
    Ok(closes_at_once)
}

/// Whether a session is active. If not, warns that `Session refusal when there is no active session`.
fn require_session(cx: &mut Context, refusal: &str) -> Result<bool> {
    Ok(is_active(cx) || refuse(cx, cat!("Session ", refusal, " when there is no active session"))?)
}

impl Functions for Natives {
    fn session_start(cx: &mut Context, options: &Array) -> Result<bool> {
        if is_active(cx) {
            let message = with_start(cx, "Ignoring session_start() because a session is already active");
            return cx.report(Level::NOTICE, message).map(|()| true);
        }
        if flag(cx, "session.use_cookies") && !is_before_output(cx, "cannot be started")? {
            return Ok(false);
        }
        let closes_at_once = apply_options(cx, options)?;
        lifecycle::start(cx)?;
        if !is_active(cx) {
            clear_variables(cx);
            return Ok(false);
        }
        if closes_at_once { lifecycle::finish(cx, Ending::Discard) } else { Ok(true) }
    }

    fn session_status(cx: &mut Context) -> Result<i64> {
        Ok(session(cx).status as i64)
    }

    fn session_id(cx: &mut Context, id: Option<&Str>) -> Result<Option<Str>> {
        let old = session(cx).id.clone().unwrap_or_default();
        if let Some(id) = id {
            if !is_before_start(cx, "ID")?
                || flag(cx, "session.use_cookies") && !is_before_output(cx, "ID cannot be changed")?
            {
                return Ok(None);
            }
            session(cx).id = Some(id.clone());
        }
        Ok(Some(id::up_to_nul(&old)))
    }

    fn session_create_id(cx: &mut Context, prefix: &Str) -> Result<Option<Str>> {
        if prefix.contains(&0) {
            return Err(cx.argument_error(1, "must not contain any null bytes"));
        }
        if prefix.len() > id::MAX_LENGTH {
            return Err(cx.argument_error(1, cat!("cannot be longer than ", id::MAX_LENGTH, " characters")));
        }
        if !prefix.is_empty() && !id::is_well_formed(prefix) {
            return refuse(cx, cat!("Prefix cannot contain special characters. ", id::ALLOWED));
        }
        match lifecycle::unused_id(cx)? {
            Some(id) => Ok(Some(Str::concat(&[prefix, &id]))),
            None => refuse(cx, "Failed to create new ID"),
        }
    }

    fn session_regenerate_id(cx: &mut Context, delete_old_session: bool) -> Result<bool> {
        const REFUSAL: &str = "ID cannot be regenerated";
        Ok(require_session(cx, REFUSAL)?
            && is_before_output(cx, REFUSAL)?
            && lifecycle::regenerate(cx, delete_old_session)?)
    }

    fn session_decode(cx: &mut Context, data: &Str) -> Result<bool> {
        Ok(require_session(cx, "data cannot be decoded")? && lifecycle::restore(cx, data)?)
    }

    fn session_encode(cx: &mut Context) -> Result<Option<Str>> {
        serializer::encode(cx)
    }

    fn session_destroy(cx: &mut Context) -> Result<bool> {
        lifecycle::destroy(cx)
    }

    fn session_unset(cx: &mut Context) -> Result<bool> {
        Ok(is_active(cx).then(|| clear_variables(cx)).is_some())
    }

    fn session_gc(cx: &mut Context) -> Result<Option<i64>> {
        if require_session(cx, "cannot be garbage collected")? { lifecycle::collect_garbage(cx) } else { Ok(None) }
    }

    fn session_write_close(cx: &mut Context) -> Result<bool> {
        lifecycle::finish(cx, Ending::Write)
    }

    fn session_abort(cx: &mut Context) -> Result<bool> {
        lifecycle::finish(cx, Ending::Discard)
    }

    fn session_reset(cx: &mut Context) -> Result<bool> {
        if is_active(cx) { lifecycle::load(cx).map(|_| true) } else { Ok(false) }
    }

    fn session_register_shutdown(cx: &mut Context) -> Result {
        cx.call_function("register_shutdown_function", &[Value::from("session_write_close")]).map(drop)
    }
}
