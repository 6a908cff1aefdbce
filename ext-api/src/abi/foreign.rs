//! An extension's own data, as the host holds it.

use std::any::{Any, TypeId};
use std::panic::{AssertUnwindSafe, catch_unwind};

use abi_stable::StableAbi;
use abi_stable::prefix_type::WithMetadata;
use abi_stable::std_types::ROption;

use super::{Tracer, Value};

/// What the host may ask of an extension's data.
pub(crate) trait Erased: Any {
    fn trace(&self, _tracer: &mut Tracer<'_>) {}

    fn duplicate(&self) -> Option<Foreign> {
        None
    }

    fn shown_properties(&self) -> Option<Value> {
        None
    }

    fn compare(&self, _other: &Foreign) -> Option<i32> {
        None
    }

    fn truth(&self) -> Option<bool> {
        None
    }
}

/// What starts each [`Block`], so that a thin pointer is enough and a type is checked without a call.
struct Heading {
    id: TypeId,
    widen: fn(*mut Heading) -> *mut Block<dyn Erased>,
}

#[repr(C)]
struct Block<T: ?Sized> {
    heading: Heading,
    state: T,
}

/// Owns a resource's, an object's or a request's state. Only the library that made it can look inside.
#[derive(StableAbi)]
#[repr(C)]
pub struct Foreign {
    /// A boxed [`Block`] of the library that `table` belongs to.
    data: *mut (),
    table: ForeignTableRef,
}

/// The extension's side of [`Foreign`]. A host finds the fields that were added later missing from an older extension.
#[derive(StableAbi)]
#[repr(C)]
#[sabi(kind(Prefix(prefix_ref = ForeignTableRef)), missing_field(option))]
pub struct ForeignTable {
    pub drop: unsafe extern "C" fn(data: *mut ()),
    pub trace: extern "C" fn(state: &Foreign, tracer: &mut Tracer<'_>),
    pub duplicate: extern "C" fn(state: &Foreign) -> ROption<Foreign>,
    pub shown_properties: extern "C" fn(state: &Foreign) -> ROption<Value>,
    #[sabi(last_prefix_field)]
    pub compare: extern "C" fn(state: &Foreign, other: &Foreign) -> ROption<i32>,

    pub truth: extern "C" fn(state: &Foreign) -> ROption<bool>,
}

/// Each library has its own copy, so its address tells whose data a [`Foreign`] is.
static TABLE: WithMetadata<ForeignTable> =
    WithMetadata::new(ForeignTable { drop: drop_data, trace, duplicate, shown_properties, compare, truth });

impl Foreign {
    pub(crate) fn new<T: Erased>(state: T) -> Self {
        let heading = Heading { id: TypeId::of::<T>(), widen: |heading| heading.cast::<Block<T>>() };
        let data = Box::into_raw(Box::new(Block { heading, state })).cast();
        Self { data, table: ForeignTableRef(TABLE.static_as_prefix()) }
    }

    /// Another library's data has a layout and type ids of its own.
    #[inline]
    fn heading(&self) -> Option<&Heading> {
        let is_own = self.table.0.to_raw_ptr() == TABLE.static_as_prefix().to_raw_ptr();
        // SAFETY: this library made the block, which `self` owns.
        is_own.then(|| unsafe { &*self.data.cast() })
    }

    fn erased(&self) -> Option<&dyn Erased> {
        // SAFETY: this library made the block, which `self` owns.
        self.heading().map(|heading| unsafe { &(*(heading.widen)(self.data.cast())).state })
    }

    #[inline]
    fn block<T: Erased>(&self) -> Option<*mut Block<T>> {
        (self.heading()?.id == TypeId::of::<T>()).then_some(self.data.cast())
    }

    /// The state, if this library made it and from this type.
    #[inline]
    pub(crate) fn get<T: Erased>(&self) -> Option<&T> {
        // SAFETY: the block is of this type, and `self` owns it.
        self.block().map(|block| unsafe { &(*block).state })
    }

    #[inline]
    pub(crate) fn get_mut<T: Erased>(&mut self) -> Option<&mut T> {
        // SAFETY: the block is of this type, and `self` owns it.
        self.block().map(|block| unsafe { &mut (*block).state })
    }

    pub fn trace(&self, tracer: &mut Tracer<'_>) {
        self.table.trace()(self, tracer);
    }

    pub fn duplicate(&self) -> Option<Self> {
        self.table.duplicate()(self).into()
    }

    pub fn shown_properties(&self) -> Option<Value> {
        self.table.shown_properties()(self).into()
    }

    pub fn compare(&self, other: &Self) -> Option<i32> {
        self.table.compare()(self, other).into()
    }

    pub fn truth(&self) -> Option<bool> {
        self.table.truth()?(self).into()
    }

    /// These questions have no way to throw, so a panic counts as no answer.
    fn ask<T>(&self, question: impl FnOnce(&dyn Erased) -> Option<T>) -> ROption<T> {
        catch_unwind(AssertUnwindSafe(|| question(self.erased()?))).unwrap_or(None).into()
    }
}

impl Drop for Foreign {
    fn drop(&mut self) {
        // SAFETY: the table is that of the library that made the data, which is not used again.
        unsafe { self.table.drop()(self.data) }
    }
}

unsafe extern "C" fn drop_data(data: *mut ()) {
    // SAFETY: `Foreign::new` made the box, and its owner has given it up.
    let state = unsafe { Box::from_raw(((*data.cast::<Heading>()).widen)(data.cast())) };
    // The panic hook has reported a failure, and there is nobody else to tell.
    drop(catch_unwind(AssertUnwindSafe(|| drop(state))));
}

extern "C" fn trace(state: &Foreign, tracer: &mut Tracer<'_>) {
    state.ask(|state| {
        state.trace(tracer);
        Some(())
    });
}

extern "C" fn duplicate(state: &Foreign) -> ROption<Foreign> {
    state.ask(|state| state.duplicate())
}

extern "C" fn shown_properties(state: &Foreign) -> ROption<Value> {
    state.ask(|state| state.shown_properties())
}

extern "C" fn compare(state: &Foreign, other: &Foreign) -> ROption<i32> {
    state.ask(|state| state.compare(other))
}

extern "C" fn truth(state: &Foreign) -> ROption<bool> {
    state.ask(|state| state.truth())
}
