//! Constant expressions: defaults, the values of constants, and the arguments of attributes.

use std::mem;

use howdah_bytecode::{Constant, Function, FunctionFlags, Initializer, Op, RelativeClass};
use howdah_syntax::ast::{Arguments, BinaryOp, Body, CastType, Expr, ExprKind, ExprRef, LogicalOp, Modifiers};
use howdah_syntax::with_stack;

use crate::assembler::NONE;
use crate::context::Compiler;
use crate::error::Result;
use crate::expr::Value;
use crate::names::as_relative;
use crate::{fold, print};

/// Where a constant expression stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// A class constant, an enum case or a property, where `new` is not allowed.
    Member,
    Parameter,
    /// A global constant or an attribute's argument.
    Global,
}

const INVALID: &str = "Constant expression contains invalid operations";

fn is_static(class: &Expr) -> bool {
    matches!(class.kind, ExprKind::Name(name) if as_relative(&name) == Some(RelativeClass::Static))
}

/// Whether `expr` is a string that the compiler can work out.
fn is_literal_text(expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::Binary(BinaryOp::Concat, left, right) => {
            with_stack(|| is_literal_text(left) && is_literal_text(right))
        }
        kind => matches!(kind, ExprKind::String(_) | ExprKind::ClassName(_) | ExprKind::Magic(_)),
    }
}

