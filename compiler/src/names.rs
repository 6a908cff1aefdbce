//! Resolves names against the current namespace and its imports.

use foldhash::{HashMap, HashSet};
use howdah_bytecode::{Bytes, RelativeClass};
use howdah_syntax::ast::{Import, ImportKind, Name, NameKind};

use crate::context::Compiler;
use crate::error::{Level, Result};

#[derive(Default)]
pub(crate) struct Names<'a> {
    /// Empty in the global namespace.
    namespace: &'a [u8],
    /// By alias, in the case that it is compared in.
    imports: HashMap<(ImportKind, Vec<u8>), &'a [u8]>,
    /// What the namespace has declared so far, keyed in the same way.
    declared: HashSet<(ImportKind, Vec<u8>)>,
}

/// A function or constant name, and the global one to try if that is not defined.
pub(crate) struct Resolved<'a> {
    pub name: Bytes,
    pub fallback: Option<&'a [u8]>,
}

impl Resolved<'_> {
    /// The name of the builtin that this may turn out to be.
    pub fn global(&self) -> &[u8] {
        self.fallback.unwrap_or(&self.name)
    }
}

/// Constants are case-sensitive, and classes and functions are not.
fn key(kind: ImportKind, alias: &[u8]) -> (ImportKind, Vec<u8>) {
    (kind, if kind == ImportKind::Constant { alias.to_vec() } else { alias.to_ascii_lowercase() })
}

pub(crate) fn last_segment(name: &[u8]) -> &[u8] {
    name.rsplit(|&byte| byte == b'\\').next().unwrap_or(name)
}

pub(crate) fn is_one_of(name: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| name.eq_ignore_ascii_case(word.as_bytes()))
}

const RELATIVE_CLASSES: [(&str, RelativeClass); 3] =
    [("self", RelativeClass::SelfClass), ("parent", RelativeClass::Parent), ("static", RelativeClass::Static)];

/// What `self`, `parent` or `static` stands for.
pub(crate) fn relative_class(name: &[u8]) -> Option<RelativeClass> {
    RELATIVE_CLASSES.iter().find(|(word, _)| name.eq_ignore_ascii_case(word.as_bytes())).map(|&(_, class)| class)
}

pub(crate) fn as_relative(name: &Name) -> Option<RelativeClass> {
    relative_class(name.text).filter(|_| name.kind != NameKind::FullyQualified)
}

pub(crate) fn is_reserved_class_name(name: &[u8]) -> bool {
    const TYPES: &[&str] = &[
        "bool", "false", "float", "int", "null", "string", "true", "void", "never", "iterable", "object", "mixed",
        "array", "callable",
    ];
    let name = last_segment(name);
    is_one_of(name, TYPES) || relative_class(name).is_some()
}

impl<'a> Names<'a> {
    pub fn in_namespace(namespace: &'a [u8]) -> Self {
        Self { namespace, ..Self::default() }
    }

    pub fn namespace(&self) -> &'a [u8] {
        self.namespace
    }

    /// `name` in the current namespace.
    pub fn qualify(&self, name: &[u8]) -> Bytes {
        if self.namespace.is_empty() { name.into() } else { [self.namespace, name].join(&b'\\').into() }
    }

    pub fn imported(&self, kind: ImportKind, alias: &[u8]) -> Option<&'a [u8]> {
        if self.imports.is_empty() { None } else { self.imports.get(&key(kind, alias)).copied() }
    }

    /// Resolves a class name that is not relative, or any name with a backslash.
    pub fn class(&self, name: &Name) -> Bytes {
        match name.kind {
            NameKind::FullyQualified => name.text.into(),
            NameKind::Relative => self.qualify(name.text),
            NameKind::Unqualified | NameKind::Qualified => {
                let end = name.text.iter().position(|&byte| byte == b'\\').unwrap_or(name.text.len());
                let (first, rest) = name.text.split_at(end);
                match self.imported(ImportKind::Class, first) {
                    Some(import) => [import, rest].concat().into(),
                    None => self.qualify(name.text),
                }
            }
        }
    }

    /// Resolves the name of a function or constant.
    pub fn resolve(&self, kind: ImportKind, name: &Name<'a>) -> Resolved<'a> {
        if name.kind != NameKind::Unqualified {
            return Resolved { name: self.class(name), fallback: None };
        }
        match self.imported(kind, name.text) {
            Some(import) => Resolved { name: import.into(), fallback: None },
            None => {
                Resolved { name: self.qualify(name.text), fallback: (!self.namespace.is_empty()).then_some(name.text) }
            }
        }
    }

    /// Notes a declaration and returns its full name, or that name as an error if an import has taken it.
    pub fn declare(&mut self, kind: ImportKind, name: &[u8]) -> std::result::Result<Bytes, Bytes> {
        let full = self.qualify(name);
        self.declared.insert(key(kind, name));
        match self.imported(kind, name) {
            Some(import) if key(kind, import) != key(kind, &full) => Err(full),
            _ => Ok(full),
        }
    }
}

