//! `DateInterval`. Its amounts are ordinary properties, since scripts and subclasses read and write them freely.

use howdah_ext_api::linked::*;

use crate::calendar::Civil;
use crate::format::write_padded;
use crate::interval::Interval;
use crate::moment::MICROS_PER_SECOND;
use crate::objects::{called_class, restore_others, unconstructed};
use crate::parse::parse_text;
use crate::relative::Relative;

howdah_ext_api::declarations!("date_interval");

const FIELDS: [&str; 11] = ["y", "m", "d", "h", "i", "s", "f", "invert", "days", "from_string", "date_string"];

#[derive(Clone, Default)]
pub struct DateInterval {
    /// What the properties cannot express, such as `last day of`. Empty until a constructor has run.
    base: Option<Interval>,
    /// The phrase that it was made from, which is all that it shows.
    phrase: Option<Str>,
}

impl NativeState for DateInterval {
    fn duplicate(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn compare(&self, _other: &Self) -> Option<i32> {
        Errand::new(|cx| cx.raise(Level::WARNING, b"Cannot compare DateInterval objects")).schedule();
        Some(1)
    }

    fn stand_in(&self) -> Option<Value> {
        Some(Array::record([("from_string", Value::TRUE), ("date_string", self.phrase.as_ref()?.into())]).into())
    }
}

/// Fills an object. `source` is the phrase that the interval was made from, if any.
fn store(object: &Object, interval: &Interval, source: Option<&Str>) {
    let Civil { year, month, day, hour, minute, second } = interval.relative.amounts;
    let others = [
        Value::from(interval.relative.micros as f64 / MICROS_PER_SECOND as f64),
        i64::from(interval.is_inverted).into(),
        interval.total_days.map_or(Value::FALSE, Value::int),
        source.is_some().into(),
    ];
    let values = [year, month, day, hour, minute, second]
        .map(Value::int)
        .into_iter()
        .chain(others)
        .chain(source.map(Value::from));
    let mut properties = object.replace_dynamic_properties(None).unwrap_or_default();
    FIELDS.into_iter().zip(values).for_each(|(name, value)| properties.set(name, value));
    object.replace_dynamic_properties(Some(properties));
    object.state().map(|state| state.replace(DateInterval { base: Some(*interval), phrase: source.cloned() }));
}

/// The interval that a table of fields describes. A missing amount is -1, as PHP has it.
fn read(fields: &Array, base: Interval) -> Interval {
    let [year, month, day, hour, minute, second, fraction, invert, days, ..] = FIELDS.map(|name| {
        fields.get(name).map(Value::clone_unref).filter(|field| !matches!(field.tag(), Tag::Array | Tag::Object))
    });
    let [year, month, day, hour, minute, second] =
        [year, month, day, hour, minute, second].map(|amount| amount.map_or(-1, |amount| amount.to_int_silently()));
    let micros =
        fraction.map_or(0.0, |fraction| fraction.to_float_silently() * MICROS_PER_SECOND as f64).round() as i64;
    Interval {
        relative: Relative { amounts: Civil { year, month, day, hour, minute, second }, micros, ..base.relative },
        is_elapsed: base.is_elapsed,
        is_inverted: invert.is_some_and(|invert| invert.to_int_silently() != 0),
        total_days: days.map_or(Some(-1), |days| (days.as_bool() != Some(false)).then(|| days.to_int_silently())),
    }
}

/// The interval in a `DateInterval` whose constructor has run.
pub fn stored_interval(object: &Object) -> Option<Interval> {
    let base = This::<DateInterval>::of(object)?.get().base?;
    Some(read(&object.dynamic_properties().unwrap_or_default(), base))
}

pub fn interval_of(cx: &mut Context, object: &Object) -> Result<Interval> {
    stored_interval(object).ok_or_else(|| unconstructed(cx, object))
}

pub fn interval_object(cx: &mut Context, interval: &Interval) -> Result<Object> {
    let object = cx.class("DateInterval").and_then(|class| cx.instantiate(class))?;
    store(&object, interval, None);
    Ok(object)
}

/// The interval that a relative phrase describes, or the message for why there is none.
fn from_phrase(phrase: &[u8]) -> std::result::Result<Interval, Vec<u8>> {
    let parsed = parse_text(phrase);
    match parsed.problems.explain(phrase) {
        Some(problem) => Err(cat!("Unknown or bad format (", phrase, ")", problem)),
        None if parsed.is_absolute() => Err(cat!("String '", phrase, "' contains non-relative elements")),
        None => Ok(Interval { relative: parsed.relative, ..Interval::default() }),
    }
}

fn create_from_phrase(cx: &mut Context, interval: &Interval, phrase: &Str) -> Result<Object> {
    interval_object(cx, interval).inspect(|object| store(object, interval, Some(phrase)))
}

/// The interval that saved fields describe, with any phrase among them.
fn described(cx: &mut Context, fields: &Array) -> Result<(Interval, Option<Str>)> {
    let Some(phrase) = fields.get("date_string").and_then(|phrase| phrase.clone_unref().into_str()) else {
        let micros = fields.get("f").map_or(0.0, |fraction| fraction.to_float_silently() * MICROS_PER_SECOND as f64);
        let mut interval = read(fields, Interval::default());
        interval.relative.micros = Value::from(micros.round()).to_int(cx)?;
        return Ok((interval, None));
    };
    Ok((from_phrase(&phrase).map_err(|message| cx.error("Error", message))?, Some(phrase)))
}

fn restore(cx: &mut Context, object: &Object, fields: &Array) -> Result {
    described(cx, fields).map(|(interval, phrase)| store(object, &interval, phrase.as_ref()))
}

fn write_field(out: &mut StrBuf, interval: &Interval, letter: u8) {
    let Civil { year, month, day, hour, minute, second } = interval.relative.amounts;
    let width = if letter.is_ascii_uppercase() { 2 } else { 1 };
    match (letter, letter.to_ascii_lowercase()) {
        (_, b'y') => write_padded(out, year, width),
        (_, b'm') => write_padded(out, month, width),
        (_, b'd') => write_padded(out, day, width),
        (_, b'h') => write_padded(out, hour, width),
        (_, b'i') => write_padded(out, minute, width),
        (_, b's') => write_padded(out, second, width),
        (b'f', _) => out.push_int(interval.relative.micros),
        (b'F', _) => write_padded(out, interval.relative.micros, 6),
        (b'a', _) => match interval.total_days {
            Some(days) => out.push_int(days),
            None => out.extend(b"(unknown)"),
        },
        (_, b'r') if interval.is_inverted => out.push(b'-'),
        (b'R', _) => out.push(b'+'),
        (b'r', _) => {}
        (b'%', _) => out.push(b'%'),
        _ => out.extend(&[b'%', letter]),
    }
}

impl DateIntervalMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, DateInterval>, duration: &Str) -> Result {
        let malformed =
            || cx.error("DateMalformedIntervalStringException", cat!("Unknown or bad format (", duration, ")"));
        store(this.object(), &Interval::from_iso(duration).ok_or_else(malformed)?, None);
        Ok(())
    }

    fn create_from_date_string(cx: &mut Context, datetime: &Str) -> Result<Object> {
        let interval =
            from_phrase(datetime).map_err(|message| cx.error("DateMalformedIntervalStringException", message))?;
        create_from_phrase(cx, &interval, datetime)
    }

    fn format(cx: &mut Context, this: This<'_, DateInterval>, format: &Str) -> Result<Str> {
        let (interval, mut out, mut bytes) = (interval_of(cx, this.object())?, StrBuf::new(), format.iter().copied());
        while let Some(byte) = bytes.next() {
            match byte {
                b'%' => bytes.next().into_iter().for_each(|letter| write_field(&mut out, &interval, letter)),
                _ => out.push(byte),
            }
        }
        Ok(out.finish())
    }

    fn serialize(cx: &mut Context, this: This<'_, DateInterval>) -> Result<Array> {
        interval_of(cx, this.object())?;
        let mut properties = cx.stored_properties(this.object());
        let fields = FIELDS.map(|name| Some((name, properties.remove(name)?)));
        // An interval that was made from a phrase is saved as that phrase alone.
        let saved = if let [.., Some(_)] = fields { FIELDS.len() - 2 } else { 0 };
        let mut data = Array::record(fields.into_iter().skip(saved).flatten());
        properties.iter().for_each(|(name, value)| data.set(name, value.clone()));
        Ok(data)
    }

    fn unserialize(cx: &mut Context, this: This<'_, DateInterval>, data: &Array) -> Result {
        let (interval, phrase) = described(cx, data)?;
        restore_others(cx, this.object(), data, &FIELDS).map(|()| store(this.object(), &interval, phrase.as_ref()))
    }

    fn wakeup(cx: &mut Context, this: This<'_, DateInterval>) -> Result {
        let fields = cx.stored_properties(this.object());
        restore(cx, this.object(), &fields)
    }

    fn set_state(cx: &mut Context, array: &Array) -> Result<Object> {
        let object = called_class(cx, "DateInterval").and_then(|class| cx.instantiate(class))?;
        restore(cx, &object, array).map(|()| object)
    }
}

impl Functions for Natives {
    fn date_interval_create_from_date_string(cx: &mut Context, datetime: &Str) -> Result<Option<Object>> {
        match from_phrase(datetime) {
            Ok(interval) => create_from_phrase(cx, &interval, datetime).map(Some),
            Err(message) => cx.warn(message).map(|()| None),
        }
    }
}
