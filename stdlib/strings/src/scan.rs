//! `sscanf`: reading values out of a string by a format.

use howdah_ext_api::linked::{Array, Context, Result, Str, Throw, Value, cat};

use crate::byte_set::{ByteSet, digit_span, is_space, span};

howdah_ext_api::declarations!("scan");

/// The highest position that `%n$` may name when the values are returned.
const MAX_POSITION: usize = 255;

impl Functions for Natives {
    fn sscanf(cx: &mut Context, string: &Str, format: &Str, variables: &[Value]) -> Result<Value> {
        let before_nul = |bytes: &[u8]| span(bytes, |byte| byte != 0);
        let format = Format::parse(cx, &format[..before_nul(format)], variables.len())?;
        let mut scanner =
            Scanner { input: &string[..before_nul(string)], position: 0, conversions: 0, values: Vec::new() };
        let stop = format.steps.iter().try_for_each(|step| scanner.step(step));
        if matches!(stop, Err(Stop::EndOfInput)) && scanner.conversions == 0 {
            return Ok(if variables.is_empty() { Value::NULL } else { Value::int(-1) });
        }
        if variables.is_empty() {
            let mut results = Array::from_fn(None, format.slot_count, |_| Value::NULL);
            scanner.values.into_iter().for_each(|(slot, value)| results.set(slot, value));
            return Ok(results.into());
        }
        for (slot, value) in scanner.values {
            variables[slot].as_reference().map_or(Ok(()), |variable| cx.assign(variable, value))?;
        }
        Ok(scanner.conversions.into())
    }
}

enum Step {
    Space,
    Literal(u8),
    Field { conversion: Conversion, width: usize, slot: Option<usize> },
}

enum Conversion {
    /// How much has been read.
    Offset,
    /// Without a radix, the prefix decides.
    Integer {
        radix: Option<u32>,
    },
    Unsigned,
    Float,
    Word,
    Characters,
    Set(Box<ByteSet>),
}

fn invalid(cx: &mut Context, message: impl AsRef<[u8]>) -> Throw {
    cx.throw_new("ValueError", message.as_ref())
}

#[derive(Default)]
struct Format {
    steps: Vec<Step>,
    slot_count: usize,
    /// Whether fields name their slots, once one has shown it.
    is_positional: Option<bool>,
}

impl Format {
    fn parse(cx: &mut Context, mut text: &[u8], variable_count: usize) -> Result<Self> {
        let mut format = Self::default();
        while let Some(&byte) = text.split_off_first() {
            let step = match byte {
                b'%' if eat(&mut text, b"%") => Step::Literal(byte),
                b'%' => format.field(cx, &mut text, variable_count)?,
                _ if is_space(byte) => Step::Space,
                _ => Step::Literal(byte),
            };
            format.steps.push(step);
        }
        let mut uses = vec![0; format.slot_count.max(variable_count)];
        for step in &format.steps {
            if let Step::Field { slot: Some(slot), .. } = *step {
                uses[slot] += 1;
            }
        }
        match uses.into_iter().find(|&uses| uses > 1 || (uses == 0 && variable_count > 0)) {
            Some(0) => Err(invalid(cx, "Variable is not assigned by any conversion specifiers")),
            Some(_) => Err(invalid(cx, "Variable is assigned by multiple \"%n$\" conversion specifiers")),
            None => Ok(format),
        }
    }

    fn field(&mut self, cx: &mut Context, text: &mut &[u8], variable_count: usize) -> Result<Step> {
        let slot = if eat(text, b"*") { None } else { Some(self.slot(cx, text, variable_count)?) };
        let width = number(text);
        eat(text, b"lLh");
        let conversion = match text.split_off_first().copied() {
            Some(b'n') => Conversion::Offset,
            Some(b'd' | b'D') => Conversion::Integer { radix: Some(10) },
            Some(b'o') => Conversion::Integer { radix: Some(8) },
            Some(b'x' | b'X') => Conversion::Integer { radix: Some(16) },
            Some(b'i') => Conversion::Integer { radix: None },
            Some(b'u') => Conversion::Unsigned,
            Some(b'f' | b'e' | b'E' | b'g') => Conversion::Float,
            Some(b's') => Conversion::Word,
            Some(b'c') => Conversion::Characters,
            Some(b'[') => {
                Conversion::Set(parse_set(text).ok_or_else(|| invalid(cx, "Unmatched [ in format string"))?.into())
            }
            Some(other) => return Err(invalid(cx, cat!("Bad scan conversion character \"", [other], "\""))),
            None => return Err(invalid(cx, "Bad scan conversion character \"")),
        };
        Ok(Step::Field { conversion, width, slot })
    }

    fn slot(&mut self, cx: &mut Context, text: &mut &[u8], variable_count: usize) -> Result<usize> {
        let is_positional = matches!(digit_span(text), len @ 1.. if text.get(len) == Some(&b'$'));
        if *self.is_positional.get_or_insert(is_positional) != is_positional {
            return Err(invalid(cx, "cannot mix \"%\" and \"%n$\" conversion specifiers"));
        }
        let position = if is_positional { number(text) } else { self.slot_count + 1 };
        if is_positional {
            eat(text, b"$");
            if !(1..=if variable_count > 0 { variable_count } else { MAX_POSITION }).contains(&position) {
                return Err(invalid(cx, "\"%n$\" argument index out of range"));
            }
        } else if (1..position).contains(&variable_count) {
            return Err(invalid(cx, "Different numbers of variable names and field specifiers"));
        }
        self.slot_count = self.slot_count.max(position);
        Ok(position - 1)
    }
}

