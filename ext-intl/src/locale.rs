//! `Locale`: taking locale identifiers apart, putting them together, naming and matching them.

use std::ffi::{CStr, CString};

use howdah_ext_api::loadable::*;

use crate::error::{Explain, Outcome, attempt, illegal, string};
use crate::icu::{self, Status, c_string};

howdah_ext_api::declarations!("locale");

const MAX_LENGTH: usize = 156;

/// The tags that predate the syntax, each with the one that is preferred to it, if any.
#[rustfmt::skip]
const GRANDFATHERED: [(&str, &str); 45] = [
    ("art-lojban", "jbo"), ("cel-gaulish", ""), ("en-GB-oed", "en-GB-oxendict"), ("i-ami", "ami"), ("i-bnn", "bnn"),
    ("i-default", ""), ("i-enochian", ""), ("i-hak", "hak"), ("i-klingon", "tlh"), ("i-lux", "lb"), ("i-mingo", ""),
    ("i-navajo", "nv"), ("i-pwn", "pwn"), ("i-tao", "tao"), ("i-tay", "tay"), ("i-tsu", "tsu"), ("no-bok", "nb"),
    ("no-nyn", "nn"), ("sgn-BE-FR", "sfb"), ("sgn-BE-NL", "vgt"), ("sgn-BR", "bzs"), ("sgn-CH-DE", "sgg"),
    ("sgn-CO", "csn"), ("sgn-DE", "gsg"), ("sgn-DK", "dsl"), ("sgn-ES", "ssp"), ("sgn-FR", "fsl"), ("sgn-GB", "bfi"),
    ("sgn-GR", "gss"), ("sgn-IE", "isg"), ("sgn-IT", "ise"), ("sgn-JP", "jsl"), ("sgn-MX", "mfs"), ("sgn-NI", "ncs"),
    ("sgn-NL", "dse"), ("sgn-NO", "nsl"), ("sgn-PT", "psr"), ("sgn-SE", "swl"), ("sgn-US", "ase"), ("sgn-ZA", "sfs"),
    ("zh-guoyu", "cmn"), ("zh-hakka", "hak"), ("zh-min", ""), ("zh-min-nan", "nan"), ("zh-xiang", "hsn"),
];

type Part = fn(&CStr, &mut [u8], &mut Status) -> i32;
type DisplayedPart = fn(&CStr, &CStr, &mut [u16], &mut Status) -> i32;

pub(crate) fn default(cx: &mut Context) -> CString {
    let chosen = cx.setting("intl.default_locale").filter(|locale| !locale.is_empty());
    chosen.map_or_else(|| icu::uloc_getDefault().unwrap_or_default(), |locale| c_string(&locale))
}

/// A locale as ICU takes it. An empty one is the default.
pub(crate) fn resolve(cx: &mut Context, locale: Option<&Str>) -> Outcome<CString> {
    match locale.filter(|locale| !locale.is_empty()) {
        Some(locale) if locale.len() > MAX_LENGTH => {
            Err(illegal(cat!("Locale string too long, should be no longer than ", MAX_LENGTH, " characters")))
        }
        Some(locale) => Ok(c_string(locale)),
        None => Ok(default(cx)),
    }
}

/// Likewise for a formatter's first argument, whose language must be one that ICU knows.
pub(crate) fn resolve_known(cx: &mut Context, locale: Option<&Str>) -> Outcome<CString> {
    let locale = resolve(cx, locale)?;
    let canonical = icu::fill(|out, status| icu::uloc_canonicalize(&locale, out, status)).unwrap_or_default();
    if icu::uloc_getISO3Language(&c_string(&canonical)).is_none_or(|code| code.is_empty()) {
        return Err(cx.argument_error(1, cat!("\"", locale.to_bytes(), "\" is invalid")).into());
    }
    Ok(locale)
}

fn forbid_nul(cx: &mut Context, position: usize, text: &[u8]) -> Result {
    if text.contains(&0) { Err(cx.argument_error(position, "must not contain any null bytes")) } else { Ok(()) }
}

