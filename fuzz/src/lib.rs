//! Runs PHP code on a fuzzer's input, each time as a request of one machine.
#![forbid(unsafe_code)]

use std::cell::RefCell;
use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;

use howdah_interp::{CompilingLoader, Script, Source, Vm};
use howdah_stdlib::StandardLibrary;

/// The exit status by which the code reports a wrong result.
const WRONG_RESULT: i32 = 3;

thread_local! {
    static MACHINE: RefCell<Vm> = {
        let mut vm = Vm::new(vec![Box::new(StandardLibrary)], Box::new(CompilingLoader));
        vm.configure("memory_limit", b"16M");
        vm.configure("error_reporting", b"0");
        RefCell::new(vm)
    };
}

/// Runs code that finds the input in `$argv[1]`. It may throw, but must not call `exit(3)`.
pub fn run(code: &str, input: &[u8]) {
    let script = Script {
        arguments: vec![OsStr::from_bytes(input).into()],
        output: Some(Box::new(io::sink())),
        ..Script::new(Source::Code(code.into()))
    };
    assert_ne!(MACHINE.with_borrow_mut(|vm| vm.run(script)), WRONG_RESULT);
}

/// Does some work within a request that has no script. It must raise no fatal error.
pub fn within_request(work: impl FnOnce(&mut Vm)) {
    let script = Script { output: Some(Box::new(io::sink())), ..Script::new(Source::Code(Vec::new())) };
    let work = |vm: &mut Vm| {
        work(vm);
        Ok(())
    };
    assert_eq!(MACHINE.with_borrow_mut(|vm| vm.drive(script, work)), 0);
}
