//! Names for addresses, which mean the same in every process.

use std::ptr;

use foldhash::HashMap;
use howdah_bytecode::{FunctionId, Op};
use howdah_interp::class::Class;
use howdah_interp::{Code, Func, Vm};
use howdah_value::{Array, Shape, Str, Tag};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::identity::{Id, Identities};
use crate::Statistics;
use crate::helpers::Helper;
use crate::symbol::Symbol;

/// The position of an earlier name in the same list.
pub(super) type Index = u32;

/// Something that a class owns.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum ClassPart {
    Ready,
    OwnBinding,
    Default(u32),
    Constant(ByteBuf),
    Storage(ByteBuf),
    Check(ByteBuf),
}

/// Something that a function's linked code owns.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum CodePart {
    Instr(u32),
    Cases(u32),
    Constant(u32),
    Cell(u32),
    Check(u32),
    Returns,
}

/// How to find an address.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Name {
    /// The function that the code is for.
    Root,
    Own,
    Heap,
    ByteStrings,
    Undefined,
    Scratch,
    EmptyArray,
    AbsentConstructor,
    MissingMethod,
    Expiry,
    DirectCallTable,
    Direct(Index),
    Helper(u8),
    Handler(u8),
    Counter(Index, u32),
    String(ByteBuf),
    Shape(Vec<ByteBuf>),
    ClassBinding(ByteBuf),
    FunctionBinding(ByteBuf),
    ConstantBinding(ByteBuf),
    Class(ByteBuf, Id),
    /// A method, or a builtin function: found by name.
    Named {
        scope: Option<Index>,
        name: ByteBuf,
        id: Id,
    },
    /// Any other function: found in its unit.
    InUnit {
        scope: Option<Index>,
        unit: Id,
        function: u32,
    },
    OfClass(Index, ClassPart),
    OfCode(Index, CodePart),
}

fn address<T>(item: &T) -> usize {
    ptr::from_ref(item) as usize
}

fn bytes(bytes: &[u8]) -> ByteBuf {
    ByteBuf::from(bytes)
}

