//! Constants, and references to classes.

use howdah_bytecode::op::Magic;
use howdah_bytecode::{Bytes, ClassKind, Constant, Op, Operand, RelativeClass};
use howdah_syntax::ast::{BinaryOp, Expr, ExprKind, ExprRef, ImportKind, MagicConstant, Name, UnaryOp};

use super::{Dest, Value};
use crate::assembler::NONE;
use crate::context::{Compiler, FrameKind};
use crate::error::Result;
use crate::fold;
use crate::names::{as_relative, relative_class};

impl<'a> Compiler<'a> {
    /// The value of a literal or a constant, if that is known without compiling anything.
    pub fn known_value(&self, expr: &Expr<'a>) -> Option<Constant> {
        match expr.kind {
            ExprKind::Int(value) => Some(Constant::Int(value)),
            ExprKind::Unary(UnaryOp::Minus, &Expr { kind: ExprKind::Int(value), .. }) => Some(Constant::Int(-value)),
            ExprKind::String(text) => Some(fold::string(text)),
            ExprKind::Constant(name) => self.known_constant(&name),
            ExprKind::ClassConstant { class, name } => self.known_class_constant(class, name),
            ExprKind::ClassName(class) => self.known_name_of(class),
            _ => None,
        }
    }

    /// As [`Self::known_value`], for a shallow tree of operators on such values.
    pub fn folded(&self, expr: &Expr<'a>) -> Option<Constant> {
        const MAX_DEPTH: u32 = 16;
        self.folded_within(expr, MAX_DEPTH)
    }

    pub fn folded_text(&self, expr: &Expr<'a>) -> Option<Bytes> {
        if let Constant::String(text) = self.folded(expr)? { Some(text) } else { None }
    }

    fn folded_within(&self, expr: &Expr<'a>, depth: u32) -> Option<Constant> {
        let operand = |operand| self.folded_within(operand, depth.checked_sub(1)?);
        match expr.kind {
            ExprKind::Float(value) => Some(Constant::Float(value)),
            ExprKind::Unary(op, only) => fold::unary(op, &operand(only)?),
            ExprKind::Binary(BinaryOp::Concat, left, right) => {
                Some(fold::string([fold::to_text(&operand(left)?)?, fold::to_text(&operand(right)?)?].concat()))
            }
            ExprKind::Binary(op, left, right) => fold::binary(op, &operand(left)?, &operand(right)?),
            _ => self.known_value(expr),
        }
    }

    fn known_constant(&self, name: &Name<'a>) -> Option<Constant> {
        let resolved = self.names.resolve(ImportKind::Constant, name);
        match resolved.global() {
            b"__COMPILER_HALT_OFFSET__" => self.unit.halt_offset.map(|offset| Constant::Int(offset.into())),
            global if self.frame.keeps_constants => fold::keyword(global),
            global => fold::keyword(global).or_else(|| fold::predefined(&resolved.name)),
        }
    }

    pub(super) fn constant(&mut self, name: &Name<'a>, dest: Dest) -> Value {
        if let Some(value) = self.known_constant(name) {
            return Value::Const(value);
        }
        let resolved = self.names.resolve(ImportKind::Constant, name);
        let (name, fallback) = (self.code.string(&resolved.name), self.code.optional_string(resolved.fallback));
        self.finish(dest, Op::GetConst, 0, name, fallback)
    }

    fn known_class_constant(&self, class: &Expr, name: &Expr) -> Option<Constant> {
        let (ExprKind::Name(class), ExprKind::String(name)) = (class.kind, name.kind) else { return None };
        let scope =
            self.class.as_ref().filter(|scope| scope.kind != ClassKind::Trait && !self.frame.keeps_constants)?;
        let value = scope.literals.get(name)?;
        let is_own = match as_relative(&class) {
            Some(relative) => relative == RelativeClass::SelfClass && self.is_scope_known(),
            None => self.frame.kind != FrameKind::Closure && self.names.class(&class).eq_ignore_ascii_case(&scope.name),
        };
        is_own.then(|| value.clone())
    }

    pub(super) fn class_constant(&mut self, class: ExprRef<'a>, name: ExprRef<'a>, dest: Dest) -> Result<Value> {
        if let Some(value) = self.known_class_constant(class, name) {
            return Ok(Value::Const(value));
        }
        let class = self.class_operand(class)?;
        let name = self.operand(name)?;
        Ok(self.finish(dest, Op::GetClassConst, 0, class, name))
    }

    fn known_name_of(&self, class: &Expr) -> Option<Constant> {
        let ExprKind::Name(name) = class.kind else { return None };
        match relative_class(name.text) {
            Some(_) => self.known_class_name(as_relative(&name)?).map(Constant::String),
            None => Some(Constant::String(self.names.class(&name))),
        }
    }

