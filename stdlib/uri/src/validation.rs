//! The validation errors of the URL Standard, which the `url` crate neither names nor places.
//!
//! This walks an input as the standard's parser does, but builds nothing.

use url::Url;

use crate::host_validation::validate_host;

/// A validation error.
pub(crate) struct Violation {
    /// The name of a case of `UrlValidationErrorType`.
    pub(crate) kind: &'static str,
    /// The input from the fault on.
    pub(crate) context: String,
    pub(crate) is_fatal: bool,
}

/// What has been found wrong, in order.
#[derive(Default)]
pub(crate) struct Report(pub(crate) Vec<Violation>);

/// A step of validation, which gives nothing once parsing has failed.
pub(crate) type Step<T = ()> = Option<T>;

/// Each violation keeps the rest of the input, so without a limit a long input could need its own length squared.
const MAX_VIOLATIONS: usize = 1000;

const URL_UNIT: &str = "InvalidUrlUnit";
const MISSING_SOLIDUS: &str = "SpecialSchemeMissingFollowingSolidus";
/// As PHP spells it.
const REVERSE_SOLIDUS: &str = "InvalidReverseSoldius";

pub(crate) fn is_special(scheme: &str) -> bool {
    matches!(scheme, "http" | "https" | "ws" | "wss" | "ftp" | "file")
}

/// The scheme that a text starts with, in lower case, and what follows its colon.
pub(crate) fn split_scheme(text: &str) -> Option<(String, &str)> {
    let (scheme, rest) = text.split_once(':')?;
    let is_valid = scheme.starts_with(|first: char| first.is_ascii_alphabetic())
        && scheme.chars().all(|character| character.is_ascii_alphanumeric() || "+-.".contains(character));
    is_valid.then(|| (scheme.to_ascii_lowercase(), rest))
}

fn is_url_unit(rest: &str) -> bool {
    match rest.chars().next() {
        Some('%') => rest.as_bytes().get(1..3).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit)),
        Some(character @ ..'\u{a0}') => character.is_ascii_alphanumeric() || "!$&'()*+,-./:;=?@_~".contains(character),
        Some('\u{fdd0}'..='\u{fdef}') => false,
        character => character.is_none_or(|character| u32::from(character) & 0xfffe != 0xfffe),
    }
}

fn starts_with_drive(text: &str) -> bool {
    matches!(text.as_bytes(), [letter, b':' | b'|'] | [letter, b':' | b'|', b'/' | b'\\' | b'?' | b'#', ..] if letter.is_ascii_alphabetic())
}

/// Where the authority that a text starts with ends.
fn authority_end(text: &str, is_special: bool) -> usize {
    text.find(|character| "/?#".contains(character) || is_special && character == '\\').unwrap_or(text.len())
}

/// Where the host that a text starts with ends, and whether a port follows.
pub(crate) fn host_end(text: &str, is_special: bool) -> (usize, bool) {
    let (end, mut is_in_brackets) = (authority_end(text, is_special), false);
    let colon = text[..end].find(|character| {
        is_in_brackets = character == '[' || is_in_brackets && character != ']';
        character == ':' && !is_in_brackets
    });
    (colon.unwrap_or(end), colon.is_some())
}

impl Report {
    pub(crate) fn note(&mut self, kind: &'static str, context: &str) {
        if self.0.len() < MAX_VIOLATIONS {
            self.0.push(Violation { kind, context: context.into(), is_fatal: false });
        }
    }

    pub(crate) fn fail<T>(&mut self, kind: &'static str, context: &str) -> Step<T> {
        self.0.push(Violation { kind, context: context.into(), is_fatal: true });
        None
    }

    /// An input without the control characters around it and the tabs and line breaks within it.
    fn cleaned(&mut self, input: &str) -> String {
        let is_blank = |character: char| character <= ' ';
        let trimmed = input.trim_matches(is_blank);
        let faults = [
            input.starts_with(is_blank).then_some(0),
            (!trimmed.is_empty() && input.ends_with(is_blank)).then(|| input.trim_end_matches(is_blank).len()),
            trimmed.find(['\t', '\n', '\r']).map(|at| at + input.len() - input.trim_start_matches(is_blank).len()),
        ];
        faults.into_iter().flatten().for_each(|at| self.note(URL_UNIT, &input[at..]));
        trimmed.replace(['\t', '\n', '\r'], "")
    }

