//! The lexer yields PHP's tokens, and covers any input exactly.

use howdah_syntax::{Arena, Lexer, Options, Start, parse};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// `expected` names each token but whitespace, or spells it if it has no name.
#[track_caller]
fn check(options: Options, source: &str, expected: &str) {
    let names: Vec<_> = Lexer::new(source.as_bytes(), options)
        .map(|token| match token.kind.name() {
            Some(name) => &name["T_".len()..],
            None => &source[token.span.start as usize..token.span.end as usize],
        })
        .filter(|&name| name != "WHITESPACE")
        .collect();
    assert_eq!(names.join(" "), expected, "in {source:?}");
}

const CODE: Options = Options { start: Start::Code, short_open_tag: false };

#[test]
fn code() {
    for (source, expected) in [
        ("1 0x1F 1_0 1. .5 1e3 9223372036854775808", "LNUMBER LNUMBER LNUMBER DNUMBER DNUMBER DNUMBER DNUMBER"),
        ("0x 1_ 1e", "LNUMBER STRING LNUMBER STRING LNUMBER STRING"),
        (r"a a\b \a namespace\a \ ", "STRING NAME_QUALIFIED NAME_FULLY_QUALIFIED NAME_RELATIVE NS_SEPARATOR"),
        ("$a->class; A::class", "VARIABLE OBJECT_OPERATOR STRING ; STRING DOUBLE_COLON CLASS"),
        ("enum A enum extends enum(", "ENUM STRING STRING EXTENDS STRING ("),
        ("yield /**/ from yield fromage", "YIELD_FROM YIELD STRING"),
        ("private(set) private (set)", "PRIVATE_SET PRIVATE ( STRING )"),
        ("( int )(VOID)(a)", "INT_CAST VOID_CAST ( STRING )"),
        ("& $a & a", "AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG VARIABLE AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG STRING"),
        ("#[ /**/ /** */ // ?> a", "ATTRIBUTE COMMENT DOC_COMMENT COMMENT CLOSE_TAG INLINE_HTML"),
        (
            r#""a\$b" "$a[0] {$b}""#,
            r#"CONSTANT_ENCAPSED_STRING " VARIABLE [ NUM_STRING ] ENCAPSED_AND_WHITESPACE CURLY_OPEN VARIABLE } ""#,
        ),
        (r#""${a}""#, r#"" DOLLAR_OPEN_CURLY_BRACES STRING_VARNAME } ""#),
        ("<<<'A'\n $a\n A;", "START_HEREDOC ENCAPSED_AND_WHITESPACE END_HEREDOC ;"),
        ("__halt_compiler(); $a", "HALT_COMPILER ( ) ; INLINE_HTML"),
    ] {
        check(CODE, source, expected);
    }
}

#[test]
fn opening_tags() {
    let file = Options::default();
    check(file, "a<? b <?phpx <?= 1", "INLINE_HTML OPEN_TAG_WITH_ECHO LNUMBER");
    check(Options { short_open_tag: true, ..file }, "a<? b", "INLINE_HTML OPEN_TAG STRING");
    check(file, "#!php\n<?php", "INLINE_HTML OPEN_TAG");
    check(Options { start: Start::Shebang, ..file }, "#!php\n<?php", "OPEN_TAG");
}

#[test]
fn any_line_break_counts_once() {
    let lines: Vec<_> = Lexer::new(b"a\nb\r\nc\r'\n'd", CODE).map(|token| token.line).collect();
    assert_eq!(lines, [1, 1, 2, 2, 3, 3, 4, 5]);
}

const FRAGMENTS: &[&str] = &[
    "<?php ", "?>", "$a", "$", "{", "}", "[", "]", "(", ")", "\"", "'", "`", "\\", "<<<A\n", "<<<'A'\n", "A", "\n",
    "\r", " ", "->", "::", "0", "x", ".", "/*", "*/", "#", "&", ";", ",", "=", "fn", "class", "new", "\\u{", "\0", "é",
];

fn config() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_source_is_covered_without_gaps(fragments in prop::collection::vec(prop::sample::select(FRAGMENTS), 0..16)) {
        let source = fragments.concat().into_bytes();
        let pieces: Vec<_> = Lexer::new(&source, CODE).map(|token| token.span.text(&source)).collect();
        prop_assert_eq!(&pieces.concat(), &source);
        if let Err(error) = parse(&Arena::new(), &source, CODE) {
            prop_assert!(!error.message.is_empty() && error.line as usize <= source.len() + 1);
        }
    }
}
