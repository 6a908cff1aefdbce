//! `ReflectionParameter`.

use howdah_bytecode::{Constant, Initializer, Param, ParamFlags, Type, TypeMask};
use howdah_ext_api::linked::{Array, Context, Object, Result, Str, This, Value, View, cat};
use howdah_interp::Vm;
use howdah_interp::class::Class;

use crate::attribute::{AttributeTarget, Attributed};
use crate::class::ClassSubject;
use crate::describe;
use crate::function::Function;
use crate::reflector::*;
use crate::types::TypeSubject;

howdah_ext_api::declarations!("parameter");

type ParameterState = State<Parameter>;

/// One of a function's parameters.
#[derive(Clone)]
pub(crate) struct Parameter {
    pub function: Function,
    pub position: usize,
}

impl Subject for Parameter {
    fn reflector_class(&self) -> &'static str {
        "ReflectionParameter"
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [Some(self.name()), None]
    }

    fn object(&self) -> Option<&Object> {
        self.function.object()
    }
}

impl Parameter {
    pub fn declaration(&self) -> &'static Param {
        &self.function.func.declaration.params[self.position]
    }

    fn name(&self) -> Str {
        Str::new(&self.declaration().name)
    }

    pub fn is(&self, flag: ParamFlags) -> bool {
        self.declaration().flags.intersects(flag)
    }

    pub fn is_optional(&self) -> bool {
        self.position >= self.function.func.required as usize
    }

    pub fn ty(&self) -> Option<TypeSubject> {
        TypeSubject::of(self.shown_type().as_ref().unwrap_or(&self.declaration().ty), self.function.type_scope())
    }

    /// The type that PHP declares for a builtin that checks for another.
    fn shown_type(&self) -> Option<Type> {
        let mut attributes = self.declaration().annotations.attributes.iter();
        let marker =
            attributes.find(|attribute| self.function.func.unit.is_builtin() && *attribute.name == *b"ShownAs")?;
        let (_, Initializer::Literal(Constant::String(spelling))) = marker.arguments.first()? else { return None };
        Some(Type::built_in(spelling))
    }

    pub fn default(&self) -> Option<&'static Initializer> {
        self.declaration().default.as_ref().filter(|_| self.is_optional() && !self.function.is_invoker())
    }

    fn require_default(&self, cx: &mut Context) -> Result<&'static Initializer> {
        self.default().ok_or_else(|| exception(cx, "Internal error: Failed to retrieve the default value"))
    }

    /// The name of the constant that is the whole of its default.
    fn default_constant(&self, cx: &mut Context) -> Result<Option<Str>> {
        Ok(self.require_default(cx)?.constant_name().map(Str::new))
    }

    fn has_only_type(&self, mask: TypeMask) -> bool {
        self.shown_type().as_ref().unwrap_or(&self.declaration().ty).mask - TypeMask::NULL == mask
    }

    /// The first class that its type names.
    fn class(&self, cx: &mut Context) -> Result<Option<&'static Class>> {
        let Some(name) = self.declaration().ty.classes.iter().flatten().next() else { return Ok(None) };
        let problem = match (&name[..], self.function.func.scope) {
            (b"self" | b"parent", None) => "but function is not a class member",
            (b"self", scope) => return Ok(scope),
            (b"parent", Some(class)) if class.parent.is_some() => return Ok(class.parent),
            (b"parent", _) => "although class does not have a parent",
            _ => return named_class(cx, name).map(Some),
        };
        Err(exception(cx, cat!("Parameter uses \"", name, "\" as type ", problem)))
    }
}

