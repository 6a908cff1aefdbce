//! Sunrise, sunset and twilight, by Paul Schlyter's approximation of the sun's orbit. Angles are in degrees.

use std::f64::consts::PI;

use howdah_ext_api::linked::*;

use crate::calendar::SECONDS_PER_DAY;
use crate::moment::Moment;
use crate::zone::Zone;

howdah_ext_api::declarations!("sun");

const NOON_OF_NEW_YEAR_2000: f64 = 946_728_000.0;
const DEGREES_PER_HOUR: f64 = 15.0;
/// The sun's apparent radius at a distance of one astronomical unit.
const RADIUS: f64 = 0.2666;

fn sin(angle: f64) -> f64 {
    (angle * (PI / 180.0)).sin()
}

fn cos(angle: f64) -> f64 {
    (angle * (PI / 180.0)).cos()
}

fn bearing(y: f64, x: f64) -> f64 {
    y.atan2(x).to_degrees()
}

/// The same angle, from 0 up to 360.
fn within_turn(angle: f64) -> f64 {
    angle - 360.0 * (angle * (1.0 / 360.0)).floor()
}

/// The sun's right ascension, declination and distance, some days after 2000 began.
fn position(days: f64) -> (f64, f64, f64) {
    let mean_anomaly = within_turn(356.0470 + 0.985_600_258_5 * days);
    let (perihelion, eccentricity) = (282.9404 + 4.709_35e-5 * days, 0.016_709 - 1.151e-9 * days);
    let anomaly =
        mean_anomaly + eccentricity.to_degrees() * sin(mean_anomaly) * (1.0 + eccentricity * cos(mean_anomaly));
    let (x, y) = (cos(anomaly) - eccentricity, (1.0 - eccentricity * eccentricity).sqrt() * sin(anomaly));
    let (distance, longitude) = ((x * x + y * y).sqrt(), within_turn(bearing(y, x) + perihelion));
    let (x, y, obliquity) = (distance * cos(longitude), distance * sin(longitude), 23.4393 - 3.563e-7 * days);
    let (y, z) = (y * cos(obliquity), y * sin(obliquity));
    (bearing(y, x), bearing(z, (x * x + y * y).sqrt()), distance)
}

/// The sun's course over one place on one day.
struct Course {
    /// When that date begins in UTC, which hours are counted from.
    midnight: f64,
    transit: f64,
    latitude: f64,
    declination: f64,
    radius: f64,
}

impl Course {
    fn new(moment: &Moment, latitude: f64, longitude: f64) -> Self {
        let midnight = moment.civil().day_number().wrapping_mul(SECONDS_PER_DAY) as f64;
        let days = (midnight - NOON_OF_NEW_YEAR_2000) / SECONDS_PER_DAY as f64 + 2.0 - longitude / 360.0;
        let sidereal_midnight = within_turn((180.0 + 356.0470 + 282.9404) + (0.985_600_258_5 + 4.709_35e-5) * days);
        let (right_ascension, declination, distance) = position(days);
        let hour_angle = within_turn(sidereal_midnight + 180.0 + longitude) - right_ascension;
        let transit = 12.0 - (hour_angle - 360.0 * (hour_angle * (1.0 / 360.0) + 0.5).floor()) / DEGREES_PER_HOUR;
        Self { midnight, transit, latitude, declination, radius: RADIUS / distance }
    }

    /// The hours at which the sun's centre passes an altitude, or else whether it stays above.
    fn crossings(&self, altitude: f64) -> std::result::Result<[f64; 2], bool> {
        let cosine =
            (sin(altitude) - sin(self.latitude) * sin(self.declination)) / (cos(self.latitude) * cos(self.declination));
        if cosine.abs() >= 1.0 {
            return Err(cosine < 0.0);
        }
        let half_day = cosine.acos().to_degrees() / DEGREES_PER_HOUR;
        Ok([self.transit - half_day, self.transit + half_day])
    }

