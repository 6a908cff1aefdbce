//! `DOMException`, and the warnings that stand for it in a document that is not strict.

use howdah_ext_api::loadable::*;

use crate::binding::Node;

/// The codes of `DOMException`.
#[derive(Clone, Copy)]
pub enum Fault {
    IndexSize = 1,
    Hierarchy = 3,
    WrongDocument = 4,
    InvalidCharacter = 5,
    NoModification = 7,
    NotFound = 8,
    NotSupported = 9,
    AttributeInUse = 10,
    InvalidState = 11,
    Syntax = 12,
    InvalidModification = 13,
    Namespace = 14,
}

/// The result of an operation that runs no PHP.
pub type Checked<T = ()> = std::result::Result<T, Fault>;

impl Fault {
    fn message(self) -> &'static str {
        match self {
            Self::IndexSize => "Index Size Error",
            Self::Hierarchy => "Hierarchy Request Error",
            Self::WrongDocument => "Wrong Document Error",
            Self::InvalidCharacter => "Invalid Character Error",
            Self::NoModification => "No Modification Allowed Error",
            Self::NotFound => "Not Found Error",
            Self::NotSupported => "Not Supported Error",
            Self::AttributeInUse => "Inuse Attribute Error",
            Self::InvalidState => "Invalid State Error",
            Self::Syntax => "Syntax Error",
            Self::InvalidModification => "Invalid Modification Error",
            Self::Namespace => "Namespace Error",
        }
    }

    pub fn throw(self, cx: &mut Context) -> Throw {
        self.explain(cx, self.message())
    }

    /// Throws the fault with a message of its own.
    pub fn explain(self, cx: &mut Context, message: &str) -> Throw {
        cx.construct("DOMException", &[message.into(), (self as i64).into()])
            .map_or_else(|throw| throw, |error| cx.throw(error))
    }

    pub fn unless(self, is_allowed: bool) -> Checked {
        if is_allowed { Ok(()) } else { Err(self) }
    }
}

/// Throws a fault, or warns of it if the node's document is not strict.
pub fn settle<T>(cx: &mut Context, node: &Node, result: Checked<T>) -> Result<Option<T>> {
    let is_strict = || node.document().settings().borrow().is_strict;
    match result {
        Ok(value) => Ok(Some(value)),
        Err(fault) if is_strict() => Err(fault.throw(cx)),
        Err(fault) => cx.warn(fault.message()).map(|()| None),
    }
}

/// Throws a fault, however strict the document.
pub fn insist<T>(cx: &mut Context, result: Checked<T>) -> Result<T> {
    result.map_err(|fault| fault.throw(cx))
}

pub fn refuse_serialization(cx: &mut Context, object: &Object, process: &str) -> Throw {
    let unless = cat!("unless ", process.to_lowercase(), " methods are implemented in a subclass");
    cx.error("Exception", cat!(process, " of '", object.class_name(), "' is not allowed, ", unless))
}
