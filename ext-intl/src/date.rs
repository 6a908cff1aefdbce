//! `IntlDateFormatter`.

use std::cell::Cell;
use std::ffi::{CStr, CString};

use howdah_ext_api::loadable::*;

use crate::calendar::{self, DATE_AND_TIME, FAILED, GREGORIAN, TRADITIONAL};
use crate::error::{Explain, Outcome, attempt, illegal, or_false, string};
use crate::icu::{self, Calendar, DateFormat, Field, Icu, Owned, Status, utf16};
use crate::instance::{Content, Instance, Receiver, content_of, error_methods, position, wrap};
use crate::locale;
use crate::number::parse_at;
use crate::zone::Zone;

howdah_ext_api::declarations!("date");

pub(crate) const MEDIUM: i32 = 2;
pub(crate) const NONE: i32 = -1;
const PATTERN: i32 = -2;
const RELATIVE: i32 = 128;

/// The keys that `localtime` has for [`DATE_AND_TIME`].
const LOCALTIME_KEYS: [&str; 6] = ["tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec"];
const LOCALTIME_EPOCH: i32 = 1900;

type State = Instance<Formatter>;

pub(crate) struct Formatter {
    format: Owned<DateFormat>,
    date_style: i32,
    time_style: i32,
    locale: CString,
    /// The kind of calendar, unless it came as an object.
    calendar: Cell<Option<i32>>,
}

impl Content for Formatter {
    const CLASS: &'static str = "IntlDateFormatter";

    fn duplicate(&self) -> Option<Self> {
        let format = icu::require(|status| icu::udat_clone(&self.format, status)).ok()?;
        Some(Self { format, locale: self.locale.clone(), calendar: self.calendar.clone(), ..*self })
    }
}

pub(crate) fn open_styles(locale: &CStr, zone: &Zone, date_style: i32, time_style: i32) -> Icu<Owned<DateFormat>> {
    icu::require(|status| icu::udat_open(time_style, date_style, locale, &zone.units(), &[], status))
}

pub(crate) fn open_pattern(locale: &CStr, zone: &Zone, pattern: &[u16]) -> Icu<Owned<DateFormat>> {
    icu::require(|status| icu::udat_open(PATTERN, PATTERN, locale, &zone.units(), pattern, status))
}

pub(crate) fn format(format: &DateFormat, time: f64) -> Icu<String> {
    icu::text(|out, status| icu::udat_format(format, time, out, None, status))
}

fn style(number: i64) -> Option<i32> {
    i32::try_from(number)
        .ok()
        .filter(|style| (PATTERN..=3).contains(style) || (RELATIVE..=RELATIVE + 3).contains(style))
}

/// The milliseconds that a number of seconds, a `DateTimeInterface` or an `IntlCalendar` stands for.
pub(crate) fn instant(cx: &mut Context, value: &Value) -> Outcome<f64> {
    match value.view() {
        View::Str(text) if !cx.call_function("is_numeric", &[text.into()])?.to_bool() => {
            Err(illegal(cat!("string '", text, "' is not numeric, which would be required for it to be a valid date")))
        }
        View::Int(_) | View::Float(_) | View::Str(_) => Ok(value.to_float(cx)? * 1000.0),
        View::Object(object) if let Some(calendar) = content_of::<Owned<Calendar>>(object) => calendar::time(&calendar),
        View::Object(object) if cx.is_instance(object, "DateTimeInterface") => {
            let milliseconds = cx.call_function("date_format", &[object.into(), "v".into()])?.to_float(cx)?;
            Ok(cx.call_method(object, "getTimestamp", &[])?.to_float(cx)? * 1000.0 + milliseconds)
        }
        View::Object(_) => {
            Err(illegal("invalid object type for date/time (only IntlCalendar and DateTimeInterface permitted)"))
        }
        _ => Err(illegal("invalid PHP type for date")),
    }
}

/// A calendar of the formatter's own, and its kind unless it was given as an object, which has a zone of its own.
fn calendar_argument(argument: &Value, zone: &Zone, locale: &CStr) -> Outcome<(Owned<Calendar>, Option<i32>)> {
    let kind = match argument.view() {
        View::Object(object) if let Some(calendar) = content_of::<Owned<Calendar>>(object) => {
            return Ok((calendar.duplicate().ok_or_else(|| illegal("error cloning calendar"))?, None));
        }
        View::Null | View::Int(1) => GREGORIAN,
        View::Int(0) => TRADITIONAL,
        _ => {
            return Err(illegal(
                "Invalid value for calendar type; it must be one of IntlDateFormatter::TRADITIONAL (locale's default \
                 calendar) or IntlDateFormatter::GREGORIAN. Alternatively, it can be an IntlCalendar object",
            ));
        }
    };
    Ok((
        calendar::open_at(zone, locale, kind, icu::ucal_getNow()).or_say("Failure instantiating calendar")?,
        Some(kind),
    ))
}

