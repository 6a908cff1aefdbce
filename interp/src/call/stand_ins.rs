//! Functions that no source declares, which the machine makes up where PHP shows a call.

use std::cell::OnceCell;

use howdah_bytecode::{
    Attribute, Function, FunctionFlags, FunctionId, Modifiers, Param, ParamFlags, Type, TypeMask, Unit,
};
use howdah_ext_api::linked::{Context, Extension, NativeFn};
use howdah_value::{Array, Object, Result, Str, Value};

use crate::class::Class;
use crate::fast::calls::caller_wants_reference;
use crate::{Builtin, FrameFlags, Func, LoadedUnit, Target, Vm};

/// Each is made once, when it is first needed.
#[derive(Default)]
pub(crate) struct StandIns {
    pub(super) magic: OnceCell<&'static Func>,
    constructor: OnceCell<&'static Func>,
    /// By the address of what each is made for, and its name.
    others: foldhash::HashMap<(usize, Str), &'static Func>,
}

fn parameter(name: &str, flags: ParamFlags) -> Param {
    Param { name: name.as_bytes().into(), flags, ..Param::default() }
}

/// A variadic parameter that takes named arguments too.
fn rest_parameter() -> Param {
    let mut rest = parameter("", ParamFlags::VARIADIC);
    let name = b"CollectsNamed"[..].into();
    rest.annotations.attributes.push(Attribute { name, arguments: Vec::new(), line: 0, objection: None });
    rest
}

fn native_function(name: &[u8], params: Vec<Param>) -> Function {
    let (flags, modifiers) = (FunctionFlags::NATIVE, Modifiers::PUBLIC);
    Function { name: name.into(), flags, modifiers, params, ..Function::default() }
}

/// Reads, or given a value writes, what a property stores. Named as its hook, it counts as being inside one.
fn access_storage(cx: &mut Context, this: &Value, arguments: &[Value]) -> Result<Value> {
    let vm = Vm::of(cx);
    let (hook, this) = (vm.current_frame().func, this.as_object().expect("a hook has an object"));
    let (name, scope) = (hook.name.slice(1..hook.name.len() - "::get".len()), vm.bytecode_frame());
    let scope = scope.and_then(|frame| frame.func.scope);
    match arguments.first() {
        Some(value) => vm.write_property(this, &name, value.clone(), scope),
        None => vm.read_property(this, &name, scope),
    }
}

/// Passes the arguments of `Closure::__invoke` on to the closure. Those after a gap go by name.
fn invoke_closure(cx: &mut Context, this: &Value, arguments: &[Value]) -> Result<Value> {
    let vm = Vm::of(cx);
    let (frame, mut passed) = (vm.current_frame(), Array::new());
    let Some(target) = this.as_object().and_then(|closure| vm.closure_target(closure)) else { return Ok(Value::NULL) };
    for (position, argument) in arguments.iter().enumerate().filter(|(_, argument)| !argument.is_undef()) {
        match frame.func.declaration.params.get(position).filter(|_| position > passed.len() || !passed.is_list()) {
            Some(param) => passed.set(&param.name[..], argument),
            None => passed.push(argument),
        }
    }
    vm.take_named_arguments().iter().flatten().for_each(|(name, argument)| passed.set(name, argument));
    let reference = if caller_wants_reference(frame) { FrameFlags::WANTS_REFERENCE } else { FrameFlags::empty() };
    vm.call_spreading(&target, &passed, FrameFlags::FROM_NATIVE | reference)
}

impl Func {
    /// Whether it is a closure's `__invoke`.
    pub fn is_invoker(&self) -> bool {
        self.native.is_some()
            && self.name.as_bytes() == b"__invoke"
            && self.scope.is_some_and(|class| class.flags.contains(crate::class::ClassFlags::CLOSURE))
    }
}

impl Vm {
    fn make_up(&self, function: Function, scope: Option<&'static Class>, native: Option<NativeFn>) -> Func {
        static NATIVES: Extension = Extension { functions: &[], direct_entries: &[], constants: &[], states: &[] };
        let unit = Unit { functions: vec![function], ..Unit::default() };
        let unit = self.keep_builtin(Builtin { unit, natives: &NATIVES, extension_name: "Core" });
        Func { native, ..Func::new(unit, FunctionId(0), scope) }
    }

