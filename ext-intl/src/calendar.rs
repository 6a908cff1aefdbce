//! `IntlCalendar`.

use std::ffi::CStr;
use std::rc::Rc;

use howdah_ext_api::loadable::*;

use crate::error::{Explain, Outcome, attempt, illegal, narrow, string};
use crate::icu::{self, Calendar, Field, Icu, Owned, Status, c_string};
use crate::instance::{Content, Instance, Receiver, content_of, error_methods, position, wrap, wrap_as};
use crate::iterator::Names;
use crate::locale;
use crate::zone::Zone;

howdah_ext_api::declarations!("calendar");

/// The kind of calendar that a locale has.
pub(crate) const TRADITIONAL: i32 = 0;
pub(crate) const GREGORIAN: i32 = 1;
pub(crate) const FAILED: &str = "Call to ICU method has failed";

/// The fields of a date and a time, in the order that arguments have them.
pub(crate) const DATE_AND_TIME: [Field; 6] =
    [Field::YEAR, Field::MONTH, Field::DAY, Field::HOUR, Field::MINUTE, Field::SECOND];

/// In the order of a dump, which has the sixth and the seventh field swapped.
#[rustfmt::skip]
const FIELD_NAMES: [&str; 23] = [
    "era", "year", "month", "week of year", "week of month", "day of year", "day of month", "day of week",
    "day of week in month", "AM/PM", "hour", "hour of day", "minute", "second", "millisecond", "zone offset",
    "DST offset", "year for week of year", "localized day of week", "extended year", "julian day",
    "milliseconds in day", "is leap month",
];

enum Attribute {
    Lenient,
    FirstDayOfWeek,
    MinimalDaysInFirstWeek,
    RepeatedWallTime,
    SkippedWallTime,
}

enum Limit {
    Minimum,
    Maximum,
    GreatestMinimum,
    LeastMaximum,
    ActualMinimum,
    ActualMaximum,
}

pub(crate) type State = Instance<Owned<Calendar>>;

impl Content for Owned<Calendar> {
    const CLASS: &'static str = "IntlCalendar";

    fn duplicate(&self) -> Option<Self> {
        icu::require(|status| icu::ucal_clone(self, status)).ok()
    }
}

pub(crate) fn open_at(zone: &Zone, locale: &CStr, kind: i32, time: f64) -> Icu<Owned<Calendar>> {
    let calendar = icu::require(|status| icu::ucal_open(&zone.units(), locale, kind, status))?;
    icu::call(|status| icu::ucal_setMillis(&calendar, time, status)).map(|()| calendar)
}

pub(crate) fn open(cx: &mut Context, zone: &Value, locale: Option<&Str>, kind: i32) -> Outcome<Owned<Calendar>> {
    let (zone, locale) = (Zone::from_argument(cx, zone)?, locale::resolve(cx, locale)?);
    open_at(&zone, &locale, kind, icu::ucal_getNow()).or_say("Error creating ICU Calendar object")
}

pub(crate) fn into_object(cx: &mut Context, calendar: Owned<Calendar>) -> Outcome<Object> {
    let is_gregorian = icu::call(|status| icu::ucal_getGregorianChange(&calendar, status)).is_ok();
    if is_gregorian { Ok(wrap_as(cx, "IntlGregorianCalendar", calendar)?) } else { wrap(cx, calendar) }
}

pub(crate) fn time(calendar: &Calendar) -> Outcome<f64> {
    icu::call(|status| icu::ucal_getMillis(calendar, status)).or_say("error calling ICU Calendar::getTime")
}

/// Sets the first of [`DATE_AND_TIME`] from arguments that start at a position.
pub(crate) fn set_fields(cx: &mut Context, calendar: &Calendar, first: usize, values: &[Option<i64>]) -> Result {
    let values = values.iter().flatten().zip(first..).map(|(&value, position)| narrow(cx, position, value));
    let values = values.collect::<Result<Vec<_>>>()?;
    DATE_AND_TIME.into_iter().zip(values).for_each(|(field, value)| icu::ucal_set(calendar, field, value));
    Ok(())
}

fn bad_argument(cx: &mut Context, in_method: usize, problem: &str) -> Throw {
    let position = position(cx, in_method);
    cx.argument_error(position, problem)
}

