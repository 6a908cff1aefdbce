//! Natural numbers in base 10^18.
//!
//! Every `bc` function reads its operands from decimal text and writes its result back. A decimal base makes both
//! linear, where a binary library would spend far longer converting than adding.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

const LIMB_DIGITS: usize = 18;
const BASE: u64 = 10_u64.pow(LIMB_DIGITS as u32);

/// How many products of two limbs fit in 128 bits, with room for a carry.
const PRODUCTS_PER_SUM: usize = 256;

/// Limbs from the least significant. The last is not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Natural(SmallVec<[u64; 4]>);

/// A value below `BASE << 64` as its carry and its limb, by Möller and Granlund's division with a reciprocal.
#[inline]
fn split(value: u128) -> (u64, u64) {
    const SHIFT: u32 = BASE.leading_zeros();
    const DIVISOR: u64 = BASE << SHIFT;
    const RECIPROCAL: u128 = u128::MAX / DIVISOR as u128 - (1 << 64);
    let value = value << SHIFT;
    let estimate = ((value >> 64) * RECIPROCAL).wrapping_add(value);
    let mut quotient = ((estimate >> 64) as u64).wrapping_add(1);
    let mut remainder = (value as u64).wrapping_sub(quotient.wrapping_mul(DIVISOR));
    if remainder > estimate as u64 {
        (quotient, remainder) = (quotient.wrapping_sub(1), remainder.wrapping_add(DIVISOR));
    }
    if remainder >= DIVISOR {
        (quotient, remainder) = (quotient + 1, remainder - DIVISOR);
    }
    (quotient, remainder >> SHIFT)
}

#[inline]
fn product(left: u64, right: u64) -> u128 {
    u128::from(left) * u128::from(right)
}

/// Adds a slice that is no longer, and says whether a carry is left.
fn add_limbs(sum: &mut [u64], addend: &[u64]) -> bool {
    let mut carry = false;
    for (index, limb) in sum.iter_mut().enumerate() {
        *limb += addend.get(index).unwrap_or(&0) + u64::from(carry);
        carry = *limb >= BASE;
        *limb -= BASE * u64::from(carry);
    }
    carry
}

/// Subtracts a multiple of a slice that is no longer, and says whether that went below zero.
fn subtract_multiple(rest: &mut [u64], limbs: &[u64], factor: u64) -> bool {
    let mut owed = 0;
    for (index, limb) in rest.iter_mut().enumerate() {
        let (high, low) = split(product(*limbs.get(index).unwrap_or(&0), factor));
        let due = low + owed;
        let borrowed = u64::from(due > *limb) + u64::from(due > *limb + BASE);
        *limb = *limb + borrowed * BASE - due;
        owed = high + borrowed;
    }
    owed != 0
}

impl From<u64> for Natural {
    fn from(value: u64) -> Self {
        Self(smallvec![value % BASE, value / BASE]).trimmed()
    }
}

impl Ord for Natural {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.len().cmp(&other.0.len()).then_with(|| self.0.iter().rev().cmp(other.0.iter().rev()))
    }
}

impl PartialOrd for Natural {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Natural {
    /// The number that two runs of ASCII digits make when one follows the other.
    pub(crate) fn from_digits(high: &[u8], low: &[u8]) -> Self {
        let append = |limb: u64, digits: &[u8]| digits.iter().fold(limb, |sum, digit| sum * 10 + u64::from(digit & 15));
        let (low_head, low_rest) = low.split_at(low.len() % LIMB_DIGITS);
        let (high_rest, high_tail) = high.split_at(high.len().saturating_sub(LIMB_DIGITS - low_head.len()));
        let mut limbs =
            SmallVec::with_capacity(low_rest.len() / LIMB_DIGITS + 1 + high_rest.len().div_ceil(LIMB_DIGITS));
        low_rest.rchunks(LIMB_DIGITS).for_each(|digits| limbs.push(append(0, digits)));
        limbs.push(append(append(0, high_tail), low_head));
        high_rest.rchunks(LIMB_DIGITS).for_each(|digits| limbs.push(append(0, digits)));
        Self(limbs).trimmed()
    }

