//! Ordered release: one explicit depth-first stack, which pauses at each destructor and each weakly held object.
//!
//! While it is paused, whatever else loses its last reference waits behind it, and no object id is given back. So
//! destructors run, and ids are reused, in PHP's order, although dropping a value never recurses or runs PHP code.
//! A frame's later variables wait even if they are shared, since the other holder may be in the part that has paused.

use std::collections::VecDeque;
use std::mem;

use super::{Heap, address, location, needs, with};
use crate::array::ArrayData;
use crate::header::{IMMORTAL_COUNT, flags};
use crate::object::ObjectData;
use crate::reference::RefData;
use crate::resource::ResourceData;
use crate::{Header, Object, Tag, Value};

/// A dead block, and how many steps of its release are done.
#[derive(Clone, Copy)]
struct Task {
    block: *mut Header,
    step: u32,
}

/// In place of a step: the block is alive, and is yet to lose one count.
const SHARED: u32 = u32::MAX;

/// An object's steps: its destructor, its dynamic properties, each slot, its native state.
const FIRST_SLOT_STEP: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle,
    /// Native code is dropping what a dead block held. Those blocks go on the stack.
    Running,
    /// Waiting for the machine. Dead blocks join the queue.
    Paused,
    /// The heap is about to be freed whole.
    Abandoned,
}

pub(super) struct State {
    phase: Phase,
    stack: Vec<Task>,
    queue: VecDeque<Task>,
}

impl State {
    pub(super) const fn new() -> Self {
        Self { phase: Phase::Idle, stack: Vec::new(), queue: VecDeque::new() }
    }
}

pub(super) fn abandon() {
    with(|heap| heap.release.phase = Phase::Abandoned);
}

/// Frees a block whose count has reached zero, and all that only it kept alive.
///
/// # Safety
/// `block` must be such a block, of the current heap or immortal.
#[inline(never)]
pub unsafe extern "C" fn free_block(block: *mut Header) {
    let heap = location::unprepared();
    // SAFETY: the block is allocated, and nothing else is using the heap.
    unsafe { if (*block).kind == Tag::Str { free_string(heap, block) } else { free_container(heap, block) } }
}

/// Finishes dropping one of a series of values, whose count has been lowered. Returns the highest remaining count with
/// which the next one must come here too: zero, until a release has to wait.
///
/// # Safety
/// `block` must be of the current heap or immortal, and have just lost a count that left it no more than that.
#[inline(never)]
pub unsafe extern "C" fn free_in_turn(block: *mut Header) -> u64 {
    let heap = location::unprepared();
    // SAFETY: the block is allocated, and nothing else is using the heap.
    unsafe {
        if (*block).kind == Tag::Str {
            if (*block).count.get() == 0 {
                free_string(heap, block);
            }
        } else if (*heap).release.is_under_way() {
            (*block).count.set((*block).count.get().wrapping_add(1));
            (*heap).release.postpone(Task { block, step: SHARED });
        } else {
            free_container(heap, block);
        }
        if (*heap).release.is_under_way() { u32::MAX.into() } else { 0 }
    }
}

/// Drops values so that each seems to go only after the destructors of those before it have run.
#[inline(always)]
pub fn drop_in_turn(values: impl Iterator<Item = Value>) {
    values.map(mem::ManuallyDrop::new).fold(0, |threshold, value| {
        let Some(header) = value.header() else { return threshold };
        header.release();
        if header.count.get() <= threshold {
            // SAFETY: the value's count has just been dropped, and it is not used again.
            unsafe { free_in_turn(value.payload() as *mut Header) as u32 }
        } else {
            threshold
        }
    });
}

/// # Safety
/// `block` must be a string whose count has reached zero.
#[inline(always)]
unsafe fn free_string(heap: *mut Heap, block: *mut Header) {
    // SAFETY: as the caller promises.
    unsafe {
        if (*block).has(flags::IMMORTAL) {
            (*block).count.set(IMMORTAL_COUNT);
        } else {
            (*heap).deallocate(block.cast(), (*block).bin);
        }
    }
}

/// # Safety
/// As for [`free_block`].
#[inline(never)]
unsafe fn free_container(heap: *mut Heap, block: *mut Header) {
    // SAFETY: as the caller promises.
    unsafe {
        let state = &mut (*heap).release;
        match state.phase {
            Phase::Idle => run(heap, Task { block, step: 0 }),
            Phase::Running | Phase::Paused => state.postpone(Task { block, step: 0 }),
            Phase::Abandoned => {}
        }
    }
}

