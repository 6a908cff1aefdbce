//! Reads an optimizer's answer, and checks it against the declaration of the entry that it names.

use howdah_bytecode::Constant::{self, Bool, Int, List};
use howdah_bytecode::{Function, FunctionFlags, ParamFlags, TypeMask};
use howdah_compiler::optimizer::{Passed, Replacement};
use howdah_interp::Record;

use crate::Verdict;

/// The outer error is the optimizer's own fault, and goes on from its name.
pub(crate) fn read(answer: &[Constant], entries: &[Record]) -> Result<Verdict, String> {
    let [Constant::String(kind), rest @ ..] = answer else { return Err(MALFORMED.into()) };
    Ok(match (&**kind, rest) {
        (b"decline", []) => Ok(None),
        (b"refuse", [Constant::String(message)]) => Err(message.to_vec()),
        (b"fail", [Constant::String(message)]) => return Err(format!("failed: {}", String::from_utf8_lossy(message))),
        (b"constant", [value]) => Ok(Some(Replacement::Constant(value.clone()))),
        (b"native", [Constant::String(result), Constant::String(name), List(arguments)]) => {
            let name = String::from_utf8_lossy(name);
            Ok(Some(native(&name, result, arguments, entries).map_err(|problem| format!("calls {name}(), {problem}"))?))
        }
        _ => return Err(MALFORMED.into()),
    })
}

const MALFORMED: &str = "gave a malformed answer";

fn native(name: &str, result: &[u8], arguments: &[Constant], entries: &[Record]) -> Result<Replacement, String> {
    let record = entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
    let unit = record.ok_or("which its extension does not declare")?.compile().map_err(|error| error.to_string())?;
    let entry = unit.functions.iter().find(|function| function.flags.contains(FunctionFlags::NATIVE));
    let entry = entry.ok_or("which is not native")?;
    let declared = entry.return_type.spelling();
    if declared != result {
        return Err(format!("which returns {}, not {}", declared.escape_ascii(), result.escape_ascii()));
    }
    if !(entry.required as usize..=entry.params.len()).contains(&arguments.len()) {
        return Err(format!("which does not take {} arguments", arguments.len()));
    }
    let arguments = arguments.iter().enumerate().map(|(index, argument)| passed(entry, index, argument));
    Ok(Replacement::Call { function: entry.name.to_vec(), arguments: arguments.collect::<Result<_, _>>()? })
}

/// A constant must fit its parameter as it is. Whatever the script wrote is coerced when the call runs, as ever.
fn passed(entry: &Function, index: usize, argument: &Constant) -> Result<Passed, String> {
    let param = &entry.params[index];
    let refuse = |problem| Err(format!("whose parameter ${} {problem}", param.name.escape_ascii()));
    let is_written = param.annotations.attributes.iter().any(|attribute| attribute.name.ends_with(b"Mutable"));
    let List(argument) = argument else { return Err(MALFORMED.into()) };
    match &argument[..] {
        _ if param.flags.intersects(ParamFlags::BY_REFERENCE | ParamFlags::PREFER_REFERENCE) => {
            refuse("is a reference")
        }
        [Int(_), Bool(false)] if is_written => refuse("is #[Mutable], and so needs one of mutableArguments()"),
        [Int(position), Bool(_)] => Ok(Passed::Argument(*position as usize)),
        [value] if !param.ty.is_declared() || param.ty.mask.intersects(accepting(value)) => {
            Ok(Passed::Constant(value.clone()))
        }
        _ => refuse("does not take that constant"),
    }
}

/// The types that take a value.
fn accepting(value: &Constant) -> TypeMask {
    TypeMask::MIXED
        | match value {
            Constant::Null => TypeMask::NULL,
            Bool(true) => TypeMask::TRUE,
            Bool(false) => TypeMask::FALSE,
            Int(_) => TypeMask::INT | TypeMask::FLOAT,
            Constant::Float(_) => TypeMask::FLOAT,
            Constant::String(_) => TypeMask::STRING,
            List(_) | Constant::Map(_) => TypeMask::ARRAY | TypeMask::ITERABLE,
        }
}
