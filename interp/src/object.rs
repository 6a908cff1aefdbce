//! An object's life: making, cloning and destroying it.

use std::time::{Duration, Instant};

use howdah_bytecode::ClassKind;
use howdah_ext_api::linked::Errand;
use howdah_value::heap::{self, Collection, needs};
use howdah_value::{Array, Object, Result, Throw, Value, cat};

use crate::call::scope_name;
use crate::class::{Class, ClassFlags, visibility_name};
use crate::{Unwind, Vm};

/// The cycle collector's state in a request, and what it has done.
#[derive(Clone, Default)]
pub struct Collector {
    is_disabled: bool,
    pub is_running: bool,
    pub runs: usize,
    pub collected: usize,
    /// Including that of destructors.
    pub time: Duration,
    pub destructor_time: Duration,
}

/// The unreachable objects whose destructors a collection has found due.
#[derive(Default)]
struct Doomed {
    /// The ids of those that wait for their turn. They hold no count, so one destructor can release another's object.
    waiting: std::collections::VecDeque<u32>,
    /// Those that lost their last count in their own destructor. They stay until the last has had its turn.
    released: Vec<Object>,
}

impl Vm {
    /// A new instance with the class's defaults as they stand, and no checks.
    #[inline(always)]
    pub fn allocate_object(&self, class: &'static Class) -> Object {
        let defaults = &class.defaults;
        // SAFETY: the class outlives every heap, has a default for each slot, and a cell is laid out as a value.
        unsafe {
            Object::new(class.layout(), std::slice::from_raw_parts(defaults.as_ptr().cast::<Value>(), defaults.len()))
        }
    }

    /// A new instance on which no constructor has run.
    pub fn instantiate(&mut self, class: &'static Class) -> Result<Object> {
        if !class.ready.is_filled() {
            self.prepare_instantiation(class)?;
        }
        let object = self.allocate_object(class);
        if class.flags.contains(ClassFlags::THROWABLE) {
            self.initialize_throwable(&object)?;
        }
        Ok(object)
    }

    /// `clone`, as the running script sees it. `with` holds properties to assign afterwards.
    pub fn clone_object(&mut self, object: &Object, with: Option<&Array>) -> Result<Object> {
        let (class, scope) = (Class::of(object), self.bytecode_frame().and_then(|frame| frame.func.scope));
        // A builtin class's private `__clone` only marks it as one that cannot be cloned.
        let is_marked =
            class.magic.clone.is_some_and(|method| method.unit.is_builtin() && !method.is_visible_from(None));
        let is_cloneable = class.kind != ClassKind::Enum && !class.flags.contains(ClassFlags::THROWABLE) && !is_marked;
        if let Some(method) = class.magic.clone.filter(|method| is_cloneable && !method.is_visible_from(scope)) {
            let method = cat!(visibility_name(method.modifiers), " method ", method.full_name());
            return Err(self.error("Error", cat!("Call to ", method, "() from ", scope_name(scope))));
        }
        if object.is_lazy() {
            return self.clone_lazy(object, with);
        }
        let Some(copy) = is_cloneable.then(|| object.duplicate()).flatten() else {
            return Err(
                self.error("Error", cat!("Trying to clone an uncloneable object of class ", class.display_name()))
            );
        };
        for &property in &class.stored {
            if let Some(reference) = property.slot.and_then(|slot| copy.slot(slot).into_reference()) {
                self.constrain(&reference, property, Some(&copy));
            }
        }
        if let Some(method) = class.magic.clone {
            self.reinitialising(&copy, |vm| vm.call_method(method, &copy, &[]).map(drop))?;
        }
        if let Some(properties) = with {
            let assign = |vm: &mut Self, (name, value): (howdah_value::Key<'_>, &Value)| {
                if value.as_reference().is_some_and(|reference| reference.ref_count() > 1) {
                    return Err(vm.error("Error", "Cannot assign by reference when cloning with updated properties"));
                }
                vm.write_property(&copy, &name.to_str(), value.clone_unref(), scope).map(drop)
            };
            self.reinitialising(&copy, |vm| properties.iter().try_for_each(|entry| assign(vm, entry)))?;
        }
        Ok(copy)
    }

