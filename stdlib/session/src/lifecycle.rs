//! A session from its start to its end, in PHP's order.

use std::mem;
use std::rc::Rc;

use howdah_ext_api::linked::{Array, Context, Result, Str, Throw, Value, cat};
use howdah_interp::{UnstableConstant, Vm};

use crate::handler::{self, Handler};
use crate::report::{Stage, is_before_output, refuse, warn};
use crate::serializer::{Serializer, decode, encode};
use crate::settings::{self, flag, quantity, text};
use crate::state::{Session, Status, bind_variables, is_active, request_field, session, variables};
use crate::{headers, id, rewriter};

/// How many new ids are tried before one that is taken is given up on.
const ATTEMPTS: usize = 3;

static SID: UnstableConstant = UnstableConstant {
    name: "SID",
    extension_name: "session",
    deprecation: "Constant SID is deprecated since 8.4, as GET/POST sessions were deprecated",
};

/// Checks the configuration, and starts the session if `session.auto_start` says so.
pub fn start_request(cx: &mut Context) -> Result {
    #[derive(Default)]
    struct IsReviewed(bool);
    if !mem::replace(&mut cx.process_state::<IsReviewed>().0, true) {
        in_stage(cx, Stage::ProcessStart, settings::review_configured)?;
    }
    if configuration_problem(cx).is_some() {
        session(cx).status = Status::Disabled;
    } else if flag(cx, "session.auto_start") {
        in_stage(cx, Stage::RequestStart, start)?;
    }
    Ok(())
}

/// Writes the session and forgets it, so that a script which goes on to another request starts with none.
pub fn end_request(cx: &mut Context) -> Result {
    let outcome = write_at_end(cx).and_then(|()| close(cx));
    *session(cx) = Session::default();
    Vm::of(cx).unset_variable(None, &Str::intern(b"_SESSION"));
    if Vm::of(cx).unstable_constant(SID.name.as_bytes()).is_some() {
        Vm::of(cx).set_unstable_constant(&SID, Str::empty().into());
    }
    rewriter::reset(cx);
    outcome
}

fn write_at_end(cx: &mut Context) -> Result {
    if !is_active(cx) {
        return Ok(());
    }
    let outcome = Vm::of(cx).at_top_level(|vm| guarded(vm, write));
    if outcome.is_err() && session(cx).has_callback_thrown {
        // PHP goes on to close the handler, which it takes to be still running.
        warn(cx, handler::RECURSION)?;
    }
    outcome
}

fn in_stage(cx: &mut Context, stage: Stage, work: fn(&mut Context) -> Result) -> Result {
    *cx.request_state() = stage;
    let outcome = work(cx);
    *cx.request_state() = Stage::default();
    outcome
}

fn configuration_problem(cx: &mut Context) -> Option<Vec<u8>> {
    let (handler, serializer) = (text(cx, "session.save_handler"), text(cx, "session.serialize_handler"));
    if handler::find(cx, &handler).is_none() {
        return Some(cat!("save handler \"", handler));
    }
    Serializer::named(&serializer).is_none().then(|| cat!("serialization handler \"", serializer))
}

/// Runs a step that talks to the handler. If it throws, the session is over, and its lock is let go.
fn guarded<T>(cx: &mut Context, step: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
    step(cx).inspect_err(|_| {
        let session = session(cx);
        (session.status, session.handler, session.parent) = (Status::None, None, None);
    })
}

/// A failure's message, which goes on to name the handler and its path.
fn failure(cx: &mut Context, what: &str) -> Vec<u8> {
    cat!(what, ": ", handler::current_name(cx), " (path: ", text(cx, "session.save_path"), ")")
}

/// Ends the session without writing it, warns, and gives false.
fn give_up(cx: &mut Context, what: &str) -> Result<bool> {
    finish(cx, Ending::Discard)?;
    let message = failure(cx, what);
    refuse(cx, message)
}

/// Likewise, but throws.
fn throw(cx: &mut Context, what: &str) -> Throw {
    let message = failure(cx, what);
    finish(cx, Ending::Discard).err().unwrap_or_else(|| cx.error("Error", message))
}

/// Starts a session when none is active.
pub(crate) fn start(cx: &mut Context) -> Result {
    if let Some(problem) = configuration_problem(cx) {
        return warn(cx, cat!("Cannot find session ", problem, "\" - session startup failed"));
    }
    let is_cookie_only = flag(cx, "session.use_only_cookies");
    session(cx).fills_sid = !is_cookie_only;
    session(cx).needs_cookie = true;
    if session(cx).id.is_none() {
        session(cx).id = presented_id(cx, is_cookie_only);
    }
    session(cx).id = session(cx).id.as_ref().map(id::up_to_nul);
    session(cx).id.take_if(|id| !id::is_safe_to_print(id));
    let outcome = load(cx).and_then(|is_loaded| Ok(is_loaded && limit_caching(cx)?));
    if !matches!(outcome, Ok(true)) {
        session(cx).id = None;
    }
    outcome.map(drop)
}

