//! Prefix, infix and assignment operators.

use super::Parser;
use super::primary::is_variable;
use crate::TokenKind::{self, *};
use crate::ast::{Argument, Arguments, BinaryOp, CastType, Expr, ExprKind, ExprRef, IncludeKind, LogicalOp};
use crate::ast::{Name, NameKind, StepOp, UnaryOp, WarningLevel};
use crate::error::Result;
use crate::{Token, lexer};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Power {
    Lowest,
    WordOr,
    WordXor,
    WordAnd,
    /// Also `print` and `yield`: no infix operator lies between them.
    Assignment,
    Ternary,
    Coalesce,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Comparison,
    Pipe,
    Concat,
    Shift,
    Sum,
    Product,
    Not,
    InstanceOf,
    Unary,
    Pow,
    Clone,
}

#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOp),
    Logical(LogicalOp),
    Coalesce,
    Pipe,
    Ternary,
    InstanceOf,
}

fn infix(kind: TokenKind) -> Option<(Power, Infix)> {
    use Infix::{Binary, Logical};
    Some(match kind {
        Or => (Power::WordOr, Logical(LogicalOp::Or)),
        Xor => (Power::WordXor, Binary(BinaryOp::Xor)),
        And => (Power::WordAnd, Logical(LogicalOp::And)),
        Question => (Power::Ternary, Infix::Ternary),
        Coalesce => (Power::Coalesce, Infix::Coalesce),
        BooleanOr => (Power::Or, Logical(LogicalOp::Or)),
        BooleanAnd => (Power::And, Logical(LogicalOp::And)),
        Bar => (Power::BitOr, Binary(BinaryOp::BitOr)),
        Caret => (Power::BitXor, Binary(BinaryOp::BitXor)),
        Ampersand | ReferenceAmpersand => (Power::BitAnd, Binary(BinaryOp::BitAnd)),
        Equal => (Power::Equality, Binary(BinaryOp::Equal)),
        NotEqual => (Power::Equality, Binary(BinaryOp::NotEqual)),
        Identical => (Power::Equality, Binary(BinaryOp::Identical)),
        NotIdentical => (Power::Equality, Binary(BinaryOp::NotIdentical)),
        Spaceship => (Power::Equality, Binary(BinaryOp::Spaceship)),
        Less => (Power::Comparison, Binary(BinaryOp::Less)),
        LessOrEqual => (Power::Comparison, Binary(BinaryOp::LessOrEqual)),
        Greater => (Power::Comparison, Binary(BinaryOp::Greater)),
        GreaterOrEqual => (Power::Comparison, Binary(BinaryOp::GreaterOrEqual)),
        Pipe => (Power::Pipe, Infix::Pipe),
        Dot => (Power::Concat, Binary(BinaryOp::Concat)),
        ShiftLeft => (Power::Shift, Binary(BinaryOp::ShiftLeft)),
        ShiftRight => (Power::Shift, Binary(BinaryOp::ShiftRight)),
        Plus => (Power::Sum, Binary(BinaryOp::Add)),
        Minus => (Power::Sum, Binary(BinaryOp::Sub)),
        Star => (Power::Product, Binary(BinaryOp::Mul)),
        Slash => (Power::Product, Binary(BinaryOp::Div)),
        Percent => (Power::Product, Binary(BinaryOp::Mod)),
        InstanceOf => (Power::InstanceOf, Infix::InstanceOf),
        Pow => (Power::Pow, Binary(BinaryOp::Pow)),
        _ => return None,
    })
}

fn compound_assignment(kind: TokenKind) -> Option<BinaryOp> {
    Some(match kind {
        PlusAssign => BinaryOp::Add,
        MinusAssign => BinaryOp::Sub,
        MulAssign => BinaryOp::Mul,
        DivAssign => BinaryOp::Div,
        ModAssign => BinaryOp::Mod,
        PowAssign => BinaryOp::Pow,
        ConcatAssign => BinaryOp::Concat,
        ShiftLeftAssign => BinaryOp::ShiftLeft,
        ShiftRightAssign => BinaryOp::ShiftRight,
        AndAssign => BinaryOp::BitAnd,
        OrAssign => BinaryOp::BitOr,
        XorAssign => BinaryOp::BitXor,
        _ => return None,
    })
}

type Build = for<'a> fn(ExprRef<'a>) -> ExprKind<'a>;

