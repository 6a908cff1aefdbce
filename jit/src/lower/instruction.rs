//! Chooses how each instruction is lowered.

use cranelift_codegen::ir::condcodes::IntCC;
use howdah_bytecode::{Op, Role};

use super::Lowering;
use super::flow::Condition;
use super::operands::Which;
use super::state::{Owner, Slot};
use crate::exit::Reason;
use crate::helpers::Helper;
use crate::types;

impl Lowering<'_> {
    /// Lowers the running instruction, up to the edges that leave it.
    pub(super) fn lower_instruction(&mut self) {
        self.clock += 1;
        if self.plan.is_stressed && self.clock.is_multiple_of(3) {
            let (fails, exit) = (self.call(Helper::Stress, &[]), self.exit_block(Reason::Stress, self.pc()));
            self.leave_if(fails, true, exit, &[]);
        }
        self.watch_sampler();
        (self.current_exit, self.array_to_store) = (None, None);
        let site = self.code().profile.sites().map(|sites| &sites[self.pc() as usize]);
        let is_known = site.is_some_and(|site| !site.is_unpredictable.get())
            && self.feedback().facts.contains(howdah_interp::profile::Facts::REACHED);
        let op = self.instruction().op;
        if !is_known || self.specialise().is_none() {
            self.lower_generally();
        }
        (self.activation_mut().arranged, self.activation_mut().scratch) = (None, None);
        self.note_effects(op);
    }

    /// `None` leaves the instruction to its general form. That must be decided before its first effect.
    fn specialise(&mut self) -> Option<()> {
        let instruction = self.instruction();
        if matches!(instruction.op.roles()[0], Role::Dst | Role::OptDst) && instruction.op != Op::Yield {
            self.destination = self.prepare(self.operand(Which::A))?;
        }
        match instruction.op {
            Op::Move => {
                let value = self.peek(Which::B)?;
                let value = self.take(instruction.b, value);
                self.produce(value)
            }
            Op::Free => {
                self.release_register(self.register(instruction.b));
                self.proceed()
            }
            Op::CheckThis => self.guard_register(self.this_register(), types::OBJECT).and_then(|_| self.proceed()),
            Op::Add
            | Op::Sub
            | Op::Mul
            | Op::Div
            | Op::Mod
            | Op::BitAnd
            | Op::BitOr
            | Op::BitXor
            | Op::Shl
            | Op::Shr => self.binary(),
            Op::Pow => self.power(),
            Op::BitNot => self.bit_not(),
            Op::Cast => self.cast(),
            Op::Step => self.step(),
            Op::Concat => self.concat(),
            Op::Join => self.join_strings(),
            Op::Not | Op::Equal | Op::Identical | Op::Less | Op::LessEqual => self.test(),
            Op::JumpIf | Op::JumpEqual | Op::JumpIdentical | Op::JumpLess | Op::JumpLessEqual => self.branch(),
            Op::Magic if instruction.x == howdah_bytecode::op::Magic::Asserting as u8 => self.is_asserting(),
            Op::Spaceship => self.spaceship(),
            Op::InstanceOf => self.instance_of(),
            Op::ClassName if !instruction.b.is_const() => self.class_name(),
            Op::Switch => self.switch(),
            Op::GetDim | Op::GetProp | Op::ReadPath | Op::SendPath => self.read_path(),
            Op::GetConst => self.global_constant(),
            Op::GetClassConst => self.class_constant(),
            Op::SetPath => self.set_path(),
            Op::UpdatePath | Op::StepPath => self.update_path(),
            Op::UnsetPath => self.unset_path(),
            Op::NewList | Op::NewRecord => self.new_array(),
            Op::NewArray => self.start_array(),
            Op::ArrayAdd => self.add_to_array(),
            Op::RefPath => self.reference_path(),
            Op::BindRef => {
                self.guard_register(self.register(instruction.b), types::REF).filter(|_| instruction.b.is_temp())?;
                let mut reference = self.take_register(self.register(instruction.b));
                self.rebind(self.register(instruction.a), &mut reference);
                self.proceed()
            }
            Op::BindStatic => {
                let cell =
                    Some(&self.code().cells[instruction.c.index() as usize]).filter(|_| !self.func().is_closure())?;
                let mut variable = self.cell_value(cell)?;
                self.rebind(self.register(instruction.b), &mut variable);
                self.goto(instruction.a.index());
                Some(())
            }
            Op::JumpIfByRef => {
                self.guard_by_value(self.base() + instruction.b.index(), u64::MAX).then(|| self.goto(self.next_pc()))
            }
            Op::CheckParam => {
                let val = self.guard_register(self.register(instruction.a), types::VALUE)?;
                let check =
                    self.code().checks.get((instruction.a.index() - howdah_bytecode::HEADER_REGISTERS) as usize)?;
                self.guard_type(val, check, 0).filter(|checked| checked.payload == val.payload)?;
                self.proceed()
            }
            Op::IterInit => self.start_iteration(),
            Op::IterNext => self.next_iteration(),
            Op::IterFree => self.finish_iteration(),
            Op::JumpIfFunction => {
                self.assume_no_function(self.name(instruction.b)?)?;
                self.proceed()
            }
            Op::InitCall => self.init_function(),
            Op::InitMethod => self.init_method(),
            Op::InitStatic => self.init_static(),
            Op::InitDynamic => self.init_closure(),
            Op::New => self.new_object(),
            Op::Call => self.specialise_call(),
            Op::CallPacked => self.specialise_packed_call(),
            Op::SpreadArgs => self.spread(),
            Op::Yield => self.suspend(),
            Op::Intrinsic => self.intrinsic(),
            Op::Default | Op::JumpIfPassed => self.default(),
            Op::CheckReturn => self.check_return(),
            Op::Return => self.leave(),
            Op::EndFinally => {
                let state = self.guard_register(self.register(instruction.a) + 1, types::INT)?;
                self.guard_compare(IntCC::SignedGreaterThanOrEqual, state.payload, 0);
                self.proceed()
            }
            _ => None,
        }
    }

    /// A `Default` or a `JumpIfPassed`.
    fn default(&mut self) -> Option<()> {
        let instruction = self.instruction();
        let is_jump = instruction.op == Op::JumpIfPassed;
        let register = self.register(if is_jump { instruction.b } else { instruction.a });
        let ty = self.state.get(register).ty();
        let is_missing = if ty.is(types::UNDEF) || !ty.may_be(types::UNDEF) {
            Condition::Known(ty.is(types::UNDEF))
        } else {
            let val = self.register_val(register);
            Condition::Dynamic(self.has_tags(val, types::UNDEF))
        };
        self.fork(is_missing, |this, is_missing| {
            this.narrow_register(register, if is_missing { types::UNDEF } else { !types::UNDEF });
            if let Some(default) = this.constant(instruction.b).filter(|_| is_missing) {
                let mut default = this.literal(default).borrowed_from(Owner::Immortal);
                this.rebind(register, &mut default);
            }
            this.goto(if is_jump && !is_missing { instruction.a.index() } else { this.next_pc() });
        });
        Some(())
    }

    /// Notes that a branch has shown a register to have one of these tags.
    pub(super) fn narrow_register(&mut self, register: u32, tags: types::Tags) {
        let slot = self.state.get(register);
        match slot.val() {
            _ if !slot.ty().may_be(tags) => {}
            Some(val) => {
                let narrowed = self.narrowed(val, tags);
                self.state.learn(val, narrowed);
            }
            None => self.state.set(register, Slot::stored(slot.ty().with_tags(slot.ty().tags & tags))),
        }
    }
}
