//! The host's functions on resources.

use howdah_ext_api::abi::{self, Closer, Foreign, RStr, ResourceTable, WithMetadata};
use howdah_ext_api::linked::{Errand, Resource, ResourceType};

use super::edge::{self, borrow, export};

pub(super) static TABLE: WithMetadata<ResourceTable> =
    WithMetadata::new(ResourceTable { open, state, id, is_open, close, open_with_closer });

/// Stands for every resource type of every extension.
struct ForeignResource {
    type_name: &'static str,
    /// Taken only by `drop`.
    state: Option<Foreign>,
    closer: Option<Closer>,
}

impl Drop for ForeignResource {
    fn drop(&mut self) {
        if let Some((Closer(close), state)) = self.closer.zip(self.state.take()) {
            Errand::new(move |cx| edge::result(edge::lend_context(cx, |cx| close(cx, &state))).map(drop)).schedule();
        }
    }
}

impl ResourceType for ForeignResource {
    const NAME: &'static str = "extension";

    fn name(&self) -> &'static str {
        self.type_name
    }
}

extern "C" fn open(type_name: RStr<'static>, state: Foreign) -> abi::Value {
    export(Resource::new(ForeignResource { type_name: type_name.as_str(), state: Some(state), closer: None }))
}

extern "C" fn open_with_closer(type_name: RStr<'static>, state: Foreign, closer: Closer) -> abi::Value {
    export(Resource::new(ForeignResource { type_name: type_name.as_str(), state: Some(state), closer: Some(closer) }))
}

extern "C" fn state(resource: &abi::Value) -> *const Foreign {
    match borrow(resource).as_resource().and_then(Resource::remembered) {
        Some(state) => state.cast(),
        None => find_state(resource),
    }
}

#[cold]
#[inline(never)]
extern "C" fn find_state(resource: &abi::Value) -> *const Foreign {
    let resource = borrow(resource);
    let Some(resource) = resource.as_resource() else { return std::ptr::null() };
    // SAFETY: the resource is open, so its state is in place.
    let state = resource.locate::<ForeignResource>().and_then(|own| unsafe { (*(*own).as_ptr()).state.as_ref() });
    let state = state.map_or(std::ptr::null(), std::ptr::from_ref);
    resource.remember(state.cast());
    state
}

extern "C" fn id(resource: &abi::Value) -> i64 {
    borrow(resource).as_resource().map_or(0, Resource::id)
}

extern "C" fn is_open(resource: &abi::Value) -> bool {
    borrow(resource).as_resource().is_some_and(Resource::is_open)
}

extern "C" fn close(resource: &abi::Value) {
    if let Some(resource) = borrow(resource).as_resource() {
        resource.close();
    }
}
