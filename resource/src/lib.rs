#![doc = include_str!("../README.md")]

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

/// A kind of resource. Its `Drop` releases what it holds, and runs exactly once.
pub trait ResourceType: 'static {
    /// What `var_dump` and `get_resource_type` show.
    const NAME: &'static str;

    /// The name of this instance's type, for a Rust type that stands for several.
    fn name(&self) -> &'static str {
        Self::NAME
    }
}

/// Names a resource in a [`Table`]. It stays safe to use after the resource is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle {
    id: i64,
    slot: usize,
}

impl Handle {
    /// The number that PHP code sees. A table never gives one out twice.
    pub fn id(self) -> i64 {
        self.id
    }
}

/// A resource taken out of its table. Dropping this releases it, once no call is still using it.
pub struct Closed(#[expect(dead_code, reason = "held for its Drop")] Rc<dyn Any>);

struct Entry {
    id: i64,
    name: &'static str,
    /// The state's, which saves a call through its vtable.
    type_id: TypeId,
    state: Rc<dyn Any>,
}

/// The open resources of one request.
#[derive(Default)]
pub struct Table {
    slots: Vec<Option<Entry>>,
    vacant: Vec<usize>,
    last_id: i64,
}

impl Table {
    pub const fn new() -> Self {
        Self { slots: Vec::new(), vacant: Vec::new(), last_id: 0 }
    }

    #[inline(always)]
    pub fn open<T: ResourceType>(&mut self, state: T) -> Handle {
        self.last_id += 1;
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        let name = state.name();
        self.slots[slot] =
            Some(Entry { id: self.last_id, name, type_id: TypeId::of::<T>(), state: Rc::new(RefCell::new(state)) });
        Handle { id: self.last_id, slot }
    }

    #[inline]
    fn entry(&self, handle: Handle) -> Option<&Entry> {
        self.slots.get(handle.slot)?.as_ref().filter(|entry| entry.id == handle.id)
    }

    /// The resource's state, unless it is closed or of another type.
    #[inline(always)]
    pub fn get<T: ResourceType>(&self, handle: Handle) -> Option<Rc<RefCell<T>>> {
        let entry = self.entry(handle).filter(|entry| entry.type_id == TypeId::of::<T>())?;
        // SAFETY: `open` made the state a `RefCell` of the type whose id it noted.
        Some(unsafe { Rc::from_raw(Rc::into_raw(Rc::clone(&entry.state)).cast()) })
    }

    #[inline]
    pub fn is_open(&self, handle: Handle) -> bool {
        self.entry(handle).is_some()
    }

    pub fn type_name(&self, handle: Handle) -> &'static str {
        self.entry(handle).map_or("Unknown", |entry| entry.name)
    }

    /// Invalidates a resource. The caller drops the result, when doing so cannot reach back into this table.
    pub fn close(&mut self, handle: Handle) -> Option<Closed> {
        self.entry(handle)?;

        self.vacant.push(handle.slot);
        self.slots[handle.slot].take().map(|entry| Closed(entry.state))
    }

    /// The open resources, newest first: the order in which a request's end closes them.
    pub fn sweep_order(&self) -> Vec<Handle> {
        let entries = self.slots.iter().enumerate();
        let mut open: Vec<_> =
            entries.filter_map(|(slot, entry)| Some(Handle { id: entry.as_ref()?.id, slot })).collect();
        open.sort_unstable_by_key(|handle| -handle.id);
        open
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Logged(u8, Rc<RefCell<Vec<u8>>>);
    impl ResourceType for Logged {
        const NAME: &'static str = "logged";
    }
    impl Drop for Logged {
        fn drop(&mut self) {
            self.1.borrow_mut().push(self.0);
        }
    }

    #[test]
    fn a_stale_handle_never_reaches_its_slots_next_resource() {
        let log = Rc::default();
        let mut table = Table::new();
        let first = table.open(Logged(1, Rc::clone(&log)));
        table.close(first);
        let second = table.open(Logged(2, Rc::clone(&log)));
        assert!(table.get::<Logged>(first).is_none() && table.close(first).is_none());
        assert_eq!((second.id(), table.type_name(second)), (2, "logged"));
        assert_eq!(*log.borrow(), [1]);
    }

    #[test]
    fn the_sweep_releases_each_once_newest_first() {
        let log = Rc::default();
        let mut table = Table::new();
        let handles = [1, 2, 3].map(|number| table.open(Logged(number, Rc::clone(&log))));
        table.close(handles[0]);
        table.open(Logged(4, Rc::clone(&log)));
        for handle in table.sweep_order() {
            table.close(handle);
        }
        assert_eq!(*log.borrow(), [1, 4, 3, 2]);
    }
}
