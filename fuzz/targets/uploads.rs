//! Forms with uploads, and cookies. The input is a content type, a newline, and a body.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let (content_type, body) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    howdah_fuzz::within_request(|vm| drop(howdah_stdlib_web::read_for_fuzzer(vm, content_type, body)));
});
