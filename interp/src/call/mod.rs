//! Calls: what is called, and calling it from native code.

mod enter;
mod lookup;
mod native;
mod packed;
mod recent;
mod stand_ins;
mod surplus;

use std::mem::ManuallyDrop;
use std::ops::Deref;

pub(crate) use enter::Entered;
use howdah_bytecode::{HEADER_REGISTERS, Initializer, Op, Operand};
use howdah_ext_api::linked::Callable;
use howdah_value::{Array, Key, Object, Result, Str, Tag, Value};
pub use lookup::MethodFailure;
pub(crate) use lookup::{relative_class_named, scope_name};
pub(crate) use recent::RecentCallables;
pub(crate) use stand_ins::StandIns;
pub(crate) use surplus::Surplus;
pub use surplus::call_without_surplus;

use crate::class::Class;
use crate::{FrameFlags, FramePtr, Func, LoadedUnit, Status, Vm, literal};

/// Something that can be called, looked up.
#[derive(Clone)]
pub struct Target {
    pub func: &'static Func,
    /// The object, the called class as an opaque word, or undefined. For a closure's body, the closure.
    pub this: Value,
    /// Set if `func` is `__call` or `__callStatic`, standing in for the method of this name.
    pub magic_name: Option<Str>,
}

impl Target {
    #[inline]
    pub fn function(func: &'static Func) -> Self {
        Self { func, this: Value::UNDEF, magic_name: None }
    }

    #[inline]
    pub fn method(func: &'static Func, object: &Object) -> Self {
        if func.is_static() {
            Self::static_method(func, Class::of(object))
        } else {
            Self { func, this: object.into(), magic_name: None }
        }
    }

    #[inline]
    pub fn static_method(func: &'static Func, called_class: &'static Class) -> Self {
        Self { func, this: called_class.to_value(), magic_name: None }
    }

    #[inline]
    pub fn into_callable(self) -> Callable {
        // SAFETY: the parts are those that `from` expects.
        unsafe { Callable::from_parts(self.func.address(), self.this, self.magic_name) }
    }

    /// A callable as a target, without changing any count.
    #[inline(always)]
    pub fn borrowed(callable: &Callable) -> impl Deref<Target = Self> {
        let (func, this, magic_name) = callable.parts();
        // SAFETY: callables come from `into_callable`, and the copies are never dropped.
        ManuallyDrop::new(unsafe {
            Self {
                func: &*(func as *const Func),
                this: Value::read(this),
                magic_name: magic_name.map(|name| std::ptr::read(name)),
            }
        })
    }
}

impl From<&Callable> for Target {
    #[inline]
    fn from(callable: &Callable) -> Self {
        Self::clone(&Self::borrowed(callable))
    }
}

impl Vm {
    pub(crate) fn is_magic_call(&self, frame: FramePtr) -> bool {
        self.stand_ins.magic.get().is_some_and(|magic| std::ptr::eq(magic.unit, frame.func.unit))
    }

    /// Writes a target into a frame's header.
    #[inline(always)]
    pub(crate) fn begin_call(&mut self, frame: FramePtr, target: Target) {
        match target.magic_name {
            None => frame.begin(target.func, target.this),
            Some(name) => self.begin_magic_call(frame, target.func, target.this, name),
        }
    }

    #[inline(never)]
    fn begin_magic_call(&mut self, frame: FramePtr, method: &'static Func, this: Value, name: Str) {
        let stand_in = self.missing_method();
        // `parent::name()` reaches a `__callStatic` that the called class may override. Then the scope says whose it is.
        let called = Class::of_receiver(&this).and_then(|class| class.magic.call_static);
        let is_overridden = method.is_static() && called.is_none_or(|called| called.address() != method.address());
        frame.begin(if is_overridden { self.func(stand_in.unit, stand_in.id, method.scope) } else { stand_in }, this);
        // The header has no room to own the name, so the request does.
        let address = if name.is_interned() {
            name.address()
        } else {
            let kept = self.request.magic_names.entry(Key::Str(&name));
            if kept.is_null() {
                *kept = (&name).into();
            }
            kept.payload() as usize
        };
        frame.set_pc(address as *const _);
    }

