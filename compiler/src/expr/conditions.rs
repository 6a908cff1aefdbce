//! Expressions that branch, and expressions that are branched on.

use howdah_bytecode::op::ReadMode;
use howdah_bytecode::{Constant, Op};
use howdah_syntax::ast::{BinaryOp, Expr, ExprKind, ExprRef, LogicalOp, UnaryOp};
use howdah_syntax::with_stack;

use super::operators::{Form, Operands};
use super::{Dest, Sink, Value, is_variable};
use crate::assembler::{Label, NONE, Temp};
use crate::context::Compiler;
use crate::error::Result;
use crate::fold;

/// Whether the value of `expr` is always true or false.
pub(crate) fn is_boolean(expr: &Expr) -> bool {
    use ExprKind::{Binary, Empty, InstanceOf, Isset, Logical, Unary};
    match expr.kind {
        Binary(op, ..) => Form::of(op).jump().is_some(),
        kind => matches!(kind, Unary(UnaryOp::Not, _) | Logical(..) | InstanceOf { .. } | Isset(_) | Empty(_)),
    }
}

impl<'a> Compiler<'a> {
    /// Jumps to `label` if the truth of `expr` equals `when`.
    pub fn branch(&mut self, expr: ExprRef<'a>, when: bool, label: Label) -> Result<()> {
        if self.test(expr, when, label)? == Some(when) {
            self.code.jump(label);
        }
        Ok(())
    }

    /// As [`Self::branch`], but a truth that is known now is returned instead of being acted on.
    fn test(&mut self, expr: ExprRef<'a>, when: bool, label: Label) -> Result<Option<bool>> {
        let top = self.code.top();
        self.code.line = expr.line;
        let known = with_stack(|| match expr.kind {
            ExprKind::Unary(UnaryOp::Not, operand) => Ok(self.test(operand, !when, label)?.map(|truth| !truth)),
            ExprKind::Logical(op, left, right) => self.test_logical(op, [left, right], when, label),
            ExprKind::Binary(op, left, right) if is_boolean(expr) => {
                self.test_comparison(op, [left, right], when, label)
            }
            _ => Ok(match self.fleeting_value(expr)? {
                Value::Const(constant) => Some(fold::is_true(&constant)),
                value => {
                    let operand = self.place(value);
                    self.code.branch(Op::JumpIf, when, label, operand, NONE);
                    None
                }
            }),
        });
        self.code.set_top(top);
        known
    }

