//! Whatever compiles passes the verifier, and survives encoding.
#![no_main]

use howdah_bytecode::{Unit, verify};
use howdah_compiler::{Options, compile};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    if let Ok(unit) = compile(source, &Options::default()) {
        verify(&unit).expect("the compiler's output is valid");
        let bytes = unit.encode();
        assert_eq!(Unit::decode(bytes.clone()).expect("an encoded unit decodes").encode(), bytes);
    }
});
