//! The handlers of the instructions that make, suspend, end and loop over a generator.

use super::{Generator, Phase, delegation, running, save, state};
use howdah_bytecode::{FunctionFlags, Operand};
use howdah_value::{Object, Result, Tag, Value, View};

use crate::at::{At, Next, threw};
use crate::class::{Class, ClassFlags};
use crate::{FrameFlags, Status, Vm};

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
        next if at.n > 0 && next == at.target() => {
            at.put_in(vm, at.extension(0).a, self::state(generator).key.clone(), next)
        }
        next => next,
    }
}

#[inline(never)]
pub(crate) fn create(vm: &mut Vm, at: At) -> Status {
    let (class, frame) = (vm.generator_class(), at.frame);
    let generator = vm.allocate_object(class);
    (state(&generator).func, state(&generator).argument_count) = (Some(frame.func), frame.argument_count);
    state(&generator).registers = super::Saved::with_capacity(frame.code().registers as usize);
    save(vm, at, &generator, Phase::Fresh);
    if frame.flags.contains(FrameFlags::HAS_SURPLUS) {
        state(&generator).surplus = Some(vm.surplus_of(frame).cloned().collect());
        vm.release_surplus(frame);
    }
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
                _ if delegation::leaf(inner) == *running(vm) => {
                    "Impossible to yield from the Generator being currently run"
                }
                Generator { phase: Phase::Finished, .. } => {
                    "Generator passed to yield from was aborted without proper return and is unable to continue"
                }
                _ => return Ok(source),
            },
            View::Object(inner) if Class::of(inner).flags.contains(ClassFlags::TRAVERSABLE) => {
                let iterator = vm.find_iterator(inner.clone())?;
                return vm.open_traversal(iterator, false).map(Value::from);
            }
            View::Object(inner) if Class::of(inner).flags.contains(ClassFlags::HAS_HOOKS) => {
                return vm.unpacked_properties(inner).map(Value::from);
            }
            _ => "Can use \"yield from\" only with arrays and Traversables",
        };
        Err(vm.error("Error", problem))
    });
    let Ok(source) = source else { return Status::Unwind };
    // An aggregate that only this instruction held is gone before its iterator starts.
    let traversal = source.as_object().filter(|source| !Class::of(source).flags.contains(ClassFlags::GENERATOR));
    if traversal.is_some_and(|traversal| vm.settle().and_then(|()| vm.rewind_traversal(traversal)).is_err()) {
        return Status::Unwind;
    }
    (state(running(vm)).delegate, state(running(vm)).has_delegated) = (Some((source, 0)), true);
    save(vm, at, running(vm), Phase::Suspended);
    Status::Returned
}

#[inline(never)]
pub(crate) fn finish(vm: &mut Vm, at: At) -> Status {
    let Ok(result) = prepare(vm, at, |vm| at.read(vm, at.b)) else { return Status::Unwind };
    state(running(vm)).result = Some(result);
    vm.mark_generator_finished(at.frame);
    vm.pop_frame(at.frame);
    Status::Returned
}
