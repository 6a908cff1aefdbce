//! Each promise about daemons, checked by looking at a forked child's descriptors.

use std::time::Duration;

use crate::{HOWDAH, Home};

/// Forks with the repo open and the JIT's thread running. The child leaves a report of what its descriptors are.
const DAEMON: &str = r#"<?php
function spin($n) { for ($sum = $i = 0; $i < $n; $i++) $sum += $i % 7; return $sum; }
function target($number) { return basename(@readlink("/proc/self/fd/$number") ?: 'closed'); }
function has_repo($listing) { return str_contains($listing, '.hhbc') ? 'repo' : 'no repo'; }
function own_files() { return implode(' ', array_map(target(...), range(3, 20))); }
function in_local() { $held = fopen('local', 'w'); return target(0); }

$sum = spin(300000);
$report = [has_repo(own_files()), count(glob('/proc/self/task/*')) . ' threads', has_repo(shell_exec('ls -l /proc/self/fd'))];
if ($child = pcntl_fork()) {
    pcntl_waitpid($child, $status);
    exit(file_get_contents('report') . ', ' . file_get_contents('out') . ', ' . file_get_contents('log'));
}
array_push($report, has_repo(own_files()), spin(300000) === $sum ? 'same sum' : 'other sum');
array_map(fclose(...), [STDIN, STDOUT, STDERR]);
include 'late.php';
array_push($report, target(0), target(1), target(2), has_repo(own_files()), in_local(), target(0));
[$in, $out] = [fopen('/dev/null', 'r'), fopen('out', 'w')];
echo 'echoed';
array_push($report, target(0), target(1));
Howdah\dup2(fopen('errors', 'w'), 2);
Howdah\dup2(fopen('log', 'w'), $out);
echo 'redirected';
setproctitle('a title');
array_push($report, target(1), target(2), trim(file_get_contents('/proc/self/cmdline')));
file_put_contents('report', implode(', ', $report));
"#;

#[test]
fn a_child_owns_its_standard_descriptors() {
    let expected = "repo, 2 threads, no repo, no repo, same sum, closed, closed, closed, repo, local, closed, \
                    null, out, log, errors, a title, echoed, redirected";
    Home::with(&[("daemon.php", DAEMON), ("late.php", "<?php")]).check(&["daemon.php"], (expected, "", 0));
}

#[test]
fn the_example_logs_until_it_is_stopped() {
    let home = Home::with(&[]);
    let id = home.output(&[concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/daemon.php"), "log"]);
    let logs = |word| {
        (0..600).any(|_| {
            std::thread::sleep(Duration::from_millis(50));
            std::fs::read_to_string(home.path("log")).unwrap().contains(word)
        })
    };
    let has_beaten = logs("beat");
    home.check_command(&mut home.command(HOWDAH, &["-r", &format!("posix_kill({id}, SIGTERM);")]), "", ("", "", 0));
    assert!(has_beaten && logs("stopped"));
}
