//! `DateTime` and `DateTimeImmutable`, which share every method. They differ only in which object a change goes to.

use howdah_ext_api::linked::*;

use crate::calendar::{Civil, iso_day_number};
use crate::date_interval::{interval_object, interval_of};
use crate::date_time_zone::{zone_object, zone_of};
use crate::format::Formatter;
use crate::interval::Interval;
use crate::moment::{MICROS_PER_SECOND, Moment};
use crate::objects::{
    called_class, create, incomparable, invalid_data, restore_others, unconstructed, with_properties,
};
use crate::parse::{Parsed, Problems, parse_format, parse_text};
use crate::zone::Zone;

howdah_ext_api::declarations!("date_time");

const FIELDS: [&str; 3] = ["date", "timezone_type", "timezone"];
const IRREVERSIBLE: &str = "Only non-special relative time specifications are supported for subtraction";

/// Empty until a constructor has run.
#[derive(Clone, Default)]
pub struct DateTime(pub Option<Moment>);

impl NativeState for DateTime {
    fn duplicate(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn shown_properties(&self) -> Option<Array> {
        self.0.as_ref().map(fields_of)
    }

    fn compare(&self, other: &Self) -> Option<i32> {
        Some(match (&self.0, &other.0) {
            (Some(left), Some(right)) => left.instant().cmp(&right.instant()) as i32,
            _ => {
                incomparable("DateObjectError", "Trying to compare an incomplete DateTime or DateTimeImmutable object")
            }
        })
    }
}

/// What `getLastErrors` reports.
#[derive(Default)]
struct LastProblems(Problems);

fn fields_of(moment: &Moment) -> Array {
    let date = Formatter::new(moment).format(b"x-m-d H:i:s.u");
    Array::record(FIELDS.into_iter().zip([Value::from(date), moment.zone.kind().into(), moment.zone.name().into()]))
}

fn moment_from_fields(fields: &Array) -> Option<Moment> {
    let [date, kind, name] = FIELDS.map(|name| fields.get(name).map(Value::clone_unref));
    let (parsed, name) = (parse_text(date?.as_str()?), name?.into_str()?);
    let zone = match (kind?.as_int()?, Zone::read(&name)) {
        (1 | 2, (zone, length)) if length == name.len() => zone?,
        (3, _) => Zone::named(&name)?,
        _ => return None,
    };
    parsed.problems.errors.is_empty().then(|| parsed.resolve(Moment::now(zone)))
}

fn restore(cx: &mut Context, object: &Object, fields: &Array) -> Result {
    let moment = moment_from_fields(fields).ok_or_else(|| invalid_data(cx, object))?;
    object.state().map(|state| state.replace(DateTime(Some(moment))));
    Ok(())
}

/// The moment in a `DateTimeInterface`.
#[inline]
pub fn moment_of(cx: &mut Context, object: &Object) -> Result<Moment> {
    This::<DateTime>::of(object).and_then(|this| this.get().0.clone()).ok_or_else(|| unconstructed(cx, object))
}

/// Notes a parse's problems for `getLastErrors`, and describes the first error if there was one.
fn first_error(cx: &mut Context, parsed: &Parsed, text: &[u8]) -> Option<Vec<u8>> {
    cx.request_state::<LastProblems>().0.clone_from(&parsed.problems);
    Some(cat!("Failed to parse time string (", text, ")", parsed.problems.explain(text)?))
}

/// Fills a parsed time's gaps from the present. The inner error is the message for one that is malformed.
fn complete(
    cx: &mut Context,
    parsed: &Parsed,
    text: &[u8],
    zone: Option<&Object>,
) -> Result<std::result::Result<Moment, Vec<u8>>> {
    if let Some(message) = first_error(cx, parsed, text) {
        return Ok(Err(message));
    }
    let zone = match (zone, &parsed.zone) {
        (Some(object), _) => zone_of(cx, object)?,
        (None, Some(named @ Zone::Named(_))) => named.clone(),
        (None, _) => Zone::default_for(cx),
    };
    Ok(Ok(parsed.resolve(Moment::now(zone))))
}

fn from_text(cx: &mut Context, text: &[u8], zone: Option<&Object>) -> Result<std::result::Result<Moment, Vec<u8>>> {
    let parsed = if matches!(text, b"" | b"now") { Parsed::default() } else { parse_text(text) };
    complete(cx, &parsed, text, zone)
}

fn create_from_text(cx: &mut Context, class: &str, text: &Str, zone: Option<&Object>) -> Result<Option<Object>> {
    let class = cx.class(class)?;
    from_text(cx, text, zone)?.ok().map(|moment| create(cx, class, DateTime(Some(moment)))).transpose()
}

fn create_from_format(
    cx: &mut Context,
    class: Class,
    format: &Str,
    text: &Str,
    zone: Option<&Object>,
) -> Result<Option<Object>> {
    let parsed = parse_format(cx, format, text)?;
    complete(cx, &parsed, text, zone)?.ok().map(|moment| create(cx, class, DateTime(Some(moment)))).transpose()
}

fn create_static(cx: &mut Context, moment: Option<Moment>) -> Result<Object> {
    let class = called_class(cx, "DateTime")?;
    create(cx, class, DateTime(moment))
}

/// Changes the moment in an object, or in a copy if it is immutable, and gives that object.
pub fn update(cx: &mut Context, object: &Object, change: impl FnOnce(&mut Moment)) -> Result<Object> {
    let mut moment = moment_of(cx, object)?;
    change(&mut moment);
    let copy = if cx.is_instance(object, "DateTimeImmutable") { object.duplicate() } else { None };
    let target = copy.unwrap_or_else(|| object.clone());
    target.state().map(|state| state.replace(DateTime(Some(moment))));
    Ok(target)
}

fn modify(cx: &mut Context, object: &Object, modifier: &Str) -> Result<std::result::Result<Object, Vec<u8>>> {
    moment_of(cx, object)?;
    let parsed = parse_text(modifier);
    match first_error(cx, &parsed, modifier) {
        Some(message) => Ok(Err(message)),
        None => update(cx, object, |moment| parsed.modify(moment)).map(Ok),
    }
}

/// Gives `None` for an interval that cannot be taken away.
fn subtract(cx: &mut Context, object: &Object, interval: &Object) -> Result<Option<Object>> {
    let mut interval = interval_of(cx, interval)?;
    interval.is_inverted ^= true;
    (!interval.relative.is_irregular()).then(|| update(cx, object, |moment| interval.add_to(moment))).transpose()
}

/// Splits a float into seconds and microseconds, if it is in range.
fn split_timestamp(timestamp: f64) -> Option<Moment> {
    let mut moment = Moment::at(Some(timestamp as i64), Zone::Offset(0));
    moment.advance(0, (timestamp.fract() * MICROS_PER_SECOND as f64).round() as i64);
    (timestamp.is_finite() && number::fits_int(timestamp)).then_some(moment)
}

impl DateTimeMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, DateTime>, datetime: &Str, timezone: Option<&Object>) -> Result {
        let moment =
            from_text(cx, datetime, timezone)?.map_err(|message| cx.error("DateMalformedStringException", message))?;
        this.get_mut().0 = Some(moment);
        Ok(())
    }

    fn serialize(cx: &mut Context, this: This<'_, DateTime>) -> Result<Array> {
        let fields = fields_of(&moment_of(cx, this.object())?);
        Ok(with_properties(cx, this.object(), fields))
    }

    fn unserialize(cx: &mut Context, this: This<'_, DateTime>, data: &Array) -> Result {
        restore(cx, this.object(), data)?;
        restore_others(cx, this.object(), data, &FIELDS)
    }

    fn wakeup(cx: &mut Context, this: This<'_, DateTime>) -> Result {
        let fields = cx.stored_properties(this.object());
        restore(cx, this.object(), &fields)
    }

    fn set_state(cx: &mut Context, array: &Array) -> Result<Object> {
        let object = create_static(cx, None)?;
        restore(cx, &object, array).map(|()| object)
    }

    fn create_from_interface(cx: &mut Context, object: &Object) -> Result<Object> {
        let moment = moment_of(cx, object)?;
        create_static(cx, Some(moment))
    }

    fn create_from_format(
        cx: &mut Context,
        format: &Str,
        datetime: &Str,
        timezone: Option<&Object>,
    ) -> Result<Option<Object>> {
        let class = called_class(cx, "DateTime")?;
        create_from_format(cx, class, format, datetime, timezone)
    }

    fn create_from_timestamp(cx: &mut Context, timestamp: &Value) -> Result<Object> {
        let moment = match timestamp.as_float() {
            None => Moment::at(timestamp.as_int(), Zone::Offset(0)),
            Some(timestamp) => split_timestamp(timestamp).ok_or_else(|| {
                let mut given = StrBuf::new();
                number::write_float(&mut given, timestamp, 6);
                let range = cat!("must be a finite number between ", i64::MIN, " and ", i64::MAX, ".999999, ");
                cx.argument_exception("DateRangeError", 1, cat!(range, given.finish(), " given"))
            })?,
        };
        create_static(cx, Some(moment))
    }

    fn get_last_errors(cx: &mut Context) -> Result<Option<Array>> {
        let problems = &cx.request_state::<LastProblems>().0;
        Ok((!problems.errors.is_empty() || !problems.warnings.is_empty()).then(|| Array::record(problems.describe())))
    }

    fn format(cx: &mut Context, this: This<'_, DateTime>, format: &Str) -> Result<Str> {
        Ok(Formatter::new(&moment_of(cx, this.object())?).format(format))
    }

    fn modify(cx: &mut Context, this: This<'_, DateTime>, modifier: &Str) -> Result<Object> {
        let outcome = modify(cx, this.object(), modifier)?;
        outcome.map_err(|message| cx.error("DateMalformedStringException", cat!(cx.function_name(), "(): ", message)))
    }

    fn add(cx: &mut Context, this: This<'_, DateTime>, interval: &Object) -> Result<Object> {
        let interval = interval_of(cx, interval)?;
        update(cx, this.object(), |moment| interval.add_to(moment))
    }

    fn sub(cx: &mut Context, this: This<'_, DateTime>, interval: &Object) -> Result<Object> {
        subtract(cx, this.object(), interval)?
            .ok_or_else(|| cx.error("DateInvalidOperationException", cat!(cx.function_name(), "(): ", IRREVERSIBLE)))
    }

    fn get_timezone(cx: &mut Context, this: This<'_, DateTime>) -> Result<Option<Object>> {
        let zone = moment_of(cx, this.object())?.zone;
        zone_object(cx, zone).map(Some)
    }

    fn set_timezone(cx: &mut Context, this: This<'_, DateTime>, timezone: &Object) -> Result<Object> {
        let zone = zone_of(cx, timezone)?;
        update(cx, this.object(), |moment| moment.zone = zone)
    }

    fn get_offset(cx: &mut Context, this: This<'_, DateTime>) -> Result<i64> {
        Ok(moment_of(cx, this.object())?.offset().into())
    }

    fn get_microsecond(cx: &mut Context, this: This<'_, DateTime>) -> Result<i64> {
        Ok(moment_of(cx, this.object())?.micros)
    }

    fn set_time(
        cx: &mut Context,
        this: This<'_, DateTime>,
        hour: i64,
        minute: i64,
        second: i64,
        microsecond: i64,
    ) -> Result<Object> {
        update(cx, this.object(), |moment| {
            moment.set_civil(Civil { hour, minute, second, ..moment.civil() });
            moment.micros = 0;
            moment.advance(0, microsecond);
        })
    }

    fn set_date(cx: &mut Context, this: This<'_, DateTime>, year: i64, month: i64, day: i64) -> Result<Object> {
        update(cx, this.object(), |moment| moment.set_civil(Civil { year, month, day, ..moment.civil() }))
    }

    fn set_iso_date(
        cx: &mut Context,
        this: This<'_, DateTime>,
        year: i64,
        week: i64,
        day_of_week: i64,
    ) -> Result<Object> {
        update(cx, this.object(), |moment| {
            moment.set_civil(moment.civil().on_day(iso_day_number(year, week, day_of_week)))
        })
    }

    fn set_timestamp(cx: &mut Context, this: This<'_, DateTime>, timestamp: i64) -> Result<Object> {
        update(cx, this.object(), |moment| (moment.seconds, moment.micros) = (timestamp, 0))
    }

    fn set_microsecond(cx: &mut Context, this: This<'_, DateTime>, microsecond: i64) -> Result<Object> {
        if !(0..MICROS_PER_SECOND).contains(&microsecond) {
            return Err(cx.argument_exception(
                "DateRangeError",
                1,
                cat!("must be between 0 and 999999, ", microsecond, " given"),
            ));
        }
        update(cx, this.object(), |moment| moment.micros = microsecond)
    }

    fn get_timestamp(cx: &mut Context, this: This<'_, DateTime>) -> Result<i64> {
        Ok(moment_of(cx, this.object())?.seconds)
    }

    fn diff(cx: &mut Context, this: This<'_, DateTime>, target_object: &Object, absolute: bool) -> Result<Object> {
        let mut interval = Interval::between(&moment_of(cx, this.object())?, &moment_of(cx, target_object)?);
        interval.is_inverted &= !absolute;
        interval_object(cx, &interval)
    }
}

