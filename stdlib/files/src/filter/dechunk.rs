//! `dechunk`: undoes HTTP's chunked transfer coding.

use super::{Codec, Converted, Flush};

/// Where in the framing the input has got to. Sizes are those of the chunk's body.
#[derive(Clone, Copy)]
pub(super) enum Dechunk {
    Start,
    Size(usize),
    RestOfLine(usize),
    Body(usize),
    AfterBody,
    Trailer,
    /// The input is not chunked after all, and passes unchanged.
    Malformed,
}

impl Codec for Dechunk {
    fn convert(&mut self, mut input: &[u8], _: Flush, output: &mut Vec<u8>) -> Converted {
        while let [byte, ..] = *input {
            let digit = char::from(byte).to_digit(16).map(|digit| digit as usize);
            let (next, used) = match (*self, digit) {
                (Self::Start, Some(digit)) => (Self::Size(digit), 1),
                (Self::Size(size), Some(digit)) => (Self::Size(size.saturating_mul(16).saturating_add(digit)), 1),
                (Self::Size(size), None) => (Self::RestOfLine(size), 0),
                (Self::RestOfLine(0), _) if byte == b'\n' => (Self::Trailer, 1),
                (Self::RestOfLine(size), _) if byte == b'\n' => (Self::Body(size), 1),
                (Self::Body(size), _) if size > input.len() => (Self::Body(size - input.len()), input.len()),
                (Self::Body(size), _) => (Self::AfterBody, size),
                (Self::AfterBody, _) if byte == b'\n' => (Self::Start, 1),
                (Self::AfterBody, _) if byte == b'\r' => (*self, 1),
                (Self::RestOfLine(_), _) => (*self, 1),
                (Self::Start | Self::AfterBody, _) => (Self::Malformed, 0),
                (Self::Trailer | Self::Malformed, _) => (*self, input.len()),
            };
            if matches!(self, Self::Body(_) | Self::Malformed) {
                output.extend(&input[..used]);
            }
            (*self, input) = (next, &input[used..]);
        }
        Ok(())
    }
}
