//! `BcMath\Number`, whose results choose their own scale unless they are given one.

use howdah_ext_api::linked::{Array, Context, NativeState, Object, Result, Str, This, Throw, Value, View, cat, number};

use crate::arguments::{self, FRACTIONAL, MAX_SCALE, NEGATIVE};
use crate::decimal::{Decimal, Outcome, Rounding};

howdah_ext_api::declarations!("number");

const CLASS: &str = "BcMath\\Number";
const VALUE_SLOT: u32 = 0;
const SCALE_SLOT: u32 = 1;

/// The most places that an inexact operation adds to those of its left operand.
const EXTRA_PLACES: usize = 10;

impl NativeState for Decimal {
    fn duplicate(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn compare(&self, other: &Self) -> Option<i32> {
        Some(self.clone().compare(other.clone()) as i32)
    }

    fn truth(&self) -> Option<bool> {
        Some(!self.is_zero())
    }
}

fn initialize(cx: &mut Context, object: &Object, number: Decimal) -> Result {
    let text = number.format(number.scale()).map_err(|fault| fault.throw(cx))?;
    object.replace_slot(VALUE_SLOT, text.into());
    object.replace_slot(SCALE_SLOT, Value::int(number.scale() as i64));
    object.state().map(|state| state.replace(number));
    Ok(())
}

fn require_fresh(cx: &mut Context, object: &Object) -> Result {
    if object.slot(VALUE_SLOT).is_undef() {
        return Ok(());
    }
    Err(cx.error("Error", cat!("Cannot modify readonly property ", CLASS, "::$value")))
}

/// An object for a result, at the scale that was asked for if one was.
fn wrap(cx: &mut Context, outcome: Outcome, scale: Option<usize>) -> Result<Object> {
    let scaled = outcome.and_then(|number| {
        let scale = scale.unwrap_or(number.scale());
        number.with_scale(scale)
    });
    let (number, class) = (scaled.map_err(|fault| fault.throw(cx))?, cx.class(CLASS)?);
    let object = cx.instantiate(class)?;
    initialize(cx, &object, number).map(|()| object)
}

/// A method's argument.
fn argument(cx: &mut Context, position: usize, value: &Value) -> Result<Decimal> {
    match value.as_str() {
        Some(text) => arguments::decimal(cx, position, text),
        None => Ok(operand(cx, value)?.unwrap_or_default()),
    }
}

/// What a value stands for beside an operator, if anything.
fn operand(cx: &mut Context, value: &Value) -> Result<Option<Decimal>> {
    Ok(match value.view() {
        View::Object(object) => object.state::<Decimal>().map(|state| state.borrow().clone()),
        View::Str(text) => Decimal::parse(text),
        View::Int(_) | View::Bool(_) => Some(value.to_int_silently().into()),
        View::Float(float) if number::fits_int(float) => Some(Value::float_to_int_implicitly(float, cx)?.into()),
        _ => None,
    })
}

/// An inexact result: to the scale that is given, or else to as many of the extra places as it needs.
fn approximate(number: Decimal, scale: Option<usize>, operation: impl FnOnce(Decimal, usize) -> Outcome) -> Outcome {
    let kept = number.scale();
    let result = operation(number, scale.unwrap_or(kept + EXTRA_PLACES))?;
    Ok(result.trimmed(kept))
}

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// With how to throw what is wrong with an exponent.
    Power(fn(&mut Context, Vec<u8>) -> Throw),
}

impl Operation {
    fn apply(self, cx: &mut Context, left: Decimal, right: Decimal, mut scale: Option<usize>) -> Result<Object> {
        let outcome = match self {
            Self::Add => Ok(left.plus(right)),
            Self::Subtract => Ok(left.minus(right)),
            Self::Multiply => Ok(left.times(right)),
            Self::Divide => approximate(left, scale, |left, scale| left.divided_by(right, scale)),
            Self::Remainder => left.remainder(right),
            Self::Power(refuse) => {
                let exponent = arguments::exponent(right).map_err(|problem| refuse(cx, cat!("exponent ", problem)))?;
                scale = scale.or(usize::try_from(exponent).ok().map(|count| count.saturating_mul(left.scale())));
                if scale.is_some_and(|scale| scale > MAX_SCALE) {
                    return Err(cx.error("ValueError", "scale of the result is too large"));
                }
                approximate(left, scale, |base, scale| base.power(exponent, scale))
            }
        };
        wrap(cx, outcome, scale)
    }
}

/// The receiver, the argument and the scale of a method with two operands.
fn operands(
    cx: &mut Context,
    this: This<'_, Decimal>,
    other: &Value,
    scale: Option<i64>,
) -> Result<(Decimal, Decimal, Option<usize>)> {
    let left = this.get().clone();
    Ok((left, argument(cx, 1, other)?, arguments::scale(cx, 2, scale)?))
}

macro_rules! operations {
    ($($name:ident: $operation:expr;)*) => {$(
        fn $name(cx: &mut Context, this: This<'_, Decimal>, other: &Value, scale: Option<i64>) -> Result<Object> {
            let (left, right, scale) = operands(cx, this, other, scale)?;
            $operation.apply(cx, left, right, scale)
        }
    )*};
}

