//! Reading an instruction's operands as its feedback expects them, and delivering its result.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use howdah_bytecode::{HEADER_REGISTERS, Instruction, Op, Operand};
use howdah_interp::profile::{Feedback, Seen};
use howdah_interp::{Code, Func};
use howdah_value::{Str, Value, offsets};
use smallvec::SmallVec;

use super::state::{Held, Owner, Place, Slot, Val};
use super::{Activation, Lowering};
use crate::symbol::Symbol;
use crate::types::{self, Tags, Type};

/// Which of an instruction's operands.
#[derive(Clone, Copy)]
pub(super) enum Which {
    A,
    B,
    C,
}

/// An operand, and what was seen in it.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub(super) operand: Operand,
    pub(super) seen: Seen,
}

/// Where a local that is a reference keeps its value. Nothing for any other destination.
#[derive(Clone, Copy, Default)]
pub(super) struct Destination(Option<Place>);

/// The tags to expect, from those that were seen: any value if they were many.
pub(super) fn expected(seen: Tags) -> Tags {
    if seen == 0 || (seen & types::VALUE).count_ones() > 2 { seen | types::VALUE } else { seen }
}

impl Lowering<'_> {
    pub(super) fn activation(&self) -> &Activation {
        self.activations.last().expect("a function is being lowered")
    }

    pub(super) fn activation_mut(&mut self) -> &mut Activation {
        self.activations.last_mut().expect("a function is being lowered")
    }

    pub(super) fn func(&self) -> &'static Func {
        self.activation().func
    }

    pub(super) fn code(&self) -> &'static Code {
        self.activation().code
    }

    pub(super) fn base(&self) -> u32 {
        self.activation().base
    }

    pub(super) fn pc(&self) -> u32 {
        self.activation().pc
    }

    pub(super) fn next_pc(&self) -> u32 {
        self.pc() + 1 + u32::from(self.instruction().n)
    }

    pub(super) fn instruction(&self) -> &'static Instruction {
        &self.code().body().code[self.pc() as usize]
    }

    /// The indices of the running instruction's extensions.
    pub(super) fn extensions(&self) -> std::ops::Range<u32> {
        self.pc() + 1..self.next_pc()
    }

    pub(super) fn feedback_at(&self, pc: u32) -> Feedback {
        self.code().profile.sites().map(|sites| sites[pc as usize].feedback.get()).unwrap_or_default()
    }

    pub(super) fn feedback(&self) -> Feedback {
        self.feedback_at(self.pc())
    }

    pub(super) fn use_at(&self, pc: u32, which: Which) -> Use {
        let instruction = &self.code().body().code[pc as usize];
        Use {
            operand: [instruction.a, instruction.b, instruction.c][which as usize],
            seen: self.feedback_at(pc).operands[which as usize],
        }
    }

    pub(super) fn operand(&self, which: Which) -> Use {
        self.use_at(self.pc(), which)
    }

    /// An operand's register, counted from the outermost frame.
    pub(super) fn register(&self, operand: Operand) -> u32 {
        self.base() + operand.index()
    }

    pub(super) fn this_register(&self) -> u32 {
        self.base() + HEADER_REGISTERS - 1
    }

    pub(super) fn constant(&self, operand: Operand) -> Option<&'static Value> {
        operand.is_const().then(|| self.code().constant(operand.index()))
    }

    pub(super) fn name(&self, operand: Operand) -> Option<&'static Str> {
        self.constant(operand)?.as_str()
    }

    /// A register's value, guarded to have one of the tags.
    pub(super) fn guard_register(&mut self, register: u32, tags: Tags) -> Option<Val> {
        let slot = self.state.get(register);
        if let Some(val) = slot.val() {
            return self.guard_tags(val, tags);
        }
        let val = self.load_guarded(self.register_place(register), slot.ty(), tags)?;
        self.state.set(register, slot.refined(val));
        Some(val)
    }

    /// A register's value, borrowed from whatever owns it.
    pub(super) fn lend(&self, register: u32, val: Val) -> Held {
        match self.state.get(register) {
            Slot::Virtual(held) if held.owner != Owner::Itself => val.borrowed_from(held.owner),
            _ => val.borrowed_from(Owner::Register(register)),
        }
    }

    /// Where the value of a slot that has been seen to hold a reference is. To write there, its type must be free.
    pub(super) fn follow_reference(&mut self, place: Place, known: Type, seen: Seen, is_write: bool) -> Option<Place> {
        let is_always = known.is(types::REF) || !seen.has_direct();
        let val = self.load_guarded(place, known, if is_always { types::REF } else { types::ALL })?;
        let is_reference = self.has_tags(val, types::REF);
        let inside = |this: &mut Self, offset: usize, otherwise| {
            let address = this.address_of(Place::at(val.payload, offset));
            if is_always {
                Place::at(val.payload, offset)
            } else {
                Place::at(this.ins().select(is_reference, address, otherwise), 0)
            }
        };
        if is_write {
            let zero = self.symbol(Symbol::Undefined);
            let constraint = inside(self, offsets::REF_CONSTRAINT, zero);
            let constraint = self.load_word(constraint.base, constraint.offset as usize);
            self.guard_compare(IntCC::Equal, constraint, 0);
        }
        let own = self.address_of(place);
        Some(inside(self, offsets::REF_VALUE, own))
    }

    /// The value in a slot of the type `known`, through a reference if one was seen. Undefined only if `also` says so.
    pub(super) fn load_seen(&mut self, mut place: Place, mut known: Type, seen: Seen, also: Tags) -> Option<Val> {
        if seen.has_reference() && known.may_be(types::REF) {
            place = self.follow_reference(place, known, seen, false)?;
            known = Type::of(types::VALUE | known.tags & types::UNDEF);
        }
        self.load_guarded(place, known, Self::wanted(known, seen, also)?)
    }

    /// The tags to guard for. What is known wins over feedback, which may come from other callers.
    fn wanted(known: Type, seen: Seen, also: Tags) -> Option<Tags> {
        let tags = Some(expected(seen.tags()) & known.tags)
            .filter(|&tags| tags != 0)
            .unwrap_or(known.tags & (types::VALUE | also));
        (tags != 0 && tags & !(types::VALUE | also) == 0).then_some(tags)
    }

    /// An operand's value, which stays where it is. Undefined only if `also` says so.
    pub(super) fn peek_allowing(&mut self, Use { operand, seen }: Use, also: Tags) -> Option<Held> {
        if let Some(value) = self.constant(operand) {
            return Some(self.literal(value).borrowed_from(Owner::Immortal));
        }
        let register = self.base() + operand.register()?;
        let known = self.state.get(register).ty();
        if known.is(types::REF) || seen.has_reference() && known.may_be(types::REF) {
            if operand.is_temp() {
                return None;
            }
            self.write_back(register);
            let place = self.follow_reference(self.register_place(register), known, seen, false)?;
            let inner = Type::of(types::VALUE | known.tags & types::UNDEF);
            return Some(self.load_guarded(place, inner, Self::wanted(inner, seen, also)?)?.borrowed_from(Owner::Heap));
        }
        let val = self.guard_register(register, Self::wanted(known, seen, also)?)?;
        Some(self.lend(register, val))
    }

    pub(super) fn peek(&mut self, which: Which) -> Option<Held> {
        self.peek_allowing(self.operand(which), 0)
    }

    /// An operand's value, if it is of these tags.
    pub(super) fn peek_as(&mut self, which: Which, tags: Tags) -> Option<Val> {
        self.peek(which).map(|held| held.val).filter(|val| val.ty.is(tags))
    }

    /// Consumes an operand that was peeked at. No guard may follow.
    pub(super) fn take(&mut self, operand: Operand, peeked: Held) -> Held {
        if operand.is_temp() {
            peeked.val.borrowed_from(self.take_register(self.register(operand)).owner)
        } else {
            peeked
        }
    }

    /// The temporaries that the running instruction consumes and has not taken.
    fn consumed(&self) -> SmallVec<[u32; 4]> {
        let mut temps = SmallVec::new();
        howdah_bytecode::consumed_temps(self.code().body().group(self.pc()), |register| {
            temps.push(self.base() + register)
        });
        temps.extend(self.activation().scratch);
        temps.retain(|register| self.state.get(*register) != Slot::DEAD);
        temps
    }

    /// Releases the running instruction's temporaries. No guard may follow.
    pub(super) fn release_operands(&mut self) {
        let consumed = self.consumed();
        match self.instruction().op {
            // A builtin's arguments are the variables of its frame.
            Op::Call | Op::CallPacked => self.release_in_turn(consumed.iter().copied()),
            _ => consumed.into_iter().for_each(|register| self.release_register(register)),
        }
    }

    /// Releases the operands, puts the result in `a` if it is wanted, and goes on.
    pub(super) fn produce(&mut self, mut result: Held) -> Option<()> {
        let destination = self.instruction().a;
        let loses_owner = self.consumed().into_iter().any(|register| self.holds_count(register));
        if loses_owner && result.owner != Owner::Immortal && !destination.is_none() {
            result = self.own(result).owned();
        }
        self.release_operands();
        self.assign(destination, self.destination, result);
        self.proceed()
    }

    /// Makes the guards that assigning to an operand needs, which must come before the instruction's effects.
    pub(super) fn prepare(&mut self, Use { operand, seen }: Use) -> Option<Destination> {
        if operand.is_temp() || operand.is_none() {
            return Some(Destination(None));
        }
        let register = self.register(operand);
        let known = self.state.get(register).ty();
        if known.is(types::REF) || seen.has_reference() && known.may_be(types::REF) {
            self.write_back(register);
            // If it is no reference after all, the store goes to the register itself.
            self.own_dependents(register);
            self.state.set(
                register,
                Slot::stored(known.with_tags(if known.is(types::REF) { types::REF } else { types::VARIABLE })),
            );
            return Some(Destination(Some(self.follow_reference(self.register_place(register), known, seen, true)?)));
        }
        if known.may_be(types::REF) {
            // A variable that has held only numbers tends to go on doing so. One that was unset may come to hold anything.
            let is_number = |tags: &Tags| tags & !types::NUMBER == 0 && known.may_be(*tags);
            let tags = Some(seen.tags()).filter(is_number).unwrap_or(!types::REF);
            self.guard_register(register, tags)?;
        }
        Some(Destination(None))
    }

    /// Stores over the value at a place, which is of the type `old` and is released.
    pub(super) fn overwrite(&mut self, place: Place, old: Val, new: Held) {
        let new = self.own(new);
        self.store_val(new, place, old.ty);
        self.release(old.owned());
    }

    /// Assigns to a temporary, or to a local that has been prepared.
    pub(super) fn assign(&mut self, operand: Operand, destination: Destination, mut value: Held) {
        if operand.is_none() {
            return self.release(value);
        }
        let register = self.register(operand);
        if operand.is_temp() {
            return self.set_slot(register, Slot::Virtual(value));
        }
        if let Some(place) = destination.0 {
            let old = self.load_val(place, Type::of(types::VALUE | types::UNDEF), None);
            self.state.set(register, Slot::stored(self.state.get(register).ty()));
            return self.overwrite(place, old, value);
        }
        self.rebind(register, &mut value);
    }

    /// Replaces what a local's register holds, even a reference.
    pub(super) fn rebind(&mut self, register: u32, value: &mut Held) {
        let (old_slot, is_inlined) = (self.state.get(register), self.activations.len() > 1);
        // An inlined frame's local may be overwritten while another borrows from it, so that one takes a count now.
        if !is_inlined || self.holds_count(register) || matches!(value.owner, Owner::Register(_)) {
            *value = self.own(*value).owned();
        }
        let old = self.holds_count(register).then(|| self.take_register(register));
        if is_inlined {
            self.set_slot(register, Slot::Virtual(*value));
        } else {
            let stored = if let Slot::Stored(ty, _) = old_slot { ty } else { Type::of(types::ALL) };
            self.store_val(value.val, self.register_place(register), stored);
            self.set_slot(register, Slot::Stored(value.val.ty, Some(value.val)));
            self.stored_at.insert(register, self.clock);
        }
        old.into_iter().for_each(|old| self.release(old));
    }
}
