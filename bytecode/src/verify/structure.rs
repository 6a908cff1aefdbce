//! Checks each instruction by itself: its operands, mode and extensions. Afterwards control flow is safe to follow.

use std::ops::Range;

use super::{BodyCheck, Check, Outline, Signature};
use crate::op::{CallResult, Cast, Event, Include, Intrinsic, Magic, ReadMode, Step};
use crate::{Body, Constant, FunctionFlags, HEADER_REGISTERS, Handler, HandlerKind};
use crate::{Instruction, Op, Operand, OperandKind, RelativeClass, Role};

pub(super) fn check(outline: &Outline, signature: &Signature, body: &Body) -> BodyCheck {
    let structure = Structure { outline, signature, body };
    structure.frame().map_err(|problem| (None, problem))?;
    let mut pc = 0;
    while pc < body.code.len() as u32 {
        structure.instruction(pc).map_err(|problem| (Some(pc), problem))?;
        pc += 1 + u32::from(body.code[pc as usize].n);
    }
    for handler in &body.handlers {
        structure.handler(handler).map_err(|problem| (None, format!("{handler:?}: {problem}")))?;
    }
    Ok(())
}

fn is_extension(op: Op) -> bool {
    op == Op::Arg || is_step(op) || is_root(op)
}

fn is_step(op: Op) -> bool {
    matches!(op, Op::Dim | Op::Append | Op::Prop)
}

fn is_root(op: Op) -> bool {
    matches!(op, Op::StaticProp | Op::Var | Op::Global)
}

fn has_valid_mode(instruction: &Instruction) -> bool {
    let mode = usize::from(instruction.x);
    let modes = match instruction.op {
        Op::UpdatePath => return (Op::Add as usize..=Op::Concat as usize).contains(&mode),
        Op::Magic => Magic::ALL.len(),
        Op::Cast => Cast::ALL.len(),
        Op::Step | Op::StepPath => Step::ALL.len(),
        Op::ReadPath => ReadMode::ALL.len(),
        Op::Call | Op::CallPacked => CallResult::ALL.len(),
        Op::Report => Event::ALL.len(),
        Op::Include => Include::ALL.len(),
        Op::Intrinsic => Intrinsic::ALL.len(),
        _ => 2,
    };
    mode < modes
}

/// How many consecutive temporaries start at an instruction's `Window` or `Held` operand.
fn window_width(instruction: &Instruction) -> u32 {
    match instruction.op {
        Op::IterInit | Op::IterNext | Op::IterFree | Op::EndFinally => 2,
        Op::InitCall | Op::InitMethod | Op::InitStatic | Op::InitDynamic | Op::MakeCallable => HEADER_REGISTERS,
        Op::New => HEADER_REGISTERS + 1,
        Op::Call | Op::CallPacked => HEADER_REGISTERS + instruction.b.index(),
        _ => 1,
    }
}

struct Structure<'a> {
    outline: &'a Outline,
    signature: &'a Signature,
    body: &'a Body,
}

