//! Where units come from.

use std::fs::Metadata;
use std::path::Path;

use howdah_bytecode::Unit;
use howdah_compiler::{CompileError, Options};

/// Why there is no unit.
#[derive(Debug)]
pub enum LoadFailure {
    Read(std::io::Error),
    Compile(CompileError),
}

/// Turns source into units, perhaps through a cache. The machine keeps what it gets, and asks again only if a file changes.
pub trait UnitLoader {
    /// The unit for a file. The path is canonical, and the metadata fresh.
    fn load_file(&mut self, path: &Path, _metadata: &Metadata, options: &Options) -> Result<Unit, LoadFailure> {
        self.load_source(&std::fs::read(path).map_err(LoadFailure::Read)?, options)
    }

    /// The unit for source that is no file: `eval`, `-r` or standard input.
    fn load_source(&mut self, source: &[u8], options: &Options) -> Result<Unit, LoadFailure> {
        howdah_compiler::compile(source, options).map_err(LoadFailure::Compile)
    }

    /// Called when a request has ended: the time to store what was compiled.
    fn request_ended(&mut self) {}
}

/// Compiles every time.
pub struct CompilingLoader;

impl UnitLoader for CompilingLoader {}
