//! Whole requests on a warm machine without a JIT.

use criterion::{Criterion, criterion_group, criterion_main};
use howdah_benches::library_source;
use howdah_interp::{CompilingLoader, Script, Source, Vm};
use howdah_stdlib::StandardLibrary;

fn requests(criterion: &mut Criterion) {
    let basket = library_source(1).replace("<?php", "");
    let methods = basket + "$b = new Basket0; for ($i = 0; $i < 1000; $i++) $b->add('item' . $i % 8, $i)->total();";
    for (name, code) in [
        ("empty_request", ""),
        ("calls", "function fib($n) { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); } fib(20);"),
        ("arrays", "$a = []; for ($i = 0; $i < 10000; $i++) $a[] = $i; $sum = 0; foreach ($a as $n) $sum += $n;"),
        ("methods", &methods),
    ] {
        let mut vm = Vm::new(vec![Box::new(StandardLibrary)], Box::new(CompilingLoader));
        criterion.bench_function(&format!("interp/{name}"), |bencher| {
            bencher.iter(|| assert_eq!(vm.run(Script::new(Source::Code(code.into()))), 0));
        });
    }
}

criterion_group!(benches, requests);
criterion_main!(benches);
