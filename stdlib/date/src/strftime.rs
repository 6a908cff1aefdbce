//! `strftime`, as in the C locale.

use howdah_ext_api::linked::*;

use crate::format::{Formatter, write_padded};
use crate::moment::Moment;
use crate::zone::Zone;

howdah_ext_api::declarations!("strftime");

/// The format of `date` that means the same as a conversion.
fn equivalent(conversion: u8) -> Option<&'static str> {
    Some(match conversion {
        b'a' => "D",
        b'A' => "l",
        b'b' | b'h' => "M",
        b'B' => "F",
        b'd' => "d",
        b'D' | b'x' => "m/d/y",
        b'F' => "Y-m-d",
        b'G' => "o",
        b'H' => "H",
        b'I' => "h",
        b'm' => "m",
        b'M' => "i",
        b'n' => "\n",
        b'p' => "A",
        b'P' => "a",
        b'r' => "h:i:s A",
        b'R' => "H:i",
        b's' => "U",
        b'S' => "s",
        b't' => "\t",
        b'T' | b'X' => "H:i:s",
        b'u' => "N",
        b'V' => "W",
        b'w' => "w",
        b'y' => "y",
        b'Y' => "Y",
        b'z' => "O",
        b'Z' => "T",
        b'%' => "%",
        _ => return None,
    })
}

fn write(out: &mut StrBuf, formatter: &Formatter<'_>, format: &[u8]) {
    let (mut bytes, civil) = (format.iter().copied(), formatter.civil);
    let write_spaced = |out: &mut StrBuf, number: i64| {
        out.fill(b' ', usize::from(number < 10));
        out.push_int(number);
    };
    while let Some(byte) = bytes.next() {
        match if byte == b'%' { bytes.find(|modifier| !matches!(modifier, b'E' | b'O')) } else { None } {
            None => out.push(byte),
            Some(b'c') => write(out, formatter, b"%a %b %e %T %Y"),
            Some(b'C') => write_padded(out, civil.year.div_euclid(100), 2),
            Some(b'e') => write_spaced(out, civil.day),
            Some(b'g') => write_padded(out, civil.iso_week().0.rem_euclid(100), 2),
            Some(b'j') => write_padded(out, civil.day_of_year() + 1, 3),
            Some(b'k') => write_spaced(out, civil.hour),
            Some(b'l') => write_spaced(out, (civil.hour + 11) % 12 + 1),
            Some(b'U') => write_padded(out, (civil.day_of_year() + 7 - civil.weekday()) / 7, 2),
            Some(b'W') => write_padded(out, (civil.day_of_year() + 7 - (civil.weekday() + 6) % 7) / 7, 2),
            Some(conversion) => match equivalent(conversion) {
                Some(format) => formatter.write(out, format.as_bytes()),
                None => out.extend(&[b'%', conversion]),
            },
        }
    }
}

fn convert(format: &[u8], formatter: &Formatter<'_>) -> Option<Str> {
    let mut out = StrBuf::new();
    write(&mut out, formatter, format);
    Some(out.finish()).filter(|text| !text.is_empty())
}

impl Functions for Natives {
    fn strftime(cx: &mut Context, format: &Str, timestamp: Option<i64>) -> Result<Option<Str>> {
        Ok(convert(format, &Formatter::new(&Moment::at(timestamp, Zone::default_for(cx)))))
    }

    fn gmstrftime(_: &mut Context, format: &Str, timestamp: Option<i64>) -> Result<Option<Str>> {
        Ok(convert(format, &Formatter::new(&Moment::at(timestamp, Zone::UTC)).with_gmt()))
    }
}
