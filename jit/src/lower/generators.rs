//! Suspending a generator, and asking one for its current element.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, InstBuilder};
use howdah_bytecode::{FunctionFlags, HEADER_REGISTERS, HandlerKind};
use howdah_interp::support::{self, generator};
use howdah_interp::{Func, Status};
use howdah_value::{Tag, Value, offsets};

use super::Lowering;
use super::flow::Condition;
use super::operands::Which;
use super::state::{Held, Owner, Place, Slot, State, Val};
use crate::symbol::Symbol;
use crate::types::{self, Type};

/// A frame with more registers to keep is left to the interpreter's loop over them.
const MAX_SAVED: u32 = 20;
const FIRST_SAVED: u32 = HEADER_REGISTERS - 1;

fn field(object: ir::Value, offset: usize) -> Place {
    Place::at(object, offsets::OBJECT_SLOTS + generator::state() + offset)
}

impl Lowering<'_> {
    /// The end of the registers that the running `Yield` keeps, if they all hold values and no more than that is needed.
    fn saved_end(&self) -> Option<u32> {
        let (body, temps) = (self.code().body(), self.code().surviving_temps(self.pc()));
        let is_special = self.func().flags.intersects(FunctionFlags::RETURNS_REFERENCE | FunctionFlags::DYNAMIC_SCOPE)
            || body.handlers.iter().any(|handler| handler.kind != HandlerKind::Catch);
        let end = body.first_temp() + temps.len() as u32;
        (!is_special && temps.iter().all(|&temp| temp < end) && end - FIRST_SAVED <= MAX_SAVED).then_some(end)
    }

    /// The key of the running `Yield`. An integer moves the next one on.
    fn yielded_key(&mut self, object: ir::Value, given: Option<Held>) -> Val {
        let counter = field(object, generator::NEXT_KEY);
        let next = self.load_as(I64, counter);
        let key = given.map_or(Val::new(Tag::Int, next), |key| self.own(key));
        if key.ty.may_be(types::INT) {
            let (after, is_int) = (self.ins().iadd_imm_s(key.payload, 1), self.has_tags(key, types::INT));
            let later = self.ins().smax(next, after);
            let later = self.ins().select(is_int, later, next);
            self.store(later, counter);
        }
        key
    }

    /// A `Yield`.
    pub(super) fn suspend(&mut self) -> Option<()> {
        let (instruction, end) = (self.instruction(), self.saved_end()?);
        let value = if instruction.b.is_none() { self.literal(&Value::NULL).owned() } else { self.peek(Which::B)? };
        let key = if instruction.c.is_none() { None } else { Some(self.peek(Which::C)?) };
        let (value, key) = (self.take(instruction.b, value), key.map(|key| self.take(instruction.c, key)));

        let object = self.load_word(self.machine, support::VM_GENERATOR);
        let element = [(generator::VALUE, self.own(value)), (generator::KEY, self.yielded_key(object, key))];
        let old = element.map(|(offset, val)| {
            let old = self.load_val(field(object, offset), Type::of(types::VALUE | types::UNDEF), None);
            self.store_val(val, field(object, offset), old.ty);
            old
        });
        let saved = self.load_as(I64, field(object, generator::SAVED));
        for register in FIRST_SAVED..end {
            let val = match self.state.get(register) {
                Slot::Virtual(held) => self.own(held),
                Slot::Stored(..) => self.register_val(register),
            };
            let place = Place::at(saved, (register - FIRST_SAVED) as usize * size_of::<Value>());
            self.store_val(val, place, Type::of(types::ALL));
        }
        let fields = [
            (generator::SAVED_LEN, self.word((end - FIRST_SAVED).into())),
            (generator::PC, self.symbol(Symbol::Instr(self.func(), self.pc()))),
            (generator::PHASE, self.byte(generator::SUSPENDED)),
        ];
        fields.into_iter().for_each(|(offset, word)| self.store(word, field(object, offset)));

        self.state = State::default();
        old.into_iter().for_each(|old| self.release(old.owned()));
        let status = self.byte(Status::Returned as u8);
        self.ins().return_(&[status]);
        Some(())
    }

    /// A `Call` of a generator's `valid`, `current` or `key`, which is `otherwise` unless it waits at a `yield`.
    pub(super) fn ask_generator(&mut self, func: &Func, otherwise: impl Fn(&mut Self)) -> Option<()> {
        (func.scope == Some(self.vm.generator_class()) && self.argument_count() == 0).then_some(())?;
        let offset = match func.name.as_bytes() {
            b"valid" => None,
            b"current" => Some(generator::VALUE),
            b"key" => Some(generator::KEY),
            _ => return None,
        };
        let object = self.guard_register(self.first_argument() - 1, types::OBJECT)?.payload;
        let phase = self.load_as(I8, field(object, generator::PHASE));
        let is_suspended = self.compare_with(IntCC::Equal, phase, generator::SUSPENDED.into());
        let has_delegated = self.load_as(I8, field(object, generator::HAS_DELEGATED));
        let (has_own, value) =
            (self.compare_with(IntCC::Equal, has_delegated, 0), self.load_tag(field(object, generator::VALUE)));
        let is_plain = self.compare_with(IntCC::NotEqual, value, Tag::Ref as i64);
        let is_ready = self.ins().band(is_suspended, has_own);
        let is_ready = self.ins().band(is_ready, is_plain);
        self.fork(Condition::Dynamic(is_ready), |this, is_ready| {
            if !is_ready {
                let block = this.current_block();
                this.cursor.func.layout.set_cold(block);
                return otherwise(this);
            }
            let result = match offset {
                Some(offset) => this.load_val(field(object, offset), Type::of(types::VALUE), None),
                None => this.literal(&Value::TRUE),
            };
            let result = this.own(result.borrowed_from(Owner::Heap));
            this.end_call_with(result.owned());
        });
        Some(())
    }
}
