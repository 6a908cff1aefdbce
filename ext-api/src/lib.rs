//! The API on which Howdah's standard library and extensions are written.
//!
//! It has two back ends. A crate that is linked into the host uses [`linked`], whose values are the host's own.
//! This crate knows nothing of the interpreter, which implements [`linked::Host`].

pub mod linked;

/// Defines `struct Natives`, and the traits to implement on it, from the PHP file `src/NAME.php`.
#[macro_export]
macro_rules! declarations {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/declarations/", $name, ".rs"));
    };
}

/// Defines `pub static EXTENSION`, the tables of a crate that is linked into the host.
#[macro_export]
macro_rules! linked_extension {
    () => {
        include!(concat!(env!("OUT_DIR"), "/extension.rs"));
    };
}
