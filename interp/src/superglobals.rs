//! `$argv`, `$_SERVER` and the other variables that a script starts with.

use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use howdah_value::{Array, Str, Value};

use crate::{Script, Source, Vm};

/// How the script was started.
#[derive(Default)]
pub(crate) struct Invocation {
    /// The script's file as it was named. Empty if it is none.
    file: Str,
    /// `$argv`.
    arguments: Array,
    start: Duration,
    /// The superglobals that have been built. One that is unset stays so.
    built: Vec<Str>,
}

/// What stands for the script's name when it is no file.
pub(crate) const STANDARD_INPUT_NAME: &[u8] = b"Standard input code";

fn environment() -> Array {
    let mut variables = Array::new();
    std::env::vars_os().for_each(|(name, value)| variables.set(name.as_bytes(), Str::new(value.as_bytes())));
    variables
}

impl Invocation {
    fn name(&self) -> Str {
        if self.file.is_empty() { Str::intern(STANDARD_INPUT_NAME) } else { self.file.clone() }
    }

    fn server_variables(&self, mut variables: Array) -> Array {
        variables.set("PHP_SELF", self.name());
        variables.set("SCRIPT_NAME", self.name());
        variables.set("SCRIPT_FILENAME", &self.file);
        variables.set("PATH_TRANSLATED", &self.file);
        variables.set("DOCUMENT_ROOT", Str::empty());
        variables.set("REQUEST_TIME_FLOAT", self.start.as_micros() as f64 / 1e6);
        variables.set("REQUEST_TIME", self.start.as_secs() as i64);
        variables.set("argv", &self.arguments);
        variables.set("argc", self.arguments.len() as i64);
        variables
    }
}

impl Vm {
    /// How long the request has been running.
    pub fn request_age(&self) -> Duration {
        (UNIX_EPOCH + self.request.invocation.start).elapsed().unwrap_or_default()
    }

    /// Sets the globals that exist before a script mentions them.
    pub(crate) fn bind_initial_globals(&mut self, script: &Script) {
        let invocation = &mut self.request.invocation;
        if let Source::File(path) = &script.source {
            invocation.file = Str::new(path.as_os_str().as_bytes());
        }
        invocation.start = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let rest = script.arguments.iter().map(|argument| Str::new(argument.as_bytes()));
        let arguments: Array = [invocation.name()].into_iter().chain(rest).collect();
        invocation.arguments = arguments.clone();
        let count = Value::int(arguments.len() as i64);
        self.bind_variable(None, &Str::intern(b"argv"), arguments.into());
        self.bind_variable(None, &Str::intern(b"argc"), count);
        for name in ["_GET", "_POST", "_COOKIE", "_FILES"] {
            self.bind_variable(None, &Str::intern(name.as_bytes()), Array::new().into());
        }
    }

    /// The first value of a superglobal that is built only when it is used.
    pub fn superglobal(&mut self, name: &Str) -> Option<Value> {
        let is_enabled =
            |letter| self.current_setting("variables_order").is_some_and(|order| order.to_lower().contains(&letter));
        let variables = match name.as_bytes() {
            _ if self.request.invocation.built.contains(name) => return None,
            b"_SERVER" if is_enabled(b's') => self.request.invocation.server_variables(environment()),
            b"_ENV" if is_enabled(b'e') => environment(),
            b"_SERVER" | b"_ENV" | b"_REQUEST" => Array::new(),
            _ => return None,
        };
        self.request.invocation.built.push(name.clone());
        Some(variables.into())
    }
}
