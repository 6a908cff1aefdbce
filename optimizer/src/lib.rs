#![doc = include_str!("../README.md")]

mod answer;
mod question;
mod sandbox;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use howdah_bytecode::Unit;
use howdah_compiler::optimizer::{Call, CallOptimizer, Replacement};
use howdah_compiler::{CompileError, Options, compile_optimized};
use howdah_interp::{Library, OptimizerSource};
use parking_lot::Mutex;

type Verdict = Result<Option<Replacement>, Vec<u8>>;

/// The optimizers of a machine's extensions.
pub struct Optimizers {
    sources: Vec<OptimizerSource>,
    fingerprint: u64,
    /// By question.
    verdicts: Mutex<HashMap<String, Verdict>>,
}

impl Optimizers {
    pub fn of(libraries: &[Box<dyn Library>]) -> Self {
        let sources: Vec<_> = libraries.iter().flat_map(|library| library.optimizers()).collect();
        let mut hasher = DefaultHasher::new();
        sources.hash(&mut hasher);
        Self { sources, fingerprint: hasher.finish(), verdicts: Mutex::default() }
    }

    /// Changes whenever the optimizers do. A cache of units must have it in its keys.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn compile(&self, source: &[u8], options: &Options) -> Result<Unit, CompileError> {
        compile_optimized(source, options, (!self.sources.is_empty()).then_some(self))
    }

    fn find(&self, function: &[u8]) -> Option<&OptimizerSource> {
        self.sources.iter().find(|source| source.class.name.as_bytes() == function)
    }
}

impl CallOptimizer for Optimizers {
    fn intercepts(&self, function: &[u8]) -> bool {
        self.find(function).is_some()
    }

    fn optimize(&self, call: &Call) -> Verdict {
        let Some(optimizer) = self.find(&call.function) else { return Ok(None) };
        let mut verdicts = self.verdicts.lock();
        let verdict = verdicts.entry(question::write(call)).or_insert_with_key(|question| {
            let verdict =
                sandbox::ask(optimizer.class, question).and_then(|answer| answer::read(&answer, &optimizer.entries));
            verdict.unwrap_or_else(|fault| Err(format!("The optimizer {} {fault}", optimizer.class.file).into()))
        });
        verdict.clone()
    }
}
