//! The host's functions on resources.

use std::cell::Cell;
use std::ptr;

use howdah_ext_api::abi::{self, Closer, Foreign, RStr, ResourceTable, WithMetadata};
use howdah_ext_api::linked::{Errand, Resource, ResourceType};

use super::edge::{self, borrow, borrow_parts, export};

pub(super) static TABLE: WithMetadata<ResourceTable> =
    WithMetadata::new(ResourceTable { open, state, id, is_open, close, open_with_closer });

/// Stands for every resource type of every extension.
struct ForeignResource {
    type_name: &'static str,
    /// Taken only by `drop`.
    state: Option<Foreign>,
    closer: Option<Closer>,
    /// The resource's note, which points to `state` for as long as that is there.
    note: *const Cell<*const ()>,
}

impl Drop for ForeignResource {
    fn drop(&mut self) {
        // SAFETY: a resource's note outlives its state.
        unsafe { self.note.as_ref() }.inspect(|note| note.set(ptr::null()));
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

fn wrap(type_name: RStr<'static>, state: Foreign, closer: Option<Closer>) -> abi::Value {
    let (type_name, state) = (type_name.as_str(), Some(state));
    let resource = Resource::new(ForeignResource { type_name, state, closer, note: ptr::null() });
    if let Some(own) = resource.get::<ForeignResource>() {
        let mut own = own.borrow_mut();
        own.note = resource.note();
        resource.note().set(own.state.as_ref().map_or(ptr::null(), ptr::from_ref).cast());
    }
    export(resource)
}

extern "C" fn open(type_name: RStr<'static>, state: Foreign) -> abi::Value {
    wrap(type_name, state, None)
}

extern "C" fn open_with_closer(type_name: RStr<'static>, state: Foreign, closer: Closer) -> abi::Value {
    wrap(type_name, state, Some(closer))
}

unsafe extern "C" fn state(payload: u64, generation: u32) -> *const Foreign {
    // SAFETY: the extension holds this resource.
    let resource = unsafe { borrow_parts(abi::Tag::Resource, payload, generation) };
    resource.and_then(|resource| Some(resource.as_resource()?.note().get().cast())).unwrap_or(ptr::null())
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
