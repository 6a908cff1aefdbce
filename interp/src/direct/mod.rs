//! Calls of native functions that have no frame: those through a direct entry, those that native code makes, and those
//! that fold constants.
//!
//! The body of such a call gets a [`DirectCall`] as its context. Most bodies never use it. The first use that could look
//! at a frame has the frames written after all, and a call from machine code then returns to the interpreter.

mod host;

use std::cell::Cell;
use std::mem::offset_of;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{self, NonNull};

use howdah_bytecode::FunctionFlags;
use howdah_ext_api::abi::{Direct, Outcome, RawValue};
use howdah_ext_api::linked::{Context, thunk};
use howdah_value::{Str, Tag, Throw, Value};

use crate::loadable::edge;
use crate::{FrameFlags, FramePtr, Func, FuncKind, Request, TypeCheck, Vm};

/// A function whose calls have needed their frames this often is given one from the start.
const MAX_FRAME_DEMANDS: u8 = 8;
/// A folded string is kept for the life of the machine, so it may be no longer than this.
const MAX_FOLDED_LENGTH: usize = 256;

/// What a call has asked of the machine so far.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
enum Phase {
    #[allow(dead_code, reason = "only machine code makes one")]
    Frameless = 0,
    Framed,
    /// Native code made the call, and `code` points to its [`Postponed`] frame.
    Postponed,
    Folding,
    /// It needed the machine, so its result is not a constant.
    Unfoldable,
}

/// The context of a call that has no frame. Machine code builds it on the native stack.
#[repr(C)]
pub struct DirectCall {
    /// Which of the code's calls this is.
    site: u32,
    phase: Cell<Phase>,
    vm: NonNull<Vm>,
    /// The callee's frame. For machine code, its outermost one until the frames are written.
    frame: Cell<Option<FramePtr>>,
    /// The code's record, which only the JIT understands.
    code: usize,
}

/// What a frame would hold.
struct Postponed<'a> {
    func: &'static Func,
    this: &'a Value,
    arguments: &'a [Value],
}

impl Postponed<'_> {
    /// # Safety
    /// The stack must have room for the frame there.
    unsafe fn write(&self, frame: FramePtr, caller: Option<FramePtr>) -> FramePtr {
        frame.begin(self.func, self.this.clone());
        // SAFETY: as the caller promises.
        self.arguments
            .iter()
            .zip(0..)
            .for_each(|(argument, index)| unsafe { argument.clone().write(frame.local(index)) });
        frame.link(caller, self.arguments.len() as u32, FrameFlags::FROM_NATIVE);
        frame
    }
}

impl DirectCall {
    /// 32 bits, followed by the 32 of [`DirectCall::PHASE`].
    pub const SITE: usize = offset_of!(Self, site);
    /// Zero for as long as there is no frame.
    pub const PHASE: usize = offset_of!(Self, phase);
    pub const VM: usize = offset_of!(Self, vm);
    pub const FRAME: usize = offset_of!(Self, frame);
    pub const CODE: usize = offset_of!(Self, code);

    /// The word that follows a call's address in a `&mut Context`.
    pub fn vtable() -> usize {
        // SAFETY: a pointer to a trait object is two words.
        let [data, vtable]: [usize; 2] = unsafe { std::mem::transmute(ptr::null_mut::<Self>() as *mut Context) };
        assert_eq!(data, 0, "the data pointer comes first");
        vtable
    }

    /// The code's record, and which of its calls this is.
    pub fn origin(&self) -> (usize, u32) {
        (self.code, self.site)
    }

    /// The machine, for what looks at no frame.
    #[inline]
    fn frameless(&self) -> NonNull<Vm> {
        if self.phase.get() == Phase::Folding {
            self.phase.set(Phase::Unfoldable);
        }
        self.vm
    }

