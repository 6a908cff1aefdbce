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
    /// The request's input as it came, whatever the script does to the superglobals.
    inputs: [Array; 4],
}

/// A part of a web request's input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Query,
    Form,
    Cookies,
    Files,
}

impl Input {
    const ALL: [Self; 4] = [Self::Query, Self::Form, Self::Cookies, Self::Files];

    fn superglobal(self) -> Str {
        Str::intern(["_GET", "_POST", "_COOKIE", "_FILES"][self as usize].as_bytes())
    }

    /// The part that a letter of `request_order` stands for.
    fn of_letter(letter: &u8) -> Option<Self> {
        b"GPC".iter().position(|own| own.eq_ignore_ascii_case(letter)).map(|index| Self::ALL[index])
    }
}

/// What stands for the script's name when it is no file.
pub(crate) const STANDARD_INPUT_NAME: &[u8] = b"Standard input code";

fn environment() -> Array {
    let mut variables = Array::new();
    std::env::vars_os().for_each(|(name, value)| variables.set(name.as_bytes(), Str::new(value.as_bytes())));
    variables
}

/// Adds a later input to an earlier one. Arrays that both have are merged too.
fn merge(merged: &mut Array, later: &Array) {
    for (key, value) in later {
        match (merged.get_mut(key).and_then(Value::as_array_mut), value.as_array()) {
            (Some(inner), Some(later)) => merge(inner, later),
            _ => merged.set(key, value.clone()),
        }
    }
}

impl Invocation {
    fn name(&self) -> Str {
        if self.file.is_empty() { Str::intern(STANDARD_INPUT_NAME) } else { self.file.clone() }
    }

    fn add_script_variables(&self, variables: &mut Array) {
        variables.set("PHP_SELF", self.name());
        variables.set("SCRIPT_NAME", self.name());
        variables.set("SCRIPT_FILENAME", &self.file);
        variables.set("PATH_TRANSLATED", &self.file);
        variables.set("DOCUMENT_ROOT", Str::empty());
        self.add_time(variables);
        variables.set("argv", &self.arguments);
        variables.set("argc", self.arguments.len() as i64);
    }

    fn add_time(&self, variables: &mut Array) {
        variables.set("REQUEST_TIME_FLOAT", self.start.as_micros() as f64 / 1e6);
        variables.set("REQUEST_TIME", self.start.as_secs() as i64);
    }
}

impl Vm {
    /// How long the request has been running.
    pub fn request_age(&self) -> Duration {
        (UNIX_EPOCH + self.request.invocation.start).elapsed().unwrap_or_default()
    }

    /// Sets the globals that exist before a script mentions them.
    pub(crate) fn bind_initial_globals(&mut self, script: &Script) {
        if !self.has_gateway() {
            self.bind_arguments(script);
        }
        self.start_inputs();
    }

    fn start_inputs(&mut self) {
        self.request.invocation.start = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Input::ALL.into_iter().for_each(|input| self.set_input(input, Array::new()));
    }

    /// Drops every superglobal that belongs to one web request.
    pub(crate) fn reset_superglobals(&mut self) {
        const LAZY: [&[u8]; 3] = [b"_SERVER", b"_REQUEST", b"_SESSION"];
        let names = LAZY.map(Str::intern);
        // While they count as built, unsetting them does not build them.
        self.request.invocation.built.extend(names.iter().cloned());
        names.iter().for_each(|name| self.unset_variable(None, name));
        self.request.invocation.built.retain(|name| !names.contains(name));
        self.start_inputs();
    }

    /// Binds a part of the input to its superglobal.
    pub fn set_input(&mut self, input: Input, variables: Array) {
        self.request.invocation.inputs[input as usize] = variables.clone();
        self.bind_variable(None, &input.superglobal(), variables.into());
    }

    /// A part of the input as it came.
    pub fn input(&self, input: Input) -> &Array {
        &self.request.invocation.inputs[input as usize]
    }

    /// `$_SERVER` as it starts.
    pub fn server_variables(&self) -> Array {
        let mut variables = self.gateway.as_ref().map_or_else(environment, |gateway| gateway.server_variables());
        match self.gateway {
            Some(_) => self.request.invocation.add_time(&mut variables),
            None => self.request.invocation.add_script_variables(&mut variables),
        }
        variables
    }

    /// `$_REQUEST` as it starts.
    fn merged_inputs(&self) -> Array {
        let order = self.current_setting("request_order").filter(|order| !order.is_empty());
        let order = order.or_else(|| self.current_setting("variables_order")).unwrap_or_default();
        let mut merged = Array::new();
        order.iter().filter_map(Input::of_letter).for_each(|input| merge(&mut merged, self.input(input)));
        merged
    }

    fn bind_arguments(&mut self, script: &Script) {
        let invocation = &mut self.request.invocation;
        if let Source::File(path) = &script.source {
            invocation.file = Str::new(path.as_os_str().as_bytes());
        }
        let rest = script.arguments.iter().map(|argument| Str::new(argument.as_bytes()));
        let arguments: Array = [invocation.name()].into_iter().chain(rest).collect();
        invocation.arguments = arguments.clone();
        let count = Value::int(arguments.len() as i64);
        self.bind_variable(None, &Str::intern(b"argv"), arguments.into());
        self.bind_variable(None, &Str::intern(b"argc"), count);
    }

    /// The first value of a superglobal that is built only when it is used.
    pub fn superglobal(&mut self, name: &Str) -> Option<Value> {
        let is_enabled =
            |letter| self.current_setting("variables_order").is_some_and(|order| order.to_lower().contains(&letter));
        let variables = match name.as_bytes() {
            _ if self.request.invocation.built.contains(name) => return None,
            b"_SERVER" if is_enabled(b's') => self.server_variables(),
            b"_ENV" if is_enabled(b'e') => environment(),
            b"_SERVER" | b"_ENV" => Array::new(),
            b"_REQUEST" => self.merged_inputs(),
            _ => return None,
        };
        self.request.invocation.built.push(name.clone());
        Some(variables.into())
    }
}
