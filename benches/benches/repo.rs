//! Opening a repo and finding a unit in it. The times at the two sizes should be within a factor of 1.5.

use criterion::{Criterion, criterion_group, criterion_main};
use howdah_repo::{FileKey, Options, Origin, Repo, SourceKey, StoredUnit};

fn source(number: u64) -> SourceKey {
    SourceKey::new(b"", &number.to_le_bytes())
}

fn file(number: u64) -> FileKey {
    FileKey::new(b"", format!("/srv/app/vendor/package{}/src/Class{number}.php", number / 50).as_ref(), Some(&[0; 56]))
}

fn lookups(criterion: &mut Criterion) {
    for units in [2_000, 200_000] {
        let folder = tempfile::tempdir().unwrap();
        let mut options = Options::default();
        options.set("Repo.Central.Path", folder.path().join("central.hhbc")).unwrap();
        let open = || Repo::new(options.clone(), "0".repeat(40).parse().unwrap());

        let mut repo = open();
        for number in 0..units {
            let unit = StoredUnit { bytecode: vec![1; 500], ..StoredUnit::default() };
            repo.store(&source(number), unit, Origin::File(Some(file(number))));
        }
        repo.flush();

        // A prime stride visits every unit, and each on another page than the last.
        let mut numbers = (0..).map(|step| step * 7919 % units);
        let mut measure = |name, find: &mut dyn FnMut(u64) -> Option<Vec<u8>>| {
            criterion.bench_function(&format!("repo/{units}/{name}"), |bencher| {
                bencher.iter(|| numbers.next().and_then(&mut *find).unwrap())
            });
        };
        measure("find_file", &mut |number| repo.find_file(&file(number)));
        measure("open_and_find_file", &mut |number| open().find_file(&file(number)));
        measure("open_and_find_source", &mut |number| open().find_source(&source(number), &Origin::Eval));
    }
}

criterion_group!(benches, lookups);
criterion_main!(benches);
