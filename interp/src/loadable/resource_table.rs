//! The host's functions on resources.

use howdah_ext_api::abi::{self, Foreign, RStr, ResourceTable, WithMetadata};
use howdah_ext_api::linked::{Resource, ResourceType};

use super::edge::{borrow, export};

pub(super) static TABLE: WithMetadata<ResourceTable> =
    WithMetadata::new(ResourceTable { open, state, id, is_open, close });

/// Stands for every resource type of every extension.
struct ForeignResource {
    type_name: &'static str,
    state: Foreign,
}

impl ResourceType for ForeignResource {
    const NAME: &'static str = "extension";

    fn name(&self) -> &'static str {
        self.type_name
    }
}

extern "C" fn open(type_name: RStr<'static>, state: Foreign) -> abi::Value {
    export(Resource::new(ForeignResource { type_name: type_name.as_str(), state }))
}

extern "C" fn state(resource: &abi::Value) -> *const Foreign {
    let resource = borrow(resource).as_resource().and_then(Resource::locate::<ForeignResource>);
    // SAFETY: the resource is open, so its state is in place.
    resource.map_or(std::ptr::null(), |resource| unsafe { &raw const (*(*resource).as_ptr()).state })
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
