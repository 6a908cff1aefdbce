//! A machine with all three extensions loaded.

use std::path::PathBuf;

use howdah_interp::{Capture, CompilingLoader, Library, Script, Source, Vm, load_extension, locate_extension};
use howdah_stdlib::StandardLibrary;

/// Cargo puts an extension's `.so` beside the test's own binary.
pub fn extension_file(name: &str) -> PathBuf {
    locate_extension(name.as_ref(), None)
}

pub fn libraries() -> Vec<Box<dyn Library>> {
    let mut libraries: Vec<Box<dyn Library>> = vec![Box::new(StandardLibrary)];
    for name in ["file", "counter", "probe"] {
        libraries.push(load_extension(&extension_file(name), &libraries).unwrap());
    }
    libraries
}

pub fn machine() -> Vm {
    let mut vm = Vm::new(libraries(), Box::new(CompilingLoader));
    vm.configure("fatal_error_backtraces", b"0");
    vm.configure("log_errors", b"0");
    vm
}

/// `show` prints values as JSON, and `attempt` what a function throws.
const PRELUDE: &str = "function show(...$values) { foreach ($values as $value) echo json_encode($value), ' '; } \
    function attempt($f) { try { $f(); } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), ' '; } }";

/// Runs a request and compares its output, taking any run of white space for one space.
#[track_caller]
pub fn check_on(vm: &mut Vm, code: &str, expected: &str) {
    let capture = Capture::default();
    let source = Source::Code(format!("{PRELUDE} {code}").into());
    vm.run(Script { output: Some(Box::new(capture.clone())), ..Script::new(source) });
    let output = String::from_utf8(capture.take()).unwrap().replace(" in Command line code on line 1", "");
    assert_eq!(output.split_whitespace().collect::<Vec<_>>().join(" "), expected, "{code}");
}

#[track_caller]
pub fn check(cases: &[(&str, &str)]) {
    let mut vm = machine();
    for (code, expected) in cases {
        check_on(&mut vm, code, expected);
    }
}
