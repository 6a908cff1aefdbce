//! Control flow, and which temporaries are live where. The unwinder, the verifier and the JIT all read it from here.

use smallvec::SmallVec;

use crate::op::CallResult;
use crate::{Body, HEADER_REGISTERS, HandlerKind, Instruction, Op, OperandKind, Role};

impl Body {
    /// The instruction at `pc` together with its extensions.
    #[inline]
    pub fn group(&self, pc: u32) -> &[Instruction] {
        let pc = pc as usize;
        &self.code[pc..=pc + usize::from(self.code[pc].n)]
    }

    /// Where the instruction at `pc` may jump. Falling through and throwing are left out.
    pub fn jump_targets(&self, pc: u32) -> SmallVec<[u32; 2]> {
        let instruction = &self.code[pc as usize];
        let mut targets = match instruction.op {
            Op::Switch => self.jump_tables[instruction.c.index() as usize].targets().into(),
            _ => SmallVec::new(),
        };
        if instruction.op.roles()[0] == Role::Target {
            targets.push(instruction.a.index());
        }
        targets
    }
}

/// Calls `each` with the temporaries that an instruction and its extensions consume, whether or not it throws.
#[inline]
pub fn consumed_temps(group: &[Instruction], mut each: impl FnMut(u32)) {
    let head = &group[0];
    let window = head.a.index();
    let callee = window + HEADER_REGISTERS - 1;
    match head.op {
        Op::Call | Op::CallPacked => (callee..=callee + head.b.index()).for_each(&mut each),
        Op::MakeCallable => each(callee),
        Op::IterFree => (window..=window + 1).for_each(&mut each),
        _ => {}
    }
    for instruction in group {
        // No opcode has a source in `a`.
        let [_, b, c] = instruction.op.roles();
        for (role, operand) in [(b, instruction.b), (c, instruction.c)] {
            if operand.is_temp() && matches!(role, Role::Src | Role::OptSrc | Role::Class) {
                each(operand.index());
            }
        }
    }
}

/// Calls `each` with the temporaries that an instruction makes live. `IterNext` does so only where it jumps.
pub fn defined_temps(group: &[Instruction], mut each: impl FnMut(u32)) {
    let head = &group[0];
    let window = head.a.index();
    match head.op {
        Op::InitCall | Op::InitMethod | Op::InitStatic | Op::InitDynamic => each(window + HEADER_REGISTERS - 1),
        Op::New => [window, window + HEADER_REGISTERS].into_iter().for_each(&mut each),
        Op::IterInit => [window, window + 1].into_iter().for_each(&mut each),
        Op::Call | Op::CallPacked if head.x == CallResult::Discard as u8 || head.x == CallResult::Void as u8 => {}
        Op::Call | Op::CallPacked | Op::MakeCallable => each(window),
        _ => {}
    }
    for (role, operand) in group.iter().flat_map(Instruction::operands) {
        if let (Role::Dst | Role::OptDst, OperandKind::Temp(register)) = (role, operand.kind()) {
            each(register);
        }
    }
}

type Temps = SmallVec<[u32; 12]>;

/// The temporaries that are live before each instruction of a body.
#[derive(Debug)]
pub struct LiveTemps {
    /// For each reachable instruction, a range of `registers`.
    spans: Vec<Option<(u32, u32)>>,
    registers: Vec<u32>,
}

impl LiveTemps {
    /// Follows each path once. In verified code, all paths to an instruction agree.
    pub fn of(body: &Body) -> Self {
        let mut live = Self { spans: vec![None; body.code.len()], registers: Vec::with_capacity(2 * body.code.len()) };
        let mut work = if body.code.is_empty() { Vec::new() } else { vec![(0, Temps::new())] };
        let mut handlers: Vec<_> = body.handlers.iter().collect();
        while !work.is_empty() {
            while let Some((pc, temps)) = work.pop() {
                live.follow(body, pc, temps, &mut work);
            }
            handlers.retain(|handler| {
                let own = match handler.kind {
                    HandlerKind::Catch => 1,
                    HandlerKind::Finally => 2,
                    HandlerKind::InFinally | HandlerKind::Silence => return false,
                };
                let Some(outer) = (handler.start..handler.end).find_map(|pc| live.before(pc)) else { return true };
                let below = outer.iter().copied().filter(|&register| register < handler.register);
                work.push((handler.target, below.chain(handler.register..handler.register + own).collect()));
                false
            });
        }
        live
    }

    fn follow(&mut self, body: &Body, mut pc: u32, mut temps: Temps, work: &mut Vec<(u32, Temps)>) {
        while self.spans[pc as usize].is_none() {
            temps.sort_unstable();
            let start = self.registers.len() as u32;
            self.registers.extend_from_slice(&temps);
            self.spans[pc as usize] = Some((start, self.registers.len() as u32));

            let group = body.group(pc);
            consumed_temps(group, |register| temps.retain(|live| *live != register));
            let kept = temps.len();
            defined_temps(group, |register| temps.push(register));
            work.extend(body.jump_targets(pc).into_iter().map(|target| (target, temps.clone())));
            match group[0].op {
                op if op.is_terminator() => return,
                Op::IterNext => temps.truncate(kept),
                _ => {}
            }
            pc += group.len() as u32;
        }
    }

    /// The live temporaries in rising order, or `None` for an extension or unreachable code.
    #[inline]
    pub fn before(&self, pc: u32) -> Option<&[u32]> {
        self.spans[pc as usize].map(|(start, end)| &self.registers[start as usize..end as usize])
    }
}