impl Formatter {
    fn open(
        cx: &mut Context,
        locale: Option<&Str>,
        styles: [i64; 2],
        zone: &Value,
        calendar: &Value,
        pattern: Option<&Str>,
    ) -> Outcome<Self> {
        let date_style = style(styles[0]).ok_or_else(|| illegal("invalid date format style"))?;
        let time_style = style(styles[1]).ok_or_else(|| illegal("invalid time format style"))?;
        if date_style == PATTERN && time_style != PATTERN {
            return Err(illegal(
                "datefmt_create: time format must be IntlDateFormatter::PATTERN \
                 if date format is IntlDateFormatter::PATTERN",
            ));
        }
        let (locale, has_zone, zone) =
            (locale::resolve_known(cx, locale)?, !zone.is_null(), Zone::from_argument(cx, zone)?);
        let (calendar, kind) = calendar_argument(calendar, &zone, &locale)?;
        let format = match pattern.filter(|pattern| !pattern.is_empty()) {
            Some(pattern) => {
                open_pattern(&locale, &zone, &utf16(pattern).or_say("error converting pattern to UTF-16")?)
            }
            None => open_styles(&locale, &zone, date_style, time_style),
        };
        let format = format.or_say("date formatter creation failed")?;
        if has_zone {
            icu::call(|status| icu::ucal_setTimeZone(&calendar, &zone.units(), status)).or_say(FAILED)?;
        }
        icu::udat_setCalendar(&format, &calendar);
        Ok(Self { format, date_style, time_style, locale, calendar: Cell::new(kind) })
    }

    fn calendar(&self) -> Outcome<Owned<Calendar>> {
        self.format.calendar().or_say("error cloning calendar")
    }

    fn zone(&self) -> Outcome<Zone> {
        Zone::of(&*self.calendar()?).or_say(FAILED)
    }

    /// The instant that an array such as `localtime` gives stands for.
    fn instant_of_fields(&self, fields: &Array) -> Outcome<f64> {
        let calendar = self.calendar()?;
        for (key, field) in LOCALTIME_KEYS.into_iter().zip(DATE_AND_TIME) {
            let value = fields.get(key).map_or(Some(0), |value| value.as_int());
            let value = value
                .ok_or_else(|| illegal(cat!("parameter array contains a non-integer element for key '", key, "'")))?;
            let value = i32::try_from(value).map_err(|_| {
                illegal(cat!("value ", value, " is out of bounds for a 32-bit integer in key '", key, "'"))
            })?;
            icu::ucal_set(&calendar, field, value.saturating_add(if key == "tm_year" { LOCALTIME_EPOCH } else { 0 }));
        }
        icu::ucal_set(&calendar, Field::MILLISECOND, 0);
        calendar::time(&calendar)
    }

    /// A copy of its calendar, with the fields that a text has.
    fn parse_fields(
        &self,
        cx: &mut Context,
        text: &Str,
        offset: Option<&Ref>,
        failure: &str,
    ) -> Outcome<Owned<Calendar>> {
        let calendar = self.calendar()?;
        let parse = |text: &[u16], position: &mut i32, status: &mut Status| {
            icu::udat_parseCalendar(&self.format, &calendar, text, position, status)
        };
        parse_at(cx, text, offset, parse)?.or_say(failure).map(|()| calendar)
    }
}

/// Whether a parse that starts where a variable says would start within a text.
fn starts_within(cx: &mut Context, text: &Str, offset: Option<&Ref>) -> Result<bool> {
    offset.map_or(Ok(true), |offset| Ok((0..=text.len() as i64).contains(&offset.get().to_int(cx)?)))
}

fn seconds(milliseconds: f64) -> Value {
    let seconds = milliseconds / 1000.0;
    if seconds.abs() < i64::MAX as f64 { (seconds as i64).into() } else { seconds.trunc().into() }
}

