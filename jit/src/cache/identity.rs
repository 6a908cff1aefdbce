//! Hashes that tell a unit, class or function in one process from all that differ from it in another.

use std::ptr;

use foldhash::HashMap;
use howdah_interp::class::Class;
use howdah_interp::{Func, LoadedUnit, Vm};

pub(super) type Id = [u8; 16];

fn hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Id {
    let (mut hasher, mut id) = (blake3::Hasher::new(), Id::default());
    parts.into_iter().for_each(|part| _ = hasher.update(&part.len().to_le_bytes()).update(part));
    id.copy_from_slice(&hasher.finalize().as_bytes()[..size_of::<Id>()]);
    id
}

/// The ids that have been worked out, by address.
#[derive(Default)]
pub(super) struct Identities {
    known: HashMap<usize, Id>,
    /// The newest script's unit with each id, among the first `units_seen`.
    units: HashMap<Id, &'static LoadedUnit>,
    units_seen: usize,
}

impl Identities {
    fn memoised(&mut self, address: usize, compute: impl FnOnce(&mut Self) -> Id) -> Id {
        self.known.get(&address).copied().unwrap_or_else(|| {
            let id = compute(self);
            *self.known.entry(address).or_insert(id)
        })
    }

    /// Covers its content and not its path, so that a program can be moved.
    pub(super) fn unit(&mut self, unit: &LoadedUnit) -> Id {
        let digest = unit.unit.digest.as_ref().and_then(|digest| digest.first_chunk().copied());
        digest.unwrap_or_else(|| self.memoised(ptr::from_ref(unit) as usize, |_| hash([&unit.unit.encode()[..]])))
    }

    /// Covers its declaration and every class that it was linked against.
    pub(super) fn class(&mut self, class: &'static Class) -> Id {
        self.memoised(class.address(), |this| {
            let index = class
                .unit
                .unit
                .classes
                .iter()
                .position(|declared| ptr::eq(declared, class.declaration))
                .unwrap_or(0)
                .to_le_bytes();
            let others =
                class.parent.iter().chain(&class.traits).chain(&class.interfaces).filter(|&&other| other != class);
            let mut ids: Vec<Id> = others.map(|other| this.class(other)).collect();
            ids.push(this.unit(class.unit));
            hash([&index[..], ids.as_flattened()])
        })
    }

    pub(super) fn func(&mut self, func: &Func) -> Id {
        self.memoised(func.address(), |this| {
            // A closure's name has its path in it.
            let name = if func.is_closure() { &[] } else { func.name.as_bytes() };
            let scope = func.scope.map(|class| this.class(class)).unwrap_or_default();
            hash([&this.unit(func.unit)[..], &func.id.0.to_le_bytes(), &scope, name])
        })
    }

    /// A script's unit that has this id, if one has been loaded. Code is right for any, as it guards what it calls.
    pub(super) fn find_unit(&mut self, vm: &Vm, id: Id) -> Option<&'static LoadedUnit> {
        for &unit in &vm.script_units()[std::mem::replace(&mut self.units_seen, vm.script_units().len())..] {
            let id = self.unit(unit);
            self.units.insert(id, unit);
        }
        self.units.get(&id).copied()
    }
}
