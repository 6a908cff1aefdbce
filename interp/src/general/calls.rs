//! Finding what a call site calls, and the checks around a call.

use howdah_bytecode::op::Intrinsic;
use howdah_bytecode::{ClassKind, FunctionFlags, HEADER_REGISTERS, Modifiers, Operand, TypeMask};
use howdah_value::{Array, Key, Ref, Result, Str, Tag, Throw, Value, cat};

use super::arrays::under_construction;
use super::{operate, perform, produce};
use crate::at::{At, Next};
use crate::call::Target;
use crate::class::{Class, visibility_name};
use crate::code::return_mode;
use crate::code::static_call;
use crate::fast::calls::caller_wants_reference;
use crate::{FrameFlags, FunctionBinding, Status, Vm};

/// For an instruction that starts a call at `a`.
#[inline(always)]
fn init(vm: &mut Vm, at: At, find: impl FnOnce(&mut Vm) -> Result<Target>) -> Next {
    operate(vm, at, find, |vm, target| {
        vm.begin_call(at.window(at.a), target);
        at.next()
    })
}

#[inline(never)]
pub(crate) fn init_function(vm: &mut Vm, at: At) -> Next {
    init(vm, at, |vm| {
        let name = at.name(at.b);
        let func = vm.find_function(name).or_else(|| (!at.c.is_none()).then(|| vm.find_function(at.name(at.c)))?);
        let func = func.ok_or_else(|| vm.error("Error", cat!("Call to undefined function ", name, "()")))?;
        if let Some(binding) =
            // SAFETY: linking gives an `InitCall` its binding.
            unsafe { at.keyed::<FunctionBinding>() }.filter(|binding| binding.resolved.get().is_none())
        {
            binding.resolved.set(vm, func);
        }
        Ok(Target::function(func))
    })
}

fn method_name(vm: &mut Vm, at: At) -> Result<Str> {
    at.read(vm, at.c)?.into_str().ok_or_else(|| vm.error("Error", "Method name must be a string"))
}

#[inline(never)]
pub(crate) fn init_method(vm: &mut Vm, at: At) -> Next {
    init(vm, at, |vm| {
        let (receiver, name) = (at.read(vm, at.b)?, method_name(vm, at)?);
        let Some(object) = receiver.as_object() else {
            return Err(vm.error("Error", cat!("Call to a member function ", name, "() on ", receiver.describe())));
        };
        vm.require_complete(object, "call a method")?;
        let class = Class::of(object);
        let scope = at.frame.func.scope;
        let target = vm
            .find_method(class, &name, Some(object), scope)
            .map_err(|failure| failure.throw(vm, class, &name, scope))?;
        let is_plain =
            target.magic_name.is_none() && target.this.as_object() == Some(object) && !target.func.is_invoker();
        if at.c.is_const() && is_plain && target.func.scope.is_some_and(|owner| class.is_a(owner)) {
            at.cache_for(vm, class, target.func.address());
        }
        Ok(target)
    })
}

#[inline(never)]
pub(crate) fn init_static(vm: &mut Vm, at: At) -> Next {
    init(vm, at, |vm| {
        if at.bound_class(at.b).is_none()
            && at.c.is_const()
            && at.name(at.c).starts_with(b"$")
            && at.x == static_call::RELATIVE
        {
            return Err(vm.error("Error", "Cannot use \"parent\" when current class scope has no parent"));
        }
        let (class, name) = (at.class(vm, at.b)?, method_name(vm, at)?);
        if at.x == static_call::DETACHED {
            return detached_target(vm, at, class, &name);
        }
        if name.eq_ignore_ascii_case(b"__construct") {
            let constructor = class.magic.construct.ok_or_else(|| vm.error("Error", "Cannot call constructor"))?;
            let is_foreign = at.frame.this_object().is_some_and(|this| Some(Class::of(this)) != constructor.scope);
            if is_foreign && constructor.modifiers.contains(Modifiers::PRIVATE) {
                return Err(vm.error("Error", cat!("Cannot call private ", class.display_name(), "::__construct()")));
            }
        }
        let scope = at.frame.func.scope;
        let found = vm.find_static_method(class, &name, Some(at.frame));
        let mut target = found.map_err(|failure| failure.throw(vm, class, &name, scope))?;
        if let Some(called) = at.frame.called_class().filter(|_| at.x != 0 && target.this.tag() == Tag::Opaque) {
            target.this = called.to_value();
        }
        if class.kind == ClassKind::Trait {
            deprecate_trait_call(vm, class, &name)?;
        } else if at.c.is_const() && target.magic_name.is_none() {
            at.cache_for(vm, class, target.func.address());
        }
        Ok(target)
    })
}

