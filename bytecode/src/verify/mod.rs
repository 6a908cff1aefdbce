//! Checks what the interpreter and the JIT take for granted, so that they need no checks of their own.

/// Returns a formatted complaint unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)*));
        }
    };
}

mod declarations;
mod structure;
mod temporaries;

pub(crate) use declarations::verify_declarations;

use crate::disassemble::InstructionText;
use crate::{Body, FunctionFlags, FunctionId, Unit};

/// A rule that a unit breaks, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid bytecode in {place}: {problem}")]
pub struct VerifyError {
    /// The declaration or instruction, as the disassembler shows it.
    pub place: String,
    pub problem: String,
}

/// The outcome of one check: what is wrong, if anything is.
type Check = Result<(), String>;

/// A problem in a body, with the index of the instruction that has it if one does.
type BodyCheck = Result<(), (Option<u32>, String)>;

/// What the checks of one body need from the rest of its unit.
#[derive(PartialEq)]
pub(crate) struct Outline {
    functions: Vec<Signature>,
    classes: usize,
}

#[derive(PartialEq)]
struct Signature {
    flags: FunctionFlags,
    params: usize,
    captures: usize,
}

impl Outline {
    pub fn of(unit: &Unit) -> Self {
        let functions = unit.functions.iter().map(|function| Signature {
            flags: function.flags,
            params: function.params.len(),
            captures: function.captures as usize,
        });
        Self { functions: functions.collect(), classes: unit.classes.len() }
    }
}

/// Checks a unit's declarations and all of its code.
pub fn verify(unit: &Unit) -> Result<(), VerifyError> {
    verify_declarations(unit)?;
    let outline = Outline::of(unit);
    for (id, function) in (0..).map(FunctionId).zip(&unit.functions) {
        let name = function.name.escape_ascii();
        let body = function.body.try_get();
        let body =
            body.map_err(|error| VerifyError { place: format!("function #{}", id.0), problem: error.to_string() });
        body.and_then(|body| verify_body(&outline, id, body))
            .map_err(|error| VerifyError { place: format!("\"{name}\", {}", error.place), ..error })?;
    }
    Ok(())
}

pub(crate) fn verify_body(outline: &Outline, function: FunctionId, body: &Body) -> Result<(), VerifyError> {
    let signature = &outline.functions[function.0 as usize];
    structure::check(outline, signature, body).and_then(|()| temporaries::check(body)).map_err(|(pc, problem)| {
        let instruction = pc.map(|pc| format!(" at {pc} `{}`", InstructionText(body, &body.code[pc as usize])));
        VerifyError { place: format!("function #{}{}", function.0, instruction.unwrap_or_default()), problem }
    })
}
