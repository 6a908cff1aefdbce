//! Snippets compile to the expected code.
//!
//! Each `disassembly/*.txt` holds cases: a line of `>>> ` and source, then its disassembly. Setting `UPDATE_EXPECT`
//! rewrites the files.

use std::{env, fs, path::Path};

use howdah_compiler::{Options, SourceKind, compile};

const PROMPT: &str = ">>> ";

fn listing(source: &str) -> String {
    let options = Options { kind: SourceKind::Eval, assertions: true, ..Options::default() };
    let unit = compile(source.as_bytes(), &options).unwrap_or_else(|error| panic!("{error} in {source}"));
    assert_eq!(howdah_bytecode::verify(&unit), Ok(()), "in {source}");
    format!("{PROMPT}{source}\n{}\n", howdah_bytecode::disassemble(&unit).trim_end())
}

fn check(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/disassembly/{name}.txt"));
    let expected = fs::read_to_string(&path).unwrap();
    let actual: Vec<_> = expected.lines().filter_map(|line| line.strip_prefix(PROMPT)).map(listing).collect();
    if env::var_os("UPDATE_EXPECT").is_some() {
        return fs::write(path, actual.join("\n")).unwrap();
    }
    for (actual, expected) in actual.iter().zip(expected.split(PROMPT).skip(1)) {
        assert!(actual[PROMPT.len()..].trim_end() == expected.trim_end(), "expected:\n{expected}\nfound:\n{actual}");
    }
}

#[test]
fn expressions() {
    check("expressions");
}

#[test]
fn calls() {
    check("calls");
}

#[test]
fn statements() {
    check("statements");
}

#[test]
fn declarations() {
    check("declarations");
}
