//! Which Rust type stands for each PHP parameter and result.

use howdah_syntax::ast::{self, Attribute, Name, Type};

use crate::names;

/// Attributes that hand a body its argument as it is: perhaps a reference, or a callable that is not looked up.
const RAW_MARKERS: [&str; 2] = ["PreferRef", "Unresolved"];

/// A function's parameters and result.
pub(crate) struct Signature {
    pub parameters: Vec<Parameter>,
    pub output: Output,
}

/// A PHP type, as far as Rust tells them apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Int,
    Float,
    Bool,
    String,
    Array,
    Object,
    Callable,
    Any,
}

pub(crate) struct Parameter {
    pub name: String,
    pub passing: Passing,
    /// Whether C code gets a copy of the string, which it may write to.
    pub is_mutable: bool,
}

/// How an argument reaches a body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passing {
    Value { shape: Shape, is_nullable: bool, is_omittable: bool },
    Reference,
    OptionalReference,
    Variadic,
}

/// How a body's result becomes a PHP value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    Null,
    True,
    Value(Shape),
    OrNull(Shape),
    OrFalse(Shape),
}

pub(crate) fn find_attribute<'a>(attributes: &'a [Attribute<'a>], name: &str) -> Option<&'a Attribute<'a>> {
    attributes.iter().find(|attribute| attribute.name.text == name.as_bytes())
}

fn is_named(ty: &Type<'_>, word: &str) -> bool {
    matches!(ty, Type::Named(name) if name.text.eq_ignore_ascii_case(word.as_bytes()))
}

/// The `T` of `T|word`.
fn other_than(ty: Type<'_>, word: &str) -> Option<Shape> {
    match ty {
        Type::Nullable(name) if word == "null" => Some(Shape::named(name)),
        Type::Union([Type::Named(name), other] | [other, Type::Named(name)]) if is_named(other, word) => {
            Some(Shape::named(*name))
        }
        _ => None,
    }
}

impl Shape {
    fn named(name: Name<'_>) -> Self {
        match name.text.to_ascii_lowercase().as_slice() {
            b"int" => Self::Int,
            b"float" => Self::Float,
            b"bool" => Self::Bool,
            b"string" => Self::String,
            b"array" => Self::Array,
            b"callable" => Self::Callable,
            b"mixed" | b"iterable" | b"null" | b"false" | b"true" => Self::Any,
            _ => Self::Object,
        }
    }

    fn of(ty: Option<Type<'_>>) -> Self {
        if let Some(Type::Named(name)) = ty { Self::named(name) } else { Self::Any }
    }

    fn owned_type(self) -> &'static str {
        match self {
            Self::Int => "i64",
            Self::Float => "f64",
            Self::Bool => "bool",
            Self::String => "api::Str",
            Self::Array => "api::Array",
            Self::Object => "api::Object",
            Self::Callable | Self::Any => "api::Value",
        }
    }

    fn parameter_type(self) -> String {
        match self {
            Self::Int | Self::Float | Self::Bool => self.owned_type().into(),
            Self::Callable => "&api::Callable".into(),
            _ => format!("&{}", self.owned_type()),
        }
    }
}

impl Parameter {
    pub(crate) fn of(parameter: &ast::Parameter<'_>) -> Result<Self, &'static str> {
        let is_omittable = find_attribute(parameter.attributes, "Optional").is_some();
        let passing = if is_omittable && (parameter.default.is_some() || parameter.variadic) {
            return Err("an #[Optional] parameter can neither have a default nor be variadic");
        } else if parameter.variadic {
            Passing::Variadic
        } else if RAW_MARKERS.iter().any(|marker| find_attribute(parameter.attributes, marker).is_some()) {
            Passing::Value { shape: Shape::Any, is_nullable: false, is_omittable }
        } else if !parameter.by_ref {
            Passing::by_value(parameter.ty, is_omittable)
        } else if is_omittable || parameter.default.is_some() {
            Passing::OptionalReference
        } else {
            Passing::Reference
        };
        let is_mutable = find_attribute(parameter.attributes, "Mutable").is_some();
        Ok(Self { name: names::identifier(&names::text(parameter.name)), passing, is_mutable })
    }
}

impl Passing {
    pub(crate) const OBJECT: Self = Self::Value { shape: Shape::Object, is_nullable: false, is_omittable: false };

    pub(crate) fn by_value(ty: Option<Type<'_>>, is_omittable: bool) -> Self {
        let nullable = ty.and_then(|ty| other_than(ty, "null"));
        Self::Value { shape: nullable.unwrap_or(Shape::of(ty)), is_nullable: nullable.is_some(), is_omittable }
    }

    /// The shape of an argument that is always there, and never null.
    pub(crate) fn sole_shape(self) -> Option<Shape> {
        if let Self::Value { shape, is_nullable: false, is_omittable: false } = self { Some(shape) } else { None }
    }

    pub(crate) fn rust_type(self) -> String {
        match self {
            Self::Value { shape, is_nullable, is_omittable } => {
                let layers = usize::from(is_nullable) + usize::from(is_omittable);
                format!("{}{}{}", "Option<".repeat(layers), shape.parameter_type(), ">".repeat(layers))
            }
            Self::Reference => "&api::Ref".into(),
            Self::OptionalReference => "Option<&api::Ref>".into(),
            Self::Variadic => "&[api::Value]".into(),
        }
    }
}

impl Output {
    pub(crate) fn of(ty: Option<Type<'_>>) -> Self {
        match ty {
            Some(ty) if is_named(&ty, "void") || is_named(&ty, "never") => Self::Null,
            Some(ty) if is_named(&ty, "true") => Self::True,
            Some(ty) if let Some(shape) = other_than(ty, "null") => Self::OrNull(shape),
            Some(ty) if let Some(shape) = other_than(ty, "false") => Self::OrFalse(shape),
            _ => Self::Value(Shape::of(ty)),
        }
    }

    pub(crate) fn rust_type(self) -> String {
        match self {
            Self::Null | Self::True => "()".into(),
            Self::Value(shape) => shape.owned_type().into(),
            Self::OrNull(shape) | Self::OrFalse(shape) => format!("Option<{}>", shape.owned_type()),
        }
    }
}
