//! `IntlTimeZone`.

use std::ffi::CStr;

use howdah_ext_api::loadable::*;

use crate::bundle::{child, child_at};
use crate::error::{Explain, Outcome, attempt, illegal, insist, narrow, string};
use crate::icu::{self, Bundle, Calendar, Field, Icu, Owned, Status, c_string, utf16};
use crate::instance::{Content, Instance, Receiver, content_of, error_methods, wrap};
use crate::iterator::Names;
use crate::{calendar, date, locale};

howdah_ext_api::declarations!("zone");

const UNKNOWN: &str = "Etc/Unknown";
const BAD_ID: &str = "could not convert time zone id to UTF-16";

type State = Instance<Zone>;

/// ICU's C interface knows a zone only by its id.
#[derive(Clone)]
pub(crate) struct Zone(String);

impl Content for Zone {
    const CLASS: &'static str = "IntlTimeZone";

    fn duplicate(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn equals(&self, other: &Self) -> Option<bool> {
        Some(self.0 == other.0)
    }
}

impl Zone {
    pub(crate) fn of(calendar: &Calendar) -> Icu<Self> {
        icu::text(|out, status| icu::ucal_getTimeZoneID(calendar, out, status)).map(Self)
    }

    /// The zone of an id, which is the unknown one if ICU has no other.
    fn named(id: &[u8]) -> Icu<Self> {
        let calendar =
            icu::require(|status| icu::ucal_open(&utf16(id).unwrap_or_default(), c"", calendar::GREGORIAN, status))?;
        utf16(id).and_then(|_| Self::of(&calendar))
    }

    pub(crate) fn id(&self) -> &str {
        &self.0
    }

    pub(crate) fn units(&self) -> Vec<u16> {
        self.0.encode_utf16().collect()
    }

    /// The zone that an argument stands for. Null is PHP's default one.
    pub(crate) fn from_argument(cx: &mut Context, argument: &Value) -> Outcome<Self> {
        let id = match argument.view() {
            View::Null => cx.call_function("date_default_timezone_get", &[])?.to_str(cx)?,
            View::Object(object) if let Some(zone) = content_of::<Self>(object) => return Ok(Self::clone(&zone)),
            View::Object(object) if cx.is_instance(object, "DateTimeZone") => return Self::from_php(cx, object),
            _ => argument.to_str(cx)?,
        };
        let problem = match Self::named(&id) {
            Ok(zone) if zone.0 != UNKNOWN => return Ok(zone),
            Ok(_) => cat!("No such time zone: \"", id, "\""),
            Err(_) => cat!("Time zone identifier given is not a valid UTF-8 string"),
        };
        let message = cat!(cx.function_name(), "(): ", problem);
        Err(cx.error("IntlException", message).into())
    }

    pub(crate) fn from_php(cx: &mut Context, zone: &Object) -> Outcome<Self> {
        let name = cx.call_function("timezone_name_get", &[zone.into()])?.to_str(cx)?;
        let is_offset = matches!(name.first(), Some(b'+' | b'-'));
        let id = if is_offset { cat!("GMT", name) } else { name.to_vec() };
        Self::named(&id).ok().filter(|zone| zone.0 != UNKNOWN).ok_or_else(|| match is_offset {
            true => illegal("object has an time zone offset that's too large"),
            false => illegal(cat!("time zone id '", id, "' extracted from ext/date DateTimeZone not recognized")),
        })
    }

    pub(crate) fn to_php(&self, cx: &mut Context) -> Outcome<Object> {
        let name = self.0.strip_prefix("GMT").filter(|offset| offset.contains(':')).unwrap_or(&self.0);
        cx.construct("DateTimeZone", &[name.into()]).or_else(|throw| {
            cx.catch(throw)?;
            Err(illegal("DateTimeZone constructor threw exception"))
        })
    }

    /// The standard and the daylight offset at a time, in milliseconds.
    fn offsets(&self, time: f64) -> Icu<[i32; 2]> {
        let calendar = calendar::open_at(self, c"", calendar::GREGORIAN, time)?;
        icu::call(|status| {
            [Field::ZONE_OFFSET, Field::DAYLIGHT_OFFSET].map(|field| icu::ucal_get(&calendar, field, status))
        })
    }

