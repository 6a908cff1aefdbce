//! SQL functions, aggregates, collations and authorizers that are written in PHP.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;
use std::rc::Rc;

use howdah_ext_api::linked::thunk::report_panic;
use howdah_ext_api::linked::{Callable, Context, Ref, Result, Throw, Tracer, Value, View, cat};

use super::{Connection, Failure, Outcome, c_string, copy_text, ffi, is_permitted, read_value};

/// What SQLite is given to call.
struct Registration {
    owner: *const Callbacks,
    /// One callable, or an aggregate's two. Emptied when a connection outlives its request.
    callables: RefCell<Vec<Callable>>,
}

/// A connection's way back into PHP.
#[derive(Default)]
pub(super) struct Callbacks {
    /// The context that is lent for the duration of a call into SQLite.
    context: Cell<Option<NonNull<Context>>>,
    /// An exception that waits for SQLite to return.
    thrown: Cell<Option<Throw>>,
    registrations: RefCell<Vec<Rc<Registration>>>,
    authorizer: RefCell<Option<Callable>>,
    /// What was wrong with the last answer of an `SQLite3`'s authorizer.
    bad_verdict: Cell<Option<Vec<u8>>>,
    /// Whether a collation is written in PHP, which the threads of SQLite's sorter must not run.
    has_collation: Cell<bool>,
    /// Whether the authorizer is running. SQLite is then compiling, and holds pointers into the schema.
    is_authorizing: Cell<bool>,
    /// How many calls of collations are running. SQLite is then searching, and holds pointers into pages.
    comparisons: Cell<usize>,
}

impl Callbacks {
    fn lend<T>(&self, context: Option<NonNull<Context>>, action: impl FnOnce() -> T) -> T {
        let outer = self.context.replace(context);
        let result = action();
        self.context.set(outer);
        result
    }

    /// Calls into SQLite, which may call back.
    pub fn allow<T>(&self, cx: &mut Context, action: impl FnOnce() -> T) -> Result<T> {
        let result = self.lend(Some(cx.into()), action);
        self.thrown.take().map_or(Ok(result), Err)
    }

    /// Calls into SQLite where no PHP code may run.
    pub fn forbid<T>(&self, action: impl FnOnce() -> T) -> T {
        self.lend(None, action)
    }

    pub fn has_authorizer(&self) -> bool {
        self.authorizer.borrow().is_some()
    }

    /// Fails while the authorizer runs, when SQLite can take no other work.
    pub fn may_read(&self) -> Outcome {
        if self.is_authorizing.get() { Err(Failure::of_code(ffi::SQLITE_LOCKED)) } else { Ok(()) }
    }

    /// Fails while the authorizer or a collation runs.
    pub fn may_change(&self) -> Outcome {
        if self.comparisons.get() > 0 { Err(Failure::of_code(ffi::SQLITE_LOCKED)) } else { self.may_read() }
    }

    /// Runs PHP code, if that is allowed. After an exception, no more runs until SQLite has returned.
    fn enter<T>(&self, action: impl FnOnce(&mut Context) -> Result<T>) -> Option<T> {
        let mut context = self.context.take()?;
        // SAFETY: `allow` holds the exclusive borrow and does not use it, and `take` made this the only copy.
        let cx = unsafe { context.as_mut() };
        let result = catch_unwind(AssertUnwindSafe(|| cx.check_stack().and_then(|()| action(cx))));
        let result =
            result.unwrap_or_else(|_| Err(report_panic(cx))).map_err(|throw| self.thrown.set(Some(throw))).ok()?;
        self.context.set(Some(context));
        Some(result)
    }
}

impl Registration {
    /// Calls one of the callables and converts its result.
    fn call<T>(
        &self,
        index: usize,
        arguments: &[Value],
        convert: impl FnOnce(&mut Context, Value) -> Result<T>,
    ) -> Option<T> {
        let callable = self.callables.borrow().get(index)?.clone();
        // SAFETY: a registration is owned by its callbacks, which sit in an `Rc` and never move.
        unsafe { &*self.owner }.enter(|cx| cx.call(&callable, arguments).and_then(|result| convert(cx, result)))
    }
}