    /// Takes back what [`Vm::begin_call`] wrote.
    pub(crate) fn take_begun_call(&self, frame: FramePtr) -> Target {
        // SAFETY: the header is live, and is given up.
        let this = unsafe { Value::read(frame.register(HEADER_REGISTERS - 1)) };
        if !self.is_magic_call(frame) {
            return Target { func: frame.func, this, magic_name: None };
        }
        let magic = frame.func.scope.or(Class::of_receiver(&this)).map(|class| class.magic).unwrap_or_default();
        let func = if this.tag() == Tag::Object { magic.call } else { magic.call_static };
        // SAFETY: `begin_magic_call` left the address of a string that outlives the call.
        let name = ManuallyDrop::new(unsafe { Value::from_parts(Tag::Str, frame.pc as u64) });
        Target { func: func.expect("the lookup found the method"), this, magic_name: name.as_str().cloned() }
    }

    /// Where native code can start a frame with this many arguments.
    #[inline(always)]
    pub(crate) fn next_frame(&mut self, arguments: usize) -> Result<FramePtr> {
        self.settle()?;
        self.check_native_stack()?;
        let frame = FramePtr::at(self.frame.map_or(self.stack.base(), FramePtr::end));
        self.check_frame_room(frame.local(0).wrapping_add(arguments))?;
        Ok(frame)
    }

    /// Runs a frame that native code has built, and takes its result.
    #[inline(always)]
    pub(crate) fn run_frame(&mut self, frame: FramePtr) -> Result<Value> {
        let caller = frame.caller;
        let outcome = match self.start_call(frame) {
            Status::Returned => Ok(()),
            status => self.finish_frame(frame, status),
        };
        self.frame = caller;
        // SAFETY: a frame that has returned has its result in its first register.
        let result = outcome.map(|()| unsafe { Value::read(frame.register(0)) });
        self.settle().and(result)
    }

    #[inline(never)]
    fn finish_frame(&mut self, frame: FramePtr, status: Status) -> Result {
        let is_native =
            status == Status::Enter && self.frame == Some(frame) && frame.func.kind.get() == crate::FuncKind::Native;
        if is_native { self.call_native(frame) } else { self.execute(frame, status) }
    }

    #[inline(always)]
    pub(crate) fn call_with_flags(&mut self, target: &Target, arguments: &[Value], flags: FrameFlags) -> Result<Value> {
        let frame = self.next_frame(arguments.len())?;
        match &target.magic_name {
            None => frame.begin(target.func, target.this.clone()),
            Some(name) => self.begin_magic_call(frame, target.func, target.this.clone(), name.clone()),
        }
        for (argument, index) in arguments.iter().zip(0..) {
            let argument =
                if argument.tag() == Tag::Ref && (frame.func.takes_reference(index) || target.magic_name.is_some()) {
                    argument.clone()
                } else {
                    argument.clone_unref()
                };
            // SAFETY: the frame has room for the arguments.
            unsafe { argument.write(frame.local(index)) };
        }
        frame.link(self.frame, arguments.len() as u32, flags);
        self.run_frame(frame)
    }

    /// Calls with positional arguments. A by-reference parameter needs a reference.
    #[inline]
    pub fn call_target(&mut self, target: &Target, arguments: &[Value]) -> Result<Value> {
        self.call_with_flags(target, arguments, FrameFlags::FROM_NATIVE)
    }

    /// Calls with an array of arguments, where string keys are names.
    pub fn call_target_with_array(&mut self, target: &Target, arguments: &Array) -> Result<Value> {
        self.call_spreading(target, arguments, FrameFlags::FROM_NATIVE)
    }

