//! Starting calls whose target is cached, entering plain functions, and returning from them.

use howdah_bytecode::op::{CallResult, Intrinsic};
use howdah_bytecode::{HEADER_REGISTERS, Op};
use howdah_value::{Str, Tag, Value, View};

use crate::at::{At, Next, is_plain};
use crate::class::{Class, ClassFlags};
use crate::closure::Closure;
use crate::code::return_mode;
use crate::general::calls as general;
use crate::{FrameFlags, FramePtr, Func, FuncKind, FunctionBinding, Status, Vm};

impl FramePtr {
    /// Writes the part of the header that says what is called.
    #[inline(always)]
    pub(crate) fn begin(self, func: &'static Func, this: Value) {
        // SAFETY: the header's registers are dead until now.
        unsafe {
            (&raw mut (*self.as_ptr()).func).write(func);
            this.write(&raw mut (*self.as_ptr()).this);
        }
    }
}

/// The method that a call site has cached for a class.
#[inline(always)]
fn cached_method(vm: &Vm, at: At, class: &Class) -> Option<&'static Func> {
    // SAFETY: call sites cache a function's address.
    at.cached_for(vm, class).map(|func| unsafe { &*(func as *const Func) })
}

#[inline(always)]
pub(crate) fn init_function(vm: &mut Vm, at: At) -> Next {
    // SAFETY: linking gives an `InitCall` its binding.
    let Some(func) = unsafe { at.keyed::<FunctionBinding>().unwrap_unchecked() }.resolved.get() else {
        return general::init_function(vm, at);
    };
    at.window(at.a).begin(func, Value::UNDEF);
    at.next()
}

#[inline(always)]
pub(crate) fn init_method(vm: &mut Vm, at: At) -> Next {
    let receiver = if at.b.is_temp() { at.raw(at.b) } else { at.peek(at.b) };
    let Some(func) = receiver.as_object().and_then(|object| cached_method(vm, at, Class::of(object))) else {
        return init_named_method(vm, at, receiver);
    };
    at.window(at.a).begin(func, at.take(at.b));
    at.next()
}

/// A method whose name is computed. It is cached under the name's hash, and only if the name is spelled as declared.
#[inline(never)]
fn init_named_method(vm: &mut Vm, at: At, receiver: &Value) -> Next {
    let found =
        receiver.as_object().zip(at.raw(at.c).as_str().filter(|_| !at.c.is_const())).and_then(|(object, name)| {
            let (class, key) = (Class::of(object), name.hash_code() as usize);
            // SAFETY: call sites cache a function's address.
            let cached = vm.site_cache.get(at.ip, class, key).map(|func| unsafe { &*(func as *const Func) });
            cached.filter(|func| func.name == *name).or_else(|| {
                class
                    .plain_method(name, at.frame.func.scope)
                    .inspect(|func| vm.site_cache.set(at.ip, class, key, func.address()))
            })
        });
    let Some(func) = found else { return general::init_method(vm, at) };
    let this = at.take(at.b);
    at.release(at.c);
    at.window(at.a).begin(func, this);
    at.next()
}

#[inline(always)]
pub(crate) fn init_static(vm: &mut Vm, at: At) -> Next {
    let Some((class, func)) = at.bound_class(at.b).and_then(|class| Some((class, cached_method(vm, at, class)?)))
    else {
        return general::init_static(vm, at);
    };
    let own = at.frame.called_class();
    let this = if func.is_static() {
        // `self::`, `parent::` and `static::` pass the called class on.
        own.filter(|_| at.x != 0).unwrap_or(class).to_value()
    } else if at.frame.this.tag() == Tag::Object && own.is_some_and(|own| own.is_a(class)) {
        at.frame.this.clone()
    } else {
        return general::init_static(vm, at);
    };
    at.window(at.a).begin(func, this);
    at.next()
}

#[inline(always)]
pub(crate) fn init_dynamic(vm: &mut Vm, at: At) -> Next {
    let callee = if at.b.is_temp() { at.raw(at.b) } else { at.peek(at.b) };
    match callee.as_object().and_then(Closure::of) {
        Some(Closure { func: Some(func), .. }) if func.is_closure() => at.window(at.a).begin(func, at.take(at.b)),
        Some(Closure { func: Some(func), this, magic_name: None, .. })
            if !at.b.is_temp() && (this.is_undef() || func.scope.is_some()) =>
        {
            at.window(at.a).begin(func, this.clone())
        }
        _ => return general::init_dynamic(vm, at),
    }
    at.next()
}

