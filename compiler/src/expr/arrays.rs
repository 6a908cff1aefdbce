//! Array literals.

use howdah_bytecode::{Constant, Op, Operand};
use howdah_syntax::ast::{ArrayItem, ArraySyntax, ExprKind};
use smallvec::SmallVec;

use super::{Dest, Value, argument, has_side_effects, instruction};
use crate::assembler::{NONE, Temp};
use crate::context::Compiler;
use crate::error::Result;
use crate::fold::{self, ArrayBuilder};

/// A longer literal is built an element at a time, which bounds the frame.
const MAX_AT_ONCE: usize = 64;
/// A deeper literal is built at run time, so that whatever handles a constant may recurse.
const MAX_CONSTANT_DEPTH: u32 = 32;

/// The keys of a literal whose keys are all distinct, non-numeric strings.
fn record_keys<'a>(items: &[&ArrayItem<'a>]) -> Option<Vec<&'a [u8]>> {
    let mut keys = Vec::new();
    for item in items {
        match item.key?.kind {
            ExprKind::String(key) if fold::integer_key(key).is_none() && !keys.contains(&key) => keys.push(key),
            _ => return None,
        }
    }
    Some(keys)
}

impl<'a> Compiler<'a> {
    pub(super) fn array(
        &mut self,
        items: &'a [Option<ArrayItem<'a>>],
        syntax: ArraySyntax,
        dest: Dest,
    ) -> Result<Value> {
        forbid!(self, syntax == ArraySyntax::List, "Cannot use list() as standalone expression");
        let mut present: SmallVec<[_; 8]> = SmallVec::with_capacity(items.len());
        for item in items {
            let Some(item) = item else {
                self.code.line = present.last().map_or(self.code.line, |last: &&ArrayItem| last.value.line);
                bail!(self, "Cannot use empty array elements in arrays");
            };
            present.push(item);
        }
        if self.frame.array_depth == 0 && !self.frame.in_constant_expression {
            self.frame.array_line = self.code.line;
        }
        self.frame.array_depth += 1;
        let is_plain = present.len() <= MAX_AT_ONCE && present.iter().all(|item| !item.by_ref && !item.spread);
        let value = if is_plain && present.iter().all(|item| item.key.is_none()) {
            self.array_at_once(&present, None, dest)
        } else if is_plain && let Some(keys) = record_keys(&present) {
            self.array_at_once(&present, Some(keys), dest)
        } else {
            self.array_by_element(&present)
        }?;
        self.frame.array_depth -= 1;
        Ok(value)
    }

    fn may_fold_array(&self) -> bool {
        self.frame.array_depth <= MAX_CONSTANT_DEPTH
    }

    fn array_at_once(&mut self, items: &[&ArrayItem<'a>], keys: Option<Vec<&[u8]>>, dest: Dest) -> Result<Value> {
        let last_effect = items.iter().rposition(|item| has_side_effects(item.value)).unwrap_or(0);
        let mut values = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            values.push(match self.value(item.value)? {
                Value::Reg(operand) if index < last_effect => Value::Reg(self.snapshot(operand)),
                value => value,
            });
        }
        let keys = keys.map(|keys| keys.into_iter().map(fold::string));
        if self.may_fold_array() && values.iter().all(|value| matches!(value, Value::Const(_))) {
            let constants = values.into_iter().filter_map(Value::into_constant);
            return Ok(Value::Const(match keys {
                Some(keys) => Constant::Map(keys.zip(constants).collect()),
                None => Constant::List(constants.collect()),
            }));
        }
        let head = match keys {
            Some(keys) => instruction(Op::NewRecord, 0, self.code.constant(Constant::List(keys.collect())), NONE),
            None => instruction(Op::NewList, 0, NONE, NONE),
        };
        let elements: Vec<_> = values.into_iter().map(|value| argument(self.place(value))).collect();
        let array = self.finish_group(dest, head, &elements);
        self.code.set_extension_lines(&items.iter().map(|item| item.value.line).collect::<SmallVec<[_; 8]>>());
        Ok(array)
    }

    fn array_by_element(&mut self, items: &[&ArrayItem<'a>]) -> Result<Value> {
        let array = self.code.temp();
        // Until an element is not constant, nothing is emitted.
        let mut constants = Some(ArrayBuilder::default());
        for (index, item) in items.iter().enumerate() {
            let key = item.key.map(|key| self.value(key)).transpose()?;
            let mut value =
                if item.by_ref { Value::Reg(self.element_reference(item)?) } else { self.value(item.value)? };
            if self.frame.in_constant_expression && !matches!(value, Value::Const(_)) {
                self.frame.array_line = self.code.line;
            }
            // PHP replaces what it can work out with a literal, which takes the line of the array.
            let is_literal = matches!(item.value.kind, ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_));
            if self.frame.in_constant_expression || matches!(value, Value::Const(_)) && !is_literal {
                self.code.line = self.frame.array_line;
            }
            if let Some(builder) = &mut constants {
                match self.add_constant(builder, item, index + 1 == items.len(), &key, value)? {
                    Some(refused) => value = refused,
                    None => continue,
                }
            }
            if let Some(builder) = constants.take() {
                self.start_array(array, items.len(), builder);
            }
            let (key, value) = (key.map_or(NONE, |key| self.place(key)), self.place(value));
            self.code.emit(if item.spread { Op::ArraySpread } else { Op::ArrayAdd }, array.borrowed(), value, key);
            self.code.set_top(array.plus(1));
        }
        Ok(constants.map_or(Value::Reg(array.owned()), |builder| Value::Const(builder.finish())))
    }

    fn element_reference(&mut self, item: &ArrayItem<'a>) -> Result<Operand> {
        self.check_writable(item.value)?;
        Ok(self.reference(item.value)?.owned())
    }

    /// Adds an element to `builder` if it is constant, and otherwise hands its value back.
    fn add_constant(
        &self,
        builder: &mut ArrayBuilder,
        item: &ArrayItem,
        is_last: bool,
        key: &Option<Value>,
        value: Value,
    ) -> Result<Option<Value>> {
        let (key, constant) = match (key, value) {
            (None, Value::Const(constant)) => (None, constant),
            (Some(Value::Const(key)), Value::Const(constant)) => (Some(key), constant),
            (_, value) => return Ok(Some(value)),
        };
        let is_array = |constant: &Constant| matches!(constant, Constant::List(_) | Constant::Map(_));
        forbid!(self, key.is_some_and(is_array), "Illegal offset type");
        if item.spread && !is_array(&constant) && is_last {
            bail!(self, "Only arrays and Traversables can be unpacked, {} given", fold::type_of(&constant).1);
        }
        let refused =
            if item.spread || !self.may_fold_array() { Some(constant) } else { builder.add(key, constant).err() };
        Ok(refused.map(Value::Const))
    }

    fn start_array(&mut self, array: Temp, capacity: usize, constants: ArrayBuilder) {
        self.code.emit(Op::NewArray, array.owned(), Operand::number(capacity as u32), NONE);
        for (key, value) in constants.into_entries() {
            let (key, value) = (self.code.constant(key), self.code.constant(value));
            self.code.emit(Op::ArrayAdd, array.borrowed(), value, key);
        }
    }
}
