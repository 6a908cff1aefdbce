//! What `Jit.Stats` prints.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use howdah_bytecode::Op;
use howdah_interp::Func;

use crate::exit::Reason;

/// How many places are listed with their own counts of handler calls.
const PLACES_SHOWN: usize = 10;

struct HandlerCalls {
    op: Op,
    place: String,
    count: Box<Cell<u64>>,
}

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
    /// By the address of a function and the index of an instruction.
    handler_calls: RefCell<BTreeMap<(usize, u32), HandlerCalls>>,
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
            handler_calls: RefCell::default(),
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

    /// Where machine code counts its calls of one instruction's handler.
    pub(crate) fn counter(&self, func: &Func, pc: u32) -> *const Cell<u64> {
        let mut calls = self.handler_calls.borrow_mut();
        let calls = calls.entry((func.address(), pc)).or_insert_with(|| {
            let body = func.declaration.body.get();
            let place = format!("{}:{}", String::from_utf8_lossy(&func.unit.path), body.lines[pc as usize]);
            HandlerCalls { op: body.code[pc as usize].op, place, count: Box::default() }
        });
        &raw const *calls.count
    }

    pub(crate) fn count_exit(&self, reason: Reason, op: Op) {
        if self.is_detailed {
            let reason =
                if let Reason::Settle(_) | Reason::SettleBeforeKey(_) = reason { Reason::Settle(0) } else { reason };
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
        writeln!(
            f,
            "JIT compiled: {} ({} replaced earlier code), {} bytes",
            self.compiled(),
            self.recompiled.get(),
            self.code_bytes.get()
        )?;
        writeln!(f, "JIT loaded: {}", self.loaded())?;
        writeln!(
            f,
            "JIT time: {:.1?} lowering, {:.1?} in Cranelift",
            self.lowering_time.get(),
            self.backend_time.get()
        )?;
        let exits = self.exits.borrow();
        let exits = exits.iter().map(|(&(reason, op), &count)| {
            let op = Op::ALL[usize::from(op)];
            let name = match reason {
                Reason::Guard => format!("guard failed at {op:?}"),
                Reason::Unreached => format!("first run of {op:?}"),
                Reason::Arguments => "call declined".into(),
                Reason::LoopEntry => "loop entered with other types".into(),
                Reason::Settle(_) | Reason::SettleBeforeKey(_) => format!("destructor or collection before {op:?}"),
                Reason::Accessor => format!("guard failed in the accessor of {op:?}"),
                Reason::Sample => "profiler".into(),
                Reason::Frame => "direct call needed its frame".into(),
                Reason::OuterLoop => "outer loop went round".into(),
                Reason::Interrupt => "interrupt".into(),
                Reason::Stress => format!("stress at {op:?}"),
            };
            (count, name)
        });
        table(f, "JIT exits", exits.collect())?;
        let (calls, mut by_op) = (self.handler_calls.borrow(), [0; Op::ALL.len()]);
        calls.values().for_each(|calls| by_op[calls.op as usize] += calls.count.get());
        table(
            f,
            "JIT helper calls",
            by_op.into_iter().zip(Op::ALL).map(|(count, op)| (count, format!("{op:?}"))).collect(),
        )?;
        let mut places: Vec<_> =
            calls.values().map(|calls| (calls.count.get(), format!("{:?} in {}", calls.op, calls.place))).collect();
        places.sort_by(|left, right| right.cmp(left));
        places.truncate(PLACES_SHOWN);
        table(f, "JIT helper calls at the busiest places", places)
    }
}
