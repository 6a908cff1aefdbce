//! Work that must wait until PHP code may run.

use howdah_value::{Result, heap};

use super::Context;

type Work = dyn FnOnce(&mut Context) -> Result;

/// What a `Drop` leaves for the machine to do at the end of the current instruction. After a fatal error it is dropped.
pub struct Errand(Box<Work>);

impl Errand {
    pub fn new(work: impl FnOnce(&mut Context) -> Result + 'static) -> Self {
        Self(Box::new(work))
    }

    pub fn schedule(self) {
        heap::add_errand(Box::new(self));
    }

    /// For the host: the oldest that is scheduled.
    pub fn take() -> Option<Self> {
        heap::take_errand()?.downcast().ok().map(|errand| *errand)
    }

    pub fn run(self, cx: &mut Context) -> Result {
        self.0(cx)
    }
}
