//! Fibers. Each has a native stack and a stack of frames, so it can be suspended below any builtin or machine code.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::{io, mem, ptr};

use corosensei::stack::{DefaultStack, Stack as _};
use corosensei::{Coroutine, CoroutineResult, Yielder};
use howdah_bytecode::{HEADER_REGISTERS, Op};
use howdah_value::heap::Charge;
use howdah_value::{Array, NativeState, Object, Result, Throw, Tracer, Value, cat};

use crate::frame::Stack;
use crate::generator::Delegation;
use crate::lifecycle::{cancel_destructors, live_objects};
use crate::limits::{NATIVE_RESERVE, NativeStack};
use crate::property::Guards;
use crate::{FrameFlags, FramePtr, Target, Unwind, Vm, parse_quantity};

const DEFAULT_NATIVE_STACK: usize = 2 << 20;
const SMALLEST_NATIVE_STACK: usize = 128 << 10;
/// The least `fiber.stack_size` that PHP takes.
const SMALLEST_SETTING: usize = 8 << 10;
/// The least that a fiber's stacks count for under `memory_limit`. A suspended one counts for its frames if that is more.
const CHARGE: usize = 16 << 10;

/// Where a fiber is in its life.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum FiberPhase {
    #[default]
    Fresh,
    /// It is running, or has resumed another fiber.
    Active,
    Suspended,
    Returned,
    Threw,
    /// A fatal error ended it.
    Failed,
}

/// The state of a `Fiber`.
#[derive(Default)]
pub struct Fiber {
    pub phase: FiberPhase,
    /// What it is to call, until it starts.
    pub target: Option<Target>,
    /// That as the script gave it, until the fiber ends.
    pub callback: Value,
    pub result: Value,
    is_abandoned: bool,
    /// Present while it is suspended.
    strand: Option<Box<Strand>>,
}

impl NativeState for Fiber {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.value(&self.result);
        tracer.value(&self.callback);
        self.target.iter().for_each(|target| tracer.value(&target.this));
        if let Some(strand) = &self.strand {
            let (target, arguments) = &*strand.call.borrow();
            tracer.value(&target.this);
            tracer.array(arguments);
            strand.surroundings.generator.iter().for_each(|generator| tracer.object(generator));
            trace_frames(strand.surroundings.frame, tracer);
        }
    }
}

/// Shows the collector what a suspended fiber's frames certainly own. What is left out is merely kept alive.
fn trace_frames(innermost: Option<FramePtr>, tracer: &mut Tracer<'_>) {
    let mut is_at_call = false;
    for frame in innermost.into_iter().flat_map(FramePtr::chain) {
        let code = frame.code();
        let is_native = frame.func.native.is_some();
        let locals = HEADER_REGISTERS + if is_native { frame.argument_count } else { code.local_count };
        // In the middle of any other instruction, a temporary may have been released already.
        let temps = code.index_of(frame.pc).filter(|_| is_at_call).map(|pc| code.surviving_temps(pc));
        for register in (HEADER_REGISTERS - 1..locals).chain(temps.unwrap_or_default()) {
            // SAFETY: `$this`, the locals and those temporaries are live, and each has a count of its own.
            tracer.value(unsafe { &*frame.register(register) });
        }
        let call =
            frame.caller.and_then(FramePtr::instruction).filter(|_| !frame.flags.contains(FrameFlags::FROM_NATIVE));
        is_at_call = call.is_some_and(|call| matches!(call.op, Op::Call | Op::CallPacked));
    }
}

/// What passes at a switch. The machine goes along, since the other side changes it.
type Transfer = (*mut Vm, Result<Value>);

/// A started fiber's stacks.
struct Strand {
    coroutine: Abandonable,
    surroundings: Surroundings,
    /// What it was started with, where the collector can see it. The coroutine only borrows it.
    call: Rc<RefCell<(Target, Array)>>,
    native_size: usize,
    charge: Charge,
}

