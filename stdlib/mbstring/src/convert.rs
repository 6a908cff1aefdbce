//! Converting between encodings, and checking and guessing them.

use howdah_ext_api::linked::{Array, Context, Key, Level, Result, Str, Value, View};

use crate::detect::{Detection, Order};
use crate::encoding::{BYTES, COUNT, Encoding};
use crate::settings::{self, Choices, Encodings};

howdah_ext_api::declarations!("convert");

/// Converts with the script's substitute, and keeps count of its use.
pub(crate) fn convert(cx: &mut Context, string: &Str, from: &Encoding, to: &Encoding) -> Str {
    let (converted, errors) = from.convert(string, to, settings::substitute(cx));
    if errors > 0 {
        cx.request_state::<Choices>().illegal_count += errors;
    }
    converted
}

/// The candidates that are character sets, which come after those that only carry bytes, and how to weigh them.
pub(crate) fn candidates(mut encodings: Encodings) -> (Encodings, Order) {
    let is_whole_list = encodings.len() == COUNT && encodings.is_sorted_by_key(|encoding| encoding.index);
    encodings.retain(|encoding| encoding.index > BYTES.index);
    (encodings, if is_whole_list { Order::Arbitrary } else { Order::Significant })
}

impl Functions for Natives {
    fn mb_convert_encoding(cx: &mut Context, subject: &Value, to: &Str, from: &Value) -> Result<Value> {
        let to = Encoding::argument(cx, 2, Some(to))?;
        let from =
            if from.is_null() { vec![settings::internal_encoding(cx)] } else { settings::list_argument(cx, 3, from)? };
        let from = if from.len() > 1 { candidates(from).0 } else { from };
        if from.is_empty() {
            return Err(cx.argument_error(3, "must specify at least one encoding"));
        }
        Ok(Conversion { from, to, ancestors: Vec::new() }.value(cx, subject)?.unwrap_or(Value::FALSE))
    }

    fn mb_detect_encoding(cx: &mut Context, string: &Str, list: &Value, strict: bool) -> Result<Option<Str>> {
        let (candidates, order) =
            candidates(if list.is_null() { settings::detect_order(cx) } else { settings::list_argument(cx, 2, list)? });
        let detection = if cx.argument_count() < 3 {
            Detection::configured(cx, order)
        } else {
            Detection { is_strict: strict, order }
        };
        Ok(detection.guess(std::slice::from_ref(string), &candidates).map(|encoding| encoding.name.into()))
    }

    fn mb_check_encoding(cx: &mut Context, value: &Value, encoding: Option<&Str>) -> Result<bool> {
        let encoding = Encoding::argument(cx, 2, encoding)?;
        if value.is_null() {
            cx.report(Level::DEPRECATED, "Calling mb_check_encoding() without argument is deprecated")?;
            return Ok(cx.request_state::<Choices>().illegal_count == 0);
        }
        check(cx, value, encoding, &mut Vec::new())
    }

    fn mb_scrub(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<Str> {
        let encoding = Encoding::argument(cx, 2, encoding)?;
        Ok(convert(cx, string, encoding, encoding))
    }
}

/// `ancestors` are the addresses of the arrays that hold the value.
fn check(cx: &mut Context, value: &Value, encoding: &Encoding, ancestors: &mut Vec<usize>) -> Result<bool> {
    let array = match value.view() {
        View::Str(string) => return Ok(encoding.is_valid(string)),
        View::Array(array) if ancestors.contains(&array.address()) => {
            return cx.warn("Cannot not handle circular references").map(|()| false);
        }
        View::Array(array) => array,
        View::Object(_) | View::Resource(_) => return Ok(false),
        _ => return Ok(true),
    };
    cx.check_stack()?;
    ancestors.push(array.address());
    let mut all_valid = true;
    for (key, element) in array {
        all_valid &=
            check(cx, &key.to_value(), encoding, ancestors)? && check(cx, &element.unref(), encoding, ancestors)?;
    }
    ancestors.pop();
    Ok(all_valid)
}

struct Conversion {
    /// With more than one, each string's own is guessed.
    from: Encodings,
    to: &'static Encoding,
    ancestors: Vec<usize>,
}

impl Conversion {
    /// Gives nothing, after a warning, for what cannot be converted.
    fn value(&mut self, cx: &mut Context, value: &Value) -> Result<Option<Value>> {
        let problem = match value.view() {
            View::Str(string) => {
                let from = if let [only] = *self.from {
                    Some(only)
                } else {
                    Detection::configured(cx, Order::Significant).guess(std::slice::from_ref(string), &self.from)
                };
                match from {
                    Some(from) => return Ok(Some(convert(cx, string, from, self.to).into())),
                    None => "Unable to detect character encoding",
                }
            }
            View::Array(array) if self.ancestors.contains(&array.address()) => {
                "Cannot convert recursively referenced values"
            }
            View::Array(array) => return self.array(cx, array).map(|array| Some(array.into())),
            View::Object(_) | View::Resource(_) => "Object is not supported",
            _ => return Ok(Some(value.clone())),
        };
        cx.warn(problem).map(|()| None)
    }

    fn array(&mut self, cx: &mut Context, array: &Array) -> Result<Array> {
        cx.check_stack()?;
        self.ancestors.push(array.address());
        let mut converted = Array::with_capacity(array.len());
        for (key, element) in array {
            let Some(key) = self.value(cx, &key.to_value())? else { continue };
            let element = element.unref();
            let element = self.value(cx, &element)?.or_else(|| element.as_array().map(|_| Array::new().into()));
            if let Some((key, element)) = Key::of(&key).filter(|&key| !converted.contains_key(key)).zip(element) {
                converted.set(key, element);
            }
        }
        self.ancestors.pop();
        Ok(converted)
    }
}
