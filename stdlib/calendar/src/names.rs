//! The names of days and months, and Jewish dates in Hebrew letters, encoded in ISO 8859-8.

use howdah_ext_api::linked::cat;

use crate::calendar::{Calendar, Date};
use crate::jewish;

pub const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

const WESTERN: &str = "January,February,March,April,May,June,July,August,September,October,November,December";
const JEWISH: &str = "Tishri,Heshvan,Kislev,Tevet,Shevat,Adar I,Adar II,Nisan,Iyyar,Sivan,Tammuz,Av,Elul";
const FRENCH: &str = "Vendemiaire,Brumaire,Frimaire,Nivose,Pluviose,Ventose,Germinal,Floreal,Prairial,Messidor,\
    Thermidor,Fructidor,Extra";

const HEBREW_MONTHS: [&[u8]; 13] = [
    b"\xfa\xf9\xf8\xe9",
    b"\xe7\xf9\xe5\xef",
    b"\xeb\xf1\xec\xe5",
    b"\xe8\xe1\xfa",
    b"\xf9\xe1\xe8",
    b"\xe0\xe3\xf8 \xe0'",
    b"\xe0\xe3\xf8 \xe1'",
    b"\xf0\xe9\xf1\xef",
    b"\xe0\xe9\xe9\xf8",
    b"\xf1\xe9\xe5\xef",
    b"\xfa\xee\xe5\xe6",
    b"\xe0\xe1",
    b"\xe0\xec\xe5\xec",
];
/// The letters for 1 to 9, 10 to 90, and 100 to 400.
const NUMERALS: &[u8] = b"\xe0\xe1\xe2\xe3\xe4\xe5\xe6\xe7\xe8\xe9\xeb\xec\xee\xf0\xf1\xf2\xf4\xf6\xf7\xf8\xf9\xfa";
const THOUSANDS: &[u8] = b" \xe0\xec\xf4\xe9\xed ";

const ADD_ALAFIM_GERESH: i64 = 2;
const ADD_ALAFIM: i64 = 4;
const ADD_GERESHAYIM: i64 = 8;

fn is_only_adar(date: Date) -> bool {
    date.month == 7 && !jewish::is_leap(date.year)
}

impl Calendar {
    pub fn name(self) -> &'static str {
        ["Gregorian", "Julian", "Jewish", "French"][self as usize]
    }

    pub fn month_names(self, is_short: bool) -> impl Iterator<Item = &'static str> {
        let names = [WESTERN, WESTERN, JEWISH, FRENCH][self as usize];
        names.split(',').map(move |name| if is_short && names == WESTERN { &name[..3] } else { name })
    }

    pub fn month_name(self, date: Date, is_short: bool) -> &'static str {
        match usize::try_from(date.month - 1) {
            _ if self == Self::Jewish && is_only_adar(date) => "Adar",
            index => index.ok().and_then(|index| self.month_names(is_short).nth(index)).unwrap_or_default(),
        }
    }
}

/// A number from 1 to 9,999.
fn hebrew_number(number: usize, flags: i64) -> Vec<u8> {
    let mut thousands = Vec::new();
    if number >= 1000 {
        thousands.push(NUMERALS[number / 1000 - 1]);
        thousands.extend((flags & ADD_ALAFIM_GERESH != 0).then_some(b'\''));
        thousands.extend(if flags & ADD_ALAFIM != 0 { THOUSANDS } else { b"" });
    }
    let (hundreds, rest) = (number % 1000 / 100, number % 100);
    // 15 and 16 are written as 9 and 6 or 7.
    let last = if matches!(rest, 15 | 16) { [(0, 9), (0, rest - 9)] } else { [(9, rest / 10), (0, rest % 10)] };
    let digits = std::iter::repeat_n((18, 4), hundreds / 4).chain([(18, hundreds % 4)]).chain(last);
    let mut letters: Vec<u8> =
        digits.filter(|digit| digit.1 > 0).map(|(row, digit)| NUMERALS[row + digit - 1]).collect();
    match letters.len() {
        count if count == 0 || flags & ADD_GERESHAYIM == 0 => {}
        1 => letters.push(b'\''),
        count => letters.insert(count - 1, b'"'),
    }
    cat!(thousands, letters)
}

/// A date in the years 1 to 9,999.
pub fn hebrew_date(date: Date, flags: i64) -> Vec<u8> {
    let month = HEBREW_MONTHS[date.month as usize - 1];
    let month = if is_only_adar(date) { &month[..3] } else { month };
    cat!(hebrew_number(date.day as usize, flags), " ", month, " ", hebrew_number(date.year as usize, flags))
}
