//! Loops. Each has its test at the bottom, so that an iteration takes one jump.

use howdah_bytecode::{Instruction, Op, Operand};
use howdah_syntax::ast::{Block, Expr, ExprKind, ExprRef, Foreach, Span};

use super::exits::{Held, Scope, ScopeKind};
use crate::assembler::{Label, NONE};
use crate::context::Compiler;
use crate::error::Result;
use crate::expr::{binds_references, is_writable_chain};
use crate::fold;

impl<'a> Compiler<'a> {
    /// Compiles a loop's body, and returns the label that `break` goes to. `continue` goes to the body's end.
    fn loop_body(&mut self, span: Span, held: Held, body: Block<'a>) -> Result<Label> {
        let (break_to, continue_to) = (self.code.label(), self.code.label());
        self.frame
            .scopes
            .push(Scope { span, kind: ScopeKind::Loop { break_to, continue_to: Some(continue_to), held } });
        self.block(body)?;
        self.frame.scopes.pop();
        self.code.bind(continue_to);
        Ok(break_to)
    }

    /// `while`, or `for` after its first clause.
    pub(super) fn test_first_loop(
        &mut self,
        span: Span,
        conditions: &'a [Expr<'a>],
        step: &'a [Expr<'a>],
        body: Block<'a>,
    ) -> Result<()> {
        let (top, test) = (self.code.label(), self.code.label());
        let is_endless = match conditions {
            [only] => self.known_value(only).is_some_and(|value| fold::is_true(&value)),
            _ => conditions.is_empty(),
        };
        if !is_endless {
            self.code.jump(test);
        }
        self.code.bind_loop(top);
        let end = self.loop_body(span, Held::Nothing, body)?;
        step.iter().try_for_each(|expr| self.discard(expr))?;
        self.code.bind(test);
        match conditions {
            [] => self.code.jump(top),
            [others @ .., last] => {
                others.iter().try_for_each(|expr| self.discard(expr))?;
                self.branch(last, true, top)?;
            }
        }
        self.code.bind(end);
        Ok(())
    }

    pub(super) fn do_while(&mut self, span: Span, body: Block<'a>, condition: ExprRef<'a>) -> Result<()> {
        let top = self.code.label();
        self.code.bind_loop(top);
        let end = self.loop_body(span, Held::Nothing, body)?;
        self.branch(condition, true, top)?;
        self.code.bind(end);
        Ok(())
    }

    pub(super) fn foreach(&mut self, span: Span, header: &Foreach<'a>) -> Result<()> {
        if let Some(key) = header.key {
            forbid!(self, key.by_ref, "Key element cannot be a reference");
            forbid!(self, matches!(key.target.kind, ExprKind::Array(..)), "Cannot use list as key element");
        }
        let by_ref = header.value.by_ref || binds_references(header.value.target);
        let iterator = self.code.top();
        let subject = match by_ref {
            true if is_writable_chain(header.subject) => self.reference_if_possible(header.subject)?,
            true => self.temporary(header.subject)?.owned(),
            false => self.operand(header.subject)?,
        };
        self.code.emit_mode(Op::IterInit, by_ref.into(), iterator.owned(), subject, NONE);
        self.code.set_top(iterator.plus(2));

        let (top, next, line) = (self.code.label(), self.code.label(), self.code.line);
        self.code.jump(next);
        self.code.bind_loop(top);
        let (value, key) = self.receive_element(header, by_ref)?;
        self.code.set_top(iterator.plus(2));
        let end = self.loop_body(span, Held::Iterator(iterator), header.body)?;

        self.code.bind(next);
        self.code.line = line;
        let key = key.map(|key| Instruction::new(Op::Arg, key, NONE, NONE));
        self.code.branch_with(Op::IterNext, by_ref, top, [iterator.borrowed(), value], key.as_slice());
        self.code.bind(end);
        self.release(Held::Iterator(iterator));
        Ok(())
    }

    /// Chooses where the loop puts each value and key, and assigns those that do not go straight into locals.
    fn receive_element(&mut self, header: &Foreach<'a>, by_ref: bool) -> Result<(Operand, Option<Operand>)> {
        let value = self.as_local(header.value.target).filter(|_| !by_ref);
        // The key is assigned after the value, so it can go straight to its local only if the value does.
        let key = header.key.map(|key| match value.and(self.as_local(key.target)) {
            Some(local) => (local, key.target),
            None => (self.code.temp().owned(), key.target),
        });
        let value = value.unwrap_or_else(|| self.code.temp().owned());
        if by_ref {
            self.bind_operand(header.value.target, value)?;
        } else if value.is_temp() {
            self.assign_operand(header.value.target, value)?;
        }
        if let Some((key, target)) = key.filter(|(key, _)| key.is_temp()) {
            self.assign_operand(target, key)?;
        }
        Ok((value, key.map(|(key, _)| key)))
    }
}
