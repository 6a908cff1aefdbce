//! Inlining. The callee's registers are those that its frame would have, so an exit has only its header to write.

use howdah_bytecode::{FunctionFlags, HEADER_REGISTERS, Role};
use howdah_interp::Func;
use howdah_interp::profile::Facts;
use howdah_value::Value;

use super::Lowering;
use super::entry::receiver_type;
use super::state::{Slot, Val};
use crate::types::{self, Type};

/// How many instructions one piece of code may inline.
pub(super) const BUDGET: usize = 400;
/// How far inlined frames may reach past the outermost one.
pub(super) const MAX_REGISTERS: u32 = 256;
/// The most instructions that have run in a function that is inlined.
const MAX_SIZE: usize = 60;
/// A function of up to this many is smaller than a call, and is inlined even once the budget is spent.
const TRIVIAL_SIZE: usize = 6;
const MAX_DEPTH: usize = 5;

pub(super) fn is_trivial(func: &Func) -> bool {
    func.code().is_some_and(|code| code.instruction_count() <= TRIVIAL_SIZE)
}

impl Lowering<'_> {
    /// How many of a function's instructions would be lowered, if it can be inlined here.
    pub(super) fn inlining_cost(&self, func: &'static Func, window: u32, argument_count: u32) -> Option<usize> {
        let is_special = FunctionFlags::GENERATOR
            | FunctionFlags::DYNAMIC_SCOPE
            | FunctionFlags::READS_ARGUMENTS
            | FunctionFlags::RETURNS_REFERENCE;
        let code = func.code().filter(|_| func.has_simple_entry() && !func.flags.intersects(is_special))?;
        let sites = code.profile.sites().filter(|sites| sites[0].feedback.get().facts.contains(Facts::REACHED))?;
        let reached = || {
            code.body()
                .code
                .iter()
                .zip(sites)
                .enumerate()
                .filter(|(_, (_, site))| site.feedback.get().facts.contains(Facts::REACHED))
        };
        let has_loop = reached().any(|(pc, (instruction, _))| {
            instruction.op.roles()[0] == Role::Target && instruction.a.index() as usize <= pc
        });
        let end = window + code.registers;
        let recursions =
            self.activations.iter().filter(|activation| activation.func.address() == func.address()).count();
        let has_surplus = argument_count > func.param_count && !func.is_variadic();
        let fits = !has_loop
            && !has_surplus
            && recursions < 2
            && self.activations.len() <= MAX_DEPTH
            && end <= self.activations[0].code.registers + MAX_REGISTERS;
        Some(reached().count()).filter(|&size| fits && size <= MAX_SIZE.min(self.inlining_budget.max(TRIVIAL_SIZE)))
    }

    /// Lowers the running `Call` as the body of its function.
    pub(super) fn inline(&mut self, func: &'static Func) -> Option<()> {
        let window = self.register(self.instruction().a);
        let cost = self.inlining_cost(func, window, self.argument_count())?;
        let arguments = self.checked_arguments(func)?;
        self.replace_arguments(&arguments);
        self.inline_checked(func, cost);
        Some(())
    }

    pub(super) fn inline_checked(&mut self, func: &'static Func, cost: usize) {
        if self.lower_callee(func, self.register(self.instruction().a), self.argument_count(), cost) {
            self.discard_result();
            self.proceed();
        }
    }

    /// Lowers a function whose receiver and arguments are in place. Says whether it returns, with its result at `window`.
    pub(super) fn lower_callee(&mut self, func: &'static Func, window: u32, count: u32, cost: usize) -> bool {
        self.inlining_budget = self.inlining_budget.saturating_sub(cost);
        self.set_slot(window, Slot::DEAD);
        let first = window + HEADER_REGISTERS;
        let surplus = first + func.param_count..first + count;
        let rest = func.is_variadic().then(|| {
            let items: Vec<_> = surplus.clone().map(|register| self.take_register(register)).collect();
            self.list_of(&items)
        });
        self.activate(func, window, count);
        let undefined = self.literal(&Value::UNDEF).owned();
        (first + count.min(func.param_count)..window + self.code().body().first_temp())
            .for_each(|register| self.set_slot(register, Slot::Virtual(undefined)));
        rest.into_iter().for_each(|rest| self.set_slot(surplus.start, Slot::Virtual(rest)));
        self.enter_receiver();
        self.lower_from(0);

        let returned = self.activations.pop().map(|activation| activation.returned).unwrap_or_default();
        (!returned.is_empty()).then(|| self.join(returned)).is_some()
    }

    /// Gives the inlined function's `$this` what its declaration tells of it, or takes it from the closure.
    fn enter_receiver(&mut self) {
        let (func, register) = (self.func(), self.this_register());
        let declared = if func.is_closure() { Type::of(types::OBJECT) } else { receiver_type(func) };
        let slot = self.state.get(register);
        let is_better = slot.ty().tags == declared.tags
            && slot.ty().class.is_some_and(|class| declared.class.is_none_or(|scope| class.is_a(scope)));
        let ty = if is_better { slot.ty() } else { declared };
        self.state.set(register, slot.val().map_or(Slot::stored(ty), |val| slot.refined(Val { ty, tag: None, ..val })));
        if func.is_closure() {
            let closure = self.take_register(register);
            self.unpack_closure(closure);
        }
    }

    /// Ends an inlined function, whose registers are released, with its result.
    pub(super) fn return_to_caller(&mut self, result: Slot) {
        self.state.slots.truncate(self.base() as usize);
        self.state.set(self.base(), result);
        self.state.may_need_settling |= matches!(result, Slot::Stored(..));
        self.state.written_frames = self.state.written_frames.min(self.activations.len() - 2);
        let edge = self.open_edge();
        self.activation_mut().returned.push(edge);
    }
}
