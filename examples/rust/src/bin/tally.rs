//! Uses PHP's arrays alone, to count its arguments in the order that they first come.

use howdah_value::{Array, Value};

fn main() {
    let mut counts = Array::new();
    for word in std::env::args().skip(1) {
        let count = counts.entry(word.as_str());
        *count = Value::int(count.as_int().unwrap_or(0) + 1);
    }
    for (word, count) in &counts {
        println!("{} {}", word.to_str().escape_ascii(), count.to_int_silently());
    }
}