/// Does some work on the first argument.
fn with_locale<T>(
    cx: &mut Context,
    locale: &Str,
    work: impl FnOnce(&mut Context, &CStr) -> Outcome<T>,
) -> Result<Option<T>> {
    forbid_nul(cx, 1, locale)?;
    attempt(cx, |cx| resolve(cx, Some(locale)).and_then(|locale| work(cx, &locale)))
}

fn preferred(locale: &CStr) -> Option<&'static str> {
    let (tag, preferred) = GRANDFATHERED.into_iter().find(|(tag, _)| tag.as_bytes() == locale.to_bytes())?;
    Some(if preferred.is_empty() { tag } else { preferred })
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b'-' | b'_')
}

fn part(locale: &CStr, part: Part) -> Outcome<Str> {
    string(icu::fill(|out, status| part(locale, out, status)), "unable to get locale part")
}

/// A part that a grandfathered tag does not have.
fn regular_part(cx: &mut Context, locale: &Str, which: Part) -> Result<Option<Str>> {
    Ok(with_locale(cx, locale, |_, locale| preferred(locale).is_none().then(|| part(locale, which)).transpose())?
        .flatten())
}

fn display(
    cx: &mut Context,
    locale: &Str,
    shown_in: Option<&Str>,
    which: DisplayedPart,
    has_preferred: bool,
) -> Result<Option<Str>> {
    shown_in.map_or(Ok(()), |shown_in| forbid_nul(cx, 2, shown_in))?;
    let name = with_locale(cx, locale, |cx, locale| {
        let locale = match preferred(locale) {
            Some(_) if !has_preferred => return Ok(None),
            preferred => preferred.map_or_else(|| locale.into(), |tag| c_string(tag.as_bytes())),
        };
        let shown_in = shown_in.map_or_else(|| default(cx), |locale| c_string(locale));
        string(icu::text(|out, status| which(&locale, &shown_in, out, status)), "unable to get locale name").map(Some)
    });
    Ok(name?.flatten())
}

fn parse(locale: &CStr) -> Outcome<Array> {
    let mut parts = Array::new();
    if preferred(locale).is_some() {
        parts.set("grandfathered", locale.to_bytes());
        return Ok(parts);
    }
    let subtags: Vec<_> = locale.to_bytes().split(is_separator).collect();
    // A subtag of one letter starts an extension, and `x` the private part.
    let main =
        c_string(&subtags[..subtags.iter().position(|subtag| subtag.len() == 1).unwrap_or(subtags.len())].join(&b'_'));
    let named: [(_, Part); 3] =
        [("language", icu::uloc_getLanguage), ("script", icu::uloc_getScript), ("region", icu::uloc_getCountry)];
    for (name, which) in named {
        if let value @ [_, ..] = &part(&main, which)?[..] {
            parts.set(name, value);
        }
    }
    let variants = part(&main, icu::uloc_getVariant)?;
    let private = subtags.iter().copied().skip_while(|subtag| !subtag.eq_ignore_ascii_case(b"x")).skip(1);
    for (name, values) in
        [("variant", variants.split(is_separator).collect::<Vec<_>>()), ("private", private.collect())]
    {
        let values = values.iter().enumerate().take_while(|(index, value)| value.len() > usize::from(*index > 0));
        values.for_each(|(index, value)| parts.set(&cat!(name, index)[..], *value));
    }
    Ok(parts)
}

/// The subtags under a name: one, a list of them, or up to `most` under numbered names.
fn subtags(parts: &Array, name: &str, most: usize) -> Outcome<Vec<Str>> {
    let values: Vec<Value> = match parts.get(name) {
        Some(value) => {
            value.as_array().filter(|_| most > 0).map_or_else(|| vec![value.clone()], |list| list.values().collect())
        }
        None => (0..most).filter_map(|index| parts.get(&cat!(name, index)[..])).collect(),
    };
    values
        .into_iter()
        .map(|value| value.into_str().ok_or_else(|| illegal("parameter array element is not a string")))
        .collect()
}

/// A tag as it is compared: in lower case, with underscores.
fn comparable(tag: &[u8], canonicalize: bool) -> Outcome<Vec<u8>> {
    let tag = if canonicalize { part(&c_string(tag), icu::uloc_canonicalize)? } else { tag.into() };
    Ok(tag.iter().map(|byte| if *byte == b'-' { b'_' } else { byte.to_ascii_lowercase() }).collect())
}

