//! What generated thunks call.

use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};

use howdah_value::{Result, Throw, Value, cat};

use super::Context;
use crate::abi::{self, Outcome, RawValue};

crate::words::words!(Value, |raw| Value::from_parts(raw.tag.into(), raw.payload));

/// Runs the body of a direct entry. A panic stops here, and becomes a PHP `Error`.
///
/// # Safety
/// The context must lend a `&mut` [`Context`].
#[inline(always)]
pub unsafe fn run_direct(cx: &mut abi::Context, body: impl FnOnce(&mut Context) -> Result<Value>) -> Outcome {
    // SAFETY: as the caller promises.
    let cx = unsafe { cx.0.get::<&mut Context>() };
    let result = catch_unwind(AssertUnwindSafe(|| body(*cx))).unwrap_or_else(|_| Err(report_panic(*cx)));
    // SAFETY: the count goes with the handle.
    Outcome(unsafe { abi::Value::from_raw(RawValue::from(&*ManuallyDrop::new(result.unwrap_or(Value::UNDEF)))) })
}

/// Reports that the running builtin has panicked.
#[cold]
pub fn report_panic(cx: &mut Context) -> Throw {
    cx.error("Error", cat!(cx.function_name(), "() failed with an internal error"))
}

pub(crate) const MISMATCH: &str = "() was called with a receiver or arguments that it does not declare";

/// Reports that a thunk got arguments which its declaration rules out.
#[cold]
pub fn mismatch(cx: &mut Context) -> Throw {
    cx.error("Error", cat!(cx.function_name(), MISMATCH))
}

/// The result of a function that returns `T|false`.
#[inline(always)]
pub fn or_false(result: Option<impl Into<Value>>) -> Value {
    result.map_or(Value::FALSE, Into::into)
}
