//! Properties, promoted ones included, and their hooks.

use howdah_bytecode::{ClassKind, Function, FunctionFlags, FunctionId, Modifiers, Property, Type, TypeMask};
use howdah_syntax::ast::{self, Body, Group, Parameter};

use super::attributes::{Target, keep_for};
use super::classes::{Draft, MemberKind};
use super::functions::Compiled;
use super::initializers::Place;
use super::member_modifiers;
use super::parameters::is_promoted;
use super::types::{built_in, fit_default};
use crate::context::{Compiler, Frame, FrameKind};
use crate::error::Result;
use crate::names::is_one_of;

const VISIBILITY: Modifiers = Modifiers::PUBLIC.union(Modifiers::PROTECTED).union(Modifiers::PRIVATE);
const SET_VISIBILITY: Modifiers = Modifiers::PUBLIC_SET.union(Modifiers::PROTECTED_SET).union(Modifiers::PRIVATE_SET);

/// How far the modifiers restrict reading and, if they say, writing: from 0 for public to 2 for private.
fn restrictions(modifiers: Modifiers) -> (usize, Option<usize>) {
    let rank = |levels: [Modifiers; 3]| levels.into_iter().position(|level| modifiers.contains(level));
    (
        rank([Modifiers::PUBLIC, Modifiers::PROTECTED, Modifiers::PRIVATE]).unwrap_or(0),
        rank([Modifiers::PUBLIC_SET, Modifiers::PROTECTED_SET, Modifiers::PRIVATE_SET]),
    )
}

/// The parameter of a `set` hook that declares none.
const VALUE_PARAMETER: Parameter = Parameter {
    name: b"value",
    ty: None,
    default: None,
    by_ref: false,
    variadic: false,
    modifiers: ast::Modifiers::empty(),
    hooks: None,
    attributes: &[],
    doc_comment: None,
    line: 0,
};

impl<'a> Compiler<'a> {
    /// `Class::$name`
    fn full_name(&self, property: &Property) -> Vec<u8> {
        text!("{}::${}", self.class_name(), property.name)
    }

    pub(super) fn properties(&mut self, group: &Group<'a, ast::Property<'a>>, draft: &mut Draft) -> Result<()> {
        self.code.line = group.items[0].line;
        let mut modifiers = member_modifiers(group.modifiers);
        forbid!(self, draft.is(ClassKind::Enum), "Enum {} cannot include properties", draft.class.name);
        forbid!(
            self,
            modifiers.contains(Modifiers::FINAL | Modifiers::PRIVATE),
            "Property cannot be both final and private"
        );
        if draft.is(ClassKind::Interface) {
            self.check_interface_property(modifiers)?;
            modifiers |= Modifiers::ABSTRACT;
        }
        for item in group.items {
            if item.hooks.is_none() {
                forbid!(self, draft.is(ClassKind::Interface), "Interfaces may only include hooked properties");
                forbid!(
                    self,
                    modifiers.contains(Modifiers::ABSTRACT),
                    "Only hooked properties may be declared abstract"
                );
            }
            let ty = self.declared_type(group.ty)?;
            let mut property = Property { name: item.name.into(), modifiers, ty, ..Property::default() };
            self.check_property(&property, draft)?;
            self.frame.property = Some(item.name);
            property.default = self.optional_initializer(item.default, Place::Member)?;
            self.check_property_default(&mut property)?;
            property.annotations = self.annotations(group.attributes, item.doc_comment, Target::Property)?.0;
            self.frame.property = None;
            self.add_property(property, item.name, item.hooks, draft)?;
        }
        Ok(())
    }

    fn check_interface_property(&self, modifiers: Modifiers) -> Result<()> {
        forbid!(self, modifiers.contains(Modifiers::FINAL), "Property in interface cannot be final");
        forbid!(self, !modifiers.contains(Modifiers::PUBLIC), "Property in interface cannot be protected or private");
        if modifiers.contains(Modifiers::ABSTRACT) {
            bail!(
                self,
                "Property in interface cannot be explicitly abstract. All interface members are implicitly abstract"
            );
        }
        Ok(())
    }

    /// Declares the properties that a method's parameters promote.
    pub(super) fn promoted_properties(
        &mut self,
        method: &ast::Function<'a>,
        compiled: &Function,
        draft: &mut Draft,
    ) -> Result<()> {
        for (parameter, param) in
            method.parameters.iter().zip(&compiled.params).filter(|(parameter, _)| is_promoted(parameter))
        {
            self.code.line = parameter.line;
            let is_abstract = compiled.modifiers.contains(Modifiers::ABSTRACT);
            forbid!(self, is_abstract, "Cannot declare promoted property in an abstract constructor");
            forbid!(self, parameter.variadic, "Cannot declare variadic promoted property");
            let (annotations, _) = self.annotations(parameter.attributes, parameter.doc_comment, Target::Promoted)?;
            let property = Property {
                name: param.name.clone(),
                modifiers: member_modifiers(parameter.modifiers),
                ty: param.ty.clone(),
                is_promoted: true,
                annotations: keep_for(Target::Property, annotations),
                ..Property::default()
            };
            self.check_property(&property, draft)?;
            self.add_property(property, parameter.name, parameter.hooks, draft)?;
        }
        Ok(())
    }

