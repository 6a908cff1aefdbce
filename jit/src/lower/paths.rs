//! Paths, and reading along them.

use std::mem::offset_of;

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::types::I64;
use howdah_bytecode::op::ReadMode;
use howdah_bytecode::{FunctionFlags, HEADER_REGISTERS, Op};
use howdah_interp::Instr;
use howdah_interp::profile::{Facts, Seen};
use howdah_interp::support;
use howdah_value::{Array, Tag, Value};

use super::Lowering;
use super::elements::KEY;
use super::members::Member;
use super::operands::{Use, Which};
use super::state::{Held, Owner, Place, Val};
use crate::helpers::Helper;
use crate::symbol::Symbol;
use crate::types::{self, Type};

pub(super) const NOTHING: types::Tags = types::NULL | types::UNDEF;

/// One step of a path: its opcode, the index of its feedback, and its key or name.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) op: Op,
    pub(super) pc: u32,
    pub(super) key: Use,
}

impl Lowering<'_> {
    /// The running instruction's steps, if fast paths were enough for all.
    pub(super) fn steps(&self) -> Option<Vec<Step>> {
        self.steps_to_accessor().filter(|(_, last)| last.is_none()).map(|(steps, _)| steps)
    }

    /// As [`Self::steps`], but the last is set apart if fast paths were not enough for it.
    pub(super) fn steps_to_accessor(&self) -> Option<(Vec<Step>, Option<Step>)> {
        let step = |op, pc, which| Step { op, pc, key: self.use_at(pc, which) };
        let mut steps: Vec<_> = match self.instruction().op {
            Op::GetDim => vec![step(Op::Dim, self.pc(), Which::C)],
            Op::GetProp => vec![step(Op::Prop, self.pc(), Which::C)],
            _ => self.extensions().map(|pc| step(self.code().body().code[pc as usize].op, pc, Which::B)).collect(),
        };

        let is_unusual = |step: &Step| self.feedback_at(step.pc).facts.contains(Facts::UNUSUAL);
        let last = steps.pop_if(|step| is_unusual(step) && matches!(step.op, Op::Prop | Op::Dim | Op::Append));
        // The variables of top-level code may be the global ones, and what is known of them would go stale.
        let is_alias =
            |step: &Step| step.op == Op::Global && self.activations[0].func.flags.contains(FunctionFlags::TOP_LEVEL);
        (!steps.iter().any(|step| is_unusual(step) || is_alias(step))).then_some((steps, last))
    }

    pub(super) fn key(&mut self, step: Step) -> Option<Val> {
        self.peek_allowing(step.key, 0).map(|key| key.val).filter(|key| key.ty.is(KEY))
    }

    /// Whether the call at a register takes none of these arguments by reference, which is then guarded if need be.
    pub(super) fn guard_by_value(&mut self, window: u32, arguments: u64) -> bool {
        if let Some(func) = self.known_callee(window) {
            return func.by_reference & arguments == 0;
        }
        if self.feedback().facts.contains(Facts::UNUSUAL) {
            return false;
        }
        let func = self.callee_address(window);
        let by_reference = self.load_word(func, support::FUNC_BY_REFERENCE);
        let own = self.ins().band_imm_s(by_reference, arguments as i64);
        self.guard(own, false);
        true
    }

    fn read_member(&mut self, member: &Member, seen: Seen) -> Option<Held> {
        let val = match self.known_field(member.place) {
            Some(val) => self.guard_tags(val, types::VALUE)?,
            None => {
                let known = self.member_type(member);
                let val = self.load_seen(member.place, known, seen, 0)?;
                if !seen.has_reference() && member.place.offset != 0 {
                    self.state.fields.push((member.place, val));
                }
                val
            }
        };
        Some(val.borrowed_from(Owner::Heap))
    }

    /// The slot of a `Global` step's variable, which may have been unset.
    pub(super) fn global_place(&mut self, step: Step) -> Place {
        let (instr, failure) = (self.symbol(Symbol::Instr(self.func(), step.pc)), self.failure());
        let cached = |this: &mut Self, other| {
            let (own, current) =
                (this.load_word(instr, offset_of!(Instr, key)), this.load_word(this.machine, support::VM_GLOBAL_EPOCH));
            let is_current = this.equal(own, current);
            this.leave_if(is_current, false, other, &[]);
            this.load_word(instr, offset_of!(Instr, data))
        };
        let slot = self.either(I64, cached, |this| {
            let slot = this.call(Helper::FindGlobal, &[this.machine, instr]);
            this.leave_if(slot, false, failure, &[]);
            slot
        });
        Place::at(slot, 0)
    }

    /// `missing` is the tag of what is undefined if that is allowed, else nothing.
    fn read_step(&mut self, container: Option<Val>, step: Step, missing: types::Tags) -> Option<Held> {
        let feedback = self.feedback_at(step.pc);
        match (step.op, container) {
            (Op::StaticProp, _) => {
                self.static_member(step.pc).and_then(|member| self.read_member(&member, feedback.result))
            }
            (Op::Global, _) => {
                let place = self.global_place(step);
                Some(self.load_seen(place, Type::of(types::VARIABLE), feedback.result, 0)?.borrowed_from(Owner::Heap))
            }
            (Op::Prop, Some(object)) => {
                let (name, object) = (self.name(step.key.operand)?, self.guard_tags(object, types::OBJECT)?);
                if feedback.facts.contains(Facts::DYNAMIC) {
                    let place = self.dynamic_member(step.pc, object, name)?;
                    return Some(
                        self.load_seen(place, Type::of(types::VARIABLE), feedback.result, 0)?
                            .borrowed_from(Owner::Heap),
                    );
                }
                let member = self.member(step.pc, object, name)?;
                self.read_member(&member, feedback.result)
            }
            (Op::Dim, Some(string))
                if string.ty.is(types::STR) && (self.instruction().op != Op::GetDim || self.instruction().x == 0) =>
            {
                let offset = self.key(step).filter(|offset| offset.ty.is(types::INT))?;
                let may_miss = feedback.result.tags() & types::UNDEF != 0;
                (!may_miss || missing != 0).then(|| self.byte_at(string, offset, may_miss))
            }
            (Op::Dim, Some(container)) => {
                let nothing = if missing != 0 { types::NULL | types::UNDEF } else { 0 };
                let (container, key) = (self.guard_tags(container, types::ARRAY | nothing)?, self.key(step)?);
                // Looking into nothing is looking into the empty array.
                let mut array = container.payload;
                if container.ty.may_be(nothing) {
                    let (is_array, empty) =
                        (self.has_tags(container, types::ARRAY), self.literal(&Array::new().into()));
                    array = self.ins().select(is_array, array, empty.payload);
                }
                Some(self.read_element(array, key, &feedback, missing)?.borrowed_from(Owner::Heap))
            }
            _ => None,
        }
    }

    /// A `GetDim`, `GetProp`, `ReadPath` or `SendPath`.
    pub(super) fn read_path(&mut self) -> Option<()> {
        let (instruction, (steps, accessor)) = (self.instruction(), self.steps_to_accessor()?);
        let mode =
            if instruction.op == Op::ReadPath { ReadMode::ALL[usize::from(instruction.x)] } else { ReadMode::Read };
        if instruction.op == Op::SendPath {
            let (window, position) =
                (self.base() + instruction.c.index(), instruction.a.index() - instruction.c.index() - HEADER_REGISTERS);
            if !self.guard_by_value(window, 1 << position.min(63)) {
                return self.known_callee(window).and_then(|_| self.reference_path());
            }
        }
        let missing = if mode == ReadMode::Read { 0 } else { types::UNDEF };
        let mut current =
            if instruction.b.is_none() { None } else { Some(self.peek_allowing(self.operand(Which::B), missing)?) };
        for step in steps {
            current = Some(self.read_step(current.map(|held| held.val), step, missing)?);
        }
        let mut result = current?;
        if let Some(step) = accessor {
            result = self.read_through_accessor(step, result.val, mode)?;
            if step.op == Op::Dim && mode == ReadMode::Isset {
                return self.produce(result);
            }
        }
        let outcome = match mode {
            ReadMode::Isset => self.is_of(result.val, !(types::NULL | types::UNDEF)),
            ReadMode::Empty => self.truth(result.val).map(|truth| self.negated(truth))?,
            ReadMode::Read | ReadMode::Quiet => {
                result.val = self.undefined_to_null(result.val);
                return self.produce(result);
            }
        };
        let result = self.condition_val(outcome);
        self.produce(result.owned())
    }

    /// A `SetPath` whose last step calls a method.
    pub(super) fn set_through_accessor(&mut self, steps: Vec<Step>, last: Step) -> Option<()> {
        let value = self.peek(Which::C)?.val;
        let mut object = if self.instruction().b.is_none() { None } else { Some(self.peek(Which::B)?.val) };
        for step in steps {
            (step.op != Op::Append).then_some(())?;
            object = Some(self.read_step(object, step, 0).filter(|held| held.val.ty.is(types::OBJECT))?.val);
        }
        self.write_through_accessor(last, object?, value)
    }

    fn undefined_to_null(&mut self, val: Val) -> Val {
        if val.ty.is(types::NULL | types::UNDEF) {
            return self.literal(&Value::NULL);
        }
        let Some(tag) = val.tag.filter(|_| val.ty.may_be(types::UNDEF)) else { return val };
        let null = self.byte(Tag::Null as u8);
        Val {
            ty: val.ty.with_tags(val.ty.tags & !types::UNDEF | types::NULL),
            tag: Some(self.ins().umax(tag, null)),
            ..val
        }
    }
}
