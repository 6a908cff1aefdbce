//! Errors and warnings are PHP's, word for word.
//!
//! In each data file a line is a source, and the indented lines under it are what `php -l` says of it.

use howdah_compiler::{ErrorKind, Options, compile};

fn report(source: &str) -> Vec<String> {
    let (diagnostics, error) = match compile(format!("<?php {source}").as_bytes(), &Options::default()) {
        Ok(unit) => {
            assert_eq!(howdah_bytecode::verify(&unit), Ok(()), "in {source}");
            (unit.diagnostics, None)
        }
        Err(error) => (error.diagnostics, Some((error.kind, error.message))),
    };
    let warnings = diagnostics.into_iter().map(|diagnostic| {
        const E_DEPRECATED: u32 = 8192;
        (if diagnostic.level == E_DEPRECATED { "Deprecated" } else { "Warning" }, diagnostic.message.to_vec())
    });
    let error = error.map(|(kind, text)| (if kind == ErrorKind::Parse { "Parse error" } else { "Fatal error" }, text));
    warnings.chain(error).map(|(level, text)| format!("{level}: {}", String::from_utf8_lossy(&text))).collect()
}

fn check(cases: &str) {
    let mut lines = cases.lines().peekable();
    while let Some(source) = lines.next() {
        let expected: Vec<_> =
            std::iter::from_fn(|| lines.next_if(|line| line.starts_with(' ')).map(str::trim)).collect();
        assert_eq!(report(source), expected, "in {source}");
    }
}

#[test]
fn syntax_errors() {
    check(include_str!("diagnostics/syntax.txt"));
}

#[test]
fn compile_errors() {
    check(include_str!("diagnostics/compile.txt"));
}
