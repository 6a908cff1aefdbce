//! Functions, closures, hooks, parameters, types and attributes.

use std::collections::HashSet;
use std::mem;

use super::classes::Target;
use super::{Nodes, Parser};
use crate::Token;
use crate::TokenKind::*;
use crate::ast::{self, Body, Capture, ExprKind, ExprRef, Modifiers, Name, Parameter, Type};
use crate::error::Result;

pub(super) type Attributes<'a> = &'a [ast::Attribute<'a>];

/// Whether a type may be `static`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeUse {
    Variable,
    Result,
}

/// A function of which nothing is known yet but what precedes `first`.
fn blank_function<'a>(first: Token, modifiers: Modifiers, attributes: Attributes<'a>) -> ast::Function<'a> {
    ast::Function {
        name: b"",
        modifiers,
        returns_ref: false,
        parameters: &[],
        has_parameter_list: true,
        captures: &[],
        mentions: &[],
        return_type: None,
        body: Body::None,
        is_generator: false,
        attributes,
        doc_comment: None,
        span: first.span,
        line: first.line,
        end_line: first.line,
    }
}

impl<'a> Parser<'a> {
    pub(super) fn named_function(&mut self, attributes: Attributes<'a>) -> Result<&'a ast::Function<'a>> {
        let mut function = blank_function(self.advance(), Modifiers::empty(), attributes);
        function.returns_ref = self.eat_ampersand();
        function.name = self.word()?;
        self.signature(&mut function)?;
        self.finish_function(function, |parser| parser.block().map(Body::Block))
    }

    pub(super) fn method(&mut self, modifiers: Modifiers, attributes: Attributes<'a>) -> Result<&'a ast::Function<'a>> {
        let mut function = blank_function(self.advance(), modifiers, attributes);
        function.returns_ref = self.eat_ampersand();
        function.name = self.word()?;
        self.signature(&mut function)?;
        self.finish_function(function, |parser| match parser.token.kind {
            OpenBrace => parser.block().map(Body::Block),
            Semicolon => parser.close(Semicolon).map(|()| Body::None),
            _ => parser.expecting_one_of(&[Semicolon, OpenBrace]),
        })
    }

