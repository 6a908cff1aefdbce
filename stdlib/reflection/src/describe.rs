//! The text that a reflector converts to.

use howdah_bytecode::{
    Annotations, Attribute, ClassKind, Constant as Literal, FunctionFlags, Initializer, Modifiers, ParamFlags,
};
use howdah_ext_api::linked::{Context, Result, Str, StrBuf, Value, View, cat};
use howdah_interp::class::{Constant, kind_name, kind_title, visibility_name};
use howdah_interp::{LoadedUnit, Vm, literal};

use crate::class::ClassSubject;
use crate::constant::GlobalConstant;
use crate::enums::backing_value;
use crate::extension::ExtensionSubject;
use crate::function::Function;
use crate::modifiers::words;
use crate::parameter::Parameter;
use crate::property::PropertySubject;
use crate::reflector::doc_comment;

/// Builds a description. Each method that takes an indent starts its lines with it.
pub(crate) struct Writer<'a> {
    cx: &'a mut Context,
    text: StrBuf,
}

macro_rules! put {
    ($writer:expr, $($piece:expr),*) => {
        $writer.text.extend(&cat!($($piece),*))
    };
}

pub(crate) fn text(cx: &mut Context, write: impl FnOnce(&mut Writer<'_>) -> Result) -> Result<Str> {
    let mut writer = Writer { cx, text: StrBuf::new() };
    write(&mut writer)?;
    Ok(writer.text.finish())
}

fn word_if(condition: bool, word: &str) -> &str {
    if condition { word } else { "" }
}

impl Writer<'_> {
    fn doc_comment(&mut self, unit: &LoadedUnit, annotations: &Annotations, indent: &str) {
        if let Some(comment) = doc_comment(unit, annotations) {
            put!(self, indent, comment, "\n");
        }
    }

    fn modifiers(&mut self, modifiers: Modifiers) {
        words(modifiers).for_each(|word| put!(self, word, " "));
    }

    fn initializer(&mut self, initializer: &Initializer, unit: &LoadedUnit) {
        match initializer {
            Initializer::Literal(constant) => self.literal(&literal(constant)),
            Initializer::Code(_, source) => put!(self, howdah_interp::with_path(source, &unit.path)),
        }
    }

    fn literal(&mut self, value: &Value) {
        match value.as_object() {
            Some(object) if howdah_interp::class::Class::of(object).kind == ClassKind::Enum => put!(self, "\\"),
            Some(object) => return put!(self, "object(", object.display_name(), ")"),
            None => {}
        }
        let Some(array) = value.as_array() else {
            return Vm::of(self.cx).write_scalar(&mut self.text, value, usize::MAX);
        };
        put!(self, "[");
        for (position, (key, item)) in array.iter().enumerate() {
            put!(self, word_if(position > 0, ", "));
            if !array.is_list() {
                self.literal(&key.to_value());
                put!(self, " => ");
            }
            self.literal(item);
        }
        put!(self, "]");
    }

    /// ` { value }` and the end of the line.
    fn constant_value(&mut self, value: &Value) -> Result {
        let shown = match value.view() {
            View::Array(_) => "Array".into(),
            View::Object(_) => "Object".into(),
            _ => value.to_str(self.cx)?,
        };
        put!(self, " ] { ", shown, " }\n");
        Ok(())
    }

    pub fn parameter(&mut self, parameter: &Parameter) -> Result {
        put!(
            self,
            "Parameter #",
            parameter.position,
            if parameter.is_optional() { " [ <optional> " } else { " [ <required> " }
        );
        if let Some(ty) = parameter.ty() {
            put!(self, ty.0.spelling(), " ");
        }
        let is_variadic = parameter.is(ParamFlags::VARIADIC);
        let reference = word_if(parameter.is(ParamFlags::BY_REFERENCE | ParamFlags::PREFER_REFERENCE), "&");
        put!(self, reference, word_if(is_variadic, "..."), "$", parameter.declaration().name);
        if parameter.is_optional() && !is_variadic {
            put!(self, " = ");
            match (parameter.default(), parameter.function.is_internal()) {
                (None, _) => put!(self, "<default>"),
                (Some(Initializer::Literal(Literal::Null)), true) => put!(self, "null"),
                (Some(Initializer::Literal(Literal::String(text))), true) => {
                    put!(self, "\"", text.escape_ascii().to_string().replace("\\'", "'"), "\"")
                }
                (Some(default), true) if let Some(name) = default.constant_name() => put!(self, name),
                (Some(default), _) => self.initializer(default, parameter.function.func.unit),
            }
        }
        put!(self, " ]");
        Ok(())
    }

    pub fn function(&mut self, function: &Function, indent: &str) -> Result {
        let (func, declaration) = (function.func, function.func.declaration);
        self.doc_comment(func.unit, &declaration.annotations, indent);
        self.function_heading(function, indent);
        if !function.is_internal() {
            put!(self, indent, "  @@ ", func.unit.path, " ", declaration.lines.0, " - ", declaration.lines.1, "\n");
        }
        let inner = format!("{indent}  ");
        if func.is_closure() && !function.is_internal() {
            let names: Vec<_> = function.captured_names().iter().chain(&declaration.body.get().statics).collect();
            if !names.is_empty() {
                put!(self, "\n", inner, "- Bound Variables [", names.len(), "] {\n");
                names
                    .iter()
                    .zip(0u32..)
                    .for_each(|(name, position)| put!(self, inner, "    Variable #", position, " [ $", name, " ]\n"));
                put!(self, inner, "}\n");
            }
        }
        let return_type = function.return_type();
        if func.unit.is_builtin() && !function.is_bare_invoker()
            || return_type.is_some()
            || function.parameters().len() > 0
        {
            put!(self, "\n", inner, "- Parameters [", function.parameters().len(), "] {\n");
            for parameter in function.parameters() {
                put!(self, inner, "  ");
                self.parameter(&parameter)?;
                put!(self, "\n");
            }
            put!(self, inner, "}\n");
        }
        if let Some(ty) = return_type {
            let title = if function.is_tentative() { "- Tentative return" } else { "- Return" };
            put!(self, inner, title, " [ ", ty.0.spelling(), " ]\n");
        }
        put!(self, indent, "}\n");
        Ok(())
    }

    fn function_heading(&mut self, function: &Function, indent: &str) {
        let (scope, modifiers) = (function.scope(), function.modifiers());
        let title = match scope {
            _ if function.closure.is_some() && !function.is_invoker() => "Closure",
            Some(_) => "Method",
            None => "Function",
        };
        put!(self, indent, title, if function.is_internal() { " [ <internal" } else { " [ <user" });
        put!(self, word_if(function.is_deprecated(), ", deprecated"));
        if let Some(extension) = function.extension() {
            put!(self, ":", extension.name());
        }
        if let Some((found_in, scope)) = function.found_in.zip(scope) {
            let hidden = scope.parent.and_then(|parent| parent.method(&function.func.name));
            if found_in != scope {
                put!(self, ", inherits ", scope.name());
            } else if let Some(owner) =
                hidden.filter(|func| !func.modifiers.contains(Modifiers::PRIVATE)).and_then(|func| func.scope)
            {
                put!(self, ", overwrites ", owner.name());
            }
        }
        if let Some(owner) = function.prototype().and_then(|prototype| prototype.scope) {
            put!(self, ", prototype ", owner.name());
        }
        put!(self, word_if(scope.is_some() && function.is_named("__construct"), ", ctor"), "> ");
        self.modifiers(modifiers & (Modifiers::ABSTRACT | Modifiers::FINAL | Modifiers::STATIC));
        match scope {
            Some(_) => put!(self, visibility_name(modifiers), " method "),
            None => put!(self, "function "),
        }
        put!(self, word_if(function.has_flag(FunctionFlags::RETURNS_REFERENCE), "&"), function.name(), " ] {\n");
    }

    pub fn property(&mut self, subject: &PropertySubject, indent: &str) -> Result {
        let Some(property) = subject.declared() else {
            put!(self, indent, "Property [ <dynamic> public $", subject.name(), " ]\n");
            return Ok(());
        };
        self.doc_comment(property.unit, &property.declaration.annotations, indent);
        put!(self, indent, "Property [ ");
        self.modifiers(property.modifiers - Modifiers::VIRTUAL);
        self.modifiers(property.modifiers & Modifiers::VIRTUAL);
        if let Some(ty) = subject.ty() {
            put!(self, ty.0.spelling(), " ");
        }
        put!(self, "$", property.name);
        if let Some(default) = subject.default() {
            put!(self, " = ");
            match property.slot.and_then(|slot| property.class.defaults.get(slot as usize)?.get()) {
                Some(evaluated) => self.literal(&evaluated),
                None => self.initializer(default, property.unit),
            }
        }
        let hooks: Vec<_> = subject
            .hooks()
            .map(|(name, hook)| cat!(word_if(hook.modifiers.contains(Modifiers::FINAL), "final "), name, "; "))
            .collect();
        if !hooks.is_empty() {
            put!(self, " { ", hooks.concat(), "}");
        }
        put!(self, " ]\n");
        Ok(())
    }

    pub fn constant(&mut self, constant: &'static Constant, indent: &str) -> Result {
        let (declaration, value) = (constant.declaration, Vm::of(self.cx).constant_value(constant)?);
        self.doc_comment(constant.unit, &declaration.annotations, indent);
        put!(self, indent, "Constant [ ");
        self.modifiers(declaration.modifiers);
        let ty = if declaration.ty.is_declared() { declaration.ty.spelling() } else { value.type_or_class_name() };
        put!(self, ty, " ", constant.name);
        self.constant_value(&value)
    }

    fn case(&mut self, case: &'static Constant, indent: &str) -> Result {
        self.doc_comment(case.unit, &case.declaration.annotations, indent);
        put!(self, indent, "Case ", case.name);
        if case.class.declaration.backing.is_declared() {
            let value = backing_value(self.cx, case)?.to_str(self.cx)?;
            put!(self, " = ", value);
        }
        put!(self, "\n");
        Ok(())
    }

    pub fn global_constant(&mut self, constant: &GlobalConstant, indent: &str) -> Result {
        let value = constant.value(self.cx)?;
        put!(self, indent, "Constant [ ");
        if constant.extension().is_some() && value.as_resource().is_none() {
            put!(self, "<persistent", word_if(constant.is_deprecated(), ", deprecated"), "> ");
        } else if constant.is_deprecated() {
            put!(self, "<deprecated> ");
        }
        put!(self, value.type_or_class_name(), " ", constant.name);
        self.constant_value(&value)
    }

    pub fn attribute(&mut self, attribute: &Attribute, unit: &LoadedUnit) -> Result {
        put!(self, "Attribute [ ", attribute.name, " ]");
        if attribute.arguments.is_empty() {
            put!(self, "\n");
            return Ok(());
        }
        put!(self, " {\n  - Arguments [", attribute.arguments.len(), "] {\n");
        for (position, (name, value)) in attribute.arguments.iter().enumerate() {
            put!(
                self,
                "    Argument #",
                position,
                " [ ",
                name.as_ref().map(|name| cat!(name, " = ")).unwrap_or_default()
            );
            self.initializer(value, unit);
            put!(self, " ]\n");
        }
        put!(self, "  }\n}\n");
        Ok(())
    }

    /// A titled list within a class or extension. `write` gets each item, its position and its indent.
    fn section<T>(
        &mut self,
        title: &str,
        items: Vec<T>,
        indent: &str,
        write: impl Fn(&mut Self, T, usize, &str) -> Result,
    ) -> Result {
        put!(self, "\n", indent, "  - ", title, " [", items.len(), "] {\n");
        let inner = format!("{indent}    ");
        items.into_iter().enumerate().try_for_each(|(position, item)| write(self, item, position, &inner))?;
        put!(self, indent, "  }\n");
        Ok(())
    }

    fn property_section(&mut self, title: &str, properties: Vec<PropertySubject>, indent: &str) -> Result {
        self.section(title, properties, indent, |writer, property, _, indent| writer.property(&property, indent))
    }

    fn method_section(&mut self, title: &str, methods: Vec<Function>, indent: &str) -> Result {
        self.section(title, methods, indent, |writer, method, position, indent| {
            put!(writer, word_if(position > 0, "\n"));
            writer.function(&method, indent)
        })
    }

    pub fn class(&mut self, subject: &ClassSubject, indent: &str) -> Result {
        let class = subject.class;
        self.doc_comment(class.unit, &class.declaration.annotations, indent);
        self.class_heading(subject, indent);
        let (cases, constants): (Vec<_>, Vec<_>) =
            class.constants.values().copied().partition(|constant| constant.declaration.is_case);
        if !cases.is_empty() {
            self.section("Enum cases", cases, indent, |writer, case, _, indent| writer.case(case, indent))?;
        }
        self.section("Constants", constants, indent, |writer, constant, _, indent| writer.constant(constant, indent))?;
        let properties = subject.declared_properties().map(|property| PropertySubject::Declared(class, property));
        let (static_properties, properties) =
            properties.partition(|property| property.modifiers().contains(Modifiers::STATIC));
        let (static_methods, methods) =
            subject.methods(self.cx).partition(|method| method.modifiers().contains(Modifiers::STATIC));
        self.property_section("Static properties", static_properties, indent)?;
        self.method_section("Static methods", static_methods, indent)?;
        self.property_section("Properties", properties, indent)?;
        if subject.instance.is_some() {
            let mut dynamic = subject.dynamic_properties();
            dynamic.retain(|property| !class.properties.contains_key(property.name()));
            self.property_section("Dynamic properties", dynamic, indent)?;
        }
        self.method_section("Methods", methods, indent)?;
        put!(self, indent, "}\n");
        Ok(())
    }

    fn class_heading(&mut self, subject: &ClassSubject, indent: &str) {
        let (class, declaration) = (subject.class, subject.class.declaration);
        put!(self, indent, if subject.instance.is_some() { "Object of class" } else { kind_title(class.kind) });
        match ExtensionSubject::of(class.unit) {
            Some(extension) => put!(self, " [ <internal:", extension.name(), "> "),
            None => put!(self, " [ <user> "),
        }
        put!(
            self,
            word_if(
                subject.is_iterable() && (class.kind != ClassKind::Interface || !class.properties.is_empty()),
                "<iterateable> "
            )
        );
        self.modifiers(declaration.modifiers & (Modifiers::ABSTRACT | Modifiers::FINAL | Modifiers::READONLY));
        put!(self, kind_name(class.kind), " ", class.display_name());
        if let Some(parent) = class.parent {
            put!(self, " extends ", parent.name());
        }
        if declaration.backing.is_declared() {
            put!(self, ": ", declaration.backing.spelling());
        }
        let keyword = if class.kind == ClassKind::Interface { " extends " } else { " implements " };
        for (position, interface) in class.interfaces.iter().enumerate() {
            put!(self, if position == 0 { keyword } else { ", " }, interface.name());
        }
        put!(self, " ] {\n");
        if !class.unit.is_builtin() {
            put!(self, indent, "  @@ ", class.unit.path, " ", declaration.lines.0, "-", declaration.lines.1, "\n");
        }
    }

    pub fn extension(&mut self, extension: &ExtensionSubject) -> Result {
        let (name, version) = (extension.clone().name(), ExtensionSubject::version(self.cx)?.unwrap_or_default());
        let vm = Vm::of(self.cx);
        let mut names = vm.libraries().iter().flat_map(|library| library.extension_names());
        let number = names.position(|other| other.as_bytes() == name.as_bytes()).unwrap_or_default();
        drop(names);
        let (constants, functions, classes) =
            (extension.constants(vm)?, extension.functions(vm), extension.classes(vm));
        put!(self, "Extension [ <persistent> extension #", number, " ", name, " version ", version, " ] {\n");
        if !constants.is_empty() {
            self.section("Constants", constants, "", |writer, constant, _, indent| {
                writer.global_constant(&constant, indent)
            })?;
        }
        if !functions.is_empty() {
            put!(self, "\n  - Functions {\n");
            functions.iter().try_for_each(|function| self.function(function, "    "))?;
            put!(self, "  }\n");
        }
        if !classes.is_empty() {
            self.section("Classes", classes, "", |writer, class, position, indent| {
                put!(writer, word_if(position > 0, "\n"));
                writer.class(&class, indent)
            })?;
        }
        put!(self, "}\n");
        Ok(())
    }
}
