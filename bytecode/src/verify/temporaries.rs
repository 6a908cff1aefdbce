//! Checks that on every path each temporary is written once and consumed once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{BodyCheck, Check};
use crate::consumed_temps;
use crate::{Body, HEADER_REGISTERS, Handler, HandlerKind, Instruction, LiveTemps, Op, OperandKind};

pub(super) fn check(body: &Body) -> BodyCheck {
    let mut live = LiveTemps::of(body);
    if let Some((pc, problem)) = live.fault.take() {
        return Err((Some(pc), problem));
    }
    let mut walk = Walk { body, live: &live, temps: Vec::new(), catchers: Catchers::of(&body.handlers) };
    for pc in 0..body.code.len() as u32 {
        if let Some(before) = live.before(pc) {
            walk.instruction(pc, before).map_err(|problem| (Some(pc), problem))?;
        }
    }
    Ok(())
}

/// Finds the handler that takes an exception, for instructions in rising order.
struct Catchers<'a> {
    handlers: &'a [Handler],
    /// The indices of those whose range is yet to start, the earliest last.
    ahead: Vec<usize>,
    started: BinaryHeap<Reverse<usize>>,
}

impl<'a> Catchers<'a> {
    fn of(handlers: &'a [Handler]) -> Self {
        let catches = |&index: &usize| matches!(handlers[index].kind, HandlerKind::Catch | HandlerKind::Finally);
        let mut ahead: Vec<_> = (0..handlers.len()).filter(catches).collect();
        ahead.sort_unstable_by_key(|&index| Reverse(handlers[index].start));
        Self { handlers, ahead, started: BinaryHeap::new() }
    }

    fn at(&mut self, pc: u32) -> Option<&'a Handler> {
        while let Some(index) = self.ahead.pop_if(|&mut index| self.handlers[index].start <= pc) {
            self.started.push(Reverse(index));
        }
        loop {
            let handler = &self.handlers[self.started.peek()?.0];
            if pc < handler.end {
                return Some(handler);
            }
            self.started.pop();
        }
    }
}

/// Checks what each instruction needs of the temporaries that [`LiveTemps`] found before it.
struct Walk<'a> {
    body: &'a Body,
    live: &'a LiveTemps,
    /// Those that the instruction does not consume, in rising order.
    temps: Vec<u32>,
    catchers: Catchers<'a>,
}

impl Walk<'_> {
    fn instruction(&mut self, pc: u32, before: &[u32]) -> Check {
        let group = self.body.group(pc);
        let head = &group[0];
        self.borrow(group, before)?;
        self.leave_frame(group, before)?;
        // A jump cannot throw, and may be on its way out of the handlers' ranges.
        if head.op != Op::Jump
            && let Some(handler) = self.catchers.at(pc)
        {
            self.consume(group, before);
            self.unwind(handler)?;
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

    /// If the instruction throws, the handler that takes the exception must find what its code expects.
    fn unwind(&self, handler: &Handler) -> Check {
        let below = |temps: &[u32]| temps.partition_point(|&register| register < handler.register);
        let expected = self.live.before(handler.target).unwrap_or_default();
        let (found, kept) = (&self.temps[..below(&self.temps)], &expected[..below(expected)]);
        let target = handler.target;
        ensure!(found == kept, "it leaves {found:?} live for the handler at {target}, which expects {kept:?}");
        let own = if handler.kind == HandlerKind::Catch { 1 } else { 2 };
        let has_own = expected[kept.len()..].iter().copied().eq(handler.register..handler.register + own);
        ensure!(has_own, "the handler at {target} is also entered with {expected:?} live");
        Ok(())
    }
}
