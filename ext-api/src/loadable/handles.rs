//! Values that are known to be of one counted type.

use super::thunk::host_of;
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use howdah_value::text::Piece;

use super::thunk::{guard, host};
use super::{Array, Context, NativeState, ResourceType, Result, Tag, Value};
use crate::abi::{Closer, Erased, Foreign, Outcome, RawValue};

/// A PHP string: bytes, which need not be UTF-8.
#[derive(Clone)]
#[repr(transparent)]
pub struct Str(pub(super) Value);

/// A handle on a PHP object.
#[derive(Clone)]
#[repr(transparent)]
pub struct Object(pub(super) Value);

/// A PHP resource. Its state is dropped when it is closed, when its last reference goes, or when the request ends.
#[derive(Clone)]
#[repr(transparent)]
pub struct Resource(pub(super) Value);

/// A variable that was passed by reference. [`Context::assign`](super::Context::assign) changes it.
#[derive(Clone)]
#[repr(transparent)]
pub struct Ref(pub(super) Value);

/// A value that lives in a host's heap.
pub(super) trait Handle {}

macro_rules! handles {
    ($($handle:ident: $as:ident $into:ident;)*) => {$(
        impl Value {
            #[inline(always)]
            pub fn $as(&self) -> Option<&$handle> {
                // SAFETY: a handle is a transparent wrapper around a value.
                (self.tag() == Tag::$handle).then(|| unsafe { &*std::ptr::from_ref(self).cast() })
            }

            #[inline(always)]
            pub fn $into(self) -> Option<$handle> {
                (self.tag() == Tag::$handle).then_some($handle(self))
            }
        }

        impl Handle for $handle {}

        impl From<$handle> for Value {
            #[inline(always)]
            fn from(handle: $handle) -> Self {
                handle.0
            }
        }

        impl From<&$handle> for Value {
            #[inline(always)]
            fn from(handle: &$handle) -> Self {
                handle.0.clone()
            }
        }
    )*};
}

handles! {
    Str: as_str into_str;
    Array: as_array into_array;
    Object: as_object into_object;
    Resource: as_resource into_resource;
    Ref: as_reference into_reference;
}

impl Str {
    #[inline]
    pub fn new(bytes: &[u8]) -> Self {
        Self(host().values.string_new()(bytes.into()))
    }

    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        host_of(self).values.string_bytes()(&self.0).into()
    }

    pub fn as_utf8(&self) -> Option<&str> {
        str::from_utf8(self).ok()
    }
}

impl Deref for Str {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl AsRef<[u8]> for Str {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Default for Str {
    fn default() -> Self {
        Self::new(b"")
    }
}

impl From<&[u8]> for Str {
    fn from(bytes: &[u8]) -> Self {
        Self::new(bytes)
    }
}

impl From<&str> for Str {
    fn from(text: &str) -> Self {
        Self::new(text.as_bytes())
    }
}

impl Piece for Str {
    fn append_to(&self, message: &mut Vec<u8>) {
        message.extend_from_slice(self);
    }
}

impl Object {
    /// What `spl_object_id` gives.
    pub fn id(&self) -> u32 {
        host().values.object_id()(&self.0)
    }

    /// The live object that has this id now. Ids are reused, so whoever keeps one as a weak reference checks the result.
    pub fn with_id(id: u32) -> Option<Self> {
        host().values.object_with_id()(id).into_object()
    }

    pub fn class_name(&self) -> Str {
        Str(host().values.object_class_name()(&self.0))
    }

    /// The object's native state, if it has one of this type. Hold no borrow of it while PHP code runs.
    #[inline]
    pub fn state<T: NativeState>(&self) -> Option<&RefCell<T>> {
        let RawValue { payload, generation, .. } = self.0.raw();
        // SAFETY: this is an object, and it is held for as long as the state is borrowed.
        unsafe { host_of(self).values.object_state()(payload, generation).as_ref() }?.get()
    }
}

/// Shared, so that a call which is using a resource survives its being closed.
impl<T: ResourceType> Erased for Rc<RefCell<T>> {}

/// A resource type that runs PHP code when it is released, which a `Drop` cannot.
pub trait Close: ResourceType {
    /// Runs once, when the resource is already invalid and before its state is dropped. A fatal error in between skips it.
    fn close(cx: &mut Context, state: &RefCell<Self>) -> Result;
}

impl Resource {
    /// As [`Resource::new`], for a type whose [`Close::close`] is to run.
    pub fn closing<T: Close>(state: T) -> Self {
        extern "C" fn close<T: Close>(cx: &mut Context, state: &Foreign) -> Outcome {
            guard(cx, |cx| state.get::<Rc<RefCell<T>>>().map_or(Ok(()), |state| T::close(cx, state)).map(Value::from))
        }
        let (name, state) = (state.name().into(), Foreign::new(Rc::new(RefCell::new(state))));
        Self(host().resources.open_with_closer()(name, state, Closer(close::<T>)))
    }

    pub fn new<T: ResourceType>(state: T) -> Self {
        Self(host().resources.open()(state.name().into(), Foreign::new(Rc::new(RefCell::new(state)))))
    }

    pub fn id(&self) -> i64 {
        host().resources.id()(&self.0)
    }

    /// The resource's state, unless it is closed or of another type.
    #[inline(always)]
    pub fn get<T: ResourceType>(&self) -> Option<Rc<RefCell<T>>> {
        let RawValue { payload, generation, .. } = self.0.raw();
        // SAFETY: this is a resource. The pointer is valid until the next call of the host, and none is made meanwhile.
        unsafe { host_of(self).resources.state()(payload, generation).as_ref() }?.get().cloned()
    }

    pub fn is_open(&self) -> bool {
        host().resources.is_open()(&self.0)
    }

    pub fn close(&self) {
        host().resources.close()(&self.0);
    }
}

impl Ref {
    pub fn get(&self) -> Value {
        self.0.clone_unref()
    }
}
