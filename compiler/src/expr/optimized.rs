//! Calls that a [`CallOptimizer`](crate::optimizer::CallOptimizer) intercepts.

use howdah_bytecode::op::CallResult;
use howdah_bytecode::{HEADER_REGISTERS, Op, Operand, Type};
use howdah_syntax::ast::{self, Argument, Arguments, BinaryOp, CastType, Expr, ExprKind, ExprRef, Member};
use howdah_syntax::with_stack;

use super::{Dest, Value, is_named};
use crate::assembler::NONE;
use crate::context::{Compiler, FrameKind};
use crate::error::Result;
use crate::fold;
use crate::names::{Resolved, is_one_of};
use crate::optimizer::{Call, Known, Passed, Replacement};

/// Whether an expression is made of literals, constants and operators alone, so that compiling it declares nothing.
fn may_be_constant(expr: &Expr) -> bool {
    with_stack(|| match expr.kind {
        ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_) | ExprKind::Constant(_) => true,
        ExprKind::Unary(_, operand) => may_be_constant(operand),
        ExprKind::Binary(_, left, right) => may_be_constant(left) && may_be_constant(right),
        ExprKind::Array(items, _) => {
            items.iter().flatten().all(|item| item.key.is_none_or(may_be_constant) && may_be_constant(item.value))
        }
        _ => false,
    })
}

/// The type that an expression has whatever its operands are.
fn evident_type(expr: &Expr) -> Option<&'static str> {
    Some(match expr.kind {
        ExprKind::Cast(CastType::Int, _) => "int",
        ExprKind::Cast(CastType::Float, _) => "float",
        ExprKind::Cast(CastType::String, _) | ExprKind::Interpolated(_) | ExprKind::Binary(BinaryOp::Concat, ..) => {
            "string"
        }
        ExprKind::Cast(CastType::Array, _) | ExprKind::Array(..) => "array",
        ExprKind::Cast(CastType::Object, _) | ExprKind::New { .. } | ExprKind::Closure(_) => "object",
        _ if super::is_boolean(expr) => "bool",
        _ => return None,
    })
}

/// The type of a plain or promoted property. A hook may take more than that.
fn property_type<'a>(members: &[Member<'a>], name: &[u8]) -> Option<ast::Type<'a>> {
    members.iter().find_map(|member| match member {
        Member::Properties(group) => {
            group.items.iter().find(|item| item.name == name && item.hooks.is_none()).and(group.ty)
        }
        Member::Method(method) => {
            let mut promoted =
                method.parameters.iter().filter(|each| !each.modifiers.is_empty() && each.hooks.is_none());
            promoted.find(|parameter| parameter.name == name)?.ty
        }
        _ => None,
    })
}

