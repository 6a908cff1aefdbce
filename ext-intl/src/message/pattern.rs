//! Reads a message's pattern, in ICU's syntax.

use std::ffi::CStr;

use super::{Cases, Format, Limit};
use crate::icu::{self, Icu, ParseError, Status, utf16};
use crate::zone::Zone;
use crate::{date, number};

const MAX_NESTING: usize = 128;
const MAX_ARGUMENT_NUMBER: u32 = 0x7FFF;
const PATTERN_SYNTAX: i32 = 42;
const PATTERN_WHITE_SPACE: i32 = 43;

pub(super) enum Part {
    Text(String),
    /// A plural's `#`.
    Count,
    Argument {
        name: String,
        format: Format,
    },
}

/// What a message stands in, which decides the characters that are special in it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Parent {
    None,
    Choice,
    Plural,
    Select,
}

pub(super) struct Reader<'a> {
    source: &'a str,
    rest: &'a str,
    locale: &'a CStr,
    zone: &'a Zone,
    depth: usize,
    /// How much was left at the start of what a syntax error is reported at.
    blamed: usize,
}

fn is_space(character: char) -> bool {
    icu::u_hasBinaryProperty(character as i32, PATTERN_WHITE_SPACE)
}

impl<'a> Reader<'a> {
    pub(super) fn new(source: &'a str, locale: &'a CStr, zone: &'a Zone) -> Self {
        Self { source, rest: source, locale, zone, depth: 0, blamed: source.len() }
    }

    pub(super) fn read(&mut self) -> Icu<Vec<Part>> {
        if self.source.is_empty() { Err(Status::ILLEGAL_ARGUMENT) } else { self.message(Parent::None) }
    }

    /// Where the last syntax error is.
    pub(super) fn place(&self) -> ParseError {
        let (before, after) = self.source.split_at(self.source.len() - self.blamed);
        let (before, mut error) = (before.encode_utf16().collect::<Vec<_>>(), ParseError::default());
        let (room, context) = (error.before.len() - 1, error.before.iter_mut());
        context.zip(&before[before.len().saturating_sub(room)..]).for_each(|(slot, unit)| *slot = *unit);
        error.after[..room].iter_mut().zip(after.encode_utf16()).for_each(|(slot, unit)| *slot = unit);
        ParseError { offset: before.len() as i32, ..error }
    }

