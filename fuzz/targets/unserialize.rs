//! Whatever `unserialize` makes can be printed, compared, iterated and serialized.
#![no_main]

const CODE: &str = r#"
    $value = unserialize($argv[1]);
    var_dump($value);
    unserialize(serialize($value)) == $value;
    foreach (new LimitIterator(new IteratorIterator($value), 0, 10) as $element) var_dump($element);
"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| howdah_fuzz::run(CODE, input));
