//! The functions that work on bare timestamps.

use howdah_ext_api::linked::*;

use crate::calendar::{Civil, DAY_NAMES, MONTH_NAMES, is_valid_date};
use crate::format::Formatter;
use crate::moment::{Moment, since_epoch};
use crate::parse::{parse_format, parse_text};
use crate::zone::{ChosenZone, Zone};

howdah_ext_api::declarations!("functions");

fn local(cx: &mut Context, timestamp: Option<i64>) -> Moment {
    Moment::at(timestamp, Zone::default_for(cx))
}

fn make_time(zone: Zone, hour: i64, [minute, second, month, day, year]: [Option<i64>; 5]) -> Option<i64> {
    let now = Moment::at(None, zone);
    let today = now.civil();
    let year = year.map_or(today.year, |year| match year {
        0..70 => year + 2000,
        70..=100 => year + 1900,
        _ => year,
    });
    let (month, day) = (month.unwrap_or(today.month), day.unwrap_or(today.day));
    let (minute, second) = (minute.unwrap_or(today.minute), second.unwrap_or(today.second));
    Some(now.zone.instant_of(Civil { year, month, day, hour, minute, second }.to_seconds(), None))
}

impl Functions for Natives {
    fn time(_: &mut Context) -> Result<i64> {
        Ok(since_epoch().as_secs() as i64)
    }

    fn date(cx: &mut Context, format: &Str, timestamp: Option<i64>) -> Result<Str> {
        Ok(Formatter::new(&local(cx, timestamp)).format(format))
    }

    fn gmdate(_: &mut Context, format: &Str, timestamp: Option<i64>) -> Result<Str> {
        let moment = Moment::at(timestamp, Zone::UTC);
        Ok(Formatter::new(&moment).with_gmt().format(format))
    }

    fn idate(cx: &mut Context, format: &Str, timestamp: Option<i64>) -> Result<Option<i64>> {
        let [letter] = **format else { return cx.warn("idate format is one char").map(|()| None) };
        match Formatter::new(&local(cx, timestamp)).number(letter).filter(|_| !b"uv".contains(&letter)) {
            Some((number, _)) => Ok(Some((number as i32).into())),
            None => cx.warn("Unrecognized date format token").map(|()| None),
        }
    }

    fn mktime(
        cx: &mut Context,
        hour: i64,
        minute: Option<i64>,
        second: Option<i64>,
        month: Option<i64>,
        day: Option<i64>,
        year: Option<i64>,
    ) -> Result<Option<i64>> {
        Ok(make_time(Zone::default_for(cx), hour, [minute, second, month, day, year]))
    }

    fn gmmktime(
        _: &mut Context,
        hour: i64,
        minute: Option<i64>,
        second: Option<i64>,
        month: Option<i64>,
        day: Option<i64>,
        year: Option<i64>,
    ) -> Result<Option<i64>> {
        Ok(make_time(Zone::UTC, hour, [minute, second, month, day, year]))
    }

    fn checkdate(_: &mut Context, month: i64, day: i64, year: i64) -> Result<bool> {
        Ok((1..=32_767).contains(&year) && is_valid_date(year, month, day))
    }

    fn strtotime(cx: &mut Context, datetime: &Str, base_timestamp: Option<i64>) -> Result<Option<i64>> {
        let parsed = parse_text(datetime);
        Ok(parsed.problems.errors.is_empty().then(|| parsed.resolve(local(cx, base_timestamp)).seconds))
    }

    fn getdate(cx: &mut Context, timestamp: Option<i64>) -> Result<Array> {
        let moment = local(cx, timestamp);
        let civil = moment.civil();
        let names = ["seconds", "minutes", "hours", "mday", "wday", "mon", "year", "yday"];
        let numbers = [
            civil.second,
            civil.minute,
            civil.hour,
            civil.day,
            civil.weekday(),
            civil.month,
            civil.year,
            civil.day_of_year(),
        ];
        let mut fields = Array::record(names.into_iter().zip(numbers.map(Value::int)));
        fields.set("weekday", DAY_NAMES[civil.weekday() as usize]);
        fields.set("month", MONTH_NAMES[civil.month as usize - 1]);
        fields.set(0, moment.seconds);
        Ok(fields)
    }

    fn localtime(cx: &mut Context, timestamp: Option<i64>, associative: bool) -> Result<Array> {
        let moment = local(cx, timestamp);
        let civil = moment.civil();
        let fields = [
            ("tm_sec", civil.second),
            ("tm_min", civil.minute),
            ("tm_hour", civil.hour),
            ("tm_mday", civil.day),
            ("tm_mon", civil.month - 1),
            ("tm_year", civil.year - 1900),
            ("tm_wday", civil.weekday()),
            ("tm_yday", civil.day_of_year()),
            ("tm_isdst", moment.zone.is_dst_at(moment.seconds).into()),
        ];
        Ok(if associative {
            Array::record(fields.map(|(name, number)| (name, number.into())))
        } else {
            fields.into_iter().map(|(_, number)| number).collect()
        })
    }

    fn date_parse(_: &mut Context, datetime: &Str) -> Result<Array> {
        Ok(parse_text(datetime).describe())
    }

    fn date_parse_from_format(cx: &mut Context, format: &Str, datetime: &Str) -> Result<Array> {
        Ok(parse_format(cx, format, datetime)?.describe())
    }

    fn date_default_timezone_get(cx: &mut Context) -> Result<Str> {
        Ok(Zone::default_for(cx).name())
    }

    fn date_default_timezone_set(cx: &mut Context, timezone_id: &Str) -> Result<bool> {
        let Some(zone) = Zone::named(timezone_id) else {
            return cx.report(Level::NOTICE, cat!("Timezone ID '", timezone_id, "' is invalid")).map(|()| false);
        };
        cx.request_state::<ChosenZone>().0 = Some(zone);
        Ok(true)
    }
}
