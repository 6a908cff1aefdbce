//! The flat list of tags and text that `xml_parse_into_struct` makes.

use std::collections::HashMap;

use howdah_ext_api::loadable::*;

/// What lies deeper is left out.
pub const MAX_DEPTH: usize = 255;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Open,
    Complete,
    Close,
    Text,
}

struct Entry {
    tag: Str,
    role: Role,
    level: usize,
    attributes: Array,
    value: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct Outline {
    entries: Vec<Entry>,
    open_tags: Vec<Str>,
}

impl Outline {
    pub fn depth(&self) -> usize {
        self.open_tags.len()
    }

    fn add(&mut self, role: Role, attributes: Array, value: Option<Vec<u8>>) {
        let level = self.depth();
        let tag = self.open_tags.last().filter(|_| level <= MAX_DEPTH);
        self.entries.extend(tag.map(|tag| Entry { tag: tag.clone(), role, level, attributes, value }));
    }

    /// The last entry, if it has this role at the current level.
    fn last(&mut self, role: Role) -> Option<&mut Entry> {
        self.entries.last_mut().filter(|entry| entry.role == role && entry.level == self.open_tags.len())
    }

    pub fn start(&mut self, tag: Str, attributes: Array) {
        self.open_tags.push(tag);
        self.add(Role::Open, attributes, None);
    }

    pub fn end(&mut self) {
        match self.last(Role::Open) {
            Some(entry) => entry.role = Role::Complete,
            None => self.add(Role::Close, Array::new(), None),
        }
        self.open_tags.pop();
    }

    pub fn text(&mut self, text: &[u8], skips_white_space: bool) {
        let is_skipped = skips_white_space && text.iter().all(|byte| b" \t\n".contains(byte));
        let role = if self.last(Role::Open).is_some() { Role::Open } else { Role::Text };
        match self.last(role).map(|entry| &mut entry.value) {
            Some(Some(value)) => value.extend(text),
            _ if is_skipped => {}
            Some(missing) => *missing = Some(text.to_vec()),
            None => self.add(Role::Text, Array::new(), Some(text.to_vec())),
        }
    }

    /// The entries, and for each tag where its entries are.
    pub fn finish(self) -> (Array, Array) {
        let mut positions = HashMap::<&[u8], Array>::new();
        for (position, entry) in self.entries.iter().enumerate() {
            positions.entry(&entry.tag).or_default().push(position as i64);
        }
        let mut index = Array::new();
        for entry in &self.entries {
            if let Some(positions) = positions.remove(&*entry.tag) {
                index.set(&entry.tag, positions);
            }
        }
        (self.entries.iter().map(Entry::to_array).collect(), index)
    }
}

impl Entry {
    fn to_array(&self) -> Array {
        let (mut array, value) = (Array::new(), self.value.as_deref().map(Str::new));
        array.set("tag", &self.tag);
        if self.role == Role::Text {
            array.set("value", value.clone());
        }
        array.set("type", ["open", "complete", "close", "cdata"][self.role as usize]);
        array.set("level", self.level as i64);
        if !self.attributes.is_empty() {
            array.set("attributes", &self.attributes);
        }
        if let Some(value) = value {
            array.set("value", value);
        }
        array
    }
}
