//! Compares values and the heap with plain models of them, on seeded random operations.

mod arrays;
mod numbers;
mod release;
mod strings;

use howdah_value::heap;
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(85), failure_persistence: None, ..Config::default() }
}

/// Runs `test` on a heap of its own, which it must leave empty.
fn without_leaks(test: impl FnOnce()) {
    // SAFETY: tests make all their values inside `test`.
    let outer = unsafe { heap::enter() };
    test();
    let leaked = heap::usage().used;
    // SAFETY: `test` has returned nothing.
    unsafe { heap::leave(outer) };
    assert_eq!(leaked, 0, "bytes leaked");
}
