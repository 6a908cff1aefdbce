//! Moves, comparisons and jumps.

use howdah_bytecode::Op;
use howdah_value::{Tag, Value, View};

use crate::Vm;
use crate::at::{At, Next, is_plain};
use crate::code::Cases;
use crate::general::expressions;

#[inline(always)]
pub(crate) fn copy(vm: &mut Vm, at: At) -> Next {
    if is_plain(at.raw(at.b)) { at.put(vm, at.take(at.b), at.next()) } else { expressions::copy(vm, at) }
}

#[inline(always)]
pub(crate) fn free(vm: &mut Vm, at: At) -> Next {
    if at.release(at.b) { at.settled(vm, at.next()) } else { at.next() }
}

#[inline(always)]
pub(crate) fn check_this(vm: &mut Vm, at: At) -> Next {
    if at.frame.this.tag() == Tag::Object { at.next() } else { expressions::missing_this(vm, at) }
}

#[inline(always)]
pub(crate) fn jump(_: &mut Vm, at: At) -> Next {
    at.target()
}

/// An operand's truth, if finding it cannot warn.
#[inline(always)]
fn truth(value: &Value) -> Option<bool> {
    (!matches!(value.tag(), Tag::Undef | Tag::Float | Tag::Ref)).then(|| value.to_bool())
}

#[inline(always)]
pub(crate) fn jump_if(vm: &mut Vm, at: At) -> Next {
    let value = at.raw(at.b);
    if let Some(outcome) = value.as_bool() {
        return at.branch(outcome);
    }
    let Some(outcome) = truth(value) else { return expressions::jump_if(vm, at) };
    let next = at.branch(outcome);
    if at.release(at.b) { at.settled(vm, next) } else { next }
}

#[inline(always)]
pub(crate) fn not(vm: &mut Vm, at: At) -> Next {
    let Some(outcome) = truth(at.raw(at.b)) else { return expressions::not(vm, at) };
    at.release(at.b);
    at.put_and_settle(vm, Value::bool(!outcome), at.next())
}

#[inline(always)]
fn order<T: PartialOrd>(op: Op, left: T, right: T) -> bool {
    match op {
        Op::Less => left < right,
        Op::LessEqual => left <= right,
        _ => left == right,
    }
}

/// Compares two integers or two floats, which need no release.
#[inline(always)]
fn compare_numbers(at: At, op: Op) -> Option<bool> {
    let (left, right) = (at.raw(at.b), at.raw(at.c));
    match (left.as_int(), right.as_int()) {
        (Some(left), Some(right)) => Some(order(op, left, right)),
        _ if op == Op::Identical => None,
        _ => Some(order(op, left.as_float()?, right.as_float()?)),
    }
}

/// Compares whatever else needs no conversion that could warn, and releases the operands.
#[inline(always)]
fn compare_others(at: At, op: Op) -> Option<bool> {
    let (left, right) = (at.peek(at.b), at.peek(at.c));
    let outcome = match (op, left.view(), right.view()) {
        _ if left.is_undef() || right.is_undef() => return None,
        (Op::Identical, ..) => left.identical_shallow(right)?,
        (Op::Equal, View::Str(left), View::Str(right)) => left.equals_loosely(right),
        _ => order(op, left.as_number()?.compare(right.as_number()?), 0),
    };
    at.release(at.b);
    at.release(at.c);
    Some(outcome)
}

#[inline(always)]
pub(crate) fn compare<const OP: u8>(vm: &mut Vm, at: At) -> Next {
    let op = const { Op::ALL[OP as usize] };
    match compare_numbers(at, op).or_else(|| compare_others(at, op)) {
        Some(outcome) => at.put_and_settle(vm, Value::bool(u8::from(outcome) == at.x), at.next()),
        None => expressions::compare(vm, at, op),
    }
}

#[inline(always)]
pub(crate) fn jump_compare<const OP: u8>(vm: &mut Vm, at: At) -> Next {
    let op = const { Op::ALL[OP as usize] };
    if let Some(outcome) = compare_numbers(at, op) {
        return at.branch(outcome);
    }
    match compare_others(at, op) {
        Some(outcome) => at.settled(vm, at.branch(outcome)),
        None => expressions::jump_compare(vm, at, op),
    }
}

#[inline(always)]
pub(crate) fn switch(vm: &mut Vm, at: At) -> Next {
    let value = at.peek(at.b);
    // SAFETY: linking gives a `Switch` its cases.
    match unsafe { at.keyed::<Cases>().unwrap_unchecked() }.find(value) {
        Some(Some(offset)) => at.jump(offset),
        None if at.x == 0 => at.next(),
        None if value.is_undef() => expressions::match_undefined(vm, at),
        _ => at.target(),
    }
}
