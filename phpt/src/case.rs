//! The sections of a `.phpt` file.

use std::collections::HashMap;

use crate::Expectation;

/// Sections that only describe a case.
const REMARKS: [&str; 3] = ["TEST", "DESCRIPTION", "CREDITS"];

/// One test case.
#[derive(Debug)]
pub struct Case {
    pub script: Vec<u8>,
    pub expectation: Expectation,
    /// A script that prints `skip` and a reason if the case does not apply.
    pub skip_if: Option<Vec<u8>>,
    /// A script that runs afterwards.
    pub clean: Option<Vec<u8>>,
    /// The extensions without which the case is skipped.
    pub extensions: Vec<String>,
    /// In the values of this and `environment`, `{PWD}` stands for the case's folder.
    pub ini: Vec<(String, String)>,
    pub environment: Vec<(String, String)>,
    pub arguments: Vec<String>,
    pub stdin: Vec<u8>,
}

impl Case {
    /// Reads a case. A section that this runner would not honour is an error.
    pub fn parse(text: &[u8]) -> Result<Self, String> {
        let mut sections = split_sections(text)?;
        let mut take = |name| sections.remove(name);
        let script = take("FILE").or_else(|| take("FILEEOF").map(without_last_newline));
        let expectation = (take("EXPECT").map(|text| Ok(Expectation::exact(&text))))
            .or_else(|| take("EXPECTF").map(|format| Expectation::format(&format)))
            .or_else(|| take("EXPECTREGEX").map(|pattern| Expectation::regex(&pattern)));
        let case = Self {
            script: script.ok_or("there is no FILE section")?,
            expectation: expectation.ok_or("there is no EXPECT, EXPECTF or EXPECTREGEX section")??,
            skip_if: take("SKIPIF"),
            clean: take("CLEAN"),
            extensions: string(take("EXTENSIONS")).split_whitespace().map(String::from).collect(),
            ini: assignments(&string(take("INI"))),
            environment: assignments(&string(take("ENV"))),
            arguments: shlex::split(&string(take("ARGS"))).ok_or("ARGS has an unclosed quote")?,
            stdin: take("STDIN").unwrap_or_default(),
        };
        match sections.into_keys().filter(|name| !REMARKS.contains(name)).min() {
            Some(name) => Err(format!("unexpected section {name}")),
            None => Ok(case),
        }
    }
}

fn split_sections(text: &[u8]) -> Result<HashMap<&str, Vec<u8>>, String> {
    let mut sections: HashMap<_, Vec<u8>> = HashMap::new();
    let mut current = None;
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        match section_name(line) {
            Some(name) if sections.insert(name, Vec::new()).is_some() => return Err(format!("{name} appears twice")),
            Some(name) => current = Some(name),
            None => sections.entry(current.ok_or("there is text before the first section")?).or_default().extend(line),
        }
    }
    Ok(sections)
}

fn section_name(line: &[u8]) -> Option<&str> {
    let name = str::from_utf8(line.trim_ascii_end().strip_prefix(b"--")?.strip_suffix(b"--")?).ok()?;
    (!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')).then_some(name)
}

fn without_last_newline(mut script: Vec<u8>) -> Vec<u8> {
    while script.pop_if(|byte| matches!(byte, b'\r' | b'\n')).is_some() {}
    script
}

fn string(section: Option<Vec<u8>>) -> String {
    String::from_utf8_lossy(&section.unwrap_or_default()).into()
}

fn assignments(text: &str) -> Vec<(String, String)> {
    let pairs = text.lines().filter_map(|line| line.split_once('='));
    pairs.map(|(name, value)| (name.trim().into(), value.trim().into())).collect()
}