/// Takes the first byte, if it is one of these.
fn eat(text: &mut &[u8], any_of: &[u8]) -> bool {
    text.first().is_some_and(|byte| any_of.contains(byte)) && text.split_off_first().is_some()
}

fn number(text: &mut &[u8]) -> usize {
    let digits = text.split_off(..digit_span(text)).unwrap_or_default();
    digits.iter().fold(0, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()))
}

/// Reads what follows `[`. A `]` that comes first is a member.
fn parse_set(text: &mut &[u8]) -> Option<ByteSet> {
    let is_negated = eat(text, b"^");
    let mut members = text.split_off(..1 + text.get(1..)?.iter().position(|&byte| byte == b']')?)?;
    eat(text, b"]");
    let mut set = ByteSet::EMPTY;
    while let Some(&first) = members.split_off_first() {
        let last = if members.len() > 1 && eat(&mut members, b"-") { *members.split_off_first()? } else { first };
        set = set.with_range(first.min(last), first.max(last));
    }
    Some(if is_negated { set.complement() } else { set })
}

enum Stop {
    EndOfInput,
    Mismatch,
}

struct Scanner<'a> {
    input: &'a [u8],
    position: usize,
    conversions: usize,
    values: Vec<(usize, Value)>,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> std::result::Result<&'a [u8], Stop> {
        Some(&self.input[self.position..]).filter(|rest| !rest.is_empty()).ok_or(Stop::EndOfInput)
    }

    fn skip_space(&mut self) {
        self.position += span(&self.input[self.position..], is_space);
    }

    fn step(&mut self, step: &Step) -> std::result::Result<(), Stop> {
        match step {
            Step::Space => self.skip_space(),
            Step::Literal(byte) if self.rest()?[0] == *byte => self.position += 1,
            Step::Literal(_) => return Err(Stop::Mismatch),
            Step::Field { conversion, width, slot } => {
                let (value, len) = self.convert(conversion, *width)?;
                self.position += len;
                self.conversions += 1;
                self.values.extend(slot.map(|slot| (slot, value)));
            }
        }
        Ok(())
    }

    fn convert(&mut self, conversion: &Conversion, width: usize) -> std::result::Result<(Value, usize), Stop> {
        const MAX_NUMBER_LEN: usize = 63;
        let width = match conversion {
            Conversion::Offset => return Ok((self.position.into(), 0)),
            Conversion::Characters => width.max(1),
            _ if width == 0 => usize::MAX,
            _ => width,
        };
        if !matches!(conversion, Conversion::Characters | Conversion::Set(_)) {
            self.skip_space();
        }
        let rest = self.rest()?;
        let field = &rest[..width.min(rest.len())];
        let digits = &field[..MAX_NUMBER_LEN.min(field.len())];
        let text = |len: usize| (field[..len].into(), len);
        let converted = match conversion {
            Conversion::Integer { radix } => read_integer(digits, *radix)
                .map(|(number, len)| ((number.clamp(i64::MIN.into(), i64::MAX.into()) as i64).into(), len)),
            Conversion::Unsigned => read_integer(digits, Some(10)).map(|(number, len)| (unsigned(number), len)),
            Conversion::Float => read_float(digits),
            Conversion::Set(set) => Some(set.span(field)).filter(|&len| len > 0).map(text),
            _ => Some(text(span(field, |byte| !is_space(byte)))),
        };
        let is_cut_short = match conversion {
            Conversion::Set(_) => false,
            Conversion::Float => matches!(rest, [b'+' | b'-' | b'.']),
            _ => matches!(rest, [b'+' | b'-']),
        };
        converted.ok_or(if is_cut_short { Stop::EndOfInput } else { Stop::Mismatch })
    }
}

fn sign_len(text: &[u8]) -> usize {
    matches!(text, [b'+' | b'-', ..]).into()
}

fn read_integer(text: &[u8], radix: Option<u32>) -> Option<(i128, usize)> {
    let sign = sign_len(text);
    let (start, radix) = match (&text[sign..], radix) {
        ([b'0', b'x' | b'X', digit, ..], None | Some(16)) if sign == 0 && digit.is_ascii_hexdigit() => (2, 16),
        ([b'0', ..], None) => (sign, 8),
        _ => (sign, radix.unwrap_or(10)),
    };
    let digits = text[start..].iter().map_while(|&digit| char::from(digit).to_digit(radix));
    let end = start + digits.clone().count();
    let magnitude =
        digits.fold(0i128, |number, digit| number.saturating_mul(radix.into()).saturating_add(digit.into()));
    (end > start).then(|| (if text[0] == b'-' { -magnitude } else { magnitude }, end))
}

/// Wraps as `strtoul` does. What no integer can hold is given as a string.
fn unsigned(number: i128) -> Value {
    let number = if number.unsigned_abs() > u64::MAX.into() { u64::MAX } else { number as u64 };
    i64::try_from(number).map_or_else(|_| number.to_string().into(), Value::int)
}

fn read_float(text: &[u8]) -> Option<(Value, usize)> {
    let after_digits = |start: usize| start + digit_span(&text[start..]);
    let mut end = after_digits(sign_len(text));
    if text.get(end) == Some(&b'.') {
        end = after_digits(end + 1);
    }
    if let [b'e' | b'E', exponent @ ..] = &text[end..]
        && exponent.get(sign_len(exponent)).is_some_and(u8::is_ascii_digit)
    {
        end = after_digits(end + 1 + sign_len(exponent));
    }
    Some((str::from_utf8(&text[..end]).ok()?.parse::<f64>().ok()?.into(), end))
}
