//! An instruction in a frame, and access to its operands.
//!
//! The methods here are safe because bytecode is verified: each operand names a register of the frame or a constant,
//! each extension exists, and a temporary is read only while it is live.

use std::ptr;

use howdah_bytecode::{Instruction, Op, Operand, OperandKind, RelativeClass};
use howdah_value::{Result, Str, Tag, Throw, Value, cat, heap};

use crate::class::Class;
use crate::{ClassBinding, FramePtr, Instr, Vm};

/// Where execution goes on: an instruction, or [`threw`].
pub(crate) type Next = *const Instr;

/// Stands where the next instruction would, to say that an exception is pending at the current frame's `pc`.
#[inline(always)]
pub(crate) fn threw(_: Throw) -> Next {
    /// Reads as an [`Op::Observe`], so that the dispatch loop need not test for it.
    static THREW: [u64; 4] = [Op::Observe as u64; 4];
    THREW.as_ptr().cast()
}

/// The running instruction, or one of its extensions.
#[derive(Clone, Copy)]
pub(crate) struct At {
    pub(crate) frame: FramePtr,
    pub(crate) ip: *const Instr,
}

impl std::ops::Deref for At {
    type Target = Instr;

    #[inline(always)]
    fn deref(&self) -> &Instr {
        // SAFETY: linked code lives as long as the machine.
        unsafe { &*self.ip }
    }
}

impl At {
    /// The next instruction, for an opcode that has no extensions.
    #[inline(always)]
    pub(crate) fn next(self) -> Next {
        self.ip.wrapping_add(1)
    }

    /// The instruction after this one's extensions.
    #[inline(always)]
    pub(crate) fn after(self) -> Next {
        self.ip.wrapping_add(1 + usize::from(self.n))
    }

    #[inline(always)]
    pub(crate) fn jump(self, offset: i32) -> Next {
        self.ip.wrapping_byte_offset(offset as isize)
    }

    #[inline(always)]
    pub(crate) fn target(self) -> Next {
        self.jump(self.a.0 as i32)
    }

    /// The target if `outcome` is the one that `x` names, else the next instruction.
    #[inline(always)]
    pub(crate) fn branch(self, outcome: bool) -> Next {
        if u8::from(outcome) == self.x {
            // Keeps this a branch: as a conditional move, every later instruction would wait for the comparison.
            // SAFETY: the assembly is empty.
            unsafe { std::arch::asm!("", options(nomem, nostack, preserves_flags)) };
            self.target()
        } else {
            self.next()
        }
    }

    #[inline(always)]
    pub(crate) fn extension(self, index: usize) -> Self {
        Self { ip: self.ip.wrapping_add(1 + index), ..self }
    }

