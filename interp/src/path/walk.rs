//! Walking a path in order to change it.
//!
//! A warning can run a handler, which can change or free the arrays on the way. So the walk never keeps a pointer
//! across one: it remembers the last place that it holds on to, its anchor, and starts again from there. As in PHP,
//! it gives up if the handler has replaced, changed or shared the very array or string that it was about to write.

use howdah_bytecode::Op;
use howdah_value::number::{self, Number};
use howdah_value::{Array, Key, Object, Result, Str, Tag, Throw, Value, cat};
use smallvec::SmallVec;

use crate::at::{At, variable};
use crate::class::{Class, Property};
use crate::element::Offset;
use crate::property::Container;
use crate::{FramePtr, Vm};

/// Why a path is walked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Write,
    /// Reads too, so what is missing is warned about.
    Update,
    /// What is missing is not created.
    Unset,
}

/// A place that can be found again. That runs no PHP code, unless its object has been made lazy meanwhile.
pub(super) enum Anchor {
    /// A register or a static property.
    Fixed(*mut Value),
    /// The result of a magic method.
    Temporary(Value),
    Declared(Object, u32),
    Dynamic(Object, Str),
    Variable(Option<FramePtr>, Str),
}

/// A path that is being written.
pub(crate) struct Walk {
    pub(super) at: At,
    /// One that is an undefined variable stays undefined until its step warns of it.
    pub(super) keys: SmallVec<[Value; 4]>,
    /// Whether the value to store is an undefined variable, whose warning comes after those of the path.
    pub(super) lacks_operand: bool,
    pub(super) purpose: Purpose,
    pub(super) anchor: Anchor,
    /// The property that the anchor is, if it is a declared one.
    pub(super) property: Option<&'static Property>,
    /// How many steps lead to the anchor.
    pub(super) anchored: usize,
    /// Each step below this has had its warning for being missing.
    warned: usize,
}

impl Walk {
    pub(crate) fn new(at: At) -> Self {
        let keys = at
            .extensions()
            .map(|step| if step.b.is_none() { Value::NULL } else { step.peek(step.b).clone() })
            .collect();
        let anchor =
            if at.b.register().is_some() { Anchor::Fixed(at.slot(at.b)) } else { Anchor::Temporary(Value::NULL) };
        Self { at, keys, lacks_operand: false, purpose: Purpose::Write, anchor, property: None, anchored: 0, warned: 0 }
    }

    /// The value that the instruction stores or combines.
    pub(crate) fn operand(&mut self, vm: &mut Vm) -> Result<Value> {
        self.lacks_operand = self.at.peek(self.at.c).is_undef();
        if self.lacks_operand { Ok(Value::NULL) } else { self.at.steal(vm, self.at.c).map(Value::into_unref) }
    }

    pub(super) fn warn_of_operand(&mut self, vm: &mut Vm) -> Result {
        if std::mem::take(&mut self.lacks_operand) { self.at.warn_undefined(vm, self.at.c) } else { Ok(()) }
    }

    /// A step's key or name.
    pub(super) fn key(&mut self, vm: &mut Vm, index: usize) -> Result<Value> {
        if self.keys[index].is_undef() {
            let step = self.at.extension(index);
            self.keys[index] = Value::NULL;
            step.warn_undefined(vm, step.b)?;
        }
        Ok(self.keys[index].clone())
    }

    /// Reports something about a step into an array, and says whether the walk may go on.
    fn report_within(
        &mut self,
        vm: &mut Vm,
        array: &mut Array,
        report: impl FnOnce(&mut Self, &mut Vm) -> Result,
    ) -> Result<Stepped> {
        array.slots_mut();
        let held = array.clone();
        report(self, vm)?;
        Ok(if held.ref_count() == 2 { Stepped::Restart } else { Stepped::Nothing })
    }

    pub(super) fn op(&self, index: usize) -> Op {
        self.at.extension(index).op.get()
    }

