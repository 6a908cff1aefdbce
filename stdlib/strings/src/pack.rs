//! Binary records.

use howdah_ext_api::linked::{Array, Context, Result, Str, StrBuf, Throw, Value, cat};

use crate::byte_set::digit_span;
use crate::find::find_byte;
use crate::rewrite::{LOWER_HEX, hex_value};

howdah_ext_api::declarations!("pack");

/// Counts and lengths are C's `int` to PHP.
const MAX_COUNT: usize = i32::MAX as usize;

impl Functions for Natives {
    fn pack(cx: &mut Context, format: &Str, values: &[Value]) -> Result<Str> {
        let mut packer = Packer { out: StrBuf::new(), values };
        let mut format = format.as_bytes();
        while let Some(&code) = format.split_off_first() {
            packer.field(cx, code, read_count(&mut format))?;
        }
        if !packer.values.is_empty() {
            cx.warn(cat!(packer.values.len(), " arguments unused"))?;
        }
        Ok(packer.out.finish())
    }

    fn unpack(cx: &mut Context, format: &Str, string: &Str, offset: i64) -> Result<Option<Array>> {
        let data = usize::try_from(offset).ok().and_then(|offset| string.get(offset..));
        let data = data.ok_or_else(|| cx.argument_error(3, "must be contained in argument #2 ($data)"))?;
        let mut unpacker = Unpacker { data, position: 0, fields: Array::new() };
        let mut format = format.as_bytes();
        while let Some(&code) = format.split_off_first() {
            let count = read_count(&mut format);
            let (name, rest) = format.split_at(find_byte(format, b'/').unwrap_or(format.len()));
            format = rest.get(1..).unwrap_or_default();
            if let Err(problem) = unpacker.field(cx, code, count, name)? {
                return warn(cx, code, problem).map(|()| None);
            }
        }
        Ok(Some(unpacker.fields))
    }
}

/// The count after a code: one if there is none, and `None` for `*`.
fn read_count(format: &mut &[u8]) -> Option<usize> {
    if let Some(rest) = format.strip_prefix(b"*") {
        *format = rest;
        return None;
    }
    let digits = format.split_off(..digit_span(format))?;
    let append = |count: usize, digit: &u8| count.saturating_mul(10).saturating_add((digit - b'0').into());
    Some(if digits.is_empty() { 1 } else { digits.iter().fold(0, append) })
}

fn warn(cx: &mut Context, code: u8, problem: impl AsRef<[u8]>) -> Result {
    cx.warn(cat!("Type ", [code], ": ", problem.as_ref()))
}

fn refuse(cx: &mut Context, code: u8, problem: &str) -> Throw {
    cx.error("ValueError", cat!("Type ", [code], ": ", problem))
}

/// The count for a code that moves about, for which `*` means nothing.
fn distance(cx: &mut Context, code: u8, count: Option<usize>) -> Result<usize> {
    count.map_or_else(|| warn(cx, code, "'*' ignored").map(|()| 1), Ok)
}

/// How far up its byte the hexadecimal digit at an index lies.
fn nibble_shift(code: u8, index: usize) -> u8 {
    if (code == b'H') == index.is_multiple_of(2) { 4 } else { 0 }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Signed,
    Unsigned,
    Float,
}

/// How a number is laid out.
#[derive(Clone, Copy)]
struct Layout {
    kind: Kind,
    size: usize,
    is_big_endian: bool,
}

impl Layout {
    fn of(code: u8) -> Option<Self> {
        let size = match code {
            b'c' | b'C' => 1,
            b's' | b'S' | b'n' | b'v' => 2,
            b'i' | b'I' | b'l' | b'L' | b'N' | b'V' | b'f' | b'g' | b'G' => 4,
            b'q' | b'Q' | b'J' | b'P' | b'd' | b'e' | b'E' => 8,
            _ => return None,
        };
        let kind = match code {
            b'c' | b's' | b'i' | b'l' | b'q' => Kind::Signed,
            b'f' | b'g' | b'G' | b'd' | b'e' | b'E' => Kind::Float,
            _ => Kind::Unsigned,
        };
        let is_big_endian = match code {
            b'n' | b'N' | b'J' | b'G' | b'E' => true,
            b'v' | b'V' | b'P' | b'g' | b'e' => false,
            _ => cfg!(target_endian = "big"),
        };
        Some(Self { kind, size, is_big_endian })
    }

    fn write(self, cx: &mut Context, out: &mut StrBuf, value: &Value) -> Result {
        let bits = match (self.kind, self.size) {
            (Kind::Float, 4) => (value.to_float(cx)? as f32).to_bits().into(),
            (Kind::Float, _) => value.to_float(cx)?.to_bits(),
            _ => value.to_int(cx)? as u64,
        };
        if self.is_big_endian {
            out.extend(&bits.to_be_bytes()[8 - self.size..]);
        } else {
            out.extend(&bits.to_le_bytes()[..self.size]);
        }
        Ok(())
    }

    fn read(self, bytes: &[u8]) -> Value {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) };
        let spare_bits = 64 - 8 * self.size;
        match (self.kind, self.size) {
            (Kind::Float, 4) => f64::from(f32::from_bits(bits as u32)).into(),
            (Kind::Float, _) => f64::from_bits(bits).into(),
            (Kind::Signed, _) => ((bits << spare_bits) as i64 >> spare_bits).into(),
            (Kind::Unsigned, _) => (bits as i64).into(),
        }
    }
}

struct Packer<'a> {
    out: StrBuf,
    /// Those not yet used.
    values: &'a [Value],
}

