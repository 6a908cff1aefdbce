//! Unwinding: releasing what is live, and finding a handler.

use howdah_bytecode::op::{FINALLY_ABANDON, FINALLY_THROW};
use howdah_bytecode::{Handler, HandlerKind, Instruction, Op};
use howdah_value::{Result, Throw, Value};
use smallvec::SmallVec;

use crate::{Code, FrameFlags, FramePtr, Unwind, Vm};

impl Code {
    /// The temporaries that stay live while an instruction throws or is suspended, in rising order.
    pub fn surviving_temps(&self, pc: u32) -> SmallVec<[u32; 8]> {
        let mut consumed = SmallVec::<[u32; 8]>::new();
        howdah_bytecode::consumed_temps(self.body().group(pc), |register| consumed.push(register));
        let live = self.live_temps().before(pc).unwrap_or_default();
        if live.len() == consumed.len() {
            SmallVec::new()
        } else {
            live.iter().copied().filter(|register| !consumed.contains(register)).collect()
        }
    }
}

impl FramePtr {
    /// The instruction that the frame has reached, unless it is native.
    pub fn instruction(self) -> Option<&'static Instruction> {
        let code = self.code();
        code.index_of(self.pc).map(|pc| &code.body().code[pc as usize])
    }

    /// An object whose constructor did not finish gets no destructor.
    fn cancel_constructions(self, pc: u32, temps: &[u32]) {
        // SAFETY: the temporaries are live.
        let object =
            |register: u32| unsafe { &*self.register(register) }.as_object().filter(|object| object.needs_destructor());
        for (register, object) in temps.iter().filter_map(|&register| Some((register, object(register)?))) {
            let mut earlier = self.code().body().code[..pc as usize].iter().rev();
            let is_made_here =
                |instruction: &Instruction| instruction.op == Op::New && instruction.a.index() == register;
            let is_constructed = |instruction: &Instruction| {
                matches!(instruction.op, Op::Call | Op::CallPacked) && instruction.a.index() == register + 1
            };
            if earlier
                .find(|instruction| is_made_here(instruction) || is_constructed(instruction))
                .is_some_and(is_made_here)
            {
                object.set_needs_destructor(false);
            }
        }
    }
}

impl Vm {
    /// Unwinds from the current frame. Returns the frame of a handler, with its `pc` set; or fails once `base` is gone.
    #[inline(never)]
    pub(crate) fn unwind(&mut self, base: FramePtr) -> Result<FramePtr> {
        loop {
            let frame = self.current_frame();
            if self.find_handler(frame) {
                return Ok(frame);
            }
            if frame.flags.contains(FrameFlags::GENERATOR) {
                self.mark_generator_finished(frame);
            }
            self.observe_unwinding(frame);
            self.pop_frame(frame);
            if frame == base {
                return Err(Throw);
            }
            // What a destructor throws is now the pending exception.
            _ = self.settle();
        }
    }

    /// Releases the frame's temporaries down to those of the first handler that applies, and points its `pc` there.
    fn find_handler(&mut self, frame: FramePtr) -> bool {
        let code = frame.code();
        let pc = code.index_of(frame.pc).expect("a frame that throws has begun");
        let mut temps = code.surviving_temps(pc);
        frame.cancel_constructions(pc, &temps);
        let mut release_from = |vm: &mut Self, first: u32| {
            let kept = temps.partition_point(|&register| register < first);
            // Null takes their place, since a builtin that a destructor calls may look through the frame's loops.
            // SAFETY: the temporaries are live, and leave the list.
            temps.drain(kept..).for_each(|register| drop(unsafe { (*frame.register(register)).take() }));
            _ = vm.settle();
        };
        for handler in code.body().handlers.iter().filter(|handler| (handler.start..handler.end).contains(&pc)) {
            // SAFETY: these two kinds of handler cover code where their register is live.
            let own = || unsafe { &mut *frame.register(handler.register) };
            let pending_exception = || {
                // SAFETY: a `finally` block's state follows its pending value.
                let state = unsafe { &*frame.register(handler.register + 1) };
                (state.as_int() == Some(FINALLY_THROW)).then(|| own().take().into_object())?
            };
            match (handler.kind, &self.request.unwind) {
                (HandlerKind::Silence, _) => self.restore_error_level(own()),
                (HandlerKind::InFinally, Some(Unwind::Exception(new))) => {
                    if let Some(previous) = pending_exception() {
                        self.chain_exception(&new.clone(), previous);
                    }
                }
                // An abandoned block that has run to its end lets the exception around it go on.
                (HandlerKind::InFinally, Some(Unwind::Abandon))
                    if code.body().code[pc as usize].op == Op::EndFinally =>
                {
                    self.request.unwind = Some(pending_exception().map_or(Unwind::Abandon, Unwind::Exception));
                }
                (HandlerKind::Catch, Some(Unwind::Exception(_)))
                | (HandlerKind::Finally, Some(Unwind::Exception(_) | Unwind::Abandon)) => {
                    release_from(self, handler.register);
                    if self.enter_handler(frame, handler) {
                        return true;
                    }
                }
                _ => {}
            }
        }
        release_from(self, 0);
        false
    }

    /// Hands what is pending to a `catch` or `finally`, unless a destructor has just made it an `exit` or a fatal error.
    fn enter_handler(&mut self, frame: FramePtr, handler: &Handler) -> bool {
        let (pending, state) = match self.request.unwind.take() {
            Some(Unwind::Exception(exception)) => (exception.into(), FINALLY_THROW),
            Some(Unwind::Abandon) => (Value::NULL, FINALLY_ABANDON),
            other => {
                self.request.unwind = other;
                return false;
            }
        };
        // SAFETY: the handler's registers were just released, or were not live.
        unsafe {
            pending.write(frame.register(handler.register));
            if handler.kind == HandlerKind::Finally {
                Value::int(state).write(frame.register(handler.register + 1));
            }
        }
        frame.set_pc(frame.code().instr(handler.target));
        true
    }
}
