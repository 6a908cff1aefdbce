//! The methods of `Closure`.

use howdah_bytecode::{FunctionFlags, ParamFlags};
use howdah_ext_api::linked::{Array, Context, Object, Result, This, Value, cat};
use howdah_interp::class::Class;
use howdah_interp::{Closure, Func, Vm};

use crate::callbacks::call_with_collected;

howdah_ext_api::declarations!("closures");

type Scope = Option<&'static Class>;

/// The function and receiver that a closure holds.
fn parts(closure: &Object) -> Option<(&'static Func, Value)> {
    let state = closure.state::<Closure>()?.borrow();
    Some((state.func?, state.this.clone()))
}

/// Why a function cannot have this `$this` and scope, if it cannot.
fn objection(func: &Func, had_this: bool, this: Option<&Object>, scope: Scope) -> Option<Vec<u8>> {
    let method_class = func.scope.filter(|_| !func.is_closure());
    Some(match (this, method_class) {
        (Some(_), _) if func.is_static() => cat!("Cannot bind an instance to a static closure"),
        (Some(this), Some(class)) if !Class::of(this).is_a(class) => {
            cat!("Cannot bind method ", func.full_name(), "() to object of class ", this.display_name())
        }
        (None, Some(_)) if !func.is_static() => cat!("Cannot unbind $this of method"),
        (None, None) if had_this && func.flags.contains(FunctionFlags::USES_THIS) => {
            cat!("Cannot unbind $this of closure using $this")
        }
        _ if scope == func.scope => return None,
        _ if let Some(class) = scope.filter(|class| class.unit.is_builtin()) => {
            cat!("Cannot bind closure to scope of internal class ", class.name())
        }
        _ if func.is_closure() => return None,
        _ => cat!(
            "Cannot rebind scope of closure created from ",
            if func.scope.is_some() { "method" } else { "function" }
        ),
    })
}

/// A copy of a closure with another `$this` and scope, unless that is refused with a warning.
fn rebind(vm: &mut Vm, closure: &Object, this: Option<&Object>, scope: Scope) -> Result<Option<Object>> {
    let Some((func, old_this)) = parts(closure) else { return Ok(None) };
    if let Some(objection) = objection(func, old_this.as_object().is_some(), this, scope) {
        return vm.warning(cat!(objection, ", this will be an error in PHP 9")).map(|()| None);
    }
    // `$this` needs some scope, so one that has no private members stands in.
    let scope = scope.or_else(|| this.map(|_| vm.closure_class()));
    let copy = vm.clone_object(closure, None)?;
    if let Some(state) = copy.state::<Closure>() {
        let mut state = state.borrow_mut();
        state.func = Some(if func.is_closure() { vm.func(func.unit, func.id, scope) } else { func });
        state.this = this.map(Value::from).or(scope.map(Class::to_value)).unwrap_or(Value::UNDEF);
    }
    Ok(Some(copy))
}

fn describe_parameters(func: &Func) -> Array {
    let mut parameters = Array::new();
    for (position, param) in func.declaration.params.iter().enumerate() {
        let sigil = if param.flags.contains(ParamFlags::BY_REFERENCE) { "&$" } else { "$" };
        parameters.set(
            &cat!(sigil, param.name)[..],
            if position < func.required as usize { "<required>" } else { "<optional>" },
        );
    }
    parameters
}

impl ClosureMethods for Natives {
    fn bind(
        cx: &mut Context,
        closure: &Object,
        new_this: Option<&Object>,
        new_scope: &Value,
    ) -> Result<Option<Object>> {
        let vm = Vm::of(cx);
        let scope = match new_scope.as_str() {
            None => new_scope.as_object().map(Class::of),
            Some(name) if name.as_bytes() == b"static" => parts(closure).and_then(|(func, _)| func.scope),
            Some(name) => match vm.find_class(name)? {
                None => return vm.warning(cat!("Class \"", name, "\" not found")).map(|()| None),
                class => class,
            },
        };
        rebind(vm, closure, new_this, scope)
    }

    fn bind_to(
        cx: &mut Context,
        this: This<'_, Closure>,
        new_this: Option<&Object>,
        new_scope: &Value,
    ) -> Result<Option<Object>> {
        Self::bind(cx, this.object(), new_this, new_scope)
    }

    fn call(cx: &mut Context, this: This<'_, Closure>, new_this: &Object, args: &[Value]) -> Result<Value> {
        let vm = Vm::of(cx);
        let Some(bound) = rebind(vm, this.object(), Some(new_this), Some(Class::of(new_this)))? else {
            return Ok(Value::NULL);
        };
        let (Some(target), Some(copy)) = (vm.closure_target(&bound), This::<Closure>::of(&bound)) else {
            return Ok(Value::NULL);
        };
        // The copy lasts for this call only, and works on the original's static variables.
        copy.get_mut().statics = this.get().statics.clone();
        let result = call_with_collected(vm, &target, args);
        this.get_mut().statics = copy.get().statics.clone();
        result
    }

    fn from_callable(cx: &mut Context, callback: &Value) -> Result<Object> {
        if let Some(closure) = callback.as_object().filter(|object| object.state::<Closure>().is_some()) {
            return Ok(closure.clone());
        }
        let vm = Vm::of(cx);
        match vm.resolve_target(callback)? {
            Ok(target) => vm.closure_from_target(target),
            Err(reason) => Err(vm.error("TypeError", cat!("Failed to create closure from callable: ", reason))),
        }
    }

    fn get_current(cx: &mut Context) -> Result<Object> {
        let closure = Vm::of(cx).frames().nth(1).and_then(|caller| caller.closure());
        closure.ok_or_else(|| cx.error("Error", "Current function is not a closure"))
    }

    fn dump(cx: &mut Context, this: This<'_, Closure>) -> Result<Array> {
        let mut info = Array::new();
        let Some((func, receiver)) = parts(this.object()) else { return Ok(info) };
        let magic_name = this.get().magic_name.clone();
        if func.is_closure() {
            info.set("name", &func.name);
            info.set("file", &func.unit.path);
            info.set("line", i64::from(func.declaration.lines.0));
        } else {
            let class = func.scope.map(|class| cat!(class.name(), "::")).unwrap_or_default();
            info.set("function", &cat!(class, magic_name.as_ref().unwrap_or(&func.name))[..]);
        }
        let statics = Vm::of(cx).static_variables(func, Some(this.object()));
        if !statics.is_empty() {
            info.set("static", statics);
        }
        receiver.as_object().inspect(|&object| info.set("this", object));
        let func = if magic_name.is_some() { Vm::of(cx).magic_signature(func) } else { func };
        if !func.declaration.params.is_empty() {
            info.set("parameter", describe_parameters(func));
        }
        Ok(info)
    }
}
