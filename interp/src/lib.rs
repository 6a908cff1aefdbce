//! Howdah's virtual machine: linking, frames, dispatch, and every operation's general path.
//!
//! A [`Vm`] keeps what is worth keeping between requests: units, linked classes, inline caches, profiles and machine
//! code. A [`Request`] holds the rest and is dropped whole. This crate does not know where units are stored, which
//! builtins exist or how machine code is made: see [`UnitLoader`], [`Library`] and [`Jit`].
//!
//! A `&'static` in this crate's types lives as long as the `Vm` that made it.

mod advisories;
mod arena;
mod at;
mod backtrace;
mod bindings;
mod call;
mod capture;
pub mod class;
mod closure;
mod code;
mod configuration;
mod diagnostics;
pub mod direct;
mod dispatch;
mod element;
mod exception;
mod fast;
mod fiber;
mod frame;
mod func;
mod gateway;
mod general;
mod generator;
mod heap_checks;
mod host;
mod include;
mod iteration;
pub mod lazy;
mod library;
mod lifecycle;
mod limits;
mod loadable;
mod loader;
mod object;
mod observers;
mod operators;
mod output;
mod overloading;
mod path;
pub mod profile;
mod property;
mod property_table;
mod request;
mod sampler;
mod scope;
mod script;
mod settings;
mod site_cache;
mod source_file;
mod spellings;
mod superglobals;
pub mod support;
mod ticks;
mod time_limit;
mod timer;
mod type_check;
mod typed_reference;
mod unit;
mod unit_cache;
mod unwind;
mod vm;
mod zeroed_pages;

pub use backtrace::{Backtrace, TraceOptions};
pub use bindings::{Binding, ClassBinding, ConstantBinding, ConstantDeclaration, FunctionBinding, UnstableConstant};
pub use call::{MethodFailure, Target};
pub use capture::Capture;
pub use closure::Closure;
pub use code::{Cases, Code, Instr};
pub use configuration::parse_quantity;
pub use diagnostics::{Errors, Handler, HandlerStack, Report};
pub use exception::{ThrowableField, exception_chain};
pub use fiber::{Fiber, FiberPhase};
pub use frame::{Frame, FrameFlags, FramePtr};
pub use func::{Entry, Func, FuncKind, Status};
pub use gateway::Gateway;
pub use generator::{Generator, GeneratorProgress};
pub use library::{Builtin, Library, Moment, OptimizerSource, Service, SettingReview};
pub use loadable::{
    LoadCause, LoadError, Record, extension_files, install_folder, load_extension, locate_extension, read_extension,
    register_extensions,
};
pub use loader::{CompilingLoader, FileStamp, LoadFailure, UnitLoader};
pub use object::Collector;
pub use output::{BufferFlags, OutputBuffer, OutputPhase};
pub use profile::Jit;
pub use property::{Accessor, PropertyCache};
pub use request::{Request, RequestCell, Unwind};
pub use script::{Script, Source};
pub use settings::Setting;
pub use source_file::{FileKind, FoundFile};
pub use superglobals::Input;
pub use ticks::Ticks;
pub use time_limit::is_timed;
pub use type_check::{Coercion, TypeCheck};
pub use unit::{LoadedUnit, literal, with_path};
pub use vm::Vm;

/// An insertion-ordered table of names.
pub type NameMap<T> = indexmap::IndexMap<howdah_value::Str, T, foldhash::fast::RandomState>;
