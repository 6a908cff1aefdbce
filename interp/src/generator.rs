//! Generators. A suspended one keeps its frame's live registers on the heap; resuming moves them back onto the stack,
//! so that its calls and its machine code are like any other function's.

mod delegation;

pub(crate) use delegation::Delegation;
use howdah_bytecode::{FunctionFlags, HEADER_REGISTERS, HandlerKind, Operand};
use howdah_value::{Array, NativeState, Object, Ref, Result, Tag, Throw, Tracer, Value, View};

use crate::FramePtr;
use crate::at::{At, Next, threw};
use howdah_value::heap;
use crate::class::{Class, ClassFlags};
use crate::iteration::{Element, Wanted};
use crate::{Code, FrameFlags, Func, Instr, Status, Unwind, Vm};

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
        let (live, first) = (code.surviving_temps(pc), code.body.first_temp());
        let end = live.last().map_or(first, |last| last + 1);
        let mut handlers = code.body.handlers.iter();
        let has_finally = handlers.any(|handler| handler.kind == HandlerKind::Finally && (handler.start..handler.end).contains(&pc));
        Self { end, dead: (first..end).filter(|register| !live.contains(register)).collect(), has_finally }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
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
    func: Option<&'static Func>,
    /// The instruction at which it is suspended.
    pc: Option<&'static Instr>,
    argument_count: u32,
    /// Empty unless it is suspended.
    registers: Vec<Value>,
    other_variables: Option<Array>,
    value: Value,
    key: Value,
    next_key: i64,
    result: Option<Value>,
    /// What `yield from` is passing on: an array or an iterator, and the position in it.
    delegate: Option<(Value, u32)>,
    /// The generators below it in a chain of `yield from`, as last seen, outermost first.
    chain: Vec<Object>,
}

