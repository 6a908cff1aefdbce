//! `ReflectionFunction`, and what it shares with `ReflectionMethod`.

use howdah_bytecode::Bytes;
use howdah_bytecode::{FunctionFlags, Modifiers};
use howdah_ext_api::linked::{Array, Context, Object, Result, Str, Tag, This, Value, cat};
use howdah_interp::class::{Class, has_attribute};
use howdah_interp::{Closure, Func, Target, Vm};

use crate::attribute::{AttributeTarget, Attributed};
use crate::class::ClassSubject;
use crate::describe;
use crate::extension::ExtensionSubject;
use crate::parameter::Parameter;
use crate::reflector::*;
use crate::types::TypeSubject;

howdah_ext_api::declarations!("function");

pub(crate) type FunctionState = State<Function>;

/// A function, method or closure.
#[derive(Clone)]
pub(crate) struct Function {
    pub func: &'static Func,
    pub closure: Option<Object>,
    /// For a method, the class that it was found in. With a closure, the method is that closure's `__invoke`.
    pub found_in: Option<&'static Class>,
}

impl Subject for Function {
    fn reflector_class(&self) -> &'static str {
        if self.found_in.is_some() { "ReflectionMethod" } else { "ReflectionFunction" }
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [Some(self.name()), self.found_in.and(self.scope()).map(|class| class.name().clone())]
    }

    fn object(&self) -> Option<&Object> {
        self.closure.as_ref()
    }
}

impl Function {
    pub fn plain(func: &'static Func) -> Self {
        Self { func, closure: None, found_in: None }
    }

    pub fn method(func: &'static Func, class: &'static Class) -> Self {
        Self { func, closure: None, found_in: Some(class) }
    }

    /// `None` if the object is no closure.
    pub fn of_closure(closure: &Object) -> Option<Self> {
        let func = closure.state::<Closure>()?.borrow().func?;
        Some(Self { func, closure: Some(closure.clone()), found_in: None })
    }

    /// A class's method. A closure, if that is the instance, has an `__invoke` with its own signature.
    pub fn find_method(class: &'static Class, instance: Option<&Object>, name: &Str) -> Option<Self> {
        let invoker = instance.filter(|_| name.eq_ignore_ascii_case(b"__invoke")).and_then(Self::of_closure);
        invoker
            .map(|closure| Self { found_in: Some(class), ..closure })
            .or_else(|| Some(Self::method(class.method(name)?, class)))
    }

    pub fn named(cx: &mut Context, name: &[u8]) -> Result<Self> {
        let func = Vm::of(cx).find_function(name);
        func.map(Self::plain).ok_or_else(|| exception(cx, cat!("Function ", name, "() does not exist")))
    }

    /// `Closure::__invoke`, of no closure in particular.
    pub fn bare_invoker(vm: &mut Vm) -> Self {
        Self::method(vm.invoker(None), vm.closure_class())
    }

    pub fn is_bare_invoker(&self) -> bool {
        self.func.is_invoker()
    }

    /// Whether it is a closure's `__invoke`.
    pub fn is_invoker(&self) -> bool {
        self.closure.is_some() && self.found_in.is_some() || self.is_bare_invoker()
    }

    pub fn is_internal(&self) -> bool {
        self.func.unit.is_builtin() || self.is_invoker()
    }

    fn with_closure<T>(&self, read: impl FnOnce(&Closure) -> T) -> Option<T> {
        Some(read(&self.closure.as_ref()?.state::<Closure>()?.borrow()))
    }

    pub fn name(&self) -> Str {
        if self.is_invoker() {
            return "__invoke".into();
        }
        self.with_closure(|closure| closure.magic_name.clone()).flatten().unwrap_or_else(|| self.func.name.clone())
    }