    fn call_spreading(&mut self, target: &Target, arguments: &Array, flags: FrameFlags) -> Result<Value> {
        if let Some(arguments) = arguments.as_slice() {
            return self.call_with_flags(target, arguments, flags);
        }
        if arguments.keys().skip_while(|key| key.as_int().is_some()).any(|key| key.as_int().is_some()) {
            return Err(self.error("Error", "Cannot use positional argument after named argument"));
        }
        let frame = self.next_frame(arguments.len())?;
        self.begin_call(frame, target.clone());
        self.place_arguments(frame, 0, arguments, flags)?;
        self.run_frame(frame)
    }

    #[inline(never)]
    pub fn call_method(&mut self, func: &'static Func, object: &Object, arguments: &[Value]) -> Result<Value> {
        if func.is_frameless_for(arguments) && !func.is_static() {
            return self.call_without_frame(func, &object.into(), arguments);
        }
        self.call_target(&Target::method(func, object), arguments)
    }

    /// As [`Vm::call_method`], but a method that returns by reference gives a reference.
    pub(crate) fn call_for_reference(
        &mut self,
        func: &'static Func,
        object: &Object,
        arguments: &[Value],
    ) -> Result<Value> {
        self.call_with_flags(
            &Target::method(func, object),
            arguments,
            FrameFlags::FROM_NATIVE | FrameFlags::WANTS_REFERENCE,
        )
    }

    /// The value of a constant expression.
    pub fn evaluate(
        &mut self,
        unit: &'static LoadedUnit,
        initializer: &Initializer,
        scope: Option<&'static Class>,
    ) -> Result<Value> {
        match initializer {
            Initializer::Literal(constant) => Ok(self.literal_once(constant)),
            Initializer::Code(id, _) => {
                let func = self.func(unit, *id, scope);
                // PHP reports whatever is wrong with a lone constant where it is used, and not where it is written.
                if let [read, _] = &func.declaration.body.get().code[..]
                    && read.op == Op::GetConst
                {
                    let code = self.link(func);
                    let name =
                        |operand: Operand| operand.is_const().then(|| code.constant(operand.index()).as_str())?;
                    let own = name(read.b).expect("a name is a string");
                    return self.global_constant(unit, own, name(read.c).unwrap_or(own)).map(|(value, _)| value);
                }
                self.call_target(&scope.map_or(Target::function(func), |class| Target::static_method(func, class)), &[])
            }
        }
    }

    /// Making an array literal takes memory for good, so each is made once.
    pub(crate) fn literal_once(&mut self, constant: &howdah_bytecode::Constant) -> Value {
        #[derive(Default)]
        struct Literals(foldhash::HashMap<usize, Value>);
        if !matches!(constant, howdah_bytecode::Constant::List(_) | howdah_bytecode::Constant::Map(_)) {
            return literal(constant);
        }
        self.states
            .get::<Literals>()
            .0
            .entry(std::ptr::from_ref(constant) as usize)
            .or_insert_with(|| literal(constant))
            .clone()
    }

    /// Runs a unit's top-level code in the variable and class scope of a frame, or else in the global one.
    pub fn run_top_level(
        &mut self,
        unit: &'static LoadedUnit,
        includer: Option<FramePtr>,
        flags: FrameFlags,
    ) -> Result<Value> {
        let func = self.func(unit, unit.unit.main, includer.and_then(|frame| frame.func.scope));
        let frame = self.next_frame(0)?;
        let code = self.link(func);
        self.check_frame_room(frame.register(code.registers))?;
        frame.begin(func, includer.map_or(Value::UNDEF, |includer| includer.this.clone()));
        frame.link(self.frame, 0, flags | FrameFlags::FROM_NATIVE | FrameFlags::HAS_SCOPE);
        frame.clear_locals(0, code.local_count);
        frame.set_pc(code.start);
        self.attach_to_scope(frame, includer);

        let caller = self.frame.replace(frame);
        let outcome = self.execute(frame, Status::Exit);
        self.frame = caller;
        // SAFETY: a frame that has returned has its result in its first register.
        let result = outcome.map(|()| unsafe { Value::read(frame.register(0)) });
        self.settle().and(result)
    }
}
