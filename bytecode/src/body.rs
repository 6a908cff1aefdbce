//! A function's code and the tables that its instructions index.

use crate::{Bytes, HEADER_REGISTERS, Instruction};

/// The executable part of a function.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub code: Vec<Instruction>,
    /// The source line of each instruction. A call has the line that PHP shows in traces.
    pub lines: Vec<u32>,
    /// The statements that have code, inner ones first. Empty if a store has dropped them.
    pub ranges: Vec<SourceRange>,
    pub constants: Vec<Constant>,
    /// Variable names without `$`: the parameters, then a closure's captures, then the rest.
    ///
    /// Locals that the machine keeps for itself have the empty name. A closure has one right after its captures, which
    /// holds the closure. A function with [`crate::FunctionFlags::READS_ARGUMENTS`] and no variadic parameter has one last of all,
    /// which holds the surplus arguments.
    pub locals: Vec<Bytes>,
    /// The frame's size in registers: header, locals and temporaries.
    pub registers: u32,
    /// Innermost first: the unwinder takes them in order.
    pub handlers: Vec<Handler>,
    pub jump_tables: Vec<JumpTable>,
    /// The names of the static variables.
    pub statics: Vec<Bytes>,
}

impl Body {
    /// The register number of the first temporary.
    pub fn first_temp(&self) -> u32 {
        HEADER_REGISTERS + self.locals.len() as u32
    }
}

/// The instructions that a statement became, and its bytes in the source. Each is a start and an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceRange {
    pub code: (u32, u32),
    pub source: (u32, u32),
}

/// A value known at compile time.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Bytes),
    /// An array with the keys 0, 1, 2 and so on.
    List(Vec<Constant>),
    /// An array with distinct keys, each an `Int` or a non-numeric `String`.
    Map(Vec<(Constant, Constant)>),
}

/// What happens when an exception leaves the instructions in `start..end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub start: u32,
    pub end: u32,
    pub kind: HandlerKind,
    /// Where `Catch` and `Finally` go. The temporaries live there are those below `register`, and the handler's own.
    pub target: u32,
    pub register: u32,
}

/// The kinds of [`Handler`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandlerKind {
    /// Puts the exception in the register. The target tests it with `InstanceOf`.
    Catch,
    /// Sets the `finally` block's two temporaries, which start at the register.
    Finally,
    /// Covers a `finally` block itself, less its `EndFinally`: a pending exception becomes the new one's previous.
    InFinally,
    /// Covers the operand of `@`: restores the error level saved in the register.
    Silence,
}

/// The distinct cases of a `switch` or `match`, each with its target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JumpTable {
    Ints(Vec<(i64, u32)>),
    /// For a `switch`, none is numeric.
    Strings(Vec<(Bytes, u32)>),
}

impl JumpTable {
    pub fn targets(&self) -> Vec<u32> {
        match self {
            Self::Ints(cases) => cases.iter().map(|case| case.1).collect(),
            Self::Strings(cases) => cases.iter().map(|case| case.1).collect(),
        }
    }
}
