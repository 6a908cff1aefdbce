//! The requests of the `interp` benchmark with the JIT: once their code is compiled, and the first, which compiles it.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use howdah_benches::{machine, run, scripts};
use howdah_jit::Mode;

fn requests(criterion: &mut Criterion) {
    for (name, code) in scripts() {
        let mut vm = machine(Some(Mode::On));
        criterion.bench_function(&format!("jit/{name}/warm"), |bencher| bencher.iter(|| run(&mut vm, &code)));
        criterion.bench_function(&format!("jit/{name}/first"), |bencher| {
            bencher.iter_batched_ref(|| machine(Some(Mode::Eager)), |vm| run(vm, &code), BatchSize::PerIteration);
        });
    }
}

criterion_group!(benches, requests);
criterion_main!(benches);