impl<'a> Compiler<'a> {
    /// Checks a constant expression, and compiles it in place with `compile`.
    pub(super) fn constant_expression<T>(
        &mut self,
        expr: ExprRef<'a>,
        place: Place,
        compile: impl FnOnce(&mut Self, ExprRef<'a>) -> Result<T>,
    ) -> Result<T> {
        self.check_constant(expr, place)?;
        let line = self.code.line;
        self.frame.array_line = if place == Place::Member { expr.line } else { line };
        let outer = mem::replace(&mut self.frame.in_constant_expression, true);
        let result = compile(self, expr)?;
        self.frame.in_constant_expression = outer;
        self.code.line = line;
        Ok(result)
    }

    pub(super) fn initializer(&mut self, expr: ExprRef<'a>, place: Place) -> Result<Initializer> {
        let outer = mem::replace(&mut self.frame.keeps_constants, place == Place::Parameter);
        let (value, mut code) = self.in_new_code(|compiler| compiler.constant_expression(expr, place, Self::value))?;
        let is_literal = matches!(value, Value::Const(_)) && code.pc() == 0;
        let text = if is_literal { Vec::new() } else { print::constant_expression(self, expr) };
        self.frame.keeps_constants = outer;
        let result = match value {
            Value::Const(constant) if is_literal => return Ok(Initializer::Literal(constant)),
            Value::Const(constant) => code.constant(constant),
            Value::Reg(operand) => operand,
            Value::Delivered => NONE,
        };
        code.emit(Op::Return, NONE, result, NONE);
        let lines = (expr.line, expr.line);
        let function =
            Function { flags: FunctionFlags::INITIALIZER, lines, body: code.finish(), ..Function::default() };
        Ok(Initializer::Code(self.add_function(function), text.into()))
    }

    /// In a builtin unit, `UNKNOWN` stands for a value that the host supplies.
    pub(super) fn is_unknown(&self, expr: &Expr) -> bool {
        self.is_builtin() && matches!(expr.kind, ExprKind::Constant(name) if name.text == b"UNKNOWN")
    }

    pub(super) fn optional_initializer(
        &mut self,
        expr: Option<ExprRef<'a>>,
        place: Place,
    ) -> Result<Option<Initializer>> {
        expr.filter(|expr| !self.is_unknown(expr)).map(|expr| self.initializer(expr, place)).transpose()
    }

    fn check_constant(&self, expr: &Expr<'a>, place: Place) -> Result<()> {
        use ExprKind as E;
        let check = |operand: ExprRef<'a>| with_stack(|| self.check_constant(operand, place));
        match expr.kind {
            E::Int(_) | E::Float(_) | E::String(_) | E::Constant(_) | E::Magic(_) => Ok(()),
            E::Cast(CastType::Object, _) if place == Place::Member => {
                bail!(self, "Object casts are not supported in this context")
            }
            E::Unary(_, operand) | E::Cast(_, operand) => check(operand),
            E::Logical(_, left, _) | E::Coalesce(left, _) if self.decides_alone(expr, left) => Ok(()),
            E::Binary(_, left, right)
            | E::Logical(_, left, right)
            | E::Coalesce(left, right)
            | E::Property { object: left, name: right, .. } => check(left).and_then(|()| check(right)),
            E::Index { base, index } => check(base).and_then(|()| index.map_or(Ok(()), check)),
            E::Ternary { condition, then, otherwise } => match self.known_value(condition) {
                Some(value) if fold::is_true(&value) => then.map_or(Ok(()), check),
                Some(_) => check(otherwise),
                None => [condition, otherwise].into_iter().chain(then).try_for_each(check),
            },
            E::Array(items, _) => items.iter().flatten().try_for_each(|item| {
                forbid!(self, item.by_ref, INVALID);
                item.key.into_iter().chain([item.value]).try_for_each(check)
            }),
            E::ClassConstant { class, name } => {
                let is_named = matches!(class.kind, E::Name(_) | E::String(_));
                forbid!(
                    self,
                    !is_named,
                    "Dynamic class names are not allowed in compile-time class constant references"
                );
                forbid!(self, is_static(class), "\"static::\" is not allowed in compile-time constants");
                check(name)
            }
            E::ClassName(class) => self.check_constant_class_name(class),
            E::New { class, arguments } => {
                self.check_constant_new(class, arguments, place)?;
                let Arguments::List(arguments) = arguments else {
                    bail!(self, "Cannot create Closure for new expression")
                };
                arguments.iter().try_for_each(|argument| check(argument.value))
            }
            E::Closure(closure) if matches!(closure.body, Body::Block(_)) => {
                forbid!(
                    self,
                    !closure.modifiers.contains(Modifiers::STATIC),
                    "Closures in constant expressions must be static"
                );
                forbid!(self, !closure.captures.is_empty(), "Cannot use(...) variables in constant expression");
                Ok(())
            }
            E::Call { callee, arguments: Arguments::Placeholder } => {
                let is_named = matches!(callee.kind, E::Name(_)) || self.folded_text(callee).is_some();
                forbid!(self, matches!(callee.kind, E::Int(_) | E::Float(_)), "Illegal function name");
                forbid!(self, !is_named, "Cannot use dynamic function name in constant expression");
                Ok(())
            }
            E::StaticCall { class, name, arguments: Arguments::Placeholder } => {
                self.check_constant_class(class)?;
                forbid!(self, matches!(name.kind, E::Int(_) | E::Float(_)), "Illegal method name");
                forbid!(
                    self,
                    self.folded_text(name).is_none(),
                    "Cannot use dynamic method name in constant expression"
                );
                Ok(())
            }
            _ => bail!(self, INVALID),
        }
    }

    /// Whether the left operand of a short-circuiting operator is known to skip the right.
    fn decides_alone(&self, expr: &Expr, left: &Expr<'a>) -> bool {
        self.known_value(left).is_some_and(|value| match expr.kind {
            ExprKind::Logical(op, ..) => fold::is_true(&value) == (op == LogicalOp::Or),
            _ => value != Constant::Null,
        })
    }

    fn check_constant_class_name(&self, class: &Expr) -> Result<()> {
        match class.kind {
            ExprKind::String(_) => Ok(()),
            ExprKind::Name(name) => {
                as_relative(&name).map_or(Ok(()), |relative| self.check_relative_class(relative))?;
                forbid!(self, is_static(class), "static::class cannot be used for compile-time class name resolution");
                Ok(())
            }
            _ => bail!(self, "(expression)::class cannot be used in constant expressions"),
        }
    }

    fn check_constant_class(&self, class: &Expr) -> Result<()> {
        match class.kind {
            ExprKind::AnonymousClass(_) => bail!(self, "Cannot use anonymous class in constant expression"),
            _ if is_static(class) => bail!(self, "\"static\" is not allowed in compile-time constants"),
            ExprKind::Name(_) => Ok(()),
            _ if is_literal_text(class) => Ok(()),
            _ => bail!(self, "Cannot use dynamic class name in constant expression"),
        }
    }

    fn check_constant_new(&self, class: &Expr, arguments: Arguments, place: Place) -> Result<()> {
        forbid!(self, place == Place::Member, "New expressions are not supported in this context");
        self.check_constant_class(class)?;
        let spreads = matches!(arguments, Arguments::List(list) if list.iter().any(|argument| argument.spread));
        forbid!(self, spreads, "Argument unpacking in constant expressions is not supported");
        Ok(())
    }
}
