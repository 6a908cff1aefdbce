//! Calls of native functions that need no frame: folded ones, and those through a direct entry.
//!
//! Unless it can change values, a direct call takes no counts and forgets nothing. Like an exit's stub it stores only the payloads of virtual
//! registers, from which the frames can be written if the body asks for them. If it does, the call ends as an exit.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, Signature, StackSlot, StackSlotData, StackSlotKind};
use howdah_bytecode::{FunctionFlags, HEADER_REGISTERS, TypeMask};
use howdah_ext_api::linked::Kind;
use howdah_interp::Func;
use howdah_interp::direct::DirectCall;
use howdah_interp::profile::Facts;
use howdah_value::{Value, offsets};

use super::state::{Held, Owner, Place, Slot, Val};
use super::{CALL_CONV, Lowering};
use crate::exit::Reason;
use crate::helpers::Helper;
use crate::symbol::Symbol;
use crate::types::{self, Tags, Type};

const WORD: usize = size_of::<usize>();
/// The context's stack slot holds the ABI's context, the `&mut Context` that it lends, and the call that this points to.
const LENT: usize = WORD;
const CALL: usize = 3 * WORD;

/// The tags that a value may have where a signature has this letter.
fn accepted(letter: u8) -> Tags {
    match letter {
        b'i' => types::INT,
        b'f' => types::FLOAT,
        b'b' => types::BOOL,
        _ => types::ALL,
    }
}

