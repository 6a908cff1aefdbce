//! Signed numbers with a fixed count of decimal places.

use std::cmp::Ordering;

use howdah_ext_api::linked::{Str, StrBuf, heap};

use crate::natural::Natural;

/// `digits / 10^scale`. Zero is never negative.
#[derive(Clone, Default)]
pub(crate) struct Decimal {
    is_negative: bool,
    digits: Natural,
    scale: usize,
}

/// Why an operation has no result.
#[derive(Clone, Copy)]
pub(crate) enum Fault {
    /// With PHP's message.
    ByZero(&'static str),
    /// With the count of digits that would not fit in memory.
    TooLong(usize),
}

pub(crate) type Outcome<T = Decimal> = Result<T, Fault>;

const DIVISION_BY_ZERO: Fault = Fault::ByZero("Division by zero");
const MODULO_BY_ZERO: Fault = Fault::ByZero("Modulo by zero");

fn make_room(digits: usize) -> Outcome<()> {
    if heap::has_room(digits) && digits <= u32::MAX as usize { Ok(()) } else { Err(Fault::TooLong(digits)) }
}

#[inline]
fn shifted_up(number: Natural, digits: usize) -> Outcome<Natural> {
    if digits == 0 || number.is_zero() { Ok(number) } else { make_room(digits).map(|()| number.shifted_up(digits)) }
}

/// The same amount in units of another decimal place, rounded towards zero.
#[inline]
fn rescaled(number: Natural, from: usize, to: usize) -> Outcome<Natural> {
    if to < from { Ok(number.shifted_down(from - to)) } else { shifted_up(number, to - from) }
}

/// The cases of PHP's `RoundingMode`.
#[derive(Clone, Copy)]
pub(crate) enum Rounding {
    HalfAwayFromZero,
    HalfTowardsZero,
    HalfEven,
    HalfOdd,
    TowardsZero,
    AwayFromZero,
    NegativeInfinity,
    PositiveInfinity,
}

impl From<i64> for Decimal {
    fn from(value: i64) -> Self {
        Self::new(value < 0, value.unsigned_abs().into(), 0)
    }
}

impl Decimal {
    #[inline]
    fn new(is_negative: bool, digits: Natural, scale: usize) -> Self {
        Self { is_negative: is_negative && !digits.is_zero(), digits, scale }
    }

