//! Deep and long sources compile, or fail cleanly, on a small stack.

use howdah_compiler::{Options, SourceKind, compile};

/// Compiles `open` repeated, then `middle`, then `close` repeated.
fn nested([open, middle, close]: [&str; 3], count: usize) -> Result<(), String> {
    let source = format!("{}{middle}{};", open.repeat(count), close.repeat(count));
    let options = Options { kind: SourceKind::Eval, assertions: true, ..Options::default() };
    let unit = compile(source.as_bytes(), &options).map_err(|error| error.to_string())?;
    howdah_bytecode::verify(&unit).map_err(|error| error.to_string())
}

#[test]
fn nesting_is_limited() {
    for shape in [
        ["(", "1", ")"],
        ["[", "1", "]"],
        ["!", "$a", ""],
        ["$", "$a", ""],
        ["$a = ", "1", ""],
        ["$a ?? ", "1", ""],
        ["{", "", "}"],
        ["if ($a) {", "", "}"],
    ] {
        assert_eq!(nested(shape, 9_990), Ok(()), "{shape:?}");
        let expected = "Source code is nested more than 10000 levels deep on line 1";
        assert_eq!(nested(shape, 10_010), Err(expected.to_owned()), "{shape:?}");
    }
}

#[test]
fn chains_are_not() {
    for link in [" + $a", " . $a", " && $a", " ?: $a", "[0]", "->b", "->b()", "?->b", "()", " |> $f"] {
        assert_eq!(nested(["", "$a", link], 20_000), Ok(()), "{link}");
    }
}
