//! Counting and observing code, and handing what is hot to a compiler.

use howdah_bytecode::Op;

use crate::at::At;
use crate::{Code, Entry, Func, Status, Vm};

/// Makes machine code.
pub trait Jit {}

#[derive(Default)]
pub struct Profile {}

#[derive(Default)]
pub(crate) struct Tiering {}

impl Vm {
    pub fn set_jit(&mut self, jit: Box<dyn Jit>) {
        self.jit = Some(jit);
    }

    pub(crate) fn jit_request_ended(&mut self) {}

    pub(crate) fn start_counting(&mut self, _func: &'static Func, _code: &'static Code) {}

    pub(crate) fn observe(&mut self, at: At) -> Result<Op, Entry> {
        Ok(at.instruction().op)
    }

    pub(crate) fn continue_at(&mut self, at: At) -> Status {
        at.make_current(self);
        Status::Exit
    }
}
