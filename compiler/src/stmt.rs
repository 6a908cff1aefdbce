//! Statements. Between two of them, only the temporaries of enclosing loops and `finally` blocks are live.

mod exits;
mod goto;
mod loops;
mod selection;
mod try_catch;

use howdah_bytecode::op::Event;
use howdah_bytecode::{Constant, Op, Operand};
use howdah_syntax::ast::{Block, Branch, StaticVariable, Stmt, StmtKind};
use howdah_syntax::with_stack;

pub(crate) use self::exits::Scope;
pub(crate) use self::goto::GotoLabel;
use crate::assembler::NONE;
use crate::context::Compiler;
use crate::error::Result;

/// Whether a statement does something where it stands, and neither declares nor merely groups.
fn runs(statement: &Stmt) -> bool {
    use StmtKind::*;
    let groups = matches!(statement.kind, Empty | Block(_) | Label(_) | Declare { .. } | Namespace { .. });
    !groups && !matches!(statement.kind, Use(_) | Function(_) | Class(_) | HaltCompiler(_))
}

impl<'a> Compiler<'a> {
    pub fn report(&mut self, event: Event) {
        if self.options.is_observed {
            self.code.emit_mode(Op::Report, event as u8, NONE, NONE, NONE);
        }
    }

    pub fn block(&mut self, block: Block<'a>) -> Result<()> {
        block.iter().try_for_each(|statement| self.statement(statement))
    }

    pub fn statement(&mut self, statement: &'a Stmt<'a>) -> Result<()> {
        let (top, start) = (self.code.top(), self.code.pc());
        self.code.line = statement.line;
        if runs(statement) {
            self.report(Event::Line);
        }
        with_stack(|| self.dispatch_statement(statement))?;
        self.code.mark_range(start, (statement.span.start, statement.span.end));
        self.code.set_top(top);
        let is_counted = !matches!(statement.kind, StmtKind::Empty | StmtKind::Block(_) | StmtKind::Label(_));
        if self.ticks > 0 && is_counted && self.code.last_op() != Some(Op::Tick) {
            self.code.emit(Op::Tick, Operand::number(self.ticks), NONE, NONE);
        }
        Ok(())
    }

    fn dispatch_statement(&mut self, statement: &'a Stmt<'a>) -> Result<()> {
        match statement.kind {
            StmtKind::Empty | StmtKind::Namespace { .. } | StmtKind::HaltCompiler(_) => Ok(()),
            StmtKind::Block(block) => self.block(block),
            StmtKind::Expr(expr) => self.discard(expr),
            StmtKind::Echo(values) => values.iter().try_for_each(|value| self.echo(value)),
            StmtKind::If { branches, otherwise } => self.if_statement(branches, otherwise),
            StmtKind::While { condition, body } => {
                self.test_first_loop(statement.span, std::slice::from_ref(condition), &[], body)
            }
            StmtKind::DoWhile { body, condition } => self.do_while(statement.span, body, condition),
            StmtKind::For(header) => {
                header.init.iter().try_for_each(|expr| self.discard(expr))?;
                self.test_first_loop(statement.span, header.conditions, header.step, header.body)
            }
            StmtKind::Foreach(header) => self.foreach(statement.span, header),
            StmtKind::Switch { subject, cases } => self.switch(statement.span, subject, cases),
            StmtKind::Break(levels) => self.leave_loops(exits::LoopExit::Break, levels),
            StmtKind::Continue(levels) => self.leave_loops(exits::LoopExit::Continue, levels),
            StmtKind::Return(value) => self.return_statement(value),
            StmtKind::Goto(label) => self.goto(label, statement.span),
            StmtKind::Label(label) => self.goto_label(label, statement.span),
            StmtKind::Try(statement) => self.try_statement(statement),
            StmtKind::Global(variables) => variables.iter().try_for_each(|variable| self.bind_global(variable)),
            StmtKind::Static(variables) => variables.iter().try_for_each(|variable| self.static_variable(variable)),
            StmtKind::Unset(targets) => targets.iter().try_for_each(|target| self.unset(target)),
            StmtKind::Declare { directives, body } => self.declare(statement, directives, body),
            StmtKind::Function(function) => {
                let id = self.named_function(function)?;
                self.code.emit(Op::DeclareFunction, Operand::number(id.0), NONE, NONE);
                Ok(())
            }
            StmtKind::Class(class) => self.declare_class(class).map(drop),
            StmtKind::Const { constants, attributes } => self.global_constants(constants, attributes),
            StmtKind::Use(imports) => imports.iter().try_for_each(|import| self.import(import)),
        }
    }

    fn if_statement(&mut self, branches: &[Branch<'a>], otherwise: Option<Block<'a>>) -> Result<()> {
        let end = self.code.label();
        for (index, branch) in branches.iter().enumerate() {
            if let Some(target) = self.plain_jump(branch.body) {
                self.branch(branch.condition, true, target)?;
                continue;
            }
            let next = self.code.label();
            self.branch(branch.condition, false, next)?;
            self.block(branch.body)?;
            if index + 1 < branches.len() || otherwise.is_some() {
                self.code.jump(end);
            }
            self.code.bind(next);
        }
        self.block(otherwise.unwrap_or_default())?;
        self.code.bind(end);
        Ok(())
    }

    fn static_variable(&mut self, variable: &StaticVariable<'a>) -> Result<()> {
        self.code.line = variable.line;
        forbid!(self, variable.name == b"this", "Cannot use $this as static variable");
        let Some(slot) =
            self.code.static_variable(variable.name).filter(|_| !self.frame.captures.contains(&variable.name))
        else {
            bail!(self, "Duplicate declaration of static variable ${}", variable.name)
        };
        let (local, bound, top) = (self.code.local(variable.name), self.code.label(), self.code.top());
        self.code.branch(Op::BindStatic, false, bound, local, slot);
        let value = match variable.initializer {
            Some(initializer) => self.operand(initializer)?,
            None => self.code.constant(Constant::Null),
        };
        self.code.emit(Op::DefineStatic, local, value, slot);
        self.code.bind(bound);
        self.code.set_top(top);
        Ok(())
    }
}
