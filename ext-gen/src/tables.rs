//! Writes the code that tells the host where each of a crate's natives is.

use std::collections::BTreeMap;

use crate::emit::{constant_thunk_name, thunk_name};
use crate::model::Module;
use crate::{Backend, Error, direct};

/// The paths of generated items, sorted by PHP name.
#[derive(Default)]
struct Table<'a>(BTreeMap<&'a str, String>);

impl<'a> Table<'a> {
    fn add(&mut self, module: &Module<'_>, line: u32, key: &'a str, item: &str) -> Result<(), Error> {
        let earlier = self.0.insert(key, format!("{}::declared::{item}", module.file.module_path()));
        earlier.map_or(Ok(()), |_| Err(module.file.error(line, format!("{key} is declared twice"))))
    }

    fn lines(&self, line: impl Fn(&str, &str) -> String) -> String {
        self.0.iter().map(|(key, path)| line(key, path) + "\n").collect()
    }
}

#[derive(Default)]
struct Tables<'a> {
    functions: Table<'a>,
    /// Whole expressions, where the other tables have paths.
    direct_entries: Table<'a>,
    constants: Table<'a>,
    states: Table<'a>,
}

/// The code for a crate's root.
pub(crate) fn root(modules: &[Module<'_>], backend: Backend) -> Result<String, Error> {
    let mut tables = Tables::default();
    for module in modules {
        for (index, function) in module.functions.iter().enumerate() {
            tables.functions.add(module, function.line, &function.key, &thunk_name(index, function))?;
            if direct::has_entry(function, backend) {
                let entry = direct::entry(function, backend, &tables.functions.0[function.key.as_str()]);
                tables.direct_entries.0.insert(&function.key, entry);
            }
        }
        for constant in &module.constants {
            tables.constants.add(module, constant.line, &constant.key, &constant_thunk_name(&constant.method))?;
        }
        for (index, state) in module.states.iter().enumerate() {
            tables.states.add(module, state.line, &state.class, &format!("STATE_{index}"))?;
        }
    }
    Ok(match backend {
        Backend::Linked => tables.as_static(),
        Backend::Loadable => tables.as_registration(),
    })
}

impl Tables<'_> {
    fn as_static(&self) -> String {
        format!(
            "/// The Rust side of this crate's declarations.
pub static EXTENSION: {api}::Extension = {api}::Extension {{
functions: &[\n{functions}],
direct_entries: &[\n{direct_entries}],
constants: &[\n{constants}],
states: &[\n{states}],
}};
",
            api = Backend::Linked.api_path(),
            functions = self.functions.lines(|key, thunk| format!("({key:?}, &{thunk}),")),
            direct_entries = self.direct_entries.lines(|key, entry| format!("({key:?}, {entry}),")),
            constants = self.constants.lines(|key, thunk| format!("({key:?}, &{thunk}),")),
            states = self.states.lines(|key, state| format!("({key:?}, {state}),")),
        )
    }

    fn as_registration(&self) -> String {
        let add =
            |kind, key: &str, thunk: &str| format!("registry.add_{kind}({key:?}, ::howdah_ext_api::native!({thunk}));");
        format!(
            "#[allow(unused_variables)]\nfn register(registry: &mut Registry) {{\n{}{}{}{}}}\n",
            self.functions.lines(|key, thunk| add("function", key, thunk)),
            self.direct_entries.lines(|key, entry| format!("registry.add_direct({key:?}, {entry});")),
            self.constants.lines(|key, thunk| add("constant", key, &format!("(|cx, _, _| {thunk}(cx))"))),
            self.states.lines(|key, state| format!("registry.add_state({key:?}, {state});")),
        )
    }
}
