//! Reading selectors. An error is the token that was not expected.

use super::{Chain, Position, Relation, Selectors, Test, state_named};

/// How many elements one selector may speak of, which bounds the recursion of parsing and matching.
const MAX_COMPOUNDS: usize = 512;

type Parsed<T> = Result<T, String>;

struct Parser<'a> {
    rest: &'a [u8],
    /// The compounds in the chains that are being read.
    depth: usize,
}

pub fn parse(text: &[u8]) -> Parsed<Selectors> {
    let mut parser = Parser { rest: text, depth: 0 };
    let selectors = parser.list(false)?;
    if parser.rest.is_empty() { Ok(selectors) } else { Err(parser.unexpected()) }
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_".contains(&byte) || !byte.is_ascii()
}

/// The step and offset in `2n+1`, `odd` or `3`.
fn progression(text: &str) -> Option<(i64, i64)> {
    let number = |digits: &str| digits.parse::<i32>().ok().map(i64::from);
    match (text, text.split_once('n')) {
        ("odd", _) => Some((2, 1)),
        ("even", _) => Some((2, 0)),
        (_, None) => Some((0, number(text)?)),
        (_, Some((step, offset))) => Some((
            if matches!(step, "" | "+" | "-") { number(&format!("{step}1"))? } else { number(step)? },
            if offset.is_empty() { 0 } else { number(offset).filter(|_| offset.starts_with(['+', '-']))? },
        )),
    }
}

