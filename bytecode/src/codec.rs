//! The [`Codec`] trait, and how numbers, strings and containers are encoded.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::lazy_body::Image;
use crate::{Bytes, FunctionId, VerifyError};

/// A little more than the deepest array literal that the parser accepts.
const MAX_DEPTH: u32 = 10_100;

/// Why bytes are not a unit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("the encoded unit ends too early")]
    Truncated,
    #[error("the encoded unit has a malformed {0}")]
    Malformed(&'static str),
    #[error(transparent)]
    Invalid(Box<VerifyError>),
}

impl From<VerifyError> for DecodeError {
    fn from(error: VerifyError) -> Self {
        Self::Invalid(Box::new(error))
    }
}

/// A type that is part of a stored unit.
pub(crate) trait Codec: Sized {
    fn write(&self, out: &mut Vec<u8>);
    fn read(input: &mut Reader) -> Result<Self, DecodeError>;
}

/// A cursor in an encoded unit.
pub(crate) struct Reader<'a> {
    pub image: &'a Arc<Image>,
    /// The owner of the next body: bodies are encoded in the order of their functions.
    pub next_function: FunctionId,
    rest: &'a [u8],
    end: usize,
    depth: u32,
}

impl<'a> Reader<'a> {
    pub fn new(image: &'a Arc<Image>, range: Range<usize>) -> Self {
        Self { image, next_function: FunctionId(0), end: range.end, rest: &image.bytes[range], depth: 0 }
    }

    /// Reads a value that takes up all the remaining bytes.
    pub fn finish<T: Codec>(mut self) -> Result<T, DecodeError> {
        let value = T::read(&mut self)?;
        if self.rest.is_empty() { Ok(value) } else { Err(DecodeError::Malformed("end")) }
    }

    pub fn position(&self) -> usize {
        self.end - self.rest.len()
    }

    #[inline]
    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8], DecodeError> {
        self.rest.split_off(..length).ok_or(DecodeError::Truncated)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], DecodeError> {
        let (array, rest) = self.rest.split_first_chunk().ok_or(DecodeError::Truncated)?;
        self.rest = rest;
        Ok(*array)
    }

    #[inline(never)]
    fn long_number(&mut self, first: u8) -> Result<u64, DecodeError> {
        let mut number = u64::from(first & 0x7f);
        for shift in (7..u64::BITS).step_by(7) {
            let byte = u8::read(self)?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(DecodeError::Malformed("number"))
    }
}

impl Codec for u8 {
    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    #[inline]
    fn read(input: &mut Reader) -> Result<Self, DecodeError> {
        input.array().map(|[byte]| byte)
    }
}

/// LEB128: seven bits to a byte, lowest first.
impl Codec for u64 {
    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }

    #[inline]
    fn read(input: &mut Reader) -> Result<Self, DecodeError> {
        let first = u8::read(input)?;
        if first < 0x80 { Ok(first.into()) } else { input.long_number(first) }
    }
}

/// Encodes each type as another: `Type as Other: into, from`, where `from` may refuse.
macro_rules! codec_via {
    ($($ty:ty as $via:ty: $into:expr, $from:expr;)*) => {$(
        impl Codec for $ty {
            #[inline]
            fn write(&self, out: &mut Vec<u8>) {
                let into: fn(&$ty) -> $via = $into;
                into(self).write(out);
            }

            #[inline]
            fn read(input: &mut Reader) -> Result<Self, DecodeError> {
                let from: fn($via) -> Option<$ty> = $from;
                from(<$via>::read(input)?).ok_or(DecodeError::Malformed(stringify!($ty)))
            }
        }
    )*};
}
pub(crate) use codec_via;

codec_via! {
    bool as u8: |&flag| flag.into(), |byte| (byte < 2).then_some(byte == 1);
    u16 as u64: |&number| number.into(), |number| number.try_into().ok();
    u32 as u64: |&number| number.into(), |number| number.try_into().ok();
    usize as u64: |&number| number as u64, |number| number.try_into().ok();
    // The sign goes in the lowest bit, so that small negative numbers are short too.
    i64 as u64: |&number| (number << 1 ^ number >> 63) as u64, |bits| Some((bits >> 1) as i64 ^ -(bits as i64 & 1));
    // A round number's low bytes are zero.
    f64 as u64: |number| number.to_bits().swap_bytes(), |bits| Some(f64::from_bits(bits.swap_bytes()));
}

impl Codec for Bytes {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        out.extend_from_slice(self);
    }

    #[inline]
    fn read(input: &mut Reader) -> Result<Self, DecodeError> {
        let length = usize::read(input)?;
        let (start, bytes) = (input.position(), input.bytes(length)?);
        Ok(match input.image.bytes {
            Cow::Borrowed(image) => Self::borrowed(&image[start..][..length]),
            Cow::Owned(_) => bytes.into(),
        })
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        self.iter().for_each(|item| item.write(out));
    }

    #[inline]
    fn read(input: &mut Reader) -> Result<Self, DecodeError> {
        let length = usize::read(input)?;
        if length == 0 {
            return Ok(Vec::new());
        }
        // Each item takes a byte at least, which bounds the allocation.
        if length > input.rest.len() {
            return Err(DecodeError::Truncated);
        }
        if input.depth == MAX_DEPTH {
            return Err(DecodeError::Malformed("nesting"));
        }
        input.depth += 1;
        let mut items = Vec::with_capacity(length);
        for _ in 0..length {
            items.push(T::read(input)?);
        }
        input.depth -= 1;
        Ok(items)
    }
}

impl<T: Codec> Codec for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        if let Some(value) = self {
            value.write(out);
        }
    }

    #[inline]
    fn read(input: &mut Reader) -> Result<Self, DecodeError> {
        bool::read(input)?.then(|| T::read(input)).transpose()
    }
}

impl<A: Codec, B: Codec> Codec for (A, B) {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
        self.1.write(out);
    }

    #[inline]
    fn read(input: &mut Reader) -> Result<Self, DecodeError> {
        Ok((A::read(input)?, B::read(input)?))
    }
}

/// Encodes each struct as its fields in the order given. Leaving a field out does not compile.
macro_rules! codec_structs {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Codec for $name {
            fn write(&self, out: &mut Vec<u8>) {
                $(self.$field.write(out);)*
            }

            #[inline]
            fn read(input: &mut Reader) -> Result<Self, DecodeError> {
                Ok(Self { $($field: Codec::read(input)?),* })
            }
        }
    )*};
}
pub(crate) use codec_structs;

/// Encodes each enum as a variant's number and then its fields. Leaving a variant out does not compile.
macro_rules! codec_enums {
    ($($name:ident { $($tag:literal: $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)? })*) => {$(
        impl Codec for $name {
            fn write(&self, out: &mut Vec<u8>) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        out.push($tag);
                        $($($item.write(out);)*)?
                        $($($field.write(out);)*)?
                    }
                )*}
            }

            fn read(input: &mut Reader) -> Result<Self, DecodeError> {
                match u8::read(input)? {
                    $($tag => {
                        $($(let $item = Codec::read(input)?;)*)?
                        $($(let $field = Codec::read(input)?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({ $($field),* })?)
                    })*
                    _ => Err(DecodeError::Malformed(stringify!($name))),
                }
            }
        }
    )*};
}
pub(crate) use codec_enums;
