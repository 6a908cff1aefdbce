//! Expressions.
//!
//! Temporaries form a stack. An expression may use any from the top upwards, and leaves its result, if that needs one,
//! in the first of them. So arguments land in their callee's frame without being moved.

mod arrays;
mod assign;
mod calls;
mod conditions;
mod frameless;
mod operators;
mod optimized;
mod paths;
mod strings;
mod symbols;

use howdah_bytecode::op::{Cast, Include};
use howdah_bytecode::{Constant, FunctionFlags, HandlerKind, Instruction, Op, Operand, Role, TypeMask};
use howdah_syntax::ast::{CastType, Expr, ExprKind, ExprRef, IncludeKind};
use howdah_syntax::with_stack;

pub(crate) use self::assign::{binds_references, is_writable_chain};
pub(crate) use self::conditions::is_boolean;
pub(crate) use self::paths::{has_register, is_call, is_named, is_nullsafe, is_superglobal, is_variable};
use crate::assembler::{NONE, Temp, is_local};
use crate::context::{Compiler, FrameKind};
use crate::error::Result;
use crate::fold;

/// What an expression compiled to.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// Not yet in the table of constants, since it may fold further.
    Const(Constant),
    Reg(Operand),
    /// Already in the local that it was meant for, or discarded.
    Delivered,
}

impl Value {
    const NULL: Self = Self::Const(Constant::Null);

    fn bool(value: bool) -> Self {
        Self::Const(Constant::Bool(value))
    }

    fn into_constant(self) -> Option<Constant> {
        if let Self::Const(constant) = self { Some(constant) } else { None }
    }
}

/// Where an expression's result should go.
#[derive(Clone, Copy)]
pub(crate) struct Dest {
    /// The first temporary that the expression may use.
    base: Temp,
    sink: Sink,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sink {
    /// Wherever is cheapest: a constant, a local that already holds it, or the base.
    Any,
    Discard,
    Local(Operand),
}

impl Dest {
    fn with(self, sink: Sink) -> Self {
        Self { sink, ..self }
    }

    /// For an operand that becomes the result. Even if that is discarded, `#[NoDiscard]` counts the operand as used.
    pub fn for_operand(self) -> Self {
        if self.sink == Sink::Discard { self.with(Sink::Any) } else { self }
    }
}

pub(crate) fn instruction(op: Op, x: u8, b: Operand, c: Operand) -> Instruction {
    Instruction { x, ..Instruction::new(op, NONE, b, c) }
}

pub(crate) fn argument(operand: Operand) -> Instruction {
    instruction(Op::Arg, 0, operand, NONE)
}

/// Whether evaluating `expr` might change a variable. Reading an element or a property is taken not to.
fn has_side_effects(expr: &Expr) -> bool {
    fn check(expr: &Expr, depth: u32) -> bool {
        use ExprKind::*;
        match expr.kind {
            Int(_) | Float(_) | String(_) | Constant(_) | Magic(_) | Name(_) | Variable(_) | Array([], _) => false,
            _ if depth == 0 => true,
            Unary(_, only) | Cast(_, only) | ClassName(only) => check(only, depth - 1),
            Index { base: first, index: Some(second) }
            | Property { object: first, name: second, .. }
            | StaticProperty { class: first, name: second }
            | ClassConstant { class: first, name: second }
            | Binary(_, first, second) => check(first, depth - 1) || check(second, depth - 1),
            _ => true,
        }
    }
    check(expr, 3)
}

impl<'a> Compiler<'a> {
    /// A result wherever is cheapest, with temporaries from the top.
    pub fn anywhere(&self) -> Dest {
        Dest { base: self.code.top(), sink: Sink::Any }
    }

    pub fn value(&mut self, expr: ExprRef<'a>) -> Result<Value> {
        self.expr(expr, self.anywhere())
    }

    /// A local that comes back is read only by the instruction that takes it.
    pub fn operand(&mut self, expr: ExprRef<'a>) -> Result<Operand> {
        let value = self.value(expr)?;
        Ok(self.place(value))
    }

    /// Compiles `expr` into the next temporary.
    pub fn temporary(&mut self, expr: ExprRef<'a>) -> Result<Temp> {
        let temp = self.code.top();
        let operand = self.operand(expr)?;
        self.move_to_temp(temp, operand);
        Ok(temp)
    }

    pub fn discard(&mut self, expr: ExprRef<'a>) -> Result<()> {
        self.expr(expr, self.anywhere().with(Sink::Discard)).map(drop)
    }

    pub fn place(&mut self, value: Value) -> Operand {
        match value {
            Value::Const(constant) => self.code.constant(constant),
            Value::Reg(operand) => operand,
            Value::Delivered => NONE,
        }
    }

