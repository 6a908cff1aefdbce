//! `range`, over integers, floats or bytes.

use howdah_ext_api::linked::*;

use crate::copying::reserve;

/// One end of a range.
#[derive(Clone, Copy)]
struct Bound {
    /// What it counts as in a range of numbers.
    number: Number,
    /// What it counts as in a range of bytes, if it can be in one. A digit can be in either.
    byte: Option<u8>,
    is_only_a_byte: bool,
}

impl Bound {
    fn of(cx: &mut Context, position: usize, value: &Value) -> Result<Self> {
        let text = value.as_str().map(Str::as_bytes);
        let number = text.map_or_else(|| value.as_number(), number::parse_numeric);
        if let Some(number) = number {
            ensure_finite(cx, position, number)?;
        }
        let byte = match (text, number) {
            (Some([]), _) => warn(cx, position, "must not be empty, casted to 0").map(|()| None)?,
            (Some([byte]), _) => Some(*byte),
            (Some([byte, ..]), None) => {
                warn(cx, position, "must be a single byte, subsequent bytes are ignored").map(|()| Some(*byte))?
            }
            _ => None,
        };
        Ok(Self { number: number.unwrap_or(Number::Int(0)), byte, is_only_a_byte: byte.is_some() && number.is_none() })
    }
}

const NAMES: [&str; 3] = ["#1 ($start)", "#2 ($end)", "#3 ($step)"];

fn warn(cx: &mut Context, position: usize, problem: &str) -> Result {
    cx.warn(cat!("Argument ", NAMES[position - 1], " ", problem))
}

fn ensure_finite(cx: &mut Context, position: usize, number: Number) -> Result {
    match number.to_float() {
        value if value.is_finite() => Ok(()),
        value => Err(cx
            .argument_error(position, cat!("must be a finite number, ", number::float_text(value.abs()), " provided"))),
    }
}

/// The step, as an integer if it is a whole number.
fn step_of(cx: &mut Context, step: &Value) -> Result<Number> {
    let step = step.to_number_silently();
    ensure_finite(cx, 3, step)?;
    match step {
        Number::Int(i64::MIN) => Err(cx.argument_error(3, cat!("must be greater than ", i64::MIN))),
        _ if step.to_float() == 0.0 => Err(cx.argument_error(3, "cannot be 0")),
        Number::Float(step) if step.fract() == 0.0 && number::fits_int(step.abs()) => Ok(Number::Int(step as i64)),
        _ => Ok(step),
    }
}

pub(crate) fn range(cx: &mut Context, start: &Value, end: &Value, step: &Value) -> Result<Array> {
    let step = step_of(cx, step)?;
    let (start, end) = (Bound::of(cx, 1, start)?, Bound::of(cx, 2, end)?);
    match (start.byte, end.byte, step) {
        (Some(start), Some(end), Number::Int(step)) => {
            return integers(cx, start.into(), end.into(), step, |byte| Str::byte(byte as u8).into());
        }
        _ if !start.is_only_a_byte && !end.is_only_a_byte => {}
        (Some(_), Some(_), _) => {
            warn(cx, 3, "must be of type int when generating an array of characters, inputs converted to 0")?;
        }
        (start, ..) => {
            let (position, other) = if start.is_some() { (2, NAMES[0]) } else { (1, NAMES[1]) };
            let problem = format!(
                "must be a single byte string if argument {other} is a single byte string, argument {other} converted to 0"
            );
            warn(cx, position, &problem)?;
        }
    }
    match (start.number, end.number, step) {
        (Number::Int(start), Number::Int(end), Number::Int(step)) => integers(cx, start, end, step, Value::int),
        (start, end, step) => floats(cx, start.to_float(), end.to_float(), step.to_float()),
    }
}

fn negative_step(cx: &mut Context) -> Throw {
    cx.argument_error(3, "must be greater than 0 for increasing ranges")
}

fn oversized_step(cx: &mut Context) -> Throw {
    cx.argument_error(3, "must be less than the range spanned by argument #1 ($start) and argument #2 ($end)")
}

const TOO_LARGE: &str = "The supplied range exceeds the maximum array size by";

#[inline(always)]
pub(crate) fn integers(
    cx: &mut Context,
    start: i64,
    end: i64,
    step: i64,
    element: impl Fn(i64) -> Value,
) -> Result<Array> {
    const MAX: u64 = Array::MAX_LEN as u64;
    if start < end && step < 0 {
        return Err(negative_step(cx));
    }
    let (step, steps) = (step.abs(), start.abs_diff(end) / step.unsigned_abs());
    if steps == 0 && start != end {
        return Err(oversized_step(cx));
    }
    if steps >= MAX - 1 {
        let (excess, low, high) = (steps - (MAX - 1), start.min(end), start.max(end));
        let details = format!("start={low}, end={high}, step={step}. Calculated size: {steps}. Maximum size: {MAX}.");
        return Err(cx.error("ValueError", format!("{TOO_LARGE} {excess} elements: {details}")));
    }
    let (len, step) = (steps as usize + 1, if start < end { step } else { -step });
    reserve(cx, len)?;
    Ok(Array::from_fn(None, len, |index| element(start.wrapping_add(step.wrapping_mul(index as i64)))))
}

fn floats(cx: &mut Context, start: f64, end: f64, step: f64) -> Result<Array> {
    if start == end {
        return Ok(Array::from_iter([start]));
    }
    if start < end && step < 0.0 {
        return Err(negative_step(cx));
    }
    let (low, high, step, max) = (start.min(end), start.max(end), step.abs(), Array::MAX_LEN);
    if high - low < step {
        return Err(oversized_step(cx));
    }
    let size = (high - low) / step + 1.0;
    if size >= max as f64 {
        let details = format!("start={low:.1}, end={high:.1}, step={step:.1}. Max size: {max}");
        return Err(cx.error("ValueError", format!("{TOO_LARGE} {:.1} elements: {details}", size - max as f64)));
    }
    let (len, step) = (size.round() as usize, step.copysign(end - start));
    reserve(cx, len)?;
    let element = |index: usize| start + index as f64 * step;
    // Rounding the size up may have taken the last element past the end.
    let len = len - usize::from(!(low..=high).contains(&element(len - 1)));
    Ok(Array::from_fn(None, len, |index| element(index).into()))
}
