//! A recursive-descent parser that builds values as it goes.

use howdah_ext_api::linked::*;

use crate::error::{Error, Outcome, Stop};
use crate::flags::Flags;
use crate::scan::{first_char, plain_len};
use crate::unescape::read_string;

/// The native stack is checked at every so many levels.
const STACK_CHECK_INTERVAL: i64 = 16;

pub(crate) fn decode(cx: &mut Context, json: &[u8], flags: Flags, max_depth: i64) -> Outcome<Value> {
    Decoder::<true>::document(cx, json, flags, max_depth)
}

pub(crate) fn validate(cx: &mut Context, json: &[u8], flags: Flags, max_depth: i64) -> Outcome {
    Decoder::<false>::document(cx, json, flags | Flags::OBJECT_AS_ARRAY, max_depth).map(drop)
}

/// Unless it `BUILDS`, it only checks, and keeps no strings or elements.
struct Decoder<'a, const BUILDS: bool> {
    cx: &'a mut Context,
    rest: &'a [u8],
    flags: Flags,
    depth: i64,
    max_depth: i64,
    /// The length of the last small array or object at each depth, as a guess at the next one's.
    recent_lens: [u8; 16],
    std_class: Option<Class>,
}

impl<'a, const BUILDS: bool> Decoder<'a, BUILDS> {
    fn document(cx: &'a mut Context, json: &'a [u8], flags: Flags, max_depth: i64) -> Outcome<Value> {
        let mut decoder = Self { cx, rest: json, flags, depth: 0, max_depth, recent_lens: [4; 16], std_class: None };
        let value = decoder.value()?;
        if decoder.peek().is_none() { Ok(value) } else { Err(decoder.unexpected()) }
    }

