//! Numbers with grouped thousands.

use howdah_ext_api::linked::number::Digits;
use howdah_ext_api::linked::{Context, Result, Str, StrBuf, Value};

use crate::decimal::write_fixed;

howdah_ext_api::declarations!("number_format");

impl Functions for Natives {
    fn number_format(
        cx: &mut Context,
        number: &Value,
        decimals: i64,
        decimal_separator: Option<&Str>,
        thousands_separator: Option<&Str>,
    ) -> Result<Str> {
        let places = decimals.clamp(i32::MIN.into(), i32::MAX.into());
        let decimals = cx.reserve(places.max(0) as usize, 1)?;
        let value = number.to_float_silently();
        let mut plain = StrBuf::new();
        match number.as_int() {
            Some(number) => plain.extend(itoa::Buffer::new().format(round_int(number, places)).as_bytes()),
            None if value.is_nan() => return Ok("nan".into()),
            None if value.is_infinite() => return Ok("inf".into()),
            None => write_fixed(&mut plain, round_float(value, places), decimals),
        }
        let mut parts = plain.split(|&byte| byte == b'.');
        let (whole, fraction) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());

        let mut out = StrBuf::new();
        if value < 0.0 && plain.iter().any(|&digit| digit > b'0') {
            out.push(b'-');
        }
        for (index, group) in whole.rchunks(3).rev().enumerate() {
            if index > 0 {
                out.extend(thousands_separator.map_or(b",", |separator| separator));
            }
            out.extend(group);
        }
        if decimals > 0 {
            out.extend(decimal_separator.map_or(b".", |separator| separator));
            out.extend(fraction);
            out.fill(b'0', decimals - fraction.len());
        }
        Ok(out.finish())
    }
}

/// The magnitude, with halves rounded up.
fn round_int(number: i64, places: i64) -> u64 {
    let unit = 10u64.checked_pow(places.min(0).unsigned_abs() as u32);
    unit.map_or(0, |unit| (number.unsigned_abs() + unit / 2) / unit * unit)
}

/// The magnitude, with halves rounded up. What counts is the decimal that the float is written as: 1.005 is a half.
fn round_float(value: f64, places: i64) -> f64 {
    let Digits { digits, point } = Digits::shortest(value);
    let Ok(kept) = usize::try_from(i64::from(point) + places) else { return 0.0 };
    let Some((kept, [next, ..])) = digits.split_at_checked(kept) else { return value.abs() };
    let units = kept.iter().fold(0, |units, digit| 10 * units + u64::from(digit - b'0')) + u64::from(*next >= b'5');
    match places {
        // Both operands are exact, so the quotient is the nearest float.
        0..=15 if kept.len() <= 15 => units as f64 / 10u64.pow(places as u32) as f64,
        _ => format!("{units}e{}", -places)
            .parse()
            .ok()
            .filter(|rounded: &f64| rounded.is_finite())
            .unwrap_or(value.abs()),
    }
}
