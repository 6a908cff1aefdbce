#![doc = include_str!("../README.md")]

mod array;
pub mod block;
mod compare;
mod convert;
mod engine;
mod header;
pub mod heap;
mod immortal;
pub mod number;
mod object;
mod reference;
mod resource;
mod string;
mod string_buffer;
pub mod text;
mod value;

pub use array::{Array, Entries, Key, KeyList, Shape};
pub use engine::{Engine, Level, Result, Throw};
pub use header::Header;
pub use howdah_resource::ResourceType;
pub use object::{ClassLayout, NativeState, NativeType, Object, Tracer};
pub use reference::Ref;
pub use resource::Resource;
pub use string::{Str, same_bytes};
pub use string_buffer::StrBuf;
pub use value::{Tag, Value, View};

/// Byte offsets for generated code, taken from the real layouts.
pub mod offsets {
    pub use crate::array::offsets::*;
    pub use crate::header::offsets::*;
    pub use crate::heap::offsets::*;
    pub use crate::object::offsets::*;
    pub use crate::reference::offsets::*;
    pub use crate::string::offsets::*;
    pub use crate::value::offsets::*;
}