    pub(crate) fn validate(&mut self, input: &str, base: Option<&Url>) -> Step {
        let input = self.cleaned(input);
        match (split_scheme(&input), base) {
            (Some((scheme, rest)), _) => self.after_scheme(&scheme, rest, base.filter(|base| base.scheme() == scheme)),
            (None, Some(base)) if base.scheme() == "file" => self.file(&input, true),
            (None, Some(base)) if !base.cannot_be_a_base() || input.starts_with('#') => {
                self.relative(&input, is_special(base.scheme()))
            }
            (None, _) => self.fail("MissingSchemeNonRelativeUrl", &input),
        }
    }

    /// The base is one with the same scheme.
    fn after_scheme(&mut self, scheme: &str, rest: &str, base: Option<&Url>) -> Step {
        let (is_special, authority) = (is_special(scheme), rest.strip_prefix("//"));
        if is_special && authority.is_none() {
            self.note(MISSING_SOLIDUS, rest);
        }
        match authority {
            _ if scheme == "file" => self.file(rest, base.is_some()),
            Some(authority) => self.authority(authority, is_special),
            None if is_special && base.is_none() => self.authority(rest, true),
            None => self.relative(rest, is_special),
        }
    }

    /// What follows one slash, or a backslash that stands for one.
    fn after_slash<'a>(&mut self, text: &'a str, is_special: bool) -> Option<&'a str> {
        text.strip_prefix('/')
            .or_else(|| text.strip_prefix('\\').filter(|_| is_special).inspect(|_| self.note(REVERSE_SOLIDUS, text)))
    }

    fn relative(&mut self, text: &str, is_special: bool) -> Step {
        let Some(rest) = self.after_slash(text, is_special) else { return self.tail(text, is_special) };
        match self.after_slash(rest, is_special) {
            Some(authority) => self.authority(authority, is_special),
            None => self.tail(rest, is_special),
        }
    }

    fn file(&mut self, text: &str, has_base: bool) -> Step {
        let Some(rest) = self.after_slash(text, true) else {
            if has_base && starts_with_drive(text) {
                self.note("FileInvalidWindowsDriveLetter", text);
            }
            return self.tail(text, true);
        };
        let Some(host) = self.after_slash(rest, true) else { return self.tail(rest, true) };
        let end = authority_end(host, true);
        if starts_with_drive(host) {
            self.note("FileInvalidWindowsDriveLetterHost", host);
        } else if end > 0 {
            validate_host(self, host, end, true)?;
        }
        self.tail(&host[end..], true)
    }

    fn authority(&mut self, mut text: &str, is_special: bool) -> Step {
        while is_special && text.starts_with(['/', '\\']) {
            self.note(MISSING_SOLIDUS, text);
            text = &text[1..];
        }
        let mut rest = text;
        for (at, _) in text[..authority_end(text, is_special)].match_indices('@') {
            self.note("InvalidCredentials", &text[at..]);
            rest = &text[at + 1..];
        }
        let (end, has_port) = host_end(rest, is_special);
        if end == 0 && (is_special || has_port || rest.len() < text.len()) {
            return self.fail("HostMissing", rest);
        }
        validate_host(self, rest, end, is_special)?;
        let rest = if has_port { self.port(&rest[end + 1..], is_special)? } else { &rest[end..] };
        self.tail(rest, is_special)
    }

    pub(crate) fn port<'a>(&mut self, text: &'a str, is_special: bool) -> Step<&'a str> {
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        if authority_end(rest, is_special) > 0 {
            return self.fail("PortInvalid", rest);
        }
        if digits.is_empty() || digits.parse::<u16>().is_ok() { Some(rest) } else { self.fail("PortOutOfRange", rest) }
    }

    /// The path, the query and the fragment, where nothing is fatal.
    fn tail(&mut self, text: &str, is_special: bool) -> Step {
        let (path_end, fragment_start) = (text.find(['?', '#']).unwrap_or(text.len()), text.find('#'));
        for (at, character) in
            text.char_indices().filter(|&(at, _)| Some(at) != fragment_start && !is_url_unit(&text[at..]))
        {
            self.note(
                if character == '\\' && is_special && at < path_end { REVERSE_SOLIDUS } else { URL_UNIT },
                &text[at..],
            );
        }
        Some(())
    }
}
