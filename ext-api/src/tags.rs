//! Pairs the host's tags with the ABI's.

use howdah_value::Tag;

use crate::abi;

/// The numbers agree, which machine code relies on, and so each conversion compiles to nothing.
macro_rules! tags {
    ($($tag:ident)*) => {
        const _: () = assert!($(Tag::$tag as u32 == abi::Tag::$tag as u32)&&*);

        impl From<Tag> for abi::Tag {
            #[inline(always)]
            fn from(tag: Tag) -> Self {
                match tag { $(Tag::$tag => Self::$tag),* }
            }
        }

        impl From<abi::Tag> for Tag {
            #[inline(always)]
            fn from(tag: abi::Tag) -> Self {
                match tag { $(abi::Tag::$tag => Self::$tag),* }
            }
        }
    };
}
tags!(Undef Null Bool Int Float Opaque Str Array Object Resource Ref);

impl From<&howdah_value::Value> for abi::RawValue {
    #[inline(always)]
    fn from(value: &howdah_value::Value) -> Self {
        Self { payload: value.payload(), tag: value.tag().into(), generation: howdah_value::heap::generation() }
    }
}
