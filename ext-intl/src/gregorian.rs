//! `IntlGregorianCalendar`.

use howdah_ext_api::loadable::*;

use crate::calendar::{self, DATE_AND_TIME, FAILED, GREGORIAN, State};
use crate::error::{Explain, Outcome, attempt, insist};
use crate::icu::{self, Calendar, Field, Owned};
use crate::instance::{Receiver, position, wrap_as};
use crate::zone::Zone;

howdah_ext_api::declarations!("gregorian");

fn at_date(cx: &mut Context, values: &[Option<i64>]) -> Outcome<Owned<Calendar>> {
    let calendar = calendar::open(cx, &Value::NULL, None, GREGORIAN)?;
    icu::ucal_clear(&calendar);
    DATE_AND_TIME.into_iter().chain([Field::MILLISECOND]).for_each(|field| icu::ucal_set(&calendar, field, 0));
    calendar::set_fields(cx, &calendar, 1, values)?;
    Ok(calendar)
}

fn create_at(cx: &mut Context, values: &[Option<i64>]) -> Result<Object> {
    let (calendar, class) = (insist(cx, |cx| at_date(cx, values))?, cx.called_class().unwrap_or_default());
    wrap_as(cx, class.as_utf8().unwrap_or("IntlGregorianCalendar"), calendar)
}

/// From a zone and a locale, or from three, five or six fields.
fn open(cx: &mut Context, arguments: [Option<&Value>; 6]) -> Outcome<Owned<Calendar>> {
    let given = arguments.map(|argument| argument.cloned().unwrap_or_default());
    match given.iter().rposition(|argument| !argument.is_null()).map_or(0, |last| last + 1) {
        ..=2 => {
            let locale = (!given[1].is_null()).then(|| given[1].to_str(cx)).transpose()?;
            calendar::open(cx, &given[0], locale.as_ref(), GREGORIAN)
        }
        4 => Err(cx.error("ArgumentCountError", "No variant with 4 arguments (excluding trailing NULLs)").into()),
        count => {
            let values = given[..count].iter().map(|value| value.to_int(cx).map(Some)).collect::<Result<Vec<_>>>()?;
            at_date(cx, &values)
        }
    }
}

impl IntlGregorianCalendarMethods for Natives {
    fn create_from_date(cx: &mut Context, year: i64, month: i64, day: i64) -> Result<Object> {
        create_at(cx, &[year, month, day].map(Some))
    }

    fn create_from_date_time(
        cx: &mut Context,
        year: i64,
        month: i64,
        day: i64,
        hour: i64,
        minute: i64,
        second: Option<i64>,
    ) -> Result<Object> {
        create_at(cx, &[Some(year), Some(month), Some(day), Some(hour), Some(minute), second])
    }

    fn construct(
        cx: &mut Context,
        this: This<'_, State>,
        zone_or_year: Option<&Value>,
        locale_or_month: Option<&Value>,
        day: Option<&Value>,
        hour: Option<&Value>,
        minute: Option<&Value>,
        second: Option<&Value>,
    ) -> Result {
        if day.is_some() {
            let usage = "Calling IntlGregorianCalendar::__construct() with more than 2 arguments is deprecated";
            let others = "IntlGregorianCalendar::createFromDate() or IntlGregorianCalendar::createFromDateTime()";
            cx.raise(Level::DEPRECATED, &cat!(usage, ", use either ", others, " instead"))?;
        }
        this.construct(cx, |cx| open(cx, [zone_or_year, locale_or_month, day, hour, minute, second]))
    }

    fn set_gregorian_change(cx: &mut Context, this: This<'_, State>, time: f64) -> Result<bool> {
        this.succeeds(cx, |_, calendar| {
            icu::call(|status| icu::ucal_setGregorianChange(calendar, time, status)).or_say(FAILED)
        })
    }

    fn get_gregorian_change(cx: &mut Context, this: This<'_, State>) -> Result<f64> {
        let calendar = this.content(cx)?;
        insist(cx, |_| icu::call(|status| icu::ucal_getGregorianChange(&calendar, status)).or_say(FAILED))
    }

    fn is_leap_year(cx: &mut Context, this: This<'_, State>, year: i64) -> Result<bool> {
        let position = position(cx, 1);
        let (year, change) = (crate::error::narrow(cx, position, year)?, Self::get_gregorian_change(cx, this)?);
        let first_gregorian = Zone::of(&**this.content(cx)?)
            .and_then(|zone| calendar::open_at(&zone, c"", GREGORIAN, change))
            .and_then(|calendar| icu::call(|status| icu::ucal_get(&calendar, Field::EXTENDED_YEAR, status)));
        let is_julian = first_gregorian.map_or(change > 0.0, |first| year < first);
        Ok(year % 4 == 0 && (is_julian || year % 100 != 0 || year % 400 == 0))
    }
}

impl Functions for Natives {
    fn intlgregcal_create_instance(
        cx: &mut Context,
        zone_or_year: Option<&Value>,
        locale_or_month: Option<&Value>,
        day: Option<&Value>,
        hour: Option<&Value>,
        minute: Option<&Value>,
        second: Option<&Value>,
    ) -> Result<Option<Object>> {
        let arguments = [zone_or_year, locale_or_month, day, hour, minute, second];
        attempt(cx, |cx| open(cx, arguments).and_then(|calendar| calendar::into_object(cx, calendar)))
    }
}
