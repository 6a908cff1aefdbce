//! Functions whose bodies are written in C.

use crate::model::Module;
use crate::signature::{Output, Parameter, Shape, Signature};

pub(crate) const LIMITS: &str =
    "so it must be a function that takes int, float, bool or string, and returns int, float, bool or void";

/// A type, as C and as Rust spell it.
type Spellings = (&'static str, &'static str);

fn scalar(shape: Shape) -> Option<Spellings> {
    match shape {
        Shape::Int => Some(("int64_t", "i64")),
        Shape::Float => Some(("double", "f64")),
        Shape::Bool => Some(("bool", "bool")),
        _ => None,
    }
}

fn result(output: Output) -> Option<Spellings> {
    match output {
        Output::Null => Some(("void", "()")),
        Output::Value(shape) => scalar(shape),
        _ => None,
    }
}

/// The C parameters that stand for one of PHP's, each with the Rust expression that is passed for it.
fn parts(Parameter { name, passing, is_mutable }: &Parameter) -> Option<Vec<(Spellings, String)>> {
    let shape = passing.sole_shape()?;
    if shape != Shape::String {
        return Some(vec![(scalar(shape)?, name.clone())]);
    }
    let bytes = if *is_mutable {
        (("char *", "*mut u8"), format!("{name}.to_vec().as_mut_ptr()"))
    } else {
        (("const char *", "*const u8"), format!("{name}.as_ptr()"))
    };
    Some(vec![bytes, (("size_t", "usize"), format!("{name}.len()"))])
}

fn all_parts(signature: &Signature) -> impl Iterator<Item = (Spellings, String)> {
    signature.parameters.iter().filter_map(parts).flatten()
}

pub(crate) fn can_express(signature: &Signature) -> bool {
    result(signature.output).is_some() && signature.parameters.iter().all(|parameter| parts(parameter).is_some())
}

/// A Rust expression that calls the function.
pub(crate) fn call(symbol: &str, signature: &Signature) -> String {
    let (types, arguments): (Vec<_>, Vec<_>) = all_parts(signature).map(|((_, rust), passed)| (rust, passed)).unzip();
    let (_, result) = result(signature.output).unwrap_or_default();
    format!("::howdah_ext_api::c_function!({symbol:?}, ({}) -> {result}, {})", types.join(", "), arguments.join(", "))
}

/// The prototypes that each C source is compiled with, so that the C compiler refuses a definition that differs.
pub(crate) fn header(modules: &[Module<'_>]) -> String {
    let prototypes = modules.iter().flat_map(|module| &module.functions).filter_map(|function| {
        let (symbol, (result, _)) = (function.c_symbol.as_ref()?, result(function.signature.output)?);
        let types: Vec<_> = all_parts(&function.signature).map(|((c, _), _)| c).collect();
        Some(format!("{result} {symbol}({});\n", if types.is_empty() { "void".into() } else { types.join(", ") }))
    });
    let includes = ["stdbool", "stddef", "stdint"].map(|name| format!("#include <{name}.h>\n"));
    includes.into_iter().chain(prototypes).collect()
}
