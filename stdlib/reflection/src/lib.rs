#![doc = include_str!("../README.md")]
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