impl NativeState for Generator {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        let delegate = self.delegate.as_ref().map(|delegate| &delegate.0);
        self.registers.iter().chain([&self.value, &self.key]).chain(&self.result).chain(delegate).for_each(|value| tracer.value(value));
        self.chain.iter().for_each(|inner| tracer.object(inner));
        self.other_variables.iter().for_each(|variables| tracer.array(variables));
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
        unsafe {
            move_values(self.registers.as_ptr(), frame.register(FIRST_KEPT), self.registers.len());
            self.registers.set_len(0);
        }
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

/// `IterNext` by value, over a generator that the loop has started.
#[inline(never)]
pub(crate) fn next_element(vm: &mut Vm, at: At, generator: &Object) -> Next {
    at.make_current(vm);
    if let Err(throw) = vm.step_generator(generator) {
        return threw(throw);
    }
    let holder;
    let generator = match state(generator) {
        Generator { phase: Phase::Finished, .. } => return at.after(),
        Generator { delegate: None, .. } => generator,
        _ => match vm.element_holder(generator) {
            Ok(Some(found)) => {
                holder = found;
                &holder
            }
            Ok(None) => return at.after(),
            Err(throw) => return threw(throw),
        },
    };
    let state = state(generator);
    match at.put_in(vm, at.c, state.value.clone_unref(), at.target()) {
        next if at.n > 0 && next == at.target() => at.put_in(vm, at.extension(0).a, self::state(generator).key.clone(), next),
        next => next,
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
        plan.dead.iter().for_each(|&dead| Value::opaque((*frame.register(dead)).payload() as usize).write(frame.register(dead)));
        move_values(frame.register(FIRST_KEPT), state.registers.as_mut_ptr(), (plan.end - FIRST_KEPT) as usize);
        state.registers.set_len((plan.end - FIRST_KEPT) as usize);
        state.pc = Some(&*at.ip);
    }
    state.phase = phase;
    generator.set_needs_destructor(plan.has_finally);
}

/// # Safety
/// As for [`std::ptr::copy_nonoverlapping`].
#[inline(always)]
unsafe fn move_values(from: *const Value, to: *mut Value, count: usize) {
    for index in 0..count {
        // SAFETY: as the caller promises.
        unsafe { Value::read(from.add(index)).write(to.add(index)) }
    }
}

/// The generator whose frame is running.
#[inline(always)]
fn running<'a>(vm: &Vm) -> &'a Object {
    // SAFETY: only `run_generator` changes the field, and it puts it back before the frame goes on.
    unsafe { &*std::ptr::from_ref(vm.request.generator.as_ref().expect("a generator is running")) }
}

#[inline(never)]
pub(crate) fn create(vm: &mut Vm, at: At) -> Status {
    let (class, frame) = (vm.generator_class(), at.frame);
    let generator = vm.allocate_object(class);
    (state(&generator).func, state(&generator).argument_count) = (Some(frame.func), frame.argument_count);
    state(&generator).registers.reserve(frame.code().registers as usize);
    save(vm, at, &generator, Phase::Fresh);
    // SAFETY: the header is no longer needed, and its first register takes the result.
    unsafe { Value::from(generator).write(frame.register(0)) };
    Status::Returned
}

/// Runs an instruction's general part, and releases its operands.
fn prepare<T>(vm: &mut Vm, at: At, action: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
    at.make_current(vm);
    let outcome = action(vm);
    at.release_operands();
    outcome
}

#[inline(never)]
fn yielded(vm: &mut Vm, at: At) -> Result<(Value, Option<Value>)> {
    if state(running(vm)).is_abandoned {
        return Err(vm.error("Error", "Cannot yield from finally in a force-closed generator"));
    }
    let mut value = if at.b.is_none() { Value::NULL } else { at.steal(vm, at.b)? };
    if !at.frame.func.flags.contains(FunctionFlags::RETURNS_REFERENCE) {
        value = value.into_unref();
    } else if value.tag() != Tag::Ref && !at.b.is_none() {
        vm.notice("Only variable references should be yielded by reference")?;
    }
    Ok((value, if at.c.is_none() { None } else { Some(at.read(vm, at.c)?) }))
}

#[inline(always)]
pub(crate) fn suspend(vm: &mut Vm, at: At) -> Status {
    let generator = running(vm);
    let is_plain = |operand: Operand| crate::at::is_plain(at.raw(operand));
    let is_usual = !state(generator).is_abandoned && !at.frame.func.flags.contains(FunctionFlags::RETURNS_REFERENCE);
    let (value, key) = if is_usual && !at.b.is_none() && is_plain(at.b) && (at.c.is_none() || is_plain(at.c)) {
        (at.take(at.b), (!at.c.is_none()).then(|| at.take(at.c)))
    } else {
        let Ok(element) = prepare(vm, at, |vm| yielded(vm, at)) else { return Status::Unwind };
        element
    };
    let state = state(generator);
    let key = key.unwrap_or(Value::int(state.next_key));
    if let Some(index) = key.as_int() {
        state.next_key = state.next_key.max(index.wrapping_add(1));
    }
    drop((state.value.replace(value), state.key.replace(key)));
    save(vm, at, generator, Phase::Suspended);
    Status::Returned
}

#[inline(never)]
pub(crate) fn delegate(vm: &mut Vm, at: At) -> Status {
    let source = prepare(vm, at, |vm| {
        let source = at.read(vm, at.b)?;
        let problem = match source.view() {
            _ if state(running(vm)).is_abandoned => "Cannot use \"yield from\" in a force-closed generator",
            View::Array(_) => return Ok(source),
            View::Object(inner) if Class::of(inner).flags.contains(ClassFlags::GENERATOR) => match state(inner) {
                _ if state(&delegation::leaf(inner)).phase == Phase::Running => "Impossible to yield from the Generator being currently run",
                Generator { phase: Phase::Finished, .. } => {
                    "Generator passed to yield from was aborted without proper return and is unable to continue"
                }
                _ => return Ok(source),
            },
            View::Object(inner) if Class::of(inner).flags.contains(ClassFlags::TRAVERSABLE) => {
                return vm.start_iterator(inner.clone(), false).map(Value::from);
            }
            _ => "Can use \"yield from\" only with arrays and Traversables",
        };
        Err(vm.error("Error", problem))
    });
    let Ok(source) = source else { return Status::Unwind };
    state(running(vm)).delegate = Some((source, 0));
    save(vm, at, running(vm), Phase::Suspended);
    Status::Returned
}

#[inline(never)]
pub(crate) fn finish(vm: &mut Vm, at: At) -> Status {
    let Ok(result) = prepare(vm, at, |vm| at.read(vm, at.b)) else { return Status::Unwind };
    state(running(vm)).result = Some(result);
    vm.mark_generator_finished();
    vm.pop_frame(at.frame);
    Status::Returned
}

impl Vm {
    /// Notes that the running generator's frame is about to be popped.
    pub(crate) fn mark_generator_finished(&mut self) {
        let generator = running(self);
        generator.set_needs_destructor(false);
        state(generator).phase = Phase::Finished;
    }

