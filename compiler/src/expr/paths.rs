//! Variables, elements and properties.
//!
//! PHP evaluates every key and name of `$a[f()]->{g()}` before it looks into `$a`, for reads too. So each is first
//! compiled to a [`Path`], which is then read or written.

use howdah_bytecode::op::{CallResult, Cast, Intrinsic, Magic, ReadMode};
use howdah_bytecode::{Constant, FunctionFlags, Instruction, Op, Operand};
use howdah_syntax::ast::{Expr, ExprKind, ExprRef, UnaryOp};
use howdah_syntax::with_stack;
use smallvec::SmallVec;

use super::calls::makes_closure;
use super::{Dest, Sink, Value, argument, instruction};
use crate::assembler::{NONE, Temp, borrow};
use crate::context::{Compiler, FrameKind};
use crate::error::Result;
use crate::fold;

/// What a path is compiled for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    /// `isset`, `empty` and `??`.
    Probe,
    Write,
    Unset,
    /// Read or written, as the callee will decide.
    Argument,
}

/// A base and the steps from it, with all keys and names evaluated.
#[derive(Clone)]
pub(crate) struct Path {
    pub base: Operand,
    pub steps: SmallVec<[Instruction; 4]>,
    /// The source line of each step.
    lines: SmallVec<[u32; 4]>,
}

impl Path {
    pub fn at(base: Operand) -> Self {
        Self { base, steps: SmallVec::new(), lines: SmallVec::new() }
    }

    pub fn then(mut self, op: Op, b: Operand, c: Operand, line: u32) -> Self {
        self.steps.push(instruction(op, 0, b, c));
        self.lines.push(line);
        self
    }

    /// The same path, for a use that leaves its temporaries live.
    pub fn borrowed(&self) -> Self {
        let steps = self.steps.iter().map(|step| Instruction { b: borrow(step.b), c: borrow(step.c), ..*step });
        Self { base: borrow(self.base), steps: steps.collect(), lines: self.lines.clone() }
    }

    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        std::iter::once(self.base).chain(self.steps.iter().flat_map(|step| [step.b, step.c]))
    }
}

pub(crate) fn is_variable(expr: &Expr) -> bool {
    use ExprKind::{Index, Property, StaticProperty, Variable, VariableVariable};
    matches!(expr.kind, Variable(_) | VariableVariable(_) | Index { .. } | Property { .. } | StaticProperty { .. })
}

pub(crate) fn is_call(expr: &Expr) -> bool {
    use ExprKind::{Call, MethodCall, Pipe, StaticCall};
    matches!(expr.kind, Call { .. } | MethodCall { .. } | StaticCall { .. } | Pipe(..))
}

/// Whether a `?->` in the chain that ends with `expr` can skip it.
pub(crate) fn is_nullsafe<'a>(mut expr: &'a Expr<'a>) -> bool {
    use ExprKind::{Index, MethodCall, Property, StaticCall, StaticProperty};
    loop {
        expr = match expr.kind {
            Property { nullsafe: true, .. } | MethodCall { nullsafe: true, .. } => return true,
            Property { object, .. } | MethodCall { object, .. } => object,
            StaticProperty { class, .. } | StaticCall { class, .. } => class,
            Index { base, .. } => base,
            _ => return false,
        };
    }
}

pub(crate) fn is_named(expr: &Expr, name: &str) -> bool {
    matches!(expr.kind, ExprKind::Variable(variable) if variable == name.as_bytes())
}

pub(crate) fn is_superglobal(name: &[u8]) -> bool {
    matches!(
        name,
        b"GLOBALS" | b"_GET" | b"_POST" | b"_COOKIE" | b"_FILES" | b"_SERVER" | b"_ENV" | b"_REQUEST" | b"_SESSION"
    )
}

/// Whether a variable of this name is a local.
pub(crate) fn has_register(name: &[u8]) -> bool {
    !matches!(name, b"this" | b"") && !is_superglobal(name)
}

impl<'a> Compiler<'a> {
    /// The register of `expr`, if it is a plain local variable.
    pub fn as_local(&mut self, expr: &Expr) -> Option<Operand> {
        match expr.kind {
            ExprKind::Variable(name) if has_register(name) => Some(self.code.local(name)),
            _ => None,
        }
    }

