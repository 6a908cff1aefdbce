//! `--profile`.

use std::fs;

use crate::Home;

/// `inner` is small enough to be inlined. The loop runs until the process has had enough time to be sampled.
const BUSY: &str = "<?php
    function inner(int $n): int { return (($n * 31 % 1009 + 7) * 17 % 101 + 3) * $n % 53; }
    class Work { static function outer(): void { for ($i = 0; $i < 10000; $i++) inner($i); } }
    function seconds(): float { $usage = getrusage(); return $usage['ru_utime.tv_sec'] + $usage['ru_utime.tv_usec'] / 1e6; }
    for ($start = seconds(); seconds() < $start + 1;) Work::outer();
    exit(3);";

#[test]
fn the_graph_names_functions_in_each_mode() {
    let home = Home::with(&[("busy.php", BUSY)]);
    for mode in ["-dJit.Mode=off", "-dJit.Mode=eager"] {
        home.check(&[mode, "--profile=graph.svg", "busy.php"], ("", "", 3));
        let graph = fs::read_to_string(home.path("graph.svg")).unwrap();
        for name in ["busy.php (", "<title>Work::outer (", "<title>inner ("] {
            assert!(graph.contains(name), "{mode}: no {name}");
        }
    }
}

#[test]
fn a_file_that_cannot_be_written_is_refused_first() {
    let message = "howdah: cannot write missing/graph.svg: No such file or directory (os error 2)\n";
    Home::with(&[]).check(&["--profile=missing/graph.svg", "-r", "echo 'ran';"], ("", message, 1));
}
