//! Classes, interfaces, traits and enums.

use super::functions::{Attributes, TypeUse};
use super::{Nodes, Parser};
use crate::Token;
use crate::TokenKind::{self, *};
use crate::ast::{self, Adaptation, Arguments, ClassKind, EnumCase, Group, Member, Modifiers, Name, Property};
use crate::error::{Result, SyntaxError};

/// What a run of modifiers stands before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Class,
    AnonymousClass,
    Method,
    Property,
    Constant,
    Parameter,
    Hook,
}

impl Target {
    /// The modifiers that it takes, and what an error calls it.
    fn rules(self) -> (Modifiers, &'static str) {
        use Modifiers as M;
        match self {
            Self::Class => (M::ABSTRACT | M::FINAL | M::READONLY, "a class"),
            Self::AnonymousClass => (M::READONLY, "an anonymous class"),
            Self::Method => (M::VISIBILITY | M::STATIC | M::ABSTRACT | M::FINAL, "a method"),
            Self::Property => (M::all(), "a property"),
            Self::Constant => (M::VISIBILITY | M::FINAL, "a class constant"),
            Self::Parameter => (M::VISIBILITY | M::SET_VISIBILITY | M::READONLY | M::FINAL, "a parameter"),
            Self::Hook => (M::FINAL, "a property hook"),
        }
    }

    /// Why the modifier `kind` cannot join those `so_far`.
    fn objection(self, so_far: Modifiers, kind: TokenKind) -> Option<String> {
        let (allowed, target) = self.rules();
        let (new, word) = (modifier(kind), kind.description());
        let repeats = |group: Modifiers| group.intersects(so_far) && group.intersects(new);
        if !allowed.contains(new) {
            Some(format!("Cannot use the {word} modifier on {target}"))
        } else if repeats(Modifiers::VISIBILITY) || repeats(Modifiers::SET_VISIBILITY) {
            Some("Multiple access type modifiers are not allowed".to_owned())
        } else if so_far.contains(new) {
            Some(format!("Multiple {word} modifiers are not allowed"))
        } else if (so_far | new).contains(Modifiers::ABSTRACT | Modifiers::FINAL) {
            Some(format!("Cannot use the final modifier on an abstract {}", target.trim_start_matches("a ")))
        } else {
            None
        }
    }
}

/// The modifier that a token stands for, or the empty set.
fn modifier(kind: TokenKind) -> Modifiers {
    match kind {
        Public => Modifiers::PUBLIC,
        Protected => Modifiers::PROTECTED,
        Private => Modifiers::PRIVATE,
        PublicSet => Modifiers::PUBLIC_SET,
        ProtectedSet => Modifiers::PROTECTED_SET,
        PrivateSet => Modifiers::PRIVATE_SET,
        Static => Modifiers::STATIC,
        Abstract => Modifiers::ABSTRACT,
        Final => Modifiers::FINAL,
        Readonly => Modifiers::READONLY,
        _ => Modifiers::empty(),
    }
}

impl<'a> Parser<'a> {
    pub(super) fn member_modifiers(&mut self, target: Target) -> Result<Modifiers> {
        self.modifiers(target, Modifiers::all())
    }

    /// Reads modifiers for as long as they are among those that the grammar `accepts` here.
    fn modifiers(&mut self, target: Target, accepts: Modifiers) -> Result<Modifiers> {
        let mut modifiers = Modifiers::empty();
        while accepts.intersects(modifier(self.token.kind)) {
            modifiers |= self.modifier(target, modifiers)?;
        }
        Ok(modifiers)
    }

    fn modifier(&mut self, target: Target, so_far: Modifiers) -> Result<Modifiers> {
        let token = self.advance();
        match target.objection(so_far, token.kind) {
            Some(message) => Err(SyntaxError::compile(message, token.line)),
            None => Ok(modifier(token.kind)),
        }
    }

    /// The modifiers of a class, and its keyword.
    fn class_start(&mut self, target: Target) -> Result<(Modifiers, Token)> {
        let modifiers = self.modifiers(target, Target::Class.rules().0)?;
        if !self.at(Class) && (!modifiers.is_empty() || target == Target::AnonymousClass) {
            return self.expecting_one_of(&[Abstract, Final, Readonly, Class]);
        }
        Ok((modifiers, self.advance()))
    }

    pub(super) fn class(&mut self, attributes: Attributes<'a>) -> Result<&'a ast::Class<'a>> {
        let (modifiers, keyword) = self.class_start(Target::Class)?;
        let name = self.identifier()?;
        self.class_rest(keyword, name, modifiers, attributes)
    }

    /// What follows `new`: the class, and the arguments of its constructor.
    pub(super) fn anonymous_class(&mut self) -> Result<(&'a ast::Class<'a>, Arguments<'a>)> {
        let attributes = self.attributes()?;
        let (modifiers, keyword) = self.class_start(Target::AnonymousClass)?;
        let arguments = self.optional_arguments()?;
        Ok((self.class_rest(keyword, b"", modifiers, attributes)?, arguments))
    }

