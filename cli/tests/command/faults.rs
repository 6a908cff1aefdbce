//! Seeded faults. Whatever befalls the repo, a script's output stays right and no unit is half there.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::repo::{REPO, SCHEMA, count, sqlite};
use crate::{HOWDAH, Home};

const SEED: u64 = 0x5eed;
const PARTS: usize = 4;

/// Writes a script of several files, none of which another number's shares, and returns its name.
/// It prints its number, and is large enough that storing it takes many writes.
fn program(home: &Home, number: usize) -> String {
    let padding = "padding ".repeat(2000);
    let mut script = String::from("<?php ");
    for part in 1..PARTS {
        let text = format!("<?php function f{part}() {{ return ['{padding}', {number}]; }}");
        home.write(&format!("{number}/{part}.php"), &text);
        script += &format!("require '{part}.php'; f{part}()[1] === {number} or exit(1);");
    }
    let name = format!("{number}/main.php");
    home.write(&name, &format!("{script} echo {number};"));
    name
}

#[track_caller]
fn check_program(home: &Home, number: usize) {
    home.check(&[&format!("{number}/main.php")], (&number.to_string(), "", 0));
}

#[track_caller]
fn check_repo(home: &Home, units: usize) {
    home.check(&["repo", "verify"], (&format!("{units} units checked, 0 problems\n"), "", 0));
    let orphans = format!("SELECT COUNT(*) FROM File_{SCHEMA} WHERE unitSn NOT IN (SELECT unitSn FROM Unit_{SCHEMA})");
    assert_eq!(sqlite(home).query_row(&orphans, [], |row| row.get(0)), Ok(0));
}

#[test]
fn writers_are_killed_at_random_moments() {
    const WRITERS: usize = 200;
    let (home, mut random) = (Home::with(&[]), Rng::with_seed(SEED));
    let journal = home.path(&format!("{REPO}-journal"));
    for number in 0..WRITERS {
        let mut writer = home.command(HOWDAH, &[&program(&home, number)]).spawn().unwrap();
        // Three in four are left to begin their transaction, which is a small part of their lives.
        while number % 4 != 0 && !journal.exists() && writer.try_wait().unwrap().is_none() {}
        sleep(Duration::from_micros(random.u64(..if number % 4 == 0 { 10_000 } else { 500 })));
        writer.kill().unwrap();
        writer.wait().unwrap();

        // This run meets whatever the writer left, and adds nothing.
        home.check(&["-d", "Repo.Commit=false", &format!("{number}/main.php")], (&number.to_string(), "", 0));
        if number > 0 {
            assert!([number, number + 1].contains(&(count(&home, "Unit") as usize / PARTS)));
            assert_eq!(count(&home, "Unit") as usize % PARTS, 0, "writer {number} stored part of its batch");
        }
        check_program(&home, number);
    }
    check_repo(&home, WRITERS * PARTS);
}

#[test]
fn sixteen_processes_start_on_one_empty_repo() {
    let home = Home::with(&[]);
    // Two of them run each program, so that they race for rows as well as for tables.
    let scripts: Vec<_> = (0..8).map(|number| program(&home, number)).collect();
    let start = |script: &String| home.command(HOWDAH, &["-d", &format!("Repo.Central.Path={REPO}"), script]).spawn();
    let racers: Vec<Child> = scripts.iter().cycle().take(16).map(start).map(Result::unwrap).collect();
    for (racer, number) in racers.into_iter().zip((0..8).cycle()) {
        let output = racer.wait_with_output().unwrap();
        assert_eq!((output.stdout, output.stderr, output.status.code()), (number.to_string().into(), vec![], Some(0)));
    }
    (0..8).for_each(|number| check_program(&home, number));
    check_repo(&home, 8 * PARTS);
}

#[test]
fn a_lock_is_held() {
    let home = Home::with(&[]);
    let (stored, new) = (program(&home, 0), program(&home, 1));
    check_program(&home, 0);
    let (connection, start) = (sqlite(&home), Instant::now());
    for lock in ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT COUNT(*) FROM sqlite_schema"] {
        connection.execute_batch(lock).unwrap();
        home.check(&["-d", &format!("Repo.Central.Path={REPO}"), &stored], ("0", "", 0));
        home.check(&["-d", &format!("Repo.Central.Path={REPO}"), &new], ("1", "", 0));
        connection.execute_batch("COMMIT").unwrap();
    }
    assert!(start.elapsed() < Duration::from_secs(15), "SQLite's own timeout is five seconds for each try");
    check_repo(&home, PARTS);
}

