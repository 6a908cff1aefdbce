//! A function's bytecode linked for running: operands as offsets, and room for a cache in each instruction.

use std::cell::{Cell, OnceCell};
use std::ptr;

use foldhash::HashMap;
use howdah_bytecode::op::CallResult;
use howdah_bytecode::{
    Body, Constant, FunctionFlags, HEADER_REGISTERS, Instruction, JumpTable, LazyBody, LiveTemps, Op, Operand,
    OperandKind, RelativeClass, Role, TypeMask,
};
use howdah_value::{Shape, Str, Value};

use crate::generator::SavePlan;
use crate::profile::Profile;
use crate::property::PropertyCache;
use crate::{Func, FuncKind, NameMap, RequestCell, TypeCheck, Vm, literal};

/// A linked instruction. It differs from the unit's in these ways:
///
/// - a constant operand is the byte offset from the instruction to the value, and a target the offset to its instruction;
/// - a class named by a constant, `self` or `parent` is a constant that holds its binding's address, and the next
///   constant holds the name, if there is one;
/// - `key` and `data` are the opcode's cache, and some opcodes use `x` for what linking found out.
#[repr(C)]
pub struct Instr {
    pub(crate) op: Cell<Op>,
    pub(crate) x: u8,
    pub(crate) n: u16,
    pub(crate) a: Operand,
    pub(crate) b: Operand,
    pub(crate) c: Operand,
    pub key: Cell<usize>,
    pub data: Cell<usize>,
}

impl Instr {
    /// The cache of a `GetProp` or a `Prop` that names a property of `$this`, if it serves every class.
    pub fn own_property(&self) -> Option<PropertyCache> {
        (self.x != 0).then(|| PropertyCache(self.data.get()))
    }
}

/// Bits of a linked [`Op::Return`]'s `x`.
pub(crate) mod return_mode {
    pub const CHECKED: u8 = 1;
    pub const GENERAL: u8 = 2;
}

/// A linked [`Op::InitStatic`]'s `x`.
pub(crate) mod static_call {
    /// Through `self`, `parent` or `static`.
    pub const RELATIVE: u8 = 1;
    /// In a constant expression.
    pub const DETACHED: u8 = 2;
}

/// A linked jump table: the byte offset from the `Switch` to each case.
pub enum Cases {
    Ints(HashMap<i64, i32>),
    /// From `first` on, with the default for what is missing.
    Dense {
        first: i64,
        offsets: Box<[i32]>,
    },
    Strings(HashMap<Str, i32>),
}

impl Cases {
    /// The offset to a value's case if it has one; or `None` if it is not of the table's type.
    #[inline(always)]
    pub fn find(&self, value: &Value) -> Option<Option<i32>> {
        Some(match self {
            Self::Dense { first, offsets } => offsets.get(value.as_int()?.wrapping_sub(*first) as usize).copied(),
            Self::Ints(cases) => cases.get(&value.as_int()?).copied(),
            Self::Strings(cases) => cases.get(value.as_str()?).copied(),
        })
    }
}

/// Everything about a function that is made when it is first called.
#[repr(C)]
pub struct Code {
    /// The instructions, followed in memory by the constants.
    pub(crate) start: *const Instr,
    /// The frame's size.
    pub registers: u32,
    pub local_count: u32,
    instruction_count: u32,
    /// One for each parameter, up to the last that has a type.
    pub checks: Box<[TypeCheck]>,
    pub returns: TypeCheck,
    body: &'static LazyBody,
    /// A reference for each static variable; or for a native function, each parameter's default.
    pub cells: Box<[RequestCell]>,
    pub profile: Profile,
    memory: Box<[Cell<u128>]>,
    live_temps: OnceCell<Box<LiveTemps>>,
    local_names: OnceCell<Box<NameMap<u32>>>,
}

