//! PHP's dialect of comma-separated values.

use howdah_ext_api::linked::*;

use crate::handle::Handle;

howdah_ext_api::declarations!("csv");

/// The three characters that shape a record.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: u8,
    pub enclosure: u8,
    /// Stops the next byte from closing a field. Both bytes are kept.
    escape: Option<u8>,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { separator: b',', enclosure: b'"', escape: Some(b'\\') }
    }
}

impl Dialect {
    /// Checks three consecutive arguments, the first of which is at `position`.
    #[inline]
    pub fn checked(cx: &mut Context, position: usize, [separator, enclosure, escape]: [&Str; 3]) -> Result<Self> {
        let [separator] = **separator else { return Err(cx.argument_error(position, "must be a single character")) };
        let [enclosure] = **enclosure else {
            return Err(cx.argument_error(position + 1, "must be a single character"));
        };
        if escape.len() > 1 {
            return Err(cx.argument_error(position + 2, "must be empty or a single character"));
        }
        Ok(Self { separator, enclosure, escape: escape.first().copied() })
    }

    /// As [`Dialect::checked`], and leaving the last of them out is deprecated.
    pub fn from_arguments(cx: &mut Context, position: usize, arguments: [&Str; 3]) -> Result<Self> {
        let dialect = Self::checked(cx, position, arguments)?;
        if cx.argument_count() < position + 2 {
            let is_optional_method = cx.function_name().ends_with(b"csv") && cx.function_name().contains(&b':');
            let hint = if is_optional_method {
                ", as its default value will change, either explicitly or via SplFileObject::setCsvControl()"
            } else {
                " as its default value will change"
            };
            cx.report(Level::DEPRECATED, cat!("the $escape parameter must be provided", hint))?;
        }
        Ok(dialect)
    }

    pub fn to_strings(self) -> [Str; 3] {
        [Str::byte(self.separator), Str::byte(self.enclosure), Str::new(self.escape.as_slice())]
    }

    /// Splits the record that starts with `line`.
    pub fn parse(self, cx: &mut Context, line: Str, stream: Option<&Handle>) -> Result<Array> {
        Reader { dialect: self, end: without_line_end(&line).len(), line, position: 0, stream }.record(cx)
    }

    /// Writes a record, and gives its length.
    pub fn write(self, cx: &mut Context, handle: &Handle, fields: &Array, ending: &[u8]) -> Result<Option<i64>> {
        let mut line = StrBuf::with_capacity(16 * fields.len());
        for (index, field) in fields.values().enumerate() {
            if index > 0 {
                line.push(self.separator);
            }
            self.write_field(&mut line, &field.to_str(cx)?);
        }
        line.extend(ending);
        Ok(handle.write(cx, &line)?.map(|count| count as i64))
    }

    fn write_field(self, line: &mut StrBuf, field: &[u8]) {
        let escape = self.escape.unwrap_or(self.enclosure);
        let is_special = |&byte: &u8| {
            matches!(byte, b'\n' | b'\r' | b'\t' | b' ')
                | (byte == self.separator)
                | (byte == self.enclosure)
                | (byte == escape)
        };
        if !field.iter().any(is_special) {
            return line.extend(field);
        }
        line.push(self.enclosure);
        let mut is_escaped = false;
        for &byte in field {
            if Some(byte) == self.escape {
                is_escaped = true;
            } else if byte == self.enclosure && !is_escaped {
                line.push(byte);
            } else {
                is_escaped = false;
            }
            line.push(byte);
        }
        line.push(self.enclosure);
    }
}

pub fn without_line_end(line: &[u8]) -> &[u8] {
    match line {
        [text @ .., b'\r', b'\n'] | [text @ .., b'\n' | b'\r'] => text,
        _ => line,
    }
}

/// Splits a record, which goes on to further lines of its stream while a field is open.
struct Reader<'a> {
    dialect: Dialect,
    line: Str,
    /// Where the line's ending starts.
    end: usize,
    position: usize,
    stream: Option<&'a Handle>,
}

