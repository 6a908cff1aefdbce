//! Gets the arguments back out of a message that has been filled in.

use howdah_ext_api::loadable::*;

use super::fill::uses;
use super::{Format, Message, Part};
use crate::icu::{self, Icu, Status, utf16};

fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < i64::MAX as f64 { (number as i64).into() } else { number.into() }
}

/// The text at the start of a message.
fn leading_text(parts: &[Part]) -> Icu<Vec<u16>> {
    if let [Part::Text(text), ..] = parts { utf16(text) } else { Ok(Vec::new()) }
}

/// An argument at the start of some text, with its length. `following` is the rest of the pattern.
fn read(format: &Format, text: &[u16], following: &[Part]) -> Icu<(Value, usize)> {
    let mut length = 0;
    let value = match format {
        Format::Plain => {
            let next = leading_text(following)?;
            let end = if next.is_empty() {
                Some(text.len())
            } else {
                text.windows(next.len()).position(|window| window == next)
            };
            let end = end.ok_or(Status::MESSAGE_PARSE)?;
            return Ok((icu::utf8(&text[..end])?.into(), end));
        }
        Format::Choice(choices) => {
            let texts = choices.iter().filter_map(|(limit, message)| Some((limit.number, leading_text(message).ok()?)));
            let longest = texts.filter(|(_, own)| text.starts_with(own)).rev().max_by_key(|(_, own)| own.len());
            return longest.map(|(limit, own)| (limit.into(), own.len())).ok_or(Status::MESSAGE_PARSE);
        }
        Format::Number { format, .. } => {
            icu::call(|status| number(icu::unum_parseDouble(format, text, &mut length, status)))
        }
        Format::Date(format) => {
            icu::call(|status| (icu::udat_parse(format, text, &mut length, status) / 1000.0).into())
        }
        Format::Skeleton(_) | Format::Plural { .. } | Format::Select(_) => return Err(Status::UNSUPPORTED),
    };
    Ok((value.map_err(|_| Status::MESSAGE_PARSE)?, length as usize))
}

impl Message {
    pub(super) fn extract(&self, mut text: &[u16]) -> Icu<Array> {
        if !uses(&self.parts).iter().all(|(name, _)| name.parse::<usize>().is_ok()) {
            return Err(Status::ARGUMENT_TYPE_MISMATCH);
        }
        let mut values = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let Part::Argument { name, format } = part else {
                text = text.strip_prefix(&leading_text(&self.parts[index..])?[..]).ok_or(Status::MESSAGE_PARSE)?;
                continue;
            };
            let ((value, length), position) =
                (read(format, text, &self.parts[index + 1..])?, name.parse().unwrap_or(0));
            // An argument that the pattern skips is zero.
            values.resize(values.len().max(position + 1), Value::int(0));
            (values[position], text) = (value, &text[length..]);
        }
        Ok(values.into_iter().collect())
    }
}