    /// Likewise, at a time on the zone's own clocks.
    fn local_offsets(&self, time: f64) -> Icu<[i32; 2]> {
        const FORMER: i32 = 4;
        const LATTER: i32 = 12;
        let (calendar, [mut raw, mut daylight]) = (calendar::open_at(self, c"", calendar::GREGORIAN, time)?, [0; 2]);
        icu::call(|status| {
            icu::ucal_getTimeZoneOffsetFromLocal(&calendar, FORMER, LATTER, &mut raw, &mut daylight, status)
        })?;
        Ok([raw, daylight])
    }

    fn current_offsets(&self) -> [i32; 2] {
        self.offsets(icu::ucal_getNow()).unwrap_or_default()
    }

    pub(crate) fn describe(&self) -> Array {
        let (mut properties, [raw, daylight]) = (Array::new(), self.current_offsets());
        properties.set("valid", true);
        properties.set("id", self.id());
        properties.set("rawOffset", raw);
        properties.set("currentOffset", raw + daylight);
        properties
    }

    fn display_name(&self, is_daylight: bool, style: i64, locale: &CStr) -> Outcome<Icu<String>> {
        let [raw, _] = self.current_offsets();
        let by_pattern = |zone: &Self, pattern: &str| {
            let format = date::open_pattern(locale, zone, &utf16(pattern)?)?;
            date::format(&format, icu::ucal_getNow())
        };
        // A zone with no rules, whose offset is this one's in the season that is asked for.
        let fixed = || {
            let minutes =
                (raw + if is_daylight { icu::daylight_savings(&self.units()).unwrap_or(0) } else { 0 }) / 60_000;
            Self(format!(
                "GMT{}{:02}:{:02}",
                if minutes < 0 { '-' } else { '+' },
                minutes.abs() / 60,
                minutes.abs() % 60
            ))
        };
        Ok(match style {
            1 | 2 | 7 => calendar::open_at(self, locale, calendar::GREGORIAN, 0.0).and_then(|calendar| {
                let kind = i32::from(style != 2) + 2 * i32::from(is_daylight);
                icu::text(|out, status| icu::ucal_getTimeZoneDisplayName(&calendar, kind, locale, out, status))
            }),
            3 => by_pattern(self, "v"),
            4 => by_pattern(self, "vvvv"),
            5 => by_pattern(&fixed(), "Z"),
            6 => by_pattern(&fixed(), "ZZZZ"),
            8 => by_pattern(self, "VVVV"),
            _ => return Err(illegal("wrong display type")),
        })
    }
}

/// ICU's table of zones, which has what the C interface does not tell.
struct Table(Owned<Bundle>);

impl Table {
    fn open() -> Icu<Self> {
        icu::require(|status| icu::ures_openDirect(None, c"zoneinfo64", status)).map(Self)
    }

    fn cell(&self, column: &str, row: i32) -> Icu<Owned<Bundle>> {
        child_at(&*child(&self.0, column.as_bytes())?, row)
    }

    fn text(&self, column: &str, row: i32) -> Icu<String> {
        icu::utf8(&self.cell(column, row)?.string()?)
    }

    fn row(&self, id: &[u8]) -> Icu<i32> {
        let rows: Vec<_> = (0..icu::ures_getSize(&*child(&self.0, b"Names")?)).collect();
        let found = rows.binary_search_by(|&row| self.text("Names", row).unwrap_or_default().as_bytes().cmp(id));
        found.map(|index| rows[index]).map_err(|_| Status::ILLEGAL_ARGUMENT)
    }

    /// The row that has a zone's rules. That of an alias has only the number of another.
    fn rules(&self, id: &[u8]) -> Icu<i32> {
        let row = self.row(id)?;
        let entry = self.cell("Zones", row)?;
        Ok(icu::call(|status| icu::ures_getInt(&entry, status)).unwrap_or(row))
    }

