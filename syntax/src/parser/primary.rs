//! Operands, and the member accesses, subscripts and calls that follow them.

use super::{Nodes, Parser};
use crate::Token;
use crate::TokenKind::{self, *};
use crate::ast::{Argument, Arguments, ArrayItem, ArraySyntax, Expr, ExprKind, ExprRef, IncludeKind, LogicalOp};
use crate::ast::{MagicConstant, MatchArm};
use crate::error::Result;
use crate::literal::{self, Number};

/// Whether the grammar lets `expr` be assigned to. The compiler refuses the calls.
pub(super) fn is_variable(expr: &Expr) -> bool {
    use ExprKind::{Call, Index, MethodCall, Property, StaticCall, StaticProperty, VariableVariable};
    !expr.parenthesized
        && matches!(
            expr.kind,
            ExprKind::Variable(_)
                | VariableVariable(_)
                | Index { .. }
                | Property { .. }
                | StaticProperty { .. }
                | Call { .. }
                | MethodCall { .. }
                | StaticCall { .. }
        )
}

fn magic_constant(kind: TokenKind) -> Option<MagicConstant> {
    Some(match kind {
        MagicLine => MagicConstant::Line,
        MagicFile => MagicConstant::File,
        MagicDir => MagicConstant::Dir,
        MagicClass => MagicConstant::Class,
        MagicTrait => MagicConstant::Trait,
        MagicMethod => MagicConstant::Method,
        MagicFunction => MagicConstant::Function,
        MagicProperty => MagicConstant::Property,
        MagicNamespace => MagicConstant::Namespace,
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    pub(super) fn primary(&mut self) -> Result<ExprRef<'a>> {
        let first = self.token;
        match first.kind {
            Integer | Float => match literal::number(self.text(first)) {
                Some(Number::Int(value)) => Ok(self.leaf(ExprKind::Int(value))),
                Some(Number::Float(value)) => Ok(self.leaf(ExprKind::Float(value))),
                None => self.fail("Invalid numeric literal"),
            },
            HeredocStart => self.heredoc(),
            Backtick => self.shell_command(),
            Function | Fn | Attribute => self.closure(),
            Static if matches!(self.peek(), Function | Fn) => self.closure(),
            Isset => self.isset(),
            Match => self.match_expr(),
            Empty | Eval => {
                self.advance();
                let operand = self.condition()?;
                let kind = match first.kind {
                    Empty => ExprKind::Empty(operand),
                    _ => ExprKind::Include(IncludeKind::Eval, operand),
                };
                Ok(self.node(kind, first.span.start, operand.line))
            }
            _ => self.chain(),
        }
    }

    /// Consumes the current token as a node.
    pub(super) fn leaf(&mut self, kind: ExprKind<'a>) -> ExprRef<'a> {
        let token = self.advance();
        self.node(kind, token.span.start, token.line)
    }

    /// Whether something that can take suffixes starts here.
    pub(super) fn at_dereferenceable(&self) -> bool {
        let kind = self.token.kind;
        matches!(
            kind,
            Variable | Dollar | OpenParen | OpenBracket | Array | QuotedString | DoubleQuote | New | Readonly
        ) || self.at_class_name()
            || magic_constant(kind).is_some()
    }

    /// Something that can be assigned to or referred to.
    pub(super) fn variable(&mut self) -> Result<ExprRef<'a>> {
        let expr = self.nested(Self::chain)?;
        self.require_variable(expr)
    }

    pub(super) fn require_variable(&self, expr: ExprRef<'a>) -> Result<ExprRef<'a>> {
        match expr.kind {
            _ if is_variable(expr) => Ok(expr),
            ExprKind::New { .. } if self.previous.kind != CloseParen => self.expecting_one_of(&[OpenParen]),
            _ => self.expecting_suffix(),
        }
    }

    /// Consumes the token after a variable, where a suffix would have done too.
    pub(super) fn close_variable(&mut self, closer: TokenKind) -> Result<()> {
        if self.eat(closer) { Ok(()) } else { self.expecting_suffix() }
    }

    pub(super) fn expecting_suffix<T>(&self) -> Result<T> {
        self.expecting_one_of(&[Arrow, NullsafeArrow, OpenBracket])
    }

    /// An operand that can take suffixes, with all of them.
    pub(super) fn chain(&mut self) -> Result<ExprRef<'a>> {
        let head = match self.token.kind {
            Variable | Dollar => self.simple_variable()?,
            OpenParen => self.group()?,
            OpenBracket | Array => self.array()?,
            QuotedString => self.quoted_string()?,
            DoubleQuote => self.interpolated_string()?,
            New => match self.new_expr()? {
                (new, true) => new,
                (new, false) => return Ok(new),
            },
            Static if self.peek() != DoubleColon => {
                self.advance();
                return self.expecting_one_of(&[DoubleColon]);
            }
            Readonly if self.peek() != OpenParen => {
                self.advance();
                return self.expecting_one_of(&[OpenParen]);
            }
            Identifier | QualifiedName | FullyQualifiedName | RelativeName | Static | Readonly => {
                let start = self.token.span.start;
                let name = self.take_name();
                let is_constant = !matches!(self.token.kind, OpenParen | DoubleColon);
                self.node(if is_constant { ExprKind::Constant(name) } else { ExprKind::Name(name) }, start, name.line)
            }
            kind => {
                let Some(constant) = magic_constant(kind) else { return self.unexpected() };
                let constant = self.leaf(ExprKind::Magic(constant));
                if matches!(self.token.kind, OpenParen | DoubleColon) {
                    return Ok(constant);
                }
                constant
            }
        };
        self.suffixes(head)
    }

    pub(super) fn suffixes(&mut self, mut base: ExprRef<'a>) -> Result<ExprRef<'a>> {
        loop {
            let kind = match self.token.kind {
                OpenBracket => self.subscript(base)?,
                Arrow | NullsafeArrow => {
                    let (name, nullsafe) = self.arrow_and_name()?;
                    if self.at(OpenParen) {
                        ExprKind::MethodCall { object: base, name, arguments: self.arguments()?, nullsafe }
                    } else {
                        ExprKind::Property { object: base, name, nullsafe }
                    }
                }
                DoubleColon => self.static_member(base)?,
                OpenParen => {
                    let line = if let ExprKind::Name(name) = base.kind { name.line } else { self.token.line };
                    let call = ExprKind::Call { callee: base, arguments: self.arguments()? };
                    base = self.node(call, base.span.start, line);
                    continue;
                }
                _ => return Ok(base),
            };
            base = self.extend(base, kind);
        }
    }

    fn subscript(&mut self, base: ExprRef<'a>) -> Result<ExprKind<'a>> {
        self.advance();
        let index = self.optional_expr()?;
        self.expect(CloseBracket)?;
        Ok(ExprKind::Index { base, index })
    }

    /// The name after `->` or `?->`, and whether it was the latter.
    pub(super) fn arrow_and_name(&mut self) -> Result<(ExprRef<'a>, bool)> {
        let nullsafe = self.advance().kind == NullsafeArrow;
        let name = match self.token.kind {
            Identifier => self.leaf(ExprKind::String(self.text(self.token))),
            Variable | Dollar => self.simple_variable()?,
            OpenBrace => self.braced_expr()?,
            _ => return self.expecting_one_of(&[Identifier, Variable, OpenBrace, Dollar]),
        };
        Ok((name, nullsafe))
    }

    fn braced_expr(&mut self) -> Result<ExprRef<'a>> {
        self.advance();
        let expr = self.expr()?;
        self.close(CloseBrace)?;
        Ok(expr)
    }

    fn static_member(&mut self, class: ExprRef<'a>) -> Result<ExprKind<'a>> {
        self.advance();
        let first = self.token;
        let name = match first.kind {
            Variable | Dollar => self.simple_variable()?,
            OpenBrace => self.braced_expr()?,
            _ => {
                let word = self.word()?;
                self.node(ExprKind::String(word), first.span.start, first.line)
            }
        };
        Ok(match first.kind {
            _ if self.at(OpenParen) => ExprKind::StaticCall { class, name, arguments: self.arguments()? },
            Variable | Dollar => self.static_property(class, name),
            Class => ExprKind::ClassName(class),
            _ => ExprKind::ClassConstant { class, name },
        })
    }

    /// `A::$b` names the property `b`, and `A::$$b` the one in `$b`.
    fn static_property(&mut self, class: ExprRef<'a>, variable: ExprRef<'a>) -> ExprKind<'a> {
        let name = match variable.kind {
            ExprKind::Variable(name) => {
                self.mentions.as_mut().and_then(Vec::pop);
                self.alloc(Expr { kind: ExprKind::String(name), ..*variable })
            }
            ExprKind::VariableVariable(name) => name,
            _ => variable,
        };
        ExprKind::StaticProperty { class, name }
    }

    pub(super) fn simple_variable(&mut self) -> Result<ExprRef<'a>> {
        let first = self.token;
        if first.kind == Variable {
            let kind = self.plain_variable(&self.text(first)[1..]);
            return Ok(self.leaf(kind));
        }
        if !self.eat(Dollar) {
            return self.expecting_one_of(&[Variable, Dollar]);
        }
        let name = match self.token.kind {
            OpenBrace => self.braced_expr()?,
            Variable | Dollar => self.nested(Self::simple_variable)?,
            _ => return self.expecting_one_of(&[Variable, OpenBrace, Dollar]),
        };
        Ok(self.variable_named(name, first.span.start))
    }

    pub(super) fn plain_variable(&mut self, name: &'a [u8]) -> ExprKind<'a> {
        self.mention(name);
        ExprKind::Variable(name)
    }

    /// The variable whose name is the value of `name`.
    pub(super) fn variable_named(&mut self, name: ExprRef<'a>, start: u32) -> ExprRef<'a> {
        let kind = match name.kind {
            ExprKind::String(name) => self.plain_variable(name),
            _ => ExprKind::VariableVariable(name),
        };
        self.node(kind, start, name.line)
    }

    fn group(&mut self) -> Result<ExprRef<'a>> {
        let open = self.advance();
        let inner = self.expr()?;
        self.close_group(open, inner)
    }

    pub(super) fn close_group(&mut self, open: Token, inner: ExprRef<'a>) -> Result<ExprRef<'a>> {
        self.close(CloseParen)?;
        Ok(self.alloc(Expr { span: self.span_from(open.span.start), parenthesized: true, ..*inner }))
    }

    /// A `new` expression, and whether suffixes may follow it.
    fn new_expr(&mut self) -> Result<(ExprRef<'a>, bool)> {
        let start = self.advance().span.start;
        let (class, arguments, is_closed) =
            if matches!(self.token.kind, Class | Attribute | Abstract | Final | Readonly) {
                let (class, arguments) = self.anonymous_class()?;
                (self.node(ExprKind::AnonymousClass(class), class.span.start, class.line), arguments, true)
            } else {
                let class = self.class_reference("\"class\"")?;
                let is_closed = self.at(OpenParen);
                (class, self.optional_arguments()?, is_closed)
            };
        Ok((self.node(ExprKind::New { class, arguments }, start, class.line), is_closed))
    }

    /// The class after `new` or `instanceof`, which holds no call outside parentheses.
    pub(super) fn class_reference(&mut self, expected: &str) -> Result<ExprRef<'a>> {
        let mut base = match self.token.kind {
            OpenParen => return self.group(),
            Variable | Dollar => self.simple_variable()?,
            _ if self.at_class_name() => {
                let start = self.token.span.start;
                let name = self.take_name();
                let class = self.node(ExprKind::Name(name), start, name.line);
                if !self.at(DoubleColon) {
                    return Ok(class);
                }
                class
            }
            _ => return self.expecting(expected),
        };
        loop {
            let kind = match self.token.kind {
                OpenBracket => self.subscript(base)?,
                Arrow | NullsafeArrow => {
                    let (name, nullsafe) = self.arrow_and_name()?;
                    ExprKind::Property { object: base, name, nullsafe }
                }
                DoubleColon => {
                    self.advance();
                    let variable = self.simple_variable()?;
                    self.static_property(base, variable)
                }
                _ => return Ok(base),
            };
            base = self.extend(base, kind);
        }
    }

    pub(super) fn optional_arguments(&mut self) -> Result<Arguments<'a>> {
        if self.at(OpenParen) { self.arguments() } else { Ok(Arguments::List(&[])) }
    }

    pub(super) fn arguments(&mut self) -> Result<Arguments<'a>> {
        self.advance();
        if self.eat(CloseParen) {
            return Ok(Arguments::List(&[]));
        }
        if self.at(Ellipsis) && self.peek() == CloseParen {
            self.advance();
            self.advance();
            return Ok(Arguments::Placeholder);
        }
        self.delimited(CloseParen, Self::at_argument, Self::argument).map(Arguments::List)
    }

    pub(super) fn at_argument(&self) -> bool {
        self.at_expr() || self.at_word() || self.at(Ellipsis)
    }

    pub(super) fn argument(&mut self) -> Result<Argument<'a>> {
        let mut name = None;
        if self.at_word() && (self.peek() == Colon || !self.at_expr()) {
            name = Some(self.word()?);
            self.expect(Colon)?;
        }
        let spread = name.is_none() && self.eat(Ellipsis);
        Ok(Argument { name, value: self.expr()?, spread })
    }

    /// `[]`, `array()` or `list()`.
    pub(super) fn array(&mut self) -> Result<ExprRef<'a>> {
        let first = self.advance();
        let (syntax, closer) = match first.kind {
            OpenBracket => (ArraySyntax::Short, CloseBracket),
            Array => (ArraySyntax::Long, CloseParen),
            _ => (ArraySyntax::List, CloseParen),
        };
        if closer == CloseParen {
            self.expect(OpenParen)?;
        }
        let mut items = self.separated(Comma, Self::array_item)?;
        if let [rest @ .., None] = items {
            items = rest;
        }
        let last = self.expect(closer)?;
        let line = items.first().copied().flatten().map_or(last.line, |item| item.value.line);
        Ok(self.node(ExprKind::Array(items, syntax), first.span.start, line))
    }

    fn array_item(&mut self) -> Result<Option<ArrayItem<'a>>> {
        if self.eat(Ellipsis) {
            return Ok(Some(ArrayItem { key: None, value: self.expr()?, by_ref: false, spread: true }));
        }
        if !self.at_expr() && !matches!(self.token.kind, Ampersand | ReferenceAmpersand) {
            return Ok(None);
        }
        let first = self.array_value(None)?;
        if !first.by_ref && self.eat(DoubleArrow) {
            self.array_value(Some(first.value)).map(Some)
        } else {
            Ok(Some(first))
        }
    }

    fn array_value(&mut self, key: Option<ExprRef<'a>>) -> Result<ArrayItem<'a>> {
        let by_ref = self.eat_ampersand();
        let value = if by_ref {
            self.variable()?
        } else if self.at(List) {
            let mut value = self.nested(Self::array)?;
            if self.eat(Assign) {
                value = self.assigned_value(value)?;
                value = self.expr_from(value)?;
            }
            value
        } else {
            self.expr()?
        };
        Ok(ArrayItem { key, value, by_ref, spread: false })
    }

    fn isset(&mut self) -> Result<ExprRef<'a>> {
        let start = self.advance().span.start;
        self.expect(OpenParen)?;
        let operands = self.delimited(CloseParen, Self::at_expr, Self::expr)?;
        let test = |operand: ExprRef<'a>| self.node(ExprKind::Isset(operand), start, operand.line);
        let both = |left, &right: &ExprRef<'a>| self.extend(left, ExprKind::Logical(LogicalOp::And, left, test(right)));
        Ok(operands[1..].iter().fold(test(operands[0]), both))
    }

    fn match_expr(&mut self) -> Result<ExprRef<'a>> {
        let start = self.advance().span.start;
        let subject = self.condition()?;
        self.expect(OpenBrace)?;
        let mut arms = Nodes::new();
        while self.at_expr() || self.at(Default) {
            let conditions = if self.eat(Default) {
                self.eat(Comma);
                self.expect(DoubleArrow)?;
                &[]
            } else {
                self.delimited(DoubleArrow, Self::at_expr, |parser| parser.expr().copied())?
            };
            arms.push(MatchArm { conditions, result: self.expr()? });
            if !self.eat(Comma) {
                break;
            }
        }
        self.expect(CloseBrace)?;
        Ok(self.node(ExprKind::Match { subject, arms: self.list(&arms) }, start, subject.line))
    }
}
