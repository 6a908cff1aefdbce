//! `try`, `catch` and `finally`.

use howdah_bytecode::{Constant, HandlerKind, Op};
use howdah_syntax::ast::{Block, Catch, Span, Try};

use super::exits::{Exit, Guard, Scope, ScopeKind};
use super::goto::span_of;
use crate::assembler::{Label, NONE, Temp};
use crate::context::Compiler;
use crate::error::Result;
use crate::names::as_relative;

/// From the first statement of the `try` block to the last of any `catch`.
fn protected_span(statement: &Try) -> Span {
    let blocks = std::iter::once(statement.body).chain(statement.catches.iter().map(|catch| catch.body));
    let spans = blocks.filter(|block| !block.is_empty()).map(span_of);
    spans.reduce(|first, next| Span { start: first.start, end: next.end }).unwrap_or_default()
}

impl<'a> Compiler<'a> {
    pub(super) fn try_statement(&mut self, statement: &Try<'a>) -> Result<()> {
        let Some(finally) = statement.finally else {
            forbid!(self, statement.catches.is_empty(), "Cannot use try without catch or finally");
            return self.try_and_catch(statement);
        };
        let (register, block) = (self.code.temps(2), self.code.label());
        let exits =
            self.guarded(protected_span(statement), HandlerKind::Finally, Some(block), register, |compiler| {
                compiler.try_and_catch(statement)
            })?;
        self.prepare_finally(register, NONE, 0);
        self.code.bind(block);
        self.finally_block(finally, register, &exits)
    }

    /// Covers what `compile` emits with a handler, and returns the exits that it diverted.
    fn guarded(
        &mut self,
        span: Span,
        kind: HandlerKind,
        target: Option<Label>,
        register: Temp,
        compile: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Vec<Exit>> {
        let guard = Guard { kind, start: self.code.pc(), target, register, pending: Vec::new() };
        self.frame.scopes.push(Scope { span, kind: ScopeKind::Guard(guard) });
        compile(self)?;
        let Some(Scope { kind: ScopeKind::Guard(guard), .. }) = self.frame.scopes.pop() else { return Ok(Vec::new()) };
        self.code.guard(guard.start, kind, target, register);
        Ok(guard.pending)
    }

    fn try_and_catch(&mut self, statement: &Try<'a>) -> Result<()> {
        let body = statement.body;
        if statement.catches.is_empty() {
            return self.block(body);
        }
        let (exception, handler, end) = (self.code.top(), self.code.label(), self.code.label());
        self.guarded(span_of(body), HandlerKind::Catch, Some(handler), exception, |compiler| compiler.block(body))?;
        self.code.jump(end);

        self.code.bind(handler);
        self.code.set_top(exception.plus(1));
        let labels =
            statement.catches.iter().map(|catch| self.test_catch(catch, exception)).collect::<Result<Vec<_>>>()?;
        self.code.emit(Op::Throw, NONE, exception.owned(), NONE);
        self.code.set_top(exception);
        for (catch, label) in statement.catches.iter().zip(labels) {
            self.code.jump(end);
            self.code.bind(label);
            self.code.line = catch.classes[0].line;
            match catch.variable {
                Some(b"this") => bail!(self, "Cannot re-assign $this"),
                Some(name) => {
                    let local = self.code.local(name);
                    self.code.emit_mode(Op::Move, 1, local, exception.owned(), NONE);
                }
                None => self.code.free(exception.owned()),
            }
            self.block(catch.body)?;
        }
        self.code.bind(end);
        Ok(())
    }

    /// Jumps to the returned label if `catch` takes the exception.
    fn test_catch(&mut self, catch: &Catch, exception: Temp) -> Result<Label> {
        let (caught, matches) = (self.code.label(), exception.plus(1));
        self.code.set_top(matches.plus(1));
        for name in catch.classes {
            self.code.line = name.line;
            forbid!(self, as_relative(name).is_some(), "Bad class name in the catch statement");
            let class = self.named_class(name)?;
            self.code.emit(Op::InstanceOf, matches.owned(), exception.borrowed(), class);
            self.code.branch(Op::JumpIf, true, caught, matches.owned(), NONE);
        }
        Ok(caught)
    }

    fn finally_block(&mut self, block: Block<'a>, register: Temp, exits: &[Exit]) -> Result<()> {
        self.guarded(span_of(block), HandlerKind::InFinally, None, register, |compiler| compiler.block(block))?;
        self.code.emit(Op::EndFinally, register.borrowed(), NONE, NONE);
        let state = register.plus(1);
        for (number, &exit) in (1..).zip(exits) {
            let (other, number) = (self.code.label(), self.code.constant(Constant::Int(number)));
            self.code.branch(Op::JumpIdentical, false, other, state.borrowed(), number);
            if let Exit::Return { .. } = exit {
                self.code.free(state.owned());
                self.leave(exit, register.owned());
            } else {
                self.free_finally(register);
                self.leave(exit, NONE);
            }
            self.code.bind(other);
        }
        self.free_finally(register);
        Ok(())
    }
}
