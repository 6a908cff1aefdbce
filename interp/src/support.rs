//! What machine code needs of the machine: offsets taken from the real layouts, and the functions that it calls.

use std::mem::{ManuallyDrop, offset_of};

use howdah_bytecode::Op;
use howdah_value::{Object, Str, Throw, Value, offsets};

use crate::at::{At, threw};
pub use crate::call::call_without_surplus;
use crate::class::Class;
pub use crate::dispatch::{Handler, THREW, handler};
use crate::fast::calls;
pub use crate::generator::layout as generator;
pub use crate::site_cache::layout as site_cache;
use crate::{Closure, Frame, FrameFlags, FramePtr, Func, Instr, PropertyCache, Status, Vm};

pub const SPARE_ELEMENTS: usize = crate::fast::elements::SPARE_ELEMENTS;
pub const VM_STACK_LIMIT: usize = offset_of!(Vm, stack_limit);
/// Machine code must not be entered with the native stack pointer below the word here.
pub const VM_NATIVE_LIMIT: usize = offset_of!(Vm, native_stack.machine_code_limit);
/// The generator whose frame is running.
pub const VM_GENERATOR: usize = offset_of!(Vm, request.generator);
/// A `Global` step whose `key` is this has its variable's address in `data`.
pub const VM_GLOBAL_EPOCH: usize = offset_of!(Vm, global_epoch);
/// A byte: whether `assert` runs.
pub const VM_IS_ASSERTING: usize = offset_of!(Vm, request.settings.is_asserting);
pub const VM_SITE_CACHE: usize = offset_of!(Vm, site_cache);
pub const FRAME_FUNC: usize = offset_of!(Frame, func);
pub const FRAME_CALLER: usize = offset_of!(Frame, caller);
pub const FRAME_PC: usize = offset_of!(Frame, pc);
/// 32 bits, followed by 32 of flags.
pub const FRAME_ARGUMENT_COUNT: usize = offset_of!(Frame, argument_count);
pub const FUNC_ENTRY: usize = offset_of!(Func, entry);
pub const FUNC_FLAGS: usize = offset_of!(Func, flags);
pub const FUNC_BY_REFERENCE: usize = offset_of!(Func, by_reference);
pub const CLASS_DISPLAY: usize = offset_of!(Class, display);

const _: () = assert!(offset_of!(Frame, flags) == FRAME_ARGUMENT_COUNT + 4);

/// Where a closure's parts lie in its object.
#[derive(Clone, Copy)]
pub struct ClosureOffsets {
    pub func: usize,
    pub this: usize,
    pub captures: usize,
}

impl ClosureOffsets {
    pub fn get() -> Self {
        let cell = std::cell::RefCell::new(Closure::default());
        let state = offsets::OBJECT_SLOTS + (cell.as_ptr() as usize - std::ptr::from_ref(&cell) as usize);
        Self {
            func: state + offset_of!(Closure, func),
            this: state + offset_of!(Closure, this),
            captures: state + offset_of!(Closure, captures),
        }
    }
}

/// Runs an instruction that may leave its frame, or call another.
pub type FrameHandler = extern "C" fn(&mut Vm, FramePtr, *const Instr) -> Status;

/// The function that runs an opcode for which [`handler`] has none, but for `Call`.
pub fn frame_handler(op: Op) -> Option<FrameHandler> {
    macro_rules! export {
        ($run:path) => {{
            extern "C" fn run(vm: &mut Vm, frame: FramePtr, ip: *const Instr) -> Status {
                $run(vm, At { frame, ip })
            }
            run
        }};
    }
    Some(match op {
        Op::Return => export!(calls::leave),
        Op::CreateGenerator => export!(crate::generator::create),
        Op::Yield => export!(crate::generator::suspend),
        Op::YieldFrom => export!(crate::generator::delegate),
        Op::GeneratorReturn => export!(crate::generator::finish),
        Op::CallPacked => export!(call_packed),
        _ => return None,
    })
}

fn call_packed(vm: &mut Vm, at: At) -> Status {
    match vm.unpack_call(at) {
        Ok(callee) if callee.flags.is_irregular() => crate::dispatch::interpret(vm, callee),
        // SAFETY: the frame has its header and arguments.
        Ok(callee) => unsafe { callee.func.entry.get()(vm, callee) },
        Err(Throw) => Status::Unwind,
    }
}

/// Runs a native frame that has one checked argument for each parameter.
pub extern "C" fn run_native(vm: &mut Vm, frame: FramePtr) -> Status {
    frame.set_pc(std::ptr::null());
    vm.run_native(frame).map_or(Status::Unwind, |()| Status::Returned)
}

/// Does what entering takes for locals that keep a surplus, unless an argument past the plain parameters does not fit.
pub extern "C" fn arrange_locals(frame: FramePtr) -> bool {
    (frame.argument_count <= frame.func.param_count || calls::arguments_fit_from(frame, frame.func.param_count)) && {
        frame.fill_keeper(None);
        true
    }
}

/// The address of the byte that is set once this thread's time limit has passed.
pub fn expiry_address() -> usize {
    crate::time_limit::flags_address() as usize
}