    fn equivalents(id: &[u8]) -> Icu<Vec<String>> {
        let table = Self::open()?;
        let links = child(&*table.cell("Zones", table.rules(id)?)?, b"links")?.integers()?;
        links.into_iter().map(|row| table.text("Names", row)).collect()
    }
}

fn create(cx: &mut Context, zone: Icu<Zone>) -> Outcome<Object> {
    wrap(cx, zone.or_say(BAD_ID)?)
}

fn enumerate(cx: &mut Context, kind: i32, region: Option<&Str>, offset: Option<i32>) -> Result<Option<Object>> {
    attempt(cx, |cx| {
        let region = region.map(|region| c_string(region));
        let ids =
            icu::list(|status| icu::ucal_openTimeZoneIDEnumeration(kind, region.as_deref(), offset.as_ref(), status));
        Names::iterator(cx, ids.or_say("error obtaining time zone id enumeration")?)
    })
}

/// Looks an id up with a function that gives nothing for one that it does not know.
fn translate(
    cx: &mut Context,
    id: &Str,
    unknown: &str,
    function: impl Fn(&[u16], &mut [u16], &mut Status) -> i32,
) -> Result<Option<Str>> {
    attempt(cx, |_| {
        let id = utf16(id).or_say(BAD_ID)?;
        Some(string(icu::text(|out, status| function(&id, out, status)), unknown)?)
            .filter(|id| !id.is_empty())
            .ok_or_else(|| illegal(unknown))
    })
}

impl IntlTimeZoneMethods for Natives {
    fn count_equivalent_i_ds(cx: &mut Context, id: &Str) -> Result<Option<i64>> {
        attempt(cx, |_| utf16(id).or_say(BAD_ID).map(|_| Table::equivalents(id).map_or(0, |ids| ids.len() as i64)))
    }

    fn get_equivalent_id(cx: &mut Context, id: &Str, index: i64) -> Result<Option<Str>> {
        let index = narrow(cx, 2, index)?;
        attempt(cx, |_| {
            let ids = utf16(id).or_say(BAD_ID).map(|_| Table::equivalents(id).unwrap_or_default())?;
            Ok(ids.get(index as usize).map_or("", String::as_str).into())
        })
    }

    fn create_default(cx: &mut Context) -> Result<Object> {
        insist(cx, |cx| create(cx, icu::text(icu::ucal_getDefaultTimeZone).map(Zone)))
    }

    fn create_enumeration(cx: &mut Context, filter: &Value) -> Result<Option<Object>> {
        let offset = filter.as_int().map(|offset| narrow(cx, 1, offset)).transpose()?;
        enumerate(cx, 0, filter.as_str(), offset)
    }

    fn create_time_zone(cx: &mut Context, id: &Str) -> Result<Option<Object>> {
        attempt(cx, |cx| create(cx, Zone::named(id)))
    }

    fn create_time_zone_id_enumeration(
        cx: &mut Context,
        kind: i64,
        region: Option<&Str>,
        offset: Option<i64>,
    ) -> Result<Option<Object>> {
        if !(0..=2).contains(&kind) {
            let kinds =
                "IntlTimeZone::TYPE_ANY, IntlTimeZone::TYPE_CANONICAL, or IntlTimeZone::TYPE_CANONICAL_LOCATION";
            return Err(cx.argument_error(1, cat!("must be one of ", kinds)));
        }
        let offset = offset.map(|offset| narrow(cx, 3, offset)).transpose()?;
        enumerate(cx, kind as i32, region, offset)
    }

    fn from_date_time_zone(cx: &mut Context, zone: &Object) -> Result<Option<Object>> {
        attempt(cx, |cx| Zone::from_php(cx, zone).and_then(|zone| wrap(cx, zone)))
    }

    fn get_canonical_id(cx: &mut Context, id: &Str, is_system_id: Option<&Ref>) -> Result<Option<Str>> {
        attempt(cx, |cx| {
            let (id, mut is_system) = (utf16(id).or_say(BAD_ID)?, 0);
            let canonical = icu::text(|out, status| icu::ucal_getCanonicalTimeZoneID(&id, out, &mut is_system, status));
            let canonical = string(canonical, "error obtaining canonical ID")?;
            is_system_id.map_or(Ok(()), |variable| cx.assign(variable, (is_system != 0).into()))?;
            Ok(canonical)
        })
    }

