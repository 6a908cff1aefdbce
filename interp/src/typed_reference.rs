//! Assignment under types: a property's own, and those of the properties that share a reference.

use foldhash::{HashMap, HashSet};
use howdah_value::{Object, Ref, Result, Value, cat, heap};
use smallvec::SmallVec;

use crate::Vm;
use crate::class::{Class, Property};
use crate::type_check::Coercion;

/// A typed property, and the id of its object unless it is static.
type Source = (&'static Property, Option<u32>);

/// The properties that each constrained reference was bound to, by its address.
///
/// Nothing is removed when a property lets go of a reference, which keeps release simple. Instead each source is
/// checked against the heap when it is needed.
#[derive(Default)]
pub(crate) struct Sources(HashMap<usize, SmallVec<[Source; 1]>>);

/// How far back a source is sought before it is added. Any that this lets in twice goes when the list is next full.
const RECENT: usize = 16;

fn identity((property, owner): Source) -> (*const Property, Option<u32>) {
    (property, owner)
}

fn holds((property, owner): Source, reference: &Ref) -> bool {
    let value = match (owner, property.slot) {
        (Some(id), Some(slot)) => {
            heap::object(id).filter(|object| Class::of(object).is_a(property.class)).map(|object| object.slot(slot))
        }
        _ => property.storage.get(),
    };
    value.is_some_and(|value| value.as_reference().is_some_and(|held| held.address() == reference.address()))
}

impl Vm {
    /// The typed properties that hold a reference now.
    pub(crate) fn holders(&mut self, reference: &Ref) -> SmallVec<[&'static Property; 2]> {
        let sources =
            self.request.typed_references.0.get_mut(&reference.address()).filter(|_| reference.constraint().get() != 0);
        let Some(sources) = sources else { return SmallVec::new() };
        sources.retain(|source| holds(*source, reference));
        reference
            .constraint()
            .set(sources.iter().fold(0, |refused, source| refused | usize::from(!source.0.check.tags)));
        sources.iter().map(|source| source.0).collect()
    }

    pub(crate) fn is_constrained(&mut self, reference: &Ref) -> bool {
        let newest = self.request.typed_references.0.get(&reference.address()).and_then(|sources| sources.last());
        reference.constraint().get() != 0 && newest.is_some_and(|source| holds(*source, reference))
            || !self.holders(reference).is_empty()
    }

    /// Notes that a property holds, or is about to hold, a reference.
    pub(crate) fn constrain(&mut self, reference: &Ref, property: &'static Property, owner: Option<&Object>) {
        if !property.check.is_declared() {
            return;
        }
        let sources = self.request.typed_references.0.entry(reference.address()).or_default();
        if reference.constraint().replace(reference.constraint().get() | usize::from(!property.check.tags)) == 0 {
            sources.clear();
        }
        let source = (property, owner.map(Object::id));
        if sources.iter().rev().take(RECENT).any(|&known| identity(known) == identity(source)) {
            return;
        }
        if sources.len() > RECENT && sources.len() == sources.capacity() {
            let mut seen = HashSet::default();
            sources.retain(|known| holds(*known, reference) && seen.insert(identity(*known)));
            sources.reserve(sources.len());
        }
        sources.push(source);
    }

    fn assignment_coercion(&self) -> Coercion {
        match self.frame.and_then(crate::FramePtr::instruction) {
            Some(catch) if catch.op == howdah_bytecode::Op::Move && catch.x != 0 => Coercion::Strict,
            _ => self.frame.map_or(Coercion::Weak, crate::FramePtr::coercion),
        }
    }

    pub(crate) fn coerce_for(&mut self, property: &Property, value: &Value, place: &str) -> Result<Value> {
        self.coerce_under(self.assignment_coercion(), property, value, place)
    }

    fn coerce_under(&mut self, rules: Coercion, property: &Property, value: &Value, place: &str) -> Result<Value> {
        let coerced = self.coerce(&property.check, value, rules)?;
        coerced.ok_or_else(|| {
            self.error("TypeError", cat!("Cannot assign ", value.describe(), " to ", place, property.label_with_type()))
        })
    }

    /// Assigns through a reference, as the types of the properties that share it allow.
    pub fn assign_reference(&mut self, reference: &Ref, value: Value) -> Result {
        self.assign_under(Self::assignment_coercion, reference, value)
    }

    /// Assigns to a builtin's parameter, under the `strict_types` of the code that has called it.
    pub(crate) fn assign_argument(&mut self, reference: &Ref, value: Value) -> Result {
        self.assign_under(|vm| vm.bytecode_frame().map_or(Coercion::Weak, crate::FramePtr::coercion), reference, value)
    }

    fn assign_under(&mut self, rules: impl Fn(&Self) -> Coercion, reference: &Ref, value: Value) -> Result {
        let value = value.into_unref();
        if reference.plainly_takes(&value) {
            reference.set(value);
            return Ok(());
        }
        let mut agreed: Option<(&Property, Value)> = None;
        for property in self.holders(reference) {
            let coerced = self.coerce_under(rules(self), property, &value, "reference held by ")?;
            if let Some((first, _)) = agreed.as_ref().filter(|(_, earlier)| earlier.tag() != coerced.tag()) {
                let holders = cat!(first.label_with_type(), " and ", property.label_with_type());
                let reason = ", as this would result in an inconsistent type conversion";
                return Err(self.error(
                    "TypeError",
                    cat!("Cannot assign ", value.describe(), " to reference held by ", holders, reason),
                ));
            }
            agreed.get_or_insert((property, coerced));
        }
        reference.set(agreed.map_or(value, |(_, coerced)| coerced));
        Ok(())
    }

    /// Assigns to a slot, and returns the value as stored. A property's slot must stay in place while PHP code runs.
    pub(crate) fn store(
        &mut self,
        slot: *mut Value,
        property: Option<&'static Property>,
        mut value: Value,
    ) -> Result<Value> {
        if let Some(property) = property.filter(|property| !property.check.accepts_quickly(&value)) {
            value = self.coerce_for(property, &value, "")?;
        }
        // SAFETY: the slot is initialised, and either no PHP code has run or it is a property's.
        let slot = unsafe { &mut *slot };
        if let Some(reference) = slot.as_reference().cloned() {
            return self.assign_reference(&reference, value).map(|()| reference.get());
        }
        drop(slot.replace(value.clone()));
        Ok(value)
    }

    /// Makes a slot a reference. If it is a declared property's, `owner` is its object.
    pub(crate) fn reference_to(
        &mut self,
        slot: *mut Value,
        property: Option<&'static Property>,
        owner: Option<&Object>,
    ) -> Result<Ref> {
        // SAFETY: the slot is initialised.
        let slot = unsafe { &mut *slot };
        if let Some(property) =
            property.filter(|property| slot.is_undef() && !property.check.accepts_quickly(&Value::NULL))
        {
            let kind = if owner.is_some() { "property " } else { "static property " };
            return Err(self.error(
                "Error",
                cat!("Cannot access uninitialized non-nullable ", kind, property.label(), " by reference"),
            ));
        }
        let reference = slot.make_reference();
        property.into_iter().for_each(|property| self.constrain(&reference, property, owner));
        Ok(reference)
    }

    /// Checks a reference that a property is about to be bound to, and adds the property's type to it.
    pub(crate) fn admit_reference(
        &mut self,
        reference: &Ref,
        property: &'static Property,
        owner: Option<&Object>,
    ) -> Result {
        let value = reference.get();
        let coerced = self.coerce_for(property, &value, "")?;
        if coerced.tag() != value.tag()
            && let Some(holder) = self.holders(reference).first()
        {
            let held = cat!("Reference with value of type ", value.type_name(), " held by ", holder.label_with_type());
            return Err(self.error("TypeError", cat!(held, " is not compatible with ", property.label_with_type())));
        }
        reference.set(coerced);
        self.constrain(reference, property, owner);
        Ok(())
    }
}
