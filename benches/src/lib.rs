//! What the Criterion benchmarks in `benches/` share. Run them with `cargo bench -p howdah-benches`.
//!
//! ```
//! assert!(howdah_benches::library_source(2).contains("class Basket1"));
//! ```
#![forbid(unsafe_code)]

/// A source file in the style of a library, with that many classes.
pub fn library_source(classes: usize) -> String {
    let class = include_str!("basket.php").trim_start_matches("<?php");
    let copies = (0..classes).map(|number| class.replace("Basket", &format!("Basket{number}")));
    ["<?php".to_owned()].into_iter().chain(copies).collect()
}
