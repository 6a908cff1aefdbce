//! Finding functions, and calling them by value.

use howdah_ext_api::linked::{Array, Callable, Context, Kind, Level, Ref, Result, Str, Value, View};
use howdah_interp::class::Class;
use howdah_interp::{Closure, Target, Vm};

howdah_ext_api::declarations!("callbacks");

/// Calls with the running builtin's variadic arguments, named ones included.
#[inline]
pub(crate) fn call_with_collected(vm: &mut Vm, target: &Target, positional: &[Value]) -> Result<Value> {
    let Some(named) = vm.take_named_arguments() else { return vm.call_target(target, positional) };
    vm.call_target_with_array(target, &with_named(positional, &named))
}

pub(crate) fn with_named(positional: &[Value], named: &Array) -> Array {
    let mut arguments: Array = positional.iter().cloned().collect();
    named.iter().for_each(|(name, value)| arguments.set(name, value.clone()));
    arguments
}

/// The class or object and the method's name, if an array has the form of a callable.
fn method_pair(array: &Array) -> Option<(Str, Str)> {
    let (receiver, method) = (array.get(0).filter(|_| array.len() == 2)?.unref(), array.get(1)?.unref());
    let class = receiver.as_object().map(|object| object.class_name()).or(receiver.as_str())?;
    Some((class.clone(), method.as_str()?.clone()))
}

/// What PHP calls a value that is used as a callback.
pub(crate) fn callable_name(cx: &mut Context, value: &Value) -> Result<Str> {
    Ok(match value.view() {
        View::Array(array) => {
            method_pair(array).map_or("Array".into(), |(class, method)| Str::concat(&[&class, b"::", &method]))
        }
        View::Object(object) => match object.state::<Closure>().and_then(|closure| closure.borrow().func) {
            Some(func) if func.is_closure() => func.name.clone(),
            Some(func) => Str::new(&func.full_name()),
            None => Str::concat(&[object.class_name(), b"::__invoke"]),
        },
        _ => value.to_str(cx)?,
    })
}

/// A static call that keeps the caller's `static`, if that descends from the class named.
fn forwarded(vm: &Vm, callback: &Callable) -> Target {
    let mut target = Target::from(callback);
    let named = Class::of_receiver(&target.this).filter(|_| target.this.as_object().is_none());
    if let (Some(named), Some(called)) = (named, vm.bytecode_frame().and_then(|frame| frame.called_class()))
        && called.is_a(named)
    {
        target.this = called.to_value();
    }
    target
}

impl Functions for Natives {
    fn function_exists(cx: &mut Context, function: &Str) -> Result<bool> {
        Ok(Vm::of(cx).function_named(function).is_some())
    }

    fn get_defined_functions(cx: &mut Context, _exclude_disabled: bool) -> Result<Array> {
        if cx.argument_count() > 0 {
            cx.report(Level::DEPRECATED, "The $exclude_disabled parameter has no effect since PHP 8.0")?;
        }
        let vm = Vm::of(cx);
        let builtins = vm.libraries().iter().flat_map(|library| library.names(Kind::Function));
        let internal: Array = builtins.filter(|name| !vm.is_hidden(Kind::Function, name)).map(Str::new).collect();
        let user: Array = vm.definitions().functions.iter().map(|func| func.name.to_lower()).collect();
        Ok(Array::record([("internal", internal.into()), ("user", user.into())]))
    }

    fn is_callable(cx: &mut Context, value: &Value, syntax_only: bool, name: Option<&Ref>) -> Result<bool> {
        let is_callable = match value.view() {
            View::Str(_) if syntax_only => true,
            View::Array(array) if syntax_only => method_pair(array).is_some(),
            View::Object(object) if cx.closure_body(object).is_some() => true,
            View::Str(_) | View::Array(_) | View::Object(_) => cx.resolve_callable(value)?.is_ok(),
            _ => false,
        };
        if let Some(variable) = name {
            let name = callable_name(cx, value)?;
            cx.assign(variable, name.into())?;
        }
        Ok(is_callable)
    }

    fn call_user_func(cx: &mut Context, callback: &Callable, args: &[Value]) -> Result<Value> {
        call_with_collected(Vm::of(cx), &Target::borrowed(callback), args)
    }

    fn call_user_func_array(cx: &mut Context, callback: &Callable, args: &Array) -> Result<Value> {
        cx.call_with_array(callback, args)
    }

    fn forward_static_call(cx: &mut Context, callback: &Callable, args: &[Value]) -> Result<Value> {
        let vm = Vm::of(cx);
        if vm.bytecode_frame().is_none_or(|frame| frame.func.scope.is_none()) {
            return Err(vm.error("Error", "Cannot call forward_static_call() when no class scope is active"));
        }
        vm.call_target(&forwarded(vm, callback), args)
    }

    fn forward_static_call_array(cx: &mut Context, callback: &Callable, args: &Array) -> Result<Value> {
        let vm = Vm::of(cx);
        vm.call_target_with_array(&forwarded(vm, callback), args)
    }
}
