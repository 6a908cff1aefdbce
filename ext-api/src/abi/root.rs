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

/// The ELF section that holds the records of the kinds `function`, `class` and `constant`.
pub const DECLARATIONS_SECTION: &str = ".howdah.declarations";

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
    pub const CURRENT: Self = Self { major: 1, minor: 0 };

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
///
/// Those three kinds are in [`DECLARATIONS_SECTION`], so that starting a host reads little. The manifest itself has the
/// others, with the same fields:
///
/// | Kind | Name | Source |
/// | --- | --- | --- |
/// | `extension`, `sample` | A PHP extension's | None |
/// | `names` | `function`, `class` or `constant` | Each such name's CRC-32, sorted, in eight hex digits |
/// | `optimizer` | The function's | The file, which is named for its class |
/// | `service` | Its kind, a space and its name | The class's name |
/// | `setting` | The setting's; its access stands for the line | `=` and the default, if it has one |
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
        check_layout(self.host_layout, HostTableRef::LAYOUT)?;
        (self.initialize)(host, registry);
        Ok(())
    }
}

fn check_layout(expected: &'static TypeLayout, host: &'static TypeLayout) -> Result<(), Mismatch> {
    // The extension's copy is the interface, since only an implementation may have more fields.
    check_layout_compatibility_with_globals(expected, host, &CheckingGlobals::new()).map_err(Mismatch::Layout)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Declares the tables of some release, whose value table has these functions after its first.
    macro_rules! release {
        ($name:ident { $($later:tt)* }) => {
            #[expect(dead_code, reason = "only the layouts are used")]
            mod $name {
                use abi_stable::StableAbi;

                #[derive(StableAbi)]
                #[repr(C)]
                #[sabi(kind(Prefix(prefix_ref = HostTableRef)), missing_field(panic))]
                pub struct HostTable {
                    #[sabi(last_prefix_field)]
                    pub values: ValueTableRef,
                }

                #[derive(StableAbi)]
                #[repr(C)]
                #[sabi(kind(Prefix(prefix_ref = ValueTableRef)), missing_field(panic))]
                pub struct ValueTable {
                    #[sabi(last_prefix_field)]
                    pub first: extern "C" fn(),
                    $($later)*
                }
            }
        };
    }
    release!(old {});
    release!(grown { pub second: extern "C" fn(u32) });
    release!(changed { pub second: extern "C" fn(u64) });

    #[test]
    fn a_host_may_only_have_more_than_an_extension_knows() {
        assert!(check_layout(old::HostTableRef::LAYOUT, grown::HostTableRef::LAYOUT).is_ok());
        assert!(check_layout(grown::HostTableRef::LAYOUT, old::HostTableRef::LAYOUT).is_err());
        assert!(check_layout(grown::HostTableRef::LAYOUT, changed::HostTableRef::LAYOUT).is_err());
    }

    #[test]
    fn a_host_provides_earlier_minor_versions_only() {
        let host = Version { major: 1, minor: 2 };
        for (major, minor, is_provided) in [(1, 0, true), (1, 2, true), (1, 3, false), (0, 9, false), (2, 0, false)] {
            assert_eq!(host.provides(Version { major, minor }), is_provided, "{major}.{minor}");
        }
    }
}
