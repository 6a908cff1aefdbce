//! Reference counts, and moving virtual registers into the frame.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{self, InstBuilder};
use howdah_bytecode::{FunctionFlags, Op};
use howdah_interp::support;
use howdah_value::offsets;

use super::Lowering;
use super::state::{Held, Owner, Place, Slot, Val};
use crate::helpers::Helper;
use crate::symbol::Symbol;
use crate::types::{self, Tags, Type};

impl Lowering<'_> {
    /// Changes a register. Guards that follow need an exit of their own.
    pub(super) fn set_slot(&mut self, register: u32, slot: Slot) {
        self.state.set(register, slot);
        self.current_exit = None;
    }

    pub(super) fn retain(&mut self, val: Val) {
        if !val.may_be_counted() {
            return;
        }
        let mut block = val.payload;
        if val.ty.may_be(types::UNCOUNTED) {
            let (is_counted, scratch) = (self.has_tags(val, !types::UNCOUNTED), self.symbol(Symbol::Scratch));
            block = self.ins().select(is_counted, block, scratch);
        }
        self.add_to(I32, Place::at(block, offsets::COUNT), 1);
    }

    /// A value with a count of its own.
    pub(super) fn own(&mut self, held: Held) -> Val {
        if held.owner != Owner::Itself {
            self.retain(held.val);
        }
        held.val
    }

    /// Gives a count of its own to each virtual value of these tags whose owner is one that `is_affected`.
    pub(super) fn own_borrowed(&mut self, tags: Tags, is_affected: impl Fn(Owner) -> bool) {
        let borrowed: Vec<_> =
            self.state.virtuals().filter(|(_, held)| held.val.ty.may_be(tags) && is_affected(held.owner)).collect();
        for (register, held) in borrowed {
            let val = self.own(held);
            self.set_slot(register, Slot::Virtual(val.owned()));
        }
    }

    /// Prepares for a register to be overwritten or moved.
    pub(super) fn own_dependents(&mut self, register: u32) {
        self.own_borrowed(types::ALL, |owner| owner == Owner::Register(register));
    }

    /// Drops a count. Values that are borrowed from the heap, but are in no register, do not survive this.
    pub(super) fn release(&mut self, held: Held) {
        let val = held.val;
        if held.owner != Owner::Itself || !val.may_be_counted() {
            return;
        }
        if val.constant.is_some() {
            self.add_to(I32, Place::at(val.payload, offsets::COUNT), -1);
            return;
        }
        let holds_others = !val.ty.is(types::UNCOUNTED | types::STR);
        self.own_borrowed(if holds_others { types::ALL } else { types::STR }, |owner| owner == Owner::Heap);
        if holds_others {
            self.state.may_need_settling = true;
            self.note_possible_death(Some(val));
        }

        let done = val.ty.may_be(types::UNCOUNTED).then(|| self.block());
        if let Some(done) = done {
            let is_counted = self.has_tags(val, !types::UNCOUNTED);
            self.leave_if(is_counted, false, done, &[]);
        }
        let remaining = self.add_to(I32, Place::at(val.payload, offsets::COUNT), -1);
        self.rarely(remaining, false, |this| this.perform(Helper::Free, &[val.payload]));
        if let Some(done) = done {
            self.jump(done, &[]);
            self.switch_to(done);
        }
    }

    /// A register's value as it is, loaded if need be.
    pub(super) fn register_val(&mut self, register: u32) -> Val {
        let slot = self.state.get(register);
        slot.val().unwrap_or_else(|| {
            let val = self.load_val(self.register_place(register), slot.ty(), None);
            self.state.set(register, slot.refined(val));
            val
        })
    }

    /// Moves a value out of its register, which is then dead.
    pub(super) fn take_register(&mut self, register: u32) -> Held {
        self.own_dependents(register);
        let held = match self.state.get(register) {
            Slot::Virtual(held) => held,
            Slot::Stored(..) => self.register_val(register).owned(),
        };
        self.set_slot(register, Slot::DEAD);
        held
    }

    /// Whether releasing a register would drop a count.
    pub(super) fn holds_count(&self, register: u32) -> bool {
        let slot = self.state.get(register);
        !slot.ty().is(types::UNCOUNTED) && !matches!(slot, Slot::Virtual(held) if held.owner != Owner::Itself)
    }

    pub(super) fn release_register(&mut self, register: u32) {
        if self.holds_count(register) {
            let held = self.take_register(register);
            self.release(held);
        } else {
            self.set_slot(register, Slot::DEAD);
        }
    }

    /// Releases a frame's variables, as [`howdah_value::heap::drop_in_turn`] does.
    pub(super) fn release_in_turn(&mut self, registers: impl Iterator<Item = u32> + Clone) {
        let may_hold_others = |this: &Self, register| !this.state.get(register).ty().is(types::UNCOUNTED | types::STR);
        let (mut threshold, mut rest) = (None, registers);
        while let Some(register) = rest.next() {
            if !self.holds_count(register) || !may_hold_others(self, register) {
                self.release_register(register);
                continue;
            }
            let held = self.take_register(register);
            if held.val.constant.is_none() {
                self.own_borrowed(types::ALL, |owner| owner == Owner::Heap);
            }
            let is_followed = rest.clone().any(|later| self.holds_count(later) && may_hold_others(self, later));
            if held.val.constant.is_some() || threshold.is_none() && !is_followed {
                self.release(held);
            } else {
                threshold = Some(self.release_down_to(held.val, threshold));
            }
        }
    }

    /// Drops a count, calls the heap if no more than `threshold` remain, and returns the threshold for the next value.
    fn release_down_to(&mut self, val: Val, threshold: Option<ir::Value>) -> ir::Value {
        self.state.may_need_settling = true;
        self.note_possible_death(Some(val));
        let threshold = threshold.unwrap_or_else(|| self.ins().iconst(I32, 0));
        let (freeing, done) = (self.cold_block(), self.block());
        if val.ty.may_be(types::UNCOUNTED) {
            let is_counted = self.has_tags(val, !types::UNCOUNTED);
            self.leave_if(is_counted, false, done, &[threshold]);
        }
        let remaining = self.add_to(I32, Place::at(val.payload, offsets::COUNT), -1);
        let is_due = self.ins().icmp(IntCC::UnsignedLessThanOrEqual, remaining, threshold);
        self.leave_if(is_due, true, freeing, &[]);
        self.jump(done, &[threshold]);
        self.switch_to(freeing);
        let next = self.call(Helper::FreeInTurn, &[val.payload]);
        let next = self.ins().ireduce(I32, next);
        self.jump(done, &[next]);
        self.switch_to(done);
        self.parameter(done, I32)
    }

    /// Puts a virtual register in the frame.
    pub(super) fn write_back(&mut self, register: u32) {
        if let Slot::Virtual(held) = self.state.get(register) {
            let val = self.own(held);
            if val.ty.is(types::OPAQUE) && self.is_header(register) {
                self.store(val.payload, self.register_place(register));
            } else {
                self.store_val(val, self.register_place(register), Type::of(types::ALL));
            }
            self.set_slot(register, Slot::Stored(val.ty, Some(val)));
            self.stored_at.insert(register, self.clock);
        }
    }

    /// Whether a register is the first of a call that the running instruction makes, and so needs no tag.
    fn is_header(&self, register: u32) -> bool {
        let instruction = self.instruction();
        matches!(instruction.op, Op::Call | Op::CallPacked) && register == self.base() + instruction.a.index()
    }

    /// Writes the rest of a header whose function is in place, and the `pc` of the caller, which is activation `depth`.
    pub(super) fn link_frame(&mut self, depth: usize, base: u32, argument_count: u32) {
        let caller = &self.activations[depth];
        let (call, caller) = (Symbol::Instr(caller.func, caller.pc), self.register_place(caller.base));
        let (call, caller_address, count) =
            (self.symbol(call), self.address_of(caller), self.word(argument_count.into()));
        self.store(call, caller.plus(support::FRAME_PC));
        self.store(caller_address, self.register_place(base).plus(support::FRAME_CALLER));
        self.store(count, self.register_place(base).plus(support::FRAME_ARGUMENT_COUNT));
    }

    /// Writes the headers of the inlined frames, up to this many.
    pub(super) fn write_frames(&mut self, count: usize) {
        for depth in self.state.written_frames..count {
            let callee = &self.activations[depth + 1];
            let (func, base, argument_count) = (callee.func, callee.base, callee.argument_count);
            let func = self.symbol(Symbol::Func(func));
            self.store(func, self.register_place(base).plus(support::FRAME_FUNC));
            self.link_frame(depth, base, argument_count);
        }
        self.state.written_frames = self.state.written_frames.max(count);
    }

    /// Completes every frame in memory, as whatever may run PHP code or throw needs.
    pub(super) fn flush(&mut self) {
        self.refuse_access();
        let virtuals: Vec<_> = self.state.virtuals().map(|(register, _)| register).collect();
        virtuals.into_iter().for_each(|register| self.write_back(register));
        self.write_frames(self.activations.len() - 1);
    }

    /// Forgets what PHP code may have changed.
    pub(super) fn after_php_code(&mut self) {
        self.calls_made += 1;
        self.state.forget_values();
        self.current_exit = None;
        let root = &self.activations[0];
        if root.func.flags.intersects(FunctionFlags::TOP_LEVEL | FunctionFlags::DYNAMIC_SCOPE) {
            for register in howdah_bytecode::HEADER_REGISTERS..root.code.body().first_temp() {
                self.state.set(register, Slot::stored(Type::of(types::VARIABLE)));
            }
        }
    }
}
