//! Where sessions are kept.

mod callbacks;
mod files;
mod redis;
pub(crate) mod user;

use std::io;
use std::rc::Rc;

use howdah_ext_api::linked::{Context, Result, Str, cat};
use howdah_interp::Vm;

pub(crate) use self::callbacks::Callbacks;
use crate::id;
use crate::report::refuse;
use crate::settings::text;
use crate::state::Installed;

/// The name of the handler that `session_set_save_handler` installs.
pub(crate) const USER: &[u8] = b"user";

pub(crate) const RECURSION: &str = "Cannot call session save handler in a recursive manner";

/// A store of sessions, as `SessionHandlerInterface` describes one. `false` and `None` are failures.
pub(crate) trait Handler {
    fn open(&self, cx: &mut Context, path: &Str, name: &Str) -> Result<bool>;

    fn close(&self, cx: &mut Context) -> Result<bool>;

    /// A session's text, which is empty if it is new.
    fn read(&self, cx: &mut Context, id: &Str) -> Result<Option<Str>>;

    fn write(&self, cx: &mut Context, id: &Str, data: &Str) -> Result<bool>;

    /// Keeps a session that has not changed from expiring.
    fn touch(&self, cx: &mut Context, id: &Str, data: &Str) -> Result<bool>;

    fn destroy(&self, cx: &mut Context, id: &Str) -> Result<bool>;

    /// Removes the sessions that have been idle for so many seconds, and counts them.
    fn collect(&self, cx: &mut Context, lifetime: i64) -> Result<Option<i64>>;

    /// Whether a session exists, unless the handler cannot tell.
    fn has(&self, cx: &mut Context, id: &Str) -> Result<Option<bool>>;

    fn create_id(&self, cx: &mut Context) -> Result<Option<Str>> {
        id::generate(cx).map(Some)
    }

    /// For a message: the script's function that writes a session, or that touches one.
    fn writer_name(&self, _is_touch: bool) -> Option<Vec<u8>> {
        None
    }
}

pub(crate) enum Kind {
    Files,
    Redis,
    User,
    /// A class that an extension marks with `#[Service('session_handler', name)]`.
    Service(&'static str),
}

pub(crate) fn find(cx: &mut Context, name: &[u8]) -> Option<Kind> {
    let built_in = [(&b"files"[..], Kind::Files), (b"redis", Kind::Redis), (USER, Kind::User)];
    built_in.into_iter().find(|(own, _)| name.eq_ignore_ascii_case(own)).map(|(_, kind)| kind).or_else(|| {
        let mut services = Vm::of(cx).services(b"session_handler");
        Some(Kind::Service(services.find(|service| name.eq_ignore_ascii_case(service.name.as_bytes()))?.class))
    })
}

/// The name of the handler in use, or nothing if there is no such handler.
pub(crate) fn current_name(cx: &mut Context) -> Str {
    let name = text(cx, "session.save_handler");
    find(cx, &name).map(|_| name.to_lower()).unwrap_or_default()
}

/// The handler of a name, not yet open.
pub(crate) fn create(cx: &mut Context, name: &[u8]) -> Result<Option<Rc<dyn Handler>>> {
    Ok(match find(cx, name) {
        Some(Kind::Files) => Some(Rc::new(files::Files::default())),
        Some(Kind::Redis) => Some(Rc::new(redis::Redis::default())),
        Some(Kind::User) => cx.request_state::<Installed>().callbacks.clone().map(|callbacks| callbacks as _),
        Some(Kind::Service(class)) => {
            let object = cx.construct(class, &[])?;
            Some(Rc::new(Callbacks::of_service(cx, &object)))
        }
        None => None,
    })
}

/// What a built-in handler did, or its warning. Warning can run PHP code, so that waits until the handler is at rest.
type Attempt<T> = std::result::Result<T, Vec<u8>>;

fn reported<T>(cx: &mut Context, attempt: Attempt<T>) -> Result<Option<T>> {
    attempt.map_or_else(|problem| refuse(cx, problem), |result| Ok(Some(result)))
}

/// `what failed: No such file or directory (2)`
fn system_failure(what: impl AsRef<[u8]>, error: impl Into<io::Error>) -> Vec<u8> {
    cat!(what.as_ref(), " failed: ", error.into().to_string().replace("os error ", ""))
}
