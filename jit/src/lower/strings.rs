//! Joining strings, and reading their bytes.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, InstBuilder, StackSlotData, StackSlotKind};
use howdah_value::{Tag, Value, offsets};

use super::Lowering;
use super::operands::Which;
use super::state::{Held, Owner, Place, Slot, Val};
use crate::helpers::Helper;
use crate::symbol::Symbol;
use crate::types::{self, Type};

/// What is joined without the general path.
pub(super) const TEXT: types::Tags = types::STR | types::INT;

impl Lowering<'_> {
    /// Appends to a string whose count is taken over.
    pub(super) fn append(&mut self, string: Val, piece: Val) -> Val {
        let [tag, payload] = self.parts_of(piece);
        Val::new(Tag::Str, self.call(Helper::Append, &[string.payload, tag, payload]))
    }

    /// Appends to the string in a variable. No piece but the first may be borrowed from it.
    pub(super) fn append_at(&mut self, place: Place, pieces: &[Val]) -> Val {
        let string = self.load_val(place, Type::of(types::STR), None);
        let string = pieces.iter().fold(string, |string, &piece| self.append(string, piece));
        self.store_val(string, place, string.ty);
        // Whatever was found under the old string as a key says nothing of the new one, which may have its address.
        self.state.arrays.clear();
        // A string that grows can pass the memory limit.
        self.state.may_need_settling = true;
        string
    }

    /// `$a .= ...`, for a local that holds a string itself.
    fn append_to_local(&mut self, pieces: &[Held]) -> Option<()> {
        let register = self.register(self.instruction().a);
        let is_stable = |piece: &Held| piece.owner != Owner::Register(register);
        (self.state.get(register).ty().is(types::STR) && pieces.iter().skip(1).all(is_stable)).then_some(())?;
        self.write_back(register);
        self.own_dependents(register);
        let string =
            self.append_at(self.register_place(register), &pieces.iter().map(|piece| piece.val).collect::<Vec<_>>());
        self.set_slot(register, Slot::Stored(string.ty, Some(string)));
        self.release_operands();
        self.proceed()
    }

    fn piece(&mut self, pc: u32, which: Which) -> Option<Held> {
        self.peek_allowing(self.use_at(pc, which), 0).filter(|piece| piece.val.ty.is(TEXT))
    }

    pub(super) fn concat(&mut self) -> Option<()> {
        let instruction = self.instruction();
        let (left, right) = (self.piece(self.pc(), Which::B)?, self.piece(self.pc(), Which::C)?);
        if instruction.a == instruction.b && !instruction.a.is_temp() {
            return self.append_to_local(&[right]);
        }
        let result = if instruction.b.is_temp()
            && left.val.ty.is(types::STR)
            && self.holds_count(self.register(instruction.b))
        {
            let left = self.take(instruction.b, left);
            self.append(left.val, right.val)
        } else {
            let parts = [self.parts_of(left.val), self.parts_of(right.val)].concat();
            Val::new(Tag::Str, self.call(Helper::Concat, &parts))
        };
        self.produce(result.owned())
    }

    pub(super) fn join_strings(&mut self) -> Option<()> {
        let pieces: Vec<Held> = self.extensions().map(|pc| self.piece(pc, Which::B)).collect::<Option<_>>()?;
        let destination = self.instruction().a;
        if !destination.is_temp() && self.use_at(self.pc() + 1, Which::B).operand == destination {
            return self.append_to_local(&pieces[1..]);
        }
        let size = (pieces.len() * size_of::<Value>()) as u32;
        let slot = self.cursor.func.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, size, 3));
        let start = self.ins().stack_addr(I64, slot, 0);
        for (index, piece) in pieces.iter().enumerate() {
            self.store_val(piece.val, Place::at(start, index * size_of::<Value>()), Type::of(types::ALL));
        }
        let count = self.word(pieces.len() as i64);
        let result = Val::new(Tag::Str, self.call(Helper::Join, &[start, count]));
        self.produce(result.owned())
    }

    /// The string of one byte, which is given as a word.
    pub(super) fn byte_string(&mut self, byte: ir::Value) -> Val {
        let (table, offset) =
            (self.symbol(Symbol::ByteStrings), self.ins().imul_imm_s(byte, offsets::STR_BYTE_STRIDE as i64));
        Val::new(Tag::Str, self.ins().iadd(table, offset))
    }

    /// A string's byte at an offset. One past its end is undefined if `may_miss`, and fails a guard otherwise.
    pub(super) fn byte_at(&mut self, string: Val, offset: Val, may_miss: bool) -> Held {
        let len = self.load_word(string.payload, offsets::STR_LEN);
        let mut index = offset.payload;
        if offset.as_int().is_some_and(|offset| offset < 0) {
            index = self.ins().iadd(len, index);
        } else if may_miss {
            self.guard_compare(IntCC::SignedGreaterThanOrEqual, index, 0);
        }
        let is_within = self.ins().icmp(IntCC::UnsignedLessThan, index, len);
        if may_miss {
            let zero = self.word(0);
            index = self.ins().select(is_within, index, zero);
        } else {
            self.guard(is_within, true);
        }
        let address = self.ins().iadd(string.payload, index);
        let byte = self.load_as(I8, Place::at(address, offsets::STR_BYTES));
        let byte = self.ins().uextend(I64, byte);
        let mut result = self.byte_string(byte);
        if may_miss {
            let [found, missing] = [Tag::Str, Tag::Undef].map(|tag| self.byte(tag as u8));
            (result.ty, result.tag) =
                (Type::of(types::STR | types::UNDEF), Some(self.ins().select(is_within, found, missing)));
        }
        result.borrowed_from(Owner::Immortal)
    }
}
