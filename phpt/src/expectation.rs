//! What a case must print, and how its output differs from that.

use std::fmt::Write;

use regex::bytes::{Regex, RegexBuilder};
use similar::algorithms::{Capture, Replace, myers};
use similar::{DiffTag, group_diff_ops};

/// Lines shown on each side of a difference.
const CONTEXT: usize = 2;

/// The output that a case must have. Line endings and the white space at both ends do not count.
#[derive(Debug)]
pub enum Expectation {
    Exact(Vec<u8>),
    /// Text with placeholders such as `%s`, and the expression that it stands for.
    Format(Vec<u8>, Regex),
    Regex(Vec<u8>, Regex),
}

impl Expectation {
    pub fn exact(text: &[u8]) -> Self {
        Self::Exact(normalise(text))
    }

    pub fn format(format: &[u8]) -> Result<Self, String> {
        let format = normalise(format);
        compile(&translate(&format)).map(|regex| Self::Format(format, regex))
    }

    pub fn regex(pattern: &[u8]) -> Result<Self, String> {
        let pattern = normalise(pattern);
        compile(&embed(&pattern)).map(|regex| Self::Regex(pattern, regex))
    }

    pub fn matches(&self, output: &[u8]) -> bool {
        let output = normalise(output);
        match self {
            Self::Exact(text) => *text == output,
            Self::Format(_, regex) | Self::Regex(_, regex) => regex.is_match(&output),
        }
    }

    /// The lines that are missing (`-`) and surplus (`+`). A line that its placeholders match is neither.
    pub fn diff(&self, output: &[u8]) -> String {
        let (Self::Exact(text) | Self::Format(text, _) | Self::Regex(text, _)) = self;
        let output = normalise(output);
        let expected: Vec<_> = lines(text).map(|text| ExpectedLine { text, regex: self.line_regex(text) }).collect();
        let actual: Vec<_> = lines(&output).collect();
        let mut capture = Replace::new(Capture::new());
        let Ok(()) = myers::diff(&mut capture, &expected, 0..expected.len(), &actual, 0..actual.len());

        let mut diff = String::new();
        let mut show = |sign, line: &[u8]| _ = writeln!(diff, "{sign} {}", String::from_utf8_lossy(line));
        for hunk in group_diff_ops(capture.into_inner().into_ops(), CONTEXT) {
            show('@', format!("line {}", hunk[0].new_range().start + 1).as_bytes());
            for (tag, old, new) in hunk.iter().map(|change| change.as_tag_tuple()) {
                let is_equal = tag == DiffTag::Equal;
                expected[old].iter().filter(|_| !is_equal).for_each(|line| show('-', line.text));
                actual[new].iter().for_each(|line| show(if is_equal { ' ' } else { '+' }, line));
            }
        }
        diff
    }

    fn line_regex(&self, line: &[u8]) -> Option<Regex> {
        match self {
            Self::Format(..) if line.contains(&b'%') => compile(&translate(line)).ok(),
            Self::Regex(..) => compile(&embed(line)).ok(),
            _ => None,
        }
    }
}

struct ExpectedLine<'a> {
    text: &'a [u8],
    regex: Option<Regex>,
}

impl PartialEq<ExpectedLine<'_>> for &[u8] {
    fn eq(&self, expected: &ExpectedLine) -> bool {
        expected.regex.as_ref().map_or(*self == expected.text, |regex| regex.is_match(self))
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n')
}

/// Makes each line end in a bare newline, and trims as PHP's `trim` does.
fn normalise(text: &[u8]) -> Vec<u8> {
    let is_content = |byte: &u8| !b" \t\n\r\0\x0b".contains(byte);
    let start = text.iter().position(is_content).unwrap_or(0);
    let end = text.iter().rposition(is_content).map_or(0, |last| last + 1);
    let lines = lines(&text[start..end]).map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    lines.collect::<Vec<_>>().join(&b'\n')
}

fn compile(pattern: &str) -> Result<Regex, String> {
    let mut builder = RegexBuilder::new(&format!(r"\A(?:{pattern})\z"));
    builder.unicode(false).dot_matches_new_line(true).octal(true).size_limit(1 << 28);
    builder.build().map_err(|error| error.to_string())
}

fn placeholder(letter: u8) -> Option<&'static str> {
    Some(match letter {
        b'e' => "/",
        b's' => r"[^\r\n]+",
        b'S' => r"[^\r\n]*",
        b'a' => ".+",
        b'A' => ".*",
        b'w' => r"\s*",
        b'i' => r"[+-]?\d+",
        b'd' => r"\d+",
        b'x' => "[0-9a-fA-F]+",
        b'f' => r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[Ee][+-]?\d+)?",
        b'c' => ".",
        b'0' => r"\x00",
        _ => return None,
    })
}

/// The regular expression for an `EXPECTF` section.
fn translate(mut format: &[u8]) -> String {
    let mut pattern = String::new();
    while let Some((&byte, rest)) = format.split_first() {
        if let Some(inner) = format.strip_prefix(b"%r")
            && let Some(length) = inner.windows(2).position(|pair| pair == b"%r")
        {
            pattern += &format!("(?:{})", embed(&inner[..length]));
            format = &inner[length + 2..];
        } else if let (b'%', Some(placeholder)) = (byte, rest.first().copied().and_then(placeholder)) {
            pattern += placeholder;
            format = &rest[1..];
        } else {
            pattern += &hex_escape(byte);
            format = rest;
        }
    }
    pattern
}

/// A pattern as text, which the `regex` crate needs although it matches bytes.
fn embed(pattern: &[u8]) -> String {
    pattern.iter().map(|&byte| if byte.is_ascii() { char::from(byte).into() } else { hex_escape(byte) }).collect()
}

fn hex_escape(byte: u8) -> String {
    format!(r"\x{byte:02x}")
}
