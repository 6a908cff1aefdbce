//! Installing a script's handler, and `SessionHandler`, by which it reaches the one that it replaced.

use std::rc::Rc;

use howdah_ext_api::linked::{Context, Level, Object, Result, Str, Value, cat};
use howdah_interp::{Target, Vm};

use super::{Callbacks, Handler, USER};
use crate::report::{may_change, refuse};
use crate::settings::change;
use crate::state::{Installed, is_active, session};

howdah_ext_api::declarations!("handler/user");

const REQUIRED_CALLBACKS: usize = 6;

/// `writes_early` has the session written among the shutdown functions, while the handler's objects are still whole.
fn install(cx: &mut Context, callbacks: Callbacks, writes_early: bool) -> Result<bool> {
    if !may_change(cx, "save handler")? {
        return Ok(false);
    }
    let vm = Vm::of(cx);
    if let Some(writer) = vm.find_function(b"session_register_shutdown") {
        let waiting = &mut vm.request.shutdown_functions;
        if !writes_early {
            waiting.remove(writer);
        } else if !waiting.contains(writer) {
            waiting.add(Target::function(writer), Default::default());
        }
    }
    let old = super::current_name(cx);
    let installed = cx.request_state::<Installed>();
    installed.callbacks = Some(Rc::new(callbacks));
    if *old == *USER {
        return Ok(true);
    }
    (installed.replaced, installed.is_installing) = (Some(old), true);
    let outcome = change(cx, "session.save_handler", Str::intern(USER));
    cx.request_state::<Installed>().is_installing = false;
    outcome
}

fn install_object(cx: &mut Context, handler: &Value, writes_early: Option<&Value>) -> Result<bool> {
    const INTERFACE: &str = "SessionHandlerInterface";
    let object = handler.as_object().filter(|object| cx.is_instance(object, INTERFACE));
    let object = object.ok_or_else(|| cx.argument_type_error(1, INTERFACE, handler))?;
    if let Some(given) = writes_early.filter(|given| given.as_array().is_some() || given.as_object().is_some()) {
        return Err(cx.argument_type_error(2, "bool", given));
    }
    let callbacks = Callbacks::of_object(cx, object);
    install(cx, callbacks, writes_early.is_none_or(Value::to_bool))
}

impl Functions for Natives {
    fn session_set_save_handler(
        cx: &mut Context,
        open: &Value,
        close: Option<&Value>,
        read: Option<&Value>,
        write: Option<&Value>,
        destroy: Option<&Value>,
        gc: Option<&Value>,
        create_sid: &Value,
        validate_sid: &Value,
        update_timestamp: &Value,
    ) -> Result<bool> {
        let count = cx.argument_count();
        if count <= 2 {
            return install_object(cx, open, close);
        }
        cx.report(
            Level::DEPRECATED,
            "Providing individual callbacks instead of an object implementing SessionHandlerInterface is deprecated",
        )?;
        if count < REQUIRED_CALLBACKS {
            let message = cat!("session_set_save_handler() expects at least 6 arguments, ", count, " given");
            return Err(cx.error("ArgumentCountError", message));
        }
        let given =
            [Some(open), close, read, write, destroy, gc, Some(create_sid), Some(validate_sid), Some(update_timestamp)];
        let mut callbacks = [const { None }; 9];
        for (index, callback) in given.into_iter().enumerate() {
            let is_optional = index >= REQUIRED_CALLBACKS;
            if let Some(callback) = callback.filter(|callback| !is_optional || !callback.is_null()) {
                callbacks[index] = Some(cx.callable_argument(index + 1, callback, is_optional)?);
            }
        }
        install(cx, Callbacks::of_functions(callbacks), false)
    }
}

/// The replaced handler: the one that is open, or else a new one.
fn parent(cx: &mut Context) -> Result<Rc<dyn Handler>> {
    if !is_active(cx) {
        return Err(cx.error("Error", "Session is not active"));
    }
    if let Some(parent) = &session(cx).parent {
        return Ok(Rc::clone(parent));
    }
    let name = cx.request_state::<Installed>().replaced.clone().unwrap_or_default();
    super::create(cx, &name)?.ok_or_else(|| cx.error("Error", "Cannot call default session handler"))
}

fn with_open_parent<T: Default>(
    cx: &mut Context,
    work: impl FnOnce(&mut Context, &dyn Handler) -> Result<T>,
) -> Result<T> {
    let parent = parent(cx)?;
    if session(cx).parent.is_some() { work(cx, &*parent) } else { refuse(cx, "Parent session handler is not open") }
}

impl SessionHandlerMethods for Natives {
    fn open(cx: &mut Context, _: &Object, path: &Str, name: &Str) -> Result<bool> {
        let parent = parent(cx)?;
        let is_open = parent.open(cx, path, name)?;
        session(cx).parent = is_open.then_some(parent);
        Ok(is_open)
    }

    fn close(cx: &mut Context, _: &Object) -> Result<bool> {
        with_open_parent(cx, |cx, parent| {
            session(cx).parent = None;
            parent.close(cx)
        })
    }

    fn read(cx: &mut Context, _: &Object, id: &Str) -> Result<Option<Str>> {
        with_open_parent(cx, |cx, parent| parent.read(cx, id))
    }

    fn write(cx: &mut Context, _: &Object, id: &Str, data: &Str) -> Result<bool> {
        with_open_parent(cx, |cx, parent| parent.write(cx, id, data))
    }

    fn destroy(cx: &mut Context, _: &Object, id: &Str) -> Result<bool> {
        with_open_parent(cx, |cx, parent| parent.destroy(cx, id))
    }

    fn gc(cx: &mut Context, _: &Object, max_lifetime: i64) -> Result<Option<i64>> {
        with_open_parent(cx, |cx, parent| parent.collect(cx, max_lifetime))
    }

    fn create_sid(cx: &mut Context, _: &Object) -> Result<Str> {
        Ok(parent(cx)?.create_id(cx)?.unwrap_or_default())
    }
}
