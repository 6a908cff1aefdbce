//! Variables by name: globals, variable variables, and the variables that an included file shares.
//!
//! Compiled variables always live in frames. A scope is a chain of frames, its owner and the files that it has
//! included, plus a table for names that none of them mentions. A file's frame takes the variables that it mentions
//! from the chain when it starts, and gives them back when it ends.

use howdah_bytecode::FunctionFlags;
use howdah_value::{Array, Key, Ref, Result, Str, Value};

use crate::at::At;
use crate::{FrameFlags, FramePtr, Vm};

#[derive(Default)]
pub(crate) struct Scope {
    /// Outermost first. The innermost that mentions a name has that variable.
    frames: Vec<FramePtr>,
    others: Array,
}

/// The global scope, and those of the functions that have needed one.
#[derive(Default)]
pub(crate) struct Scopes {
    global: Scope,
    functions: Vec<Scope>,
}

fn local_slot(frame: FramePtr, name: &Str) -> Option<*mut Value> {
    frame.code().local_names().get(name).map(|&index| frame.local(index))
}

/// A compiled variable of a frame that has had no need of a scope.
fn unshared_slot(frame: FramePtr, name: &Str) -> Option<*mut Value> {
    if frame.flags.contains(FrameFlags::HAS_SCOPE) { None } else { local_slot(frame, name) }
}

impl Scope {
    fn compiled_slot(&self, name: &Str) -> Option<*mut Value> {
        self.frames.iter().rev().find_map(|&frame| local_slot(frame, name))
    }

    fn slot(&mut self, name: &Str) -> *mut Value {
        self.compiled_slot(name).unwrap_or_else(|| self.others.entry(Key::Str(name)))
    }

    fn get(&self, name: &Str) -> Option<&Value> {
        // SAFETY: the frames in a scope are on the stack.
        let compiled = self.compiled_slot(name).map(|slot| unsafe { &*slot });
        compiled.or_else(|| self.others.get(Key::Str(name))).filter(|value| !value.is_undef())
    }

    fn take(&mut self, name: &Str) -> Value {
        // SAFETY: the frames in a scope are on the stack.
        let compiled = self.compiled_slot(name).map(|slot| unsafe { (*slot).replace(Value::UNDEF) });
        compiled.or_else(|| self.others.remove(Key::Str(name))).unwrap_or(Value::UNDEF)
    }
}

impl Vm {
    /// The scope that a frame's variables are in, or with no frame, the global one.
    fn scope(&mut self, frame: Option<FramePtr>) -> &mut Scope {
        let scopes = &mut self.request.scopes;
        let Some(frame) = frame else { return &mut scopes.global };
        if !frame.flags.contains(FrameFlags::HAS_SCOPE) {
            frame.set_flags(frame.flags | FrameFlags::HAS_SCOPE);
            scopes.functions.push(Scope { frames: vec![frame], others: Array::new() });
        }
        scopes.functions.iter_mut().rev().find(|scope| scope.frames.contains(&frame)).unwrap_or(&mut scopes.global)
    }

    /// Starts a top-level frame in its includer's scope.
    pub(crate) fn attach_to_scope(&mut self, frame: FramePtr, includer: Option<FramePtr>) {
        self.move_globals(includer);
        let scope = self.scope(includer);
        for (name, &index) in frame.code().local_names() {
            // SAFETY: the local is undefined.
            unsafe { scope.take(name).write(frame.local(index)) };
        }
        scope.frames.push(frame);
    }

    /// Takes a frame out of its scope. Returns the variables that go with it, if it owns the scope.
    pub(crate) fn detach_from_scope(&mut self, frame: FramePtr) -> Array {
        if !frame.func.flags.contains(FunctionFlags::TOP_LEVEL) {
            frame.set_flags(frame.flags - FrameFlags::HAS_SCOPE);
            let functions = &mut self.request.scopes.functions;
            return functions
                .iter()
                .rposition(|scope| scope.frames[0] == frame)
                .map(|index| functions.remove(index).others)
                .unwrap_or_default();
        }
        self.move_globals(Some(frame));
        let scope = self.scope(Some(frame));
        scope.frames.retain(|&other| other != frame);
        for (name, &index) in frame.code().local_names() {
            // SAFETY: the local is initialised, and the slot was just found.
            unsafe {
                if !(*frame.local(index)).is_undef() {
                    *scope.slot(name) = (*frame.local(index)).replace(Value::UNDEF);
                }
            }
        }
        Array::new()
    }

