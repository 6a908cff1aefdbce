//! One piece of machine code with its exits and assumptions, in terms of names.

use std::ptr;
use std::rc::Rc;

use howdah_interp::{Func, Vm};
use howdah_value::Tag;
use serde::{Deserialize, Serialize};

use super::identity::Identities;
use super::names::{Directory, Finder, Index, Name, Namer};
use crate::Statistics;
use crate::assumption::Assumption;
use crate::backend::Object;
use crate::exit::Compiled;
use crate::exit_table::ExitTable;
use crate::symbol::Symbol;
use crate::tiering::Start;
use crate::types::TAGS;

/// Stored code has served before, so it takes more failures to give it up.
const PATIENCE: u32 = 400;

/// A tag if it is known, and a payload if that is: a name's index for a tag whose payload is an address.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct StoredValue(Option<u8>, Option<u64>);

#[derive(Serialize, Deserialize)]
enum StoredAssumption {
    Class(Index, Index),
    Function(Index, Index),
    NoFunction(Index),
    Filled(Index, StoredValue),
    Instance(Index, Index),
    Untimed,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredCode {
    names: Vec<Name>,
    assumptions: Vec<StoredAssumption>,
    exits: ExitTable<Index, StoredValue>,
    /// Its relocations refer to the names.
    pub(super) object: Object,
}

fn is_address(tag: Option<Tag>) -> bool {
    tag.is_some_and(|tag| tag >= Tag::Opaque)
}

impl Namer<'_> {
    fn item<T>(&mut self, item: &T) -> Option<Index> {
        self.listed(ptr::from_ref(item) as usize)
    }

    fn value(&mut self, tag: Option<Tag>, payload: Option<u64>) -> Option<StoredValue> {
        let payload = match tag.zip(payload) {
            Some((tag, address)) if is_address(Some(tag)) => Some(self.payload(tag, address)?.into()),
            _ => payload,
        };
        Some(StoredValue(tag.map(|tag| tag as u8), payload))
    }

    fn assumption(&mut self, assumption: Assumption) -> Option<StoredAssumption> {
        Some(match assumption {
            Assumption::Class(binding, class) => StoredAssumption::Class(self.item(binding)?, self.item(class)?),
            Assumption::Function(binding, func) => StoredAssumption::Function(self.item(binding)?, self.item(func)?),
            Assumption::Untimed => StoredAssumption::Untimed,
            Assumption::NoFunction(binding) => StoredAssumption::NoFunction(self.item(binding)?),
            Assumption::Filled(cell, tag, payload) => {
                StoredAssumption::Filled(self.item(cell)?, self.value(Some(tag), payload)?)
            }
            Assumption::Instance(cell, class) => StoredAssumption::Instance(self.item(cell)?, self.item(class)?),
        })
    }
}

impl Finder<'_> {
    fn value(&self, StoredValue(tag, payload): StoredValue) -> (Option<Tag>, Option<u64>) {
        let tag = tag.map(|tag| TAGS[usize::from(tag)]);
        (tag, payload.map(|payload| if is_address(tag) { self.addresses[payload as usize] as u64 } else { payload }))
    }

    fn assumption(&self, stored: &StoredAssumption) -> Option<Assumption> {
        // SAFETY: each index was made from a reference of the type that it is read as.
        Some(unsafe {
            match *stored {
                StoredAssumption::Class(binding, class) => Assumption::Class(self.found(binding), self.found(class)),
                StoredAssumption::Function(binding, func) => {
                    Assumption::Function(self.found(binding), self.found(func))
                }
                StoredAssumption::Untimed => Assumption::Untimed,
                StoredAssumption::NoFunction(binding) => Assumption::NoFunction(self.found(binding)),
                StoredAssumption::Filled(cell, value) => {
                    Assumption::Filled(self.found(cell), self.value(value).0?, self.value(value).1)
                }
                StoredAssumption::Instance(cell, class) => Assumption::Instance(self.found(cell), self.found(class)),
            }
        })
    }
}

impl StoredCode {
    /// `None` if the code uses an address that has no name.
    pub(super) fn describe(
        code: &Compiled,
        symbols: &[Symbol],
        mut object: Object,
        directory: &mut Directory,
        identities: &mut Identities,
    ) -> Option<Self> {
        directory.add_func(code.func);
        for symbol in symbols {
            if let Symbol::Func(func) | Symbol::Direct(func) | Symbol::Instr(func, _) = symbol {
                directory.add_func(func);
            }
        }
        let mut namer =
            Namer { directory, identities, root: code.func, names: Vec::new(), indices: Default::default() };
        let assumptions =
            code.assumptions.iter().map(|&assumption| namer.assumption(assumption)).collect::<Option<_>>()?;
        // Whatever the code calls is named, and so linked on loading, even if no relocation is left for it.
        symbols
            .iter()
            .filter(|symbol| matches!(symbol, Symbol::Func(_)))
            .try_for_each(|&func| namer.symbol(func).map(drop))?;
        for relocation in &mut object.relocations {
            relocation.symbol = namer.symbol(symbols[relocation.symbol as usize])?;
        }
        let exits = code.table.convert(
            &mut namer,
            |namer, &func| namer.item(func),
            |namer, &(tag, payload)| namer.value(Some(tag), Some(payload)),
        )?;
        Some(Self { names: namer.names, assumptions, exits, object })
    }

    /// The code's record and the addresses of its names, if the request has all that it names and assumes.
    pub(super) fn bind(
        &self,
        vm: &mut Vm,
        identities: &mut Identities,
        func: &'static Func,
        start: Start,
        statistics: &Rc<Statistics>,
    ) -> Option<(Compiled, Vec<usize>)> {
        let mut finder =
            Finder { vm, identities, statistics, root: func, addresses: Vec::with_capacity(self.names.len()) };
        for name in &self.names {
            let address = finder.find(name)?;
            finder.addresses.push(address);
        }
        let assumptions: Vec<_> =
            self.assumptions.iter().map(|stored| finder.assumption(stored)).collect::<Option<_>>()?;
        assumptions.iter().all(|assumption| assumption.holds()).then_some(())?;
        // SAFETY: each index of a call was made from a function.
        let callee = |finder: &mut Finder, &func: &Index| Some(unsafe { finder.found(func) });
        let table = self.exits.convert(&mut finder, callee, |finder, &constant| {
            let (tag, payload) = finder.value(constant);
            tag.zip(payload)
        })?;
        let statistics = Rc::clone(statistics);
        Some((
            Compiled {
                func,
                start,
                entry: None.into(),
                table,
                assumptions,
                patience: PATIENCE.into(),
                is_storable: false,
                statistics,
            },
            finder.addresses,
        ))
    }
}
