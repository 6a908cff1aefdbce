//! The host's functions on the running request. Each is a thin wrapper over what linked crates call.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use howdah_ext_api::abi::{
    self, Bytes, Foreign, InterpreterTable, Outcome, ROption, RSlice, RStr, RVec, Visitor, WithMetadata,
};
use howdah_ext_api::linked::{Class, Context, Level, Lifetime, Object, Result, Str, Throw, Value, cat};

use super::edge::{
    self, borrow, context, export, export_callable, import, import_callable, lend_context, outcome, with_arguments,
};

pub(super) static TABLE: WithMetadata<InterpreterTable> = WithMetadata::new(InterpreterTable {
    echo,
    raise,
    report,
    throw,
    throw_new,
    throw_for_argument,
    throw_for_type,
    throw_for_resource,
    catch,
    fatal,
    reserve,
    check_stack,
    function_name,
    argument_count,
    named_arguments,
    setting,
    constant,
    states,
    cast,
    compare,
    identical,
    assign,
    iterate,
    callable_argument,
    call,
    call_with_array,
    call_function,
    call_method,
    construct,
    instantiate,
    is_instance,
    get_property,
    set_property,
    called_class,
    may_reach,
    wants_reference,
});

type Cx<'a> = &'a mut abi::Context;
type Arguments<'a> = RSlice<'a, abi::Value>;

fn attempt<T: Into<Value>>(cx: Cx, action: impl FnOnce(&mut Context) -> Result<T>) -> Outcome {
    outcome(action(context(cx)))
}

/// A handle fails to be what its type says only when it has outlived its request.
fn stale(cx: &mut Context) -> Throw {
    cx.error("Error", cat!(cx.function_name(), "() used a value from an earlier request"))
}

fn object(cx: &mut Context, value: &abi::Value) -> Result<Object> {
    borrow(value).as_object().cloned().ok_or_else(|| stale(cx))
}

fn scope_class(cx: &mut Context, scope: &str) -> Result<Option<Class>> {
    (!scope.is_empty()).then(|| cx.class(scope)).transpose()
}

extern "C" fn echo(cx: Cx, bytes: Bytes<'_>) -> Outcome {
    outcome(context(cx).echo(&bytes))
}

extern "C" fn raise(cx: Cx, level: u32, message: Bytes<'_>) -> Outcome {
    outcome(context(cx).raise(Level(level), &message))
}

extern "C" fn report(cx: Cx, level: u32, message: Bytes<'_>) -> Outcome {
    outcome(context(cx).report(Level(level), message.as_slice()))
}

extern "C" fn throw(cx: Cx, exception: abi::Value) {
    let cx = context(cx);
    let Throw = match import(exception).into_object() {
        Some(exception) if cx.is_instance(&exception, "Throwable") => cx.throw(exception),
        _ => cx.error("Error", "Cannot throw objects that do not implement Throwable"),
    };
}

extern "C" fn throw_new(cx: Cx, class: RStr<'_>, message: Bytes<'_>) {
    let Throw = context(cx).throw_new(&class, &message);
}

extern "C" fn throw_for_argument(cx: Cx, class: RStr<'_>, position: usize, problem: Bytes<'_>) {
    let Throw = context(cx).argument_exception(&class, position, problem.as_slice());
}

extern "C" fn throw_for_type(cx: Cx, position: usize, expected: RStr<'_>, given: &abi::Value) {
    let Throw = context(cx).argument_type_error(position, &expected, &borrow(given));
}

extern "C" fn throw_for_resource(cx: Cx, position: usize, expected: RStr<'_>, given: &abi::Value) {
    let Throw = context(cx).resource_error(position, &expected, &borrow(given));
}

extern "C" fn catch(cx: Cx) -> Outcome {
    outcome(context(cx).catch(Throw))
}

extern "C" fn fatal(cx: Cx, message: Bytes<'_>) {
    let Throw = context(cx).fatal(&message);
}

extern "C" fn reserve(cx: Cx, count: usize, size: usize) -> Outcome {
    outcome(context(cx).reserve(count, size))
}

extern "C" fn check_stack(cx: Cx) -> Outcome {
    outcome(context(cx).check_stack())
}

extern "C" fn function_name(cx: Cx) -> abi::Value {
    export(context(cx).function_name())
}

extern "C" fn may_reach(cx: Cx, path: Bytes<'_>) -> Outcome {
    outcome(context(cx).may_reach(OsStr::from_bytes(&path).as_ref()))
}

extern "C" fn called_class(cx: Cx) -> abi::Value {
    let cx = context(cx);
    export(cx.called_class().map(|class| cx.class_info(class).name))
}

extern "C" fn wants_reference(cx: Cx) -> bool {
    context(cx).wants_reference()
}

extern "C" fn argument_count(cx: Cx) -> usize {
    context(cx).argument_count()
}

extern "C" fn named_arguments(cx: Cx) -> abi::Value {
    export(context(cx).named_arguments())
}

extern "C" fn setting(cx: Cx, name: RStr<'_>) -> abi::Value {
    export(context(cx).setting(&name))
}

extern "C" fn constant(cx: Cx, name: Bytes<'_>, value: &mut abi::Value) -> Outcome {
    outcome(context(cx).constant(&name).map(|found| found.into_iter().for_each(|found| edge::store(value, found))))
}

