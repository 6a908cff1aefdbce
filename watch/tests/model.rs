//! Whatever happens to a tree, each answer is the system's.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use howdah_watch::{Target, WatchedPaths};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const PATHS: [&str; 12] = ["a", "b", "c", "a/a", "a/b", "b/a", "a/a/a", "c/a", "a/", "a/./b", "b/../c", "c/a/../b"];

fn change(root: &Path, (kind, first, second): (u8, usize, usize), step: usize) {
    let (path, other) = (root.join(PATHS[first % 8]), root.join(PATHS[second % 8]));
    // Most fail, for want of the right thing under the name.
    _ = match kind {
        0 => fs::write(path, "x".repeat(step)),
        1 | 2 => fs::create_dir(path),
        3 => fs::remove_file(path),
        4 => fs::remove_dir_all(path),
        5 => fs::rename(path, other),
        6 => symlink(other, path),
        _ => symlink(["a", "b", "c"][second % 3], path),
    };
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Config::default() })]

    #[test]
    fn answers_follow_every_change(changes in prop::collection::vec((0..8u8, 0..8usize, 0..8usize), 1..40)) {
        let (root, mut paths, mut answers) = (tempfile::tempdir_in("/dev/shm")?, WatchedPaths::new()?, 0);
        for (step, &next) in changes.iter().enumerate() {
            change(root.path(), next, step);
            for path in PATHS.map(|path| root.path().join(path)) {
                let Some(target) = paths.resolve(&path) else { continue };
                let found = match target {
                    Target::Missing => None,
                    Target::File(path, metadata) => Some((path.clone(), Some(metadata.len()))),
                    Target::Folder(path) => Some((path.clone(), None)),
                };
                let size = |status: fs::Metadata| status.is_file().then_some(status.len());
                prop_assert_eq!(found, path.canonicalize().ok().zip(path.metadata().ok().map(size)), "{:?}", path);
                answers += 1;
            }
        }
        prop_assert!(answers > 0);
    }
}

#[test]
fn some_paths_are_left_to_the_system() {
    let (root, mut paths) = (tempfile::tempdir_in("/dev/shm").unwrap(), WatchedPaths::new().unwrap());
    fs::write(root.path().join("a"), "text").unwrap();
    fs::hard_link(root.path().join("a"), root.path().join("b")).unwrap();
    symlink("loop", root.path().join("loop")).unwrap();
    for path in [
        "Cargo.toml".into(),
        "/proc/self/status".into(),
        "/dev/null".into(),
        root.path().join("a"),
        root.path().join("loop"),
    ] {
        assert!(paths.resolve(&path).is_none(), "{path:?}");
    }
}
