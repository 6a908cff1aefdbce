//! `Normalizer`: Unicode's normal forms.

use howdah_ext_api::loadable::*;

use crate::error::{Explain, Outcome, attempt, illegal, string};
use crate::icu::{self, Normalizer, utf16};

howdah_ext_api::declarations!("normalizer");

const CASE_FOLDING: i64 = 48;

fn normalizer(cx: &mut Context, form: i64) -> Outcome<&'static Normalizer> {
    const COMPOSE: i32 = 0;
    const DECOMPOSE: i32 = 1;
    let (data, mode) = match form {
        4 => (c"nfc", DECOMPOSE),
        8 => (c"nfkc", DECOMPOSE),
        16 => (c"nfc", COMPOSE),
        32 => (c"nfkc", COMPOSE),
        CASE_FOLDING => (c"nfkc_cf", COMPOSE),
        _ => return Err(cx.argument_error(2, "must be a a valid normalization form").into()),
    };
    icu::require(|status| icu::unorm2_getInstance(None, data, mode, status)).or_say("Error normalizing string")
}

impl NormalizerMethods for Natives {
    fn normalize(cx: &mut Context, text: &Str, form: i64) -> Result<Option<Str>> {
        attempt(cx, |cx| {
            let normalizer = normalizer(cx, form)?;
            if text.is_ascii() && form != CASE_FOLDING {
                return Ok(text.clone());
            }
            let units = utf16(text).or_say("Error converting input string to UTF-16")?;
            if icu::call(|status| icu::unorm2_isNormalized(normalizer, &units, status)) == Ok(true) {
                return Ok(text.clone());
            }
            string(
                icu::text(|out, status| icu::unorm2_normalize(normalizer, &units, out, status)),
                "Error normalizing string",
            )
        })
    }

    fn is_normalized(cx: &mut Context, text: &Str, form: i64) -> Result<bool> {
        let answer = attempt(cx, |cx| {
            let (normalizer, units) =
                (normalizer(cx, form)?, utf16(text).or_say("Error converting string to UTF-16.")?);
            icu::call(|status| icu::unorm2_isNormalized(normalizer, &units, status))
                .or_say("Error testing if string is the given normalization form.")
        });
        Ok(answer? == Some(true))
    }

    fn get_raw_decomposition(cx: &mut Context, text: &Str, form: i64) -> Result<Option<Str>> {
        let decomposition = attempt(cx, |cx| {
            let text = text.as_utf8().ok_or_else(|| illegal("Code point out of range"))?;
            let character: char =
                text.parse().map_err(|_| illegal("Input string must be exactly one UTF-8 encoded code point long."))?;
            let normalizer = normalizer(cx, form)?;
            let parts =
                icu::text(|out, status| icu::unorm2_getRawDecomposition(normalizer, character as i32, out, status));
            string(parts, "Error normalizing string")
        });
        Ok(decomposition?.filter(|parts| !parts.is_empty()))
    }
}
