//! Numbers and their text, against exact arithmetic and against what PHP prints.

use howdah_value::StrBuf;
use howdah_value::number::{Number, float_text, float_to_int, parse_index, parse_numeric, parse_prefix, write_float};
use proptest::prelude::*;

use crate::seeded;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_shortest_text_reads_back(float in any::<f64>().prop_filter("finite", |float| float.is_finite())) {
        prop_assert_eq!(parse_numeric(&float_text(float)).map(Number::to_float), Some(float));
    }

    #[test]
    fn only_canonical_integers_are_indices(text in "[-+ ]?[0-9]{0,20}[. ]?") {
        let canonical = text.parse::<i64>().ok().filter(|index| index.to_string() == text);
        prop_assert_eq!(parse_index(text.as_bytes()), canonical);
    }

    #[test]
    fn integers_overflow_into_floats(left: i64, right: i64, shift in 0..64u32) {
        let right = right >> shift;
        let expect = |exact: i128, rounded| exact.try_into().map_or(Number::Float(rounded), Number::Int);
        let (a, b, x, y) = (i128::from(left), i128::from(right), left as f64, right as f64);
        let (left, right) = (Number::Int(left), Number::Int(right));
        prop_assert_eq!(left.plus(right), expect(a + b, x + y));
        prop_assert_eq!(left.minus(right), expect(a - b, x - y));
        prop_assert_eq!(left.times(right), expect(a * b, x * y));
    }

    #[test]
    fn large_floats_wrap_round(mantissa in -(1i64 << 53)..1 << 53, exponent in 0..70) {
        prop_assert_eq!(float_to_int(mantissa as f64 * 2f64.powi(exponent)), (i128::from(mantissa) << exponent) as i64);
    }
}

#[test]
fn numeric_strings() {
    use Number::{Float, Int};
    for (text, expected) in [
        (" \t12\n", Some((Int(12), true))),
        ("+007", Some((Int(7), true))),
        ("1.", Some((Float(1.0), true))),
        ("-.5e1", Some((Float(-5.0), true))),
        ("1e", Some((Int(1), false))),
        ("0x1A", Some((Int(0), false))),
        ("9223372036854775808", Some((Float(9223372036854775808.0), true))),
        ("1e999", Some((Float(f64::INFINITY), true))),
        (".", None),
        ("- 1", None),
        ("INF", None),
        ("", None),
    ] {
        assert_eq!(parse_prefix(text.as_bytes()), expected, "{text:?}");
    }
}

#[test]
fn floats_print_as_in_php() {
    for (float, precision, expected) in [
        (0.1 + 0.2, 14, "0.3"),
        (0.1 + 0.2, -1, "0.30000000000000004"),
        (0.1, 20, "0.10000000000000000555"),
        (-0.0, 14, "-0"),
        (0.0001, 14, "0.0001"),
        (0.00001, 14, "1.0E-5"),
        (1e14, 14, "1.0E+14"),
        (99999999999999.0, 14, "99999999999999"),
        (1e16, -1, "10000000000000000"),
        (1e17, -1, "1.0E+17"),
        (123456789012345680.0, -1, "1.2345678901234568E+17"),
        (5e-324, 14, "4.9406564584125E-324"),
        (f64::NEG_INFINITY, 14, "-INF"),
    ] {
        let mut text = StrBuf::new();
        write_float(&mut text, float, precision);
        assert_eq!(str::from_utf8(&text), Ok(expected));
    }
}