#[test]
fn the_folder_is_read_only() {
    const NOBODY: u32 = 65534;
    let home = Home::with(&[]);
    let set_mode = |name, mode| fs::set_permissions(home.path(name), Permissions::from_mode(mode)).unwrap();
    // Permissions do not stop root, which runs a copy of the binary as another user.
    let is_root = home.path(".").metadata().unwrap().uid() == 0;
    assert!(home.command("/bin/cp", &[HOWDAH, "howdah"]).status().unwrap().success());
    let check_read_only = |number: usize| {
        let mut command = home.command(home.path("howdah"), &[&format!("{number}/main.php")]);
        set_mode(".", 0o555);
        home.check_command(if is_root { command.uid(NOBODY) } else { &mut command }, "", (&number.to_string(), "", 0));
        set_mode(".", 0o755);
    };
    (0..2).for_each(|number| _ = program(&home, number));
    check_read_only(0);
    assert!(!home.path(REPO).exists());
    check_program(&home, 0);
    set_mode(REPO, 0o644);
    (0..2).for_each(check_read_only);
    check_repo(&home, PARTS);
}

/// A limit on the size of files stands in for the disk: SQLite reports both as `SQLITE_FULL`.
#[test]
fn the_disk_is_full() {
    let (home, mut random) = (Home::with(&[]), Rng::with_seed(SEED));
    for number in 0..10 {
        let size = fs::metadata(home.path(REPO)).map_or(0, |repo| repo.len());
        let blocks = if number == 0 { 0 } else { random.u64(..size / 512 * 2 + 150) };
        let arguments = ["-c", "ulimit -f $1; exec $0 $2", HOWDAH, &blocks.to_string(), &program(&home, number)];
        home.check_command(&mut home.command("/bin/sh", &arguments), "", (&number.to_string(), "", 0));
        check_program(&home, number);
        check_repo(&home, (number + 1) * PARTS);
    }
}

fn check_damage(damage: impl Fn(&mut Vec<u8>, &mut Rng)) {
    let (home, mut random) = (Home::with(&[]), Rng::with_seed(SEED));
    program(&home, 0);
    check_program(&home, 0);
    let intact = fs::read(home.path(REPO)).unwrap();
    for _ in 0..50 {
        let mut bytes = intact.clone();
        damage(&mut bytes, &mut random);
        fs::write(home.path(REPO), bytes).unwrap();
        fs::set_permissions(home.path(REPO), Permissions::from_mode(0o600)).unwrap();
        (0..2).for_each(|_| check_program(&home, 0));
    }
}

#[test]
fn bytes_are_flipped() {
    check_damage(|bytes, random| {
        // The tables' structure lies in the first pages.
        let end = if random.bool() { 5 * 4096 } else { bytes.len() };
        (0..random.u32(1..40)).for_each(|_| bytes[random.usize(..end)] ^= random.u8(1..));
    });
}

#[test]
fn the_file_is_truncated() {
    check_damage(|bytes, random| bytes.truncate(random.usize(..bytes.len())));
}

#[test]
fn the_file_is_truncated_or_deleted_while_a_script_runs() {
    for damage in ["ftruncate(fopen($argv[1], 'r+'), 5000)", "unlink($argv[1])"] {
        let home = Home::with(&[("run.php", &format!("<?php $argc > 1 and {damage}; require '0/main.php';"))]);
        program(&home, 0);
        home.check(&["run.php"], ("0", "", 0));
        home.check(&["run.php", REPO], ("0", "", 0));
        check_program(&home, 0);
    }
}

#[test]
fn the_home_folder_is_missing() {
    let home = Home::with(&[]);
    let mut command = home.command(HOWDAH, &[&program(&home, 0)]);
    home.check_command(command.env("HOME", home.path("missing")), "", ("0", "", 0));
}