#[inline(always)]
pub(crate) fn new(vm: &mut Vm, at: At) -> Next {
    let class =
        at.bound_class(at.b).filter(|class| class.ready.is_filled() && !class.flags.contains(ClassFlags::THROWABLE));
    let Some((class, constructor)) = class.and_then(|class| Some((class, cached_method(vm, at, class)?))) else {
        return general::new(vm, at);
    };
    let object = vm.allocate_object(class);
    at.window(at.a).window(1).begin(constructor, object.clone().into());
    at.define(at.a, object.into());
    at.settled(vm, at.next())
}

#[inline(always)]
pub(crate) fn default(_: &mut Vm, at: At) -> Next {
    if at.raw(at.a).is_undef() {
        at.define(at.a, at.raw(at.b).clone());
    }
    at.next()
}

#[inline(always)]
pub(crate) fn jump_if_passed(_: &mut Vm, at: At) -> Next {
    if at.raw(at.b).is_undef() { at.next() } else { at.target() }
}

#[inline(always)]
pub(crate) fn jump_if_function(_: &mut Vm, at: At) -> Next {
    // SAFETY: linking gives the instruction its function's binding.
    if unsafe { at.keyed::<FunctionBinding>() }.is_some_and(|binding| binding.defined.get().is_some()) {
        at.target()
    } else {
        at.next()
    }
}

#[inline(always)]
pub(crate) fn intrinsic(vm: &mut Vm, at: At) -> Next {
    let value = at.peek(at.b);
    // SAFETY: linking gives an `Intrinsic` the binding of the namespaced function, if it may be one.
    let is_shadowed = unsafe { at.keyed::<FunctionBinding>() }.is_some_and(|binding| binding.defined.get().is_some());
    let is = |tag| Value::bool(value.tag() == tag);
    let result = match (Intrinsic::ALL[usize::from(at.x)], value.view()) {
        _ if is_shadowed || value.is_undef() => return general::intrinsic(vm, at),
        (Intrinsic::Strlen, View::Str(string)) => string.len().into(),
        (Intrinsic::Count, View::Array(array)) => array.len().into(),
        (Intrinsic::Ord, View::Str(string)) if string.len() == 1 => Value::int(string[0].into()),
        (Intrinsic::Chr, View::Int(byte @ 0..=255)) => Str::byte(byte as u8).into(),
        (Intrinsic::Abs, View::Int(int)) if int != i64::MIN => int.abs().into(),
        (Intrinsic::Abs, View::Float(float)) => float.abs().into(),
        (Intrinsic::Sqrt, View::Float(float)) => float.sqrt().into(),
        (Intrinsic::IsNull, _) => is(Tag::Null),
        (Intrinsic::IsBool, _) => is(Tag::Bool),
        (Intrinsic::IsInt, _) => is(Tag::Int),
        (Intrinsic::IsFloat, _) => is(Tag::Float),
        (Intrinsic::IsString, _) => is(Tag::Str),
        (Intrinsic::IsArray, _) => is(Tag::Array),
        (Intrinsic::IsObject, _) => is(Tag::Object),
        (Intrinsic::IsScalar, _) => matches!(value.tag(), Tag::Bool | Tag::Int | Tag::Float | Tag::Str).into(),
        _ => return general::intrinsic(vm, at),
    };
    if at.release(at.b) { at.put_and_settle(vm, result, at.next()) } else { at.put(vm, result, at.next()) }
}

/// Whether each argument that was passed plainly fits its parameter. The function must be linked.
#[inline(always)]
pub(crate) fn arguments_fit(frame: FramePtr) -> bool {
    if frame.func.by_reference != 0 || frame.argument_count > frame.func.param_count {
        return arguments_fit_from(frame, 0);
    }
    let mut checks = frame.code().checks.iter().zip(0..frame.argument_count);
    // SAFETY: that many arguments were passed.
    checks.all(|(check, index)| check.accepts_quickly(unsafe { &*frame.local(index) }))
}

