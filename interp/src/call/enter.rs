//! Entering any function, leaving a frame, and the type checks on the way in and out.

use howdah_bytecode::op::CallResult;
use howdah_bytecode::{FunctionFlags, HEADER_REGISTERS, Op, ParamFlags, TypeMask};
use howdah_value::{Array, Ref, Result, Tag, Value, cat};

use crate::closure::Closure;
use crate::type_check::Coercion;
use crate::{FrameFlags, FramePtr, Func, Vm};

/// How far [`Vm::enter`] got.
pub(crate) enum Entered {
    /// The frame is current, and ready for its first instruction.
    Bytecode,
    /// The function was native, and has returned.
    Finished,
}

impl Func {
    /// `f(): Argument #1 ($name)`.
    pub(crate) fn argument_label(&self, index: u32) -> Vec<u8> {
        let name = self.declaration.params[..self.param_count as usize]
            .get(index as usize)
            .map(|param| cat!(" ($", param.name, ")"));
        // PHP's message stops at the NUL byte in an anonymous class's name.
        let anonymous =
            self.scope.filter(|class| class.declaration.is_anonymous).map(|class| class.display_name().to_vec());
        cat!(anonymous.unwrap_or_else(|| self.full_name()), "(): Argument #", index + 1, name.unwrap_or_default())
    }

    /// The declaration that an argument falls under.
    pub(crate) fn parameter(&self, index: u32) -> Option<&'static howdah_bytecode::Param> {
        self.declaration.params.get(index.min(self.param_count) as usize)
    }
}

impl FramePtr {
    /// How the arguments that the caller passed are coerced.
    fn argument_coercion(self) -> Coercion {
        match self.caller.filter(|_| !self.flags.contains(FrameFlags::FROM_NATIVE)) {
            Some(caller) => caller.coercion(),
            None => Coercion::Weak,
        }
    }

    /// How this frame's own code coerces.
    pub(crate) fn coercion(self) -> Coercion {
        if self.func.flags.contains(FunctionFlags::STRICT_TYPES) { Coercion::Strict } else { Coercion::Weak }
    }

    /// Moves the arguments from an index on into a list.
    #[inline(always)]
    fn collect_arguments(self, from: u32) -> Array {
        match self.argument_count.saturating_sub(from) as usize {
            0 => Array::new(),
            // SAFETY: those arguments are live, and the callers overwrite their registers.
            count => Array::from_fn(None, count, |index| unsafe { Value::read(self.local(from).add(index)) }),
        }
    }

    /// Clears the locals that got no argument, and moves surplus arguments to the local that keeps them.
    #[inline(always)]
    pub(crate) fn fill_keeper(self, named: Option<Array>) {
        let mut surplus = self.collect_arguments(self.func.param_count);
        self.clear_locals(self.argument_count.min(self.func.param_count), self.code().local_count);
        match named {
            Some(named) if surplus.is_empty() => surplus = named,
            None => {}
            Some(named) => named.iter().for_each(|(name, value)| *surplus.field(&name.to_str()) = value.clone()),
        }
        if let Some(local) = self.func.surplus_keeper() {
            // SAFETY: the local was just cleared.
            unsafe { Value::from(surplus).write(self.local(local)) };
        }
    }

    /// Whether the packed call which this frame has reached passes a literal, outside its pack, at `position`.
    fn passes_literal(self, callee: &Func, position: u32) -> Option<bool> {
        let code = self.code();
        let (call, earlier) = code.body().code[..=code.index_of(self.pc)? as usize].split_last()?;
        let names = call.c.is_const().then(|| code.constant(call.c.index()).as_array()).flatten();
        let leading = call.b.index() - names.map_or(1, |names| names.len() as u32);
        let is_meant = |name: &Value| name.as_str().and_then(|name| callee.position_of(name)) == Some(position);
        let offset = if position < leading { position } else { leading + names?.values().position(is_meant)? as u32 };
        let register = Some(call.a.index() + HEADER_REGISTERS + offset);
        let source = earlier.iter().rfind(|instruction| instruction.a.register() == register)?;
        Some(source.op == Op::Move && source.b.is_const())
    }

