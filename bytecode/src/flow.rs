//! Control flow, and which temporaries are live where. The unwinder, the verifier and the JIT all read it from here.

use smallvec::SmallVec;

use crate::op::CallResult;
use crate::{Body, HEADER_REGISTERS, HandlerKind, Instruction, Op, Role};

impl Body {
    /// The instruction at `pc` together with its extensions.
    #[inline]
    pub fn group(&self, pc: u32) -> &[Instruction] {
        let pc = pc as usize;
        &self.code[pc..=pc + usize::from(self.code[pc].n)]
    }

    /// Where the instruction at `pc` may jump. Falling through and throwing are left out.
    #[inline]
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
#[inline]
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
    for instruction in group {
        for (role, operand) in instruction.operands() {
            if operand.is_temp() && matches!(role, Role::Dst | Role::OptDst) {
                each(operand.index());
            }
        }
    }
}

/// In rising order.
type Temps = SmallVec<[u32; 12]>;

/// A way from one instruction to another.
struct Path {
    from: u32,
    to: u32,
    temps: Temps,
}

/// The temporaries that are live before each instruction of a body.
#[derive(Debug)]
pub struct LiveTemps {
    /// For each reachable instruction, a range of `registers`.
    spans: Vec<Option<(u32, u32)>>,
    registers: Vec<u32>,
    /// The first instruction that was found to break a rule, and how.
    pub(crate) fault: Option<(u32, String)>,
}

impl LiveTemps {
    /// Follows each path once. In verified code, each temporary is written once and consumed once, and all paths to an
    /// instruction agree.
    pub fn of(body: &Body) -> Self {
        let mut live = Self {
            spans: vec![None; body.code.len()],
            registers: Vec::with_capacity(2 * body.code.len()),
            fault: None,
        };
        let mut work =
            if body.code.is_empty() { Vec::new() } else { vec![Path { from: 0, to: 0, temps: Temps::new() }] };
        let mut handlers: Vec<_> = body.handlers.iter().collect();
        while !work.is_empty() {
            while let Some(path) = work.pop() {
                live.follow(body, path, &mut work);
            }
            handlers.retain(|handler| {
                let own = match handler.kind {
                    HandlerKind::Catch => 1,
                    HandlerKind::Finally => 2,
                    HandlerKind::InFinally | HandlerKind::Silence => return false,
                };
                let Some(outer) = (handler.start..handler.end).find_map(|pc| live.before(pc)) else { return true };
                let below = outer.iter().copied().filter(|&register| register < handler.register);
                let temps = below.chain(handler.register..handler.register + own).collect();
                work.push(Path { from: handler.start, to: handler.target, temps });
                false
            });
        }
        live
    }

    fn follow(&mut self, body: &Body, Path { mut from, to: mut pc, mut temps }: Path, work: &mut Vec<Path>) {
        while self.spans[pc as usize].is_none() {
            let start = self.registers.len() as u32;
            temps.iter().for_each(|&register| self.registers.push(register));
            self.spans[pc as usize] = Some((start, self.registers.len() as u32));

            let group = body.group(pc);
            self.consume(pc, group, &mut temps);
            let skipping = (group[0].op == Op::IterNext).then(|| temps.clone());
            defined_temps(group, |register| self.define(pc, register, &mut temps));
            if group[0].op == Op::Switch || group[0].op.roles()[0] == Role::Target {
                work.extend(body.jump_targets(pc).into_iter().map(|to| Path { from: pc, to, temps: temps.clone() }));
            }
            if group[0].op.is_terminator() {
                return;
            }
            if let Some(skipping) = skipping {
                temps = skipping;
            }
            (from, pc) = (pc, pc + group.len() as u32);
        }
        if let Some(expected) = self.before(pc).filter(|&expected| *expected != *temps) {
            self.complain(from, format!("it reaches {pc} with {temps:?} live, another path with {expected:?}"));
        }
    }

    #[inline(always)]
    fn consume(&mut self, pc: u32, group: &[Instruction], temps: &mut Temps) {
        let mut consumed = Temps::new();
        consumed_temps(group, |register| consumed.push(register));
        // From the top, so that a call's arguments come off the end.
        for register in consumed.into_iter().rev() {
            match temps.iter().rposition(|&live| live == register) {
                Some(position) if position + 1 == temps.len() => temps.truncate(position),
                Some(position) => _ = temps.remove(position),
                None => self.complain(pc, format!("t{register} is not live; {temps:?} are")),
            }
        }
    }

    #[inline(always)]
    fn define(&mut self, pc: u32, register: u32, temps: &mut Temps) {
        if temps.last().is_none_or(|&last| last < register) {
            return temps.push(register);
        }
        match temps.binary_search(&register) {
            Ok(_) => self.complain(pc, format!("t{register} is written while it is live")),
            Err(position) => temps.insert(position, register),
        }
    }

    #[cold]
    fn complain(&mut self, pc: u32, problem: String) {
        self.fault.get_or_insert((pc, problem));
    }

    /// The live temporaries in rising order, or `None` for an extension or unreachable code.
    #[inline]
    pub fn before(&self, pc: u32) -> Option<&[u32]> {
        self.spans[pc as usize].map(|(start, end)| &self.registers[start as usize..end as usize])
    }
}