impl Reader<'_> {
    #[inline(always)]
    fn rest(&self) -> &[u8] {
        self.line.get(self.position..self.end).unwrap_or_default()
    }

    fn record(mut self, cx: &mut Context) -> Result<Array> {
        if self.rest().is_empty() {
            return Ok([Value::NULL].into_iter().collect());
        }
        let separator = self.dialect.separator;
        let mut fields = Array::with_capacity(1 + self.rest().iter().filter(|&&byte| byte == separator).count());
        loop {
            let is_blank = |&&byte: &&u8| byte != separator && (byte.is_ascii_whitespace() || byte == b'\x0b');
            let indent = self.rest().iter().take_while(is_blank).count();
            let is_enclosed = self.rest().get(indent) == Some(&self.dialect.enclosure);
            self.position += if is_enclosed { indent + 1 } else { 0 };
            let enclosed = if is_enclosed { Some(self.enclosed(cx)?) } else { None };
            let rest = self.rest();
            let end = block::positions(rest.len(), |start| block::matches_from(rest, start, separator)).next();
            let bare = &rest[..end.unwrap_or(rest.len())];
            fields.push(match enclosed {
                Some(mut text) => {
                    text.extend(bare);
                    text.finish()
                }
                None => Str::new(without_line_end(bare)),
            });
            let Some(end) = end else { return Ok(fields) };
            self.position += end + 1;
        }
    }

    /// The text up to the closing enclosure.
    #[inline]
    fn enclosed(&mut self, cx: &mut Context) -> Result<StrBuf> {
        let (mut text, enclosure) = (StrBuf::new(), self.dialect.enclosure);
        loop {
            let (kept, consumed) = match *self.rest() {
                [first, second, ..] if first == enclosure && second == enclosure => (1, 2),
                [first, ..] if first == enclosure => {
                    self.position += 1;
                    return Ok(text);
                }
                [first, _, ..] if Some(first) == self.dialect.escape => (2, 2),
                [_, ref rest @ ..] => {
                    let plain =
                        rest.iter().take_while(|&&byte| byte != enclosure && Some(byte) != self.dialect.escape).count();
                    (1 + plain, 1 + plain)
                }
                [] => {
                    text.extend(&self.line[self.position..]);
                    let next = self.stream.map(|stream| stream.read_line(cx, usize::MAX)).transpose()?.flatten();
                    let Some(next) = next else { return Ok(text) };
                    cx.reserve(text.len(), 1)?;
                    (self.end, self.line, self.position) = (without_line_end(&next).len(), next, 0);
                    continue;
                }
            };
            text.extend(&self.rest()[..kept]);
            self.position += consumed;
        }
    }
}

impl Functions for Natives {
    fn fgetcsv(
        cx: &mut Context,
        stream: &Value,
        length: Option<i64>,
        separator: &Str,
        enclosure: &Str,
        escape: &Str,
    ) -> Result<Option<Array>> {
        let handle = Handle::argument(cx, 1, stream)?;
        let dialect = Dialect::from_arguments(cx, 3, [separator, enclosure, escape])?;
        let limit = match length {
            None | Some(0) => usize::MAX,
            Some(length) if (1..i64::MAX).contains(&length) => length as usize,
            Some(_) => return Err(cx.argument_error(2, cat!("must be between 0 and ", i64::MAX - 1))),
        };
        let line = handle.read_line(cx, limit)?;
        line.map(|line| dialect.parse(cx, line, Some(&handle))).transpose()
    }

    fn fputcsv(
        cx: &mut Context,
        stream: &Value,
        fields: &Array,
        separator: &Str,
        enclosure: &Str,
        escape: &Str,
        eol: &Str,
    ) -> Result<Option<i64>> {
        let handle = Handle::argument(cx, 1, stream)?;
        Dialect::from_arguments(cx, 3, [separator, enclosure, escape])?.write(cx, &handle, fields, eol)
    }

    fn str_getcsv(cx: &mut Context, string: &Str, separator: &Str, enclosure: &Str, escape: &Str) -> Result<Array> {
        Dialect::from_arguments(cx, 2, [separator, enclosure, escape])?.parse(cx, string.clone(), None)
    }
}