    /// Every part is optional, so the empty string is zero. PHP stops reading at a NUL.
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
            text.split_at(text.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(text.len()))
        }
        let (whole, rest) = split_digits(if let [b'+' | b'-', unsigned @ ..] = text { unsigned } else { text });
        let (fraction, rest) = rest.strip_prefix(b".").map_or((&[][..], rest), split_digits);
        matches!(rest, [] | [0, ..])
            .then(|| Self::new(text.starts_with(b"-"), Natural::from_digits(whole, fraction), fraction.len()))
    }

    /// As text, with zeros added to make `scale` places, which is no fewer than it has.
    pub(crate) fn format(&self, scale: usize) -> Outcome<Str> {
        let (sign, whole) =
            (usize::from(self.is_negative), self.digits.digit_count().saturating_sub(self.scale).max(1));
        let len = sign + whole + scale + usize::from(scale > 0);
        make_room(len)?;
        let mut text = StrBuf::with_capacity(len);
        text.fill(b'-', sign);
        text.fill(b'0', len - sign);
        let (point, end) = (sign + whole, sign + whole + self.scale);
        self.digits.write_digits(&mut text[sign..end]);
        if scale > 0 {
            text.copy_within(point..end, point + 1);
            text[point] = b'.';
        }
        Ok(text.finish())
    }

    pub(crate) fn scale(&self) -> usize {
        self.scale
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.digits.is_zero()
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.is_negative
    }

    /// With at most `scale` places.
    #[inline]
    pub(crate) fn truncated(self, scale: usize) -> Self {
        if scale >= self.scale {
            self
        } else {
            Self::new(self.is_negative, self.digits.shifted_down(self.scale - scale), scale)
        }
    }

    /// With exactly `scale` places.
    pub(crate) fn with_scale(self, scale: usize) -> Outcome {
        Ok(Self::new(self.is_negative, rescaled(self.digits, self.scale, scale)?, scale))
    }

    /// Without the zeros that end its fraction, but with at least `kept` places if it has them.
    pub(crate) fn trimmed(self, kept: usize) -> Self {
        let needed = self.scale.saturating_sub(self.digits.trailing_zeros());
        self.truncated(needed.max(kept))
    }

    /// The same number with no places, if it is whole.
    pub(crate) fn whole(self) -> Option<Self> {
        Some(self.trimmed(0)).filter(|number| number.scale == 0)
    }

    /// For a number with no places.
    pub(crate) fn to_int(&self) -> Option<i64> {
        let magnitude = i64::try_from(self.digits.to_u64()?).ok()?;
        Some(if self.is_negative { -magnitude } else { magnitude })
    }

    /// The digits of two numbers in one unit, and its scale.
    #[inline]
    fn aligned(self, other: Self) -> (Natural, Natural, usize) {
        let scale = self.scale.max(other.scale);
        (self.digits.shifted_up(scale - self.scale), other.digits.shifted_up(scale - other.scale), scale)
    }

    pub(crate) fn compare(self, other: Self) -> Ordering {
        let (is_negative, by_sign) = (self.is_negative, other.is_negative.cmp(&self.is_negative));
        let (left, right, _) = self.aligned(other);
        by_sign.then(if is_negative { right.cmp(&left) } else { left.cmp(&right) })
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let signs = (self.is_negative, other.is_negative);
        match self.aligned(other) {
            (left, right, scale) if signs.0 == signs.1 => Self::new(signs.0, left.plus(&right), scale),
            (left, right, scale) if left >= right => Self::new(signs.0, left.minus(&right), scale),
            (left, right, scale) => Self::new(signs.1, right.minus(&left), scale),
        }
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.plus(Self::new(!other.is_negative, other.digits, other.scale))
    }

    pub(crate) fn times(self, other: Self) -> Self {
        Self::new(self.is_negative != other.is_negative, self.digits.times(&other.digits), self.scale + other.scale)
    }

    /// To `scale` places.
    pub(crate) fn divided_by(self, divisor: Self, scale: usize) -> Outcome {
        if divisor.is_zero() {
            return Err(DIVISION_BY_ZERO);
        }
        let dividend = rescaled(self.digits, self.scale, scale + divisor.scale)?;
        Ok(Self::new(self.is_negative != divisor.is_negative, dividend.divided_by(&divisor.digits).0, scale))
    }

    /// The whole quotient, and a remainder with the dividend's sign.
    pub(crate) fn quotient_and_remainder(self, divisor: Self) -> Outcome<(Self, Self)> {
        if divisor.is_zero() {
            return Err(DIVISION_BY_ZERO);
        }
        let signs = (self.is_negative, divisor.is_negative);
        let (dividend, divisor, scale) = self.aligned(divisor);
        let (quotient, remainder) = dividend.divided_by(&divisor);
        Ok((Self::new(signs.0 != signs.1, quotient, 0), Self::new(signs.0, remainder, scale)))
    }

    pub(crate) fn remainder(self, divisor: Self) -> Outcome {
        self.quotient_and_remainder(divisor).map(|(_, remainder)| remainder).map_err(|_| MODULO_BY_ZERO)
    }

    /// Exact, unless the exponent is negative: then to `scale` places.
    pub(crate) fn power(self, exponent: i64, scale: usize) -> Outcome {
        if self.is_zero() && exponent < 0 {
            return Err(Fault::ByZero("Negative power of zero"));
        }
        let (base, count) = (self.trimmed(0), exponent.unsigned_abs());
        make_room(base.digits.digit_count().max(base.scale).saturating_mul(count as usize))?;
        let digits = base.digits.power(count.into(), |product| product);
        let power = Self::new(base.is_negative && count % 2 == 1, digits, base.scale * count as usize);
        if exponent < 0 { Self::from(1).divided_by(power, scale) } else { Ok(power) }
    }

    /// For whole numbers, with an exponent that is not negative.
    pub(crate) fn modular_power(self, exponent: Self, modulus: &Self) -> Outcome {
        if modulus.is_zero() {
            return Err(MODULO_BY_ZERO);
        }
        let reduce = |product: Natural| product.divided_by(&modulus.digits).1;
        let is_negative = self.is_negative && exponent.digits.is_odd();
        Ok(Self::new(is_negative, reduce(self.digits).power(exponent.digits, reduce), 0))
    }

    /// Of the magnitude, to `scale` places.
    pub(crate) fn square_root(self, scale: usize) -> Outcome {
        Ok(Self::new(false, rescaled(self.digits, self.scale, 2 * scale)?.square_root(), scale))
    }

    /// To at most `precision` places, or if that is negative, to a multiple of a power of ten.
    pub(crate) fn rounded(self, precision: i64, mode: Rounding) -> Outcome {
        let dropped = usize::try_from(self.scale as i128 - i128::from(precision)).unwrap_or(0);
        let zeros = self.digits.trailing_zeros();
        if zeros >= dropped {
            return Ok(self.truncated(precision.max(0) as usize));
        }
        let (mut kept, first_dropped) = self.digits.shifted_down(dropped - 1).divided_by(&10.into());
        let against_half = first_dropped.cmp(&5.into()).then((dropped - 1).saturating_sub(zeros).cmp(&0));
        let goes_away_from_zero = match mode {
            Rounding::TowardsZero => false,
            Rounding::AwayFromZero => true,
            Rounding::NegativeInfinity => self.is_negative,
            Rounding::PositiveInfinity => !self.is_negative,
            _ if against_half.is_ne() => against_half.is_gt(),
            Rounding::HalfAwayFromZero => true,
            Rounding::HalfTowardsZero => false,
            Rounding::HalfEven => kept.is_odd(),
            Rounding::HalfOdd => !kept.is_odd(),
        };
        if goes_away_from_zero {
            kept = kept.plus(&1.into());
        }
        let digits = shifted_up(kept, precision.min(0).unsigned_abs() as usize)?;
        Ok(Self::new(self.is_negative, digits, precision.max(0) as usize))
    }
}
