//! The top level of a source: namespaces, directives, and the declarations that are hoisted.

use std::{mem, ptr};

use howdah_bytecode::{Constant, Function, Op};
use howdah_syntax::ast::{self, Block, ExprKind, Stmt, StmtKind, WarningLevel};
use howdah_syntax::with_stack;

use crate::SourceKind;
use crate::assembler::{Assembler, NONE};
use crate::context::Compiler;
use crate::error::{Level, Result};
use crate::names::{Names, is_one_of};

/// How the file has used namespaces so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Namespaces {
    None,
    Unbracketed,
    InsideBrackets,
    BetweenBrackets,
}

fn halt_offset(statements: Block) -> Option<u32> {
    match statements.last()?.kind {
        StmtKind::HaltCompiler(offset) => Some(offset),
        _ => None,
    }
}

/// The value of `declare(ticks)` as an operand can hold it.
fn tick_period(value: ExprKind) -> u32 {
    const LONGEST: f64 = (1 << 24) as f64;
    let period = match value {
        ExprKind::Int(period) => period as f64,
        ExprKind::Float(period) => period,
        ExprKind::String(text) => str::from_utf8(text).ok().and_then(|text| text.trim().parse().ok()).unwrap_or(0.0),
        _ => 0.0,
    };
    period.min(LONGEST) as u32
}

impl<'a> Compiler<'a> {
    pub fn file(&mut self) -> Result<()> {
        let program = self.program;
        for warning in program.warnings {
            self.code.line = warning.line;
            let is_deprecation = warning.level == WarningLevel::Deprecated;
            self.warn(if is_deprecation { Level::Deprecated } else { Level::CompileWarning }, warning.message);
        }
        self.unit.halt_offset = self.options.halt_offset.or_else(|| halt_offset(program.statements));
        self.top_statements(program.statements, &mut Namespaces::None)?;

        self.code.line = program.end_line;
        let result = if self.options.kind == SourceKind::Eval { Constant::Null } else { Constant::Int(1) };
        let result = self.code.constant(result);
        self.code.emit(Op::Return, NONE, result, NONE);
        let body = mem::replace(&mut self.code, Assembler::new(0)).finish();
        let main = Function { flags: self.frame.flags, lines: (1, program.end_line), body, ..Function::default() };
        self.unit.main = self.add_function(main);
        Ok(())
    }

    fn top_statements(&mut self, statements: Block<'a>, namespaces: &mut Namespaces) -> Result<()> {
        statements.iter().try_for_each(|statement| with_stack(|| self.top_statement(statement, namespaces)))
    }

    fn top_statement(&mut self, statement: &'a Stmt<'a>, namespaces: &mut Namespaces) -> Result<()> {
        self.code.line = statement.line;
        match statement.kind {
            StmtKind::Empty | StmtKind::HaltCompiler(_) => return Ok(()),
            StmtKind::Block(statements) => return self.top_statements(statements, namespaces),
            StmtKind::Namespace { name, body } => return self.namespace(statement, name, body, namespaces),
            StmtKind::Function(function) => {
                if function.parameters.iter().all(|parameter| !parameter.by_ref) {
                    self.by_value_functions.insert(self.names.qualify(function.name).to_ascii_lowercase());
                }
                let id = self.named_function(function)?;
                self.unit.hoisted_functions.push(id);
            }
            StmtKind::Class(class) => {
                let id = self.declare_class(class)?;
                self.unit.hoisted_classes.push(id);
            }
            _ => self.statement(statement)?,
        }
        forbid!(self, *namespaces == Namespaces::BetweenBrackets, "No code may exist outside of namespace {}", "{}");
        Ok(())
    }

    fn namespace(
        &mut self,
        statement: &Stmt,
        name: Option<&'a [u8]>,
        body: Option<Block<'a>>,
        namespaces: &mut Namespaces,
    ) -> Result<()> {
        match (*namespaces, body) {
            (Namespaces::None, _) if !self.is_first_statement(statement) => bail!(
                self,
                "Namespace declaration statement has to be the very first statement or after any declare call in the \
                 script"
            ),
            (Namespaces::Unbracketed, Some(_)) | (Namespaces::InsideBrackets | Namespaces::BetweenBrackets, None) => {
                bail!(self, "Cannot mix bracketed namespace declarations with unbracketed namespace declarations")
            }
            (Namespaces::InsideBrackets, Some(_)) => bail!(self, "Namespace declarations cannot be nested"),
            _ => {}
        }
        let name = name.unwrap_or_default();
        forbid!(self, is_one_of(name, &["namespace"]), "Cannot use '{}' as namespace name", name);
        self.names = Names::in_namespace(name);
        *namespaces = Namespaces::Unbracketed;
        if let Some(body) = body {
            self.top_statements(body, &mut Namespaces::InsideBrackets)?;
            *namespaces = Namespaces::BetweenBrackets;
        }
        Ok(())
    }

    /// Whether only directives come before `statement` in the file.
    fn is_first_statement(&self, statement: &Stmt) -> bool {
        let is_skipped = |other: &Stmt| matches!(other.kind, StmtKind::Declare { .. } | StmtKind::Empty);
        let mut statements = self.program.statements.iter();
        statements.find(|other| ptr::eq(*other, statement) || !is_skipped(other)).is_some_and(|s| ptr::eq(s, statement))
    }

    pub fn declare(&mut self, statement: &Stmt, directives: &[ast::Constant], body: Option<Block<'a>>) -> Result<()> {
        let outer_ticks = self.ticks;
        for directive in directives {
            let (name, value) = (directive.name, directive.value.kind);
            let is_literal = matches!(value, ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_));
            let is_first = self.is_first_statement(statement);
            if is_one_of(name, &["encoding"]) {
                let ignored = "declare(encoding=...) ignored because Zend multibyte feature is turned off by settings";
                forbid!(self, !is_literal, "Encoding must be a literal");
                if !self.options.is_multibyte {
                    self.warn(Level::CompileWarning, ignored);
                }
                forbid!(self, !is_first, "Encoding declaration pragma must be the very first statement in the script");
            } else if !is_literal {
                bail!(self, "declare({}) value must be a literal", name);
            } else if is_one_of(name, &["strict_types"]) {
                forbid!(self, !is_first, "strict_types declaration must be the very first statement in the script");
                forbid!(self, body.is_some(), "strict_types declaration must not use block mode");
                let ExprKind::Int(value @ (0 | 1)) = value else {
                    bail!(self, "strict_types declaration must have 0 or 1 as its value")
                };
                self.strict_types |= value == 1;
            } else if is_one_of(name, &["ticks"]) {
                self.ticks = tick_period(value);
            } else {
                self.warn(Level::CompileWarning, text!("Unsupported declare '{}'", name));
            }
        }
        if let Some(body) = body {
            self.block(body)?;
            self.ticks = outer_ticks;
        }
        Ok(())
    }
}
