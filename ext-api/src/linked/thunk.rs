//! What generated thunks call.

use howdah_value::{Throw, Value, cat};

use super::Context;

/// Reports that a thunk got arguments which its declaration rules out.
#[cold]
pub fn mismatch(cx: &mut Context) -> Throw {
    cx.error("Error", cat!(cx.function_name(), "() was called with a receiver or arguments that it does not declare"))
}

/// The result of a function that returns `T|false`.
#[inline(always)]
pub fn or_false(result: Option<impl Into<Value>>) -> Value {
    result.map_or(Value::FALSE, Into::into)
}
