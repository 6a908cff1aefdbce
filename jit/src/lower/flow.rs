//! Control flow: the order in which instructions are lowered, branches and joins.

use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};
use howdah_bytecode::Op;
use howdah_interp::profile::Facts;
use howdah_value::offsets;
use smallvec::SmallVec;

use super::state::{Held, Owner, Place, Slot, State, Val};
use super::{Edge, Lowering};
use crate::assumption::Assumption;
use crate::exit::Reason;
use crate::symbol::Symbol;
use crate::types::{self, Type};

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

    /// Whether an instruction heads a loop around the one that the code starts in. That loop gets code of its own,
    /// in which this one is properly nested.
    fn is_outer_loop(&self, pc: u32) -> bool {
        self.activations.len() == 1 && pc < self.first_compiled
    }

    /// The compiled instructions that control can go to from one.
    pub(super) fn successors(&self, pc: u32) -> SmallVec<[u32; 2]> {
        let body = self.code().body();
        let instruction = &body.code[pc as usize];
        let mut successors = body.jump_targets(pc);
        if !instruction.op.is_terminator() && !super::general::suspends(instruction.op) {
            successors.push(pc + 1 + u32::from(instruction.n));
        }
        successors.retain(|next| self.is_wanted(*next) && !self.is_outer_loop(*next));
        successors
    }

    /// The instructions that can be reached from one, each after all that lead to it but for loops; and the loops' headers.
    fn order(&self, start: u32) -> (Vec<u32>, Vec<u32>) {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            New,
            Open,
            Done,
        }
        let (mut marks, mut order, mut headers) =
            (vec![Mark::New; self.code().instruction_count()], Vec::new(), Vec::new());
        let mut stack = vec![(start, self.successors(start))];
        marks[start as usize] = Mark::Open;
        while let Some((pc, remaining)) = stack.last_mut() {
            match remaining.pop().map(|next| (next, marks[next as usize])) {
                Some((next, Mark::New)) => {
                    marks[next as usize] = Mark::Open;
                    stack.push((next, self.successors(next)));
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
        if self.activations.len() == 1 {
            self.watch_time_limit();
        }
        self.goto(start);
        for (position, &pc) in order.iter().enumerate() {
            if !self.arrive_at(pc) {
                continue;
            }
            match headers.contains(&pc).then(|| self.peelable_body(&order[position..], &headers)) {
                Some(Some(body)) => self.lower_peeled(&body),
                Some(None) => {
                    self.begin_loop(pc, false);
                    self.lower_instruction();
                }
                None => self.lower_instruction(),
            }
        }
        // A loop that has two ways in may have been entered by the later one alone.
        for (pc, edges) in std::mem::take(&mut self.activation_mut().waiting) {
            self.join(edges);
            self.exit(Reason::Unreached, pc);
        }
    }

    /// Leaves for the interpreter, once time is up or a signal waits.
    pub(super) fn watch_time_limit(&mut self) {
        if !howdah_interp::is_timed() {
            return self.assumptions.push(Assumption::Untimed);
        }
        // An ordinary load could be taken from an earlier one.
        let expiry = self.symbol(Symbol::Expiry);
        let has_expired = self.ins().atomic_load(I8, super::emit::MEMORY, expiry);
        let exit = self.exit_block(Reason::Interrupt, self.pc());
        self.leave_if(has_expired, true, exit, &[]);
    }

    /// Stops for a sample that is due, before the running instruction leaves its function or starts a loop again.
    /// The time of a function that is smaller than the test counts for its caller.
    pub(super) fn watch_sampler(&mut self) {
        let is_boundary = match self.instruction().op {
            _ if !self.plan.is_sampled || self.access.is_some() => false,
            Op::Return | Op::Yield => !super::inline::is_trivial(self.func()),
            Op::Call => self
                .known_callee(self.register(self.instruction().a))
                .is_none_or(|func| func.native.is_none() && !super::inline::is_trivial(func)),
            _ => self.activations.len() == 1 && self.headers.contains_key(&self.pc()),
        };
        if is_boundary {
            let heap = self.symbol(Symbol::Heap);
            let address = self.address_of(Place::at(heap, offsets::HEAP_ATTENTION));
            // An ordinary load could be taken from an earlier one.
            let attention = self.ins().atomic_load(I8, super::emit::MEMORY, address);
            let is_due = self.ins().band_imm_s(attention, i64::from(howdah_value::heap::needs::SAMPLE));
            let exit = self.exit_block(Reason::Sample, self.pc());
            self.leave_if(is_due, true, exit, &[]);
        }
    }

    /// Joins the edges that wait at an instruction, if any does, and makes it the running one.
    pub(super) fn arrive_at(&mut self, pc: u32) -> bool {
        let Some(edges) = self.activation_mut().waiting.remove(&pc) else { return false };
        self.activation_mut().pc = pc;
        self.join(edges);
        true
    }

    /// Ends the current instruction by going on to the next.
    pub(super) fn proceed(&mut self) -> Option<()> {
        self.goto(self.next_pc());
        Some(())
    }

    /// Exits to an instruction if what has been released makes a destructor or a collection due.
    pub(super) fn leave_to_settle(&mut self, reason: Reason, pc: u32) {
        if self.access.is_none() && std::mem::take(&mut self.state.may_need_settling) {
            let (heap, exit) = (self.symbol(Symbol::Heap), self.exit_block(reason, pc));
            let attention = self.load_as(I8, Place::at(heap, offsets::HEAP_ATTENTION));
            self.leave_if(attention, true, exit, &[]);
        }
    }

    /// Ends the current block's work, which goes on at an instruction.
    pub(super) fn goto(&mut self, pc: u32) {
        self.end_access();
        self.leave_to_settle(Reason::Settle(self.pc()), pc);
        if self.is_outer_loop(pc) {
            self.exit(Reason::OuterLoop, pc);
        } else if !self.is_wanted(pc) {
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
        let fields = edges[0]
            .state
            .fields
            .iter()
            .filter(|field| edges.iter().all(|edge| edge.state.fields.contains(field)))
            .copied()
            .collect();
        let arrays = edges[0]
            .state
            .arrays
            .iter()
            .filter(|fact| edges.iter().all(|edge| edge.state.arrays.contains(fact)))
            .copied()
            .collect();
        let mut joined = State {
            slots: Vec::new(),
            written_frames,
            fields,
            arrays,
            may_need_settling: edges.iter().any(|edge| edge.state.may_need_settling),
        };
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
            let shared = first.val().filter(|val| {
                ty.tag().is_some() && slots().all(|slot| slot.val().is_some_and(|other| other.payload == val.payload))
            });
            let mut new_val =
                || shared.map_or_else(|| self.parameters_for(block, ty), |val| Val { ty, constant: None, ..val });
            let slot = if slots().all(|slot| owner(slot).is_some()) {
                let mut owners = slots().filter(|slot| !slot.ty().is(types::UNCOUNTED)).filter_map(owner);
                let common = owners.next().filter(|&first| owners.all(|other| other == first));
                Slot::Virtual(new_val().borrowed_from(common.unwrap_or(Owner::Itself)))
            } else if shared.is_some()
                || ty.tag().is_some() && ty.is(types::NUMBER) && slots().all(|slot| slot.val().is_some())
            {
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

    pub(super) fn parameters_for(&mut self, block: Block, ty: Type) -> Val {
        let payload = self.parameter(block, payload_type(ty));
        Val { ty, payload, tag: ty.tag().is_none().then(|| self.parameter(block, I8)), constant: None }
    }

    pub(super) fn add_arguments(&mut self, register: u32, ty: Type, arguments: &mut Vec<ir::Value>) {
        let val = self.register_val(register);
        arguments.push(if ty.is(types::FLOAT) { val.payload } else { self.bits_of(val) });
        arguments.extend(ty.tag().is_none().then(|| self.tag_of(val)));
    }
}
