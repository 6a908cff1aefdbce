//! Generators. A suspended one keeps its frame's live registers on the heap; resuming moves them back onto the stack,
//! so that its calls and its machine code are like any other function's.

mod delegation;
mod instructions;
mod methods;
mod saved;

pub(crate) use delegation::Delegation;
use howdah_bytecode::{FunctionFlags, HEADER_REGISTERS, HandlerKind};
use howdah_value::{Array, NativeState, Object, Ref, Result, Throw, Tracer, Value};
pub(crate) use instructions::{create, delegate, finish, next_element, suspend};
pub use methods::GeneratorProgress;
use saved::Saved;

use crate::FramePtr;
use crate::at::{At, threw};
use crate::class::{Class, ClassFlags};
use crate::traversal::{Element, Wanted};
use crate::{Code, FrameFlags, Func, Instr, Status, Unwind, Vm};
use howdah_value::heap;

/// The first register that a suspended generator keeps: `$this`.
const FIRST_KEPT: u32 = HEADER_REGISTERS - 1;

/// What to keep of a frame that is suspended at one instruction.
pub(crate) struct SavePlan {
    end: u32,
    /// The temporaries below `end` that hold no value. Some are part of a call's header, so their payloads are kept.
    dead: Box<[u32]>,
    /// Whether a `finally` block would have to run if the generator were destroyed here.
    has_finally: bool,
}

impl SavePlan {
    pub(crate) fn at(code: &Code, pc: u32) -> Self {
        let (live, first) = (code.surviving_temps(pc), code.body().first_temp());
        let end = live.last().map_or(first, |last| last + 1);
        let mut handlers = code.body().handlers.iter();
        let has_finally =
            handlers.any(|handler| handler.kind == HandlerKind::Finally && (handler.start..handler.end).contains(&pc));
        Self { end, dead: (first..end).filter(|register| !live.contains(register)).collect(), has_finally }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Fresh,
    Suspended,
    Running,
    #[default]
    Finished,
}

/// The state of a `Generator`.
#[derive(Default)]
pub struct Generator {
    phase: Phase,
    /// Whether it has gone past its first `yield`.
    has_advanced: bool,
    is_abandoned: bool,
    /// Set from its first `yield from` on, after which only `delegate` tells whose element is current.
    has_delegated: bool,
    /// Whether it reached `yield from` on behalf of another generator. Its own next step then stays at the element.
    is_behind: bool,
    func: Option<&'static Func>,
    /// The instruction at which it is suspended.
    pc: Option<&'static Instr>,
    argument_count: u32,
    /// What `yield from` is passing on: an array or an iterator, and the position in it.
    delegate: Option<(Value, u32)>,
    /// The generators below it in a chain of `yield from`, as last seen, outermost first.
    chain: Vec<Object>,
    /// Empty unless it is suspended.
    registers: Saved,
    other_variables: Option<Array>,
    /// The arguments beyond its parameters, which live until it finishes.
    surplus: Option<Array>,
    value: Value,
    key: Value,
    next_key: i64,
    result: Option<Value>,
}

/// Where machine code finds a generator's state.
pub mod layout {
    use std::cell::RefCell;
    use std::mem::offset_of;

    use super::{Generator, Phase};

    /// From where an object's properties would be to the state, which the other offsets are in.
    pub fn state() -> usize {
        let cell = RefCell::new(Generator::default());
        cell.as_ptr() as usize - std::ptr::from_ref(&cell) as usize
    }

    pub const PHASE: usize = offset_of!(Generator, phase);
    pub const SUSPENDED: u8 = Phase::Suspended as u8;
    pub const PC: usize = offset_of!(Generator, pc);
    pub const SAVED: usize = offset_of!(Generator, registers.start);
    pub const SAVED_LEN: usize = offset_of!(Generator, registers.len);
    pub const VALUE: usize = offset_of!(Generator, value);
    pub const KEY: usize = offset_of!(Generator, key);
    pub const NEXT_KEY: usize = offset_of!(Generator, next_key);
    /// A `bool`.
    pub const HAS_DELEGATED: usize = offset_of!(Generator, has_delegated);
}

impl NativeState for Generator {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        let delegate = self.delegate.as_ref().map(|delegate| &delegate.0);
        self.registers
            .iter()
            .chain([&self.value, &self.key])
            .chain(&self.result)
            .chain(delegate)
            .for_each(|value| tracer.value(value));
        self.chain.iter().for_each(|inner| tracer.object(inner));
        self.other_variables.iter().chain(&self.surplus).for_each(|values| tracer.array(values));
    }
}

/// Releases in PHP's order.
impl Drop for Generator {
    fn drop(&mut self) {
        self.chain.clear();
        let delegate = self.delegate.take().map(|delegate| delegate.0);
        let arrays = [self.other_variables.take(), self.surplus.take()].into_iter().flatten().map(Value::from);
        let element = [self.value.take(), self.key.take()];
        heap::drop_in_turn(delegate.into_iter().chain(self.registers.drain()).chain(arrays).chain(element));
    }
}

