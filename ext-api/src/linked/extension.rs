//! The static tables that `ext-gen` makes of a crate's declarations.

use howdah_value::{NativeType, Result, Str, Value};

use super::Context;
use crate::abi::Direct;

/// A native function or method. It gets `$this` (or no object) and one argument for each parameter, then any variadic ones.
///
/// The host has checked and coerced each against its declared type, except for `callable`, and has filled in defaults.
/// A by-reference argument that was passed is a reference. An `#[Optional]` one that was not is undefined. Named
/// arguments that a variadic parameter collects come from [`super::Host::named_arguments`].
pub type NativeFn = &'static (dyn Fn(&mut Context, &Value, &[Value]) -> Result<Value> + Sync);

/// Supplies a constant that is declared as `UNKNOWN`, once in each request that uses it.
pub type NativeConstant = &'static (dyn Fn(&mut Context) -> Result<Value> + Sync);

/// How `include` reaches source that is no local file.
pub struct SourceWrappers {
    /// The URL that a name stands for, if a stream wrapper serves it.
    pub resolve: fn(&mut Context, &Str) -> Result<Option<Str>>,
    pub fetch: fn(&mut Context, &Str) -> Result<Fetched>,
}

/// What came of reading a URL.
pub enum Fetched {
    Source {
        path: Str,
        text: Str,
    },
    /// With the reason.
    Missing(String),
    /// It opened, and a read failed.
    Unreadable,
}

/// Brings a script into the internal encoding, as `zend.multibyte` asks.
pub type ScriptDecoder = fn(&mut Context, &[u8]) -> DecodedScript;

/// What a [`ScriptDecoder`] gives.
pub struct DecodedScript {
    pub text: Vec<u8>,
    /// Where the data after `__halt_compiler();` starts in the original.
    pub halt_offset: Option<u32>,
    /// Each with its line.
    pub warnings: Vec<(Vec<u8>, u32)>,
}

/// The three name spaces of PHP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Function,
    Class,
    Constant,
}

/// The Rust side of a set of declarations. Each table is sorted by name, spelled as declared.
pub struct Extension {
    /// Under `name`, `Class::method` or `Class::$property::get`.
    pub functions: &'static [(&'static str, NativeFn)],
    /// For those of the functions that machine code can call with no frame.
    pub direct_entries: &'static [(&'static str, Direct)],
    /// Under `NAME` or `Class::NAME`.
    pub constants: &'static [(&'static str, NativeConstant)],
    /// The instance state of each native class.
    pub states: &'static [(&'static str, &'static NativeType)],
}

fn find<T: Copy>(table: &[(&str, T)], name: &[u8]) -> Option<T> {
    table.binary_search_by(|entry| entry.0.as_bytes().cmp(name)).ok().map(|index| table[index].1)
}

impl Extension {
    pub fn function(&self, name: &[u8]) -> Option<NativeFn> {
        find(self.functions, name)
    }

    pub fn direct_entry(&self, name: &[u8]) -> Option<Direct> {
        find(self.direct_entries, name)
    }

    pub fn constant(&self, name: &[u8]) -> Option<NativeConstant> {
        find(self.constants, name)
    }

    pub fn state(&self, class: &[u8]) -> Option<&'static NativeType> {
        find(self.states, class)
    }
}
