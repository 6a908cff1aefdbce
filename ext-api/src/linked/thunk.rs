//! What generated thunks call.

use howdah_value::{Throw, Value, cat};

use super::Context;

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
