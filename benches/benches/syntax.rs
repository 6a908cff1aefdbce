//! Parsing, in bytes of source a second.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use howdah_benches::library_source;
use howdah_syntax::{Arena, parse};

fn parsing(criterion: &mut Criterion) {
    let source = library_source(50).into_bytes();
    criterion.benchmark_group("syntax").throughput(Throughput::Bytes(source.len() as u64)).bench_function(
        "parse",
        |bencher| {
            bencher.iter(|| parse(&Arena::new(), &source, Default::default()).unwrap().statements.len());
        },
    );
}

criterion_group!(benches, parsing);
criterion_main!(benches);
