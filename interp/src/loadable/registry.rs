//! Turns what an extension registers into the tables that a linked one has.

use std::collections::BTreeSet;
use std::sync::Mutex;

use howdah_ext_api::abi::{
    Direct, Finalizer, Foreign, Lent, Native, ROption, RStr, Registry, RegistryTable, Root, StateConstructor,
    WithMetadata,
};
use howdah_ext_api::linked::{
    Array, Context, Extension, NativeConstant, NativeFn, NativeState, NativeType, Tracer, Value,
};

use super::{LoadCause, edge, host_table};
use crate::{Moment, Setting};

pub(super) static TABLE: WithMetadata<RegistryTable> = WithMetadata::new(RegistryTable {
    add_function,
    add_constant,
    add_state,
    add_setting,
    on_request_start,
    on_request_end,
    refuse,
    add_direct,
    on_process_end,
});

/// All that an extension has registered.
pub(super) struct Registered {
    pub natives: &'static Extension,
    pub settings: &'static [Setting],
    /// By [`Moment`].
    pub hooks: [Option<NativeFn>; 2],
}

#[derive(Default)]
struct Collector {
    functions: Vec<(&'static str, NativeFn)>,
    direct_entries: Vec<(&'static str, Direct)>,
    constants: Vec<(&'static str, NativeConstant)>,
    states: Vec<(&'static str, &'static NativeType)>,
    settings: Vec<Setting>,
    hooks: [Option<NativeFn>; 2],
    finalizer: Option<Finalizer>,
    refusal: Option<String>,
}

/// Initialises an extension.
pub(super) fn collect(root: &Root) -> Result<Registered, LoadCause> {
    let mut collector = Collector::default();
    // SAFETY: the loan ends with this call, and only the function `collector` looks into it.
    root.initialize(host_table(), &mut Registry(unsafe { Lent::new(&mut collector) })).map_err(LoadCause::Layout)?;
    let Collector { functions, direct_entries, constants, states, settings, hooks, finalizer, refusal } = collector;
    if let Some(reason) = refusal {
        return Err(LoadCause::Refused(reason));
    }
    finalizer.into_iter().for_each(run_at_exit);
    let natives = leak(Extension {
        functions: sorted(functions),
        direct_entries: sorted(direct_entries),
        constants: sorted(constants),
        states: sorted(states),
    });
    Ok(Registered { natives, settings: settings.leak(), hooks })
}

/// Each machine loads an extension for itself, but the process ends once.
fn run_at_exit(Finalizer(hook): Finalizer) {
    static SCHEDULED: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());
    if SCHEDULED.lock().is_ok_and(|mut scheduled| scheduled.insert(hook as usize)) {
        // SAFETY: the hook's library is never unloaded.
        unsafe { libc::atexit(hook) };
    }
}

fn collector(registry: &mut Registry) -> &mut Collector {
    // SAFETY: only `collect` makes a registry.
    unsafe { registry.0.get() }
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn sorted<T>(mut table: Vec<(&'static str, T)>) -> &'static [(&'static str, T)] {
    table.sort_by_key(|entry| entry.0);
    table.leak()
}

fn wrap(native: Native) -> NativeFn {
    leak(move |cx: &mut Context, this: &Value, arguments: &[Value]| edge::call_native(native, cx, this, arguments))
}

extern "C" fn add_function(registry: &mut Registry, name: RStr<'static>, native: Native) {
    collector(registry).functions.push((name.as_str(), wrap(native)));
}

extern "C" fn add_constant(registry: &mut Registry, name: RStr<'static>, native: Native) {
    let call = move |cx: &mut Context| edge::call_native(native, cx, &Value::NULL, &[]);
    collector(registry).constants.push((name.as_str(), leak(call)));
}

extern "C" fn add_state(registry: &mut Registry, class: RStr<'static>, constructor: StateConstructor) {
    let native_type = NativeType::with_constructor(move || ForeignState(constructor.0().into()));
    collector(registry).states.push((class.as_str(), native_type));
}

extern "C" fn add_setting(registry: &mut Registry, name: RStr<'static>, default: ROption<RStr<'static>>, access: u8) {
    let default = default.into_option().map(Into::into);
    collector(registry).settings.push(Setting { name: name.as_str(), default, access });
}

extern "C" fn on_request_start(registry: &mut Registry, hook: Native) {
    collector(registry).hooks[Moment::RequestStart as usize] = Some(wrap(hook));
}

extern "C" fn on_request_end(registry: &mut Registry, hook: Native) {
    collector(registry).hooks[Moment::RequestEnd as usize] = Some(wrap(hook));
}

extern "C" fn add_direct(registry: &mut Registry, name: RStr<'static>, entry: Direct) {
    collector(registry).direct_entries.push((name.as_str(), entry));
}

extern "C" fn on_process_end(registry: &mut Registry, hook: Finalizer) {
    collector(registry).finalizer = Some(hook);
}

extern "C" fn refuse(registry: &mut Registry, reason: RStr<'_>) {
    collector(registry).refusal = Some(reason.as_str().into());
}

/// The state of an object whose class an extension declares. It is gone once the object has been swept.
#[derive(Default)]
pub(super) struct ForeignState(pub Option<Foreign>);

impl NativeState for ForeignState {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if let Some(state) = &self.0 {
            edge::lend_tracer(tracer, |tracer| state.trace(tracer));
        }
    }

    fn duplicate(&self) -> Option<Self> {
        self.0.as_ref()?.duplicate().map(|copy| Self(Some(copy)))
    }

    fn truth(&self) -> Option<bool> {
        self.0.as_ref()?.truth()
    }

    fn shown_properties(&self) -> Option<Array> {
        edge::import(self.0.as_ref()?.shown_properties()?).into_array()
    }

    fn compare(&self, other: &Self) -> Option<i32> {
        self.0.as_ref()?.compare(other.0.as_ref()?)
    }
}