    /// Puts `operand` in `temp`, and makes that the last temporary in use.
    pub fn move_to_temp(&mut self, temp: Temp, operand: Operand) {
        self.code.set_top(temp.plus(1));
        if operand != temp.owned() {
            self.code.copy(temp.owned(), operand);
        }
    }

    /// `operand`, or a copy of it if it is a local and so could change.
    pub fn snapshot(&mut self, operand: Operand) -> Operand {
        if !is_local(operand) {
            return operand;
        }
        let temp = self.code.temp();
        self.code.copy(temp.owned(), operand);
        temp.owned()
    }

    pub fn expr(&mut self, expr: ExprRef<'a>, dest: Dest) -> Result<Value> {
        self.code.line = expr.line;
        let value =
            with_stack(|| if is_nullsafe(expr) { self.nullsafe_chain(expr, dest) } else { self.dispatch(expr, dest) })?;
        Ok(self.deliver(value, dest))
    }

    /// Brings a value to its destination, and frees the temporaries that went into it.
    fn deliver(&mut self, value: Value, dest: Dest) -> Value {
        self.code.set_top(dest.base);
        match (dest.sink, value) {
            (Sink::Any, Value::Reg(operand)) if operand.is_temp() => {
                self.move_to_temp(dest.base, operand);
                return Value::Reg(dest.base.owned());
            }
            (Sink::Any, value) => return value,
            (Sink::Discard, Value::Reg(operand)) => self.code.free(operand),
            (Sink::Discard, _) | (_, Value::Delivered) => {}
            (Sink::Local(local), value) => {
                let operand = self.place(value);
                self.code.copy(local, operand);
            }
        }
        Value::Delivered
    }

    /// Emits the last instruction of an expression, with its result going to `dest`.
    pub fn finish_group(&mut self, dest: Dest, head: Instruction, extensions: &[Instruction]) -> Value {
        self.code.set_top(dest.base);
        let a = match dest.sink {
            Sink::Local(local) => local,
            Sink::Discard if head.op.roles()[0] == Role::OptDst => NONE,
            _ => self.code.temp().owned(),
        };
        self.code.emit_group(Instruction { a, ..head }, extensions);
        if a.is_temp() { Value::Reg(a) } else { Value::Delivered }
    }

    fn finish(&mut self, dest: Dest, op: Op, x: u8, b: Operand, c: Operand) -> Value {
        self.finish_group(dest, instruction(op, x, b, c), &[])
    }

    /// Compiles one of several branches that must all leave their result in the same place.
    pub fn alternative(&mut self, expr: ExprRef<'a>, dest: Dest) -> Result<Value> {
        self.code.set_top(dest.base);
        let value = self.expr(expr, dest)?;
        Ok(self.converge(value, dest))
    }

    /// Ends such a branch with `value`.
    fn converge(&mut self, value: Value, dest: Dest) -> Value {
        if dest.sink != Sink::Any {
            return self.deliver(value, dest);
        }
        let operand = self.place(value);
        self.move_to_temp(dest.base, operand);
        Value::Reg(dest.base.owned())
    }

    fn dispatch(&mut self, expr: ExprRef<'a>, dest: Dest) -> Result<Value> {
        use ExprKind as E;
        match expr.kind {
            E::Int(value) => Ok(Value::Const(Constant::Int(value))),
            E::Float(value) => Ok(Value::Const(Constant::Float(value))),
            E::String(text) => Ok(Value::Const(fold::string(text))),
            E::Interpolated(_) | E::DollarBrace(_) => self.concatenation(None, expr, dest),
            E::Shell(parts) => self.shell(expr, parts, dest),
            E::Array(items, syntax) => self.array(items, syntax, dest),
            E::Constant(name) | E::Name(name) => Ok(self.constant(&name, dest)),
            E::Magic(magic) => Ok(self.magic(magic, dest)),
            E::ClassConstant { class, name } => self.class_constant(class, name, dest),
            E::ClassName(class) => self.class_name_of(class, dest),
            E::Variable(_)
            | E::VariableVariable(_)
            | E::Index { .. }
            | E::Property { .. }
            | E::StaticProperty { .. } => self.read(expr, dest),
            E::Call { .. } | E::MethodCall { .. } | E::StaticCall { .. } | E::Pipe(..) => {
                self.call_for_value(expr, dest)
            }
            E::New { class, arguments } => self.instantiate(expr, class, arguments),
            E::AnonymousClass(_) => self.class_operand(expr).map(Value::Reg),
            E::Closure(function) => self.closure(function, dest),
            E::Unary(op, operand) => self.unary(op, operand, dest),
            E::Binary(op, left, right) => self.binary(expr, op, left, right, dest),
            E::Logical(..) => self.logical(expr, dest),
            E::Coalesce(left, right) => self.coalesce(left, right, dest),
            E::Ternary { condition, then, otherwise } => self.ternary(condition, then, otherwise, dest),
            E::Assign { target, value } => self.assign(target, value, dest),
            E::AssignRef { target, source } => self.assign_reference(target, source, dest),
            E::AssignOp { op, target, value } => self.update(op, target, value, dest),
            E::AssignCoalesce { target, value } => self.assign_if_null(target, value, dest),
            E::Step(op, target) => self.step(op, target, dest),
            E::Cast(ty, operand) => self.cast(ty, operand, dest),
            E::InstanceOf { value, class } => self.instance_of(value, class, dest),
            E::Isset(operand) => self.isset(operand, dest),
            E::Empty(operand) => self.empty(operand, dest),
            E::Include(kind, path) => self.include(kind, path, dest),
            E::Print(operand) => self.echo(operand).map(|()| Value::Const(Constant::Int(1))),
            E::Throw(exception) => {
                let exception = self.operand(exception)?;
                self.code.emit(Op::Throw, NONE, exception, NONE);
                Ok(Value::NULL)
            }
            E::Silence(operand) => self.silence(operand, dest),
            E::Yield { key, value } => self.yield_value(key, value, dest),
            E::YieldFrom(source) => self.yield_from(source, dest),
            E::Match { subject, arms } => self.match_expr(subject, arms, dest),
        }
    }

