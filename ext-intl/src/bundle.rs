//! `ResourceBundle`: ICU's data files.

use std::ffi::CString;

use howdah_ext_api::loadable::*;

use crate::error::{Explain, Failure, Outcome, attempt, string};
use crate::icu::{self, Bundle, Icu, Owned, Status, c_string};
use crate::instance::{Content, Instance, Receiver, error_methods, position, wrap};
use crate::locale;

howdah_ext_api::declarations!("bundle");

// The types of a resource.
const STRING: i32 = 0;
const BINARY: i32 = 1;
const TABLE: i32 = 2;
const INTEGER: i32 = 7;
const INTEGERS: i32 = 14;

const MAX_PATH: usize = 4096;

type State = Instance<Owned<Bundle>>;

impl Content for Owned<Bundle> {
    const CLASS: &'static str = "ResourceBundle";
}

pub(crate) fn child(bundle: &Bundle, key: &[u8]) -> Icu<Owned<Bundle>> {
    icu::require(|status| icu::ures_getByKey(bundle, &c_string(key), None, status))
}

pub(crate) fn child_at(bundle: &Bundle, index: i32) -> Icu<Owned<Bundle>> {
    icu::require(|status| icu::ures_getByIndex(bundle, index, None, status))
}

/// The name of a package of bundles. With none, ICU's own is meant.
fn package(cx: &mut Context, position: usize, name: Option<&Str>) -> Result<Option<CString>> {
    if name.is_some_and(|name| name.len() >= MAX_PATH) {
        return Err(cx.argument_error(position, "is too long"));
    }
    Ok(name.filter(|name| !name.is_empty()).map(|name| c_string(name)))
}

/// Opens a bundle, which may be another locale's only with `fallback`. `refusal` starts the words for that failure.
fn find(
    open: impl FnOnce(&mut Status) -> Option<Owned<Bundle>>,
    fallback: bool,
    [missing, refusal]: [Vec<u8>; 2],
) -> Outcome<Owned<Bundle>> {
    let mut status = Status::default();
    let bundle = open(&mut status).filter(|_| !status.is_failure()).ok_or(status).or_say(missing)?;
    if !fallback && matches!(status, Status::USING_DEFAULT | Status::USING_FALLBACK) {
        let actual = icu::name(|status| icu::ures_getLocaleByType(&bundle, 0, status)).unwrap_or_default();
        return Err(Failure::Icu(status, cat!(refusal, " to ", actual)));
    }
    Ok(bundle)
}

fn open(cx: &mut Context, locale: Option<&Str>, name: Option<&Str>, fallback: bool) -> Outcome<Owned<Bundle>> {
    // Here an empty locale is the root.
    let locale =
        if locale.is_some_and(|locale| locale.is_empty()) { CString::default() } else { locale::resolve(cx, locale)? };
    let (package, open) = (package(cx, 2, name)?, if fallback { icu::ures_open } else { icu::ures_openDirect });
    let name = name.map_or(&b"(default data)"[..], |name| name);
    let refusal = cat!("Cannot load libICU resource '", name, "' without fallback from ", locale.to_bytes());
    find(
        |status| open(package.as_deref(), &locale, status),
        fallback,
        [cat!("Cannot load libICU resource bundle"), refusal],
    )
}

fn value(cx: &mut Context, resource: Owned<Bundle>) -> Outcome<Value> {
    Ok(match icu::ures_getType(&resource) {
        STRING => {
            string(resource.string().and_then(|units| icu::utf8(&units)), "Failed to retrieve string value")?.into()
        }
        BINARY => resource.binary().or_say("Failed to retrieve binary value")?.into(),
        INTEGER => {
            icu::call(|status| icu::ures_getInt(&resource, status)).or_say("Failed to retrieve integer value")?.into()
        }
        INTEGERS => Array::from_iter(resource.integers().or_say("Failed to retrieve vector value")?).into(),
        _ => wrap(cx, resource)?.into(),
    })
}

