//! The two ways into machine code: a call, and an instruction that the interpreter has reached.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use howdah_bytecode::{FunctionFlags, HEADER_REGISTERS};
use howdah_interp::{FramePtr, Func, support};
use howdah_value::{Tag, Value, offsets};

use super::state::{Owner, Place, Slot, Val};
use super::{Activation, Lowering, inline};
use crate::exit::Reason;
use crate::tiering::Start;
use crate::types::{self, Type};

/// What a function's `$this` register holds once it has been entered.
pub(super) fn receiver_type(func: &Func) -> Type {
    match func.scope {
        _ if func.flags.intersects(FunctionFlags::CLOSURE | FunctionFlags::TOP_LEVEL | FunctionFlags::INITIALIZER) => {
            Type::of(types::OBJECT | types::OPAQUE | types::UNDEF)
        }
        Some(_) if func.is_static() => Type::of(types::OPAQUE),
        Some(class) => Type::instance_of(class),
        None => Type::of(types::UNDEF),
    }
}

impl Lowering<'_> {
    pub(super) fn activate(&mut self, func: &'static Func, base: u32, argument_count: u32) {
        let code = self.vm.link(func);
        self.activations.push(Activation {
            func,
            code,
            base,
            pc: 0,
            argument_count,
            arranged: None,
            scratch: None,
            waiting: Default::default(),
            returned: Vec::new(),
        });
    }

    pub(super) fn lower_root(&mut self, frame: FramePtr) {
        self.activate(frame.func, 0, 0);
        let pc = self.plan.start.pc();
        self.activation_mut().pc = pc;
        match self.plan.start {
            Start::Call => {
                self.exit_reason = Some(Reason::Arguments);
                if self.enter_call().is_none() {
                    return self.exit(Reason::Arguments, 0);
                }
            }
            Start::At(_) => {
                self.exit_reason = Some(Reason::LoopEntry);
                self.enter_running(frame);
            }
        }
        (self.exit_reason, self.current_exit) = (None, None);
        self.lower_from(pc);
    }

    /// Takes over a frame in the middle. A loop runs best if it knows its variables' types from the start.
    fn enter_running(&mut self, frame: FramePtr) {
        let (body, pc) = (self.code().body(), self.pc());
        self.state.set(self.this_register(), Slot::stored(receiver_type(self.func())));
        let temps = self.code().live_temps().before(pc).unwrap_or_default();
        (HEADER_REGISTERS..body.first_temp())
            .for_each(|register| self.state.set(register, Slot::stored(Type::of(types::VARIABLE))));
        temps.iter().for_each(|&register| self.state.set(register, Slot::stored(Type::of(types::ALL))));

        let resumes = pc > 0 && super::general::suspends(body.code[pc as usize - 1].op);
        self.first_compiled = if resumes { 0 } else { pc };
        if pc > 0 && !resumes && self.plan.trusts_entry {
            let in_loop = self.registers_in_loop(pc);
            for register in (HEADER_REGISTERS..body.first_temp())
                .filter(|register| in_loop.contains(register))
                .chain(temps.iter().copied())
            {
                // SAFETY: locals and live temporaries hold values.
                let tag = unsafe { frame.register_mut(register) }.tag();
                if matches!(tag, Tag::Int | Tag::Float | Tag::Array | Tag::Str | Tag::Ref) {
                    self.guard_register(register, types::bit(tag));
                }
            }
        }
    }

    /// The registers that the loop which starts at an instruction reads before it first writes them.
    fn registers_in_loop(&self, start: u32) -> Vec<u32> {
        use howdah_bytecode::Role;
        let code = &self.code().body().code;
        let closes = |instruction: &howdah_bytecode::Instruction| {
            instruction.op.roles()[0] == Role::Target && instruction.a.index() == start
        };
        let end = code.iter().rposition(closes).unwrap_or(0).max(start as usize);
        let (mut read, mut written) = (Vec::new(), Vec::new());
        for (role, operand) in
            code[start as usize..=end].iter().flat_map(|instruction| instruction.operands().into_iter().rev())
        {
            match (role, operand.register()) {
                (Role::Dst | Role::OptDst, Some(register)) => written.push(register),
                (Role::Src | Role::OptSrc | Role::Local, Some(register)) if !written.contains(&register) => {
                    read.push(register)
                }
                _ => {}
            }
        }
        read
    }

    /// Does all that entering the function takes, or declines the call before it has changed anything that matters.
    fn enter_call(&mut self) -> Option<()> {
        let (func, code) = (self.func(), self.code());
        let count = self.load_count(self.frame, support::FRAME_ARGUMENT_COUNT);
        if func.required > 0 {
            self.guard_compare(IntCC::UnsignedGreaterThanOrEqual, count, func.required.into());
        }

        if func.surplus_keeper().is_none() {
            self.divert_surplus(count);
        }

        let end = self.address_of(self.register_place(code.registers + inline::MAX_REGISTERS));
        let (limit, native_limit) = (
            self.load_word(self.machine, support::VM_STACK_LIMIT),
            self.load_word(self.machine, support::VM_NATIVE_LIMIT),
        );
        let fits = self.ins().icmp(IntCC::UnsignedLessThanOrEqual, end, limit);
        self.guard(fits, true);
        let native = self.ins().get_stack_pointer(I64);
        let fits = self.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, native, native_limit);
        self.guard(fits, true);

        for index in 0..func.param_count {
            self.accept_parameter(index, count)?;
        }
        self.clear_locals();
        self.state.set(self.this_register(), Slot::stored(receiver_type(func)));
        if func.is_closure() {
            let closure = self.load_val(self.register_place(self.this_register()), Type::of(types::OBJECT), None);
            self.unpack_closure(closure.owned())?;
            self.flush();
        }
        Some(())
    }

    /// Leaves a call with more arguments than parameters to a helper, which comes back without those.
    fn divert_surplus(&mut self, count: cranelift_codegen::ir::Value) {
        let has_surplus = self.compare_with(IntCC::UnsignedGreaterThan, count, self.func().param_count.into());
        let cold = self.cold_block();
        self.leave_if(has_surplus, true, cold, &[]);
        let rest = self.current_block();
        self.switch_to(cold);
        let status = self.call(crate::helpers::Helper::CallWithoutSurplus, &[self.machine, self.frame]);
        self.ins().return_(&[status]);
        self.switch_to(rest);
    }

    /// Moves surplus arguments to the local that keeps them, and makes the other locals undefined.
    fn clear_locals(&mut self) {
        let (func, end) = (self.func(), self.code().body().first_temp());
        let first = HEADER_REGISTERS + func.param_count;
        let keeper = func.surplus_keeper().map(|local| HEADER_REGISTERS + local);
        let undefined = self.literal(&Value::UNDEF);
        if keeper.is_some() {
            let failure = self.failure();
            let fits = self.call(crate::helpers::Helper::ArrangeLocals, &[self.frame]);
            self.leave_if(fits, false, failure, &[]);
        } else {
            (first..end)
                .for_each(|register| self.store_val(undefined, self.register_place(register), Type::of(types::ALL)));
        }
        (first..end).for_each(|register| self.state.set(register, Slot::Stored(undefined.ty, Some(undefined))));
        keeper.into_iter().for_each(|register| self.state.set(register, Slot::stored(Type::of(types::ARRAY))));
    }

    fn accept_parameter(&mut self, index: u32, count: cranelift_codegen::ir::Value) -> Option<()> {
        let (func, register) = (self.func(), HEADER_REGISTERS + index);
        let (place, check) = (self.register_place(register), self.code().checks.get(index as usize));
        let missing = if index < func.required { 0 } else { types::UNDEF };
        if missing != 0 {
            let (is_passed, tag, undefined) = (
                self.compare_with(IntCC::UnsignedGreaterThan, count, index.into()),
                self.load_tag(place),
                self.byte(Tag::Undef as u8),
            );
            let tag = self.ins().select(is_passed, tag, undefined);
            self.store(tag, place.plus(offsets::VALUE_TAG));
        }
        if func.takes_reference(index) {
            self.state.set(register, Slot::stored(Type::of(types::VALUE | types::REF | missing)));
            let reference = self.guard_register(register, types::REF | missing)?;
            let Some(check) = check.filter(|check| check.is_declared()) else { return Some(()) };
            let (inner, zero) = (
                self.address_of(Place::at(reference.payload, offsets::REF_VALUE)),
                self.symbol(crate::symbol::Symbol::Undefined),
            );
            let is_passed = self.has_tags(reference, types::REF);
            let inner = self.ins().select(is_passed, inner, zero);
            return self.guard_referent(Place::at(inner, 0), check, missing);
        }
        self.state.set(register, Slot::stored(Type::of(types::VALUE | missing)));
        let Some(check) = check else { return Some(()) };
        if check.tags | missing == types::FLOAT {
            // Integers are the exception here, and are widened out of line.
            let tag = self.load_tag(place);
            let (is_float, failure) = (self.tag_is_in(tag, types::FLOAT, types::VALUE), self.failure());
            self.rarely(is_float, false, |this| {
                let is_int = this.tag_is_in(tag, types::INT, types::VALUE);
                this.leave_if(is_int, false, failure, &[]);
                let int = this.load_val(place, Type::of(types::INT), None);
                let float = Val::new(Tag::Float, this.float_of(int));
                this.store_val(float, place, int.ty);
            });
            self.state.set(register, Slot::stored(Type::of(types::FLOAT)));
            return Some(());
        }
        let val = self.guard_register(register, check.tags | Type::declared_tags(check) & types::OBJECT | missing)?;
        self.guard_type(val, check, missing).map(drop)
    }

    /// Moves a closure from the header to its own local, and borrows `$this` and the captures from it.
    pub(super) fn unpack_closure(&mut self, closure: super::state::Held) -> Option<()> {
        let (func, parts) = (self.func(), support::ClosureOffsets::get());
        let keeper = self.base() + func.closure_register();
        let owner = if closure.owner == Owner::Itself { Owner::Register(keeper) } else { closure.owner };
        self.set_slot(keeper, Slot::Virtual(closure));
        let this = self.load_val(Place::at(closure.val.payload, parts.this), receiver_type(func), None);
        self.set_slot(self.this_register(), Slot::Virtual(this.borrowed_from(owner)));

        let captures = self.load_word(closure.val.payload, parts.captures);
        let values = self.load_word(captures, offsets::ARRAY_VALUES);
        for index in 0..func.declaration.captures {
            let mut capture =
                self.load_val(Place::at(values, index as usize * size_of::<Value>()), Type::of(types::ALL), None);
            let (is_skipped, undefined) = (self.has_tags(capture, types::OPAQUE), self.byte(Tag::Undef as u8));
            capture.tag = Some(self.ins().select(is_skipped, undefined, capture.tag?));
            capture.ty = Type::of(types::VARIABLE);
            self.set_slot(keeper - func.declaration.captures + index, Slot::Virtual(capture.borrowed_from(owner)));
        }
        Some(())
    }
}
