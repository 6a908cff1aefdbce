//! libxml2's errors, copied out as they happen.

use howdah_ext_api::loadable::cat;

use super::sys::{Chars, Opaque, XmlError, XmlInput};
use super::{session, text};

const PARSER: i32 = 1;
const NAMESPACE: i32 = 3;
const DTD: i32 = 4;
const HTML: i32 = 5;
const IO: i32 = 8;
const VALIDITY: i32 = 23;

const WARNING: i32 = 1;

/// How much of the input is shown with an error.
const EXCERPT_LENGTH: usize = 80;

/// How errors read as PHP's warnings.
#[derive(Clone, Copy)]
pub enum Style {
    /// A parser's message and its place, in one line. The parser's options may silence some.
    Brief { options: i64 },
    /// As libxml2 would print them, with the line of input and a caret under it.
    Full { options: i64 },
    /// The message alone, unless a parser has it.
    Plain,
    /// Only those who collect errors hear of them.
    Silent,
}

/// An error or a warning.
#[derive(Clone, Default)]
pub struct Diagnostic {
    pub level: i32,
    pub code: i32,
    pub line: i32,
    pub column: i32,
    pub message: Vec<u8>,
    pub file: Option<Vec<u8>>,
    domain: i32,
    /// The input around a parser's error, and the error's offset in that.
    excerpt: Option<(Vec<u8>, usize)>,
}

impl Diagnostic {
    pub(super) fn new(message: Vec<u8>) -> Self {
        Self { level: 2, code: 1, message, ..Self::default() }
    }

    pub fn is_warning(&self) -> bool {
        self.level == WARNING
    }

    pub fn is_from_parser(&self) -> bool {
        self.excerpt.is_some()
    }

    pub fn text(&self) -> &[u8] {
        self.message.trim_ascii_end()
    }

    pub fn brief(&self) -> Vec<u8> {
        cat!(self.text(), " in ", self.file.as_deref().unwrap_or(b"Entity"), ", line: ", i64::from(self.line))
    }

    /// The lines that libxml2 would print.
    pub fn in_full(&self) -> Vec<Vec<u8>> {
        let place = match &self.file {
            Some(file) => cat!(file, ":", i64::from(self.line), ": "),
            None if self.is_from_parser() && self.domain == PARSER => cat!("Entity: line ", i64::from(self.line), ": "),
            None => Vec::new(),
        };
        let domain = match self.domain {
            PARSER => "parser ",
            NAMESPACE => "namespace ",
            DTD | VALIDITY => "validity ",
            HTML => "HTML parser ",
            IO => "I/O ",
            _ => return vec![self.text().to_vec()],
        };
        let mut lines =
            vec![cat!(place, domain, if self.is_warning() { "warning" } else { "error" }, " : ", self.text())];
        if let Some((excerpt, offset)) = &self.excerpt {
            let indent = excerpt.iter().take(*offset).map(|&byte| if byte == b'\t' { byte } else { b' ' });
            lines.extend([excerpt.clone(), indent.chain(*b"^").collect()]);
        }
        lines
    }

    /// Whether this is about input that could not be had, outside any parse.
    pub fn is_about_input(&self) -> bool {
        self.domain == IO
    }
}

/// The line that a parser has reached, and its offset there.
fn excerpt(input: &XmlInput) -> Option<(Vec<u8>, usize)> {
    let base = Some(input.base.get()).filter(|base| !base.is_null())?;
    let length = input.end.get().addr().checked_sub(base.addr())?;
    // SAFETY: the input's bytes lie between these two pointers.
    let bytes = unsafe { std::slice::from_raw_parts(base, length) };
    let position = input.cur.get().addr().checked_sub(base.addr())?.min(length);
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let anchor = (1..=position).rev().find(|&at| !bytes.get(at).is_some_and(is_break)).unwrap_or(0);
    let earliest = anchor.saturating_sub(EXCERPT_LENGTH);
    let start = bytes[earliest..anchor].iter().rposition(is_break).map_or(earliest, |at| earliest + at + 1);
    let line = bytes[start..].iter().take(EXCERPT_LENGTH).take_while(|&byte| !is_break(byte) && *byte != 0);
    Some((line.copied().collect(), (position - start).min(EXCERPT_LENGTH - 1)))
}

pub(super) unsafe extern "C" fn record(_: Opaque, error: &XmlError) {
    let &XmlError { domain, code, level, line, column, .. } = error;
    // In other domains the context is no parser.
    let parser = error.context.filter(|_| matches!(domain, PARSER | NAMESPACE | DTD | HTML | IO | VALIDITY));
    let excerpt = parser.and_then(|parser| excerpt(&*parser.input.get()?));
    // SAFETY: each is null or a C string of the error's.
    let [message, file] = [error.message, error.file].map(|chars| unsafe { text::borrow(chars) }.map(<[u8]>::to_vec));
    let message = message.unwrap_or_default();
    session::add_diagnostic(Diagnostic { level, code, line, column, message, file, domain, excerpt });
}

/// Keeps off standard error the debugging notes that libxml2 prints beside its errors.
pub(super) extern "C" fn ignore(_: Opaque, _format: Chars) {}
