//! Builtins that are a few machine instructions.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{I8, I64};
use howdah_bytecode::FunctionFlags;
use howdah_bytecode::op::Intrinsic;
use howdah_interp::{Func, support};
use howdah_value::{Tag, offsets};

use super::Lowering;
use super::operands::Which;
use super::state::{Owner, Place, Val};
use crate::assumption::Assumption;
use crate::types;

impl Lowering<'_> {
    /// Makes the code assume that no function has this name; or gives up if one does.
    pub(super) fn assume_no_function(&mut self, name: &[u8]) -> Option<()> {
        let assumption = Assumption::NoFunction(self.vm.function_binding(name));
        assumption.holds().then(|| self.assumptions.push(assumption))
    }

    pub(super) fn is_asserting(&mut self) -> Option<()> {
        let is_asserting = self.load_as(I8, Place::at(self.machine, support::VM_IS_ASSERTING));
        let result = self.boolean(is_asserting);
        self.produce(result.owned())
    }

    pub(super) fn intrinsic(&mut self) -> Option<()> {
        let instruction = self.instruction();
        if let Some(name) = self.name(instruction.c) {
            self.assume_no_function(name)?;
        }
        let val = self.peek(Which::B)?.val;
        let tested = match (Intrinsic::ALL[usize::from(instruction.x)], val.ty.tags) {
            (Intrinsic::IsNull, _) => types::NULL,
            (Intrinsic::IsBool, _) => types::BOOL,
            (Intrinsic::IsInt, _) => types::INT,
            (Intrinsic::IsFloat, _) => types::FLOAT,
            (Intrinsic::IsString, _) => types::STR,
            (Intrinsic::IsArray, _) => types::ARRAY,
            (Intrinsic::IsObject, _) => types::OBJECT,
            (Intrinsic::IsScalar, _) => types::BOOL | types::NUMBER | types::STR,
            (Intrinsic::Chr, types::INT) => {
                self.guard_compare(IntCC::UnsignedLessThanOrEqual, val.payload, u8::MAX.into());
                let string = self.byte_string(val.payload);
                return self.produce(string.borrowed_from(Owner::Immortal));
            }
            (intrinsic, _) => {
                let result = self.measure(intrinsic, val)?;
                return self.produce(result.owned());
            }
        };
        let outcome = self.is_of(val, tested);
        let result = self.condition_val(outcome);
        self.produce(result.owned())
    }

    /// The intrinsics that give a number.
    fn measure(&mut self, intrinsic: Intrinsic, val: Val) -> Option<Val> {
        Some(match (intrinsic, val.ty.tags) {
            (Intrinsic::Strlen, types::STR) => Val::new(Tag::Int, self.load_word(val.payload, offsets::STR_LEN)),
            (Intrinsic::Count, types::ARRAY) => Val::new(Tag::Int, self.load_count(val.payload, offsets::ARRAY_LEN)),
            (Intrinsic::Ord, types::STR) => {
                let len = self.load_word(val.payload, offsets::STR_LEN);
                self.guard_compare(IntCC::Equal, len, 1);
                let byte = self.load_as(I8, Place::at(val.payload, offsets::STR_BYTES));
                Val::new(Tag::Int, self.ins().uextend(I64, byte))
            }
            (Intrinsic::Abs, types::INT) => {
                self.guard_compare(IntCC::NotEqual, val.payload, i64::MIN);
                Val::new(Tag::Int, self.ins().iabs(val.payload))
            }
            (Intrinsic::Abs, types::FLOAT) => Val::new(Tag::Float, self.ins().fabs(val.payload)),
            (Intrinsic::Sqrt, _) if val.ty.is(types::NUMBER) => {
                let float = self.float_of(val);
                Val::new(Tag::Float, self.ins().sqrt(float))
            }
            _ => return None,
        })
    }

    fn reads_own_arguments(&self) -> bool {
        self.func().flags & (FunctionFlags::READS_ARGUMENTS | FunctionFlags::TOP_LEVEL)
            == FunctionFlags::READS_ARGUMENTS
    }

    /// The result of a call of the standard library, if it needs no call. The arguments fit their parameters.
    pub(super) fn builtin(&mut self, func: &Func, arguments: &[Val]) -> Option<Val> {
        (func.scope.is_none()
            && func.unit.builtin.is_some_and(|(_, extension)| matches!(extension, "standard" | "Core")))
        .then_some(())?;
        let all = |tags| arguments.iter().all(|argument| argument.ty.is(tags));
        Some(match (func.name.as_bytes(), arguments) {
            (name @ (b"min" | b"max"), [first, rest @ ..]) if all(types::INT) && !rest.is_empty() => {
                let choose = |best, next: &Val| {
                    if name == b"min" {
                        self.ins().smin(best, next.payload)
                    } else {
                        self.ins().smax(best, next.payload)
                    }
                };
                Val::new(Tag::Int, rest.iter().fold(first.payload, choose))
            }
            (name @ (b"min" | b"max"), [left, right]) if all(types::FLOAT) => {
                let are_ordered = self.ins().fcmp(FloatCC::Ordered, left.payload, right.payload);
                self.guard(are_ordered, true);
                // Of two equal values, which zeros of either sign are, `min` gives the second and `max` the first.
                let takes_right = self.ins().fcmp(
                    if name == b"min" { FloatCC::LessThanOrEqual } else { FloatCC::GreaterThan },
                    right.payload,
                    left.payload,
                );
                Val::new(Tag::Float, self.ins().select(takes_right, right.payload, left.payload))
            }
            (b"func_num_args", []) if self.activations.len() == 1 && self.reads_own_arguments() => {
                Val::new(Tag::Int, self.load_count(self.frame, support::FRAME_ARGUMENT_COUNT))
            }
            (b"intdiv", [dividend, divisor]) => {
                if divisor.as_int().is_none_or(|divisor| divisor <= 0) {
                    let overflows = self.division_overflows(dividend.payload, divisor.payload);
                    self.guard(overflows, false);
                    self.guard(divisor.payload, true);
                }
                Val::new(Tag::Int, self.ins().sdiv(dividend.payload, divisor.payload))
            }
            (name @ (b"floor" | b"ceil"), [number]) => {
                let float = self.float_of(*number);
                Val::new(Tag::Float, if name == b"floor" { self.ins().floor(float) } else { self.ins().ceil(float) })
            }
            _ => return None,
        })
    }
}
