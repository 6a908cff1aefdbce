//! The tokens of serialized data. A failure leaves the position at the offset that PHP reports.

use howdah_ext_api::linked::*;

pub(super) struct Scanner<'a> {
    pub(super) data: &'a [u8],
    pub(super) position: usize,
}

/// The value of a run of digits, unless it is too large.
fn magnitude(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0u64, |total, digit| total.checked_mul(10)?.checked_add((digit - b'0').into()))
}

fn digit_count(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// An integer as it was written.
pub(super) struct Integer {
    /// Saturated if it is out of range.
    pub(super) value: i64,
    pub(super) is_in_range: bool,
    /// How many bytes it takes, its sign included.
    len: usize,
    has_digits: bool,
}

impl Integer {
    #[inline(always)]
    pub(super) fn at_start_of(bytes: &[u8]) -> Self {
        const SAFE_DIGITS: usize = i64::MAX.ilog10() as usize;
        let (mut value, mut len) = (0, 0);
        while let Some(digit @ b'0'..=b'9') = bytes.get(len).filter(|_| len < SAFE_DIGITS) {
            (value, len) = (10 * value + i64::from(digit - b'0'), len + 1);
        }
        if (1..SAFE_DIGITS).contains(&len) {
            Self { value, is_in_range: true, len, has_digits: true }
        } else {
            let Self { value, is_in_range, len, has_digits } = Self::signed_or_long(bytes);
            Self { value, is_in_range, len, has_digits }
        }
    }

    fn signed_or_long(bytes: &[u8]) -> Self {
        let start = usize::from(matches!(bytes.first(), Some(b'+' | b'-')));
        let len = start + digit_count(&bytes[start..]);
        let magnitude = magnitude(&bytes[start..len]);
        let (exact, limit) = match bytes.first() {
            Some(b'-') => (magnitude.and_then(|magnitude| 0i64.checked_sub_unsigned(magnitude)), i64::MIN),
            _ => (magnitude.and_then(|magnitude| magnitude.try_into().ok()), i64::MAX),
        };
        Self { value: exact.unwrap_or(limit), is_in_range: exact.is_some(), len, has_digits: len > start }
    }
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.data.get(self.position..).unwrap_or_default()
    }

    /// Passes as much of `expected` as matches, and succeeds if that is all of it.
    #[inline(always)]
    pub(super) fn expect(&mut self, expected: &[u8]) -> Option<()> {
        let matched = self.rest().iter().zip(expected).take_while(|(found, expected)| found == expected).count();
        self.position += matched;
        (matched == expected.len()).then_some(())
    }

    /// Reads a whole `x:123` followed by `terminator`, or nothing.
    #[inline(always)]
    pub(super) fn signed(&mut self, terminator: &[u8]) -> Option<Integer> {
        let text = self.rest().get(1..)?.strip_prefix(b":")?;
        let integer = Integer::at_start_of(text);
        (integer.has_digits && text[integer.len..].starts_with(terminator)).then(|| {
            self.position += 2 + integer.len + terminator.len();
            integer
        })
    }

    /// As [`Scanner::signed`], with no sign.
    #[inline(always)]
    pub(super) fn unsigned(&mut self, terminator: &[u8]) -> Option<usize> {
        if self.rest().get(2)?.is_ascii_digit() { Some(self.signed(terminator)?.value as usize) } else { None }
    }

    /// Reads the count after a class name, in which no digits mean zero.
    pub(super) fn count(&mut self) -> i64 {
        let integer = Integer::at_start_of(self.rest());
        self.position += integer.len;
        integer.value
    }

    /// Reads `x:3:"abc"` and then `terminator`.
    #[inline(always)]
    pub(super) fn quoted(&mut self, terminator: u8) -> Option<&'a [u8]> {
        let start = self.position;
        let len = self.unsigned(b":\"")?;
        let Some(bytes) = self.rest().get(..len) else {
            self.position = start + 2;
            return None;
        };
        self.position += len;
        self.expect(&[b'"', terminator]).map(|()| bytes)
    }

    /// Reads the old `S:` format, in which `\5c` is one byte.
    pub(super) fn escaped(&mut self) -> Option<Str> {
        let start = self.position;
        let len = self.unsigned(b":\"")?;
        let (mut rest, mut string) = (self.rest(), StrBuf::new());
        self.position = start + if rest.len() < len { 2 } else { 0 };
        let nibble = |digit: &u8| char::from(*digit).to_digit(16);
        for _ in 0..len {
            let byte;
            (byte, rest) = match rest {
                [b'\\', high, low, rest @ ..] => ((nibble(high)? * 16 + nibble(low)?) as u8, rest),
                [] | [b'\\', ..] => return None,
                [byte, rest @ ..] => (*byte, rest),
            };
            string.push(byte);
        }
        self.position = self.data.len() - rest.len();
        self.expect(b"\";").map(|()| string.finish())
    }

    pub(super) fn float(&mut self) -> Option<f64> {
        let text = self.rest().strip_prefix(b"d:")?;
        let text = &text[..text.iter().position(|&byte| byte == b';')?];
        let value = match text {
            b"NAN" => f64::NAN,
            b"INF" => f64::INFINITY,
            b"-INF" => f64::NEG_INFINITY,
            [.., b'0'..=b'9' | b'.'] => std::str::from_utf8(text).ok()?.parse().ok()?,
            _ => return None,
        };
        self.position += text.len() + 3;
        Some(value)
    }
}
