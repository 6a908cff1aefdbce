//! `Collator`: the order of words in a language.

use howdah_ext_api::loadable::*;

use crate::error::{Explain, Outcome, attempt, string};
use crate::icu::{self, Collator, Icu, Owned, Status, utf16};
use crate::instance::{Content, Instance, Receiver, error_methods, wrap};
use crate::locale;

howdah_ext_api::declarations!("collator");

pub(crate) const STRENGTH: i32 = 5;
pub(crate) const SECONDARY: i32 = 1;
const AS_STRINGS: i64 = 1;
const AS_NUMBERS: i64 = 2;

type State = Instance<Owned<Collator>>;

impl Content for Owned<Collator> {
    const CLASS: &'static str = "Collator";
}

fn open(cx: &mut Context, locale: &Str) -> Outcome<Owned<Collator>> {
    let locale = locale::resolve(cx, Some(locale))?;
    icu::require(|status| icu::ucol_open(&locale, status)).or_say("unable to open ICU collator")
}

/// Bytes that compare as the text collates.
pub(crate) fn sort_key(collator: &Collator, text: &[u16]) -> Icu<Vec<u8>> {
    let mut key = icu::fill(|out, _| icu::ucol_getSortKey(collator, text, out))?;
    key.pop();
    Ok(key)
}

/// An element, with what it is sorted by.
struct Item {
    key: Value,
    value: Value,
    /// Its sort key, if it counts as text.
    text: Option<Vec<u8>>,
    /// What it is compared as when the other is no text, or both are numbers.
    plain: Value,
}

impl Item {
    fn new(cx: &mut Context, collator: &Collator, flags: i64, (key, value): (Value, Value)) -> Outcome<Self> {
        let plain = match value.view() {
            _ if flags == AS_STRINGS => value.to_str(cx)?.into(),
            View::Str(_) if flags == AS_NUMBERS => value.to_float(cx)?.into(),
            View::Object(object) if flags != AS_NUMBERS && cx.is_instance(object, "Stringable") => {
                value.to_str(cx)?.into()
            }
            _ => value.clone(),
        };
        let text = plain.as_str().map(|text| utf16(text).and_then(|units| sort_key(collator, &units)));
        let text = text.transpose().or_say("Error converting hash from UTF-8 to UTF-16")?;
        let is_number = flags != AS_STRINGS
            && text.is_some()
            && cx.call_function("is_numeric", std::slice::from_ref(&plain))?.to_bool();
        Ok(Self { key, value, text, plain: if is_number { plain.to_float(cx)?.into() } else { plain } })
    }

    fn follows(&self, cx: &mut Context, other: &Self) -> Result<bool> {
        match (&self.text, &other.text) {
            (Some(left), Some(right)) if self.plain.as_str().is_some() || other.plain.as_str().is_some() => {
                Ok(left > right)
            }
            _ => Ok(self.plain.compare(&other.plain, cx)? > 0),
        }
    }
}

/// A merge sort, because a comparison can fail, and Rust's sorts may panic where PHP's order is not total.
fn sorted(cx: &mut Context, mut items: Vec<Item>) -> Result<Vec<Item>> {
    if items.len() < 2 {
        return Ok(items);
    }
    let (mut merged, second) = (Vec::with_capacity(items.len()), items.split_off(items.len() / 2));
    let mut second = sorted(cx, second)?.into_iter().peekable();
    for item in sorted(cx, items)? {
        while second.peek().map_or(Ok(false), |next| item.follows(cx, next))? {
            merged.extend(second.next());
        }
        merged.push(item);
    }
    merged.extend(second);
    Ok(merged)
}

fn sort(
    cx: &mut Context,
    this: This<'_, State>,
    variable: &Ref,
    flags: i64,
    rebuild: fn(Vec<Item>) -> Array,
) -> Result<bool> {
    this.succeeds(cx, |cx, collator| {
        let array = variable.get().into_array().unwrap_or_default();
        let items = array.iter().map(|entry| Item::new(cx, collator, flags, entry)).collect::<Outcome<_>>()?;
        let array = rebuild(sorted(cx, items)?);
        Ok(cx.assign(variable, array.into())?)
    })
}

fn as_list(items: Vec<Item>) -> Array {
    items.into_iter().map(|item| item.value).collect()
}

fn with_keys(items: Vec<Item>) -> Array {
    let mut array = Array::new();
    for Item { key, value, .. } in items {
        Key::of(&key).into_iter().for_each(|key| array.set(key, &value));
    }
    array
}

impl CollatorMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, State>, locale: &Str) -> Result {
        this.construct(cx, |cx| open(cx, locale))
    }

    fn create(cx: &mut Context, locale: &Str) -> Result<Option<Object>> {
        attempt(cx, |cx| open(cx, locale).and_then(|collator| wrap(cx, collator)))
    }

    fn compare(cx: &mut Context, this: This<'_, State>, left: &Str, right: &Str) -> Result<Option<i64>> {
        this.attempt(cx, |_, collator| {
            let left = utf16(left).or_say("Error converting first argument to UTF-16")?;
            let right = utf16(right).or_say("Error converting second argument to UTF-16")?;
            Ok(icu::ucol_strcoll(collator, &left, &right).into())
        })
    }

    fn sort(cx: &mut Context, this: This<'_, State>, array: &Ref, flags: i64) -> Result<bool> {
        sort(cx, this, array, flags, as_list)
    }

    fn sort_with_sort_keys(cx: &mut Context, this: This<'_, State>, array: &Ref) -> Result<bool> {
        sort(cx, this, array, AS_STRINGS, as_list)
    }

    fn asort(cx: &mut Context, this: This<'_, State>, array: &Ref, flags: i64) -> Result<bool> {
        sort(cx, this, array, flags, with_keys)
    }

    fn get_attribute(cx: &mut Context, this: This<'_, State>, attribute: i64) -> Result<Option<i64>> {
        this.attempt(cx, |_, collator| {
            icu::call(|status| icu::ucol_getAttribute(collator, attribute as i32, status).into())
                .or_say("Error getting attribute value")
        })
    }

    fn set_attribute(cx: &mut Context, this: This<'_, State>, attribute: i64, value: i64) -> Result<bool> {
        this.succeeds(cx, |_, collator| {
            icu::call(|status| icu::ucol_setAttribute(collator, attribute as i32, value as i32, status))
                .or_say("Error setting attribute value")
        })
    }

    fn get_strength(cx: &mut Context, this: This<'_, State>) -> Result<i64> {
        Ok(Self::get_attribute(cx, this, STRENGTH.into())?.unwrap_or_default())
    }

    fn set_strength(cx: &mut Context, this: This<'_, State>, strength: i64) -> Result {
        this.content(cx)
            .map(|collator| icu::ucol_setAttribute(&collator, STRENGTH, strength as i32, &mut Status::default()))
    }

    fn get_locale(cx: &mut Context, this: This<'_, State>, kind: i64) -> Result<Option<Str>> {
        this.attempt(cx, |_, collator| {
            string(
                icu::name(|status| icu::ucol_getLocaleByType(collator, kind as i32, status)),
                "Error getting locale by type",
            )
        })
    }

    fn get_sort_key(cx: &mut Context, this: This<'_, State>, text: &Str) -> Result<Option<Str>> {
        this.attempt(cx, |_, collator| {
            string(
                utf16(text).and_then(|units| sort_key(collator, &units)),
                "Error converting first argument to UTF-16",
            )
        })
    }

    error_methods!(Option<i64>, Option<Str>);
}
