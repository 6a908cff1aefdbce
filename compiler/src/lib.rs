#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

#[macro_use]
mod error;

mod assembler;
mod context;
mod decl;
mod expr;
mod file;
mod fold;
mod names;
pub mod optimizer;
mod print;
mod stmt;

use howdah_bytecode::Unit;
use howdah_syntax::{Arena, Start};

pub use error::CompileError;
pub use howdah_syntax::ErrorKind;

/// Everything but the source that decides what it compiles to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub kind: SourceKind,
    /// Whether `<?` opens code.
    pub short_open_tag: bool,
    /// Whether calls of `assert` are compiled. If not, each is simply true.
    pub assertions: bool,
    /// Whether the builtins that have an instruction of their own are called like any other, since one is disabled
    /// or has a namesake that takes a reference.
    pub calls_intrinsics: bool,
    /// Whether the code reports its calls and statements to observers.
    pub is_observed: bool,
    /// Whether the host acts on `declare(encoding=...)`.
    pub is_multibyte: bool,
    /// `__COMPILER_HALT_OFFSET__`, where the source has been converted from the text of its file.
    pub halt_offset: Option<u32>,
}

impl Options {
    /// How the source is to be read.
    pub fn syntax(&self) -> howdah_syntax::Options {
        let start = match self.kind {
            SourceKind::File => Start::Html,
            SourceKind::Builtin => Start::Builtin,
            SourceKind::Script => Start::Shebang,
            SourceKind::Eval => Start::Code,
        };
        howdah_syntax::Options { start, short_open_tag: self.short_open_tag }
    }
}

/// Where a source comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SourceKind {
    /// An included file.
    #[default]
    File,
    /// The main script, whose `#!` line is skipped.
    Script,
    /// The argument of `eval`, which starts in code.
    Eval,
    /// Declarations of the library, where `#[Native]` and the other markers apply.
    Builtin,
}

/// Compiles a whole source, or reports its first error.
pub fn compile(source: &[u8], options: &Options) -> Result<Unit, CompileError> {
    compile_optimized(source, options, None)
}

/// As [`compile`], and lets an optimizer intercept calls.
pub fn compile_optimized(
    source: &[u8],
    options: &Options,
    optimizer: Option<&dyn optimizer::CallOptimizer>,
) -> Result<Unit, CompileError> {
    let arena = Arena::with_capacity(source.len());
    let program = howdah_syntax::parse(&arena, source, options.syntax())?;
    let mut compiler = context::Compiler::new(program, *options, optimizer);
    match howdah_syntax::with_stack(|| compiler.file()) {
        Ok(())
            if !options.calls_intrinsics
                && compiler.unit.functions.iter().any(howdah_bytecode::Function::defeats_intrinsic) =>
        {
            compile_optimized(source, &Options { calls_intrinsics: true, ..*options }, optimizer)
        }
        Ok(()) => Ok(compiler.unit),
        Err(error) => Err(CompileError { diagnostics: compiler.unit.diagnostics, ..*error }),
    }
}
