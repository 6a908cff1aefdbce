//! `Transliterator`: from one script to another, or by rules.

use howdah_ext_api::loadable::*;

use crate::error::{Explain, LastError, Outcome, attempt, describe_place, illegal, string};
use crate::icu::{self, Owned, ParseError, Transliterator, utf16};
use crate::instance::{Content, Instance, Receiver, error_methods, position, wrap};

howdah_ext_api::declarations!("transliterator");

type State = Instance<Owned<Transliterator>>;

impl Content for Owned<Transliterator> {
    const CLASS: &'static str = "Transliterator";

    fn duplicate(&self) -> Option<Self> {
        icu::require(|status| icu::utrans_clone(self, status)).ok()
    }
}

fn into_object(cx: &mut Context, transliterator: Owned<Transliterator>) -> Outcome<Object> {
    let id = string(transliterator.id().and_then(|id| icu::utf8(&id)), "internal constructor call failed")?;
    let object = wrap(cx, transliterator)?;
    cx.set_property(&object, b"id", id.into(), Some("Transliterator"))?;
    Ok(object)
}

fn checked_direction(cx: &mut Context, direction: i64) -> Result<i32> {
    match direction {
        0 | 1 => Ok(direction as i32),
        _ => Err(cx.argument_error(2, "must be either Transliterator::FORWARD or Transliterator::REVERSE")),
    }
}

impl TransliteratorMethods for Natives {
    fn create(cx: &mut Context, id: &Str, direction: i64) -> Result<Option<Object>> {
        let direction = checked_direction(cx, direction)?;
        attempt(cx, |cx| {
            let units = utf16(id).or_say("String conversion of id to UTF-16 failed")?;
            let opened = Transliterator::open(&units, direction, None, &mut ParseError::default());
            into_object(cx, opened.or_say(cat!("unable to open ICU transliterator with id \"", id, "\""))?)
        })
    }

    fn create_from_rules(cx: &mut Context, rules: &Str, direction: i64) -> Result<Option<Object>> {
        let direction = checked_direction(cx, direction)?;
        attempt(cx, |cx| {
            let rules = utf16(rules).or_say("String conversion of rules to UTF-16 failed")?;
            let (id, mut error) = (b"RulesTransPHP".map(u16::from), ParseError::default());
            let opened = Transliterator::open(&id, direction, Some(&rules), &mut error);
            into_object(
                cx,
                opened
                    .or_say(format!("unable to create ICU transliterator from rules ({})", describe_place(&error)))?,
            )
        })
    }

    fn create_inverse(cx: &mut Context, this: This<'_, State>) -> Result<Option<Object>> {
        this.attempt(cx, |cx, transliterator| {
            let inverse = icu::require(|status| icu::utrans_openInverse(transliterator, status));
            into_object(cx, inverse.or_say("could not create inverse ICU transliterator")?)
        })
    }

    fn list_i_ds(cx: &mut Context) -> Result<Option<Array>> {
        attempt(cx, |_| {
            Ok(icu::list(icu::utrans_openIDs)
                .or_say("Failed to obtain registered transliterators")?
                .into_iter()
                .collect())
        })
    }

    fn transliterate(cx: &mut Context, this: This<'_, State>, text: &Str, start: i64, end: i64) -> Result<Option<Str>> {
        if end < -1 || start < 0 || end != -1 && start > end {
            let position = position(cx, 2);
            return Err(match (start, end) {
                (_, ..-1) => cx.argument_error(position + 1, "must be greater than or equal to -1"),
                (..0, _) => cx.argument_error(position, "must be greater than or equal to 0"),
                _ => cx.argument_error(
                    position,
                    cat!("must be less than or equal to argument #", position + 1, " ($end)"),
                ),
            });
        }
        this.attempt(cx, |_, transliterator| {
            let units = utf16(text).or_say("String conversion of string to UTF-16 failed")?;
            let range = start as usize..usize::try_from(end).unwrap_or(units.len());
            if units.get(range.clone()).is_none() {
                let problem = "Neither \"start\" nor the \"end\" arguments can exceed the number of UTF-16 code units";
                return Err(illegal(cat!(problem, " (in this case, ", units.len(), ")")));
            }
            string(transliterator.apply(&units, range).and_then(|units| icu::utf8(&units)), "transliteration failed")
        })
    }

    error_methods!(i64, Str);
}

impl Functions for Natives {
    fn transliterator_transliterate(
        cx: &mut Context,
        which: &Value,
        text: &Str,
        start: i64,
        end: i64,
    ) -> Result<Option<Str>> {
        let object = match which.as_str() {
            Some(id) => Self::create(cx, id, 0)?,
            None => which.as_object().cloned(),
        };
        if let Some(this) = object.as_ref().and_then(This::of) {
            return Self::transliterate(cx, this, text, start, end);
        }
        let (id, reason) = (which.to_str(cx)?, cx.request_state::<LastError>().describe());
        cx.warn(cat!("Could not create transliterator with ID \"", id, "\" (", reason, ")")).map(|()| None)
    }
}