    fn get_display_name(
        cx: &mut Context,
        this: This<'_, State>,
        is_daylight: bool,
        style: i64,
        locale: Option<&Str>,
    ) -> Result<Option<Str>> {
        this.attempt(cx, |cx, zone| {
            string(zone.display_name(is_daylight, style, &locale::resolve(cx, locale)?)?, "could not obtain the name")
        })
    }

    fn get_dst_savings(cx: &mut Context, this: This<'_, State>) -> Result<i64> {
        Ok(icu::daylight_savings(&this.content(cx)?.units()).unwrap_or(0).into())
    }

    fn use_daylight_time(cx: &mut Context, this: This<'_, State>) -> Result<bool> {
        Ok(Self::get_dst_savings(cx, this)? != 0)
    }

    fn get_gmt(cx: &mut Context) -> Result<Object> {
        insist(cx, |cx| wrap(cx, Zone("GMT".into())))
    }

    fn get_unknown(cx: &mut Context) -> Result<Object> {
        insist(cx, |cx| wrap(cx, Zone(UNKNOWN.into())))
    }

    fn get_id(cx: &mut Context, this: This<'_, State>) -> Result<Option<Str>> {
        this.attempt(cx, |_, zone| Ok(zone.id().into()))
    }

    fn get_offset(
        cx: &mut Context,
        this: This<'_, State>,
        time: f64,
        is_local: bool,
        raw: &Ref,
        daylight: &Ref,
    ) -> Result<bool> {
        this.succeeds(cx, |cx, zone| {
            let offsets = if is_local { zone.local_offsets(time) } else { zone.offsets(time) }
                .or_say("error obtaining offset")?;
            Ok([raw, daylight]
                .into_iter()
                .zip(offsets)
                .try_for_each(|(variable, offset)| cx.assign(variable, offset.into()))?)
        })
    }

    fn get_raw_offset(cx: &mut Context, this: This<'_, State>) -> Result<i64> {
        Ok(this.content(cx)?.current_offsets()[0].into())
    }

    fn get_region(cx: &mut Context, id: &Str) -> Result<Option<Str>> {
        attempt(cx, |_| {
            let id = if **id == *UNKNOWN.as_bytes() { &[][..] } else { id };
            string(Table::open().and_then(|table| table.text("Regions", table.row(id)?)), "error obtaining region")
        })
    }

    fn get_tz_data_version(cx: &mut Context) -> Result<Option<Str>> {
        attempt(cx, |_| string(icu::name(icu::ucal_getTZDataVersion), "error obtaining time zone data version"))
    }

    fn get_windows_id(cx: &mut Context, id: &Str) -> Result<Option<Str>> {
        translate(cx, id, "unknown system timezone", icu::ucal_getWindowsTimeZoneID)
    }

    fn get_id_for_windows_id(cx: &mut Context, id: &Str, region: Option<&Str>) -> Result<Option<Str>> {
        let region = region.map(|region| c_string(region));
        translate(cx, id, "unknown windows timezone", |id, out, status| {
            icu::ucal_getTimeZoneIDForWindowsID(id, region.as_deref(), out, status)
        })
    }

    fn has_same_rules(cx: &mut Context, this: This<'_, State>, other: &Object) -> Result<bool> {
        let other =
            content_of::<Zone>(other).ok_or_else(|| cx.error("Error", "The second IntlTimeZone is unconstructed"))?;
        let rules = |zone: &Zone| {
            Table::open().and_then(|table| table.rules(zone.0.as_bytes())).map_err(|_| zone.current_offsets())
        };
        Ok(rules(&*this.content(cx)?) == rules(&other))
    }

    fn to_date_time_zone(cx: &mut Context, this: This<'_, State>) -> Result<Option<Object>> {
        this.attempt(cx, |cx, zone| zone.to_php(cx))
    }

    fn debug_info(cx: &mut Context, this: This<'_, State>) -> Result<Array> {
        Ok(this.content(cx)?.describe())
    }

    error_methods!(Option<i64>, Option<Str>);
}
