//! Control flow: the order in which instructions are lowered, branches, joins and loops.

use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};
use howdah_interp::profile::Facts;
use howdah_value::offsets;

use super::state::{Held, Owner, Place, Slot, State, Val};
use super::{Edge, Lowering};
use crate::assumption::Assumption;
use crate::exit::Reason;
use crate::symbol::Symbol;
use crate::types::{self, Type};

/// What earlier passes have found on the edges back to a loop's header.
#[derive(Default)]
pub(super) struct LoopShape {
    types: Vec<Type>,
    /// The registers that the loop changes and has at hand, which are worth keeping in machine registers.
    carried: Vec<u32>,
}

/// A loop's header in this pass.
pub(super) struct Header {
    block: Block,
    types: Vec<Type>,
    parameters: Vec<u32>,
    clock: u32,
}

/// The outcome of a test.
#[derive(Clone, Copy)]
pub(super) enum Condition {
    Known(bool),
    /// True if the value is not zero.
    Dynamic(ir::Value),
}

fn payload_type(ty: Type) -> ir::Type {
    if ty.is(types::FLOAT) { F64 } else { I64 }
}

impl Lowering<'_> {
    /// Whether an instruction is compiled, and not left to an exit.
    pub(super) fn is_wanted(&self, pc: u32) -> bool {
        self.feedback_at(pc).facts.contains(Facts::REACHED) || (self.plan.is_thorough && self.activations.len() == 1)
    }

    /// The instructions that can be reached from one, each after all that lead to it but for loops; and the loops' headers.
    fn order(&self, start: u32) -> (Vec<u32>, Vec<u32>) {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            New,
            Open,
            Done,
        }
        let body = self.code().body;
        let successors = |pc: u32| {
            let instruction = &body.code[pc as usize];
            let mut successors = body.jump_targets(pc);
            if !instruction.op.is_terminator() && !super::general::suspends(instruction.op) {
                successors.push(pc + 1 + u32::from(instruction.n));
            }
            successors.retain(|&next| self.is_wanted(next));
            successors
        };
        let (mut marks, mut order, mut headers) = (vec![Mark::New; body.code.len()], Vec::new(), Vec::new());
        let mut stack = vec![(start, successors(start))];
        marks[start as usize] = Mark::Open;
        while let Some((pc, remaining)) = stack.last_mut() {
            match remaining.pop().map(|next| (next, marks[next as usize])) {
                Some((next, Mark::New)) => {
                    marks[next as usize] = Mark::Open;
                    stack.push((next, successors(next)));
                }
                Some((next, Mark::Open)) => headers.push(next),
                Some((_, Mark::Done)) => {}
                None => {
                    marks[*pc as usize] = Mark::Done;
                    order.push(*pc);
                    stack.pop();
                }
            }
        }
        order.reverse();
        (order, headers)
    }

    /// Lowers the innermost function from an instruction on, starting with the current block and state.
    pub(super) fn lower_from(&mut self, start: u32) {
        let (order, headers) = self.order(start);
        self.activation_mut().pc = start;
        self.goto(start);
        for pc in order {
            let Some(edges) = self.activation_mut().waiting.remove(&pc) else { continue };
            self.activation_mut().pc = pc;
            self.join(edges);
            if headers.contains(&pc) {
                self.begin_loop(pc);
            }
            self.clock += 1;
            if self.activations.len() == 1 && (pc == start || headers.contains(&pc)) {
                self.watch_time_limit();
            }
            self.lower_instruction();
        }
        // A loop that has two ways in may have been entered by the later one alone.
        for (pc, edges) in std::mem::take(&mut self.activation_mut().waiting) {
            self.join(edges);
            self.exit(Reason::Unreached, pc);
        }
    }

    /// Leaves for the interpreter, which ends the request, once its time is up.
    fn watch_time_limit(&mut self) {
        if !howdah_interp::is_timed() {
            return self.assumptions.push(Assumption::Untimed);
        }
        // An ordinary load could be taken from an earlier one.
        let expiry = self.symbol(Symbol::Expiry);
        let has_expired = self.ins().atomic_load(I8, super::emit::MEMORY, expiry);
        let exit = self.exit_block(Reason::Guard, self.pc());
        self.leave_if(has_expired, true, exit, &[]);
    }

    /// Ends the current instruction by going on to the next.
    pub(super) fn proceed(&mut self) -> Option<()> {
        self.goto(self.next_pc());
        Some(())
    }

    /// Ends the current block's work, which goes on at an instruction.
    pub(super) fn goto(&mut self, pc: u32) {
        if std::mem::take(&mut self.state.may_need_settling) {
            let (heap, exit) = (self.symbol(Symbol::Heap), self.exit_block(Reason::Settle(self.pc()), pc));
            let attention = self.load_as(I8, Place::at(heap, offsets::HEAP_ATTENTION));
            self.leave_if(attention, true, exit, &[]);
        }
        if !self.is_wanted(pc) {
            let (block, layout) = (self.current_block(), &mut self.cursor.func.layout);
            if layout.first_inst(block).is_none() && layout.entry_block() != Some(block) {
                layout.set_cold(block);
            }
            self.exit(Reason::Unreached, pc);
        } else if self.activations.len() == 1 && self.headers.contains_key(&pc) {
            self.close_loop(pc);
        } else {
            let edge = self.open_edge();
            self.activation_mut().waiting.entry(pc).or_default().push(edge);
        }
    }

    pub(super) fn open_edge(&mut self) -> Edge {
        Edge { block: self.current_block(), state: std::mem::take(&mut self.state) }
    }

    pub(super) fn resume(&mut self, edge: Edge) {
        self.switch_to(edge.block);
        (self.state, self.current_exit) = (edge.state, None);
    }

    /// Runs `each` on the edge where the condition holds, and on the one where it does not.
    pub(super) fn fork(&mut self, condition: Condition, mut each: impl FnMut(&mut Self, bool)) {
        let condition = match condition {
            Condition::Known(outcome) => return each(self, outcome),
            Condition::Dynamic(condition) => condition,
        };
        let (holds, fails, state) = (self.block(), self.block(), self.state.clone());
        self.ins().brif(condition, holds, &[], fails, &[]);
        self.switch_to(holds);
        self.current_exit = None;
        each(self, true);
        self.resume(Edge { block: fails, state });
        each(self, false);
    }

    /// Continues in one block that all the edges lead to.
    pub(super) fn join(&mut self, mut edges: Vec<Edge>) {
        if edges.len() == 1 {
            return self.resume(edges.remove(0));
        }
        let block = self.block();
        let size = edges.iter().map(|edge| edge.state.slots.len()).max().unwrap_or(0) as u32;
        let written_frames = edges.iter().map(|edge| edge.state.written_frames).max().unwrap_or(0);
        let fields = edges[0].state.fields.iter().filter(|field| edges.iter().all(|edge| edge.state.fields.contains(field))).copied().collect();
        let mut joined = State { slots: Vec::new(), written_frames, fields, may_need_settling: edges.iter().any(|edge| edge.state.may_need_settling) };
        // The registers that differ between the edges.
        let mut differing = Vec::new();
        for register in 0..size {
            let slots = || edges.iter().map(|edge| edge.state.get(register));
            let first = edges[0].state.get(register);
            if slots().all(|slot| slot == first) {
                joined.set(register, first);
                continue;
            }
            let ty = slots().map(Slot::ty).reduce(Type::union).unwrap_or(first.ty());
            let owner = |slot| if let Slot::Virtual(Held { owner, .. }) = slot { Some(owner) } else { None };
            let shared = first.val().filter(|val| ty.tag().is_some() && slots().all(|slot| slot.val().is_some_and(|other| other.payload == val.payload)));
            let mut new_val = || shared.map_or_else(|| self.parameters_for(block, ty), |val| Val { ty, constant: None, ..val });
            let slot = if slots().all(|slot| owner(slot).is_some()) {
                let mut owners = slots().filter(|slot| !slot.ty().is(types::UNCOUNTED)).filter_map(owner);
                let common = owners.next().filter(|&first| owners.all(|other| other == first));
                Slot::Virtual(new_val().borrowed_from(common.unwrap_or(Owner::Itself)))
            } else if shared.is_some() || ty.tag().is_some() && ty.is(types::NUMBER) && slots().all(|slot| slot.val().is_some()) {
                Slot::Stored(ty, Some(new_val()))
            } else {
                Slot::stored(ty)
            };
            joined.set(register, slot);
            differing.push((register, shared.is_none()));
        }
        for edge in edges {
            self.resume(edge);
            self.write_frames(written_frames);
            let mut arguments = Vec::new();
            for &(register, needs_argument) in &differing {
                match (joined.get(register), self.state.get(register)) {
                    (Slot::Virtual(Held { owner: Owner::Itself, .. }), Slot::Virtual(held)) => _ = self.own(held),
                    (Slot::Stored(..), _) => self.write_back(register),
                    _ => {}
                }
                if let Some(target) = joined.get(register).val().filter(|_| needs_argument) {
                    self.add_arguments(register, target.ty, &mut arguments);
                }
            }
            self.jump(block, &arguments);
        }
        self.resume(Edge { block, state: joined });
    }

    fn parameters_for(&mut self, block: Block, ty: Type) -> Val {
        let payload = self.parameter(block, payload_type(ty));
        Val { ty, payload, tag: ty.tag().is_none().then(|| self.parameter(block, I8)), constant: None }
    }

    fn add_arguments(&mut self, register: u32, ty: Type, arguments: &mut Vec<ir::Value>) {
        let val = self.register_val(register);
        arguments.push(if ty.is(types::FLOAT) { val.payload } else { self.bits_of(val) });
        arguments.extend(ty.tag().is_none().then(|| self.tag_of(val)));
    }

    fn begin_loop(&mut self, pc: u32) {
        self.flush();
        let shape = self.loops.entry(pc).or_default();
        let widened = |register: u32| {
            let ty = self.state.get(register).ty();
            shape.types.get(register as usize).map_or(ty, |&back| ty.union(back))
        };
        let types: Vec<Type> = (0..self.activations[0].code.registers).map(widened).collect();
        let is_number = |ty: Type| ty.tag().is_some() && ty.is(types::NUMBER);
        let parameters: Vec<u32> = shape.carried.iter().copied().filter(|&register| is_number(types[register as usize])).collect();

        let (block, mut arguments) = (self.block(), Vec::new());
        let mut state = State { slots: types.iter().map(|&ty| Slot::stored(ty)).collect(), ..State::default() };
        for &register in &parameters {
            let ty = types[register as usize];
            self.add_arguments(register, ty, &mut arguments);
            state.set(register, Slot::Stored(ty, Some(self.parameters_for(block, ty))));
        }
        self.jump(block, &arguments);
        self.resume(Edge { block, state });
        self.headers.insert(pc, Header { block, types, parameters, clock: self.clock });
    }

    fn close_loop(&mut self, pc: u32) {
        self.flush();
        let (header, shape) = (&self.headers[&pc], self.loops.entry(pc).or_default());
        for (register, &assumed) in (0..).zip(&header.types) {
            let slot = self.state.get(register);
            self.must_repeat |= assumed.union(slot.ty()) != assumed;
            match shape.types.get_mut(register as usize) {
                Some(known) => *known = known.union(slot.ty()),
                None => shape.types.push(slot.ty()),
            }
            let is_changed = self.stored_at.get(&register).is_some_and(|&clock| clock > header.clock);
            if is_changed && assumed.tag().is_some() && assumed.is(types::NUMBER) && slot.val().is_some() && !shape.carried.contains(&register) {
                shape.carried.push(register);
                self.must_repeat = true;
            }
        }
        let (block, parameters, mut arguments) = (header.block, header.parameters.clone(), Vec::new());
        for register in parameters {
            self.add_arguments(register, self.headers[&pc].types[register as usize], &mut arguments);
        }
        self.jump(block, &arguments);
    }
}
