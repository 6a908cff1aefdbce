//! What the Criterion benchmarks in `benches/` share. Run them with `cargo bench -p howdah-benches`.
//!
//! ```
//! assert!(howdah_benches::library_source(2).contains("class Basket1"));
//! ```
#![forbid(unsafe_code)]

use howdah_interp::{CompilingLoader, Library, Script, Source, Vm};
use howdah_jit::{Jit, Mode, Options};
use howdah_stdlib::StandardLibrary;

/// A source file in the style of a library, with that many classes.
pub fn library_source(classes: usize) -> String {
    let class = include_str!("basket.php").trim_start_matches("<?php");
    let copies = (0..classes).map(|number| class.replace("Basket", &format!("Basket{number}")));
    ["<?php".to_owned()].into_iter().chain(copies).collect()
}

/// Small programs, each with its name.
pub fn scripts() -> [(&'static str, String); 4] {
    let basket = library_source(1).replace("<?php", "");
    [
        ("empty_request", String::new()),
        ("calls", "function fib($n) { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); } fib(20);".into()),
        (
            "arrays",
            "$a = []; for ($i = 0; $i < 10000; $i++) $a[] = $i; $sum = 0; foreach ($a as $n) $sum += $n;".into(),
        ),
        ("methods", basket + "$b = new Basket0; for ($i = 0; $i < 1000; $i++) $b->add('item' . $i % 8, $i)->total();"),
    ]
}

/// A machine with the standard library, and with a JIT if that has a mode.
pub fn machine(jit: Option<Mode>) -> Vm {
    machine_with(jit, None)
}

/// As [`machine`], perhaps with an extension.
pub fn machine_with(jit: Option<Mode>, extension: Option<Box<dyn Library>>) -> Vm {
    let standard: Box<dyn Library> = Box::new(StandardLibrary);
    let mut vm = Vm::new([standard].into_iter().chain(extension).collect(), Box::new(CompilingLoader));
    if let Some(mode) = jit {
        vm.set_jit(Box::new(Jit::new(Options { mode, ..Options::default() })));
    }
    vm
}

/// Runs code that must succeed, as one request.
pub fn run(vm: &mut Vm, code: &str) {
    assert_eq!(vm.run(Script::new(Source::Code(code.into()))), 0);
}
