//! A recursive-descent parser that works on the bytes themselves.

use crate::{Form, Item, Name, SyntaxError};

/// Bytes that end an unquoted word.
const DELIMITERS: &[u8] = b" \t\r\n;&|^~()!\"'=\0";
const MAX_DEPTH: u32 = 200;

type Parsed<T> = Result<T, SyntaxError>;

/// Gives the value of a constant or variable, if it has one.
pub type Resolver<'r> = &'r dyn Fn(Name) -> Option<Vec<u8>>;

/// Reads a text one item at a time, so that a value can depend on the settings before it.
#[derive(Debug)]
pub struct Parser<'a> {
    text: &'a [u8],
    rest: &'a [u8],
    is_raw: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, rest: text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text), is_raw: false }
    }

    /// A parser that takes each value as it is written, less a comment and one pair of double quotes.
    pub fn raw(text: &'a [u8]) -> Self {
        Self { is_raw: true, ..Self::new(text) }
    }

    /// The next item. There is none after an error.
    pub fn next_item(&mut self, resolve: Resolver) -> Option<Result<Item<'a>, SyntaxError>> {
        let mut reader = ItemReader { text: self.text, rest: self.rest, is_raw: self.is_raw, resolve, depth: 0 };
        let item = reader.item();
        self.rest = if item.is_ok() { reader.rest } else { &[] };
        item.transpose()
    }
}

struct ItemReader<'a, 'r> {
    text: &'a [u8],
    rest: &'a [u8],
    is_raw: bool,
    resolve: Resolver<'r>,
    depth: u32,
}

