//! Guards, and the exits that they lead to.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};
use howdah_bytecode::{ClassKind, TypeMask};
use howdah_interp::class::{Class, DISPLAY_DEPTH};
use howdah_interp::{ClassBinding, Func, TypeCheck, support};
use howdah_value::{Tag, offsets};

use super::Lowering;
use super::state::{Owner, Place, Val};
use crate::assumption::Assumption;
use crate::exit::Reason;
use crate::exit_table::Call;
use crate::helpers::Helper;
use crate::symbol::Symbol;
use crate::types::{self, Tags, Type};

/// The blocks at which all ways out end.
#[derive(Default)]
pub(super) struct Tails {
    /// Takes an exit's index.
    exit: Option<Block>,
    /// Takes a status to pass up.
    status: Option<Block>,
}

impl Lowering<'_> {
    fn tail(&mut self, ty: ir::Type, status: impl FnOnce(&mut Self, ir::Value) -> ir::Value) -> Block {
        let (current, block) = (self.current_block(), self.cold_block());
        let argument = self.parameter(block, ty);
        self.switch_to(block);
        let status = status(self, argument);
        self.ins().return_(&[status]);
        self.switch_to(current);
        block
    }

    /// A block that returns the status that it is given. Every frame must be complete in memory.
    pub(super) fn status_tail(&mut self) -> Block {
        let block = self.tails.status.unwrap_or_else(|| self.tail(I8, |_, status| status));
        *self.tails.status.insert(block)
    }

    /// Stores what an exit needs of the virtual registers, and returns the index of its record.
    /// The running instruction's `callee` gets a frame too.
    pub(super) fn prepare_exit(&mut self, reason: Reason, pc: u32, callee: Option<&'static Func>) -> usize {
        let virtuals: Vec<_> = self.state.virtuals().collect();
        let fixes = virtuals.into_iter().map(|(register, held)| {
            let (place, val) = (self.register_place(register), held.val);
            if val.constant.is_none() || val.tag.is_some() {
                self.store(val.payload, place.plus(offsets::VALUE_PAYLOAD));
            }
            val.tag.into_iter().for_each(|tag| self.store(tag, place.plus(offsets::VALUE_TAG)));
            self.exits.fix(register, val.ty.tag(), val.constant, held.owner != Owner::Itself)
        });
        let fixes: Vec<_> = fixes.collect();
        let inlined = self.activations.windows(2).map(|pair| Call {
            pc: pair[0].pc,
            argument_count: pair[1].argument_count,
            func: pair[1].func,
        });
        let calls: Vec<_> = inlined
            .chain(callee.map(|func| Call { pc: self.pc(), argument_count: self.argument_count(), func }))
            .collect();
        let generation = self.code().profile.sites().map(|sites| sites[pc as usize].generation.get());
        self.exits.add(reason, (pc, generation), &calls, &fixes)
    }

    /// Ends the current block with an exit to an instruction of the innermost function.
    pub(super) fn exit(&mut self, reason: Reason, pc: u32) {
        let index = self.abandon_access(reason).unwrap_or_else(|| self.prepare_exit(reason, pc, None));
        let index = self.word(index as i64);
        let tail = self.tails.exit.unwrap_or_else(|| {
            self.tail(I64, |this, index| {
                let own = this.symbol(Symbol::Own);
                this.call(Helper::Exit, &[this.machine, this.frame, own, index])
            })
        });
        self.tails.exit = Some(tail);
        self.jump(tail, &[index]);
    }

    /// A new block that exits in the current state.
    pub(super) fn exit_block(&mut self, reason: Reason, pc: u32) -> Block {
        let (current, block) = (self.current_block(), self.cold_block());
        self.switch_to(block);
        self.exit(reason, pc);
        self.switch_to(current);
        block
    }

    /// Where a failed guard goes: to the interpreter, which runs the whole instruction.
    pub(super) fn failure(&mut self) -> Block {
        let block =
            self.current_exit.unwrap_or_else(|| self.exit_block(self.exit_reason.unwrap_or(Reason::Guard), self.pc()));
        *self.current_exit.insert(block)
    }

    /// Goes on only if the condition is `outcome`.
    pub(super) fn guard(&mut self, condition: ir::Value, outcome: bool) {
        let failure = self.failure();
        self.leave_if(condition, !outcome, failure, &[]);
    }

    pub(super) fn guard_equal(&mut self, value: ir::Value, expected: Symbol) {
        let expected = self.symbol(expected);
        let is_equal = self.equal(value, expected);
        self.guard(is_equal, true);
    }

    pub(super) fn guard_compare(&mut self, condition: IntCC, value: ir::Value, constant: i64) {
        let holds = self.compare_with(condition, value, constant);
        self.guard(holds, true);
    }

    /// Goes on only if the value has one of the tags; or gives up if it never does.
    pub(super) fn guard_tags(&mut self, val: Val, tags: Tags) -> Option<Val> {
        if val.ty.is(tags) || !val.ty.may_be(tags) {
            return val.ty.is(tags).then_some(val);
        }
        let has_tags = self.has_tags(val, tags);
        self.guard(has_tags, true);
        let narrowed = self.narrowed(val, tags);
        self.state.learn(val, narrowed);
        Some(narrowed)
    }

    /// Loads a value of the type `known`, and goes on only if it has one of the tags.
    pub(super) fn load_guarded(&mut self, place: Place, known: Type, tags: Tags) -> Option<Val> {
        if known.is(tags) || !known.may_be(tags) {
            return known.is(tags).then(|| self.load_val(place, known, None));
        }
        let tag = self.load_tag(place);
        let has_tags = self.tag_is_in(tag, tags, known.tags);
        self.guard(has_tags, true);
        Some(self.load_val(place, known.with_tags(known.tags & tags), Some(tag)))
    }

    pub(super) fn class_of(&mut self, object: Val) -> ir::Value {
        match object.ty.exact_class() {
            Some(class) => self.symbol(Symbol::Class(class)),
            None => self.load_word(object.payload, offsets::OBJECT_CLASS),
        }
    }

    fn learn_class(&mut self, val: Val, ty: Type) -> Val {
        let learned = Val { ty: ty.with_tags(val.ty.tags), ..val };
        self.state.learn(val, learned);
        learned
    }

    /// Goes on only if an object is of this very class.
    pub(super) fn guard_class(&mut self, object: Val, class: &'static Class) -> Val {
        if object.ty.exact_class() != Some(class) {
            let actual = self.class_of(object);
            self.guard_equal(actual, Symbol::Class(class));
        }
        self.learn_class(object, Type::exactly(class))
    }

    /// Whether the class at an address is, extends or implements another.
    pub(super) fn is_a(&mut self, actual: ir::Value, class: &'static Class) -> ir::Value {
        let expected = self.symbol(Symbol::Class(class));
        if Type::instance_of(class).is_exact {
            self.equal(actual, expected)
        } else if class.kind != ClassKind::Interface && (class.depth as usize) < DISPLAY_DEPTH {
            let ancestor = self.load_word(actual, support::CLASS_DISPLAY + class.depth as usize * size_of::<usize>());
            self.equal(ancestor, expected)
        } else {
            self.call(Helper::IsA, &[actual, expected])
        }
    }

    /// Runs `test` on a value's class if it is an object, and goes on only if that holds.
    fn guard_if_object(&mut self, val: Val, test: impl FnOnce(&mut Self, ir::Value) -> ir::Value) {
        let (failure, done) = (self.failure(), val.tag.map(|_| self.block()));
        if let Some(done) = done {
            let is_object = self.has_tags(val, types::OBJECT);
            self.leave_if(is_object, false, done, &[]);
        }
        let class = self.load_word(val.payload, offsets::OBJECT_CLASS);
        let holds = test(self, class);
        self.leave_if(holds, false, failure, &[]);
        if let Some(done) = done {
            self.jump(done, &[]);
            self.switch_to(done);
        }
    }

    /// Goes on only if a value is no object, or an instance of the class.
    pub(super) fn guard_instance(&mut self, val: Val, class: &'static Class) -> Val {
        if val.ty.class.is_some_and(|known| known.is_a(class)) {
            return val;
        }
        self.guard_if_object(val, |this, actual| this.is_a(actual, class));
        self.learn_class(val, Type::instance_of(class))
    }

    /// The class that a name is bound to, which the code then assumes.
    pub(super) fn assume_class(&mut self, binding: &'static ClassBinding) -> Option<&'static Class> {
        binding.get().inspect(|class| self.assumptions.push(Assumption::Class(binding, class)))
    }

    /// The one class that every object of a declared type is an instance of.
    fn declared_class(&mut self, check: &TypeCheck) -> Option<&'static Class> {
        let has_others = check
            .declared
            .mask
            .intersects(TypeMask::OBJECT | TypeMask::ITERABLE | TypeMask::CALLABLE | TypeMask::STATIC);
        let binding = check
            .sole_class
            .filter(|binding| !has_others && binding.get().is_some_and(|class| class.kind != ClassKind::Interface));
        self.assume_class(binding?)
    }

    /// The type of whatever has passed a check.
    pub(super) fn declared_type(&mut self, check: &TypeCheck) -> Type {
        let tags = Some(Type::declared_tags(check)).filter(|&tags| tags != 0).unwrap_or(types::VALUE);
        self.declared_class(check).map_or(Type::of(tags), |class| Type::instance_of(class).with_tags(tags))
    }

    /// Goes on only if the value behind a by-reference argument fits a declared type with no conversion.
    pub(super) fn guard_referent(&mut self, place: Place, check: &'static TypeCheck, also: Tags) -> Option<()> {
        if check.tags != types::VALUE {
            let value = self.load_guarded(place, Type::of(types::VALUE | also), Type::declared_tags(check) | also)?;
            self.guard_type(value, check, also)?;
        }
        Some(())
    }

    /// Goes on only if a value fits a declared type as it is, or is one of `also`. An integer may widen to a float.
    pub(super) fn guard_type(&mut self, val: Val, check: &'static TypeCheck, also: Tags) -> Option<Val> {
        let (mask, accepted) = (check.declared.mask, check.tags | also);
        let literal_bool = val
            .constant
            .filter(|_| val.ty.is(types::BOOL))
            .map(|flag| if flag != 0 { TypeMask::TRUE } else { TypeMask::FALSE });
        if val.ty.is(accepted) || literal_bool.is_some_and(|flag| mask.contains(flag)) {
            return Some(val);
        }
        if accepted & types::NUMBER == types::FLOAT
            && val.ty.may_be(types::INT)
            && (accepted == types::FLOAT || val.ty.is(types::NUMBER))
        {
            let number = self.guard_tags(val, types::NUMBER)?;
            return Some(Val::new(Tag::Float, self.float_of(number)));
        }
        let val = self.guard_tags(val, accepted | Type::declared_tags(check) & types::OBJECT)?;
        if val.ty.is(accepted) || val.ty.class.is_some_and(|class| check.accepts_class(class)) {
            return Some(val);
        }
        if mask.contains(TypeMask::STATIC) {
            return (self.state.get(self.this_register()).val().is_some_and(|this| this.payload == val.payload))
                .then_some(val);
        }
        if let Some(class) = self.declared_class(check) {
            return Some(self.guard_instance(val, class));
        }
        self.guard_if_object(val, |this, class| {
            let check = this.symbol(Symbol::Check(check));
            let is_recent = |this: &mut Self, other| {
                let recent = this.load_word(check, std::mem::offset_of!(TypeCheck, recent));
                let is_recent = this.equal(recent, class);
                this.leave_if(is_recent, false, other, &[]);
                this.byte(1)
            };
            this.either(I8, is_recent, |this| this.call(Helper::AcceptsClass, &[check, class]))
        });
        Some(val)
    }
}
