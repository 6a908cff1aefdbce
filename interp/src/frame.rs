//! Frames, and the stack that holds them.

use std::ptr::NonNull;

use howdah_bytecode::{HEADER_REGISTERS, Instruction, Op};
use howdah_value::{Array, Object, Tag, Value};

use crate::class::Class;
use crate::zeroed_pages::ZeroedPages;
use crate::{Code, Func, Instr};

bitflags::bitflags! {
    /// What is unusual about one frame.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[repr(transparent)]
    pub struct FrameFlags: u32 {
        /// Native code made the call, so types are coerced weakly and the caller's `pc` is no call.
        const FROM_NATIVE = 1;
        /// Native code made the call, and takes a reference if the function returns one.
        const WANTS_REFERENCE = 1 << 1;
        /// The request has a [`crate::scope::Scope`] for this frame.
        const HAS_SCOPE = 1 << 2;
        /// The frame belongs to a generator that is running.
        const GENERATOR = 1 << 3;
        /// The request holds named arguments for this native frame's variadic parameter.
        const HAS_NAMED = 1 << 4;
        /// Named arguments skipped some parameters, which are undefined and need the general path.
        const HAS_GAPS = 1 << 5;
        /// The request holds the arguments beyond this frame's parameters.
        const HAS_SURPLUS = 1 << 6;
        /// The frame runs `__call` or `__callStatic` in place of the method that its first argument names.
        const IS_REDIRECTED = 1 << 7;
        /// The frame runs the request's own script.
        const IS_MAIN = 1 << 8;
    }
}

impl FrameFlags {
    /// Whether only the general path can enter the frame.
    #[inline(always)]
    pub(crate) fn is_irregular(self) -> bool {
        self.intersects(Self::HAS_NAMED | Self::HAS_GAPS)
    }
}

/// The first three registers of a frame. Its locals and temporaries follow.
///
/// A caller builds this among its own temporaries, and finds the result in the first register.
#[repr(C)]
pub struct Frame {
    pub func: &'static Func,
    pub caller: Option<FramePtr>,
    /// The running instruction; null in a native frame. Before a call through `__call`, the method's name.
    pub pc: *const Instr,
    /// How many arguments were passed.
    pub argument_count: u32,
    pub flags: FrameFlags,
    /// `$this`, or the called class as an opaque word, or undefined. Before a closure's call, the closure.
    pub this: Value,
}

const _: () = assert!(size_of::<Frame>() == HEADER_REGISTERS as usize * size_of::<Value>());

/// A frame on the stack. Valid until that frame returns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct FramePtr(NonNull<Frame>);

impl std::ops::Deref for FramePtr {
    type Target = Frame;

    #[inline(always)]
    fn deref(&self) -> &Frame {
        // SAFETY: the machine makes these only for frames on its stack, which stays mapped.
        unsafe { self.0.as_ref() }
    }
}

#[inline(always)]
fn as_argument(value: &Value) -> Value {
    if value.tag() == Tag::Undef { Value::NULL } else { value.clone_unref() }
}

impl FramePtr {
    #[inline(always)]
    pub(crate) fn as_ptr(self) -> *mut Frame {
        self.0.as_ptr()
    }

    #[inline(always)]
    pub(crate) fn register(self, index: u32) -> *mut Value {
        self.0.as_ptr().cast::<Value>().wrapping_add(index as usize)
    }

    #[inline(always)]
    pub(crate) fn local(self, index: u32) -> *mut Value {
        self.register(HEADER_REGISTERS).wrapping_add(index as usize)
    }

    /// The frame that starts at one of this one's registers.
    #[inline(always)]
    pub(crate) fn window(self, register: u32) -> Self {
        Self::at(self.register(register))
    }

    #[inline(always)]
    pub(crate) fn at(register: *mut Value) -> Self {
        // SAFETY: registers lie in the stack's mapping, which does not hold address zero.
        Self(unsafe { NonNull::new_unchecked(register.cast()) })
    }

    #[inline(always)]
    pub(crate) fn set_pc(self, pc: *const Instr) {
        // SAFETY: the frame is on the stack, and no borrow of it outlives an expression.
        unsafe { (*self.as_ptr()).pc = pc }
    }

    #[inline(always)]
    pub(crate) fn set_flags(self, flags: FrameFlags) {
        // SAFETY: the frame is on the stack, and no borrow of it outlives an expression.
        unsafe { (*self.as_ptr()).flags = flags }
    }

    /// Completes the header that an `Init` instruction began.
    #[inline(always)]
    pub(crate) fn link(self, caller: Option<Self>, argument_count: u32, flags: FrameFlags) {
        // SAFETY: the frame is on the stack, and no borrow of it outlives an expression.
        unsafe {
            let frame = self.as_ptr();
            ((*frame).caller, (*frame).argument_count, (*frame).flags) = (caller, argument_count, flags);
        }
    }

