//! Files that must be refused.

use std::fs;
use std::path::Path;

use howdah_ext_api::abi::Version;
use howdah_interp::{Library, load_extension};
use tempfile::NamedTempFile;

use crate::machine::{extension_file, libraries};

#[track_caller]
fn check(path: &Path, others: &[Box<dyn Library>], cause: &str) {
    let error = load_extension(path, others).err().expect("the file is refused");
    assert_eq!(error.to_string(), format!("Unable to load extension '{}': {cause}", path.display()));
}

/// A copy of the probe in which some text has become other text of the same length.
fn altered(from: &str, to: &str) -> NamedTempFile {
    assert_eq!(from.len(), to.len());
    let mut bytes = fs::read(extension_file("probe")).unwrap();
    for start in memchr::memmem::find_iter(&bytes, from).collect::<Vec<_>>() {
        bytes[start..][..to.len()].copy_from_slice(to.as_bytes());
    }
    // The system's temporary folder may forbid loading code.
    let copy = NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::write(&copy, bytes).unwrap();
    copy
}

#[test]
fn what_is_no_extension() {
    check(&extension_file("missing"), &[], "No such file or directory (os error 2)");
    check("Cargo.toml".as_ref(), &[], "it is not a shared library");
    check(altered(".howdah", ".others").path(), &[], "it is not a Howdah extension");
}

#[test]
fn an_extension_that_does_not_fit() {
    let current = Version::CURRENT;
    let too_new = format!("it needs ABI 1.99, and this Howdah has {current}");
    for (from, to, cause) in [
        (&*format!("\x01{}sample\tprobe", char::from(current.minor)), "\x01\x63sample\tprobe", &*too_new),
        ("string_bytes", "string_chars", "it was built against another layout of the ABI's tables"),
        ("function\tprobe", "fanction\tprobe", "its list of declarations is damaged"),
        (
            "private int $x = 0",
            "private int $x =[]",
            "calls.php:13: Cannot use array as default value for property Probe\\Point::$x of type int",
        ),
        ("the probe is ready", "the probe is tired", "the probe is tired"),
    ] {
        check(altered(from, to).path(), &[], cause);
    }
}

#[test]
fn a_name_that_is_taken() {
    check(&extension_file("file"), &libraries(), "function example3_fopen is already declared");
    check(altered("probe.greeting", "error_log_mode").path(), &[], "setting error_log_mode is already declared");
}