/// What is at an address.
#[derive(Clone)]
enum Owner {
    Plain(Name),
    Class(&'static Class),
    Func(&'static Func),
    OfClass(&'static Class, ClassPart),
    OfCode(&'static Func, CodePart),
}

/// What is at each address that code may use.
pub(super) struct Directory(HashMap<usize, Owner>);

impl Directory {
    pub(super) fn of(vm: &Vm) -> Self {
        let mut directory = Self(HashMap::default());
        let mut add = |address, name| _ = directory.0.insert(address, Owner::Plain(name));
        for (symbol, name) in [
            (Symbol::Own, Name::Own),
            (Symbol::Heap, Name::Heap),
            (Symbol::Undefined, Name::Undefined),
            (Symbol::Scratch, Name::Scratch),
        ] {
            add(symbol.resolve(0), name);
        }
        add(Symbol::Expiry.resolve(0), Name::Expiry);
        add(Symbol::ByteStrings.resolve(0), Name::ByteStrings);
        add(Array::new().address(), Name::EmptyArray);
        add(vm.absent_constructor().address(), Name::AbsentConstructor);
        add(vm.missing_method().address(), Name::MissingMethod);

        vm.class_bindings().for_each(|(name, binding)| add(address(binding), Name::ClassBinding(bytes(name))));
        vm.function_bindings().for_each(|(name, binding)| add(address(binding), Name::FunctionBinding(bytes(name))));
        vm.constant_bindings()
            .for_each(|(name, binding)| add(address(&binding.resolved), Name::ConstantBinding(bytes(name))));
        vm.linked_classes().for_each(|class| directory.add_class(class));
        directory
    }

    fn add_class(&mut self, class: &'static Class) {
        self.0.insert(class.address(), Owner::Class(class));
        let mut add = |address, part| _ = self.0.insert(address, Owner::OfClass(class, part));
        add(address(&class.ready), ClassPart::Ready);
        add(address(&class.own_binding), ClassPart::OwnBinding);
        class.defaults.iter().zip(0..).for_each(|(cell, slot)| add(address(cell), ClassPart::Default(slot)));
        for (name, constant) in class.constants.iter().filter(|(_, constant)| constant.class == class) {
            add(address(&constant.value), ClassPart::Constant(bytes(name)));
        }
        for (name, property) in class.properties.iter().filter(|(_, property)| property.class == class) {
            add(address(&property.storage), ClassPart::Storage(bytes(name)));
            add(address(&property.check), ClassPart::Check(bytes(name)));
        }
    }

    pub(super) fn add_func(&mut self, func: &'static Func) {
        let is_new = !self.0.contains_key(&func.address());
        self.0.entry(func.address()).or_insert(Owner::Func(func));
        let Some(code) = func.code().filter(|_| is_new) else { return };
        let mut add = |address, part| _ = self.0.entry(address).or_insert(Owner::OfCode(func, part));
        add(address(&code.returns), CodePart::Returns);
        code.checks.iter().zip(0..).for_each(|(check, index)| add(address(check), CodePart::Check(index)));
        code.cells.iter().zip(0..).for_each(|(cell, index)| add(address(cell), CodePart::Cell(index)));
        for index in 0..code.body().constants.len() as u32 {
            code.constant(index)
                .as_array()
                .into_iter()
                .for_each(|array| add(array.address(), CodePart::Constant(index)));
        }
        for (_, pc) in code.body().code.iter().zip(0..).filter(|(instruction, _)| instruction.op == Op::Switch) {
            add(address(code.cases(pc)), CodePart::Cases(pc));
        }
    }
}

/// Makes the list of names for one piece of code.
pub(super) struct Namer<'a> {
    pub(super) directory: &'a Directory,
    pub(super) identities: &'a mut Identities,
    pub(super) root: &'static Func,
    pub(super) names: Vec<Name>,
    pub(super) indices: HashMap<usize, Index>,
}

impl Namer<'_> {
    fn add(&mut self, address: usize, name: impl FnOnce(&mut Self) -> Option<Name>) -> Option<Index> {
        if let Some(&index) = self.indices.get(&address) {
            return Some(index);
        }
        let name = name(self)?;
        self.names.push(name);
        Some(*self.indices.entry(address).or_insert(self.names.len() as Index - 1))
    }

    /// The name of an address that is in the directory.
    pub(super) fn listed(&mut self, address: usize) -> Option<Index> {
        self.add(address, |this| {
            Some(match this.directory.0.get(&address)?.clone() {
                Owner::Plain(name) => name,
                Owner::Class(class) => Name::Class(bytes(class.name()), this.identities.class(class)),
                Owner::Func(func) => this.func_name(func)?,
                Owner::OfClass(class, part) => Name::OfClass(this.listed(class.address())?, part),
                Owner::OfCode(func, part) => Name::OfCode(this.listed(func.address())?, part),
            })
        })
    }

    fn func_name(&mut self, func: &'static Func) -> Option<Name> {
        if func.address() == self.root.address() {
            return Some(Name::Root);
        }
        let scope = func.scope.map_or(Some(None), |class| self.listed(class.address()).map(Some))?;
        let is_method = func
            .scope
            .and_then(|class| class.method(&func.name))
            .is_some_and(|method| method.address() == func.address());
        Some(if is_method || func.unit.is_builtin() {
            Name::Named { scope, name: bytes(&func.name), id: self.identities.func(func) }
        } else {
            Name::InUnit { scope, unit: self.identities.unit(func.unit), function: func.id.0 }
        })
    }

    /// The name of an immortal value's payload, which is an address.
    pub(super) fn payload(&mut self, tag: Tag, payload: u64) -> Option<Index> {
        if tag != Tag::Str {
            return self.listed(payload as usize);
        }
        // SAFETY: the string is immortal, and this copy is never dropped.
        let string = std::mem::ManuallyDrop::new(unsafe { howdah_value::Value::from_parts(tag, payload) });
        self.add(payload as usize, |_| Some(Name::String(bytes(string.as_str()?))))
    }

    pub(super) fn symbol(&mut self, symbol: Symbol) -> Option<Index> {
        let address = symbol.resolve(0);
        match symbol {
            Symbol::Helper(helper) => self.add(address, |_| Some(Name::Helper(helper as u8))),
            Symbol::Handler(op) => self.add(address, |_| Some(Name::Handler(op as u8))),
            Symbol::Shape(shape) => {
                self.add(address, |_| Some(Name::Shape(shape.keys().into_iter().map(|key| bytes(key)).collect())))
            }
            Symbol::Instr(func, pc) => {
                self.add(address, |this| Some(Name::OfCode(this.listed(func.address())?, CodePart::Instr(pc))))
            }
            Symbol::Direct(func) => self.add(address, |this| Some(Name::Direct(this.listed(func.address())?))),
            Symbol::Counter(func, pc, _) => {
                self.add(address, |this| Some(Name::Counter(this.listed(func.address())?, pc)))
            }
            Symbol::DirectCallTable => self.add(address, |_| Some(Name::DirectCallTable)),
            Symbol::Literal(tag, payload) => self.payload(tag, payload),
            _ => self.listed(address),
        }
    }
}

/// Finds the addresses for a list of names, in order.
pub(super) struct Finder<'a> {
    pub(super) vm: &'a mut Vm,
    pub(super) identities: &'a mut Identities,
    pub(super) statistics: &'a Statistics,
    pub(super) root: &'static Func,
    pub(super) addresses: Vec<usize>,
}

impl Finder<'_> {
    /// What an earlier name stands for.
    ///
    /// # Safety
    /// That must be a `T` that lives as long as the machine.
    pub(super) unsafe fn found<T>(&self, index: Index) -> &'static T {
        // SAFETY: as the caller promises.
        unsafe { &*(self.addresses[index as usize] as *const T) }
    }

    fn scope(&self, scope: Option<Index>) -> Option<&'static Class> {
        // SAFETY: a scope is named as a class.
        scope.map(|class| unsafe { self.found(class) })
    }

    /// `None` if the request has no such thing. The address of [`Name::Own`] is zero, for the caller to fill in.
    pub(super) fn find(&mut self, name: &Name) -> Option<usize> {
        Some(match name {
            Name::Root => self.root.address(),
            Name::Own => 0,
            Name::Expiry => Symbol::Expiry.resolve(0),
            Name::Heap => Symbol::Heap.resolve(0),
            Name::ByteStrings => Symbol::ByteStrings.resolve(0),
            Name::Undefined => Symbol::Undefined.resolve(0),
            Name::Scratch => Symbol::Scratch.resolve(0),
            Name::EmptyArray => Array::new().address(),
            Name::AbsentConstructor => self.linked(self.vm.absent_constructor()),
            Name::MissingMethod => self.linked(self.vm.missing_method()),
            Name::DirectCallTable => Symbol::DirectCallTable.resolve(0),
            // SAFETY: an entry's owner is named as a function.
            Name::Direct(func) => unsafe { self.found::<Func>(*func) }.direct_entry()?.address(),
            Name::Helper(helper) => Helper::ALL.get(usize::from(*helper))?.address(),
            Name::Handler(op) => Symbol::Handler(*Op::ALL.get(usize::from(*op))?).resolve(0),
            // SAFETY: a counter's owner is named as a function.
            Name::Counter(func, pc) => self.statistics.counter(unsafe { self.found(*func) }, *pc) as usize,
            Name::String(text) => Str::intern(text).address(),
            Name::Shape(keys) => {
                Shape::of(&keys.iter().map(|key| Str::intern(key)).collect::<Vec<_>>())?.keys_address()
            }
            Name::ClassBinding(name) => address(self.vm.class_binding(name)),
            Name::FunctionBinding(name) => address(self.vm.function_binding(name)),
            Name::ConstantBinding(name) => address(&self.vm.constant_binding(name).resolved),
            Name::Class(name, id) => {
                self.vm.loaded_class(name).filter(|&class| self.identities.class(class) == *id)?.address()
            }
            Name::Named { scope, name, id } => {
                let func = self
                    .scope(*scope)
                    .map_or_else(|| self.vm.find_function(name), |class| class.method(&Str::intern(name)));
                let func = func.filter(|func| self.identities.func(func) == *id)?;
                self.linked(func)
            }
            Name::InUnit { scope, unit, function } => {
                let is_own = self.identities.unit(self.root.unit) == *unit;
                let unit = if is_own { self.root.unit } else { self.identities.find_unit(self.vm, *unit)? };
                self.linked(self.vm.func(unit, FunctionId(*function), self.scope(*scope)))
            }
            // SAFETY: a part's owner is named as a class.
            Name::OfClass(class, part) => class_part(unsafe { self.found(*class) }, part)?,
            // SAFETY: a part's owner is named as a function.
            Name::OfCode(func, part) => code_part(unsafe { self.found::<Func>(*func) }.code()?, *part),
        })
    }

    /// Machine code builds frames for the functions that it names, and those need their code.
    fn linked(&mut self, func: &'static Func) -> usize {
        self.vm.link(func);
        func.address()
    }
}

fn class_part(class: &'static Class, part: &ClassPart) -> Option<usize> {
    Some(match part {
        ClassPart::Ready => address(&class.ready),
        ClassPart::OwnBinding => address(&class.own_binding),
        ClassPart::Default(slot) => address(class.defaults.get(*slot as usize)?),
        ClassPart::Constant(name) => address(&class.constants.get(&Str::intern(name))?.value),
        ClassPart::Storage(name) => address(&class.properties.get(&Str::intern(name))?.storage),
        ClassPart::Check(name) => address(&class.properties.get(&Str::intern(name))?.check),
    })
}

fn code_part(code: &Code, part: CodePart) -> usize {
    match part {
        CodePart::Instr(pc) => address(code.instr(pc)),
        CodePart::Cases(pc) => address(code.cases(pc)),
        CodePart::Constant(index) => code.constant(index).payload() as usize,
        CodePart::Cell(index) => address(&code.cells[index as usize]),
        CodePart::Check(index) => address(&code.checks[index as usize]),
        CodePart::Returns => address(&code.returns),
    }
}
