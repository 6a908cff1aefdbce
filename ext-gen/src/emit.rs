//! Writes the traits and thunks for one file.

use std::collections::BTreeMap;

use heck::ToSnakeCase;

use crate::model::{Function, Module, Receiver};
use crate::signature::{Output, Passing, Shape};
use crate::{Backend, c, direct};

impl Backend {
    pub(crate) fn api_path(self) -> &'static str {
        match self {
            Self::Linked => "::howdah_ext_api::linked",
            Self::Loadable => "::howdah_ext_api::loadable",
        }
    }

    /// What tells the host how to make an instance's state.
    fn state_type(self) -> &'static str {
        match self {
            Self::Linked => "&api::NativeType = api::NativeType",
            Self::Loadable => "api::thunk::StateConstructor = api::thunk::StateConstructor",
        }
    }
}

fn join(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}

/// The code for one file. It has a module to itself, so that its imports meet none of its parent's.
pub(crate) fn module(module: &Module<'_>, backend: Backend) -> String {
    let traits = traits(module);
    // A class's trait stays within its module, so that the state in its signatures may be private.
    let (private, shared): (Vec<&str>, Vec<&str>) = traits.keys().partition(|name| name.ends_with("Methods"));
    let traits = traits.iter().map(|(name, methods)| {
        format!("pub({}) trait {name} {{\n{methods}}}\n", if private.contains(name) { "super" } else { "crate" })
    });
    let thunks = module.functions.iter().enumerate().map(|(index, function)| thunk(index, function, backend));
    let constants = module.constants.iter().map(|constant| {
        let method = &constant.method;
        let signature = format!("fn {}(cx: &mut api::Context) -> api::Result<api::Value>", constant_thunk_name(method));
        format!("pub(crate) {signature} {{ <Natives as Constants>::{method}(cx) }}\n")
    });
    let states = module.states.iter().enumerate().map(|(index, state)| {
        format!("pub(crate) const STATE_{index}: {}::of::<{}>();\n", backend.state_type(), state.rust_type)
    });
    format!(
        "/// Implements the native declarations of `{stem}.php`.
#[allow(dead_code)]
pub(crate) struct Natives;

#[allow(unused_imports)]
pub(crate) use declared::{{{shared}}};
#[allow(unused_imports)]
use declared::{{{private}}};

#[allow(unused, private_interfaces, irrefutable_let_patterns, clippy::all)]
pub(crate) mod declared {{
use super::*;
use {api} as api;

{items}}}
",
        shared = shared.join(", "),
        private = private.join(", "),
        stem = module.file.stem(),
        api = backend.api_path(),
        items = join(traits.chain(thunks).chain(constants).chain(states), "\n"),
    )
}

/// Each trait's methods.
fn traits<'a>(module: &'a Module<'_>) -> BTreeMap<&'a str, String> {
    let mut traits = BTreeMap::<_, String>::new();
    for function in module.functions.iter().filter(|function| function.alias.is_none()) {
        traits.entry(function.body.trait_name.as_str()).or_default().push_str(&trait_method(function));
    }
    for constant in &module.constants {
        let method = format!("    fn {}(cx: &mut api::Context) -> api::Result<api::Value>;\n", constant.method);
        traits.entry("Constants").or_default().push_str(&method);
    }
    traits
}

fn trait_method(Function { body, signature, c_symbol, .. }: &Function) -> String {
    let this = match &body.receiver {
        None => String::new(),
        Some(Receiver::Class(state)) => format!(", class: &::std::cell::RefCell<{state}>"),
        Some(Receiver::Object) => ", this: &api::Object".into(),
        Some(Receiver::State(state)) => format!(", this: api::This<'_, {state}>"),
    };
    let parameters = signature.parameters.iter().map(|each| format!(", {}: {}", each.name, each.passing.rust_type()));
    let (parameters, output) = (join(parameters, ""), signature.output.rust_type());
    let provided = c_symbol.as_ref().map_or(";".into(), |symbol| format!(" {{ Ok({}) }}", c::call(symbol, signature)));
    format!("    fn {}(cx: &mut api::Context{this}{parameters}) -> api::Result<{output}>{provided}\n", body.method)
}