    /// Gives a generator's frame back the variables that [`Vm::detach_from_scope`] returned.
    pub(crate) fn restore_scope(&mut self, frame: FramePtr, others: Array) {
        self.scope(Some(frame)).others = others;
    }

    /// A variable's slot, added as null if no frame mentions it. Valid until the scope changes.
    pub(crate) fn variable_slot(&mut self, frame: Option<FramePtr>, name: &Str) -> *mut Value {
        if let Some(slot) = frame.and_then(|frame| unshared_slot(frame, name)) {
            return slot;
        }
        let scope = self.scope(frame);
        let (count, slot) = (scope.others.len(), scope.slot(name));
        if scope.others.len() != count {
            self.move_globals(frame);
        }
        slot
    }

    /// Notes that the variables of a frame's scope may be about to move, if that is the global scope.
    fn move_globals(&mut self, frame: Option<FramePtr>) {
        let scope = std::ptr::from_ref(self.scope(frame));
        self.global_epoch += usize::from(scope == &raw const self.request.scopes.global);
    }

    /// The slot of the global variable that a `Global` step names, if that is set. The step caches it for an epoch.
    #[inline(always)]
    pub(crate) fn global_slot(&self, step: At) -> Option<*mut Value> {
        let slot =
            if step.key.get() == self.global_epoch { step.data.get() as *mut Value } else { self.find_global(step)? };
        // SAFETY: no global has moved since the slot was found.
        (!unsafe { &*slot }.is_undef()).then_some(slot)
    }

    #[inline(never)]
    fn find_global(&self, step: At) -> Option<*mut Value> {
        let (scope, name) = (&self.request.scopes.global, step.b.is_const().then(|| step.raw(step.b).as_str())??);
        // The table is never shared, so its elements may be written in place.
        let slot = scope
            .compiled_slot(name)
            .or_else(|| Some(std::ptr::from_ref(scope.others.get(Key::Str(name))?).cast_mut()))?;
        step.key.set(self.global_epoch);
        step.data.set(slot as usize);
        Some(slot)
    }

    /// A variable of a frame's scope, or with no frame, a global. It may be a reference.
    pub fn read_variable(&mut self, frame: Option<FramePtr>, name: &Str) -> Option<Value> {
        if let Some(frame) = frame.filter(|_| name.as_bytes() == b"this") {
            return frame.this_object().map(Value::from);
        }
        if let Some(slot) = frame.and_then(|frame| unshared_slot(frame, name)) {
            // SAFETY: the frame is on the stack.
            return Some(unsafe { &*slot }).filter(|value| !value.is_undef()).cloned();
        }
        if let Some(value) = self.scope(frame).get(name) {
            return Some(value.clone());
        }
        let value = frame.is_none().then(|| self.superglobal(name))??;
        self.bind_variable(None, name, value.clone());
        Some(value)
    }

    pub fn variable_reference(&mut self, frame: Option<FramePtr>, name: &Str) -> Ref {
        self.read_variable(frame, name);
        // SAFETY: the slot was just found.
        unsafe { (*self.variable_slot(frame, name)).make_reference() }
    }

    /// Overwrites a variable, breaking any reference that it was.
    pub fn bind_variable(&mut self, frame: Option<FramePtr>, name: &Str, value: Value) {
        // SAFETY: the slot was just found.
        drop(unsafe { (*self.variable_slot(frame, name)).replace(value) });
    }

    pub fn assign_variable(&mut self, frame: Option<FramePtr>, name: &Str, value: Value) -> Result {
        let slot = self.variable_slot(frame, name);
        self.store(slot, None, value.into_unref()).map(drop)
    }

    pub fn unset_variable(&mut self, frame: Option<FramePtr>, name: &Str) {
        // A superglobal that has not been built yet must not come back.
        self.read_variable(frame, name);
        self.move_globals(frame);
        self.scope(frame).take(name);
    }

    /// A copy of all the variables in a scope.
    pub fn variables(&mut self, frame: Option<FramePtr>) -> Array {
        let scope = &*self.scope(frame);
        let compiled = || scope.frames.iter().flat_map(|frame| frame.code().local_names().keys().cloned());
        let others = || scope.others.keys().map(Key::to_str);
        let names: Vec<Str> =
            if frame.is_none() { others().chain(compiled()).collect() } else { compiled().chain(others()).collect() };
        let mut variables = Array::new();
        for name in &names {
            scope.get(name).into_iter().for_each(|value| variables.set(name, value.clone_element()));
        }
        variables
    }
}
