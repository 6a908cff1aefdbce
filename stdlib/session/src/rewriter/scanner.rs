//! Finds the attributes of HTML tags, as loosely as PHP's rewriter does.

/// A piece of the text. One after another, they are all of it.
pub(super) enum Token<'a> {
    Text(&'a [u8]),
    /// A tag's name.
    Tag(&'a [u8]),
    /// An attribute's name.
    Attribute(&'a [u8]),
    /// An attribute's value, without its quotes.
    Value(&'a [u8]),
    /// The `>` or `/>` of a tag.
    End(&'a [u8]),
}

type Kind<'a> = fn(&'a [u8]) -> Token<'a>;

/// What comes next. It is kept from one chunk of output to another.
#[derive(Clone, Copy, Default)]
pub(super) enum Scanner {
    #[default]
    Text,
    TagName,
    Attributes,
    Equals,
    Value,
    /// With the length of the value.
    Quoted(usize),
    ClosingQuote,
}

fn run(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| belongs(byte)).count()
}

impl Scanner {
    /// Takes the token at the start of some text, which is not empty.
    pub(super) fn next<'a>(&mut self, text: &mut &'a [u8]) -> Token<'a> {
        let (token, length, next) = self.step(text);
        let (piece, rest) = text.split_at(length);
        (*self, *text) = (next, rest);
        token(piece)
    }

    fn step<'a>(self, text: &[u8]) -> (Kind<'a>, usize, Self) {
        let spaces = |start: usize| start + run(&text[start..], |byte| byte == b' ');
        match (self, text) {
            (Self::Text, _) => match memchr::memchr(b'<', text) {
                Some(start) => (Token::Text, start + 1, Self::TagName),
                None => (Token::Text, text.len(), Self::Text),
            },
            (Self::TagName, _) => match run(text, |byte| byte.is_ascii_alphabetic() || byte == b':') {
                0 => (Token::Text, 1, Self::Text),
                length => (Token::Tag, length, Self::Attributes),
            },
            (Self::Attributes, [b'>', ..]) => (Token::End, 1, Self::Text),
            (Self::Attributes, [b'/', b'>', ..]) => (Token::End, 2, Self::Text),
            (Self::Attributes, [b' ' | b'\t' | b'\r' | b'\n' | 0x0B, ..]) => (Token::Text, 1, self),
            (Self::Attributes, [first, ..]) if first.is_ascii_alphabetic() => {
                (Token::Attribute, run(text, |byte| byte.is_ascii_alphabetic() || byte == b'-'), Self::Equals)
            }
            (Self::Attributes, _) => (Token::Text, 1, Self::Text),
            (Self::Equals, _) if text.get(spaces(0)) == Some(&b'=') => {
                (Token::Text, spaces(spaces(0) + 1), Self::Value)
            }
            (Self::Equals, _) => (Token::Text, 0, Self::Attributes),
            (Self::Value, [quote @ (b'"' | b'\''), rest @ ..]) => {
                let end = memchr::memchr2(*quote, b'>', rest).filter(|&end| rest[end] == *quote);
                (Token::Text, 1, end.map_or(Self::Attributes, Self::Quoted))
            }
            (Self::Value, _) => match run(text, |byte| !b" \r\t\n>".contains(&byte)) {
                0 => (Token::Text, 1, Self::Attributes),
                length => (Token::Value, length, Self::Attributes),
            },
            (Self::Quoted(length), _) => (Token::Value, length, Self::ClosingQuote),
            (Self::ClosingQuote, _) => (Token::Text, 1, Self::Attributes),
        }
    }
}
