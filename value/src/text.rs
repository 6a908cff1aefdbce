//! Joins the pieces of a message as bytes, since PHP's names and strings need not be UTF-8.

use crate::Str;

/// Joins strings, byte strings and integers into a `Vec<u8>`.
///
/// ```
/// assert_eq!(howdah_value::cat!("Undefined array key ", 7), b"Undefined array key 7");
/// ```
#[macro_export]
macro_rules! cat {
    ($($piece:expr),* $(,)?) => {{
        let mut message = ::std::vec::Vec::<u8>::new();
        #[allow(unused_imports)]
        use $crate::text::Piece as _;
        $((&$piece).append_to(&mut message);)*
        message
    }};
}

/// What [`cat!`] can join.
pub trait Piece {
    fn append_to(&self, message: &mut Vec<u8>);
}

impl<T: Piece + ?Sized> Piece for &T {
    fn append_to(&self, message: &mut Vec<u8>) {
        T::append_to(self, message);
    }
}

impl<const N: usize> Piece for [u8; N] {
    fn append_to(&self, message: &mut Vec<u8>) {
        message.extend_from_slice(self);
    }
}

macro_rules! byte_pieces {
    ($($piece:ty),*) => {$(
        impl Piece for $piece {
            fn append_to(&self, message: &mut Vec<u8>) {
                message.extend_from_slice(self.as_ref());
            }
        }
    )*};
}
byte_pieces!(str, String, [u8], Vec<u8>, Box<[u8]>, Str);

macro_rules! integer_pieces {
    ($($piece:ty),*) => {$(
        impl Piece for $piece {
            fn append_to(&self, message: &mut Vec<u8>) {
                message.extend_from_slice(itoa::Buffer::new().format(*self).as_bytes());
            }
        }
    )*};
}
integer_pieces!(i32, u32, i64, u64, usize);