    pub(super) fn this(&mut self) -> Operand {
        self.note_this();
        if self.frame.kind != FrameKind::InstanceMethod {
            self.code.emit(Op::CheckThis, NONE, NONE, NONE);
        }
        Operand::THIS
    }

    pub fn note_this(&mut self) {
        if self.frame.kind == FrameKind::Closure {
            self.frame.flags |= FunctionFlags::USES_THIS;
        }
    }

    pub(super) fn path(&mut self, expr: ExprRef<'a>, access: Access) -> Result<Path> {
        self.code.line = expr.line;
        let path = with_stack(|| match expr.kind {
            ExprKind::Variable(name) => Ok(self.variable_path(name, access)),
            ExprKind::VariableVariable(name) => {
                self.frame.flags |= FunctionFlags::DYNAMIC_SCOPE;
                let name = self.member_name(name)?;
                Ok(Path::at(NONE).then(Op::Var, name, NONE, self.code.line))
            }
            ExprKind::Index { base, index } => self.element_path(base, index, access),
            ExprKind::Property { object, name, nullsafe } => self.property_path(object, name, nullsafe, access),
            ExprKind::StaticProperty { class, name } => {
                let (class, name) = (self.linked_class(class)?, self.member_name(name)?);
                Ok(Path::at(NONE).then(Op::StaticProp, name, class, self.code.line))
            }
            _ => self.path_base(expr, access).map(Path::at),
        })?;
        forbid!(self, path.steps.len() > u16::MAX.into(), "Too many array and property accesses in one expression");
        Ok(path)
    }

    fn variable_path(&mut self, name: &[u8], access: Access) -> Path {
        let root = match name {
            b"this" => return Path::at(self.this()),
            b"GLOBALS" => {
                let copy = self.run_time_magic(Magic::Globals, self.anywhere());
                return Path::at(self.place(copy));
            }
            b"" => {
                self.frame.flags |= FunctionFlags::DYNAMIC_SCOPE;
                Op::Var
            }
            _ if is_superglobal(name) => Op::Global,
            _ => {
                if name == b"http_response_header" {
                    self.note_response_header(access);
                }
                return Path::at(self.code.local(name));
            }
        };
        Path::at(NONE).then(root, self.code.string(name), NONE, self.code.line)
    }

    /// Reading `$http_response_header` is deprecated, unless the function has made the variable its own.
    fn note_response_header(&mut self, access: Access) {
        // The `http` wrapper assigns it by name.
        self.frame.flags |= FunctionFlags::DYNAMIC_SCOPE;
        self.frame.owns_response_header |= access == Access::Write;
        if matches!(access, Access::Read | Access::Argument) && !self.frame.owns_response_header {
            self.deprecate(
                "The predefined locally scoped $http_response_header variable is deprecated, call \
                 http_get_last_response_headers() instead",
            );
        }
    }

    fn element_path(&mut self, base: ExprRef<'a>, index: Option<ExprRef<'a>>, access: Access) -> Result<Path> {
        if is_named(base, "GLOBALS") {
            forbid!(self, index.is_none() && access == Access::Probe, "Cannot use [] for reading");
            let Some(name) = index else { bail!(self, "Cannot append to $GLOBALS") };
            let name = self.member_name(name)?;
            return Ok(Path::at(NONE).then(Op::Global, name, NONE, self.code.line));
        }
        let path = self.path(base, access)?;
        let (op, key) = match (index, access) {
            (Some(index), _) => (Op::Dim, self.operand(index)?),
            (None, Access::Read | Access::Probe) => bail!(self, "Cannot use [] for reading"),
            (None, Access::Unset) => bail!(self, "Cannot use [] for unsetting"),
            (None, Access::Write | Access::Argument) => (Op::Append, NONE),
        };
        Ok(path.then(op, key, NONE, self.code.line))
    }

    fn property_path(
        &mut self,
        object: ExprRef<'a>,
        name: ExprRef<'a>,
        nullsafe: bool,
        access: Access,
    ) -> Result<Path> {
        if let (true, ExprKind::String(name)) = (is_named(object, "this"), name.kind) {
            self.frame.uses_property |= self.frame.property == Some(name);
        }
        let dest = self.anywhere();
        let mut path = self.path(object, access)?;
        if nullsafe {
            let object = match access {
                Access::Probe => self.finish_path(dest, Op::ReadPath, ReadMode::Quiet as u8, &path, NONE),
                _ => self.read_path(&path, dest),
            };
            path = Path::at(self.skip_if_null(object, dest));
        }
        let name = self.member_name(name)?;
        Ok(path.then(Op::Prop, name, NONE, self.code.line))
    }