/// A generator's state. The borrow must end before PHP code runs.
#[inline(always)]
fn state<'a>(generator: &Object) -> &'a mut Generator {
    debug_assert!(Class::of(generator).flags.contains(ClassFlags::GENERATOR));
    // SAFETY: `Generator` is final and has no properties, so its state is where they would be. Each caller has checked
    // the class, and this module never holds two borrows of the state.
    unsafe { &mut *(*generator.slots_ptr().cast::<std::cell::RefCell<Generator>>()).as_ptr() }
}

impl Generator {
    /// Rebuilds the frame, where the stack has room for it.
    #[inline(always)]
    fn move_to_stack(&mut self, frame: FramePtr, func: &'static Func, caller: Option<FramePtr>) {
        frame.begin(func, Value::UNDEF);
        frame.link(caller, self.argument_count, FrameFlags::FROM_NATIVE | FrameFlags::GENERATOR);
        // SAFETY: the stack has room, and the generator gives its registers up.
        unsafe { self.registers.move_out(frame.register(FIRST_KEPT)) }
    }
}

impl Instr {
    /// The machine code that goes on after a `Yield` whose result is unused.
    #[inline(always)]
    fn resumption(&self) -> Option<crate::Entry> {
        // SAFETY: an instruction that suspends keeps such an entry or zero in `data`.
        unsafe { std::mem::transmute(self.data.get()) }
    }
}

/// What a generator is resumed with.
enum Input {
    Send(Value),
    /// An exception, or its own destruction, is pending.
    Unwind,
    /// The generator that it delegates to has ended without a result.
    Abort,
}

/// Moves a frame into its generator.
#[inline(always)]
fn save(vm: &mut Vm, at: At, generator: &Object, phase: Phase) {
    // SAFETY: linking gives each instruction that suspends its plan.
    let plan = unsafe { at.keyed::<SavePlan>().unwrap_unchecked() };
    let (frame, state) = (at.frame, state(generator));
    if frame.flags.contains(FrameFlags::HAS_SCOPE) {
        state.other_variables = Some(vm.detach_from_scope(frame));
    }

    // SAFETY: the generator was made with room for the whole frame. With the dead registers made opaque, each one is
    // a value; the frame is left, so they move.
    unsafe {
        plan.dead
            .iter()
            .for_each(|&dead| Value::opaque((*frame.register(dead)).payload() as usize).write(frame.register(dead)));
        state.registers.move_in(frame.register(FIRST_KEPT), (plan.end - FIRST_KEPT) as usize);
        state.pc = Some(&*at.ip);
    }
    state.phase = phase;
    generator.set_needs_destructor(plan.has_finally);
}

/// The generator whose frame is running.
#[inline(always)]
fn running<'a>(vm: &Vm) -> &'a Object {
    // SAFETY: only `run_generator` changes the field, and it puts it back before the frame goes on.
    unsafe { &*std::ptr::from_ref(vm.request.generator.as_ref().expect("a generator is running")) }
}

impl Vm {
    /// Notes that the running generator's frame is about to be popped.
    pub(crate) fn mark_generator_finished(&mut self, frame: FramePtr) {
        let generator = running(self);
        generator.set_needs_destructor(false);
        state(generator).phase = Phase::Finished;
        if let Some(surplus) = state(generator).surplus.take() {
            self.give_surplus(frame, surplus.values().cloned());
        }
    }

    /// Runs a suspended generator's own frame until it is suspended again or finishes.
    #[inline(always)]
    fn run_generator(&mut self, generator: &Object, input: Input) -> Result {
        let func = state(generator).func.expect("a suspended generator has a frame");
        // This can run a destructor that resumes the generator, so its place is read afterwards.
        let frame = self.next_frame(func.code().map_or(0, |code| code.registers as usize))?;
        let state = state(generator);
        let (Phase::Fresh | Phase::Suspended, Some(pc)) = (state.phase, state.pc) else { return Ok(()) };
        let is_fresh = std::mem::replace(&mut state.phase, Phase::Running) == Phase::Fresh;
        state.move_to_stack(frame, func, self.frame);
        if let Some(variables) = state.other_variables.take() {
            self.restore_scope(frame, variables);
        }

        let (caller, outer) = (self.frame, self.request.generator.replace(generator.clone()));
        let at = At { frame, ip: pc };
        at.make_current(self);
        let next = match input {
            Input::Send(_) if is_fresh || at.a.is_none() => at.next(),
            Input::Send(value) => at.put(self, value, at.next()),
            Input::Unwind => threw(Throw),
            Input::Abort => threw(
                self.error("ClosedGeneratorException", "Generator yielded from aborted, no return value available"),
            ),
        };
        let status = if next == threw(Throw) { Status::Unwind } else { self.continue_at(At { frame, ip: next }) };
        let outcome = if status == Status::Returned { Ok(()) } else { self.execute(frame, status) };
        (self.frame, self.request.generator) = (caller, outer);
        self.settle().and(outcome)
    }

