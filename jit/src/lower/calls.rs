//! Starting calls, making them, and returning.

use cranelift_codegen::ir::{self, InstBuilder};
use howdah_bytecode::op::CallResult;
use howdah_bytecode::{ClassKind, FunctionFlags, HEADER_REGISTERS, Modifiers, OperandKind};
use howdah_interp::profile::Facts;
use howdah_interp::{Func, FuncKind, Status, support};
use howdah_value::{Str, Tag, Value};

use super::members::classes_seen;
use super::operands::Which;
use super::state::{Held, Place, Slot, Val};
use super::{Edge, Lowering};
use crate::assumption::Assumption;
use crate::helpers::Helper;
use crate::symbol::Symbol;
use crate::types::{self, Type};

/// With more counted locals than this, a return calls a helper to release them.
const MAX_INLINE_RELEASES: usize = 4;
/// The most instructions in a function that is inlined where others are called too.
const MAX_POLYMORPHIC_SIZE: usize = 12;

impl Lowering<'_> {
    /// The function of the call that starts at a register, if it is known.
    pub(super) fn known_callee(&self, window: u32) -> Option<&'static Func> {
        // SAFETY: the constant in a call's first register is a function, which lives as long as the machine.
        self.state.get(window).val()?.constant.map(|func| unsafe { &*(func as *const Func) })
    }

    pub(super) fn callee_address(&mut self, window: u32) -> ir::Value {
        match self.state.get(window).val() {
            Some(func) => func.payload,
            None => self.load_as(ir::types::I64, self.register_place(window).plus(support::FRAME_FUNC)),
        }
    }

    /// Ends an `Init` instruction.
    fn begin_call(&mut self, func: Val, this: Held) -> Option<()> {
        let window = self.register(self.instruction().a);
        self.release_operands();
        self.set_slot(window, Slot::Virtual(func.owned()));
        self.set_slot(window + HEADER_REGISTERS - 1, Slot::Virtual(this));
        self.proceed()
    }

    /// Ends an `Init` instruction for a method that `stand_in` stands in for, with the header that the interpreter expects.
    fn begin_missing_call(&mut self, stand_in: &'static Func, name: &'static Str, this: Held) -> Option<()> {
        let (window, marker) = (self.register(self.instruction().a), self.vm.missing_method());
        self.release_operands();
        self.missing_methods.insert(window, (stand_in, name));
        let (marker, name) = (self.func_val(marker), self.literal(&name.into()));
        let header = [marker.owned(), Val::new(Tag::Opaque, name.payload).owned(), this];
        (window..).zip(header).for_each(|(register, held)| self.set_slot(register, Slot::Virtual(held)));
        self.proceed()
    }

    pub(super) fn init_function(&mut self) -> Option<()> {
        let binding = self.vm.function_binding(self.name(self.instruction().b)?);
        let func = binding.resolved.get()?;
        self.assumptions.push(Assumption::Function(binding, func));
        let (func, this) = (self.func_val(func), self.literal(&Value::UNDEF));
        self.begin_call(func, this.owned())
    }

    pub(super) fn init_method(&mut self) -> Option<()> {
        let (instruction, scope) = (self.instruction(), self.func().scope);
        let (name, mut receiver) = (self.name(instruction.c)?, self.peek(Which::B)?);
        receiver.val = self.guard_tags(receiver.val, types::OBJECT)?;
        let ty = receiver.val.ty;
        let is_fixed = |func: &&Func| {
            let is_own = func.modifiers.contains(Modifiers::PRIVATE) && func.scope == scope;
            ty.is_exact
                || is_own
                || func.modifiers.contains(Modifiers::FINAL)
                    && scope.is_none_or(|scope| scope.method(name).is_none_or(|own| own.address() == func.address()))
        };
        let func = match (
            ty.class.and_then(|class| class.plain_method(name, scope)).filter(is_fixed),
            classes_seen(&self.feedback()).as_deref(),
        ) {
            (Some(func), _) => self.func_val(func),
            (None, seen)
                if let Some(class) = ty.exact_class().or(seen.filter(|seen| seen.len() == 1).map(|seen| seen[0])) =>
            {
                let func = class.plain_method(name, scope);
                let stand_in = class
                    .magic
                    .call
                    .filter(|_| class.method(name).is_none() && scope.is_none_or(|scope| scope.method(name).is_none()));
                func.or(stand_in)?;
                receiver.val = self.guard_class(receiver.val, class);
                let Some(func) = func else {
                    let receiver = self.take(instruction.b, receiver);
                    return self.begin_missing_call(stand_in?, name, receiver);
                };
                self.func_val(func)
            }
            (None, seen) => {
                seen.unwrap_or_default().iter().all(|class| class.plain_method(name, scope).is_some()).then_some(())?;
                Val::new(Tag::Opaque, self.cached_for(self.pc(), receiver.val, Helper::FindMethod))
            }
        };
        let receiver = self.take(instruction.b, receiver);
        self.begin_call(func, receiver)
    }

    pub(super) fn init_static(&mut self) -> Option<()> {
        let instruction = self.instruction();
        let (name, class) = (self.name(instruction.c)?, self.class_operand(instruction.b, &self.feedback())?);
        let is_outright = instruction.b.is_const() && class.kind == ClassKind::Class && class.magic.call.is_none();
        if let Some(stand_in) = class.magic.call_static.filter(|_| is_outright && class.method(name).is_none()) {
            let this = self.class_val(class);
            return (!name.eq_ignore_ascii_case(b"__construct") && !name.starts_with(b"$"))
                .then(|| self.begin_missing_call(stand_in, name, this.owned()))?;
        }
        let func = class
            .method(name)
            .filter(|func| func.is_visible_from(self.func().scope) && !func.modifiers.contains(Modifiers::ABSTRACT))?;
        let this = match (func.is_static(), instruction.b.kind()) {
            _ if class.kind == ClassKind::Trait => return None,
            (true, OperandKind::Relative(_)) => self.called_class()?.owned(),
            (true, _) => self.class_val(class).owned(),
            (false, _) => {
                let this = self
                    .guard_register(self.this_register(), types::OBJECT)
                    .filter(|this| this.ty.class.is_some_and(|own| own.is_a(class)))?;
                self.lend(self.this_register(), this)
            }
        };
        let func = self.func_val(func);
        self.begin_call(func, this)
    }

    pub(super) fn init_closure(&mut self) -> Option<()> {
        let mut closure = self
            .peek(Which::B)
            .filter(|callee| callee.val.ty.is(types::OBJECT) && !self.feedback().facts.contains(Facts::UNUSUAL))?;
        let class = self.vm.closure_class();
        closure.val = self.guard_class(closure.val, class);
        let func = self.load_word(closure.val.payload, support::ClosureOffsets::get().func);
        self.guard(func, true);
        let flags = self.load_as(ir::types::I16, Place::at(func, support::FUNC_FLAGS));
        let is_closure = self.ins().band_imm_s(flags, i64::from(FunctionFlags::CLOSURE.bits()));
        self.guard(is_closure, true);
        let closure = self.take(self.instruction().b, closure);
        self.begin_call(Val::new(Tag::Opaque, func), closure)
    }

    /// The function that the running `Call` calls, if it is known or can be guarded.
    fn callee(&mut self) -> Option<&'static Func> {
        let (window, feedback) = (self.register(self.instruction().a), self.feedback());
        self.known_callee(window).or_else(|| {
            let &[func] = feedback.subjects()? else { return None };
            // SAFETY: a call's subjects are functions, which live as long as the machine.
            let func: &'static Func = unsafe { &*(func as *const Func) };
            let actual = self.callee_address(window);
            self.guard_equal(actual, Symbol::Func(func));
            Some(func)
        })
    }

    pub(super) fn specialise_call(&mut self) -> Option<()> {
        let window = self.register(self.instruction().a);
        let Some(func) = self.callee() else { return self.call_polymorphically() };
        let is_missing = self.known_callee(window).is_some() && func.address() == self.vm.missing_method().address();
        if let Some(&(method, name)) = self.missing_methods.get(&window).filter(|_| is_missing) {
            let arguments = self.arrange_magic(method, name)?;
            self.call_arranged(method, &arguments);
            return Some(());
        }
        if if func.native.is_some() { self.call_native(func) } else { self.inline(func) }.is_none() {
            self.call_entry(Some(func));
        }
        Some(())
    }

    /// Inlines those of the functions that the running `Call` has been seen to call which are small.
    fn call_polymorphically(&mut self) -> Option<()> {
        let (window, feedback) = (self.register(self.instruction().a), self.feedback());
        for &func in feedback.subjects()? {
            // SAFETY: a call's subjects are functions, which live as long as the machine.
            let func: &'static Func = unsafe { &*(func as *const Func) };
            if self.inlining_cost(func, window, self.argument_count()).is_none_or(|cost| cost > MAX_POLYMORPHIC_SIZE) {
                continue;
            }
            let (actual, expected, other) =
                (self.callee_address(window), self.symbol(Symbol::Func(func)), self.block());
            let is_expected = self.equal(actual, expected);
            self.leave_if(is_expected, false, other, &[]);
            let other = Edge { block: other, state: self.state.clone() };
            if self.inline(func).is_none() {
                self.call_entry(Some(func));
            }
            self.resume(other);
        }
        None
    }

    pub(super) fn specialise_packed_call(&mut self) -> Option<()> {
        let func = self.callee().filter(|func| func.kind.get() != FuncKind::General);
        let arguments = match self.constant(self.instruction().c).and_then(Value::as_array) {
            Some(names) => self.arrange_named(func?, names)?,
            None => self.arrange_spread(func)?,
        };
        match func {
            Some(func) => self.call_arranged(func, &arguments),
            None => self.call_entry(None),
        }
        Some(())
    }

    /// Makes a call whose checked arguments are in place. It has no guard.
    fn call_arranged(&mut self, func: &'static Func, arguments: &[Val]) {
        let window = self.register(self.instruction().a);
        let lowered = match func.kind.get() {
            FuncKind::Native => self.run_native(func, arguments),
            _ => self.inlining_cost(func, window, self.argument_count()).map(|cost| self.inline_checked(func, cost)),
        };
        lowered.unwrap_or_else(|| self.call_entry(Some(func)));
    }

    /// Ends a call that has needed no frame.
    pub(super) fn end_call_with(&mut self, result: Held) -> Option<()> {
        self.release_operands();
        self.set_slot(self.register(self.instruction().a), Slot::Virtual(result));
        self.discard_result();
        self.proceed()
    }

    fn call_native(&mut self, func: &'static Func) -> Option<()> {
        (func.kind.get() == FuncKind::Native).then_some(())?;
        if func.address() == self.vm.absent_constructor().address() {
            self.release_operands();
            self.set_slot(self.register(self.instruction().a), Slot::DEAD);
            return self.proceed();
        }
        let arguments = self.checked_arguments(func)?;
        if let Some(result) = self.builtin(func, &arguments) {
            return self.end_call_with(result.owned());
        }
        self.ask_generator(func, |this| _ = this.run_native(func, &[])).or_else(|| self.run_native(func, &arguments))
    }

    fn run_native(&mut self, func: &'static Func, arguments: &[Val]) -> Option<()> {
        let (window, code) = (self.register(self.instruction().a), self.vm.link(func));
        let default = |index: usize| match func.declaration.params[index].default {
            Some(_) => self.cell_value(&code.cells[index]),
            None => Some(self.literal(&Value::UNDEF).owned()),
        };
        let defaults: Vec<Held> = (arguments.len()..func.param_count as usize).map(default).collect::<Option<_>>()?;
        self.replace_arguments(arguments);
        for (register, default) in (window + HEADER_REGISTERS + arguments.len() as u32..).zip(defaults) {
            self.set_slot(register, Slot::Virtual(default));
        }
        if self.call_without_frame(func).is_some() {
            return Some(());
        }
        let frame = self.build_frame();
        let status = self.call(Helper::RunNative, &[self.machine, frame]);
        self.after_php_code();
        self.check_status(status);
        // Only for these does the Rust signature make sure of the declared type.
        let declared = Type::declared_tags(&code.returns);
        let is_certain =
            (declared & !types::NULL).is_power_of_two() && !func.flags.contains(FunctionFlags::TENTATIVE_RETURN_TYPE);
        self.finish_call(Type::of(if is_certain { declared } else { types::VALUE }), false);
        Some(())
    }

    /// Completes the running `Call`'s frame, and returns its address.
    fn build_frame(&mut self) -> ir::Value {
        let window = self.register(self.instruction().a);
        self.flush();
        self.link_frame(self.activations.len() - 1, window, self.argument_count());
        self.address_of(self.register_place(window))
    }

    /// Calls through the function's entry, whatever that is by then.
    pub(super) fn call_entry(&mut self, func: Option<&'static Func>) {
        let callee = self.callee_address(self.register(self.instruction().a));
        let (frame, entry) = (self.build_frame(), self.load_word(callee, support::FUNC_ENTRY));
        let status = self.call_entry_at(entry, frame);
        self.after_php_code();
        self.check_status(status);
        let checked = func.filter(|func| {
            !func.flags.intersects(FunctionFlags::NATIVE | FunctionFlags::GENERATOR | FunctionFlags::RETURNS_REFERENCE)
        });
        match checked.and_then(Func::code) {
            Some(code) => {
                let ty = self.declared_type(&code.returns);
                self.finish_call(ty, false);
            }
            None => self.finish_call(Type::of(types::VALUE), true),
        }
    }

    /// Ends a call whose result is in the frame.
    pub(super) fn finish_call(&mut self, mut ty: Type, may_be_reference: bool) {
        let instruction = self.instruction();
        if may_be_reference
            && matches!(CallResult::ALL[usize::from(instruction.x)], CallResult::Reference | CallResult::Argument)
        {
            ty.tags |= types::REF;
        }
        let window = self.register(instruction.a);
        self.state.slots.truncate(window as usize);
        self.set_slot(window, Slot::stored(ty));
        self.state.may_need_settling = true;
        self.discard_result();
        self.proceed();
    }

    /// Releases the running call's result if it is not wanted.
    pub(super) fn discard_result(&mut self) {
        let instruction = self.instruction();
        if matches!(CallResult::ALL[usize::from(instruction.x)], CallResult::Discard | CallResult::Void) {
            self.release_register(self.register(instruction.a));
        }
    }

    pub(super) fn check_return(&mut self) -> Option<()> {
        let register = self.register(self.instruction().a);
        let val = self.guard_register(register, types::VALUE)?;
        let checked = self.guard_type(val, &self.code().returns, 0)?;
        if checked.ty.is(types::FLOAT) {
            self.set_slot(register, Slot::Virtual(checked.owned()));
        }
        self.proceed()
    }

    /// A `Return`.
    pub(super) fn leave(&mut self) -> Option<()> {
        let (instruction, code) = (self.instruction(), self.code());
        let is_special = FunctionFlags::TOP_LEVEL | FunctionFlags::DYNAMIC_SCOPE | FunctionFlags::RETURNS_REFERENCE;
        if self.func().flags.intersects(is_special) || instruction.b.is_none() && instruction.x != 0 {
            return None;
        }
        let mut result =
            if instruction.b.is_none() { self.literal(&Value::NULL).owned() } else { self.peek(Which::B)? };
        if instruction.x != 0 {
            result = self.guard_type(result.val, &code.returns, 0)?.borrowed_from(result.owner);
        }
        result = self.take(instruction.b, result);

        let variables =
            (self.base() + HEADER_REGISTERS..self.base() + code.body().first_temp()).chain([self.this_register()]);
        // A variable's own count moves to the result.
        if let super::state::Owner::Register(register) = result.owner
            && variables.clone().any(|variable| variable == register)
            && self.state.get(register).val().is_some_and(|val| val.payload == result.val.payload)
        {
            result = result.val.borrowed_from(self.take_register(register).owner);
            let undefined = self.literal(&Value::UNDEF);
            self.set_slot(register, Slot::Virtual(undefined.owned()));
        }
        let counted = variables.clone().filter(|&register| self.holds_count(register)).count();
        if self.activations.len() == 1
            || counted > 0
            || matches!(result.owner, super::state::Owner::Register(register) if register >= self.base())
        {
            result = self.own(result).owned();
        }
        if self.activations.len() > 1 {
            self.release_in_turn(variables);
            self.return_to_caller(Slot::Virtual(result));
            return Some(());
        }

        if counted > MAX_INLINE_RELEASES {
            self.flush();
            let count = self.word(code.local_count.into());
            self.perform(Helper::ReleaseVariables, &[self.frame, count]);
        } else {
            self.release_in_turn(variables);
        }
        self.store_val(result.val, self.register_place(0), Type::of(types::ALL));
        let status = self.byte(Status::Returned as u8);
        self.ins().return_(&[status]);
        Some(())
    }
}
