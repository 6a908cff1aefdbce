//! Extensions that are built outside this repository. These tests run Cargo.

use std::env;
use std::path::Path;
use std::process::Command;

use crate::{HOWDAH, Home};

/// Nothing like the flags that the host was built with.
const OTHER_FLAGS: &str = "-C debug-assertions=off -C overflow-checks=off -C force-frame-pointers=yes -C debuginfo=0";

/// Runs a command that may build, in a folder of the home, and returns its output.
#[track_caller]
fn build(home: &Home, folder: &str, program: &str, arguments: &[&str]) -> String {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sdk");
    let mut command = Command::new(program);
    command.args(arguments).current_dir(home.path(folder)).env("XDG_DATA_HOME", home.path(".local/share"));
    command
        .env("CARGO_TARGET_DIR", target)
        .env("RUSTFLAGS", OTHER_FLAGS)
        .env("HHVM_REPO_CENTRAL_PATH", home.path("repo"));
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_new_extension_builds_passes_its_test_and_installs() {
    let home = Home::with(&[]);
    home.output(&["ext", "new", "hello"]);
    home.check(&["ext", "new", "hello"], ("", "howdah: hello already exists\n", 1));
    assert_eq!(build(&home, "hello", HOWDAH, &["ext", "test", "--debug"]), "1 passed, 0 failed, 0 skipped\n");

    let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
    for step in [&["init"][..], &["add", "."], &["commit", "-m", "Start"]] {
        build(&home, "hello", "git", &[&identity, step].concat());
    }
    build(&home, "", HOWDAH, &["ext", "install", "--debug", &format!("file://{}", home.path("hello").display())]);
    assert_eq!(home.output(&["-r", "echo hello_greet();"]), "Hello, world!");
}

#[test]
fn a_new_extension_needs_a_name_and_an_sdk() {
    let home = Home::with(&[]);
    let bad_name = "howdah: an extension's name is words of lower-case letters and digits, joined by underscores\n";
    home.check(&["ext", "new", "Hello-World"], ("", bad_name, 1));
    let no_sdk = "howdah: nowhere has no ext-api; give --sdk a checkout of Howdah, or its git URL\n";
    home.check(&["ext", "new", "a", "--sdk", "nowhere"], ("", no_sdk, 1));
    home.output(&["ext", "new", "a", "--sdk", "https://example.com/howdah"]);
    let manifest = std::fs::read_to_string(home.path("a/Cargo.toml")).unwrap();
    assert!(manifest.contains(r#"howdah-ext-api = { git = "https://example.com/howdah" }"#), "{manifest}");
}

/// The archive is never changed. It holds the SDK of ABI 1.0 and the probe of that time, which has a global allocator of
/// its own.
fn frozen_sdk() -> Home {
    let home = Home::with(&[("log", "")]);
    build(&home, "", "tar", &["-xzmf", concat!(env!("CARGO_MANIFEST_DIR"), "/../ext-api/tests/sdk-1.0.tar.gz")]);
    home
}

/// Both builds are in one test, as they write the same file.
#[test]
fn an_extension_from_a_frozen_sdk_loads_even_if_the_host_has_gained_a_function() {
    check_probe(&frozen_sdk());

    // To an SDK without the last function of a table, this host is one that has added it.
    let home = frozen_sdk();
    for (file, function, stand_in) in [
        ("abi/tables.rs", "/// Whether the caller is about to change the result, or to refer to it.", ""),
        ("abi/tables.rs", r#"pub wants_reference: extern "C" fn(cx: &mut Context) -> bool,"#, ""),
        ("loadable/context.rs", "host().interpreter.wants_reference()(self)", "false"),
    ] {
        let file = format!("sdk-1.0/ext-api/src/{file}");
        let source = std::fs::read_to_string(home.path(&file)).unwrap();
        assert!(source.contains(function));
        home.write(&file, &source.replace(function, stand_in));
    }
    check_probe(&home);
}

fn check_probe(home: &Home) {
    let file = build(home, "sdk-1.0", HOWDAH, &["ext", "build", "--debug", "ext-api/probe"]);
    home.output(&["ext", "install", file.trim_end()]);
    let code = r"for ($i = 0; $i < 100; $i++) $lengths = Probe\map(fn($text) => strlen($text), ['a', 'b' . $i]);
        $cell = new Probe\Cell()->put([$lengths]);
        Probe\token('log', 'released');
        try { Probe\fail('failed', 1); } catch (Probe\Failure $failure) { echo $failure->getMessage(), ' '; }
        echo json_encode($lengths), ' ', ini_get('probe.fixed'), ' ', file_get_contents('log');";
    assert_eq!(home.output(&["-dJit.Mode=eager", "-r", code]), "failed [1,3] 7 released\n");
}
