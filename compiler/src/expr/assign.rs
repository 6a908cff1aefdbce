//! Assignment in all its forms, destructuring included.

use howdah_bytecode::op::{ReadMode, Step};
use howdah_bytecode::{Constant, FunctionFlags, Op, Operand};
use howdah_syntax::ast::{ArrayItem, ArraySyntax, BinaryOp, Expr, ExprKind, ExprRef, StepOp};
use howdah_syntax::with_stack;

use super::operators::Form;
use super::paths::{Access, Path, is_named};
use super::{Dest, Sink, Value, has_side_effects, instruction, is_call, is_nullsafe, is_variable};
use crate::assembler::{NONE, Temp, borrow};
use crate::context::Compiler;
use crate::error::Result;
use crate::stmt::Scope;

type Items<'a> = &'a [Option<ArrayItem<'a>>];

/// Whether `pattern` destructures by reference, at any depth.
pub(crate) fn binds_references(pattern: &Expr) -> bool {
    let ExprKind::Array(items, _) = pattern.kind else { return false };
    with_stack(|| items.iter().flatten().any(|item| item.by_ref || binds_references(item.value)))
}

/// The values of a non-empty array or pattern that has nothing else: no keys, gaps, references or spreads.
fn plain_values<'a>(expr: &Expr<'a>) -> Option<Vec<ExprRef<'a>>> {
    let ExprKind::Array(items @ [_, ..], _) = expr.kind else { return None };
    let plain = |item: &ArrayItem| item.key.is_none() && !item.by_ref && !item.spread;
    items.iter().map(|item| item.filter(plain).map(|item| item.value)).collect()
}

impl<'a> Compiler<'a> {
    fn target_path(&mut self, target: ExprRef<'a>) -> Result<Path> {
        forbid!(self, is_named(target, "this"), "Cannot re-assign $this");
        self.check_writable(target)?;
        self.path(target, Access::Write)
    }

    /// Compiles `expr` into a local.
    ///
    /// An instruction writes its result before any destructor that it has made due. If one throws, a `catch` or `finally`
    /// must find the local as it was, so there the value goes by way of a temporary.
    pub fn store(&mut self, expr: ExprRef<'a>, local: Operand) -> Result<()> {
        let dest = self.anywhere().with(Sink::Local(local));
        if !has_side_effects(expr) || !self.frame.scopes.iter().any(Scope::is_guard) || self.extends(expr, local) {
            return self.expr(expr, dest).map(drop);
        }
        let value = self.value(expr)?;
        self.deliver(value, dest);
        Ok(())
    }

    /// Whether `expr` joins or adds something to `local`, which takes no copy as long as the result goes straight there.
    fn extends(&mut self, mut expr: ExprRef<'a>, local: Operand) -> bool {
        while let ExprKind::Binary(BinaryOp::Concat | BinaryOp::Add, left, _) = expr.kind {
            expr = left;
        }
        self.as_local(expr) == Some(local)
    }

    /// The value of an assignment to a local: a copy, since the local may change before the value is used.
    fn assigned(&mut self, local: Operand, dest: Dest) -> Value {
        if dest.sink == Sink::Discard { Value::Delivered } else { self.finish(dest, Op::Move, 0, local, NONE) }
    }

    pub(super) fn assign(&mut self, target: ExprRef<'a>, value: ExprRef<'a>, dest: Dest) -> Result<Value> {
        if let ExprKind::Array(..) = target.kind {
            return self.destructure_expr(target, value, dest);
        }
        let path = self.target_path(target)?;
        if path.steps.is_empty() {
            self.store(value, path.base)?;
            return Ok(self.assigned(path.base, dest));
        }
        self.note_assigned(target, value)?;
        let value = self.stored_value(&path, value)?;
        Ok(self.finish_path(dest, Op::SetPath, 0, &path, value))
    }