impl<'a> Compiler<'a> {
    pub fn import(&mut self, import: &Import<'a>) -> Result<()> {
        let Import { kind, name, .. } = *import;
        let alias = import.alias.unwrap_or(last_segment(name));
        if import.alias.is_none() && alias == name && self.names.namespace.is_empty() {
            self.warn(Level::Warning, text!("The use statement with non-compound name '{}' has no effect", name));
        }
        if kind == ImportKind::Class && is_reserved_class_name(alias) {
            bail!(self, "Cannot use {} as {} because '{}' is a special class name", name, alias, alias);
        }
        let key = key(kind, alias);
        let is_declared = self.names.declared.contains(&key) && !self.names.qualify(alias).eq_ignore_ascii_case(name);
        if is_declared || self.names.imports.insert(key, name).is_some() {
            let what = match kind {
                ImportKind::Class => "",
                ImportKind::Function => " function",
                ImportKind::Constant => " const",
            };
            bail!(self, "Cannot use{} {} as {} because the name is already in use", what, name, alias);
        }
        Ok(())
    }

    /// Resolves a class name that is not relative.
    pub fn resolve_class(&self, name: &Name) -> Result<Bytes> {
        if relative_class(name.text).is_some() {
            forbid!(self, name.kind == NameKind::FullyQualified, "'\\{}' is an invalid class name", name.text);
            forbid!(self, name.kind == NameKind::Relative, "'namespace\\{}' is an invalid class name", name.text);
            return Ok(name.text.into());
        }
        Ok(self.names.class(name))
    }

    /// Resolves the name of a parent, interface or trait, which `role` calls it.
    pub fn resolve_ancestor(&self, name: &Name, role: &str) -> Result<Bytes> {
        forbid!(self, as_relative(name).is_some(), "Cannot use \"{}\" as {}, as it is reserved", name.text, role);
        self.resolve_class(name)
    }

    /// Refuses `self`, `parent` or `static` where it is certain to have no meaning.
    pub fn check_relative_class(&self, relative: RelativeClass) -> Result<()> {
        match &self.class {
            _ if !self.is_scope_known() => Ok(()),
            None => {
                bail!(self, "Cannot use \"{}\" when no class scope is active", RELATIVE_CLASSES[relative as usize].0)
            }
            Some(class) if relative == RelativeClass::Parent && class.parent.is_none() => {
                bail!(self, "Cannot use \"parent\" when current class scope has no parent")
            }
            Some(_) => Ok(()),
        }
    }

    /// The name of the class that `relative` stands for, where that is certain.
    pub fn known_class_name(&self, relative: RelativeClass) -> Option<Bytes> {
        let class = self.class.as_ref().filter(|_| self.is_scope_known())?;
        match relative {
            RelativeClass::SelfClass if !class.is_anonymous => Some(class.name.clone()),
            RelativeClass::Parent => class.parent.clone(),
            _ => None,
        }
    }
}