/// The number keeps it unique, and the rest makes it legible in a profile.
pub(crate) fn thunk_name(index: usize, function: &Function) -> String {
    format!("thunk{index}_{}", function.key.to_snake_case())
}

pub(crate) fn constant_thunk_name(method: &str) -> String {
    format!("constant_{}", method.trim_start_matches("r#"))
}

/// The function that the host calls: it takes the arguments out of their values and puts the result into one.
fn thunk(index: usize, function: &Function, backend: Backend) -> String {
    let Function { body, signature, .. } = function;
    let this = function.has_this.then(|| ("this".to_string(), Passing::OBJECT));
    let parameters = signature.parameters.iter().zip(1..).map(|(each, at)| (format!("a{at}"), each.passing));
    let pattern =
        parameters.clone().map(|(name, passing)| if passing == Passing::Variadic { name + " @ .." } else { name });
    let mut statements = format!("    let [{}] = arguments else {{ {MISMATCH} }};\n", join(pattern, ", "));
    let mut arguments = vec!["cx".to_string()];
    if let Some(Receiver::Class(state)) = &body.receiver {
        statements += &format!("    let class = cx.class_state::<{state}>();\n");
        arguments.push("&class".into());
    }
    for (position, (name, passing)) in (usize::from(!function.has_this)..).zip(this.into_iter().chain(parameters)) {
        let reader = match &body.receiver {
            Some(Receiver::State(_)) if arguments.len() == 1 => format!("{name}.as_object().and_then(api::This::of)"),
            _ => reader(&name, passing, position),
        };
        statements += &format!("    let Some({name}) = {reader} else {{ {MISMATCH} }};\n");
        arguments.push(lend(name, passing));
    }
    let convert = match signature.output {
        Output::True => "|()| api::Value::from(true)",
        Output::OrFalse(_) => "api::thunk::or_false",
        Output::Null | Output::Value(_) | Output::OrNull(_) => "api::Value::from",
    };
    let inline = if direct::has_entry(function, backend) { "#[inline(always)]\n" } else { "" };
    format!(
        "{inline}pub(crate) fn {}(cx: &mut api::Context, this: &api::Value, arguments: &[api::Value]) -> api::Result<api::Value> {{
{statements}    <Natives as {}>::{}({}).map({convert})\n}}\n",
        thunk_name(index, function),
        body.trait_name,
        body.method,
        arguments.join(", "),
    )
}

const MISMATCH: &str = "return Err(api::thunk::mismatch(cx))";

/// An expression that is `Some` of the argument if the host kept its side of the bargain.
fn reader(name: &str, passing: Passing, position: usize) -> String {
    match passing {
        Passing::Value { shape, is_nullable, is_omittable } => {
            let mut reader = match shape {
                Shape::Int => format!("{name}.as_int()"),
                Shape::Float => format!("{name}.as_float().or({name}.as_int().map(|int| int as f64))"),
                Shape::Bool => format!("{name}.as_bool()"),
                Shape::String => format!("{name}.as_str()"),
                Shape::Array => format!("{name}.as_array()"),
                Shape::Object => format!("{name}.as_object()"),
                Shape::Callable => format!("Some(cx.callable_argument({position}, {name}, {is_nullable})?)"),
                Shape::Any => format!("Some({name})"),
            };
            for (applies, test) in [(is_nullable, "is_null"), (is_omittable, "is_undef")] {
                if applies {
                    reader = format!("(if {name}.{test}() {{ Some(None) }} else {{ {reader}.map(Some) }})");
                }
            }
            reader
        }
        Passing::Reference => format!("{name}.as_reference()"),
        Passing::OptionalReference => format!("Some({name}.as_reference())"),
        Passing::Variadic => format!("Some({name})"),
    }
}

/// A callable is the one argument that the thunk owns.
fn lend(name: String, passing: Passing) -> String {
    match passing {
        Passing::Value { shape: Shape::Callable, is_nullable, is_omittable } => match (is_nullable, is_omittable) {
            (false, false) => format!("&{name}"),
            (true, true) => format!("{name}.as_ref().map(Option::as_ref)"),
            _ => format!("{name}.as_ref()"),
        },
        _ => name,
    }
}
