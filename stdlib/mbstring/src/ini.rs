//! What happens when an ini setting about encodings changes.

use howdah_ext_api::linked::{Context, Level, Result, cat};

use crate::encoding::Encoding;
use crate::http;
use crate::language::Language;
use crate::settings::{self, Choices};

const LANGUAGE: &str = "mbstring.language";
const DETECT_ORDER: &str = "mbstring.detect_order";
const HTTP_INPUT: &str = "mbstring.http_input";
const HTTP_OUTPUT: &str = "mbstring.http_output";
const INTERNAL: &str = "mbstring.internal_encoding";
const GENERAL_INPUT: &str = "input_encoding";
const GENERAL_INTERNAL: &str = "internal_encoding";
const SCRIPT: &str = "zend.script_encoding";

/// Whether [`review_setting`] has anything to say about a setting.
pub fn is_reviewed(name: &str) -> bool {
    name.starts_with("mbstring.") || [GENERAL_INPUT, GENERAL_INTERNAL, SCRIPT].contains(&name)
}

/// Reports what is wrong with the settings that a request starts with.
pub fn start_request(cx: &mut Context) -> Result {
    // PHP reads the input encoding as a default for its own setting, and again once the extension has started.
    for name in [DETECT_ORDER, GENERAL_INPUT, HTTP_INPUT, HTTP_OUTPUT, INTERNAL, GENERAL_INTERNAL, GENERAL_INPUT] {
        if let Some(value) = cx.setting(name) {
            review_setting(cx, name, &value)?;
        }
    }
    Ok(())
}

/// Says whether a setting may take a value. One that does undoes what the script chose by calling a function.
pub fn review_setting(cx: &mut Context, name: &str, value: &[u8]) -> Result<bool> {
    if [HTTP_INPUT, HTTP_OUTPUT, INTERNAL].contains(&name) {
        cx.report(Level::DEPRECATED, cat!("Use of ", name, " is deprecated"))?;
    }
    if [LANGUAGE, DETECT_ORDER].contains(&name) {
        // A request's order of detection is fixed when it starts, though it is worked out only on need.
        cx.request_state::<Choices>().detect_order = Some(settings::detect_order(cx));
    }
    let is_set = |cx: &Context, name| cx.setting(name).is_some_and(|value| !value.is_empty());
    match name {
        LANGUAGE => return Ok(Language::find(value).is_some()),
        DETECT_ORDER => return check_list(cx, value),
        SCRIPT => return Ok(cx.is_on("zend.multibyte") && check_list(cx, value)?),
        GENERAL_INPUT if is_set(cx, HTTP_INPUT) => {}
        HTTP_INPUT | GENERAL_INPUT if value != b"pass" => _ = check_list(cx, value)?,
        HTTP_OUTPUT if !value.is_empty() && http::encoding_or_pass(value).is_none() => return Ok(false),
        HTTP_OUTPUT => cx.request_state::<Choices>().output_encoding = None,
        GENERAL_INTERNAL if is_set(cx, INTERNAL) || cx.request_state::<Choices>().internal_encoding.is_some() => {}
        INTERNAL | GENERAL_INTERNAL => {
            cx.request_state::<Choices>().internal_encoding = None;
            if !value.is_empty() && Encoding::find(value).is_none() {
                cx.warn(cat!("Unknown encoding \"", value, "\" in ini setting"))?;
            }
        }
        "mbstring.substitute_character" => cx.request_state::<Choices>().substitute = None,
        _ => {}
    }
    Ok(true)
}

fn check_list(cx: &mut Context, list: &[u8]) -> Result<bool> {
    match settings::parse_list(cx, list) {
        Ok(_) => Ok(true),
        Err(name) => cx.warn(cat!("INI setting contains invalid encoding \"", name, "\"")).map(|()| false),
    }
}
