//! Small pieces of SSA: blocks, constants, symbols, calls, and loads and stores of values.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{
    self, AbiParam, Block, BlockArg, ExternalName, GlobalValueData, InsertBuilder, InstBuilder, MemFlagsData,
    Signature, UserExternalName,
};
use howdah_interp::Func;
use howdah_interp::class::Class;
use howdah_value::{Tag, Value, offsets};

use super::state::{Place, Val};
use super::{CALL_CONV, Lowering};
use crate::helpers::{Helper, Returns};
use crate::symbol::Symbol;
use crate::types::{self, Tags, Type};

pub(super) const VALUE_SIZE: i32 = size_of::<Value>() as i32;
pub(super) const MEMORY: MemFlagsData = MemFlagsData::new().with_notrap();

impl Place {
    pub(super) fn at(base: ir::Value, offset: usize) -> Self {
        Self { base, offset: offset as i32 }
    }

    pub(super) fn plus(self, offset: usize) -> Self {
        Self { offset: self.offset + offset as i32, ..self }
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn ins(&mut self) -> InsertBuilder<'_, &mut FuncCursor<'a>> {
        self.cursor.ins()
    }

    pub(super) fn block(&mut self) -> Block {
        let block = self.cursor.func.dfg.make_block();
        self.cursor.func.layout.append_block(block);
        block
    }

    pub(super) fn cold_block(&mut self) -> Block {
        let block = self.block();
        self.cursor.func.layout.set_cold(block);
        block
    }

    pub(super) fn parameter(&mut self, block: Block, ty: ir::Type) -> ir::Value {
        self.cursor.func.dfg.append_block_param(block, ty)
    }

    pub(super) fn current_block(&self) -> Block {
        self.cursor.current_block().expect("a block is open")
    }

    pub(super) fn switch_to(&mut self, block: Block) {
        self.cursor.goto_bottom(block);
    }

    pub(super) fn jump(&mut self, block: Block, arguments: &[ir::Value]) {
        let arguments: Vec<BlockArg> = arguments.iter().map(|&argument| argument.into()).collect();
        self.ins().jump(block, &arguments);
    }

    /// Branches to `block` if the condition is `outcome`, and goes on in a new block otherwise.
    pub(super) fn leave_if(&mut self, condition: ir::Value, outcome: bool, block: Block, arguments: &[ir::Value]) {
        let arguments: Vec<BlockArg> = arguments.iter().map(|&argument| argument.into()).collect();
        let is_cold = self.cursor.func.layout.is_cold(self.current_block());
        let rest = if is_cold { self.cold_block() } else { self.block() };
        if outcome {
            self.ins().brif(condition, block, &arguments, rest, &[]);
        } else {
            self.ins().brif(condition, rest, &[], block, &arguments);
        }
        self.switch_to(rest);
    }

    /// Runs `then` out of line if the condition is `outcome`. It must not change the state.
    pub(super) fn rarely(&mut self, condition: ir::Value, outcome: bool, then: impl FnOnce(&mut Self)) {
        let cold = self.cold_block();
        self.leave_if(condition, outcome, cold, &[]);
        let rest = self.current_block();
        self.switch_to(cold);
        then(self);
        self.jump(rest, &[]);
        self.switch_to(rest);
    }

    /// The word that `usual` gives, unless it leaves for the block that it is handed: then the one that `otherwise` gives.
    pub(super) fn either(
        &mut self,
        ty: ir::Type,
        usual: impl FnOnce(&mut Self, Block) -> ir::Value,
        otherwise: impl FnOnce(&mut Self) -> ir::Value,
    ) -> ir::Value {
        let (other, done) = (self.cold_block(), self.block());
        let result = usual(self, other);
        self.jump(done, &[result]);
        self.switch_to(other);
        let result = otherwise(self);
        self.jump(done, &[result]);
        self.switch_to(done);
        self.parameter(done, ty)
    }

    pub(super) fn word(&mut self, value: i64) -> ir::Value {
        self.ins().iconst(I64, value)
    }

    pub(super) fn byte(&mut self, value: u8) -> ir::Value {
        self.ins().iconst(I8, i64::from(value))
    }

    pub(super) fn compare_with(&mut self, condition: IntCC, value: ir::Value, constant: i64) -> ir::Value {
        self.ins().icmp_imm_s(condition, value, constant)
    }

    pub(super) fn equal(&mut self, left: ir::Value, right: ir::Value) -> ir::Value {
        self.ins().icmp(IntCC::Equal, left, right)
    }

    /// The name that relocations against a symbol use.
    fn name_of(&mut self, symbol: Symbol) -> ExternalName {
        let (func, symbols) = (&mut *self.cursor.func, &mut self.symbols);
        ExternalName::user(*self.symbol_names.entry(symbol.resolve(0)).or_insert_with(|| {
            symbols.push(symbol);
            func.declare_imported_user_function(UserExternalName::new(0, symbols.len() as u32 - 1))
        }))
    }

    pub(super) fn symbol(&mut self, symbol: Symbol) -> ir::Value {
        let data =
            GlobalValueData::Symbol { name: self.name_of(symbol), offset: 0.into(), colocated: false, tls: false };
        let global = self.cursor.func.create_global_value(data);
        self.ins().symbol_value(I64, global)
    }

    /// The signature of a function that takes words.
    fn signature(&mut self, parameters: usize, returns: Returns) -> ir::SigRef {
        let func = &mut *self.cursor.func;
        *self.signatures.entry((parameters, returns)).or_insert_with(|| {
            let mut signature = Signature::new(CALL_CONV);
            signature.params.resize(parameters, AbiParam::new(I64));
            signature.returns.extend(
                [(Returns::Byte, I8), (Returns::Word, I64)]
                    .iter()
                    .filter(|kind| kind.0 == returns)
                    .map(|kind| AbiParam::new(kind.1)),
            );
            func.import_signature(signature)
        })
    }

    /// Calls an [`howdah_interp::Entry`].
    pub(super) fn call_entry_at(&mut self, entry: ir::Value, frame: ir::Value) -> ir::Value {
        let (signature, machine) = (self.signature(2, Returns::Byte), self.machine);
        let call = self.ins().call_indirect(signature, entry, &[machine, frame]);
        self.cursor.func.dfg.first_result(call)
    }

    pub(super) fn call_symbol(
        &mut self,
        callee: Symbol,
        arguments: &[ir::Value],
        returns: Returns,
    ) -> Option<ir::Value> {
        let data = ir::ExtFuncData {
            name: self.name_of(callee),
            signature: self.signature(arguments.len(), returns),
            colocated: false,
            patchable: false,
        };
        let callee = self.cursor.func.import_function(data);
        let call = self.ins().call(callee, arguments);
        self.cursor.func.dfg.inst_results(call).first().copied()
    }

    /// Calls a helper that returns something.
    pub(super) fn call(&mut self, helper: Helper, arguments: &[ir::Value]) -> ir::Value {
        self.call_symbol(Symbol::Helper(helper), arguments, helper.returns()).expect("the helper has a result")
    }

    /// Calls a helper that returns nothing.
    pub(super) fn perform(&mut self, helper: Helper, arguments: &[ir::Value]) {
        self.call_symbol(Symbol::Helper(helper), arguments, helper.returns());
    }

    pub(super) fn load_as(&mut self, ty: ir::Type, place: Place) -> ir::Value {
        self.ins().load(ty, MEMORY, place.base, place.offset)
    }

    pub(super) fn load_word(&mut self, base: ir::Value, offset: usize) -> ir::Value {
        self.load_as(I64, Place::at(base, offset))
    }

    /// Loads 32 bits into a word.
    pub(super) fn load_count(&mut self, base: ir::Value, offset: usize) -> ir::Value {
        self.ins().uload32(MEMORY, base, offset as i32)
    }

    pub(super) fn store(&mut self, value: ir::Value, place: Place) {
        self.ins().store(MEMORY, value, place.base, place.offset);
    }

    /// Stores a word's low 32 bits.
    pub(super) fn store_count(&mut self, value: ir::Value, base: ir::Value, offset: usize) {
        self.ins().istore32(MEMORY, value, base, offset as i32);
    }

    /// Adds to the integer at a place, and returns the sum.
    pub(super) fn add_to(&mut self, ty: ir::Type, place: Place, amount: i64) -> ir::Value {
        let old = self.load_as(ty, place);
        let new = self.ins().iadd_imm_s(old, amount);
        self.store(new, place);
        new
    }

    pub(super) fn address_of(&mut self, place: Place) -> ir::Value {
        if place.offset == 0 { place.base } else { self.ins().iadd_imm_s(place.base, i64::from(place.offset)) }
    }

    pub(super) fn register_place(&self, register: u32) -> Place {
        Place { base: self.frame, offset: register as i32 * VALUE_SIZE }
    }

    pub(super) fn load_tag(&mut self, place: Place) -> ir::Value {
        self.load_as(I8, place.plus(offsets::VALUE_TAG))
    }

    /// Loads a value that is known to be of a type. `tag` is its tag, if that has been loaded.
    pub(super) fn load_val(&mut self, place: Place, ty: Type, tag: Option<ir::Value>) -> Val {
        let payload = self.load_as(if ty.is(types::FLOAT) { F64 } else { I64 }, place.plus(offsets::VALUE_PAYLOAD));
        let tag = ty.tag().is_none().then(|| tag.unwrap_or_else(|| self.load_tag(place)));
        Val { ty, payload, tag, constant: None }
    }

    /// Stores a value over one of the type `old`, without touching any count.
    pub(super) fn store_val(&mut self, val: Val, place: Place, old: Type) {
        if !val.ty.is(types::NULL | types::UNDEF) || val.ty.is(types::UNDEF) && place.base != self.frame {
            self.store(val.payload, place.plus(offsets::VALUE_PAYLOAD));
        }
        if val.tag.is_some() || val.ty.tags != old.tags {
            let tag = self.tag_of(val);
            self.store(tag, place.plus(offsets::VALUE_TAG));
        }
    }

    pub(super) fn tag_of(&mut self, val: Val) -> ir::Value {
        val.tag.unwrap_or_else(|| self.byte(val.ty.tags.ilog2() as u8))
    }

    /// The payload as a word.
    pub(super) fn bits_of(&mut self, val: Val) -> ir::Value {
        if val.ty.is(types::FLOAT) { self.ins().bitcast(I64, MemFlagsData::new(), val.payload) } else { val.payload }
    }

    pub(super) fn float_from_bits(&mut self, bits: ir::Value) -> ir::Value {
        self.ins().bitcast(F64, MemFlagsData::new(), bits)
    }

    /// The tag and payload, as a helper takes them.
    pub(super) fn parts_of(&mut self, val: Val) -> [ir::Value; 2] {
        let tag = self.tag_of(val);
        [self.ins().uextend(I64, tag), self.bits_of(val)]
    }

    /// Whether a tag is one of `wanted`, given that it is one of `possible`.
    pub(super) fn tag_is_in(&mut self, tag: ir::Value, wanted: Tags, possible: Tags) -> ir::Value {
        let (wanted, others) = (wanted & possible, possible & !wanted);
        match (wanted, others) {
            (0, _) | (_, 0) => self.byte(u8::from(wanted != 0)),
            _ if wanted.is_power_of_two() => self.compare_with(IntCC::Equal, tag, wanted.ilog2().into()),
            _ if others.is_power_of_two() => self.compare_with(IntCC::NotEqual, tag, others.ilog2().into()),
            _ if wanted.ilog2() < others.trailing_zeros() => {
                self.compare_with(IntCC::UnsignedLessThanOrEqual, tag, wanted.ilog2().into())
            }
            _ if others.ilog2() < wanted.trailing_zeros() => {
                self.compare_with(IntCC::UnsignedGreaterThan, tag, others.ilog2().into())
            }
            _ => {
                let mask = self.ins().iconst(ir::types::I32, i64::from(wanted));
                let shifted = self.ins().ushr(mask, tag);
                let low = self.ins().band_imm_s(shifted, 1);
                self.compare_with(IntCC::NotEqual, low, 0)
            }
        }
    }

    pub(super) fn has_tags(&mut self, val: Val, wanted: Tags) -> ir::Value {
        let tag = self.tag_of(val);
        self.tag_is_in(tag, wanted, val.ty.tags)
    }

    /// A value that is known to have one of these tags.
    pub(super) fn narrowed(&mut self, val: Val, tags: Tags) -> Val {
        let ty = val.ty.with_tags(val.ty.tags & tags);
        let payload = if ty.is(types::FLOAT) && !val.ty.is(types::FLOAT) {
            self.float_from_bits(val.payload)
        } else {
            val.payload
        };
        Val { ty, payload, tag: val.tag.filter(|_| ty.tag().is_none()), constant: val.constant }
    }

    /// An immortal value.
    pub(super) fn literal(&mut self, value: &Value) -> Val {
        let bits = if value.is_null() { 0 } else { value.payload() };
        let payload = match value.tag() {
            Tag::Float => self.ins().f64const(f64::from_bits(bits)),
            Tag::Str | Tag::Array => self.symbol(Symbol::Literal(value.tag(), bits)),
            _ => self.word(bits as i64),
        };
        Val { constant: Some(bits), ..Val::new(value.tag(), payload) }
    }

    /// A `bool` from a condition.
    pub(super) fn boolean(&mut self, condition: ir::Value) -> Val {
        Val::new(Tag::Bool, self.ins().uextend(I64, condition))
    }

    pub(super) fn func_val(&mut self, func: &'static Func) -> Val {
        Val { constant: Some(func.address() as u64), ..Val::new(Tag::Opaque, self.symbol(Symbol::Func(func))) }
    }

    pub(super) fn class_val(&mut self, class: &'static Class) -> Val {
        Val { constant: Some(class.address() as u64), ..Val::new(Tag::Opaque, self.symbol(Symbol::Class(class))) }
    }
}
