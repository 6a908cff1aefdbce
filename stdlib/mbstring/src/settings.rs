//! The defaults that a script may change, and facts about encodings.

use howdah_ext_api::linked::{Array, Context, Result, Str, Value, View, cat};
use howdah_stdlib_iconv::configured_encoding;

use crate::codec::Substitute;
use crate::encoding::{ENCODINGS, Encoding, UTF8};
use crate::http;
use crate::language::Language;

howdah_ext_api::declarations!("settings");

pub(crate) type Encodings = Vec<&'static Encoding>;

/// What the script has chosen by calling functions, which outranks the ini settings.
#[derive(Default)]
pub(crate) struct Choices {
    pub(crate) internal_encoding: Option<&'static Encoding>,
    /// The inner `None` passes output through as it is.
    pub(crate) output_encoding: Option<Option<&'static Encoding>>,
    pub(crate) substitute: Option<Substitute>,
    /// The last substitute that was a character.
    character: Option<char>,
    pub(crate) detect_order: Option<Encodings>,
    /// What `mb_parse_str` last took its input for.
    pub(crate) input_encoding: Option<&'static Encoding>,
    /// How many characters conversions have had to replace.
    pub(crate) illegal_count: usize,
}

/// What has been worked out from the choices and the settings.
#[derive(Default)]
struct Current {
    internal_encoding: Option<&'static Encoding>,
    substitute: Option<Substitute>,
}

/// `character` is the one that was chosen last.
fn substitute_named(name: &Str, character: Option<char>) -> Option<Substitute> {
    match &*name.to_lower() {
        b"none" => Some(Substitute::Nothing),
        b"long" => Some(Substitute::Long(character.unwrap_or('?'))),
        b"entity" => Some(Substitute::Entity(character.unwrap_or('?'))),
        _ => None,
    }
}

fn substitute_numbered(code: i64) -> Option<Substitute> {
    char::from_u32(code.try_into().ok()?).map(Substitute::Character)
}

#[inline]
pub(crate) fn internal_encoding(cx: &mut Context) -> &'static Encoding {
    cx.settings_state::<Current>().internal_encoding.unwrap_or_else(|| work_out_internal_encoding(cx))
}

pub(crate) fn configured_internal_encoding(cx: &Context) -> &'static Encoding {
    Encoding::find(&configured_encoding(cx, "mbstring.internal_encoding", "internal_encoding")).unwrap_or(UTF8)
}

#[cold]
fn work_out_internal_encoding(cx: &mut Context) -> &'static Encoding {
    let encoding = cx.request_state::<Choices>().internal_encoding.unwrap_or_else(|| configured_internal_encoding(cx));
    cx.settings_state::<Current>().internal_encoding.insert(encoding)
}

pub(crate) fn substitute(cx: &mut Context) -> Substitute {
    if let Some(substitute) = cx.settings_state::<Current>().substitute {
        return substitute;
    }
    let chosen = cx.request_state::<Choices>().substitute;
    let configured = || {
        let value = cx.setting("mbstring.substitute_character")?;
        let text = value.as_utf8()?;
        let code = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| i64::from_str_radix(digits, 16));
        code.map_or_else(|_| substitute_named(&value, None), substitute_numbered)
    };
    let substitute = chosen.or_else(configured).unwrap_or(Substitute::QUESTION_MARK);
    *cx.settings_state::<Current>().substitute.insert(substitute)
}

pub(crate) fn detect_order(cx: &mut Context) -> Encodings {
    let chosen = cx.request_state::<Choices>().detect_order.clone();
    let configured = || parse_list(cx, &cx.setting("mbstring.detect_order")?).ok().filter(|list| !list.is_empty());
    chosen.or_else(configured).unwrap_or_else(|| Language::current(cx).detect_order().collect())
}

/// The error is a name that is unknown.
fn find_all<'a>(cx: &Context, names: impl Iterator<Item = &'a [u8]>) -> std::result::Result<Encodings, Str> {
    let (mut encodings, mut has_auto) = (Vec::new(), false);
    for name in names {
        if !name.eq_ignore_ascii_case(b"auto") {
            encodings.push(Encoding::find(name).ok_or(name)?);
        } else if !std::mem::replace(&mut has_auto, true) {
            encodings.extend(Language::current(cx).detect_order());
        }
    }
    Ok(encodings)
}

/// The encodings whose names have commas between them. The error is a name that is unknown.
pub(crate) fn parse_list(cx: &Context, list: &[u8]) -> std::result::Result<Encodings, Str> {
    let list = if let [b'"', inner @ .., b'"'] = list { inner } else { list };
    find_all(cx, list.split(|&byte| byte == b',').filter(|_| !list.is_empty()).map(<[u8]>::trim_ascii))
}

/// At least one encoding, from an array or from names with commas between.
pub(crate) fn list_argument(cx: &mut Context, position: usize, list: &Value) -> Result<Encodings> {
    let found = match list.as_array() {
        Some(names) => {
            let names: Vec<Str> = names.values().map(|name| name.to_str(cx)).collect::<Result<_>>()?;
            find_all(cx, names.iter().map(Str::as_bytes))
        }
        None => list.to_str(cx).map(|list| parse_list(cx, &list))?,
    };
    match found {
        Ok(encodings) if encodings.is_empty() => Err(cx.argument_error(position, "must specify at least one encoding")),
        Ok(encodings) => Ok(encodings),
        Err(name) => Err(cx.argument_error(position, cat!("contains invalid encoding \"", name, "\""))),
    }
}