    /// Runs code that may set each of a clone's readonly properties once more.
    fn reinitialising(&mut self, copy: &Object, action: impl FnOnce(&mut Self) -> Result) -> Result {
        let permits = &mut self.request.guards.reinitialisable;
        let outer = permits.len();
        let readonly = Class::of(copy).stored.iter().filter(|property| property.is_readonly());
        permits.extend(readonly.filter_map(|property| Some((copy.address(), property.slot?))));
        let outcome = action(self);
        self.request.guards.reinitialisable.truncate(outer);
        outcome
    }

    /// Runs an object's destructor, once. An exception that was pending stays so, or becomes the previous of a new one.
    pub fn destruct(&mut self, object: &Object) -> Result {
        object.set_needs_destructor(false);
        let class = Class::of(object);
        if matches!(self.request.unwind, Some(Unwind::Fatal)) {
            return Ok(());
        }
        // Each further node of a chain that has overflowed the stack would throw again, with as long a trace.
        if self.is_throwing_exception() && self.is_near_end_of_native_stack() {
            return Err(Throw);
        }
        self.interject(|vm| match class.magic.destruct {
            _ if class.flags.contains(ClassFlags::GENERATOR) => vm.abandon_generator(object),
            _ if object.state::<crate::Fiber>().is_some() => vm.abandon_fiber(object),
            Some(method) if !method.is_visible_from(vm.bytecode_frame().and_then(|frame| frame.func.scope)) => {
                vm.hidden_destructor(object)
            }
            Some(method) => vm.call_method(method, object, &[]).map(drop),
            None => Ok(()),
        })
    }

    /// Runs code between two instructions, with any exception that is under way set aside.
    pub(crate) fn interject(&mut self, code: impl FnOnce(&mut Self) -> Result) -> Result {
        let pending = self.request.unwind.take();
        let outcome = code(self);
        match (pending, &self.request.unwind) {
            (Some(Unwind::Exception(previous)), Some(Unwind::Exception(new))) => {
                self.chain_exception(&new.clone(), previous)
            }
            (pending @ Some(_), None) => self.request.unwind = pending,
            _ => {}
        }
        outcome
    }

    fn hidden_destructor(&mut self, object: &Object) -> Result {
        let visibility = Class::of(object).magic.destruct.map_or("", |method| visibility_name(method.modifiers));
        let call = cat!("Call to ", visibility, " ", object.display_name(), "::__destruct() from ");
        match self.bytecode_frame() {
            Some(frame) => Err(self.error("Error", cat!(call, scope_name(frame.func.scope)))),
            None => self.warning(cat!(call, "global scope during shutdown ignored")),
        }
    }

    /// Does what the heap is waiting for: destructors, a collection, or the error for its limit.
    #[inline(always)]
    pub fn settle(&mut self) -> Result {
        if heap::attention() == 0 { Ok(()) } else { self.attend() }
    }

    #[cold]
    fn attend(&mut self) -> Result {
        if heap::attention() & needs::SAMPLE != 0 {
            self.sample(self.frame);
        }
        let mut outcome = self.run_destructors();
        let attention = heap::attention();
        // The collector's destructors get their turn before the limit is judged.
        heap::dismiss(needs::COLLECTION | needs::MEMORY);
        if attention & (needs::COLLECTION | needs::MEMORY) != 0 && self.is_collecting() {
            outcome = self.collect_cycles().and(outcome);
        }
        heap::request(attention & needs::MEMORY);
        if self.request.settings.collects_always {
            heap::request(needs::COLLECTION);
        }
        self.check_time_and_memory().and(outcome)
    }

    /// Does what native code has put off, and then hands over any signals.
    #[cold]
    fn run_errands(&mut self) -> Result {
        let has_signal = heap::attention() & needs::SIGNAL != 0;
        heap::dismiss(needs::SIGNAL);
        // Taken all at once, so that one errand's calls do not start the next.
        let mut errands: Vec<_> = std::iter::from_fn(Errand::take).collect();
        errands.extend(self.request.on_signal.filter(|_| has_signal).map(Errand::new));
        if matches!(self.request.unwind, Some(Unwind::Fatal)) {
            return Ok(());
        }
        let mut outcome = Ok(());
        for errand in errands {
            outcome = self.interject(|vm| errand.run(vm)).and(outcome);
        }
        outcome
    }

