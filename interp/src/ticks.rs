//! `declare(ticks)`: the functions that are called between statements.

use std::cell::Cell;
use std::rc::Rc;

use howdah_value::heap::Charge;
use howdah_value::{Array, Result};

use crate::{Target, Vm};

struct TickFunction {
    target: Target,
    arguments: Array,
    is_running: Cell<bool>,
    _charge: Charge,
}

/// A request's tick functions.
#[derive(Default)]
pub struct Ticks {
    statements: u32,
    /// One that is removed leaves a gap, as a round of calls may be under way.
    functions: Vec<Option<Rc<TickFunction>>>,
}

impl Ticks {
    pub fn add(&mut self, target: Target, arguments: Array) {
        let _charge = Charge::of(size_of::<TickFunction>());
        self.functions.push(Some(Rc::new(TickFunction { target, arguments, is_running: Cell::new(false), _charge })));
    }

    pub(crate) fn is_running(&self) -> bool {
        self.functions.iter().flatten().any(|function| function.is_running.get())
    }

    /// Removes the first registration of a function. Returns false if that is running, and so stays.
    pub fn remove(&mut self, target: &Target) -> bool {
        let identity = |target: &Target| (target.func.address(), target.this.payload(), target.magic_name.clone());
        let is_it = |function: &Rc<TickFunction>| identity(&function.target) == identity(target);
        let entry = self.functions.iter_mut().find(|entry| entry.as_ref().is_some_and(is_it));
        entry.is_none_or(|entry| entry.take_if(|function| !function.is_running.get()).is_some())
    }
}

impl Vm {
    /// Counts a statement, and calls the tick functions if it is the last of a `period`.
    pub(crate) fn tick(&mut self, period: u32) -> Result {
        self.request.ticks.statements += 1;
        if self.request.ticks.statements < period {
            return Ok(());
        }
        self.request.ticks.statements = 0;
        self.request.on_signal.map_or(Ok(()), |dispatch| dispatch(self))?;
        let mut next = 0;
        while let Some(entry) = self.request.ticks.functions.get(next).cloned() {
            if let Some(function) = entry.filter(|function| !function.is_running.replace(true)) {
                let outcome = self.call_target_with_array(&function.target, &function.arguments);
                function.is_running.set(false);
                outcome?;
            }
            next += 1;
        }
        Ok(())
    }
}
