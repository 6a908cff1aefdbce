//! Shapes: the immortal key tables that records share, in a tree of add-key transitions.

use std::cell::{Cell, OnceCell, RefCell};

use foldhash::HashMap;

use super::Key;
use super::key_table::{KeyEntry, KeyTable};
use crate::Str;

/// The most keys that a record has.
const MAX_KEYS: u32 = 32;
/// The longest key that run-time data may add to a shape.
const MAX_DATA_KEY_LEN: usize = 48;

/// Who asks for a transition that may not exist yet. Each has its own budget, so data cannot crowd out code.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Code,
    Data,
}

thread_local! {
    static ROOT: OnceCell<&'static Shape> = const { OnceCell::new() };
    /// How many more keys the shapes of each origin may hold, all told.
    static BUDGETS: [Cell<u32>; 2] = const { [Cell::new(1 << 19), Cell::new(1 << 16)] };
}

impl Origin {
    /// Pays for a table of that many keys, if the budget allows.
    pub(super) fn spend(self, key_count: u32) -> Option<()> {
        BUDGETS.with(|budgets| {
            let budget = &budgets[self as usize];
            budget.get().checked_sub(key_count.saturating_add(8)).map(|rest| budget.set(rest))
        })
    }
}

/// An ordered set of interned string keys.
pub struct Shape {
    pub(super) table: KeyTable,
    len: u32,
    pub(super) parent: Option<&'static Shape>,
    last_key: Str,
    /// The transition taken last.
    recent: Cell<Option<&'static Shape>>,
    transitions: RefCell<HashMap<&'static [u8], &'static Shape>>,
    /// For each position, the shape without that key, once it has been asked for.
    removals: OnceCell<Box<[OnceCell<Option<&'static Shape>>]>>,
}

impl Shape {
    /// The shape with no keys.
    #[inline(always)]
    pub(super) fn root() -> &'static Self {
        ROOT.with(|root| *root.get_or_init(|| Self::create(None, Str::empty())))
    }

    /// The shape with these distinct keys, unless there are too many of them or of shapes.
    pub fn of<'a>(keys: impl IntoIterator<Item = &'a Str, IntoIter: ExactSizeIterator>) -> Option<&'static Self> {
        let mut keys = keys.into_iter();
        if keys.len() > MAX_KEYS as usize {
            return None;
        }
        keys.try_fold(Self::root(), |shape, key| shape.extended(Key::Str(key), Some(Origin::Code)))
    }

    fn create(parent: Option<&'static Self>, last_key: Str) -> &'static Self {
        let len = parent.map_or(0, |parent| parent.len + 1);
        let table = KeyTable::new_immortal(len);
        if let Some(parent) = parent {
            // SAFETY: the new table has room for the parent's entries and one more.
            unsafe {
                (0..parent.len)
                    .for_each(|position| table.link(position, *parent.table.entries().add(position as usize)));
                table.link(parent.len, KeyEntry::new(Key::Str(&last_key), last_key.hash_code()));
            }
        }
        let shape = Self {
            table,
            len,
            parent,
            last_key,
            recent: Cell::new(None),
            transitions: RefCell::default(),
            removals: OnceCell::new(),
        };
        let shape = Box::leak(Box::new(shape));
        table.set_shape(shape);
        shape
    }

    /// How many keys it has.
    #[inline(always)]
    pub fn key_count(&self) -> u32 {
        self.len
    }

    /// What an array of this shape holds at [`crate::offsets::ARRAY_KEYS`].
    #[inline(always)]
    pub fn keys_address(&self) -> usize {
        self.table.address()
    }

    /// The shape whose [`Shape::keys_address`] this is, or none for zero.
    ///
    /// # Safety
    /// The address must be one of those.
    #[inline(always)]
    pub unsafe fn from_keys_address(address: usize) -> Option<&'static Self> {
        // SAFETY: a key table is a transparent pointer, and a shape's is immortal.
        unsafe { std::mem::transmute::<usize, Option<KeyTable>>(address) }?.shape()
    }

    /// The position of a key's value in a record of this shape.
    pub fn position_of(&self, key: &Str) -> Option<u32> {
        self.table.find(Key::Str(key), key.hash_code())
    }

    /// The keys in order.
    pub fn keys(&'static self) -> Vec<&'static Str> {
        let lineage = std::iter::successors(Some(self), |shape| shape.parent);
        let mut keys: Vec<_> = lineage.map(|shape| &shape.last_key).take(self.len as usize).collect();
        keys.reverse();
        keys
    }

    /// This shape less the key at a position.
    pub(super) fn without(&'static self, position: u32) -> Option<&'static Self> {
        let removals = self.removals.get_or_init(|| vec![OnceCell::new(); self.len as usize].into());
        *removals[position as usize].get_or_init(|| {
            let mut keys = self.keys();
            keys.remove(position as usize);
            Self::of(keys)
        })
    }

    /// The transition taken last, if it adds this key. That also proves the key absent from this shape.
    #[inline(always)]
    pub(super) fn recent_with(&self, key: Key<'_>) -> Option<&'static Self> {
        self.recent.get().filter(|next| Key::Str(&next.last_key) == key)
    }

    /// This shape plus a string key that it lacks. Without an origin, only a transition that exists is followed.
    #[inline]
    pub(super) fn extended(&'static self, key: Key<'_>, origin: Option<Origin>) -> Option<&'static Self> {
        self.recent_with(key).or_else(|| self.extended_slowly(key, origin))
    }

    #[inline(never)]
    fn extended_slowly(&'static self, key: Key<'_>, origin: Option<Origin>) -> Option<&'static Self> {
        if origin.is_none() && !matches!(key, Key::Str(string) if string.is_interned()) {
            return None;
        }
        let bytes = key.as_bytes()?;
        let known = self.transitions.borrow().get(bytes).copied();
        let next = known.or_else(|| self.add_transition(bytes, origin?))?;
        self.recent.set(Some(next));
        Some(next)
    }

    fn add_transition(&'static self, key: &[u8], origin: Origin) -> Option<&'static Self> {
        let is_odd_data = matches!(origin, Origin::Data)
            && (key.len() > MAX_DATA_KEY_LEN || (self.len > 0 && self.transitions.borrow().len() >= 16));
        if self.len == MAX_KEYS || is_odd_data {
            return None;
        }
        origin.spend(self.len)?;
        let next = Self::create(Some(self), Str::intern(key));
        self.transitions.borrow_mut().insert(&next.last_key, next);
        Some(next)
    }
}
