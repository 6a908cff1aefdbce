//! A function as the machine calls it.

use std::cell::{Cell, OnceCell};

use howdah_bytecode::{Function, FunctionFlags, FunctionId, HEADER_REGISTERS, Modifiers, ParamFlags};
use howdah_ext_api::linked::NativeFn;
use howdah_value::{Str, cat};

use crate::class::Class;
use crate::{Code, FramePtr, Instr, LoadedUnit, Vm};

/// How a stretch of execution ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Status {
    /// The frame has returned, with its result in its first register; or its generator is suspended.
    Returned,
    /// The machine's current frame goes on in the interpreter, from its `pc`.
    Exit,
    /// An exception is pending at the `pc` of the machine's current frame.
    Unwind,
    /// The machine's current frame has its header and arguments, and has yet to be entered.
    Enter,
}

/// Runs a frame. Compiled code keeps every frame complete across calls, so any status but `Returned` can be passed
/// straight up to the nearest interpreter, which takes over all the frames in between.
pub type Entry = unsafe extern "C" fn(&mut Vm, FramePtr) -> Status;

/// What a call has to do, as the interpreter tells it at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum FuncKind {
    /// Bytecode with no variadic parameter, and nothing to report.
    Plain,
    /// As `Plain`, for a closure.
    Closure,
    /// Bytecode with a variadic parameter, and nothing to report.
    Variadic,
    /// Has machine code.
    Compiled,
    /// Native, with nothing to report.
    Native,
    /// Anything else, and whatever has not been called yet.
    General,
}

/// A function, method or closure body in one class scope.
#[repr(C)]
pub struct Func {
    /// Takes a frame that has its header and arguments.
    pub entry: Cell<Entry>,
    pub kind: Cell<FuncKind>,
    /// As declared, or as a trait rule changed them.
    pub modifiers: Modifiers,
    pub flags: FunctionFlags,
    /// Parameters, a variadic one aside.
    pub param_count: u32,
    pub required: u32,
    /// Bit *i* is set if argument *i* is taken by reference. The top bit stands for all from there on.
    pub by_reference: u64,
    pub(crate) code: OnceCell<Code>,
    pub native: Option<NativeFn>,
    /// How often a direct call of it has turned out to need its frame.
    pub(crate) frame_demands: Cell<u8>,
    /// The class whose private members it sees. For a trait's method, the class that uses the trait.
    pub scope: Option<&'static Class>,
    /// Interned. As declared, or as a trait rule renamed it.
    pub name: Str,
    /// The topmost method that this one overrides or implements.
    pub prototype: Cell<Option<&'static Func>>,
    pub declaration: &'static Function,
    pub unit: &'static LoadedUnit,
    pub id: FunctionId,
}

impl Func {
    /// Cheap: the code is linked when it is first called.
    pub(crate) fn new(unit: &'static LoadedUnit, id: FunctionId, scope: Option<&'static Class>) -> Self {
        let declaration = &unit.unit.functions[id.0 as usize];
        let native =
            unit.builtin.filter(|_| declaration.flags.contains(FunctionFlags::NATIVE)).and_then(|(natives, _)| {
                natives
                    .function(&scope.map_or(cat!(declaration.name), |class| cat!(class.name(), "::", declaration.name)))
            });
        let name = if declaration.flags.contains(FunctionFlags::CLOSURE) {
            Str::intern(&crate::unit::with_path(&declaration.name, &unit.path))
        } else {
            Str::intern(&declaration.name)
        };
        let (mut param_count, mut by_reference) = (0, 0);
        for (position, param) in declaration.params.iter().enumerate() {
            let is_variadic = param.flags.contains(ParamFlags::VARIADIC);
            param_count += u32::from(!is_variadic);
            if param.flags.intersects(ParamFlags::BY_REFERENCE | ParamFlags::PREFER_REFERENCE) {
                by_reference |= if is_variadic { u64::MAX } else { 1 } << position.min(63);
            }
        }
        Self {
            entry: Cell::new(crate::dispatch::interpret),
            kind: Cell::new(FuncKind::General),
            modifiers: declaration.modifiers,
            flags: declaration.flags,
            param_count,
            required: declaration.required,
            by_reference,
            code: OnceCell::new(),
            native,
            frame_demands: Cell::new(0),
            scope,
            name,
            prototype: Cell::new(None),
            declaration,
            unit,
            id,
        }
    }

    #[inline(always)]
    pub fn address(&self) -> usize {
        std::ptr::from_ref(self) as usize
    }

    /// The linked code, if the function has been called.
    #[inline(always)]
    pub fn code(&self) -> Option<&Code> {
        self.code.get()
    }

    #[inline(always)]
    pub fn is_static(&self) -> bool {
        self.modifiers.contains(Modifiers::STATIC)
    }

    #[inline(always)]
    pub fn is_closure(&self) -> bool {
        self.flags.contains(FunctionFlags::CLOSURE)
    }

    #[inline(always)]
    pub fn is_variadic(&self) -> bool {
        self.declaration.params.len() > self.param_count as usize
    }

    #[inline(always)]
    pub fn takes_reference(&self, position: u32) -> bool {
        self.by_reference >> position.min(63) & 1 != 0
    }

    /// The local that holds the arguments beyond the parameters, if one does.
    #[inline]
    pub fn surplus_keeper(&self) -> Option<u32> {
        if self.is_variadic() {
            return Some(self.param_count);
        }
        self.code().filter(|_| self.flags.contains(FunctionFlags::READS_ARGUMENTS)).map(|code| code.local_count - 1)
    }

    /// The register in which a closure's frame keeps the closure, right after its captures.
    pub fn closure_register(&self) -> u32 {
        HEADER_REGISTERS + self.declaration.params.len() as u32 + self.declaration.captures
    }

    /// The source line of one of its instructions, or else of its declaration.
    pub(crate) fn line_at(&self, pc: *const Instr) -> u32 {
        let line = self.code().and_then(|code| Some(code.body().lines[code.index_of(pc)? as usize]));
        line.unwrap_or(self.declaration.lines.0)
    }

    /// `name` or `Class::name`, as messages show it.
    pub fn full_name(&self) -> Vec<u8> {
        match self.scope {
            Some(class) => cat!(class.display_name(), "::", self.name),
            None => self.name.to_vec(),
        }
    }
}
