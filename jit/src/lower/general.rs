//! An instruction's general form: a call of the interpreter's handler, with every frame complete in memory.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self, InstBuilder, JumpTableData};
use howdah_bytecode::op::Cast;
use howdah_bytecode::{FunctionFlags, Instruction, Op, Operand, Role};
use howdah_interp::{Instr, Status};

use super::flow::Condition;
use super::state::{Place, Slot};
use super::{Edge, Lowering};
use crate::helpers::Returns;
use crate::symbol::Symbol;
use crate::types::{self, Type};

/// Whether the frame is left for a generator, and goes on later in other code.
pub(super) fn suspends(op: Op) -> bool {
    matches!(op, Op::Yield | Op::YieldFrom | Op::CreateGenerator)
}

/// What an instruction may leave in its destination.
fn result_type(instruction: &Instruction) -> Type {
    Type::of(match instruction.op {
        Op::Concat | Op::Join | Op::ClassName | Op::ObjectClassName => types::STR,
        Op::Not | Op::Equal | Op::Identical | Op::Less | Op::LessEqual | Op::InstanceOf => types::BOOL,
        Op::Spaceship | Op::BeginSilence => types::INT,
        Op::NewList | Op::NewRecord | Op::NewArray => types::ARRAY,
        Op::MakeClosure | Op::MakeCallable | Op::Clone => types::OBJECT,
        Op::FetchClass | Op::AnonymousClass => types::OPAQUE,
        Op::RefPath => types::REF,
        Op::Cast => match Cast::ALL[usize::from(instruction.x)] {
            Cast::Bool => types::BOOL,
            Cast::Int => types::INT,
            Cast::Float => types::FLOAT,
            Cast::String => types::STR,
            Cast::Array => types::ARRAY,
            Cast::Object => types::OBJECT,
            Cast::Part => types::STR | types::INT,
        },
        Op::InitCall | Op::InitMethod | Op::InitStatic | Op::InitDynamic => {
            types::OBJECT | types::OPAQUE | types::UNDEF
        }
        Op::New => types::OBJECT,
        Op::Move | Op::SendPath | Op::IterInit | Op::IterNext => types::VALUE | types::REF,
        _ => types::VALUE,
    })
}