fn field(cx: &mut Context, in_method: usize, number: i64) -> Result<Field> {
    Field::new(number).ok_or_else(|| bad_argument(cx, in_method, "must be a valid field"))
}

fn amount(cx: &mut Context, number: i64) -> Result<i32> {
    let position = position(cx, 2);
    narrow(cx, position, number)
}

fn day(cx: &mut Context, number: i64) -> Result<i32> {
    if (1..=7).contains(&number) {
        Ok(number as i32)
    } else {
        Err(bad_argument(cx, 1, "must be a valid day of the week"))
    }
}

fn other(cx: &mut Context, object: &Object) -> Result<Rc<Owned<Calendar>>> {
    content_of(object).ok_or_else(|| {
        let position = position(cx, 1);
        cx.argument_exception("Error", position, "is uninitialized")
    })
}

fn ask<T>(
    cx: &mut Context,
    this: This<'_, State>,
    function: impl FnOnce(&Calendar, &mut Status) -> T,
) -> Result<Option<T>> {
    this.attempt(cx, |_, calendar| icu::call(|status| function(calendar, status)).or_say(FAILED))
}

fn limit(cx: &mut Context, this: This<'_, State>, number: i64, limit: Limit) -> Result<Option<i64>> {
    let field = field(cx, 1, number)?;
    ask(cx, this, |calendar, status| icu::ucal_getLimit(calendar, field, limit as i32, status).into())
}

fn attribute(cx: &mut Context, this: This<'_, State>, attribute: Attribute) -> Result<i64> {
    Ok(icu::ucal_getAttribute(&**this.content(cx)?, attribute as i32).into())
}

fn set_attribute(cx: &mut Context, this: This<'_, State>, attribute: Attribute, value: i64) -> Result {
    this.content(cx).map(|calendar| icu::ucal_setAttribute(&calendar, attribute as i32, value as i32))
}

fn compare_times(
    cx: &mut Context,
    this: This<'_, State>,
    object: &Object,
    test: fn(&f64, &f64) -> bool,
) -> Result<bool> {
    let other = other(cx, object)?;
    Ok(this.attempt(cx, |_, calendar| Ok(test(&time(calendar)?, &time(&other)?)))? == Some(true))
}

impl IntlCalendarMethods for Natives {
    fn create_instance(cx: &mut Context, zone: &Value, locale: Option<&Str>) -> Result<Option<Object>> {
        attempt(cx, |cx| open(cx, zone, locale, TRADITIONAL).and_then(|calendar| into_object(cx, calendar)))
    }

    fn from_date_time(cx: &mut Context, moment: &Value, locale: Option<&Str>) -> Result<Option<Object>> {
        attempt(cx, |cx| {
            let moment = moment
                .as_object()
                .cloned()
                .map_or_else(|| cx.construct("DateTime", std::slice::from_ref(moment)), Ok)?;
            let seconds = cx.call_method(&moment, "getTimestamp", &[])?.to_float(cx)?;
            let zone = cx.call_method(&moment, "getTimezone", &[])?;
            let calendar = open(cx, &zone, locale, TRADITIONAL)?;
            icu::call(|status| icu::ucal_setMillis(&calendar, seconds * 1000.0, status)).or_say(FAILED)?;
            into_object(cx, calendar)
        })
    }

    fn to_date_time(cx: &mut Context, this: This<'_, State>) -> Result<Option<Object>> {
        this.attempt(cx, |cx, calendar| {
            let seconds = time(calendar)? / 1000.0;
            if seconds.abs() > i64::MAX as f64 {
                return Err(illegal("The calendar date is out of the range for a 64-bit integer"));
            }
            let zone = Zone::of(calendar).or_say(FAILED)?.to_php(cx)?;
            let moment = cx.construct("DateTime", &[cat!("@", seconds as i64).into()])?;
            cx.call_method(&moment, "setTimezone", &[zone.into()])?;
            Ok(moment)
        })
    }

    fn get_available_locales(_: &mut Context) -> Result<Array> {
        Ok((0..icu::ucal_countAvailable()).filter_map(icu::ucal_getAvailable).map(|name| name.into_bytes()).collect())
    }

