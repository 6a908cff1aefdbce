//! `ReflectionConstant`.

use howdah_ext_api::linked::{Array, Context, Object, Result, Str, This, Value, cat};
use howdah_interp::class::has_attribute;
use howdah_interp::{ConstantDeclaration, Vm};

use crate::attribute::{AttributeTarget, Attributed};
use crate::describe;
use crate::extension::ExtensionSubject;
use crate::reflector::*;

howdah_ext_api::declarations!("constant");

type ConstantState = State<GlobalConstant>;

/// A global constant that is defined.
#[derive(Clone)]
pub(crate) struct GlobalConstant {
    pub name: Str,
    /// Absent for a script's constant that has no attributes.
    declaration: Option<ConstantDeclaration>,
}

impl Subject for GlobalConstant {
    fn reflector_class(&self) -> &'static str {
        "ReflectionConstant"
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [Some(self.name.clone()), None]
    }
}

impl GlobalConstant {
    pub fn find(vm: &mut Vm, name: &Str) -> Result<Option<Self>> {
        let name = name.slice(usize::from(name.starts_with(b"\\"))..);
        let found = vm.find_constant(&name)?.map(|_| vm.constant_declaration(&name));
        Ok(found.map(|declaration| Self {
            declaration,
            name: Self::definition(vm, &name).map_or(name, |(defined, _)| defined),
        }))
    }

    /// The name that a script has defined a constant by, and the unit that did.
    fn definition(vm: &mut Vm, name: &Str) -> Option<(Str, Option<&'static howdah_interp::LoadedUnit>)> {
        let own = vm.constant_binding(name);
        let alike = vm.definitions().constants.iter().filter(|(defined, _)| defined.eq_ignore_ascii_case(name));
        alike
            .cloned()
            .collect::<Vec<_>>()
            .into_iter()
            .find(|(defined, _)| std::ptr::eq(vm.constant_binding(defined), own))
    }

    pub fn value(&self, cx: &mut Context) -> Result<Value> {
        Ok(Vm::of(cx).find_constant(&self.name)?.unwrap_or(Value::NULL))
    }

    pub fn is_deprecated(&self) -> bool {
        self.declaration.is_some_and(|(_, declaration)| has_attribute(&declaration.annotations, "Deprecated"))
    }

    pub fn extension(&self) -> Option<ExtensionSubject> {
        ExtensionSubject::of(self.declaration?.0)
    }
}

impl ReflectionConstantMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, ConstantState>, name: &Str) -> Result {
        let constant = GlobalConstant::find(Vm::of(cx), name)?;
        constant.ok_or_else(|| exception(cx, cat!("Constant \"", name, "\" does not exist")))?.attach(this.object());
        Ok(())
    }

    getters! { ConstantState, constant;
        get_name -> Str = constant.name;
        get_namespace_name -> Str = split_namespace(&constant.name).0;
        get_short_name -> Str = split_namespace(&constant.name).1;
        is_deprecated -> bool = constant.is_deprecated();
        get_extension_name -> Option<Str> = constant.extension().map(ExtensionSubject::name);
    }

    methods! { ConstantState;
        fn get_value(cx, constant) -> Value {
            constant.value(cx)
        }

        fn get_file_name(cx, constant) -> Option<Str> {
            Ok(GlobalConstant::definition(Vm::of(cx), &constant.name).and_then(|(_, unit)| file_name(unit?)))
        }

        fn get_attributes(cx, constant, name: Option<&Str>, flags: i64) -> Array {
            let Some((unit, declaration)) = constant.declaration else { return Ok(Array::new()) };
            let (annotations, target) = (&declaration.annotations, AttributeTarget::Constant);
            Attributed { annotations, unit, scope: None, target }.list(cx, name, flags)
        }

        fn get_extension(cx, constant) -> Option<Object> {
            reflect_optional(cx, constant.extension())
        }

        fn to_string(cx, constant) -> Str {
            describe::text(cx, |writer| writer.global_constant(&constant, ""))
        }
    }
}