/// Releases a frame's first `count` locals, then its `$this`.
pub extern "C" fn release_variables(frame: FramePtr, count: u64) {
    frame.release_variables(count as u32);
}

/// A new instance of a class that is ready.
pub extern "C" fn allocate_object(vm: &mut Vm, class: &'static Class) -> Object {
    vm.allocate_object(class)
}

/// Looks a class up in the caches of an instruction of `func`, and fills them from `find` if it is not there.
#[inline(always)]
fn cached(vm: &mut Vm, instr: &Instr, class: &'static Class, find: impl FnOnce(&mut Vm, At) -> Option<usize>) -> usize {
    // Only constants are read through this, so the frame does not matter.
    let at = At { frame: FramePtr::at(vm.stack.base()), ip: instr };
    // Machine code looks in the machine's table alone.
    at.cached_for(vm, class)
        .or_else(|| find(vm, at))
        .inspect(|&data| vm.site_cache.set(instr, class, 0, data))
        .unwrap_or(0)
}

/// The slot of a `Global` step's variable, or null if that is not set.
pub extern "C" fn find_global(vm: &Vm, step: &Instr) -> *mut Value {
    // Only a constant is read through this, so the frame does not matter.
    vm.global_slot(At { frame: FramePtr::at(vm.stack.base()), ip: step }).unwrap_or(std::ptr::null_mut())
}

/// Whether a magic method is already standing in for this property of this object.
pub extern "C" fn is_magic_running(
    vm: &Vm,
    method: &'static Func,
    object: ManuallyDrop<Object>,
    name: ManuallyDrop<Str>,
) -> bool {
    vm.unguarded(Some(method), &object, &name).is_none()
}

/// The instance method that an `InitMethod` with a constant name calls on a class; or null if it takes the general path.
pub extern "C" fn find_method(vm: &mut Vm, instr: &Instr, func: &Func, class: &'static Class) -> usize {
    cached(vm, instr, class, |_, at| class.plain_method(at.raw(at.c).as_str()?, func.scope).map(Func::address))
}

/// The [`PropertyCache`] of a `GetProp` or `Prop` with a constant name for a class, or zero.
pub extern "C" fn find_property(vm: &mut Vm, instr: &Instr, func: &Func, class: &'static Class) -> usize {
    cached(vm, instr, class, |_, at| {
        let name = if at.c.is_none() { at.b } else { at.c };
        PropertyCache::for_site(class, at.raw(name).as_str()?, func.scope).map(|cache| cache.0)
    })
}

impl FramePtr {
    /// One of the frame's registers.
    ///
    /// # Safety
    /// The frame, or one that is inlined in it, must have that register, and the caller must know what it holds.
    pub unsafe fn register_mut<'a>(self, index: u32) -> &'a mut Value {
        // SAFETY: as the caller promises.
        unsafe { &mut *self.register(index) }
    }

    /// Writes the header of a call that machine code had inlined, which starts at one of this frame's registers.
    ///
    /// # Safety
    /// `call` must be that call in this frame's function, and the new frame's other registers must be in place.
    pub unsafe fn restore_call(self, call: u32, func: &'static Func, argument_count: u32) -> Self {
        let at = At { frame: self, ip: self.code().instr(call) };
        let callee = at.window(at.a);
        self.set_pc(at.ip);
        // SAFETY: the header's registers are the call's.
        unsafe { (*callee.as_ptr()).func = func };
        callee.link(Some(self), argument_count, FrameFlags::empty());
        callee
    }
}

impl Vm {
    /// Hands a frame that machine code has given up to the interpreter, at an instruction.
    pub fn exit_to(&mut self, frame: FramePtr, pc: u32) -> Status {
        self.tiering.exited_at = frame.code().instr(pc);
        self.hand_over(frame, pc)
    }

    /// As [`Vm::exit_to`], but other machine code may take the frame at once.
    pub fn hand_over(&mut self, frame: FramePtr, pc: u32) -> Status {
        At { frame, ip: frame.code().instr(pc) }.make_current(self);
        Status::Exit
    }

    /// As [`Vm::exit_to`], after running the destructors that the instruction at `finished` made due.
    pub fn settle_and_exit_to(&mut self, frame: FramePtr, finished: u32, pc: u32) -> Status {
        let code = frame.code();
        if (At { frame, ip: code.instr(finished) }).settled(self, code.instr(pc)) == threw(Throw) {
            return Status::Unwind;
        }
        self.hand_over(frame, pc)
    }

    /// The same in the middle of a loop's instruction, which has stepped past an array's element but not given its key.
    pub fn settle_and_assign_key(&mut self, frame: FramePtr, unfinished: u32, pc: u32) -> Status {
        let at = At { frame, ip: frame.code().instr(unfinished) };
        if crate::iteration::finish_with_key(self, at) == threw(Throw) {
            Status::Unwind
        } else {
            self.hand_over(frame, pc)
        }
    }

    /// Hands a frame whose arguments machine code does not take to the interpreter.
    pub fn decline_call(&mut self, frame: FramePtr) -> Status {
        self.frame = Some(frame);
        Status::Enter
    }
}