    /// The name of a variable or property, which as a constant is a string where it can be.
    fn member_name(&mut self, name: ExprRef<'a>) -> Result<Operand> {
        let dest = self.anywhere();
        let name = match self.value(name)? {
            // A name that cannot be converted is reported before the object that cannot be read.
            Value::Reg(name) if self.frame.in_constant_expression => {
                self.finish(dest, Op::Cast, Cast::String as u8, name, NONE)
            }
            Value::Const(Constant::List(_) | Constant::Map(_)) => {
                self.warn(crate::error::Level::Warning, "Array to string conversion");
                Value::Const(fold::string(*b"Array"))
            }
            Value::Const(constant) => Value::Const(fold::to_text(&constant).map_or(constant, Constant::String)),
            value => value,
        };
        Ok(self.place(name))
    }

    /// The value that a path starts from when that is not a variable.
    fn path_base(&mut self, expr: ExprRef<'a>, access: Access) -> Result<Operand> {
        let temp = self.code.top();
        let operand = match access {
            Access::Read | Access::Probe => return self.link(expr),
            Access::Argument if is_call(expr) => self.call(expr, CallResult::Reference)?,
            Access::Argument => self.operand(expr)?,
            _ if is_call(expr) && !matches!(expr.kind, ExprKind::Pipe(..)) => self.written_call(expr)?,
            _ => bail!(self, "Cannot use temporary expression in write context"),
        };
        self.move_to_temp(temp, operand);
        Ok(temp.owned())
    }

    /// Compiles the inner part of a chain, whose `?->` skips the outer part too.
    pub(super) fn link(&mut self, expr: ExprRef<'a>) -> Result<Operand> {
        let dest = self.anywhere();
        self.code.line = expr.line;
        let value = with_stack(|| self.dispatch(expr, dest))?;
        let value = self.deliver(value, dest);
        Ok(self.place(value))
    }

    /// The class before `::`, as the inner part of a chain.
    pub(super) fn linked_class(&mut self, class: ExprRef<'a>) -> Result<Operand> {
        if !is_variable(class) && !is_call(class) {
            return self.class_operand(class);
        }
        let dest = self.anywhere();
        let name = self.link(class)?;
        let class = self.finish(dest, Op::FetchClass, 0, name, NONE);
        Ok(self.place(class))
    }

    /// Leaves the chain if `object` is null. It is then the only temporary of the chain, and becomes its result.
    pub(super) fn skip_if_null(&mut self, object: Value, dest: Dest) -> Operand {
        if matches!(object, Value::Reg(Operand::THIS)) {
            return Operand::THIS;
        }
        self.converge(object, dest);
        if let Some(exit) = self.frame.null_exit {
            self.code.branch_on_null(dest.base.borrowed(), true, exit);
        }
        dest.base.owned()
    }

    pub(super) fn nullsafe_chain(&mut self, expr: ExprRef<'a>, dest: Dest) -> Result<Value> {
        self.with_null_exit(dest, Constant::Null, |compiler, dest| compiler.dispatch(expr, dest))
    }

    /// Compiles a chain whose result is `on_null` if a `?->` cuts it short.
    fn with_null_exit(
        &mut self,
        dest: Dest,
        on_null: Constant,
        chain: impl FnOnce(&mut Self, Dest) -> Result<Value>,
    ) -> Result<Value> {
        let (exit, end) = (self.code.label(), self.code.label());
        let outer = self.frame.null_exit.replace(exit);
        let dest = if dest.sink == Sink::Discard { dest } else { dest.with(Sink::Any) };
        let value = chain(self, dest)?;
        let result = self.converge(value, dest);
        self.frame.null_exit = outer;
        if dest.sink == Sink::Any && on_null == Constant::Null {
            self.code.bind(exit);
            return Ok(result);
        }
        self.code.jump(end);
        self.code.bind(exit);
        self.code.free(dest.base.owned());
        self.converge(Value::Const(on_null), dest);
        self.code.bind(end);
        Ok(result)
    }

