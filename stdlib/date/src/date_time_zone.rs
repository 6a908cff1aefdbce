//! `DateTimeZone`, and questions about the system's zone database.

use std::sync::LazyLock;

use howdah_ext_api::linked::*;
use jiff::tz::{self, TimeZone};

use crate::date_time::moment_of;
use crate::format::Formatter;
use crate::moment::Moment;
use crate::objects::{
    called_class, create, incomparable, invalid_data, restore_others, unconstructed, with_properties,
};
use crate::zone::{ABBREVIATIONS, Abbreviation, Zone, covered};

howdah_ext_api::declarations!("date_time_zone");

const FIELDS: [&str; 2] = ["timezone_type", "timezone"];
/// The start of the names in each group, in the order of the groups' bits.
const GROUPS: [&str; 11] = [
    "Africa/",
    "America/",
    "Antarctica/",
    "Arctic/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
    "UTC",
];
const ALL_WITH_BC: i64 = 4095;
const PER_COUNTRY: i64 = 4096;
const LARGEST_OFFSET: i32 = 100 * 3600 - 1;

/// The database's list of current zones, with where each is.
static ZONE_TABLE: LazyLock<String> = LazyLock::new(|| read_database_file("zone.tab"));

fn read_database_file(name: &str) -> String {
    let directory = std::env::var("TZDIR").unwrap_or_else(|_| crate::zone::DATABASE.into());
    std::fs::read_to_string(format!("{directory}/{name}")).unwrap_or_default()
}

struct Place {
    country: &'static str,
    coordinates: &'static str,
    zone: &'static str,
    comments: &'static str,
}

fn places() -> impl Iterator<Item = Place> {
    ZONE_TABLE.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let mut fields = line.split('\t');
        let (country, coordinates, zone) = (fields.next()?, fields.next()?, fields.next()?);
        Some(Place { country, coordinates, zone, comments: fields.next().unwrap_or_default() })
    })
}

impl Place {
    /// Latitude and longitude, from the form `+DDMM[SS]+DDDMM[SS]`.
    fn position(&self) -> Option<(f64, f64)> {
        let degrees = |text: &str, width: usize| {
            let part =
                |start: usize, end: usize| text.get(start..end).and_then(|digits| digits.parse().ok()).unwrap_or(0.0);
            let angle: f64 = part(1, width) + part(width, width + 2) / 60.0 + part(width + 2, width + 4) / 3600.0;
            (if text.starts_with('-') { -angle } else { angle } * 1e5).floor() / 1e5
        };
        let (latitude, longitude) = self.coordinates.split_at(self.coordinates.rfind(['+', '-'])?);
        Some((degrees(latitude, 3), degrees(longitude, 4)))
    }
}

/// Empty until a constructor has run.
#[derive(Clone, Default)]
pub struct DateTimeZone(Option<Zone>);

impl NativeState for DateTimeZone {
    fn duplicate(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn shown_properties(&self) -> Option<Array> {
        self.0.as_ref().map(fields_of)
    }

    fn compare(&self, other: &Self) -> Option<i32> {
        Some(match (&self.0, &other.0) {
            (Some(left), Some(right)) if left.kind() == right.kind() => (left.name() != right.name()).into(),
            (Some(_), Some(_)) => {
                incomparable("DateException", "Cannot compare two different kinds of DateTimeZone objects")
            }
            _ => incomparable("DateObjectError", "Trying to compare uninitialized DateTimeZone objects"),
        })
    }
}

fn fields_of(zone: &Zone) -> Array {
    Array::record(FIELDS.into_iter().zip([Value::from(zone.kind()), zone.name().into()]))
}

/// The zone in a `DateTimeZone`.
pub fn zone_of(cx: &mut Context, object: &Object) -> Result<Zone> {
    This::<DateTimeZone>::of(object).and_then(|this| this.get().0.clone()).ok_or_else(|| unconstructed(cx, object))
}

pub fn zone_object(cx: &mut Context, zone: Zone) -> Result<Object> {
    let class = cx.class("DateTimeZone")?;
    create(cx, class, DateTimeZone(Some(zone)))
}

/// The zone that a whole string names, or the message for why there is none.
fn look_up(name: &[u8]) -> std::result::Result<Zone, Vec<u8>> {
    match Zone::read(name) {
        (Some(Zone::Offset(offset)), _) if offset.abs() > LARGEST_OFFSET => {
            Err(cat!("Timezone offset is out of range (", name, ")"))
        }
        (Some(zone), length) if length == name.len() => Ok(zone),
        _ => Err(cat!("Unknown or bad timezone (", name, ")")),
    }
}

fn zone_argument(cx: &mut Context, name: &[u8]) -> Result<std::result::Result<Zone, Vec<u8>>> {
    if name.contains(&0) { Err(cx.argument_error(1, "must not contain any null bytes")) } else { Ok(look_up(name)) }
}

fn restore(cx: &mut Context, object: &Object, fields: &Array) -> Result {
    let [kind, name] = FIELDS.map(|name| fields.get(name).map_or(Value::NULL, Value::clone_unref));
    let name = name.as_str().filter(|_| matches!(kind.as_int(), Some(1..=3)));
    let zone = name.and_then(|name| look_up(name).ok()).ok_or_else(|| invalid_data(cx, object))?;
    object.state().map(|state| state.replace(DateTimeZone(Some(zone))));
    Ok(())
}

fn describe_transition(zone: &Zone, seconds: i64) -> Array {
    let mut abbreviation = StrBuf::new();
    zone.write_abbreviation(&mut abbreviation, seconds);
    Array::record([
        ("ts", Value::from(seconds)),
        ("time", Formatter::new(&Moment::at(Some(seconds), Zone::UTC)).format(br"x-m-d\TH:i:sP").into()),
        ("offset", zone.offset_at(seconds).into()),
        ("isdst", zone.is_dst_at(seconds).into()),
        ("abbr", abbreviation.finish().into()),
    ])
}

fn all_names() -> Vec<String> {
    let names = tz::db().available().map(|name| name.as_str().to_owned());
    names.filter(|name| name.starts_with(char::is_uppercase)).collect()
}

/// One meaning that an abbreviation has had in some zone.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Usage {
    abbreviation: String,
    zone: Option<String>,
    offset: i32,
    is_dst: bool,
}

