//! Arrays in each form, strings and numbers.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use howdah_value::number::{float_text, parse_numeric};
use howdah_value::{Array, Str};

const LENGTH: i64 = 1000;

fn arrays(criterion: &mut Criterion) {
    criterion.bench_function("value/list/push", |bencher| {
        bencher.iter(|| {
            let mut list = Array::new();
            (0..LENGTH).for_each(|number| list.push(number));
            list
        });
    });

    let fields = ["id", "name", "email", "created", "active"].map(|name| Str::intern(name.as_bytes()));
    criterion.bench_function("value/record/build_and_copy", |bencher| {
        bencher.iter(|| {
            let mut row = Array::new();
            fields.iter().for_each(|name| *row.field(name) = 1.into());
            let mut copy = row.clone();
            *copy.field(&fields[0]) = 2.into();
            (row, copy)
        });
    });

    let keys: Vec<_> = (0..LENGTH).map(|number| Str::new(format!("key {number}").as_bytes())).collect();
    let build = || {
        let mut dictionary = Array::new();
        keys.iter().for_each(|key| dictionary.set(key, true));
        dictionary
    };
    criterion.bench_function("value/dictionary/insert", |bencher| bencher.iter(build));
    let dictionary = build();
    criterion.bench_function("value/dictionary/find", |bencher| {
        bencher.iter(|| keys.iter().filter(|&key| black_box(&dictionary).contains_key(key)).count());
    });
}

fn text(criterion: &mut Criterion) {
    criterion.bench_function("value/string/append", |bencher| {
        bencher.iter(|| {
            let mut string = Str::empty();
            (0..LENGTH).for_each(|_| string.append(black_box(b"a short piece")));
            string
        });
    });
    criterion.bench_function("value/float/print", |bencher| bencher.iter(|| float_text(black_box(0.1 + 0.2))));
    criterion.bench_function("value/float/parse", |bencher| bencher.iter(|| parse_numeric(black_box(b"1234.5678"))));
}

criterion_group!(benches, arrays, text);
criterion_main!(benches);
