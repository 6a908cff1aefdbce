//! The `mysqli` extension. Each of its functions that has a method's meaning shares that method's body.

mod connecting;
pub(crate) mod link;
mod polling;
pub(crate) mod report;
pub(crate) mod result;
pub(crate) mod statement;

use howdah_ext_api::loadable::*;

/// The position of a method's argument in the running call, which is one more if that is a function's.
fn position(cx: &mut Context, in_method: usize) -> usize {
    in_method + usize::from(!cx.function_name().contains(&b':'))
}

/// Throws a `ValueError` about the argument that has this position in the method.
fn argument_error(cx: &mut Context, in_method: usize, problem: impl AsRef<[u8]>) -> Throw {
    let position = position(cx, in_method);
    cx.argument_error(position, problem.as_ref())
}

fn non_negative(cx: &mut Context, in_method: usize, number: i64) -> Result<usize> {
    usize::try_from(number).map_err(|_| argument_error(cx, in_method, "must be greater than or equal to 0"))
}

fn already_closed(cx: &mut Context, object: &Object) -> Throw {
    cx.error("Error", cat!(object.class_name(), " object is already closed"))
}

/// For an object that has yet to connect, or to prepare its statement.
fn not_ready(cx: &mut Context, object: &Object) -> Throw {
    if cx.function_name().contains(&b'$') {
        return cx.error("Error", "Property access is not allowed yet");
    }
    cx.error("Error", cat!(object.class_name(), " object is not fully initialized"))
}

/// A number from the server. One that is too large for PHP becomes its digits.
fn count(number: u64) -> Value {
    i64::try_from(number).map_or_else(|_| number.to_string().into(), Value::int)
}