impl Connection {
    fn register(&self, callables: Vec<Callable>) -> Option<*mut c_void> {
        self.callbacks.may_read().ok()?;
        self.forget_statements();
        let registration = Rc::new(Registration { owner: &raw const self.callbacks, callables: callables.into() });
        let address = Rc::as_ptr(&registration).cast_mut().cast();
        self.callbacks.registrations.borrow_mut().push(registration);
        Some(address)
    }

    /// Defines an SQL function. An arity of -1 allows any number of arguments.
    pub fn create_function(&self, name: &[u8], callback: &Callable, arity: i64, flags: i64) -> bool {
        let (name, Some(data)) = (c_string(name), self.register(vec![callback.clone()])) else { return false };
        let flags = ffi::SQLITE_UTF8 | (flags as i32 & !7);
        // SAFETY: the registration lives as long as the connection.
        let code = unsafe {
            ffi::sqlite3_create_function_v2(
                self.raw,
                name.as_ptr(),
                arity as i32,
                flags,
                data,
                Some(scalar),
                None,
                None,
                None,
            )
        };
        code == ffi::SQLITE_OK
    }

    pub fn create_aggregate(&self, name: &[u8], step: &Callable, finish: &Callable, arity: i64) -> bool {
        let (name, Some(data)) = (c_string(name), self.register(vec![step.clone(), finish.clone()])) else {
            return false;
        };
        // SAFETY: the registration lives as long as the connection.
        let code = unsafe {
            ffi::sqlite3_create_function_v2(
                self.raw,
                name.as_ptr(),
                arity as i32,
                ffi::SQLITE_UTF8,
                data,
                None,
                Some(accumulate),
                Some(conclude),
                None,
            )
        };
        code == ffi::SQLITE_OK
    }

    pub fn create_collation(&self, name: &[u8], callback: &Callable) -> bool {
        let (name, Some(data)) = (c_string(name), self.register(vec![callback.clone()])) else { return false };
        self.callbacks.has_collation.set(true);
        // SAFETY: the registration lives as long as the connection. `authorize` keeps the limit at zero from now on, so
        // only this thread compares.
        let code = unsafe {
            ffi::sqlite3_limit(self.raw, ffi::SQLITE_LIMIT_WORKER_THREADS, 0);
            ffi::sqlite3_create_collation_v2(self.raw, name.as_ptr(), ffi::SQLITE_UTF8, data, Some(collate), None)
        };
        code == ffi::SQLITE_OK
    }

    /// Installs the authorizer that holds `ATTACH` to `open_basedir`, and then asks the script's own.
    pub(super) fn guard_attachments(&self) {
        // SAFETY: the callbacks live as long as the connection, in the same `Rc`.
        unsafe {
            ffi::sqlite3_set_authorizer(self.raw, Some(authorize), (&raw const self.callbacks).cast_mut().cast())
        };
    }

    pub fn set_authorizer(&self, callback: Option<&Callable>) {
        self.forget_statements();
        self.callbacks.authorizer.replace(callback.cloned());
    }

    /// The complaint about an authorizer's answer, if that is why the last operation failed.
    pub fn take_bad_verdict(&self) -> Option<Vec<u8>> {
        self.callbacks.bad_verdict.take()
    }

    /// Shows the cycle collector the callbacks. Only one owner of the connection may do so.
    pub fn trace(&self, tracer: &mut Tracer<'_>) {
        for registration in self.callbacks.registrations.borrow().iter() {
            registration.callables.borrow().iter().for_each(|callable| callable.trace(tracer));
        }
        self.callbacks.authorizer.borrow().iter().for_each(|callable| callable.trace(tracer));
    }

    /// Lets go of every value of the request.
    pub fn release_callbacks(&self) {
        self.callbacks.registrations.borrow().iter().for_each(|registration| drop(registration.callables.take()));
        self.callbacks.authorizer.take();
    }
}

/// An aggregate's value so far, and how many rows made it.
type Accumulator = (Value, i64);

