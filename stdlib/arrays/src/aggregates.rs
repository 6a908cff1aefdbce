//! Reducing an array to a count, a total or an extreme.

use howdah_ext_api::linked::*;

howdah_ext_api::declarations!("aggregates");

const COUNT_NORMAL: i64 = 0;
const COUNT_RECURSIVE: i64 = 1;

impl Functions for Natives {
    fn count(cx: &mut Context, value: &Value, mode: i64) -> Result<i64> {
        match (value.view(), mode) {
            (View::Array(array), COUNT_NORMAL) => Ok(array.len() as i64),
            (View::Array(array), COUNT_RECURSIVE) => count_deeply(cx, array, &mut Vec::new()),
            (View::Object(object), COUNT_NORMAL | COUNT_RECURSIVE) => cx.call_method(object, "count", &[])?.to_int(cx),
            _ => Err(cx.argument_error(2, "must be either COUNT_NORMAL or COUNT_RECURSIVE")),
        }
    }

    fn min(cx: &mut Context, value: &Value, values: &[Value]) -> Result<Value> {
        extreme::<-1>(cx, value, values)
    }

    fn max(cx: &mut Context, value: &Value, values: &[Value]) -> Result<Value> {
        extreme::<1>(cx, value, values)
    }

    fn array_sum(cx: &mut Context, array: &Array) -> Result<Value> {
        fold_numbers(cx, array, "Addition", Number::Int(0), Number::plus)
    }

    fn array_product(cx: &mut Context, array: &Array) -> Result<Value> {
        fold_numbers(cx, array, "Multiplication", Number::Int(1), Number::times)
    }

    fn array_count_values(cx: &mut Context, array: &Array) -> Result<Array> {
        let mut counts = Array::new();
        for value in array.values() {
            match Key::of(&value.unref()) {
                Some(key) => {
                    let count = counts.entry(key);
                    *count = Value::int(count.as_int().unwrap_or(0) + 1);
                }
                None => cx.warn("Can only count string and integer values, entry skipped")?,
            }
        }
        Ok(counts)
    }
}

/// `open` holds the addresses of the arrays that this one is inside.
fn count_deeply(cx: &mut Context, array: &Array, open: &mut Vec<usize>) -> Result<i64> {
    if open.contains(&array.address()) {
        return cx.warn("Recursion detected").map(|()| 0);
    }
    cx.check_stack()?;
    open.push(array.address());
    let mut count = array.len() as i64;
    for value in array.values() {
        if let Some(inner) = value.unref().as_array() {
            count += count_deeply(cx, inner, open)?;
        }
    }
    open.pop();
    Ok(count)
}

/// The value that no other passes in the direction of `SIGN`, among the arguments or in the only one.
///
/// Each form breaks ties, and treats values that have no order, as it does in PHP.
#[inline(always)]
fn extreme<const SIGN: i32>(cx: &mut Context, first: &Value, others: &[Value]) -> Result<Value> {
    let passes =
        |value: Number, other: Number| if SIGN > 0 { other.compare(value) < 0 } else { value.compare(other) < 0 };
    let best = match others {
        [] => return extreme_element::<SIGN>(cx, first),
        [second] => match first.as_number().zip(second.as_number()) {
            Some((left, right)) if passes(left, right) || (SIGN > 0 && left.compare(right) == 0) => first,
            None if (first.compare(second, cx)? >= 0) == (SIGN > 0) => first,
            _ => second,
        },
        _ => others.iter().try_fold(first, |best, value| {
            Ok(match value.as_number().zip(best.as_number()) {
                Some((left, right)) if passes(left, right) => value,
                None if value.compare(best, cx)? == SIGN => value,
                _ => best,
            })
        })?,
    };
    Ok(best.clone())
}

fn extreme_element<const SIGN: i32>(cx: &mut Context, array: &Value) -> Result<Value> {
    let array = array.as_array().ok_or_else(|| cx.argument_type_error(1, "array", array))?;
    let (choose, worst): (fn(i64, i64) -> i64, _) = if SIGN > 0 { (i64::max, i64::MIN) } else { (i64::min, i64::MAX) };
    let of_integers = array.slots().iter().try_fold(worst, |best, value| Some(choose(best, value.as_int()?)));
    if let Some(best) = of_integers.filter(|_| !array.is_empty()) {
        return Ok(best.into());
    }
    let mut values = array.values();
    let mut best = values.next().ok_or_else(|| cx.argument_error(1, "must contain at least one element"))?;
    for value in values {
        let order = match (best.as_number(), value.as_number()) {
            (Some(best), Some(value)) => best.compare(value),
            _ => best.compare(value, cx)?,
        };
        if order == -SIGN {
            best = value;
        }
    }
    Ok(best.clone_unref())
}

#[inline(always)]
fn fold_numbers(
    cx: &mut Context,
    array: &Array,
    operation: &str,
    mut total: Number,
    combine: impl Fn(Number, Number) -> Number,
) -> Result<Value> {
    for value in array.slots() {
        if let Some(number) = value.as_number() {
            total = combine(total, number);
        } else if let Some(number) = operand(cx, value, operation)? {
            total = combine(total, number);
        }
    }
    Ok(total.into())
}

/// The number that a slot holding something else counts as, if it counts at all.
#[cold]
fn operand(cx: &mut Context, value: &Value, operation: &str) -> Result<Option<Number>> {
    let value = value.unref();
    let is_supported = match value.view() {
        _ if value.is_undef() => return Ok(None),
        View::Str(text) => match number::parse_prefix(text) {
            Some((_, false)) => cx.raise(Level::WARNING, b"A non-numeric value encountered").map(|()| true)?,
            parsed => parsed.is_some(),
        },
        View::Array(_) | View::Object(_) | View::Resource(_) => false,
        _ => true,
    };
    if !is_supported {
        cx.warn(cat!(operation, " is not supported on type ", value.type_or_class_name()))?;
    }
    Ok((!matches!(value.tag(), Tag::Array | Tag::Object)).then(|| value.to_number_silently()))
}
