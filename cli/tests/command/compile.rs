//! `howdah compile`, and authoritative mode.

use std::fs;
use std::os::unix::fs::symlink;
use std::thread::sleep;
use std::time::Duration;

use rusqlite::Connection;

use crate::repo::{REPO, SCHEMA, forge, spoil_bodies};
use crate::{HOWDAH, Home, Outcome};

const AUTHORITATIVE: [&str; 4] = ["-d", "Repo.Authoritative=true", "-d", "Repo.Local.Path=app/app.hhbc"];
const MAIN: &str = "<?php
    set_include_path(__DIR__ . '/lib');
    spl_autoload_register(fn ($class) => is_file($path = __DIR__ . \"/lib/$class.php\") && require $path);
    require_once 'word.inc';
    require_once __DIR__ . '/alias/../lib/./word.inc';
    require_once __DIR__ . '/alias/word.inc';
    echo word(), ' ', Thing::FILE, eval('return \"!\";');";
const OUTPUT: Outcome = ("one ~/app/lib/Thing.php!", "", 0);
const TREE: [(&str, &str); 6] = [
    ("src/main.php", MAIN),
    ("src/lib/word.inc", "#!/usr/bin/env php\n<?php function word() { return 'one'; }"),
    ("src/lib/Thing.php", "<?php class Thing { const FILE = __FILE__; }"),
    ("src/bin/tool", "#!/usr/bin/env php\n<?php echo 'tool';"),
    ("src/short.tpl", "<? echo 1;"),
    ("src/notes.txt", "<?php no code"),
];

/// Compiles the tree, deletes it, and moves the repo to another folder.
fn deployed() -> Home {
    let home = Home::with(&TREE);
    symlink("lib", home.path("src/alias")).unwrap();
    symlink(".", home.path("src/lib/loop")).unwrap();
    symlink("nowhere", home.path("src/dangling.php")).unwrap();
    let arguments = ["compile", "src", "--extension", "tpl", "-o", "built.hhbc"];
    home.check(&arguments, ("Compiled 5 files into ~/built.hhbc\n", "", 0));
    fs::remove_dir_all(home.path("src")).unwrap();
    fs::create_dir(home.path("app")).unwrap();
    fs::rename(home.path("built.hhbc"), home.path("app/app.hhbc")).unwrap();
    home
}

#[track_caller]
fn check(home: &Home, arguments: &[&str], expected: Outcome) {
    home.check(&[&AUTHORITATIVE, arguments].concat(), expected);
}

fn sqlite(home: &Home) -> Connection {
    Connection::open(home.path("app/app.hhbc")).unwrap()
}

#[test]
fn a_moved_repo_runs_without_its_sources() {
    let home = deployed();
    check(&home, &["app/main.php"], OUTPUT);
    check(&home, &["app/bin/tool"], ("tool", "", 0));
    assert_eq!(fs::metadata(home.path(REPO)).unwrap().len(), 0, "nothing was compiled");
}

#[test]
fn a_compiled_repo_may_be_the_default_local_one_or_the_central_one() {
    let home = deployed();
    home.check(&["-d", "Repo.Authoritative=1", "-d", "Repo.Central.Path=app/app.hhbc", "app/main.php"], OUTPUT);
    fs::rename(home.path("app/app.hhbc"), home.path("app/main.php.hhbc")).unwrap();
    home.check(&["-d", "Repo.Authoritative=1", "app/main.php"], OUTPUT);
    home.check(&["-d", "Repo.Authoritative=0", "app/main.php"], ("", "Could not open input file: app/main.php\n", 1));
}

#[test]
fn another_schema_or_setting_compiles_the_kept_sources() {
    let home = deployed();
    let mut command = home.command(HOWDAH, &AUTHORITATIVE);
    command.arg("app/main.php").env("HHVM_RUNTIME_REPO_SCHEMA", "ab".repeat(20));
    (0..2).for_each(|_| home.check_command(&mut command, "", OUTPUT));
    check(&home, &["-d", "short_open_tag=1", "app/short.tpl"], ("1", "", 0));
    check(&home, &["-d", "short_open_tag=0", "app/short.tpl"], ("<? echo 1;", "", 0));
}

#[test]
fn the_disk_has_no_say_in_what_runs() {
    let home = deployed();
    home.write("app/lib/word.inc", "<?php function word() { return 'two'; }");
    home.write("app/new.php", "<?php echo 'new';");
    home.check(&["app/new.php"], ("new", "", 0));
    check(&home, &["app/main.php"], OUTPUT);
    check(&home, &["app/new.php"], ("", "Could not open input file: app/new.php\n", 1));
    check(&home, &["-r", "var_dump(@include 'app/new.php');"], ("bool(false)\n", "", 0));
}

#[test]
fn the_file_functions_know_the_repos_paths() {
    let home = deployed();
    home.write("app/data.json", "{}");
    symlink("app", home.path("current")).unwrap();
    for (path, answers) in [
        ("app/main.php", "1101 ~/app/main.php"),
        ("current/alias/loop/Thing.php", "1101 ~/app/lib/Thing.php"),
        ("app/lib/../bin/", "1011 ~/app/bin"),
        ("app", "1011 ~/app"),
        ("app/data.json", "1101 ~/app/data.json"),
        ("app/main.php/", "0000 "),
        ("app/li", "0000 "),
        ("app/notes.txt", "0000 "),
    ] {
        let code = "[, $p] = $argv; realpath($p) === stream_resolve_include_path($p) or exit(1);
            printf('%d%d%d%d %s', file_exists($p), is_file($p), is_dir($p), is_readable($p), realpath($p));";
        check(&home, &["-r", code, path], (answers, "", 0));
    }
}

#[test]
fn a_repo_that_was_filled_by_running_can_be_authoritative() {
    let home = Home::with(&[("a.php", "<?php require 'b/b.php';"), ("b/b.php", "<?php echo 'b';")]);
    home.check(&["a.php"], ("b", "", 0));
    fs::remove_file(home.path("a.php")).unwrap();
    fs::remove_dir_all(home.path("b")).unwrap();
    home.check(&["-d", "Repo.Authoritative=true", "a.php"], ("b", "", 0));

    // The central repo does not stand in for a local one that was named.
    let errors = "howdah: cannot use the repo ~/app/app.hhbc: No such file or directory (os error 2)\n\
                  Could not open input file: a.php\n";
    check(&home, &["a.php"], ("", errors, 1));
}

#[test]
fn damaged_units_are_compiled_again_and_damaged_sources_reported() {
    let home = deployed();
    forge(&sqlite(&home), spoil_bodies);
    check(&home, &["-d", "Repo.Commit=false", "app/main.php"], OUTPUT);
    sqlite(&home).execute_batch(&format!("UPDATE Unit_{SCHEMA} SET checksum = 0")).unwrap();
    check(&home, &["app/main.php"], OUTPUT);

    let damage =
        format!("DELETE FROM Unit_{SCHEMA}; UPDATE Source_v1 SET zlib = SUBSTR(zlib, 2) WHERE path = 'main.php'");
    sqlite(&home).execute_batch(&damage).unwrap();
    check(&home, &["app/main.php"], ("", "Could not open input file: app/main.php\n", 1));
    let report = "the source of main.php is damaged\n0 units checked, 1 problems\n";
    home.check(&["repo", "verify", "app/app.hhbc"], (report, "", 1));
}

#[test]
fn authoritative_mode_waits_for_a_writer() {
    let home = deployed();
    let connection = sqlite(&home);
    connection.execute_batch("BEGIN EXCLUSIVE").unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| check(&home, &["app/main.php"], OUTPUT));
        sleep(Duration::from_millis(300));
        connection.execute_batch("COMMIT").unwrap();
    });
}

