//! String literals and interpolation.

use std::borrow::Cow;

use super::{Nodes, Parser};
use crate::TokenKind::{self, *};
use crate::ast::{Expr, ExprKind, ExprRef, WarningLevel};
use crate::error::{Result, SyntaxError};
use crate::lexer::is_blank;
use crate::literal::{self, Flaw};

fn flaw_error(flaw: Flaw, line: u32) -> Box<SyntaxError> {
    SyntaxError::parse(flaw.message, line + flaw.lines_in)
}

impl<'a> Parser<'a> {
    pub(super) fn quoted_string(&mut self) -> Result<ExprRef<'a>> {
        let value = match self.text(self.token) {
            [b'\'', text @ .., _] | [b'b' | b'B', b'\'', text @ .., _] => self.keep(literal::unescape_single(text)),
            [b'"', text @ .., _] | [_, b'"', text @ .., _] => self.unescape(text, Some(b'"'), self.token.line)?,
            _ => return self.unexpected(),
        };
        Ok(self.leaf(ExprKind::String(value)))
    }

    pub(super) fn interpolated_string(&mut self) -> Result<ExprRef<'a>> {
        let open = self.advance();
        let mut parts = self.string_parts(DoubleQuote)?;
        self.unescape_parts(&mut parts, Some(b'"'))?;
        Ok(self.node(ExprKind::Interpolated(self.list(&parts)), open.span.start, open.line))
    }

    pub(super) fn shell_command(&mut self) -> Result<ExprRef<'a>> {
        let open = self.advance();
        let mut parts = self.string_parts(Backtick)?;
        self.unescape_parts(&mut parts, Some(b'`'))?;
        Ok(self.node(ExprKind::Shell(self.list(&parts)), open.span.start, open.line))
    }

    pub(super) fn heredoc(&mut self) -> Result<ExprRef<'a>> {
        let open = self.advance();
        let mut parts = self.string_parts(HeredocEnd)?;
        self.dedent_parts(&mut parts, open.line)?;
        if !self.text(open).contains(&b'\'') {
            self.unescape_parts(&mut parts, None)?;
        }
        let kind = match parts[..] {
            [] => ExprKind::String(b""),
            [Expr { kind: text @ ExprKind::String(_), .. }] => text,
            _ => ExprKind::Interpolated(self.list(&parts)),
        };
        Ok(self.node(kind, open.span.start, open.line + 1))
    }

    /// Removes the last line break, and the indentation of the closing label, which was the last token.
    fn dedent_parts(&self, parts: &mut [Expr<'a>], open_line: u32) -> Result<()> {
        let label = self.text(self.previous);
        let indentation = &label[..label.iter().take_while(|&&byte| is_blank(byte)).count()];
        if indentation.iter().any(|&byte| byte != indentation[0]) {
            let line = parts.last().map_or(open_line + 1, |part| part.line);
            return Err(SyntaxError::parse(literal::MIXED_INDENTATION, line));
        }
        let count = parts.len();
        for (index, part) in parts.iter_mut().enumerate() {
            let (is_first, is_last) = (index == 0, index + 1 == count);
            if let ExprKind::String(mut text) = part.kind {
                if is_last {
                    text = text.strip_suffix(b"\r\n").unwrap_or(&text[..text.len().saturating_sub(1)]);
                }
                let text = literal::dedent(text, indentation, is_first, is_last);
                part.kind = ExprKind::String(self.keep(text.map_err(|flaw| flaw_error(flaw, part.line))?));
            } else if is_first && !indentation.is_empty() {
                return Err(SyntaxError::parse(literal::shallow_indentation(indentation), part.line));
            }
        }
        Ok(())
    }

    /// The parts up to and including `closer`, their text still raw.
    fn string_parts(&mut self, closer: TokenKind) -> Result<Nodes<Expr<'a>>> {
        let mut parts = Nodes::new();
        while !self.eat(closer) {
            let part = match self.token.kind {
                StringContent => self.leaf(ExprKind::String(self.text(self.token))),
                Variable => self.simple_interpolation()?,
                DollarOpenBrace => self.dollar_brace()?,
                InterpolationOpen => {
                    self.advance();
                    let variable = self.variable()?;
                    self.close_variable(CloseBrace)?;
                    variable
                }
                _ => return self.unterminated_string(&parts, closer),
            };
            parts.push(*part);
        }
        Ok(parts)
    }

    fn unterminated_string<T>(&self, parts: &[Expr<'a>], closer: TokenKind) -> Result<T> {
        match (parts, closer) {
            (_, Backtick) => self.expecting_one_of(&[Backtick]),
            ([], DoubleQuote) => self.expecting_one_of(&[Variable, StringContent, DollarOpenBrace, InterpolationOpen]),
            ([Expr { kind: ExprKind::String(_), .. }], DoubleQuote) => {
                self.expecting_one_of(&[Variable, DollarOpenBrace, InterpolationOpen])
            }
            ([Expr { kind: ExprKind::String(_), .. }], _) => {
                self.expecting_one_of(&[Variable, HeredocEnd, DollarOpenBrace, InterpolationOpen])
            }
            _ => self.unexpected(),
        }
    }

    /// `$a`, `$a[key]` or `$a->b`.
    fn simple_interpolation(&mut self) -> Result<ExprRef<'a>> {
        let base = self.simple_variable()?;
        let kind = match self.token.kind {
            OpenBracket => {
                self.advance();
                let index = Some(self.interpolated_offset()?);
                self.expect(CloseBracket)?;
                ExprKind::Index { base, index }
            }
            Arrow | NullsafeArrow => {
                let (name, nullsafe) = self.arrow_and_name()?;
                ExprKind::Property { object: base, name, nullsafe }
            }
            _ => return Ok(base),
        };
        Ok(self.extend(base, kind))
    }

    fn interpolated_offset(&mut self) -> Result<ExprRef<'a>> {
        let first = self.token;
        match first.kind {
            Variable => self.simple_variable(),
            Identifier => Ok(self.leaf(ExprKind::String(self.text(first)))),
            Minus | OffsetNumber => {
                self.eat(Minus);
                self.expect(OffsetNumber)?;
                let text = self.span_from(first.span.start).text(self.source);
                let number = str::from_utf8(text).ok().and_then(|text| text.parse::<i64>().ok());
                let canonical = number.filter(|&number| number != i64::MIN && number.to_string().as_bytes() == text);
                Ok(self.node(canonical.map_or(ExprKind::String(text), ExprKind::Int), first.span.start, first.line))
            }
            _ => self.expecting_one_of(&[Minus, Identifier, Variable, OffsetNumber]),
        }
    }

    /// `${a}`, `${a[key]}` or `${expression}`.
    fn dollar_brace(&mut self) -> Result<ExprRef<'a>> {
        let open = self.advance();
        let mut variable;
        if self.at(VariableName) {
            let kind = self.plain_variable(self.text(self.token));
            variable = self.leaf(kind);
            if let Some(index) = self.after(OpenBracket, Self::expr)? {
                self.close(CloseBracket)?;
                variable = self.extend(variable, ExprKind::Index { base: variable, index: Some(index) });
            }
            self.expect(CloseBrace)?;
        } else {
            let name = self.expr()?;
            self.close(CloseBrace)?;
            variable = self.node(ExprKind::VariableVariable(name), open.span.start, name.line);
        }
        Ok(self.node(ExprKind::DollarBrace(variable), open.span.start, variable.line))
    }

    fn unescape_parts(&mut self, parts: &mut [Expr<'a>], quote: Option<u8>) -> Result<()> {
        for part in parts {
            if let ExprKind::String(text) = part.kind {
                part.kind = ExprKind::String(self.unescape(text, quote, part.line)?);
            }
        }
        Ok(())
    }

    fn unescape(&mut self, text: &'a [u8], quote: Option<u8>, line: u32) -> Result<&'a [u8]> {
        let mut warnings = Vec::new();
        let value = literal::unescape(text, quote, &mut warnings).map_err(|flaw| flaw_error(flaw, line))?;
        for warning in warnings {
            self.warn(WarningLevel::CompileWarning, &warning.message, line + warning.lines_in);
        }
        Ok(self.keep(value))
    }

    fn keep(&self, text: Cow<'a, [u8]>) -> &'a [u8] {
        match text {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.list(&text),
        }
    }
}