    fn timestamp(&self, hour: f64) -> i64 {
        (hour * 3600.0 + self.midnight) as i64
    }
}

#[derive(Clone, Copy)]
enum Event {
    Rise,
    Set,
}

fn event_time(cx: &mut Context, event: Event, timestamp: i64, format: i64, given: [Option<f64>; 4]) -> Result<Value> {
    const AS_TIMESTAMP: i64 = 0;
    const AS_DOUBLE: i64 = 2;
    if !(AS_TIMESTAMP..=AS_DOUBLE).contains(&format) {
        let problem = "must be one of SUNFUNCS_RET_TIMESTAMP, SUNFUNCS_RET_STRING, or SUNFUNCS_RET_DOUBLE";
        return Err(cx.argument_error(2, problem));
    }
    let zenith_setting = ["date.sunrise_zenith", "date.sunset_zenith"][event as usize];
    let [latitude, longitude, zenith] =
        [(0, "date.default_latitude"), (1, "date.default_longitude"), (2, zenith_setting)].map(|(index, setting)| {
            given[index].unwrap_or_else(|| Value::from(cx.setting(setting)).to_float_silently())
        });
    let moment = Moment::at(Some(timestamp), Zone::default_for(cx));
    let course = Course::new(&moment, latitude, longitude);
    let crossings = course.crossings(90.0 - zenith - course.radius).ok().filter(|hours| hours[0].is_finite());
    let Some(hour) = crossings.map(|hours| hours[event as usize]) else { return Ok(Value::FALSE) };
    let local = hour + given[3].unwrap_or_else(|| (moment.zone.offset_at(0) / 3600).into());
    let local = if (0.0..=24.0).contains(&local) { local } else { local - (local / 24.0).floor() * 24.0 };
    Ok(match format {
        AS_TIMESTAMP => course.timestamp(hour).into(),
        _ if !(0.0..=24.0).contains(&local) => Value::FALSE,
        AS_DOUBLE => local.into(),
        _ => format!("{:02}:{:02}", local as i64, (60.0 * local.fract()) as i64).as_str().into(),
    })
}

impl Functions for Natives {
    fn date_sunrise(
        cx: &mut Context,
        timestamp: i64,
        format: i64,
        latitude: Option<f64>,
        longitude: Option<f64>,
        zenith: Option<f64>,
        utc_offset: Option<f64>,
    ) -> Result<Value> {
        event_time(cx, Event::Rise, timestamp, format, [latitude, longitude, zenith, utc_offset])
    }

    fn date_sunset(
        cx: &mut Context,
        timestamp: i64,
        format: i64,
        latitude: Option<f64>,
        longitude: Option<f64>,
        zenith: Option<f64>,
        utc_offset: Option<f64>,
    ) -> Result<Value> {
        event_time(cx, Event::Set, timestamp, format, [latitude, longitude, zenith, utc_offset])
    }

    fn date_sun_info(cx: &mut Context, timestamp: i64, latitude: f64, longitude: f64) -> Result<Array> {
        if let Some(index) = [latitude, longitude].iter().position(|angle| !angle.is_finite()) {
            return Err(cx.argument_error(index + 2, "must be finite"));
        }
        let course = Course::new(&Moment::at(Some(timestamp), Zone::default_for(cx)), latitude, longitude);
        let passages = [
            (["sunrise", "sunset"], -35.0 / 60.0 - course.radius),
            (["civil_twilight_begin", "civil_twilight_end"], -6.0),
            (["nautical_twilight_begin", "nautical_twilight_end"], -12.0),
            (["astronomical_twilight_begin", "astronomical_twilight_end"], -18.0),
        ];
        let mut times = Array::new();
        for (names, altitude) in passages {
            for (index, name) in names.into_iter().enumerate() {
                let time = course.crossings(altitude).map(|hours| course.timestamp(hours[index]));
                times.set(name, time.map_or_else(Value::from, Value::from));
            }
            times.set("transit", course.timestamp(course.transit));
        }
        Ok(times)
    }
}