    pub(super) fn scope(&self) -> Option<&'static Class> {
        self.at.frame.func.scope
    }

    fn anchor_slot(&mut self, vm: &mut Vm) -> Result<*mut Value> {
        Ok(match &mut self.anchor {
            Anchor::Fixed(slot) => *slot,
            Anchor::Temporary(value) => std::ptr::from_mut(value),
            Anchor::Declared(object, slot) => object.slots_ptr().wrapping_add(*slot as usize),
            Anchor::Dynamic(object, name) => vm.reach_dynamic_slot(object, name)?,
            Anchor::Variable(scope, name) => vm.variable_slot(*scope, name),
        })
    }

    fn drop_anchor(&mut self, index: usize, anchor: Anchor, property: Option<&'static Property>) {
        (self.anchor, self.property, self.anchored) = (anchor, property, index + 1);
    }

    /// The slot that the first `count` steps lead to, valid until PHP code runs. `None` if there is nothing to
    /// unset, or the walk has given up.
    pub(super) fn slot(&mut self, vm: &mut Vm, count: usize) -> Result<Option<*mut Value>> {
        if self.anchored == 0
            && !self.at.b.is_none()
            // SAFETY: the base is a register.
            && unsafe { &*self.at.slot(self.at.b) }.is_undef()
            && self.warned == 0
        {
            let is_read = self.purpose != Purpose::Write
                || (!self.keys.is_empty() && self.op(0) == Op::Prop && self.at.b == howdah_bytecode::Operand::THIS);
            if is_read {
                self.at.warn_undefined(vm, self.at.b)?;
            }
        }
        self.warned = self.warned.max(1);
        'restart: loop {
            let mut slot = self.anchor_slot(vm)?;
            for index in self.anchored..count {
                match self.step(vm, slot, index)? {
                    Stepped::To(next) => slot = next,
                    Stepped::Restart => continue 'restart,
                    Stepped::Nothing => return Ok(None),
                }
            }
            return Ok(Some(slot));
        }
    }

    /// Takes one step from a slot.
    fn step(&mut self, vm: &mut Vm, slot: *mut Value, index: usize) -> Result<Stepped> {
        let step = self.at.extension(index);
        match self.op(index) {
            Op::Dim | Op::Append => return self.step_into_element(vm, slot, index),
            Op::Prop => {
                let Some((mut object, name)) = self.member(vm, slot, index, "modify")? else {
                    return Ok(Stepped::Nothing);
                };
                let is_whole = index + 1 == self.keys.len();
                match vm.property_container(&mut object, &name, self.scope(), self.purpose, is_whole)? {
                    Container::Declared(property, slot) => {
                        self.drop_anchor(index, Anchor::Declared(object, slot), Some(property))
                    }
                    Container::Dynamic => self.drop_anchor(index, Anchor::Dynamic(object, name), None),
                    Container::Temporary(value) => self.drop_anchor(index, Anchor::Temporary(value), None),
                    Container::Missing => return Ok(Stepped::Nothing),
                }
            }
            Op::StaticProp => {
                let (class, name) = (step.class(vm, step.c)?, self.key(vm, index)?.to_str(vm)?);
                let is_whole = index + 1 == self.keys.len();
                let property = vm.writable_static(Some(step), class, &name, self.scope(), is_whole)?;
                if self.purpose == Purpose::Update && !property.storage.is_filled() {
                    return Err(vm.uninitialized(property));
                }
                self.drop_anchor(index, Anchor::Fixed(property.storage.as_ptr()), Some(property));
            }
            _ => {
                let (scope, name) = (step.variable_scope(), self.key(vm, index)?.to_str(vm)?);
                if scope.is_some() && name.as_bytes() == b"this" && self.keys.len() == 1 {
                    return Err(vm.error("Error", "Cannot re-assign $this"));
                }
                match (vm.read_variable(scope, &name), self.purpose) {
                    (Some(this), _) if name.as_bytes() == b"this" => {
                        self.drop_anchor(index, Anchor::Temporary(this), None);
                        return Ok(Stepped::Restart);
                    }
                    (None, Purpose::Unset) => return Ok(Stepped::Nothing),
                    (None, Purpose::Update) => vm.warn_undefined_variable(step, &name)?,
                    _ => {}
                }
                self.drop_anchor(index, Anchor::Variable(scope, name), None);
            }
        }
        Ok(Stepped::Restart)
    }

    /// The object in a slot and the name in a `Prop` step. `verb` words the error for what is no object.
    pub(super) fn member(
        &mut self,
        vm: &mut Vm,
        slot: *mut Value,
        index: usize,
        verb: &str,
    ) -> Result<Option<(Object, Str)>> {
        // SAFETY: the walk has just found the slot.
        let container = unsafe { variable(slot) }.clone();
        if index + 1 == self.keys.len() {
            self.warn_of_operand(vm)?;
        }
        let name = self.key(vm, index)?.to_str(vm)?;
        match container.as_object() {
            Some(object) => {
                let step = self.at.extension(index);
                step.cache_property(vm, step.b, Class::of(object), &name);
                Ok(Some((object.clone(), name)))
            }
            None if self.purpose == Purpose::Unset => Ok(None),
            None => {
                Err(vm.error("Error", cat!("Attempt to ", verb, " property \"", name, "\" on ", container.describe())))
            }
        }
    }

    /// Takes a `Dim` or `Append` step.
    pub(super) fn step_into_element(&mut self, vm: &mut Vm, slot: *mut Value, index: usize) -> Result<Stepped> {
        // SAFETY: the walk has just found the slot.
        let container = unsafe { variable(slot) };
        let is_append = self.op(index) == Op::Append;
        if let Some(object) = container.as_object().cloned() {
            let method = vm.offset_method(&object, Offset::Get)?;
            let key = self.key(vm, index)?;
            let element = vm.call_for_reference(method, &object, &[key])?;
            if !matches!(element.tag(), Tag::Ref | Tag::Object) {
                vm.notice(cat!(
                    "Indirect modification of overloaded element of ",
                    object.display_name(),
                    " has no effect"
                ))?;
            }
            self.drop_anchor(index, Anchor::Temporary(element), None);
            return Ok(Stepped::Restart);
        }
        let Some(array) = container.as_array_mut() else { return self.make_array(vm, slot, index) };
        if is_append {
            // Should the walk start again, it must find this element and not add another.
            self.keys[index] =
                self.keys[index].as_int().or(array.next_index()).ok_or_else(|| vm.no_next_index())?.into();
        }
        let Some(key) = Key::of(&self.keys[index]) else {
            let is_last = index + 1 == self.keys.len();
            let verb = if self.purpose == Purpose::Unset && (is_last || !self.keys[index].is_null()) {
                "unset"
            } else {
                "access"
            };
            return self.report_within(vm, array, |walk, vm| {
                let key = walk.key(vm, index)?;
                vm.array_key(&key, verb).map(|key| walk.keys[index] = key)
            });
        };
        if self.purpose != Purpose::Write && !is_append && !array.contains_key(key) {
            if self.purpose == Purpose::Unset {
                return Ok(Stepped::Nothing);
            } else if self.warned < index + 2 {
                self.warned = index + 2;
                return self.report_within(vm, array, |walk, vm| vm.warn_undefined_key(&walk.keys[index]));
            }
        }
        Ok(Stepped::To(match key {
            Key::Str(name) if self.at.extension(index).b.is_const() => array.field(name),
            key => array.entry(key),
        }))
    }

    /// Deals with an element step on what is neither an array nor an object.
    fn make_array(&mut self, vm: &mut Vm, slot: *mut Value, index: usize) -> Result<Stepped> {
        // SAFETY: the walk has just found the slot.
        let (reference, container) = unsafe { ((*slot).as_reference().cloned(), variable(slot)) };
        let is_false = container.as_bool() == Some(false);
        match container.tag() {
            Tag::Str => return Err(self.misused_string_offset(vm, index)),
            _ if container.is_null() || is_false => {}
            _ if self.purpose == Purpose::Unset => {
                return Err(vm.error("Error", "Cannot unset offset in a non-array variable"));
            }
            _ => return Err(vm.error("Error", "Cannot use a scalar value as an array")),
        }
        if self.purpose != Purpose::Unset {
            let own = self.property.filter(|_| index == self.anchored && reference.is_none());
            let holders = reference.iter().flat_map(|reference| vm.holders(reference)).collect::<Vec<_>>();
            if let Some(property) =
                own.into_iter().chain(holders).find(|property| !property.check.accepts_quickly(&Array::new().into()))
            {
                let place = if own.is_some() { "" } else { "a reference held by " };
                return Err(vm.error(
                    "TypeError",
                    cat!("Cannot auto-initialize an array inside ", place, property.label_with_type()),
                ));
            }
            *container = Array::new().into();
        }
        // Through a reference, PHP objects only where the element itself is assigned or unset.
        let is_changed = index + 1 == self.keys.len()
            && (self.purpose == Purpose::Unset || vm.is_running(Op::SetPath) || vm.is_running(Op::UpdatePath));
        if is_false && (reference.is_none() || is_changed) {
            let report =
                |_: &mut Self, vm: &mut Vm| vm.deprecated("Automatic conversion of false to array is deprecated");
            match container.as_array_mut() {
                Some(array) => return self.report_within(vm, array, report),
                None => report(self, vm)?,
            }
        }
        Ok(if self.purpose == Purpose::Unset { Stepped::Nothing } else { Stepped::Restart })
    }

    fn misused_string_offset(&mut self, vm: &mut Vm, index: usize) -> Throw {
        if self.op(index) == Op::Append {
            return vm.error("Error", "[] operator not supported for strings");
        }
        let head = self.at.instruction().op;
        if index + 1 < self.keys.len() || head != Op::UnsetPath {
            let checked = self.key(vm, index).and_then(|key| match key.tag() {
                Tag::Str | Tag::Array | Tag::Object | Tag::Resource if head == Op::UnsetPath => {
                    let prefix = key.as_str().and_then(|text| number::parse_prefix(text));
                    Ok(matches!(prefix, Some((Number::Int(_), _))))
                }
                _ => vm.string_offset(&key, howdah_bytecode::op::ReadMode::Read).map(|_| true),
            });
            match checked {
                Ok(true) => {}
                Ok(false) => return vm.error("Error", "Cannot unset string offsets"),
                Err(throw) => return throw,
            }
        }
        let next = if index + 1 < self.keys.len() { self.op(index + 1) } else { head };
        let message = match next {
            Op::Prop => "Cannot use string offset as an object",
            Op::Dim | Op::Append => "Cannot use string offset as an array",
            Op::UpdatePath => "Cannot use assign-op operators with string offsets",
            Op::StepPath => "Cannot increment/decrement string offsets",
            Op::UnsetPath => "Cannot unset string offsets",
            _ => "Cannot create references to/from string offsets",
        };
        vm.error("Error", message)
    }
}

/// The outcome of one step.
pub(super) enum Stepped {
    To(*mut Value),
    /// PHP code may have run, or the anchor has moved.
    Restart,
    Nothing,
}
