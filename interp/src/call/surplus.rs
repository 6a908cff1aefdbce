//! Arguments beyond a function's parameters, where it has no local for them.
//!
//! Only traces show those, and few calls pass any. So the request holds them, and other frames pay nothing.

use howdah_value::Value;
use smallvec::SmallVec;

use crate::{FrameFlags, FramePtr, Status, Vm};

/// The surplus arguments of each frame that has [`FrameFlags::HAS_SURPLUS`]. Fibers interleave them.
#[derive(Default)]
pub(crate) struct Surplus(Vec<(FramePtr, SmallVec<[Value; 2]>)>);

impl Vm {
    /// Moves the surplus out of a frame that is about to be entered.
    pub(super) fn keep_surplus(&mut self, frame: FramePtr) {
        // SAFETY: those arguments are live, and entering overwrites their registers.
        let take = |index| unsafe { Value::read(frame.local(index)) };
        let kept = &mut self.request.surplus.0;
        // It is filled and dropped in place, since moving it would stall behind the stores that filled it.
        kept.push((frame, SmallVec::new()));
        if let Some((_, values)) = kept.last_mut() {
            (frame.func.param_count..frame.argument_count).for_each(|index| values.push(take(index)));
        }
        frame.set_flags(frame.flags | FrameFlags::HAS_SURPLUS);
    }

    /// Releases the surplus of a frame that has ended, if it has any.
    #[inline]
    pub(crate) fn release_surplus(&mut self, frame: FramePtr) {
        if frame.flags.contains(FrameFlags::HAS_SURPLUS) {
            frame.set_flags(frame.flags - FrameFlags::HAS_SURPLUS);
            let kept = &mut self.request.surplus.0;
            match kept.iter().rposition(|entry| entry.0 == frame) {
                Some(index) if index + 1 == kept.len() => kept.truncate(index),
                index => drop(index.map(|index| kept.remove(index))),
            }
        }
    }

    pub(crate) fn surplus_of(&self, frame: FramePtr) -> &[Value] {
        let kept = frame.flags.contains(FrameFlags::HAS_SURPLUS).then_some(&self.request.surplus.0);
        kept.and_then(|kept| kept.iter().rfind(|entry| entry.0 == frame)).map_or(&[], |entry| &entry.1)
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