impl Lowering<'_> {
    /// Calls the running instruction's handler, which returns a word or a status.
    fn call_handler(&mut self, returns: Returns) -> ir::Value {
        let op = self.instruction().op;
        self.flush();
        if self.statistics.is_detailed {
            let counter =
                self.symbol(Symbol::Counter(self.func(), self.pc(), self.statistics.counter(self.func(), self.pc())));
            self.add_to(I64, Place::at(counter, 0), 1);
        }
        let instr = self.symbol(Symbol::Instr(self.func(), self.pc()));
        let frame = self.address_of(self.register_place(self.base()));
        let result = self
            .call_symbol(Symbol::Handler(op), &[self.machine, frame, instr], returns)
            .expect("handlers return something");
        self.after_php_code();
        result
    }

    /// Passes any status but `Returned` up.
    pub(super) fn check_status(&mut self, status: ir::Value) {
        let tail = self.status_tail();
        self.leave_if(status, true, tail, &[status]);
    }

    pub(super) fn lower_generally(&mut self) {
        let instruction = self.instruction();
        match instruction.op {
            Op::Jump => self.goto(instruction.a.index()),
            Op::Call => self.call_entry(None),
            Op::CallPacked => {
                let status = self.call_handler(Returns::Byte);
                self.check_status(status);
                self.finish_call(Type::of(types::VALUE), true);
            }
            Op::Return if self.activations.len() > 1 => {
                let status = self.call_handler(Returns::Byte);
                self.check_status(status);
                self.return_to_caller(Slot::stored(Type::of(types::VALUE)));
            }
            Op::Return | Op::GeneratorReturn | Op::Yield | Op::YieldFrom | Op::CreateGenerator => {
                let status = self.call_handler(Returns::Byte);
                self.ins().return_(&[status]);
            }
            _ => self.run_handler(),
        }
    }

    fn run_handler(&mut self) {
        let instruction = self.instruction();
        let offset = self.call_handler(Returns::Word);
        let (tail, unwind) = (self.status_tail(), self.byte(Status::Unwind as u8));
        if instruction.op.is_terminator() {
            return self.jump(tail, &[unwind]);
        }
        let threw = self.compare_with(IntCC::Equal, offset, howdah_interp::support::THREW as i64);
        self.leave_if(threw, true, tail, &[unwind]);
        self.forget_operands();

        let mut targets = self.code().body().jump_targets(self.pc());
        match targets[..] {
            [] => {
                self.note_results();
                self.goto(self.next_pc());
            }
            [target] => {
                let is_taken = self.compare_with(IntCC::Equal, offset, self.offset_to(target));
                self.fork(Condition::Dynamic(is_taken), |this, is_taken| {
                    if is_taken || instruction.op != Op::IterNext {
                        this.note_results();
                    }
                    this.goto(if is_taken { target } else { this.next_pc() });
                });
            }
            _ => {
                targets.push(self.next_pc());
                self.jump_by_offset(offset, &targets, self.next_pc());
            }
        }
    }

    fn offset_to(&self, target: u32) -> i64 {
        (i64::from(target) - i64::from(self.pc())) * size_of::<Instr>() as i64
    }

    /// Goes to the target that lies at a byte offset from the running instruction, or else to `default`.
    pub(super) fn jump_by_offset(&mut self, offset: ir::Value, targets: &[u32], default: u32) {
        let (first, last) =
            (targets.iter().copied().min().unwrap_or(default), targets.iter().copied().max().unwrap_or(default));
        let from_first = -self.offset_to(first);
        let index = self.ins().iadd_imm_s(offset, from_first);
        let index = self.ins().ushr_imm_s(index, i64::from(size_of::<Instr>().ilog2()));
        let mut table = vec![default; (last - first + 1) as usize];
        targets.iter().for_each(|&target| table[(target - first) as usize] = target);
        self.jump_by_table(index, &table, default);
    }

    /// Goes to the instruction at an index in the table, or else to `default`.
    pub(super) fn jump_by_table(&mut self, index: ir::Value, table: &[u32], default: u32) {
        let mut blocks = std::collections::BTreeMap::new();
        let mut edge_to = |this: &mut Self, pc: u32| {
            let block = *blocks.entry(pc).or_insert_with(|| this.block());
            this.cursor.func.dfg.block_call(block, &[])
        };
        let (default, calls): (_, Vec<_>) =
            (edge_to(self, default), table.iter().map(|&pc| edge_to(self, pc)).collect());
        let table_ref = self.cursor.func.create_jump_table(JumpTableData::new(default, &calls));
        let limit = self.word(table.len() as i64);
        let index = self.ins().umin(index, limit);
        let index = self.ins().ireduce(I32, index);
        self.ins().br_table(index, table_ref);
        let state = self.state.clone();
        for (pc, block) in blocks {
            self.resume(Edge { block, state: state.clone() });
            self.goto(pc);
        }
    }

    /// Notes what a handler does to its operands.
    fn forget_operands(&mut self) {
        let (group, base) = (self.code().body().group(self.pc()), self.base());
        let head = &group[0];
        howdah_bytecode::consumed_temps(group, |register| self.state.set(base + register, Slot::DEAD));
        let writes_base = matches!(
            head.op,
            Op::SetPath | Op::UpdatePath | Op::StepPath | Op::RefPath | Op::BindPath | Op::UnsetPath | Op::SendPath
        );
        let changed =
            head.operands().into_iter().enumerate().filter(|&(position, (role, operand))| match (role, position) {
                _ if operand.is_temp() || operand == Operand::THIS => false,
                (Role::Local, _) => true,
                (Role::Held, _) => head.op == Op::CheckReturn,
                (_, 1) => writes_base || head.op == Op::Intrinsic,
                (_, 2) => head.op == Op::SpreadArgs,
                _ => false,
            });
        for register in changed.filter_map(|(_, (_, operand))| operand.register()) {
            let ty = self.state.get(base + register).ty();
            let keeps_type = writes_base && head.n > 0 && ty.is(types::OBJECT | types::ARRAY);
            self.state.set(base + register, Slot::stored(if keeps_type { ty } else { Type::of(types::VARIABLE) }));
        }
        if matches!(head.op, Op::IterNext) {
            self.state.set(base + head.b.index() + 1, Slot::stored(Type::of(types::INT)));
        }
        if matches!(head.op, Op::ArrayAdd | Op::ArraySpread | Op::SpreadArgs) {
            self.state.set(base + head.a.index(), Slot::stored(Type::of(types::ARRAY)));
        }
    }

    /// Notes what a handler has defined.
    fn note_results(&mut self) {
        let (group, base) = (self.code().body().group(self.pc()), self.base());
        let ty = result_type(&group[0]);
        if group[0].op.roles()[0] == Role::Window {
            // The header's first register may have held a function that was known.
            (0..2).for_each(|index| self.state.set(base + group[0].a.index() + index, Slot::DEAD));
        }
        howdah_bytecode::defined_temps(group, |register| self.state.set(base + register, Slot::stored(ty)));
        // The handler has also run the old value's destructor, which can have assigned a global variable again.
        if self.func().flags.contains(FunctionFlags::TOP_LEVEL) {
            return;
        }
        for (role, operand) in group.iter().flat_map(Instruction::operands) {
            if let (Role::Dst | Role::OptDst, Some(register), false) = (role, operand.register(), operand.is_temp()) {
                let was = self.state.get(base + register).ty();
                let tags = if was.is(types::REF) { types::REF } else { ty.tags & !types::REF | was.tags & types::REF };
                self.state.set(base + register, Slot::stored(Type::of(tags)));
            }
        }
    }
}
