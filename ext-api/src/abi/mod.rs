//! The stable ABI between a host and a loadable extension. Extension authors use [`crate::loadable`] instead.
//!
//! An extension exports one [`Root`] and keeps its [`Manifest`] in an ELF section. The host gives it the [`HostTable`],
//! through which it registers its natives and does everything else.
//!
//! # Rules for growth
//!
//! - A table grows only at its end, and each addition raises [`Version::CURRENT`]'s minor number.
//! - Every other type that the tables mention is frozen.
//! - Memory is freed by the side that made it, and nothing unwinds from one side into the other.

mod foreign;
mod root;
mod tables;
mod types;

pub use abi_stable::prefix_type::WithMetadata;
pub use abi_stable::std_types::{ROption, RSlice, RSliceMut, RStr, RVec};
pub(crate) use foreign::Erased;
pub use foreign::Foreign;
pub use root::{DECLARATIONS_SECTION, MANIFEST_SECTION, Manifest, Mismatch, ROOT_SYMBOL, Root, Version};
pub use tables::*;
pub use types::*;