    /// The caller, if a script's code made this call itself.
    fn script_caller(self) -> Option<Self> {
        self.apparent_caller().filter(|caller| caller.is_script() && caller.func.native.is_none())
    }
}

impl Vm {
    /// Clears the locals that got no argument, and moves surplus arguments out of their way.
    #[inline(never)]
    pub(crate) fn arrange_locals(&mut self, frame: FramePtr, named: Option<Array>) {
        let func = frame.func;
        if func.surplus_keeper().is_some() {
            return frame.fill_keeper(named);
        }
        if frame.argument_count > func.param_count {
            self.keep_surplus(frame);
        }
        frame.clear_locals(frame.argument_count.min(func.param_count), frame.code().local_count);
    }

    /// Enters a frame that has its header and arguments. If that fails, the frame is gone and its caller is current.
    #[inline(never)]
    pub(crate) fn enter(&mut self, frame: FramePtr) -> Result<Entered> {
        let mut named = frame
            .flags
            .contains(FrameFlags::HAS_NAMED)
            .then(|| self.request.named_arguments.pop())
            .flatten()
            .map(|entry| entry.1);
        frame.set_flags(frame.flags - FrameFlags::HAS_NAMED);
        if self.is_magic_call(frame) {
            self.redirect_to_magic(frame, named.take());
        }
        let (func, count) = (frame.func, frame.argument_count);
        let code = self.link(func);
        // Until its arguments are checked, the frame is at the line of its declaration.
        frame.set_pc(std::ptr::null());
        if let Err(throw) = self.announce(frame, named.is_some()) {
            frame.release_variables(count);
            self.release_surplus(frame);
            self.frame = frame.caller;
            return Err(throw);
        }
        if func.native.is_some() {
            return self.call_native_generally(frame, named).map(|()| Entered::Finished);
        }

        self.arrange_locals(frame, named);
        if func.is_closure() {
            Closure::unpack(frame);
        }
        self.frame = Some(frame);
        self.check_parameters(frame).inspect_err(|_| self.pop_frame(frame))?;
        frame.set_pc(code.start);
        Ok(Entered::Bytecode)
    }

    /// Turns a call of a missing method into one of `__call` or `__callStatic`.
    pub(crate) fn redirect_to_magic(&mut self, frame: FramePtr, named: Option<Array>) {
        let target = self.take_begun_call(frame);
        let mut arguments = frame.collect_arguments(0);
        named.iter().flatten().for_each(|(name, value)| arguments.set(name, value));
        frame.begin(target.func, target.this);
        frame.link(frame.caller, 2, frame.flags | FrameFlags::IS_REDIRECTED);
        // SAFETY: the arguments were moved out, and the stack has a margin.
        unsafe {
            Value::from(target.magic_name).write(frame.local(0));
            Value::from(arguments).write(frame.local(1));
        }
    }

    /// The checks that are reported from the caller. The new frame is not in the chain yet, but is kept clear of.
    fn announce(&mut self, frame: FramePtr, has_named: bool) -> Result {
        let func = frame.func;
        self.frame = frame.caller;
        let lacks_reference = |index: &u32| {
            // SAFETY: the argument was passed.
            func.takes_reference(*index)
                && !matches!(unsafe { &*frame.local(*index) }.tag(), Tag::Ref | Tag::Undef)
                && func.parameter(*index).is_some_and(|param| !param.flags.contains(ParamFlags::PREFER_REFERENCE))
        };
        let is_unusual = func.by_reference != 0 && (0..frame.argument_count).any(|index| lacks_reference(&index))
            || func.deprecation().is_some()
            || func.must_be_used()
            || func.native.is_none() && func.flags.contains(FunctionFlags::NATIVE)
            || has_named && !func.is_variadic()
            || frame.register(frame.code().registers) > self.stack_limit;
        if !is_unusual {
            return Ok(());
        }
        // A handler's frame would go where this one is, so its arguments wait in a copy.
        // SAFETY: the header and arguments are moved out as bytes and back unchanged, but for what `slots` is told to change.
        let mut saved =
            unsafe { std::slice::from_raw_parts(frame.as_ptr().cast::<u128>(), 3 + frame.argument_count as usize) }
                .to_vec();
        let lacking: Vec<u32> = (0..frame.argument_count).filter(lacks_reference).collect();
        let (flags, end) = (frame.flags, frame.register(frame.code().registers));
        // SAFETY: a redirected call has two arguments.
        let magic_name =
            flags.contains(FrameFlags::IS_REDIRECTED).then(|| unsafe { &*frame.local(0) }.as_str().cloned()).flatten();
        let name = func
            .scope
            .zip(magic_name)
            .map_or_else(|| func.full_name(), |(class, name)| cat!(class.display_name(), "::", name));
        let outcome = self.check_frame_room(end).and_then(|()| self.report_unusual_call(func, &name, flags, &lacking));
        // SAFETY: as above.
        unsafe { std::ptr::copy_nonoverlapping(saved.as_mut_ptr(), frame.as_ptr().cast(), saved.len()) };
        for index in lacking {
            // SAFETY: the argument was passed.
            let argument = unsafe { &mut *frame.local(index) };
            *argument = Ref::new(argument.take()).into();
        }
        outcome
    }

