//! `NumberFormatter`.

use std::ffi::CStr;

use howdah_ext_api::loadable::*;

use crate::error::{Explain, Outcome, attempt, illegal, or_false, string};
use crate::icu::{self, Icu, NumberFormat, Owned, ParseError, Status, utf16};
use crate::instance::{Content, Instance, Receiver, error_methods, position, wrap};
use crate::locale;

howdah_ext_api::declarations!("number");

// The types that a number is formatted or parsed as.
const DEFAULT: i64 = 0;
const INT32: i64 = 1;
const INT64: i64 = 2;
const DOUBLE: i64 = 3;
const CURRENCY: i64 = 4;

pub(crate) const PATTERN_STYLE: i32 = 0;
pub(crate) const DECIMAL_STYLE: i32 = 1;
pub(crate) const CURRENCY_STYLE: i32 = 2;
pub(crate) const PERCENT_STYLE: i32 = 3;
pub(crate) const SPELLOUT_STYLE: i32 = 5;
pub(crate) const ORDINAL_STYLE: i32 = 6;
pub(crate) const DURATION_STYLE: i32 = 7;

pub(crate) const PARSE_INT_ONLY: i32 = 0;
pub(crate) const MAX_FRACTION_DIGITS: i32 = 6;
pub(crate) const DEFAULT_RULESET: i32 = 6;
/// The one attribute that is no integer.
const ROUNDING_INCREMENT: i64 = 12;
const LAST_ATTRIBUTE: i64 = 19;
const SYMBOL_COUNT: i64 = 29;

type State = Instance<Owned<NumberFormat>>;

impl Content for Owned<NumberFormat> {
    const CLASS: &'static str = "NumberFormatter";

    fn duplicate(&self) -> Option<Self> {
        icu::require(|status| icu::unum_clone(self, status)).ok()
    }
}

pub(crate) fn open_style(locale: &CStr, style: i32, pattern: &[u16]) -> Icu<Owned<NumberFormat>> {
    icu::require(|status| icu::unum_open(style, pattern, locale, &mut ParseError::default(), status))
}

pub(crate) fn format_integer(format: &NumberFormat, number: i64) -> Icu<String> {
    icu::text(|out, status| icu::unum_formatInt64(format, number, out, None, status))
}

pub(crate) fn format_float(format: &NumberFormat, number: f64) -> Icu<String> {
    icu::text(|out, status| icu::unum_formatDouble(format, number, out, None, status))
}

fn open(cx: &mut Context, locale: &Str, style: i64, pattern: Option<&Str>) -> Outcome<Owned<NumberFormat>> {
    let pattern = pattern.map_or(Ok(Vec::new()), utf16).or_say("error converting pattern to UTF-16")?;
    open_style(&locale::resolve_known(cx, Some(locale))?, style as i32, &pattern)
        .or_say("number formatter creation failed")
}

/// `verb` is `format` or `parse`.
fn bad_type(cx: &mut Context, given: i64, verb: &str) -> Throw {
    let position = position(cx, 2);
    let other = if position == 2 {
        cat!("NumberFormatter::", verb, "Currency() method")
    } else {
        cat!("numfmt_", verb, "_currency() function")
    };
    match given {
        CURRENCY => cx.argument_error(
            position,
            cat!("cannot be NumberFormatter::TYPE_CURRENCY constant, use ", other, " instead"),
        ),
        _ => cx.argument_error(position, "must be a NumberFormatter::TYPE_* constant"),
    }
}

/// Parses from where a variable says, in UTF-16 units, and leaves in it where that ended.
pub(crate) fn parse_at<T>(
    cx: &mut Context,
    text: &[u8],
    offset: Option<&Ref>,
    parse: impl FnOnce(&[u16], &mut i32, &mut Status) -> T,
) -> Outcome<Icu<T>> {
    let units = utf16(text).or_say("String conversion to UTF-16 failed")?;
    let mut position = offset.map_or(Ok(0), |offset| offset.get().to_int(cx))?.clamp(0, units.len() as i64) as i32;
    let result = icu::call(|status| parse(&units, &mut position, status));
    offset.map_or(Ok(()), |offset| cx.assign(offset, position.into()))?;
    Ok(result)
}

