//! The embedder's Rust functions, as a library of builtins.

use std::collections::HashMap;

use howdah_bytecode::{ParamFlags, Unit};
use howdah_compiler::{Options, SourceKind};
use howdah_ext_api::linked::{Context, Extension, Kind, NativeFn, Value};
use howdah_interp::{Builtin, Library};

use crate::{Data, Error};

const EXTENSION_NAME: &str = "host";

/// The body of a function. An error is the message of an `Exception`.
pub(crate) type Body = Box<dyn Fn(&[Data]) -> Result<Data, String> + Sync>;

/// By name, in lower case.
#[derive(Default)]
pub(crate) struct Functions(HashMap<Vec<u8>, (Unit, &'static Extension)>);

/// The unit of a declaration, and the name of its function.
fn compile(declaration: &str) -> Result<(Unit, String), String> {
    let source = format!("<?php #[Native] {declaration} {{}}");
    let unit =
        howdah_compiler::compile(source.as_bytes(), &Options { kind: SourceKind::Builtin, ..Options::default() });
    let unit = unit.map_err(|error| String::from_utf8_lossy(&error.message).into_owned())?;
    let &[id] = &unit.hoisted_functions[..] else { return Err("it must declare one function".into()) };
    let function = &unit.functions[id.0 as usize];
    if function.params.iter().any(|param| param.flags.contains(ParamFlags::BY_REFERENCE)) {
        return Err("a Rust function cannot take a reference".into());
    }
    let name = String::from_utf8_lossy(&function.name).into_owned();
    Ok((unit, name))
}

impl Functions {
    /// Like a builtin's, the body is kept for the life of the process.
    pub(crate) fn add(&mut self, declaration: &str, body: Body, others: &dyn Library) -> Result<(), Error> {
        let refusal = |problem| Error::Declaration { declaration: declaration.into(), problem };
        let (unit, name) = compile(declaration).map_err(refusal)?;
        let key = name.to_ascii_lowercase().into_bytes();
        if self.contains(Kind::Function, &key) || others.contains(Kind::Function, &key) {
            return Err(refusal(format!("{name}() exists already")));
        }
        let native: NativeFn = Box::leak(Box::new(move |cx: &mut Context, _: &Value, arguments: &[Value]| {
            let arguments = arguments.iter().map(|argument| Data::of(cx, argument)).collect::<Result<Vec<_>, _>>()?;
            body(&arguments).map(|result| result.to_value()).map_err(|message| cx.error("Exception", message))
        }));
        let functions = vec![(&*name.leak(), native)].leak();
        let natives = Extension { functions, direct_entries: &[], constants: &[], states: &[] };
        self.0.insert(key, (unit, Box::leak(Box::new(natives))));
        Ok(())
    }
}

impl Library for Functions {
    fn find(&self, kind: Kind, name: &[u8]) -> Option<Builtin> {
        let (unit, natives) = self.0.get(name).filter(|_| kind == Kind::Function)?;
        Some(Builtin { unit: unit.clone(), natives, extension_name: EXTENSION_NAME })
    }

    fn contains(&self, kind: Kind, name: &[u8]) -> bool {
        kind == Kind::Function && self.0.contains_key(name)
    }

    fn names(&self, kind: Kind) -> Vec<&[u8]> {
        self.0.keys().filter(|_| kind == Kind::Function).map(Vec::as_slice).collect()
    }

    fn extension_names(&self) -> Vec<&str> {
        vec![EXTENSION_NAME]
    }
}