    /// `class::class`
    pub(super) fn class_name_of(&mut self, class: ExprRef<'a>, dest: Dest) -> Result<Value> {
        if let Some(name) = self.known_name_of(class) {
            return Ok(Value::Const(name));
        }
        let (op, operand) = match class.kind {
            ExprKind::Name(_) => (Op::ClassName, self.class_operand(class)?),
            ExprKind::Int(_) | ExprKind::Float(_) => bail!(self, "Illegal class name"),
            ExprKind::String(name) => return Ok(Value::Const(fold::string(name.strip_prefix(b"\\").unwrap_or(name)))),
            _ => match self.value(class)? {
                Value::Const(value) => bail!(self, "Cannot use \"::class\" on {}", fold::type_of(&value).1),
                object => (Op::ObjectClassName, self.place(object)),
            },
        };
        Ok(self.finish(dest, op, self.frame.in_constant_expression.into(), operand, NONE))
    }

    /// An operand for the role [`howdah_bytecode::Role::Class`].
    pub(super) fn class_operand(&mut self, class: ExprRef<'a>) -> Result<Operand> {
        self.fetch_class(class, true)
    }

    /// The same, without autoloading.
    pub(super) fn unloaded_class_operand(&mut self, class: ExprRef<'a>) -> Result<Operand> {
        self.fetch_class(class, false)
    }

    fn fetch_class(&mut self, class: ExprRef<'a>, autoloads: bool) -> Result<Operand> {
        let dest = self.anywhere();
        let (op, x, operand) = match class.kind {
            ExprKind::Name(name) => return self.named_class(&name),
            ExprKind::AnonymousClass(class) => (Op::AnonymousClass, false, Operand::number(self.class(class)?.0)),
            _ => match self.value(class)? {
                Value::Const(Constant::String(name)) => {
                    return match relative_class(&name) {
                        Some(relative) => self.relative_operand(relative),
                        None => Ok(self.code.string(name.strip_prefix(b"\\").unwrap_or(&name))),
                    };
                }
                Value::Const(_) => bail!(self, "Illegal class name"),
                value => (Op::FetchClass, !autoloads, self.place(value)),
            },
        };
        let class = self.finish(dest, op, x.into(), operand, NONE);
        Ok(self.place(class))
    }

    pub fn named_class(&mut self, name: &Name) -> Result<Operand> {
        if let Some(relative) = as_relative(name) {
            return self.relative_operand(relative);
        }
        let name = self.resolve_class(name)?;
        Ok(self.code.string(&name))
    }

    fn relative_operand(&self, relative: RelativeClass) -> Result<Operand> {
        // A constant expression finds out when it is evaluated.
        if !self.frame.in_constant_expression {
            self.check_relative_class(relative)?;
        }
        Ok(Operand::relative(relative))
    }

    pub(super) fn magic(&mut self, magic: MagicConstant, dest: Dest) -> Value {
        use MagicConstant as M;
        let in_closure = self.frame.kind == FrameKind::Closure;
        let in_method = matches!(self.frame.kind, FrameKind::StaticMethod | FrameKind::InstanceMethod);
        let is_trait = self.class.as_ref().is_some_and(|class| class.kind == ClassKind::Trait);
        let is_anonymous = self.class.as_ref().is_some_and(|class| class.is_anonymous);
        let text = match magic {
            M::Line => return Value::Const(Constant::Int(self.code.line.into())),
            M::File => return self.run_time_magic(Magic::File, dest),
            M::Dir => return self.run_time_magic(Magic::Dir, dest),
            M::Function | M::Method if in_closure => return self.run_time_magic(Magic::ClosureName, dest),
            M::Class if is_trait || is_anonymous || (in_closure && self.class.is_none()) => {
                return self.run_time_magic(Magic::Class, dest);
            }
            M::Method if in_method && is_anonymous => {
                let class = self.run_time_magic(Magic::Class, self.anywhere());
                let (class, method) = (self.place(class), self.code.string(&text!("::{}", self.frame.name)));
                return self.finish(dest, Op::Concat, 0, class, method);
            }
            M::Class => self.class_name().to_vec(),
            M::Trait if is_trait => self.class_name().to_vec(),
            M::Trait => Vec::new(),
            M::Method => self.qualified_function_name(),
            M::Function => self.frame.name.to_vec(),
            M::Property => self.frame.property.unwrap_or_default().to_vec(),
            M::Namespace => self.names.namespace().to_vec(),
        };
        Value::Const(fold::string(text))
    }

    pub(super) fn run_time_magic(&mut self, magic: Magic, dest: Dest) -> Value {
        self.finish(dest, Op::Magic, magic as u8, NONE, NONE)
    }
}
