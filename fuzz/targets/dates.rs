//! Dates, formats, zones, intervals and periods, and arithmetic on them. The input is two texts, parted by `~`.
#![no_main]

const CODE: &str = r#"
    [$text, $other] = explode('~', $argv[1] . '~');
    date_parse($text);
    date_parse_from_format($other, $text);
    timezone_open($text);
    $date = date_create($text) ?: date_create_from_format($other, $text) ?: date_create('2024-02-29');
    $date->format('c U z o W e T' . $other);
    $date->diff(date_create($other) ?: $date)->format('%a' . $other);
    $interval = date_interval_create_from_date_string($other) ?: new DateInterval($other);
    $date->add($interval)->sub($interval);
    DatePeriod::createFromISO8601String($text);
"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| howdah_fuzz::run(CODE, input));
