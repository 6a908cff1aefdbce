//! Tokens between the PHP tags and outside strings.

use super::{Lexer, Mode, is_blank, is_label_part, is_label_start, is_space, line_break_length};
use super::{starts_with_ignoring_case, words};
use crate::TokenKind::{self, *};
use crate::literal::{self, Number};

impl Lexer<'_> {
    pub(super) fn code(&mut self) -> TokenKind {
        if let Some(kind) = self.trivia() {
            return kind;
        }
        let at = self.position;
        match *self.rest() {
            [b'$', next, ..] if is_label_start(next) => self.consume_to(self.run_end(at + 1, is_label_part), Variable),
            [b'\'', ..] => self.single_quoted(at + 1),
            [b'b' | b'B', b'\'', ..] => self.single_quoted(at + 2),
            [b'"', ..] => self.double_quoted(at + 1),
            [b'b' | b'B', b'"', ..] => self.double_quoted(at + 2),
            [b'<', b'<', b'<', ..] if self.heredoc_start(at + 3) => HeredocStart,
            [b'b' | b'B', b'<', b'<', b'<', ..] if self.heredoc_start(at + 4) => HeredocStart,
            [first, ..] if is_label_start(first) => self.word(),
            [b'\\', next, ..] if is_label_start(next) => self.consume_to(self.name_end(at), FullyQualifiedName),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number(),
            [b'(', ..] => self.cast().unwrap_or_else(|| self.consume(1, OpenParen)),
            [b'?', b'>', ..] => {
                self.mode = Mode::Html;
                self.consume(2 + line_break_length(&self.rest()[2..]), CloseTag)
            }
            _ => self.operator(),
        }
    }

    pub(super) fn member(&mut self) -> TokenKind {
        if let Some(kind) = self.trivia() {
            return kind;
        }
        match *self.rest() {
            [b'-', b'>', ..] => self.consume(2, Arrow),
            [b'?', b'-', b'>', ..] => self.consume(3, NullsafeArrow),
            [first, ..] if is_label_start(first) => {
                self.leave();
                self.consume_to(self.run_end(self.position, is_label_part), Identifier)
            }
            _ => {
                self.leave();
                self.scan()
            }
        }
    }

    fn operator(&mut self) -> TokenKind {
        let (length, mut kind) = punctuation(self.rest());
        self.position += length;
        match kind {
            Arrow | NullsafeArrow => self.enter(Mode::Member),
            OpenBrace => self.enter(Mode::Code),
            CloseBrace => self.leave(),
            Backtick => self.mode = Mode::Backticks,
            Ampersand => {
                if let [b'$', ..] | [b'.', b'.', b'.', ..] = self.source[self.skip_trivia(self.position)..] {
                    kind = ReferenceAmpersand;
                }
            }
            _ => {}
        }
        kind
    }

    #[inline]
    fn trivia(&mut self) -> Option<TokenKind> {
        let (end, kind) = self.trivia_at(self.position)?;
        Some(self.consume_to(end, kind))
    }

    /// The end and kind of the whitespace or comment at `at`.
    #[inline]
    fn trivia_at(&self, at: usize) -> Option<(usize, TokenKind)> {
        match self.source[at..] {
            [first, ..] if is_space(first) => Some((self.run_end(at, is_space), Whitespace)),
            [b'#', b'[', ..] => None,
            [b'#', ..] | [b'/', b'/', ..] => Some((self.line_comment_end(at), Comment)),
            [b'/', b'*', ref body @ ..] => {
                let end = memchr::memchr_iter(b'/', body).find(|&slash| slash > 0 && body[slash - 1] == b'*');
                let is_doc = matches!(body, [b'*', next, ..] if is_space(*next));
                Some((end.map_or(self.source.len(), |slash| at + slash + 3), if is_doc { DocComment } else { Comment }))
            }
            _ => None,
        }
    }

    fn line_comment_end(&self, at: usize) -> usize {
        memchr::memchr3_iter(b'\n', b'\r', b'?', &self.source[at..])
            .map(|offset| at + offset)
            .find(|&end| self.byte(end) != b'?' || self.byte(end + 1) == b'>')
            .unwrap_or(self.source.len())
    }

    fn skip_trivia(&self, mut at: usize) -> usize {
        while let Some((end, _)) = self.trivia_at(at) {
            at = end;
        }
        at
    }

    /// Passes any `\Name` segments from `at` on.
    fn name_end(&self, mut at: usize) -> usize {
        while self.byte(at) == b'\\' && is_label_start(self.byte(at + 1)) {
            at = self.run_end(at + 1, is_label_part);
        }
        at
    }

    fn word(&mut self) -> TokenKind {
        let word_end = self.run_end(self.position, is_label_part);
        let word = &self.source[self.position..word_end];
        self.position = self.name_end(word_end);
        if self.position != word_end {
            return if word.eq_ignore_ascii_case(b"namespace") { RelativeName } else { QualifiedName };
        }
        let has_set = starts_with_ignoring_case(self.rest(), b"(set)");
        match words::keyword(word) {
            Some(Public) if has_set => self.consume(5, PublicSet),
            Some(Protected) if has_set => self.consume(5, ProtectedSet),
            Some(Private) if has_set => self.consume(5, PrivateSet),
            Some(Enum) if !self.enum_name_follows() => Identifier,
            Some(Yield) => self.yield_or_yield_from(),
            Some(keyword) => keyword,
            None => Identifier,
        }
    }

    fn enum_name_follows(&self) -> bool {
        let at = self.skip_trivia(self.position);
        let next = &self.source[at..];
        is_label_start(self.byte(at))
            && !starts_with_ignoring_case(next, b"extends")
            && !starts_with_ignoring_case(next, b"implements")
    }

    fn yield_or_yield_from(&mut self) -> TokenKind {
        let at = self.skip_trivia(self.position);
        if starts_with_ignoring_case(&self.source[at..], b"from") && !is_label_part(self.byte(at + 4)) {
            return self.consume_to(at + 4, YieldFrom);
        }
        Yield
    }

    fn cast(&mut self) -> Option<TokenKind> {
        let start = self.run_end(self.position + 1, is_blank);
        let end = self.run_end(start, |byte| byte.is_ascii_alphabetic());
        let close = self.run_end(end, is_blank);
        if self.byte(close) != b')' {
            return None;
        }
        let kind = words::cast(&self.source[start..end])?;
        Some(self.consume_to(close + 1, kind))
    }

    /// Passes digits, and single underscores between them.
    fn digits_end(&self, at: usize, radix: u32) -> usize {
        let is_digit = |byte: u8| char::from(byte).is_digit(radix);
        let mut end = self.run_end(at, is_digit);
        while end > at && self.byte(end) == b'_' && is_digit(self.byte(end + 1)) {
            end = self.run_end(end + 1, is_digit);
        }
        end
    }

    /// The end of the integer that starts here, in any base.
    pub(super) fn integer_end(&self) -> usize {
        let at = self.position;
        literal::radix_prefix(self.rest())
            .map(|radix| self.digits_end(at + 2, radix))
            .filter(|&end| end > at + 2)
            .unwrap_or_else(|| self.digits_end(at, 10))
    }

    /// The end of the decimal number that starts here, with its fraction and exponent.
    fn decimal_end(&self) -> usize {
        let mut end = self.digits_end(self.position, 10);
        if self.byte(end) == b'.' {
            end = self.digits_end(end + 1, 10);
        }
        match self.source[end..] {
            [b'e' | b'E', b'0'..=b'9', ..] => self.digits_end(end + 1, 10),
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => self.digits_end(end + 2, 10),
            _ => end,
        }
    }

    fn number(&mut self) -> TokenKind {
        let (integer_end, decimal_end) = (self.integer_end(), self.decimal_end());
        if decimal_end > integer_end {
            return self.consume_to(decimal_end, Float);
        }
        let text = &self.source[self.position..integer_end];
        // Nothing shorter can overflow, in any base.
        let overflows = text.len() >= 18 && matches!(literal::number(text), Some(Number::Float(_)));
        self.consume_to(integer_end, if overflows { Float } else { Integer })
    }
}