/// What is left to do after some steps of a task.
enum Progress {
    Done,
    /// This child died, and goes before the task's later steps.
    Child(*mut Header),
    /// The task is on the stack again, under whatever its native state held.
    Requeued,
    /// The machine has to run the object's destructor, or drop what is kept under it.
    Pause,
}

/// Works until the stack and the queue are empty, or it has to pause.
///
/// # Safety
/// `task` and all that is pending must be dead blocks.
#[inline(always)]
unsafe fn run(heap: *mut Heap, mut task: Task) {
    // SAFETY: each block is dead and so belongs to this loop. No borrow of the heap spans a call that may drop a value.
    unsafe {
        loop {
            let progress = match (*task.block).kind {
                Tag::Object => advance_object(heap, &mut task),
                Tag::Array => advance_array(heap, &mut task),
                _ => advance_other(heap, &mut task),
            };
            let state = &mut (*heap).release;
            match progress {
                Progress::Child(block) => state.stack.push(mem::replace(&mut task, Task { block, step: 0 })),
                Progress::Pause => {
                    (*task.block).count.set(1);
                    state.stack.push(task);
                    state.phase = Phase::Paused;
                    (*heap).attention |= needs::DESTRUCTOR;
                    return;
                }
                Progress::Done | Progress::Requeued => match state.next() {
                    Some(next) => task = next,
                    None => return,
                },
            }
        }
    }
}

impl State {
    #[inline(always)]
    fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Running | Phase::Paused)
    }

    /// Adds to a release that is under way.
    #[inline(always)]
    fn postpone(&mut self, task: Task) {
        if self.phase == Phase::Running { self.stack.push(task) } else { self.queue.push_back(task) }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<Task> {
        loop {
            let task = self.stack.pop().or_else(|| self.queue.pop_front())?;
            if task.step != SHARED {
                return Some(task);
            }
            // SAFETY: the task has a count of the block.
            if unsafe { (*task.block).release() } {
                return Some(Task { step: 0, ..task });
            }
        }
    }
}

/// Drops one count of a dead block's value, and returns the container that this killed, if any.
///
/// # Safety
/// The value must not be used again.
#[inline(always)]
unsafe fn release_child(heap: *mut Heap, value: *const Value) -> Option<*mut Header> {
    // SAFETY: the value is initialised, and owns the count that is dropped.
    unsafe {
        if !(*value).header()?.release() {
            return None;
        }
        let block = (*value).payload() as *mut Header;
        if (*value).tag() == Tag::Str {
            free_string(heap, block);
            return None;
        }
        Some(block)
    }
}

/// # Safety
/// The task's block must be a dead array.
#[inline(always)]
unsafe fn advance_array(heap: *mut Heap, task: &mut Task) -> Progress {
    // SAFETY: a dead array's values are initialised, and those before `step` are already released.
    unsafe {
        let array = task.block.cast::<ArrayData>();
        if (*task.block).has(flags::IMMORTAL) {
            (*task.block).count.set(IMMORTAL_COUNT);
            return Progress::Done;
        }
        let values = (*array).values;
        let rest = std::slice::from_raw_parts(values, (*array).used as usize).get_unchecked(task.step as usize..);
        // Lists of numbers are common, and need only a glance.
        let plain = rest.as_chunks::<8>().0.iter().take_while(|run| Value::none_counted(run)).count();
        for index in task.step + 8 * plain as u32..(*array).used {
            if let Some(child) = release_child(heap, values.add(index as usize)) {
                task.step = index + 1;
                return Progress::Child(child);
            }
        }
        ArrayData::free_storage(array);
        Progress::Done
    }
}