    fn get_keyword_values_for_locale(
        cx: &mut Context,
        keyword: &Str,
        locale: &Str,
        only_common: bool,
    ) -> Result<Option<Object>> {
        attempt(cx, |cx| {
            let values = icu::list(|status| {
                icu::ucal_getKeywordValuesForLocale(&c_string(keyword), &c_string(locale), only_common, status)
            });
            Names::iterator(cx, values.or_say("error calling underlying method")?)
        })
    }

    fn get_now(_: &mut Context) -> Result<f64> {
        Ok(icu::ucal_getNow())
    }

    fn equals(cx: &mut Context, this: This<'_, State>, other: &Object) -> Result<bool> {
        compare_times(cx, this, other, f64::eq)
    }

    fn after(cx: &mut Context, this: This<'_, State>, other: &Object) -> Result<bool> {
        compare_times(cx, this, other, f64::gt)
    }

    fn before(cx: &mut Context, this: This<'_, State>, other: &Object) -> Result<bool> {
        compare_times(cx, this, other, f64::lt)
    }

    fn is_equivalent_to(cx: &mut Context, this: This<'_, State>, object: &Object) -> Result<bool> {
        Ok(icu::ucal_equivalentTo(&**this.content(cx)?, &**other(cx, object)?))
    }

    fn field_difference(cx: &mut Context, this: This<'_, State>, time: f64, number: i64) -> Result<Option<i64>> {
        let field = field(cx, 2, number)?;
        ask(cx, this, |calendar, status| icu::ucal_getFieldDifference(calendar, time, field, status).into())
    }

    fn add(cx: &mut Context, this: This<'_, State>, number: i64, value: i64) -> Result<bool> {
        let (field, amount) = (field(cx, 1, number)?, amount(cx, value)?);
        Ok(ask(cx, this, |calendar, status| icu::ucal_add(calendar, field, amount, status))?.is_some())
    }

    fn roll(cx: &mut Context, this: This<'_, State>, number: i64, value: &Value) -> Result<bool> {
        let field = field(cx, 1, number)?;
        let value = match value.as_bool() {
            Some(is_up) => cx
                .report(Level::DEPRECATED, "Passing bool is deprecated, use 1 or -1 instead")
                .map(|()| if is_up { 1 } else { -1 })?,
            None => value.to_int(cx)?,
        };
        let amount = amount(cx, value)?;
        Ok(ask(cx, this, |calendar, status| icu::ucal_roll(calendar, field, amount, status))?.is_some())
    }

    fn clear(cx: &mut Context, this: This<'_, State>, number: Option<i64>) -> Result {
        let calendar = this.content(cx)?;
        match number {
            Some(number) => icu::ucal_clearField(&calendar, field(cx, 1, number)?),
            None => icu::ucal_clear(&calendar),
        }
        Ok(())
    }

    fn get(cx: &mut Context, this: This<'_, State>, number: i64) -> Result<Option<i64>> {
        let field = field(cx, 1, number)?;
        ask(cx, this, |calendar, status| icu::ucal_get(calendar, field, status).into())
    }

    fn is_set(cx: &mut Context, this: This<'_, State>, number: i64) -> Result<bool> {
        Ok(icu::ucal_isSet(&**this.content(cx)?, field(cx, 1, number)?))
    }

    fn set(
        cx: &mut Context,
        this: This<'_, State>,
        year: i64,
        month: i64,
        day: Option<i64>,
        hour: Option<i64>,
        minute: Option<i64>,
        second: Option<i64>,
    ) -> Result {
        let (calendar, first) = (this.content(cx)?, position(cx, 1));
        if day.is_none() {
            // With two arguments, they are a field and its value.
            icu::ucal_set(&calendar, field(cx, 1, year)?, amount(cx, month)?);
            return Ok(());
        }
        if first == 1 {
            let advice = "use either IntlCalendar::setDate() or IntlCalendar::setDateTime() instead";
            cx.raise(
                Level::DEPRECATED,
                &cat!("Calling IntlCalendar::set() with more than 2 arguments is deprecated, ", advice),
            )?;
        }
        if hour.is_some() && minute.is_none() {
            return Err(cx.error("ArgumentCountError", "IntlCalendar::set() has no variant with exactly 4 parameters"));
        }
        set_fields(cx, &calendar, first, &[Some(year), Some(month), day, hour, minute, second])
    }