impl Parser<'_> {
    fn unexpected(&self) -> String {
        let length = self.rest.iter().take_while(|&&byte| is_in_name(byte)).count().max(1);
        self.rest.get(..length).map_or("END-OF-FILE".into(), |token| String::from_utf8_lossy(token).into())
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text.as_bytes()).map(|rest| self.rest = rest).is_some()
    }

    fn skip_space(&mut self) {
        self.rest = self.rest.trim_ascii_start();
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        self.skip_space();
        if self.eat(text) { Ok(()) } else { Err(self.unexpected()) }
    }

    /// Bytes and escapes, for as long as a test allows.
    fn text_while(&mut self, allows: impl Fn(u8) -> bool) -> Vec<u8> {
        let mut text = Vec::new();
        loop {
            match *self.rest {
                [b'\\', digit, ..] if digit.is_ascii_hexdigit() => {
                    let digits = self.rest[1..].iter().take(6).map_while(|&byte| char::from(byte).to_digit(16));
                    self.rest = &self.rest[1 + digits.clone().count()..];
                    let character = char::from_u32(digits.fold(0, |code, digit| code * 16 + digit));
                    text.extend(character.unwrap_or(char::REPLACEMENT_CHARACTER).to_string().bytes());
                    self.eat(" ");
                }
                [b'\\', byte, ref rest @ ..] => (_, self.rest) = (text.push(byte), rest),
                [byte, ref rest @ ..] if allows(byte) => (_, self.rest) = (text.push(byte), rest),
                _ => return text,
            }
        }
    }

    fn name(&mut self) -> Parsed<Vec<u8>> {
        let is_number = matches!(self.rest, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]);
        let name = if is_number { Vec::new() } else { self.text_while(is_in_name) };
        if name.is_empty() { Err(self.unexpected()) } else { Ok(name) }
    }

    fn list(&mut self, is_relative: bool) -> Parsed<Selectors> {
        let mut chains = vec![self.chain(is_relative)?];
        while self.eat(",") {
            chains.push(self.chain(is_relative)?);
        }
        Ok(Selectors(chains))
    }

    fn chain(&mut self, is_relative: bool) -> Parsed<Chain> {
        let (mut chain, outer_depth) = (Chain::new(), self.depth);
        loop {
            self.skip_space();
            if !chain.is_empty() && matches!(self.rest, [] | [b',' | b')', ..]) {
                self.depth = outer_depth;
                return Ok(chain);
            }
            let signs = [(">", Relation::Child), ("+", Relation::NextSibling), ("~", Relation::LaterSibling)];
            let sign = signs.into_iter().find(|(sign, _)| (is_relative || !chain.is_empty()) && self.eat(sign));
            self.skip_space();
            self.depth += 1;
            if self.depth > MAX_COMPOUNDS {
                return Err(self.unexpected());
            }
            chain.push((sign.map_or(Relation::Descendant, |(_, relation)| relation), self.compound()?));
        }
    }

    fn compound(&mut self) -> Parsed<Vec<Test>> {
        let mut tests = Vec::new();
        self.eat("*|");
        if !self.eat("*") && !matches!(self.rest, [b'#' | b'.' | b'[' | b':', ..]) {
            tests.push(Test::Name(self.name()?));
        }
        loop {
            match self.rest.first() {
                None | Some(b',' | b')' | b'>' | b'+' | b'~') => return Ok(tests),
                Some(byte) if byte.is_ascii_whitespace() => return Ok(tests),
                _ if self.eat("#") => tests.push(Test::Id(self.name()?)),
                _ if self.eat(".") => tests.push(Test::Class(self.name()?)),
                _ if self.eat("[") => tests.push(self.attribute()?),
                _ if self.eat(":") => self.pseudo_class(&mut tests)?,
                _ => return Err(self.unexpected()),
            }
        }
    }

    fn attribute(&mut self) -> Parsed<Test> {
        self.skip_space();
        let name = self.name()?;
        self.skip_space();
        let Some(operator) = ["=", "~=", "|=", "^=", "$=", "*="].into_iter().find(|operator| self.eat(operator)) else {
            return self.expect("]").map(|()| Test::Attribute(name, None));
        };
        self.skip_space();
        let value = match ["\"", "'"].into_iter().find(|quote| self.eat(quote)) {
            Some(quote) => (self.text_while(|byte| [byte] != quote.as_bytes()), self.expect(quote)?).0,
            None => self.name()?,
        };
        self.skip_space();
        let flag = ["i", "I", "s", "S"].into_iter().find(|flag| self.eat(flag));
        let comparison = (operator.as_bytes()[0], value, matches!(flag, Some("i" | "I")));
        self.expect("]").map(|()| Test::Attribute(name, Some(comparison)))
    }

    fn pseudo_class(&mut self, tests: &mut Vec<Test>) -> Parsed<()> {
        let (unknown, name) = (self.unexpected(), self.name()?.to_ascii_lowercase());
        let counts_own_type = name.ends_with(b"-of-type");
        let first = |counts_backwards| Position { step: 0, offset: 1, counts_backwards, counts_own_type, among: None };
        let place = name.strip_suffix(b"-child").or(name.strip_suffix(b"-of-type"));
        let has_argument = self.eat("(");
        let test = match (&name[..], place, has_argument) {
            (b"is" | b"where", _, true) => Test::Any(self.list(false)?),
            (b"not", _, true) => Test::None(self.list(false)?),
            (b"has", _, true) => Test::Has(self.list(true)?),
            (_, Some(end @ (b"nth" | b"nth-last")), true) => Test::Position(self.position(first(end != b"nth"))?),
            (_, Some(end @ (b"first" | b"last")), false) => Test::Position(first(end == b"last")),
            (_, Some(b"only"), false) => {
                tests.push(Test::Position(first(false)));
                Test::Position(first(true))
            }
            _ => Test::State(state_named(&name).filter(|_| !has_argument).ok_or(unknown)?),
        };
        tests.push(test);
        if has_argument { self.expect(")") } else { Ok(()) }
    }

    /// Completes a position with the argument of `:nth-child` or its kin.
    fn position(&mut self, position: Position) -> Parsed<Position> {
        let start = self.unexpected();
        let length = (0..self.rest.len()).find(|&at| self.rest[at] == b')' || self.rest[at..].starts_with(b" of "));
        let mut formula =
            self.rest.split_off(..length.unwrap_or(self.rest.len())).unwrap_or_default().to_ascii_lowercase();
        formula.retain(|byte| !byte.is_ascii_whitespace());
        let (step, offset) = str::from_utf8(&formula).ok().and_then(progression).ok_or(start)?;
        let among = (!position.counts_own_type && self.eat(" of ")).then(|| self.list(false)).transpose()?;
        Ok(Position { step, offset, among, ..position })
    }
}
