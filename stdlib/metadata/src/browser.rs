//! `get_browser`: looking a user agent up in the file that the `browscap` setting names.

use std::collections::HashMap;
use std::rc::Rc;

use howdah_ext_api::linked::*;
use howdah_ini::{Item, Parser};
use howdah_stdlib_files::failure::refuse;
use howdah_stdlib_files::location::as_path;

howdah_ext_api::declarations!("browser");

const DEFAULT_SECTION: &[u8] = b"Default Browser Capability Settings";

#[derive(Default)]
struct Section {
    pattern: Vec<u8>,
    lower_pattern: Vec<u8>,
    /// How many bytes of the pattern are no wildcards.
    literal_count: usize,
    parent: Option<Vec<u8>>,
    /// Interned, since a file has few names and values but repeats them often.
    properties: Vec<(Str, Str)>,
}

#[derive(Default)]
struct Capabilities {
    sections: Vec<Section>,
    by_pattern: HashMap<Vec<u8>, usize>,
}

/// The file, which a process reads once.
#[derive(Default)]
struct Loaded(Option<Rc<Capabilities>>);

/// Whether a text fits a pattern with `*` and `?`.
fn fits(pattern: &[u8], text: &[u8]) -> bool {
    let (mut wanted, mut at, mut last_star) = (0, 0, None);
    while at < text.len() {
        match (pattern.get(wanted), last_star) {
            (Some(b'*'), _) => (wanted, last_star) = (wanted + 1, Some((wanted + 1, at))),
            (Some(&byte), _) if byte == b'?' || byte == text[at] => (wanted, at) = (wanted + 1, at + 1),
            (_, Some((resume, start))) => (wanted, at, last_star) = (resume, start + 1, Some((resume, start + 1))),
            (_, None) => return false,
        }
    }
    pattern[wanted..].iter().all(|&byte| byte == b'*')
}

impl Section {
    fn new(pattern: Vec<u8>) -> Self {
        let literal_count = pattern.iter().filter(|byte| !b"*?".contains(byte)).count();
        Self { lower_pattern: pattern.to_ascii_lowercase(), literal_count, pattern, ..Self::default() }
    }

    fn add(&mut self, name: &[u8], value: &[u8]) {
        let value = match &value.to_ascii_lowercase()[..] {
            b"on" | b"yes" | b"true" => b"1",
            b"no" | b"off" | b"none" | b"false" => &[][..],
            _ => value,
        };
        match &name.to_ascii_lowercase()[..] {
            b"parent" => self.parent = Some(value.into()),
            name => self.properties.push((Str::intern(name), Str::intern(value))),
        }
    }

    fn regular_expression(&self) -> Vec<u8> {
        let translate = |&byte: &u8| match byte {
            b'?' => cat!("."),
            b'*' => cat!(".*"),
            b'.' | b'\\' | b'(' | b')' | b'~' | b'+' => vec![b'\\', byte],
            _ => vec![byte],
        };
        cat!("~^", Vec::from_iter(self.lower_pattern.iter().flat_map(translate)), "$~")
    }
}

impl Capabilities {
    fn parse(text: &[u8]) -> Self {
        let (mut parser, mut all) = (Parser::raw(text), Self::default());
        while let Some(Ok(item)) = parser.next_item(&|_| None) {
            match (item, all.sections.last_mut()) {
                (Item::Section(pattern), _) => {
                    all.by_pattern.insert(pattern.to_vec(), all.sections.len());
                    all.sections.push(Section::new(pattern.to_vec()));
                }
                (Item::Setting { name, value, .. }, Some(section)) => section.add(name, &value),
                (Item::Setting { .. }, None) => {}
            }
        }
        all
    }

    fn named(&self, pattern: &[u8]) -> Option<&Section> {
        self.by_pattern.get(pattern).map(|&index| &self.sections[index])
    }

    /// The first of the sections that fit with the fewest bytes left to wildcards.
    fn best_for(&self, agent: &[u8]) -> Option<&Section> {
        let mut best: Option<&Section> = None;
        for section in &self.sections {
            let is_better = best.is_none_or(|best| section.literal_count > best.literal_count);
            if section.lower_pattern == agent || is_better && fits(&section.lower_pattern, agent) {
                best = Some(section);
            }
        }
        self.named(best.map_or(DEFAULT_SECTION, |best| &best.pattern))
    }

    fn describe(&self, section: &Section) -> Array {
        let mut facts = Array::new();
        facts.set("browser_name_regex", &section.regular_expression()[..]);
        facts.set("browser_name_pattern", &section.pattern[..]);
        section.parent.as_deref().inspect(|&parent| facts.set("parent", parent));
        let lineage = std::iter::successors(Some(section), |section| self.named(section.parent.as_ref()?));
        // Parents may form a cycle.
        for (name, value) in lineage.take(self.sections.len()).flat_map(|section| &section.properties) {
            if !facts.contains_key(name) {
                facts.set(name, value);
            }
        }
        facts
    }
}

fn capabilities(cx: &mut Context) -> Result<Option<Rc<Capabilities>>> {
    if cx.process_state::<Loaded>().0.is_none() {
        let Some(path) = cx.setting("browscap").filter(|path| !path.is_empty()) else {
            return refuse(cx, "browscap ini directive not set");
        };
        let Ok(text) = std::fs::read(as_path(&path)) else {
            return refuse(cx, cat!("Cannot open \"", path, "\" for reading"));
        };
        cx.process_state::<Loaded>().0 = Some(Rc::new(Capabilities::parse(&text)));
    }
    Ok(cx.process_state::<Loaded>().0.clone())
}

impl Functions for Natives {
    fn get_browser(cx: &mut Context, user_agent: Option<&Str>, return_array: bool) -> Result<Value> {
        let Some(capabilities) = capabilities(cx)? else { return Ok(Value::FALSE) };
        let server = cx.global_variable("_SERVER");
        let sent = server.as_array().and_then(|server| server.get("HTTP_USER_AGENT")?.as_str());
        let Some(agent) = user_agent.or(sent) else {
            return cx
                .warn("HTTP_USER_AGENT variable is not set, cannot determine user agent name")
                .map(|()| Value::FALSE);
        };
        let Some(section) = capabilities.best_for(&agent.to_lower()) else { return Ok(Value::FALSE) };
        let facts = capabilities.describe(section);
        if return_array {
            return Ok(facts.into());
        }
        let object = cx.construct("stdClass", &[])?;
        object.replace_dynamic_properties(Some(facts));
        Ok(object.into())
    }
}
