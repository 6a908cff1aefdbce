//! Fills a message in.

use std::cell::OnceCell;
use std::collections::HashMap;

use howdah_ext_api::loadable::*;

use super::{Cases, Format, Message, Part};
use crate::error::{Explain, Failure, Outcome, illegal};
use crate::icu::{self, Icu, NumberFormat, Owned, Status};
use crate::{date, number};

/// What the pattern needs an argument to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Text,
    Integer,
    Float,
    Date,
}

enum Argument {
    Text(String),
    Integer(i64),
    /// A number, or a date in milliseconds.
    Float(f64),
}

impl Format {
    fn need(&self) -> Need {
        match self {
            Self::Plain | Self::Select(_) => Need::Text,
            Self::Number { is_integer: true, .. } => Need::Integer,
            Self::Date(_) => Need::Date,
            _ => Need::Float,
        }
    }

    fn messages(&self) -> Vec<&[Part]> {
        match self {
            Self::Choice(choices) => choices.iter().map(|(_, message)| &message[..]).collect(),
            Self::Plural { cases, .. } | Self::Select(cases) => cases.iter().map(|(_, message)| &message[..]).collect(),
            _ => Vec::new(),
        }
    }
}

/// Every use of an argument, in order.
pub(super) fn uses(parts: &[Part]) -> Vec<(&str, &Format)> {
    let mut all = Vec::new();
    for part in parts {
        if let Part::Argument { name, format } = part {
            all.push((name.as_str(), format));
            all.extend(format.messages().into_iter().flat_map(uses));
        }
    }
    all
}

/// What each argument must be. As in PHP, its uses must agree.
fn needs(parts: &[Part]) -> Outcome<HashMap<&str, Need>> {
    let mut needs = HashMap::new();
    let agree =
        uses(parts).into_iter().all(|(name, format)| *needs.entry(name).or_insert(format.need()) == format.need());
    agree.then_some(needs).ok_or(Status::ARGUMENT_TYPE_MISMATCH).or_say("Inconsistent types declared for an argument")
}

impl Argument {
    fn new(cx: &mut Context, name: &str, value: &Value, need: Option<Need>) -> Outcome<Self> {
        Ok(match (need, value.view()) {
            (Some(Need::Text), _) | (None, View::Str(_)) => {
                let text = value.to_str(cx)?;
                let checked = text.as_utf8().ok_or(Status::INVALID_CHARACTER);
                Self::Text(checked.or_say(cat!("Invalid UTF-8 data in string argument: '", text, "'"))?.into())
            }
            (Some(Need::Integer), _) | (None, View::Int(_) | View::Bool(_) | View::Null) => {
                Self::Integer(value.to_int(cx)?)
            }
            (Some(Need::Float), _) | (None, View::Float(_)) => Self::Float(value.to_float(cx)?),
            (Some(Need::Date), _) => Self::Float(date::instant(cx, value).map_err(|failure| match failure {
                Failure::Icu(..) => illegal(format!("The argument for key '{name}' cannot be used as a date or time")),
                thrown => thrown,
            })?),
            (None, _) => {
                return Err(illegal(format!(
                    "No strategy to convert the value given for the argument with key '{name}' is available"
                )));
            }
        })
    }

    fn number(&self) -> Icu<f64> {
        match self {
            Self::Text(_) => Err(Status::ILLEGAL_ARGUMENT),
            Self::Integer(number) => Ok(*number as f64),
            Self::Float(number) => Ok(*number),
        }
    }

    fn formatted(&self, format: &NumberFormat) -> Icu<String> {
        match self {
            Self::Integer(number) => number::format_integer(format, *number),
            _ => number::format_float(format, self.number()?),
        }
    }
}

struct Writer<'a> {
    message: &'a Message,
    arguments: HashMap<String, Argument>,
    decimal: OnceCell<Icu<Owned<NumberFormat>>>,
}