fn deprecate_trait_call(vm: &mut Vm, used: &Class, name: &Str) -> Result {
    let advice = " is deprecated, it should only be called on a class using the trait";
    vm.deprecated(cat!("Calling static trait method ", used.name(), "::", name, advice))
}

/// `Class::name(...)` in a constant expression, which has neither a `$this` nor a called class to pass on.
fn detached_target(vm: &mut Vm, at: At, class: &'static Class, name: &Str) -> Result<Target> {
    let scope = at.frame.func.scope;
    let target = vm.find_method(class, name, None, scope).map_err(|failure| failure.throw(vm, class, name, scope))?;
    if target.magic_name.is_some() {
        let problem =
            "Creating a callable for the magic __callStatic() method is not supported in constant expressions";
        return Err(vm.error("Error", problem));
    }
    if class.kind == ClassKind::Trait {
        deprecate_trait_call(vm, class, name)?;
    }
    Ok(target)
}

#[inline(never)]
pub(crate) fn init_dynamic(vm: &mut Vm, at: At) -> Next {
    init(vm, at, |vm| at.read(vm, at.b).and_then(|callee| vm.dynamic_target(&callee)))
}

#[inline(never)]
pub(crate) fn new(vm: &mut Vm, at: At) -> Next {
    let create = |vm: &mut Vm| {
        let class = at.class(vm, at.b)?;
        let object = vm.instantiate_for_constructor(class)?;
        let constructor = class.magic.construct.unwrap_or_else(|| vm.absent_constructor());
        let scope = at.frame.func.scope;
        if !constructor.is_visible_from(scope) {
            object.set_needs_destructor(false);
            let method = cat!(visibility_name(constructor.modifiers), " ", constructor.full_name());
            return Err(vm.error("Error", cat!("Call to ", method, "() from ", crate::call::scope_name(scope))));
        }
        at.cache_for(vm, class, constructor.address());
        Ok((object, constructor))
    };
    operate(vm, at, create, |_, (object, constructor)| {
        at.window(at.a).window(1).begin(constructor, object.clone().into());
        at.define(at.a, object.into());
        at.next()
    })
}

#[inline(never)]
pub(crate) fn jump_if_by_reference(_: &mut Vm, at: At) -> Next {
    let func = at.window(at.b).func;
    let position = func.position_of(at.name(at.c)).unwrap_or(func.param_count);
    if func.takes_reference(position) { at.target() } else { at.next() }
}

#[inline(never)]
pub(crate) fn spread_arguments(vm: &mut Vm, at: At) -> Next {
    let (func, arguments) = (at.window(at.b).func, under_construction(at.slot(at.a)));
    let leading = (at.a.index() - at.b.index() - HEADER_REGISTERS) as usize;
    perform(vm, at, |vm| {
        if func.by_reference != 0 && at.c.register().is_some() && !at.c.is_temp() {
            // SAFETY: the operand is a register.
            let source = unsafe { crate::at::variable(at.slot(at.c)) }.as_array_mut();
            source.into_iter().for_each(|source| func.make_references(source, (leading + arguments.len()) as u32));
        }
        let source = at.read(vm, at.c)?;
        // A later argument could assign to a reference in the array.
        let is_whole_pack = arguments.is_empty() && at.x == 0;
        if let Some(list) =
            source.as_array().filter(|list| is_whole_pack && (list.as_slice().is_some() || list.shape().is_some()))
        {
            *arguments = list.clone();
            return Ok(());
        }
        if let Some(values) = source.as_array().and_then(Array::as_slice) {
            values.iter().for_each(|value| arguments.push(func.passed((leading + arguments.len()) as u32, value)));
            return Ok(());
        }
        let mut is_after_named = false;
        let is_traversable = source.as_array().is_none();
        let mut add = |vm: &mut Vm, key: Key<'_>, value: Value| match key {
            _ if is_traversable && vm.warn_of_unpacked_reference(func, key, leading + arguments.len()).is_err() => {
                Err(Throw)
            }
            Key::Int(_) if is_after_named => Err(vm.positional_after_named(func, arguments)),
            Key::Int(_) => {
                arguments.push(func.passed((leading + arguments.len()) as u32, &value));
                Ok(())
            }
            _ => {
                is_after_named = true;
                let value = func.passed(func.position_for(key, 0), &value);
                vm.add_named_argument(arguments, &key.to_str(), value)
            }
        };
        match source.as_array() {
            Some(array) => array.iter().try_for_each(|(key, value)| add(vm, key, value.clone())),
            None => vm.unpack(&source, "TypeError", &mut add),
        }
    })
}

