//! A handler that is PHP code: a script's, or an extension's class.

use std::mem;

use howdah_ext_api::linked::{Callable, Context, Level, Object, Result, Str, Value, View, cat};

use super::{Handler, RECURSION};
use crate::id;
use crate::report::{refuse, report};
use crate::state::session;

/// In the order of the arguments of `session_set_save_handler`.
#[derive(Clone, Copy)]
enum Operation {
    Open,
    Close,
    Read,
    Write,
    Destroy,
    Collect,
    CreateId,
    Validate,
    Touch,
}

/// The method for each [`Operation`].
const METHODS: [&str; 9] =
    ["open", "close", "read", "write", "destroy", "gc", "create_sid", "validateId", "updateTimestamp"];

/// Whose code the callbacks are.
enum Owner {
    Functions,
    Class(Str),
    /// An extension's, which `SessionHandler` may call from inside a script's.
    Service,
}

pub(crate) struct Callbacks {
    /// One for each [`Operation`]. The last three are optional.
    operations: [Option<Callable>; 9],
    owner: Owner,
}

impl Callbacks {
    pub(super) fn of_functions(operations: [Option<Callable>; 9]) -> Self {
        Self { operations, owner: Owner::Functions }
    }

    pub(super) fn of_object(cx: &mut Context, object: &Object) -> Self {
        let owner = Owner::Class(cx.class_info(cx.class_of(object)).name);
        Self { operations: METHODS.map(|name| cx.method(object, name)), owner }
    }

    pub(super) fn of_service(cx: &mut Context, object: &Object) -> Self {
        Self { owner: Owner::Service, ..Self::of_object(cx, object) }
    }

    fn defines(&self, operation: Operation) -> bool {
        self.operations[operation as usize].is_some()
    }

    /// What a callback returns, unless it cannot be called.
    fn call(&self, cx: &mut Context, operation: Operation, arguments: &[Value]) -> Result<Option<Value>> {
        let Some(callback) = &self.operations[operation as usize] else { return Ok(None) };
        if matches!(self.owner, Owner::Service) {
            return cx.call(callback, arguments).map(Some);
        }
        if mem::take(&mut session(cx).is_in_callback) {
            return refuse(cx, RECURSION);
        }
        session(cx).is_in_callback = true;
        let result = cx.call(callback, arguments);
        (session(cx).is_in_callback, session(cx).has_callback_thrown) = (false, result.is_err());
        result.map(Some)
    }

    fn ask(&self, cx: &mut Context, operation: Operation, arguments: &[Value]) -> Result<bool> {
        let Some(answer) = self.call(cx, operation, arguments)? else { return Ok(false) };
        let complaint =
            || cat!("Session callback must have a return value of type bool, ", answer.describe(), " returned");
        match answer.view() {
            View::Bool(answer) => Ok(answer),
            View::Int(status @ (0 | -1)) => report(cx, Level::DEPRECATED, complaint()).map(|()| status == 0),
            _ => Err(cx.error("TypeError", complaint())),
        }
    }
}

impl Handler for Callbacks {
    fn open(&self, cx: &mut Context, path: &Str, name: &Str) -> Result<bool> {
        self.ask(cx, Operation::Open, &[path.into(), name.into()])
    }

    fn close(&self, cx: &mut Context) -> Result<bool> {
        self.ask(cx, Operation::Close, &[])
    }

    fn read(&self, cx: &mut Context, id: &Str) -> Result<Option<Str>> {
        Ok(self.call(cx, Operation::Read, &[id.into()])?.and_then(Value::into_str))
    }

    fn write(&self, cx: &mut Context, id: &Str, data: &Str) -> Result<bool> {
        self.ask(cx, Operation::Write, &[id.into(), data.into()])
    }

    fn touch(&self, cx: &mut Context, id: &Str, data: &Str) -> Result<bool> {
        let operation = if self.defines(Operation::Touch) { Operation::Touch } else { Operation::Write };
        self.ask(cx, operation, &[id.into(), data.into()])
    }

    fn destroy(&self, cx: &mut Context, id: &Str) -> Result<bool> {
        self.ask(cx, Operation::Destroy, &[id.into()])
    }

    fn collect(&self, cx: &mut Context, lifetime: i64) -> Result<Option<i64>> {
        Ok(self.call(cx, Operation::Collect, &[lifetime.into()])?.and_then(|answer| match answer.view() {
            View::Int(count @ 0..) => Some(count),
            View::Bool(true) => Some(1),
            _ => None,
        }))
    }

    fn has(&self, cx: &mut Context, id: &Str) -> Result<Option<bool>> {
        self.defines(Operation::Validate).then(|| self.ask(cx, Operation::Validate, &[id.into()])).transpose()
    }

    fn create_id(&self, cx: &mut Context) -> Result<Option<Str>> {
        if !self.defines(Operation::CreateId) {
            return id::generate(cx).map(Some);
        }
        let cause = match self.call(cx, Operation::CreateId, &[]) {
            Ok(None) => return Err(cx.error("Error", "No session id returned by function")),
            Ok(Some(id)) if id.as_str().is_some() => return Ok(id.into_str()),
            Ok(Some(_)) => Value::NULL,
            Err(throw) => cx.catch(throw)?.into(),
        };
        let error = cx.construct("Error", &["Session id must be a string".into(), Value::int(0), cause])?;
        Err(cx.throw(error))
    }

    fn writer_name(&self, is_touch: bool) -> Option<Vec<u8>> {
        match &self.owner {
            Owner::Functions => Some(cat!(if is_touch { "update_timestamp" } else { "write" })),
            Owner::Class(class) => Some(cat!(class, if is_touch { "::updateTimestamp" } else { "::write" })),
            Owner::Service => None,
        }
    }
}