    pub fn scope(&self) -> Option<&'static Class> {
        if self.is_invoker() { self.found_in } else { self.func.scope }
    }

    pub fn modifiers(&self) -> Modifiers {
        if self.is_invoker() { Modifiers::PUBLIC } else { self.func.modifiers }
    }

    pub fn is_deprecated(&self) -> bool {
        has_attribute(&self.func.declaration.annotations, "Deprecated")
    }

    /// Whether a subclass may still ignore its return type.
    pub fn is_tentative(&self) -> bool {
        self.has_flag(FunctionFlags::TENTATIVE_RETURN_TYPE)
    }

    pub fn has_flag(&self, flag: FunctionFlags) -> bool {
        self.func.flags.contains(flag)
    }

    pub fn parameters(&self) -> impl ExactSizeIterator<Item = Parameter> {
        let count = if self.is_bare_invoker() { 0 } else { self.func.declaration.params.len() };
        (0..count).map(|position| Parameter { function: self.clone(), position })
    }

    /// The declared return type, tentative or not.
    pub fn return_type(&self) -> Option<TypeSubject> {
        TypeSubject::of(&self.func.declaration.return_type, self.type_scope())
    }

    /// The class that `self` is known to mean where the function is written.
    pub fn type_scope(&self) -> Option<&'static Class> {
        self.func.scope.filter(|class| !self.func.is_closure() && class.declaration.methods.contains(&self.func.id))
    }

    pub fn extension(&self) -> Option<ExtensionSubject> {
        let is_enum_method =
            self.func.native.is_some() && self.func.scope.is_some_and(|class| !class.unit.is_builtin());
        ExtensionSubject::of(self.func.unit).filter(|_| !is_enum_method && !self.is_bare_invoker())
    }

    /// The names of the variables that a closure captures.
    pub fn captured_names(&self) -> &'static [Bytes] {
        let declaration = self.func.declaration;
        &declaration.body.get().locals[declaration.params.len()..][..declaration.captures as usize]
    }

    fn used_variables(&self) -> Array {
        let captures = self.with_closure(|closure| closure.captures.clone()).unwrap_or_default();
        let mut variables = Array::new();
        for (name, value) in
            self.captured_names().iter().zip(captures.values()).filter(|(_, value)| value.tag() != Tag::Opaque)
        {
            variables.set(&name[..], value.clone_element());
        }
        variables
    }

    fn receiver(&self) -> Option<Value> {
        self.with_closure(|closure| closure.this.clone())
    }

    fn split_name(&self) -> (Str, Str) {
        if self.func.is_closure() { (Str::empty(), self.name()) } else { split_namespace(&self.name()) }
    }

    fn user_line(&self, number: u32) -> Option<i64> {
        line(self.func.unit, number).filter(|_| !self.is_invoker())
    }

    fn call(&self, cx: &mut Context, arguments: &Array) -> Result<Value> {
        let vm = Vm::of(cx);
        let target = self.closure.as_ref().and_then(|closure| vm.closure_target(closure));
        vm.call_target_with_array(&target.unwrap_or_else(|| Target::function(self.func)), arguments)
    }
}

