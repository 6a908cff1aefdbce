//! Unary and binary operators.

use howdah_bytecode::{Constant, Op, Operand};
use howdah_syntax::ast::{BinaryOp, ExprKind, ExprRef, StepOp, UnaryOp};

use super::{Dest, Value, has_side_effects};
use crate::assembler::NONE;
use crate::context::Compiler;
use crate::error::Result;
use crate::fold;

/// How the machine carries out a binary operator.
pub(super) struct Form {
    pub op: Op,
    /// For a comparison, the outcome of `op` that makes it true.
    pub when: bool,
    swapped: bool,
}

impl Form {
    pub fn of(op: BinaryOp) -> Self {
        let (op, when, swapped) = match op {
            BinaryOp::Add => (Op::Add, false, false),
            BinaryOp::Sub => (Op::Sub, false, false),
            BinaryOp::Mul => (Op::Mul, false, false),
            BinaryOp::Div => (Op::Div, false, false),
            BinaryOp::Mod => (Op::Mod, false, false),
            BinaryOp::Pow => (Op::Pow, false, false),
            BinaryOp::Concat => (Op::Concat, false, false),
            BinaryOp::ShiftLeft => (Op::Shl, false, false),
            BinaryOp::ShiftRight => (Op::Shr, false, false),
            BinaryOp::BitAnd => (Op::BitAnd, false, false),
            BinaryOp::BitOr => (Op::BitOr, false, false),
            BinaryOp::BitXor => (Op::BitXor, false, false),
            BinaryOp::Spaceship => (Op::Spaceship, false, false),
            BinaryOp::Equal => (Op::Equal, true, false),
            BinaryOp::NotEqual => (Op::Equal, false, false),
            BinaryOp::Identical => (Op::Identical, true, false),
            // `xor` compares its operands once they are booleans.
            BinaryOp::NotIdentical | BinaryOp::Xor => (Op::Identical, false, false),
            BinaryOp::Less => (Op::Less, true, false),
            BinaryOp::LessOrEqual => (Op::LessEqual, true, false),
            BinaryOp::Greater => (Op::Less, true, true),
            BinaryOp::GreaterOrEqual => (Op::LessEqual, true, true),
        };
        Self { op, when, swapped }
    }

    /// The form of a comparison that jumps.
    pub fn jump(&self) -> Option<Op> {
        Some(match self.op {
            Op::Equal => Op::JumpEqual,
            Op::Identical => Op::JumpIdentical,
            Op::Less => Op::JumpLess,
            Op::LessEqual => Op::JumpLessEqual,
            _ => return None,
        })
    }
}

/// PHP gives a commutative operator its higher operand first, which shows in the order and the words of its errors.
#[derive(PartialEq, PartialOrd)]
enum Rank {
    Constant,
    Computed,
    Returned,
    Local,
}

/// A binary operation whose operands have been compiled.
pub(super) enum Operands {
    Folded(Constant),
    /// In the order that the [`Form`] takes them.
    Pair(Operand, Operand),
}

impl<'a> Compiler<'a> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let value = self.value(operand)?;
        if let Value::Const(constant) = &value
            && let Some(result) = fold::unary(op, constant)
        {
            return Ok(Value::Const(result));
        }
        let operand = self.place(value);
        let (op, factor) = match op {
            UnaryOp::Not => (Op::Not, NONE),
            UnaryOp::BitNot => (Op::BitNot, NONE),
            UnaryOp::Plus => (Op::Mul, self.code.constant(Constant::Int(1))),
            UnaryOp::Minus => (Op::Mul, self.code.constant(Constant::Int(-1))),
        };
        Ok(self.finish(dest, op, 0, operand, factor))
    }

    pub(super) fn binary(
        &mut self,
        whole: ExprRef<'a>,
        op: BinaryOp,
        left: ExprRef<'a>,
        right: ExprRef<'a>,
        dest: Dest,
    ) -> Result<Value> {
        if op == BinaryOp::Concat {
            return self.concatenation(None, whole, dest);
        }
        let form = Form::of(op);
        Ok(match self.operands(op, left, right)? {
            Operands::Folded(result) => Value::Const(result),
            Operands::Pair(left, right) => self.finish(dest, form.op, form.when.into(), left, right),
        })
    }

    pub(super) fn operands(&mut self, op: BinaryOp, left: ExprRef<'a>, right: ExprRef<'a>) -> Result<Operands> {
        let (written_left, written_right) = (left, right);
        let left = if has_side_effects(right) { self.value(left)? } else { self.fleeting_value(left)? };
        let right = if matches!(left, Value::Const(_)) { self.fleeting_value(right)? } else { self.value(right)? };
        if let (Value::Const(left), Value::Const(right)) = (&left, &right)
            && let Some(result) = fold::binary(op, left, right)
        {
            return Ok(Operands::Folded(result));
        }
        let commutes = matches!(op, BinaryOp::Mul | BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor);
        let swaps =
            Form::of(op).swapped || commutes && self.rank(written_left, &left) < self.rank(written_right, &right);
        let mut pair = [self.place(left), self.place(right)];
        if op == BinaryOp::Xor {
            for operand in &mut pair {
                let negated = self.code.temp().owned();
                self.code.emit(Op::Not, negated, *operand, NONE);
                *operand = negated;
            }
        }
        let [left, right] = pair;
        Ok(if swaps { Operands::Pair(right, left) } else { Operands::Pair(left, right) })
    }

    fn rank(&mut self, expr: ExprRef<'a>, value: &Value) -> Rank {
        match expr.kind {
            _ if matches!(value, Value::Const(_)) => Rank::Constant,
            _ if self.as_local(expr).is_some() => Rank::Local,
            ExprKind::Call { .. }
            | ExprKind::MethodCall { .. }
            | ExprKind::StaticCall { .. }
            | ExprKind::New { .. }
            | ExprKind::Pipe(..)
            | ExprKind::AssignRef { .. }
            | ExprKind::Include(..)
            | ExprKind::Yield { .. } => Rank::Returned,
            _ => Rank::Computed,
        }
    }

    /// A value that is used before any variable can change, so that an assigned local can stand for the assignment.
    pub(super) fn fleeting_value(&mut self, expr: ExprRef<'a>) -> Result<Value> {
        if let ExprKind::Assign { target, .. }
        | ExprKind::AssignOp { target, .. }
        | ExprKind::Step(StepOp::PreIncrement | StepOp::PreDecrement, target) = expr.kind
            && let Some(local) = self.as_local(target)
        {
            self.discard(expr)?;
            return Ok(Value::Reg(local));
        }
        self.value(expr)
    }

    pub(super) fn instance_of(&mut self, value: ExprRef<'a>, class: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let Value::Reg(value) = self.value(value)? else { return Ok(Value::bool(false)) };
        let class = self.unloaded_class_operand(class)?;
        Ok(self.finish(dest, Op::InstanceOf, 0, value, class))
    }
}
