//! The checks that the functions and the methods share, in PHP's words.

use howdah_ext_api::linked::{Context, Object, Result, Throw, cat};

use crate::decimal::{Decimal, Fault, Rounding};

pub(crate) const MAX_SCALE: usize = i32::MAX as usize;
pub(crate) const FRACTIONAL: &str = "cannot have a fractional part";
pub(crate) const NEGATIVE: &str = "must be greater than or equal to 0";

impl Fault {
    #[cold]
    pub(crate) fn throw(self, cx: &mut Context) -> Throw {
        match self {
            Self::ByZero(message) => cx.error("DivisionByZeroError", message),
            Self::TooLong(digits) => cx.out_of_memory(digits),
        }
    }
}

#[inline]
pub(crate) fn decimal(cx: &mut Context, position: usize, text: &[u8]) -> Result<Decimal> {
    Decimal::parse(text).ok_or_else(|| cx.argument_error(position, "is not well-formed"))
}

#[inline]
pub(crate) fn scale(cx: &mut Context, position: usize, scale: Option<i64>) -> Result<Option<usize>> {
    match scale.map(|scale| scale as usize) {
        Some(scale) if scale > MAX_SCALE => Err(cx.argument_error(position, cat!("must be between 0 and ", MAX_SCALE))),
        scale => Ok(scale),
    }
}

/// The places that rounding to a precision leaves.
pub(crate) fn places(cx: &mut Context, position: usize, precision: i64) -> Result<usize> {
    Some(precision.max(0) as usize)
        .filter(|&places| places <= MAX_SCALE)
        .ok_or_else(|| cx.argument_error(position, cat!("must be between ", i64::MIN, " and ", MAX_SCALE)))
}

pub(crate) fn rounding(case: &Object) -> Rounding {
    match case.slot(0).into_str().unwrap_or_default().as_bytes() {
        b"HalfTowardsZero" => Rounding::HalfTowardsZero,
        b"HalfEven" => Rounding::HalfEven,
        b"HalfOdd" => Rounding::HalfOdd,
        b"TowardsZero" => Rounding::TowardsZero,
        b"AwayFromZero" => Rounding::AwayFromZero,
        b"NegativeInfinity" => Rounding::NegativeInfinity,
        b"PositiveInfinity" => Rounding::PositiveInfinity,
        _ => Rounding::HalfAwayFromZero,
    }
}

/// The error is what is wrong with it.
pub(crate) fn exponent(number: Decimal) -> std::result::Result<i64, &'static str> {
    number.whole().ok_or(FRACTIONAL)?.to_int().ok_or("is too large")
}

/// A power of a whole number, where the exponent is the argument at `position` and the modulus the next.
pub(crate) fn modular_power(
    cx: &mut Context,
    base: Decimal,
    position: usize,
    exponent: Decimal,
    modulus: Decimal,
) -> Result<Decimal> {
    let exponent = exponent.whole().ok_or_else(|| cx.argument_error(position, FRACTIONAL))?;
    if exponent.is_negative() {
        return Err(cx.argument_error(position, NEGATIVE));
    }
    let modulus = modulus.whole().ok_or_else(|| cx.argument_error(position + 1, FRACTIONAL))?;
    base.modular_power(exponent, &modulus).map_err(|fault| fault.throw(cx))
}
