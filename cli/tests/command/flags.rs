//! `php`'s flags, messages and exit statuses.

use crate::{HOWDAH, Home};

const SHOW_ARGUMENTS: &str = "<?php echo implode('|', $argv);";
const SHOW_PRECISION: &str = "echo ini_get('precision');";

#[test]
fn arguments_reach_the_script() {
    let home = Home::with(&[("a.php", SHOW_ARGUMENTS)]);
    let code = SHOW_ARGUMENTS.trim_start_matches("<?php");
    for (arguments, expected) in [
        (&["a.php", "-n", "x y"][..], "a.php|-n|x y"),
        (&["-n", "a.php", "--", "x"], "a.php|--|x"),
        (&["-f", "a.php", "--", "-x", "--"], "a.php|-x|--"),
        (&["-nfa.php", "x", "-n"], "a.php|x|-n"),
        (&["-r", code, "--", "-a"], "Standard input code|-a"),
        (&["-r", code, "x", "-a"], "Standard input code|x|-a"),
    ] {
        home.check(arguments, (expected, "", 0));
    }
    home.check_command(&mut home.command(HOWDAH, &["--", "a"]), SHOW_ARGUMENTS, ("Standard input code|a", "", 0));
}

#[test]
fn scripts_end_as_in_php() {
    let home = Home::with(&[
        ("syntax.php", "<?php echo 1\n"),
        ("throw.php", "<?php throw new Exception('no');"),
        ("shebang", "#!/usr/bin/env howdah\n<?php echo __LINE__; exit(3);"),
    ]);
    let syntax =
        "\nParse error: syntax error, unexpected end of file, expecting \",\" or \";\" in ~/syntax.php on line 2\n";
    let uncaught = "\nFatal error: Uncaught Exception: no in ~/throw.php:1\nStack trace:\n#0 {main}\n  thrown in ~/throw.php on line 1\n";
    home.check(&["syntax.php"], (syntax, "", 255));
    home.check(&["throw.php"], (uncaught, "", 255));
    home.check(&["shebang"], ("2", "", 3));
    home.check(&["missing.php"], ("", "Could not open input file: missing.php\n", 1));
}

#[test]
fn lint_checks_each_file_and_runs_none() {
    let home = Home::with(&[("good.php", "<?php echo 'ran';"), ("bad.php", "<?php }")]);
    let good = "No syntax errors detected in good.php\n";
    let bad = "\nParse error: Unmatched '}' in bad.php on line 1\nErrors parsing bad.php\n";
    home.check(&["-l", "good.php"], (good, "", 0));
    home.check(&["-l", "bad.php", "good.php"], (&format!("{bad}{good}"), "", 255));
    home.check(&["-l", "good.php", "missing.php"], (good, "Could not open input file: missing.php\n", 1));
}

#[test]
fn settings_have_ini_syntax() {
    let home = Home::with(&[]);
    for (definition, expected) in
        [("a", "1"), ("a=E_ALL & ~8", "30711"), ("a=off", ""), ("a=b c;d", "b c"), ("a=/b;c", "/b;c"), ("a='on'", "on")]
    {
        home.check(&["-d", definition, "-r", "echo get_cfg_var('a');"], (expected, "", 0));
    }
    let complaint = "PHP:  syntax error, unexpected '(' in Unknown on line 1\n";
    home.check(&["-d", "a=b(", "-r", "echo 2;"], ("2", complaint, 0));
}

#[test]
fn ini_files_are_read_in_order() {
    let home = Home::with(&[
        ("etc/php.ini", "[PHP]\nprecision = 3\n[PATH=/www]\nprecision = 9"),
        ("other.ini", "precision = 4"),
        ("scan/a.ini", "precision = 5"),
        ("scan/b.ini", "precision = 1${precision}"),
    ]);
    let (main, scan) = (("PHPRC", "etc"), ("PHP_INI_SCAN_DIR", "scan"));
    for (flags, variables, expected) in [
        (&["-c", "etc"][..], &[][..], "3"),
        (&[], &[main], "3"),
        (&["-c", "other.ini"], &[main], "4"),
        (&[], &[main, scan], "15"),
        (&["-n"], &[main, scan], "14"),
        (&["-n", "-c", "other.ini"], &[scan], "4"),
        (&["-d", "precision=6"], &[main, scan], "6"),
    ] {
        let mut command = home.command(HOWDAH, flags);
        home.check_command(command.args(["-r", SHOW_PRECISION]).envs(variables.iter().copied()), "", (expected, "", 0));
    }
}

#[test]
fn mistakes_name_the_valid_choices() {
    let home = Home::with(&[]);
    for (flags, message) in [
        (["-d", "Jit.Mode=fast"], "invalid value \"fast\" for Jit.Mode; expected one of on, off, eager, stress"),
        (["-d", "Jit.Stats=2"], "invalid value \"2\" for Jit.Stats; expected one of true, false"),
        (["-d", "Jit.Node=on"], "unknown setting Jit.Node; the valid names are Jit.Mode, Jit.Stats, Jit.PerfMap"),
        (["-d", "Repo.Journal=wal"], "invalid value \"wal\" for Repo.Journal; expected one of delete, memory"),
        (["-n", "-Z"], "invalid option '-Z'; -h lists the options"),
        (["-n", "-l"], "only one action, such as -r or -l, may be given"),
    ] {
        home.check(&[flags[0], flags[1], "-r", "echo 'ran';"], ("", &format!("howdah: {message}\n"), 1));
    }
    for mode in ["on", "off", "eager", "stress", "'off'"] {
        home.check(&["-d", &format!("Jit.Mode={mode}"), "-r", "echo 'ran';"], ("ran", "", 0));
    }
}

#[test]
fn a_file_that_is_no_extension_is_reported() {
    let home = Home::with(&[("text.so", "text")]);
    let message = "howdah: Unable to load extension 'text.so': it is not a shared library\n";
    home.check(&["-d", "extension=text.so", "-r", "echo 'ran';"], ("ran", message, 0));
}

#[test]
fn the_version_starts_with_that_of_php() {
    let home = Home::with(&[]);
    assert!(home.output(&["-v"]).starts_with(&home.output(&["-r", "echo 'PHP ', PHP_VERSION, ' (cli)';"])));
}

#[test]
fn the_example_runs() {
    let expected = "Hello from Howdah, running PHP 8.5.\nThe 10,000th prime is 104729.\n";
    Home::with(&[]).check(&[concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/hello.php")], (expected, "", 0));
}

#[test]
fn many_files_are_linted_in_order() {
    let home = Home::with(&[("good.php", "<?php function f() {}"), ("bad.php", "<?php }")]);
    let files: Vec<_> = (0..300).map(|index| if index % 97 == 96 { "bad.php" } else { "good.php" }).collect();
    let alone = |file| home.run(&mut home.command(crate::HOWDAH, &["-l", file]), "").0;
    let (good, bad) = (alone("good.php"), alone("bad.php"));
    let expected: String = files.iter().map(|&file| if file == "bad.php" { &*bad } else { &*good }).collect();
    home.check(&[&["-l"], &files[..]].concat(), (&expected, "", 255));
}