    fn check_property(&self, property: &Property, draft: &mut Draft) -> Result<()> {
        let is_unusable = property.ty.mask.intersects(TypeMask::VOID | TypeMask::NEVER | TypeMask::CALLABLE);
        forbid!(self, is_unusable, "Property {} cannot have type {}", self.full_name(property), property.ty.spelling());
        forbid!(
            self,
            !draft.claim(MemberKind::Property, &property.name),
            "Cannot redeclare {}",
            self.full_name(property)
        );
        Ok(())
    }

    fn check_property_default(&self, property: &mut Property) -> Result<()> {
        let Err(given) = fit_default(property.default.as_mut(), &property.ty) else { return Ok(()) };
        let (ty, is_intersection) = (&property.ty, matches!(&property.ty.classes[..], [names] if names.len() > 1));
        if given == "null" && !(is_intersection && ty.mask.is_empty()) {
            bail!(
                self,
                "Default value for property of type {} may not be null. Use the nullable type {} to allow null default \
                 value",
                ty.spelling(),
                Type { mask: ty.mask | TypeMask::NULL, ..ty.clone() }.spelling()
            );
        }
        bail!(
            self,
            "Cannot use {} as default value for property {} of type {}",
            given,
            self.full_name(property),
            ty.spelling()
        )
    }