/// The id that the client has sent.
fn presented_id(cx: &mut Context, is_cookie_only: bool) -> Option<Str> {
    let name = text(cx, "session.name");
    let cookie = flag(cx, "session.use_cookies").then(|| request_field(cx, "_COOKIE", &name)).flatten();
    session(cx).fills_sid &= cookie.is_none();
    let mut id = cookie.and_then(Value::into_str);
    if !is_cookie_only {
        let mut fields = ["_GET", "_POST"].into_iter();
        id = id.or_else(|| fields.find_map(|fields| request_field(cx, fields, &name)?.into_str()));
        id = id.filter(|_| !is_referred_from_elsewhere(cx));
    }
    session(cx).needs_cookie = id.is_none();
    id
}

fn is_referred_from_elsewhere(cx: &mut Context) -> bool {
    let expected = text(cx, "session.referer_check");
    let referrer = request_field(cx, "_SERVER", b"HTTP_REFERER").and_then(Value::into_str).unwrap_or_default();
    !referrer.is_empty() && memchr::memmem::find(&referrer, &expected).is_none()
}

fn limit_caching(cx: &mut Context) -> Result<bool> {
    let limiter = text(cx, "session.cache_limiter");
    if limiter.is_empty() || !is_active(cx) {
        return Ok(true);
    }
    if Vm::of(cx).output_start().is_some() {
        finish(cx, Ending::Discard)?;
        return is_before_output(cx, "cache limiter cannot be sent");
    }
    headers::send_cache_headers(cx, &limiter).map(|()| true)
}

fn open(cx: &mut Context) -> Result<Option<Rc<dyn Handler>>> {
    let (kind, path, name) =
        (text(cx, "session.save_handler"), text(cx, "session.save_path"), text(cx, "session.name"));
    let Some(handler) = handler::create(cx, &kind)? else { return Ok(None) };
    session(cx).handler = Some(Rc::clone(&handler));
    Ok(handler.open(cx, &path, &name)?.then_some(handler))
}

pub(crate) fn close(cx: &mut Context) -> Result {
    let outcome = session(cx).handler.clone().map_or(Ok(true), |handler| handler.close(cx));
    session(cx).handler = None;
    outcome.map(drop)
}

/// Opens the store, settles on an id, and reads `$_SESSION`.
pub(crate) fn load(cx: &mut Context) -> Result<bool> {
    session(cx).status = Status::Active;
    session(cx).origin = Vm::of(cx).script_frame().map(|_| cx.location());
    let Some(data) = guarded(cx, read)? else { return Ok(false) };
    session(cx).stored = flag(cx, "session.lazy_write").then(|| data.clone());
    restore(cx, &data).map(|_| true)
}

fn read(cx: &mut Context) -> Result<Option<Str>> {
    let Some(handler) = open(cx)? else { return give_up(cx, "Failed to initialize storage module").map(|_| None) };
    let id = match session(cx).id.clone().filter(|id| !id.is_empty()) {
        Some(id) if !flag(cx, "session.use_strict_mode") || handler.has(cx, &id)? != Some(false) => id,
        _ => {
            session(cx).needs_cookie = true;
            handler.create_id(cx)?.ok_or_else(|| throw(cx, "Failed to create session ID"))?
        }
    };
    announce(cx, &id)?;
    bind_variables(cx, Array::new().into());
    let Some(data) = handler.read(cx, &id)? else { return give_up(cx, "Failed to read session data").map(|_| None) };
    if is_time_to_collect(cx)? {
        collect_garbage(cx)?;
    }
    Ok(Some(data))
}

/// Adds the variables in some text to `$_SESSION`. If it is malformed, destroys the session.
pub(crate) fn restore(cx: &mut Context, data: &[u8]) -> Result<bool> {
    let (is_well_formed, outcome) = decode(cx, data);
    if is_well_formed {
        return outcome.map(|()| true);
    }
    let exception = outcome.err().map(|throw| cx.catch(throw)).transpose()?;
    destroy(cx)?;
    bind_variables(cx, Array::new().into());
    warn(cx, "Failed to decode session object. Session has been destroyed")?;
    exception.map_or(Ok(false), |exception| Err(cx.throw(exception)))
}

/// Takes an id as the session's, and tells the client: by a cookie, by `SID` and by rewriting links.
fn announce(cx: &mut Context, id: &Str) -> Result {
    session(cx).id = Some(id.clone());
    let (name, uses_cookies) = (text(cx, "session.name"), flag(cx, "session.use_cookies"));
    if mem::take(&mut session(cx).needs_cookie) && uses_cookies {
        headers::send_cookie(cx, id)?;
    }
    let sid = if session(cx).fills_sid { Str::concat(&[&name, b"=", id]) } else { Str::empty() };
    Vm::of(cx).set_unstable_constant(&SID, sid.into());
    let needs_links = flag(cx, "session.use_trans_sid")
        && !flag(cx, "session.use_only_cookies")
        && !(uses_cookies && request_field(cx, "_COOKIE", &name).is_some());
    if needs_links { rewriter::carry_session(cx, &name, id) } else { Ok(()) }
}

