//! Formatted output.

use howdah_ext_api::linked::number::{Digits, write_float};
use howdah_ext_api::linked::{Array, Context, Level, Result, Str, StrBuf, Throw, Value, View, cat};

use crate::decimal::write_fixed;
use crate::find::find_byte;
use crate::rewrite::{LOWER_HEX, UPPER_HEX};

howdah_ext_api::declarations!("printf");

/// Widths, precisions and argument numbers stay below this.
const LIMIT: usize = i32::MAX as usize;
const MAX_FLOAT_PRECISION: usize = 53;

impl Functions for Natives {
    fn sprintf(cx: &mut Context, format: &Str, values: &[Value]) -> Result<Str> {
        render(cx, format, values)?.map_err(|needed| {
            cx.error("ArgumentCountError", cat!(needed + 1, " arguments are required, ", values.len() + 1, " given"))
        })
    }

    fn vsprintf(cx: &mut Context, format: &Str, values: &Array) -> Result<Str> {
        let list = if values.slots().len() == values.len() { values.clone() } else { values.values().collect() };
        render(cx, format, list.slots())?.map_err(|needed| {
            invalid(cx, cat!("The arguments array must contain ", needed, " items, ", list.len(), " given"))
        })
    }

    fn printf(cx: &mut Context, format: &Str, values: &[Value]) -> Result<i64> {
        Self::sprintf(cx, format, values).and_then(|text| print(cx, &text))
    }

    fn vprintf(cx: &mut Context, format: &Str, values: &Array) -> Result<i64> {
        Self::vsprintf(cx, format, values).and_then(|text| print(cx, &text))
    }
}

fn print(cx: &mut Context, text: &[u8]) -> Result<i64> {
    cx.echo(text).map(|()| text.len() as i64)
}

#[cold]
fn invalid(cx: &mut Context, message: impl AsRef<[u8]>) -> Throw {
    cx.throw_new("ValueError", message.as_ref())
}

/// The inner error is how many arguments the format needs, when that is more than there are.
fn render(cx: &mut Context, format: &[u8], values: &[Value]) -> Result<std::result::Result<Str, usize>> {
    /// A precision may cut a long string short, and so may the memory limit.
    const MAX_GUESS: usize = 1 << 16;
    let likely_len = |value: &Value| value.as_str().map_or(8, |text| text.len().min(MAX_GUESS));
    let mut out = StrBuf::with_capacity(format.len() + values.iter().map(likely_len).sum::<usize>());
    let mut parser = Parser { rest: format, values, next_value: 0, needed: 0 };
    while let Some(at) = find_byte(parser.rest, b'%') {
        out.extend(&parser.rest[..at]);
        parser.rest = &parser.rest[at + 1..];
        if parser.eat(b'%') {
            out.push(b'%');
        } else if parser.write_bare(&mut out).is_none()
            && let Some((spec, value)) = parser.specification(cx)?
        {
            let letter = parser.take().ok_or_else(|| invalid(cx, "Missing format specifier at end of string"))?;
            spec.write(cx, &mut out, letter, value)?;
            cx.check_limits()?;
        }
    }
    out.extend(parser.rest);
    Ok(if parser.needed > 0 { Err(parser.needed) } else { Ok(out.finish()) })
}

struct Parser<'a> {
    rest: &'a [u8],
    values: &'a [Value],
    next_value: usize,
    /// The highest number of an argument that was missing.
    needed: usize,
}

impl<'a> Parser<'a> {
    #[inline]
    fn take(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        self.rest.first() == Some(&byte) && self.take().is_some()
    }

