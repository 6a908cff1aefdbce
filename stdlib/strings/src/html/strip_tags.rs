//! Removing tags, comments and PHP code from text.

use howdah_ext_api::linked::{Context, Result, Str, StrBuf, Value, View, cat};

use crate::byte_set::is_space;
use crate::find::{find, find_one_of};

howdah_ext_api::declarations!("html/strip_tags");

impl Functions for Natives {
    fn strip_tags(cx: &mut Context, string: &Str, allowed_tags: &Value) -> Result<Str> {
        let mut allowed = Vec::new();
        match allowed_tags.view() {
            View::Str(tags) => allowed.extend_from_slice(tags),
            View::Array(names) => {
                for name in names.values() {
                    allowed.extend(cat!("<", name.to_str(cx)?, ">"));
                }
            }
            _ => {}
        }
        allowed.make_ascii_lowercase();
        let mut stripper = Stripper { allowed, out: StrBuf::with_capacity(string.len()), ..Stripper::default() };
        let mut at = stripper.take_plain(string);
        while let Some(&byte) = string.get(at) {
            if byte != 0 {
                stripper.step(&string[..at], byte, string.get(at + 1).copied());
            }
            at += 1 + stripper.take_plain(&string[at + 1..]);
        }
        Ok(stripper.out.finish())
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Text,
    Tag,
    /// After `<?xml`.
    XmlTag,
    /// After `<?`.
    Code,
    /// After `<!`.
    Declaration,
    Comment,
}

#[derive(Default)]
struct Stripper {
    /// In lower case, as `<a><b>`.
    allowed: Vec<u8>,
    out: StrBuf,
    within: Within,
    /// The tag so far, if any tags are allowed.
    tag: Vec<u8>,
    /// How many `<` inside a tag are still open.
    depth: usize,
    quote: Option<u8>,
    /// The latest quote in code that no like one has followed. Parentheses after it do not count.
    code_quote: Option<u8>,
    parentheses: isize,
}

impl Stripper {
    /// Deals with the bytes at the start that change no state, and says how many there are.
    #[inline(always)]
    fn take_plain(&mut self, rest: &[u8]) -> usize {
        match self.within {
            Within::Text => {
                let text = &rest[..find_one_of(rest, *b"<>\0").unwrap_or(rest.len())];
                self.out.extend(text);
                text.len()
            }
            Within::Tag if self.allowed.is_empty() => find_one_of(rest, *b"<>!?\"'").unwrap_or(rest.len()),
            _ => 0,
        }
    }

    #[inline(always)]
    fn step(&mut self, before: &[u8], byte: u8, next: Option<u8>) {
        let opens = byte == b'<' && !next.is_some_and(is_space);
        match self.within {
            Within::Comment if byte == b'>' && self.quote.is_none() && before.ends_with(b"--") => self.close(),
            Within::Comment => {}
            _ if byte == b'>' && self.depth > 0 => self.depth -= 1,
            _ if matches!(byte, b'<' | b'>') && self.quote.is_some() => {}
            Within::Text if opens => {
                self.within = Within::Tag;
                self.keep(byte);
            }
            Within::Text => self.out.push(byte),
            Within::Tag | Within::XmlTag if opens => self.depth += 1,
            Within::Tag | Within::XmlTag => self.step_in_tag(before, byte),
            Within::Code => self.step_in_code(before, byte),
            Within::Declaration => match byte {
                b'>' => self.close(),
                b'"' | b'\'' if !before.ends_with(b"\\") => self.toggle_quote(byte),
                b'-' if before.ends_with(b"!-") => self.within = Within::Comment,
                b'e' | b'E' if follows(before, b"doctyp") => self.within = Within::Tag,
                _ => {}
            },
        }
    }

    fn step_in_tag(&mut self, before: &[u8], byte: u8) {
        match byte {
            b'>' if self.within == Within::XmlTag && before.ends_with(b"-") => {}
            b'>' => {
                self.keep(byte);
                if !self.allowed.is_empty() && find(&self.allowed, &bare_tag(&self.tag)).is_some() {
                    self.out.extend(&self.tag);
                }
                self.close();
            }
            b'!' if before.ends_with(b"<") => self.within = Within::Declaration,
            b'?' if before.ends_with(b"<") => {
                (self.within, self.parentheses, self.code_quote) = (Within::Code, 0, None)
            }
            b'"' | b'\'' => {
                self.toggle_quote(byte);
                self.keep(byte);
            }
            _ => self.keep(byte),
        }
    }

    fn step_in_code(&mut self, before: &[u8], byte: u8) {
        match byte {
            b'(' if self.code_quote.is_none() => self.parentheses += 1,
            b')' if self.code_quote.is_none() => self.parentheses -= 1,
            b'>' if self.parentheses == 0 && self.code_quote != Some(b'"') && before.ends_with(b"?") => self.close(),
            b'"' | b'\'' if !before.ends_with(b"\\") => {
                self.code_quote = (self.code_quote != Some(byte)).then_some(byte);
                self.toggle_quote(byte);
            }
            b'l' | b'L' if follows(before, b"<?xm") => self.within = Within::XmlTag,
            _ => {}
        }
    }

    fn toggle_quote(&mut self, quote: u8) {
        self.quote = self.quote.map_or(Some(quote), |open| (open != quote).then_some(open));
    }

    fn keep(&mut self, byte: u8) {
        if !self.allowed.is_empty() {
            self.tag.push(byte);
        }
    }

    fn close(&mut self) {
        self.within = Within::Text;
        self.tag.clear();
    }
}

/// Whether the text ends with a word, in any case, and has something before it.
fn follows(before: &[u8], word: &[u8]) -> bool {
    before.len() > word.len() && before[before.len() - word.len()..].eq_ignore_ascii_case(word)
}

/// `<a>`, for any of `<A href="">`, `</a>` and `<a/>`.
fn bare_tag(tag: &[u8]) -> Vec<u8> {
    let (mut bare, mut has_name) = (Vec::new(), false);
    for (at, &byte) in tag.iter().enumerate() {
        if byte == b'>' || (has_name && is_space(byte)) {
            break;
        }
        has_name |= byte != b'<' && !is_space(byte);
        let is_closing_slash = byte == b'/' && (tag[..at].ends_with(b"<") || tag[at..].starts_with(b"/>"));
        if !is_closing_slash && !is_space(byte) {
            bare.push(byte.to_ascii_lowercase());
        }
    }
    bare.push(b'>');
    bare
}
