//! The `session.*` settings: reading them, and which values they take.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use howdah_ext_api::is_on;
use howdah_ext_api::linked::{Context, Level, Result, Str, Value, cat, number};
use howdah_interp::{Setting, Vm, parse_quantity};

use crate::handler::{self, USER};
use crate::report::{Stage, may_change, refuse, report};
use crate::serializer::Serializer;
use crate::state::Installed;

pub(crate) fn text(cx: &mut Context, name: &str) -> Str {
    cx.setting(name).unwrap_or_default()
}

pub(crate) fn flag(cx: &mut Context, name: &str) -> bool {
    Vm::of(cx).setting_is_on(name)
}

pub(crate) fn quantity(cx: &mut Context, name: &str) -> i64 {
    parse_quantity(&text(cx, name)).0
}

/// As `ini_set`. Says whether the setting exists and took the value.
pub(crate) fn change(cx: &mut Context, name: impl AsRef<[u8]>, value: Str) -> Result<bool> {
    let setting = Setting::find(name.as_ref()).filter(|setting| setting.scripts_may_change());
    setting.map_or(Ok(false), |setting| Vm::of(cx).change_setting(setting, value))
}

/// Reviews what the machine was configured with. A refused value gives way to the default.
pub(crate) fn review_configured(cx: &mut Context) -> Result {
    const IN_PHPS_ORDER: [&str; 14] = [
        "session.name",
        "session.save_handler",
        "session.gc_probability",
        "session.gc_divisor",
        "session.gc_maxlifetime",
        "session.cookie_lifetime",
        "session.use_only_cookies",
        "session.referer_check",
        "session.use_trans_sid",
        "session.sid_length",
        "session.sid_bits_per_character",
        "session.upload_progress.freq",
        "session.trans_sid_tags",
        "session.trans_sid_hosts",
    ];
    for name in IN_PHPS_ORDER {
        let Some(value) = Vm::of(cx).configured(name.as_bytes()) else { continue };
        if !review(cx, name, &value)? {
            Vm::of(cx).configure(name, default(name).as_bytes());
        }
    }
    Ok(())
}

fn default(name: &str) -> &'static str {
    Setting::find(name.as_bytes()).and_then(|setting| setting.default).unwrap_or_default()
}

/// Whether a `session.*` setting may take a value now. If not, says why.
pub fn review(cx: &mut Context, name: &str, value: &[u8]) -> Result<bool> {
    let is_start_up = *cx.request_state::<Stage>() == Stage::ProcessStart;
    if !is_start_up && !name.starts_with("session.trans_sid") && !may_change(cx, "ini settings")? {
        return Ok(false);
    }
    if let Some(action) = deprecation(name, value) {
        report(cx, Level::DEPRECATED, cat!(action, name, " INI setting is deprecated"))?;
    }
    let integer = Value::from(value).to_int_silently();
    match name {
        "session.save_handler" if value.eq_ignore_ascii_case(USER) => review_user_handler(cx, is_start_up),
        "session.save_handler" if !is_start_up && handler::find(cx, value).is_none() => {
            refuse(cx, cat!("Session save handler \"", value, "\" cannot be found"))
        }
        "session.serialize_handler" if Serializer::named(value).is_none() => {
            refuse(cx, cat!("Serialization handler \"", value, "\" cannot be found"))
        }
        "session.save_path" => review_save_path(cx, value),
        "session.name" if !is_cookie_name(value) => {
            let name = value.split(|&byte| byte == 0).next().unwrap_or_default();
            let rule = "must not be numeric, empty, contain null bytes or any of the following characters ";
            refuse(cx, cat!("session.name \"", name, "\" ", rule, r#""=,;.[ \t\r\n\013\014""#))
        }
        "session.cookie_lifetime" if integer < 0 => refuse(cx, "CookieLifetime cannot be negative"),
        "session.gc_probability" if integer < 0 => refuse(cx, cat!(name, " must be greater than or equal to 0")),
        "session.gc_divisor" if integer <= 0 => refuse(cx, cat!(name, " must be greater than 0")),
        "session.sid_length" => review_range(cx, name, value, 22, 256),
        "session.sid_bits_per_character" => review_range(cx, name, value, 4, 6),
        "session.upload_progress.freq" if integer < 0 => refuse(cx, cat!(name, " must be greater than or equal to 0")),
        "session.upload_progress.freq" if integer > 100 && value.ends_with(b"%") => {
            refuse(cx, cat!(name, " must be less than or equal to 100%"))
        }
        "session.gc_maxlifetime" | "session.cache_expire" if let Some(complaint) = parse_quantity(value).1 => {
            cx.raise(Level::WARNING, &cat!("Invalid \"", name, "\" setting. ", complaint)).map(|()| true)
        }
        _ => Ok(true),
    }
}

/// How the message starts that deprecates a value.
fn deprecation(name: &str, value: &[u8]) -> Option<&'static str> {
    let is_changed = || value != default(name).as_bytes();
    match name {
        "session.use_only_cookies" if !is_on(value) => Some("Disabling "),
        "session.use_trans_sid" if is_on(value) => Some("Enabling "),
        "session.referer_check" | "session.trans_sid_tags" | "session.trans_sid_hosts" if is_changed() => {
            Some("Usage of ")
        }
        "session.sid_length" | "session.sid_bits_per_character" if is_changed() => Some(""),
        _ => None,
    }
}

fn is_cookie_name(name: &[u8]) -> bool {
    let is_forbidden = |byte| b"=,;.[ \t\r\n\x0B\x0C\0".contains(byte);
    !name.is_empty() && !name.iter().any(is_forbidden) && number::parse_numeric(name).is_none()
}

fn review_user_handler(cx: &mut Context, is_start_up: bool) -> Result<bool> {
    const REFUSAL: &str = "Session save handler \"user\" cannot be set by ini_set()";
    if is_start_up {
        // PHP calls this fatal, and yet goes on.
        return report(cx, Level::ERROR, REFUSAL).map(|()| false);
    }
    Ok(cx.request_state::<Installed>().is_installing || refuse(cx, REFUSAL)?)
}

fn review_save_path(cx: &mut Context, value: &[u8]) -> Result<bool> {
    let folder = value.splitn(3, |&byte| byte == b';').last().unwrap_or_default();
    Ok(!value.contains(&0) && (folder.is_empty() || cx.may_reach(OsStr::from_bytes(folder).as_ref())?))
}

fn review_range(cx: &mut Context, name: &str, value: &[u8], least: i64, most: i64) -> Result<bool> {
    let number = str::from_utf8(value).ok().and_then(|digits| digits.parse().ok());
    Ok(number.is_some_and(|number| (least..=most).contains(&number))
        || refuse(cx, cat!("session.configuration \"", name, "\" must be between ", least, " and ", most))?)
}
