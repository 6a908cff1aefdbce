//! Functions, classes and their parts.

use howdah_syntax::ast::{Adaptation, Arguments, Attribute, Body, Class, ClassKind, Function, Member, Modifiers};
use howdah_syntax::ast::{Name, Parameter, Property, Type};

use super::Printer;

/// In the order that they are printed in.
const MODIFIERS: [(Modifiers, &str); 10] = [
    (Modifiers::PUBLIC, "public"),
    (Modifiers::PROTECTED, "protected"),
    (Modifiers::PRIVATE, "private"),
    (Modifiers::PUBLIC_SET, "public(set)"),
    (Modifiers::PROTECTED_SET, "protected(set)"),
    (Modifiers::PRIVATE_SET, "private(set)"),
    (Modifiers::STATIC, "static"),
    (Modifiers::ABSTRACT, "abstract"),
    (Modifiers::FINAL, "final"),
    (Modifiers::READONLY, "readonly"),
];

fn words(modifiers: Modifiers) -> impl Iterator<Item = &'static str> {
    MODIFIERS.into_iter().filter_map(move |(modifier, word)| modifiers.contains(modifier).then_some(word))
}

fn with_visibility(modifiers: Modifiers) -> Modifiers {
    if modifiers.intersects(Modifiers::VISIBILITY) { modifiers } else { modifiers | Modifiers::PUBLIC }
}

/// What follows each group of attributes.
#[derive(Clone, Copy)]
enum Layout {
    Inline,
    OwnLines,
}