/// The format that `formatObject` is given: nothing, a style, a pair of styles or a pattern.
fn described_format(cx: &mut Context, description: &Value, locale: &CStr, zone: &Zone) -> Outcome<Owned<DateFormat>> {
    let checked = |value: &Value, problem: &str| {
        value.as_int().and_then(style).filter(|&style| style != PATTERN).ok_or_else(|| illegal(problem))
    };
    let (date_style, time_style) = match description.view() {
        View::Null => (MEDIUM, MEDIUM),
        View::Int(_) => checked(description, "the date/time format type is invalid").map(|style| (style, style))?,
        View::Array(pair) => match &pair.values().collect::<Vec<_>>()[..] {
            [date, time] => (
                checked(date, "bad format; the date format (first element of the array) is not valid")?,
                checked(time, "bad format; the time format (second element of the array) is not valid")?,
            ),
            _ => return Err(illegal("bad format; if array, it must have two elements")),
        },
        _ => {
            let pattern = Some(description.to_str(cx)?)
                .filter(|pattern| !pattern.is_empty())
                .ok_or_else(|| illegal("the format is empty"))?;
            return utf16(pattern)
                .and_then(|pattern| open_pattern(locale, zone, &pattern))
                .or_say("could not create SimpleDateFormat");
        }
    };
    // Only dates can be relative.
    let time_style = if time_style == NONE { NONE } else { time_style & !RELATIVE };
    open_styles(locale, zone, date_style, time_style).or_say("could not create DateFormat")
}

