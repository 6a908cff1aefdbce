//! An extension that uses all of the loadable API, for the tests in this crate. It is of no other use.

mod allocator;
mod calls;
mod direct;
mod hooks;
mod lifetimes;
mod protocols;
mod values;

howdah_ext_api::loadable_extension!(hooks::Probe);
