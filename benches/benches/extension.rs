//! Calls from machine code into a `.so`, by what they pass.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use howdah_benches::{machine_with, run};
use howdah_interp::load_extension;
use howdah_jit::Mode;

const CALLS: u64 = 100_000;

fn calls(criterion: &mut Criterion) {
    let library = std::env::current_exe().unwrap().with_file_name("libhowdah_ext_calls.so");
    let mut group = criterion.benchmark_group("extension");
    group.throughput(Throughput::Elements(CALLS));
    for (name, subject, call) in [
        ("scalars", "0.5", "calls_fdiv($i, $x)"),
        ("string", "'text'", "calls_last_byte($x)"),
        ("array", "[1, 2]", "calls_count($x)"),
        ("resource", "calls_open()", "calls_tell($x)"),
        ("object", "new CallsCursor()", "$x->tell()"),
    ] {
        let mut vm = machine_with(Some(Mode::On), Some(load_extension(&library, &[]).unwrap()));
        let code = format!("function f($x) {{ for ($i = 0; $i < {CALLS}; $i++) $result = {call}; }} f({subject});");
        group.bench_function(name, |bencher| bencher.iter(|| run(&mut vm, &code)));
    }
}

criterion_group!(benches, calls);
criterion_main!(benches);
