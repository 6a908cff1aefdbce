//! Splits source into exactly the tokens that PHP does.
//!
//! The lexer never fails. What is malformed still becomes a token, and the parser objects to it.

mod code;
mod strings;
mod words;

use crate::ast::Span;
use crate::{Options, Start, Token, TokenKind};

/// An iterator over the tokens of a source, whitespace and comments included.
///
/// ```
/// use howdah_syntax::{Lexer, Options};
///
/// let names: Vec<_> = Lexer::new(b"<?php $a;", Options::default()).map(|token| token.kind.name()).collect();
/// assert_eq!(names, [Some("T_OPEN_TAG"), Some("T_VARIABLE"), None]);
/// ```
#[derive(Clone, Debug)]
pub struct Lexer<'a> {
    source: &'a [u8],
    position: usize,
    line: u32,
    mode: Mode,
    /// The modes to return to, innermost last.
    suspended: Vec<Mode>,
    /// The labels of the open heredocs, innermost last.
    heredocs: Vec<&'a [u8]>,
    short_open_tag: bool,
    /// After `__halt_compiler`, how many more tokens are code.
    tokens_until_halt: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Html,
    Code,
    /// After `->`, where a reserved word is a plain name.
    Member,
    DoubleQuotes,
    Backticks,
    Heredoc,
    Nowdoc,
    HeredocEnd,
    /// After `${` in a string.
    VariableName,
    /// In the brackets of `"$a[0]"`.
    Offset,
}

impl<'a> Lexer<'a> {
    /// Starts on `source`, of which only the first 4 GiB are read.
    pub fn new(source: &'a [u8], options: Options) -> Self {
        let mut lexer = Self {
            source: &source[..source.len().min(u32::MAX as usize)],
            position: 0,
            line: 1,
            mode: if options.start == Start::Code { Mode::Code } else { Mode::Html },
            suspended: Vec::new(),
            heredocs: Vec::new(),
            short_open_tag: options.short_open_tag,
            tokens_until_halt: None,
        };
        if options.start == Start::Shebang
            && source.starts_with(b"#!")
            && let Some(newline) = memchr::memchr(b'\n', lexer.source)
        {
            lexer.position = newline + 1;
            lexer.line = 2;
        }
        lexer
    }

    /// The line on which the next token starts.
    pub fn line(&self) -> u32 {
        self.line
    }

    fn scan(&mut self) -> TokenKind {
        match self.mode {
            Mode::Code => self.code(),
            Mode::Html => self.html(),
            Mode::Member => self.member(),
            Mode::DoubleQuotes => self.quoted(b'"', TokenKind::DoubleQuote),
            Mode::Backticks => self.quoted(b'`', TokenKind::Backtick),
            Mode::Heredoc | Mode::Nowdoc => self.heredoc_body(),
            Mode::HeredocEnd => self.heredoc_end(),
            Mode::VariableName => self.variable_name(),
            Mode::Offset => self.offset(),
        }
    }

    fn html(&mut self) -> TokenKind {
        if let Some((kind, length)) = self.open_tag_at(self.position) {
            self.mode = Mode::Code;
            return self.consume(length, kind);
        }
        let start = self.position;
        self.position = memchr::memchr_iter(b'<', self.rest())
            .map(|offset| start + offset)
            .find(|&at| self.open_tag_at(at).is_some())
            .unwrap_or(self.source.len());
        TokenKind::InlineHtml
    }

    fn open_tag_at(&self, at: usize) -> Option<(TokenKind, usize)> {
        let after = self.source[at..].strip_prefix(b"<?")?;
        if after.starts_with(b"=") {
            return Some((TokenKind::OpenTagWithEcho, 3));
        }
        if starts_with_ignoring_case(after, b"php") {
            match after[3..] {
                [] => return Some((TokenKind::OpenTag, 5)),
                [b'\r', b'\n', ..] => return Some((TokenKind::OpenTag, 7)),
                [byte, ..] if is_space(byte) => return Some((TokenKind::OpenTag, 6)),
                _ => {}
            }
        }
        self.short_open_tag.then_some((TokenKind::OpenTag, 2))
    }

    fn rest(&self) -> &'a [u8] {
        &self.source[self.position..]
    }

    /// The byte at `at`, or zero past the end.
    fn byte(&self, at: usize) -> u8 {
        self.source.get(at).copied().unwrap_or(0)
    }

    /// The first position from `at` on whose byte fails `test`.
    fn run_end(&self, at: usize, test: impl Fn(u8) -> bool) -> usize {
        self.source[at..].iter().position(|&byte| !test(byte)).map_or(self.source.len(), |offset| at + offset)
    }

    fn consume(&mut self, length: usize, kind: TokenKind) -> TokenKind {
        self.position += length;
        kind
    }

    fn consume_to(&mut self, end: usize, kind: TokenKind) -> TokenKind {
        self.position = end;
        kind
    }

    fn enter(&mut self, mode: Mode) {
        self.suspended.push(std::mem::replace(&mut self.mode, mode));
    }

    fn leave(&mut self) {
        self.mode = self.suspended.pop().unwrap_or(self.mode);
    }

    /// Counts off the `(`, `)` and `;` of `__halt_compiler();`.
    fn approach_halt(&mut self, kind: TokenKind) {
        use TokenKind::{Comment, DocComment, HaltCompiler, OpenTag, Whitespace};
        match &mut self.tokens_until_halt {
            None if kind == HaltCompiler => self.tokens_until_halt = Some(3),
            Some(left) if !matches!(kind, Whitespace | OpenTag | Comment | DocComment) => {
                *left = left.saturating_sub(1);
            }
            _ => {}
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        use TokenKind::*;
        let (start, line) = (self.position, self.line);
        if start == self.source.len() {
            return None;
        }
        let kind = match self.tokens_until_halt {
            Some(0) => self.consume_to(self.source.len(), InlineHtml),
            _ => self.scan(),
        };
        self.approach_halt(kind);
        if let Whitespace | Comment | DocComment | InlineHtml | OpenTag | CloseTag | QuotedString | StringContent
        | HeredocStart | YieldFrom = kind
        {
            self.line += count_lines(&self.source[start..self.position]);
        }
        Some(Token { kind, span: Span { start: start as u32, end: self.position as u32 }, line })
    }
}

/// How many line breaks `text` holds. A break is `\n`, `\r\n` or a lone `\r`.
pub(crate) fn count_lines(text: &[u8]) -> u32 {
    let breaks = |&(at, &byte): &(usize, &u8)| byte == b'\n' || (byte == b'\r' && text.get(at + 1) != Some(&b'\n'));
    text.iter().enumerate().filter(breaks).count() as u32
}

/// The length of the line break that `text` starts with, or zero.
pub(crate) fn line_break_length(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

fn is_label_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || byte >= 0x80
}

fn is_label_part(byte: u8) -> bool {
    is_label_start(byte) || byte.is_ascii_digit()
}

fn starts_with_ignoring_case(text: &[u8], prefix: &[u8]) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
