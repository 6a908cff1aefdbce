//! What is known of each register at one point in the code.
//!
//! The outermost frame's locals are always in memory, so leaving the code is cheap. Temporaries and the registers of
//! inlined frames are *virtual* until something can look at the frame. A virtual value may be *borrowed*: it holds no
//! count, and takes one only before its owner might let go.

use cranelift_codegen::ir;
use howdah_value::Tag;

use crate::types::{self, Type};

/// A value in SSA form.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Val {
    pub(super) ty: Type,
    /// A float if the type is just that, else a word.
    pub(super) payload: ir::Value,
    /// Present unless the type has just one tag.
    pub(super) tag: Option<ir::Value>,
    /// The payload, if it is known. For a counted value that means an immortal one.
    pub(super) constant: Option<u64>,
}

impl Val {
    pub(super) fn new(tag: Tag, payload: ir::Value) -> Self {
        Self::typed(Type::of(types::bit(tag)), payload)
    }

    /// A value of a type that has one tag.
    pub(super) fn typed(ty: Type, payload: ir::Value) -> Self {
        Self { ty, payload, tag: None, constant: None }
    }

    pub(super) fn may_be_counted(self) -> bool {
        !self.ty.is(types::UNCOUNTED)
    }

    pub(super) fn as_int(self) -> Option<i64> {
        self.constant.filter(|_| self.ty.is(types::INT)).map(|payload| payload as i64)
    }

    pub(super) fn owned(self) -> Held {
        Held { val: self, owner: Owner::Itself }
    }

    pub(super) fn borrowed_from(self, owner: Owner) -> Held {
        Held { val: self, owner: if self.may_be_counted() { owner } else { Owner::Itself } }
    }
}

/// What keeps a value alive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// It holds a count, or needs none.
    Itself,
    Immortal,
    /// Some object, array or reference, until anything is released or changed in place.
    Heap,
    Register(u32),
}

/// A value together with its owner.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Held {
    pub(super) val: Val,
    pub(super) owner: Owner,
}

/// One register.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    /// In the frame, and perhaps also at hand.
    Stored(Type, Option<Val>),
    Virtual(Held),
}

impl Slot {
    pub(super) const DEAD: Self = Self::stored(Type::of(types::GARBAGE));

    pub(super) const fn stored(ty: Type) -> Self {
        Self::Stored(ty, None)
    }

    pub(super) fn ty(self) -> Type {
        match self {
            Self::Stored(ty, _) => ty,
            Self::Virtual(held) => held.val.ty,
        }
    }

    pub(super) fn val(self) -> Option<Val> {
        match self {
            Self::Stored(_, val) => val,
            Self::Virtual(held) => Some(held.val),
        }
    }

    /// The same register, with more known of its value.
    pub(super) fn refined(self, val: Val) -> Self {
        match self {
            Self::Stored(..) => Self::Stored(val.ty, Some(val)),
            Self::Virtual(held) => Self::Virtual(val.borrowed_from(held.owner)),
        }
    }
}

/// An address, as a base and an offset.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub(super) base: ir::Value,
    pub(super) offset: i32,
}

/// Something that has been found out about an array, and holds until any array is changed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ArrayFact {
    /// It is a list, with this many positions in use and its values at this address.
    List { array: ir::Value, used: ir::Value, values: ir::Value },
    /// It has this value under this key.
    Element { array: ir::Value, key: ir::Value, val: Val },
}

/// All registers, counted from the outermost frame's first.
#[derive(Clone, Default)]
pub(super) struct State {
    pub(super) slots: Vec<Slot>,
    /// How many of the inlined frames have their headers in memory.
    pub(super) written_frames: usize,
    /// What some properties are known to hold. An undefined one is uninitialised.
    pub(super) fields: Vec<(Place, Val)>,
    pub(super) arrays: Vec<ArrayFact>,
    /// Whether the running instruction may have made a destructor or a collection due.
    pub(super) may_need_settling: bool,
}

impl State {
    pub(super) fn get(&self, register: u32) -> Slot {
        self.slots.get(register as usize).copied().unwrap_or(Slot::DEAD)
    }

    pub(super) fn set(&mut self, register: u32, slot: Slot) {
        if self.slots.len() <= register as usize {
            self.slots.resize(register as usize + 1, Slot::DEAD);
        }
        self.slots[register as usize] = slot;
    }

    pub(super) fn virtuals(&self) -> impl Iterator<Item = (u32, Held)> {
        (0..)
            .zip(&self.slots)
            .filter_map(|(register, slot)| if let Slot::Virtual(held) = slot { Some((register, *held)) } else { None })
    }

    /// Spreads what has been learned of a value to every register and field that holds it.
    pub(super) fn learn(&mut self, old: Val, new: Val) {
        let is_same = |val: Val| val.payload == old.payload && val.tag == old.tag && val.ty.tags == old.ty.tags;
        for slot in self.slots.iter_mut().filter(|slot| slot.val().is_some_and(is_same)) {
            *slot = slot.refined(new);
        }
        self.fields.iter_mut().filter(|field| is_same(field.1)).for_each(|field| field.1 = new);
    }

    /// Forgets the values at hand. After a call, reading the frame again is no dearer than a spill.
    pub(super) fn forget_values(&mut self) {
        self.fields.clear();
        self.arrays.clear();
        for slot in &mut self.slots {
            if let Slot::Stored(_, val) = slot {
                *val = val.filter(|val| val.constant.is_some());
            }
        }
    }
}
