//! Where builtin functions, classes and constants come from.

use howdah_bytecode::Unit;
use howdah_ext_api::linked::{Extension, Kind, NativeFn};

use crate::Setting;

/// A unit that holds a builtin declaration, with the Rust side of it.
pub struct Builtin {
    /// Every hoisted function and builtin constant in it is bound when it is loaded; its classes are linked on first use.
    pub unit: Unit,
    pub natives: &'static Extension,
    /// The PHP extension that Reflection says it belongs to.
    pub extension_name: &'static str,
}

/// When a library's hook runs.
#[derive(Clone, Copy, Debug)]
pub enum Moment {
    RequestStart,
    /// After destructors, however the request ends.
    RequestEnd,
}

/// A set of builtins. The machine asks for each name when a script first uses it.
pub trait Library {
    /// The unit that declares a name. Functions and classes are asked for in lower case; a constant with only its namespace so.
    fn find(&self, kind: Kind, name: &[u8]) -> Option<Builtin>;

    /// Whether [`Library::find`] would find the name. Asked for each function and class that a script declares.
    fn contains(&self, kind: Kind, name: &[u8]) -> bool;

    /// Every name of a kind, spelled as for [`Library::find`].
    fn names(&self, kind: Kind) -> Vec<&[u8]>;

    /// The PHP extensions that it provides.
    fn extension_names(&self) -> Vec<&str>;

    /// The ini settings that it adds to [`Setting::all`].
    fn settings(&self) -> &'static [Setting] {
        &[]
    }

    /// What to call, with no arguments, at a moment of each request.
    fn hook(&self, _moment: Moment) -> Option<NativeFn> {
        None
    }
}
