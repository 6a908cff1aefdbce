//! What a request knows of its session.

use std::rc::Rc;

use howdah_ext_api::linked::{Array, Context, Ref, Str, Value};
use howdah_interp::Vm;

use crate::handler::{Callbacks, Handler};

/// The numbers are those of `PHP_SESSION_*`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Status {
    /// The configured handler or serializer does not exist.
    Disabled = 0,
    #[default]
    None = 1,
    Active = 2,
}

/// All that goes when a session is destroyed.
#[derive(Default)]
pub(crate) struct Session {
    pub(crate) status: Status,
    pub(crate) id: Option<Str>,
    /// What `$_SESSION` was bound to. It stays the session's even if the script unsets that name.
    variables: Option<Ref>,
    /// The text that was read, which need not be written back.
    pub(crate) stored: Option<Str>,
    /// The file and line that started it, unless `session.auto_start` did.
    pub(crate) origin: Option<(Str, u32)>,
    /// The handler, between its `open` and its `close`.
    pub(crate) handler: Option<Rc<dyn Handler>>,
    /// The handler that `SessionHandler` stands for, likewise.
    pub(crate) parent: Option<Rc<dyn Handler>>,
    pub(crate) needs_cookie: bool,
    /// Whether `SID` is to hold the id, because no cookie is known to.
    pub(crate) fills_sid: bool,
    pub(crate) is_in_callback: bool,
    /// Whether the last callback ended in an exception.
    pub(crate) has_callback_thrown: bool,
}

/// What `session_set_save_handler` has set up, which lasts as long as the script.
#[derive(Default)]
pub(crate) struct Installed {
    pub(crate) callbacks: Option<Rc<Callbacks>>,
    /// The name of the handler that they replaced.
    pub(crate) replaced: Option<Str>,
    /// Only meanwhile may `session.save_handler` become `user`.
    pub(crate) is_installing: bool,
}

pub(crate) fn session(cx: &mut Context) -> &mut Session {
    cx.request_state()
}

pub(crate) fn is_active(cx: &mut Context) -> bool {
    session(cx).status == Status::Active
}

/// The variable behind `$_SESSION`, if it holds an array.
pub(crate) fn variables(cx: &mut Context) -> Option<Ref> {
    session(cx).variables.clone().filter(|variables| variables.get().as_array().is_some())
}

/// Makes `$_SESSION` a new variable.
pub(crate) fn bind_variables(cx: &mut Context, content: Value) {
    let variables = Ref::new(content);
    Vm::of(cx).bind_variable(None, &Str::intern(b"_SESSION"), (&variables).into());
    session(cx).variables = Some(variables);
}

pub(crate) fn clear_variables(cx: &mut Context) {
    variables(cx).inspect(|variables| variables.set(Array::new()));
}

/// An element of a superglobal.
pub(crate) fn request_field(cx: &mut Context, superglobal: &str, name: &[u8]) -> Option<Value> {
    let fields = Vm::of(cx).read_variable(None, &Str::intern(superglobal.as_bytes()))?.into_unref();
    Some(fields.as_array()?.get(name)?.clone().into_unref())
}