/// Every use of an abbreviation, starting with the meaning that PHP gives each.
fn usages() -> Vec<Usage> {
    let mut found = std::collections::BTreeSet::new();
    for zone in all_names().iter().filter(|name| name.contains('/')).filter_map(|name| TimeZone::get(name).ok()) {
        let transitions =
            zone.following(jiff::Timestamp::MIN).take_while(|change| change.timestamp().as_second() < i32::MAX.into());
        found.extend(transitions.filter(|change| Abbreviation::find(change.abbreviation().as_bytes()).is_some()).map(
            |change| Usage {
                abbreviation: change.abbreviation().to_ascii_lowercase(),
                zone: zone.iana_name().map(str::to_owned),
                offset: change.offset().seconds(),
                is_dst: change.dst().is_dst(),
            },
        ));
    }
    let preferred = ABBREVIATIONS.iter().map(|&Abbreviation { name, offset, is_dst, typical_zone }| Usage {
        abbreviation: name.to_ascii_lowercase(),
        zone: typical_zone.map(str::to_owned),
        offset,
        is_dst,
    });
    let mut usages: Vec<_> = preferred.collect();
    found.retain(|usage| !usages.contains(usage));
    usages.extend(found);
    usages
}

/// The zone that PHP suggests for each offset in minutes, in winter and in summer time.
fn typical_zone(minutes: i64, is_dst: i64) -> Option<&'static str> {
    let key = format!("{minutes} {is_dst} ");
    include_str!("offsets.txt").lines().find_map(|line| line.strip_prefix(&key))
}

