//! Rows in their wire format, and the data in them.

use std::borrow::Cow;
use std::fmt::Write;

use mysql_common::constants::ColumnType::*;
use mysql_common::io::ParseBuf;

use super::{Column, ColumnFlags};

/// Stands for null in a row of text.
const NULL: u8 = 0xfb;
/// The `decimals` of a column from which on their number is not fixed.
const FLOATING: u8 = 31;

/// The packets of some rows, end to end.
#[derive(Default)]
pub struct Rows {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Rows {
    pub(super) fn push(&mut self, packet: &[u8]) {
        self.bytes.extend_from_slice(packet);
        self.ends.push(self.bytes.len());
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The memory that they take.
    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&self.ends[..])
    }

    pub fn get(&self, index: usize) -> Option<&[u8]> {
        let end = *self.ends.get(index)?;
        Some(&self.bytes[index.checked_sub(1).map_or(0, |previous| self.ends[previous])..end])
    }
}

/// One column of one row.
pub enum Datum<'a> {
    Null,
    Int(i64),
    Float(f64),
    Text(Cow<'a, [u8]>),
}

impl From<String> for Datum<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into_bytes().into())
    }
}

impl Datum<'_> {
    /// What does not fit an `i64` becomes its digits.
    fn unsigned(number: u64) -> Self {
        i64::try_from(number).map_or_else(|_| number.to_string().into(), Self::Int)
    }
}

/// How rows are sent, and what is made of their numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    /// The reply to a query, with numbers left as text.
    Text,
    /// The reply to a query, with numbers converted.
    TypedText,
    /// The reply to a prepared statement.
    Binary,
}

impl Encoding {
    /// Adds a datum for each column, unless the row is malformed.
    #[inline]
    pub fn decode<'a>(self, row: &'a [u8], columns: &[Column], mut add: impl FnMut(Datum<'a>)) -> Option<()> {
        let mut row = ParseBuf(row);
        if self == Self::Binary {
            // A byte and two bits come before the bit of each column that is null.
            let nulls = &row.checked_eat(1 + (columns.len() + 2).div_ceil(8))?[1..];
            for (column, bit) in columns.iter().zip(2..) {
                add(if nulls[bit / 8] >> (bit % 8) & 1 == 1 { Datum::Null } else { binary(&mut row, column)? });
            }
            return Some(());
        }
        for column in columns {
            add(match row.0.split_first()? {
                (&NULL, rest) => {
                    row.0 = rest;
                    Datum::Null
                }
                _ => self.text(row.checked_eat_lenenc_str()?, column),
            });
        }
        Some(())
    }

    #[inline]
    fn text<'a>(self, text: &'a [u8], column: &Column) -> Datum<'a> {
        let digits = || str::from_utf8(text).ok();
        let converted = match column.kind {
            MYSQL_TYPE_BIT if self == Self::Text => Some(bits(text).to_string().into()),
            _ if self == Self::Text => None,
            MYSQL_TYPE_BIT => Some(Datum::unsigned(bits(text))),
            MYSQL_TYPE_FLOAT | MYSQL_TYPE_DOUBLE => digits().and_then(|digits| digits.parse().ok()).map(Datum::Float),
            _ if column.flags.contains(ColumnFlags::ZEROFILL_FLAG) => None,
            MYSQL_TYPE_TINY | MYSQL_TYPE_SHORT | MYSQL_TYPE_INT24 | MYSQL_TYPE_LONG | MYSQL_TYPE_LONGLONG => {
                digits().and_then(|digits| digits.parse().ok()).map(Datum::Int)
            }
            _ => None,
        };
        converted.unwrap_or(Datum::Text(text.into()))
    }
}

