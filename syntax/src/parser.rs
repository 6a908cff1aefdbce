//! A recursive-descent parser, with precedence climbing for operators.
//!
//! PHP names what it expected only where its grammar allows four tokens or fewer. Hence the two ways to fail:
//! [`Parser::expecting`] where PHP names them, and [`Parser::unexpected`] elsewhere.

mod classes;
mod control;
mod functions;
mod operators;
mod primary;
mod statements;
mod stream;
mod strings;

use smallvec::SmallVec;

use crate::TokenKind::{self, *};
use crate::ast::{Name, NameKind, Program, Span, Warning, WarningLevel};
use crate::error::{Result, SyntaxError};
use crate::lexer::count_lines;
use crate::{Arena, MAX_NESTING, Options, Token, with_stack};

/// Gathers nodes before they move to the arena.
type Nodes<T> = SmallVec<[T; 4]>;

struct Parser<'a> {
    arena: &'a Arena,
    source: &'a [u8],
    stream: stream::Stream,
    /// The index in `stream` of the token after `token`.
    next: usize,
    token: Token,
    /// The token before `token`.
    previous: Token,
    /// The latest doc comment that no declaration has claimed.
    doc_comment: Option<&'a [u8]>,
    depth: u32,
    /// Whether the innermost function has a `yield` so far.
    saw_yield: bool,
    /// The variables named so far, if the innermost function is an arrow function.
    mentions: Option<Vec<&'a [u8]>>,
    declares_builtins: bool,
    warnings: Vec<Warning<'a>>,
    keywords_as_names: Vec<u32>,
}

pub(crate) fn parse<'a>(arena: &'a Arena, source: &'a [u8], options: Options) -> Result<Program<'a>> {
    let start = Token { kind: End, span: Span::default(), line: 1 };
    let mut parser = Parser {
        arena,
        source,
        stream: stream::Stream::new(source, options),
        next: 0,
        token: start,
        previous: start,
        doc_comment: None,
        depth: 0,
        saw_yield: false,
        mentions: None,
        declares_builtins: options.start == crate::Start::Builtin,
        warnings: Vec::new(),
        keywords_as_names: Vec::new(),
    };
    parser.advance();
    let statements = parser.statements(statements::Level::Top)?;
    if !parser.at(End) {
        return parser.expecting("end of file");
    }
    parser.warnings.sort_by_key(|warning| warning.line);
    Ok(Program {
        statements,
        warnings: parser.list(&parser.warnings),
        keywords_as_names: parser.list(&parser.keywords_as_names),
        end_line: parser.token.line,
    })
}

impl<'a> Parser<'a> {
    /// Moves to the next token and returns the one that it leaves. The last token repeats for ever.
    fn advance(&mut self) -> Token {
        self.previous = self.token;
        while let Some(&token) = self.stream.tokens.get(self.next) {
            self.next += 1;
            if token.kind == DocComment {
                self.doc_comment = Some(self.text(token));
                continue;
            }
            if token.kind == CloseBrace {
                self.doc_comment = None;
            }
            self.token = token;
            break;
        }
        self.previous
    }

    /// The kinds of the tokens after the current one.
    fn lookahead(&self) -> impl Iterator<Item = TokenKind> {
        self.stream.tokens[self.next..].iter().map(|token| token.kind).filter(|&kind| kind != DocComment)
    }

    fn peek(&self) -> TokenKind {
        self.lookahead().next().unwrap_or(End)
    }

    fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    fn eat_ampersand(&mut self) -> bool {
        self.eat(ReferenceAmpersand) || self.eat(Ampersand)
    }

    /// Consumes a token that the error would name.
    fn expect(&mut self, kind: TokenKind) -> Result<Token> {
        if self.at(kind) { Ok(self.advance()) } else { self.expecting_one_of(&[kind]) }
    }

    /// Consumes a token after an expression, where any operator would have done too.
    fn close(&mut self, kind: TokenKind) -> Result<()> {
        if self.eat(kind) { Ok(()) } else { self.unexpected() }
    }

    /// Parses what `parse` does, if `introducer` comes first.
    fn after<T>(&mut self, introducer: TokenKind, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if self.eat(introducer) { parse(self).map(Some) } else { Ok(None) }
    }

    /// One item or more, with `separator` between them.
    fn separated<T: Copy>(
        &mut self,
        separator: TokenKind,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<&'a [T]> {
        let mut items = Nodes::new();
        loop {
            items.push(item(self)?);
            if !self.eat(separator) {
                return Ok(self.list(&items));
            }
        }
    }