impl Structure<'_> {
    fn frame(&self) -> Check {
        let Self { body, signature, .. } = self;
        ensure!(body.lines.len() == body.code.len(), "{} lines for {} instructions", body.lines.len(), body.code.len());
        let Some(last) = body.code.last() else {
            ensure!(signature.flags.contains(FunctionFlags::NATIVE), "only a native function may have no code");
            return Ok(());
        };
        ensure!(last.op.is_terminator(), "control runs past the last instruction");
        let is_closure = signature.flags.contains(FunctionFlags::CLOSURE);
        let needed = signature.params + signature.captures + usize::from(is_closure);
        ensure!(body.locals.len() >= needed, "{} locals, where calls fill {needed}", body.locals.len());
        let sizes = body.first_temp()..=Operand::MAX_INDEX;
        ensure!(sizes.contains(&body.registers), "a frame of {} registers is outside {sizes:?}", body.registers);
        Ok(())
    }

    fn instruction(&self, pc: u32) -> Check {
        let head = &self.body.code[pc as usize];
        ensure!(!is_extension(head.op), "it is an extension of no instruction");
        ensure!(head.op != Op::Observe, "it is never compiled");
        ensure!(pc as usize + usize::from(head.n) < self.body.code.len(), "its extensions run past the end");
        let group = self.body.group(pc);
        for instruction in group {
            ensure!(has_valid_mode(instruction), "{:?} has no mode {}", instruction.op, instruction.x);
            for ((role, operand), name) in instruction.operands().into_iter().zip(['a', 'b', 'c']) {
                let fits = self.fits(role, operand, instruction);
                ensure!(fits, "{:?}'s operand {name}, {operand:?}, is no {role:?} of this function", instruction.op);
            }
        }
        self.extensions(head, &group[1..])?;
        self.particulars(head)
    }

    fn fits(&self, role: Role, operand: Operand, instruction: &Instruction) -> bool {
        use {OperandKind::*, Role::*};
        match (role, operand.kind()) {
            (No | OptDst | OptSrc | OptName, None) => operand.is_none(),
            (Dst | OptDst | Src | OptSrc | Class, Temp(register)) => self.has_temps(register, 1),
            (Dst | OptDst | Local, Borrowed(register)) => self.locals().contains(&register),
            (Src | OptSrc, Borrowed(register)) => (Operand::THIS.index()..self.body.registers).contains(&register),
            (Class, Borrowed(register)) => self.has_temps(register, 1),
            (Held, Borrowed(register)) | (Window, Temp(register)) => {
                self.has_temps(register, window_width(instruction))
            }
            (Src | OptSrc, Const(_)) => self.constant(operand).is_some(),
            (Name | OptName | Class, Const(_)) => matches!(self.constant(operand), Some(Constant::String(_))),
            (Class, Relative(_)) => operand.index() <= RelativeClass::Static as u32,
            (Target, OperandKind::Number(pc)) => self.starts_instruction(pc),
            (Role::Number, OperandKind::Number(_)) => true,
            _ => false,
        }
    }

    fn extensions(&self, head: &Instruction, extensions: &[Instruction]) -> Check {
        ensure!(extensions.iter().all(|extension| extension.n == 0), "an extension has extensions");
        match head.op {
            Op::Join | Op::NewList | Op::NewRecord | Op::MakeClosure => {
                let is_source = |arg: &Instruction| arg.op == Op::Arg && arg.a.is_none() && !arg.b.is_none();
                ensure!(extensions.iter().all(is_source), "each extension must be an Arg with only a source");
            }
            Op::IterNext => {
                let is_key = |arg: &Instruction| arg.op == Op::Arg && !arg.a.is_none() && arg.b.is_none();
                ensure!(head.n <= 1 && extensions.iter().all(is_key), "it takes one Arg at most, with a destination");
            }
            Op::SetPath | Op::UpdatePath | Op::StepPath | Op::BindPath => {
                ensure!(head.n > 0, "its path needs a step");
                self.path(head, extensions)?;
            }
            Op::ReadPath | Op::RefPath | Op::UnsetPath | Op::SendPath => self.path(head, extensions)?,
            _ => {
                ensure!(head.n == 0, "it takes no extensions");
            }
        }
        Ok(())
    }

    fn path(&self, head: &Instruction, steps: &[Instruction]) -> Check {
        let Some(first) = steps.first() else {
            ensure!(self.fits(Role::Local, head.b, head), "a path without steps must be a local");
            return Ok(());
        };
        ensure!(head.b.is_none() == is_root(first.op), "a path needs either a base or a root step");
        ensure!(!head.b.is_const() || head.op == Op::ReadPath, "only ReadPath takes a constant base");
        let rest = &steps[usize::from(head.b.is_none())..];
        ensure!(rest.iter().all(|step| is_step(step.op)), "a path goes on with Dim, Append and Prop alone");
        Ok(())
    }

    /// The rules that single opcodes add to their operands' roles.
    fn particulars(&self, instruction: &Instruction) -> Check {
        let &Instruction { op, a, b, c, n, .. } = instruction;
        match op {
            Op::Free | Op::BindRef | Op::EndSilence => {
                ensure!(b.is_temp(), "b must be a temporary");
            }
            Op::RefPath | Op::NewArray | Op::BeginSilence | Op::FetchClass => {
                ensure!(a.is_temp(), "a must be a temporary");
            }
            Op::SendPath => {
                let is_argument = a.is_temp() && a.index() >= c.index() + HEADER_REGISTERS;
                ensure!(is_argument && self.has_temps(c.index(), 1), "a must be an argument of the call at c");
            }
            Op::JumpIfByRef | Op::SpreadArgs => {
                ensure!(self.has_temps(b.index(), HEADER_REGISTERS), "b must be the register of a call");
                let is_argument = op == Op::JumpIfByRef || a.index() >= b.index() + HEADER_REGISTERS;
                ensure!(is_argument, "a must be an argument of the call at b");
            }
            Op::CallPacked if c.is_none() => {
                ensure!(b.index() > 0, "there is no pack");
            }
            Op::CallPacked => {
                let are_names = |names: &[Constant]| names.iter().all(|name| matches!(name, Constant::String(_)));
                let fits = c.is_const()
                    && matches!(self.body.constants.get(c.index() as usize), Some(Constant::List(names))
                        if are_names(names) && names.len() <= b.index() as usize);
                ensure!(fits, "c must be the names of some of the arguments");
            }
            Op::Default | Op::CheckParam | Op::JumpIfPassed => {
                let local = if op == Op::JumpIfPassed { b } else { a }.index() - HEADER_REGISTERS;
                ensure!((local as usize) < self.signature.params, "local {local} is no parameter");
                ensure!(op != Op::Default || b.is_const(), "b must be a constant");
            }
            Op::BindStatic | Op::DefineStatic => {
                ensure!((c.index() as usize) < self.body.statics.len(), "there is no static variable {}", c.index());
            }
            Op::Switch => {
                let table = self.body.jump_tables.get(c.index() as usize).ok_or("there is no such jump table")?;
                ensure!(table.targets().into_iter().all(|pc| self.starts_instruction(pc)), "a case has a bad target");
            }
            Op::NewRecord => {
                let Some(Constant::List(keys)) = self.constant(b) else {
                    return Err("b must be a constant list".into());
                };
                let are_strings = keys.iter().all(|key| matches!(key, Constant::String(_)));
                ensure!(are_strings && keys.len() == usize::from(n), "b must hold one string for each Arg");
            }
            Op::MakeClosure => {
                let closure = self.function(b)?;
                ensure!(closure.flags.contains(FunctionFlags::CLOSURE), "the function is no closure");
                ensure!(closure.captures == usize::from(n), "the closure captures {} variables", closure.captures);
            }
            Op::DeclareFunction => _ = self.function(a)?,
            Op::DeclareClass | Op::AnonymousClass => {
                let class = if op == Op::DeclareClass { a } else { b }.index();
                ensure!((class as usize) < self.outline.classes, "there is no class #{class}");
            }
            Op::CreateGenerator | Op::Yield | Op::YieldFrom | Op::GeneratorReturn => {
                ensure!(self.signature.flags.contains(FunctionFlags::GENERATOR), "the function is no generator");
            }
            _ => {}
        }
        Ok(())
    }

    fn handler(&self, handler: &Handler) -> Check {
        ensure!(handler.start <= handler.end && handler.end as usize <= self.body.code.len(), "its range is bad");
        let (temps, jumps) = match handler.kind {
            HandlerKind::Catch => (1, true),
            HandlerKind::Finally => (2, true),
            HandlerKind::InFinally => (2, false),
            HandlerKind::Silence => (1, false),
        };
        ensure!(self.has_temps(handler.register, temps), "it needs {temps} temporaries at its register");
        ensure!(!jumps || self.starts_instruction(handler.target), "its target is no instruction");
        Ok(())
    }

    fn locals(&self) -> Range<u32> {
        HEADER_REGISTERS..self.body.first_temp()
    }

    fn has_temps(&self, first: u32, count: u32) -> bool {
        first >= self.body.first_temp() && first.saturating_add(count) <= self.body.registers
    }

    fn starts_instruction(&self, pc: u32) -> bool {
        self.body.code.get(pc as usize).is_some_and(|instruction| !is_extension(instruction.op))
    }

    fn constant(&self, operand: Operand) -> Option<&Constant> {
        self.body.constants.get(operand.index() as usize).filter(|_| operand.is_const())
    }

    fn function(&self, operand: Operand) -> Result<&Signature, String> {
        let index = operand.index();
        self.outline.functions.get(index as usize).ok_or_else(|| format!("there is no function #{index}"))
    }
}
