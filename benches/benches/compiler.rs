//! Each step from source to a stored unit and back, in bytes of source a second.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use howdah_benches::library_source;
use howdah_bytecode::{Unit, verify};
use howdah_compiler::{Options, compile};

fn steps(criterion: &mut Criterion) {
    let source = library_source(50).into_bytes();
    let unit = compile(&source, &Options::default()).unwrap();
    let bytes = unit.encode();

    let mut group = criterion.benchmark_group("compiler");
    group.throughput(Throughput::Bytes(source.len() as u64));
    group.bench_function("parse_and_compile", |bencher| bencher.iter(|| compile(&source, &Options::default())));
    group.bench_function("verify", |bencher| bencher.iter(|| verify(&unit)));
    group.bench_function("encode", |bencher| bencher.iter(|| unit.encode()));
    group.bench_function("decode_declarations", |bencher| {
        bencher.iter_batched(|| bytes.clone(), Unit::decode, BatchSize::SmallInput);
    });
    group.bench_function("decode_and_verify_bodies", |bencher| {
        let load =
            |unit: &mut Unit| unit.functions.iter().map(|function| function.body.get().code.len()).sum::<usize>();
        bencher.iter_batched_ref(|| Unit::decode(bytes.clone()).unwrap(), load, BatchSize::SmallInput);
    });
}

criterion_group!(benches, steps);
criterion_main!(benches);