    /// The next byte that is not white space.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        while let [b' ' | b'\t' | b'\n' | b'\r', rest @ ..] = self.rest {
            self.rest = rest;
        }
        self.rest.first().copied()
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    /// The error for the next token. What is wrong with the token itself comes before its being out of place.
    #[cold]
    fn unexpected(&mut self) -> Stop {
        Stop::Error(match self.rest {
            [..0x20, ..] => Error::ControlCharacter,
            [b'"', contents @ ..] => read_string(contents, self.flags).err().unwrap_or(Error::Syntax),
            [0x80..=0xff, ..] if first_char(self.rest).is_none() => Error::Utf8,
            _ => Error::Syntax,
        })
    }

    #[inline(always)]
    fn value(&mut self) -> Outcome<Value> {
        match self.peek() {
            Some(b'"') => self.string(|_, text| Ok(if BUILDS { text.into() } else { Value::NULL })),
            Some(b'-' | b'0'..=b'9') => self.number(),
            Some(b'{') => self.object(),
            Some(b'[') => self.list(),
            Some(b't') => self.word(b"true", Value::TRUE),
            Some(b'f') => self.word(b"false", Value::FALSE),
            Some(b'n') => self.word(b"null", Value::NULL),
            _ => Err(self.unexpected()),
        }
    }

    #[inline]
    fn word<const N: usize>(&mut self, word: &[u8; N], value: Value) -> Outcome<Value> {
        self.rest = self.rest.strip_prefix(word).ok_or(Error::Syntax)?;
        Ok(value)
    }

    /// Reads from an opening quote, and lends the contents to `then`. Most strings need no copy for that.
    #[inline(always)]
    fn string<T>(&mut self, then: impl FnOnce(&mut Self, &[u8]) -> Outcome<T>) -> Outcome<T> {
        let (text, unescaped);
        (text, self.rest) = match self.rest[1..].split_at(plain_len(&self.rest[1..], *b"\"\\")) {
            (plain, [b'"', rest @ ..]) => (plain, rest),
            _ => {
                unescaped = read_string(&self.rest[1..], self.flags)?;
                (&*unescaped.0, unescaped.1)
            }
        };
        then(self, text)
    }

    #[inline]
    fn number(&mut self) -> Outcome<Value> {
        /// No integer of this many digits overflows.
        const SAFE_DIGITS: usize = 18;
        let (text, start) = (self.rest, usize::from(self.rest[0] == b'-'));
        let (mut end, mut magnitude) = (start, 0i64);
        while let Some(digit @ b'0'..=b'9') = text.get(end) {
            magnitude = magnitude.wrapping_mul(10).wrapping_add((digit - b'0').into());
            end += 1;
        }
        if end == start || (text[start] == b'0' && end > start + 1) {
            return Err(Error::Syntax.into());
        }
        if end - start > SAFE_DIGITS || matches!(text.get(end), Some(b'.' | b'e' | b'E')) {
            return self.long_number(end);
        }
        self.rest = &text[end..];
        Ok(Value::int(if start == 0 { magnitude } else { -magnitude }))
    }

    /// Reads a float or a large integer, whose whole part is known to end at `whole_end`.
    fn long_number(&mut self, whole_end: usize) -> Outcome<Value> {
        let text = self.rest;
        let after_digits = |start: usize| match text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count() {
            0 => Err(Error::Syntax),
            count => Ok(start + count),
        };
        let mut end = if text.get(whole_end) == Some(&b'.') { after_digits(whole_end + 1)? } else { whole_end };
        if matches!(text.get(end), Some(b'e' | b'E')) {
            end = after_digits(end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-'))))?;
        }
        self.rest = &text[end..];
        let text = std::str::from_utf8(&text[..end]).map_err(|_| Error::Syntax)?;
        if end == whole_end {
            match text.parse() {
                Ok(integer) => return Ok(Value::int(integer)),
                Err(_) if self.flags.contains(Flags::BIGINT_AS_STRING) => return Ok(text.into()),
                Err(_) => {}
            }
        }
        Ok(Value::float(text.parse().map_err(|_| Error::Syntax)?))
    }

    /// Reads from an opening bracket to `closer`, calling `element` for what the commas separate.
    #[inline(always)]
    fn elements(&mut self, closer: u8, mut element: impl FnMut(&mut Self, &mut Array) -> Outcome) -> Outcome<Array> {
        self.rest = &self.rest[1..];
        if self.depth + 1 >= self.max_depth {
            return Err(Error::Depth.into());
        }
        let mut array = Array::new();
        if !matches!(self.peek(), Some(b']' | b'}')) {
            let level = self.depth as usize % self.recent_lens.len();
            self.depth += 1;
            if self.depth % STACK_CHECK_INTERVAL == 0 {
                self.cx.check_stack()?;
            }
            if BUILDS {
                self.cx.check_limits()?;
                array = Array::with_capacity(self.recent_lens[level].into());
            }
            loop {
                element(self, &mut array)?;
                if !self.eat(b',') {
                    break;
                }
            }
            self.recent_lens[level] = array.len().min(32) as u8;
            self.depth -= 1;
        }
        match self.eat(closer) {
            true => Ok(array),
            false if matches!(self.peek(), Some(b']' | b'}')) => Err(Error::StateMismatch.into()),
            false => Err(self.unexpected()),
        }
    }

    #[inline(never)]
    fn list(&mut self) -> Outcome<Value> {
        let list = self.elements(b']', |this, list| {
            let value = this.value()?;
            if BUILDS {
                list.push(value);
            }
            Ok(())
        });
        list.map(Value::from)
    }

    #[inline(never)]
    fn object(&mut self) -> Outcome<Value> {
        let members = self.elements(b'}', |this, members| match this.peek() {
            Some(b'"') => this.string(|this, name| this.member(members, name)),
            _ => Err(this.unexpected()),
        })?;
        if self.flags.contains(Flags::OBJECT_AS_ARRAY) {
            return Ok(members.into());
        }
        let class = self.std_class.map_or_else(|| self.cx.class("stdClass"), Ok)?;
        self.std_class = Some(class);
        let object = self.cx.instantiate(class)?;
        object.replace_dynamic_properties((!members.is_empty()).then_some(members));
        Ok(object.into())
    }

    /// Reads what follows a member's name.
    #[inline(always)]
    fn member(&mut self, members: &mut Array, name: &[u8]) -> Outcome {
        if !self.eat(b':') {
            return Err(self.unexpected());
        }
        let value = self.value()?;
        let key = match name {
            _ if !BUILDS => return Ok(()),
            _ if self.flags.contains(Flags::OBJECT_AS_ARRAY) => name.into(),
            [0, ..] => return Err(Error::InvalidPropertyName.into()),
            _ => Key::Bytes(name),
        };
        members.data_field(key).replace(value);
        Ok(())
    }
}