    pub(super) fn closure(&mut self) -> Result<ExprRef<'a>> {
        let start = self.token.span.start;
        let attributes = self.attributes()?;
        self.closure_after(attributes, start)
    }

    pub(super) fn closure_after(&mut self, attributes: Attributes<'a>, start: u32) -> Result<ExprRef<'a>> {
        let is_static = self.eat(Static);
        if !matches!(self.token.kind, Function | Fn) {
            return self.expecting_one_of(if is_static { &[Function, Fn] } else { &[Function, Fn, Static, Attribute] });
        }
        let keyword = self.advance();
        let modifiers = if is_static { Modifiers::STATIC } else { Modifiers::empty() };
        let mut function = blank_function(keyword, modifiers, attributes);
        function.returns_ref = self.eat_ampersand();
        function.doc_comment = self.doc_comment.take();
        function.parameters = self.parameters()?;
        if keyword.kind == Function && self.eat(Use) {
            self.expect(OpenParen)?;
            let starts = |parser: &Self| matches!(parser.token.kind, Variable | Ampersand | ReferenceAmpersand);
            function.captures = self.delimited(CloseParen, starts, Self::capture)?;
        }
        function.return_type = self.result_type()?;
        let function = self.finish_function(function, |parser| {
            if keyword.kind == Function {
                return parser.block().map(Body::Block);
            }
            parser.expect(DoubleArrow)?;
            parser.mentions = Some(Vec::new());
            parser.expr().map(Body::Expr)
        })?;
        Ok(self.node(ExprKind::Closure(function), start, keyword.line))
    }

    fn capture(&mut self) -> Result<Capture<'a>> {
        let by_ref = self.eat_ampersand();
        if !by_ref && !self.at(Variable) {
            return self.expecting(r#"variable or "&" or token "&""#);
        }
        let capture = Capture { line: self.token.line, name: self.variable_name()?, by_ref };
        self.mention(capture.name);
        Ok(capture)
    }

    /// Notes a variable for the arrow function that is being read, if any.
    pub(super) fn mention(&mut self, name: &'a [u8]) {
        if let Some(mentions) = &mut self.mentions {
            mentions.push(name);
        }
    }

    /// `{ get; set; }`, if it follows.
    pub(super) fn hooks(&mut self) -> Result<Option<&'a [ast::Function<'a>]>> {
        self.after(OpenBrace, |parser| {
            let mut hooks = Nodes::new();
            while !parser.eat(CloseBrace) {
                hooks.push(*parser.nested(Self::hook)?);
            }
            Ok(parser.list(&hooks))
        })
    }

    fn hook(&mut self) -> Result<&'a ast::Function<'a>> {
        let attributes = self.attributes()?;
        let modifiers = self.member_modifiers(Target::Hook)?;
        let returns_ref = self.eat_ampersand();
        let mut hook = ast::Function { returns_ref, ..blank_function(self.token, modifiers, attributes) };
        hook.doc_comment = self.doc_comment.take();
        hook.name = self.identifier()?;
        hook.has_parameter_list = self.at(OpenParen);
        if hook.has_parameter_list {
            hook.parameters = self.parameters()?;
        }
        self.finish_function(hook, |parser| match parser.token.kind {
            OpenBrace => parser.block().map(Body::Block),
            Semicolon => parser.close(Semicolon).map(|()| Body::None),
            DoubleArrow => {
                parser.advance();
                let value = parser.expr()?;
                parser.close(Semicolon)?;
                Ok(Body::Expr(value))
            }
            _ => parser.expecting_one_of(&[DoubleArrow, Semicolon, OpenBrace]),
        })
    }

    fn signature(&mut self, function: &mut ast::Function<'a>) -> Result<()> {
        function.doc_comment = self.doc_comment.take();
        function.parameters = self.parameters()?;
        function.return_type = self.result_type()?;
        Ok(())
    }

    fn finish_function(
        &mut self,
        mut function: ast::Function<'a>,
        body: impl FnOnce(&mut Self) -> Result<Body<'a>>,
    ) -> Result<&'a ast::Function<'a>> {
        let outer_saw_yield = mem::take(&mut self.saw_yield);
        let outer_mentions = self.mentions.take();
        function.body = body(self)?;
        function.is_generator = mem::replace(&mut self.saw_yield, outer_saw_yield);
        function.span = self.span_from(function.span.start);
        function.end_line = self.previous.line;
        if let Some(mut mentions) = mem::replace(&mut self.mentions, outer_mentions) {
            let mut seen = HashSet::new();
            mentions.retain(|&name| seen.insert(name));
            function.mentions = self.list(&mentions);
            mentions.into_iter().for_each(|name| self.mention(name));
            // Only the token after an arrow function shows that it has ended, and PHP takes that token's line.
            function.end_line = self.token.line;
        }
        Ok(self.alloc(function))
    }

    fn parameters(&mut self) -> Result<&'a [Parameter<'a>]> {
        self.expect(OpenParen)?;
        if self.eat(CloseParen) {
            return Ok(&[]);
        }
        self.delimited(CloseParen, |parser| !parser.at(CloseParen), Self::parameter)
    }

    fn parameter(&mut self) -> Result<Parameter<'a>> {
        let attributes = self.attributes()?;
        let modifiers = self.member_modifiers(Target::Parameter)?;
        let line = self.token.line;
        let ty = self.optional_type()?;
        let by_ref = self.eat(ReferenceAmpersand);
        let variadic = self.eat(Ellipsis);
        let doc_comment = self.doc_comment.take();
        let name = self.variable_name()?;
        let doc_comment = self.doc_comment.take().or(doc_comment);
        let default = self.after(Assign, Self::expr)?;
        let hooks = self.hooks()?;
        Ok(Parameter { name, ty, default, by_ref, variadic, modifiers, hooks, attributes, doc_comment, line })
    }

    pub(super) fn result_type(&mut self) -> Result<Option<Type<'a>>> {
        self.after(Colon, |parser| parser.ty(TypeUse::Result))
    }

    pub(super) fn optional_type(&mut self) -> Result<Option<Type<'a>>> {
        let is_present = self.at_name() || matches!(self.token.kind, Array | Callable | Question | OpenParen);
        if is_present { self.ty(TypeUse::Variable).map(Some) } else { Ok(None) }
    }

    pub(super) fn ty(&mut self, usage: TypeUse) -> Result<Type<'a>> {
        if self.eat(Question) {
            return self.type_name(usage).map(Type::Nullable);
        }
        if self.at(OpenParen) || self.peek() == Bar {
            let members = self.separated(Bar, |parser| parser.union_member(usage))?;
            return if members.len() > 1 { Ok(Type::Union(members)) } else { self.expecting_one_of(&[Bar]) };
        }
        if self.peek() == Ampersand {
            return self.separated(Ampersand, |parser| parser.type_name(usage)).map(Type::Intersection);
        }
        self.type_name(usage).map(Type::Named)
    }

    fn union_member(&mut self, usage: TypeUse) -> Result<Type<'a>> {
        if !self.eat(OpenParen) {
            return self.type_name(usage).map(Type::Named);
        }
        let names = self.separated(Ampersand, |parser| parser.type_name(usage))?;
        if names.len() == 1 {
            return self.expecting("token \"&\"");
        }
        if self.eat(CloseParen) { Ok(Type::Intersection(names)) } else { self.expecting(r#"token "&" or ")""#) }
    }

    fn type_name(&mut self, usage: TypeUse) -> Result<Name<'a>> {
        let is_keyword = matches!(self.token.kind, Array | Callable) || (self.at(Static) && usage == TypeUse::Result);
        if is_keyword || self.at_name() { Ok(self.take_name()) } else { self.unexpected() }
    }

    /// Any number of `#[...]` groups.
    pub(super) fn attributes(&mut self) -> Result<Attributes<'a>> {
        let mut attributes = Nodes::new();
        let mut group = 0;
        while self.eat(Attribute) {
            attributes.extend_from_slice(self.delimited(CloseBracket, Self::at_class_name, |parser| {
                Ok(ast::Attribute { name: parser.class_name()?, arguments: parser.optional_arguments()?, group })
            })?);
            group += 1;
        }
        Ok(self.list(&attributes))
    }
}