    fn class_rest(
        &mut self,
        keyword: Token,
        name: &'a [u8],
        modifiers: Modifiers,
        attributes: Attributes<'a>,
    ) -> Result<&'a ast::Class<'a>> {
        let kind = match keyword.kind {
            Interface => ClassKind::Interface,
            Trait => ClassKind::Trait,
            Enum => ClassKind::Enum,
            _ => ClassKind::Class,
        };
        let parent = if kind == ClassKind::Class { self.after(Extends, Self::class_name)? } else { None };
        let backing_type = if kind == ClassKind::Enum { self.result_type()? } else { None };
        let interfaces = match kind {
            ClassKind::Trait => None,
            ClassKind::Interface => self.after(Extends, Self::class_names)?,
            _ => self.after(Implements, Self::class_names)?,
        };
        let doc_comment = self.doc_comment.take();
        self.expect(OpenBrace)?;
        let mut members = Nodes::new();
        while !self.eat(CloseBrace) {
            members.push(self.member()?);
        }
        Ok(self.alloc(ast::Class {
            kind,
            name,
            modifiers,
            parent,
            interfaces: interfaces.unwrap_or_default(),
            backing_type,
            members: self.list(&members),
            attributes,
            doc_comment,
            span: self.span_from(keyword.span.start),
            line: keyword.line,
            end_line: self.previous.line,
        }))
    }

    fn class_names(&mut self) -> Result<&'a [Name<'a>]> {
        self.separated(Comma, Self::class_name)
    }

    fn member(&mut self) -> Result<Member<'a>> {
        if self.eat(Use) {
            return self.trait_use();
        }
        let attributes = self.attributes()?;
        if self.eat(Case) {
            return self.enum_case(attributes);
        }
        if self.eat(Var) {
            return self.properties(Modifiers::PUBLIC, attributes);
        }
        let mut kinds = std::iter::once(self.token.kind).chain(self.lookahead());
        let target = match kinds.find(|&kind| modifier(kind).is_empty()) {
            Some(Function) => Target::Method,
            Some(Const) => Target::Constant,
            _ => Target::Property,
        };
        drop(kinds);
        let modifiers = self.member_modifiers(target)?;
        match target {
            Target::Method => self.method(modifiers, attributes).map(Member::Method),
            Target::Constant => self.constants(modifiers, attributes),
            _ if modifiers.is_empty() => self.expecting_one_of(&[Function]),
            _ => self.properties(modifiers, attributes),
        }
    }

    fn enum_case(&mut self, attributes: Attributes<'a>) -> Result<Member<'a>> {
        let (doc_comment, line) = (self.doc_comment.take(), self.token.line);
        let name = self.word()?;
        let value = self.after(Assign, Self::expr)?;
        self.expect(Semicolon)?;
        Ok(Member::Case(EnumCase { name, value, attributes, doc_comment, line }))
    }

    fn constants(&mut self, modifiers: Modifiers, attributes: Attributes<'a>) -> Result<Member<'a>> {
        self.advance();
        let is_keyword_name = self.at_word() && !matches!(self.token.kind, Identifier | Array | Callable | Static);
        let ty = if is_keyword_name || self.peek() == Assign { None } else { Some(self.ty(TypeUse::Result)?) };
        let items = self.terminated(|parser| {
            let name = parser.word()?;
            parser.constant_value(name)
        })?;
        Ok(Member::Constants(Group { modifiers, ty, items, attributes }))
    }

    fn properties(&mut self, modifiers: Modifiers, attributes: Attributes<'a>) -> Result<Member<'a>> {
        let ty = self.optional_type()?;
        let first = self.property()?;
        let items = match self.hooks()? {
            Some(hooks) => self.list(&[Property { hooks: Some(hooks), ..first }]),
            None => {
                let mut first = Some(first);
                self.terminated(|parser| first.take().map_or_else(|| parser.property(), Ok))?
            }
        };
        Ok(Member::Properties(Group { modifiers, ty, items, attributes }))
    }

    fn property(&mut self) -> Result<Property<'a>> {
        let line = self.token.line;
        let name = self.variable_name()?;
        let default = self.after(Assign, Self::expr)?;
        Ok(Property { name, default, hooks: None, doc_comment: self.doc_comment.take(), line })
    }

    fn trait_use(&mut self) -> Result<Member<'a>> {
        let traits = self.class_names()?;
        let mut adaptations = Nodes::new();
        if self.eat(OpenBrace) {
            while !self.eat(CloseBrace) {
                adaptations.push(self.adaptation()?);
                self.expect(Semicolon)?;
            }
        } else if !self.eat(Semicolon) {
            return self.expecting_one_of(&[Comma, Semicolon, OpenBrace]);
        }
        Ok(Member::TraitUse { traits, adaptations: self.list(&adaptations) })
    }

    fn adaptation(&mut self) -> Result<Adaptation<'a>> {
        let mut owner = None;
        if self.at_class_name() && !(self.at_word() && self.peek() == As) {
            owner = Some(self.take_name());
            self.expect(DoubleColon)?;
        }
        let method = self.word()?;
        if let Some(owner) = owner
            && self.eat(InsteadOf)
        {
            return Ok(Adaptation::Precedence { owner, method, excluded: self.class_names()? });
        }
        self.expect(As)?;
        let has_modifier = !modifier(self.token.kind).is_empty();
        let modifiers =
            if has_modifier { self.modifier(Target::Method, Modifiers::empty())? } else { Modifiers::empty() };
        let alias = if has_modifier && !self.at_word() { None } else { Some(self.word()?) };
        Ok(Adaptation::Alias { owner, method, modifiers, alias })
    }
}
