//! Ways out of enclosing statements: `break`, `continue` and `return`, and the cleaning up that they share with `goto`.

use howdah_bytecode::op::Event;
use howdah_bytecode::{Constant, FunctionFlags, HandlerKind, Op, Operand, TypeMask};
use howdah_syntax::ast::{Block, Expr, ExprKind, ExprRef, Span, Stmt, StmtKind};
use howdah_syntax::with_stack;

use crate::assembler::{Label, NONE, Temp};
use crate::context::Compiler;
use crate::error::{Level, Result};
use crate::expr::Value;
use crate::fold;

/// A statement that encloses the current one, and has a say in how it is left.
pub(crate) struct Scope {
    pub span: Span,
    pub kind: ScopeKind,
}

pub(crate) enum ScopeKind {
    /// Without `continue_to`, a `switch`.
    Loop {
        break_to: Label,
        continue_to: Option<Label>,
        held: Held,
    },
    Guard(Guard),
}

/// What a loop keeps in temporaries while its body runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Held {
    Nothing,
    Iterator(Temp),
    Subject(Temp),
}

/// Code that a handler covers.
pub(crate) struct Guard {
    pub kind: HandlerKind,
    /// Where the covered code last resumed: the code of an exit is not covered.
    pub start: u32,
    pub target: Option<Label>,
    pub register: Temp,
    /// For [`HandlerKind::Finally`], the exits that wait for the block to end. Each one's state is its index plus one.
    pub pending: Vec<Exit>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    /// Goes to a label that is inside so many scopes.
    Jump {
        label: Label,
        depth: usize,
    },
    Return {
        checks_type: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LoopExit {
    Break,
    Continue,
}

impl Scope {
    pub fn is_guard(&self) -> bool {
        matches!(self.kind, ScopeKind::Guard(_))
    }

    fn needs_cleanup(&self) -> bool {
        match &self.kind {
            ScopeKind::Loop { held, .. } => *held != Held::Nothing,
            ScopeKind::Guard(guard) => guard.kind != HandlerKind::Catch,
        }
    }

    fn is_finally_block(&self) -> bool {
        matches!(self.kind, ScopeKind::Guard(Guard { kind: HandlerKind::InFinally, .. }))
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn release(&mut self, held: Held) {
        match held {
            Held::Nothing => {}
            Held::Iterator(iterator) => self.code.emit(Op::IterFree, iterator.owned(), NONE, NONE),
            Held::Subject(subject) => self.code.free(subject.owned()),
        }
    }

    /// Leaves scopes, as far as the first `finally` block if there is one. `value` is what a return returns.
    pub(super) fn leave(&mut self, exit: Exit, value: Operand) {
        let depth = if let Exit::Jump { depth, .. } = exit { depth } else { 0 };
        let mut scopes = self.frame.scopes.split_off(depth);
        let mut crossed = 0;
        let is_diverted = scopes.iter_mut().rev().any(|scope| {
            crossed += 1;
            self.cross(scope, exit, value)
        });
        match exit {
            _ if is_diverted => {}
            Exit::Jump { label, .. } => self.code.jump(label),
            Exit::Return { checks_type } => self.emit_return(value, checks_type),
        }
        for scope in scopes.iter_mut().rev().take(crossed) {
            if let ScopeKind::Guard(guard) = &mut scope.kind {
                guard.start = self.code.pc();
            }
        }
        self.frame.scopes.append(&mut scopes);
    }

    /// Cleans up after one scope, and returns whether its `finally` block takes the exit over.
    fn cross(&mut self, scope: &mut Scope, exit: Exit, value: Operand) -> bool {
        let guard = match &mut scope.kind {
            ScopeKind::Guard(guard) => guard,
            ScopeKind::Loop { held, .. } => {
                self.release(*held);
                return false;
            }
        };
        self.code.guard(guard.start, guard.kind, guard.target, guard.register);
        match (guard.kind, guard.target) {
            (HandlerKind::Finally, Some(block)) => {
                let index = guard.pending.iter().position(|&pending| pending == exit).unwrap_or_else(|| {
                    guard.pending.push(exit);
                    guard.pending.len() - 1
                });
                self.prepare_finally(guard.register, value, index as i64 + 1);
                self.code.jump(block);
                return true;
            }
            (HandlerKind::InFinally, _) => self.free_finally(guard.register),
            _ => {}
        }
        false
    }

    /// Sets the two temporaries of a `finally` block.
    pub(super) fn prepare_finally(&mut self, register: Temp, value: Operand, state: i64) {
        let value = if value.is_none() { self.code.constant(Constant::Null) } else { value };
        let state = self.code.constant(Constant::Int(state));
        self.code.copy(register.owned(), value);
        self.code.copy(register.plus(1).owned(), state);
    }

    pub(super) fn free_finally(&mut self, register: Temp) {
        self.code.free(register.plus(1).owned());
        self.code.free(register.owned());
    }

    pub(super) fn jump_out(&mut self, label: Label, depth: usize) -> Result<()> {
        let leaves_finally = self.frame.scopes[depth..].iter().any(Scope::is_finally_block);
        forbid!(self, leaves_finally, "jump out of a finally block is disallowed");
        self.leave(Exit::Jump { label, depth }, NONE);
        Ok(())
    }

    /// Where `body` goes, if it is a lone `break` or `continue` that has nothing to clean up.
    pub(super) fn plain_jump(&self, body: Block) -> Option<Label> {
        let ScopeKind::Loop { break_to, continue_to, .. } = self.frame.scopes.last()?.kind else { return None };
        match body {
            [Stmt { kind: StmtKind::Break(None), .. }] => Some(break_to),
            [Stmt { kind: StmtKind::Continue(None), .. }] => continue_to,
            _ => None,
        }
    }

    pub(super) fn leave_loops(&mut self, exit: LoopExit, levels: Option<ExprRef>) -> Result<()> {
        let keyword = if exit == LoopExit::Break { "break" } else { "continue" };
        let levels = match levels.map(|levels| levels.kind) {
            None => 1,
            Some(ExprKind::Int(levels @ 1..)) => levels as usize,
            Some(ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_)) => {
                bail!(self, "'{}' operator accepts only positive integers", keyword)
            }
            Some(_) => bail!(self, "'{}' operator with non-integer operand is no longer supported", keyword),
        };
        let mut loops = self.frame.scopes.iter().enumerate().rev().filter_map(|(index, scope)| match scope.kind {
            ScopeKind::Loop { break_to, continue_to, .. } => Some((index + 1, break_to, continue_to)),
            ScopeKind::Guard(_) => None,
        });
        forbid!(self, loops.clone().next().is_none(), "'{}' not in the 'loop' or 'switch' context", keyword);
        let Some((depth, break_to, continue_to)) = loops.nth(levels - 1) else {
            bail!(self, "Cannot '{}' {} levels", keyword, levels.to_string())
        };
        if exit == LoopExit::Continue && continue_to.is_none() {
            let has_outer_loop = loops.next().is_some();
            self.warn_of_continue_in_switch(levels, has_outer_loop);
        }
        self.jump_out(continue_to.filter(|_| exit == LoopExit::Continue).unwrap_or(break_to), depth)
    }

    fn warn_of_continue_in_switch(&mut self, levels: usize, has_outer_loop: bool) {
        let count = if levels == 1 { String::new() } else { format!(" {levels}") };
        let mut message = format!("\"continue{count}\" targeting switch is equivalent to \"break{count}\"");
        if has_outer_loop {
            message += &format!(". Did you mean to use \"continue {}\"?", levels + 1);
        }
        self.warn(Level::CompileWarning, message);
    }

    pub fn is_generator(&self) -> bool {
        self.frame.flags.contains(FunctionFlags::GENERATOR)
    }

    fn emit_return(&mut self, value: Operand, checks_type: bool) {
        let op = if self.is_generator() { Op::GeneratorReturn } else { Op::Return };
        self.report(Event::Leave);
        self.code.emit_mode(op, checks_type.into(), NONE, value, NONE);
    }

    /// What happens when control reaches the end of a function.
    pub fn fall_off_end(&mut self) {
        if self.is_generator() {
            let null = self.code.constant(Constant::Null);
            return self.emit_return(null, false);
        }
        let ty = &self.frame.return_type;
        self.emit_return(NONE, ty.is_declared() && ty.mask != TypeMask::VOID);
    }

    pub fn return_statement(&mut self, expr: Option<ExprRef<'a>>) -> Result<()> {
        match expr {
            Some(&Expr { kind: ExprKind::Ternary { condition, then: Some(then), otherwise }, .. })
                if !self.returns_reference() && !matches!(condition.kind, ExprKind::Ternary { .. }) =>
            {
                // Each branch returns for itself, which saves a copy and a jump.
                let (second, top) = (self.code.label(), self.code.top());
                self.branch(condition, false, second)?;
                with_stack(|| self.return_statement(Some(then)))?;
                self.code.set_top(top);
                self.code.bind(second);
                with_stack(|| self.return_statement(Some(otherwise)))
            }
            _ => self.return_value(expr),
        }
    }

    fn return_value(&mut self, expr: Option<ExprRef<'a>>) -> Result<()> {
        let temp = self.code.top();
        let value = match expr {
            Some(expr) if self.returns_reference() && !self.is_generator() => {
                Value::Reg(self.reference_if_possible(expr)?)
            }
            Some(expr) => {
                self.note_returned(expr);
                self.value(expr)?
            }
            None => Value::Const(Constant::Null),
        };
        let mut checks_type = !self.is_generator() && self.needs_return_check(expr.and(Some(&value)))?;
        let mut value = self.place(value);
        if !self.frame.scopes.iter().any(Scope::needs_cleanup) {
            self.emit_return(value, checks_type);
            return Ok(());
        }
        if self.frame.scopes.iter().any(Scope::is_guard) {
            // Reading and checking the value may throw, and the enclosing `try` must see that.
            self.move_to_temp(temp, value);
            value = temp.owned();
            if std::mem::take(&mut checks_type) {
                self.code.emit(Op::CheckReturn, temp.borrowed(), NONE, NONE);
            }
        }
        self.leave(Exit::Return { checks_type }, value);
        Ok(())
    }

    /// Whether the returned value must be checked when it runs. Refuses what can be seen to be wrong now.
    fn needs_return_check(&self, value: Option<&Value>) -> Result<bool> {
        let ty = &self.frame.return_type;
        let noun = if self.class.is_some() { "method" } else { "function" };
        match value {
            _ if !ty.is_declared() => Ok(false),
            _ if ty.mask == TypeMask::NEVER => bail!(self, "A never-returning {} must not return", noun),
            None if ty.mask == TypeMask::VOID => Ok(false),
            Some(Value::Const(Constant::Null)) if ty.mask == TypeMask::VOID => bail!(
                self,
                "A void {} must not return a value (did you mean \"return;\" instead of \"return null;\"?)",
                noun
            ),
            Some(_) if ty.mask == TypeMask::VOID => bail!(self, "A void {} must not return a value", noun),
            None if ty.mask.intersects(TypeMask::NULL | TypeMask::MIXED) => bail!(
                self,
                "A {} with return type must return a value (did you mean \"return null;\" instead of \"return;\"?)",
                noun
            ),
            None => bail!(self, "A {} with return type must return a value", noun),
            Some(_) if ty.mask == TypeMask::MIXED => Ok(false),
            Some(Value::Const(constant)) => Ok(!ty.mask.contains(fold::type_of(constant).0)),
            Some(_) => Ok(true),
        }
    }
}
