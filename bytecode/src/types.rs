//! Declared types.

use crate::Bytes;

bitflags::bitflags! {
    /// The built-in parts of a declared type.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct TypeMask: u16 {
        const NULL = 1;
        const FALSE = 1 << 1;
        const TRUE = 1 << 2;
        const INT = 1 << 3;
        const FLOAT = 1 << 4;
        const STRING = 1 << 5;
        const ARRAY = 1 << 6;
        const OBJECT = 1 << 7;
        const CALLABLE = 1 << 8;
        const ITERABLE = 1 << 9;
        const STATIC = 1 << 10;
        const VOID = 1 << 11;
        const NEVER = 1 << 12;
        /// Stands alone, without the bits of the types that it takes in.
        const MIXED = 1 << 13;
        const BOOL = Self::FALSE.bits() | Self::TRUE.bits();
    }
}

/// A declared type: a union of built-in types and of intersections of classes. Empty where nothing was declared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Type {
    pub mask: TypeMask,
    /// Fully qualified names without the leading backslash, or `self` and `parent` in lower case.
    pub classes: Vec<Vec<Bytes>>,
}

const BUILT_IN: [(TypeMask, &str); 13] = [
    (TypeMask::MIXED, "mixed"),
    (TypeMask::STATIC, "static"),
    (TypeMask::CALLABLE, "callable"),
    (TypeMask::OBJECT, "object"),
    (TypeMask::ARRAY, "array"),
    (TypeMask::STRING, "string"),
    (TypeMask::INT, "int"),
    (TypeMask::FLOAT, "float"),
    (TypeMask::BOOL, "bool"),
    (TypeMask::FALSE, "false"),
    (TypeMask::TRUE, "true"),
    (TypeMask::VOID, "void"),
    (TypeMask::NEVER, "never"),
];

impl Type {
    pub fn is_declared(&self) -> bool {
        !self.mask.is_empty() || !self.classes.is_empty()
    }

    /// A union of types that are no classes, as [`Type::spelling`] gives it.
    pub fn built_in(spelling: &[u8]) -> Self {
        let is_named = |name: &str| spelling.split(|&byte| byte == b'|').any(|part| part == name.as_bytes());
        let mask = BUILT_IN.iter().filter(|(_, name)| is_named(name)).map(|&(bits, _)| bits).collect();
        Self { mask, classes: Vec::new() }
    }

    /// The type as PHP's messages spell it.
    pub fn spelling(&self) -> Vec<u8> {
        let is_union = self.classes.len() > 1 || !self.mask.is_empty();
        let mut parts: Vec<Vec<u8>> = Vec::new();
        for names in &self.classes {
            let joined = names.join(&b'&');
            parts.push(if names.len() > 1 && is_union { [b"(", &joined[..], b")"].concat() } else { joined });
        }
        let mut rest = self.mask;
        if rest.contains(TypeMask::ITERABLE) {
            parts.push(b"Traversable".into());
            rest |= TypeMask::ARRAY;
        }
        for (bits, name) in BUILT_IN {
            if rest.contains(bits) {
                rest -= bits;
                parts.push(name.into());
            }
        }
        if rest.contains(TypeMask::NULL) {
            match &mut parts[..] {
                [only] if !only.contains(&b'&') => only.insert(0, b'?'),
                _ => parts.push(b"null".into()),
            }
        }
        parts.join(&b'|')
    }
}
