//! Turns what an extension registers into the tables that a linked one has.

use howdah_ext_api::abi::{Foreign, Lent, Native, RStr, Registry, RegistryTable, Root, StateConstructor, WithMetadata};
use howdah_ext_api::linked::{
    Array, Context, Extension, NativeConstant, NativeFn, NativeState, NativeType, Tracer, Value,
};

use super::{LoadCause, edge, host_table};

pub(super) static TABLE: WithMetadata<RegistryTable> =
    WithMetadata::new(RegistryTable { add_function, add_constant, add_state });

#[derive(Default)]
struct Natives {
    functions: Vec<(&'static str, NativeFn)>,
    constants: Vec<(&'static str, NativeConstant)>,
    states: Vec<(&'static str, &'static NativeType)>,
}

/// Initialises an extension.
pub(super) fn collect(root: &Root) -> Result<&'static Extension, LoadCause> {
    let mut natives = Natives::default();
    // SAFETY: the loan ends with this call, and only `natives` looks into it.
    root.initialize(host_table(), &mut Registry(unsafe { Lent::new(&mut natives) })).map_err(LoadCause::Layout)?;
    let Natives { functions, constants, states } = natives;
    Ok(leak(Extension { functions: sorted(functions), constants: sorted(constants), states: sorted(states) }))
}

fn natives(registry: &mut Registry) -> &mut Natives {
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

extern "C" fn add_function(registry: &mut Registry, name: RStr<'static>, native: Native) {
    let call =
        move |cx: &mut Context, this: &Value, arguments: &[Value]| edge::call_native(native, cx, this, arguments);
    natives(registry).functions.push((name.as_str(), leak(call)));
}

extern "C" fn add_constant(registry: &mut Registry, name: RStr<'static>, native: Native) {
    let call = move |cx: &mut Context| edge::call_native(native, cx, &Value::NULL, &[]);
    natives(registry).constants.push((name.as_str(), leak(call)));
}

extern "C" fn add_state(registry: &mut Registry, class: RStr<'static>, constructor: StateConstructor) {
    let native_type = NativeType::with_constructor(move || ForeignState(constructor.0().into()));
    natives(registry).states.push((class.as_str(), native_type));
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

    fn shown_properties(&self) -> Option<Array> {
        edge::import(self.0.as_ref()?.shown_properties()?).into_array()
    }

    fn compare(&self, other: &Self) -> Option<i32> {
        self.0.as_ref()?.compare(other.0.as_ref()?)
    }
}
