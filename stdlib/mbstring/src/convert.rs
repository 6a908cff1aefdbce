//! Converting between encodings, and checking and guessing them.

use howdah_ext_api::linked::{Array, Context, Key, Level, Result, Str, Value, View};

use crate::encoding::{Encoding, Form};
use crate::settings;
use crate::text::INVALID;

howdah_ext_api::declarations!("convert");

impl Functions for Natives {
    fn mb_convert_encoding(cx: &mut Context, subject: &Value, to: &Str, from: &Value) -> Result<Value> {
        let to = Encoding::argument(cx, 2, Some(to))?;
        let from =
            if from.is_null() { vec![settings::internal_encoding(cx)] } else { settings::list_argument(cx, 3, from)? };
        Ok(Conversion { from, to, ancestors: Vec::new() }.value(cx, subject)?.unwrap_or(Value::FALSE))
    }

    fn mb_detect_encoding(cx: &mut Context, string: &Str, list: &Value, strict: bool) -> Result<Option<Str>> {
        let candidates =
            if list.is_null() { settings::detect_order(cx) } else { settings::list_argument(cx, 2, list)? };
        let strict = if cx.argument_count() < 3 { is_strict_by_default(cx) } else { strict };
        Ok(guess(string, &candidates, strict).map(|encoding| encoding.name.into()))
    }

    fn mb_check_encoding(cx: &mut Context, value: &Value, encoding: Option<&Str>) -> Result<bool> {
        let encoding = Encoding::argument(cx, 2, encoding)?;
        if value.is_null() {
            cx.report(Level::DEPRECATED, "Calling mb_check_encoding() without argument is deprecated")?;
        }
        check(cx, value, encoding, &mut Vec::new())
    }

    fn mb_scrub(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<Str> {
        let encoding = Encoding::argument(cx, 2, encoding)?;
        Ok(encoding.encode(cx, encoding.decode(string)))
    }
}

fn is_strict_by_default(cx: &Context) -> bool {
    Value::from(cx.setting("mbstring.strict_detection")).to_bool()
}

fn is_valid(string: &Str, encoding: &Encoding) -> bool {
    if encoding.form == Form::Utf8 { string.as_utf8().is_some() } else { !encoding.decode(string).contains(&INVALID) }
}

/// `ancestors` are the addresses of the arrays that hold the value.
fn check(cx: &mut Context, value: &Value, encoding: &Encoding, ancestors: &mut Vec<usize>) -> Result<bool> {
    let array = match value.view() {
        View::Str(string) => return Ok(is_valid(string, encoding)),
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

/// The candidate in which a string reads most like ordinary text. Earlier candidates are favoured.
fn guess(string: &Str, candidates: &[&'static Encoding], strict: bool) -> Option<&'static Encoding> {
    let scores = candidates.iter().enumerate().filter_map(|(index, &encoding)| {
        let text = encoding.decode(string);
        let total = || text.characters().map(oddness).sum::<usize>() * (10 * candidates.len() + 3 * index);
        (!strict || !text.contains(&INVALID)).then(|| (total(), encoding))
    });
    scores.min_by_key(|score| score.0).map(|score| score.1)
}

fn oddness(character: Option<char>) -> usize {
    match character.map(u32::from) {
        None => 1000,
        Some(0x1_0000..) => 40,
        // Punctuation is what the escapes of stateful encodings look like.
        Some(0x21..=0x2f) => 6,
        // The common Latin, Greek, Cyrillic, Hebrew, Arabic and East Asian characters.
        Some(0x09 | 0x0a | 0x0d | 0x20..=0x7e | 0xa1..=0x17f | 0x370..=0x45f | 0x5d0..=0x5ea | 0x600..=0x6ff) => 1,
        Some(0x2010..=0x2037 | 0x20ac | 0x3000..=0x30ff | 0x4e00..=0x9fff | 0xac00..=0xd7a3 | 0xff01..=0xff5e) => 1,
        Some(_) => 30,
    }
}

struct Conversion {
    /// With more than one, each string's own is guessed.
    from: Vec<&'static Encoding>,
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
                    guess(string, &self.from, is_strict_by_default(cx))
                };
                match from {
                    Some(from) => return Ok(Some(self.to.encode(cx, from.decode(string)).into())),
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