fn is_rule_based(format: &NumberFormat) -> bool {
    let rule_set = icu::fill(|out, status| icu::unum_getTextAttribute(format, DEFAULT_RULESET, out, status));
    rule_set.err() != Some(Status::UNSUPPORTED)
}

fn symbol(number: i64) -> Outcome<i32> {
    if (0..SYMBOL_COUNT).contains(&number) { Ok(number as i32) } else { Err(illegal("invalid symbol value")) }
}

impl NumberFormatterMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, State>, locale: &Str, style: i64, pattern: Option<&Str>) -> Result {
        this.construct(cx, |cx| open(cx, locale, style, pattern))
    }

    fn create(cx: &mut Context, locale: &Str, style: i64, pattern: Option<&Str>) -> Result<Option<Object>> {
        attempt(cx, |cx| open(cx, locale, style, pattern).and_then(|format| wrap(cx, format)))
    }

    fn format(cx: &mut Context, this: This<'_, State>, number: &Value, kind: i64) -> Result<Option<Str>> {
        this.attempt(cx, |cx, format| {
            let text = match (kind, number.view()) {
                (DEFAULT | INT64, View::Int(number)) => format_integer(format, number),
                (INT32, _) => format_integer(format, (number.to_int(cx)? as i32).into()),
                (INT64, _) => format_integer(format, number.to_int(cx)?),
                (DEFAULT | DOUBLE, _) => format_float(format, number.to_float(cx)?),
                _ => return Err(bad_type(cx, kind, "format").into()),
            };
            string(text, "Number formatting failed")
        })
    }

    fn parse(cx: &mut Context, this: This<'_, State>, text: &Str, kind: i64, offset: Option<&Ref>) -> Result<Value> {
        if !matches!(kind, INT32 | INT64 | DOUBLE) {
            return Err(bad_type(cx, kind, "parse"));
        }
        or_false(this.attempt(cx, |cx, format| {
            let number = parse_at(cx, text, offset, |text, position, status| match kind {
                INT32 => Value::from(icu::unum_parse(format, text, position, status)),
                INT64 => icu::unum_parseInt64(format, text, position, status).into(),
                _ => icu::unum_parseDouble(format, text, position, status).into(),
            });
            number?.or_say("Number parsing failed")
        }))
    }

    fn format_currency(cx: &mut Context, this: This<'_, State>, amount: f64, currency: &Str) -> Result<Option<Str>> {
        this.attempt(cx, |_, format| {
            let units = utf16(currency).or_say("Currency conversion to UTF-16 failed")?;
            let code = std::array::from_fn(|index| units.get(index).filter(|_| index < 3).copied().unwrap_or(0));
            string(
                icu::text(|out, status| icu::unum_formatDoubleCurrency(format, amount, &code, out, None, status)),
                "Number formatting failed",
            )
        })
    }

    fn parse_currency(
        cx: &mut Context,
        this: This<'_, State>,
        text: &Str,
        currency: &Ref,
        offset: Option<&Ref>,
    ) -> Result<Option<f64>> {
        this.attempt(cx, |cx, format| {
            // ICU follows a null pointer when such a format finds a number, and has no currency to go with it.
            if is_rule_based(format) {
                return Err(Status::PARSE).or_say("Number parsing failed");
            }
            let mut code = [0; 4];
            let parse = |text: &[u16], position: &mut i32, status: &mut Status| {
                icu::unum_parseDoubleCurrency(format, text, position, &mut code, status)
            };
            let amount = parse_at(cx, text, offset, parse)?.or_say("Number parsing failed")?;
            cx.assign(currency, String::from_utf16_lossy(&code).trim_end_matches('\0').into())?;
            Ok(amount)
        })
    }

    fn set_attribute(cx: &mut Context, this: This<'_, State>, attribute: i64, value: &Value) -> Result<bool> {
        this.succeeds(cx, |cx, format| match attribute {
            ROUNDING_INCREMENT => {
                Ok(value.to_float(cx).map(|value| icu::unum_setDoubleAttribute(format, attribute as i32, value))?)
            }
            0..=LAST_ATTRIBUTE => {
                Ok(value.to_int(cx).map(|value| icu::unum_setAttribute(format, attribute as i32, value as i32))?)
            }
            _ => Err(Status::UNSUPPORTED).or_say("Error setting attribute value"),
        })
    }

    fn get_attribute(cx: &mut Context, this: This<'_, State>, attribute: i64) -> Result<Value> {
        or_false(this.attempt(cx, |_, format| {
            let value = match attribute {
                ROUNDING_INCREMENT => Some(icu::unum_getDoubleAttribute(format, attribute as i32))
                    .filter(|&value| value != -1.0)
                    .map(Value::from),
                0..=LAST_ATTRIBUTE => {
                    Some(icu::unum_getAttribute(format, attribute as i32)).filter(|&value| value != -1).map(Value::from)
                }
                _ => None,
            };
            value.ok_or(Status::UNSUPPORTED).or_say("Error getting attribute value")
        }))
    }

    fn set_text_attribute(cx: &mut Context, this: This<'_, State>, attribute: i64, value: &Str) -> Result<bool> {
        this.succeeds(cx, |_, format| {
            let value = utf16(value).or_say("Error converting attribute value to UTF-16")?;
            icu::call(|status| icu::unum_setTextAttribute(format, attribute as i32, &value, status))
                .or_say("Error setting text attribute")
        })
    }

    fn get_text_attribute(cx: &mut Context, this: This<'_, State>, attribute: i64) -> Result<Option<Str>> {
        this.attempt(cx, |_, format| {
            string(
                icu::text(|out, status| icu::unum_getTextAttribute(format, attribute as i32, out, status)),
                "Error getting attribute value",
            )
        })
    }

    fn set_symbol(cx: &mut Context, this: This<'_, State>, number: i64, value: &Str) -> Result<bool> {
        this.succeeds(cx, |_, format| {
            let (symbol, value) = (symbol(number)?, utf16(value).or_say("Error converting symbol value to UTF-16")?);
            icu::call(|status| icu::unum_setSymbol(format, symbol, &value, status)).or_say("Error setting symbol value")
        })
    }

    fn get_symbol(cx: &mut Context, this: This<'_, State>, number: i64) -> Result<Option<Str>> {
        this.attempt(cx, |_, format| {
            let symbol = symbol(number)?;
            string(
                icu::text(|out, status| icu::unum_getSymbol(format, symbol, out, status)),
                "Error getting symbol value",
            )
        })
    }

    fn set_pattern(cx: &mut Context, this: This<'_, State>, pattern: &Str) -> Result<bool> {
        this.succeeds(cx, |_, format| {
            let (pattern, mut error) =
                (utf16(pattern).or_say("Error converting pattern to UTF-16")?, ParseError::default());
            icu::call(|status| icu::unum_applyPattern(format, false, &pattern, &mut error, status))
                .or_say(format!("Error setting pattern value at line {}, offset {}", error.line, error.offset))
        })
    }

    fn get_pattern(cx: &mut Context, this: This<'_, State>) -> Result<Option<Str>> {
        this.attempt(cx, |_, format| {
            string(
                icu::text(|out, status| icu::unum_toPattern(format, false, out, status)),
                "Error getting formatter pattern",
            )
        })
    }

    fn get_locale(cx: &mut Context, this: This<'_, State>, kind: i64) -> Result<Option<Str>> {
        this.attempt(cx, |_, format| {
            string(icu::name(|status| icu::unum_getLocaleByType(format, kind as i32, status)), "Error getting locale")
        })
    }

    error_methods!(i64, Str);
}