    /// The value to put at the end of `path`. In `$a[0] = $a` that is `$a` as it was before.
    fn stored_value(&mut self, path: &Path, value: ExprRef<'a>) -> Result<Operand> {
        let line = self.code.line;
        let value = self.operand(value)?;
        self.code.line = line;
        Ok(if value == path.base { self.snapshot(value) } else { value })
    }

    /// Assigns a value that is already computed: an element for `foreach` or for a pattern.
    pub fn assign_operand(&mut self, target: ExprRef<'a>, value: Operand) -> Result<()> {
        let dest = self.anywhere().with(Sink::Discard);
        if let ExprKind::Array(items, syntax) = target.kind {
            self.destructure(items, syntax, borrow(value))?;
            self.code.free(value);
            return Ok(());
        }
        let path = self.target_path(target)?;
        if path.steps.is_empty() {
            self.code.copy(path.base, value);
        } else {
            self.finish_path(dest, Op::SetPath, 0, &path, value);
        }
        Ok(())
    }

    /// The same for a reference.
    pub fn bind_operand(&mut self, target: ExprRef<'a>, reference: Operand) -> Result<()> {
        if let ExprKind::Array(..) = target.kind {
            return self.assign_operand(target, reference);
        }
        let dest = self.anywhere().with(Sink::Discard);
        let path = self.target_path(target)?;
        self.bind_path(&path, reference, dest);
        Ok(())
    }

    pub(super) fn bind_path(&mut self, path: &Path, reference: Operand, dest: Dest) -> Value {
        if !path.steps.is_empty() {
            return self.finish_path(dest, Op::BindPath, 0, path, reference);
        }
        self.code.emit(Op::BindRef, path.base, reference, NONE);
        self.assigned(path.base, dest)
    }

    pub(super) fn assign_reference(&mut self, target: ExprRef<'a>, source: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let path = self.target_path(target)?;
        forbid!(self, is_nullsafe(source), "Cannot take reference of a nullsafe chain");
        forbid!(self, is_named(source, "GLOBALS"), "Cannot acquire reference to $GLOBALS");
        let reference = if is_call(source) { self.written_call(source)? } else { self.reference(source)?.owned() };
        Ok(self.bind_path(&path, reference, dest))
    }

    /// Assigns a promoted parameter to its property.
    pub fn promote(&mut self, name: &[u8], by_ref: bool) {
        let dest = self.anywhere().with(Sink::Discard);
        let parameter = self.code.local(name);
        let property = Path::at(Operand::THIS).then(Op::Prop, self.code.string(name), NONE, self.code.line);
        if by_ref {
            let reference = self.reference_to_local(name);
            self.bind_path(&property, reference, dest);
        } else {
            self.finish_path(dest, Op::SetPath, 0, &property, parameter);
        }
    }

    /// The body of the hook `set => value`.
    pub fn set_own_property(&mut self, name: &[u8], value: ExprRef<'a>) -> Result<()> {
        let dest = self.anywhere().with(Sink::Discard);
        let property = Path::at(Operand::THIS).then(Op::Prop, self.code.string(name), NONE, value.line);
        let value = self.operand(value)?;
        self.frame.uses_property = true;
        self.finish_path(dest, Op::SetPath, 0, &property, value);
        Ok(())
    }

    /// The path of a target that is read before it is written.
    fn updated_path(&mut self, target: ExprRef<'a>) -> Result<Path> {
        self.check_writable(target)?;
        let path = self.path(target, Access::Write)?;
        if path.base != Operand::THIS || !path.steps.is_empty() {
            return Ok(path);
        }
        // PHP lets this compile. By name, the machine refuses it when it runs.
        self.frame.flags |= FunctionFlags::DYNAMIC_SCOPE;
        Ok(Path::at(NONE).then(Op::Var, self.code.string(b"this"), NONE, self.code.line))
    }

