//! How many columns text takes, with East Asian wide characters as two and all others as one.

use howdah_ext_api::linked::{Context, Level, Result, Str};

use crate::encoding::Encoding;
use crate::text::{INVALID, Text, count, first_point, skip};

howdah_ext_api::declarations!("width");

impl Functions for Natives {
    fn mb_strwidth(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<i64> {
        Ok(width(&Encoding::argument(cx, 2, encoding)?.decode(string)))
    }

    fn mb_strimwidth(
        cx: &mut Context,
        string: &Str,
        start: i64,
        mut limit: i64,
        marker: &Str,
        encoding: Option<&Str>,
    ) -> Result<Str> {
        let encoding = Encoding::argument(cx, 5, encoding)?;
        let text = encoding.decode(string);
        let text = text.slice(text.position(start).ok_or_else(|| cx.argument_error(2, "is out of range"))?..);
        let full_width = width(&text);
        if limit < 0 {
            cx.report(Level::DEPRECATED, "passing a negative integer to argument #3 ($width) is deprecated")?;
            limit += full_width;
        }
        if limit < 0 {
            return Err(cx.argument_error(3, "is out of range"));
        }
        if full_width <= limit {
            return Ok(if start == 0 && !text.contains(&INVALID) { string.clone() } else { encoding.encode(cx, text) });
        }
        let mut room = limit - width(&encoding.decode(marker));
        if room <= 0 {
            return Ok(marker.clone());
        }
        let fitting = text.points().take_while(|&point| {
            room -= columns(point);
            room >= 0
        });
        let kept = encoding.encode(cx, text.slice(..skip(&text, fitting.count())));
        Ok(Str::concat(&[&kept, marker]))
    }
}

fn width(text: &Text) -> i64 {
    let (mut rest, mut extra) = (&**text, 0);
    // The first wide character starts with this byte, so the scan passes over most alphabets.
    while let Some(start) = find_byte_from(0xe1, rest) {
        rest = &rest[start..];
        while let Some((point, len)) = first_point(rest).filter(|&(_, len)| len > 2 || rest[0] == INVALID) {
            extra += columns(point) - 1;
            rest = &rest[len..];
        }
    }
    count(text) as i64 + extra
}

/// Where the first byte that is at least `least` is. Whole blocks are ruled out by their greatest byte.
fn find_byte_from(least: u8, bytes: &[u8]) -> Option<usize> {
    let clear = 16
        * bytes
            .as_chunks::<16>()
            .0
            .iter()
            .take_while(|block| block.iter().fold(0, |max, &byte| byte.max(max)) < least)
            .count();
    bytes[clear..].iter().position(|&byte| byte >= least).map(|at| clear + at)
}

#[inline]
fn columns(point: u32) -> i64 {
    match point {
        ..0x1100 => 1,
        0x3041..=0x3096 | 0x3099..=0x30ff | 0x4e00..=0x9fff | 0xac00..=0xd7a3 => 2,
        _ => {
            1 + i64::from(WIDE.get(WIDE.partition_point(|range| range.1 < point)).is_some_and(|range| range.0 <= point))
        }
    }
}

/// The ranges whose East Asian Width is W or F, in Unicode 17.
#[rustfmt::skip]
static WIDE: [(u32, u32); 123] = [
    (0x1100, 0x115f), (0x231a, 0x231b), (0x2329, 0x232a), (0x23e9, 0x23ec), (0x23f0, 0x23f0),
    (0x23f3, 0x23f3), (0x25fd, 0x25fe), (0x2614, 0x2615), (0x2630, 0x2637), (0x2648, 0x2653),
    (0x267f, 0x267f), (0x268a, 0x268f), (0x2693, 0x2693), (0x26a1, 0x26a1), (0x26aa, 0x26ab),
    (0x26bd, 0x26be), (0x26c4, 0x26c5), (0x26ce, 0x26ce), (0x26d4, 0x26d4), (0x26ea, 0x26ea),
    (0x26f2, 0x26f3), (0x26f5, 0x26f5), (0x26fa, 0x26fa), (0x26fd, 0x26fd), (0x2705, 0x2705),
    (0x270a, 0x270b), (0x2728, 0x2728), (0x274c, 0x274c), (0x274e, 0x274e), (0x2753, 0x2755),
    (0x2757, 0x2757), (0x2795, 0x2797), (0x27b0, 0x27b0), (0x27bf, 0x27bf), (0x2b1b, 0x2b1c),
    (0x2b50, 0x2b50), (0x2b55, 0x2b55), (0x2e80, 0x2e99), (0x2e9b, 0x2ef3), (0x2f00, 0x2fd5),
    (0x2ff0, 0x303e), (0x3041, 0x3096), (0x3099, 0x30ff), (0x3105, 0x312f), (0x3131, 0x318e),
    (0x3190, 0x31e5), (0x31ef, 0x321e), (0x3220, 0x3247), (0x3250, 0xa48c), (0xa490, 0xa4c6),
    (0xa960, 0xa97c), (0xac00, 0xd7a3), (0xf900, 0xfaff), (0xfe10, 0xfe19), (0xfe30, 0xfe52),
    (0xfe54, 0xfe66), (0xfe68, 0xfe6b), (0xff01, 0xff60), (0xffe0, 0xffe6), (0x16fe0, 0x16fe4),
    (0x16ff0, 0x16ff6), (0x17000, 0x18cd5), (0x18cff, 0x18d1e), (0x18d80, 0x18df2), (0x1aff0, 0x1aff3),
    (0x1aff5, 0x1affb), (0x1affd, 0x1affe), (0x1b000, 0x1b122), (0x1b132, 0x1b132), (0x1b150, 0x1b152),
    (0x1b155, 0x1b155), (0x1b164, 0x1b167), (0x1b170, 0x1b2fb), (0x1d300, 0x1d356), (0x1d360, 0x1d376),
    (0x1f004, 0x1f004), (0x1f0cf, 0x1f0cf), (0x1f18e, 0x1f18e), (0x1f191, 0x1f19a), (0x1f200, 0x1f202),
    (0x1f210, 0x1f23b), (0x1f240, 0x1f248), (0x1f250, 0x1f251), (0x1f260, 0x1f265), (0x1f300, 0x1f320),
    (0x1f32d, 0x1f335), (0x1f337, 0x1f37c), (0x1f37e, 0x1f393), (0x1f3a0, 0x1f3ca), (0x1f3cf, 0x1f3d3),
    (0x1f3e0, 0x1f3f0), (0x1f3f4, 0x1f3f4), (0x1f3f8, 0x1f43e), (0x1f440, 0x1f440), (0x1f442, 0x1f4fc),
    (0x1f4ff, 0x1f53d), (0x1f54b, 0x1f54e), (0x1f550, 0x1f567), (0x1f57a, 0x1f57a), (0x1f595, 0x1f596),
    (0x1f5a4, 0x1f5a4), (0x1f5fb, 0x1f64f), (0x1f680, 0x1f6c5), (0x1f6cc, 0x1f6cc), (0x1f6d0, 0x1f6d2),
    (0x1f6d5, 0x1f6d8), (0x1f6dc, 0x1f6df), (0x1f6eb, 0x1f6ec), (0x1f6f4, 0x1f6fc), (0x1f7e0, 0x1f7eb),
    (0x1f7f0, 0x1f7f0), (0x1f90c, 0x1f93a), (0x1f93c, 0x1f945), (0x1f947, 0x1f9ff), (0x1fa70, 0x1fa7c),
    (0x1fa80, 0x1fa8a), (0x1fa8e, 0x1fac6), (0x1fac8, 0x1fac8), (0x1facd, 0x1fadc), (0x1fadf, 0x1faea),
    (0x1faef, 0x1faf8), (0x20000, 0x2fffd), (0x30000, 0x3fffd),
];
