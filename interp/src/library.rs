//! Where builtin functions, classes and constants come from.

use std::hash::BuildHasher;

use howdah_bytecode::Unit;
use howdah_ext_api::linked::{Context, Extension, Kind, NativeFn, ScriptDecoder, SourceWrappers};

use crate::{LoadError, Record, Setting, Vm};

const MAX_ABSENT_NAMES: usize = 1 << 14;

/// A unit that holds a builtin declaration, with the Rust side of it.
pub struct Builtin {
    /// Every hoisted function and builtin constant in it is bound when it is loaded; its classes are linked on first use.
    pub unit: Unit,
    pub natives: &'static Extension,
    /// The PHP extension that Reflection says it belongs to.
    pub extension_name: &'static str,
}

/// A custom call optimizer, as its extension carries it.
#[derive(Hash)]
pub struct OptimizerSource {
    /// Has the function's name, and a file that is named for the class in it.
    pub class: Record,
    /// The functions of the extension, which it may have called instead.
    pub entries: Vec<Record>,
}

/// A class that one extension offers to others, such as a database driver or a stream wrapper.
#[derive(Clone, Copy, Debug)]
pub struct Service {
    pub kind: &'static str,
    pub name: &'static str,
    pub class: &'static str,
}

/// When a library's hook runs.
#[derive(Clone, Copy, Debug)]
pub enum Moment {
    RequestStart,
    /// After destructors and output handlers, however the request ends.
    RequestEnd,
}

/// Gets a setting's name and its proposed value, and says whether to accept it.
pub type SettingReview = fn(&mut Context, &str, &[u8]) -> howdah_value::Result<bool>;

/// A set of builtins. The machine asks for each name when a script first uses it.
pub trait Library {
    /// The unit that declares a name. Functions and classes are asked for in lower case; a constant with only its namespace so.
    fn find(&self, kind: Kind, name: &[u8]) -> Option<Builtin>;

    /// The unit that [`Library::find`] would give, which a dormant library can tell too.
    fn declaration(&self, kind: Kind, name: &[u8]) -> Option<Unit> {
        self.find(kind, name).map(|builtin| builtin.unit)
    }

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

    /// What has a say when a script changes the setting of this name.
    fn setting_review(&self, _name: &str) -> Option<SettingReview> {
        None
    }

    /// How it reads scripts under `zend.multibyte`.
    fn script_decoder(&self) -> Option<ScriptDecoder> {
        None
    }

    /// Its stream wrappers, for `include`.
    fn source_wrappers(&self) -> Option<&'static SourceWrappers> {
        None
    }

    /// What to call, with no arguments, at a moment of each request.
    fn hook(&self, _moment: Moment) -> Option<NativeFn> {
        None
    }

    /// Whether it must be woken before [`Library::find`] finds anything.
    fn is_dormant(&self) -> bool {
        false
    }

    /// Opens it, unless it has a name that one of `others` has. After a failure it contains nothing.
    fn wake(&self, _others: &[Box<dyn Library>]) -> Result<(), LoadError> {
        Ok(())
    }

    fn optimizers(&self) -> Vec<OptimizerSource> {
        Vec::new()
    }

    fn services(&self) -> Vec<Service> {
        Vec::new()
    }
}

impl Vm {
    /// The builtin of a name, from the first library that has it.
    pub(crate) fn find_builtin(&mut self, kind: Kind, name: &[u8]) -> Option<Builtin> {
        let question = self.absent_names.hasher().hash_one((kind, name, self.libraries.len()));
        if self.absent_names.contains(&question) {
            return None;
        }
        let found = self.ask_libraries(kind, name);
        if found.is_none() && self.absent_names.len() < MAX_ABSENT_NAMES {
            self.absent_names.insert(question);
        }
        found
    }

    fn ask_libraries(&mut self, kind: Kind, name: &[u8]) -> Option<Builtin> {
        (0..self.libraries.len()).find_map(|index| {
            if self.libraries[index].is_dormant() && self.libraries[index].contains(kind, name) {
                self.wake_library(index);
            }
            self.libraries[index].find(kind, name)
        })
    }

    /// Looking a name up cannot throw, so failures go to standard error, as they do at start-up.
    #[cold]
    fn wake_library(&mut self, index: usize) {
        if let Err(error) = self.libraries[index].wake(&self.libraries[..index]) {
            return self.write_standard_error(format!("howdah: {error}\n").as_bytes());
        }
        let pending = self.request.unwind.take();
        if self.call_hook(index, Moment::RequestStart).is_err() {
            let names = self.libraries[index].extension_names().join(", ");
            self.write_standard_error(format!("howdah: extension {names} failed to start the request\n").as_bytes());
        }
        self.request.unwind = pending;
    }

    /// Loads the extension in a file and starts it, for this request and all later ones.
    pub fn add_extension(&mut self, path: &std::path::Path) -> howdah_value::Result<Result<(), LoadError>> {
        match crate::load_extension(path, &self.libraries) {
            Ok(extension) => self.libraries.push(extension),
            Err(error) => return Ok(Err(error)),
        }
        self.call_hook(self.libraries.len() - 1, Moment::RequestStart).map(|_| Ok(()))
    }

    /// What the libraries offer as a kind of service. Asking opens none of them.
    pub fn services(&self, kind: &[u8]) -> impl Iterator<Item = Service> {
        self.libraries
            .iter()
            .flat_map(|library| library.services())
            .filter(move |service| service.kind.as_bytes() == kind)
    }
}