impl<'a> Printer<'_, 'a> {
    fn attributes(&mut self, attributes: &[Attribute<'a>], layout: Layout) -> &mut Self {
        for group in attributes.chunk_by(|one, next| one.group == next.group) {
            self.put("#[").join(group, ", ", |printer, attribute| {
                printer.name(&attribute.name).arguments_if_any(attribute.arguments)
            });
            match layout {
                Layout::Inline => self.put("] "),
                Layout::OwnLines => self.put("]\n").indent(),
            };
        }
        self
    }

    fn arguments_if_any(&mut self, arguments: Arguments<'a>) -> &mut Self {
        if let Arguments::List([]) = arguments { self } else { self.arguments(arguments) }
    }

    /// Each modifier, with a space after it.
    fn modifiers(&mut self, modifiers: Modifiers) -> &mut Self {
        for word in words(modifiers) {
            self.put(word).put(" ");
        }
        self
    }

    fn ty(&mut self, ty: &Type) -> &mut Self {
        match *ty {
            Type::Named(name) => self.name(&name),
            Type::Nullable(name) => self.put("?").name(&name),
            Type::Union(members) => self.join(members, "|", Self::ty),
            Type::Intersection(names) => self.join(names, "&", Self::name),
        }
    }

    fn type_between(&mut self, before: &str, ty: Option<Type>, after: &str) -> &mut Self {
        if let Some(ty) = ty { self.put(before).ty(&ty).put(after) } else { self }
    }

    fn names_after(&mut self, keyword: &str, names: &[Name]) -> &mut Self {
        self.put_if(!names.is_empty(), keyword).join(names, ", ", Self::name)
    }

    pub(super) fn closure(&mut self, closure: &Function<'a>) -> &mut Self {
        let keyword = if let Body::Expr(_) = closure.body { "fn" } else { "function" };
        self.attributes(closure.attributes, Layout::Inline).modifiers(closure.modifiers);
        self.put(keyword)
            .put_if(keyword == "function", " ")
            .put_if(closure.returns_ref, "&")
            .signature(closure)
            .body(closure.body)
    }

    pub(super) fn named_function(&mut self, function: &Function<'a>) -> &mut Self {
        self.attributes(function.attributes, Layout::OwnLines).modifiers(function.modifiers);
        self.put("function ").put_if(function.returns_ref, "&").put(function.name);
        self.signature(function).body(function.body).put("\n")
    }

    fn signature(&mut self, function: &Function<'a>) -> &mut Self {
        self.put("(").join(function.parameters, ", ", Self::parameter).put(")");
        if !function.captures.is_empty() {
            self.put(" use(");
            self.join(function.captures, ", ", |printer, capture| {
                printer.put_if(capture.by_ref, "&").put("$").put(capture.name)
            });
            self.put(")");
        }
        self.type_between(": ", function.return_type, "")
    }

    fn body(&mut self, body: Body<'a>) -> &mut Self {
        match body {
            Body::None => self.put(";"),
            Body::Block(block) => self.braced(block),
            Body::Expr(value) => self.after(" => ", Some(value)),
        }
    }

    fn parameter(&mut self, parameter: &Parameter<'a>) -> &mut Self {
        self.attributes(parameter.attributes, Layout::Inline).modifiers(parameter.modifiers);
        self.type_between("", parameter.ty, " ").put_if(parameter.by_ref, "&").put_if(parameter.variadic, "...");
        self.put("$").put(parameter.name).after(" = ", parameter.default).hooks(parameter.hooks)
    }

    fn hooks(&mut self, hooks: Option<&[Function<'a>]>) -> &mut Self {
        let Some(hooks) = hooks else { return self };
        self.put(" {\n").indented(|printer| hooks.iter().for_each(|hook| printer.hook(hook))).indent().put("}")
    }

    fn hook(&mut self, hook: &Function<'a>) {
        self.indent().modifiers(hook.modifiers).put(hook.name);
        self.body(hook.body).put_if(matches!(hook.body, Body::Expr(_)), ";").put("\n");
    }

    pub(super) fn class(&mut self, class: &Class<'a>) -> &mut Self {
        let keyword = format!("{:?} ", class.kind).to_ascii_lowercase();
        self.attributes(class.attributes, Layout::OwnLines).modifiers(class.modifiers).put(keyword).put(class.name);
        self.type_between(": ", class.backing_type, "").class_rest(class).put("\n")
    }

    pub(super) fn anonymous_class(&mut self, class: &Class<'a>, arguments: Arguments<'a>) -> &mut Self {
        self.put("new ").attributes(class.attributes, Layout::Inline).modifiers(class.modifiers).put("class");
        self.arguments_if_any(arguments).class_rest(class)
    }

    fn class_rest(&mut self, class: &Class<'a>) -> &mut Self {
        let inherits = if class.kind == ClassKind::Interface { " extends " } else { " implements " };
        self.names_after(" extends ", class.parent.as_slice()).names_after(inherits, class.interfaces).put(" {\n");
        self.indented(|printer| class.members.iter().for_each(|member| printer.member_declaration(member)));
        self.indent().put("}")
    }

    fn member_declaration(&mut self, member: &Member<'a>) {
        self.indent();
        match *member {
            Member::Method(method) => {
                self.named_function(&Function { modifiers: with_visibility(method.modifiers), ..*method })
            }
            Member::Properties(group) => {
                let modifiers = with_visibility(group.modifiers) - Modifiers::ABSTRACT - Modifiers::FINAL;
                self.attributes(group.attributes, Layout::OwnLines).modifiers(modifiers);
                self.type_between("", group.ty, " ").join(group.items, ", ", Self::property);
                self.put_if(group.items[0].hooks.is_none(), ";")
            }
            Member::Constants(group) => {
                self.attributes(group.attributes, Layout::OwnLines)
                    .modifiers(with_visibility(group.modifiers) - Modifiers::FINAL);
                self.put("const ").type_between("", group.ty, " ").constants(group.items).put(";")
            }
            Member::Case(case) => self
                .attributes(case.attributes, Layout::OwnLines)
                .put("case ")
                .put(case.name)
                .after(" = ", case.value)
                .put(";"),
            Member::TraitUse { traits, adaptations: [] } => self.names_after("use ", traits).put(";"),
            Member::TraitUse { traits, adaptations } => {
                self.names_after("use ", traits).put(" {\n");
                self.indented(|printer| adaptations.iter().for_each(|rule| printer.adaptation(rule))).indent().put("}")
            }
        }
        .put("\n");
    }

    fn property(&mut self, property: &Property<'a>) -> &mut Self {
        self.put("$").put(property.name).after(" = ", property.default).hooks(property.hooks)
    }

    fn adaptation(&mut self, adaptation: &Adaptation) {
        self.indent();
        match *adaptation {
            Adaptation::Precedence { owner, method, excluded } => {
                self.name(&owner).put("::").put(method).names_after(" insteadof ", excluded)
            }
            Adaptation::Alias { owner, method, modifiers, alias } => {
                self.join(owner.as_slice(), "", |printer, owner| printer.name(owner).put("::"));
                let words: Vec<_> = words(modifiers).map(|word| -> &[u8] { word.as_bytes() }).chain(alias).collect();
                self.put(method).put(" as ").put(words.join(&b' '))
            }
        }
        .put(";\n");
    }
}