impl Packer<'_> {
    fn field(&mut self, cx: &mut Context, code: u8, count: Option<usize>) -> Result {
        if let Some(layout) = Layout::of(code) {
            let values = self.values.split_off(..count.unwrap_or(self.values.len()));
            let values = values.ok_or_else(|| refuse(cx, code, "too few arguments"))?;
            return values.iter().try_for_each(|value| layout.write(cx, &mut self.out, value));
        }
        let start = self.out.len();
        let end = match code {
            b'a' | b'A' | b'Z' | b'h' | b'H' => {
                let text = self
                    .values
                    .split_off_first()
                    .ok_or_else(|| refuse(cx, code, "not enough arguments"))?
                    .to_str(cx)?;
                let terminator = usize::from(code == b'Z');
                let count = count.unwrap_or(text.len() + terminator);
                if matches!(code, b'h' | b'H') {
                    return self.hexadecimal(cx, code, count, &text);
                }
                self.out.extend(&text[..text.len().min(count.saturating_sub(terminator))]);
                start.saturating_add(count)
            }
            b'x' => start.saturating_add(distance(cx, code, count)?),
            b'X' => match start.checked_sub(distance(cx, code, count)?) {
                Some(end) => end,
                None => warn(cx, code, "outside of string").map(|()| 0)?,
            },
            b'@' => distance(cx, code, count)?,
            _ => return Err(refuse(cx, code, "unknown format code")),
        };
        if end > MAX_COUNT {
            return Err(refuse(cx, code, "integer overflow in format string"));
        }
        self.out.truncate(end);
        self.out.fill(if code == b'A' { b' ' } else { 0 }, cx.reserve(end - self.out.len(), 1)?);
        Ok(())
    }

    fn hexadecimal(&mut self, cx: &mut Context, code: u8, count: usize, digits: &[u8]) -> Result {
        if count > digits.len() {
            warn(cx, code, "not enough characters in string")?;
        }
        for pair in digits[..count.min(digits.len())].chunks(2) {
            let mut byte = 0;
            for (index, &digit) in pair.iter().enumerate() {
                match hex_value(digit) {
                    Some(value) => byte |= value << nibble_shift(code, index),
                    None => warn(cx, code, cat!("illegal hex digit ", [digit]))?,
                }
            }
            self.out.push(byte);
        }
        Ok(())
    }
}

/// The error is why unpacking has to stop.
type Outcome<T = ()> = std::result::Result<T, Vec<u8>>;

struct Unpacker<'a> {
    data: &'a [u8],
    position: usize,
    fields: Array,
}

impl<'a> Unpacker<'a> {
    fn field(&mut self, cx: &mut Context, code: u8, count: Option<usize>, name: &[u8]) -> Result<Outcome> {
        if count.is_some_and(|count| count > MAX_COUNT) {
            return Ok(Err(b"integer overflow".into()));
        }
        let target = match code {
            b'a' | b'A' | b'Z' | b'h' | b'H' => return Ok(self.text(code, count, name)),
            b'x' => return Ok((0..count.unwrap_or(self.remaining())).try_for_each(|_| self.take(1).map(drop))),
            b'X' => Some(self.position.saturating_sub(distance(cx, code, count)?)),
            // PHP does not move for `@0`.
            b'@' if count == Some(0) => Some(self.position),
            b'@' => count.filter(|&target| target <= self.data.len()),
            _ => {
                let layout =
                    Layout::of(code).ok_or_else(|| cx.error("ValueError", cat!("Invalid format type ", [code])))?;
                return Ok(self.numbers(layout, count, name));
            }
        };
        match target {
            Some(target) => self.position = target,
            None => warn(cx, code, "outside of string")?,
        }
        Ok(Ok(()))
    }

    fn remaining(&self) -> usize {
        self.data.len() - self.position
    }

    fn take(&mut self, len: usize) -> Outcome<&'a [u8]> {
        let bytes = self.data[self.position..].get(..len).ok_or_else(|| {
            let verb = if self.remaining() == 1 { " was" } else { " were" };
            cat!("not enough input values, need ", len, " values but only ", self.remaining(), verb, " provided")
        })?;
        self.position += len;
        Ok(bytes)
    }

    /// Without a name, or with a count, a field's number is part of its key.
    fn store(&mut self, name: &[u8], number: Option<usize>, value: Value) {
        match number {
            _ if name.is_empty() => self.fields.set(number.unwrap_or(1), value),
            Some(number) => self.fields.set(cat!(name, number).as_slice(), value),
            None => self.fields.set(name, value),
        }
    }

    fn numbers(&mut self, layout: Layout, count: Option<usize>, name: &[u8]) -> Outcome {
        for number in 1..=count.unwrap_or(self.remaining() / layout.size) {
            let value = layout.read(self.take(layout.size)?);
            self.store(name, (count != Some(1)).then_some(number), value);
        }
        Ok(())
    }

    fn text(&mut self, code: u8, count: Option<usize>, name: &[u8]) -> Outcome {
        let per_byte = if matches!(code, b'h' | b'H') { 2 } else { 1 };
        let count = count.unwrap_or(per_byte * self.remaining());
        let bytes = self.take(count.div_ceil(per_byte))?;
        let digit = |index: usize| LOWER_HEX[usize::from(bytes[index / 2] >> nibble_shift(code, index) & 15)];
        let value = match code {
            b'a' => bytes.into(),
            b'A' => {
                bytes[..bytes.iter().rposition(|byte| !b"\0 \t\r\n".contains(byte)).map_or(0, |last| last + 1)].into()
            }
            b'Z' => bytes[..find_byte(bytes, 0).unwrap_or(count)].into(),
            _ => (0..count).map(digit).collect::<Vec<_>>().into(),
        };
        self.store(name, None, value);
        Ok(())
    }
}