    pub fn echo(&mut self, expr: ExprRef<'a>) -> Result<()> {
        let top = self.code.top();
        let operand = self.operand(expr)?;
        self.code.emit(Op::Echo, NONE, operand, NONE);
        self.code.set_top(top);
        Ok(())
    }

    fn cast(&mut self, ty: CastType, operand: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let cast = match ty {
            CastType::Int => Cast::Int,
            CastType::Float => Cast::Float,
            CastType::String => Cast::String,
            CastType::Array => Cast::Array,
            CastType::Object => Cast::Object,
            CastType::Bool => Cast::Bool,
            CastType::Unset => bail!(self, "The (unset) cast is no longer supported"),
            CastType::Void => return self.void(operand),
        };
        let operand = self.operand(operand)?;
        Ok(self.finish(dest, Op::Cast, cast as u8, operand, NONE))
    }

    fn include(&mut self, kind: IncludeKind, path: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let include = match kind {
            IncludeKind::Include => Include::Include,
            IncludeKind::IncludeOnce => Include::IncludeOnce,
            IncludeKind::Require => Include::Require,
            IncludeKind::RequireOnce => Include::RequireOnce,
            IncludeKind::Eval => Include::Eval,
        };
        self.frame.flags |= FunctionFlags::DYNAMIC_SCOPE;
        let path = self.operand(path)?;
        Ok(self.finish(dest, Op::Include, include as u8, path, NONE))
    }

    fn silence(&mut self, operand: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let saved = self.code.temp();
        self.code.emit(Op::BeginSilence, saved.owned(), NONE, NONE);
        let start = self.code.pc();
        let value = match dest.sink {
            // A bare variable is read here, unlike in a statement of its own.
            Sink::Discard if !matches!(operand.kind, ExprKind::Variable(_)) => {
                self.discard(operand).map(|()| Value::Delivered)?
            }
            _ => Value::Reg(self.temporary(operand)?.owned()),
        };
        self.code.guard(start, HandlerKind::Silence, None, saved);
        self.code.emit(Op::EndSilence, NONE, saved.owned(), NONE);
        Ok(value)
    }

    fn check_generator(&self) -> Result<()> {
        let is_function = !matches!(self.frame.kind, FrameKind::TopLevel | FrameKind::ClassBody);
        forbid!(self, !is_function, "The \"yield\" expression can only be used inside a function");
        Ok(())
    }

    pub fn returns_reference(&self) -> bool {
        self.frame.flags.contains(FunctionFlags::RETURNS_REFERENCE) && self.frame.return_type.mask != TypeMask::VOID
    }

    fn yield_value(&mut self, key: Option<ExprRef<'a>>, value: Option<ExprRef<'a>>, dest: Dest) -> Result<Value> {
        self.check_generator()?;
        let key = key.map_or(Ok(NONE), |key| self.operand(key))?;
        let value = match value {
            Some(value) if self.returns_reference() => self.reference_if_possible(value)?,
            Some(value) => self.operand(value)?,
            None => NONE,
        };
        Ok(self.finish(dest, Op::Yield, 0, value, key))
    }

    fn yield_from(&mut self, source: ExprRef<'a>, dest: Dest) -> Result<Value> {
        self.check_generator()?;
        forbid!(self, self.returns_reference(), "Cannot use \"yield from\" inside a by-reference generator");
        let source = self.operand(source)?;
        Ok(self.finish(dest, Op::YieldFrom, 0, source, NONE))
    }
}