/// The operators that are one token before one operand.
fn prefix(kind: TokenKind) -> Option<(Power, Build)> {
    Some(match kind {
        Bang => (Power::Not, |operand| ExprKind::Unary(UnaryOp::Not, operand)),
        Tilde => (Power::Unary, |operand| ExprKind::Unary(UnaryOp::BitNot, operand)),
        Plus => (Power::Unary, |operand| ExprKind::Unary(UnaryOp::Plus, operand)),
        Minus => (Power::Unary, |operand| ExprKind::Unary(UnaryOp::Minus, operand)),
        At => (Power::Unary, |operand| ExprKind::Silence(operand)),
        IntCast => (Power::Unary, |operand| ExprKind::Cast(CastType::Int, operand)),
        FloatCast => (Power::Unary, |operand| ExprKind::Cast(CastType::Float, operand)),
        StringCast => (Power::Unary, |operand| ExprKind::Cast(CastType::String, operand)),
        ArrayCast => (Power::Unary, |operand| ExprKind::Cast(CastType::Array, operand)),
        ObjectCast => (Power::Unary, |operand| ExprKind::Cast(CastType::Object, operand)),
        BoolCast => (Power::Unary, |operand| ExprKind::Cast(CastType::Bool, operand)),
        UnsetCast => (Power::Unary, |operand| ExprKind::Cast(CastType::Unset, operand)),
        Print => (Power::Assignment, |operand| ExprKind::Print(operand)),
        YieldFrom => (Power::Assignment, |operand| ExprKind::YieldFrom(operand)),
        Throw => (Power::Lowest, |operand| ExprKind::Throw(operand)),
        Include => (Power::Lowest, |operand| ExprKind::Include(IncludeKind::Include, operand)),
        IncludeOnce => (Power::Lowest, |operand| ExprKind::Include(IncludeKind::IncludeOnce, operand)),
        Require => (Power::Lowest, |operand| ExprKind::Include(IncludeKind::Require, operand)),
        RequireOnce => (Power::Lowest, |operand| ExprKind::Include(IncludeKind::RequireOnce, operand)),
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    pub(super) fn expr(&mut self) -> Result<ExprRef<'a>> {
        self.expr_above(Power::Lowest)
    }

    pub(super) fn at_expr(&self) -> bool {
        self.at_dereferenceable()
            || prefix(self.token.kind).is_some()
            || matches!(
                self.token.kind,
                Integer | Float | HeredocStart | Backtick | Increment | Decrement | Yield | Clone | Exit | Isset
            )
            || matches!(self.token.kind, Empty | Eval | Match | List | Function | Fn | Attribute)
    }

    pub(super) fn optional_expr(&mut self) -> Result<Option<ExprRef<'a>>> {
        if self.at_expr() { self.expr().map(Some) } else { Ok(None) }
    }

    /// `(expression)`
    pub(super) fn condition(&mut self) -> Result<ExprRef<'a>> {
        self.expect(OpenParen)?;
        let condition = self.expr()?;
        self.close(CloseParen)?;
        Ok(condition)
    }

    /// A node from `start` to the last token read.
    pub(super) fn node(&self, kind: ExprKind<'a>, start: u32, line: u32) -> ExprRef<'a> {
        self.alloc(Expr { kind, span: self.span_from(start), line, parenthesized: false })
    }

    /// A node that starts with its operand `first`.
    pub(super) fn extend(&self, first: ExprRef<'a>, kind: ExprKind<'a>) -> ExprRef<'a> {
        self.node(kind, first.span.start, first.line)
    }

    /// An expression whose infix operators all bind tighter than `floor`.
    fn expr_above(&mut self, floor: Power) -> Result<ExprRef<'a>> {
        self.nested(|parser| {
            let first = parser.unary()?;
            parser.infixes(first, floor)
        })
    }

    /// The rest of an expression whose first operand has been read.
    pub(super) fn expr_from(&mut self, first: ExprRef<'a>) -> Result<ExprRef<'a>> {
        self.infixes(first, Power::Lowest)
    }

    fn infixes(&mut self, mut left: ExprRef<'a>, floor: Power) -> Result<ExprRef<'a>> {
        while let Some((power, operator)) = infix(self.token.kind).filter(|(power, _)| *power > floor) {
            self.advance();
            let kind = match operator {
                Infix::Binary(BinaryOp::Pow) => ExprKind::Binary(BinaryOp::Pow, left, self.expr_above(Power::Unary)?),
                Infix::Binary(op) => ExprKind::Binary(op, left, self.expr_above(power)?),
                Infix::Logical(op) => ExprKind::Logical(op, left, self.expr_above(power)?),
                Infix::Coalesce => ExprKind::Coalesce(left, self.expr_above(Power::Ternary)?),
                Infix::Pipe => ExprKind::Pipe(left, self.expr_above(power)?),
                Infix::InstanceOf => ExprKind::InstanceOf { value: left, class: self.class_reference("")? },
                Infix::Ternary => {
                    let then = if self.at(Colon) { None } else { Some(self.expr()?) };
                    self.close(Colon)?;
                    ExprKind::Ternary { condition: left, then, otherwise: self.expr_above(power)? }
                }
            };
            left = self.extend(left, kind);
            let chains = infix(self.token.kind).is_some_and(|(next, _)| next == power);
            if chains && matches!(power, Power::Equality | Power::Comparison) {
                return self.unexpected();
            }
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<ExprRef<'a>> {
        let first = self.token;
        if let Some((power, build)) = prefix(first.kind) {
            self.check_cast_spelling()?;
            self.saw_yield |= first.kind == YieldFrom;
            self.advance();
            let operand = self.expr_above(power)?;
            return Ok(self.node(build(operand), first.span.start, operand.line));
        }
        match first.kind {
            Increment | Decrement => {
                self.advance();
                let op = if first.kind == Increment { StepOp::PreIncrement } else { StepOp::PreDecrement };
                let target = self.variable()?;
                Ok(self.node(ExprKind::Step(op, target), first.span.start, target.line))
            }
            Yield => self.yield_expr(),
            Clone => self.clone_expr(),
            Exit => {
                self.advance();
                let arguments = self.optional_arguments()?;
                Ok(self.keyword_call(first, arguments))
            }
            List => {
                let target = self.array()?;
                self.expect(Assign)?;
                self.assigned_value(target)
            }
            _ => {
                let operand = self.primary()?;
                self.assignment(operand)
            }
        }
    }

    fn check_cast_spelling(&mut self) -> Result<()> {
        let [b'(', word @ .., b')'] = self.text(self.token) else { return Ok(()) };
        let word = String::from_utf8_lossy(word).trim_matches(|c| lexer::is_blank(c as u8)).to_ascii_lowercase();
        match word.as_str() {
            "real" => return self.fail("The (real) cast has been removed, use (float) instead"),
            "integer" | "double" | "boolean" | "binary" => {
                let canonical = self.token.kind.description();
                let message = format!("Non-canonical cast ({word}) is deprecated, use the {canonical} cast instead");
                self.warn(WarningLevel::Deprecated, &message, self.token.line);
            }
            _ => {}
        }
        Ok(())
    }

    /// An assignment to `target`, if one follows. It binds to its target whatever stands further left.
    fn assignment(&mut self, target: ExprRef<'a>) -> Result<ExprRef<'a>> {
        if !is_variable(target) {
            let is_pattern = !target.parenthesized && self.previous.kind == CloseBracket;
            let destructures = is_pattern && matches!(target.kind, ExprKind::Array(..)) && self.eat(Assign);
            return if destructures { self.assigned_value(target) } else { Ok(target) };
        }
        let kind = if self.eat(Assign) {
            if !self.eat_ampersand() {
                return self.assigned_value(target);
            }
            ExprKind::AssignRef { target, source: self.variable()? }
        } else if let Some(op) = compound_assignment(self.token.kind) {
            self.advance();
            ExprKind::AssignOp { op, target, value: self.expr_above(Power::Assignment)? }
        } else if self.eat(CoalesceAssign) {
            ExprKind::AssignCoalesce { target, value: self.expr_above(Power::Assignment)? }
        } else if self.eat(Increment) {
            ExprKind::Step(StepOp::PostIncrement, target)
        } else if self.eat(Decrement) {
            ExprKind::Step(StepOp::PostDecrement, target)
        } else {
            return Ok(target);
        };
        Ok(self.extend(target, kind))
    }

    pub(super) fn assigned_value(&mut self, target: ExprRef<'a>) -> Result<ExprRef<'a>> {
        let value = self.expr_above(Power::Assignment)?;
        Ok(self.extend(target, ExprKind::Assign { target, value }))
    }

    fn yield_expr(&mut self) -> Result<ExprRef<'a>> {
        let keyword = self.advance();
        self.saw_yield = true;
        let (mut key, mut value) = (None, None);
        if self.at_expr() {
            value = Some(self.expr_above(Power::Assignment)?);
            if self.eat(DoubleArrow) {
                key = value.replace(self.expr_above(Power::Assignment)?);
            }
        }
        let line = value.map_or(keyword.line, |value| value.line);
        Ok(self.node(ExprKind::Yield { key, value }, keyword.span.start, line))
    }

    /// `clone $a`, or a call with anything but one plain argument, where `clone ($a)->b` clones the property.
    fn clone_expr(&mut self) -> Result<ExprRef<'a>> {
        let keyword = self.advance();
        let value = if !self.at(OpenParen) {
            self.expr_above(Power::Clone)?
        } else if matches!(self.peek(), CloseParen | Ellipsis) || self.lookahead().nth(1) == Some(Colon) {
            let arguments = self.arguments()?;
            return Ok(self.keyword_call(keyword, arguments));
        } else {
            let open = self.advance();
            let value = self.expr()?;
            if self.at(Comma) {
                let mut first = Some(Argument { name: None, value, spread: false });
                let next = |parser: &mut Self| first.take().map_or_else(|| parser.argument(), Ok);
                let arguments = self.delimited(CloseParen, Self::at_argument, next)?;
                return Ok(self.keyword_call(keyword, Arguments::List(arguments)));
            }
            let group = self.close_group(open, value)?;
            let operand = self.suffixes(group)?;
            self.assignment(operand)?
        };
        Ok(self.keyword_call(keyword, Arguments::List(self.list(&[Argument { name: None, value, spread: false }]))))
    }

    /// A call of the global function that `keyword` stands for.
    fn keyword_call(&self, keyword: Token, arguments: Arguments<'a>) -> ExprRef<'a> {
        let Token { span, line, kind } = keyword;
        let name = Name { text: kind.description().as_bytes(), kind: NameKind::FullyQualified, line };
        let callee = self.alloc(Expr { kind: ExprKind::Name(name), span, line, parenthesized: false });
        self.extend(callee, ExprKind::Call { callee, arguments })
    }
}