    fn test_logical(
        &mut self,
        op: LogicalOp,
        [left, right]: [ExprRef<'a>; 2],
        when: bool,
        label: Label,
    ) -> Result<Option<bool>> {
        let decisive = op == LogicalOp::Or;
        let after = self.code.label();
        match self.test(left, decisive, if decisive == when { label } else { after })? {
            Some(truth) if truth == decisive => Ok(Some(truth)),
            Some(_) => self.test(right, when, label),
            None => {
                self.branch(right, when, label)?;
                self.code.bind(after);
                Ok(None)
            }
        }
    }

    fn test_comparison(
        &mut self,
        op: BinaryOp,
        [left, right]: [ExprRef<'a>; 2],
        when: bool,
        label: Label,
    ) -> Result<Option<bool>> {
        let form = Form::of(op);
        Ok(match self.operands(op, left, right)? {
            Operands::Folded(result) => Some(fold::is_true(&result)),
            Operands::Pair(left, right) => {
                self.code.branch(form.jump().unwrap_or(form.op), form.when == when, label, left, right);
                None
            }
        })
    }

    pub(super) fn logical(&mut self, expr: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let (otherwise, end) = (self.code.label(), self.code.label());
        if let (Sink::Discard, ExprKind::Logical(op, left, right)) = (dest.sink, expr.kind)
            && !super::is_call(right)
        {
            self.branch(left, op == LogicalOp::Or, end)?;
            self.discard(right)?;
            self.code.bind(end);
            return Ok(Value::Delivered);
        }
        if let Some(truth) = self.test(expr, false, otherwise)? {
            return Ok(Value::bool(truth));
        }
        self.converge(Value::bool(true), dest);
        self.code.jump(end);
        self.code.bind(otherwise);
        let result = self.converge(Value::bool(false), dest);
        self.code.bind(end);
        Ok(result)
    }

    pub(super) fn ternary(
        &mut self,
        condition: ExprRef<'a>,
        then: Option<ExprRef<'a>>,
        otherwise: ExprRef<'a>,
        dest: Dest,
    ) -> Result<Value> {
        self.check_ternary_nesting(condition, then.is_some())?;
        let dest = dest.for_operand();
        let Some(then) = then else { return self.short_ternary(condition, otherwise, dest) };
        let (second, end) = (self.code.label(), self.code.label());
        if let Some(truth) = self.test(condition, false, second)? {
            return self.chosen(if truth { then } else { otherwise }, dest);
        }
        self.alternative(then, dest)?;
        self.code.jump(end);
        self.code.bind(second);
        let result = self.alternative(otherwise, dest)?;
        self.code.bind(end);
        Ok(result)
    }

    fn check_ternary_nesting(&self, condition: &Expr, outer_is_full: bool) -> Result<()> {
        let (ExprKind::Ternary { then, .. }, false) = (condition.kind, condition.parenthesized) else { return Ok(()) };
        let (written, left, right) = match (then.is_some(), outer_is_full) {
            (true, true) => ("a ? b : c ? d : e", "(a ? b : c) ? d : e", "a ? b : (c ? d : e)"),
            (true, false) => ("a ? b : c ?: d", "(a ? b : c) ?: d", "a ? b : (c ?: d)"),
            (false, true) => ("a ?: b ? c : d", "(a ?: b) ? c : d", "a ?: (b ? c : d)"),
            (false, false) => return Ok(()),
        };
        bail!(self, "Unparenthesized `{}` is not supported. Use either `{}` or `{}`", written, left, right)
    }

    /// The one branch that can run. Like any branch it yields a value, not a variable that might yet change.
    fn chosen(&mut self, expr: ExprRef<'a>, dest: Dest) -> Result<Value> {
        Ok(match self.expr(expr, dest)? {
            Value::Reg(operand) => Value::Reg(self.snapshot(operand)),
            value => value,
        })
    }

    fn short_ternary(&mut self, first: ExprRef<'a>, second: ExprRef<'a>, dest: Dest) -> Result<Value> {
        match self.value(first)? {
            Value::Const(constant) if fold::is_true(&constant) => Ok(Value::Const(constant)),
            Value::Const(_) => self.chosen(second, dest),
            value => self.first_or(value, second, dest, |compiler, first, end| {
                compiler.code.branch(Op::JumpIf, true, end, first.borrowed(), NONE);
            }),
        }
    }

    pub(super) fn coalesce(&mut self, first: ExprRef<'a>, second: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let value =
            if is_variable(first) { self.probe(first, ReadMode::Quiet, self.anywhere())? } else { self.value(first)? };
        match value {
            Value::Const(Constant::Null) => self.chosen(second, dest.for_operand()),
            Value::Const(_) => Ok(value),
            _ => self.first_or(value, second, dest, |compiler, first, end| {
                compiler.code.branch_on_null(first.borrowed(), false, end);
            }),
        }
    }

    /// Yields `first` if `keep` jumps, and else `second`.
    fn first_or(
        &mut self,
        first: Value,
        second: ExprRef<'a>,
        dest: Dest,
        keep: impl FnOnce(&mut Self, Temp, Label),
    ) -> Result<Value> {
        let (dest, end) = (dest.with(Sink::Any), self.code.label());
        self.converge(first, dest);
        keep(self, dest.base, end);
        self.code.free(dest.base.owned());
        let result = self.alternative(second, dest)?;
        self.code.bind(end);
        Ok(result)
    }
}
