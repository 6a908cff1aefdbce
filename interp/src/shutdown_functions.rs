//! The functions that a script registers to be called when it has ended.

use howdah_value::heap::Charge;
use howdah_value::{Array, Result};

use crate::{Func, Target, Vm};

/// A request's shutdown functions, in the order of their registration.
#[derive(Default)]
pub struct ShutdownFunctions {
    calls: Vec<(Target, Array)>,
    charge: Charge,
}

impl ShutdownFunctions {
    pub fn add(&mut self, target: Target, arguments: Array) {
        self.calls.push((target, arguments));
        self.charge.set(self.calls.capacity() * size_of::<(Target, Array)>());
    }

    pub fn contains(&self, func: &Func) -> bool {
        self.position(func).is_some()
    }

    /// Removes the first registration of a function, if it has one.
    pub fn remove(&mut self, func: &Func) {
        if let Some(index) = self.position(func) {
            self.calls.remove(index);
        }
    }

    fn position(&self, func: &Func) -> Option<usize> {
        self.calls.iter().position(|(target, _)| std::ptr::eq(target.func, func))
    }
}

impl Vm {
    pub(crate) fn call_shutdown_functions(&mut self) -> Result {
        // They stay listed, since PHP keeps what they hold alive until destructors have run.
        let mut next = 0;
        while let Some((target, arguments)) = self.request.shutdown_functions.calls.get(next).cloned() {
            self.at_top_level(|vm| vm.call_target_with_array(&target, &arguments).map(drop))?;
            next += 1;
        }
        Ok(())
    }
}