impl Code {
    /// The bytecode that this was linked from. Most functions run without it, so it is decoded again on first need.
    #[inline]
    pub fn body(&self) -> &'static Body {
        self.body.get()
    }

    /// As [`Self::body`], for one look: what has to be decoded is not kept.
    pub(crate) fn transient_body(&self) -> std::borrow::Cow<'static, Body> {
        self.body.peek(|_| false)
    }

    #[inline(always)]
    pub fn instruction_count(&self) -> usize {
        self.instruction_count as usize
    }

    /// The linked instruction at an index.
    #[inline]
    pub fn instr(&self, pc: u32) -> &'static Instr {
        assert!((pc as usize) < self.instruction_count());
        // SAFETY: there is a linked instruction for each of the body's.
        unsafe { &*self.start.add(pc as usize) }
    }

    /// The index of a linked instruction, if it is one of these.
    #[inline]
    pub fn index_of(&self, instr: *const Instr) -> Option<u32> {
        let index = (instr as usize).wrapping_sub(self.start as usize) / size_of::<Instr>();
        (index < self.instruction_count()).then_some(index as u32)
    }

    /// The value of one of the body's constants.
    pub fn constant(&self, index: u32) -> &'static Value {
        let cell = &self.memory[2 * self.instruction_count() + index as usize];
        // SAFETY: linking wrote an immortal value there.
        unsafe { &*cell.as_ptr().cast() }
    }

    /// The table of the `Switch` at an index.
    pub fn cases(&self, pc: u32) -> &'static Cases {
        assert_eq!(self.body().code[pc as usize].op, Op::Switch);
        // SAFETY: linking gives a `Switch` its cases.
        unsafe { &*(self.instr(pc).key.get() as *const Cases) }
    }

    /// The shape of the `NewRecord` at an index, if it can have one.
    pub fn shape(&self, pc: u32) -> Option<&'static Shape> {
        assert_eq!(self.body().code[pc as usize].op, Op::NewRecord);
        // SAFETY: linking gives a `NewRecord` its shape or zero.
        unsafe { (self.instr(pc).key.get() as *const Shape).as_ref() }
    }

    pub fn live_temps(&self) -> &LiveTemps {
        self.live_temps.get_or_init(|| LiveTemps::of(self.body()).into())
    }

    /// The named locals and their indices.
    pub(crate) fn local_names(&self) -> &NameMap<u32> {
        self.local_names.get_or_init(|| {
            let locals = if self.local_count == 0 { &[][..] } else { &self.body().locals };
            let named = locals.iter().zip(0..).filter(|(name, _)| !name.is_empty());
            Box::new(named.map(|(name, index)| (Str::intern(name), index)).collect())
        })
    }
}

impl Func {
    /// The kind that calls can assume once the function is linked.
    pub(crate) fn interpreted_kind(&self) -> FuncKind {
        let is_special = !self.declaration.annotations.attributes.is_empty()
            && (self.deprecation().is_some() || self.must_be_used())
            || self.flags.intersects(FunctionFlags::TOP_LEVEL);
        match self.native {
            _ if is_special => FuncKind::General,
            Some(_) => FuncKind::Native,
            None if self.flags.contains(FunctionFlags::NATIVE) => FuncKind::General,
            None if self.is_variadic() => FuncKind::Variadic,
            None if self.is_closure() => FuncKind::Closure,
            None => FuncKind::Plain,
        }
    }

    /// Its `#[\Deprecated]` attribute.
    pub fn deprecation(&self) -> Option<&howdah_bytecode::Attribute> {
        self.declaration
            .annotations
            .attributes
            .iter()
            .find(|attribute| attribute.name.eq_ignore_ascii_case(b"Deprecated"))
    }
}

