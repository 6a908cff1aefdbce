//! `foreach` over an array, by value.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self, InstBuilder};
use howdah_interp::profile::Facts;
use howdah_value::{Tag, Value, offsets};

use super::operands::Which;
use super::state::{Owner, Place, Slot, Val};
use super::{Edge, Lowering};
use crate::exit::Reason;
use crate::helpers::Helper;
use crate::types::{self, Type};

impl Lowering<'_> {
    pub(super) fn start_iteration(&mut self) -> Option<()> {
        let instruction = self.instruction();
        let subject = self.peek(Which::B).filter(|subject| instruction.x == 0 && subject.val.ty.is(types::ARRAY))?;
        let (subject, start) = (self.take(instruction.b, subject), self.literal(&Value::int(0)));
        self.set_slot(self.register(instruction.a), Slot::Virtual(subject));
        self.set_slot(self.register(instruction.a) + 1, Slot::Virtual(start.owned()));
        self.proceed()
    }

    pub(super) fn finish_iteration(&mut self) -> Option<()> {
        let subject = self.register(self.instruction().a);
        // A loop by reference has to unpin its array.
        self.guard_register(subject, !types::REF)?;
        self.release_register(subject);
        self.set_slot(subject + 1, Slot::DEAD);
        self.proceed()
    }

    /// The key at a position of an array that has a key table.
    fn table_key(&mut self, keys: ir::Value, position: ir::Value) -> Val {
        let offset = self.ins().imul_imm_s(position, size_of::<Value>() as i64);
        let entry = Place::at(self.ins().iadd(keys, offset), offsets::KEYS_ENTRIES);
        let (payload, hash) =
            (self.load_as(I64, entry.plus(offsets::KEY_PAYLOAD)), self.load_as(I32, entry.plus(offsets::KEY_HASH)));
        let (is_string, string, int) =
            (self.compare_with(IntCC::SignedLessThan, hash, 0), self.byte(Tag::Str as u8), self.byte(Tag::Int as u8));
        Val {
            ty: Type::of(types::INT | types::STR),
            payload,
            tag: Some(self.ins().select(is_string, string, int)),
            constant: None,
        }
    }

    fn key_at(&mut self, array: ir::Value, position: ir::Value) -> Option<Val> {
        let feedback = self.feedback();
        if !feedback.facts.contains(Facts::KEYED) {
            self.guard_list(array);
            return Some(Val::new(Tag::Int, position));
        }
        let (keys, done, int) = (self.load_word(array, offsets::ARRAY_KEYS), self.block(), self.byte(Tag::Int as u8));
        self.leave_if(keys, false, done, &[position, int]);
        let key = self.table_key(keys, position);
        self.jump(done, &[key.payload, key.tag?]);
        self.switch_to(done);
        let key = Val { payload: self.parameter(done, I64), tag: Some(self.parameter(done, ir::types::I8)), ..key };
        self.guard_tags(key, super::operands::expected(feedback.operands[0].tags()))
    }

    pub(super) fn next_iteration(&mut self) -> Option<()> {
        let (instruction, feedback) = (self.instruction(), self.feedback());
        let subject = self.register(instruction.b);
        let key_use = (instruction.n > 0).then(|| self.use_at(self.pc() + 1, Which::A));
        let is_plain = instruction.x == 0
            && feedback.operands[1].tags() == types::ARRAY
            && key_use.is_none_or(|key| key.operand != instruction.c);
        let array = is_plain.then(|| self.guard_register(subject, types::ARRAY))??.payload;
        if self.state.get(subject + 1).val().is_none() {
            self.state.set(subject + 1, Slot::stored(Type::of(types::INT)));
        }
        let mut position = self.register_val(subject + 1).payload;
        if feedback.facts.contains(Facts::HOLES) {
            position = self.call(Helper::SkipHoles, &[array, position]);
        }
        let (is_in_use, finished) = (self.is_in_use(array, position), self.block());
        self.leave_if(is_in_use, false, finished, &[]);
        let finished = Edge { block: finished, state: self.state.clone() };

        let element = |this: &mut Self| {
            let destinations = (
                this.prepare(this.operand(Which::C))?,
                key_use.map_or(Some(Default::default()), |key| this.prepare(key))?,
            );
            let place = Place::at(this.value_at(array, position), 0);
            let value = this.load_seen(place, Type::of(types::VARIABLE), feedback.result, 0)?;
            Some((destinations, value, if key_use.is_some() { Some(this.key_at(array, position)?) } else { None }))
        };
        match element(self) {
            Some((destinations, value, key)) => {
                let next = Val::new(Tag::Int, self.ins().iadd_imm_s(position, 1));
                self.set_slot(subject + 1, Slot::Virtual(next.owned()));
                // The loop keeps the array alive, and with it the elements; but not what they refer to.
                let owner = if feedback.result.has_reference() { Owner::Heap } else { Owner::Register(subject) };
                let value = self.own(value.borrowed_from(owner)).owned();
                self.assign(instruction.c, destinations.0, value);
                if let Some((key, key_use)) = key.zip(key_use) {
                    // The old value's destructor sees the old key, and keeps it if it throws.
                    if !instruction.c.is_temp() && !key_use.operand.is_temp() {
                        self.leave_to_settle(Reason::SettleBeforeKey(self.pc()), instruction.a.index());
                    }
                    let key = self.own(key.borrowed_from(owner)).owned();
                    self.assign(key_use.operand, destinations.1, key);
                }
                self.goto(instruction.a.index());
            }
            None => self.lower_generally(),
        }
        self.resume(finished);
        self.proceed()
    }
}