impl DateTimeZoneMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, DateTimeZone>, timezone: &Str) -> Result {
        let zone = zone_argument(cx, timezone)?
            .map_err(|message| cx.error("DateInvalidTimeZoneException", cat!(cx.function_name(), "(): ", message)))?;
        this.get_mut().0 = Some(zone);
        Ok(())
    }

    fn get_name(cx: &mut Context, this: This<'_, DateTimeZone>) -> Result<Str> {
        Ok(zone_of(cx, this.object())?.name())
    }

    fn get_offset(cx: &mut Context, this: This<'_, DateTimeZone>, datetime: &Object) -> Result<i64> {
        Ok(zone_of(cx, this.object())?.offset_at(moment_of(cx, datetime)?.seconds).into())
    }

    fn get_transitions(
        cx: &mut Context,
        this: This<'_, DateTimeZone>,
        timestamp_begin: i64,
        timestamp_end: i64,
    ) -> Result<Option<Array>> {
        let zone = zone_of(cx, this.object())?;
        let Zone::Named(rules) = &zone else { return Ok(None) };
        let changes = rules.following(covered(timestamp_begin)).map(|change| change.timestamp().as_second());
        let changes =
            changes.take_while(|&seconds| seconds < timestamp_end).filter(|&seconds| seconds > timestamp_begin);
        Ok(Some(
            std::iter::once(timestamp_begin)
                .chain(changes)
                .map(|seconds| describe_transition(&zone, seconds))
                .collect(),
        ))
    }

    fn get_location(cx: &mut Context, this: This<'_, DateTimeZone>) -> Result<Option<Array>> {
        let Zone::Named(zone) = zone_of(cx, this.object())? else { return Ok(None) };
        let place = places().find(|place| Some(place.zone) == zone.iana_name());
        let (latitude, longitude) = place.as_ref().and_then(Place::position).unwrap_or((-90.0, -180.0));
        let (country, comments) = place.map_or(("??", ""), |place| (place.country, place.comments));
        Ok(Some(Array::record([
            ("country_code", Value::from(country)),
            ("latitude", latitude.into()),
            ("longitude", longitude.into()),
            ("comments", comments.into()),
        ])))
    }

    fn list_abbreviations(_: &mut Context) -> Result<Array> {
        let mut list = Array::new();
        for Usage { abbreviation, zone, offset, is_dst } in usages() {
            let slot = list.entry(abbreviation.as_str());
            let mut uses = slot.take().into_array().unwrap_or_default();
            uses.push(Array::record([
                ("dst", Value::from(is_dst)),
                ("offset", offset.into()),
                ("timezone_id", zone.as_deref().into()),
            ]));
            *slot = uses.into();
        }
        Ok(list)
    }

    fn list_identifiers(cx: &mut Context, timezone_group: i64, country_code: Option<&Str>) -> Result<Array> {
        let mut names: Vec<String> = match (timezone_group, country_code) {
            (ALL_WITH_BC, _) => all_names(),
            (PER_COUNTRY, Some(code)) if code.len() == 2 => places()
                .filter(|place| code.eq_ignore_ascii_case(place.country.as_bytes()))
                .map(|place| place.zone.into())
                .collect(),
            (PER_COUNTRY, _) => {
                let problem = "must be a two-letter ISO 3166-1 compatible country code \
                    when argument #1 ($timezoneGroup) is DateTimeZone::PER_COUNTRY";
                return Err(cx.argument_error(2, problem));
            }
            (1..ALL_WITH_BC, _) => {
                let is_wanted = |name: &&str| {
                    (0..).zip(GROUPS).any(|(bit, group)| timezone_group >> bit & 1 != 0 && name.starts_with(group))
                };
                places().map(|place| place.zone).chain(["UTC"]).filter(is_wanted).map(String::from).collect()
            }
            _ => return Err(cx.argument_error(1, "must be one of the DateTimeZone group constants")),
        };
        names.sort_by_cached_key(|name| name.to_ascii_lowercase());
        Ok(names.iter().map(String::as_str).collect())
    }

    fn serialize(cx: &mut Context, this: This<'_, DateTimeZone>) -> Result<Array> {
        let fields = fields_of(&zone_of(cx, this.object())?);
        Ok(with_properties(cx, this.object(), fields))
    }

    fn unserialize(cx: &mut Context, this: This<'_, DateTimeZone>, data: &Array) -> Result {
        restore(cx, this.object(), data)?;
        restore_others(cx, this.object(), data, &FIELDS)
    }

    fn wakeup(cx: &mut Context, this: This<'_, DateTimeZone>) -> Result {
        let fields = cx.stored_properties(this.object());
        restore(cx, this.object(), &fields)
    }

    fn set_state(cx: &mut Context, array: &Array) -> Result<Object> {
        let object = called_class(cx, "DateTimeZone").and_then(|class| cx.instantiate(class))?;
        restore(cx, &object, array).map(|()| object)
    }
}

impl Functions for Natives {
    fn timezone_open(cx: &mut Context, timezone: &Str) -> Result<Option<Object>> {
        match zone_argument(cx, timezone)? {
            Ok(zone) => zone_object(cx, zone).map(Some),
            Err(message) => cx.warn(message).map(|()| None),
        }
    }

    fn timezone_version_get(_: &mut Context) -> Result<Str> {
        // The database calls its second release of 2025 `2025b`, and PHP `2025.2`.
        Ok(
            match read_database_file("tzdata.zi")
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# version "))
                .map(str::as_bytes)
            {
                Some([year @ .., letter @ b'a'..=b'z']) => Str::new(&cat!(year, ".", i32::from(letter - b'a') + 1)),
                _ => "0.system".into(),
            },
        )
    }

    fn timezone_name_from_abbr(_: &mut Context, abbr: &Str, utc_offset: i64, is_dst: i64) -> Result<Option<Str>> {
        let Some(known) = Abbreviation::find(abbr) else {
            return Ok(typical_zone(utc_offset / 60, is_dst).filter(|_| utc_offset % 60 == 0).map(Str::from));
        };
        if matches!(known.name, "GMT" | "UTC") {
            return Ok(Some("UTC".into()));
        }
        let is_meant = |usage: &Usage| {
            usage.abbreviation.eq_ignore_ascii_case(known.name) && i64::from(usage.offset) == utc_offset
        };
        let other =
            (utc_offset != -1 && utc_offset != known.offset.into()).then(|| usages().into_iter().find(is_meant)?.zone);
        Ok(other.flatten().as_deref().or(known.typical_zone).map(Str::from))
    }
}
