//! Benchmarks of Howdah's crates.
