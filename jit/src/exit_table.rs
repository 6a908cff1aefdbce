//! What the stubs of a piece of code's exits leave out: constants, tags, the counts that were never taken, and the
//! headers of inlined frames. A function has many exits and most are alike, so they share their lists.

use std::cell::Cell;
use std::hash::Hash;
use std::num::NonZeroU32;

use foldhash::HashMap;
use howdah_interp::{FramePtr, Func};
use howdah_value::{Tag, Value};
use serde::{Deserialize, Serialize};

use crate::exit::Reason;
use crate::types::TAGS;

/// Some consecutive items of one of the table's lists.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Span(u32, u32);

impl Span {
    fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.0 as usize..][..self.1 as usize]
    }
}

/// What is missing from one register.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Fix {
    register: u32,
    tag: Option<u8>,
    /// One more than the position of its payload among the constants.
    constant: Option<NonZeroU32>,
    is_borrowed: bool,
}

/// A call whose frame the code has not written.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Call<F = &'static Func> {
    /// The index of the instruction that makes it.
    pub(crate) pc: u32,
    pub(crate) argument_count: u32,
    pub(crate) func: F,
}

/// One way out.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Exit {
    pub(crate) reason: Reason,
    calls: Span,
    fixes: Span,
    /// Where the innermost frame goes on.
    pub(crate) pc: u32,
    /// The generation of that instruction's feedback when the code was made, if that was in this process.
    #[serde(skip)]
    pub(crate) generation: Option<u8>,
    #[serde(skip)]
    pub(crate) count: Cell<u32>,
}

/// All exits of one piece of code. `F` stands for a function, and `C` for a constant.
#[derive(Serialize, Deserialize)]
pub(crate) struct ExitTable<F = &'static Func, C = (Tag, u64)> {
    pub(crate) exits: Box<[Exit]>,
    /// Outermost first.
    calls: Box<[Call<F>]>,
    fixes: Box<[Fix]>,
    constants: Box<[C]>,
}

impl<F, C> ExitTable<F, C> {
    /// The same table with its functions and constants in another form, unless one has none.
    pub(crate) fn convert<T, G, D>(
        &self,
        converter: &mut T,
        func: impl Fn(&mut T, &F) -> Option<G>,
        constant: impl Fn(&mut T, &C) -> Option<D>,
    ) -> Option<ExitTable<G, D>> {
        Some(ExitTable {
            exits: self.exits.clone(),
            calls: self
                .calls
                .iter()
                .map(|&Call { pc, argument_count, func: ref own }| {
                    Some(Call { pc, argument_count, func: func(converter, own)? })
                })
                .collect::<Option<_>>()?,
            fixes: self.fixes.clone(),
            constants: self.constants.iter().map(|own| constant(converter, own)).collect::<Option<_>>()?,
        })
    }
}

impl ExitTable {
    pub(crate) fn calls(&self, exit: &Exit) -> &[Call] {
        exit.calls.of(&self.calls)
    }

    /// Completes the frames, and returns the innermost.
    ///
    /// # Safety
    /// The exit's stub must have run, in the code whose outermost frame this is.
    pub(crate) unsafe fn write_frames(&self, exit: &Exit, root: FramePtr) -> FramePtr {
        for fix in exit.fixes.of(&self.fixes) {
            // SAFETY: between them, the stub and the fix give both parts of a live value.
            unsafe {
                let register = root.register_mut(fix.register);
                let value = Value::from_parts(
                    fix.tag.map_or_else(|| register.tag(), |tag| TAGS[usize::from(tag)]),
                    fix.constant.map_or(register.payload(), |number| self.constants[number.get() as usize - 1].1),
                );
                if fix.is_borrowed {
                    std::mem::forget(value.clone());
                }
                value.write(register);
            }
        }
        // SAFETY: these are the calls that were inlined, and their registers are now in place.
        self.calls(exit)
            .iter()
            .fold(root, |caller, call| unsafe { caller.restore_call(call.pc, call.func, call.argument_count) })
    }
}

/// A list in which each run of items stands once.
struct Runs<K, T> {
    items: Vec<T>,
    known: HashMap<Vec<K>, Span>,
}

impl<K, T> Default for Runs<K, T> {
    fn default() -> Self {
        Self { items: Vec::new(), known: HashMap::default() }
    }
}

impl<K: Hash + Eq, T: Copy> Runs<K, T> {
    fn add(&mut self, run: &[T], key: impl Fn(&T) -> K) -> Span {
        *self.known.entry(run.iter().map(key).collect()).or_insert_with(|| {
            self.items.extend(run);
            Span((self.items.len() - run.len()) as u32, run.len() as u32)
        })
    }
}

/// Makes an [`ExitTable`].
#[derive(Default)]
pub(crate) struct ExitTableBuilder {
    exits: Vec<Exit>,
    calls: Runs<(u32, u32, usize), Call>,
    fixes: Runs<Fix, Fix>,
    constants: Runs<(u8, u64), (Tag, u64)>,
}

impl ExitTableBuilder {
    /// Describes a register whose tag, or tag and payload, the stub does not store.
    pub(crate) fn fix(&mut self, register: u32, tag: Option<Tag>, payload: Option<u64>, is_borrowed: bool) -> Fix {
        let constant = tag.zip(payload).map(|constant| self.constants.add(&[constant], |own| (own.0 as u8, own.1)));
        let constant = constant.and_then(|span| NonZeroU32::new(span.0 + 1));
        Fix { register, tag: tag.map(|tag| tag as u8), constant, is_borrowed }
    }

    /// Returns the exit's index.
    pub(crate) fn add(
        &mut self,
        reason: Reason,
        (pc, generation): (u32, Option<u8>),
        calls: &[Call],
        fixes: &[Fix],
    ) -> usize {
        let calls = self.calls.add(calls, |call| (call.pc, call.argument_count, call.func.address()));
        self.exits.push(Exit {
            reason,
            calls,
            fixes: self.fixes.add(fixes, |&fix| fix),
            pc,
            generation,
            count: 0.into(),
        });
        self.exits.len() - 1
    }

    pub(crate) fn finish(self) -> ExitTable {
        ExitTable {
            exits: self.exits.into(),
            calls: self.calls.items.into(),
            fixes: self.fixes.items.into(),
            constants: self.constants.items.into(),
        }
    }
}
