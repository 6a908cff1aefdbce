//! `ReflectionEnum` and its cases.

use howdah_bytecode::ClassKind;
use howdah_ext_api::linked::{Array, Context, Object, Result, Str, This, Value, cat};
use howdah_interp::Vm;
use howdah_interp::class::Constant;

use crate::class::{ClassState, ClassSubject};
use crate::class_constant::{ClassConstantState, require_constant};
use crate::reflector::*;
use crate::types::TypeSubject;

howdah_ext_api::declarations!("enums");

fn is_backed(case: &Constant) -> bool {
    case.class.declaration.backing.is_declared()
}

fn reflect_case(cx: &mut Context, case: &'static Constant) -> Result<Object> {
    case.reflect_as(cx, if is_backed(case) { "ReflectionEnumBackedCase" } else { "ReflectionEnumUnitCase" })
}

fn require_case(cx: &mut Context, class: &Value, name: &Str) -> Result<&'static Constant> {
    let constant = require_constant(cx, class, name)?;
    if !constant.declaration.is_case {
        return Err(exception(cx, cat!("Constant ", constant.class.name(), "::", name, " is not a case")));
    }
    Ok(constant)
}

fn case_object(cx: &mut Context, case: &'static Constant) -> Result<Object> {
    Ok(Vm::of(cx).constant_value(case)?.into_object().expect("a case is an object"))
}

/// The value that backs a case.
pub(crate) fn backing_value(cx: &mut Context, case: &'static Constant) -> Result<Value> {
    let object = case_object(cx, case)?;
    cx.get_property(&object, &"value".into(), None)
}

impl ReflectionEnumMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, ClassState>, object_or_class: &Value) -> Result {
        let subject = ClassSubject::meant_by(cx, object_or_class)?;
        if subject.class.kind != ClassKind::Enum {
            return Err(lookup_failure(cx, &cat!("Class \"", subject.class.name(), "\" is not an enum")));
        }
        subject.attach(this.object());
        Ok(())
    }

    getters! { ClassState, it;
        is_backed -> bool = it.class.declaration.backing.is_declared();
    }

    methods! { ClassState;
        fn has_case(cx, it, name: &Str) -> bool {
            Ok(it.class.constants.get(name).is_some_and(|constant| constant.declaration.is_case))
        }

        fn get_case(cx, ClassSubject { class, .. }, name: &Str) -> Object {
            match class.constants.get(name) {
                Some(constant) if constant.declaration.is_case => reflect_case(cx, constant),
                Some(_) => Err(exception(cx, cat!(class.name(), "::", name, " is not a case"))),
                None => Err(exception(cx, cat!("Case ", class.name(), "::", name, " does not exist"))),
            }
        }

        fn get_cases(cx, it) -> Array {
            it.class.case_constants().map(|case| reflect_case(cx, case)).collect()
        }

        fn get_backing_type(cx, it) -> Option<Object> {
            reflect_optional(cx, TypeSubject::of(&it.class.declaration.backing, None))
        }
    }
}

impl ReflectionEnumUnitCaseMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, ClassConstantState>, class: &Value, name: &Str) -> Result {
        require_case(cx, class, name).map(|case| case.attach(this.object()))
    }

    methods! { ClassConstantState;
        fn get_enum(cx, case) -> Object {
            ClassSubject::of(case.class).reflect(cx)
        }

        fn get_value(cx, case) -> Object {
            case_object(cx, case)
        }
    }
}

impl ReflectionEnumBackedCaseMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, ClassConstantState>, class: &Value, name: &Str) -> Result {
        let case = require_case(cx, class, name)?;
        if !is_backed(case) {
            return Err(exception(cx, cat!("Enum case ", case.class.name(), "::", name, " is not a backed case")));
        }
        case.attach(this.object());
        Ok(())
    }

    methods! { ClassConstantState;
        fn get_backing_value(cx, case) -> Value {
            backing_value(cx, case)
        }
    }
}