impl ReflectionFunctionAbstractMethods for Natives {
    getters! { FunctionState, function;
        get_name -> Str = function.name();
        in_namespace -> bool = !function.split_name().0.is_empty();
        get_namespace_name -> Str = function.split_name().0;
        get_short_name -> Str = function.split_name().1;
        is_closure -> bool = function.closure.is_some() && !function.is_invoker();
        is_deprecated -> bool = function.is_deprecated();
        is_internal -> bool = function.is_internal();
        is_user_defined -> bool = !function.is_internal();
        is_generator -> bool = function.has_flag(FunctionFlags::GENERATOR) && !function.is_internal();
        is_variadic -> bool = function.func.is_variadic();
        is_static -> bool = function.modifiers().contains(Modifiers::STATIC);
        returns_reference -> bool = function.has_flag(FunctionFlags::RETURNS_REFERENCE);
        get_closure_this -> Option<Object> = function.receiver().and_then(Value::into_object);
        get_closure_used_variables -> Array = function.used_variables();
        get_doc_comment -> Option<Str> = doc_comment(function.func.unit, &function.func.declaration.annotations);
        get_file_name -> Option<Str> = file_name(function.func.unit).filter(|_| !function.is_invoker());
        get_start_line -> Option<i64> = function.user_line(function.func.declaration.lines.0);
        get_end_line -> Option<i64> = function.user_line(function.func.declaration.lines.1);
        get_extension_name -> Option<Str> = function.extension().map(ExtensionSubject::name);
        get_number_of_parameters -> i64 = function.parameters().len() as i64;
        get_number_of_required_parameters -> i64 = function.parameters().filter(|it| !it.is_optional()).count() as i64;
        has_return_type -> bool = function.return_type().is_some() && !function.is_tentative();
        has_tentative_return_type -> bool = function.is_tentative();
    }

    methods! { FunctionState;
        fn get_closure_scope_class(cx, function) -> Option<Object> {
            reflect_optional(cx, function.closure.and(function.func.scope).map(ClassSubject::of))
        }

        fn get_closure_called_class(cx, function) -> Option<Object> {
            let class = function.receiver().and_then(|receiver| Class::of_receiver(&receiver).or(function.func.scope));
            reflect_optional(cx, class.map(ClassSubject::of))
        }

        fn get_extension(cx, function) -> Option<Object> {
            reflect_optional(cx, function.extension())
        }

        fn get_parameters(cx, function) -> Array {
            reflect_all(cx, function.parameters())
        }

        fn get_static_variables(cx, function) -> Array {
            let vm = Vm::of(cx);
            Ok(if function.is_internal() {
                Array::new()
            } else {
                vm.static_variables(function.func, function.closure.as_ref())
            })
        }

        fn get_return_type(cx, function) -> Option<Object> {
            reflect_optional(cx, function.return_type().filter(|_| !function.is_tentative()))
        }

        fn get_tentative_return_type(cx, function) -> Option<Object> {
            reflect_optional(cx, function.return_type().filter(|_| function.is_tentative()))
        }

        fn get_attributes(cx, Function { func, .. }, name: Option<&Str>, flags: i64) -> Array {
            let is_method = func.scope.is_some() && !func.is_closure();
            let target = if is_method { AttributeTarget::Method } else { AttributeTarget::Function };
            Attributed { annotations: &func.declaration.annotations, unit: func.unit, scope: func.scope, target }
                .list(cx, name, flags)
        }
    }
}

impl ReflectionFunctionMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, FunctionState>, function: &Value) -> Result {
        let function = match function.as_object().and_then(Function::of_closure) {
            Some(closure) if closure.with_closure(|state| state.magic_name.is_some()) == Some(true) => {
                Function { func: Vm::of(cx).magic_signature(closure.func), ..closure }
            }
            Some(closure) => closure,
            None => function.to_str(cx).and_then(|name| Function::named(cx, &name))?,
        };
        function.attach(this.object());
        Ok(())
    }

    getters! { FunctionState, function;
        is_anonymous -> bool = function.func.is_closure();
    }

    methods! { FunctionState;
        fn to_string(cx, function) -> Str {
            describe::text(cx, |writer| writer.function(&function, ""))
        }

        // A disabled function does not exist, so no reflector has one.
        fn is_disabled(cx, _) -> bool {
            Ok(false)
        }

        fn invoke(cx, function, arguments: &[Value]) -> Value {
            let arguments = collected_arguments(cx, arguments);
            function.call(cx, &arguments)
        }

        fn invoke_args(cx, function, arguments: &Array) -> Value {
            function.call(cx, arguments)
        }

        fn get_closure(cx, function) -> Object {
            function.closure.map_or_else(|| Vm::of(cx).closure_from_target(Target::function(function.func)), Ok)
        }
    }
}
