//! Loops.
//!
//! A header assumes types for the registers, and each edge back to it checks them; a wrong guess widens the loop's
//! [`LoopShape`] and has the function lowered again. A small innermost loop that calls nothing has its first iteration
//! peeled off. What that loaded and guarded, and the loop does not change, is then at hand for all the later ones.

use cranelift_codegen::ir::{self, Block};
use foldhash::HashSet;
use howdah_bytecode::Op;

use super::state::{Slot, State};
use super::{Edge, Lowering};
use crate::types::{self, Type};

/// The most instructions in a loop that is peeled.
const MAX_PEELED: usize = 48;

/// What earlier passes have found on the edges back to a loop's header.
#[derive(Default)]
pub(super) struct LoopShape {
    types: Vec<Type>,
    /// The registers that the loop changes and has at hand, which are worth keeping in machine registers.
    carried: Vec<u32>,
    /// Set once the loop is found to run PHP code, after which nothing is at hand anyway.
    makes_calls: bool,
    /// The registers, and by position the fields and array facts, that do not survive an iteration.
    variant_registers: HashSet<u32>,
    variant_fields: HashSet<usize>,
    variant_arrays: HashSet<usize>,
}

/// A loop's header in this pass.
pub(super) struct Header {
    block: Block,
    state: State,
    parameters: Vec<u32>,
    /// The positions, before any were dropped, of the fields and array facts in `state`.
    positions: [Vec<usize>; 2],
    clock: u32,
}

fn is_number(ty: Type) -> bool {
    ty.tag().is_some() && ty.is(types::NUMBER)
}

/// Drops the items at these positions, and returns the positions of those that are left.
fn without<T>(items: &mut Vec<T>, dropped: &HashSet<usize>) -> Vec<usize> {
    let kept = (0..items.len()).filter(|position| !dropped.contains(position)).collect();
    let mut positions = 0..;
    items.retain(|_| positions.next().is_some_and(|position| !dropped.contains(&position)));
    kept
}

impl Lowering<'_> {
    /// The instructions of the loop whose header is first in `order`, if it is one to peel.
    pub(super) fn peelable_body(&self, order: &[u32], headers: &[u32]) -> Option<Vec<u32>> {
        let header = order[0];
        self.loops.get(&header).is_none_or(|shape| !shape.makes_calls).then_some(())?;
        let mut body = Vec::new();
        for &pc in order.iter().take(4 * MAX_PEELED).rev() {
            if self.successors(pc).iter().any(|next| *next == header || body.contains(next)) {
                body.push(pc);
                (body.len() <= MAX_PEELED).then_some(())?;
            }
        }
        body.reverse();
        let is_plain =
            |pc: &u32| !matches!(self.code().body().code[*pc as usize].op, Op::Echo | Op::CallPacked | Op::MakeClosure);
        let is_entered_here = |pc: &u32| !headers.contains(pc) && !self.activation().waiting.contains_key(pc);
        (body.first() == Some(&header) && body.iter().all(is_plain) && body[1..].iter().all(is_entered_here))
            .then_some(body)
    }

    /// Lowers a loop's body twice: as straight code, and then as the loop. The first instruction is running.
    pub(super) fn lower_peeled(&mut self, body: &[u32]) {
        let lower_body = |this: &mut Self| {
            this.lower_instruction();
            for &pc in &body[1..] {
                if this.arrive_at(pc) {
                    this.lower_instruction();
                }
            }
        };
        let (calls, budget) = (self.calls_made, self.inlining_budget);
        lower_body(self);
        if self.calls_made != calls {
            self.loops.entry(body[0]).or_default().makes_calls = true;
            self.must_repeat = true;
        }
        if self.arrive_at(body[0]) {
            self.inlining_budget = budget;
            self.begin_loop(body[0], true);
            lower_body(self);
        }
        // A value that lives on past the loop may meet a call there, and would then be kept on the stack in the loop too.
        self.activation_mut().waiting.values_mut().flatten().for_each(|edge| edge.state.forget_values());
    }

    pub(super) fn begin_loop(&mut self, pc: u32, is_peeled: bool) {
        self.flush();
        let shape = self.loops.entry(pc).or_default();
        let mut state = if is_peeled { self.state.clone() } else { State::default() };
        let positions =
            [without(&mut state.fields, &shape.variant_fields), without(&mut state.arrays, &shape.variant_arrays)];
        for register in 0..self.activations[0].code.registers {
            let slot = self.state.get(register);
            let ty = shape.types.get(register as usize).map_or(slot.ty(), |&back| slot.ty().union(back));
            let is_invariant = is_peeled && ty == slot.ty() && !shape.variant_registers.contains(&register);
            state.set(register, if is_invariant { slot } else { Slot::stored(ty) });
        }
        let is_carried = |register: &u32| is_number(state.get(*register).ty()) && state.get(*register).val().is_none();
        let parameters: Vec<u32> = shape.carried.iter().copied().filter(is_carried).collect();

        let (block, mut arguments) = (self.block(), Vec::new());
        for &register in &parameters {
            let ty = state.get(register).ty();
            self.add_arguments(register, ty, &mut arguments);
            state.set(register, Slot::Stored(ty, Some(self.parameters_for(block, ty))));
        }
        self.jump(block, &arguments);
        self.resume(Edge { block, state: state.clone() });
        self.headers.insert(pc, Header { block, state, parameters, positions, clock: self.clock });
        self.watch_time_limit();
    }

    pub(super) fn close_loop(&mut self, pc: u32) {
        self.flush();
        let (header, shape, back) = (&self.headers[&pc], self.loops.entry(pc).or_default(), &self.state);
        let mut is_wrong = false;
        for register in 0..self.activations[0].code.registers {
            let (assumed, slot) = (header.state.get(register), back.get(register));
            is_wrong |= assumed.ty().union(slot.ty()) != assumed.ty();
            match shape.types.get_mut(register as usize) {
                Some(known) => *known = known.union(slot.ty()),
                None => shape.types.push(slot.ty()),
            }
            let payload = |slot: Slot| slot.val().map(|val| (val.payload, val.tag));
            if assumed.val().is_some() && !header.parameters.contains(&register) && payload(assumed) != payload(slot) {
                is_wrong |= shape.variant_registers.insert(register);
            }
            let is_changed = self.stored_at.get(&register).is_some_and(|&clock| clock > header.clock);
            if is_changed && is_number(assumed.ty()) && slot.val().is_some() && !shape.carried.contains(&register) {
                shape.carried.push(register);
                is_wrong = true;
            }
        }
        let is_kept = |field: &(super::state::Place, super::state::Val)| {
            back.fields.iter().any(|kept| kept.0 == field.0 && kept.1.payload == field.1.payload)
        };
        for (_, &position) in header.state.fields.iter().zip(&header.positions[0]).filter(|(field, _)| !is_kept(field))
        {
            is_wrong |= shape.variant_fields.insert(position);
        }
        for (_, &position) in
            header.state.arrays.iter().zip(&header.positions[1]).filter(|(fact, _)| !back.arrays.contains(fact))
        {
            is_wrong |= shape.variant_arrays.insert(position);
        }
        self.must_repeat |= is_wrong;

        let (block, mut arguments): (_, Vec<ir::Value>) = (header.block, Vec::new());
        let parameters: Vec<_> =
            header.parameters.iter().map(|&register| (register, header.state.get(register).ty())).collect();
        parameters.into_iter().for_each(|(register, ty)| self.add_arguments(register, ty, &mut arguments));
        self.jump(block, &arguments);
    }
}
