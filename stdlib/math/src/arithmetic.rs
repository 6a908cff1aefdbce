//! Magnitudes, quotients and powers.

use howdah_ext_api::linked::*;

howdah_ext_api::declarations!("arithmetic");

impl Constants for Natives {
    fn inf(_: &mut Context) -> Result<Value> {
        Ok(f64::INFINITY.into())
    }

    fn nan(_: &mut Context) -> Result<Value> {
        Ok(f64::NAN.into())
    }
}

impl Functions for Natives {
    fn abs(_: &mut Context, num: &Value) -> Result<Value> {
        Ok(num.as_int().and_then(i64::checked_abs).map_or_else(|| num.to_float_silently().abs().into(), Value::int))
    }

    fn intdiv(cx: &mut Context, dividend: i64, divisor: i64) -> Result<i64> {
        dividend.checked_div(divisor).ok_or_else(|| match divisor {
            0 => cx.error("DivisionByZeroError", "Division by zero"),
            _ => cx.error("ArithmeticError", "Division of PHP_INT_MIN by -1 is not an integer"),
        })
    }

    fn fmod(_: &mut Context, dividend: f64, divisor: f64) -> Result<f64> {
        Ok(dividend % divisor)
    }

    fn fdiv(_: &mut Context, dividend: f64, divisor: f64) -> Result<f64> {
        Ok(dividend / divisor)
    }

    fn pow(cx: &mut Context, base: &Value, exponent: &Value) -> Result<Value> {
        let mut operand = |value| {
            operand(cx, value)?.ok_or_else(|| {
                let (left, right) = (base.type_or_class_name(), exponent.type_or_class_name());
                cx.error("TypeError", cat!("Unsupported operand types: ", left, " ** ", right))
            })
        };
        let (base, exponent) = (operand(base)?, operand(exponent)?);
        if base.to_float() == 0.0 && exponent.to_float() < 0.0 {
            cx.raise(Level::DEPRECATED, b"Power of base 0 and negative exponent is deprecated")?;
        }
        Ok(base.power(exponent).into())
    }

    fn fpow(_: &mut Context, base: f64, exponent: f64) -> Result<f64> {
        Ok(base.powf(exponent))
    }

    fn is_finite(_: &mut Context, num: f64) -> Result<bool> {
        Ok(num.is_finite())
    }

    fn is_infinite(_: &mut Context, num: f64) -> Result<bool> {
        Ok(num.is_infinite())
    }

    fn is_nan(_: &mut Context, num: f64) -> Result<bool> {
        Ok(num.is_nan())
    }
}

/// The number that a value is in arithmetic, if it is one.
fn operand(cx: &mut Context, value: &Value) -> Result<Option<Number>> {
    match value.view() {
        View::Array(_) | View::Object(_) | View::Resource(_) => Ok(None),
        View::Str(text) => match number::parse_prefix(text) {
            Some((number, false)) => {
                cx.raise(Level::WARNING, b"A non-numeric value encountered").map(|()| Some(number))
            }
            parsed => Ok(parsed.map(|(number, _)| number)),
        },
        _ => Ok(Some(value.to_number_silently())),
    }
}