impl Vm {
    /// A function's code, linked if this is its first use.
    #[inline]
    pub fn link(&mut self, func: &'static Func) -> &'static Code {
        func.code.get().unwrap_or_else(|| self.link_now(func))
    }

    #[cold]
    fn link_now(&mut self, func: &'static Func) -> &'static Code {
        let declaration = func.declaration;
        // Passing any entry point but the first takes the body.
        let body = &*declaration.body.peek(|body| Code::entry_points(body).nth(1).is_some());
        let params = &declaration.params;
        let checked = params.iter().rposition(|param| param.ty.is_declared() && param.ty.mask != TypeMask::MIXED);
        let checks = params[..checked.map_or(0, |last| last + 1)].iter().map(|param| {
            let mut check = TypeCheck::new(self, &param.ty, func.scope);
            // A native function looks its callables up itself.
            if func.native.is_some() && param.ty.mask - TypeMask::NULL == TypeMask::CALLABLE {
                check.tags = TypeCheck::ANY;
            }
            check
        });
        let checks = checks.collect();
        let cell_count = if func.native.is_some() { params.len() } else { body.statics.len() };
        let class_operands =
            body.code.iter().filter(|instruction| instruction.op.roles().contains(&Role::Class)).count();
        let memory: Box<[_]> =
            vec![Cell::new(0); 2 * body.code.len() + body.constants.len() + 2 * class_operands].into();
        let code = Code {
            start: memory.as_ptr().cast(),
            registers: body.registers.max(HEADER_REGISTERS + params.len() as u32),
            local_count: body.locals.len() as u32,
            checks,
            returns: TypeCheck::new(self, &declaration.return_type, func.scope),
            body: &declaration.body,
            instruction_count: body.code.len() as u32,
            cells: (0..cell_count).map(|_| RequestCell::empty()).collect(),
            profile: Profile::new(body),
            memory,
            live_temps: OnceCell::new(),
            local_names: OnceCell::new(),
        };
        let code = func.code.get_or_init(|| code);
        Linker { vm: self, func, code, body, constant_count: 0 }.link_body();
        func.kind.set(func.interpreted_kind());
        self.start_counting(code, body);
        code
    }
}

struct Linker<'a> {
    vm: &'a mut Vm,
    func: &'static Func,
    code: &'static Code,
    body: &'a Body,
    constant_count: u32,
}

impl Linker<'_> {
    fn link_body(mut self) {
        let body = self.body;
        body.constants.iter().for_each(|constant| _ = self.add_constant(literal(constant)));
        for (instruction, pc) in body.code.iter().zip(0..) {
            let [a, b, c] = instruction.operands().map(|(role, operand)| self.operand(pc, role, operand));
            let Instruction { op, x, n, .. } = *instruction;
            let mut instr = Instr { op: Cell::new(op), x, n, a, b, c, key: Cell::new(0), data: Cell::new(0) };
            self.prepare(pc, instruction, &mut instr);
            // SAFETY: the memory starts with two cells for each instruction, and nothing is running them yet.
            unsafe { self.code.start.cast_mut().add(pc as usize).write(instr) }
        }
    }

    fn add_constant(&mut self, value: Value) -> u32 {
        let cell = &self.code.memory[2 * self.code.instruction_count() + self.constant_count as usize];
        // SAFETY: a cell is as large as a value.
        unsafe { value.write(cell.as_ptr().cast()) };
        self.constant_count += 1;
        self.constant_count - 1
    }

    fn offset(from: u32, to: u32) -> i32 {
        (to as i32 - from as i32) * size_of::<Instr>() as i32
    }

