//! Parsing cases, and comparing output with them.

use howdah_phpt::{Case, Expectation};

fn expectation(section: &str, text: &str) -> Expectation {
    Case::parse(format!("--FILE--\n--{section}--\n{text}").as_bytes()).unwrap().expectation
}

#[test]
fn expectations_match() {
    for (section, text, good, bad) in [
        ("EXPECT", "a%d\nb\n", "\n a%d\r\nb\n\n", "a1\nb"),
        ("EXPECTF", "in %s on line %d", "in /a b.php on line 12", "in a\nb on line 12"),
        ("EXPECTF", "[%S|%A|%w]", "[|\n|]", "[\n||]"),
        ("EXPECTF", "%i %f %x %c%e%0.", "-1 1.5E+3 fF ?/\0.", "-1 1.5E+3 fF ?/\0!"),
        ("EXPECTF", "a%r(b|c){2}%rd 100%", "acbd 100%", "acd 100%"),
        ("EXPECTF", "é%a(", "é1\n2(", "é("),
        ("EXPECTREGEX", r"é\d+|x", "é12", "é12x"),
    ] {
        let expectation = expectation(section, text);
        assert!(expectation.matches(good.as_bytes()), "{text} should match {good}");
        assert!(!expectation.matches(bad.as_bytes()), "{text} should not match {bad}");
    }
}

#[test]
fn a_diff_leaves_out_lines_that_placeholders_match() {
    let diff = expectation("EXPECTF", "int(%d)\ntwo\nend").diff(b"int(1)\n2\nend");
    assert_eq!(diff, "@ line 1\n  int(1)\n- two\n+ 2\n  end\n");
}

#[test]
fn sections_are_read() {
    let text = b"--TEST--\nT\n--INI--\na = b=c\n--ARGS--\nx 'y z'\n--FILEEOF--\n<?php\n--EXPECT--\n";
    let case = Case::parse(text).unwrap();
    assert_eq!(case.script, b"<?php");
    assert_eq!(case.ini, [("a".into(), "b=c".into())]);
    assert_eq!(case.arguments, ["x", "y z"]);
}

#[test]
fn malformed_cases_are_refused() {
    for (text, error) in [
        ("<?php", "there is text before the first section"),
        ("--EXPECT--\n", "there is no FILE section"),
        ("--FILE--\n", "there is no EXPECT, EXPECTF or EXPECTREGEX section"),
        ("--FILE--\n--FILE--\n", "FILE appears twice"),
        ("--FILE--\n--EXPECT--\n--EXPECTF--\n", "unexpected section EXPECTF"),
        ("--FILE--\n--POST--\n--EXPECT--\n", "unexpected section POST"),
    ] {
        assert_eq!(Case::parse(text.as_bytes()).unwrap_err(), error);
    }
}
