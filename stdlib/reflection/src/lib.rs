//! PHP's Reflection: objects that describe classes, functions and their parts.
//!
//! This crate reads the machine's linked classes and the declarations behind them. It knows nothing of how code runs.
//!
//! ```
//! assert!(howdah_stdlib_reflection::EXTENSION.function(b"ReflectionClass::getMethods").is_some());
//! ```

#![forbid(unsafe_code)]

#[macro_use]
mod reflector;

mod attribute;
mod class;
mod class_constant;
mod constant;
mod describe;
mod enums;
mod extension;
mod fiber;
mod function;
mod generator;
mod lazy;
mod method;
mod modifiers;
mod parameter;
mod property;
mod reference;
mod types;

howdah_ext_api::linked_extension!();
