//! The extension's edge of the ABI, which generated code calls.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use super::handles::Handle;
use super::{Context, NativeState, Result, Throw, Value, cat};
use crate::abi::{
    Direct, Foreign, HostTableRef, InterpreterTableRef, ROption, RegistryTableRef, RepoTableRef, ResourceTableRef,
    ValueTableRef,
};
pub use crate::abi::{Native, Outcome, RSlice, Registry, StateConstructor};

/// The host's tables, each one load away.
pub(super) struct Host {
    pub registry: RegistryTableRef,
    pub values: ValueTableRef,
    pub resources: ResourceTableRef,
    pub interpreter: InterpreterTableRef,
    pub repo: RepoTableRef,
}

static HOST: OnceLock<Host> = OnceLock::new();

#[inline]
pub(super) fn host() -> &'static Host {
    HOST.get().expect("PHP values exist only in an extension that a host has loaded")
}

/// As [`host`], for code that has proof of one.
#[inline(always)]
pub(super) fn host_of(_: &impl Handle) -> &'static Host {
    // SAFETY: only a host makes handles, and it connects before it calls anything else.
    unsafe { HOST.get().unwrap_unchecked() }
}

/// Keeps the host's tables, which are the same for all of its machines.
pub fn connect(host: HostTableRef) {
    HOST.get_or_init(|| Host {
        registry: host.registry(),
        values: host.values(),
        resources: host.resources(),
        interpreter: host.interpreter(),
        repo: host.repo(),
    });
}

crate::words::words!(Value, |raw| Value::from_raw(raw));

pub use guard as run_direct;

pub use super::lifecycle::write_records;

impl Registry {
    pub fn add_direct(&mut self, name: &'static str, entry: Direct) {
        host().registry.add_direct()(self, name.into(), entry);
    }

    pub fn add_function(&mut self, name: &'static str, native: Native) {
        host().registry.add_function()(self, name.into(), native);
    }

    pub fn add_constant(&mut self, name: &'static str, native: Native) {
        host().registry.add_constant()(self, name.into(), native);
    }

    pub fn add_state(&mut self, class: &'static str, constructor: StateConstructor) {
        host().registry.add_state()(self, class.into(), constructor);
    }
}

impl StateConstructor {
    pub const fn of<T: NativeState>() -> Self {
        extern "C" fn construct<T: NativeState>() -> ROption<Foreign> {
            catch_unwind(|| Foreign::new(RefCell::new(T::default()))).ok().into()
        }
        Self(construct::<T>)
    }
}

/// Runs an extension's code for the host. A panic stops here, and becomes a PHP `Error`.
#[inline(always)]
pub fn guard(cx: &mut Context, body: impl FnOnce(&mut Context) -> Result<Value>) -> Outcome {
    let run = || {
        body(cx).map(Outcome).unwrap_or_else(|_| {
            std::hint::cold_path();
            Outcome::THROWN
        })
    };
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        _ = report_panic(cx, &*panic);
        Outcome::THROWN
    })
}

#[cold]
fn report_panic(cx: &mut Context, panic: &(dyn Any + Send)) -> Throw {
    let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
    let function = cx.function_name();
    let culprit = if function.is_empty() { cat!("An extension") } else { cat!(function, "()") };
    cx.error("Error", cat!(culprit, " panicked: ", text.unwrap_or("no message")))
}

/// Reports that a thunk got arguments which its declaration rules out.
#[cold]
pub fn mismatch(cx: &mut Context) -> Throw {
    let message = cat!(cx.function_name(), crate::linked::thunk::MISMATCH);
    cx.error("Error", message)
}

/// The result of a function that returns `T|false`.
#[inline(always)]
pub fn or_false(result: Option<impl Into<Value>>) -> Value {
    result.map_or(Value::FALSE, Into::into)
}