    pub(super) fn update(
        &mut self,
        op: BinaryOp,
        target: ExprRef<'a>,
        value: ExprRef<'a>,
        dest: Dest,
    ) -> Result<Value> {
        let path = self.updated_path(target)?;
        let form = Form::of(op);
        if !path.steps.is_empty() {
            let value = self.stored_value(&path, value)?;
            return Ok(self.finish_path(dest, Op::UpdatePath, form.op as u8, &path, value));
        }
        let (local, in_place) = (path.base, dest.with(Sink::Local(path.base)));
        if op == BinaryOp::Concat && self.as_local(value) != Some(local) {
            self.concatenation(Some(local), value, in_place)?;
        } else {
            let value = self.operand(value)?;
            self.finish(in_place, form.op, 1, local, value);
        }
        Ok(self.assigned(local, dest))
    }

    pub(super) fn step(&mut self, op: StepOp, target: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let is_unused = dest.sink == Sink::Discard;
        let step = match op {
            StepOp::PostIncrement if !is_unused => Step::PostIncrement,
            StepOp::PostDecrement if !is_unused => Step::PostDecrement,
            StepOp::PreIncrement | StepOp::PostIncrement => Step::PreIncrement,
            StepOp::PreDecrement | StepOp::PostDecrement => Step::PreDecrement,
        };
        let path = self.updated_path(target)?;
        let op = if path.steps.is_empty() { Op::Step } else { Op::StepPath };
        Ok(self.finish_path(dest, op, step as u8, &path, NONE))
    }

    /// `??=`, which evaluates its keys once and walks its path twice.
    pub(super) fn assign_if_null(&mut self, target: ExprRef<'a>, value: ExprRef<'a>, dest: Dest) -> Result<Value> {
        let path = self.target_path(target)?;
        forbid!(self, path.steps.iter().any(|step| step.op == Op::Append), "Cannot use [] for reading");
        let dest = if dest.sink == Sink::Discard { dest } else { dest.with(Sink::Any) };
        let (is_set, end) = (self.code.label(), self.code.label());
        let old = self.code.top();
        self.finish_path(self.anywhere(), Op::ReadPath, ReadMode::Quiet as u8, &path.borrowed(), NONE);
        let old_value = if dest.sink == Sink::Discard {
            self.code.branch_on_null(old.owned(), false, is_set);
            Value::Delivered
        } else {
            self.code.branch_on_null(old.borrowed(), false, is_set);
            self.code.free(old.owned());
            Value::Reg(old.owned())
        };
        self.code.set_top(old);
        if path.steps.is_empty() {
            self.store(value, path.base)?;
            self.assigned(path.base, dest);
        } else {
            let value = self.stored_value(&path, value)?;
            self.finish_path(dest, Op::SetPath, 0, &path, value);
        }
        if path.operands().any(Operand::is_temp) {
            self.code.jump(end);
        }
        self.code.bind(is_set);
        path.operands().for_each(|operand| self.code.free(operand));
        let result = self.converge(old_value, dest);
        self.code.bind(end);
        Ok(result)
    }

    fn destructure_expr(&mut self, pattern: ExprRef<'a>, value: ExprRef<'a>, dest: Dest) -> Result<Value> {
        if dest.sink == Sink::Discard && self.assign_pairwise(pattern, value)? {
            return Ok(Value::Delivered);
        }
        let source = if binds_references(pattern) {
            let is_referenceable = is_variable(value) || is_call(value);
            forbid!(self, !is_referenceable, "Cannot assign reference to non referenceable value");
            let (source, reference) = (self.code.top(), self.reference_if_possible(value)?);
            self.move_to_temp(source, reference);
            source
        } else {
            self.temporary(value)?
        };
        let outer = std::mem::replace(&mut self.frame.destructured_call, is_call(value).then(|| source.borrowed()));
        self.assign_operand(pattern, source.borrowed())?;
        self.frame.destructured_call = outer;
        if dest.sink == Sink::Discard || !binds_references(pattern) {
            return Ok(Value::Reg(source.owned()));
        }
        let dereferenced = self.finish(self.anywhere(), Op::Move, 0, source.borrowed(), NONE);
        self.code.free(source.owned());
        Ok(dereferenced)
    }