    fn stand_in(&mut self, subject: usize, name: &[u8], make: impl FnOnce(&Self) -> Func) -> &'static Func {
        let key = (subject, Str::intern(name));
        self.stand_ins.others.get(&key).copied().unwrap_or_else(|| {
            let func = self.arena.keep(make(self));
            self.stand_ins.others.insert(key, func);
            func
        })
    }

    fn taking_anything(&self, name: &str, native: Option<NativeFn>) -> &'static Func {
        let function = native_function(name.as_bytes(), vec![parameter("", ParamFlags::VARIADIC)]);
        self.arena.keep(self.make_up(function, None, native))
    }

    /// What marks a call that goes through `__call` or `__callStatic`. The frame's `pc` then holds the method's name.
    pub fn missing_method(&self) -> &'static Func {
        self.stand_ins.magic.get_or_init(|| self.taking_anything("__call", None))
    }

    /// What `new` calls on a class without a constructor.
    pub fn absent_constructor(&self) -> &'static Func {
        self.stand_ins.constructor.get_or_init(|| self.taking_anything("__construct", Some(&|_, _, _| Ok(Value::NULL))))
    }

    /// A function without parameters that shows in traces, but cannot be found by name.
    pub(crate) fn hidden_function(&mut self, name: &str, native: NativeFn) -> &'static Func {
        self.stand_in(0, name.as_bytes(), |vm| {
            vm.make_up(native_function(name.as_bytes(), Vec::new()), None, Some(native))
        })
    }

    /// What `parent::$name::get()` or `set()` calls where the parent has no such hook.
    pub(super) fn plain_accessor(&mut self, parent: &'static Class, hook: &[u8]) -> &'static Func {
        self.stand_in(parent.address(), hook, |vm| {
            let params = Vec::from_iter(hook.ends_with(b"set").then(|| parameter("value", ParamFlags::empty())));
            let function = Function { required: params.len() as u32, ..native_function(hook, params) };
            vm.make_up(function, Some(parent), Some(&access_storage))
        })
    }

    /// The `__invoke` of a closure of `func`, which takes each argument as that does and leaves all checks to it.
    pub fn invoker(&mut self, func: Option<&'static Func>) -> &'static Func {
        let class = self.closure_class();
        self.stand_in(func.map_or(0, Func::address), b"__invoke", |vm| {
            let declared = func.map_or(&[][..], |func| &func.declaration.params[..func.param_count as usize]);
            let optional = |param: &Param| Param {
                name: param.name.clone(),
                flags: param.flags | ParamFlags::OPTIONAL,
                ..Param::default()
            };
            let function =
                native_function(b"__invoke", declared.iter().map(optional).chain([rest_parameter()]).collect());
            let by_reference = func.map_or(0, |func| func.by_reference);
            Func { by_reference, ..vm.make_up(function, Some(class), Some(&invoke_closure)) }
        })
    }

    /// The signature that Reflection shows for a method which `__call` or `__callStatic` supplies.
    pub fn magic_signature(&mut self, magic: &'static Func) -> &'static Func {
        self.stand_in(magic.address(), b"__call", |vm| {
            let ty = Type { mask: TypeMask::MIXED, classes: Vec::new() };
            let mut function =
                native_function(&magic.name, vec![Param { ty, ..parameter("arguments", ParamFlags::VARIADIC) }]);
            function.modifiers |= magic.modifiers & Modifiers::STATIC;
            vm.make_up(function, magic.scope, Some(&|_, _, _| Ok(Value::NULL)))
        })
    }

    /// Calls an attribute's constructor as if from where the attribute is written, under that file's `strict_types`.
    pub fn construct_attribute(
        &mut self,
        unit: &'static LoadedUnit,
        attribute: &Attribute,
        object: &Object,
        arguments: &Array,
    ) -> Result {
        let constructor = Class::of(object).magic.construct.unwrap_or_else(|| self.absent_constructor());
        let target = Target::method(constructor, object);
        if unit.is_builtin() {
            return self.call_target_with_array(&target, arguments).map(drop);
        }
        let site = self.stand_in(std::ptr::from_ref(attribute) as usize, b"", |vm| {
            let strictness = unit.unit.functions[unit.unit.main.0 as usize].flags & FunctionFlags::STRICT_TYPES;
            let (flags, lines) = (FunctionFlags::INITIALIZER | strictness, (attribute.line, attribute.line));
            Func { unit, ..vm.make_up(Function { flags, lines, ..Function::default() }, None, None) }
        });
        let frame = self.next_frame(0)?;
        self.link(site);
        frame.begin(site, Value::UNDEF);
        frame.link(self.frame, 0, FrameFlags::FROM_NATIVE);
        frame.set_pc(std::ptr::null());
        let caller = self.frame.replace(frame);
        let outcome = self.call_spreading(&target, arguments, FrameFlags::empty());
        self.frame = caller;
        outcome.map(drop)
    }
}
