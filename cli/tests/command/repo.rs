//! The repo, as a script's user meets it.

use std::fs::{self, File};
use std::thread::sleep;
use std::time::Duration;

use howdah_bytecode::{LazyBody, Unit};
use rusqlite::{Connection, params};

use crate::{HOWDAH, Home};

pub const REPO: &str = ".hhvm.hhbc";
pub const UNTIL_STATUS_IS_TRUSTED: Duration = Duration::from_secs(3);
pub const SCHEMA: &str = env!("HOWDAH_SCHEMA_ID");
const PROGRAM: [(&str, &str); 2] =
    [("main.php", "<?php require 'word.php'; echo word();"), ("word.php", "<?php function word() { return 'one'; }")];

pub fn sqlite(home: &Home) -> Connection {
    Connection::open(home.path(REPO)).unwrap()
}

pub fn count(home: &Home, table: &str) -> u32 {
    sqlite(home).query_row(&format!("SELECT COUNT(*) FROM {table}_{SCHEMA}"), [], |row| row.get(0)).unwrap()
}

/// Changes each stored unit, and gives it the checksum to match.
pub fn forge(connection: &Connection, change: impl Fn(Vec<u8>) -> Vec<u8>) {
    let mut select = connection.prepare(&format!("SELECT blake3, bc FROM Unit_{SCHEMA}")).unwrap();
    let units: Vec<(Vec<u8>, Vec<u8>)> = select.query_map([], |row| row.try_into()).unwrap().flatten().collect();
    for (hash, bytecode) in units {
        let bytecode = change(bytecode);
        let checksum = crc32fast::hash(&[&hash[..], &bytecode].concat());
        let update = format!("UPDATE Unit_{SCHEMA} SET bc = ?, checksum = ? WHERE blake3 = ?");
        connection.execute(&update, params![bytecode, checksum, hash]).unwrap();
    }
}

/// Leaves a unit's declarations sound, and none of its bodies.
pub fn spoil_bodies(bytecode: Vec<u8>) -> Vec<u8> {
    let mut unit = Unit::decode(bytecode).unwrap();
    for function in &mut unit.functions {
        let mut body = function.body.get().clone();
        body.registers = 0;
        function.body = LazyBody::new(body);
    }
    unit.encode()
}

#[test]
fn a_second_run_parses_nothing() {
    let home = Home::with(&[("main.php", "<?php echo 'parsed'; require 'b.php';"), ("b.php", "<?php echo 'parsed';")]);
    home.check(&["main.php"], ("parsedparsed", "", 0));

    // Only bytecode that comes from the repo can print the other word.
    let connection = sqlite(&home);
    forge(&connection, |mut bytecode| {
        let start = bytecode.windows(6).position(|word| word == b"parsed").unwrap();
        bytecode[start..][..6].copy_from_slice(b"stored");
        bytecode
    });
    let before = fs::read(home.path(REPO)).unwrap();
    home.check(&["-d", "Repo.Commit=false", "main.php"], ("storedstored", "", 0));
    assert!(fs::read(home.path(REPO)).unwrap() == before);

    connection.execute_batch(&format!("UPDATE Unit_{SCHEMA} SET checksum = checksum + 1")).unwrap();
    home.check(&["main.php"], ("parsedparsed", "", 0));
}

#[test]
fn an_invalid_body_is_compiled_again_and_replaced() {
    let home = Home::with(&PROGRAM);
    // The units are found first by their sources, and then by their files.
    for wait in [Duration::ZERO, UNTIL_STATUS_IS_TRUSTED] {
        sleep(wait);
        home.check(&["main.php"], ("one", "", 0));
        forge(&sqlite(&home), spoil_bodies);
        assert_eq!(home.run(&mut home.command(HOWDAH, &["repo", "verify"]), "").2, 1);
        home.check(&["main.php"], ("one", "", 0));
        home.check(&["repo", "verify"], ("2 units checked, 0 problems\n", "", 0));
    }
}

#[test]
fn the_tables_are_as_documented() {
    let home = Home::with(&[("main.php", "<?php echo require 'constant.php';"), ("constant.php", "<?php return 7;")]);
    home.check(&["main.php"], ("7", "", 0));
    let query = |query: &str| sqlite(&home).query_row(query, [], |row| row.get::<_, String>(0)).unwrap();
    let tables = query("SELECT GROUP_CONCAT(name) FROM sqlite_schema WHERE type = 'table'");
    assert_eq!(tables.replace(SCHEMA, "S"), "magic_S,Unit_S,File_S,Code_S");
    assert_eq!(query(&format!("SELECT GROUP_CONCAT(product) FROM magic_{SCHEMA}")), "Howdah");
    let facts = "FORMAT('%d %d %d %d', mergeable, mainReturn NOTNULL, LENGTH(md5), LENGTH(lines) > 0)";
    let units = query(&format!("SELECT GROUP_CONCAT({facts} ORDER BY mergeable) FROM Unit_{SCHEMA}"));
    assert_eq!(units, "0 0 16 1,1 1 16 1");
}

