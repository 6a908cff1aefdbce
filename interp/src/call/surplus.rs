//! Arguments beyond a function's parameters, where it has no local for them.
//!
//! Only traces show those, and few calls pass any. So the request holds them, and other frames pay nothing.

use std::ops::Range;

use howdah_value::Value;

use crate::{FrameFlags, FramePtr, Status, Vm};

/// The surplus arguments of each frame that has [`FrameFlags::HAS_SURPLUS`]. Fibers interleave them.
#[derive(Default)]
pub(crate) struct Surplus(Vec<(FramePtr, Value)>);

/// Where a frame's arguments are.
#[inline(always)]
fn run_of(kept: &[(FramePtr, Value)], frame: FramePtr) -> Range<usize> {
    let end = kept.iter().rposition(|entry| entry.0 == frame).map_or(0, |last| last + 1);
    kept[..end].iter().rposition(|entry| entry.0 != frame).map_or(0, |other| other + 1)..end
}

impl Vm {
    /// Moves the surplus out of a frame that is about to be entered.
    #[inline]
    pub(super) fn keep_surplus(&mut self, frame: FramePtr) {
        // SAFETY: those arguments are live, and entering overwrites their registers.
        let take = |index| unsafe { Value::read(frame.local(index)) };
        self.give_surplus(frame, (frame.func.param_count..frame.argument_count).map(take));
    }

    #[inline(always)]
    pub(crate) fn give_surplus(&mut self, frame: FramePtr, arguments: impl Iterator<Item = Value>) {
        self.request.surplus.0.extend(arguments.map(|argument| (frame, argument)));
        frame.set_flags(frame.flags | FrameFlags::HAS_SURPLUS);
    }

    /// Releases the surplus of a frame that has ended, if it has any.
    #[inline]
    pub(crate) fn release_surplus(&mut self, frame: FramePtr) {
        if frame.flags.contains(FrameFlags::HAS_SURPLUS) {
            frame.set_flags(frame.flags - FrameFlags::HAS_SURPLUS);
            let kept = &mut self.request.surplus.0;
            match run_of(kept, frame) {
                run if run.end == kept.len() => kept.truncate(run.start),
                run => drop(kept.drain(run)),
            }
        }
    }

    pub(crate) fn surplus_of(&self, frame: FramePtr) -> impl Iterator<Item = &Value> {
        let kept = if frame.flags.contains(FrameFlags::HAS_SURPLUS) { &self.request.surplus.0[..] } else { &[] };
        kept[run_of(kept, frame)].iter().map(|entry| &entry.1)
    }

    /// Runs a frame in machine code, which knows nothing of a surplus.
    ///
    /// # Safety
    /// The code must have been compiled to take the frame as it is.
    pub(crate) unsafe fn run_machine_code(&mut self, entry: crate::Entry, frame: FramePtr) -> Status {
        // SAFETY: as the caller promises.
        let status = unsafe { entry(self, frame) };
        if status == Status::Returned {
            self.release_surplus(frame);
        }
        status
    }
}

/// Takes a call's surplus, and makes the call again without it.
pub extern "C" fn call_without_surplus(vm: &mut Vm, frame: FramePtr) -> Status {
    vm.keep_surplus(frame);
    frame.link(frame.caller, frame.func.param_count, frame.flags);
    // SAFETY: the frame has its header and arguments.
    unsafe { vm.run_machine_code(frame.func.entry.get(), frame) }
}