/// `refuse` throws for an index that no bundle could have, given PHP's words for an argument and for an offset.
fn element(
    cx: &mut Context,
    this: This<'_, State>,
    index: &Value,
    fallback: bool,
    refuse: fn(&mut Context, [&str; 2]) -> Throw,
) -> Result<Value> {
    let element = this.attempt(cx, |cx, bundle| {
        let words = |name: Vec<u8>| {
            [cat!("Cannot load resource element ", name), cat!("Cannot load element ", name, " without fallback from")]
        };
        let resource = match index.view() {
            View::Str(key) if key.is_empty() => {
                return Err(refuse(cx, ["must not be empty", "Offset must not be empty"]).into());
            }
            View::Str(key) => find(
                |status| icu::ures_getByKey(bundle, &c_string(key), None, status),
                fallback,
                words(cat!("'", key, "'")),
            ),
            View::Int(index) if let Ok(index) = i32::try_from(index) => find(
                |status| icu::ures_getByIndex(bundle, index, None, status),
                fallback,
                words(index.to_string().into()),
            ),
            _ => {
                let words = [
                    "index must be between -2147483648 and 2147483647",
                    "Index must be between -2147483648 and 2147483647",
                ];
                return Err(refuse(cx, words).into());
            }
        };
        value(cx, resource?)
    });
    Ok(element?.into())
}

impl ResourceBundleMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: This<'_, State>,
        locale: Option<&Str>,
        name: Option<&Str>,
        fallback: bool,
    ) -> Result {
        this.construct(cx, |cx| open(cx, locale, name, fallback))
    }

    fn create(cx: &mut Context, locale: Option<&Str>, name: Option<&Str>, fallback: bool) -> Result<Option<Object>> {
        attempt(cx, |cx| open(cx, locale, name, fallback).and_then(|bundle| wrap(cx, bundle)))
    }

    fn get(cx: &mut Context, this: This<'_, State>, index: &Value, fallback: bool) -> Result<Value> {
        element(cx, this, index, fallback, |cx, [problem, _]| {
            let position = position(cx, 1);
            cx.argument_error(position, problem)
        })
    }

    fn offset_get(cx: &mut Context, this: This<'_, State>, index: &Value) -> Result<Value> {
        if !matches!(index.tag(), Tag::Str | Tag::Int) {
            let given = cx.call_function("get_debug_type", std::slice::from_ref(index))?.to_str(cx)?;
            return Err(cx.error("TypeError", cat!("Cannot access offset of type ", given, " on ResourceBundle")));
        }
        element(cx, this, index, true, |cx, [_, problem]| cx.error("ValueError", problem))
    }

    fn count(cx: &mut Context, this: This<'_, State>) -> Result<i64> {
        Ok(icu::ures_getSize(&**this.content(cx)?).into())
    }

    fn get_locales(cx: &mut Context, name: &Str) -> Result<Option<Array>> {
        let package = package(cx, 1, Some(name))?;
        attempt(cx, |_| {
            let locales = icu::list(|status| icu::ures_openAvailableLocales(package.as_deref(), status));
            Ok(locales.or_say("Cannot fetch locales list")?.into_iter().collect())
        })
    }

    fn get_iterator(cx: &mut Context, this: This<'_, State>) -> Result<Object> {
        let elements = this.attempt(cx, |cx, bundle| {
            let mut elements = Array::new();
            for resource in (0..icu::ures_getSize(bundle)).map_while(|index| child_at(bundle, index).ok()) {
                match icu::ures_getKey(&resource).filter(|_| icu::ures_getType(bundle) == TABLE) {
                    Some(key) => elements.set(key.to_bytes(), value(cx, resource)?),
                    None => elements.push(value(cx, resource)?),
                }
            }
            Ok(elements)
        })?;
        cx.construct("ArrayIterator", &[elements.unwrap_or_default().into()])
    }

    error_methods!(i64, Str);
}
