//! What the compiler asks of those who intercept calls.

use howdah_bytecode::{Constant, Type};

/// Decides, at compile time, what the calls of some functions become.
pub trait CallOptimizer {
    /// Whether it wants to see the calls of a function, whose full name is in lower case.
    fn intercepts(&self, function: &[u8]) -> bool;

    /// What to compile in place of a call, if anything. An error is a message for the call's line.
    fn optimize(&self, call: &Call) -> Result<Option<Replacement>, Vec<u8>>;
}

/// A call whose arguments are all positional.
#[derive(Debug)]
pub struct Call {
    /// As for [`CallOptimizer::intercepts`].
    pub function: Vec<u8>,
    pub arguments: Vec<Known>,
    /// The declared type of the place that takes the result. It is empty if the compiler knows of none.
    pub destination: Type,
}

/// What the compiler knows of an argument.
#[derive(Debug)]
pub struct Known {
    /// As a declaration spells it.
    pub type_name: Option<&'static str>,
    pub value: Option<Constant>,
}

/// What a call becomes. Its arguments are evaluated all the same, once each and in order.
#[derive(Clone, Debug)]
pub enum Replacement {
    Constant(Constant),
    /// A call of another function, which takes nothing by reference.
    Call {
        function: Vec<u8>,
        arguments: Vec<Passed>,
    },
}

/// An argument of a [`Replacement::Call`].
#[derive(Clone, Debug)]
pub enum Passed {
    /// The original argument at a position. Positions must rise.
    Argument(usize),
    Constant(Constant),
}
