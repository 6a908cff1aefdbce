//! The `bc` functions, on numbers written as strings.

use howdah_ext_api::linked::{Array, Context, Object, Result, Str};

use crate::arguments::{self, FRACTIONAL, NEGATIVE, decimal};
use crate::decimal::{Decimal, Outcome, Rounding};

howdah_ext_api::declarations!("functions");

const SCALE_SETTING: &str = "bcmath.scale";

/// The setting, once it has been read.
#[derive(Default)]
struct DefaultScale(Option<usize>);

#[inline]
fn scale_argument(cx: &mut Context, position: usize, given: Option<i64>) -> Result<usize> {
    if let Some(scale) = arguments::scale(cx, position, given)?.or_else(|| cx.settings_state::<DefaultScale>().0) {
        return Ok(scale);
    }
    let setting = cx.setting(SCALE_SETTING).unwrap_or_default();
    let scale = cx.call_function("ini_parse_quantity", &[setting.into()])?.to_int_silently();
    Ok(*cx.settings_state::<DefaultScale>().0.insert(i32::try_from(scale).unwrap_or(0).max(0) as usize))
}

#[inline]
fn present(cx: &mut Context, outcome: Outcome, scale: usize) -> Result<Str> {
    outcome.and_then(|number| number.truncated(scale).format(scale)).map_err(|fault| fault.throw(cx))
}

#[inline]
fn operands(cx: &mut Context, left: &Str, right: &Str, scale: Option<i64>) -> Result<(Decimal, Decimal, usize)> {
    let scale = scale_argument(cx, 3, scale)?;
    Ok((decimal(cx, 1, left)?, decimal(cx, 2, right)?, scale))
}

/// Each row is a function of two numbers and a scale.
macro_rules! operations {
    ($($name:ident: |$left:ident, $right:ident, $scale:ident| $outcome:expr;)*) => {$(
        fn $name(cx: &mut Context, left: &Str, right: &Str, scale: Option<i64>) -> Result<Str> {
            let ($left, $right, $scale) = operands(cx, left, right, scale)?;
            present(cx, $outcome, $scale)
        }
    )*};
}

impl Functions for Natives {
    operations! {
        bcadd: |left, right, scale| Ok(left.plus(right));
        bcsub: |left, right, scale| Ok(left.minus(right));
        bcmul: |left, right, scale| Ok(left.times(right));
        bcdiv: |left, right, scale| left.divided_by(right, scale);
        bcmod: |left, right, scale| left.remainder(right);
    }

    fn bcdivmod(cx: &mut Context, left: &Str, right: &Str, scale: Option<i64>) -> Result<Array> {
        let (left, right, scale) = operands(cx, left, right, scale)?;
        let (quotient, remainder) = left.quotient_and_remainder(right).map_err(|fault| fault.throw(cx))?;
        Ok(Array::from_iter([present(cx, Ok(quotient), 0)?, present(cx, Ok(remainder), scale)?]))
    }

    fn bcpowmod(cx: &mut Context, base: &Str, exponent: &Str, modulus: &Str, scale: Option<i64>) -> Result<Str> {
        let scale = scale_argument(cx, 4, scale)?;
        let (base, exponent, modulus) = (decimal(cx, 1, base)?, decimal(cx, 2, exponent)?, decimal(cx, 3, modulus)?);
        let base = base.whole().ok_or_else(|| cx.argument_error(1, FRACTIONAL))?;
        let power = arguments::modular_power(cx, base, 2, exponent, modulus)?;
        present(cx, Ok(power), scale)
    }

    fn bcpow(cx: &mut Context, base: &Str, exponent: &Str, scale: Option<i64>) -> Result<Str> {
        let (base, exponent, scale) = operands(cx, base, exponent, scale)?;
        let exponent = arguments::exponent(exponent).map_err(|problem| cx.argument_error(2, problem))?;
        present(cx, base.power(exponent, scale), scale)
    }

    fn bcsqrt(cx: &mut Context, number: &Str, scale: Option<i64>) -> Result<Str> {
        let (scale, number) = (scale_argument(cx, 2, scale)?, decimal(cx, 1, number)?);
        if number.is_negative() {
            return Err(cx.argument_error(1, NEGATIVE));
        }
        present(cx, number.square_root(scale), scale)
    }

    fn bccomp(cx: &mut Context, left: &Str, right: &Str, scale: Option<i64>) -> Result<i64> {
        let (left, right, scale) = operands(cx, left, right, scale)?;
        Ok(left.truncated(scale).compare(right.truncated(scale)) as i64)
    }

    fn bcscale(cx: &mut Context, scale: Option<i64>) -> Result<i64> {
        let old = scale_argument(cx, 1, None)?;
        if let Some(scale) = arguments::scale(cx, 1, scale)? {
            cx.set_setting(SCALE_SETTING, Str::from_int(scale as i64))?;
        }
        Ok(old as i64)
    }

    fn bcfloor(cx: &mut Context, number: &Str) -> Result<Str> {
        round(cx, number, 0, Rounding::NegativeInfinity)
    }

    fn bcceil(cx: &mut Context, number: &Str) -> Result<Str> {
        round(cx, number, 0, Rounding::PositiveInfinity)
    }

    fn bcround(cx: &mut Context, number: &Str, precision: i64, mode: &Object) -> Result<Str> {
        round(cx, number, precision, arguments::rounding(mode))
    }
}

fn round(cx: &mut Context, number: &Str, precision: i64, mode: Rounding) -> Result<Str> {
    let (places, number) = (arguments::places(cx, 2, precision)?, decimal(cx, 1, number)?);
    present(cx, number.rounded(precision, mode), places)
}