#[inline(never)]
pub(crate) fn make_callable(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let target = vm.take_begun_call(at.window(at.a));
        vm.closure_from_target(target).map(Value::from)
    })
}

#[inline(never)]
pub(crate) fn intrinsic(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let name = Intrinsic::ALL[usize::from(at.x)].name();
        // SAFETY: linking gives an `Intrinsic` the binding of the namespaced function, and this puts the builtin in `data`.
        let (own, builtin) = unsafe { (at.keyed::<FunctionBinding>(), (at.data.get() as *const crate::Func).as_ref()) };
        let builtin = builtin.or_else(|| vm.find_function(name.as_bytes())).filter(|func| func.unit.is_builtin());
        at.data.set(builtin.map_or(0, crate::Func::address));
        let func =
            own.and_then(|binding| binding.defined.get()).or(builtin).or_else(|| vm.find_function(name.as_bytes()));
        let func = func.ok_or_else(|| vm.error("Error", cat!("Call to undefined function ", name, "()")))?;
        if let Some(object) =
            at.peek(at.b).as_object().filter(|_| at.x == Intrinsic::Count as u8 && func.native.is_some())
            && let Some(count) = Class::of(object).magic.count
        {
            return vm.call_method(count, &object.clone(), &[])?.to_int(vm).map(Value::int);
        }
        let argument = match func.takes_reference(0) {
            true if at.b.register().is_some() && at.b != Operand::THIS => {
                // SAFETY: the operand is a register.
                unsafe { (*at.slot(at.b)).make_reference() }.into()
            }
            _ => at.read(vm, at.b)?,
        };
        vm.call_with_flags(&Target::function(func), &[argument], FrameFlags::empty())
    })
}

#[inline(never)]
pub(crate) fn check_parameter(vm: &mut Vm, at: At) -> Next {
    let index = at.a.index() - HEADER_REGISTERS;
    perform(vm, at, |vm| vm.check_argument(at.frame, index, at.slot(at.a)))
}

#[inline(never)]
pub(crate) fn check_return(vm: &mut Vm, at: At) -> Next {
    perform(vm, at, |vm| {
        // SAFETY: the temporary is live, and nothing else can reach it.
        vm.check_result(at.frame, unsafe { &mut *at.slot(at.a) })
    })
}

/// The value that a `Return` gives the caller.
fn result(vm: &mut Vm, at: At) -> Result<Value> {
    let (frame, func) = (at.frame, at.frame.func);
    let (returns, is_checked) = (&frame.code().returns, at.x & return_mode::CHECKED != 0);
    if at.b.is_none() {
        if returns.declared.mask.contains(TypeMask::NEVER) && is_checked {
            let kind = if func.scope.is_some() && !func.is_closure() { "method" } else { "function" };
            return Err(vm.error(
                "TypeError",
                cat!(func.full_name(), "(): never-returning ", kind, " must not implicitly return"),
            ));
        } else if !returns.declared.mask.contains(TypeMask::VOID) && is_checked {
            let expected = returns.spelling(frame.called_class());
            return Err(vm.error(
                "TypeError",
                cat!(func.full_name(), "(): Return value must be of type ", expected, ", none returned"),
            ));
        }
    }
    let mut value = if at.b.is_none() { Value::NULL } else { at.steal(vm, at.b)? };
    if frame.flags.contains(FrameFlags::IS_MAIN) && value.as_bool().is_none() {
        // Nothing takes a script's own result but a router's `false`, so any other goes while its frame is still there.
        drop(value);
        return vm.settle().map(|()| Value::NULL);
    }
    if is_checked && !at.b.is_none() {
        vm.check_result(frame, &mut value)?;
    }
    if !func.flags.contains(FunctionFlags::RETURNS_REFERENCE) {
        return Ok(value.into_unref());
    }
    if value.tag() != Tag::Ref {
        vm.notice("Only variable references should be returned by reference")?;
    }
    Ok(match caller_wants_reference(frame) {
        true if value.tag() != Tag::Ref => Ref::new(value).into(),
        true => value,
        false => value.into_unref(),
    })
}

#[inline(never)]
pub(crate) fn leave(vm: &mut Vm, at: At) -> Status {
    at.make_current(vm);
    let result = result(vm, at);
    at.release_operands();
    let Ok(result) = result else { return Status::Unwind };
    vm.pop_frame(at.frame);
    // SAFETY: the header is no longer needed, and its first register takes the result.
    unsafe { result.write(at.frame.register(0)) };
    Status::Returned
}
