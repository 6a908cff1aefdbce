//! Runs one optimizer on one call, apart from everything else.

use std::io::{self, Read};
use std::path::Path;
use std::thread;

use howdah_bytecode::Constant;
use howdah_compiler::{Options, SourceKind, compile};
use howdah_interp::{CompilingLoader, Record, Script, Source, Vm};
use howdah_stdlib::StandardLibrary;

const API: &str = include_str!("api.php");
/// As much as a main thread has.
const STACK_SIZE: usize = 8 << 20;

/// The optimizer's answer, which `api.php` describes; or how it failed.
pub(crate) fn ask(class: Record, question: &str) -> Result<Vec<Constant>, String> {
    let output = run(class, question).map_err(|error| format!("could not be run: {error}"))?;
    let unit = compile(&output, &Options { kind: SourceKind::Eval, ..Options::default() });
    match unit.as_ref().ok().and_then(|unit| unit.main_return()) {
        Some(Constant::List(answer)) => Ok(answer.clone()),
        _ => Err(format!("gave no answer: {}", String::from_utf8_lossy(&output).trim())),
    }
}

fn run(class: Record, question: &str) -> io::Result<Vec<u8>> {
    let name = Path::new(class.file).file_stem().unwrap_or_default();
    let arguments = vec![name.into(), class.source.into(), question.into()];
    let (mut reader, writer) = io::pipe()?;
    let machine = thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
        let mut vm = Vm::new(vec![Box::new(StandardLibrary)], Box::new(CompilingLoader));
        for (setting, value) in [("display_errors", b"1"), ("log_errors", b"0"), ("fatal_error_backtraces", b"0")] {
            vm.configure(setting, value);
        }
        let source = Source::Code(API.trim_start_matches("<?php").into());
        vm.run(Script { arguments, output: Some(Box::new(writer)), ..Script::new(source) });
    })?;
    let mut output = Vec::new();
    reader.read_to_end(&mut output)?;
    machine.join().map_err(|_| io::Error::other("its machine panicked"))?;
    Ok(output)
}