extern "C" fn states(cx: &mut abi::Context, lifetime: abi::Lifetime) -> &mut RVec<Foreign> {
    let lifetime = match lifetime {
        abi::Lifetime::Request => Lifetime::Request,
        abi::Lifetime::Process => Lifetime::Process,
    };
    context(cx).states(lifetime).get()
}

extern "C" fn cast(cx: Cx, value: &abi::Value, target: abi::Tag) -> Outcome {
    let value = borrow(value);
    attempt(cx, |cx| match target {
        abi::Tag::Int => value.to_int(cx).map(Value::from),
        abi::Tag::Float => value.to_float(cx).map(Value::from),
        abi::Tag::Array => value.to_array(cx).map(Value::from),
        abi::Tag::Object => crate::Vm::of(cx).cast_to_object(value.clone_unref()).map(Value::from),
        _ => value.to_str(cx).map(Value::from),
    })
}

extern "C" fn compare(cx: Cx, left: &abi::Value, right: &abi::Value) -> Outcome {
    outcome(borrow(left).compare(&borrow(right), context(cx)))
}

extern "C" fn identical(cx: Cx, left: &abi::Value, right: &abi::Value) -> Outcome {
    outcome(borrow(left).identical(&borrow(right), context(cx)))
}

extern "C" fn assign(cx: Cx, variable: &abi::Value, value: abi::Value) -> Outcome {
    let value = import(value).into_unref();
    attempt(cx, |cx| match borrow(variable).as_reference() {
        // This is the only way in which an extension can sort an argument.
        Some(variable) if value.as_array().is_some() => {
            cx.assign_sorted(variable, value.into_array().unwrap_or_default())
        }
        Some(variable) => cx.assign(variable, value),
        None => Err(stale(cx)),
    })
}

extern "C" fn iterate(cx: Cx, iterable: &abi::Value, visitor: &mut Visitor) -> Outcome {
    outcome(context(cx).iterate(&borrow(iterable), &mut |cx, key, value| {
        let goes_on = lend_context(cx, |cx| visitor.visit(cx, export(key), export(value.into_unref())));
        edge::result(goes_on).map(|goes_on| goes_on.to_bool())
    }))
}

extern "C" fn callable_argument(
    cx: Cx,
    position: usize,
    value: &abi::Value,
    is_nullable: bool,
) -> ROption<abi::Callable> {
    context(cx).callable_argument(position, &borrow(value), is_nullable).ok().as_ref().map(export_callable).into()
}

extern "C" fn call(cx: Cx, callable: &abi::Callable, arguments: Arguments<'_>) -> Outcome {
    attempt(cx, |cx| {
        let callable = import_callable(callable).ok_or_else(|| stale(cx))?;
        with_arguments(&arguments, |arguments| cx.call(&callable, arguments))
    })
}

extern "C" fn call_with_array(cx: Cx, callable: &abi::Callable, arguments: &abi::Value) -> Outcome {
    attempt(cx, |cx| match (import_callable(callable), borrow(arguments).as_array()) {
        (Some(callable), Some(arguments)) => cx.call_with_array(&callable, arguments),
        _ => Err(stale(cx)),
    })
}

extern "C" fn call_function(cx: Cx, name: RStr<'_>, arguments: Arguments<'_>) -> Outcome {
    outcome(with_arguments(&arguments, |arguments| context(cx).call_function(&name, arguments)))
}

extern "C" fn call_method(cx: Cx, receiver: &abi::Value, name: RStr<'_>, arguments: Arguments<'_>) -> Outcome {
    attempt(cx, |cx| {
        let receiver = object(cx, receiver)?;
        with_arguments(&arguments, |arguments| cx.call_method(&receiver, &name, arguments))
    })
}

extern "C" fn construct(cx: Cx, class: RStr<'_>, arguments: Arguments<'_>) -> Outcome {
    outcome(with_arguments(&arguments, |arguments| context(cx).construct(&class, arguments)))
}

extern "C" fn instantiate(cx: Cx, class: RStr<'_>) -> Outcome {
    attempt(cx, |cx| cx.class(&class).and_then(|class| cx.instantiate(class)))
}

extern "C" fn is_instance(cx: Cx, object: &abi::Value, class: RStr<'_>) -> bool {
    borrow(object).as_object().is_some_and(|object| context(cx).is_instance(object, &class))
}

extern "C" fn get_property(cx: Cx, owner: &abi::Value, name: Bytes<'_>, scope: RStr<'_>) -> Outcome {
    attempt(cx, |cx| {
        let (owner, scope) = (object(cx, owner)?, scope_class(cx, &scope)?);
        cx.get_property(&owner, &Str::new(&name), scope)
    })
}

extern "C" fn set_property(cx: Cx, owner: &abi::Value, name: Bytes<'_>, value: abi::Value, scope: RStr<'_>) -> Outcome {
    let value = import(value).into_unref();
    attempt(cx, |cx| {
        let (owner, scope) = (object(cx, owner)?, scope_class(cx, &scope)?);
        cx.set_property(&owner, &Str::new(&name), value, scope)
    })
}
