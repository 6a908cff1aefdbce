//! Finds the native parts of a declaration file.

use howdah_syntax::Arena;
use howdah_syntax::ast::{self, Arguments, Attribute, ExprKind, Member, Modifiers, StmtKind};

use crate::model::{Body, Constant, Function, Module, Receiver, Service, State};
use crate::names::{identifier, methods_trait, qualify, text};
use crate::signature::{Output, Parameter, Passing, Signature, find_attribute};
use crate::{Error, SourceFile, c};

type Result<T = ()> = std::result::Result<T, Error>;

pub(crate) fn module(file: &SourceFile) -> Result<Module<'_>> {
    let arena = Arena::new();
    let mut module =
        Module { file, functions: Vec::new(), constants: Vec::new(), states: Vec::new(), services: Vec::new() };
    module.read_statements(file.parse(&arena)?.statements, None)?;
    module.separate_methods()?;
    module.resolve_aliases()?;
    Ok(module)
}

/// The class whose members are being read.
struct Owner {
    name: String,
    trait_name: String,
    receiver: Receiver,
    class_state: Option<String>,
}

impl Owner {
    fn body(&self, method: &str, modifiers: Modifiers) -> Body {
        let receiver = if modifiers.contains(Modifiers::STATIC) {
            self.class_state.clone().map(Receiver::Class)
        } else {
            Some(self.receiver.clone())
        };
        Body { trait_name: self.trait_name.clone(), method: identifier(method), receiver }
    }
}

