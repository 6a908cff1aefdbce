//! Tokens of quoted strings and heredocs.

use super::code::punctuation;
use super::{Lexer, Mode, is_blank, is_label_part, is_label_start, is_space, line_break_length};
use crate::TokenKind::{self, *};

impl Lexer<'_> {
    pub(super) fn single_quoted(&mut self, mut at: usize) -> TokenKind {
        while let Some(offset) = self.source.get(at..).and_then(|rest| memchr::memchr2(b'\'', b'\\', rest)) {
            at += offset;
            if self.byte(at) == b'\'' {
                return self.consume_to(at + 1, QuotedString);
            }
            at += 2;
        }
        self.consume_to(self.source.len(), StringContent)
    }

    /// A string without variables is one token. Any other starts with its bare quote.
    pub(super) fn double_quoted(&mut self, content: usize) -> TokenKind {
        let end = self.content_end(content, b'"');
        if self.byte(end) == b'"' {
            return self.consume_to(end + 1, QuotedString);
        }
        self.mode = Mode::DoubleQuotes;
        self.consume_to(content, DoubleQuote)
    }

    pub(super) fn quoted(&mut self, quote: u8, closer: TokenKind) -> TokenKind {
        if self.byte(self.position) == quote {
            self.mode = Mode::Code;
            return self.consume(1, closer);
        }
        self.interpolation().unwrap_or_else(|| self.consume_to(self.content_end(self.position, quote), StringContent))
    }

    /// Where plain text ends: at `quote`, an interpolation or the end of the source.
    fn content_end(&self, mut at: usize, quote: u8) -> usize {
        while at < self.source.len() && self.source[at] != quote && !self.interpolates_at(at) {
            at += if self.source[at] == b'\\' { 2 } else { 1 };
        }
        at.min(self.source.len())
    }

    fn interpolates_at(&self, at: usize) -> bool {
        match self.source[at..] {
            [b'$', next, ..] => next == b'{' || is_label_start(next),
            [b'{', b'$', ..] => true,
            _ => false,
        }
    }

    fn interpolation(&mut self) -> Option<TokenKind> {
        match *self.rest() {
            [b'{', b'$', ..] => {
                self.enter(Mode::Code);
                Some(self.consume(1, InterpolationOpen))
            }
            [b'$', b'{', ..] => {
                self.enter(Mode::VariableName);
                Some(self.consume(2, DollarOpenBrace))
            }
            [b'$', next, ..] if is_label_start(next) => {
                self.position = self.run_end(self.position + 1, is_label_part);
                match *self.rest() {
                    [b'[', ..] => self.enter(Mode::Offset),
                    [b'-', b'>', next, ..] | [b'?', b'-', b'>', next, ..] if is_label_start(next) => {
                        self.enter(Mode::Member);
                    }
                    _ => {}
                }
                Some(Variable)
            }
            _ => None,
        }
    }

    pub(super) fn variable_name(&mut self) -> TokenKind {
        self.mode = Mode::Code;
        let end = self.run_end(self.position, is_label_part);
        if is_label_start(self.byte(self.position)) && matches!(self.byte(end), b'[' | b'}') {
            return self.consume_to(end, VariableName);
        }
        self.code()
    }

    pub(super) fn offset(&mut self) -> TokenKind {
        let at = self.position;
        match *self.rest() {
            [b'0'..=b'9', ..] => self.consume_to(self.integer_end(), OffsetNumber),
            [b'$', next, ..] if is_label_start(next) => self.consume_to(self.run_end(at + 1, is_label_part), Variable),
            [first, ..] if is_label_start(first) => self.consume_to(self.run_end(at, is_label_part), Identifier),
            [b']', ..] => {
                self.leave();
                self.consume(1, CloseBracket)
            }
            // The offset was never closed, which PHP marks with an empty token.
            [first, ..] if is_space(first) || matches!(first, b'\\' | b'\'' | b'#') => {
                self.leave();
                StringContent
            }
            _ => self.consume(1, punctuation(&self.rest()[..1]).1),
        }
    }

    /// Opens a heredoc or nowdoc if a label and a line break follow the `<<<` that ends at `at`.
    pub(super) fn heredoc_start(&mut self, at: usize) -> bool {
        let at = self.run_end(at, is_blank);
        let quote = Some(self.byte(at)).filter(|byte| matches!(byte, b'\'' | b'"'));
        let start = at + usize::from(quote.is_some());
        let end = self.run_end(start, is_label_part);
        if !is_label_start(self.byte(start)) || quote.is_some_and(|quote| self.byte(end) != quote) {
            return false;
        }
        let line_end = end + usize::from(quote.is_some());
        let line_break = line_break_length(&self.source[line_end..]);
        if line_break == 0 {
            return false;
        }
        self.position = line_end + line_break;
        self.heredocs.push(&self.source[start..end]);
        self.mode = match quote {
            _ if self.closing_label_end(self.position).is_some() => Mode::HeredocEnd,
            Some(b'\'') => Mode::Nowdoc,
            _ => Mode::Heredoc,
        };
        true
    }

    /// If the line at `line_start` closes the current heredoc, where its label ends.
    fn closing_label_end(&self, line_start: usize) -> Option<usize> {
        let label = self.heredocs.last()?;
        let start = self.run_end(line_start, is_blank);
        let end = start + label.len();
        // PHP looks at the byte after the label, so a label that ends the source closes nothing.
        (self.source[start..].starts_with(label) && !is_label_part(*self.source.get(end)?)).then_some(end)
    }

    pub(super) fn heredoc_body(&mut self) -> TokenKind {
        let interpolates = self.mode == Mode::Heredoc;
        if interpolates && let Some(kind) = self.interpolation() {
            return kind;
        }
        while self.position < self.source.len() && !(interpolates && self.interpolates_at(self.position)) {
            match *self.rest() {
                [b'\n' | b'\r', ..] => {
                    self.position += line_break_length(self.rest());
                    if self.closing_label_end(self.position).is_some() {
                        self.mode = Mode::HeredocEnd;
                        break;
                    }
                }
                [b'\\', next, ..] if !matches!(next, b'\n' | b'\r') => self.position += 2,
                _ => self.position += 1,
            }
        }
        StringContent
    }

    pub(super) fn heredoc_end(&mut self) -> TokenKind {
        let end = self.closing_label_end(self.position).unwrap_or(self.source.len());
        self.heredocs.pop();
        self.mode = Mode::Code;
        self.consume_to(end, HeredocEnd)
    }
}
