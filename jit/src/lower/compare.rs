//! Truth, comparisons and branches.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, InstBuilder};
use howdah_bytecode::{JumpTable, Op};
use howdah_interp::Cases;
use howdah_value::{Str, Tag, Value, number, offsets};

use super::Lowering;
use super::flow::Condition;
use super::operands::Which;
use super::state::{Place, Val};
use crate::helpers::{Helper, UNDECIDED};
use crate::symbol::Symbol;
use crate::types;

/// The immortal value that a constant stands for.
pub(super) fn known_value(val: Val) -> Option<Value> {
    // SAFETY: a counted constant is immortal, and the copy that is dropped is a clone.
    let lent = std::mem::ManuallyDrop::new(unsafe { Value::from_parts(val.ty.tag()?, val.constant?) });
    Some(Value::clone(&lent))
}

fn known_string(val: Val) -> Option<Str> {
    known_value(val)?.into_str()
}

impl Lowering<'_> {
    pub(super) fn condition_val(&mut self, condition: Condition) -> Val {
        match condition {
            Condition::Known(outcome) => self.literal(&Value::bool(outcome)),
            Condition::Dynamic(outcome) => self.boolean(outcome),
        }
    }

    pub(super) fn negated(&mut self, condition: Condition) -> Condition {
        match condition {
            Condition::Known(outcome) => Condition::Known(!outcome),
            Condition::Dynamic(outcome) => Condition::Dynamic(self.compare_with(IntCC::Equal, outcome, 0)),
        }
    }

    /// Whether a value has one of these tags.
    pub(super) fn is_of(&mut self, val: Val, tags: types::Tags) -> Condition {
        if val.ty.is(tags) || !val.ty.may_be(tags) {
            Condition::Known(val.ty.is(tags))
        } else {
            Condition::Dynamic(self.has_tags(val, tags))
        }
    }

    pub(super) fn truth(&mut self, val: Val) -> Option<Condition> {
        const NOTHING: types::Tags = types::NULL | types::UNDEF;
        if let Some(value) = known_value(val).filter(|value| value.tag() != Tag::Float) {
            return Some(Condition::Known(value.to_bool()));
        }
        Some(Condition::Dynamic(match val.ty.tags {
            _ if val.ty.is(NOTHING) => return Some(Condition::Known(false)),
            types::OBJECT => self.object_truth(val.payload),
            _ if val.ty.is(types::BOOL | types::INT) => self.compare_with(IntCC::NotEqual, val.payload, 0),
            _ if val.ty.is(NOTHING | types::BOOL | types::INT | types::OBJECT) => {
                let of_scalar = |this: &mut Self| {
                    if val.ty.is(NOTHING | types::OBJECT) {
                        return this.byte(0);
                    }
                    let (is_something, is_nonzero) =
                        (this.has_tags(val, !NOTHING), this.compare_with(IntCC::NotEqual, val.payload, 0));
                    this.ins().band(is_something, is_nonzero)
                };
                if val.ty.may_be(types::OBJECT) {
                    let is_object = self.has_tags(val, types::OBJECT);
                    let of_object = |this: &mut Self, other| {
                        this.leave_if(is_object, false, other, &[]);
                        this.object_truth(val.payload)
                    };
                    self.either(I8, of_object, of_scalar)
                } else {
                    of_scalar(self)
                }
            }
            types::ARRAY => {
                let len = self.load_count(val.payload, offsets::ARRAY_LEN);
                self.compare_with(IntCC::NotEqual, len, 0)
            }
            types::STR => {
                let (len, first) = (
                    self.load_word(val.payload, offsets::STR_LEN),
                    self.load_as(I8, Place::at(val.payload, offsets::STR_BYTES)),
                );
                let is_zero = self.compare_with(IntCC::Equal, first, b'0'.into());
                let most_when_false = self.ins().uextend(I64, is_zero);
                self.ins().icmp(IntCC::UnsignedGreaterThan, len, most_when_false)
            }
            _ => {
                // A float that is not a number warns.
                let val = self.guard_tags(val, !types::FLOAT)?;
                let parts = self.parts_of(val);
                self.call(Helper::Truth, &parts)
            }
        }))
    }

    /// Only an object with a native state can be false.
    fn object_truth(&mut self, object: ir::Value) -> ir::Value {
        let class = self.load_word(object, offsets::OBJECT_CLASS);
        let native = self.load_word(class, offsets::LAYOUT_NATIVE);
        let plain = |this: &mut Self, other| {
            let is_plain = this.compare_with(IntCC::Equal, native, 0);
            this.leave_if(is_plain, false, other, &[]);
            this.byte(1)
        };
        self.either(I8, plain, |this| {
            let parts = this.parts_of(Val::new(Tag::Object, object));
            this.call(Helper::Truth, &parts)
        })
    }

    /// Whether two strings have the same bytes.
    fn same_strings(&mut self, left: Val, right: Val) -> ir::Value {
        let len = self.load_word(left.payload, offsets::STR_LEN);
        // Every string's block has room for four bytes.
        if let Some(short) = known_string(right).filter(|string| string.len() <= 4) {
            let is_as_long = self.compare_with(IntCC::Equal, len, short.len() as i64);
            let (mut expected, mut mask) = ([0; 4], [0; 4]);
            expected[..short.len()].copy_from_slice(&short);
            mask[..short.len()].fill(0xff);
            let start = self.load_count(left.payload, offsets::STR_BYTES);
            let start = self.ins().band_imm_s(start, i64::from(u32::from_ne_bytes(mask)));
            let starts_alike = self.compare_with(IntCC::Equal, start, u32::from_ne_bytes(expected).into());
            return self.ins().band(is_as_long, starts_alike);
        }
        let other_len = self.load_word(right.payload, offsets::STR_LEN);
        let (is_same, differ_in_length) =
            (self.equal(left.payload, right.payload), self.ins().icmp(IntCC::NotEqual, len, other_len));
        let [first, other_first] =
            [left, right].map(|string| self.load_as(I8, Place::at(string.payload, offsets::STR_BYTES)));
        let (start_apart, has_start) =
            (self.ins().icmp(IntCC::NotEqual, first, other_first), self.compare_with(IntCC::NotEqual, len, 0));
        let start_apart = self.ins().band(start_apart, has_start);
        let differ = self.ins().bor(differ_in_length, start_apart);
        let is_decided = self.ins().bor(is_same, differ);
        let decided = |this: &mut Self, other| {
            this.leave_if(is_decided, false, other, &[]);
            is_same
        };
        self.either(I8, decided, |this| this.call(Helper::SameBytes, &[left.payload, right.payload]))
    }

    fn identical(&mut self, mut left: Val, mut right: Val) -> Condition {
        if right.tag.is_some() || (left.constant.is_some() && left.tag.is_none() && right.constant.is_none()) {
            std::mem::swap(&mut left, &mut right);
        }
        let has_tag = self.is_of(left, right.ty.tags);
        let same_payload = match (has_tag, right.ty.tag()) {
            (Condition::Known(false), _) | (_, Some(Tag::Null)) => return has_tag,
            (_, Some(Tag::Bool | Tag::Int | Tag::Object | Tag::Resource)) => {
                match (has_tag, left.constant.zip(right.constant)) {
                    (Condition::Known(_), Some((left, right))) => return Condition::Known(left == right),
                    _ => self.equal(left.payload, right.payload),
                }
            }
            (Condition::Known(_), Some(Tag::Float)) => self.ins().fcmp(FloatCC::Equal, left.payload, right.payload),
            (_, Some(tag @ (Tag::Str | Tag::Array)))
                if tag == Tag::Str || known_value(right).is_some_and(|array| !array.to_bool()) =>
            {
                // What is of another type is not looked into.
                if let Condition::Dynamic(has_tag) = has_tag {
                    left = Val::new(tag, self.ins().select(has_tag, left.payload, right.payload));
                }
                if tag == Tag::Str {
                    self.same_strings(left, right)
                } else {
                    let len = self.load_count(left.payload, offsets::ARRAY_LEN);
                    self.compare_with(IntCC::Equal, len, 0)
                }
            }
            _ => {
                let parts = [self.parts_of(left), self.parts_of(right)].concat();
                let outcome = self.call(Helper::Identical, &parts);
                if left.ty.may_be(types::ARRAY) && right.ty.may_be(types::ARRAY) {
                    self.guard_compare(IntCC::NotEqual, outcome, UNDECIDED.into());
                }
                return Condition::Dynamic(outcome);
            }
        };
        Condition::Dynamic(if let Condition::Dynamic(has_tag) = has_tag {
            self.ins().band(has_tag, same_payload)
        } else {
            same_payload
        })
    }

    fn compare(&mut self, op: Op) -> Option<Condition> {
        let (left, right) = (self.peek(Which::B)?.val, self.peek(Which::C)?.val);
        let both = |tags| left.ty.is(tags) && right.ty.is(tags);
        let (on_ints, on_floats) = match op {
            Op::Identical | Op::JumpIdentical => return Some(self.identical(left, right)),
            Op::Less | Op::JumpLess => (IntCC::SignedLessThan, FloatCC::LessThan),
            Op::LessEqual | Op::JumpLessEqual => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
            _ if both(types::STR) => {
                let is_text = |val| known_string(val).is_some_and(|string| number::parse_numeric(&string).is_none());
                let is_exact = is_text(left) || is_text(right);
                return Some(if is_exact {
                    self.identical(left, right)
                } else {
                    Condition::Dynamic(self.call(Helper::LooselyEqual, &[left.payload, right.payload]))
                });
            }
            _ => (IntCC::Equal, FloatCC::Equal),
        };
        if both(types::INT) || both(types::BOOL) {
            return Some(Condition::Dynamic(self.ins().icmp(on_ints, left.payload, right.payload)));
        }
        both(types::NUMBER).then_some(())?;
        let (left_float, right_float) = (self.float_of(left), self.float_of(right));
        let as_floats = self.ins().fcmp(on_floats, left_float, right_float);
        if left.ty.is(types::FLOAT) || right.ty.is(types::FLOAT) {
            return Some(Condition::Dynamic(as_floats));
        }
        let (left_is_int, right_is_int) = (self.has_tags(left, types::INT), self.has_tags(right, types::INT));
        let (are_ints, as_ints) =
            (self.ins().band(left_is_int, right_is_int), self.ins().icmp(on_ints, left.payload, right.payload));
        Some(Condition::Dynamic(self.ins().select(are_ints, as_ints, as_floats)))
    }

    /// The outcome of the running comparison, or of testing its one operand.
    fn outcome(&mut self) -> Option<Condition> {
        match self.instruction().op {
            Op::Not | Op::JumpIf => {
                let val = self.peek(Which::B)?.val;
                self.truth(val)
            }
            op => self.compare(op),
        }
    }

    pub(super) fn test(&mut self) -> Option<()> {
        let (instruction, mut outcome) = (self.instruction(), self.outcome()?);
        if instruction.x == 0 || instruction.op == Op::Not {
            outcome = self.negated(outcome);
        }
        let result = self.condition_val(outcome);
        self.produce(result.owned())
    }

    pub(super) fn branch(&mut self) -> Option<()> {
        let (instruction, outcome) = (self.instruction(), self.outcome()?);
        // A test for null tells each side something about a register that lives on.
        let tests_null =
            instruction.op == Op::JumpIdentical && self.constant(instruction.c).is_some_and(Value::is_null);
        let tested =
            instruction.b.register().filter(|_| !instruction.b.is_temp()).map(|register| self.base() + register);
        let tested = tested.filter(|&register| !self.state.get(register).ty().may_be(types::REF));
        self.release_operands();
        self.fork(outcome, |this, holds| {
            match (tested, holds) {
                (Some(register), true) if tests_null => this.narrow_register(register, types::NULL),
                (Some(register), _) if tests_null || (holds && instruction.op == Op::JumpIf) => {
                    this.narrow_register(register, !types::NULL)
                }
                _ => {}
            }
            this.goto(if u8::from(holds) == instruction.x { instruction.a.index() } else { this.next_pc() });
        });
        Some(())
    }

    pub(super) fn spaceship(&mut self) -> Option<()> {
        let (left, right) = (self.peek_as(Which::B, types::INT)?.payload, self.peek_as(Which::C, types::INT)?.payload);
        let [above, below] =
            [IntCC::SignedGreaterThan, IntCC::SignedLessThan].map(|order| self.ins().icmp(order, left, right));
        let order = self.ins().isub(above, below);
        let result = Val::new(Tag::Int, self.ins().sextend(I64, order));
        self.produce(result.owned())
    }

    pub(super) fn switch(&mut self) -> Option<()> {
        let (instruction, code) = (self.instruction(), self.code());
        let (table, default) = (&code.body().jump_tables[instruction.c.index() as usize], instruction.a.index());
        let value = self.peek_as(Which::B, if let JumpTable::Ints(_) = table { types::INT } else { types::STR })?;
        let cases = code.cases(self.pc());
        match (table, cases) {
            (JumpTable::Ints(ints), Cases::Dense { first, offsets }) => {
                let mut targets = vec![default; offsets.len()];
                ints.iter().for_each(|&(case, target)| targets[case.abs_diff(*first) as usize] = target);
                let index = self.ins().iadd_imm_s(value.payload, first.wrapping_neg());
                self.jump_by_table(index, &targets, default);
            }
            _ => {
                let (cases, [tag, payload]) = (self.symbol(Symbol::Cases(cases)), self.parts_of(value));
                let offset = self.call(Helper::FindCase, &[cases, tag, payload]);
                self.jump_by_offset(offset, &table.targets(), default);
            }
        }
        Some(())
    }
}