fn case<'a>(cases: &'a Cases, selectors: &[&str]) -> &'a [Part] {
    let find = |wanted: &&str| cases.iter().find(|(selector, _)| selector == wanted);
    selectors.iter().chain(&["other"]).find_map(find).map_or(&[], |(_, message)| message)
}

impl Writer<'_> {
    fn decimal(&self) -> Icu<&NumberFormat> {
        self.decimal
            .get_or_init(|| number::open_style(&self.message.locale, number::DECIMAL_STYLE, &[]))
            .as_deref()
            .map_err(|status| *status)
    }

    /// `count` is what a `#` stands for.
    fn write(&self, parts: &[Part], count: f64, out: &mut String) -> Icu<()> {
        for part in parts {
            match part {
                Part::Text(text) => out.push_str(text),
                Part::Count => out.push_str(&number::format_float(self.decimal()?, count)?),
                Part::Argument { name, format } => match self.arguments.get(name) {
                    Some(argument) => self.write_argument(name, argument, format, out)?,
                    None => out.extend(["{", name, "}"]),
                },
            }
        }
        Ok(())
    }

    fn write_argument(&self, name: &str, argument: &Argument, format: &Format, out: &mut String) -> Icu<()> {
        let text = match (format, argument) {
            (Format::Plain, Argument::Text(text)) => text.clone(),
            (Format::Number { format, .. }, _) => argument.formatted(format)?,
            (Format::Date(format), _) => date::format(format, argument.number()?)?,
            (Format::Skeleton(format), _) => {
                let (number, result) = (argument.number()?, icu::require(icu::unumf_openResult)?);
                icu::call(|status| icu::unumf_formatDouble(format, number, &result, status))?;
                icu::text(|out, status| icu::unumf_resultToString(&result, out, status))?
            }
            (Format::Select(cases), Argument::Text(keyword)) => return self.write(case(cases, &[keyword]), 0.0, out),
            (Format::Plain | Format::Select(_), _) => return Err(Status::ILLEGAL_ARGUMENT),
            (Format::Choice(choices), _) => {
                let number = argument.number()?;
                let reached = choices[1..]
                    .iter()
                    .take_while(|(limit, _)| number > limit.number || !limit.is_exclusive && number == limit.number);
                return self.write(&choices[reached.count()].1, 0.0, out);
            }
            (Format::Plural { rules, offset, cases }, _) => {
                let (number, count) = (argument.number()?, argument.number()? - offset);
                // The digits that are shown can decide the plural, as with "1.0 litres".
                let shown = case(cases, &[]).iter().find_map(|part| match part {
                    Part::Argument { name: own, format: Format::Number { format, .. } } if own == name => {
                        Some(Ok(&**format))
                    }
                    _ => None,
                });
                let shown = shown.unwrap_or_else(|| self.decimal())?;
                let keyword =
                    icu::text(|out, status| icu::uplrules_selectWithFormat(rules, count, shown, out, status))?;
                return self.write(case(cases, &[&format!("={number}"), &keyword]), count, out);
            }
        };
        out.push_str(&text);
        Ok(())
    }
}

impl Message {
    pub(super) fn fill(&self, cx: &mut Context, values: &Array) -> Outcome<Str> {
        let (needs, mut arguments) = (needs(&self.parts)?, HashMap::new());
        for (key, value) in values {
            if key.as_int().is_some_and(|index| !(0..=i32::MAX.into()).contains(&index)) {
                return Err(illegal("Found negative or too large array key"));
            }
            let key = key.to_str(cx)?;
            let name = key.as_utf8().ok_or(Status::INVALID_CHARACTER).or_say(cat!(
                "Invalid UTF-8 data in argument key: '",
                key,
                "'"
            ))?;
            arguments.insert(name.to_owned(), Argument::new(cx, name, &value, needs.get(name).copied())?);
        }
        let (writer, mut text) = (Writer { message: self, arguments, decimal: OnceCell::new() }, String::new());
        writer.write(&self.parts, 0.0, &mut text).or_say("Call to ICU MessageFormat::format() has failed")?;
        Ok(text.as_str().into())
    }
}