pub(crate) fn names(encodings: impl IntoIterator<Item = &'static Encoding>) -> Array {
    encodings.into_iter().map(|encoding| encoding.name).collect()
}

fn describe_substitute(cx: &mut Context) -> Value {
    match substitute(cx) {
        Substitute::Character(character) => u32::from(character).into(),
        Substitute::Nothing => "none".into(),
        Substitute::Long(_) => "long".into(),
        Substitute::Entity(_) => "entity".into(),
    }
}

/// What `mb_get_info` knows. A value that is not known yet is null.
fn information(cx: &mut Context) -> [(&'static str, Value); 13] {
    let language = Language::current(cx);
    let switch = |cx: &Context, name| Value::from(if cx.is_on(name) { "On" } else { "Off" });
    [
        ("internal_encoding", internal_encoding(cx).name.into()),
        ("http_input", cx.request_state::<Choices>().input_encoding.map(|encoding| encoding.name).into()),
        ("http_output", http::output_name(cx).into()),
        ("http_output_conv_mimetypes", cx.setting(http::TYPES_SETTING).into()),
        ("mail_charset", language.mail_charset().name.into()),
        ("mail_header_encoding", language.header_transfer.into()),
        ("mail_body_encoding", language.body_transfer.into()),
        ("illegal_chars", Value::int(cx.request_state::<Choices>().illegal_count as i64)),
        ("encoding_translation", switch(cx, "mbstring.encoding_translation")),
        ("language", language.names[0].into()),
        ("detect_order", names(detect_order(cx)).into()),
        ("substitute_character", describe_substitute(cx)),
        ("strict_detection", switch(cx, "mbstring.strict_detection")),
    ]
}

impl Functions for Natives {
    fn mb_language(cx: &mut Context, name: Option<&Str>) -> Result<Value> {
        let Some(name) = name else { return Ok(Language::current(cx).names[0].into()) };
        if Language::find(name).is_none() {
            cx.set_setting("mbstring.language", "neutral".into())?;
            return Err(cx.argument_error(1, cat!("must be a valid language, \"", name, "\" given")));
        }
        cx.set_setting("mbstring.language", name.clone()).map(Value::from)
    }

    fn mb_internal_encoding(cx: &mut Context, name: Option<&Str>) -> Result<Value> {
        let Some(name) = name else { return Ok(internal_encoding(cx).name.into()) };
        let encoding = Some(Encoding::required(cx, 1, name)?);
        cx.request_state::<Choices>().internal_encoding = encoding;
        cx.settings_state::<Current>().internal_encoding = encoding;
        Ok(Value::TRUE)
    }

    fn mb_detect_order(cx: &mut Context, list: &Value) -> Result<Value> {
        if list.is_null() {
            return Ok(names(detect_order(cx)).into());
        }
        cx.request_state::<Choices>().detect_order = Some(list_argument(cx, 1, list)?);
        Ok(Value::TRUE)
    }

    fn mb_substitute_character(cx: &mut Context, choice: &Value) -> Result<Value> {
        let choice = match choice.view() {
            View::Str(name) => substitute_named(name, cx.request_state::<Choices>().character)
                .ok_or("must be \"none\", \"long\", \"entity\" or a valid codepoint"),
            View::Int(code) => substitute_numbered(code).ok_or("is not a valid codepoint"),
            _ => return Ok(describe_substitute(cx)),
        };
        let choice = Some(choice.map_err(|problem| cx.argument_error(1, problem))?);
        if let Some(Substitute::Character(character)) = choice {
            cx.request_state::<Choices>().character = Some(character);
        }
        cx.request_state::<Choices>().substitute = choice;
        cx.settings_state::<Current>().substitute = choice;
        Ok(Value::TRUE)
    }

    fn mb_get_info(cx: &mut Context, kind: &Str) -> Result<Value> {
        let mut all = information(cx).into_iter();
        if kind.eq_ignore_ascii_case(b"all") {
            return Ok(Array::record(all.filter(|(_, value)| !value.is_null())).into());
        }
        let wanted = all.find(|(name, _)| kind.eq_ignore_ascii_case(name.as_bytes()));
        wanted.map(|(_, value)| value).ok_or_else(|| cx.argument_error(1, "must be a valid type"))
    }

    fn mb_list_encodings(_: &mut Context) -> Result<Array> {
        Ok(names(&ENCODINGS))
    }

    fn mb_encoding_aliases(cx: &mut Context, name: &Str) -> Result<Array> {
        Ok(Encoding::argument(cx, 1, Some(name))?.aliases().collect())
    }

    fn mb_preferred_mime_name(cx: &mut Context, name: &Str) -> Result<Option<Str>> {
        match Encoding::required(cx, 1, name)?.mime_name {
            "" => cx.warn(cat!("No MIME preferred name corresponding to \"", name, "\"")).map(|()| None),
            mime_name => Ok(Some(mime_name.into())),
        }
    }
}
