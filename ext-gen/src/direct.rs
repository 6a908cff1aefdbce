//! Writes the entries that machine code calls with no frame.

use crate::Backend;
use crate::model::Function;
use crate::signature::{Passing, Shape};

/// Whether a function gets a direct entry.
///
/// Machine code keeps what it knows of PHP's values across such a call. A `.so` can change one only through its context,
/// which the host notices. A linked body can reach into them, and so must say whether it does.
pub(crate) fn has_entry(function: &Function, backend: Backend) -> bool {
    let mut passings = function.signature.parameters.iter().map(|parameter| parameter.passing);
    let is_callable = |passing| matches!(passing, Passing::Value { shape: Shape::Callable, .. });
    match backend {
        Backend::Linked => function.is_frameless && !passings.any(is_callable),
        Backend::Loadable => passings.all(|passing| matches!(passing, Passing::Value { .. }) && !is_callable(passing)),
    }
}

/// An expression for the entry to the thunk at a path.
pub(crate) fn entry(function: &Function, backend: Backend, thunk: &str) -> String {
    let (this, receiver) = if function.has_this { ("t", "value(p0, t0)") } else { ("", "absent()") };
    if function.signature.parameters.last().is_some_and(|last| last.passing == Passing::Variadic) {
        return format!("::howdah_ext_api::direct!(variadic, {thunk}, \"{this}*\", {receiver})");
    }
    let (mut signature, mut values) = (this.to_string(), receiver.to_string());
    for (parameter, position) in function.signature.parameters.iter().zip(1..) {
        let (letter, value) = match parameter.passing.sole_shape() {
            Some(Shape::Int) => ('i', format!(", int(p{position})")),
            Some(Shape::Float) => ('f', format!(", float(p{position})")),
            Some(Shape::Bool) => ('b', format!(", bool(p{position})")),
            _ => ('v', format!(", value(p{position}, t{position})")),
        };
        signature.push(letter);
        values += &value;
    }
    let backend = if backend == Backend::Linked { "linked" } else { "loadable" };
    format!("::howdah_ext_api::direct!({backend}, {thunk}, {signature:?}, {values})")
}