/// A range without its last subtag, nor a subtag of one letter before that.
fn shortened(range: &[u8]) -> Option<&[u8]> {
    let rest = &range[..range.iter().rposition(|byte| matches!(byte, b'_' | b'@'))?];
    Some(if let [shorter @ .., b'_', _] = rest { shorter } else { rest })
}

impl LocaleMethods for Natives {
    fn get_default(cx: &mut Context) -> Result<Str> {
        Ok(default(cx).to_bytes().into())
    }

    fn set_default(cx: &mut Context, locale: &Str) -> Result {
        if locale.len() < MAX_LENGTH {
            cx.call_function("ini_set", &["intl.default_locale".into(), locale.into()])?;
        }
        Ok(())
    }

    fn get_primary_language(cx: &mut Context, locale: &Str) -> Result<Option<Str>> {
        with_locale(cx, locale, |_, locale| match preferred(locale) {
            Some(_) => Ok(locale.to_bytes().into()),
            None => part(locale, icu::uloc_getLanguage),
        })
    }

    fn get_script(cx: &mut Context, locale: &Str) -> Result<Option<Str>> {
        regular_part(cx, locale, icu::uloc_getScript)
    }

    fn get_region(cx: &mut Context, locale: &Str) -> Result<Option<Str>> {
        regular_part(cx, locale, icu::uloc_getCountry)
    }

    fn get_keywords(cx: &mut Context, locale: &Str) -> Result<Value> {
        let keywords = with_locale(cx, locale, |_, locale| {
            let mut keywords = Array::new();
            for name in icu::list(|status| icu::uloc_openKeywords(locale, status)).unwrap_or_default() {
                let value = icu::fill(|out, status| icu::uloc_getKeywordValue(locale, &c_string(&name), out, status));
                keywords.set(&name[..], value.or_say("Error encountered while getting the keyword value")?);
            }
            Ok(keywords)
        });
        Ok(keywords?.filter(|keywords| !keywords.is_empty()).into())
    }

    fn get_display_script(cx: &mut Context, locale: &Str, shown_in: Option<&Str>) -> Result<Option<Str>> {
        display(cx, locale, shown_in, icu::uloc_getDisplayScript, false)
    }

    fn get_display_region(cx: &mut Context, locale: &Str, shown_in: Option<&Str>) -> Result<Option<Str>> {
        display(cx, locale, shown_in, icu::uloc_getDisplayCountry, false)
    }

    fn get_display_name(cx: &mut Context, locale: &Str, shown_in: Option<&Str>) -> Result<Option<Str>> {
        display(cx, locale, shown_in, icu::uloc_getDisplayName, true)
    }

    fn get_display_language(cx: &mut Context, locale: &Str, shown_in: Option<&Str>) -> Result<Option<Str>> {
        display(cx, locale, shown_in, icu::uloc_getDisplayLanguage, true)
    }

    fn get_display_variant(cx: &mut Context, locale: &Str, shown_in: Option<&Str>) -> Result<Option<Str>> {
        display(cx, locale, shown_in, icu::uloc_getDisplayVariant, false)
    }

    fn compose_locale(cx: &mut Context, parts: &Array) -> Result<Option<Str>> {
        if parts.is_empty() {
            return Ok(None);
        }
        attempt(cx, |cx| {
            if let Some(whole) = subtags(parts, "grandfathered", 0)?.pop() {
                return Ok(whole);
            }
            if !parts.contains_key("language") {
                return Err(cx.argument_error(1, "must contain a \"language\" key").into());
            }
            let mut all = Vec::new();
            for (name, most) in
                [("language", 0), ("extlang", 3), ("script", 0), ("region", 0), ("variant", 15), ("private", 15)]
            {
                let values = subtags(parts, name, most)?;
                all.extend((name == "private" && !values.is_empty()).then(|| b"x".to_vec()));
                all.extend(values.iter().map(|value| value.to_vec()));
            }
            Ok(Str::new(&all.join(&b'_')))
        })
    }

