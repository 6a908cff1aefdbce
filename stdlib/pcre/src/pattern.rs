//! PHP's patterns, `/body/modifiers`, and the walk over their matches.

use std::ops::Range;
use std::rc::Rc;

use howdah_ext_api::linked::{Str, cat};

use crate::binding::{Match, Matcher, Options, Placement, Regex};
use crate::captures::Groups;
use crate::failure::Failure;

pub(crate) struct Pattern {
    pub(crate) regex: Regex,
    pub(crate) groups: Groups,
}

impl Pattern {
    /// The error is PHP's warning.
    pub(crate) fn compile(source: &[u8], matcher: Rc<Matcher>) -> Result<Self, Vec<u8>> {
        let (body, modifiers) = split_at_delimiters(source)?;
        let options = modifiers.iter().try_fold(Options::default(), |options, &modifier| {
            options.with(modifier).ok_or_else(|| match modifier {
                0 => cat!("NUL byte is not a valid modifier"),
                _ => cat!("Unknown modifier '", [modifier], "'"),
            })
        })?;
        let regex = Regex::compile(body, options, matcher)
            .map_err(|(message, offset)| cat!("Compilation failed: ", message, " at offset ", offset))?;
        Ok(Self { groups: Groups::of(&regex), regex })
    }

    #[inline]
    pub(crate) fn matches<'a>(&'a self, subject: &'a Str, start: usize) -> Matches<'a> {
        Matches { regex: &self.regex, subject, position: start, placement: Placement::Anywhere }
    }
}

/// The body and the modifiers.
fn split_at_delimiters(source: &[u8]) -> Result<(&[u8], &[u8]), Vec<u8>> {
    let start =
        source.iter().position(|byte| !matches!(byte, b'\t'..=b'\r' | b' ')).ok_or("Empty regular expression")?;
    let (open, rest) = (source[start], &source[start + 1..]);
    let close = match open {
        b'(' => b')',
        b'[' => b']',
        b'{' => b'}',
        b'<' => b'>',
        _ if open.is_ascii_alphanumeric() || matches!(open, b'\\' | 0) => {
            return Err("Delimiter must not be alphanumeric, backslash, or NUL byte".into());
        }
        _ => open,
    };
    let (mut depth, mut at) = (0usize, 0);
    while let Some(&byte) = rest.get(at) {
        match byte {
            b'\\' => at += 1,
            _ if byte == close && depth == 0 => return Ok((&rest[..at], &rest[at + 1..])),
            _ if byte == close => depth -= 1,
            _ if byte == open => depth += 1,
            _ => {}
        }
        at += 1;
    }
    Err(cat!("No ending ", if open == close { "" } else { "matching " }, "delimiter '", [close], "' found"))
}

/// The successive matches in a subject. Each must be read before the next is asked for or any PHP code runs.
pub(crate) struct Matches<'a> {
    regex: &'a Regex,
    subject: &'a Str,
    position: usize,
    placement: Placement,
}

impl<'a> Matches<'a> {
    /// After an empty match, a longer one at the same place is tried before moving on, as in Perl.
    #[inline]
    pub(crate) fn next(&mut self) -> Result<Option<Match<'a>>, Failure> {
        loop {
            if let Some(found) = self.regex.find(self.subject, self.position, self.placement)? {
                let Range { start, end } = found.range();
                if start < self.position || end < start {
                    return Err(Failure::Internal);
                }
                self.position = end;
                self.placement = if start == end { Placement::NonEmptyAtStart } else { Placement::Anywhere };
                return Ok(Some(found));
            }
            if self.placement == Placement::Anywhere || self.position == self.subject.len() {
                return Ok(None);
            }
            let is_continuation = |byte: &&u8| self.regex.is_utf() && **byte & 0xc0 == 0x80;
            self.position += 1 + self.subject[self.position + 1..].iter().take_while(is_continuation).count();
            self.placement = Placement::Anywhere;
        }
    }
}
