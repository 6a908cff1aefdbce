//! Control structures, with braces or in the alternative syntax.

use super::statements::Level;
use super::{Nodes, Parser};
use crate::TokenKind::{self, *};
use crate::ast::{self, Block, Branch, Expr, ExprKind, ForeachTarget, StmtKind};
use crate::error::{Result, SyntaxError};

impl<'a> Parser<'a> {
    /// A block, or one statement.
    fn body(&mut self) -> Result<Block<'a>> {
        if self.at(OpenBrace) {
            return self.block();
        }
        match self.statement(Level::Lone)? {
            Some(statement) => Ok(self.list(&[statement])),
            None => self.unexpected(),
        }
    }

    /// A body, or `: statements end;`.
    fn body_until(&mut self, end: TokenKind) -> Result<Block<'a>> {
        if self.at(Colon) { self.alternative_body(end) } else { self.body() }
    }

    fn alternative_body(&mut self, end: TokenKind) -> Result<Block<'a>> {
        self.expect(Colon)?;
        let body = self.statements(Level::Inner)?;
        self.close(end)?;
        self.expect(Semicolon)?;
        Ok(body)
    }

    pub(super) fn if_statement(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        let mut condition = self.condition()?;
        let is_alternative = self.at(Colon);
        let mut branches = Nodes::new();
        loop {
            let body = if is_alternative {
                self.expect(Colon)?;
                self.statements(Level::Inner)?
            } else {
                self.body()?
            };
            branches.push(Branch { condition, body });
            let Some(next) = self.after(ElseIf, Self::condition)? else { break };
            condition = next;
        }
        let otherwise = if !is_alternative {
            self.after(Else, Self::body)?
        } else if self.eat(Else) {
            Some(self.alternative_body(EndIf)?)
        } else if self.eat(EndIf) {
            self.expect(Semicolon)?;
            None
        } else {
            return self.expecting_one_of(&[ElseIf, Else, EndIf]);
        };
        Ok(StmtKind::If { branches: self.list(&branches), otherwise })
    }

    pub(super) fn while_statement(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        Ok(StmtKind::While { condition: self.condition()?, body: self.body_until(EndWhile)? })
    }

    pub(super) fn do_statement(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        let body = self.body()?;
        self.expect(While)?;
        let condition = self.condition()?;
        self.expect(Semicolon)?;
        Ok(StmtKind::DoWhile { body, condition })
    }

    pub(super) fn for_statement(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        self.expect(OpenParen)?;
        let init = self.for_clause()?;
        self.expect(Semicolon)?;
        let conditions = self.for_clause()?;
        if let Some(Expr { kind: ExprKind::Cast(ast::CastType::Void, _), .. }) = conditions.last() {
            return self.expecting_one_of(&[Comma]);
        }
        self.expect(Semicolon)?;
        let step = self.for_clause()?;
        self.expect(CloseParen)?;
        let body = self.body_until(EndFor)?;
        Ok(StmtKind::For(self.alloc(ast::For { init, conditions, step, body })))
    }

    fn for_clause(&mut self) -> Result<&'a [Expr<'a>]> {
        if !self.at_expr() && !self.at(VoidCast) {
            return Ok(&[]);
        }
        self.separated(Comma, |parser| parser.discarded_expr().copied())
    }

    pub(super) fn foreach_statement(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        self.expect(OpenParen)?;
        let subject = self.expr()?;
        self.close(As)?;
        let first = self.foreach_target()?;
        let (key, value) = match self.after(DoubleArrow, Self::foreach_target)? {
            Some(value) => (Some(first), value),
            None => (None, first),
        };
        self.close_variable(CloseParen)?;
        let body = self.body_until(EndForeach)?;
        Ok(StmtKind::Foreach(self.alloc(ast::Foreach { subject, key, value, body })))
    }

    fn foreach_target(&mut self) -> Result<ForeachTarget<'a>> {
        let by_ref = self.eat_ampersand();
        let target = match self.token.kind {
            List if !by_ref => self.array()?,
            OpenBracket if !by_ref => self.chain()?,
            _ => self.variable()?,
        };
        Ok(ForeachTarget { target, by_ref })
    }

    pub(super) fn switch_statement(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        let subject = self.condition()?;
        let is_alternative = self.eat(Colon);
        if !is_alternative && !self.eat(OpenBrace) {
            return self.expecting_one_of(&[Colon, OpenBrace]);
        }
        self.eat(Semicolon);
        let mut cases = Nodes::new();
        while matches!(self.token.kind, Case | Default) {
            cases.push(self.case()?);
        }
        if is_alternative {
            if !self.eat(EndSwitch) {
                return self.expecting_one_of(&[EndSwitch, Case, Default]);
            }
            self.expect(Semicolon)?;
        } else if !self.eat(CloseBrace) {
            return self.expecting_one_of(&[Case, Default, CloseBrace]);
        }
        Ok(StmtKind::Switch { subject, cases: self.list(&cases) })
    }

    fn case(&mut self) -> Result<ast::Case<'a>> {
        let keyword = self.advance();
        let test = if keyword.kind == Case { Some(self.expr()?) } else { None };
        let ends_in_semicolon = self.eat(Semicolon);
        if !ends_in_semicolon && !self.eat(Colon) {
            return if test.is_some() { self.unexpected() } else { self.expecting_one_of(&[Colon, Semicolon]) };
        }
        let line = test.map_or(keyword.line, |test| test.line);
        Ok(ast::Case { test, body: self.statements(Level::Inner)?, ends_in_semicolon, line })
    }

    pub(super) fn try_statement(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        let body = self.block()?;
        let mut catches = Nodes::new();
        while self.eat(Catch) {
            self.expect(OpenParen)?;
            let classes = self.separated(Bar, Self::class_name)?;
            let variable = if self.at(Variable) { Some(self.variable_name()?) } else { None };
            self.expect(CloseParen)?;
            catches.push(ast::Catch { classes, variable, body: self.block()? });
        }
        let finally = self.after(Finally, Self::block)?;
        Ok(StmtKind::Try(self.alloc(ast::Try { body, catches: self.list(&catches), finally })))
    }

    pub(super) fn declare_statement(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        self.expect(OpenParen)?;
        let directives = self.separated(Comma, Self::global_constant)?;
        if !self.eat(CloseParen) {
            return self.expecting_one_of(&[Comma, CloseParen]);
        }
        for directive in directives.iter().filter(|directive| directive.name.eq_ignore_ascii_case(b"encoding")) {
            if !matches!(directive.value.kind, ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_)) {
                return Err(SyntaxError::compile("Encoding must be a literal", self.previous.line));
            }
        }
        let body = if self.eat(Semicolon) { None } else { Some(self.body_until(EndDeclare)?) };
        Ok(StmtKind::Declare { directives, body })
    }
}
