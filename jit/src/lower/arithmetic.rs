//! Arithmetic on unboxed integers and floats.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{self, InstBuilder};
use howdah_bytecode::Op;
use howdah_bytecode::op::{Cast, Step};
use howdah_value::{Tag, Value};

use super::Lowering;
use super::operands::{Use, Which};
use super::state::Val;
use crate::helpers::Helper;
use crate::types::{self, Tags, Type};

impl Lowering<'_> {
    /// A number as a float.
    pub(super) fn float_of(&mut self, number: Val) -> ir::Value {
        if number.ty.is(types::FLOAT) {
            return number.payload;
        }
        if let Some(int) = number.as_int() {
            return self.ins().f64const(int as f64);
        }
        let converted = self.ins().fcvt_from_sint(F64, number.payload);
        if number.ty.is(types::INT) {
            return converted;
        }
        let (is_int, float) = (self.has_tags(number, types::INT), self.float_from_bits(number.payload));
        self.ins().select(is_int, converted, float)
    }

    /// An operator on two numbers. `results` are the tags that it has been seen to give.
    pub(super) fn arithmetic(&mut self, op: Op, left: Val, right: Val, results: Tags) -> Option<Val> {
        let are_ints = left.ty.is(types::INT) && right.ty.is(types::INT);
        if !matches!(op, Op::Add | Op::Sub | Op::Mul | Op::Div) {
            return are_ints.then(|| self.on_integers(op, left, right))?.map(|result| Val::new(Tag::Int, result));
        }
        if !left.ty.is(types::NUMBER) || !right.ty.is(types::NUMBER) {
            return None;
        }
        if op == Op::Div {
            let (divisor, zero) = (self.float_of(right), self.ins().f64const(0.0));
            if right.constant.is_none_or(|bits| bits << 1 == 0) {
                let is_zero = self.ins().fcmp(FloatCC::Equal, divisor, zero);
                self.guard(is_zero, false);
            }
        }
        if left.ty.is(types::FLOAT) || right.ty.is(types::FLOAT) {
            return Some(Val::new(Tag::Float, self.on_floats(op, left, right)));
        }
        if are_ints && results & types::FLOAT == 0 {
            let (result, is_inexact) = self.exactly(op, left.payload, right.payload);
            self.guard(is_inexact, false);
            return Some(Val::new(Tag::Int, result));
        }

        let (as_floats, done) = (self.block(), self.block());
        for operand in [left, right].into_iter().filter(|operand| operand.tag.is_some()) {
            let is_int = self.has_tags(operand, types::INT);
            self.leave_if(is_int, false, as_floats, &[]);
        }
        let (result, is_inexact) = self.exactly(op, left.payload, right.payload);
        self.leave_if(is_inexact, true, as_floats, &[]);
        let tag = self.byte(Tag::Int as u8);
        self.jump(done, &[result, tag]);
        self.switch_to(as_floats);
        let result = Val::new(Tag::Float, self.on_floats(op, left, right));
        let parts = [self.bits_of(result), self.tag_of(result)];
        self.jump(done, &parts);
        self.switch_to(done);
        Some(Val {
            ty: Type::of(types::NUMBER),
            payload: self.parameter(done, I64),
            tag: Some(self.parameter(done, I8)),
            constant: None,
        })
    }

    fn on_floats(&mut self, op: Op, left: Val, right: Val) -> ir::Value {
        let (left, right) = (self.float_of(left), self.float_of(right));
        match op {
            Op::Add => self.ins().fadd(left, right),
            Op::Sub => self.ins().fsub(left, right),
            Op::Mul => self.ins().fmul(left, right),
            _ => self.ins().fdiv(left, right),
        }
    }

    /// An integer result, and whether the true one is a float. A divisor is not zero.
    fn exactly(&mut self, op: Op, left: ir::Value, right: ir::Value) -> (ir::Value, ir::Value) {
        match op {
            Op::Add => self.ins().sadd_overflow(left, right),
            Op::Sub => self.ins().ssub_overflow(left, right),
            Op::Mul => self.ins().smul_overflow(left, right),
            _ => {
                let (overflows, one) = (self.division_overflows(left, right), self.word(1));
                let divisor = self.ins().select(overflows, one, right);
                let quotient = self.ins().sdiv(left, divisor);
                let product = self.ins().imul(quotient, divisor);
                let has_rest = self.ins().icmp(IntCC::NotEqual, product, left);
                (quotient, self.ins().bor(has_rest, overflows))
            }
        }
    }

    pub(super) fn division_overflows(&mut self, dividend: ir::Value, divisor: ir::Value) -> ir::Value {
        let (is_least, is_negation) =
            (self.compare_with(IntCC::Equal, dividend, i64::MIN), self.compare_with(IntCC::Equal, divisor, -1));
        self.ins().band(is_least, is_negation)
    }

    fn on_integers(&mut self, op: Op, left: Val, right: Val) -> Option<ir::Value> {
        match (op, right.as_int()) {
            (Op::Mod, None | Some(0)) => self.guard_compare(IntCC::NotEqual, right.payload, 0),
            (Op::Shl | Op::Shr, None | Some(..0 | 64..)) => {
                self.guard_compare(IntCC::UnsignedLessThan, right.payload, 64)
            }
            _ => {}
        }
        let (left, right) = (left.payload, right.payload);
        Some(match op {
            Op::Mod => self.ins().srem(left, right),
            Op::BitAnd => self.ins().band(left, right),
            Op::BitOr => self.ins().bor(left, right),
            Op::BitXor => self.ins().bxor(left, right),
            Op::Shl => self.ins().ishl(left, right),
            Op::Shr => self.ins().sshr(left, right),
            _ => return None,
        })
    }

    pub(super) fn binary(&mut self) -> Option<()> {
        let (left, right) = (self.peek(Which::B)?.val, self.peek(Which::C)?.val);
        let result = self.arithmetic(self.instruction().op, left, right, self.feedback().result.tags())?;
        self.produce(result.owned())
    }

    /// `**` with a positive constant exponent, which cannot be deprecated.
    pub(super) fn power(&mut self) -> Option<()> {
        let (base, exponent) = (self.peek(Which::B)?.val, self.peek_as(Which::C, types::NUMBER)?);
        exponent.constant.filter(|&bits| bits as i64 > 0)?;
        let result = if base.ty.is(types::INT) && exponent.as_int() == Some(2) {
            self.arithmetic(Op::Mul, base, base, 0)?
        } else {
            (base.ty.is(types::NUMBER) && (base.ty.is(types::FLOAT) || exponent.ty.is(types::FLOAT))).then_some(())?;
            let bits = [base, exponent].map(|operand| {
                let float = Val::new(Tag::Float, self.float_of(operand));
                self.bits_of(float)
            });
            let result = self.call(Helper::Power, &bits);
            Val::new(Tag::Float, self.float_from_bits(result))
        };
        self.produce(result.owned())
    }

    pub(super) fn bit_not(&mut self) -> Option<()> {
        let value = self.peek_as(Which::B, types::INT)?;
        let result = Val::new(Tag::Int, self.ins().bnot(value.payload));
        self.produce(result.owned())
    }

    /// The running `Step` or `StepPath` applied to a number: its new value, and the expression's.
    pub(super) fn stepped(&mut self, old: Val) -> Option<(Val, Val)> {
        let step = Step::ALL[usize::from(self.instruction().x)];
        let delta = self.literal(&Value::int(step.delta()));
        let new = self.arithmetic(Op::Add, old, delta, 0)?;
        Some((new, if step.is_post() { old } else { new }))
    }

    pub(super) fn step(&mut self) -> Option<()> {
        let variable: Use = self.operand(Which::B);
        if variable.operand == self.instruction().a {
            return None;
        }
        let destination = self.prepare(variable)?;
        let old = self.peek(Which::B)?.val;
        let (new, result) = self.stepped(old)?;
        self.assign(variable.operand, destination, new.owned());
        self.produce(result.owned())
    }

    pub(super) fn cast(&mut self) -> Option<()> {
        let value = self.peek(Which::B)?;
        let val = value.val;
        let result = match (Cast::ALL[usize::from(self.instruction().x)], val.ty.tags) {
            (Cast::Int, types::INT)
            | (Cast::String, types::STR)
            | (Cast::Array, types::ARRAY)
            | (Cast::Object, types::OBJECT) => {
                let value = self.take(self.instruction().b, value);
                return self.produce(value);
            }
            (Cast::Part, _) if val.ty.is(types::INT | types::STR) => {
                let value = self.take(self.instruction().b, value);
                return self.produce(value);
            }
            // A float is left to the handler, since `NAN` warns.
            (Cast::Array, _) if val.ty.is(types::BOOL | types::INT | types::STR) => {
                let value = self.take(self.instruction().b, value);
                self.gather(None, &[value])
            }
            (Cast::Bool, _) => {
                let truth = self.truth(val)?;
                self.condition_val(truth)
            }
            (Cast::Int, _)
                if val.ty.may_be(types::STR) && val.ty.is(types::STR | types::INT | types::NULL | types::BOOL) =>
            {
                let parts = self.parts_of(val);
                Val::new(Tag::Int, self.call(Helper::ParseInt, &parts))
            }
            (Cast::Float, types::STR) => {
                let bits = self.call(Helper::ParseFloat, &[val.payload]);
                Val::new(Tag::Float, self.float_from_bits(bits))
            }
            (Cast::Int, types::BOOL) => Val::new(Tag::Int, val.payload),
            (Cast::Int, types::FLOAT) => {
                let (magnitude, limit) = (self.ins().fabs(val.payload), self.ins().f64const(i64::MAX as f64));
                let fits = self.ins().fcmp(FloatCC::LessThan, magnitude, limit);
                self.guard(fits, true);
                Val::new(Tag::Int, self.ins().fcvt_to_sint(I64, val.payload))
            }
            (Cast::Float, _) if val.ty.is(types::NUMBER) => Val::new(Tag::Float, self.float_of(val)),
            (Cast::String, _) if val.ty.is(types::INT | types::STR) => {
                let empty = self.literal(&howdah_value::Str::empty().into());
                self.retain(empty);
                self.append(empty, val)
            }
            _ => return None,
        };
        self.produce(result.owned())
    }
}
