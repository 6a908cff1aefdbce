//! The instructions that head a path, and reading a property.

use howdah_bytecode::Op;
use howdah_bytecode::op::ReadMode;
use howdah_value::{Result, Tag, Value};

use super::{perform, produce};
use crate::Vm;
use crate::at::{At, Next};
use crate::class::Class;
use crate::element::Offset;
use crate::fast::arithmetic::step_of;
use crate::path::{Change, Walk};

#[inline(never)]
pub(crate) fn get_property(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let (container, name) = (at.read(vm, at.b)?, at.read(vm, at.c)?);
        vm.read_member(at, at.c, &container, &name, ReadMode::Read)
    })
}

#[inline(never)]
pub(crate) fn read(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| vm.read_path(at, ReadMode::ALL[usize::from(at.x)]))
}

#[inline(never)]
pub(crate) fn send(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| vm.read_path(at, ReadMode::Read))
}

#[inline(never)]
pub(crate) fn set(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        // One step from an object needs no walk.
        let step = at.extension(0);
        if let Some(object) =
            at.b.register().filter(|_| at.n == 1 && !step.b.is_none()).and_then(|_| at.peek(at.b).as_object().cloned())
        {
            let (key, value) = (step.read(vm, step.b)?, at.read(vm, at.c)?);
            if step.op.get() == Op::Dim {
                return vm.call_offset(&object, Offset::Set, &[key, value.clone()]).map(|_| value);
            }
            let name = key.to_str(vm)?;
            step.cache_property(vm, step.b, Class::of(&object), &name);
            return vm.write_property(&object, &name, value, at.frame.func.scope);
        }
        let mut walk = Walk::new(at);
        let value = walk.operand(vm)?;
        walk.assign(vm, value)
    })
}

#[inline(never)]
pub(crate) fn update(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let mut walk = Walk::new(at);
        let operand = walk.operand(vm)?;
        walk.change(vm, Change::Binary(Op::ALL[usize::from(at.x)], operand))
    })
}

/// A `Step` or a `StepPath`.
#[inline(never)]
pub(crate) fn step(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| Walk::new(at).change(vm, Change::Step(step_of(at))))
}

/// A `RefPath`, or a `SendPath` to a by-reference parameter.
#[inline(never)]
pub(crate) fn reference(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        if at.x != 0 && at.raw(at.b).tag() != Tag::Ref {
            if at.instruction().op == Op::SendPath {
                return Err(vm.error("Error", "Cannot use temporary expression in write context"));
            }
            vm.notice("Attempting to set reference to non referenceable value")?;
        }
        Walk::new(at).reference(vm)
    })
}

/// The source of `=&`: a reference, or with a notice, a call's plain result.
fn source(vm: &mut Vm, at: At, operand: howdah_bytecode::Operand) -> Result<Value> {
    let source = at.steal(vm, operand)?;
    if source.tag() != Tag::Ref {
        vm.notice("Only variables should be assigned by reference")?;
    }
    Ok(source)
}

#[inline(never)]
pub(crate) fn bind(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let mut walk = Walk::new(at);
        if let Some(reference) = at.raw(at.c).as_reference() {
            return walk.bind(vm, reference).map(|()| reference.get());
        }
        walk.reach_element(vm)?;
        source(vm, at, at.c).and_then(|source| walk.assign(vm, source))
    })
}

#[inline(never)]
pub(crate) fn bind_local(vm: &mut Vm, at: At) -> Next {
    if at.raw(at.b).tag() != Tag::Ref {
        return produce(vm, at, |vm| source(vm, at, at.b));
    }
    // SAFETY: the operand is a local.
    drop(unsafe { (*at.slot(at.a)).replace(if at.b.is_temp() { at.take(at.b) } else { at.raw(at.b).clone() }) });
    at.settled(vm, at.next())
}

#[inline(never)]
pub(crate) fn unset(vm: &mut Vm, at: At) -> Next {
    perform(vm, at, |vm| Walk::new(at).unset(vm))
}