    /// Compiles `[$a, $b] = [$b, $a]` without an array, if the two sides match.
    fn assign_pairwise(&mut self, pattern: &Expr<'a>, array: &Expr<'a>) -> Result<bool> {
        let (Some(targets), Some(values)) = (plain_values(pattern), plain_values(array)) else { return Ok(false) };
        let is_assignable = |target: &ExprRef| is_variable(target) && !is_nullsafe(target);
        let is_short = |expr: &Expr| !matches!(expr.kind, ExprKind::Array(_, ArraySyntax::Long));
        if targets.len() != values.len() || !targets.iter().all(is_assignable) || !is_short(pattern) {
            return Ok(false);
        }
        let values = values.into_iter().map(|value| self.temporary(value)).collect::<Result<Vec<Temp>>>()?;
        for (target, value) in targets.into_iter().zip(values) {
            self.assign_operand(target, value.owned())?;
        }
        Ok(true)
    }

    fn destructure(&mut self, items: Items<'a>, syntax: ArraySyntax, source: Operand) -> Result<()> {
        let Some(first) = items.iter().flatten().next() else { bail!(self, "Cannot use empty list") };
        forbid!(self, syntax == ArraySyntax::Long, "Cannot assign to array(), use [] instead");
        let is_keyed = first.key.is_some();
        for (index, item) in (0..).zip(items) {
            let Some(item) = item else {
                forbid!(self, is_keyed, "Cannot use empty array entries in keyed array assignment");
                continue;
            };
            forbid!(self, item.spread, "Spread operator is not supported in assignments");
            forbid!(self, item.key.is_some() != is_keyed, "Cannot mix keyed and unkeyed array entries in assignments");
            self.check_pattern_target(item.value, syntax)?;
            let dest = self.anywhere();
            let key = match item.key {
                Some(key) => self.operand(key)?,
                None => self.code.constant(Constant::Int(index)),
            };
            with_stack(|| self.destructure_item(item, source, key, dest))?;
            self.code.set_top(dest.base);
        }
        Ok(())
    }

    fn check_pattern_target(&self, target: &Expr, outer: ArraySyntax) -> Result<()> {
        if let ExprKind::Array(_, syntax) = target.kind {
            forbid!(self, syntax == ArraySyntax::Long, "Cannot assign to array(), use [] instead");
            forbid!(self, syntax != outer, "Cannot mix [] and list()");
            return Ok(());
        }
        forbid!(self, !is_writable_chain(target), "Assignments can only happen to writable values");
        Ok(())
    }

    fn destructure_item(&mut self, item: &ArrayItem<'a>, source: Operand, key: Operand, dest: Dest) -> Result<()> {
        if item.by_ref || binds_references(item.value) {
            let step = instruction(Op::Dim, 0, key, NONE);
            let is_result = self.frame.destructured_call == Some(source);
            self.finish_group(dest, instruction(Op::RefPath, is_result.into(), source, NONE), &[step]);
            return self.bind_operand(item.value, dest.base.owned());
        }
        let local = self.as_local(item.value);
        self.finish(local.map_or(dest, |local| dest.with(Sink::Local(local))), Op::GetDim, 1, source, key);
        if local.is_some() { Ok(()) } else { self.assign_operand(item.value, dest.base.owned()) }
    }
}

/// Whether `expr` is elements and properties of a variable or a call, with no `?->` among them.
pub(crate) fn is_writable_chain<'a>(mut expr: &'a Expr<'a>) -> bool {
    if is_nullsafe(expr) {
        return false;
    }
    while let ExprKind::Index { base: inner, .. } | ExprKind::Property { object: inner, .. } = expr.kind {
        expr = inner;
    }
    is_variable(expr) || is_call(expr)
}
