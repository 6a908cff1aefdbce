//! What `Jit.Stats` prints.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use howdah_bytecode::Op;

use crate::exit::Reason;

/// Counts of what a [`crate::Jit`] has done. Exits and handler calls are counted only if its options ask.
pub struct Statistics {
    pub(crate) is_detailed: bool,
    pub(crate) compiled: Cell<u64>,
    pub(crate) recompiled: Cell<u64>,
    pub(crate) loaded: Cell<u64>,
    pub(crate) code_bytes: Cell<u64>,
    pub(crate) lowering_time: Cell<Duration>,
    pub(crate) backend_time: Cell<Duration>,
    exits: RefCell<BTreeMap<(Reason, u8), u64>>,
    pub(crate) handler_calls: [Cell<u64>; Op::ALL.len()],
}

impl Statistics {
    pub(crate) fn new(is_detailed: bool) -> Self {
        Self {
            is_detailed,
            compiled: Cell::new(0),
            recompiled: Cell::new(0),
            loaded: Cell::new(0),
            code_bytes: Cell::new(0),
            lowering_time: Cell::default(),
            backend_time: Cell::default(),
            exits: RefCell::default(),
            handler_calls: [const { Cell::new(0) }; Op::ALL.len()],
        }
    }

    /// How many pieces of machine code have been made.
    pub fn compiled(&self) -> u64 {
        self.compiled.get()
    }

    /// How often a request has used machine code that an earlier request or process made.
    pub fn loaded(&self) -> u64 {
        self.loaded.get()
    }

    pub(crate) fn count_exit(&self, reason: Reason, op: Op) {
        if self.is_detailed {
            let reason = if let Reason::Settle(_) = reason { Reason::Settle(0) } else { reason };
            *self.exits.borrow_mut().entry((reason, op as u8)).or_default() += 1;
        }
    }
}

fn table(f: &mut fmt::Formatter<'_>, title: &str, mut rows: Vec<(u64, String)>) -> fmt::Result {
    rows.retain(|row| row.0 > 0);
    rows.sort_by(|left, right| right.cmp(left));
    writeln!(f, "{title}: {}", rows.iter().map(|row| row.0).sum::<u64>())?;
    rows.iter().try_for_each(|(count, name)| writeln!(f, "{count:>12}  {name}"))
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "JIT compiled: {} ({} replaced earlier code), {} bytes", self.compiled(), self.recompiled.get(), self.code_bytes.get())?;
        writeln!(f, "JIT loaded: {}", self.loaded())?;
        writeln!(f, "JIT time: {:.1?} lowering, {:.1?} in Cranelift", self.lowering_time.get(), self.backend_time.get())?;
        let exits = self.exits.borrow();
        let exits = exits.iter().map(|(&(reason, op), &count)| {
            let op = Op::ALL[usize::from(op)];
            let name = match reason {
                Reason::Guard => format!("guard failed at {op:?}"),
                Reason::Unreached => format!("first run of {op:?}"),
                Reason::Arguments => "call declined".into(),
                Reason::LoopEntry => "loop entered with other types".into(),
                Reason::Settle(_) => format!("destructor or collection before {op:?}"),
                Reason::Frame => "direct call needed its frame".into(),
                Reason::OuterLoop => "outer loop went round".into(),
                Reason::Stress => format!("stress at {op:?}"),
            };
            (count, name)
        });
        table(f, "JIT exits", exits.collect())?;
        table(f, "JIT helper calls", self.handler_calls.iter().zip(Op::ALL).map(|(count, op)| (count.get(), format!("{op:?}"))).collect())
    }
}