    /// Runs a suspended generator's own frame until it is suspended again or finishes.
    #[inline(always)]
    fn run_generator(&mut self, generator: &Object, input: Input) -> Result {
        let (func, pc) = state(generator).func.zip(state(generator).pc).expect("a suspended generator has a frame");
        let frame = self.next_frame(func.code().map_or(0, |code| code.registers as usize))?;
        let state = state(generator);
        if !matches!(state.phase, Phase::Fresh | Phase::Suspended) {
            return Ok(());
        }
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
            Input::Abort => threw(self.error("ClosedGeneratorException", "Generator yielded from aborted, no return value available")),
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
        if state(generator).delegate.is_none() { Ok(()) } else { self.resume_chain(generator, Input::Send(Value::NULL), true) }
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
        let has_room = frame.register(state.registers.capacity() as u32) <= self.stack_limit && !self.is_too_deep_for_machine_code();
        let Some((func, entry)) = state.func.zip(state.pc.and_then(Instr::resumption)).filter(|_| is_plain && has_room && heap::attention() == 0) else {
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
        if self::state(generator).delegate.is_some() { self.resume_chain(generator, Input::Send(Value::NULL), true) } else { Ok(()) }
    }

    pub(crate) fn start_generator_loop(&mut self, generator: &Object, by_reference: bool) -> Result {
        let yields_references = state(generator).func.is_some_and(|func| func.flags.contains(FunctionFlags::RETURNS_REFERENCE));
        if state(generator).phase == Phase::Finished {
            Err(self.error("Exception", "Cannot traverse an already closed generator"))
        } else if by_reference && !yields_references {
            Err(self.error("Exception", "You can only iterate a generator by-reference if it declared that it yields by-reference"))
        } else {
            self.generator_rewind(generator)
        }
    }

    /// A generator's current element, or if the loop has `started`, its next.
    #[inline]
    pub(crate) fn advance_generator(&mut self, generator: &Object, started: bool, wanted: Wanted) -> Result<Option<Element>> {
        if started || state(generator).phase == Phase::Fresh {
            self.generator_resume(generator, Value::NULL)?;
        }
        self.with_element(generator, |state| {
            (if wanted.reference { Ref::clone(&state.value.make_reference()).into() } else { state.value.clone_unref() }, state.key.clone())
        })
    }

    /// Runs the `finally` blocks of a generator that is being destroyed.
    pub(crate) fn abandon_generator(&mut self, generator: &Object) -> Result {
        if state(generator).phase != Phase::Suspended {
            return Ok(());
        }
        (state(generator).is_abandoned, state(generator).delegate) = (true, None);
        state(generator).chain.clear();
        self.settle()?;
        self.request.unwind = Some(Unwind::Abandon);
        let outcome = self.run_generator(generator, Input::Unwind);
        if self.request.unwind.take_if(|unwind| matches!(unwind, Unwind::Abandon)).is_some() { Ok(()) } else { outcome }
    }

    pub fn generator_rewind(&mut self, generator: &Object) -> Result {
        self.start_generator(generator)?;
        if state(generator).has_advanced { Err(self.error("Exception", "Cannot rewind a generator that was already run")) } else { Ok(()) }
    }

    #[inline]
    pub fn generator_valid(&mut self, generator: &Object) -> Result<bool> {
        self.start_generator(generator)?;
        Ok(self.with_element(generator, |_| ())?.is_some())
    }

    #[inline]
    pub fn generator_current(&mut self, generator: &Object) -> Result<Value> {
        self.start_generator(generator)?;
        Ok(self.with_element(generator, |state| state.value.clone_unref())?.into())
    }

    #[inline]
    pub fn generator_key(&mut self, generator: &Object) -> Result<Value> {
        self.start_generator(generator)?;
        Ok(self.with_element(generator, |state| state.key.clone())?.into())
    }

    pub fn generator_next(&mut self, generator: &Object) -> Result {
        self.start_generator(generator)?;
        self.step_generator(generator)
    }

    pub fn generator_send(&mut self, generator: &Object, value: Value) -> Result<Value> {
        self.start_generator(generator)?;
        self.generator_resume(generator, value)?;
        self.generator_current(generator)
    }

    pub fn generator_throw(&mut self, generator: &Object, exception: Object) -> Result<Value> {
        self.start_generator(generator)?;
        let Throw = self.throw_object(exception);
        self.resume(generator, Input::Unwind)?;
        self.generator_current(generator)
    }

    pub fn generator_return_value(&mut self, generator: &Object) -> Result<Value> {
        self.start_generator(generator)?;
        state(generator).result.clone().ok_or_else(|| self.error("Exception", "Cannot get return value of a generator that hasn't returned"))
    }
}

impl Generator {
    /// The function that it runs, unless that has ended.
    pub fn unfinished_function(&self) -> Option<&'static Func> {
        self.func.filter(|_| self.phase != Phase::Finished)
    }