/// The length and kind of the longest operator or delimiter that `text` starts with.
pub(super) fn punctuation(text: &[u8]) -> (usize, TokenKind) {
    match text {
        [b'=', b'=', b'=', ..] => (3, Identical),
        [b'=', b'=', ..] => (2, Equal),
        [b'=', b'>', ..] => (2, DoubleArrow),
        [b'=', ..] => (1, Assign),
        [b'!', b'=', b'=', ..] => (3, NotIdentical),
        [b'!', b'=', ..] | [b'<', b'>', ..] => (2, NotEqual),
        [b'!', ..] => (1, Bang),
        [b'<', b'=', b'>', ..] => (3, Spaceship),
        [b'<', b'<', b'=', ..] => (3, ShiftLeftAssign),
        [b'<', b'<', ..] => (2, ShiftLeft),
        [b'<', b'=', ..] => (2, LessOrEqual),
        [b'<', ..] => (1, Less),
        [b'>', b'>', b'=', ..] => (3, ShiftRightAssign),
        [b'>', b'>', ..] => (2, ShiftRight),
        [b'>', b'=', ..] => (2, GreaterOrEqual),
        [b'>', ..] => (1, Greater),
        [b'+', b'+', ..] => (2, Increment),
        [b'+', b'=', ..] => (2, PlusAssign),
        [b'+', ..] => (1, Plus),
        [b'-', b'>', ..] => (2, Arrow),
        [b'-', b'-', ..] => (2, Decrement),
        [b'-', b'=', ..] => (2, MinusAssign),
        [b'-', ..] => (1, Minus),
        [b'*', b'*', b'=', ..] => (3, PowAssign),
        [b'*', b'*', ..] => (2, Pow),
        [b'*', b'=', ..] => (2, MulAssign),
        [b'*', ..] => (1, Star),
        [b'/', b'=', ..] => (2, DivAssign),
        [b'/', ..] => (1, Slash),
        [b'%', b'=', ..] => (2, ModAssign),
        [b'%', ..] => (1, Percent),
        [b'.', b'.', b'.', ..] => (3, Ellipsis),
        [b'.', b'=', ..] => (2, ConcatAssign),
        [b'.', ..] => (1, Dot),
        [b'&', b'&', ..] => (2, BooleanAnd),
        [b'&', b'=', ..] => (2, AndAssign),
        [b'&', ..] => (1, Ampersand),
        [b'|', b'|', ..] => (2, BooleanOr),
        [b'|', b'=', ..] => (2, OrAssign),
        [b'|', b'>', ..] => (2, Pipe),
        [b'|', ..] => (1, Bar),
        [b'^', b'=', ..] => (2, XorAssign),
        [b'^', ..] => (1, Caret),
        [b'?', b'-', b'>', ..] => (3, NullsafeArrow),
        [b'?', b'?', b'=', ..] => (3, CoalesceAssign),
        [b'?', b'?', ..] => (2, Coalesce),
        [b'?', ..] => (1, Question),
        [b':', b':', ..] => (2, DoubleColon),
        [b':', ..] => (1, Colon),
        [b'#', b'[', ..] => (2, Attribute),
        [b';', ..] => (1, Semicolon),
        [b',', ..] => (1, Comma),
        [b'(', ..] => (1, OpenParen),
        [b')', ..] => (1, CloseParen),
        [b'[', ..] => (1, OpenBracket),
        [b']', ..] => (1, CloseBracket),
        [b'{', ..] => (1, OpenBrace),
        [b'}', ..] => (1, CloseBrace),
        [b'~', ..] => (1, Tilde),
        [b'@', ..] => (1, At),
        [b'$', ..] => (1, Dollar),
        [b'`', ..] => (1, Backtick),
        [b'"', ..] => (1, DoubleQuote),
        [b'\\', ..] => (1, Backslash),
        _ => (1, BadCharacter),
    }
}
