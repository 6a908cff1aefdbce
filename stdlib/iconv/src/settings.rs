//! The encodings that ini settings choose.

use howdah_ext_api::linked::{Array, Context, Level, Result, Str, Value, cat};

use crate::failure::{MAX_NAME_LEN, fits};

howdah_ext_api::declarations!("settings");

const INPUT: &str = "iconv.input_encoding";
pub(crate) const OUTPUT: &str = "iconv.output_encoding";
pub(crate) const INTERNAL: &str = "iconv.internal_encoding";

/// Says whether a script may give one of the extension's settings a value. They are all deprecated.
pub fn review_setting(cx: &mut Context, name: &str, value: &[u8]) -> Result<bool> {
    if value.len() < MAX_NAME_LEN {
        cx.report(Level::DEPRECATED, cat!("Use of ", name, " is deprecated"))?;
    }
    Ok(value.len() < MAX_NAME_LEN)
}

/// The encoding that an extension's own setting names, or else the general setting, or else `default_charset`.
pub fn configured_encoding(cx: &Context, own: &str, general: &str) -> Str {
    let names = [own, general, "default_charset"].into_iter();
    names.filter_map(|name| cx.setting(name)).find(|value| !value.is_empty()).unwrap_or_else(|| "UTF-8".into())
}

fn general_name(setting: &str) -> &str {
    setting.trim_start_matches("iconv.")
}

pub(crate) fn configured(cx: &Context, setting: &str) -> Str {
    configured_encoding(cx, setting, general_name(setting))
}

/// The encoding that an argument names, or else the internal one. Gives nothing after a warning.
pub(crate) fn argument(cx: &mut Context, name: Option<&Str>) -> Result<Option<Str>> {
    let Some(name) = name else { return Ok(Some(configured(cx, INTERNAL))) };
    Ok(fits(cx, name)?.then(|| name.clone()))
}

fn setting_for(kind: &[u8]) -> Option<&'static str> {
    [INPUT, OUTPUT, INTERNAL].into_iter().find(|name| kind.eq_ignore_ascii_case(general_name(name).as_bytes()))
}

impl Functions for Natives {
    fn iconv_set_encoding(cx: &mut Context, kind: &Str, encoding: &Str) -> Result<bool> {
        let (true, Some(name)) = (fits(cx, encoding)?, setting_for(kind)) else { return Ok(false) };
        cx.set_setting(name, encoding.clone())
    }

    fn iconv_get_encoding(cx: &mut Context, kind: &Str) -> Result<Value> {
        if kind.eq_ignore_ascii_case(b"all") {
            return Ok(Array::record(
                [INPUT, OUTPUT, INTERNAL].map(|name| (general_name(name), configured(cx, name).into())),
            )
            .into());
        }
        Ok(setting_for(kind).map_or(Value::FALSE, |name| configured(cx, name).into()))
    }
}
