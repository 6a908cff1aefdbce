//! Facts about a whole unit, which a store keeps beside it for those who inspect it.

use crate::encoding::encode;
use crate::{Body, Constant, Op, Unit};

impl Unit {
    /// Whether the top-level code only declares things and returns a constant.
    pub fn only_declares(&self) -> bool {
        self.top_level().code.iter().all(|instruction| match instruction.op {
            Op::DeclareClass | Op::DeclareFunction => true,
            Op::DeclareConst | Op::Return => instruction.b.is_const() || instruction.b.is_none(),
            _ => false,
        })
    }

    /// The constant that the top-level code returns, if that is all that it does besides declaring things.
    pub fn main_return(&self) -> Option<&Constant> {
        let body = self.top_level();
        let value = body.code.iter().find(|instruction| instruction.op == Op::Return)?.b;
        (value.is_const() && self.only_declares()).then(|| &body.constants[value.index() as usize])
    }

    /// The first and last line of each function, encoded as in [`Unit::encode`].
    pub fn encode_line_ranges(&self) -> Vec<u8> {
        encode(&self.functions.iter().map(|function| function.lines).collect::<Vec<_>>())
    }

    /// Leaves line numbers as the only tie between the code and its source.
    pub fn drop_source_ranges(&mut self) {
        self.functions.iter_mut().for_each(|function| function.body.edit(|body| body.ranges = Vec::new()));
    }

    fn top_level(&self) -> &Body {
        self.functions[self.main.0 as usize].body.get()
    }
}

impl Constant {
    /// The constant, encoded as in [`Unit::encode`].
    pub fn encode(&self) -> Vec<u8> {
        encode(self)
    }
}