/// A coroutine that is dropped without unwinding. It is present until it has finished.
struct Abandonable(Option<Coroutine<Transfer, Transfer, Result<Value>>>);

impl Drop for Abandonable {
    fn drop(&mut self) {
        // SAFETY: a strand is dropped unfinished only with its request, whose heap holds what its frames own.
        self.0.iter_mut().for_each(|coroutine| unsafe { coroutine.force_reset() });
    }
}

/// The stacks of fibers that have ended. Mapping new ones takes many times as long as a short fiber runs.
#[derive(Default)]
struct SpareStacks {
    native_size: usize,
    pairs: Vec<(DefaultStack, Stack)>,
}

impl SpareStacks {
    const MOST: usize = 16;

    fn take(&mut self, native_size: usize) -> io::Result<(DefaultStack, Stack)> {
        if mem::replace(&mut self.native_size, native_size) != native_size {
            self.pairs.clear();
        }
        self.pairs.pop().map_or_else(|| Ok((DefaultStack::new(native_size + NATIVE_RESERVE)?, Stack::map()?)), Ok)
    }

    fn keep(&mut self, coroutine: &mut Abandonable, frames: Stack, native_size: usize) {
        if self.pairs.len() < Self::MOST && native_size == self.native_size {
            self.pairs.extend(coroutine.0.take().map(|finished| (finished.into_stack(), frames)));
        }
    }
}

/// The parts of the machine that each fiber has for itself. While it runs, these are its resumer's.
struct Surroundings {
    frame: Option<FramePtr>,
    stack: Stack,
    stack_limit: *mut Value,
    native_stack: NativeStack,
    generator: Option<Object>,
    delegations: Vec<Delegation>,
    named_arguments: Vec<(FramePtr, Array)>,
    guards: Guards,
    error_level: i64,
}

impl Surroundings {
    /// Zero if the innermost frame is not on this stack.
    fn bytes_of_frames(&self) -> usize {
        let offset = self.frame.map(|frame| frame.register(0).addr().wrapping_sub(self.stack.base().addr()));
        offset.filter(|&offset| offset < Stack::CAPACITY).unwrap_or(0)
    }

    fn exchange(&mut self, vm: &mut Vm) {
        mem::swap(&mut self.frame, &mut vm.frame);
        mem::swap(&mut self.stack, &mut vm.stack);
        mem::swap(&mut self.stack_limit, &mut vm.stack_limit);
        mem::swap(&mut self.native_stack, &mut vm.native_stack);
        mem::swap(&mut self.generator, &mut vm.request.generator);
        mem::swap(&mut self.delegations, &mut vm.request.delegations);
        mem::swap(&mut self.named_arguments, &mut vm.request.named_arguments);
        mem::swap(&mut self.guards, &mut vm.request.guards);
        mem::swap(&mut self.error_level, &mut vm.request.error_level);
    }
}

/// A fiber that is active, and the frame that resumed it.
pub(crate) struct ActiveFiber {
    fiber: Object,
    resumer: Option<FramePtr>,
    /// Lives on the fiber's own stack. Null until that has started or resumed.
    yielder: *const Yielder<Transfer, Transfer>,
}

fn state(fiber: &Object) -> RefMut<'_, Fiber> {
    fiber.state().map(RefCell::borrow_mut).expect("the library gives Fiber its state")
}

impl Vm {
    pub fn current_fiber(&self) -> Option<&Object> {
        self.request.fibers.last().map(|active| &active.fiber)
    }

    /// A frame and its callers, then those of each frame that has resumed an active fiber.
    pub(crate) fn frames_across_fibers(&self, innermost: Option<FramePtr>) -> impl Iterator<Item = FramePtr> {
        let resumers = self.request.fibers.iter().rev().filter_map(|active| active.resumer);
        innermost.into_iter().chain(resumers).flat_map(FramePtr::chain)
    }

