//! Checks that on every path each temporary is written once and consumed once.

use super::{BodyCheck, Check};
use crate::consumed_temps;
use crate::{Body, HEADER_REGISTERS, HandlerKind, Instruction, LiveTemps, Op, OperandKind};

pub(super) fn check(body: &Body) -> BodyCheck {
    let mut live = LiveTemps::of(body);
    if let Some((pc, problem)) = live.fault.take() {
        return Err((Some(pc), problem));
    }
    let mut walk = Walk { body, live: &live, temps: Vec::new() };
    for pc in 0..body.code.len() as u32 {
        if let Some(before) = live.before(pc) {
            walk.instruction(pc, before).map_err(|problem| (Some(pc), problem))?;
        }
    }
    Ok(())
}

/// Checks what each instruction needs of the temporaries that [`LiveTemps`] found before it.
struct Walk<'a> {
    body: &'a Body,
    live: &'a LiveTemps,
    /// Those that the instruction does not consume, in rising order.
    temps: Vec<u32>,
}

impl Walk<'_> {
    fn instruction(&mut self, pc: u32, before: &[u32]) -> Check {
        let group = self.body.group(pc);
        let head = &group[0];
        self.borrow(group, before)?;
        self.leave_frame(group, before)?;
        // A jump cannot throw, and may be on its way out of the handlers' ranges.
        if head.op != Op::Jump && self.body.handlers.iter().any(|handler| (handler.start..handler.end).contains(&pc)) {
            self.consume(group, before);
            self.unwind(pc)?;
        }
        Ok(())
    }

    fn borrow(&self, group: &[Instruction], before: &[u32]) -> Check {
        let require = |register: u32| {
            ensure!(before.binary_search(&register).is_ok(), "t{register} is not live; {before:?} are");
            Ok(())
        };
        let first_temp = self.body.first_temp();
        for instruction in group {
            // A `Held` operand is among these, as the structure's check has shown.
            for operand in [instruction.a, instruction.b, instruction.c] {
                if operand.index() >= first_temp && matches!(operand.kind(), OperandKind::Borrowed(_)) {
                    require(operand.index())?;
                }
            }
        }
        let head = &group[0];
        let callee = HEADER_REGISTERS - 1;
        require(match head.op {
            Op::IterNext => head.b.index() + 1,
            Op::EndFinally => head.a.index() + 1,
            Op::SendPath => head.c.index() + callee,
            Op::JumpIfByRef | Op::SpreadArgs => head.b.index() + callee,
            _ => return Ok(()),
        })
    }

    fn consume(&mut self, group: &[Instruction], before: &[u32]) {
        before.clone_into(&mut self.temps);
        consumed_temps(group, |register| _ = self.temps.binary_search(&register).map(|at| self.temps.remove(at)));
    }

    fn leave_frame(&mut self, group: &[Instruction], before: &[u32]) -> Check {
        let (first, complaint) = match group[0].op {
            Op::Return | Op::GeneratorReturn | Op::CreateGenerator => (0, "still live"),
            Op::Call | Op::CallPacked => (group[0].a.index(), "live where the callee's frame goes"),
            _ => return Ok(()),
        };
        let (above, mut consumed) = (&before[before.partition_point(|&register| register < first)..], 0);
        consumed_temps(group, |register| consumed += usize::from(register >= first));
        if consumed < above.len() {
            self.consume(group, above);
            return Err(format!("temporaries {:?} are {complaint}", self.temps));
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
}
