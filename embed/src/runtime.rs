//! Setting a machine up, and giving it requests.

use howdah_interp::{Capture, CompilingLoader, Script, Source, Vm};
use howdah_stdlib::StandardLibrary;

use crate::functions::{Body, Functions};
use crate::{Data, Error, Request};

/// The settings and functions of a [`Runtime`].
#[must_use]
pub struct Builder {
    settings: Vec<(String, String)>,
    functions: Vec<(String, Body)>,
}

/// A PHP machine.
pub struct Runtime(Vm);

/// What came of a request.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome<T> {
    pub result: Result<T, Error>,
    /// All that was printed, by shutdown functions and destructors too.
    pub output: Vec<u8>,
}

impl Builder {
    /// Sets an ini setting for every request.
    pub fn setting(mut self, name: &str, value: impl ToString) -> Self {
        self.settings.push((name.into(), value.to_string()));
        self
    }

    /// Limits the bytes that one request's values may take. The default is 128 MiB.
    pub fn memory_limit(self, bytes: usize) -> Self {
        self.setting("memory_limit", bytes)
    }

    /// Limits one request's processor time. The default is no limit.
    pub fn time_limit(self, seconds: u32) -> Self {
        self.setting("max_execution_time", seconds)
    }

    /// Adds a function, declared in PHP without a body: `function twice(int $n = 1): int`.
    ///
    /// `body` gets the arguments checked, coerced and with their defaults. Its error becomes an `Exception`'s message.
    pub fn function(
        mut self,
        declaration: &str,
        body: impl Fn(&[Data]) -> Result<Data, String> + Sync + 'static,
    ) -> Self {
        self.functions.push((declaration.into(), Box::new(body)));
        self
    }

    /// Fails if a function's declaration is wrong, or its name is taken.
    pub fn build(self) -> Result<Runtime, Error> {
        let mut functions = Functions::default();
        self.functions
            .into_iter()
            .try_for_each(|(declaration, body)| functions.add(&declaration, body, &StandardLibrary))?;
        let mut vm = Vm::new(vec![Box::new(StandardLibrary), Box::new(functions)], Box::new(CompilingLoader));
        #[cfg(feature = "jit")]
        vm.set_jit(Box::new(howdah_jit::Jit::new(howdah_jit::Options::default())));
        self.settings.iter().for_each(|(name, value)| vm.configure(name, value.as_bytes()));
        Ok(Runtime(vm))
    }
}

impl Runtime {
    pub fn builder() -> Builder {
        // Errors reach the embedder as values, and an overrun limit must never end its process.
        let builder = Builder { settings: Vec::new(), functions: Vec::new() };
        builder.setting("display_errors", 0).setting("log_errors", 0).setting("hard_timeout", 0)
    }

    /// Runs `work` in a fresh request, and then that request's shutdown functions and destructors.
    pub fn request<T>(&mut self, work: impl FnOnce(&mut Request<'_>) -> Result<T, Error>) -> Outcome<T> {
        let (output, mut result) = (Capture::default(), Err(Error::Fatal("the request could not start".into())));
        let script = Script { output: Some(Box::new(output.clone())), ..Script::new(Source::Code(Vec::new())) };
        self.0.drive(script, |vm| {
            let mut request = Request::new(vm);
            result = work(&mut request);
            request.finish()
        });
        Outcome { result, output: output.take() }
    }
}