impl<'a> Compiler<'a> {
    /// The function and the arguments of a call that the optimizer wants to see.
    pub(super) fn intercepted(&self, call: &Expr<'a>) -> Option<(Resolved<'a>, &'a [Argument<'a>])> {
        let (optimizer, ExprKind::Call { arguments: Arguments::List(arguments), .. }) = (self.optimizer?, call.kind)
        else {
            return None;
        };
        let function = self.called_function(call)?;
        let is_positional = arguments.iter().all(|argument| argument.name.is_none() && !argument.spread);
        (is_positional && optimizer.intercepts(&function.global().to_ascii_lowercase()))
            .then_some((function, arguments))
    }

    /// Notes that `value` is about to be compiled, and returned.
    pub fn note_returned(&mut self, value: ExprRef<'a>) {
        if self.intercepted(value).is_some() && !self.is_generator() {
            self.frame.destination = Some(self.frame.return_type.clone());
        }
    }

    /// Notes that `value` is about to be compiled, and assigned to `target`.
    pub(super) fn note_assigned(&mut self, target: &Expr<'a>, value: ExprRef<'a>) -> Result<()> {
        let Some(class) = self.class.as_ref().filter(|_| self.intercepted(value).is_some()) else { return Ok(()) };
        let name = match target.kind {
            _ if !matches!(self.frame.kind, FrameKind::InstanceMethod | FrameKind::StaticMethod) => return Ok(()),
            ExprKind::Property { object, name, .. } if is_named(object, "this") => name,
            ExprKind::StaticProperty { class: Expr { kind: ExprKind::Name(class), .. }, name }
                if is_one_of(class.text, &["self", "static"]) =>
            {
                name
            }
            _ => return Ok(()),
        };
        if let ExprKind::String(name) = name.kind {
            let declared = property_type(class.members, name);
            self.frame.destination = Some(self.again(|this| this.declared_type(declared))?);
        }
        Ok(())
    }

    /// Compiles what is also compiled elsewhere, and so has its say there.
    fn again<T>(&mut self, compile: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (optimizer, warnings) = (self.optimizer.take(), self.unit.diagnostics.len());
        let result = compile(self);
        self.optimizer = optimizer;
        self.unit.diagnostics.truncate(warnings);
        result
    }

    fn known(&mut self, argument: ExprRef<'a>) -> Result<Known> {
        let mut value = None;
        if may_be_constant(argument) {
            value = self.again(|this| this.in_new_code(|this| this.value(argument)))?.0.into_constant();
        }
        Ok(Known {
            type_name: value.as_ref().map(|value| fold::type_of(value).1).or_else(|| evident_type(argument)),
            value,
        })
    }

    /// Compiles a call as the optimizer says, unless that declines.
    pub(super) fn optimized_call(&mut self, call: ExprRef<'a>, dest: Dest) -> Result<Option<Value>> {
        let (Some((function, arguments)), Some(optimizer)) = (self.intercepted(call), self.optimizer) else {
            return Ok(None);
        };
        let destination: Type = self.frame.destination.take().unwrap_or_default();
        let known = arguments.iter().map(|argument| self.known(argument.value)).collect::<Result<_>>()?;
        let description = Call { function: function.global().to_ascii_lowercase(), arguments: known, destination };
        let Some(verdict) = optimizer.optimize(&description).transpose() else { return Ok(None) };
        if function.fallback.is_none() {
            let replacement = verdict.map_err(|message| self.error(message))?;
            return self.replace(replacement, arguments, call.line).map(Some);
        }

        let (shadowed, end, rival) = (self.code.label(), self.code.label(), self.code.string(&function.name));
        self.code.branch(Op::JumpIfFunction, false, shadowed, rival, NONE);
        let value = match verdict {
            Ok(replacement) => self.replace(replacement, arguments, call.line)?,
            Err(message) => {
                self.throw_new(b"CompileError", &message);
                Value::NULL
            }
        };
        self.converge(value, dest);
        self.code.jump(end);
        self.code.bind(shadowed);
        let value = self.again(|this| this.alternative(call, dest))?;
        self.code.bind(end);
        Ok(Some(value))
    }

    fn replace(&mut self, replacement: Replacement, written: &'a [Argument<'a>], line: u32) -> Result<Value> {
        let mut written = written.iter().map(|argument| argument.value).enumerate();
        let (function, arguments) = match replacement {
            Replacement::Call { function, arguments } => (function, arguments),
            Replacement::Constant(constant) => {
                return written.try_for_each(|(_, unused)| self.discard(unused)).map(|()| Value::Const(constant));
            }
        };
        let (window, name, count) = (self.code.top(), self.code.string(&function), arguments.len() as u32);
        self.code.emit(Op::InitCall, window.owned(), name, NONE);
        self.code.set_top(window.plus(HEADER_REGISTERS));
        for passed in arguments {
            match passed {
                Passed::Argument(wanted) => self.pass_written(&mut written, wanted)?,
                Passed::Constant(constant) => {
                    let constant = self.code.constant(constant);
                    self.move_to_temp(self.code.top(), constant);
                }
            }
        }
        written.try_for_each(|(_, unused)| self.discard(unused))?;
        self.code.line = line;
        self.code.emit_mode(
            Op::Call,
            CallResult::Value as u8,
            window.owned(),
            Operand::number(count),
            Operand::number(0),
        );
        self.code.set_top(window.plus(1));
        Ok(Value::Reg(window.owned()))
    }

    /// Passes one of the written arguments, after evaluating those that it skips.
    fn pass_written(&mut self, written: &mut impl Iterator<Item = (usize, ExprRef<'a>)>, wanted: usize) -> Result<()> {
        for (position, argument) in written {
            if position == wanted {
                return self.temporary(argument).map(drop);
            }
            self.discard(argument)?;
        }
        bail!(self, "An optimizer must pass a call's arguments in order, and each at most once")
    }
}