    /// One item or more, with commas between them and a semicolon after.
    fn terminated<T: Copy>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<&'a [T]> {
        let items = self.separated(Comma, item)?;
        if self.eat(Semicolon) { Ok(items) } else { self.expecting_one_of(&[Comma, Semicolon]) }
    }

    /// One item or more up to `closer`, with an optional trailing comma. `starts` recognises an item.
    fn delimited<T: Copy>(
        &mut self,
        closer: TokenKind,
        starts: impl std::ops::Fn(&Self) -> bool,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<&'a [T]> {
        let mut items = Nodes::new();
        loop {
            items.push(item(self)?);
            if !self.eat(Comma) || !starts(self) {
                self.expect(closer)?;
                return Ok(self.list(&items));
            }
        }
    }

    /// Runs `parse` one level deeper.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > MAX_NESTING {
            return self.fail(format!("Source code is nested more than {MAX_NESTING} levels deep"));
        }
        self.depth += 1;
        let result = with_stack(|| parse(self));
        self.depth -= 1;
        result
    }

    fn text(&self, token: Token) -> &'a [u8] {
        token.span.text(self.source)
    }

    fn span_from(&self, start: u32) -> Span {
        Span { start, end: self.previous.span.end }
    }

    fn alloc<T: Copy>(&self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    fn list<T: Copy>(&self, nodes: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(nodes)
    }

    fn at_name(&self) -> bool {
        matches!(self.token.kind, Identifier | QualifiedName | FullyQualifiedName | RelativeName)
    }

    /// Consumes the current token, whatever it is, as a name.
    fn take_name(&mut self) -> Name<'a> {
        let token = self.advance();
        let (kind, anchor) = match token.kind {
            QualifiedName => (NameKind::Qualified, ""),
            FullyQualifiedName => (NameKind::FullyQualified, "\\"),
            RelativeName => (NameKind::Relative, "namespace\\"),
            _ => (NameKind::Unqualified, ""),
        };
        Name { text: &self.text(token)[anchor.len()..], kind, line: token.line }
    }

    fn at_class_name(&self) -> bool {
        self.at_name() || self.at(Static)
    }

    fn class_name(&mut self) -> Result<Name<'a>> {
        if self.at_class_name() { Ok(self.take_name()) } else { self.unexpected() }
    }

    /// A word that is not reserved.
    fn identifier(&mut self) -> Result<&'a [u8]> {
        let token = self.expect(Identifier)?;
        Ok(self.text(token))
    }

    fn at_word(&self) -> bool {
        self.at(Identifier) || self.token.kind.is_semi_reserved()
    }

    /// A word, reserved or not, as names a member.
    fn word(&mut self) -> Result<&'a [u8]> {
        if !self.at_word() {
            return self.unexpected();
        }
        let text = self.text(self.token);
        if text == b"<?=" {
            return self.fail("Cannot use \"<?=\" as an identifier");
        }
        if !self.at(Identifier) {
            self.keywords_as_names.push(self.token.span.start);
        }
        self.advance();
        Ok(text)
    }

    /// `$name`, without the `$`.
    fn variable_name(&mut self) -> Result<&'a [u8]> {
        let token = self.expect(Variable)?;
        Ok(&self.text(token)[1..])
    }

    fn warn(&mut self, level: WarningLevel, message: &str, line: u32) {
        self.warnings.push(Warning { level, message: self.arena.alloc_str(message), line });
    }

    fn fail<T>(&self, message: impl Into<Vec<u8>>) -> Result<T> {
        Err(SyntaxError::parse(message, self.token.line))
    }

    fn unexpected<T>(&self) -> Result<T> {
        self.expecting("")
    }

    fn expecting<T>(&self, expected: &str) -> Result<T> {
        Err(self.syntax_error(expected))
    }

    #[cold]
    fn expecting_one_of<T>(&self, kinds: &[TokenKind]) -> Result<T> {
        let describe = |kind: &TokenKind| match kind.description() {
            description if kind.has_content() => description.to_owned(),
            spelling => format!("\"{spelling}\""),
        };
        self.expecting(&kinds.iter().map(describe).collect::<Vec<_>>().join(" or "))
    }

    #[cold]
    fn syntax_error(&self, expected: &str) -> Box<SyntaxError> {
        if let (Error, Some(error)) = (self.token.kind, &self.stream.error) {
            return error.clone();
        }
        let text = self.text(self.token);
        let mut message = [b"syntax error, unexpected ", &describe_unexpected(self.token.kind, text)[..]].concat();
        if !expected.is_empty() {
            message.extend_from_slice(format!(", expecting {expected}").as_bytes());
        }
        // PHP has read the whole token by now, unless it is a string without an end.
        let is_read = self.token.kind.has_content() && !(self.at(StringContent) && text.starts_with(b"'"));
        SyntaxError::parse(message, self.token.line + if is_read { count_lines(text) } else { 0 })
    }
}

fn describe_unexpected(kind: TokenKind, text: &[u8]) -> Vec<u8> {
    const SHOWN: usize = 30;
    let description = match (kind, text) {
        (End, _) => return kind.description().into(),
        (DoubleQuote, _) => return "double-quote mark".into(),
        (BadCharacter, [byte]) => return format!("character 0x{byte:02X}").into(),
        _ if !kind.has_content() => return format!("token \"{}\"", kind.description()).into(),
        (QuotedString, [b'"', ..]) => "double-quoted string",
        (QuotedString, [b'\'', ..]) => "single-quoted string",
        _ => kind.description(),
    };
    let mut shown = &text[..memchr::memchr(b'\n', text).unwrap_or(text.len())];
    if let [b'"' | b'\'', rest @ ..] = shown {
        shown = rest;
    }
    if let [rest @ .., b'"' | b'\''] = shown {
        shown = rest;
    }
    let (shown, ellipsis) = if shown.len() > SHOWN + 3 { (&shown[..SHOWN], "...") } else { (shown, "") };
    [description.as_bytes(), b" \"", shown, ellipsis.as_bytes(), b"\""].concat()
}