    /// The innermost frame of a fiber that has started and not ended.
    pub fn frame_of_fiber(&self, fiber: &Object) -> Option<FramePtr> {
        let fibers = &self.request.fibers;
        match fibers.iter().position(|active| active.fiber == *fiber) {
            Some(position) => fibers.get(position + 1).map_or(self.frame, |resumed| resumed.resumer),
            None => state(fiber).strand.as_ref()?.surroundings.frame,
        }
    }

    /// Runs a fresh fiber until it is suspended or ends, and returns what it was suspended with.
    pub fn start_fiber(&mut self, fiber: &Object, arguments: Array) -> Result<Value> {
        self.check_can_switch()?;
        let Some(target) = state(fiber).target.take() else {
            return Err(self.error("FiberError", "Cannot start a fiber that has already been started"));
        };
        let size =
            self.current_setting("fiber.stack_size").and_then(|size| usize::try_from(parse_quantity(&size).0).ok());
        let size = size.unwrap_or(DEFAULT_NATIVE_STACK);
        if size < SMALLEST_SETTING {
            let demand = cat!("it needs to be at least ", SMALLEST_SETTING, " bytes");
            return Err(self.error("Exception", cat!("Fiber stack size is too small, ", demand)));
        }
        let strand = self.new_strand(target, arguments, size.max(SMALLEST_NATIVE_STACK));
        let strand = strand
            .map_err(|error| self.error("Exception", cat!("Fiber stack allocate failed: ", error.to_string())))?;
        self.switch_to(fiber, Box::new(strand), Ok(Value::NULL))
    }

    /// Makes a suspended fiber's `Fiber::suspend` return a value, or throw an exception.
    pub fn resume_fiber(&mut self, fiber: &Object, input: std::result::Result<Value, Object>) -> Result<Value> {
        self.check_can_switch()?;
        let strand = state(fiber).strand.take();
        let strand = strand.ok_or_else(|| self.error("FiberError", "Cannot resume a fiber that is not suspended"))?;
        let input = input.map_err(|exception| self.throw_object(exception));
        self.switch_to(fiber, strand, input)
    }

    /// Goes back to whatever resumed the current fiber.
    pub fn suspend_fiber(&mut self, value: Value) -> Result<Value> {
        self.check_can_switch()?;
        let yielder = match self.request.fibers.last() {
            None => Err("Cannot suspend outside of a fiber"),
            Some(active) if state(&active.fiber).is_abandoned => Err("Cannot suspend in a force-closed fiber"),
            Some(active) => Ok(active.yielder),
        };
        let yielder = yielder.map_err(|problem| self.error("FiberError", problem))?;
        // SAFETY: this code runs on the innermost active fiber's stack, where its yielder lives.
        let (_, input) = unsafe { &*yielder }.suspend((self, Ok(value)));
        self.note_yielder(yielder);
        input
    }

    /// Runs the `finally` blocks of a fiber that is being destroyed.
    pub(crate) fn abandon_fiber(&mut self, fiber: &Object) -> Result {
        let Some(strand) = state(fiber).strand.take() else { return Ok(()) };
        state(fiber).is_abandoned = true;
        self.request.unwind = Some(Unwind::Abandon);
        let outcome = self.switch_to(fiber, strand, Err(Throw)).map(drop);
        if self.request.unwind.take_if(|unwind| matches!(unwind, Unwind::Abandon)).is_some() { Ok(()) } else { outcome }
    }

    /// Unwinds the fibers that are still suspended as the request ends, and runs none of their code.
    pub(crate) fn discard_fibers(&mut self) -> Result {
        if self.request.suspended_fibers == 0 {
            return Ok(());
        }
        cancel_destructors();
        for fiber in live_objects().filter(|object| object.state::<Fiber>().is_some()) {
            let Some(strand) = state(&fiber).strand.take() else { continue };
            self.request.unwind = Some(Unwind::Fatal);
            _ = self.switch_to(&fiber, strand, Err(Throw));
        }
        Ok(())
    }