    /// The function that it runs.
    pub fn function(&self) -> Option<&'static Func> {
        self.func
    }
}

/// How far a generator that has not finished has got.
pub struct GeneratorProgress {
    pub func: &'static Func,
    /// The instruction that it has reached.
    pub(crate) pc: *const Instr,
    pub line: u32,
    pub this: Option<Object>,
    /// The closure whose body it runs.
    pub closure: Option<Object>,
    /// The current values of the parameters that were passed.
    pub arguments: Array,
    /// The generator that its `yield from` is passing on.
    pub delegate: Option<Object>,
}

impl Vm {
    /// `None` once the generator has finished.
    pub fn generator_progress(&self, generator: &Object) -> Option<GeneratorProgress> {
        let state = state(generator);
        let func = state.func.filter(|_| state.phase != Phase::Finished)?;
        let mut running = self.frames().filter(|frame| frame.flags.contains(FrameFlags::GENERATOR));
        let frame = running.find(|frame| state.registers.is_empty() && frame.func.address() == func.address());
        let register = |index: u32| match frame {
            // SAFETY: the receiver, the parameters and the closure are initialised while a frame is on the stack.
            Some(frame) => unsafe { (*frame.register(index)).clone_unref() },
            None => state.registers.get((index - FIRST_KEPT) as usize).map(Value::clone_unref).unwrap_or_default(),
        };
        let pc = frame.map_or(std::ptr::from_ref(state.pc?), |frame| frame.pc);
        let parameters = (0..state.argument_count.min(func.param_count)).map(|index| register(HEADER_REGISTERS + index));
        Some(GeneratorProgress {
            func,
            pc,
            line: func.line_at(pc),
            this: register(FIRST_KEPT).into_object(),
            closure: func.is_closure().then(|| register(func.closure_register()).into_object()).flatten(),
            arguments: parameters.map(|value| if value.is_undef() { Value::NULL } else { value }).collect(),
            delegate: state.inner().cloned(),
        })
    }
}
