//! `ReflectionClassConstant`.

use howdah_bytecode::Modifiers;
use howdah_ext_api::linked::{Array, Context, Object, Result, Str, This, Value, cat};
use howdah_interp::Vm;
use howdah_interp::class::Constant;

use crate::attribute::{AttributeTarget, Attributed};
use crate::class::ClassSubject;
use crate::describe;
use crate::reflector::*;
use crate::types::TypeSubject;

howdah_ext_api::declarations!("class_constant");

pub(crate) type ClassConstantState = State<&'static Constant>;

impl Subject for &'static Constant {
    fn reflector_class(&self) -> &'static str {
        "ReflectionClassConstant"
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [Some(self.name.clone()), Some(self.class.name().clone())]
    }
}

/// The constant that a constructor's arguments mean.
pub(crate) fn require_constant(cx: &mut Context, class: &Value, name: &Str) -> Result<&'static Constant> {
    let class = class_meant_by(cx, class)?;
    class
        .constants
        .get(name)
        .copied()
        .ok_or_else(|| exception(cx, cat!("Constant ", class.name(), "::", name, " does not exist")))
}

impl ReflectionClassConstantMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, ClassConstantState>, class: &Value, name: &Str) -> Result {
        require_constant(cx, class, name).map(|constant| constant.attach(this.object()))
    }

    fn get_name(cx: &mut Context, this: This<'_, ClassConstantState>) -> Result<Str> {
        crate::reflector::subject(cx, this)?;
        cx.get_property(this.object(), &"name".into(), None)?.to_str(cx)
    }

    fn to_string(cx: &mut Context, this: This<'_, ClassConstantState>) -> Result<Str> {
        let constant = Self::get_name(cx, this).and_then(|_| crate::reflector::subject(cx, this))?;
        describe::text(cx, |writer| writer.constant(constant, ""))
    }

    getters! { ClassConstantState, constant;

        is_public -> bool = constant.declaration.modifiers.contains(Modifiers::PUBLIC);
        is_private -> bool = constant.declaration.modifiers.contains(Modifiers::PRIVATE);
        is_protected -> bool = constant.declaration.modifiers.contains(Modifiers::PROTECTED);
        is_final -> bool = constant.declaration.modifiers.contains(Modifiers::FINAL);
        get_modifiers -> i64 = constant.declaration.modifiers.bits().into();
        get_doc_comment -> Option<Str> = doc_comment(constant.unit, &constant.declaration.annotations);
        is_enum_case -> bool = constant.declaration.is_case;
        is_deprecated -> bool = constant.is_deprecated();
        has_type -> bool = constant.declaration.ty.is_declared();
    }

    methods! { ClassConstantState;


        fn get_value(cx, constant) -> Value {
            Vm::of(cx).constant_value(constant)
        }

        fn get_declaring_class(cx, constant) -> Object {
            ClassSubject::of(constant.class).reflect(cx)
        }

        fn get_type(cx, constant) -> Option<Object> {
            reflect_optional(cx, TypeSubject::of(&constant.declaration.ty, Some(constant.class)))
        }

        fn get_attributes(
            cx,
            &Constant { declaration, unit, class, .. },
            name: Option<&Str>,
            flags: i64
        ) -> Array {
            let (annotations, target) = (&declaration.annotations, AttributeTarget::ClassConstant);
            Attributed { annotations, unit, scope: Some(class), target }.list(cx, name, flags)
        }
    }
}