    fn set_date(cx: &mut Context, this: This<'_, State>, year: i64, month: i64, day: i64) -> Result {
        this.content(cx).and_then(|calendar| set_fields(cx, &calendar, 1, &[year, month, day].map(Some)))
    }

    fn set_date_time(
        cx: &mut Context,
        this: This<'_, State>,
        year: i64,
        month: i64,
        day: i64,
        hour: i64,
        minute: i64,
        second: Option<i64>,
    ) -> Result {
        let values = [Some(year), Some(month), Some(day), Some(hour), Some(minute), second];
        this.content(cx).and_then(|calendar| set_fields(cx, &calendar, 1, &values))
    }

    fn get_minimum(cx: &mut Context, this: This<'_, State>, field: i64) -> Result<Option<i64>> {
        limit(cx, this, field, Limit::Minimum)
    }

    fn get_maximum(cx: &mut Context, this: This<'_, State>, field: i64) -> Result<Option<i64>> {
        limit(cx, this, field, Limit::Maximum)
    }

    fn get_greatest_minimum(cx: &mut Context, this: This<'_, State>, field: i64) -> Result<Option<i64>> {
        limit(cx, this, field, Limit::GreatestMinimum)
    }

    fn get_least_maximum(cx: &mut Context, this: This<'_, State>, field: i64) -> Result<Option<i64>> {
        limit(cx, this, field, Limit::LeastMaximum)
    }

    fn get_actual_minimum(cx: &mut Context, this: This<'_, State>, field: i64) -> Result<Option<i64>> {
        limit(cx, this, field, Limit::ActualMinimum)
    }

    fn get_actual_maximum(cx: &mut Context, this: This<'_, State>, field: i64) -> Result<Option<i64>> {
        limit(cx, this, field, Limit::ActualMaximum)
    }

    fn get_day_of_week_type(cx: &mut Context, this: This<'_, State>, number: i64) -> Result<Option<i64>> {
        let day = day(cx, number)?;
        ask(cx, this, |calendar, status| icu::ucal_getDayOfWeekType(calendar, day, status).into())
    }

    fn get_weekend_transition(cx: &mut Context, this: This<'_, State>, number: i64) -> Result<Option<i64>> {
        let day = day(cx, number)?;
        ask(cx, this, |calendar, status| icu::ucal_getWeekendTransition(calendar, day, status).into())
    }

    fn is_weekend(cx: &mut Context, this: This<'_, State>, time: Option<f64>) -> Result<bool> {
        let is_weekend = |calendar: &Calendar, status: &mut Status| {
            icu::ucal_isWeekend(calendar, time.unwrap_or_else(|| icu::ucal_getMillis(calendar, status)), status)
        };
        Ok(ask(cx, this, is_weekend)? == Some(true))
    }

    fn in_daylight_time(cx: &mut Context, this: This<'_, State>) -> Result<bool> {
        Ok(ask(cx, this, icu::ucal_inDaylightTime)? == Some(true))
    }

    fn get_first_day_of_week(cx: &mut Context, this: This<'_, State>) -> Result<Option<i64>> {
        attribute(cx, this, Attribute::FirstDayOfWeek).map(Some)
    }

    fn set_first_day_of_week(cx: &mut Context, this: This<'_, State>, number: i64) -> Result {
        day(cx, number).and_then(|_| set_attribute(cx, this, Attribute::FirstDayOfWeek, number))
    }

    fn get_minimal_days_in_first_week(cx: &mut Context, this: This<'_, State>) -> Result<Option<i64>> {
        attribute(cx, this, Attribute::MinimalDaysInFirstWeek).map(Some)
    }

    fn set_minimal_days_in_first_week(cx: &mut Context, this: This<'_, State>, days: i64) -> Result {
        if !(1..=7).contains(&days) {
            return Err(bad_argument(cx, 1, "must be between 1 and 7"));
        }
        set_attribute(cx, this, Attribute::MinimalDaysInFirstWeek, days)
    }

    fn is_lenient(cx: &mut Context, this: This<'_, State>) -> Result<bool> {
        Ok(attribute(cx, this, Attribute::Lenient)? != 0)
    }

