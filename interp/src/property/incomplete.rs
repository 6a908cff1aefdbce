//! What `unserialize` makes of an unknown class: an object that can be dumped and serialized, but not used.

use howdah_value::{Object, Result, cat};

use super::dynamic_value;
use crate::Vm;
use crate::class::{Class, ClassFlags};

fn complaint(object: &Object, action: &str) -> Vec<u8> {
    let name = dynamic_value(object, &"__PHP_Incomplete_Class_Name".into()).and_then(|name| name.into_str());
    cat!(
        "The script tried to ",
        action,
        " on an incomplete object. Please ensure that the class definition \"",
        name.unwrap_or_else(|| "unknown".into()),
        "\" of the object you are trying to operate on was loaded _before_ unserialize() gets called",
        " or provide an autoloader to load the class definition"
    )
}

impl Vm {
    /// Throws if the object is incomplete.
    #[inline]
    pub(crate) fn require_complete(&mut self, object: &Object, action: &str) -> Result {
        let is_incomplete = Class::of(object).flags.contains(ClassFlags::INCOMPLETE);
        if is_incomplete { Err(self.error("Error", complaint(object, action))) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn warn_incomplete(&mut self, object: &Object) -> Result {
        self.warning(cat!(self.origin(), ": ", complaint(object, "access a property")))
    }
}
