//! The tokens that the grammar sees, and the errors that PHP finds while lexing.

use crate::TokenKind::*;
use crate::ast::Span;
use crate::error::{Result, SyntaxError};
use crate::{Lexer, Options, Token};

/// A source's tokens without whitespace, plain comments and opening tags.
pub(super) struct Stream {
    /// Ends with `End`, or with `Error` in place of the first bad token.
    pub tokens: Vec<Token>,
    /// Reported only if the parser gets that far.
    pub error: Option<Box<SyntaxError>>,
}

impl Stream {
    pub fn new(source: &[u8], options: Options) -> Self {
        let mut tokens = Vec::with_capacity(source.len() / 8);
        let mut lexer = Lexer::new(source, options);
        let error = collect(source, &mut lexer, &mut tokens).err();
        let end = source.len() as u32;
        let kind = if error.is_some() { Error } else { End };
        tokens.push(Token { kind, span: Span { start: end, end }, line: lexer.line() });
        Self { tokens, error }
    }
}

fn collect(source: &[u8], lexer: &mut Lexer, tokens: &mut Vec<Token>) -> Result<()> {
    let mut brackets = Brackets::default();
    for mut token in lexer.by_ref() {
        match token.kind {
            Whitespace | OpenTag => continue,
            Comment | DocComment => {
                check_comment(token.span.text(source), token.line)?;
                if token.kind == Comment {
                    continue;
                }
            }
            OpenTagWithEcho => token.kind = Echo,
            CloseTag => token.kind = Semicolon,
            OpenParen => brackets.open(b'(', token.line),
            OpenBracket | Attribute => brackets.open(b'[', token.line),
            OpenBrace | InterpolationOpen | DollarOpenBrace => brackets.open(b'{', token.line),
            CloseParen => brackets.close(b'(', ')', token.line)?,
            CloseBracket => brackets.close(b'[', ']', token.line)?,
            CloseBrace => brackets.close(b'{', '}', token.line)?,
            _ => {}
        }
        tokens.push(token);
    }
    let halted = tokens.iter().rev().take(5).find(|token| token.kind == HaltCompiler);
    let line = halted.map_or(lexer.line(), |token| token.line);
    match brackets.0.pop() {
        Some(opener) => Err(SyntaxError::parse(opener.unclosed(line), line)),
        None => Ok(()),
    }
}

fn check_comment(text: &[u8], line: u32) -> Result<()> {
    match text.strip_prefix(b"/*") {
        Some(body) if !body.ends_with(b"*/") => {
            Err(SyntaxError::parse(format!("Unterminated comment starting line {line}"), line))
        }
        _ => Ok(()),
    }
}

/// The brackets that are open, innermost last.
#[derive(Default)]
struct Brackets(Vec<Opener>);

struct Opener {
    bracket: u8,
    line: u32,
}

impl Brackets {
    fn open(&mut self, bracket: u8, line: u32) {
        self.0.push(Opener { bracket, line });
    }

    fn close(&mut self, bracket: u8, closer: char, line: u32) -> Result<()> {
        let message = match self.0.pop() {
            Some(opener) if opener.bracket == bracket => return Ok(()),
            Some(opener) => format!("{} does not match '{closer}'", opener.unclosed(line)),
            None => format!("Unmatched '{closer}'"),
        };
        Err(SyntaxError::parse(message, line))
    }
}

impl Opener {
    fn unclosed(&self, current_line: u32) -> String {
        let place = if self.line == current_line { String::new() } else { format!(" on line {}", self.line) };
        format!("Unclosed '{}'{place}", char::from(self.bracket))
    }
}