    #[inline]
    fn number(&mut self) -> Option<usize> {
        let mut number = None;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            number = Some(LIMIT.min(10 * number.unwrap_or(0) + usize::from(digit - b'0')));
            self.rest = rest;
        }
        number
    }

    /// Reads `2$`, and gives the index that it names.
    #[inline]
    fn argument_index(&mut self, cx: &mut Context) -> Result<Option<usize>> {
        let start = self.rest;
        match self.number().filter(|_| self.eat(b'$')) {
            Some(number @ 1..LIMIT) => Ok(Some(number - 1)),
            None if !start.starts_with(b"$") => {
                self.rest = start;
                Ok(None)
            }
            _ => Err(invalid(cx, "Argument number specifier must be greater than zero and less than 2147483647")),
        }
    }

    #[inline]
    fn argument(&mut self, index: Option<usize>) -> Option<&'a Value> {
        let index = index.unwrap_or_else(|| {
            self.next_value += 1;
            self.next_value - 1
        });
        if index >= self.values.len() {
            self.needed = self.needed.max(index + 1);
        }
        self.values.get(index)
    }

    /// Does the usual conversion, which is a bare `%s` or `%d` of a value that needs no cast.
    #[inline(always)]
    fn write_bare(&mut self, out: &mut StrBuf) -> Option<()> {
        match (self.rest.first()?, self.values.get(self.next_value)?.view()) {
            (b's', View::Str(text)) => out.extend(text),
            (b's' | b'd', View::Int(number)) => out.push_int(number),
            _ => return None,
        }
        self.next_value += 1;
        self.take().map(drop)
    }

    /// Reads up to the conversion's letter. Gives nothing if an argument is missing.
    #[inline]
    fn specification(&mut self, cx: &mut Context) -> Result<Option<(Spec, &'a Value)>> {
        let mut spec =
            Spec { padding: b' ', is_left_aligned: false, shows_plus: false, width: 0, precision: Precision::Unset };
        let mut index = None;
        if !self.rest.first().is_some_and(u8::is_ascii_alphabetic) {
            index = self.argument_index(cx)?;
            self.flags(cx, &mut spec)?;
            let Some(width) = self.amount(cx, "Width", 0)? else { return Ok(None) };
            spec.width = cx.reserve(width as usize, 1)?;
            if self.eat(b'.') {
                let is_given = matches!(self.rest.first(), Some(b'*' | b'0'..=b'9'));
                let Some(precision) = self.amount(cx, "Precision", -1)? else { return Ok(None) };
                spec.precision = match usize::try_from(precision) {
                    Ok(digits) if is_given => Precision::Digits(digits),
                    Ok(_) => Precision::BarePoint,
                    Err(_) => Precision::Shortest,
                };
            }
        }
        self.eat(b'l');
        Ok(self.argument(index).map(|value| (spec, value)))
    }

    fn flags(&mut self, cx: &mut Context, spec: &mut Spec) -> Result {
        while let [flag @ (b' ' | b'0' | b'-' | b'+' | b'\''), rest @ ..] = self.rest {
            self.rest = rest;
            match flag {
                b'-' => spec.is_left_aligned = true,
                b'+' => spec.shows_plus = true,
                b'\'' => spec.padding = self.take().ok_or_else(|| invalid(cx, "Missing padding character"))?,
                _ => spec.padding = *flag,
            }
        }
        Ok(())
    }

    /// Reads a width or precision, which `*` takes from the arguments. Gives nothing if that one is missing.
    #[inline]
    fn amount(&mut self, cx: &mut Context, what: &str, minimum: i64) -> Result<Option<i64>> {
        let out_of_range =
            |cx: &mut Context, minimum: i64| invalid(cx, cat!(what, " must be between ", minimum, " and ", LIMIT));
        if !self.eat(b'*') {
            let amount = self.number().unwrap_or(0);
            return if amount < LIMIT { Ok(Some(amount as i64)) } else { Err(out_of_range(cx, 0)) };
        }
        let index = self.argument_index(cx)?;
        match self.argument(index).map(|value| value.unref().as_int()) {
            None => Ok(None),
            Some(None) => Err(invalid(cx, cat!(what, " must be an integer"))),
            Some(Some(amount)) if (minimum..=LIMIT as i64).contains(&amount) => Ok(Some(amount)),
            Some(Some(_)) => Err(out_of_range(cx, minimum)),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Precision {
    Unset,
    /// A point with no digits: zero for a float, but no limit for a string.
    BarePoint,
    Digits(usize),
    Shortest,
}

/// How to print one value.
#[derive(Clone, Copy)]
struct Spec {
    padding: u8,
    is_left_aligned: bool,
    shows_plus: bool,
    width: usize,
    precision: Precision,
}

impl Spec {
    #[inline]
    fn write(mut self, cx: &mut Context, out: &mut StrBuf, letter: u8, value: &Value) -> Result {
        if self.precision == Precision::Shortest && !b"gGhH".contains(&letter) {
            return Err(invalid(cx, "Precision -1 is only supported for %g, %G, %h and %H"));
        }
        let start = out.len();
        let mut has_sign = false;
        match letter {
            b's' => out.extend(self.truncate(&value.to_str(cx)?)),
            b'd' | b'u' => {
                let number = value.to_int(cx)?;
                has_sign = letter == b'd' && self.write_sign(out, number < 0);
                let magnitude = if letter == b'd' { number.unsigned_abs() } else { number as u64 };
                out.extend(itoa::Buffer::new().format(magnitude).as_bytes());
                // Zeros on the right would change the number.
                if self.is_left_aligned && self.padding == b'0' {
                    self.padding = b' ';
                }
            }
            b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'h' | b'H' => {
                let number = value.to_float(cx)?;
                let digits = self.float_digits(cx)?;
                if !number.is_finite() {
                    out.extend(name_of(number).as_bytes());
                    return Ok(());
                }
                let shows_negative_zero = b"gGhH".contains(&letter);
                has_sign = self.write_sign(out, number < 0.0 || (shows_negative_zero && number.is_sign_negative()));
                write_magnitude(out, number.abs(), letter, digits);
            }
            b'b' | b'o' | b'x' | b'X' => {
                let number = value.to_int(cx)?;
                // With any precision PHP prints no digits at all.
                if !matches!(self.precision, Precision::Digits(_)) {
                    write_bits(out, number as u64, letter);
                }
            }
            b'c' => return value.to_int(cx).map(|code| out.push(code as u8)),
            b'%' => {
                out.push(b'%');
                return Ok(());
            }
            _ => return Err(invalid(cx, cat!("Unknown format specifier \"", [letter], "\""))),
        }
        if out.len() - start < self.width {
            self.pad(out, start, has_sign);
        }
        Ok(())
    }

    #[inline]
    fn truncate(self, text: &[u8]) -> &[u8] {
        if let Precision::Digits(len) = self.precision { &text[..len.min(text.len())] } else { text }
    }

    #[inline]
    fn write_sign(self, out: &mut StrBuf, is_negative: bool) -> bool {
        let has_sign = is_negative || self.shows_plus;
        if has_sign {
            out.push(if is_negative { b'-' } else { b'+' });
        }
        has_sign
    }

    /// `None` asks for the fewest digits that identify the float.
    fn float_digits(self, cx: &mut Context) -> Result<Option<usize>> {
        Ok(match self.precision {
            Precision::Unset => Some(6),
            Precision::BarePoint => Some(0),
            Precision::Shortest => None,
            Precision::Digits(digits @ ..=MAX_FLOAT_PRECISION) => Some(digits),
            Precision::Digits(digits) => {
                let message =
                    cat!("Requested precision of ", digits, " digits was truncated to PHP maximum of 53 digits");
                cx.report(Level::NOTICE, message)?;
                Some(MAX_FLOAT_PRECISION)
            }
        })
    }

    /// Widens what was written from `start` on. Zeros go after a sign, other padding before it.
    fn pad(self, out: &mut StrBuf, start: usize, has_sign: bool) {
        let end = out.len();
        let missing = self.width - (end - start);
        out.fill(self.padding, missing);
        if !self.is_left_aligned {
            let start = start + usize::from(has_sign && self.padding == b'0');
            out.copy_within(start..end, start + missing);
            out[start..start + missing].fill(self.padding);
        }
    }
}

fn name_of(non_finite: f64) -> &'static str {
    match non_finite {
        f64::NEG_INFINITY => "-INF",
        f64::INFINITY => "INF",
        _ => "NaN",
    }
}

fn write_magnitude(out: &mut StrBuf, value: f64, letter: u8, digits: Option<usize>) {
    let start = out.len();
    match (letter.to_ascii_lowercase(), digits) {
        (b'f', Some(decimals)) => write_fixed(out, value, decimals),
        (b'e', Some(decimals)) => write_exponential(out, value, decimals),
        _ => write_float(out, value, digits.map_or(-1, |digits| digits.max(1) as i32)),
    }
    if matches!(letter, b'e' | b'g' | b'h') {
        out[start..].make_ascii_lowercase();
    }
}

fn write_exponential(out: &mut StrBuf, value: f64, decimals: usize) {
    let Digits { digits, point } = Digits::rounded(value, decimals + 1);
    out.push(digits[0]);
    if decimals > 0 {
        out.push(b'.');
        out.extend(&digits[1..]);
        out.fill(b'0', decimals + 1 - digits.len());
    }
    out.extend(if point > 0 { b"E+" } else { b"E-" });
    out.push_int((point - 1).abs().into());
}

fn write_bits(out: &mut StrBuf, number: u64, letter: u8) {
    let (bits, alphabet) = match letter {
        b'b' => (1, LOWER_HEX),
        b'o' => (3, LOWER_HEX),
        b'x' => (4, LOWER_HEX),
        _ => (4, UPPER_HEX),
    };
    for place in (0..=number.checked_ilog2().unwrap_or(0) / bits).rev() {
        out.push(alphabet[(number >> (place * bits)) as usize & ((1 << bits) - 1)]);
    }
}