    pub(crate) fn run_destructors(&mut self) -> Result {
        let mut failed = false;
        loop {
            if heap::attention() & (needs::ERRAND | needs::SIGNAL) != 0 {
                failed |= self.run_errands().is_err();
            }
            let paused = heap::take_paused();
            if heap::attention() & needs::MOURNING != 0 {
                heap::dismiss(needs::MOURNING);
                self.request.on_weak_death.inspect(|mourn| mourn(self));
            } else if paused.is_none() {
                break;
            }
            if let Some(paused) = paused {
                failed |= paused.object().is_some_and(|object| self.destruct(object).is_err());
                paused.resume();
            }
        }
        if failed { Err(Throw) } else { Ok(()) }
    }

    /// Frees unreachable cycles, after their destructors. Returns how many objects and arrays went.
    pub fn collect_cycles(&mut self) -> Result<usize> {
        if std::mem::replace(&mut self.request.states.get::<Collector>().is_running, true) {
            return Ok(0);
        }
        let mut outcome = Ok(());
        let (mut freed, start, mut destructor_time) = (0, Instant::now(), Duration::ZERO);
        // Destructors can make more garbage that has destructors. That waits for the next collection.
        for _ in 0..2 {
            match heap::collect_cycles() {
                Collection::Freed(count) => {
                    freed += count;
                    break;
                }
                Collection::Destructors(objects) => {
                    let start = Instant::now();
                    objects.iter().for_each(Object::doom);
                    self.request.states.get::<Doomed>().waiting =
                        objects.into_iter().map(|object| object.id()).collect();
                    outcome = self.destruct_doomed().and(outcome);
                    freed += std::mem::take(&mut self.request.states.get::<Doomed>().released).len();
                    destructor_time += start.elapsed();
                }
            }
            outcome = self.run_destructors().and(outcome);
        }
        outcome = self.run_destructors().and(outcome);
        let collector = self.request.states.get::<Collector>();
        collector.is_running = false;
        collector.runs += 1;
        collector.collected += freed;
        collector.time += start.elapsed();
        collector.destructor_time += destructor_time;
        outcome.map(|()| freed)
    }

    /// Runs the destructors that a collection has found due. Inside a fiber they get one of their own, so that a
    /// destructor which suspends holds up neither that fiber nor the other destructors.
    fn destruct_doomed(&mut self) -> Result {
        if self.current_fiber().is_none() {
            return self.drain_doomed();
        }
        let (class, mut outcome) = (self.builtin_class("Fiber"), Ok(()));
        let body =
            self.hidden_function("gc_destructor_fiber", &|cx, _, _| Vm::of(cx).drain_doomed().map(|()| Value::NULL));
        while !self.request.states.get::<Doomed>().waiting.is_empty() {
            let fiber = self.allocate_object(class);
            fiber
                .state::<crate::Fiber>()
                .inspect(|state| state.borrow_mut().target = Some(crate::Target::function(body)));
            outcome = self.interject(|vm| vm.start_fiber(&fiber, Array::new()).map(drop)).and(outcome);
            if fiber.state::<crate::Fiber>().is_some_and(|state| state.borrow().phase == crate::FiberPhase::Fresh) {
                return self.drain_doomed().and(outcome);
            }
        }
        outcome
    }

    fn drain_doomed(&mut self) -> Result {
        let mut outcome = Ok(());
        while let Some(id) = self.request.states.get::<Doomed>().waiting.pop_front() {
            let Some(object) = heap::object(id).filter(Object::is_doomed) else { continue };
            outcome = self.destruct(&object).and(outcome);
            if object.ref_count() == 1 {
                self.request.states.get::<Doomed>().released.push(object);
            }
            if matches!(self.request.unwind, Some(Unwind::Abandon)) && outcome.is_err() {
                break;
            }
        }
        outcome
    }

    pub fn is_collecting(&mut self) -> bool {
        !self.request.states.get::<Collector>().is_disabled
    }

    pub fn set_collecting(&mut self, is_enabled: bool) {
        self.request.states.get::<Collector>().is_disabled = !is_enabled;
    }
}