    fn syntax_error<T>(&mut self, at: &str) -> Icu<T> {
        self.blamed = at.len();
        Err(Status::PATTERN_SYNTAX)
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|character| !belongs(character)).unwrap_or(self.rest.len()));
        taken
    }

    fn eat(&mut self, expected: char) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    /// Skips white space, after which the pattern must go on.
    fn skip_space(&mut self) -> Icu<()> {
        self.take_while(is_space);
        if self.rest.is_empty() { Err(Status::UNMATCHED_BRACES) } else { Ok(()) }
    }

    fn identifier(&mut self) -> &'a str {
        self.take_while(|character| !is_space(character) && !icu::u_hasBinaryProperty(character as i32, PATTERN_SYNTAX))
    }

    fn number(&mut self) -> Option<f64> {
        self.take_while(|character| character.is_ascii_digit() || "+-.eE∞".contains(character))
            .replace('∞', "inf")
            .parse()
            .ok()
    }

    /// Reads up to what ends the message, but not that.
    fn message(&mut self, parent: Parent) -> Icu<Vec<Part>> {
        let (mut parts, mut text) = (Vec::new(), String::new());
        let is_special =
            |character| matches!((character, parent), ('{' | '}', _) | ('|', Parent::Choice) | ('#', Parent::Plural));
        while let Some(character) = self.rest.chars().next() {
            if parent != Parent::None && matches!(character, '}' | '|') && is_special(character) {
                break;
            }
            self.eat(character);
            let part = match character {
                '\'' if self.rest.starts_with(is_special) => {
                    self.quoted(&mut text);
                    continue;
                }
                '{' => self.argument()?,
                '#' if parent == Parent::Plural => Part::Count,
                _ => {
                    text.push(character);
                    // Two apostrophes stand for one.
                    _ = character == '\'' && self.eat('\'');
                    continue;
                }
            };
            parts.extend((!text.is_empty()).then(|| Part::Text(std::mem::take(&mut text))));
            parts.push(part);
        }
        parts.extend((!text.is_empty()).then_some(Part::Text(text)));
        if parent != Parent::None && self.rest.is_empty() { Err(Status::UNMATCHED_BRACES) } else { Ok(parts) }
    }

    fn quoted(&mut self, text: &mut String) {
        text.push_str(self.take_while(|character| character != '\''));
        while self.eat('\'') && self.eat('\'') {
            text.push('\'');
            text.push_str(self.take_while(|character| character != '\''));
        }
    }

    /// Reads what follows an opening brace, and the closing one.
    fn argument(&mut self) -> Icu<Part> {
        self.skip_space()?;
        let (start, name) = (self.rest, self.identifier());
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            match name.parse::<u32>() {
                Ok(number) if number.to_string() != name => return self.syntax_error(start),
                Ok(..=MAX_ARGUMENT_NUMBER) => {}
                Ok(_) => return Err(Status::INDEX_OUT_OF_BOUNDS),
                Err(_) => return self.syntax_error(start),
            }
        }
        self.skip_space()?;
        self.depth += 1;
        let format = match () {
            () if self.depth > MAX_NESTING => return Err(Status::INDEX_OUT_OF_BOUNDS),
            () if self.eat(',') => self.format(start)?,
            () => Format::Plain,
        };
        self.depth -= 1;
        if self.eat('}') { Ok(Part::Argument { name: name.into(), format }) } else { self.syntax_error(start) }
    }

    fn format(&mut self, start: &str) -> Icu<Format> {
        self.skip_space()?;
        let kind = self.take_while(|character| character.is_ascii_alphabetic()).to_ascii_lowercase();
        self.skip_space()?;
        let has_style = self.eat(',');
        match kind.as_str() {
            "choice" if has_style => self.choices().map(Format::Choice),
            "select" if has_style => self.cases(Parent::Select).map(|(_, cases)| Format::Select(cases)),
            "plural" | "selectordinal" if has_style => {
                let (offset, cases) = self.cases(Parent::Plural)?;
                let rules =
                    icu::require(|status| icu::uplrules_openForType(self.locale, i32::from(kind != "plural"), status))?;
                Ok(Format::Plural { rules, offset, cases })
            }
            "" | "choice" | "select" | "plural" | "selectordinal" => self.syntax_error(start),
            _ if has_style => self.style().and_then(|style| self.simple(&kind, style)),
            _ if self.rest.starts_with('}') => self.simple(&kind, ""),
            _ => self.syntax_error(start),
        }
    }

    /// The text up to the brace that closes the argument.
    fn style(&mut self) -> Icu<&'a str> {
        let (mut depth, mut is_quoted) = (0, false);
        for (index, character) in self.rest.char_indices() {
            match character {
                '\'' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                '{' => depth += 1,
                '}' if depth > 0 => depth -= 1,
                '}' => {
                    let style;
                    (style, self.rest) = self.rest.split_at(index);
                    return Ok(style);
                }
                _ => {}
            }
        }
        if is_quoted { self.syntax_error(self.rest) } else { Err(Status::UNMATCHED_BRACES) }
    }

    fn simple(&self, kind: &str, style: &str) -> Icu<Format> {
        let (keyword, skeleton) = (style.trim().to_ascii_lowercase(), style.trim_start().strip_prefix("::"));
        let number_style = match (kind, keyword.as_str(), skeleton) {
            ("date" | "time", ..) => return self.date(kind, &keyword, style, skeleton).map(Format::Date),
            ("number", _, Some(skeleton)) => {
                let skeleton = utf16(skeleton)?;
                return icu::require(|status| icu::unumf_openForSkeletonAndLocale(&skeleton, self.locale, status))
                    .map(Format::Skeleton);
            }
            ("number", "" | "integer", _) => number::DECIMAL_STYLE,
            ("number", "currency", _) => number::CURRENCY_STYLE,
            ("number", "percent", _) => number::PERCENT_STYLE,
            ("number", ..) => number::PATTERN_STYLE,
            ("spellout", ..) => number::SPELLOUT_STYLE,
            ("ordinal", ..) => number::ORDINAL_STYLE,
            ("duration", ..) => number::DURATION_STYLE,
            _ => return Err(Status::ILLEGAL_ARGUMENT),
        };
        let (format, is_integer) =
            (number::open_style(self.locale, number_style, &utf16(style)?)?, keyword == "integer");
        if is_integer {
            icu::unum_setAttribute(&format, number::MAX_FRACTION_DIGITS, 0);
            icu::unum_setAttribute(&format, number::PARSE_INT_ONLY, 1);
        } else if kind != "number" && !keyword.is_empty() {
            // A set of rules that does not exist leaves the default.
            icu::unum_setTextAttribute(&format, number::DEFAULT_RULESET, &utf16(style.trim())?, &mut Status::default());
        }
        Ok(Format::Number { format, is_integer })
    }

    fn date(
        &self,
        kind: &str,
        keyword: &str,
        pattern: &str,
        skeleton: Option<&str>,
    ) -> Icu<icu::Owned<icu::DateFormat>> {
        let style =
            ["full", "long", "medium", "short"].iter().position(|name| *name == keyword).map(|style| style as i32);
        match (style.or(keyword.is_empty().then_some(date::MEDIUM)), skeleton) {
            (Some(style), _) if kind == "date" => date::open_styles(self.locale, self.zone, style, date::NONE),
            (Some(style), _) => date::open_styles(self.locale, self.zone, date::NONE, style),
            (None, Some(skeleton)) => {
                let (generator, skeleton) =
                    (icu::require(|status| icu::udatpg_open(self.locale, status))?, utf16(skeleton)?);
                let pattern = icu::fill(|out, status| icu::udatpg_getBestPattern(&generator, &skeleton, out, status))?;
                date::open_pattern(self.locale, self.zone, &pattern)
            }
            (None, None) => date::open_pattern(self.locale, self.zone, &utf16(pattern)?),
        }
    }

    fn choices(&mut self) -> Icu<Vec<(Limit, Vec<Part>)>> {
        let (start, mut choices) = (self.rest, Vec::new());
        loop {
            self.take_while(is_space);
            let number = self.number();
            self.take_while(is_space);
            let is_exclusive = self.eat('<');
            let Some(number) = number.filter(|_| is_exclusive || self.eat('#') || self.eat('≤')) else {
                return self.syntax_error(start);
            };
            choices.push((Limit { number, is_exclusive }, self.message(Parent::Choice)?));
            if !self.eat('|') {
                return Ok(choices);
            }
        }
    }

    /// The cases of a plural or a select, after the offset that a plural may have.
    fn cases(&mut self, parent: Parent) -> Icu<(f64, Cases)> {
        let (start, mut offset, mut cases) = (self.rest, None, Cases::new());
        loop {
            self.take_while(is_space);
            if self.rest.starts_with('}') {
                let has_other = cases.iter().any(|(selector, _)| selector == "other");
                return if has_other {
                    Ok((offset.unwrap_or(0.0), cases))
                } else {
                    Err(Status::DEFAULT_KEYWORD_MISSING)
                };
            }
            let at_selector = self.rest;
            let selector = if parent == Parent::Plural && self.eat('=') {
                self.number().map(|number| format!("={number}"))
            } else {
                Some(self.identifier().to_owned()).filter(|keyword| !keyword.is_empty())
            };
            let Some(selector) = selector else { return self.syntax_error(start) };
            let is_offset = parent == Parent::Plural && selector == "offset" && self.eat(':');
            self.take_while(is_space);
            if is_offset {
                let Some(number) = self.number().filter(|_| cases.is_empty() && offset.is_none()) else {
                    return self.syntax_error(start);
                };
                offset = Some(number);
            } else if self.eat('{') {
                cases.push((selector, self.message(parent)?));
                self.eat('}');
            } else {
                return self.syntax_error(at_selector);
            }
        }
    }
}
