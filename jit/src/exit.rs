//! Leaving machine code for the interpreter.
//!
//! An exit's stub stores only what it holds in machine registers. The [`ExitTable`] supplies the rest.

use std::cell::Cell;
use std::rc::Rc;

use howdah_bytecode::Op;
use howdah_bytecode::op::CallResult;
use howdah_interp::direct::DirectCall;
use howdah_interp::profile::Site;
use howdah_interp::{Entry, FramePtr, Func, Status, Vm};

use crate::Statistics;
use crate::assumption::Assumption;
use crate::exit_table::{Call, Exit, ExitTable};
use crate::tiering::Start;

/// After this many exits at one place, its feedback should show why.
const EXITS_TO_LEARN: u32 = 8;
/// How long a function is observed again before it is recompiled.
const PASSES_TO_RELEARN: u32 = 100;

/// Why machine code is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) enum Reason {
    /// An operand is not what was seen.
    Guard,
    /// The instruction had never run.
    Unreached,
    /// A call's arguments need the general path, or a stack is nearly full.
    Arguments,
    /// A local is not of the type that it had when the loop was compiled.
    LoopEntry,
    /// The instruction with this index has finished, and the heap needs attention.
    Settle(u32),
    /// The same for a loop's instruction that has assigned its value, and is yet to assign its key.
    SettleBeforeKey(u32),
    /// Something in an inlined hook or magic method is not as it was seen.
    Accessor,
    /// A direct call has needed its frame after all.
    Frame,
    /// A loop around the one that the code started in goes round.
    OuterLoop,
    /// The profiler wants a look at the stack.
    Sample,
    /// Time is up, or a signal waits.
    Interrupt,
    Stress,
}

/// A piece of machine code, and what is known about it.
pub(crate) struct Compiled {
    pub(crate) func: &'static Func,
    pub(crate) start: Start,
    pub(crate) entry: Cell<Option<Entry>>,
    pub(crate) table: ExitTable,
    pub(crate) assumptions: Vec<Assumption>,
    /// How many more failures it takes for the code to be replaced. At zero it is stale.
    pub(crate) patience: Cell<u32>,
    /// Whether it is new, and another process may use it.
    pub(crate) is_storable: bool,
    pub(crate) statistics: Rc<Statistics>,
}

impl Compiled {
    /// Makes the machine use this code, or stop doing so.
    pub(crate) fn set_installed(&self, is_installed: bool) {
        let entry = self.entry.get().filter(|_| is_installed);
        match (self.start, self.func.code()) {
            (Start::At(pc), Some(code)) => code.set_machine_code(pc, entry),
            _ => self.func.set_machine_code(entry),
        }
    }

    /// Whether exits for a reason account for most of the failures.
    pub(crate) fn mostly_failed_for(&self, reason: Reason) -> bool {
        let failures =
            |exits: &mut dyn Iterator<Item = &Exit>| exits.map(|exit| u64::from(exit.count.get())).sum::<u64>();
        let mut counted = self.table.exits.iter().filter(|exit| {
            !matches!(
                exit.reason,
                Reason::Settle(_)
                    | Reason::SettleBeforeKey(_)
                    | Reason::OuterLoop
                    | Reason::Sample
                    | Reason::Interrupt
                    | Reason::Stress
            )
        });
        2 * failures(&mut self.table.exits.iter().filter(|exit| exit.reason == reason)) > failures(&mut counted)
    }

    fn note_failure(&self) {
        if self.patience.replace(self.patience.get().saturating_sub(1)) == 1 {
            self.set_installed(false);
            // One failed guard hides those after it, so the whole function is looked at again.
            self.func
                .code()
                .inspect(|code| code.observe_all_again())
                .inspect(|code| code.consult_after(self.start.pc(), PASSES_TO_RELEARN));
        }
    }
}

/// Completes the frames and hands them to the interpreter.
///
/// # Safety
/// Only the stub of that exit may call this, with the code's outermost frame.
pub(crate) unsafe extern "C" fn leave(vm: &mut Vm, root: FramePtr, compiled: &Compiled, index: usize) -> Status {
    let exit = &compiled.table.exits[index];
    // SAFETY: as the caller promises.
    let frame = unsafe { compiled.table.write_frames(exit, root) };
    let code = frame.func.code().expect("a compiled function is linked");
    exit.count.set(exit.count.get().saturating_add(1));
    compiled
        .statistics
        .count_exit(exit.reason, code.body().code.get(exit.pc as usize).map_or(Op::Call, |instruction| instruction.op));

    match exit.reason {
        Reason::Settle(finished) => return vm.settle_and_exit_to(frame, finished, exit.pc),
        Reason::SettleBeforeKey(pc) => return vm.settle_and_assign_key(frame, pc, exit.pc),
        Reason::OuterLoop => return vm.hand_over(frame, exit.pc),
        Reason::Interrupt | Reason::Stress => {}
        Reason::Sample => vm.sample(Some(frame)),
        Reason::Arguments => {
            // Deep recursion is no fault of the code's.
            if !vm.is_too_deep_for_machine_code() {
                compiled.note_failure();
            }
            return vm.decline_call(frame);
        }
        Reason::LoopEntry | Reason::Frame | Reason::Accessor => compiled.note_failure(),
        Reason::Guard | Reason::Unreached => {
            let site: Option<&Site> = code.profile.sites().map(|sites| &sites[exit.pc as usize]);
            if exit.count.get() <= EXITS_TO_LEARN {
                code.observe_again(exit.pc);
            }
            if let Some(site) =
                site.filter(|site| exit.count.get() == EXITS_TO_LEARN && Some(site.generation.get()) == exit.generation)
            {
                site.is_unpredictable.set(true);
            }
            compiled.note_failure();
        }
    }
    vm.exit_to(frame, exit.pc)
}

/// Ends a direct call that machine code cannot go on from, and hands its caller to the interpreter.
///
/// # Safety
/// The words must be what that call's entry returned.
pub(crate) unsafe extern "C" fn finish_direct(call: &mut DirectCall, payload: u64, rest: u64) -> Status {
    let (code, site) = call.origin();
    // SAFETY: machine code stores its own record, which is kept for as long as the machine.
    let compiled = unsafe { &*(code as *const Compiled) };
    let exit = &compiled.table.exits[site as usize];
    let &Call { pc, func: callee, .. } = compiled.table.calls(exit).last().expect("the direct call is the innermost");
    // SAFETY: as the caller promises.
    let (vm, returned) = unsafe { call.finish(payload, rest) };
    compiled.statistics.count_exit(exit.reason, Op::Call);
    if callee.needs_frame() {
        compiled.note_failure();
    }
    let (Ok(returned), Some(caller)) = (returned, vm.frames().next()) else { return Status::Unwind };
    let instruction = &caller.func.code().expect("a compiled function is linked").body().code[pc as usize];
    if matches!(CallResult::ALL[usize::from(instruction.x)], CallResult::Discard | CallResult::Void) {
        // SAFETY: the result is in the first register of the frame that has returned.
        drop(std::mem::take(unsafe { returned.register_mut(0) }));
    }
    vm.settle_and_exit_to(caller, pc, exit.pc)
}
