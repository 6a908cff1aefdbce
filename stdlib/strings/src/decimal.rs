//! Floats with a fixed number of decimals.

use std::fmt::Write;

use howdah_ext_api::linked::StrBuf;

/// Writes the magnitude of a finite float, correctly rounded, with ties going to the even digit.
pub(crate) fn write_fixed(out: &mut StrBuf, value: f64, decimals: usize) {
    /// No float has a digit other than zero after this many decimals.
    const EXACT: usize = 1074;
    let Some(scaled) = scale(value, decimals) else {
        write!(out, "{:.*}", decimals.min(EXACT), value.abs()).expect("writing to memory");
        return out.fill(b'0', decimals.saturating_sub(EXACT));
    };
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(scaled).as_bytes();
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(decimals));
    out.extend(if whole.is_empty() { b"0" } else { whole });
    if decimals > 0 {
        out.push(b'.');
        out.fill(b'0', decimals - fraction.len());
        out.extend(fraction);
    }
}

/// The magnitude times ten to the power `decimals`, rounded, where 128 bits are enough to work it out exactly.
fn scale(value: f64, decimals: usize) -> Option<u64> {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    const BIAS: u32 = 1023 + FRACTION_BITS;
    let bits = value.abs().to_bits();
    if bits == 0 {
        return Some(0);
    }
    let shift = BIAS.checked_sub((bits >> FRACTION_BITS) as u32).filter(|shift| (1..u128::BITS).contains(shift))?;
    let mantissa = bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS;
    let product = u128::from(mantissa) * u128::from(10u64.checked_pow(decimals.try_into().ok()?)?);
    let just_under_half = (1 << (shift - 1)) - 1;
    u64::try_from((product + just_under_half + (product >> shift & 1)) >> shift).ok()
}