#[test]
fn collecting_garbage_keeps_a_compiled_tree() {
    let home = deployed();
    assert!(home.output(&["repo", "gc", "app/app.hhbc"]).contains(": 5 units"));
}

#[test]
fn every_failure_is_listed_and_leaves_no_repo_unless_asked() {
    let home =
        Home::with(&[("app/a.php", "<?php ("), ("app/b.php", "<?php echo 'b';"), ("app/c.php", "<?php\nbreak;")]);
    let failures = "Unclosed '(' in app/a.php on line 1\n\
                    'break' not in the 'loop' or 'switch' context in app/c.php on line 2\n";
    let arguments = ["compile", "app", "-o", "app/app.hhbc", "--keep-going"];
    home.check(&arguments[..4], ("", &format!("{failures}howdah: 2 files failed, so no repo was written\n"), 1));
    assert_eq!(fs::read_dir(home.path("app")).unwrap().count(), 3);

    home.check(&arguments, ("Compiled 1 file into ~/app/app.hhbc\n", failures, 0));
    let code = "try { require 'app/a.php'; } catch (ParseError) { require 'app/b.php'; }";
    check(&home, &["-r", code], ("b", "", 0));
}

#[test]
fn only_a_database_is_overwritten() {
    let home = Home::with(&[("a.php", "<?php")]);
    home.check(&["compile", ".", "-o", "a.php"], ("", "howdah: cannot write a.php: file is not a database\n", 1));
    let errors = "howdah: cannot read a.php: Not a directory (os error 20)\n";
    home.check(&["compile", "a.php", "-o", "out"], ("", errors, 1));
    (0..2).for_each(|_| home.check(&["compile", ".", "-o", "out"], ("Compiled 1 file into ~/out\n", "", 0)));
}
