//! `ReflectionMethod`.

use howdah_bytecode::Modifiers;
use howdah_ext_api::linked::{Array, Context, Object, Result, Str, This, Value, cat};
use howdah_interp::class::Class;
use howdah_interp::{Func, Target, Vm};

use crate::class::ClassSubject;
use crate::describe;
use crate::function::{Function, FunctionState};
use crate::reflector::*;

howdah_ext_api::declarations!("method");

impl Function {
    /// A method that must exist.
    pub fn require_method(
        cx: &mut Context,
        class: &'static Class,
        instance: Option<&Object>,
        name: &Str,
    ) -> Result<Self> {
        Self::find_method(class, instance, name)
            .ok_or_else(|| exception(cx, cat!("Method ", class.name(), "::", name, "() does not exist")))
    }

    /// The method that `Class::method` names.
    fn from_full_name(cx: &mut Context, name: &Str) -> Result<Self> {
        let Some(colons) = name.windows(2).position(|pair| pair == b"::") else {
            return Err(cx.argument_exception("ReflectionException", 1, "must be a valid method name"));
        };
        let class = named_class(cx, &name[..colons])?;
        Self::require_method(cx, class, None, &name.slice(colons + 2..))
    }

    fn is(&self, modifier: Modifiers) -> bool {
        self.modifiers().contains(modifier)
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.func.name.eq_ignore_ascii_case(name.as_bytes())
    }

    /// The topmost method that it overrides, or that it implements on behalf of the class that it was found in.
    pub fn prototype(&self) -> Option<&'static Func> {
        let interfaces = self.found_in.into_iter().flat_map(|class| &class.interfaces);
        let mut required = interfaces.filter_map(|interface| interface.method(&self.func.name));
        self.func.prototype.get().or_else(|| required.find(|&func| !std::ptr::eq(func, self.func)))
    }

    fn declaring_class(&self) -> &'static Class {
        self.scope().expect("a method has a class")
    }

    /// The method bound to an instance of its class.
    fn bound_to(&self, cx: &mut Context, object: &Object) -> Result<Target> {
        if !Class::of(object).is_a(self.declaring_class()) {
            return Err(exception(cx, "Given object is not an instance of the class this method was declared in"));
        }
        let invoker = self.is_invoker().then(|| Vm::of(cx).closure_target(object)).flatten();
        Ok(invoker.unwrap_or_else(|| Target::method(self.func, object)))
    }

    fn require_body(&self, cx: &mut Context) -> Result {
        if self.is(Modifiers::ABSTRACT) {
            return Err(exception(cx, cat!("Trying to invoke abstract method ", self.func.full_name(), "()")));
        }
        Ok(())
    }

    fn invoke_on(&self, cx: &mut Context, object: Option<&Object>, arguments: &Array) -> Result<Value> {
        self.require_body(cx)?;
        let target = match object {
            _ if self.is(Modifiers::STATIC) => {
                Target::static_method(self.func, self.found_in.unwrap_or(self.declaring_class()))
            }
            Some(object) => self.bound_to(cx, object)?,
            None => {
                return Err(exception(
                    cx,
                    cat!("Trying to invoke non static method ", self.func.full_name(), "() without an object"),
                ));
            }
        };
        Vm::of(cx).call_target_with_array(&target, arguments)
    }
}

impl ReflectionMethodMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, FunctionState>, owner: &Value, name: Option<&Str>) -> Result {
        if cx.argument_count() == 1 {
            let advice = "use ReflectionMethod::createFromMethodName() instead";
            Vm::of(cx)
                .deprecated(cat!("Calling ReflectionMethod::__construct() with 1 argument is deprecated, ", advice))?;
        }
        let method = match (name, owner.as_str()) {
            (Some(name), _) => {
                class_meant_by(cx, owner).and_then(|class| Function::require_method(cx, class, owner.as_object(), name))
            }
            (None, Some(full_name)) => Function::from_full_name(cx, full_name),
            (None, None) => Err(cx.argument_error(2, "cannot be null when argument #1 ($objectOrMethod) is an object")),
        };
        method?.attach(this.object());
        Ok(())
    }

    fn admit(cx: &mut Context, this: This<'_, FunctionState>, method: &Str) -> Result {
        if method.starts_with(b"invoke") { subject(cx, this)?.require_body(cx) } else { Ok(()) }
    }

    fn create_from_method_name(cx: &mut Context, name: &Str) -> Result<Object> {
        let method = Function::from_full_name(cx, name)?;
        let Some(class) = cx.called_class() else { return method.reflect(cx) };
        cx.instantiate(class).inspect(|reflector| method.attach(reflector))
    }

    getters! { FunctionState, method;
        is_public -> bool = method.is(Modifiers::PUBLIC);
        is_private -> bool = method.is(Modifiers::PRIVATE);
        is_protected -> bool = method.is(Modifiers::PROTECTED);
        is_abstract -> bool = method.is(Modifiers::ABSTRACT);
        is_final -> bool = method.is(Modifiers::FINAL);
        is_constructor -> bool = method.is_named("__construct");
        is_destructor -> bool = method.is_named("__destruct");
        get_modifiers -> i64 = method.modifiers().bits().into();
        has_prototype -> bool = method.prototype().is_some();
    }

    methods! { FunctionState;
        fn to_string(cx, method) -> Str {
            describe::text(cx, |writer| writer.function(&method, ""))
        }

        fn get_closure(cx, method, object: Option<&Object>) -> Object {
            let target = match object {
                _ if method.is(Modifiers::STATIC) => Target::static_method(method.func, method.declaring_class()),
                Some(object) if method.is_invoker() => return method.bound_to(cx, object).map(|_| object.clone()),
                Some(object) => method.bound_to(cx, object)?,
                None => return Err(cx.argument_error(1, "cannot be null for non-static methods")),
            };
            Vm::of(cx).closure_from_target(target)
        }

        fn invoke(cx, method, object: Option<&Object>, arguments: &[Value]) -> Value {
            let arguments = collected_arguments(cx, arguments);
            method.invoke_on(cx, object, &arguments)
        }

        fn invoke_args(cx, method, object: Option<&Object>, arguments: &Array) -> Value {
            method.invoke_on(cx, object, arguments)
        }

        fn get_declaring_class(cx, method) -> Object {
            ClassSubject::of(method.declaring_class()).reflect(cx)
        }

        fn get_prototype(cx, method) -> Object {
            match method.prototype() {
                Some(func) => Function { found_in: func.scope, ..Function::plain(func) }.reflect(cx),
                None => {
                    let class = method.found_in.unwrap_or(method.declaring_class());
                    Err(exception(cx, cat!("Method ", class.name(), "::", method.name(), " does not have a prototype")))
                }
            }
        }
    }
}