/// As [`arguments_fit`], from an index on, where some may be references or beyond the last plain parameter.
#[inline(never)]
pub(crate) fn arguments_fit_from(frame: FramePtr, first: u32) -> bool {
    let (func, checks) = (frame.func, &frame.code().checks);
    (first..frame.argument_count).all(|index| {
        // SAFETY: that many arguments were passed.
        let argument = unsafe { &*frame.local(index) };
        (argument.tag() == Tag::Ref) == func.takes_reference(index)
            && checks
                .get(index.min(func.param_count) as usize)
                .is_none_or(|check| check.accepts_quickly(crate::at::peek(argument)))
    })
}

/// Makes a frame ready for its first instruction, if there is nothing to report and its arguments fit.
#[inline(always)]
pub(crate) fn enter(vm: &mut Vm, frame: FramePtr) -> bool {
    let (func, count) = (frame.func, frame.argument_count);
    let kind = func.kind.get();
    if !matches!(kind, FuncKind::Plain | FuncKind::Closure | FuncKind::Variadic) || count < func.required {
        return false;
    }
    let code = frame.code();
    if frame.register(code.registers) > vm.stack_limit || !arguments_fit(frame) {
        return false;
    }
    if kind == FuncKind::Variadic || count > func.param_count {
        vm.arrange_locals(frame, None);
    } else {
        frame.clear_locals(count, code.local_count);
    }
    if func.is_closure() {
        Closure::unpack(frame);
    }
    true
}

impl FramePtr {
    /// Makes a range of locals undefined, without releasing what their registers held.
    #[inline(always)]
    pub(crate) fn clear_locals(self, from: u32, to: u32) {
        let (mut local, end) = (self.local(from), self.local(to));
        while local < end {
            // SAFETY: the frame has that many locals. The write is volatile so that so short a loop is not unrolled.
            unsafe { local.byte_add(howdah_value::offsets::VALUE_TAG).cast::<Tag>().write_volatile(Tag::Undef) };
            local = local.wrapping_add(1);
        }
    }

    /// Releases the first `count` locals, then `$this`.
    #[inline(always)]
    pub(crate) fn release_variables(self, count: u32) {
        let variables = (0..count).map(|index| self.local(index)).chain([self.register(HEADER_REGISTERS - 1)]);
        // SAFETY: they are initialised, and the frame is about to be left.
        howdah_value::heap::drop_in_turn(variables.map(|variable| unsafe { Value::read(variable) }));
    }
}

#[inline(always)]
pub(crate) fn leave(vm: &mut Vm, at: At) -> Status {
    let (frame, code) = (at.frame, at.frame.code());
    let value = if at.b.is_none() { &Value::NULL } else { at.raw(at.b) };
    let fits = || at.x == 0 || (at.x == return_mode::CHECKED && code.returns.accepts_quickly(value));
    if !is_plain(value) || frame.flags.intersects(FrameFlags::HAS_SCOPE | FrameFlags::HAS_SURPLUS) || !fits() {
        return general::leave(vm, at);
    }
    let result = if at.b.is_temp() { at.take(at.b) } else { value.clone() };
    frame.release_variables(code.local_count);
    // SAFETY: the header is no longer needed, and its first register takes the result.
    unsafe { result.write(frame.register(0)) };
    Status::Returned
}

/// Whether the code that called a frame takes a reference from it.
pub(crate) fn caller_wants_reference(frame: FramePtr) -> bool {
    let Some(caller) = frame.caller.filter(|_| !frame.flags.contains(FrameFlags::FROM_NATIVE)) else {
        return frame.flags.contains(FrameFlags::WANTS_REFERENCE);
    };
    let Some(instruction) = caller.instruction() else { return false };
    let call = At { frame: caller, ip: caller.pc };
    if !matches!(instruction.op, Op::Call | Op::CallPacked) || instruction.x != CallResult::Argument as u8 {
        return matches!(instruction.op, Op::Call | Op::CallPacked) && instruction.x == CallResult::Reference as u8;
    }
    // The call that this one is an argument of is the next to start below it.
    let later = &caller.code().body().code[call.pc() as usize..];
    let outer = later
        .iter()
        .find(|outer| matches!(outer.op, Op::Call | Op::CallPacked) && outer.a.index() < instruction.a.index());
    outer.is_some_and(|outer| {
        let position = instruction.a.index().checked_sub(outer.a.index() + HEADER_REGISTERS);
        position.is_some_and(|position| caller.window(outer.a.index()).func.takes_reference(position))
    })
}
