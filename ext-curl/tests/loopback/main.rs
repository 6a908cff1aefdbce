//! Runs the `.phpt` files in `cases` against an HTTP and an HTTPS server on loopback.
//!
//! They need the `howdah` binary, which `cargo test --workspace` builds. `TEST_PHP_EXECUTABLE` names another PHP.

mod server;

use std::env;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use howdah_phpt::{Runner, Verdict, find_cases};

#[test]
fn cases_pass() {
    let folder = tempfile::tempdir().unwrap();
    let certificate = folder.path().join("certificate.pem");
    let this_test = env::current_exe().unwrap();
    let built = this_test.parent().unwrap();

    // Cases read the first three with `get_cfg_var`.
    let mut settings = vec![
        format!("test.http=http://127.0.0.1:{}", server::start_http()),
        format!("test.https=https://127.0.0.1:{}", server::start_https(&certificate)),
        format!("test.certificate={}", certificate.display()),
    ];
    let php = env::var_os("TEST_PHP_EXECUTABLE").map(PathBuf::from).unwrap_or_else(|| {
        settings.push(format!("extension={}", built.join("libhowdah_ext_curl.so").display()));
        built.with_file_name("howdah")
    });
    let settings = settings.into_iter().map(Into::into).collect();
    let runner = Runner { php, settings, jobs: NonZeroUsize::MIN, timeout: Duration::from_secs(120) };

    let cases = find_cases(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/loopback/cases")]).unwrap();
    assert!(!cases.is_empty());
    let mut failures = String::new();
    runner.run_all(&cases, |path, verdict| {
        if let Verdict::Failed(reason) | Verdict::Skipped(reason) = verdict {
            failures += &format!("{}\n{reason}\n", path.display());
        }
    });
    assert!(failures.is_empty(), "{failures}");
}
