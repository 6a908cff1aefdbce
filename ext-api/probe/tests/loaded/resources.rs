//! The life of a resource.

use std::fs;

use tempfile::NamedTempFile;

use crate::machine::{check_on, machine};

/// Runs a script whose `FILE` is an empty file. Afterwards the file must hold `contents`, and be closed.
#[track_caller]
fn check(code: &str, output: &str, contents: &str) {
    let path = NamedTempFile::new().unwrap().into_temp_path();
    let path = &fs::canonicalize(&path).unwrap();
    let mut vm = machine();
    check_on(&mut vm, &format!("const FILE = '{}'; {code}", path.display()), output);
    assert_eq!(fs::read_to_string(path).unwrap(), contents, "{code}");
    let mut descriptors = fs::read_dir("/proc/self/fd").unwrap().flatten();
    assert!(!descriptors.any(|entry| fs::read_link(entry.path()).is_ok_and(|target| target == *path)), "{code}");
}

#[test]
fn the_sample_reads_writes_and_seeks() {
    check(
        "$f = example3_fopen(FILE, 'w+'); \
         show(example3_fwrite($f, 'hello'), example3_fseek($f, 1), example3_fread($f, 3), example3_ftell($f)); \
         show(example3_fread($f, 9), example3_fread($f, 9), example3_fseek($f, -1), example3_fclose($f)); \
         example3_fwrite(example3_fopen(FILE, 'a'), '!');",
        r#"5 true "ell" 4 "o" "" false null"#,
        "hello!",
    );
}

#[test]
fn the_sample_refuses_bad_input() {
    for arguments in ["FILE . '.missing', 'r'", "FILE, 'x'", "FILE, ''", "FILE, 'q'", r#"FILE . "\0", 'r'"#] {
        check(&format!("attempt(fn() => example3_fopen({arguments}));"), "Exception: Unable to open file", "");
    }
    check(
        "$f = example3_fopen(FILE, 'r'); attempt(fn() => example3_fread($f, -1)); show(example3_fwrite($f, 'a'));",
        "ValueError: example3_fread(): Argument #2 ($length) must be greater than or equal to 0 \
         Warning: example3_fwrite(): Bad file descriptor (os error 9) 0",
        "",
    );
}

#[test]
fn a_resource_shows_its_type_until_it_is_closed() {
    check(
        "$f = example3_fopen(FILE, 'r'); \
         function inspect($f) { \
             ob_start(); var_dump($f); echo str_replace((string) (int) $f, 'N', ob_get_clean()); \
             show(get_resource_type($f), gettype($f), is_resource($f)); \
         } \
         inspect($f); example3_fclose($f); inspect($f);",
        concat!(
            r#"resource(N) of type (example3-file) "example3-file" "resource" true "#,
            r#"resource(N) of type (Unknown) "Unknown" "resource (closed)" false"#,
        ),
        "",
    );
}

#[test]
fn a_wrong_closed_or_foreign_resource_never_reaches_the_body() {
    let invalid = "supplied resource is not a valid example3-file resource";
    for (setup, complaint, contents) in [
        ("$f = 1;", "Argument #1 ($fp) must be of type resource, int given", ""),
        ("example3_fclose($f = example3_fopen(FILE, 'r'));", invalid, ""),
        ("$f = fopen(FILE, 'r');", invalid, ""),
        (r"$f = Probe\token(FILE, 'foreign');", invalid, "foreign\n"),
    ] {
        check(
            &format!("{setup} attempt(fn() => example3_fclose($f)); show(example3_ftell($f));"),
            &format!(
                "TypeError: example3_fclose(): {complaint} Warning: Instance of example3-file resource expected null"
            ),
            contents,
        );
    }
}

#[test]
fn a_file_is_closed_when_its_owner_returns() {
    check(
        "function descriptors() { \
             $targets = array_map(fn($name) => @readlink('/proc/self/fd/' . $name), scandir('/proc/self/fd')); \
             return count(array_keys($targets, FILE, true)); \
         } \
         function owner() { $f = example3_fopen(FILE, 'r'); show(descriptors()); return $f; } \
         function dropper() { $f = owner(); show(descriptors()); } \
         dropper(); show(descriptors());",
        "1 1 0",
        "",
    );
}

#[test]
fn a_resource_is_released_the_moment_its_last_reference_goes() {
    check(
        r"$a = Probe\token(FILE, 'a'); $b = [$a]; $a = null; Probe\token(FILE, 'before'); $b = null; Probe\token(FILE, 'after');",
        "",
        "before\na\nafter\n",
    );
}

#[test]
fn what_is_alive_at_the_end_is_swept_once() {
    let setup = r"$a = Probe\token(FILE, 'a'); $cycle = new stdClass; $cycle->self = $cycle; $cycle->file = example3_fopen(FILE, 'r');";
    for (ending, output) in [
        ("$GLOBALS['b'] = $b;", ""),
        ("exit('bye');", "bye"),
        (r"Probe\abort('Enough');", "Fatal error: Enough"),
        (
            "eval('function show() {}');",
            "Fatal error: Cannot redeclare function show() (previously declared in Command line code:1) in Command line code(1) : eval()'d code on line 1",
        ),
        (r"Probe\close($b); Probe\abort('Enough');", "Fatal error: Enough"),
    ] {
        check(&format!(r"{setup} function f() {{ $b = Probe\token(FILE, 'b'); {ending} }} f();"), output, "b\na\n");
    }
}

#[test]
fn a_call_survives_the_closing_of_its_resource() {
    check(r"$t = Probe\token(FILE, 't'); show(Probe\use_token($t, fn() => Probe\close($t)));", "false", "t, used\n");
}

#[test]
fn a_panic_releases_a_resource_once() {
    check(
        r"attempt(fn() => Probe\panic(Probe\token(FILE, 'held'))); Probe\token(FILE, 'panic'); Probe\token(FILE, 'after');",
        r"Error: Probe\panic() panicked: on purpose",
        "held\npanic\nafter\n",
    );
}

#[test]
fn closing_may_run_php_code() {
    for (code, output) in [
        ("$r = null; echo 'after';", "closed after"),
        ("exit('bye ');", "bye closed"),
        ("$all = [$r]; echo 'end ';", "end closed"),
        (r"Probe\abort('Enough');", "Fatal error: Enough closed"),
    ] {
        check(&format!(r"$r = Probe\on_release(fn() => print 'closed '); {code}"), output, "");
    }
    check(r"attempt(function () { Probe\on_release(fn() => throw new Error('late')); });", "Error: late", "");
}
