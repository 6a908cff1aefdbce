//! Machine code that one process leaves in the repo for the next.

use crate::repo::{SCHEMA, count, sqlite};
use crate::{HOWDAH, Home};

const MAIN: &str = "<?php require 'shape.php';
    function total(Square $square) { for ($i = $sum = 0; $i < 1000; $i++) $sum += $square->area(); return $sum; }
    echo total(new Square);";
const SHAPE: &str = "<?php class Square { public $side = 2; function area() { return $this->side * $this->side; } }";

/// The output, and how many pieces of code were compiled and loaded.
fn run(home: &Home) -> (String, u32, u32) {
    let arguments = ["-d", "Jit.Mode=eager", "-d", "Jit.Stats=true", "main.php"];
    let (output, statistics, status) = home.run(&mut home.command(HOWDAH, &arguments), "");
    assert_eq!(status, 0, "{statistics}");
    let figure = |label| statistics.split_once(label).unwrap().1.split_whitespace().next().unwrap().parse().unwrap();
    (output, figure("JIT compiled:"), figure("JIT loaded:"))
}

/// A home in which the program has run once.
fn warm_home() -> Home {
    let home = Home::with(&[("main.php", MAIN), ("shape.php", SHAPE)]);
    let (output, compiled, loaded) = run(&home);
    assert!(output == "4000" && compiled > 0 && loaded == 0 && count(&home, "Code") > 0);
    home
}

#[test]
fn a_second_run_compiles_nothing() {
    let (output, compiled, loaded) = run(&warm_home());
    assert_eq!((&*output, compiled), ("4000", 0));
    assert!(loaded > 0);
}

#[test]
fn code_that_inlined_an_edited_file_is_not_run() {
    let home = warm_home();
    home.write("shape.php", &SHAPE.replace("* $this", "+ 1 + $this"));
    assert_eq!(run(&home).0, "5000");
    home.write("shape.php", &SHAPE.replace("public", "public $first = 7; public"));
    assert_eq!(run(&home).0, "4000");
}

#[test]
fn damaged_code_is_compiled_again() {
    let home = warm_home();
    let damage =
        format!("UPDATE Code_{SCHEMA} SET code = CAST(substr(code, 1, 99) || 'damage' || substr(code, 106) AS BLOB)");
    sqlite(&home).execute(&damage, []).unwrap();
    let (output, compiled, loaded) = run(&home);
    assert_eq!((&*output, loaded), ("4000", 0));
    assert!(compiled > 0);
}

#[test]
fn the_units_of_a_compiled_repo_keep_their_code_too() {
    let home = Home::with(&[("main.php", MAIN), ("shape.php", SHAPE)]);
    home.output(&["compile", ".", "-o", "main.php.hhbc"]);
    assert!(run(&home).1 > 0 && count(&home, "Unit") == 0);
    assert_eq!(run(&home).1, 0);
}

#[test]
fn a_warmed_repo_brings_its_code_to_another_folder() {
    let home = Home::with(&[("app/main.php", MAIN), ("app/shape.php", SHAPE), ("app/fails.php", "<?php exit(3);")]);
    let settings = ["-d", "Jit.Mode=eager", "-d", "Jit.Stats=true"];
    let compile = |script| {
        let arguments = [&["compile", "app", "-o", "main.php.hhbc", "--warm", script], &settings[..]].concat();
        home.run(&mut home.command(HOWDAH, &arguments), "")
    };
    let (_, errors, status) = compile("app/fails.php");
    assert!(
        status == 1 && errors.ends_with("app/fails.php failed (exit status: 3), so no repo was written\n"),
        "{errors}"
    );
    assert_eq!(compile("app/main.php").2, 0);

    let arguments = [&settings[..], &["-d", "Repo.Authoritative=true", "main.php"]].concat();
    let (output, statistics, _) = home.run(&mut home.command(HOWDAH, &arguments), "");
    assert!(output == "4000" && statistics.contains("JIT compiled: 0 "), "{output} {statistics}");
}
