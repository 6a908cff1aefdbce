//! Describes a call in PHP.

use howdah_bytecode::Constant;
use howdah_compiler::optimizer::{Call, Known};

/// An expression that makes the `Howdah\Compiler\Call`.
pub(crate) fn write(call: &Call) -> String {
    let arguments = call.arguments.iter().enumerate().map(|(position, Known { type_name, value })| {
        let type_name = type_name.map_or("null".into(), |name| string(name.as_bytes()));
        let (is_constant, value) = (value.is_some(), literal(value.as_ref().unwrap_or(&Constant::Null)));
        format!("new Howdah\\Compiler\\Argument({position}, {type_name}, {is_constant}, {value})")
    });
    let destination = if call.destination.is_declared() { string(&call.destination.spelling()) } else { "null".into() };
    format!("new Howdah\\Compiler\\Call({}, {}, {destination})", string(&call.function), array(arguments))
}

fn literal(constant: &Constant) -> String {
    match constant {
        Constant::Int(i64::MIN) => "PHP_INT_MIN".into(),
        Constant::Float(float) if !float.is_finite() => float.to_string().to_uppercase(),
        Constant::String(bytes) => string(bytes),
        Constant::List(items) => array(items.iter().map(literal)),
        Constant::Map(entries) => {
            array(entries.iter().map(|(key, value)| format!("{} => {}", literal(key), literal(value))))
        }
        Constant::Null | Constant::Bool(_) | Constant::Int(_) | Constant::Float(_) => constant.to_string(),
    }
}

fn string(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.iter().map(|byte| format!("\\x{byte:02x}")).collect::<String>())
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}