    #[inline(always)]
    pub(crate) fn extensions(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..usize::from(self.n)).map(move |index| self.extension(index))
    }

    /// The instruction's index in its body.
    pub(crate) fn pc(self) -> u32 {
        self.frame.code().index_of(self.ip).expect("the frame runs this instruction")
    }

    /// The instruction as the unit has it.
    pub(crate) fn instruction(self) -> &'static Instruction {
        &self.frame.code().body().code[self.pc() as usize]
    }

    /// A register operand's address.
    #[inline(always)]
    pub(crate) fn slot(self, operand: Operand) -> *mut Value {
        self.frame.register(0).wrapping_byte_add((operand.0 & !Operand::KIND_MASK) as usize)
    }

    /// The frame that starts at a register operand.
    #[inline(always)]
    pub(crate) fn window(self, operand: Operand) -> FramePtr {
        FramePtr::at(self.slot(operand))
    }

    /// A register or constant as it is: perhaps undefined, perhaps a reference. Valid until the register is written.
    #[inline(always)]
    pub(crate) fn raw<'a>(self, operand: Operand) -> &'a Value {
        let base = std::hint::select_unpredictable(
            operand.is_const(),
            self.ip.cast::<Value>(),
            self.frame.register(0).cast_const(),
        );
        // SAFETY: the operand is an offset to an initialised value.
        unsafe { &*base.byte_add((operand.0 & !Operand::KIND_MASK) as usize) }
    }

    /// As [`At::raw`], looking through a reference. Valid until anything is assigned.
    #[inline(always)]
    pub(crate) fn peek<'a>(self, operand: Operand) -> &'a Value {
        peek(self.raw(operand))
    }

    /// An operand that has the `Name` role.
    pub(crate) fn name(self, operand: Operand) -> &'static Str {
        self.raw(operand).as_str().expect("a name is a string")
    }

    /// An owned value for an operand that is defined: a temporary's own, or a copy.
    #[inline(always)]
    pub(crate) fn take(self, operand: Operand) -> Value {
        // SAFETY: the instruction consumes a temporary, so its register is dead after this.
        if operand.is_temp() { unsafe { Value::read(self.slot(operand)) } } else { self.peek(operand).clone() }
    }

    /// Takes a temporary's value, leaving null for [`At::release_operands`]; copies any other operand.
    #[inline]
    pub(crate) fn steal(self, vm: &mut Vm, operand: Operand) -> Result<Value> {
        // SAFETY: the temporary is live.
        if operand.is_temp() { Ok(unsafe { (*self.slot(operand)).take() }) } else { self.read(vm, operand) }
    }

    /// A copy of an operand's value, with the warning for an undefined variable.
    #[inline]
    pub(crate) fn read(self, vm: &mut Vm, operand: Operand) -> Result<Value> {
        let value = self.peek(operand);
        if value.is_undef() { self.warn_undefined(vm, operand).map(|()| Value::NULL) } else { Ok(value.clone()) }
    }

    #[cold]
    pub(crate) fn warn_undefined(self, vm: &mut Vm, local: Operand) -> Result {
        let index = local.index().checked_sub(Operand::local(0).index());
        match index.and_then(|index| self.frame.code().body().locals.get(index as usize)) {
            Some(name) => {
                // An extension has a line of its own, which the warning names.
                let pc = self.frame.pc;
                self.frame.set_pc(self.ip);
                let outcome = vm.warning(cat!("Undefined variable $", name));
                self.frame.set_pc(pc);
                outcome
            }
            None => Err(vm.error("Error", "Using $this when not in object context")),
        }
    }

    /// Releases an operand if it is a temporary. Says whether that freed anything.
    #[inline(always)]
    pub(crate) fn release(self, operand: Operand) -> bool {
        // SAFETY: the instruction consumes a temporary, so its register is dead after this.
        operand.is_temp() && unsafe { Value::read(self.slot(operand)) }.release()
    }

    /// Releases the temporaries in `b` and `c`, here and in the extensions.
    #[inline(always)]
    pub(crate) fn release_operands(self) {
        for step in self.extensions() {
            step.release(step.b);
        }
        self.release(self.c);
        self.release(self.b);
    }

    /// Fills a temporary, or a register of a call's header.
    #[inline(always)]
    pub(crate) fn define(self, temp: Operand, value: Value) {
        // SAFETY: a temporary is dead before it is written.
        unsafe { value.write(self.slot(temp)) }
    }

    /// Puts the result in `a` and goes on. Nothing may have been freed yet.
    #[inline(always)]
    pub(crate) fn put(self, vm: &mut Vm, value: Value, next: Next) -> Next {
        self.put_in(vm, self.a, value, next)
    }

    #[inline(always)]
    pub(crate) fn put_in(self, vm: &mut Vm, dst: Operand, value: Value, next: Next) -> Next {
        // SAFETY: a local is initialised.
        if dst.is_temp() || !unsafe { &*self.slot(dst) }.tag().is_counted() {
            self.define(dst, value);
            return next;
        }
        self.overwrite(vm, dst, value, next)
    }

    /// As [`At::put`], after operands were released.
    #[inline(always)]
    pub(crate) fn put_and_settle(self, vm: &mut Vm, value: Value, next: Next) -> Next {
        let next = self.put(vm, value, next);
        self.settled(vm, next)
    }

    /// Assigns to a local that holds something counted.
    #[inline(never)]
    fn overwrite(self, vm: &mut Vm, local: Operand, value: Value, next: Next) -> Next {
        let slot = self.slot(local);
        // SAFETY: a local is initialised, and a reference's cell is too.
        let variable = unsafe {
            match (*slot).as_reference() {
                None => &mut *slot,
                Some(reference) if reference.plainly_takes(&value) => &mut *reference.as_ptr(),
                Some(reference) => {
                    self.make_current(vm);
                    return vm
                        .assign_reference(&reference.clone(), value)
                        .map_or_else(threw, |()| self.settled(vm, next));
                }
            }
        };
        // PHP releases the old value after the store, so its destructor already sees the new one.
        if variable.replace(value).release() { self.settled(vm, next) } else { next }
    }

    /// Tells the machine where it is, as it must know before anything can warn, throw or call.
    #[inline(always)]
    pub(crate) fn make_current(self, vm: &mut Vm) {
        vm.frame = Some(self.frame);
        self.frame.set_pc(self.ip);
    }

    /// Goes on to `next`, after any destructors that the instruction made due.
    #[inline(always)]
    pub(crate) fn settled(self, vm: &mut Vm, next: Next) -> Next {
        if heap::attention() == 0 { next } else { self.settle(vm, next) }
    }

    #[cold]
    #[inline(never)]
    fn settle(self, vm: &mut Vm, next: Next) -> Next {
        self.make_current(vm);
        let outcome = vm.settle();
        let Err(throw) = outcome else { return next };
        // The unwinder takes the instruction as unfinished, so what it did define is released here.
        let group = self.frame.code().body().group(self.pc());
        if next != threw(Throw) && (group[0].op != Op::IterNext || next == self.target()) {
            howdah_bytecode::defined_temps(group, |register| {
                // SAFETY: the instruction has just made these temporaries live.
                drop(unsafe { Value::read(self.frame.register(register)) })
            });
        }
        threw(throw)
    }

    /// A class operand's class, if it is at hand.
    #[inline(always)]
    pub(crate) fn bound_class(self, operand: Operand) -> Option<&'static Class> {
        if operand.is_const() {
            // SAFETY: linking made the constant a binding's address.
            unsafe { &*(self.raw(operand).payload() as *const ClassBinding) }.get()
        } else if operand == Operand::relative(RelativeClass::Static) {
            self.frame.called_class()
        } else {
            operand.register().and_then(|_| Class::of_receiver(self.raw(operand)))
        }
    }

    /// The name in a class operand, if it is a constant.
    fn class_name(self, operand: Operand) -> Option<&'static Str> {
        operand.is_const().then(|| self.raw(Operand(operand.0 + size_of::<Value>() as u32)).as_str())?
    }

    /// A class operand's class, autoloaded if need be.
    pub(crate) fn class(self, vm: &mut Vm, operand: Operand) -> Result<&'static Class> {
        match (self.bound_class(operand), operand.kind()) {
            (Some(class), _) => Ok(class),
            (None, OperandKind::Relative(relative)) => vm
                .relative_class(relative, Some(self.frame))
                .map_err(|reason| vm.error("Error", cat!("C", reason[1..]))),
            (None, _) => vm.require_class(self.class_name(operand).map_or(&[], |name| name)),
        }
    }

    /// What linking or a general path left in `key`.
    ///
    /// # Safety
    /// The opcode must keep a `&'static T` or zero there.
    #[inline(always)]
    pub(crate) unsafe fn keyed<T>(self) -> Option<&'static T> {
        // SAFETY: as the caller promises.
        unsafe { (self.key.get() as *const T).as_ref() }
    }

    /// What this instruction has cached for a class, in itself or in the machine's table.
    #[inline(always)]
    pub(crate) fn cached_for(self, vm: &Vm, class: &Class) -> Option<usize> {
        if self.key.get() == class.address() { Some(self.data.get()) } else { vm.site_cache.get(self.ip, class, 0) }
    }

    pub(crate) fn cache_for(self, vm: &mut Vm, class: &Class, data: usize) {
        if self.key.get() == 0 {
            self.key.set(class.address());
            self.data.set(data);
        } else {
            vm.site_cache.set(self.ip, class, 0, data);
        }
    }
}

/// Looks through a reference. The result is valid until anything is assigned.
#[inline(always)]
pub(crate) fn peek<'a>(value: &Value) -> &'a Value {
    // SAFETY: the callers are fast paths, which run no other code while they look.
    unsafe { &*value.as_reference().map_or(ptr::from_ref(value), |reference| reference.as_ptr()) }
}

/// The variable that a slot stands for: itself, or the cell of the reference that it holds.
///
/// # Safety
/// The slot must be initialised.
#[inline(always)]
pub(crate) unsafe fn variable<'a>(slot: *mut Value) -> &'a mut Value {
    // SAFETY: as the caller promises; a reference keeps its cell alive.
    unsafe { &mut *(*slot).as_reference().map_or(slot, |reference| reference.as_ptr()) }
}

/// Whether a value is defined and no reference, so that it can be copied as it is.
#[inline(always)]
pub(crate) fn is_plain(value: &Value) -> bool {
    !matches!(value.tag(), Tag::Undef | Tag::Ref)
}