impl<'a> ItemReader<'a, '_> {
    fn item(&mut self) -> Parsed<Option<Item<'a>>> {
        loop {
            self.take_while(|byte| byte.is_ascii_whitespace());
            if self.rest.is_empty() {
                return Ok(None);
            }
            if self.is_raw && self.eat(b"[") {
                return self.raw_section().map(|name| Some(Item::Section(name)));
            }
            if self.eat(b"[") {
                return self.bracketed(false).map(|name| Some(Item::Section(name)));
            }
            let name = self.take_while(|byte| b" \t'".contains(&byte) || !(DELIMITERS.contains(&byte) || byte == b'['));
            let name = name.trim_ascii_end();
            if let Some((_, form)) = keyword(name) {
                let token = match form {
                    Form::Null => "NULL_NULL",
                    _ if keyword(name).is_some_and(|(value, _)| value.is_empty()) => "BOOL_FALSE",
                    _ => "BOOL_TRUE",
                };
                return Err(SyntaxError { unexpected: token.into(), ..self.unexpected() });
            }
            let offset = self.eat(b"[").then(|| self.bracketed(true)).transpose()?;
            self.blanks();
            if !name.is_empty() && self.eat(b"=") {
                let (value, form) = if self.is_raw { (self.raw_value().to_vec(), Form::Text) } else { self.value()? };
                return self.end_line().map(|()| Some(Item::Setting { name, offset, value, form }));
            }
            // A comment, or a name without a value, which PHP passes over too.
            self.end_line()?;
        }
    }

    /// What follows `[`: a section's name, or an offset, in which constants count too.
    fn bracketed(&mut self, is_offset: bool) -> Parsed<Vec<u8>> {
        let mut text = Vec::new();
        while !self.eat(b"]") {
            if self.eat(b"\"") {
                self.double_quoted(&mut text)?;
            } else if self.eat(b"'") {
                text.extend(self.take_while(|byte| byte != b'\''));
                self.expect(b"'")?;
            } else if !self.is_raw && self.eat(b"${") {
                text.extend(self.variable()?);
            } else if self.eat(b"$") {
                text.push(b'$');
            } else {
                let word = self.take_while(|byte| !b"]\"'$\r\n".contains(&byte));
                if word.is_empty() {
                    return Err(self.unclosed_bracket());
                }
                let word = if is_offset { word.trim_ascii() } else { word };
                let constant =
                    (is_offset && is_identifier(word)).then(|| (self.resolve)(Name::Constant(word))).flatten();
                text.extend(constant.as_deref().unwrap_or(word));
            }
        }
        Ok(text)
    }

    /// A section's name as it stands, but for quotes around the whole of it.
    fn raw_section(&mut self) -> Parsed<Vec<u8>> {
        let name = self.take_while(|byte| !b"]\r\n".contains(&byte));
        if !self.eat(b"]") {
            return Err(self.unclosed_bracket());
        }
        Ok(match name {
            [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner.into(),
            name => name.into(),
        })
    }

    fn unclosed_bracket(&self) -> SyntaxError {
        SyntaxError { unexpected: "end of file, expecting ']'".into(), ..self.unexpected() }
    }

    fn raw_value(&mut self) -> &'a [u8] {
        self.blanks();
        let line = self.take_while(|byte| !b"\r\n".contains(&byte));
        let quoted = if line.starts_with(b"\"") { line.iter().rposition(|&byte| byte == b'"').unwrap_or(0) } else { 0 };
        let end = line[quoted..].iter().position(|&byte| byte == b';').map_or(line.len(), |comment| quoted + comment);
        match line[..end].trim_ascii_end() {
            [b'"', inner @ .., b'"'] => inner,
            value => value,
        }
    }

    fn value(&mut self) -> Parsed<(Vec<u8>, Form)> {
        self.blanks();
        let (start, word) = (self.rest, self.word());
        self.blanks();
        match keyword(word) {
            Some((value, form)) => return Ok((value.to_vec(), form)),
            None if word.is_empty() && self.is_at_line_end() => return Ok((Vec::new(), Form::Text)),
            None => self.rest = start,
        }
        let value = self.expression()?;
        let written = &start[..start.len() - self.rest.len()];
        let is_computed =
            written.iter().any(|byte| b"|&^~!".contains(byte)) && !written.iter().any(|byte| b"\"'".contains(byte));
        let form = if value == word || is_computed { Form::Bare } else { Form::Text };
        Ok((value, form))
    }

    /// The three binary operators have one precedence.
    fn expression(&mut self) -> Parsed<Vec<u8>> {
        let mut value = self.operand()?;
        loop {
            self.blanks();
            let operator: fn(i32, i32) -> i32 = match self.rest.first() {
                Some(b'|') => |a, b| a | b,
                Some(b'&') => |a, b| a & b,
                Some(b'^') => |a, b| a ^ b,
                _ => return Ok(value),
            };
            self.rest = &self.rest[1..];
            value = digits(operator(number(&value), number(&self.operand()?)));
        }
    }

    fn operand(&mut self) -> Parsed<Vec<u8>> {
        self.blanks();
        if self.depth == MAX_DEPTH {
            return Err(self.unexpected());
        }
        self.depth += 1;
        let value = if self.eat(b"~") {
            digits(!number(&self.operand()?))
        } else if self.eat(b"!") {
            digits((number(&self.operand()?) == 0).into())
        } else if self.eat(b"(") {
            let value = self.expression()?;
            self.expect(b")")?;
            value
        } else {
            self.concatenation()?
        };
        self.depth -= 1;
        Ok(value)
    }

    /// Words, quoted strings and variables, joined. Blanks between them count, unless they touch a double quote.
    fn concatenation(&mut self) -> Parsed<Vec<u8>> {
        let start = self.rest.len();
        let mut value = Vec::new();
        loop {
            let blanks = self.blanks();
            if self.eat(b"\"") {
                self.double_quoted(&mut value)?;
                self.blanks();
            } else if self.eat(b"'") {
                value.extend([blanks, self.take_while(|byte| byte != b'\'')].concat());
                self.expect(b"'")?;
            } else if self.eat(b"${") {
                value.extend([blanks, &self.variable()?].concat());
            } else if let word @ [_, ..] = self.word() {
                let constant = is_identifier(word).then(|| (self.resolve)(Name::Constant(word))).flatten();
                value.extend([blanks, constant.as_deref().unwrap_or(word)].concat());
            } else {
                return if self.rest.len() == start { Err(self.unexpected()) } else { Ok(value) };
            }
        }
    }

    fn double_quoted(&mut self, value: &mut Vec<u8>) -> Parsed<()> {
        while !self.eat(b"\"") {
            if self.eat(b"${") {
                value.extend(self.variable()?);
                continue;
            }
            let (byte, rest) = match self.rest {
                // A Windows path may end in a backslash.
                [b'\\', b'"'] | [b'\\', b'"', b'\r' | b'\n', ..] => (b'\\', &self.rest[1..]),
                [b'\\', byte @ (b'"' | b'\\' | b'$'), rest @ ..] | [byte, rest @ ..] => (*byte, rest),
                [] => {
                    let unexpected = "end of file, expecting TC_DOLLAR_CURLY or TC_QUOTED_STRING or '\"'".into();
                    return Err(SyntaxError { unexpected, ..self.unexpected() });
                }
            };
            value.push(byte);
            self.rest = rest;
        }
        Ok(())
    }

    /// What follows `${`: a name, and perhaps `:-` and a fallback.
    fn variable(&mut self) -> Parsed<Vec<u8>> {
        let inner = self.take_while(|byte| !b"}\r\n".contains(&byte));
        self.expect(b"}")?;
        let (name, fallback) = match inner.windows(2).position(|pair| pair == b":-") {
            Some(split) => (&inner[..split], &inner[split + 2..]),
            None => (inner, &[][..]),
        };
        Ok((self.resolve)(Name::Variable(name.trim_ascii())).unwrap_or_else(|| fallback.to_vec()))
    }

    fn word(&mut self) -> &'a [u8] {
        let is_end = |&end: &usize| DELIMITERS.contains(&self.rest[end]) || self.rest[end..].starts_with(b"${");
        self.take((0..self.rest.len()).find(is_end))
    }

    fn is_at_line_end(&self) -> bool {
        self.rest.first().is_none_or(|byte| b";\r\n".contains(byte))
    }

    fn end_line(&mut self) -> Parsed<()> {
        self.blanks();
        if !self.is_at_line_end() {
            return Err(self.unexpected());
        }
        self.take_while(|byte| !b"\r\n".contains(&byte));
        Ok(())
    }

    fn blanks(&mut self) -> &'a [u8] {
        self.take_while(|byte| b" \t".contains(&byte))
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        self.take(self.rest.iter().position(|&byte| !wanted(byte)))
    }

    /// Takes that many bytes, or all of them.
    fn take(&mut self, length: Option<usize>) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn eat(&mut self, token: &[u8]) -> bool {
        self.rest.strip_prefix(token).inspect(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &[u8]) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> SyntaxError {
        let unexpected = match self.rest.first() {
            None => "end of file".into(),
            Some(b'\r' | b'\n' | b';') => "END_OF_LINE".into(),
            Some(&byte) => format!("'{}'", char::from(byte)),
        };
        let read = &self.text[..self.text.len() - self.rest.len()];
        SyntaxError { unexpected, line: read.split(|&byte| byte == b'\n').count() }
    }
}

/// The value of a word for true, false or null.
fn keyword(word: &[u8]) -> Option<(&'static [u8], Form)> {
    match &word.to_ascii_lowercase()[..] {
        b"true" | b"on" | b"yes" => Some((b"1", Form::Switch)),
        b"false" | b"off" | b"no" | b"none" => Some((b"", Form::Switch)),
        b"null" => Some((b"", Form::Null)),
        _ => None,
    }
}

fn is_identifier(word: &[u8]) -> bool {
    word.first().is_some_and(|first| !first.is_ascii_digit())
        && word.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// The integer that a value starts with, as C's `atoi` reads it.
fn number(value: &[u8]) -> i32 {
    let (sign, digits) = match value.trim_ascii_start() {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let digits = digits.iter().map_while(|&byte| char::from(byte).to_digit(10));
    digits.fold(0i64, |sum, digit| sum.saturating_mul(10).saturating_add(sign * i64::from(digit))) as i32
}

fn digits(number: i32) -> Vec<u8> {
    number.to_string().into_bytes()
}
