//! `howdah test` and `howdah repo`.

use std::os::unix::fs::symlink;

use crate::{HOWDAH, Home};

const EVERY_SECTION: &str = "\
--TEST--
Every section is honoured
--SKIPIF--
<?php if (PHP_INT_SIZE < 8) echo 'skip';
--INI--
precision=3
--ENV--
GREETING=hello
--ARGS--
'a b'
--STDIN--
input
--FILE--
<?php echo M_PI, ' ', getenv('GREETING'), ' ', $argv[1], ' ', fgets(STDIN), __FILE__;
--CLEAN--
<?php touch(__DIR__ . '/cleaned');
--EXPECTF--
3.14 hello a b input
%s/cases/a.php
";

#[test]
fn test_reports_each_case_that_does_not_pass() {
    let home = Home::with(&[
        ("cases/a.phpt", EVERY_SECTION),
        ("cases/b.phpt", "--FILE--\n<?php echo 1;\n--EXPECT--\n2"),
        ("cases/c.phpt", "--SKIPIF--\nskip not today\n--FILE--\n--EXPECT--\nx"),
        ("cases/d.phpt", "--EXTENSIONS--\nnonesuch\n--FILE--\n--EXPECT--\nx"),
    ]);
    home.check(&["test", "cases/a.phpt"], ("1 passed, 0 failed, 0 skipped\n", "", 0));
    assert!(home.path("cases/cleaned").exists() && !home.path("cases/a.php").exists());
    let report = "FAIL cases/b.phpt\n@ line 1\n- 2\n+ 1\n\nSKIP cases/c.phpt: not today\n\
        SKIP cases/d.phpt: needs the extension nonesuch\n1 passed, 1 failed, 2 skipped\n";
    home.check(&["test", "-j1", "cases"], (report, "", 1));
}

#[test]
fn test_stops_an_endless_case_and_overwrites_nothing() {
    let case = "--FILE--\n<?php for (;;);\n--EXPECT--\n";
    let home = Home::with(&[("a.phpt", case), ("b.phpt", case), ("b.php", "a fixture")]);
    let report = "FAIL ./a.phpt\nno end after 1s\n\nFAIL ./b.phpt\n~/b.php is in the way of the case's script\n\n\
        0 passed, 2 failed, 0 skipped\n";
    home.check(&["test", "-j1", "--timeout=1", "."], (report, "", 1));
}

#[test]
fn a_script_may_be_named_like_a_subcommand() {
    let home = Home::with(&[("test", "a script")]);
    home.check(&["./test"], ("a script", "", 0));
    symlink(HOWDAH, home.path("php")).unwrap();
    home.check_command(&mut home.command(home.path("php"), &["test"]), "", ("a script", "", 0));
}

#[test]
fn dump_shows_bytecode() {
    let home = Home::with(&[("a.php", "<?php function twice(int $n) { return $n + $n; }"), ("bad.php", "<?php }")]);
    let dump = home.output(&["repo", "dump", "a.php"]);
    assert!(dump.contains("twice(int $n)") && dump.contains("Add t4, $n, $n"), "{dump}");
    home.check(&["repo", "dump", "bad.php"], ("", "howdah: Unmatched '}' in bad.php on line 1\n", 1));
}
