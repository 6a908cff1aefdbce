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

    #[inline(always)]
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
    /// The mode that a `RoundingMode` or an integer names.
    #[inline]
    fn of(value: &Value) -> Option<Self> {
        let name = value.as_object().and_then(|case| case.slot(0).into_str());
        Some(match (value.as_int(), name.as_deref()) {
            // A pattern would test the default's name byte by byte.
            (code, name) if code == Some(1) || name == Some(b"HalfAwayFromZero") => Self::HalfAwayFromZero,
            (Some(2), _) | (_, Some(b"HalfTowardsZero")) => Self::HalfTowardsZero,
            (Some(3), _) | (_, Some(b"HalfEven")) => Self::HalfEven,
            (Some(4), _) | (_, Some(b"HalfOdd")) => Self::HalfOdd,
            (Some(5), _) | (_, Some(b"PositiveInfinity")) => Self::PositiveInfinity,
            (Some(6), _) | (_, Some(b"NegativeInfinity")) => Self::NegativeInfinity,
            (Some(7), _) | (_, Some(b"TowardsZero")) => Self::TowardsZero,
            (Some(8), _) | (_, Some(b"AwayFromZero")) => Self::AwayFromZero,
            _ => return None,
        })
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
    // Well away from a whole number and from a half, no rounding error in the scaling can decide the matter.
    let excess = scaled - truncated;
    if let (Mode::HalfAwayFromZero, Some(_), ..1e12, 0.01..0.49 | 0.51..0.99) = (mode, exact_scale, scaled, excess) {
        return unscaled((truncated + f64::from(u8::from(excess > 0.5))).copysign(value));
    }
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
