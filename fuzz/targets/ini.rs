//! The ini syntax, in each of its modes.
#![no_main]

const CODE: &str = r#"
    foreach ([INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED] as $mode) parse_ini_string($argv[1], true, $mode);
    ini_parse_quantity($argv[1]);
"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| howdah_fuzz::run(CODE, input));
