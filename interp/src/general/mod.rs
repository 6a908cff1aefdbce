//! The general path of each instruction: any operands, with every warning and error.
//!
//! These only borrow their temporaries, or leave null in them. The wrappers here release them, whatever the outcome.

pub(crate) mod arrays;
pub(crate) mod calls;
pub(crate) mod declarations;
pub(crate) mod expressions;
pub(crate) mod paths;

use howdah_value::{Result, Value};

use crate::Vm;
use crate::at::{At, Next, threw};

/// Runs an operation and releases the operands; `finish` then stores the outcome and says where to go.
#[inline(always)]
fn operate<T>(
    vm: &mut Vm,
    at: At,
    operation: impl FnOnce(&mut Vm) -> Result<T>,
    finish: impl FnOnce(&mut Vm, T) -> Next,
) -> Next {
    at.make_current(vm);
    let outcome = operation(vm);
    at.release_operands();
    let next = outcome.map_or_else(threw, |outcome| finish(vm, outcome));
    at.settled(vm, next)
}

/// For an instruction whose result goes to `a`.
#[inline(always)]
fn produce(vm: &mut Vm, at: At, operation: impl FnOnce(&mut Vm) -> Result<Value>) -> Next {
    operate(vm, at, operation, |vm, value| if at.a.is_none() { at.after() } else { at.put(vm, value, at.after()) })
}

/// For an instruction with no result.
#[inline(always)]
fn perform(vm: &mut Vm, at: At, operation: impl FnOnce(&mut Vm) -> Result) -> Next {
    operate(vm, at, operation, |_, ()| at.after())
}

/// For a conditional jump.
#[inline(always)]
fn decide(vm: &mut Vm, at: At, operation: impl FnOnce(&mut Vm) -> Result<bool>) -> Next {
    operate(vm, at, operation, |_, outcome| at.branch(outcome))
}