impl Functions for Natives {
    fn date_create(cx: &mut Context, datetime: &Str, timezone: Option<&Object>) -> Result<Option<Object>> {
        create_from_text(cx, "DateTime", datetime, timezone)
    }

    fn date_create_immutable(cx: &mut Context, datetime: &Str, timezone: Option<&Object>) -> Result<Option<Object>> {
        create_from_text(cx, "DateTimeImmutable", datetime, timezone)
    }

    fn date_create_from_format(
        cx: &mut Context,
        format: &Str,
        datetime: &Str,
        timezone: Option<&Object>,
    ) -> Result<Option<Object>> {
        cx.class("DateTime").and_then(|class| create_from_format(cx, class, format, datetime, timezone))
    }

    fn date_create_immutable_from_format(
        cx: &mut Context,
        format: &Str,
        datetime: &Str,
        timezone: Option<&Object>,
    ) -> Result<Option<Object>> {
        cx.class("DateTimeImmutable").and_then(|class| create_from_format(cx, class, format, datetime, timezone))
    }

    fn date_sub(cx: &mut Context, object: &Object, interval: &Object) -> Result<Object> {
        subtract(cx, object, interval)?.map_or_else(|| cx.warn(IRREVERSIBLE).map(|()| object.clone()), Ok)
    }

    fn date_modify(cx: &mut Context, object: &Object, modifier: &Str) -> Result<Option<Object>> {
        modify(cx, object, modifier)?.map(Some).or_else(|message| cx.warn(message).map(|()| None))
    }
}
