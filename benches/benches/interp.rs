//! Whole requests on a warm machine without a JIT.

use criterion::{Criterion, criterion_group, criterion_main};
use howdah_benches::{machine, run, scripts};

fn requests(criterion: &mut Criterion) {
    for (name, code) in scripts() {
        let mut vm = machine(None);
        criterion.bench_function(&format!("interp/{name}"), |bencher| bencher.iter(|| run(&mut vm, &code)));
    }
}

criterion_group!(benches, requests);
criterion_main!(benches);