    fn add_property(
        &mut self,
        mut property: Property,
        name: &'a [u8],
        hooks: Option<&[ast::Function<'a>]>,
        draft: &mut Draft,
    ) -> Result<()> {
        property.modifiers |= draft.class.modifiers & Modifiers::READONLY;
        self.check_write_restrictions(&property)?;
        // A restriction that says nothing new is dropped. `public(set)` does say something of a readonly property.
        if let (read @ 1.., Some(write)) = restrictions(property.modifiers)
            && read == write
        {
            property.modifiers -= SET_VISIBILITY;
        }
        if let Some(hooks) = hooks {
            self.hooks(&mut property, name, hooks, draft)?;
        }
        draft.class.properties.push(property);
        Ok(())
    }

    fn check_write_restrictions(&self, property: &Property) -> Result<()> {
        let name = || self.full_name(property);
        if property.modifiers.contains(Modifiers::READONLY) {
            forbid!(self, !property.ty.is_declared(), "Readonly property {} must have type", name());
            forbid!(self, property.default.is_some(), "Readonly property {} cannot have default value", name());
            forbid!(
                self,
                property.modifiers.contains(Modifiers::STATIC),
                "Static property {} cannot be readonly",
                name()
            );
        }
        if let (read, Some(write)) = restrictions(property.modifiers) {
            forbid!(self, !property.ty.is_declared(), "Property with asymmetric visibility {} must have type", name());
            forbid!(self, read > write, "Visibility of property {} must not be weaker than set visibility", name());
        }
        Ok(())
    }

    fn hooks(
        &mut self,
        property: &mut Property,
        name: &'a [u8],
        hooks: &[ast::Function<'a>],
        draft: &Draft,
    ) -> Result<()> {
        let line = self.code.line;
        forbid!(self, property.modifiers.contains(Modifiers::READONLY), "Hooked properties cannot be readonly");
        forbid!(self, hooks.is_empty(), "Property hook list must not be empty");
        let mut is_backed = false;
        for hook in hooks {
            self.code.line = hook.line;
            let modifiers = self.hook_modifiers(property, hook, draft)?;
            let is_get = is_one_of(hook.name, &["get"]);
            if !is_get && !is_one_of(hook.name, &["set"]) {
                let name = self.full_name(property);
                bail!(self, "Unknown hook \"{}\" for property {}, expected \"get\" or \"set\"", hook.name, name);
            }
            let compiled =
                if is_get { self.get_hook(property, name, hook)? } else { self.set_hook(property, name, hook)? };
            is_backed |= compiled.uses_property;
            let id = self.add_function(Function { modifiers, ..compiled.function });
            let slot = if is_get { &mut property.get_hook } else { &mut property.set_hook };
            forbid!(self, slot.replace(id).is_some(), "Cannot redeclare property hook \"{}\"", hook.name);
        }
        property.modifiers.set(Modifiers::VIRTUAL, !is_backed);
        self.code.line = line;
        // A parent may yet give the property storage, which only the linker can tell.
        if draft.class.parent.is_none() { self.check_hooked_property(property) } else { Ok(()) }
    }

    fn hook_modifiers(&self, property: &Property, hook: &ast::Function, draft: &Draft) -> Result<Modifiers> {
        let mut modifiers = super::modifiers(hook.modifiers) | (property.modifiers & VISIBILITY);
        let (is_private, is_final) = (modifiers.contains(Modifiers::PRIVATE), modifiers.contains(Modifiers::FINAL));
        let has_body = !matches!(hook.body, Body::None);
        forbid!(self, property.modifiers.contains(Modifiers::STATIC), "Cannot declare hooks for static property");
        forbid!(self, is_private && is_final, "Property hook cannot be both final and private");
        if draft.is(ClassKind::Interface) || (property.modifiers.contains(Modifiers::ABSTRACT) && !has_body) {
            forbid!(self, has_body, "Abstract property hook cannot have body");
            forbid!(self, is_private, "Property hook cannot be both abstract and private");
            forbid!(self, is_final, "Property hook cannot be both abstract and final");
            modifiers |= Modifiers::ABSTRACT;
        } else {
            forbid!(self, !has_body, "Non-abstract property hook must have a body");
        }
        Ok(modifiers)
    }

    fn compile_hook(&mut self, hook: &ast::Function<'a>, property: &'a [u8], return_type: Type) -> Result<Compiled> {
        let name = text!("${}::{}", property, hook.name.to_ascii_lowercase()).into();
        let frame =
            Frame { kind: FrameKind::InstanceMethod, name, property: Some(property), return_type, ..Frame::default() };
        self.compile_function(hook, frame)
    }

    fn get_hook(&mut self, property: &Property, name: &'a [u8], hook: &ast::Function<'a>) -> Result<Compiled> {
        forbid!(
            self,
            hook.has_parameter_list,
            "get hook of property {} must not have a parameter list",
            self.full_name(property)
        );
        self.compile_hook(hook, name, property.ty.clone())
    }

    fn set_hook(&mut self, property: &Property, name: &'a [u8], hook: &ast::Function<'a>) -> Result<Compiled> {
        let full_name = self.full_name(property);
        if !hook.has_parameter_list {
            let hook = ast::Function { parameters: &[VALUE_PARAMETER], ..*hook };
            let mut compiled = self.compile_hook(&hook, name, built_in(TypeMask::VOID))?;
            compiled.function.params[0].ty = property.ty.clone();
            return Ok(compiled);
        }
        let [parameter] = hook.parameters else {
            bail!(self, "{} hook of property {} must accept exactly one parameters", hook.name, full_name)
        };
        for (is_wrong, fault) in [
            (parameter.by_ref, "be pass-by-reference"),
            (parameter.variadic, "be variadic"),
            (parameter.default.is_some(), "have a default value"),
        ] {
            forbid!(
                self,
                is_wrong,
                "Parameter ${} of {} hook {} must not {}",
                parameter.name,
                hook.name,
                full_name,
                fault
            );
        }
        if parameter.ty.is_some() != property.ty.is_declared() {
            bail!(
                self,
                "Type of parameter ${} of hook {}::set must be compatible with property type",
                parameter.name,
                full_name
            );
        }
        self.compile_hook(hook, name, built_in(TypeMask::VOID))
    }

    fn check_hooked_property(&self, property: &Property) -> Result<()> {
        let (name, is_virtual) = (self.full_name(property), property.modifiers.contains(Modifiers::VIRTUAL));
        let has =
            |hook: Option<FunctionId>, test: fn(&Function) -> bool| hook.is_some_and(|id| test(self.function(id)));
        forbid!(
            self,
            is_virtual && property.default.is_some(),
            "Cannot specify default value for virtual hooked property {}",
            name
        );
        let gets_reference = has(property.get_hook, |get| get.flags.contains(FunctionFlags::RETURNS_REFERENCE));
        if !is_virtual && gets_reference && property.set_hook.is_some() {
            bail!(
                self,
                "Get hook of backed property {}::{} with set hook may not return by reference",
                self.class_name(),
                property.name
            );
        }
        let is_abstract = |hook| has(hook, |hook| hook.modifiers.contains(Modifiers::ABSTRACT));
        if property.modifiers.contains(Modifiers::ABSTRACT)
            && !is_abstract(property.get_hook)
            && !is_abstract(property.set_hook)
        {
            bail!(self, "Abstract property {} must specify at least one abstract hook", name);
        }
        if is_virtual && property.modifiers.intersects(SET_VISIBILITY) {
            forbid!(
                self,
                property.set_hook.is_none(),
                "Read-only virtual property {} must not specify asymmetric visibility",
                name
            );
            forbid!(
                self,
                property.get_hook.is_none(),
                "Write-only virtual property {} must not specify asymmetric visibility",
                name
            );
        }
        Ok(())
    }
}