    /// Ends an expression with an instruction that walks `path`.
    pub(super) fn finish_path(&mut self, dest: Dest, op: Op, x: u8, path: &Path, c: Operand) -> Value {
        if path.steps.is_empty() && path.base.is_temp() | path.base.is_const() | (path.base == Operand::THIS) {
            return Value::Reg(path.base);
        }
        self.finish_group(dest, instruction(op, x, path.base, c), &path.steps)
    }

    pub(super) fn read(&mut self, expr: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let path = self.path(expr, Access::Read)?;
        Ok(self.read_path(&path, dest))
    }

    /// Reads a step at a time, so that each has a cache and a line of its own.
    fn read_path(&mut self, path: &Path, dest: Dest) -> Value {
        let (mut value, scratch) = (Value::Reg(path.base), self.anywhere());
        for (index, (step, &line)) in path.steps.iter().zip(&path.lines).enumerate() {
            let dest = if index + 1 == path.steps.len() { dest } else { scratch };
            let container = self.place(value);
            self.code.line = line;
            if self.frame.in_constant_expression {
                self.refuse_object_access(container, step.op);
            }
            value = match step.op {
                Op::Dim => self.finish(dest, Op::GetDim, 0, container, step.b),
                Op::Prop => self.finish(dest, Op::GetProp, 0, container, step.b),
                _ => self.finish_group(dest, instruction(Op::ReadPath, ReadMode::Read as u8, NONE, NONE), &[*step]),
            };
        }
        value
    }

    /// A constant expression may read the properties of an enum case, and look into no other object.
    fn refuse_object_access(&mut self, container: Operand, step: Op) {
        if container.is_const() {
            return;
        }
        let (container, allowed, top) = (borrow(container), self.code.label(), self.code.top());
        let test = self.code.temp().owned();
        self.code.emit_mode(Op::Intrinsic, Intrinsic::IsObject as u8, test, container, NONE);
        self.code.branch(Op::JumpIf, false, allowed, test, NONE);
        if step == Op::Prop {
            let interface = self.code.string(b"UnitEnum");
            self.code.emit(Op::InstanceOf, test, container, interface);
            self.code.branch(Op::JumpIf, true, allowed, test, NONE);
            self.throw_error("Fetching properties on non-enums in constant expressions is not allowed");
        } else {
            self.throw_error("Cannot use [] on objects in constant expression");
        }
        self.code.bind(allowed);
        self.code.set_top(top);
    }

    /// Reads a variable that may be missing.
    pub(super) fn probe(&mut self, expr: ExprRef<'a>, mode: ReadMode, dest: Dest) -> Result<Value> {
        let walk = |compiler: &mut Self, dest| {
            let path = compiler.path(expr, Access::Probe)?;
            Ok(compiler.finish_path(dest, Op::ReadPath, mode as u8, &path, NONE))
        };
        match mode {
            _ if !is_nullsafe(expr) => walk(self, dest),
            ReadMode::Isset | ReadMode::Empty => {
                self.with_null_exit(dest, Constant::Bool(mode == ReadMode::Empty), walk)
            }
            ReadMode::Read | ReadMode::Quiet => self.with_null_exit(dest, Constant::Null, walk),
        }
    }

    pub(super) fn isset(&mut self, operand: ExprRef<'a>, dest: Dest) -> Result<Value> {
        if !is_variable(operand) {
            bail!(
                self,
                "Cannot use isset() on the result of an expression (you can use \"null !== expression\" instead)"
            );
        }
        self.presence(operand, ReadMode::Isset, dest)
    }

    pub(super) fn empty(&mut self, operand: ExprRef<'a>, dest: Dest) -> Result<Value> {
        if is_variable(operand) {
            self.presence(operand, ReadMode::Empty, dest)
        } else {
            self.unary(UnaryOp::Not, operand, dest)
        }
    }

    fn presence(&mut self, variable: ExprRef<'a>, mode: ReadMode, dest: Dest) -> Result<Value> {
        if is_named(variable, "GLOBALS") {
            return Ok(Value::bool(mode == ReadMode::Isset));
        }
        if is_named(variable, "this") {
            self.note_this();
            let this = self.run_time_magic(Magic::OptionalThis, self.anywhere());
            let (this, null) = (self.place(this), self.code.constant(Constant::Null));
            return Ok(self.finish(dest, Op::Identical, (mode == ReadMode::Empty).into(), this, null));
        }
        self.probe(variable, mode, dest)
    }