/// # Safety
/// SQLite passed `values` and `count` to the running callback.
unsafe fn read_arguments(count: c_int, values: *mut *mut ffi::sqlite3_value) -> impl Iterator<Item = Value> {
    // SAFETY: the caller's promise.
    (0..count as usize).map(move |index| unsafe { read_value(*values.add(index)) })
}

/// Calls one of a function's callables, and makes its result the function's.
///
/// # Safety
/// `context` is that of a running function whose data is a registration.
unsafe fn answer(context: *mut ffi::sqlite3_context, index: usize, arguments: &[Value]) {
    let storable = |cx: &mut Context, result: Value| match result.view() {
        View::Null | View::Int(_) | View::Float(_) => Ok(result),
        _ => result.to_str(cx).map(Value::from),
    };
    // SAFETY: the caller's promise; SQLite copies the text.
    unsafe {
        let result = (*ffi::sqlite3_user_data(context).cast::<Registration>()).call(index, arguments, storable);
        match result.as_ref().map(Value::view) {
            None => ffi::sqlite3_result_error(context, c"failed to invoke callback".as_ptr(), -1),
            Some(View::Int(value)) => ffi::sqlite3_result_int64(context, value),
            Some(View::Float(value)) => ffi::sqlite3_result_double(context, value),
            Some(View::Str(text)) => {
                ffi::sqlite3_result_text64(
                    context,
                    text.as_ptr().cast(),
                    text.len() as u64,
                    ffi::SQLITE_TRANSIENT(),
                    ffi::SQLITE_UTF8 as u8,
                );
            }
            Some(_) => ffi::sqlite3_result_null(context),
        }
    }
}

unsafe extern "C" fn scalar(context: *mut ffi::sqlite3_context, count: c_int, values: *mut *mut ffi::sqlite3_value) {
    // SAFETY: SQLite calls this as `create_function` registered it.
    unsafe { answer(context, 0, &read_arguments(count, values).collect::<Vec<_>>()) }
}

unsafe extern "C" fn accumulate(
    context: *mut ffi::sqlite3_context,
    count: c_int,
    values: *mut *mut ffi::sqlite3_value,
) {
    // SAFETY: SQLite calls this as `create_aggregate` registered it. The slot starts zeroed, which is `None`.
    unsafe {
        let slot =
            ffi::sqlite3_aggregate_context(context, size_of::<usize>() as c_int).cast::<Option<Box<Accumulator>>>();
        let Some(slot) = slot.as_mut() else { return ffi::sqlite3_result_error_nomem(context) };
        let (value, rows) = &mut **slot.get_or_insert_with(|| Box::new((Value::NULL, 0)));
        *rows += 1;
        let state = [value.replace(Value::NULL), Value::int(*rows)];
        // A step may take any of these by reference.
        let arguments: Vec<Value> =
            state.into_iter().chain(read_arguments(count, values)).map(|value| Ref::new(value).into()).collect();
        match (*ffi::sqlite3_user_data(context).cast::<Registration>()).call(0, &arguments, |_, result| Ok(result)) {
            Some(result) => *value = result,
            None => ffi::sqlite3_result_error(context, c"failed to invoke callback".as_ptr(), -1),
        }
    }
}

unsafe extern "C" fn conclude(context: *mut ffi::sqlite3_context) {
    // SAFETY: as for `accumulate`. There is no slot if there were no rows.
    unsafe {
        let slot = ffi::sqlite3_aggregate_context(context, 0).cast::<Option<Box<Accumulator>>>();
        let value = slot.as_mut().and_then(Option::take).map_or(Value::NULL, |state| state.0);
        answer(context, 1, &[value, Value::int(0)].map(|value| Ref::new(value).into()));
    }
}