impl Module<'_> {
    fn read_statements<'a>(&mut self, statements: ast::Block<'a>, mut namespace: Option<&'a [u8]>) -> Result {
        for statement in statements {
            match statement.kind {
                StmtKind::Namespace { name, body: None } => namespace = name,
                StmtKind::Namespace { name, body: Some(body) } => self.read_statements(body, name)?,
                StmtKind::Function(function) => {
                    let method = identifier(&text(function.name));
                    let body = Body { trait_name: "Functions".into(), method, receiver: None };
                    self.read_function(function, qualify(namespace, function.name), body)?;
                }
                StmtKind::Class(class) => self.read_class(class, qualify(namespace, class.name))?,
                StmtKind::Const { constants, .. } => {
                    for constant in constants {
                        self.read_constant(constant, qualify(namespace, constant.name), &text(constant.name));
                    }
                }
                StmtKind::Use(_) | StmtKind::Declare { body: None, .. } | StmtKind::Empty => {}
                _ => return Err(self.file.error(statement.line, "only declarations may stand in this file")),
            }
        }
        Ok(())
    }

    fn read_class(&mut self, class: &ast::Class<'_>, name: String) -> Result {
        let [state, class_state] = self.native_options(class.attributes, ["instance", "class"])?;
        if let Some(rust_type) = state.clone() {
            self.states.push(State { class: name.clone(), line: class.line, rust_type });
        }
        for attribute in class.attributes.iter().filter(|attribute| attribute.name.text == b"Service") {
            self.read_service(attribute, name.clone())?;
        }
        let short_name = text(class.name);
        let receiver = state.map_or(Receiver::Object, Receiver::State);
        let owner = Owner { name, trait_name: methods_trait(&short_name), receiver, class_state };
        for member in class.members {
            match member {
                Member::Method(method) => {
                    let name = text(method.name);
                    // Beside `serialize`, the body of `__serialize` is `magic_serialize`.
                    let is_twin = |other: &Member<'_>| matches!(other, Member::Method(other) if method.name.strip_prefix(b"__") == Some(other.name));
                    let prefix = if class.members.iter().any(is_twin) { "magic" } else { "" };
                    let body = owner.body(&format!("{prefix}{name}"), method.modifiers);
                    self.read_function(method, format!("{}::{name}", owner.name), body)?;
                }
                Member::Properties(group) => {
                    group.items.iter().try_for_each(|property| self.read_hooks(property, group.ty, &owner))?;
                }
                Member::Constants(group) => {
                    for constant in group.items {
                        let name = text(constant.name);
                        self.read_constant(
                            constant,
                            format!("{}::{name}", owner.name),
                            &format!("{short_name}_{name}"),
                        );
                    }
                }
                Member::Case(_) | Member::TraitUse { .. } => {}
            }
        }
        Ok(())
    }

    fn read_service(&mut self, attribute: &Attribute<'_>, class: String) -> Result {
        let line = attribute.name.line;
        let word = |argument: &ast::Argument<'_>| match argument.value.kind {
            ExprKind::String(word @ [_, ..]) if word.iter().all(u8::is_ascii_graphic) => Some(text(word)),
            _ => None,
        };
        let words =
            if let Arguments::List([kind, name]) = attribute.arguments { word(kind).zip(word(name)) } else { None };
        let (kind, name) =
            words.ok_or_else(|| self.file.error(line, "#[Service] takes two words: a kind and a name"))?;
        self.services.push(Service { kind, name, class, line });
        Ok(())
    }

    fn read_hooks(&mut self, property: &ast::Property<'_>, ty: Option<ast::Type<'_>>, owner: &Owner) -> Result {
        for hook in property.hooks.unwrap_or_default() {
            let (name, verb) = (text(property.name), text(hook.name).to_lowercase());
            let body = owner.body(&format!("{verb}_{name}"), Modifiers::empty());
            let Some(function) = self.read_function(hook, format!("{}::${name}::{verb}", owner.name), body)? else {
                continue;
            };
            let signature = &mut function.signature;
            signature.output = if verb == "get" { Output::of(ty) } else { Output::Null };
            if verb == "set" && !hook.has_parameter_list {
                signature.parameters.push(Parameter {
                    name: "value".into(),
                    passing: Passing::by_value(ty, false),
                    is_mutable: false,
                });
            }
        }
        Ok(())
    }

    /// Records a function, if it is native.
    fn read_function(
        &mut self,
        function: &ast::Function<'_>,
        key: String,
        body: Body,
    ) -> Result<Option<&mut Function>> {
        if find_attribute(function.attributes, "Native").is_none() {
            return Ok(None);
        }
        if !matches!(function.body, ast::Body::None | ast::Body::Block([])) {
            return Err(self.file.error(function.line, format!("{key} is native, so its body must be empty")));
        }
        let parameters = function
            .parameters
            .iter()
            .map(|parameter| Parameter::of(parameter).map_err(|message| self.file.error(parameter.line, message)));
        let is_constructor = function.name.eq_ignore_ascii_case(b"__construct");
        let output = if is_constructor { Output::Null } else { Output::of(function.return_type) };
        let signature = Signature { parameters: parameters.collect::<Result<_>>()?, output };
        let [alias, c_symbol] = self.native_options(function.attributes, ["alias", "c"])?;
        let is_frameless = ["Pure", "Frameless"].iter().any(|name| find_attribute(function.attributes, name).is_some());
        let has_this = matches!(body.receiver, Some(Receiver::Object | Receiver::State(_)));
        if c_symbol.is_some() && (body.receiver.is_some() || alias.is_some() || !c::can_express(&signature)) {
            return Err(self.file.error(function.line, format!("{key} is written in C, {}", c::LIMITS)));
        }
        self.functions.push(Function {
            key,
            line: function.line,
            signature,
            has_this,
            is_frameless,
            c_symbol,
            body,
            alias,
        });
        Ok(self.functions.last_mut())
    }

    fn read_constant(&mut self, constant: &ast::Constant<'_>, key: String, short_name: &str) {
        if matches!(constant.value.kind, ExprKind::Constant(name) if name.text == b"UNKNOWN") {
            self.constants.push(Constant { key, line: constant.line, method: identifier(short_name) });
        }
    }

    /// The strings in `#[Native(option: '...')]`. No other argument may stand there.
    fn native_options<const N: usize>(
        &self,
        attributes: &[Attribute<'_>],
        options: [&str; N],
    ) -> Result<[Option<String>; N]> {
        let mut values = [const { None }; N];
        if let Some(Attribute { name, arguments: Arguments::List(arguments), .. }) =
            find_attribute(attributes, "Native")
        {
            for argument in *arguments {
                let index = options.iter().position(|option| argument.name == Some(option.as_bytes()));
                let (Some(index), ExprKind::String(value)) = (index, argument.value.kind) else {
                    let options = options.map(|option| format!("`{option}: '...'`")).join(" and ");
                    return Err(self.file.error(name.line, format!("here #[Native] takes only {options}")));
                };
                values[index] = Some(text(value));
            }
        }
        Ok(values)
    }

    /// Gives each body a name of its own. Beside `serialize`, `__serialize` becomes `magic_serialize`.
    fn separate_methods(&mut self) -> Result {
        for index in 0..self.functions.len() {
            if self.functions[index].key.contains("::__") && self.namesake(index).is_some() {
                let method = &mut self.functions[index].body.method;
                *method = format!("magic_{method}");
            }
        }
        match (0..self.functions.len()).rev().find_map(|index| Some((&self.functions[index], self.namesake(index)?))) {
            Some((function, other)) => {
                let message = format!("{} and {} are both `{}` in Rust", other.key, function.key, function.body.method);
                Err(self.file.error(function.line, message))
            }
            None => Ok(()),
        }
    }

    fn namesake(&self, index: usize) -> Option<&Function> {
        let function = Some(&self.functions[index]).filter(|function| function.alias.is_none())?;
        let mut others = self.functions[..index].iter().chain(&self.functions[index + 1..]);
        others.find(|other| {
            other.alias.is_none()
                && other.body.method == function.body.method
                && other.body.trait_name == function.body.trait_name
        })
    }

    fn resolve_aliases(&mut self) -> Result {
        for index in 0..self.functions.len() {
            let function = &self.functions[index];
            let Some(alias) = &function.alias else { continue };
            let is_target = |other: &&Function| {
                other.alias.is_none() && (other.key == *alias || other.key.ends_with(&format!("\\{alias}")))
            };
            let error =
                |problem| self.file.error(function.line, format!("{} is an alias of {alias}, {problem}", function.key));
            let target =
                self.functions.iter().find(is_target).ok_or_else(|| error("which has no native body in this file"))?;
            if rust_types(function) != rust_types(target) {
                return Err(error("whose parameters or result have other types"));
            }
            self.functions[index].body = target.body.clone();
        }
        Ok(())
    }
}

/// What must agree between an alias and its target. `$this` counts as a first parameter, so that a function can stand
/// for a method, or a method for a function.
fn rust_types(function: &Function) -> Vec<String> {
    let this = function.has_this.then(|| Passing::OBJECT.rust_type());
    let parameters = function.signature.parameters.iter().map(|parameter| parameter.passing.rust_type());
    this.into_iter().chain(parameters).chain([function.signature.output.rust_type()]).collect()
}
