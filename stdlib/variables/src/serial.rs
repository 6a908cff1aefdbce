//! PHP's serialization format.
//!
//! Values are numbered from 1 in the order written, so that a later `r:` can repeat an object and `R:` share a variable.
//! Calls made from a `Serializable` object's methods go on with the numbering of the call that is under way.

mod objects;
mod options;
mod reader;
mod scanner;
mod writer;

use howdah_ext_api::linked::*;

pub use self::reader::{unserialize, unserialize_each};
pub use self::writer::{serialize, serialize_each};

howdah_ext_api::declarations!("serial");

/// The class that stands in for one that is missing or not allowed.
const INCOMPLETE_CLASS: &str = "__PHP_Incomplete_Class";
/// The property in which such an object keeps its real class's name.
const INCOMPLETE_NAME: &str = "__PHP_Incomplete_Class_Name";

impl Functions for Natives {
    fn serialize(cx: &mut Context, value: &Value) -> Result<Str> {
        writer::serialize(cx, value)
    }

    fn unserialize(cx: &mut Context, data: &Str, options: &Array) -> Result<Value> {
        reader::unserialize(cx, data, options)
    }
}

/// The state of a call, while a `Serializable` method that it called is running.
#[derive(Default)]
struct Lent<T>(Option<T>);

impl<T: Default + 'static> Lent<T> {
    fn take(cx: &mut Context) -> Option<T> {
        cx.request_state::<Self>().0.take()
    }

    fn put(cx: &mut Context, state: T) {
        cx.request_state::<Self>().0 = Some(state);
    }

    /// Calls a method, letting the calls that it makes borrow `state`.
    fn call(cx: &mut Context, state: &mut T, object: &Object, method: &str, arguments: &[Value]) -> Result<Value> {
        Self::put(cx, std::mem::take(state));
        let result = cx.call_method(object, method, arguments);
        *state = Self::take(cx).unwrap_or_default();
        result
    }
}
