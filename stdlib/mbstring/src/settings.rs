//! The defaults that a script may change, and facts about encodings.

use howdah_ext_api::linked::{Array, Context, Result, Str, Value, View, cat};

use crate::encoding::{ASCII, ENCODINGS, Encoding, UTF8};

howdah_ext_api::declarations!("settings");

/// What is written for a character that is invalid, or that the target encoding lacks.
#[derive(Clone, Copy)]
pub(crate) enum Substitute {
    Character(char),
    Nothing,
    /// `U+3042`.
    Long,
    /// `&#x3042;`.
    Entity,
}

impl Substitute {
    fn named(name: &Str) -> Option<Self> {
        match &*name.to_lower() {
            b"none" => Some(Self::Nothing),
            b"long" => Some(Self::Long),
            b"entity" => Some(Self::Entity),
            _ => None,
        }
    }

    fn numbered(code: i64) -> Option<Self> {
        char::from_u32(code.try_into().ok()?).map(Self::Character)
    }

    pub(crate) fn text_for(self, character: Option<char>) -> String {
        match (self, character.map(u32::from)) {
            (Self::Character(substitute), _) => substitute.into(),
            (Self::Nothing, _) => String::new(),
            (_, None) => "?".into(),
            (Self::Long, Some(code)) => format!("U+{code:X}"),
            (Self::Entity, Some(code)) => format!("&#x{code:X};"),
        }
    }
}

/// What the script has chosen by calling functions, which outranks the ini settings.
#[derive(Default)]
struct Choices {
    internal_encoding: Option<&'static Encoding>,
    substitute: Option<Substitute>,
    detect_order: Option<Vec<&'static Encoding>>,
}

/// The internal encoding, once it has been worked out.
#[derive(Default)]
struct Current(Option<&'static Encoding>);

/// The first of some settings that is not empty.
pub(crate) fn first_setting(cx: &Context, names: &[&str]) -> Option<Str> {
    names.iter().find_map(|name| cx.setting(name).filter(|value| !value.is_empty()))
}

#[inline]
pub(crate) fn internal_encoding(cx: &mut Context) -> &'static Encoding {
    cx.settings_state::<Current>().0.unwrap_or_else(|| work_out_internal_encoding(cx))
}

#[cold]
fn work_out_internal_encoding(cx: &mut Context) -> &'static Encoding {
    let chosen = cx.request_state::<Choices>().internal_encoding;
    let configured =
        || Encoding::find(&first_setting(cx, &["mbstring.internal_encoding", "internal_encoding", "default_charset"])?);
    let encoding = chosen.or_else(configured).unwrap_or(&UTF8);
    cx.settings_state::<Current>().0.insert(encoding)
}

pub(crate) fn substitute(cx: &mut Context) -> Substitute {
    let chosen = cx.request_state::<Choices>().substitute;
    let configured = || {
        let value = first_setting(cx, &["mbstring.substitute_character"])?;
        let text = value.as_utf8()?;
        let code = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| i64::from_str_radix(digits, 16));
        code.map_or_else(|_| Substitute::named(&value), Substitute::numbered)
    };
    chosen.or_else(configured).unwrap_or(Substitute::Character('?'))
}

pub(crate) fn detect_order(cx: &mut Context) -> Vec<&'static Encoding> {
    let chosen = cx.request_state::<Choices>().detect_order.clone();
    let configured = || find_all(split_list(&first_setting(cx, &["mbstring.detect_order"])?)).ok();
    chosen.or_else(configured).unwrap_or_else(automatic_order)
}

/// What `auto` stands for.
fn automatic_order() -> Vec<&'static Encoding> {
    vec![&ASCII, &UTF8]
}

fn split_list(list: &[u8]) -> Vec<Str> {
    let list = if let [b'"', inner @ .., b'"'] = list { inner } else { list };
    list.split(|&byte| byte == b',').filter(|_| !list.is_empty()).map(|name| name.trim_ascii().into()).collect()
}

/// The error is a name that is unknown.
fn find_all(names: Vec<Str>) -> std::result::Result<Vec<&'static Encoding>, Str> {
    let mut encodings = Vec::new();
    for name in names {
        if name.eq_ignore_ascii_case(b"auto") {
            encodings.extend(automatic_order());
        } else {
            encodings.push(Encoding::find(&name).ok_or(name)?);
        }
    }
    Ok(encodings)
}

/// At least one encoding, from an array or from names with commas between.
pub(crate) fn list_argument(cx: &mut Context, position: usize, list: &Value) -> Result<Vec<&'static Encoding>> {
    let names = match list.as_array() {
        Some(names) => names.values().map(|name| name.to_str(cx)).collect::<Result<_>>()?,
        None => split_list(&list.to_str(cx)?),
    };
    if names.is_empty() {
        return Err(cx.argument_error(position, "must specify at least one encoding"));
    }
    find_all(names).map_err(|name| cx.argument_error(position, cat!("contains invalid encoding \"", name, "\"")))
}

impl Functions for Natives {
    fn mb_internal_encoding(cx: &mut Context, name: Option<&Str>) -> Result<Value> {
        let encoding = Encoding::argument(cx, 1, name)?;
        if name.is_none() {
            return Ok(encoding.name.into());
        }
        cx.request_state::<Choices>().internal_encoding = Some(encoding);
        cx.settings_state::<Current>().0 = Some(encoding);
        Ok(Value::TRUE)
    }

    fn mb_detect_order(cx: &mut Context, list: &Value) -> Result<Value> {
        if list.is_null() {
            return Ok(detect_order(cx).iter().map(|encoding| encoding.name).collect::<Array>().into());
        }
        cx.request_state::<Choices>().detect_order = Some(list_argument(cx, 1, list)?);
        Ok(Value::TRUE)
    }

    fn mb_substitute_character(cx: &mut Context, choice: &Value) -> Result<Value> {
        let choice = match choice.view() {
            View::Str(name) => {
                Substitute::named(name).ok_or("must be \"none\", \"long\", \"entity\" or a valid codepoint")
            }
            View::Int(code) => Substitute::numbered(code).ok_or("is not a valid codepoint"),
            _ => {
                return Ok(match substitute(cx) {
                    Substitute::Character(character) => u32::from(character).into(),
                    Substitute::Nothing => "none".into(),
                    Substitute::Long => "long".into(),
                    Substitute::Entity => "entity".into(),
                });
            }
        };
        cx.request_state::<Choices>().substitute = Some(choice.map_err(|problem| cx.argument_error(1, problem))?);
        Ok(Value::TRUE)
    }

    fn mb_list_encodings(_: &mut Context) -> Result<Array> {
        Ok(ENCODINGS.iter().filter(|encoding| encoding.is_available()).map(|encoding| encoding.name).collect())
    }

    fn mb_encoding_aliases(cx: &mut Context, name: &Str) -> Result<Array> {
        Ok(Encoding::argument(cx, 1, Some(name))?.aliases.iter().copied().collect())
    }

    fn mb_preferred_mime_name(cx: &mut Context, name: &Str) -> Result<Option<Str>> {
        match Encoding::argument(cx, 1, Some(name))?.mime_name {
            "" => cx.warn(cat!("No MIME preferred name corresponding to \"", name, "\"")).map(|()| None),
            mime_name => Ok(Some(mime_name.into())),
        }
    }
}
