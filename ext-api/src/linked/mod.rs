//! The back end for crates that are linked into the host.

mod base_directory;
mod context;
mod errand;
mod extension;
mod host;
#[doc(hidden)]
pub mod thunk;

pub use errand::Errand;
pub use extension::{DecodedScript, Extension, Fetched, Kind, NativeConstant, NativeFn, ScriptDecoder, SourceWrappers};
pub use host::{
    Callable, Class, ClassInfo, Context, Host, Laziness, Lifetime, Property, SIGNALLED, StateMap, StoredPath,
    Visibility,
};
pub use howdah_value::number::{self, Number};
pub use howdah_value::{
    Array, Engine, Key, KeyList, Level, NativeState, NativeType, Object, Ref, Resource, ResourceType, Result, Shape,
    Str, StrBuf, Tag, Throw, Tracer, Value, View, block, cat, heap, interned, same_bytes,
};

/// An object together with its native state. Hold no borrow of the state while PHP code may run.
pub type This<'a, T> = crate::this::This<'a, T, Object>;