unsafe extern "C" fn collate(
    data: *mut c_void,
    left_len: c_int,
    left: *const c_void,
    right_len: c_int,
    right: *const c_void,
) -> c_int {
    let text = |start: *const c_void, len| match len {
        // SAFETY: SQLite passes two texts with their lengths.
        1.. => unsafe { std::slice::from_raw_parts(start.cast::<u8>(), len as usize) },
        _ => &[],
    };
    // SAFETY: `create_collation` gave a registration as the data.
    let registration = unsafe { &*data.cast::<Registration>() };
    // SAFETY: a registration is owned by its callbacks, which sit in an `Rc` and never move.
    let comparisons = &unsafe { &*registration.owner }.comparisons;
    comparisons.update(|count| count + 1);
    let order = registration.call(0, &[text(left, left_len).into(), text(right, right_len).into()], |cx, result| {
        result.as_int().ok_or_else(|| wrong_result(cx, "collation", &result))
    });
    comparisons.update(|count| count - 1);
    order.unwrap_or(0).signum() as c_int
}

fn wrong_result(cx: &mut Context, role: &str, result: &Value) -> Throw {
    let problem =
        cat!("(): Return value of the ", role, " callback must be of type int, ", result.describe(), " returned");
    cx.error("TypeError", cat!(cx.function_name(), problem))
}

unsafe extern "C" fn authorize(
    data: *mut c_void,
    action: c_int,
    first: *const c_char,
    second: *const c_char,
    database: *const c_char,
    trigger: *const c_char,
) -> c_int {
    // SAFETY: `guard_attachments` gave the callbacks as the data.
    let callbacks = unsafe { &*data.cast::<Callbacks>() };
    if action == ffi::SQLITE_PRAGMA {
        // Many pragmas take effect as they are compiled.
        if callbacks.comparisons.get() > 0 {
            return ffi::SQLITE_DENY;
        }
        // SAFETY: a pragma's first detail is its name, as a C string.
        let name = unsafe { CStr::from_ptr(first) }.to_bytes();
        if callbacks.has_collation.get() && name.eq_ignore_ascii_case(b"threads") && !second.is_null() {
            return ffi::SQLITE_IGNORE;
        }
    }
    let authorizer = callbacks.authorizer.borrow().clone();
    if action != ffi::SQLITE_ATTACH && authorizer.is_none() {
        return ffi::SQLITE_OK;
    }
    // SAFETY: each detail is null or a C string.
    let details = [first, second, database, trigger].map(|text| unsafe { copy_text(text) });
    let was_authorizing = callbacks.is_authorizing.replace(true);
    let verdict = callbacks.enter(|cx| {
        // A name that is computed is not known yet, and so counts as a URI.
        if action == ffi::SQLITE_ATTACH && !is_permitted(cx, details[0].as_deref().unwrap_or(b"file:"))? {
            return Ok(ffi::SQLITE_DENY);
        }
        let Some(authorizer) = authorizer else { return Ok(ffi::SQLITE_OK) };
        let arguments: Vec<_> = [Value::from(action)].into_iter().chain(details.map(Value::from)).collect();
        let result = cx.call(&authorizer, &arguments)?;
        authorizer_verdict(cx, callbacks, &result)
    });
    callbacks.is_authorizing.set(was_authorizing);
    verdict.unwrap_or(ffi::SQLITE_DENY)
}

/// `SQLite3` denies on a bad result, and PDO throws.
fn authorizer_verdict(cx: &mut Context, callbacks: &Callbacks, result: &Value) -> Result<c_int> {
    let function = cx.function_name();
    match result.as_int() {
        Some(verdict @ 0..=2) => Ok(verdict as c_int),
        verdict if function.starts_with(b"SQLite3") => {
            let problem = verdict.map_or_else(|| cat!("type: expected int"), |number| cat!("value: ", number));
            callbacks.bad_verdict.set(Some(cat!("The authorizer callback returned an invalid ", problem)));
            Ok(ffi::SQLITE_DENY)
        }
        Some(_) => {
            let choices = "Pdo\\Sqlite::OK, Pdo\\Sqlite::DENY, or Pdo\\Sqlite::IGNORE";
            Err(cx.error(
                "ValueError",
                cat!(function, "(): Return value of the authorizer callback must be one of ", choices),
            ))
        }
        None => Err(wrong_result(cx, "authorizer", result)),
    }
}