    fn report_unusual_call(
        &mut self,
        func: &'static Func,
        name: &[u8],
        flags: FrameFlags,
        lacking_reference: &[u32],
    ) -> Result {
        if func.native.is_none() && func.flags.contains(FunctionFlags::NATIVE) {
            return Err(self.error("Error", cat!("The native function ", func.full_name(), "() has no body")));
        }
        let caller = self.frame.filter(|_| !flags.contains(FrameFlags::FROM_NATIVE));
        lacking_reference.iter().try_for_each(|&index| self.report_lacking_reference(func, index, caller))?;
        if func.deprecation().is_some() {
            let kind = if func.scope.is_some() && !func.is_closure() { "Method " } else { "Function " };
            self.report_deprecated(&func.declaration.annotations, func.unit, func.scope, &cat!(kind, name, "()"))?;
        }
        let call =
            caller.or_else(|| self.frame.filter(|frame| frame.is_forwarding())?.caller).and_then(FramePtr::instruction);
        if call.is_some_and(|call| matches!(call.op, Op::Call | Op::CallPacked) && call.x == CallResult::Discard as u8)
        {
            self.report_discarded(func, name)?;
        }
        Ok(())
    }

    /// Reports an argument that is no variable, for a parameter that takes a reference.
    fn report_lacking_reference(&mut self, func: &Func, index: u32, caller: Option<FramePtr>) -> Result {
        let Some((caller, call)) = caller.and_then(|caller| Some((caller, caller.instruction()?))) else {
            return self.warning(cat!(func.argument_label(index), " must be passed by reference, value given"));
        };
        if call.op == Op::CallPacked && caller.passes_literal(func, index) != Some(true) {
            return Ok(());
        }
        if call.op == Op::Call && index < 24 && call.c.index() >> index & 1 != 0 {
            return self.notice("Only variables should be passed by reference");
        }
        Err(self.error("Error", cat!(func.argument_label(index), " could not be passed by reference")))
    }

    fn check_parameters(&mut self, frame: FramePtr) -> Result {
        let (func, count) = (frame.func, frame.argument_count);
        if func.unit.is_builtin() {
            self.check_builtin_argument_count(frame)?;
        }
        for index in 0..count.min(func.param_count) {
            // SAFETY: parameters are initialised.
            match unsafe { &*frame.local(index) }.is_undef() {
                false => self.check_argument(frame, index, frame.local(index))?,
                true if index < func.required => {
                    return Err(self.error("ArgumentCountError", cat!(func.argument_label(index), " not passed")));
                }
                true => {}
            }
        }
        if count < func.required {
            let place =
                frame.script_caller().map(|caller| cat!(" in ", caller.func.unit.path, " on line ", caller.line()));
            let bound = if func.required == func.param_count { " and exactly " } else { " and at least " };
            let passed = cat!(count, " passed", place.unwrap_or_default(), bound, func.required, " expected");
            let message = cat!("Too few arguments to function ", func.full_name(), "(), ", passed);
            return Err(self.error("ArgumentCountError", message));
        }
        if let Some(check) = frame.code().checks.get(func.param_count as usize) {
            // SAFETY: the variadic parameter holds a list that only this frame can reach.
            let rest = unsafe { &mut *frame.local(func.param_count) }
                .as_array_mut()
                .expect("the variadic parameter is an array");
            if !rest.values().all(|argument| check.accepts_quickly(argument)) {
                for (argument, index) in rest.values_mut().zip(func.param_count..) {
                    self.check_argument(frame, index, argument)?;
                }
            }
        }
        Ok(())
    }