fn bits(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn binary<'a>(row: &mut ParseBuf<'a>, column: &Column) -> Option<Datum<'a>> {
    Some(match column.kind {
        MYSQL_TYPE_NULL => Datum::Null,
        MYSQL_TYPE_TINY => integer(row.checked_eat(1)?, column),
        MYSQL_TYPE_SHORT | MYSQL_TYPE_YEAR => integer(row.checked_eat(2)?, column),
        MYSQL_TYPE_INT24 | MYSQL_TYPE_LONG => integer(row.checked_eat(4)?, column),
        MYSQL_TYPE_LONGLONG => integer(row.checked_eat(8)?, column),
        MYSQL_TYPE_FLOAT => Datum::Float(widen(f32::from_bits(row.checked_eat_u32_le()?), column.decimals)),
        MYSQL_TYPE_DOUBLE => Datum::Float(f64::from_bits(row.checked_eat_u64_le()?)),
        MYSQL_TYPE_BIT => Datum::unsigned(bits(row.checked_eat_lenenc_str()?)),
        MYSQL_TYPE_DATE | MYSQL_TYPE_NEWDATE | MYSQL_TYPE_DATETIME | MYSQL_TYPE_TIMESTAMP => {
            date(padded(row.checked_eat_lenenc_str()?)?, column).into()
        }
        MYSQL_TYPE_TIME => time(padded(row.checked_eat_lenenc_str()?)?, column).into(),
        _ => Datum::Text(row.checked_eat_lenenc_str()?.into()),
    })
}

/// The server leaves off the zeros at the end of a date or a time.
fn padded<const N: usize>(bytes: &[u8]) -> Option<[u8; N]> {
    let mut whole = [0; N];
    whole.get_mut(..bytes.len())?.copy_from_slice(bytes);
    Some(whole)
}

fn integer<'a>(bytes: &[u8], column: &Column) -> Datum<'a> {
    let number = u64::from_le_bytes(padded(bytes).unwrap_or_default());
    if column.flags.contains(ColumnFlags::ZEROFILL_FLAG) {
        format!("{number:0width$}", width = column.length.min(255) as usize).into()
    } else if column.flags.contains(ColumnFlags::UNSIGNED_FLAG) {
        Datum::unsigned(number)
    } else {
        let unused = 64 - 8 * bytes.len();
        Datum::Int((number << unused).cast_signed() >> unused)
    }
}

/// Goes through the digits that a query would have given, so that 0.1 does not become 0.10000000149.
fn widen(number: f32, decimals: u8) -> f64 {
    let digits = if decimals < FLOATING { format!("{number:.*}", decimals.into()) } else { format!("{number:.5e}") };
    digits.parse().unwrap_or(number.into())
}

fn date([low, high, month, day, hour, minute, second, micros @ ..]: [u8; 11], column: &Column) -> String {
    let mut text = String::with_capacity(26);
    _ = write!(text, "{:04}-{month:02}-{day:02}", u16::from_le_bytes([low, high]));
    if matches!(column.kind, MYSQL_TYPE_DATETIME | MYSQL_TYPE_TIMESTAMP) {
        text.push(' ');
        write_clock(&mut text, (hour.into(), minute, second), micros, column.decimals);
    }
    text
}

fn time([sign, a, b, c, d, hour, minute, second, micros @ ..]: [u8; 12], column: &Column) -> String {
    let mut text = String::from(if sign == 0 { "" } else { "-" });
    let hours = u64::from(u32::from_le_bytes([a, b, c, d])) * 24 + u64::from(hour);
    write_clock(&mut text, (hours, minute, second), micros, column.decimals);
    text
}

fn write_clock(text: &mut String, (hour, minute, second): (u64, u8, u8), micros: [u8; 4], decimals: u8) {
    _ = write!(text, "{hour:02}:{minute:02}:{second:02}");
    if let 1..=6 = decimals {
        let fraction = u32::from_le_bytes(micros) / 10_u32.pow(6 - u32::from(decimals));
        _ = write!(text, ".{fraction:0width$}", width = decimals.into());
    }
}
