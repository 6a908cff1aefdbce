//! What a request runs, and the machine's entry points.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use crate::Vm;

/// Where a script's code comes from.
#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    /// Code without an opening tag, as `-r` takes it.
    Code(Vec<u8>),
    /// A whole file's text, read from descriptor 0.
    StandardInput,
}

/// One request's program and surroundings.
pub struct Script {
    pub source: Source,
    /// What follows the script's own name in `$argv`.
    pub arguments: Vec<OsString>,
    /// Takes the output in place of descriptor 1.
    pub output: Option<Box<dyn Write>>,
    /// The process ends after this request, so its memory need not be freed. The machine must not run again.
    pub is_last: bool,
}

impl Script {
    /// A script with no arguments that writes to descriptor 1.
    pub fn new(source: Source) -> Self {
        Self { source, arguments: Vec::new(), output: None, is_last: false }
    }
}

impl Vm {
    /// Gives an ini setting the value that each request starts with. The value is final: no ini syntax is left in it.
    pub fn configure(&mut self, name: &str, value: &[u8]) {
        self.configuration.set(name, value);
    }

    /// Runs a script as one request, and returns its exit status.
    pub fn run(&mut self, script: Script) -> i32 {
        self.serve(script, Self::run_source)
    }

    /// Runs `work` as one request, in place of the script's source. It must keep no value past that.
    pub fn drive(&mut self, script: Script, work: impl FnOnce(&mut Self) -> howdah_value::Result) -> i32 {
        self.serve(script, |vm, _| work(vm))
    }

    /// Compiles a script without running it, reports as `php -l` does, and returns the exit status.
    pub fn lint(&mut self, script: Script) -> i32 {
        self.serve(script, Self::lint_source)
    }
}