impl Lowering<'_> {
    /// Lowers the running `Call`, whose checked arguments and defaults are in their registers. It may decline, but then
    /// has had no effect.
    pub(super) fn call_without_frame(&mut self, func: &'static Func) -> Option<()> {
        let window = self.register(self.instruction().a);
        let first = window + HEADER_REGISTERS;
        let registers = first..first + func.param_count.max(self.argument_count());
        let arguments: Vec<Val> = registers.clone().map(|register| self.register_val(register)).collect();
        let result = self.fold(func, &arguments).or_else(|| self.call_directly(func, first - 1, &arguments))?;
        self.release_operands();
        registers.skip(self.instruction().b.index() as usize).for_each(|default| self.release_register(default));
        self.set_slot(window, Slot::Virtual(result));
        self.discard_result();
        self.proceed()
    }

    /// Only a call that has run is folded, so that compiling does no work which the script would not.
    fn fold(&mut self, func: &Func, arguments: &[Val]) -> Option<Held> {
        (func.flags.contains(FunctionFlags::PURE) && self.feedback().facts.contains(Facts::REACHED)).then_some(())?;
        let constant = |val: &Val| {
            // SAFETY: a counted constant is immortal, and this copy is never dropped.
            let value = std::mem::ManuallyDrop::new(unsafe { Value::from_parts(val.ty.tag()?, val.constant?) });
            Some(Value::clone(&value))
        };
        let result = self.vm.fold(func, &arguments.iter().map(constant).collect::<Option<Vec<_>>>()?)?;
        // An extension's body can change with nothing to show it in its declaration.
        self.is_storable &=
            self.vm.libraries().first().is_some_and(|own| own.contains(Kind::Function, &func.name.to_lower()));
        Some(self.literal(&result).borrowed_from(Owner::Immortal))
    }

    fn call_directly(&mut self, func: &'static Func, this: u32, arguments: &[Val]) -> Option<Held> {
        let is_marked = func.flags.intersects(FunctionFlags::PURE | FunctionFlags::FRAMELESS);
        // Code that has been replaced several times takes no more chances.
        let entry = func.direct_entry().filter(|_| !func.needs_frame() && (is_marked || !self.plan.is_thorough))?;
        let signature = entry.signature().trim_end_matches('*');
        let is_variadic = signature.len() < entry.signature().len();
        let receiver = signature.starts_with('t').then(|| self.register_val(this));
        let passed: Vec<(u8, Val)> =
            signature.bytes().zip(receiver.into_iter().chain(arguments.iter().copied())).collect();
        let fits = passed.iter().all(|&(letter, val)| val.ty.is(accepted(letter)));
        (fits && passed.len() == signature.len()).then_some(())?;

        let changes_values =
            func.flags.contains(FunctionFlags::FRAMELESS) || arguments.iter().any(|val| val.ty.may_be(types::REF));
        if changes_values {
            self.own_borrowed(types::ALL, |owner| owner == Owner::Heap);
            self.state.fields.clear();
            self.state.arrays.clear();
        }
        let context = self.direct_context();
        let mut words = vec![self.ins().stack_addr(I64, context, 0)];
        for (letter, val) in passed {
            words.push(self.bits_of(val));
            words.extend((accepted(letter) == types::ALL).then(|| self.second_word(val)));
        }
        if is_variadic {
            words.extend(self.lay_out(this + 1, arguments));
        }
        self.note_site(func, words[0]);
        let [payload, rest] = self.call_for_two_words(Symbol::Direct(func), &words);
        let result = self.direct_result(func, context, payload, rest);
        self.state.may_need_settling |=
            changes_values || !func.flags.contains(FunctionFlags::PURE) || result.may_be_counted();
        Some(result.owned())
    }

    /// Puts the arguments in their registers, with no counts taken, and gives their address and number.
    fn lay_out(&mut self, first: u32, arguments: &[Val]) -> [ir::Value; 2] {
        for (register, &val) in (first..).zip(arguments) {
            if matches!(self.state.get(register), Slot::Virtual(_)) {
                self.store_val(val, self.register_place(register), Type::of(types::ALL));
            }
        }
        [self.address_of(self.register_place(first)), self.word(arguments.len() as i64)]
    }

    /// Makes the record from which the frames are written, and tells the context which it is.
    fn note_site(&mut self, func: &'static Func, context: ir::Value) {
        self.refuse_access();
        let site = self.prepare_exit(Reason::Frame, self.next_pc(), Some(func));
        let site_and_phase = self.word(site as i64);
        self.store(site_and_phase, Place::at(context, CALL + DirectCall::SITE));
    }

    /// The slot of the context. What all calls share is stored once, on the way into the code.
    fn direct_context(&mut self) -> StackSlot {
        if let Some(slot) = self.direct_context {
            return slot;
        }
        let size = (CALL + size_of::<DirectCall>()) as u32;
        let slot = self.cursor.func.create_sized_stack_slot(StackSlotData::new(
            StackSlotKind::ExplicitSlot,
            size,
            WORD.ilog2() as u8,
        ));
        let (current, entry) = (self.current_block(), self.cursor.func.layout.entry_block().expect("a block is open"));
        self.cursor.goto_first_insertion_point(entry);
        let [start, lent, call] = [0, LENT, CALL].map(|offset| self.ins().stack_addr(I64, slot, offset as i32));
        let (table, own) = (self.symbol(Symbol::DirectCallTable), self.symbol(Symbol::Own));
        let loans = [(0, lent), (LENT, call), (LENT + WORD, table)];
        let fields = [(DirectCall::VM, self.machine), (DirectCall::FRAME, self.frame), (DirectCall::CODE, own)];
        for (offset, word) in loans.into_iter().chain(fields.map(|(offset, word)| (CALL + offset, word))) {
            self.store(word, Place::at(start, offset));
        }
        self.switch_to(current);
        *self.direct_context.insert(slot)
    }

    fn generation(&mut self) -> ir::Value {
        let heap = self.symbol(Symbol::Heap);
        self.load_count(heap, offsets::HEAP_GENERATION)
    }

    /// A value's tag, under the generation that a handle carries across the ABI.
    fn second_word(&mut self, val: Val) -> ir::Value {
        let [tag, _] = self.parts_of(val);
        if !val.may_be_counted() {
            return tag;
        }
        let generation = self.generation();
        let generation = self.ins().ishl_imm_s(generation, 32);
        self.ins().bor(generation, tag)
    }

    fn call_for_two_words(&mut self, callee: Symbol, words: &[ir::Value]) -> [ir::Value; 2] {
        let mut signature = Signature::new(CALL_CONV);
        signature.params.resize(words.len(), AbiParam::new(I64));
        signature.returns.resize(2, AbiParam::new(I64));
        let (signature, callee) = (self.cursor.func.import_signature(signature), self.symbol(callee));
        let call = self.ins().call_indirect(signature, callee, words);
        self.cursor.func.dfg.inst_results(call).try_into().expect("the signature has two results")
    }

    /// Goes on only if the call has had no frame, and has returned a live value of its declared type.
    fn direct_result(&mut self, func: &'static Func, context: StackSlot, payload: ir::Value, rest: ir::Value) -> Val {
        let returns = &self.vm.link(func).returns;
        let tags = match Type::declared_tags(returns) & types::VALUE {
            _ if returns.declared.mask == TypeMask::VOID => types::NULL,
            0 => types::VALUE,
            declared => declared,
        };
        let (finish, tag) = (self.cold_block(), self.ins().ireduce(I8, rest));
        let call = self.ins().stack_addr(I64, context, CALL as i32);
        let phase = self.load_as(I32, Place::at(call, DirectCall::PHASE));
        self.leave_if(phase, true, finish, &[]);
        let is_declared = self.tag_is_in(tag, tags, types::ALL);
        self.leave_if(is_declared, false, finish, &[]);
        if tags & !types::UNCOUNTED != 0 {
            let (own, current) = (self.ins().ushr_imm_s(rest, 32), self.generation());
            let (is_other, is_counted) =
                (self.ins().icmp(IntCC::NotEqual, own, current), self.tag_is_in(tag, !types::UNCOUNTED, tags));
            let is_stale = self.ins().band(is_other, is_counted);
            self.leave_if(is_stale, true, finish, &[]);
        }
        let usual = self.current_block();
        self.switch_to(finish);
        let status = self.call(Helper::FinishDirect, &[call, payload, rest]);
        self.ins().return_(&[status]);
        self.switch_to(usual);
        self.narrowed(Val { ty: Type::of(types::VALUE), payload, tag: Some(tag), constant: None }, tags)
    }
}