impl NumberMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, Decimal>, value: &Value) -> Result {
        require_fresh(cx, this.object())?;
        let number = argument(cx, 1, value)?;
        initialize(cx, this.object(), number)
    }

    operations! {
        add: Operation::Add;
        sub: Operation::Subtract;
        mul: Operation::Multiply;
        div: Operation::Divide;
        r#mod: Operation::Remainder;
        pow: Operation::Power(|cx, problem| cx.argument_error(1, problem));
    }

    fn divmod(cx: &mut Context, this: This<'_, Decimal>, other: &Value, scale: Option<i64>) -> Result<Array> {
        let (left, right, scale) = operands(cx, this, other, scale)?;
        let (quotient, remainder) = left.quotient_and_remainder(right).map_err(|fault| fault.throw(cx))?;
        Ok(Array::from_iter([wrap(cx, Ok(quotient), None)?, wrap(cx, Ok(remainder), scale)?]))
    }

    fn powmod(
        cx: &mut Context,
        this: This<'_, Decimal>,
        exponent: &Value,
        modulus: &Value,
        scale: Option<i64>,
    ) -> Result<Object> {
        let (exponent, modulus) = (argument(cx, 1, exponent)?, argument(cx, 2, modulus)?);
        let (scale, base) = (arguments::scale(cx, 3, scale)?, this.get().clone().whole());
        let base = base.ok_or_else(|| cx.error("ValueError", cat!("Base number ", FRACTIONAL)))?;
        let power = arguments::modular_power(cx, base, 1, exponent, modulus)?;
        wrap(cx, Ok(power), scale)
    }

    fn sqrt(cx: &mut Context, this: This<'_, Decimal>, scale: Option<i64>) -> Result<Object> {
        let (scale, number) = (arguments::scale(cx, 1, scale)?, this.get().clone());
        if number.is_negative() {
            return Err(cx.error("ValueError", cat!("Base number ", NEGATIVE)));
        }
        wrap(cx, approximate(number, scale, Decimal::square_root), scale)
    }

    fn floor(cx: &mut Context, this: This<'_, Decimal>) -> Result<Object> {
        round(cx, this, 0, Rounding::NegativeInfinity)
    }

    fn ceil(cx: &mut Context, this: This<'_, Decimal>) -> Result<Object> {
        round(cx, this, 0, Rounding::PositiveInfinity)
    }

    fn round(cx: &mut Context, this: This<'_, Decimal>, precision: i64, mode: &Object) -> Result<Object> {
        round(cx, this, precision, arguments::rounding(mode))
    }

    fn compare(cx: &mut Context, this: This<'_, Decimal>, other: &Value, scale: Option<i64>) -> Result<i64> {
        let (left, right, scale) = operands(cx, this, other, scale)?;
        let scale = scale.unwrap_or(usize::MAX);
        Ok(left.truncated(scale).compare(right.truncated(scale)) as i64)
    }

    fn to_string(_: &mut Context, this: This<'_, Decimal>) -> Result<Str> {
        Ok(this.object().slot(VALUE_SLOT).into_str().unwrap_or_default())
    }

    fn unserialize(cx: &mut Context, this: This<'_, Decimal>, data: &Array) -> Result {
        require_fresh(cx, this.object())?;
        let text = data.get("value").and_then(Value::as_str).filter(|text| !text.is_empty());
        match text.and_then(|text| Decimal::parse(text)) {
            Some(number) => initialize(cx, this.object(), number),
            None => Err(cx.error("Exception", cat!("Invalid serialization data for ", CLASS, " object"))),
        }
    }

    fn operate(cx: &mut Context, operator: &Str, left: &Value, right: &Value) -> Result<Value> {
        let operation = match operator.as_bytes() {
            b"+" => Operation::Add,
            b"-" => Operation::Subtract,
            b"*" => Operation::Multiply,
            b"/" => Operation::Divide,
            b"%" => Operation::Remainder,
            b"**" => Operation::Power(|cx, problem| cx.error("ValueError", problem)),
            b"<=>" => {
                let both = operand(cx, left)?.zip(operand(cx, right)?);
                return Ok(Value::int(both.map_or(1, |(left, right)| left.compare(right) as i64)));
            }
            _ => return Ok(Value::NULL),
        };
        let side = match (operand(cx, left)?, operand(cx, right)?) {
            (Some(left), Some(right)) => return operation.apply(cx, left, right, None).map(Value::from),
            (None, _) if left.as_str().is_some() => "Left",
            (_, None) if right.as_str().is_some() => "Right",
            _ => return Ok(Value::NULL),
        };
        Err(cx.error("ValueError", cat!(side, " string operand cannot be converted to ", CLASS)))
    }
}

fn round(cx: &mut Context, this: This<'_, Decimal>, precision: i64, mode: Rounding) -> Result<Object> {
    let (places, number) = (arguments::places(cx, 1, precision)?, this.get().clone());
    wrap(cx, number.rounded(precision, mode), Some(places))
}
