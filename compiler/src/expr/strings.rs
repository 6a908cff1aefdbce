//! Concatenation and interpolation, flattened so that a chain builds one string.

use std::mem;

use howdah_bytecode::op::Cast;
use howdah_bytecode::{Constant, Op, Operand};
use howdah_syntax::ast::{BinaryOp, Expr, ExprKind, ExprRef};
use smallvec::SmallVec;

use super::{Dest, Sink, Value, argument, has_side_effects, instruction};
use crate::assembler::{NONE, Temp};
use crate::context::Compiler;
use crate::error::Result;
use crate::fold;

/// A longer chain is joined in stages, which bounds the frame.
const MAX_PARTS: usize = 32;

/// The parts of a string that are compiled and not yet joined.
struct Rope {
    base: Temp,
    /// Each with its line.
    parts: SmallVec<[(Operand, u32); 8]>,
    /// How many of the parts are known to be strings or integers that nothing can change.
    settled: usize,
    /// Constant text that follows the parts.
    text: Vec<u8>,
}

/// The operands of a chain of `.`, last first.
fn operands<'a>(mut expr: ExprRef<'a>) -> SmallVec<[ExprRef<'a>; 8]> {
    let mut reversed = SmallVec::new();
    while let ExprKind::Binary(BinaryOp::Concat, left, right) = expr.kind {
        reversed.push(right);
        expr = left;
    }
    reversed.push(expr);
    reversed
}

/// Whether evaluating a part can warn, or can see what an earlier part's `__toString` has done.
fn is_computed(part: ExprRef<'_>) -> bool {
    use ExprKind::*;
    has_side_effects(part)
        || matches!(
            part.kind,
            Binary(..) | Unary(..) | Cast(..) | Index { .. } | Property { .. } | StaticProperty { .. }
        )
}

impl<'a> Compiler<'a> {
    /// Compiles a chain or an interpolated string. With `onto`, it appends that to the local, which is the destination.
    pub(super) fn concatenation(&mut self, onto: Option<Operand>, expr: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let mut rope = self.new_rope();
        let operands = operands(expr);
        let starts_joined = matches!(operands[operands.len() - 1].kind, ExprKind::Interpolated(_));
        for (index, operand) in operands.into_iter().rev().enumerate() {
            // The first operand is read only once the second has been evaluated.
            let goes_first = index == 1 && !starts_joined;
            let precedes_a_read = goes_first && rope.settled < rope.parts.len();
            match operand.kind {
                ExprKind::Interpolated(parts) if !(precedes_a_read && parts.iter().any(is_computed)) => {
                    self.add_interpolated(&mut rope, parts)?
                }
                _ => self.add_part(&mut rope, operand, !goes_first)?,
            }
        }
        Ok(self.join(rope, onto, dest))
    }

    pub(super) fn interpolation(&mut self, parts: &'a [Expr<'a>]) -> Result<Value> {
        let (mut rope, dest) = (self.new_rope(), self.anywhere());
        self.add_interpolated(&mut rope, parts)?;
        Ok(self.join(rope, None, dest))
    }

    fn new_rope(&self) -> Rope {
        Rope { base: self.code.top(), parts: SmallVec::new(), settled: 0, text: Vec::new() }
    }

    fn add_interpolated(&mut self, rope: &mut Rope, parts: &'a [Expr<'a>]) -> Result<()> {
        self.code.line = parts.first().map_or(self.code.line, |first| first.line);
        let [first, second] = parts else { return parts.iter().try_for_each(|part| self.add_part(rope, part, true)) };
        // PHP takes two parts as the operands of one `.`.
        if is_computed(second) {
            self.settle(rope);
        }
        self.add_part(rope, first, true)?;
        self.add_part(rope, second, false)
    }

    fn add_part(&mut self, rope: &mut Rope, mut part: ExprRef<'a>, converts_earlier_parts: bool) -> Result<()> {
        if let ExprKind::DollarBrace(variable) = part.kind {
            self.deprecate(match variable.kind {
                ExprKind::VariableVariable(_) => {
                    "Using ${expr} (variable variables) in strings is deprecated, use {${expr}} instead"
                }
                _ => "Using ${var} in strings is deprecated, use {$var} instead",
            });
            part = variable;
        }
        if rope.parts.len() >= MAX_PARTS {
            let joined = self.join_parts(&rope.parts, Dest { base: rope.base, sink: Sink::Any });
            (rope.parts, rope.settled) = ([(self.place(joined), self.code.line)].into_iter().collect(), 1);
        }
        if converts_earlier_parts && is_computed(part) {
            self.settle(rope);
        }
        let mut value = self.value(part)?;
        if !converts_earlier_parts && matches!(value, Value::Const(Constant::List(_) | Constant::Map(_))) {
            // PHP converts a constant array ahead of the operand on its left.
            let (dest, array) = (self.anywhere(), self.place(value));
            value = self.finish(dest, Op::Cast, Cast::String as u8, array, NONE);
        }
        if let Value::Const(constant) = &value
            && let Some(text) = fold::to_text(constant)
        {
            rope.text.extend_from_slice(&text);
            return Ok(());
        }
        self.flush_text(rope);
        rope.parts.push((self.place(value), self.code.line));
        Ok(())
    }

    fn flush_text(&mut self, rope: &mut Rope) {
        if !rope.text.is_empty() {
            rope.settled += usize::from(rope.settled == rope.parts.len());
            rope.parts.push((self.code.string(&mem::take(&mut rope.text)), self.code.line));
        }
    }

    /// Converts the parts so far to strings, before something runs that could change them or observe the order.
    fn settle(&mut self, rope: &mut Rope) {
        for (part, line) in rope.parts[rope.settled..].iter_mut().filter(|(part, _)| !part.is_const()) {
            self.code.line = *line;
            let string = if part.is_temp() { *part } else { self.code.temp().owned() };
            self.code.emit_mode(Op::Cast, Cast::Part as u8, string, *part, NONE);
            *part = string;
        }
        rope.settled = rope.parts.len();
    }

    fn join(&mut self, mut rope: Rope, onto: Option<Operand>, dest: Dest) -> Value {
        if rope.parts.is_empty() && onto.is_none() {
            return Value::Const(fold::string(rope.text));
        }
        self.flush_text(&mut rope);
        if let Some(local) = onto {
            if rope.parts.is_empty() {
                rope.parts.push((self.code.string(b""), self.code.line));
            }
            rope.parts.insert(0, (local, self.code.line));
        }
        self.join_parts(&rope.parts, dest)
    }

    fn join_parts(&mut self, parts: &[(Operand, u32)], dest: Dest) -> Value {
        match *parts {
            [(only, _)] => self.finish(dest, Op::Cast, Cast::String as u8, only, NONE),
            [(left, _), (right, _)] => self.finish(dest, Op::Concat, 0, left, right),
            _ => {
                let (arguments, lines): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) =
                    parts.iter().map(|&(part, line)| (argument(part), line)).unzip();
                let joined = self.finish_group(dest, instruction(Op::Join, 0, NONE, NONE), &arguments);
                self.code.set_extension_lines(&lines);
                joined
            }
        }
    }
}
