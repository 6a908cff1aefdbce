//! Opening a repo and finding a unit in it, at two sizes.

use criterion::{Criterion, criterion_group, criterion_main};
use howdah_repo::{Options, Origin, Repo, SourceKey, StoredUnit};

fn lookups(criterion: &mut Criterion) {
    for units in [2_000u32, 200_000] {
        let folder = tempfile::tempdir().unwrap();
        let mut options = Options::default();
        options.set("Repo.Central.Path", folder.path().join("central.hhbc")).unwrap();
        let open = || Repo::new(options.clone(), "0".repeat(40).parse().unwrap());
        let key = |number: u32| SourceKey::new(b"", &number.to_le_bytes());

        let mut repo = open();
        for number in 0..units {
            repo.store(
                &key(number),
                StoredUnit { bytecode: vec![1; 500], ..StoredUnit::default() },
                Origin::File(None),
            );
        }
        repo.flush();

        let find = |repo: &mut Repo| repo.find_source(&key(units / 2), &Origin::Eval).unwrap();
        criterion.bench_function(&format!("repo/{units}/find"), |bencher| bencher.iter(|| find(&mut repo)));
        criterion.bench_function(&format!("repo/{units}/open_and_find"), |bencher| bencher.iter(|| find(&mut open())));
    }
}

criterion_group!(benches, lookups);
criterion_main!(benches);
