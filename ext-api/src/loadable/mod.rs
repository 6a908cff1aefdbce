//! The back end for an extension that is built as a `.so`.
//!
//! It has the shape of [`crate::linked`], but its values are handles, and all that is done with them goes through the
//! host's tables in [`crate::abi`]. A value belongs to its request: in any other it reads as null or empty.

mod array;
mod context;
mod handles;
mod layout;
mod lifecycle;
mod state;
#[doc(hidden)]
pub mod thunk;
mod value;

pub use array::{Array, Entries};
pub use context::{Result, Throw};
pub use handles::{Close, Object, Ref, Resource, Str};
pub use howdah_value::{Level, ResourceType, cat};
pub use layout::Layout;
pub use lifecycle::{Access, Lifecycle, Setting};
pub use state::{NativeState, This};
pub use value::View;

pub use crate::abi::{Callable, Context, Key, Scalar, Tag, Tracer, Value};