fn is_time_to_collect(cx: &mut Context) -> Result<bool> {
    let mut roll = [0; 8];
    let probability = Vm::of(cx).integer_setting("session.gc_probability");
    if probability > 0 {
        id::fill_randomly(cx, &mut roll)?;
    }
    Ok(i64::from_ne_bytes(roll).rem_euclid(Vm::of(cx).integer_setting("session.gc_divisor").max(1)) < probability)
}

/// How many expired sessions were removed.
pub(crate) fn collect_garbage(cx: &mut Context) -> Result<Option<i64>> {
    let lifetime = quantity(cx, "session.gc_maxlifetime");
    session(cx).handler.clone().map_or(Ok(None), |handler| handler.collect(cx, lifetime))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Write,
    Discard,
}

/// Ends the session, and says whether one was active.
pub(crate) fn finish(cx: &mut Context, ending: Ending) -> Result<bool> {
    if !is_active(cx) {
        return Ok(false);
    }
    guarded(cx, |cx| if ending == Ending::Write { write(cx) } else { Ok(()) }.and_then(|()| close(cx)))?;
    session(cx).status = Status::None;
    Ok(true)
}

fn current(cx: &mut Context) -> Option<(Rc<dyn Handler>, Str)> {
    let session = session(cx);
    session.handler.clone().zip(session.id.clone())
}

fn write(cx: &mut Context) -> Result {
    let Some((handler, id)) = current(cx).filter(|_| variables(cx).is_some()) else { return Ok(()) };
    let data = encode(cx)?;
    let is_unchanged = data.is_some() && data == session(cx).stored;
    let data = data.unwrap_or_default();
    if if is_unchanged { handler.touch(cx, &id, &data)? } else { handler.write(cx, &id, &data)? } {
        return Ok(());
    }
    let (name, path) = (handler::current_name(cx), text(cx, "session.save_path"));
    let problem = match handler.writer_name(is_unchanged) {
        Some(writer) => cat!("using user defined save handler. (session.save_path: ", path, ", handler: ", writer, ")"),
        None => {
            cat!("(", name, "). Please verify that the current setting of session.save_path is correct (", path, ")")
        }
    };
    warn(cx, cat!("Failed to write session data ", problem))
}

pub(crate) fn destroy(cx: &mut Context) -> Result<bool> {
    if !is_active(cx) {
        return refuse(cx, "Trying to destroy uninitialized session");
    }
    let remove = |cx: &mut Context| {
        let is_removed = current(cx).map_or(Ok(true), |(handler, id)| handler.destroy(cx, &id))?
            || refuse(cx, "Session object destruction failed")?;
        close(cx).map(|()| is_removed)
    };
    let outcome = remove(cx);
    *session(cx) = Session::default();
    outcome
}

/// Moves the active session's variables to a new id.
pub(crate) fn regenerate(cx: &mut Context, deletes_old: bool) -> Result<bool> {
    guarded(cx, |cx| {
        let Some((handler, old)) = current(cx) else { return Ok(false) };
        if deletes_old && !handler.destroy(cx, &old)? {
            return give_up(cx, "Session object destruction failed. ID");
        }
        if !deletes_old && !encode(cx).and_then(|data| handler.write(cx, &old, &data.unwrap_or_default()))? {
            return give_up(cx, "Session write failed. ID");
        }
        close(cx)?;
        (session(cx).id, session(cx).stored) = (None, None);
        let Some(handler) = open(cx)? else {
            session(cx).handler = None;
            return Err(throw(cx, "Failed to open session"));
        };
        let mut id = handler.create_id(cx)?.ok_or_else(|| throw(cx, "Failed to create new session ID"))?;
        for _ in 0..ATTEMPTS {
            if !flag(cx, "session.use_strict_mode") || handler.has(cx, &id)? != Some(true) {
                break;
            }
            id = handler.create_id(cx)?.ok_or_else(|| throw(cx, "Failed to create session ID by collision"))?;
        }
        session(cx).id = Some(id.clone());
        handler.read(cx, &id)?.ok_or_else(|| throw(cx, "Failed to create(read) session ID"))?;
        session(cx).needs_cookie = true;
        announce(cx, &id).map(|()| true)
    })
}

/// An id that the active session's store, if there is one, does not have.
pub(crate) fn unused_id(cx: &mut Context) -> Result<Option<Str>> {
    let session = session(cx);
    let Some(handler) = session.handler.clone().filter(|_| session.status == Status::Active && !session.is_in_callback)
    else {
        return id::generate(cx).map(Some);
    };
    for _ in 0..ATTEMPTS {
        let Some(id) = handler.create_id(cx)? else { break };
        if handler.has(cx, &id)? != Some(true) {
            return Ok(Some(id));
        }
    }
    Ok(None)
}
