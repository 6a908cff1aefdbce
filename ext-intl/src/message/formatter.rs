//! The methods of `MessageFormatter`.

use std::ffi::CString;

use howdah_ext_api::loadable::*;

use super::Message;
use super::pattern::Reader;
use crate::error::{Explain, Failure, Outcome, attempt, describe_place};
use crate::icu::{ParseError, Status, utf16};
use crate::instance::{Content, Instance, Receiver, error_methods, wrap};
use crate::locale;
use crate::zone::Zone;

howdah_ext_api::declarations!("message/formatter");

type State = Instance<Formatter>;

/// Its pattern is read again for a clone, so it keeps the zone that its dates are shown in.
pub(crate) struct Formatter(Message, Zone);

impl Content for Formatter {
    const CLASS: &'static str = "MessageFormatter";

    fn duplicate(&self) -> Option<Self> {
        let Self(Message { locale, source, .. }, zone) = self;
        Self::read(locale.clone(), zone.clone(), source.as_bytes(), creation_problem).ok()
    }
}

fn creation_problem(status: Status, place: &ParseError) -> String {
    match status {
        Status::PATTERN_SYNTAX => format!("pattern syntax error ({})", describe_place(place)),
        _ => "message formatter creation failed".into(),
    }
}

impl Formatter {
    fn read(locale: CString, zone: Zone, pattern: &[u8], problem: fn(Status, &ParseError) -> String) -> Outcome<Self> {
        let source = str::from_utf8(pattern)
            .map_err(|_| Status::INVALID_CHARACTER)
            .or_say("error converting pattern to UTF-16")?;
        let mut reader = Reader::new(source, &locale, &zone);
        let parts = reader.read().map_err(|status| Failure::Icu(status, problem(status, &reader.place()).into()))?;
        Ok(Self(Message { locale, source: source.into(), parts }, zone))
    }

    fn open(cx: &mut Context, locale: &Str, pattern: &Str) -> Outcome<Self> {
        Self::read(
            locale::resolve(cx, Some(locale))?,
            Zone::from_argument(cx, &Value::NULL)?,
            pattern,
            creation_problem,
        )
    }

    fn parse(&self, text: &Str) -> Outcome<Array> {
        self.0.extract(&utf16(text).or_say("Converting parse string failed")?).or_say("Parsing failed")
    }
}

impl MessageFormatterMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, State>, locale: &Str, pattern: &Str) -> Result {
        this.construct(cx, |cx| Formatter::open(cx, locale, pattern))
    }

    fn create(cx: &mut Context, locale: &Str, pattern: &Str) -> Result<Option<Object>> {
        attempt(cx, |cx| Formatter::open(cx, locale, pattern).and_then(|formatter| wrap(cx, formatter)))
    }

    fn format(cx: &mut Context, this: This<'_, State>, values: &Array) -> Result<Option<Str>> {
        this.attempt(cx, |cx, formatter| formatter.0.fill(cx, values))
    }

    fn format_message(cx: &mut Context, locale: &Str, pattern: &Str, values: &Array) -> Result<Option<Str>> {
        attempt(cx, |cx| Formatter::open(cx, locale, pattern)?.0.fill(cx, values))
    }

    fn parse(cx: &mut Context, this: This<'_, State>, text: &Str) -> Result<Option<Array>> {
        this.attempt(cx, |_, formatter| formatter.parse(text))
    }

    fn parse_message(cx: &mut Context, locale: &Str, pattern: &Str, text: &Str) -> Result<Option<Array>> {
        attempt(cx, |cx| Formatter::open(cx, locale, pattern)?.parse(text))
    }

    fn set_pattern(cx: &mut Context, this: This<'_, State>, pattern: &Str) -> Result<bool> {
        this.succeeds(cx, |_, Formatter(message, zone)| {
            let problem = |_, place: &ParseError| {
                format!("Error setting symbol value at line {}, offset {}", place.line, place.offset)
            };
            Formatter::read(message.locale.clone(), zone.clone(), pattern, problem)
                .map(|formatter| this.replace(formatter))
        })
    }

    fn get_pattern(cx: &mut Context, this: This<'_, State>) -> Result<Option<Str>> {
        Ok(Some(this.content(cx)?.0.source.as_str().into()))
    }

    fn get_locale(cx: &mut Context, this: This<'_, State>) -> Result<Str> {
        Ok(this.content(cx)?.0.locale.to_bytes().into())
    }

    error_methods!(i64, Str);
}