    fn parse_locale(cx: &mut Context, locale: &Str) -> Result<Option<Array>> {
        with_locale(cx, locale, |_, locale| parse(locale))
    }

    fn get_all_variants(cx: &mut Context, locale: &Str) -> Result<Option<Array>> {
        with_locale(cx, locale, |_, locale| {
            let variants =
                if preferred(locale).is_some() { Str::default() } else { part(locale, icu::uloc_getVariant)? };
            Ok(variants.split(is_separator).filter(|variant| !variant.is_empty()).collect())
        })
    }

    fn filter_matches(cx: &mut Context, tag: &Str, range: &Str, canonicalize: bool) -> Result<Option<bool>> {
        forbid_nul(cx, 2, range)?;
        with_locale(cx, tag, |cx, _| {
            let range = resolve(cx, Some(range))?;
            let (tag, prefix) = (comparable(tag, canonicalize)?, comparable(range.to_bytes(), canonicalize)?);
            let is_end = |rest: &[u8]| rest.first().is_none_or(|&next| next == b'_' || canonicalize && next == b'@');
            Ok(range == c"*" || tag.strip_prefix(&prefix[..]).is_some_and(is_end))
        })
    }

    fn lookup(
        cx: &mut Context,
        tags: &Array,
        range: &Str,
        canonicalize: bool,
        fallback: Option<&Str>,
    ) -> Result<Option<Str>> {
        forbid_nul(cx, 2, range)?;
        attempt(cx, |cx| {
            let range = resolve(cx, if range.is_empty() { fallback } else { Some(range) })?;
            let mut candidates = Vec::new();
            for tag in tags.values() {
                let tag = tag
                    .into_str()
                    .ok_or_else(|| cx.argument_exception("TypeError", 2, "must only contain string values"))?;
                candidates.push((comparable(&comparable(&tag, false)?, canonicalize)?, tag));
            }
            let range = comparable(&comparable(range.to_bytes(), false)?, canonicalize)?;
            let mut ranges = std::iter::successors(Some(&range[..]), |range| shortened(range));
            Ok(match ranges.find_map(|range| candidates.iter().find(|(form, _)| form == range)) {
                Some((form, tag)) => {
                    if canonicalize {
                        Str::new(form)
                    } else {
                        tag.clone()
                    }
                }
                None => fallback.filter(|_| !tags.is_empty()).cloned().unwrap_or_default(),
            })
        })
    }

    fn canonicalize(cx: &mut Context, locale: &Str) -> Result<Option<Str>> {
        with_locale(cx, locale, |_, locale| part(locale, icu::uloc_canonicalize))
    }

    fn accept_from_http(cx: &mut Context, header: &Str) -> Result<Option<Str>> {
        const FAILED: i32 = 0;
        let locale = attempt(cx, |_| {
            if header.split(|&byte| byte == b',').any(|entry| entry.len() > MAX_LENGTH + 1) {
                return Err(illegal("locale string too long"));
            }
            let available = icu::require(|status| icu::ures_openAvailableLocales(None, status))
                .or_say("failed to retrieve locale list")?;
            let (header, mut verdict) = (c_string(header), FAILED);
            let best = icu::fill(|out, status| {
                icu::uloc_acceptLanguageFromHTTP(out, &mut verdict, &header, &available, status)
            });
            Ok(Some(string(best, "failed to find acceptable locale")?).filter(|_| verdict != FAILED))
        });
        Ok(locale?.flatten())
    }

    fn is_right_to_left(cx: &mut Context, locale: &Str) -> Result<bool> {
        Ok(with_locale(cx, locale, |_, locale| Ok(icu::uloc_isRightToLeft(locale)))? == Some(true))
    }

    fn add_likely_subtags(cx: &mut Context, locale: &Str) -> Result<Option<Str>> {
        with_locale(cx, locale, |_, locale| part(locale, icu::uloc_addLikelySubtags))
    }

    fn minimize_subtags(cx: &mut Context, locale: &Str) -> Result<Option<Str>> {
        with_locale(cx, locale, |_, locale| part(locale, icu::uloc_minimizeSubtags))
    }
}