/// # Safety
/// The task's block must be a dead object.
#[inline(always)]
unsafe fn advance_object(heap: *mut Heap, task: &mut Task) -> Progress {
    // SAFETY: a dead object's parts are initialised, and those before `step` are already released.
    unsafe {
        let object = task.block.cast::<ObjectData>();
        if task.step == 0 {
            if (*task.block).has(flags::DESTRUCTOR | flags::WEAKLY_HELD) {
                if !(*task.block).has(flags::DESTRUCTOR) {
                    (*task.block).set(flags::WEAKLY_HELD, false);
                    (*heap).announce_death((*object).id);
                }
                return Progress::Pause;
            }
            task.step = FIRST_SLOT_STEP;
            if let Some(properties) = (*object).dynamic.take().map(mem::ManuallyDrop::new)
                && properties.header().release()
            {
                return Progress::Child(properties.address() as *mut Header);
            }
        }
        let slot_count = (*object).slot_count;
        for index in task.step - FIRST_SLOT_STEP..slot_count {
            if let Some(child) = release_child(heap, ObjectData::slots(object).add(index as usize)) {
                task.step = FIRST_SLOT_STEP + index + 1;
                return Progress::Child(child);
            }
        }
        let last_step = FIRST_SLOT_STEP + slot_count + 1;
        if let Some(native) = (*(*object).class).native
            && task.step < last_step
        {
            task.step = last_step;
            if drop_natively(heap, Some(*task), || (native.drop)(ObjectData::native_state(object))) {
                (*task.block).set(flags::STATE_DROPPED, true);
                return Progress::Requeued;
            }
        }
        (*heap).objects.remove((*object).id);
        (*heap).deallocate(object.cast(), (*task.block).bin);
        Progress::Done
    }
}

/// # Safety
/// The task's block must be a dead reference or resource.
#[inline(never)]
unsafe fn advance_other(heap: *mut Heap, task: &mut Task) -> Progress {
    // SAFETY: what the block holds is moved out before it is freed.
    unsafe {
        let bin = (*task.block).bin;
        if (*task.block).kind == Tag::Ref {
            let reference = task.block.cast::<RefData>();
            (*heap).references.remove(reference);
            if let Some(block) = release_child(heap, (*reference).value.get()) {
                (*heap).release.stack.push(Task { block, step: 0 });
            }
        } else {
            (*heap).resource_list.remove(task.block.cast());
            let closed = (*heap).resources.close((*task.block.cast::<ResourceData>()).handle);
            drop_natively(heap, None, || drop(closed));
        }
        (*heap).deallocate(task.block.cast(), bin);
        Progress::Done
    }
}

/// Runs native code that drops values. If any die, they go on the stack in their order, above `owner`.
///
/// # Safety
/// No borrow of the heap may be live.
#[inline(always)]
unsafe fn drop_natively(heap: *mut Heap, owner: Option<Task>, action: impl FnOnce()) -> bool {
    // SAFETY: the heap is borrowed before and after `action`, not during it.
    unsafe {
        let base = (*heap).release.stack.len();
        (*heap).release.phase = Phase::Running;
        action();
        let state = &mut (*heap).release;
        state.phase = Phase::Idle;
        let any_died = state.stack.len() > base;
        if any_died {
            state.stack.extend(owner);
            state.stack[base..].reverse();
        }
        any_died
    }
}

/// A release that waits for a destructor, or for an obituary to be heard. Until it is resumed, others run on their own.
#[must_use]
pub struct Paused {
    object: Object,
    needs_destructor: bool,
    rest: State,
}

/// Takes the release that has paused, if there is one.
pub fn take_paused() -> Option<Paused> {
    let mut rest = with(|heap| {
        heap.attention &= !needs::DESTRUCTOR;
        (heap.release.phase == Phase::Paused).then(|| mem::replace(&mut heap.release, State::new()))
    })?;
    // SAFETY: a paused stack has the waiting object on top, with a count that the handle takes over.
    let object = unsafe { Object::from_raw(rest.stack.pop()?.block.cast()) };
    let needs_destructor = object.needs_destructor();
    object.set_needs_destructor(false);
    Some(Paused { object, needs_destructor, rest })
}

impl Paused {
    /// The object whose destructor is due, if any.
    pub fn object(&self) -> Option<&Object> {
        self.needs_destructor.then_some(&self.object)
    }

    /// Goes on releasing, perhaps up to another destructor.
    pub fn resume(self) {
        let Self { object, mut rest, .. } = self;
        drop(object);
        let next = with(|heap| {
            let state = &mut heap.release;
            if state.phase == Phase::Paused {
                // What paused meanwhile goes first.
                rest.stack.extend(state.queue.drain(..).rev());
                rest.stack.append(&mut state.stack);
                *state = rest;
                return None;
            }
            *state = State { phase: Phase::Idle, ..rest };
            state.next()
        });
        if let Some(task) = next {
            // SAFETY: the tasks were pending, and so are dead blocks.
            unsafe { run(address().cast(), task) }
        }
    }
}