#[test]
fn debug_info_decides_whether_source_ranges_are_kept() {
    for (setting, has_ranges) in [("Repo.DebugInfo=true", true), ("Repo.DebugInfo=false", false)] {
        let home = Home::with(&[("a.php", "<?php\necho new Error()->getLine();")]);
        (0..2).for_each(|_| home.check(&["-d", setting, "a.php"], ("2", "", 0)));
        assert_eq!(home.output(&["repo", "dump", "a.php"]).ends_with(" from bytes 6..34\n"), has_ranges);
    }
}

#[test]
fn a_unit_does_not_depend_on_its_path() {
    let script = "<?php echo __FILE__, ' ', __DIR__;";
    let home = Home::with(&[("a/1.php", script), ("b/2.php", script)]);
    home.check(&["a/1.php"], ("~/a/1.php ~/a", "", 0));
    home.check(&["b/2.php"], ("~/b/2.php ~/b", "", 0));
    assert_eq!(count(&home, "Unit"), 1);
}

#[test]
fn an_edit_shows_although_it_keeps_size_and_modification_time() {
    let home = Home::with(&PROGRAM);
    let modified = home.path("word.php").metadata().unwrap().modified().unwrap();
    let edit = |word| {
        home.write("word.php", &PROGRAM[1].1.replace("one", word));
        File::open(home.path("word.php")).unwrap().set_modified(modified).unwrap();
        home.check(&["main.php"], (word, "", 0));
    };
    edit("one");
    edit("two");
    sleep(UNTIL_STATUS_IS_TRUSTED);
    home.check(&["main.php"], ("two", "", 0));
    assert_eq!(count(&home, "File"), 2);
    edit("six");
}

#[test]
fn a_setting_that_changes_bytecode_gets_a_unit_of_its_own() {
    let home = Home::with(&[("a.php", "<? echo 1;")]);
    home.check(&["-d", "short_open_tag=1", "a.php"], ("1", "", 0));
    home.check(&["-d", "short_open_tag=0", "a.php"], ("<? echo 1;", "", 0));
}

#[test]
fn two_schemas_share_a_file() {
    let (home, other) = (Home::with(&PROGRAM), "ab".repeat(20));
    home.check(&["main.php"], ("one", "", 0));
    home.check_command(home.command(HOWDAH, &["main.php"]).env("HHVM_RUNTIME_REPO_SCHEMA", &other), "", ("one", "", 0));
    assert_eq!(count(&home, "Unit"), 2);
    assert!(sqlite(&home).table_exists(None, format!("Unit_{other}").as_str()).unwrap());
}

#[test]
fn a_damaged_default_repo_is_replaced_and_a_named_one_reported() {
    let home = Home::with(&PROGRAM);
    home.write(REPO, "not a database");
    home.write("notes", "not a database");
    let message = "howdah: cannot use the repo ~/notes: file is not a database\n";
    home.check(&["-d", "Repo.Central.Path=notes", "main.php"], ("one", message, 0));
    assert_eq!(count(&home, "Unit"), 2);
}

#[test]
fn the_repo_leaves_closed_standard_descriptors_free() {
    let script = "<?php require 'word.php'; $file = fopen('out', 'w'); echo word();";
    let home = Home::with(&[("daemon.php", script), PROGRAM[1]]);
    home.check_command(&mut home.command("/bin/sh", &["-c", "exec $0 daemon.php >&-", HOWDAH]), "", ("", "", 0));
    assert_eq!(fs::read_to_string(home.path("out")).unwrap(), "one");
    assert_eq!(count(&home, "Unit"), 2);
}

#[test]
fn a_repo_can_be_inspected_and_trimmed() {
    let (home, other) = (Home::with(&PROGRAM), "ab".repeat(20));
    home.check(&["repo", "stats"], ("", "howdah: there is no central repo yet\n", 1));
    home.check(&["repo", "gc", "main.php"], ("", "howdah: cannot use the repo main.php: file is not a database\n", 1));
    home.check_command(home.command(HOWDAH, &["word.php"]).env("HHVM_RUNTIME_REPO_SCHEMA", &other), "", ("", "", 0));
    home.check(&["main.php"], ("one", "", 0));
    // The start of each line.
    let stats = |command| -> Vec<String> {
        home.output(&["repo", command]).lines().map(|line| line.split(',').next().unwrap().into()).collect()
    };
    assert_eq!(stats("stats"), [format!("{other}: 1 units"), format!("{SCHEMA}: 2 units")]);
    home.check(&["repo", "verify", REPO], ("2 units checked, 0 problems\n", "", 0));

    fs::remove_file(home.path("main.php")).unwrap();
    assert_eq!(stats("gc"), [format!("{SCHEMA}: 1 units")]);
    sqlite(&home)
        .execute_batch(&format!(
            "UPDATE Unit_{SCHEMA} SET unitSn = 7, md5 = x'ab', bc = x'00'; UPDATE File_{SCHEMA} SET unitSn = 7"
        ))
        .unwrap();
    home.check(&["repo", "list"], ("7\tab\tdamaged\t~/word.php\n", "", 0));
    home.check(&["repo", "verify"], ("unit 7: its checksum does not match\n1 units checked, 1 problems\n", "", 1));
}