    /// The function's linked code.
    #[inline(always)]
    pub(crate) fn code(self) -> &'static Code {
        // SAFETY: a function is linked before its frame becomes current.
        unsafe { self.func.code.get().unwrap_unchecked() }
    }

    /// The first register past the frame.
    #[inline(always)]
    pub(crate) fn end(self) -> *mut Value {
        self.register(self.code().registers.max(HEADER_REGISTERS + self.argument_count))
    }

    /// This frame and its callers, innermost first.
    pub fn chain(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |frame| frame.caller)
    }

    /// Whether the frame runs a script's code, and not the library's.
    #[inline]
    pub fn is_script(self) -> bool {
        !self.func.unit.is_builtin()
    }

    /// The source line that the frame has reached.
    pub fn line(self) -> u32 {
        self.func.line_at(self.pc)
    }

    #[inline(always)]
    pub fn this_object(&self) -> Option<&Object> {
        self.this.as_object()
    }

    /// The closure whose body the frame runs, if it runs one.
    pub fn closure(self) -> Option<Object> {
        // SAFETY: a closure's frame keeps the closure in that register while it is on the stack.
        self.func.is_closure().then(|| unsafe { &*self.register(self.func.closure_register()) }.as_object().cloned())?
    }

    /// What `static` means here.
    #[inline(always)]
    pub fn called_class(self) -> Option<&'static Class> {
        Class::of_receiver(&self.this)
    }

    /// The current values of the arguments, as traces and `func_get_args` show them.
    /// Those that a variadic parameter collected by name are left out.
    pub fn arguments(self) -> Vec<Value> {
        self.argument_values().collect()
    }

    /// What a parameter holds now, which is null if it has been unset.
    #[inline(always)]
    pub fn argument_value(self, index: u32) -> Value {
        assert!(index < self.func.param_count);
        // SAFETY: parameters are initialised while a frame is current.
        as_argument(unsafe { &*self.local(index) })
    }

    /// As [`FramePtr::arguments`], one at a time. No PHP code may run meanwhile.
    #[inline]
    pub fn argument_values(self) -> impl Iterator<Item = Value> {
        let func = self.func;
        let in_place =
            if func.native.is_some() { self.argument_count } else { self.argument_count.min(func.param_count) };
        // SAFETY: parameters and locals are initialised while a frame is current.
        let local = move |index| unsafe { &*self.local(index) };
        let surplus =
            func.surplus_keeper().filter(|_| self.argument_count > in_place).and_then(|index| local(index).as_array());
        let positional =
            surplus.into_iter().flatten().filter(|(key, _)| key.as_int().is_some()).map(|(_, value)| value);
        (0..in_place).map(local).chain(positional).map(as_argument)
    }

    /// What the variadic parameter of a function in PHP holds, if that is still an array.
    pub(crate) fn variadic_arguments(self) -> Option<Array> {
        let func = self.func;
        (func.native.is_none() && func.is_variadic())
            // SAFETY: parameters are initialised while a frame is current.
            .then(|| unsafe { &*self.local(func.param_count) }.as_array().cloned())?
    }

    /// Whether this is a `call_user_func` that PHP would have compiled to a direct call, and so never shows.
    pub(crate) fn is_forwarding(self) -> bool {
        self.func.native.is_some()
            && matches!(self.func.name.as_bytes(), b"call_user_func" | b"call_user_func_array")
            && self
                .call_instructions()
                .is_some_and(|(init, call)| call.op == Op::Call && init.op == Op::InitCall && init.c.is_none())
    }

    /// Whether a function was called through a value, and not by its name.
    pub fn is_dynamic_call(self) -> bool {
        self.call_instructions().is_none_or(|(init, _)| init.op != Op::InitCall)
    }

    /// The instructions that started and made the call of a function that is no method, unless native code did.
    fn call_instructions(self) -> Option<(&'static Instruction, &'static Instruction)> {
        let caller = self.caller.filter(|_| !self.flags.contains(FrameFlags::FROM_NATIVE))?;
        let code = caller.code();
        let (call, earlier) = code.body().code[..=code.index_of(caller.pc)? as usize].split_last()?;
        let init =
            earlier.iter().rfind(|init| matches!(init.op, Op::InitCall | Op::InitDynamic) && init.a == call.a)?;
        Some((init, call))
    }

    /// The caller as traces and messages know it.
    pub(crate) fn apparent_caller(self) -> Option<Self> {
        self.caller.and_then(|caller| if caller.is_forwarding() { caller.caller } else { Some(caller) })
    }
}

/// The memory for all frames. Pages are touched only as calls reach them.
pub(crate) struct Stack(ZeroedPages<[u8; Stack::CAPACITY + Stack::MARGIN]>);

impl Stack {
    /// How much frames may take, whatever the memory limit.
    pub(crate) const CAPACITY: usize = 1 << 30;
    /// Room past the limit, for the frame that finds itself there and for reporting it.
    const MARGIN: usize = 1 << 26;

    pub(crate) fn new() -> Self {
        Self::map().expect("address space for the call stack")
    }

    pub(crate) fn map() -> std::io::Result<Self> {
        ZeroedPages::map().map(Self)
    }

    #[inline(always)]
    pub(crate) fn base(&self) -> *mut Value {
        self.0.start().cast()
    }
}
