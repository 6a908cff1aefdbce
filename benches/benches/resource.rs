//! The table of resources, with a thousand others open.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use howdah_resource::{ResourceType, Table};

struct Cursor(u64);

impl ResourceType for Cursor {
    const NAME: &'static str = "cursor";
}

fn operations(criterion: &mut Criterion) {
    let mut table = Table::new();
    let handles: Vec<_> = (0..1000).map(|position| table.open(Cursor(position))).collect();
    criterion.bench_function("resource/get", |bencher| {
        bencher.iter(|| table.get::<Cursor>(black_box(handles[500])).map(|cursor| cursor.borrow().0));
    });
    criterion.bench_function("resource/open_and_close", |bencher| {
        bencher.iter(|| {
            let handle = table.open(Cursor(0));
            table.close(handle)
        });
    });
}

criterion_group!(benches, operations);
criterion_main!(benches);