    /// Runs a generator to its next element, or its end.
    #[inline(always)]
    fn resume(&mut self, generator: &Object, input: Input) -> Result {
        match state(generator).phase {
            Phase::Running => return Err(self.already_running()),
            Phase::Finished => return if let Input::Unwind = input { Err(Throw) } else { Ok(()) },
            Phase::Suspended => state(generator).has_advanced = true,
            Phase::Fresh => {}
        }
        if state(generator).delegate.is_some() {
            return self.resume_chain(generator, input, false);
        }
        self.run_generator(generator, input)?;
        if state(generator).delegate.is_none() {
            Ok(())
        } else {
            self.resume_chain(generator, Input::Send(Value::NULL), true)
        }
    }

    #[cold]
    fn already_running(&mut self) -> Throw {
        self.error("Error", "Cannot resume an already running generator")
    }

    /// Looks at the current element of a generator that has started, unless it has finished.
    #[inline(always)]
    fn with_element<T>(&mut self, generator: &Object, look: impl FnOnce(&mut Generator) -> T) -> Result<Option<T>> {
        if state(generator).delegate.is_some() {
            return Ok(self.element_holder(generator)?.map(|holder| look(state(&holder))));
        }
        Ok((state(generator).phase != Phase::Finished).then(|| look(state(generator))))
    }

    /// Runs a generator up to its first element, if it has not started.
    #[inline]
    fn start_generator(&mut self, generator: &Object) -> Result {
        if state(generator).phase == Phase::Fresh { self.generator_resume(generator, Value::NULL) } else { Ok(()) }
    }

    #[inline(never)]
    fn generator_resume(&mut self, generator: &Object, value: Value) -> Result {
        self.resume(generator, Input::Send(value))
    }

    /// Resumes a generator with null: straight into machine code if it is at a plain `yield` whose result is unused.
    #[inline(always)]
    fn step_generator(&mut self, generator: &Object) -> Result {
        let state = state(generator);
        let frame = FramePtr::at(self.frame.map_or(self.stack.base(), FramePtr::end));
        let is_plain = state.phase == Phase::Suspended && state.delegate.is_none() && state.other_variables.is_none();
        let has_room = frame.register(state.registers.capacity() as u32) <= self.stack_limit
            && !self.is_too_deep_for_machine_code();
        let Some((func, entry)) = state
            .func
            .zip(state.pc.and_then(Instr::resumption))
            .filter(|_| is_plain && has_room && heap::attention() == 0)
        else {
            return self.generator_resume(generator, Value::NULL);
        };
        (state.phase, state.has_advanced) = (Phase::Running, true);
        let (caller, outer) = (self.frame, self.request.generator.replace(generator.clone()));
        state.move_to_stack(frame, func, caller);
        // SAFETY: the code was compiled to start after that `yield`.
        let status = unsafe { entry(self, frame) };
        let outcome = if status == Status::Returned { Ok(()) } else { self.execute(frame, status) };
        (self.frame, self.request.generator) = (caller, outer);
        self.settle().and(outcome)?;
        if self::state(generator).delegate.is_some() {
            self.resume_chain(generator, Input::Send(Value::NULL), true)
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_generator_loop(&mut self, generator: &Object, by_reference: bool) -> Result {
        let yields_references =
            state(generator).func.is_some_and(|func| func.flags.contains(FunctionFlags::RETURNS_REFERENCE));
        if state(generator).phase == Phase::Finished {
            Err(self.error("Exception", "Cannot traverse an already closed generator"))
        } else if by_reference && !yields_references {
            Err(self.error(
                "Exception",
                "You can only iterate a generator by-reference if it declared that it yields by-reference",
            ))
        } else {
            Ok(())
        }
    }

    /// A generator's current element, or if the loop has `started`, its next.
    #[inline]
    pub(crate) fn advance_generator(
        &mut self,
        generator: &Object,
        started: bool,
        wanted: Wanted,
    ) -> Result<Option<Element>> {
        if started || state(generator).phase == Phase::Fresh {
            self.generator_resume(generator, Value::NULL)?;
        }
        self.with_element(generator, |state| {
            (
                if wanted.reference {
                    Ref::clone(&state.value.make_reference()).into()
                } else {
                    state.value.clone_unref()
                },
                state.key.clone(),
            )
        })
    }

    /// Runs the `finally` blocks of a generator that is being destroyed.
    pub(crate) fn abandon_generator(&mut self, generator: &Object) -> Result {
        // One that a suspended fiber is in the middle of goes when that fiber does.
        if state(generator).phase != Phase::Suspended || state(&delegation::leaf(generator)).phase == Phase::Running {
            return Ok(());
        }
        (state(generator).is_abandoned, state(generator).delegate) = (true, None);
        state(generator).chain.clear();
        self.settle()?;
        self.request.unwind = Some(Unwind::Abandon);
        let outcome = self.run_generator(generator, Input::Unwind);
        if self.request.unwind.take_if(|unwind| matches!(unwind, Unwind::Abandon)).is_some() { Ok(()) } else { outcome }
    }
}
