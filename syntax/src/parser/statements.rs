//! Simple statements, and those that only the top level allows.

use super::{Nodes, Parser};
use crate::TokenKind::*;
use crate::ast::{self, Block, CastType, Constant, Expr, ExprKind, Import, ImportKind, StaticVariable, Stmt, StmtKind};
use crate::error::{Result, SyntaxError};

/// Where a statement stands, which decides what it may declare.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// The body of a control structure without braces: no declarations.
    Lone,
    /// In a block: functions and classes.
    Inner,
    /// In a file or namespace: also constants, imports and namespaces.
    Top,
}

impl<'a> Parser<'a> {
    /// Statements, up to the first token that starts none.
    pub(super) fn statements(&mut self, level: Level) -> Result<Block<'a>> {
        let mut statements = Nodes::new();
        while let Some(statement) = self.statement(level)? {
            statements.push(statement);
        }
        Ok(self.list(&statements))
    }

    /// `{ statements }`
    pub(super) fn block(&mut self) -> Result<Block<'a>> {
        self.braced_statements(Level::Inner)
    }

    fn braced_statements(&mut self, level: Level) -> Result<Block<'a>> {
        self.expect(OpenBrace)?;
        let statements = self.statements(level)?;
        self.close(CloseBrace)?;
        Ok(statements)
    }

    pub(super) fn statement(&mut self, level: Level) -> Result<Option<Stmt<'a>>> {
        let first = self.token;
        let kind = self.nested(|parser| match parser.declaration(level, &[])? {
            None => parser.plain_statement(level),
            declaration => Ok(declaration),
        })?;
        Ok(kind.map(|kind| Stmt { kind, span: self.span_from(first.span.start), line: first.line }))
    }

    fn declaration(&mut self, level: Level, attributes: &'a [ast::Attribute<'a>]) -> Result<Option<StmtKind<'a>>> {
        Ok(Some(match self.token.kind {
            _ if level == Level::Lone => return Ok(None),
            Function if self.at_named_function() => StmtKind::Function(self.named_function(attributes)?),
            Readonly if self.peek() == OpenParen => return Ok(None),
            Abstract | Final | Readonly | Class | Interface | Trait | Enum => StmtKind::Class(self.class(attributes)?),
            Const if level == Level::Top => {
                self.advance();
                StmtKind::Const { constants: self.terminated(Self::global_constant)?, attributes }
            }
            _ => return Ok(None),
        }))
    }

    fn at_named_function(&self) -> bool {
        let name = self.lookahead().find(|kind| !matches!(kind, Ampersand | ReferenceAmpersand));
        matches!(name, Some(Identifier | Readonly)) || self.declares_builtins && matches!(name, Some(Exit | Clone))
    }

    fn plain_statement(&mut self, level: Level) -> Result<Option<StmtKind<'a>>> {
        Ok(Some(match self.token.kind {
            OpenBrace => StmtKind::Block(self.block()?),
            If => self.if_statement()?,
            While => self.while_statement()?,
            Do => self.do_statement()?,
            For => self.for_statement()?,
            Foreach => self.foreach_statement()?,
            Switch => self.switch_statement()?,
            Try => self.try_statement()?,
            Declare => self.declare_statement()?,
            Attribute if level != Level::Lone => self.attributed_statement(level)?,
            InlineHtml => StmtKind::Echo(std::slice::from_ref(self.leaf(ExprKind::String(self.text(self.token))))),
            Static if self.peek() == Variable => self.keyword_statement()?,
            Semicolon | Echo | Return | Break | Continue | Goto | Global | Unset => self.keyword_statement()?,
            Identifier if self.peek() == Colon => {
                let label = self.identifier()?;
                self.advance();
                StmtKind::Label(label)
            }
            Namespace if level == Level::Top => self.namespace()?,
            Use if level == Level::Top => self.imports()?,
            HaltCompiler if level != Level::Lone => self.halt_compiler(level)?,
            _ if self.at_expr() || self.at(VoidCast) => {
                let expr = self.discarded_expr()?;
                self.close(Semicolon)?;
                StmtKind::Expr(expr)
            }
            _ => return Ok(None),
        }))
    }

    /// An expression whose value is not used, so that `(void)` may precede it.
    pub(super) fn discarded_expr(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.token.span.start;
        match self.after(VoidCast, Self::expr)? {
            Some(operand) => Ok(self.node(ExprKind::Cast(CastType::Void, operand), start, operand.line)),
            None => self.expr(),
        }
    }

    fn attributed_statement(&mut self, level: Level) -> Result<StmtKind<'a>> {
        let start = self.token.span.start;
        let attributes = self.attributes()?;
        if let Some(declaration) = self.declaration(level, attributes)? {
            return Ok(declaration);
        }
        if !matches!(self.token.kind, Function | Fn | Static) {
            return self.unexpected();
        }
        let closure = self.closure_after(attributes, start)?;
        let expr = self.expr_from(closure)?;
        self.close(Semicolon)?;
        Ok(StmtKind::Expr(expr))
    }

    /// A statement that holds no other and ends in a semicolon.
    fn keyword_statement(&mut self) -> Result<StmtKind<'a>> {
        let kind = match self.advance().kind {
            Echo => return self.terminated(|parser| parser.expr().copied()).map(StmtKind::Echo),
            Global => return self.terminated(|parser| parser.simple_variable().copied()).map(StmtKind::Global),
            Static => return self.terminated(Self::static_variable).map(StmtKind::Static),
            Return => StmtKind::Return(self.optional_expr()?),
            Break => StmtKind::Break(self.optional_expr()?),
            Continue => StmtKind::Continue(self.optional_expr()?),
            Goto => StmtKind::Goto(self.identifier()?),
            Unset => {
                self.expect(OpenParen)?;
                StmtKind::Unset(self.delimited(CloseParen, Self::at_dereferenceable, Self::unset_target)?)
            }
            _ => return Ok(StmtKind::Empty),
        };
        self.expect(Semicolon)?;
        Ok(kind)
    }

    fn unset_target(&mut self) -> Result<Expr<'a>> {
        let target = self.variable()?;
        if matches!(self.token.kind, Comma | CloseParen) { Ok(*target) } else { self.expecting_suffix() }
    }

    fn static_variable(&mut self) -> Result<StaticVariable<'a>> {
        let line = self.token.line;
        Ok(StaticVariable { name: self.variable_name()?, initializer: self.after(Assign, Self::expr)?, line })
    }

    pub(super) fn global_constant(&mut self) -> Result<Constant<'a>> {
        let name = self.identifier()?;
        self.constant_value(name)
    }

    /// `= value`, after the constant's name.
    pub(super) fn constant_value(&mut self, name: &'a [u8]) -> Result<Constant<'a>> {
        let line = self.previous.line;
        self.expect(Assign)?;
        Ok(Constant { name, value: self.expr()?, doc_comment: self.doc_comment.take(), line })
    }

    fn halt_compiler(&mut self, level: Level) -> Result<StmtKind<'a>> {
        self.advance();
        self.expect(OpenParen)?;
        self.expect(CloseParen)?;
        let last = self.expect(Semicolon)?;
        if level != Level::Top {
            return Err(SyntaxError::compile("__HALT_COMPILER() can only be used from the outermost scope", last.line));
        }
        self.eat(InlineHtml);
        self.token.line = last.line;
        Ok(StmtKind::HaltCompiler(last.span.end))
    }

    fn namespace(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        let name = match self.token.kind {
            QualifiedName => Some(self.take_name().text),
            _ if self.at_word() => Some(self.word()?),
            _ => None,
        };
        self.doc_comment = None;
        if name.is_some() && self.eat(Semicolon) {
            return Ok(StmtKind::Namespace { name, body: None });
        }
        Ok(StmtKind::Namespace { name, body: Some(self.braced_statements(Level::Top)?) })
    }

    fn imports(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        let kind = self.import_kind();
        if !self.at_imported_name() && kind.is_none() {
            return self.unexpected();
        }
        if !self.at_imported_name() || self.peek() != Backslash {
            return self.terminated(|parser| parser.import(kind, None)).map(StmtKind::Use);
        }
        let prefix = self.take_name().text;
        self.advance();
        self.expect(OpenBrace)?;
        let starts = |parser: &Self| match parser.token.kind {
            Identifier | QualifiedName => true,
            Function | Const => kind.is_none(),
            _ => false,
        };
        if !starts(self) && kind.is_none() {
            return self.expecting_one_of(&[Identifier, QualifiedName, Function, Const]);
        }
        let imports = self.delimited(CloseBrace, starts, |parser| {
            let kind = kind.or_else(|| parser.import_kind());
            parser.import(kind, Some(prefix))
        })?;
        self.expect(Semicolon)?;
        Ok(StmtKind::Use(imports))
    }

    fn import_kind(&mut self) -> Option<ImportKind> {
        if self.eat(Function) { Some(ImportKind::Function) } else { self.eat(Const).then_some(ImportKind::Constant) }
    }

    fn at_imported_name(&self) -> bool {
        matches!(self.token.kind, Identifier | QualifiedName | FullyQualifiedName)
    }

    fn import(&mut self, kind: Option<ImportKind>, prefix: Option<&[u8]>) -> Result<Import<'a>> {
        let allowed: &[_] = if prefix.is_some() {
            &[Identifier, QualifiedName]
        } else {
            &[Identifier, FullyQualifiedName, QualifiedName]
        };
        if !allowed.contains(&self.token.kind) {
            return self.expecting_one_of(allowed);
        }
        let written = self.take_name();
        Ok(Import {
            kind: kind.unwrap_or(ImportKind::Class),
            name: prefix.map_or(written.text, |prefix| self.list(&[prefix, written.text].join(&b'\\'))),
            alias: self.after(As, Self::identifier)?,
            line: written.line,
        })
    }
}