    /// The machine, with this call's frame as its current one.
    fn framed(&self) -> NonNull<Vm> {
        if let (phase @ (Phase::Frameless | Phase::Postponed), Some(base)) = (self.phase.get(), self.frame.get()) {
            // SAFETY: the caller has lent the machine to this call. Native code has made room for the frame, and keeps
            // what goes in it; and a machine that runs machine code has a JIT.
            let (frame, vm) = unsafe {
                let vm = &mut *self.vm.as_ptr();
                if phase == Phase::Postponed {
                    ((*(self.code as *const Postponed<'_>)).write(base, vm.frame), vm)
                } else {
                    (vm.jit.as_deref().unwrap_unchecked().write_frames(self.code, self.site, base), vm)
                }
            };
            frame.set_pc(ptr::null());
            frame.func.frame_demands.update(|count| count.saturating_add(1));
            vm.frame = Some(frame);
            self.frame.set(Some(frame));
            self.phase.set(Phase::Framed);
        }
        self.frameless()
    }

    /// The request, for what looks at no frame.
    #[inline]
    pub(crate) fn request(&mut self) -> &mut Request {
        // SAFETY: the caller has lent the machine to this call.
        unsafe { &mut self.frameless().as_mut().request }
    }

    pub(crate) fn machine(&mut self) -> &mut Vm {
        // SAFETY: the caller has lent the machine to this call.
        unsafe { self.framed().as_mut() }
    }

    /// The machine, for what has an effect. Nothing may have one while constants are folded.
    fn for_effect(&mut self) -> Result<&mut Vm, Throw> {
        self.framed();
        if self.phase.get() == Phase::Framed { Ok(self.machine()) } else { Err(Throw) }
    }

    /// Ends a call as if it had had a frame all along. Unless it threw, the result is in the frame that comes back.
    ///
    /// # Safety
    /// The words must be what the direct entry returned.
    pub unsafe fn finish(&mut self, payload: u64, rest: u64) -> (&mut Vm, Result<FramePtr, Throw>) {
        // SAFETY: as the caller promises.
        let result =
            edge::result(Outcome(unsafe { howdah_ext_api::abi::Value::from_raw(RawValue::from_words(payload, rest)) }));
        self.framed();
        let (frame, vm) = (self.frame.get().expect("the frames are written"), self.machine());
        let caller = frame.caller;
        frame.release_variables(frame.argument_count.max(frame.func.param_count));
        vm.frame = caller;
        // SAFETY: the header is no longer needed, and its first register takes the result.
        (vm, result.map(|result| unsafe { result.write(frame.register(0)) }).map(|()| frame))
    }
}

impl Func {
    /// Whether its calls tend to need their frames.
    pub fn needs_frame(&self) -> bool {
        self.frame_demands.get() >= MAX_FRAME_DEMANDS
    }

    /// Whether native code can call it with these arguments and no frame.
    #[inline(always)]
    pub(crate) fn is_frameless_for(&self, arguments: &[Value]) -> bool {
        let fits =
            |(argument, check): (&Value, &TypeCheck)| argument.tag() != Tag::Ref && check.accepts_quickly(argument);
        self.flags.intersects(FunctionFlags::PURE | FunctionFlags::FRAMELESS)
            && self.kind.get() == FuncKind::Native
            && (arguments.len(), self.by_reference) == (self.param_count as usize, 0)
            && self.code().is_some_and(|code| arguments.iter().zip(&code.checks[..]).all(fits))
    }

    /// The entry that takes no frame, if it has one.
    pub fn direct_entry(&self) -> Option<Direct> {
        self.unit.builtin?.0.direct_entry(&self.full_name())
    }
}

impl Vm {
    /// Calls a function that [`Func::is_frameless_for`] the arguments.
    #[inline(never)]
    pub(crate) fn call_without_frame(
        &mut self,
        func: &'static Func,
        this: &Value,
        arguments: &[Value],
    ) -> Result<Value, Throw> {
        let (frame, caller) = (self.next_frame(arguments.len())?, self.frame);
        let postponed = Postponed { func, this, arguments };
        let code = ptr::from_ref(&postponed) as usize;
        let mut call =
            DirectCall { site: 0, phase: Phase::Postponed.into(), vm: self.into(), frame: Some(frame).into(), code };
        // SAFETY: a function of the native kind has a body.
        let native = unsafe { func.native.unwrap_unchecked() };
        let result = catch_unwind(AssertUnwindSafe(|| native(&mut call, this, arguments)))
            .unwrap_or_else(|_| Err(thunk::report_panic(&mut call)));
        if call.phase.get() == Phase::Framed {
            frame.release_variables(func.param_count);
            self.frame = caller;
        }
        self.settle().and(result)
    }

    /// The immortal result of a `#[Pure]` function, given a constant for each parameter; unless the call has a complaint.
    pub fn fold(&mut self, func: &Func, arguments: &[Value]) -> Option<Value> {
        let native = func.native.filter(|_| func.flags.contains(FunctionFlags::PURE) && func.scope.is_none())?;
        // In place of an absent argument, `get_class` looks at the frames, and those are not written here.
        (arguments.len() >= func.param_count as usize && !arguments.iter().any(Value::is_undef)).then_some(())?;
        // The interpreter records its frame only when it calls out, so the one on record may be long gone.
        let recorded = self.frame.take();
        let mut call =
            DirectCall { site: 0, phase: Phase::Folding.into(), vm: self.into(), frame: None.into(), code: 0 };
        let result = catch_unwind(AssertUnwindSafe(|| native(&mut call, &Value::UNDEF, arguments)));
        self.frame = recorded;
        if call.phase.get() == Phase::Unfoldable {
            self.request.unwind = None;
            return None;
        }
        match result.ok()?.ok()? {
            result if !result.tag().is_counted() => Some(result),
            result => {
                result.as_str().filter(|text| text.len() <= MAX_FOLDED_LENGTH).map(|text| Str::intern(text).into())
            }
        }
    }
}
