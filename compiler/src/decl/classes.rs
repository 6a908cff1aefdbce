//! Classes, interfaces, traits and enums, with their methods and constants.

use foldhash::HashSet;
use howdah_bytecode::{Bytes, Class, ClassConstant, ClassId, ClassKind, Initializer, Modifiers, Op, Operand};
use howdah_bytecode::{Constant, TraitRule, TypeMask};
use howdah_syntax::ast::{self, Adaptation, Body, EnumCase, Group, ImportKind, Member, Name};

use super::attributes::{Target, has_attribute, has_checked_attribute};
use super::initializers::Place;
use super::types::{built_in, fit_default};
use super::{member_modifiers, modifiers};
use crate::assembler::NONE;
use crate::context::{ClassScope, Compiler, Frame, FrameKind};
use crate::error::{Level, Result};
use crate::names::{is_one_of, is_reserved_class_name};

/// A class under construction.
pub(super) struct Draft {
    pub class: Class,
    /// Each member so far, with its name in the case that it is compared in.
    names: HashSet<(MemberKind, Vec<u8>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum MemberKind {
    Method,
    Property,
    Constant,
}

impl Draft {
    /// Takes a name for a member, unless another has it.
    pub fn claim(&mut self, kind: MemberKind, name: &[u8]) -> bool {
        self.names.insert((kind, if kind == MemberKind::Method { name.to_ascii_lowercase() } else { name.to_vec() }))
    }

    pub fn is(&self, kind: ClassKind) -> bool {
        self.class.kind == kind
    }
}

/// The keyword that declares a class of this kind, after its article.
fn keyword(kind: ClassKind) -> (&'static str, &'static str) {
    match kind {
        ClassKind::Class => ("a", "class"),
        ClassKind::Interface => ("an", "interface"),
        ClassKind::Trait => ("a", "trait"),
        ClassKind::Enum => ("an", "enum"),
    }
}

impl<'a> Compiler<'a> {
    pub fn declare_class(&mut self, declaration: &ast::Class<'a>) -> Result<ClassId> {
        let id = self.class(declaration)?;
        self.code.emit(Op::DeclareClass, Operand::number(id.0), NONE, NONE);
        Ok(id)
    }

    pub fn class(&mut self, declaration: &ast::Class<'a>) -> Result<ClassId> {
        self.code.line = declaration.line;
        let class = self.class_header(declaration)?;
        let outer = self.class.replace(ClassScope {
            name: class.name.clone(),
            kind: class.kind,
            is_anonymous: class.is_anonymous,
            parent: class.parent.clone(),
            members: declaration.members,
            literals: Default::default(),
        });
        let mut draft = Draft { class, names: HashSet::default() };
        let frame = Frame { kind: FrameKind::ClassBody, ..Frame::default() };
        self.in_frame(frame, |compiler| compiler.class_body(declaration, &mut draft))?;
        self.class = outer;
        self.code.line = declaration.line;
        self.unit.classes.push(draft.class);
        Ok(ClassId(self.unit.classes.len() as u32 - 1))
    }

    fn class_header(&mut self, declaration: &ast::Class<'a>) -> Result<Class> {
        let kind = match declaration.kind {
            ast::ClassKind::Class => ClassKind::Class,
            ast::ClassKind::Interface => ClassKind::Interface,
            ast::ClassKind::Trait => ClassKind::Trait,
            ast::ClassKind::Enum => ClassKind::Enum,
        };
        let is_anonymous = declaration.name.is_empty();
        let own_name = if is_anonymous { None } else { Some(self.declared_class_name(declaration.name, kind)?) };
        let parent = declaration.parent.map(|parent| self.resolve_ancestor(&parent, "class name")).transpose()?;
        let interfaces = self.resolve_all(declaration.interfaces, "interface name")?;
        let name = own_name.unwrap_or_else(|| {
            text!("{}@anonymous", parent.as_ref().or(interfaces.first()).map_or(&b"class"[..], |name| name)).into()
        });
        let (modifiers, lines) = (modifiers(declaration.modifiers), (declaration.line, declaration.end_line));
        Ok(Class { name, kind, modifiers, is_anonymous, parent, interfaces, lines, ..Class::default() })
    }

    fn declared_class_name(&mut self, name: &[u8], kind: ClassKind) -> Result<Bytes> {
        let (article, noun) = keyword(kind);
        forbid!(self, self.class.is_some(), "Class declarations may not be nested");
        forbid!(
            self,
            is_reserved_class_name(name),
            "Cannot use \"{}\" as {} {} name as it is reserved",
            name,
            article,
            noun
        );
        if name == b"_" {
            self.deprecate(text!("Using \"_\" as {} {} name is deprecated since 8.4", article, noun));
        }
        let declared = self.names.declare(ImportKind::Class, name);
        declared
            .map_err(|name| self.error(text!("Cannot redeclare class {} (previously declared as local import)", name)))
    }

    fn resolve_all(&self, names: &[Name], role: &str) -> Result<Vec<Bytes>> {
        names.iter().map(|name| self.resolve_ancestor(name, role)).collect()
    }

    fn class_body(&mut self, declaration: &ast::Class<'a>, draft: &mut Draft) -> Result<()> {
        let (annotations, markers) =
            self.annotations(declaration.attributes, declaration.doc_comment, Target::Class)?;
        (draft.class.annotations, draft.class.is_native) = (annotations, markers.native);
        self.check_class_attributes(&mut draft.class)?;
        let backing = self.declared_type(declaration.backing_type)?;
        if backing.is_declared() && backing != built_in(TypeMask::INT) && backing != built_in(TypeMask::STRING) {
            bail!(self, "Enum backing type must be int or string, {} given", backing.spelling());
        }
        draft.class.backing = backing;
        declaration.members.iter().try_for_each(|member| match member {
            Member::Method(method) => self.method(method, draft),
            Member::Properties(group) => self.properties(group, draft),
            Member::Constants(group) => self.class_constants(group, draft),
            Member::Case(case) => self.enum_case(case, draft),
            Member::TraitUse { traits, adaptations } => self.trait_use(traits, adaptations, draft),
        })
    }

    fn check_class_attributes(&self, class: &mut Class) -> Result<()> {
        let noun = keyword(class.kind).1;
        // What each attribute calls this class, if it cannot apply to it.
        let unless_plain = |modifier, description| match class.kind {
            ClassKind::Class => class.modifiers.contains(modifier).then_some(description),
            _ => Some(noun),
        };
        for (attribute, objection) in [
            ("Attribute", unless_plain(Modifiers::ABSTRACT, "abstract class")),
            ("AllowDynamicProperties", unless_plain(Modifiers::READONLY, "readonly class")),
            ("Deprecated", (class.kind != ClassKind::Trait).then_some(noun)),
        ] {
            let is_checked = has_checked_attribute(&class.annotations, attribute);
            let written =
                class.annotations.attributes.iter_mut().find(|written| is_one_of(&written.name, &[attribute]));
            if let Some((noun, written)) = objection.zip(written) {
                let message = text!("Cannot apply #[\\{}] to {} {}", attribute, noun, class.name);
                forbid!(self, is_checked, "{}", message);
                written.objection = Some(message.into());
            }
        }
        Ok(())
    }

    fn method(&mut self, method: &ast::Function<'a>, draft: &mut Draft) -> Result<()> {
        self.code.line = method.line;
        let modifiers = self.method_modifiers(method, draft)?;
        forbid!(
            self,
            !draft.claim(MemberKind::Method, method.name),
            "Cannot redeclare {}::{}()",
            draft.class.name,
            method.name
        );
        let kind =
            if modifiers.contains(Modifiers::STATIC) { FrameKind::StaticMethod } else { FrameKind::InstanceMethod };
        let mut frame = Frame { kind, name: method.name.into(), ..Frame::default() };
        if is_one_of(method.name, &["__toString"]) {
            frame.return_type = built_in(TypeMask::STRING);
        }
        let mut function = self.compile_function(method, frame)?.function;
        function.modifiers = modifiers;
        self.promoted_properties(method, &function, draft)?;
        self.code.line = method.line;
        if method.name.starts_with(b"__") {
            self.check_magic_method(&function)?;
        }
        draft.class.methods.push(self.add_function(function));
        Ok(())
    }

    fn method_modifiers(&mut self, method: &ast::Function, draft: &Draft) -> Result<Modifiers> {
        let (class, mut modifiers) = (&draft.class, member_modifiers(method.modifiers));
        let name = || text!("{}::{}()", class.name, method.name);
        if modifiers.contains(Modifiers::PRIVATE | Modifiers::FINAL) && !is_one_of(method.name, &["__construct"]) {
            self.warn(
                Level::CompileWarning,
                "Private methods cannot be final as they are never overridden by other classes",
            );
        }
        if draft.is(ClassKind::Interface) {
            forbid!(self, modifiers.contains(Modifiers::ABSTRACT), "Interface method {} must not be abstract", name());
            forbid!(
                self,
                !modifiers.contains(Modifiers::PUBLIC),
                "Access type for interface method {} must be public",
                name()
            );
            forbid!(self, modifiers.contains(Modifiers::FINAL), "Interface method {} must not be final", name());
            modifiers |= Modifiers::ABSTRACT;
        }
        let has_body = !matches!(method.body, Body::None);
        if !modifiers.contains(Modifiers::ABSTRACT) {
            forbid!(self, !has_body, "Non-abstract method {} must contain body", name());
            return Ok(modifiers);
        }
        forbid!(self, class.is_anonymous, "Anonymous class method {}() must not be abstract", method.name);
        forbid!(self, draft.is(ClassKind::Enum), "Enum method {} must not be abstract", name());
        if draft.is(ClassKind::Class) && !class.modifiers.contains(Modifiers::ABSTRACT) {
            bail!(
                self,
                "Class {} declares abstract method {}() and must therefore be declared abstract",
                class.name,
                method.name
            );
        }
        let noun = if draft.is(ClassKind::Interface) { "Interface" } else { "Abstract" };
        let is_hidden = modifiers.contains(Modifiers::PRIVATE) && !draft.is(ClassKind::Trait);
        forbid!(self, is_hidden, "{} function {} cannot be declared private", noun, name());
        forbid!(self, has_body, "{} function {} cannot contain body", noun, name());
        Ok(modifiers)
    }

    fn class_constants(&mut self, group: &Group<'a, ast::Constant<'a>>, draft: &mut Draft) -> Result<()> {
        let modifiers = member_modifiers(group.modifiers);
        self.code.line = group.items[0].line;
        for constant in group.items {
            let name = text!("{}::{}", draft.class.name, constant.name);
            let ty = self.declared_type(group.ty)?;
            let is_unusable = ty.mask.intersects(TypeMask::CALLABLE | TypeMask::VOID | TypeMask::NEVER);
            forbid!(self, is_unusable, "Class constant {} cannot have type {}", name, ty.spelling());
            if modifiers.contains(Modifiers::PRIVATE | Modifiers::FINAL) {
                bail!(self, "Private constant {} cannot be final as it is not visible to other classes", name);
            }
            let mut value = self.optional_initializer(Some(constant.value), Place::Member)?;
            if let Err(given) = fit_default(value.as_mut(), &ty) {
                bail!(self, "Cannot use {} as value for class constant {} of type {}", given, name, ty.spelling());
            }
            let is_hidden = draft.is(ClassKind::Interface) && !modifiers.contains(Modifiers::PUBLIC);
            forbid!(self, is_hidden, "Access type for interface constant {} must be public", name);
            let (annotations, _) = self.annotations(group.attributes, constant.doc_comment, Target::ClassConstant)?;
            if let (Some(Initializer::Literal(literal)), Some(scope)) = (&value, &mut self.class)
                && is_small(literal)
                && !has_attribute(&annotations, "Deprecated")
            {
                scope.literals.insert(constant.name, literal.clone());
            }
            let name = constant.name.into();
            self.add_class_constant(ClassConstant { name, modifiers, ty, is_case: false, value, annotations }, draft)?;
        }
        Ok(())
    }

    fn add_class_constant(&self, constant: ClassConstant, draft: &mut Draft) -> Result<()> {
        if is_one_of(&constant.name, &["class"]) {
            bail!(self, "A class constant must not be called 'class'; it is reserved for class name fetching");
        }
        let is_new = draft.claim(MemberKind::Constant, &constant.name);
        forbid!(self, !is_new, "Cannot redefine class constant {}::{}", draft.class.name, constant.name);
        draft.class.constants.push(constant);
        Ok(())
    }

    fn enum_case(&mut self, case: &EnumCase<'a>, draft: &mut Draft) -> Result<()> {
        self.code.line = case.line;
        forbid!(self, !draft.is(ClassKind::Enum), "Case can only be used in enums");
        match (draft.class.backing.is_declared(), case.value) {
            (true, None) => bail!(self, "Case {} of backed enum {} must have a value", case.name, draft.class.name),
            (false, Some(_)) => {
                bail!(self, "Case {} of non-backed enum {} must not have a value", case.name, draft.class.name)
            }
            _ => {}
        }
        let value = self.optional_initializer(case.value, Place::Member)?;
        let (annotations, _) = self.annotations(case.attributes, case.doc_comment, Target::ClassConstant)?;
        let (name, modifiers) = (case.name.into(), Modifiers::PUBLIC);
        self.add_class_constant(
            ClassConstant { name, modifiers, is_case: true, value, annotations, ..Default::default() },
            draft,
        )
    }

    fn trait_use(&mut self, traits: &[Name], adaptations: &[Adaptation], draft: &mut Draft) -> Result<()> {
        self.code.line = traits[0].line;
        if draft.is(ClassKind::Interface) {
            bail!(self, "Cannot use traits inside of interfaces. {} is used in {}", traits[0].text, draft.class.name);
        }
        draft.class.traits.extend(self.resolve_all(traits, "trait name")?);
        for adaptation in adaptations {
            draft.class.trait_rules.push(self.trait_rule(adaptation)?);
        }
        Ok(())
    }

    fn trait_rule(&self, adaptation: &Adaptation) -> Result<TraitRule> {
        let resolve = |name: Name| self.resolve_ancestor(&name, "trait name");
        Ok(match *adaptation {
            Adaptation::Precedence { owner, method, excluded } => TraitRule::InsteadOf {
                source: resolve(owner)?,
                method: method.into(),
                excluded: self.resolve_all(excluded, "trait name")?,
            },
            Adaptation::Alias { owner, method, modifiers: written, alias } => {
                for (modifier, word) in [(ast::Modifiers::STATIC, "static"), (ast::Modifiers::ABSTRACT, "abstract")] {
                    forbid!(self, written == modifier, "Cannot use \"{}\" as method modifier in trait alias", word);
                }
                let (source, alias) = (owner.map(resolve).transpose()?, alias.map(Bytes::from));
                TraitRule::Alias { source, method: method.into(), alias, modifiers: modifiers(written) }
            }
        })
    }
}

/// Whether a constant is cheap enough to copy into each function that uses it.
fn is_small(value: &Constant) -> bool {
    const MAX_BYTES: usize = 256;
    match value {
        Constant::String(text) => text.len() <= MAX_BYTES,
        Constant::List(_) | Constant::Map(_) => false,
        _ => true,
    }
}