    fn set_lenient(cx: &mut Context, this: This<'_, State>, is_lenient: bool) -> Result {
        set_attribute(cx, this, Attribute::Lenient, is_lenient.into())
    }

    fn get_repeated_wall_time_option(cx: &mut Context, this: This<'_, State>) -> Result<i64> {
        attribute(cx, this, Attribute::RepeatedWallTime)
    }

    fn set_repeated_wall_time_option(cx: &mut Context, this: This<'_, State>, option: i64) -> Result {
        if !(0..=1).contains(&option) {
            return Err(bad_argument(
                cx,
                1,
                "must be either IntlCalendar::WALLTIME_FIRST or IntlCalendar::WALLTIME_LAST",
            ));
        }
        set_attribute(cx, this, Attribute::RepeatedWallTime, option)
    }

    fn get_skipped_wall_time_option(cx: &mut Context, this: This<'_, State>) -> Result<i64> {
        attribute(cx, this, Attribute::SkippedWallTime)
    }

    fn set_skipped_wall_time_option(cx: &mut Context, this: This<'_, State>, option: i64) -> Result {
        if !(0..=2).contains(&option) {
            let problem = "must be one of IntlCalendar::WALLTIME_FIRST, IntlCalendar::WALLTIME_LAST, \
                           or IntlCalendar::WALLTIME_NEXT_VALID";
            return Err(bad_argument(cx, 1, problem));
        }
        set_attribute(cx, this, Attribute::SkippedWallTime, option)
    }

    fn get_locale(cx: &mut Context, this: This<'_, State>, kind: i64) -> Result<Option<Str>> {
        if !(0..=1).contains(&kind) {
            return Err(bad_argument(cx, 1, "must be either Locale::ACTUAL_LOCALE or Locale::VALID_LOCALE"));
        }
        this.attempt(cx, |_, calendar| {
            string(icu::name(|status| icu::ucal_getLocaleByType(calendar, kind as i32, status)), FAILED)
        })
    }

    fn get_time(cx: &mut Context, this: This<'_, State>) -> Result<Option<f64>> {
        this.attempt(cx, |_, calendar| time(calendar))
    }

    fn set_time(cx: &mut Context, this: This<'_, State>, time: f64) -> Result<bool> {
        Ok(ask(cx, this, |calendar, status| icu::ucal_setMillis(calendar, time, status))?.is_some())
    }

    fn get_time_zone(cx: &mut Context, this: This<'_, State>) -> Result<Option<Object>> {
        this.attempt(cx, |cx, calendar| wrap(cx, Zone::of(calendar).or_say(FAILED)?))
    }

    fn set_time_zone(cx: &mut Context, this: This<'_, State>, zone: &Value) -> Result<bool> {
        this.succeeds(cx, |cx, calendar| {
            let zone = if zone.is_null() { return Ok(()) } else { Zone::from_argument(cx, zone)? };
            icu::call(|status| icu::ucal_setTimeZone(calendar, &zone.units(), status)).or_say(FAILED)
        })
    }

    fn get_type(cx: &mut Context, this: This<'_, State>) -> Result<Str> {
        Ok(ask(cx, this, icu::ucal_getType)?.flatten().unwrap_or_default().to_bytes().into())
    }

    fn debug_info(cx: &mut Context, this: This<'_, State>) -> Result<Array> {
        let (mut properties, mut fields) = (Array::new(), Array::new());
        for (name, number) in FIELD_NAMES.into_iter().zip([0, 1, 2, 3, 4, 6, 5].into_iter().chain(7..)) {
            fields.set(name, Self::get(cx, this, number)?);
        }
        properties.set("valid", true);
        properties.set("type", Self::get_type(cx, this)?);
        properties.set("timeZone", Zone::of(&**this.content(cx)?).ok().map(|zone| zone.describe()));
        properties.set("locale", Self::get_locale(cx, this, 1)?);
        properties.set("fields", fields);
        Ok(properties)
    }

    error_methods!(Option<i64>, Option<Str>);
}

impl Constants for Natives {
    fn intl_calendar_field_field_count(_: &mut Context) -> Result<Value> {
        Ok(Field::count().into())
    }
}
