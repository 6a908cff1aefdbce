//! Attributes: those that Reflection shows, those that the language itself checks, and the markers of builtin units.

use howdah_bytecode::{Annotations, Attribute, Bytes};
use howdah_syntax::ast::{self, Argument, Arguments};

use super::initializers::Place;
use crate::context::Compiler;
use crate::error::Result;
use crate::names::{is_one_of, last_segment};

/// What an attribute stands on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Class,
    Function,
    Method,
    Property,
    ClassConstant,
    Parameter,
    Constant,
    /// Both a parameter and a property.
    Promoted,
}

impl Target {
    fn name(self) -> &'static str {
        match self {
            Self::Class => "class",
            Self::Function => "function",
            Self::Method => "method",
            Self::Property => "property",
            Self::ClassConstant => "class constant",
            Self::Parameter | Self::Promoted => "parameter",
            Self::Constant => "constant",
        }
    }
}

/// The attributes that the language defines, and where each may stand.
const PREDEFINED: &[(&str, &[Target])] = &[
    ("Attribute", &[Target::Class]),
    ("AllowDynamicProperties", &[Target::Class]),
    ("ReturnTypeWillChange", &[Target::Method]),
    ("SensitiveParameter", &[Target::Parameter]),
    ("Override", &[Target::Method, Target::Property]),
    ("Deprecated", &[Target::Class, Target::Function, Target::Method, Target::ClassConstant, Target::Constant]),
    ("NoDiscard", &[Target::Function, Target::Method]),
];

fn allowed_targets(attribute: &Attribute) -> Option<&'static [Target]> {
    PREDEFINED.iter().find(|(name, _)| is_one_of(&attribute.name, &[name])).map(|&(_, targets)| targets)
}

pub(super) fn has_attribute(annotations: &Annotations, name: &str) -> bool {
    annotations.attributes.iter().any(|attribute| is_one_of(&attribute.name, &[name]))
}

/// Whether the declaration has the attribute, and does not put off checking that it may.
pub(super) fn has_checked_attribute(annotations: &Annotations, name: &str) -> bool {
    has_attribute(annotations, name) && !has_attribute(annotations, "DelayedTargetValidation")
}

/// Drops the predefined attributes of a promoted parameter that are meant only for its other half.
pub(super) fn keep_for(target: Target, mut annotations: Annotations) -> Annotations {
    let other = if target == Target::Property { Target::Parameter } else { Target::Property };
    annotations
        .attributes
        .retain(|attribute| allowed_targets(attribute).is_none_or(|targets| !targets.contains(&other)));
    annotations
}

/// The markers on a declaration in a builtin unit.
#[derive(Clone, Copy, Default)]
pub(super) struct Markers {
    pub native: bool,
    pub pure: bool,
    pub frameless: bool,
    pub tentative_return_type: bool,
    pub prefer_ref: bool,
    pub optional: bool,
}

impl Markers {
    fn flag(&mut self, name: &[u8]) -> Option<&mut bool> {
        Some(match last_segment(name) {
            b"Native" => &mut self.native,
            b"Pure" => &mut self.pure,
            b"Frameless" => &mut self.frameless,
            b"TentativeReturnType" => &mut self.tentative_return_type,
            b"PreferRef" => &mut self.prefer_ref,
            b"Optional" => &mut self.optional,
            _ => return None,
        })
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn annotations(
        &mut self,
        attributes: &[ast::Attribute<'a>],
        doc_comment: Option<&[u8]>,
        target: Target,
    ) -> Result<(Annotations, Markers)> {
        let mut annotations = Annotations { doc_comment: doc_comment.map(Bytes::from), attributes: Vec::new() };
        let (mut markers, line) = (Markers::default(), self.code.line);
        for attribute in attributes {
            match markers.flag(attribute.name.text) {
                Some(flag) if self.is_builtin() => *flag = true,
                _ => annotations.attributes.push(self.attribute(attribute)?),
            }
        }
        self.code.line = line;
        self.check_predefined(&annotations, target)?;
        Ok((annotations, markers))
    }

    fn attribute(&mut self, attribute: &ast::Attribute<'a>) -> Result<Attribute> {
        let Arguments::List(written) = attribute.arguments else {
            bail!(self, "Cannot create Closure as attribute argument")
        };
        let mut arguments: Vec<(Option<Bytes>, _)> = Vec::with_capacity(written.len());
        for &Argument { name, value, spread } in written {
            forbid!(self, spread, "Cannot use unpacking in attribute argument list");
            let mut names = arguments.iter().filter_map(|(name, _)| name.as_deref());
            match name {
                Some(name) => forbid!(self, names.any(|other| other == name), "Duplicate named parameter ${}", name),
                None => forbid!(self, names.next().is_some(), "Cannot use positional argument after named argument"),
            }
            arguments.push((name.map(Bytes::from), self.initializer(value, Place::Global)?));
        }
        Ok(Attribute {
            name: self.resolve_class(&attribute.name)?,
            arguments,
            line: attribute.name.line,
            objection: None,
        })
    }

    fn check_predefined(&self, annotations: &Annotations, target: Target) -> Result<()> {
        let is_delayed = has_attribute(annotations, "DelayedTargetValidation");
        for attribute in &annotations.attributes {
            let name = &attribute.name;
            let is_delayer = is_one_of(name, &["DelayedTargetValidation"]);
            let Some(allowed) = allowed_targets(attribute).or(is_delayer.then_some(&[])) else { continue };
            let fits = |allowed: &Target| match target {
                Target::Promoted => matches!(allowed, Target::Parameter | Target::Property),
                _ => *allowed == target,
            };
            if !is_delayed && !allowed.iter().any(fits) {
                let allowed = allowed.iter().map(|target| target.name()).collect::<Vec<_>>().join(", ");
                bail!(self, "Attribute \"{}\" cannot target {} (allowed targets: {})", name, target.name(), allowed);
            }
            let count = annotations.attributes.iter().filter(|other| other.name.eq_ignore_ascii_case(name)).count();
            forbid!(self, count > 1, "Attribute \"{}\" must not be repeated", name);
        }
        Ok(())
    }
}