impl IntlDateFormatterMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: This<'_, State>,
        locale: Option<&Str>,
        date_style: i64,
        time_style: i64,
        zone: &Value,
        calendar: &Value,
        pattern: Option<&Str>,
    ) -> Result {
        this.construct(cx, |cx| Formatter::open(cx, locale, [date_style, time_style], zone, calendar, pattern))
    }

    fn create(
        cx: &mut Context,
        locale: Option<&Str>,
        date_style: i64,
        time_style: i64,
        zone: &Value,
        calendar: &Value,
        pattern: Option<&Str>,
    ) -> Result<Option<Object>> {
        attempt(cx, |cx| {
            Formatter::open(cx, locale, [date_style, time_style], zone, calendar, pattern)
                .and_then(|formatter| wrap(cx, formatter))
        })
    }

    fn get_date_type(cx: &mut Context, this: This<'_, State>) -> Result<Option<i64>> {
        Ok(Some(this.content(cx)?.date_style.into()))
    }

    fn get_time_type(cx: &mut Context, this: This<'_, State>) -> Result<Option<i64>> {
        Ok(Some(this.content(cx)?.time_style.into()))
    }

    fn get_calendar(cx: &mut Context, this: This<'_, State>) -> Result<Option<i64>> {
        Ok(this.content(cx)?.calendar.get().map(i64::from))
    }

    fn set_calendar(cx: &mut Context, this: This<'_, State>, calendar: &Value) -> Result<bool> {
        this.succeeds(cx, |_, formatter| {
            let (calendar, kind) = calendar_argument(calendar, &formatter.zone()?, &formatter.locale)?;
            icu::udat_setCalendar(&formatter.format, &calendar);
            formatter.calendar.set(kind);
            Ok(())
        })
    }

    fn get_calendar_object(cx: &mut Context, this: This<'_, State>) -> Result<Value> {
        or_false(this.attempt(cx, |cx, formatter| calendar::into_object(cx, formatter.calendar()?)))
    }

    fn get_time_zone_id(cx: &mut Context, this: This<'_, State>) -> Result<Option<Str>> {
        this.attempt(cx, |_, formatter| Ok(formatter.zone()?.id().into()))
    }

    fn get_time_zone(cx: &mut Context, this: This<'_, State>) -> Result<Option<Object>> {
        this.attempt(cx, |cx, formatter| wrap(cx, formatter.zone()?))
    }

    fn set_time_zone(cx: &mut Context, this: This<'_, State>, zone: &Value) -> Result<bool> {
        this.succeeds(cx, |cx, formatter| {
            let (zone, calendar) = (Zone::from_argument(cx, zone)?, formatter.calendar()?);
            icu::call(|status| icu::ucal_setTimeZone(&calendar, &zone.units(), status)).or_say(FAILED)?;
            icu::udat_setCalendar(&formatter.format, &calendar);
            Ok(())
        })
    }

    fn set_pattern(cx: &mut Context, this: This<'_, State>, pattern: &Str) -> Result<bool> {
        this.succeeds(cx, |_, formatter| {
            let pattern = utf16(pattern).or_say("Error converting pattern to UTF-16");
            pattern.map(|pattern| icu::udat_applyPattern(&formatter.format, false, &pattern))
        })
    }

    fn get_pattern(cx: &mut Context, this: This<'_, State>) -> Result<Option<Str>> {
        this.attempt(cx, |_, formatter| {
            string(
                icu::text(|out, status| icu::udat_toPattern(&formatter.format, false, out, status)),
                "Error getting formatter pattern",
            )
        })
    }

    fn get_locale(cx: &mut Context, this: This<'_, State>, kind: i64) -> Result<Option<Str>> {
        this.attempt(cx, |_, formatter| {
            string(
                icu::name(|status| icu::udat_getLocaleByType(&formatter.format, kind as i32, status)),
                "Error getting locale",
            )
        })
    }

    fn set_lenient(cx: &mut Context, this: This<'_, State>, is_lenient: bool) -> Result {
        this.content(cx).map(|formatter| icu::udat_setLenient(&formatter.format, is_lenient))
    }

    fn is_lenient(cx: &mut Context, this: This<'_, State>) -> Result<bool> {
        Ok(icu::udat_isLenient(&this.content(cx)?.format))
    }

    fn format(cx: &mut Context, this: This<'_, State>, moment: &Value) -> Result<Option<Str>> {
        if moment.as_array().is_some_and(Array::is_empty) {
            return Ok(None);
        }
        this.attempt(cx, |cx, formatter| {
            let time =
                moment.as_array().map_or_else(|| instant(cx, moment), |fields| formatter.instant_of_fields(fields))?;
            string(format(&formatter.format, time), "Date formatting failed")
        })
    }

    fn format_object(
        cx: &mut Context,
        moment: &Value,
        description: &Value,
        locale: Option<&Str>,
    ) -> Result<Option<Str>> {
        let object = moment.as_object().ok_or_else(|| cx.argument_type_error(1, "object", moment))?;
        attempt(cx, |cx| {
            let calendar = match content_of::<Owned<Calendar>>(object) {
                Some(calendar) => calendar,
                None if cx.is_instance(object, "DateTimeInterface") => {
                    let zone = cx.call_function("date_timezone_get", std::slice::from_ref(moment))?;
                    calendar::open(cx, &zone, locale, GREGORIAN)?.into()
                }
                None => {
                    return Err(illegal(
                        "the passed object must be an instance of either IntlCalendar or DateTimeInterface",
                    ));
                }
            };
            let (locale, zone) = (locale::resolve(cx, locale)?, Zone::of(&calendar).or_say(FAILED)?);
            let described = described_format(cx, description, &locale, &zone)?;
            icu::udat_setCalendar(&described, &calendar);
            string(format(&described, instant(cx, moment)?), "error converting result to UTF-8")
        })
    }

    fn parse(cx: &mut Context, this: This<'_, State>, text: &Str, offset: Option<&Ref>) -> Result<Value> {
        if !starts_within(cx, text, offset)? {
            return Ok(Value::FALSE);
        }
        or_false(this.attempt(cx, |cx, formatter| {
            let time = parse_at(cx, text, offset, |text, position, status| {
                icu::udat_parse(&formatter.format, text, position, status)
            });
            time?.or_say("Date parsing failed").map(seconds)
        }))
    }

    fn parse_to_calendar(cx: &mut Context, this: This<'_, State>, text: &Str, offset: Option<&Ref>) -> Result<Value> {
        if let Some(given) =
            offset.map(Ref::get).filter(|given| matches!(given.tag(), Tag::Str | Tag::Array | Tag::Object))
        {
            let position = position(cx, 2);
            return Err(cx.argument_type_error(position, "int", &given));
        }
        if !starts_within(cx, text, offset)? {
            return Ok(Value::FALSE);
        }
        or_false(this.attempt(cx, |cx, formatter| {
            let calendar = formatter.parse_fields(cx, text, offset, "Calendar parsing failed")?;
            icu::udat_setCalendar(&formatter.format, &calendar);
            calendar::time(&calendar).map(seconds)
        }))
    }

    fn localtime(cx: &mut Context, this: This<'_, State>, text: &Str, offset: Option<&Ref>) -> Result<Option<Array>> {
        const FIELDS: [(&str, Field, i32); 8] = [
            ("tm_sec", Field::SECOND, 0),
            ("tm_min", Field::MINUTE, 0),
            ("tm_hour", Field::HOUR, 0),
            ("tm_year", Field::YEAR, LOCALTIME_EPOCH),
            ("tm_mday", Field::DAY, 0),
            ("tm_wday", Field::DAY_OF_WEEK, 1),
            ("tm_yday", Field::DAY_OF_YEAR, 0),
            ("tm_mon", Field::MONTH, 0),
        ];
        if !starts_within(cx, text, offset)? {
            return Ok(None);
        }
        this.attempt(cx, |cx, formatter| {
            let (calendar, mut fields) =
                (formatter.parse_fields(cx, text, offset, "Date parsing failed")?, Array::new());
            let read = icu::call(|status| {
                FIELDS
                    .into_iter()
                    .for_each(|(key, field, origin)| fields.set(key, icu::ucal_get(&calendar, field, status) - origin));
                fields.set("tm_isdst", i32::from(icu::ucal_inDaylightTime(&calendar, status)));
            });
            read.or_say("Date parsing - localtime failed : could not get a field from calendar").map(|()| fields)
        })
    }

    error_methods!(i64, Str);
}
