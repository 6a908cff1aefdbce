//! What a host finds in an extension's file.

use std::fmt;

use abi_stable::StableAbi;
use abi_stable::abi_stability::abi_checking::{
    AbiInstabilityErrors, CheckingGlobals, check_layout_compatibility_with_globals,
};
use abi_stable::library::AbiHeader;
use abi_stable::type_layout::TypeLayout;

use super::{HostTableRef, Registry};

/// The ELF section that holds a [`Manifest`].
pub const MANIFEST_SECTION: &str = ".howdah";

/// The symbol under which a [`Root`] is exported.
pub const ROOT_SYMBOL: &str = "HOWDAH_EXTENSION";

/// A version of the ABI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C)]
pub struct Version {
    pub major: u8,
    pub minor: u8,
}

impl Version {
    pub const CURRENT: Self = Self { major: 0, minor: 1 };

    /// Whether a host of this version can load an extension that was built against `needed`.
    pub fn provides(self, needed: Self) -> bool {
        needed.major == self.major && needed <= self
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// What an extension declares, in a form that a host reads without running any of its code.
///
/// Each record is a line of tab-separated fields, then PHP source, then a NUL byte. The fields are `function`, `class` or
/// `constant`; the name as it is looked up; the PHP extension's name; and the file and line where the source starts.
#[repr(C)]
pub struct Manifest<Records: ?Sized> {
    pub version: Version,
    pub records: Records,
}

/// An extension's entry point. It never grows: whatever is new is registered by calling the host.
#[repr(C)]
pub struct Root {
    /// Says how to read `host_layout`.
    layout_format: AbiHeader,
    /// The host's tables as the extension knows them.
    host_layout: &'static TypeLayout,
    initialize: extern "C" fn(host: HostTableRef, registry: &mut Registry),
}

/// How an extension's idea of the host's tables differs from the host's.
#[derive(Debug)]
pub enum Mismatch {
    /// It describes them in another format.
    Format,
    Layout(AbiInstabilityErrors),
}

impl Root {
    pub const fn new(initialize: extern "C" fn(HostTableRef, &mut Registry)) -> Self {
        Self { layout_format: AbiHeader::VALUE, host_layout: HostTableRef::LAYOUT, initialize }
    }

    /// Lets the extension register its natives, provided that the host's tables begin as it expects.
    pub fn initialize(&self, host: HostTableRef, registry: &mut Registry) -> Result<(), Mismatch> {
        if !(self.layout_format.is_valid() && AbiHeader::VALUE.is_compatible(&self.layout_format)) {
            return Err(Mismatch::Format);
        }
        // The extension's copy is the interface, since only an implementation may have more fields.
        check_layout_compatibility_with_globals(self.host_layout, HostTableRef::LAYOUT, &CheckingGlobals::new())
            .map_err(Mismatch::Layout)?;
        (self.initialize)(host, registry);
        Ok(())
    }
}