/// The function that a constructor's first argument means.
fn function_meant_by(cx: &mut Context, callable: &Value) -> Result<Function> {
    match callable.view() {
        View::Str(name) => Function::named(cx, name),
        View::Object(object) => Function::of_closure(object)
            .map_or_else(|| Function::require_method(cx, Class::of(object), None, &"__invoke".into()), Ok),
        View::Array(pair) => {
            let Some((owner, name)) = pair.get(0).zip(pair.get(1)) else {
                return Err(exception(cx, "Expected array($object, $method) or array($classname, $method)"));
            };
            let owner = owner.unref();
            let (class, name) = (class_meant_by(cx, &owner)?, name.to_str(cx)?);
            Function::require_method(cx, class, owner.as_object(), &name)
        }
        _ => {
            let problem = cat!(
                "must be a string, an array(class, method), or a callable object, ",
                callable.describe(),
                " given"
            );
            Err(cx.argument_exception("ReflectionException", 1, problem))
        }
    }
}

impl ReflectionParameterMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, ParameterState>, function: &Value, param: &Value) -> Result {
        let function = function_meant_by(cx, function)?;
        let (found, key) = match param.as_int().map(usize::try_from) {
            Some(Ok(position)) => (function.parameters().nth(position), "offset"),
            Some(Err(_)) => return Err(cx.argument_error(2, "must be greater than or equal to 0")),
            None => (function.parameters().find(|parameter| Some(&parameter.name()) == param.as_str()), "name"),
        };
        found
            .ok_or_else(|| exception(cx, cat!("The parameter specified by its ", key, " could not be found")))?
            .attach(this.object());
        Ok(())
    }

    getters! { ParameterState, parameter;
        get_name -> Str = parameter.name();
        get_position -> i64 = parameter.position as i64;
        is_passed_by_reference -> bool = parameter.is(ParamFlags::BY_REFERENCE | ParamFlags::PREFER_REFERENCE);
        can_be_passed_by_value -> bool =
            !parameter.is(ParamFlags::BY_REFERENCE) || parameter.is(ParamFlags::PREFER_REFERENCE);
        has_type -> bool = parameter.ty().is_some();
        is_array -> bool = parameter.has_only_type(TypeMask::ARRAY);
        is_callable -> bool = parameter.has_only_type(TypeMask::CALLABLE);
        allows_null -> bool = parameter.ty().is_none_or(|ty| ty.allows_null());
        is_optional -> bool = parameter.is_optional();
        is_default_value_available -> bool = parameter.default().is_some();
        is_variadic -> bool = parameter.is(ParamFlags::VARIADIC);
        is_promoted -> bool = parameter.is(ParamFlags::PROMOTED);
    }

    methods! { ParameterState;
        fn to_string(cx, parameter) -> Str {
            describe::text(cx, |writer| writer.parameter(&parameter))
        }

        fn get_declaring_function(cx, Parameter { function, .. }) -> Object {
            let found_in = function.scope().filter(|_| function.closure.is_none() || function.is_invoker());
            Function { found_in, ..function }.reflect(cx)
        }

        fn get_declaring_class(cx, parameter) -> Option<Object> {
            reflect_optional(cx, parameter.function.scope().map(ClassSubject::of))
        }

        fn get_class(cx, parameter) -> Option<Object> {
            let class = parameter.class(cx)?;
            reflect_optional(cx, class.map(ClassSubject::of))
        }

        fn get_type(cx, parameter) -> Option<Object> {
            reflect_optional(cx, parameter.ty())
        }

        fn get_default_value(cx, parameter) -> Value {
            let (func, default) = (parameter.function.func, parameter.require_default(cx)?);
            Vm::of(cx).evaluate(func.unit, default, func.scope)
        }

        fn is_default_value_constant(cx, parameter) -> bool {
            Ok(parameter.default_constant(cx)?.is_some())
        }

        fn get_default_value_constant_name(cx, parameter) -> Option<Str> {
            parameter.default_constant(cx)
        }

        fn get_attributes(cx, parameter, name: Option<&Str>, flags: i64) -> Array {
            let (func, annotations) = (parameter.function.func, &parameter.declaration().annotations);
            Attributed { annotations, unit: func.unit, scope: func.scope, target: AttributeTarget::Parameter }
                .list(cx, name, flags)
        }
    }
}
