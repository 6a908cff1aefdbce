//! Declarations, closures, static variables and `include`.

use howdah_bytecode::op::Include;
use howdah_bytecode::{ClassId, FunctionId, Operand};
use howdah_value::{Array, Ref, Value};

use super::{operate, perform, produce};
use crate::at::{At, Next};
use crate::closure::Closure;
use crate::{Func, Vm};

#[inline(never)]
pub(crate) fn function(vm: &mut Vm, at: At) -> Next {
    perform(vm, at, |vm| vm.declare_function(vm.func(at.frame.func.unit, FunctionId(at.a.index()), None)))
}

#[inline(never)]
pub(crate) fn class(vm: &mut Vm, at: At) -> Next {
    perform(vm, at, |vm| vm.declare_class(at.frame.func.unit, ClassId(at.a.index())))
}

#[inline(never)]
pub(crate) fn anonymous_class(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| Ok(vm.anonymous_class(at.frame.func.unit, ClassId(at.b.index()))?.to_value()))
}

#[inline(never)]
pub(crate) fn constant(vm: &mut Vm, at: At) -> Next {
    perform(vm, at, |vm| at.read(vm, at.b).and_then(|value| vm.declare_constant(at.name(at.a), value)).map(drop))
}

#[inline(never)]
pub(crate) fn include(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| at.read(vm, at.b).and_then(|value| vm.include(Include::ALL[usize::from(at.x)], &value)))
}

#[inline(never)]
pub(crate) fn make_closure(vm: &mut Vm, at: At) -> Next {
    let frame = at.frame;
    // SAFETY: a `MakeClosure` caches its function.
    if let Some(func) = unsafe { at.keyed::<Func>() }
        && at.extensions().all(|capture| capture.b.is_temp() || !capture.raw(capture.b).is_undef())
    {
        let capture = |index| at.extension(index).take(at.extension(index).b);
        let captures = if at.n == 0 { Array::new() } else { Array::from_fn(None, at.n.into(), capture) };
        let closure = vm.closure_in(frame, func, captures);
        return at.put_and_settle(vm, closure.into(), at.after());
    }
    produce(vm, at, |vm| {
        // SAFETY: a `MakeClosure` caches its function.
        let func = unsafe { at.keyed::<Func>() }
            .unwrap_or_else(|| vm.func(frame.func.unit, FunctionId(at.b.index()), frame.func.scope));
        at.key.set(func.address());
        let mut captures = Array::with_capacity(at.n.into());
        for capture in at.extensions() {
            let is_skipped = at.x != 0 && capture.raw(capture.b).is_undef();
            captures.push(if is_skipped { Closure::NOT_CAPTURED } else { capture.steal(vm, capture.b)? });
        }
        Ok(vm.closure_in(frame, func, captures).into())
    })
}

/// The closure whose own static variables the frame uses, if it runs one.
fn running_closure<'a>(at: At) -> Option<&'a mut Closure> {
    let func = at.frame.func;
    func.is_closure().then(|| Closure::of(at.raw(Operand::borrowed(func.closure_register())).as_object()?))?
}

fn bind(at: At, local: Operand, reference: Value) {
    // SAFETY: the operand is a local.
    drop(unsafe { (*at.slot(local)).replace(reference) });
}

#[inline(never)]
pub(crate) fn bind_static(vm: &mut Vm, at: At) -> Next {
    let index = at.c.index() as usize;
    let variable = match running_closure(at) {
        Some(closure) => closure.statics.get(index).cloned(),
        None => at.frame.code().cells[index].get(),
    };
    let Some(variable) = variable else { return at.next() };
    bind(at, at.b, variable);
    at.settled(vm, at.target())
}

#[inline(never)]
pub(crate) fn define_static(vm: &mut Vm, at: At) -> Next {
    let index = at.c.index() as usize;
    let define = |vm: &mut Vm| {
        let fresh = Value::from(Ref::new(at.read(vm, at.b)?));
        // The initializer may have called this function, which then defined the variable first.
        Ok(match running_closure(at) {
            Some(closure) => closure.statics.get(index).cloned().unwrap_or_else(|| {
                closure.statics.set(index, &fresh);
                fresh
            }),
            None => at.frame.code().cells[index].get().unwrap_or_else(|| {
                vm.fill(&at.frame.code().cells[index], fresh.clone());
                fresh
            }),
        })
    };
    operate(vm, at, define, |_, variable| {
        bind(at, at.a, variable);
        at.next()
    })
}

#[inline(never)]
pub(crate) fn tick(vm: &mut Vm, at: At) -> Next {
    perform(vm, at, |vm| vm.tick(at.a.index()))
}

#[inline(never)]
pub(crate) fn report(vm: &mut Vm, at: At) -> Next {
    perform(vm, at, |vm| vm.report_event(howdah_bytecode::op::Event::ALL[usize::from(at.x)], at.frame))
}