    /// Writes the digits at the end of a field of ASCII zeros that is long enough.
    pub(crate) fn write_digits(&self, field: &mut [u8]) {
        for (limb, place) in self.0.iter().zip(field.rchunks_mut(LIMB_DIGITS)) {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(*limb).as_bytes();
            let start = place.len() - digits.len();
            place[start..].copy_from_slice(digits);
        }
    }

    #[inline]
    fn trimmed(mut self) -> Self {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
        self
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_odd(&self) -> bool {
        self.0.first().is_some_and(|limb| limb % 2 == 1)
    }

    pub(crate) fn to_u64(&self) -> Option<u64> {
        self.0.iter().try_rfold(0_u64, |sum, &limb| sum.checked_mul(BASE)?.checked_add(limb))
    }

    /// Zero has none.
    pub(crate) fn digit_count(&self) -> usize {
        self.0.last().map_or(0, |top| (self.0.len() - 1) * LIMB_DIGITS + top.ilog10() as usize + 1)
    }

    /// How many times ten divides it: for zero, without limit.
    pub(crate) fn trailing_zeros(&self) -> usize {
        self.0.iter().position(|&limb| limb != 0).map_or(usize::MAX, |index| {
            index * LIMB_DIGITS + (1..).take_while(|&count| self.0[index].is_multiple_of(10_u64.pow(count))).count()
        })
    }

    pub(crate) fn plus(mut self, other: &Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        if add_limbs(&mut self.0, &other.0) {
            self.0.push(1);
        }
        self
    }

    /// The other must be no greater.
    pub(crate) fn minus(mut self, other: &Self) -> Self {
        let mut borrow = false;
        for (index, limb) in self.0.iter_mut().enumerate() {
            (*limb, borrow) = limb.overflowing_sub(other.0.get(index).unwrap_or(&0) + u64::from(borrow));
            *limb = limb.wrapping_add(BASE * u64::from(borrow));
        }
        self.trimmed()
    }

    fn times_limb(mut self, factor: u64) -> Self {
        let mut carry = 0;
        for limb in &mut self.0 {
            (carry, *limb) = split(product(*limb, factor) + u128::from(carry));
        }
        self.0.push(carry);
        self.trimmed()
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        let (short, long) = if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        if let [factor] = short.0[..] {
            return long.clone().times_limb(factor);
        }
        let mut result = Self(smallvec![0; short.0.len() + long.0.len()]);
        for (index, part) in short.0.chunks(PRODUCTS_PER_SUM).enumerate() {
            // Each column is summed whole, so that there is one division for it and not one for each product.
            let (columns, mut sum) = (&mut result.0[index * PRODUCTS_PER_SUM..][..part.len() + long.0.len()], 0);
            for (column, limb) in columns.iter_mut().enumerate() {
                let first = (column + 1).saturating_sub(long.0.len());
                let pairs = part[first..].iter().zip(long.0[..=column - first].iter().rev());
                sum = pairs.fold(sum + u128::from(*limb), |sum, (&left, &right)| sum + product(left, right));
                let (top, middle) = ((sum >> 64) as u64 / BASE, (sum >> 64) as u64 % BASE);
                let (carry, low) = split(u128::from(middle) << 64 | u128::from(sum as u64));
                (*limb, sum) = (low, u128::from(top) << 64 | u128::from(carry));
            }
        }
        result.trimmed()
    }

    fn divided_by_limb(mut self, divisor: u64) -> (Self, u64) {
        let mut remainder = 0;
        for limb in self.0.iter_mut().rev() {
            let value = product(remainder, BASE) + u128::from(*limb);
            *limb = if remainder == 0 { *limb / divisor } else { (value / u128::from(divisor)) as u64 };
            remainder = (value - product(*limb, divisor)) as u64;
        }
        (self.trimmed(), remainder)
    }

    /// The quotient and the remainder, by Knuth's algorithm D. The divisor is not zero.
    pub(crate) fn divided_by(self, divisor: &Self) -> (Self, Self) {
        let [.., _, top] = divisor.0[..] else {
            let (quotient, remainder) = self.divided_by_limb(divisor.0[0]);
            return (quotient, remainder.into());
        };
        if self < *divisor {
            return (Self::default(), self);
        }
        let (factor, len, size) = (BASE / (top + 1), self.0.len(), divisor.0.len());
        let (mut rest, divisor) = (self.times_limb(factor), divisor.clone().times_limb(factor));
        rest.0.resize(len + 1, 0);
        let mut quotient = Self(smallvec![0; len + 1 - size]);
        for (index, digit) in quotient.0.iter_mut().enumerate().rev() {
            let window = &mut rest.0[index..=index + size];
            let leading = product(window[size], BASE) + u128::from(window[size - 1]);
            *digit = ((leading / u128::from(divisor.0[size - 1])) as u64).min(BASE - 1);
            let mut is_negative = subtract_multiple(window, &divisor.0, *digit);
            while is_negative {
                *digit -= 1;
                is_negative = !add_limbs(window, &divisor.0);
            }
        }
        (quotient.trimmed(), rest.trimmed().divided_by_limb(factor).0)
    }

    /// Times a power of ten.
    #[inline]
    pub(crate) fn shifted_up(self, digits: usize) -> Self {
        if digits == 0 || self.is_zero() {
            return self;
        }
        let mut result = self.times_limb(10_u64.pow((digits % LIMB_DIGITS) as u32));
        if digits >= LIMB_DIGITS {
            result.0.insert_many(0, std::iter::repeat_n(0, digits / LIMB_DIGITS));
        }
        result
    }

    /// Without its last digits.
    #[inline]
    pub(crate) fn shifted_down(mut self, digits: usize) -> Self {
        if digits == 0 {
            return self;
        }
        self.0.drain(..self.0.len().min(digits / LIMB_DIGITS));
        self.divided_by_limb(10_u64.pow((digits % LIMB_DIGITS) as u32)).0
    }

    /// A power, by squaring. Each product passes through `reduce`.
    pub(crate) fn power(mut self, mut exponent: Self, reduce: impl Fn(Self) -> Self) -> Self {
        let mut result = reduce(1.into());
        while !exponent.is_zero() {
            if exponent.is_odd() {
                result = reduce(result.times(&self));
            }
            exponent = exponent.divided_by_limb(2).0;
            if !exponent.is_zero() {
                self = reduce(self.times(&self));
            }
        }
        result
    }

    /// Rounded down.
    pub(crate) fn square_root(&self) -> Self {
        if let Some(small) = self.to_u64() {
            return small.isqrt().into();
        }
        // The root of the upper half is right in half its digits, and each of Newton's steps doubles that.
        let dropped = self.digit_count() / 4;
        let mut root = self.clone().shifted_down(2 * dropped).square_root().plus(&1.into()).shifted_up(dropped);
        loop {
            root = self.clone().divided_by(&root).0.plus(&root).divided_by_limb(2).0;
            if root.times(&root) <= *self {
                return root;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Natural;

    fn parse(digits: &str) -> (Natural, BigUint) {
        let (high, low) = digits.as_bytes().split_at(digits.len() / 3);
        (Natural::from_digits(high, low), digits.parse().unwrap())
    }

    fn check(actual: Natural, expected: BigUint) {
        let mut field = vec![b'0'; actual.digit_count().max(1)];
        actual.write_digits(&mut field);
        assert_eq!(String::from_utf8(field).unwrap(), expected.to_string());
    }

    /// Runs of nines and zeros are what make carries travel.
    const DIGITS: &str = "([0-9]{1,30}|9{1,40}|0{1,40}){1,4}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn arithmetic_agrees_with_a_binary_library(left in DIGITS, right in DIGITS, shift in 0_u32..60) {
            let ((a, big_a), (b, big_b)) = (parse(&left), parse(&right));
            check(a.clone().plus(&b), &big_a + &big_b);
            check(a.clone().plus(&b).minus(&a), big_b.clone());
            check(a.times(&b), &big_a * &big_b);
            check(a.square_root(), big_a.sqrt());
            check(a.clone().shifted_up(shift as usize), &big_a * BigUint::from(10_u8).pow(shift));
            check(a.clone().shifted_down(shift as usize), &big_a / BigUint::from(10_u8).pow(shift));
            if !b.is_zero() {
                let (quotient, remainder) = a.divided_by(&b);
                check(quotient, &big_a / &big_b);
                check(remainder, &big_a % &big_b);
            }
        }
    }

    #[test]
    fn long_columns_do_not_overflow() {
        let (nines, big) = parse(&"9".repeat(11_000));
        check(nines.times(&nines), &big * &big);
    }
}