    fn name(&self, operand: Operand) -> Option<&'static Str> {
        operand.is_const().then(|| self.code.constant(operand.index()).as_str())?
    }

    fn operand(&mut self, pc: u32, role: Role, operand: Operand) -> Operand {
        let scope = self.func.scope;
        let binding = match (role, operand.kind()) {
            (Role::Target, _) => return Operand(Self::offset(pc, operand.index()) as u32),
            (Role::Class, OperandKind::Const(_)) => self.name(operand).map(|name| self.vm.class_binding(name)),
            (Role::Class, OperandKind::Relative(RelativeClass::SelfClass)) => scope.map(|class| &class.own_binding),
            (Role::Class, OperandKind::Relative(RelativeClass::Parent)) => {
                scope.and_then(|class| Some(&class.parent?.own_binding))
            }
            _ => None,
        };
        let index = match binding {
            Some(binding) => {
                let index = self.add_constant(Value::opaque(binding.address()));
                self.add_constant(self.name(operand).map_or(Value::NULL, |name| name.clone().into()));
                index
            }
            None if operand.is_const() => operand.index(),
            None => return operand,
        };
        let to_constants = Self::offset(pc, self.code.instruction_count() as u32) as u32;
        Operand(to_constants + Operand::constant(index).0)
    }

    /// Fills in what an instruction's fast path needs and is known before it runs.
    fn prepare(&mut self, pc: u32, instruction: &Instruction, instr: &mut Instr) {
        let body = self.body;
        let key = match instruction.op {
            Op::InitCall | Op::JumpIfFunction => {
                self.name(instruction.b).map(|name| ptr::from_ref(self.vm.function_binding(name)) as usize)
            }
            Op::Intrinsic => {
                self.name(instruction.c).map(|name| ptr::from_ref(self.vm.function_binding(name)) as usize)
            }
            Op::GetConst => self.name(instruction.b).map(|name| ptr::from_ref(self.vm.constant_binding(name)) as usize),
            Op::Switch => Some(self.keep(Self::cases(pc, instruction, body))),
            Op::NewRecord => self.shape(instruction.b).map(|shape| ptr::from_ref(shape) as usize),
            Op::Yield | Op::YieldFrom | Op::CreateGenerator => Some(self.keep(SavePlan::at(self.code, pc))),
            Op::InitStatic => {
                instr.x = match instruction.b.kind() {
                    _ if instruction.x != 0 => static_call::DETACHED,
                    OperandKind::Relative(_) => static_call::RELATIVE,
                    _ => 0,
                };
                None
            }
            Op::Return => {
                let is_general = self.func.flags.contains(FunctionFlags::RETURNS_REFERENCE)
                    || (instruction.b.is_none() && instr.x != 0);
                instr.x |= if is_general { return_mode::GENERAL } else { 0 };
                None
            }
            Op::Call | Op::CallPacked if instr.x == CallResult::Void as u8 => {
                instr.x = CallResult::Discard as u8;
                None
            }
            Op::GetProp if instruction.b == Operand::THIS => self.fix_own_property(instruction.c, instr),
            Op::Prop if pc > 0 && body.code[pc as usize - 1].n > 0 && body.code[pc as usize - 1].b == Operand::THIS => {
                self.fix_own_property(instruction.b, instr)
            }
            // A path's head notes whether there is any temporary to release.
            op if op.roles()[1] == Role::OptSrc && instruction.n > 0 => {
                let steps = &body.group(pc)[1..];
                Some(usize::from(instruction.b.is_temp() || steps.iter().any(|step| step.b.is_temp())))
            }
            _ => None,
        };
        instr.key.set(key.unwrap_or(0));
    }

    fn keep<T: 'static>(&self, item: T) -> usize {
        ptr::from_ref(self.vm.arena.keep(item)) as usize
    }

    /// A method's `$this` is an instance of its scope, whose properties keep their slots in every subclass.
    fn fix_own_property(&self, name: Operand, instr: &mut Instr) -> Option<usize> {
        let name = self.name(name)?;
        let scope = self
            .func
            .scope
            .filter(|_| !self.func.flags.intersects(FunctionFlags::CLOSURE | FunctionFlags::TOP_LEVEL))?;
        let cache = PropertyCache::for_hook(self.func, name)
            .or_else(|| PropertyCache::for_site(scope, name, Some(scope)))
            .filter(|cache| cache.property().is_some())?;
        instr.x = 1;
        instr.data.set(cache.0);
        None
    }

    fn shape(&self, keys: Operand) -> Option<&'static Shape> {
        let Constant::List(_) = &self.body.constants[keys.index() as usize] else { return None };
        let keys: Option<Vec<&Str>> =
            self.code.constant(keys.index()).as_array()?.values().map(Value::as_str).collect();
        Shape::of(keys?)
    }

    fn cases(pc: u32, instruction: &Instruction, body: &Body) -> Cases {
        match &body.jump_tables[instruction.c.index() as usize] {
            JumpTable::Strings(cases) => {
                Cases::Strings(cases.iter().map(|(case, to)| (Str::intern(case), Self::offset(pc, *to))).collect())
            }
            JumpTable::Ints(cases) => {
                let first = cases.iter().map(|case| case.0).min().unwrap_or(0);
                let span = cases.iter().map(|case| case.0.abs_diff(first)).max().unwrap_or(0);
                if span > 8 * cases.len() as u64 + 64 {
                    return Cases::Ints(cases.iter().map(|&(case, to)| (case, Self::offset(pc, to))).collect());
                }
                let mut offsets = vec![Self::offset(pc, instruction.a.index()); span as usize + 1];
                cases.iter().for_each(|&(case, to)| offsets[case.abs_diff(first) as usize] = Self::offset(pc, to));
                Cases::Dense { first, offsets: offsets.into() }
            }
        }
    }
}
