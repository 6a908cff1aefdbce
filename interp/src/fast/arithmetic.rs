//! Arithmetic on numbers.

use howdah_bytecode::Op;
use howdah_bytecode::op::{Cast, Step};
use howdah_value::{Tag, Value, number};

use crate::Vm;
use crate::at::{At, Next};
use crate::general::{expressions, paths};
use crate::operators::{numeric, on_integers};

#[inline(always)]
fn numbers(vm: &mut Vm, at: At, op: Op) -> Next {
    let (left, right) = (at.raw(at.b), at.raw(at.c));
    if let (Some(left), Some(right)) = (left.as_int(), right.as_int()) {
        if let Some(result) = on_integers(op, left, right) {
            return at.put(vm, Value::int(result), at.next());
        }
    } else if left.tag() == Tag::Float
        && right.tag() == Tag::Float
        && let Some(result) = numeric(op, left, right)
    {
        return at.put(vm, result, at.next());
    }
    mixed(vm, at, op)
}

/// An integer with a float, an overflow, or a variable that is a reference.
#[inline(never)]
fn mixed(vm: &mut Vm, at: At, op: Op) -> Next {
    let operand =
        |operand: howdah_bytecode::Operand| if operand.is_temp() { at.raw(operand) } else { at.peek(operand) };
    match numeric(op, operand(at.b), operand(at.c)) {
        Some(result) => at.put(vm, result, at.next()),
        None => expressions::binary(vm, at, op),
    }
}

#[inline(always)]
pub(crate) fn add(vm: &mut Vm, at: At) -> Next {
    numbers(vm, at, Op::Add)
}

#[inline(always)]
pub(crate) fn subtract(vm: &mut Vm, at: At) -> Next {
    numbers(vm, at, Op::Sub)
}

#[inline(always)]
pub(crate) fn multiply(vm: &mut Vm, at: At) -> Next {
    numbers(vm, at, Op::Mul)
}

#[inline(always)]
pub(crate) fn divide(vm: &mut Vm, at: At) -> Next {
    numbers(vm, at, Op::Div)
}

#[inline(always)]
pub(crate) fn power(vm: &mut Vm, at: At) -> Next {
    mixed(vm, at, Op::Pow)
}

/// An operator that works on integers alone.
#[inline(always)]
pub(crate) fn integers<const OP: u8>(vm: &mut Vm, at: At) -> Next {
    let op = const { Op::ALL[OP as usize] };
    if let (Some(left), Some(right)) = (at.raw(at.b).as_int(), at.raw(at.c).as_int())
        && let Some(result) = on_integers(op, left, right)
    {
        return at.put(vm, Value::int(result), at.next());
    }
    mixed(vm, at, op)
}

#[inline(always)]
pub(crate) fn bit_not(vm: &mut Vm, at: At) -> Next {
    match at.raw(at.b).as_int() {
        Some(value) => at.put(vm, Value::int(!value), at.next()),
        None => expressions::bit_not(vm, at),
    }
}

#[inline(always)]
pub(crate) fn spaceship(vm: &mut Vm, at: At) -> Next {
    match (at.raw(at.b).as_int(), at.raw(at.c).as_int()) {
        (Some(left), Some(right)) => at.put(vm, Value::int(left.cmp(&right) as i64), at.next()),
        _ => expressions::spaceship(vm, at),
    }
}

/// The mode of a `Step` or `StepPath`.
#[inline(always)]
pub(crate) fn step_of(at: At) -> Step {
    Step::ALL[usize::from(at.x) % Step::ALL.len()]
}

/// Steps a variable that holds an integer, and returns the expression's value.
#[inline(always)]
pub(crate) fn step_integer(variable: &mut Value, step: Step) -> Option<Value> {
    let old = variable.as_int()?;
    let new = old.checked_add(step.delta())?;
    std::mem::forget(variable.replace(Value::int(new)));
    Some(Value::int(if step.is_post() { old } else { new }))
}

#[inline(always)]
pub(crate) fn step(vm: &mut Vm, at: At) -> Next {
    // SAFETY: the operand is a local.
    match step_integer(unsafe { crate::at::variable(at.slot(at.b)) }, step_of(at)) {
        Some(_) if at.a.is_none() => at.next(),
        Some(result) => at.put(vm, result, at.next()),
        None => paths::step(vm, at),
    }
}

#[inline(always)]
pub(crate) fn cast(vm: &mut Vm, at: At) -> Next {
    let value = at.raw(at.b);
    let result = match (Cast::ALL[usize::from(at.x)], value.tag()) {
        (Cast::Bool, Tag::Bool)
        | (Cast::Int, Tag::Int)
        | (Cast::Float, Tag::Float)
        | (Cast::String, Tag::Str)
        | (Cast::Part, Tag::Str | Tag::Int)
        | (Cast::Array, Tag::Array) => at.take(at.b),
        (Cast::Int, Tag::Float) if value.as_float().is_some_and(number::fits_int) => {
            Value::int(value.to_int_silently())
        }
        (Cast::Float, Tag::Int) => Value::float(value.payload() as i64 as f64),
        _ => return expressions::cast(vm, at),
    };
    at.put(vm, result, at.next())
}
