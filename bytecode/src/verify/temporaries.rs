//! Checks that on every path each temporary is written once and consumed once.

use super::{BodyCheck, Check};
use crate::{Body, HEADER_REGISTERS, HandlerKind, Instruction, LiveTemps, Op, OperandKind, Role};
use crate::{consumed_temps, defined_temps};

pub(super) fn check(body: &Body) -> BodyCheck {
    let live = LiveTemps::of(body);
    let mut walk = Walk { body, live: &live, temps: Vec::new(), changed: Vec::new() };
    for pc in 0..body.code.len() as u32 {
        if let Some(before) = live.before(pc) {
            walk.instruction(pc, before).map_err(|problem| (Some(pc), problem))?;
        }
    }
    Ok(())
}

/// Replays one instruction at a time, and compares the outcome with what [`LiveTemps`] found on another path.
struct Walk<'a> {
    body: &'a Body,
    live: &'a LiveTemps,
    /// The live temporaries, in rising order.
    temps: Vec<u32>,
    /// Those that the instruction consumes, and then those that it defines.
    changed: Vec<u32>,
}

impl Walk<'_> {
    fn instruction(&mut self, pc: u32, before: &[u32]) -> Check {
        let group = self.body.group(pc);
        let head = &group[0];
        before.clone_into(&mut self.temps);
        self.borrow(group)?;
        self.consume(group)?;
        self.leave_frame(head)?;
        // A jump cannot throw, and may be on its way out of the handlers' ranges.
        if head.op != Op::Jump {
            self.unwind(pc)?;
        }
        let next = pc + group.len() as u32;
        if head.op == Op::IterNext {
            self.flow_to(next)?;
        }
        self.define(group)?;
        if head.op != Op::IterNext && !head.op.is_terminator() {
            self.flow_to(next)?;
        }
        self.body.jump_targets(pc).into_iter().try_for_each(|target| self.flow_to(target))
    }

    fn position(&self, register: u32) -> Result<usize, String> {
        self.temps.binary_search(&register).map_err(|_| format!("t{register} is not live; {:?} are", self.temps))
    }

    fn borrow(&self, group: &[Instruction]) -> Check {
        for (role, operand) in group.iter().flat_map(Instruction::operands) {
            if let OperandKind::Borrowed(register) = operand.kind()
                && (role == Role::Held || register >= self.body.first_temp())
            {
                self.position(register)?;
            }
        }
        let head = &group[0];
        let callee = HEADER_REGISTERS - 1;
        let implied = match head.op {
            Op::IterNext => head.b.index() + 1,
            Op::EndFinally => head.a.index() + 1,
            Op::SendPath => head.c.index() + callee,
            Op::JumpIfByRef | Op::SpreadArgs => head.b.index() + callee,
            _ => return Ok(()),
        };
        self.position(implied).map(drop)
    }

    fn consume(&mut self, group: &[Instruction]) -> Check {
        self.changed.clear();
        consumed_temps(group, |register| self.changed.push(register));
        // From the top, so that a call's arguments come off the end.
        while let Some(register) = self.changed.pop() {
            self.temps.remove(self.position(register)?);
        }
        Ok(())
    }

    fn define(&mut self, group: &[Instruction]) -> Check {
        defined_temps(group, |register| self.changed.push(register));
        for &register in &self.changed {
            match self.temps.binary_search(&register) {
                Ok(_) => return Err(format!("t{register} is written while it is live")),
                Err(position) => self.temps.insert(position, register),
            }
        }
        Ok(())
    }

    fn leave_frame(&self, head: &Instruction) -> Check {
        match head.op {
            Op::Return | Op::GeneratorReturn | Op::CreateGenerator => {
                ensure!(self.temps.is_empty(), "temporaries {:?} are still live", self.temps);
            }
            Op::Call | Op::CallPacked => {
                let above = &self.temps[self.temps.partition_point(|&register| register < head.a.index())..];
                ensure!(above.is_empty(), "temporaries {above:?} are live where the callee's frame goes");
            }
            _ => {}
        }
        Ok(())
    }

    /// If the instruction throws, the first handler that takes the exception must find what its code expects.
    fn unwind(&self, pc: u32) -> Check {
        for handler in self.body.handlers.iter().filter(|handler| (handler.start..handler.end).contains(&pc)) {
            if let HandlerKind::Catch | HandlerKind::Finally = handler.kind {
                let below = |temps: &[u32]| temps.partition_point(|&register| register < handler.register);
                let expected = self.live.before(handler.target).unwrap_or_default();
                let (found, kept) = (&self.temps[..below(&self.temps)], &expected[..below(expected)]);
                let target = handler.target;
                ensure!(found == kept, "it leaves {found:?} live for the handler at {target}, which expects {kept:?}");
                let own = if handler.kind == HandlerKind::Catch { 1 } else { 2 };
                let has_own = expected[kept.len()..].iter().copied().eq(handler.register..handler.register + own);
                ensure!(has_own, "the handler at {target} is also entered with {expected:?} live");
                break;
            }
        }
        Ok(())
    }

    fn flow_to(&self, target: u32) -> Check {
        let expected = self.live.before(target).unwrap_or_default();
        ensure!(
            self.temps == expected,
            "it reaches {target} with {:?} live, another path with {expected:?}",
            self.temps
        );
        Ok(())
    }
}
