//! Changing, unsetting and referring to what a path names.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder};
use howdah_bytecode::{HEADER_REGISTERS, Op};
use howdah_interp::profile::{Facts, Seen};
use howdah_interp::{PropertyCache, TypeCheck};
use howdah_value::{Array, Tag, Value, offsets};

use super::Lowering;
use super::members::Member;
use super::operands::{Use, Which, expected};
use super::state::{Held, Owner, Place, Slot, Val};
use super::strings::TEXT;
use crate::helpers::Helper;
use crate::types::{self, Type};

use super::paths::{NOTHING, Step};

/// A slot that a write has reached.
#[derive(Clone, Copy)]
struct Reached {
    place: Place,
    known: Type,
    seen: Seen,
    /// Set if the slot is a property.
    cache: Option<PropertyCache>,
}

impl Reached {
    fn check(&self) -> Option<&'static TypeCheck> {
        self.cache?.property().map(|property| &property.check)
    }
}

impl Lowering<'_> {
    /// A `RefPath`, or a `SendPath` that is known to pass a reference.
    pub(super) fn reference_path(&mut self) -> Option<()> {
        let (instruction, steps) = (self.instruction(), self.steps().filter(|_| self.instruction().x == 0)?);
        let place = if steps.is_empty() {
            let register = self
                .register(Some(instruction.b).filter(|local| !local.is_temp() && local.index() >= HEADER_REGISTERS)?);
            if self.state.get(register).ty().is(types::REF) {
                let reference = self.register_val(register);
                return self.produce(self.lend(register, reference));
            }
            self.write_back(register);
            self.own_dependents(register);
            self.set_slot(register, Slot::stored(Type::of(types::REF)));
            self.register_place(register)
        } else {
            let slot = self.walk(&steps).filter(|slot| {
                slot.cache.is_none_or(PropertyCache::may_write) && slot.seen.tags() & types::UNDEF == 0
            })?;
            // A typed property's reference is told its type when it is made, by the general path.
            if slot.check().is_some_and(TypeCheck::is_declared) || !slot.seen.has_direct() {
                let reference =
                    slot.seen.has_reference().then(|| self.load_guarded(slot.place, slot.known, types::REF))??;
                // It cannot be borrowed: a copy of its array or object would take it for a reference that nothing shares.
                self.retain(reference);
                return self.produce(reference.owned());
            }
            self.load_guarded(slot.place, slot.known, !types::UNDEF)?;
            self.state.fields.clear();
            slot.place
        };
        let address = self.address_of(place);
        let reference = Val::new(Tag::Ref, self.call(Helper::MakeReference, &[address]));
        self.produce(reference.owned())
    }

    /// The variable that a slot stands for, through a reference if one was seen. `is_retyped` if its type may change.
    fn variable(&mut self, slot: Reached, is_retyped: bool) -> Option<Reached> {
        if !(slot.known.is(types::REF) || slot.seen.has_reference() && slot.known.may_be(types::REF)) {
            return Some(slot);
        }
        let place = self.follow_reference(slot.place, slot.known, slot.seen, is_retyped)?;
        self.state.fields.clear();
        Some(Reached { place, known: Type::of(types::VALUE | slot.known.tags & types::UNDEF), ..slot })
    }

    /// The value in a slot that is about to be written or written into.
    fn current_value(&mut self, slot: Reached, tags: types::Tags) -> Option<Val> {
        match self.known_field(slot.place).filter(|_| slot.cache.is_some()) {
            Some(val) => self.guard_tags(val, tags),
            None => self.load_guarded(slot.place, slot.known, tags),
        }
    }

    /// Whether the running instruction makes an array of what was seen to be null or missing in a slot.
    fn creates_array(&self, seen: Seen) -> bool {
        let is_nothing = seen.tags() & !types::ARRAY;
        self.instruction().op == Op::SetPath && !seen.has_reference() && is_nothing != 0 && is_nothing & !NOTHING == 0
    }

    /// The array in a slot, made ready to be changed in place.
    fn array_to_change(&mut self, slot: Reached) -> Option<ir::Value> {
        let creates = slot.cache.is_none() && self.creates_array(slot.seen);
        (slot.cache.is_none_or(PropertyCache::may_write)
            && (creates || slot.known.is(types::ARRAY) || slot.seen.tags() == types::ARRAY))
            .then_some(())?;
        let slot = self.variable(slot, false)?;
        let old = self.current_value(slot, if creates { types::ARRAY | NOTHING } else { types::ARRAY })?;
        if !old.ty.is(types::ARRAY) {
            let is_array = self.has_tags(old, types::ARRAY);
            self.rarely(is_array, false, |this| {
                let empty = this.literal(&Array::new().into());
                this.retain(empty);
                this.store_val(empty, slot.place, old.ty);
            });
        }
        if slot.place.base == self.frame {
            self.set_slot((slot.place.offset / super::emit::VALUE_SIZE) as u32, Slot::stored(Type::of(types::ARRAY)));
        }
        // A borrowed array must count as shared.
        self.own_borrowed(types::ARRAY, |owner| owner == Owner::Heap);
        if slot.cache.is_some() {
            self.set_field(slot.place, None);
        }
        let array = self.unshared_array(slot.place);
        // An array that is assigned into itself has no second count yet to show that it must be copied.
        if let Some(stored) = self.array_to_store {
            let is_itself = self.equal(array, stored.payload);
            self.guard(is_itself, false);
        }
        Some(array)
    }

    fn reached_member(&mut self, member: Member, pc: u32) -> Option<Reached> {
        Some(Reached {
            place: member.place,
            known: self.member_type(&member),
            seen: self.feedback_at(pc).result,
            cache: Some(member.cache?),
        })
    }

    /// The slot that a path's base is, when its first step is into an array.
    fn base_slot(&mut self) -> Option<Reached> {
        let Use { operand, seen } = self.operand(Which::B);
        let register = self.base() + operand.register().filter(|_| !operand.is_temp())?;
        self.write_back(register);
        self.own_dependents(register);
        let mut known = self.state.get(register).ty();
        if !(known.is(types::REF) || seen.has_reference() && known.may_be(types::REF)) {
            let container = if seen.tags() == types::STR { types::STR } else { types::ARRAY };
            known = self
                .guard_register(register, if self.creates_array(seen) { types::ARRAY | NOTHING } else { container })?
                .ty;
        }
        self.state.set(register, Slot::stored(known));
        Some(Reached { place: self.register_place(register), known, seen, cache: None })
    }

    /// Walks steps that all find something, up to the slot of the last. With no steps, that is the base.
    fn walk(&mut self, steps: &[Step]) -> Option<Reached> {
        let Some((&last, earlier)) = steps.split_last() else { return self.base_slot() };
        let feedback = self.feedback_at(last.pc);
        match last.op {
            Op::StaticProp => self.static_member(last.pc).and_then(|member| self.reached_member(member, last.pc)),
            Op::Global => {
                let place = self.global_place(last);
                let tag = self.load_tag(place);
                self.guard(tag, true);
                Some(Reached { place, known: Type::of(types::VALUE | types::REF), seen: feedback.result, cache: None })
            }
            Op::Prop => {
                let object = match earlier {
                    [] => self.peek(Which::B)?.val,
                    _ => {
                        let slot = self.walk(earlier).and_then(|slot| self.variable(slot, false))?;
                        self.current_value(slot, types::OBJECT)?
                    }
                };
                let (name, object) = (self.name(last.key.operand)?, self.guard_tags(object, types::OBJECT)?);
                (!feedback.facts.contains(Facts::DYNAMIC))
                    .then(|| self.member(last.pc, object, name))?
                    .and_then(|member| self.reached_member(member, last.pc))
            }
            Op::Dim => {
                let (key, container) = (self.key(last)?, self.walk(earlier)?);
                let array = self.array_to_change(container)?;
                let is_container =
                    last.pc + 1 < self.next_pc() && self.code().body().code[last.pc as usize + 1].op != Op::Prop;
                let place = if is_container && self.creates_array(feedback.result) {
                    self.entry(array, key, &feedback)
                } else {
                    self.element(array, key, &feedback)
                };
                Some(Reached { place, known: Type::of(types::VARIABLE), seen: feedback.result, cache: None })
            }
            _ => None,
        }
    }

    /// Ends a write: releases the operands and gives the value that was stored, if it is wanted.
    fn finish_write(&mut self, result: Option<Held>) -> Option<()> {
        match result {
            Some(result) => self.produce(result),
            None => {
                self.release_operands();
                self.proceed()
            }
        }
    }

    pub(super) fn set_path(&mut self) -> Option<()> {
        let (instruction, (steps, accessor)) = (self.instruction(), self.steps_to_accessor()?);
        if let Some(last) = accessor {
            return self.set_through_accessor(steps, last);
        }
        let (value, (&last, earlier)) = (self.peek(Which::C)?, steps.split_last()?);
        self.array_to_store = Some(value.val).filter(|val| val.ty.may_be(types::ARRAY));
        let feedback = self.feedback_at(last.pc);
        let container = earlier.last().map_or(self.operand(Which::B).seen, |step| self.feedback_at(step.pc).result);
        if last.op == Op::Dim && container.tags() == types::STR {
            return self.set_byte(earlier, last, value.val);
        }
        let may_add = feedback.result.tags() & types::UNDEF != 0;
        let (slot, old, new) = match last.op {
            Op::Append => {
                let array = self.walk(earlier).and_then(|container| self.array_to_change(container))?;
                let (place, unknown) = (self.push(array), self.literal(&Value::UNDEF));
                (
                    Reached { place, known: unknown.ty, seen: feedback.result, cache: None },
                    Val { ty: Type::of(types::OPAQUE), ..unknown },
                    value.val,
                )
            }
            Op::Dim if may_add && !feedback.result.has_reference() => {
                let (key, container) = (self.key(last)?, self.walk(earlier)?);
                let array = self.array_to_change(container)?;
                let slot = Reached {
                    place: self.entry(array, key, &feedback),
                    known: Type::of(types::VALUE | types::REF),
                    seen: feedback.result,
                    cache: None,
                };
                let others = feedback.result.tags() & !types::UNDEF;
                (
                    slot,
                    self.current_value(
                        slot,
                        if others & !types::UNCOUNTED == 0 { types::UNCOUNTED } else { types::VALUE },
                    )?,
                    value.val,
                )
            }
            _ => {
                let slot = self.walk(&steps).and_then(|slot| self.variable(slot, true))?;
                let is_property = last.op == Op::Prop;
                let may_write = slot.cache.is_none_or(PropertyCache::may_write);
                let mut tags = if may_write { expected(feedback.result.tags()) & types::VALUE } else { 0 };
                if is_property
                    && slot.cache.is_some_and(PropertyCache::may_initialise)
                    && (may_add || self.known_field(slot.place).is_some())
                {
                    tags |= types::UNDEF;
                }
                if may_write && self.known_field(slot.place).is_some() {
                    tags |= types::VALUE;
                }
                let old = self.current_value(slot, tags)?;
                self.guard_uninitialised(old);
                (slot, old, slot.check().map_or(Some(value.val), |check| self.guard_type(value.val, check, 0))?)
            }
        };

        let old = self.guard_no_death(old, feedback.result)?;
        let new = self.take(instruction.c, new.borrowed_from(value.owner));
        let result = (!instruction.a.is_none()).then(|| {
            self.retain(new.val);
            new.val.owned()
        });
        if last.op == Op::Prop {
            self.set_field(slot.place, Some(new.val).filter(|_| !slot.seen.has_reference()));
        }
        self.overwrite(slot.place, old, new);
        self.finish_write(result)
    }

    /// `$string[$offset] = $byte`, within the string.
    fn set_byte(&mut self, earlier: &[Step], last: Step, byte: Val) -> Option<()> {
        let offset = self
            .key(last)
            .filter(|offset| offset.ty.is(types::INT) && byte.ty.is(types::STR) && self.instruction().a.is_none())?;
        let slot = self
            .walk(earlier)
            .filter(|slot| slot.cache.is_none_or(PropertyCache::may_write))
            .and_then(|slot| self.variable(slot, false))?;
        let string = self.current_value(slot, types::STR)?;
        let (len, byte_len) =
            (self.load_word(string.payload, offsets::STR_LEN), self.load_word(byte.payload, offsets::STR_LEN));
        let is_within = self.ins().icmp(IntCC::UnsignedLessThan, offset.payload, len);
        self.guard(is_within, true);
        self.guard_compare(IntCC::Equal, byte_len, 1);
        self.own_borrowed(types::STR, |owner| owner == Owner::Heap);
        self.set_field(slot.place, None);
        self.state.arrays.clear();
        let address = self.address_of(slot.place);
        self.perform(Helper::SetByte, &[address, offset.payload, byte.payload]);
        self.finish_write(None)
    }

    /// An `UpdatePath` or a `StepPath`.
    pub(super) fn update_path(&mut self) -> Option<()> {
        let (instruction, steps) = (self.instruction(), self.steps()?);
        let operand = if instruction.op == Op::StepPath { None } else { Some(self.peek(Which::C)?.val) };
        let op = operand.map(|_| Op::ALL[usize::from(instruction.x)]);
        let slot = self
            .walk(&steps)
            .and_then(|slot| self.variable(slot, true))
            .filter(|slot| slot.cache.is_none_or(PropertyCache::may_write))?;
        let is_property = steps.last()?.op == Op::Prop;
        let seen = slot.seen.tags();
        (seen != 0 && seen & !if op == Some(Op::Concat) { types::STR } else { types::NUMBER } == 0).then_some(())?;
        let old = self.current_value(slot, seen)?;

        let (new, result) = match op.zip(operand) {
            Some((Op::Concat, piece)) => {
                piece.ty.is(TEXT).then_some(())?;
                self.own_borrowed(types::STR, |owner| owner == Owner::Heap);
                let new = self.append_at(slot.place, &[piece]);
                (new, new)
            }
            Some((op, operand)) => self
                .arithmetic(op, old, operand, if op == Op::Div { types::NUMBER } else { 0 })
                .map(|new| (new, new))?,
            None => self.stepped(old)?,
        };
        let mut stored = new;
        if op != Some(Op::Concat) {
            stored = slot.check().map_or(Some(new), |check| self.guard_type(new, check, 0))?;
            self.store_val(stored, slot.place, old.ty);
        }
        if is_property {
            self.set_field(slot.place, Some(stored).filter(|_| !slot.seen.has_reference()));
        }
        let result = if result == new { stored } else { result };
        self.finish_write((!instruction.a.is_none()).then(|| result.borrowed_from(Owner::Heap)))
    }

    pub(super) fn unset_path(&mut self) -> Option<()> {
        let steps = self.steps()?;
        let Some((&last, earlier)) = steps.split_last() else {
            let mut undefined = self.literal(&Value::UNDEF).owned();
            self.rebind(self.register(self.instruction().b), &mut undefined);
            return self.proceed();
        };
        let (key, container) = ((last.op == Op::Dim).then(|| self.key(last))??, self.walk(earlier)?);
        let (array, [tag, payload]) = (self.array_to_change(container)?, self.parts_of(key));
        self.own_borrowed(types::ALL, |owner| owner == Owner::Heap);
        match super::elements::field_name(key) {
            Some(_) => self.perform(Helper::RemoveField, &[array, payload]),
            None => self.perform(Helper::Remove, &[array, tag, payload]),
        }
        self.state.may_need_settling = true;
        self.note_possible_death(None);
        self.state.arrays.clear();
        self.finish_write(None)
    }
}
