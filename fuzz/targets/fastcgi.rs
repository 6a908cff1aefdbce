//! A connection's requests do not depend on how its bytes arrive, and each names a PHP file by a plain path.
#![no_main]

use howdah_server::fuzzing::fastcgi;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let scripts = fastcgi(input, input.len());
    assert_eq!(scripts, fastcgi(input, 7));
    for script in scripts {
        assert!(script.ends_with(b".php") || script.ends_with(b".phar"));
        assert!(!script.contains(&0) && script.split(|&byte| byte == b'/').all(|segment| segment != b".."));
    }
});