    /// Checks one argument against its parameter's type, and coerces it in place.
    pub(crate) fn check_argument(&mut self, frame: FramePtr, index: u32, slot: *mut Value) -> Result {
        let func = frame.func;
        let Some(check) = frame.code().checks.get(index.min(func.param_count) as usize) else { return Ok(()) };
        // SAFETY: the slot holds an argument, and stays in place while the frame is current.
        let argument = || unsafe { &mut *slot };
        if check.accepts_quickly(crate::at::peek(argument())) {
            return Ok(());
        }
        let (mut value, coercion) = (argument().clone_unref(), frame.argument_coercion());
        let scalars = TypeMask::BOOL | TypeMask::INT | TypeMask::FLOAT | TypeMask::STRING;
        if value.is_null()
            && func.unit.is_builtin()
            && coercion == Coercion::Weak
            && check.declared.mask.intersects(scalars)
        {
            let name =
                func.parameter(index).filter(|_| index < func.param_count).map(|param| cat!(" ($", param.name, ")"));
            let parameter = cat!("parameter #", index + 1, name.unwrap_or_default(), " of type ", check.spelling(None));
            self.deprecated(cat!(func.full_name(), "(): Passing null to ", parameter, " is deprecated"))?;
            value = Value::FALSE;
        }
        let is_pinned = argument().as_reference().is_some_and(|reference| self.is_constrained(reference));
        match self.coerce(check, &value, coercion)? {
            Some(coerced) if !is_pinned || coerced.tag() == value.tag() => {
                // SAFETY: as above.
                *unsafe { crate::at::variable(slot) } = coerced;
                Ok(())
            }
            _ => {
                let place = frame.script_caller().filter(|_| frame.is_script());
                let place = place.map(|caller| cat!(", called in ", caller.func.unit.path, " on line ", caller.line()));
                // A builtin that takes an object in place of an array does not say so.
                let wants_array = !frame.is_script() && check.declared.mask == TypeMask::ARRAY | TypeMask::OBJECT;
                let expected = if wants_array { b"array".to_vec() } else { check.spelling(None) };
                let problem = cat!(" must be of type ", expected, ", ", argument().describe(), " given");
                Err(self.error("TypeError", cat!(func.argument_label(index), problem, place.unwrap_or_default())))
            }
        }
    }

    /// Checks a value against the frame's return type, and coerces it in place.
    pub(crate) fn check_result(&mut self, frame: FramePtr, result: &mut Value) -> Result {
        let (check, value) = (&frame.code().returns, result.clone_unref());
        let coerced = match self.coerce(check, &value, frame.coercion()) {
            // What a conversion throws becomes the cause of the `TypeError`.
            Err(_) if self.is_throwing_exception() => None,
            outcome => outcome?,
        };
        let Some(coerced) = coerced else {
            let problem =
                cat!("must be of type ", check.spelling(frame.called_class()), ", ", value.describe(), " returned");
            return Err(self.error("TypeError", cat!(frame.func.full_name(), "(): Return value ", problem)));
        };
        match result.as_reference() {
            Some(reference) if frame.func.flags.contains(FunctionFlags::RETURNS_REFERENCE) => {
                self.assign_reference(reference, coerced)
            }
            _ => {
                *result = coerced;
                Ok(())
            }
        }
    }

    /// Releases a bytecode frame's variables and makes its caller current.
    pub(crate) fn pop_frame(&mut self, frame: FramePtr) {
        if frame.flags.contains(FrameFlags::HAS_SCOPE) {
            self.detach_from_scope(frame);
        }
        frame.release_variables(frame.code().local_count);
        self.release_surplus(frame);
        self.frame = frame.caller;
    }
}
