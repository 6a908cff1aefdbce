//! `json_validate` agrees with `json_decode`, whose result survives encoding.
#![no_main]

const CODE: &str = r#"
    json_decode($argv[1], flags: JSON_BIGINT_AS_STRING | JSON_INVALID_UTF8_SUBSTITUTE);
    $value = json_decode($argv[1], true);
    if ((json_last_error() === JSON_ERROR_NONE) !== json_validate($argv[1])) exit(3);
    $text = json_encode($value, JSON_PRESERVE_ZERO_FRACTION);
    if ($text !== false && json_decode($text, true) !== $value) exit(3);
"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| howdah_fuzz::run(CODE, input));
