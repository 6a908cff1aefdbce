//! What is done at the end of a path: assigning, updating, making and binding references, and unsetting.

use howdah_bytecode::Op;
use howdah_bytecode::op::{ReadMode, Step};
use howdah_value::{Key, Object, Ref, Result, Str, Tag, Value, cat};

use super::walk::{Anchor, Purpose, Stepped, Walk};
use crate::Vm;
use crate::at::variable;
use crate::class::{Class, Property};
use crate::element::{Offset, is_array_wrapper};
use crate::fast::strings::append;

/// How an update makes the new value from the old.
pub(crate) enum Change {
    Binary(Op, Value),
    Step(Step),
}

impl Change {
    /// The new value, and the expression's if that is another.
    fn apply(&self, vm: &mut Vm, old: Value, holders: &[(&'static Property, &str)]) -> Result<(Value, Option<Value>)> {
        match self {
            Self::Binary(op, operand) => Ok((vm.binary(*op, old, operand)?, None)),
            Self::Step(step) => {
                let new = vm.stepped(&old, *step)?;
                let overflowed = old.tag() == Tag::Int && new.tag() == Tag::Float;
                if let Some((property, place)) =
                    holders.iter().find(|(property, _)| overflowed && !property.check.accepts_quickly(&new))
                {
                    let (verb, end) =
                        if step.delta() > 0 { ("increment ", "maximal") } else { ("decrement ", "minimal") };
                    return Err(vm.error(
                        "TypeError",
                        cat!("Cannot ", verb, place, property.label_with_type(), " past its ", end, " value"),
                    ));
                }
                Ok((new, step.is_post().then_some(old)))
            }
        }
    }
}

/// What a path's last step applies to, where that is not simply a slot.
enum End {
    Slot,
    Element(Object),
    Property(Object, Str),
    Byte(Str),
}

impl Walk {
    /// Walks all but the last step, and looks at what is there.
    fn end(&mut self, vm: &mut Vm, verb: &str) -> Result<Option<End>> {
        let Some(last) = self.keys.len().checked_sub(1) else { return Ok(Some(End::Slot)) };
        let Some(slot) = self.slot(vm, last)? else { return Ok(None) };
        // SAFETY: the walk has just found the slot.
        let container = unsafe { variable(slot) };
        Ok(match (self.op(last), container.as_object()) {
            (Op::Prop, _) => self.member(vm, slot, last, verb)?.map(|(object, name)| End::Property(object, name)),
            (Op::Dim | Op::Append, Some(object)) => Some(End::Element(object.clone())),
            (Op::Dim, None) if let Some(string) = container.as_str() => Some(End::Byte(string.clone())),
            _ => Some(End::Slot),
        })
    }

    /// The last step's key, after which nothing is left to warn of.
    fn last_key(&mut self, vm: &mut Vm) -> Result<Value> {
        let key = self.key(vm, self.keys.len() - 1)?;
        self.warn_of_operand(vm).map(|()| key)
    }

    fn final_slot(&mut self, vm: &mut Vm) -> Result<Option<*mut Value>> {
        if self.lacks_operand {
            let found = self.slot(vm, self.keys.len())?;
            self.warn_of_operand(vm)?;
            if found.is_none() {
                return Ok(None);
            }
        }
        self.slot(vm, self.keys.len())
    }

    /// Walks the path ahead of a report, if it ends in appending to an array, which may fail.
    pub(crate) fn reach_element(&mut self, vm: &mut Vm) -> Result {
        if self.op(self.keys.len() - 1) == Op::Append && matches!(self.end(vm, "assign")?, Some(End::Slot)) {
            self.final_slot(vm)?;
        }
        Ok(())
    }

    /// The declared property that the whole path names, once it has been walked.
    fn final_property(&self) -> Option<&'static Property> {
        self.property.filter(|_| self.anchored == self.keys.len())
    }

    /// Stores in the slot that the whole path names, and returns the value as its type took it.
    fn store(&mut self, vm: &mut Vm, value: Value) -> Result<Value> {
        let Some(slot) = self.final_slot(vm)? else { return Ok(Value::NULL) };
        // A declared property's slot stays where it is while its type's coercion runs.
        vm.store(slot, self.final_property(), value)
    }

    pub(crate) fn assign(&mut self, vm: &mut Vm, value: Value) -> Result<Value> {
        match self.end(vm, "assign")? {
            Some(End::Property(object, name)) => vm.write_property(&object, &name, value, self.scope()),
            Some(End::Element(object)) => {
                let key = self.last_key(vm)?;
                vm.call_offset(&object, Offset::Set, &[key, value.clone()]).map(|_| value)
            }
            Some(End::Byte(string)) => self.assign_byte(vm, string, &value),
            Some(End::Slot) => self.store(vm, value),
            None => Ok(Value::NULL),
        }
    }

    fn assign_byte(&mut self, vm: &mut Vm, held: Str, value: &Value) -> Result<Value> {
        let key = self.key(vm, self.keys.len() - 1)?;
        let offset = vm.string_offset(&key, ReadMode::Read)?.unwrap_or_default();
        let Ok(index) = usize::try_from(if offset < 0 { offset + held.len() as i64 } else { offset }) else {
            return vm.warning(cat!("Illegal string offset ", offset)).map(|()| Value::NULL);
        };
        self.warn_of_operand(vm)?;
        let byte = vm.offset_byte(value)?;
        let address = held.address();
        drop(held);
        // Whatever is in the way now, a handler has put there.
        let slot = self.slot(vm, self.keys.len() - 1).or_else(|throw| vm.catch_exception(throw).map(|_| None))?;
        // SAFETY: the walk has just found the slot.
        let Some(string) =
            slot.and_then(|slot| unsafe { variable(slot) }.as_str_mut()).filter(|string| string.address() == address)
        else {
            return Ok(Value::NULL);
        };

        if let Some(gap) = index.checked_sub(string.len()) {
            (vm as &mut howdah_ext_api::linked::Context).reserve(gap + 1, 1)?;
            string.append(&vec![b' '; gap + 1]);
        }
        string.make_mut()[index] = byte;
        Ok(Str::byte(byte).into())
    }

    pub(crate) fn change(&mut self, vm: &mut Vm, change: Change) -> Result<Value> {
        self.purpose = Purpose::Update;
        let (new, result) = match self
            .end(vm, if let Change::Step(_) = change { "increment/decrement" } else { "assign" })?
        {
            Some(End::Element(object)) if matches!(change, Change::Binary(..)) => {
                let key = self.last_key(vm)?;
                // PHP answers an exception here with this error, of which it is the cause.
                let old = vm.call_offset(&object, Offset::Get, std::slice::from_ref(&key)).map_err(|throw| {
                    let is_answered = vm.is_throwing_exception() && !Class::of(&object).lineage().any(is_array_wrapper);
                    if is_answered { vm.not_an_array(&object) } else { throw }
                })?;
                let (new, result) = change.apply(vm, old, &[])?;
                vm.call_offset(&object, Offset::Set, &[key, new.clone()])?;
                (new, result)
            }
            Some(End::Property(object, name)) if !vm.is_plain_property(&object, &name, self.scope()) => {
                let old = vm.read_property(&object, &name, self.scope())?;
                let unchanged = matches!(change, Change::Step(_)).then(|| old.clone());
                let (new, result) = change.apply(vm, old, &[]).inspect_err(|_| {
                    unchanged.into_iter().for_each(|old| vm.keep_fetched(&object, &name, old, self.scope()));
                })?;
                (vm.write_property(&object, &name, new, self.scope())?, result)
            }
            None => return Ok(Value::NULL),
            _ => {
                let Some(slot) = self.final_slot(vm)? else { return Ok(Value::NULL) };
                // SAFETY: the walk has just found the slot.
                let (reference, old) = unsafe { ((*slot).as_reference().cloned(), variable(slot)) };
                if let Some(result) = Self::change_in_place(old, &change) {
                    return Ok(result);
                }
                let old = if old.is_undef() { Value::NULL } else { old.clone() };
                let holders: Vec<_> = match &reference {
                    Some(reference) => {
                        vm.holders(reference).into_iter().map(|property| (property, "a reference held by ")).collect()
                    }
                    None => self.final_property().map(|property| (property, "")).into_iter().collect(),
                };
                let (new, result) = change.apply(vm, old, &holders)?;
                self.purpose = Purpose::Write;
                // A reference checks the types of all that hold it.
                self.property = self.property.filter(|_| reference.is_none() || self.anchored < self.keys.len());
                (self.store(vm, new)?, result)
            }
        };
        Ok(result.unwrap_or(new))
    }

    /// Appending to a string or adding to an array keeps its type, and must not copy it.
    fn change_in_place(old: &mut Value, change: &Change) -> Option<Value> {
        match change {
            Change::Binary(Op::Concat, piece) => append(old, piece)?,
            Change::Binary(Op::Add, more) => crate::operators::add_missing(old.as_array_mut()?, more.as_array()?),
            _ => return None,
        }
        Some(old.clone())
    }

    pub(crate) fn reference(&mut self, vm: &mut Vm) -> Result<Value> {
        if self.keys.is_empty() && self.at.b == howdah_bytecode::Operand::THIS {
            return Ok(Ref::new(self.at.read(vm, self.at.b)?).into());
        }
        let Some(slot) = self.final_slot(vm)? else { return Ok(Ref::new(Value::NULL).into()) };
        let owner = if let Anchor::Declared(object, _) = &self.anchor { Some(object) } else { None };
        vm.reference_to(slot, self.final_property(), owner).map(Value::from)
    }

    pub(crate) fn bind(&mut self, vm: &mut Vm, source: &Ref) -> Result {
        let end = self.end(vm, "modify")?;
        let Some(slot) = self.final_slot(vm)? else { return Ok(()) };
        if matches!(self.anchor, Anchor::Temporary(_)) && self.anchored == self.keys.len() {
            let is_element = matches!(end, Some(End::Element(_)));
            let message = if is_element {
                "Cannot assign by reference to an array dimension of an object"
            } else {
                "Cannot assign by reference to overloaded object"
            };
            return Err(vm.error("Error", message));
        }
        if let Some(property) = self.final_property() {
            vm.admit_reference(
                source,
                property,
                if let Anchor::Declared(object, _) = &self.anchor { Some(object) } else { None },
            )?;
        }
        // SAFETY: either no PHP code has run since the slot was found, or it is a declared property's, which stays put.
        drop(unsafe { (*slot).replace(source.into()) });
        Ok(())
    }

    pub(crate) fn unset(&mut self, vm: &mut Vm) -> Result {
        self.purpose = Purpose::Unset;
        let last = self.keys.len() - 1;
        match (self.op(last), self.end(vm, "unset")?) {
            (_, None) => Ok(()),
            (_, Some(End::Property(object, name))) => vm.unset_property(&object, &name, self.scope()),
            (_, Some(End::Element(object))) => {
                self.last_key(vm).and_then(|key| vm.call_offset(&object, Offset::Unset, &[key])).map(drop)
            }
            (Op::StaticProp, _) => {
                let step = self.at.extension(last);
                let (class, name) = (step.class(vm, step.c)?, self.last_key(vm)?.to_str(vm)?);
                Err(vm.error("Error", cat!("Attempt to unset static property ", class.display_name(), "::$", name)))
            }
            (Op::Var | Op::Global, _) => {
                let name = self.last_key(vm)?.to_str(vm)?;
                vm.unset_variable(self.at.extension(last).variable_scope(), &name);
                Ok(())
            }
            _ => self.unset_element(vm, last),
        }
    }

    fn unset_element(&mut self, vm: &mut Vm, last: usize) -> Result {
        while let Some(slot) = self.slot(vm, last)? {
            // SAFETY: the walk has just found the slot.
            if let (Some(array), Some(key)) = (unsafe { variable(slot) }.as_array_mut(), Key::of(&self.keys[last])) {
                array.remove(key);
                break;
            }
            // The step reports what is wrong with the container, or makes the key a proper one.
            if !matches!(self.step_into_element(vm, slot, last)?, Stepped::Restart) || self.anchored > last {
                break;
            }
        }
        Ok(())
    }
}