    fn note_yielder(&mut self, yielder: *const Yielder<Transfer, Transfer>) {
        self.request.fibers.last_mut().expect("a fiber is active").yielder = yielder;
    }

    fn new_strand(&mut self, target: Target, arguments: Array, size: usize) -> io::Result<Strand> {
        let (native, stack) = self.request.states.get::<SpareStacks>().take(size)?;
        let room = self.stack_limit as usize - self.stack.base() as usize;
        let surroundings = Surroundings {
            frame: None,
            stack_limit: stack.base().wrapping_byte_add(room),
            stack,
            native_stack: NativeStack::new(native.base().get(), size),
            generator: None,
            delegations: Vec::new(),
            named_arguments: Vec::new(),
            guards: Guards::default(),
            error_level: self.unsilenced_error_level(),
        };
        let call = Rc::new(RefCell::new((target, arguments)));
        let borrowed = Rc::as_ptr(&call);
        let coroutine = Coroutine::with_stack(native, move |yielder, (vm, _): Transfer| {
            // SAFETY: the resumer has lent the machine, and does not touch it until the next switch.
            let vm = unsafe { &mut *vm };
            vm.note_yielder(yielder);
            // SAFETY: the strand keeps the call for as long as it keeps the coroutine.
            vm.run_fiber(unsafe { &*borrowed })
        });
        Ok(Strand {
            coroutine: Abandonable(Some(coroutine)),
            surroundings,
            call,
            native_size: size,
            charge: Charge::of(CHARGE),
        })
    }

    /// Makes a fiber's call. What only its callback held is destroyed before the fiber ends.
    fn run_fiber(&mut self, call: &RefCell<(Target, Array)>) -> Result<Value> {
        let result = {
            let (target, arguments) = &*call.borrow();
            self.call_target_with_array(target, arguments)
        };
        call.borrow_mut().0.this = Value::NULL;
        state(self.current_fiber().expect("a fiber is active")).callback = Value::NULL;
        self.run_destructors().and(result)
    }

    fn switch_to(&mut self, fiber: &Object, mut strand: Box<Strand>, input: Result<Value>) -> Result<Value> {
        let before = mem::replace(&mut state(fiber).phase, FiberPhase::Active);
        self.request.suspended_fibers -= usize::from(before == FiberPhase::Suspended);
        fiber.set_needs_destructor(false);
        self.request.fibers.push(ActiveFiber { fiber: fiber.clone(), resumer: self.frame, yielder: ptr::null() });
        strand.surroundings.exchange(self);
        let outcome = strand.coroutine.0.as_mut().expect("the fiber has not ended").resume((self, input));
        strand.surroundings.exchange(self);
        self.request.fibers.pop();

        let mut state = state(fiber);
        let result = match outcome {
            CoroutineResult::Yield((_, output)) => {
                strand.charge.set(strand.surroundings.bytes_of_frames().max(CHARGE));
                (state.phase, state.strand) = (FiberPhase::Suspended, Some(strand));
                fiber.set_needs_destructor(true);
                self.request.suspended_fibers += 1;
                return output;
            }
            CoroutineResult::Return(result) => result,
        };
        let Strand { mut coroutine, surroundings, native_size, .. } = *strand;
        self.request.states.get::<SpareStacks>().keep(&mut coroutine, surroundings.stack, native_size);
        state.phase = match result {
            Ok(_) => FiberPhase::Returned,
            Err(_) if matches!(self.request.unwind, Some(Unwind::Fatal)) => FiberPhase::Failed,
            Err(_) => FiberPhase::Threw,
        };
        state.result = result?;
        Ok(Value::NULL)
    }

    /// A tick function runs in the middle of whichever fiber is current, so it may not leave that.
    fn check_can_switch(&mut self) -> Result {
        if self.request.ticks.is_running() {
            return Err(self.error("FiberError", "Cannot switch fibers in current execution context"));
        }
        Ok(())
    }
}
