//! Rounding to a number of decimal places.

use howdah_ext_api::linked::*;

howdah_ext_api::declarations!("rounding");

impl Functions for Natives {
    fn ceil(_: &mut Context, num: &Value) -> Result<f64> {
        Ok(num.to_float_silently().ceil())
    }

    fn floor(_: &mut Context, num: &Value) -> Result<f64> {
        Ok(num.to_float_silently().floor())
    }

    fn round(cx: &mut Context, num: &Value, precision: i64, mode: &Value) -> Result<f64> {
        let mode =
            Mode::of(mode).ok_or_else(|| cx.argument_error(3, "must be a valid rounding mode (RoundingMode::*)"))?;
        let places = precision.clamp((-i32::MAX).into(), i32::MAX.into()) as i32;
        Ok(match num.as_int() {
            Some(integer) if places >= 0 => integer as f64,
            _ => round(num.to_float_silently(), places, mode),
        })
    }
}

#[derive(Clone, Copy)]
enum Mode {
    HalfAwayFromZero,
    HalfTowardsZero,
    HalfEven,
    HalfOdd,
    PositiveInfinity,
    NegativeInfinity,
    TowardsZero,
    AwayFromZero,
}

impl Mode {
    /// In the order of their integer codes, which start at 1.
    const ALL: [(&[u8], Self); 8] = [
        (b"HalfAwayFromZero", Self::HalfAwayFromZero),
        (b"HalfTowardsZero", Self::HalfTowardsZero),
        (b"HalfEven", Self::HalfEven),
        (b"HalfOdd", Self::HalfOdd),
        (b"PositiveInfinity", Self::PositiveInfinity),
        (b"NegativeInfinity", Self::NegativeInfinity),
        (b"TowardsZero", Self::TowardsZero),
        (b"AwayFromZero", Self::AwayFromZero),
    ];

    /// The mode that a `RoundingMode` or an integer names.
    #[inline]
    fn of(value: &Value) -> Option<Self> {
        let entry = match value.as_object() {
            Some(case) => {
                let name = case.slot(0).into_str()?;
                Self::ALL.into_iter().find(|entry| *entry.0 == *name)
            }
            None => Self::ALL.get((value.as_int()? as usize).wrapping_sub(1)).copied(),
        };
        entry.map(|entry| entry.1)
    }
}

/// The powers of ten that a float holds exactly.
const POWERS_OF_TEN: [f64; 23] = {
    let (mut powers, mut index) = ([1.0; 23], 1);
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10.0;
        index += 1;
    }
    powers
};

/// Each boundary is scaled back and compared with the value itself, so that 1.005 counts as the half that it is written as.
#[inline]
fn round(value: f64, places: i32, mode: Mode) -> f64 {
    if !value.is_finite() || value == 0.0 {
        return value;
    }
    let exact_scale = POWERS_OF_TEN.get(places.unsigned_abs() as usize).copied();
    let scale = exact_scale.unwrap_or_else(|| 10f64.powf(places.abs().into()));
    let unscaled = |units: f64| if places > 0 { units / scale } else { units * scale };
    let magnitude = value.abs();
    let scaled = if places > 0 { magnitude * scale } else { magnitude / scale };
    if scaled >= 1e16 {
        return value;
    }
    let truncated = scaled as i64 as f64;
    let units = if unscaled(truncated + 1.0) == magnitude { truncated + 1.0 } else { truncated };
    let (half, is_odd) = (unscaled(units + 0.5), units as i64 % 2 == 1);
    let goes_up = match mode {
        Mode::HalfAwayFromZero => magnitude >= half,
        Mode::HalfTowardsZero => magnitude > half,
        Mode::HalfEven => magnitude > half || (magnitude == half && is_odd),
        Mode::HalfOdd => magnitude > half || (magnitude == half && !is_odd),
        Mode::PositiveInfinity => value > 0.0 && magnitude > unscaled(units),
        Mode::NegativeInfinity => value < 0.0 && magnitude > unscaled(units),
        Mode::TowardsZero => false,
        Mode::AwayFromZero => magnitude > unscaled(units),
    };
    let units = (units + f64::from(u8::from(goes_up))).copysign(value);
    match exact_scale {
        Some(_) => unscaled(units),
        None => {
            format!("{units}e{}", -places).parse().ok().filter(|rounded: &f64| rounded.is_finite()).unwrap_or(value)
        }
    }
}