    /// Refuses what can stand where a variable does, and yet cannot be written.
    pub fn check_writable(&self, target: &Expr) -> Result<()> {
        match target.kind {
            ExprKind::Call { .. } | ExprKind::Pipe(..) => {
                bail!(self, "Can't use function return value in write context")
            }
            _ if is_call(target) => bail!(self, "Can't use method return value in write context"),
            _ if is_nullsafe(target) => bail!(self, "Can't use nullsafe operator in write context"),
            _ if is_named(target, "GLOBALS") => {
                bail!(self, "$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax")
            }
            _ => Ok(()),
        }
    }

    /// A call whose result is written to, or bound by reference.
    pub(super) fn written_call(&mut self, call: ExprRef<'a>) -> Result<Operand> {
        forbid!(
            self,
            makes_closure(call) || self.is_opcode_in_php(call),
            "Cannot use result of built-in function in write context"
        );
        self.call(call, CallResult::Reference)
    }

    /// Puts a reference to a variable in the next temporary.
    pub fn reference(&mut self, variable: ExprRef<'a>) -> Result<Temp> {
        let dest = self.anywhere();
        let mut path = self.path(variable, Access::Write)?;
        if path.base == Operand::THIS && path.steps.is_empty() {
            // `$this` itself never becomes a reference. An element that holds it can.
            let list = self.finish_group(dest, instruction(Op::NewList, 0, NONE, NONE), &[argument(Operand::THIS)]);
            let (list, first) = (self.place(list), self.code.constant(Constant::Int(0)));
            path = Path::at(list).then(Op::Dim, first, NONE, self.code.line);
        }
        let reference = self.finish_path(dest, Op::RefPath, 0, &path, NONE);
        self.converge(reference, dest);
        Ok(dest.base)
    }

    pub fn reference_to_local(&mut self, name: &[u8]) -> Operand {
        let (reference, local) = (self.code.temp().owned(), self.code.local(name));
        self.code.emit(Op::RefPath, reference, local, NONE);
        reference
    }

    /// A reference if `expr` is a variable or a call that returns one, and otherwise its value.
    pub fn reference_if_possible(&mut self, expr: ExprRef<'a>) -> Result<Operand> {
        if !is_variable(expr) && !is_call(expr) {
            return self.operand(expr);
        }
        forbid!(self, is_nullsafe(expr), "Cannot take reference of a nullsafe chain");
        if is_call(expr) { self.call(expr, CallResult::Reference) } else { Ok(self.reference(expr)?.owned()) }
    }

    pub fn unset(&mut self, target: ExprRef<'a>) -> Result<()> {
        self.check_writable(target)?;
        forbid!(self, is_named(target, "this"), "Cannot unset $this");
        if let ExprKind::Index { index: None, .. } = target.kind {
            bail!(self, "Cannot use [] for unsetting");
        }
        let top = self.code.top();
        let path = self.path(target, Access::Unset)?;
        self.code.emit_group(instruction(Op::UnsetPath, 0, path.base, NONE), &path.steps);
        self.code.set_top(top);
        Ok(())
    }

    /// `global $name`
    pub fn bind_global(&mut self, variable: ExprRef<'a>) -> Result<()> {
        forbid!(self, is_named(variable, "this"), "Cannot use $this as global variable");
        let dest = self.anywhere().with(Sink::Discard);
        let target = self.path(variable, Access::Write)?;
        let name = match (variable.kind, target.steps.first()) {
            (ExprKind::Variable(name), _) if is_superglobal(name) => {
                self.deliver(Value::Reg(target.base), dest);
                return Ok(());
            }
            (ExprKind::Variable(name), _) => self.code.string(name),
            (_, step) => step.map_or(NONE, |step| borrow(step.b)),
        };
        let global = Path::at(NONE).then(Op::Global, name, NONE, self.code.line);
        let reference = self.finish_path(self.anywhere(), Op::RefPath, 0, &global, NONE);
        let reference = self.place(reference);
        self.bind_path(&target, reference, dest);
        self.code.set_top(dest.base);
        Ok(())
    }
}
