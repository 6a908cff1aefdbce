//! Reading and changing ini settings.

use howdah_ext_api::linked::{Array, Context, Key, Result, Str, Value, cat};
use howdah_interp::{Setting, Vm, parse_quantity};

howdah_ext_api::declarations!("settings");

/// What `ini_get` has answered since a setting last changed.
#[derive(Default)]
struct Read(Array);

#[inline(never)]
fn read_setting(cx: &mut Context, name: &Str) -> Option<Str> {
    let value = Vm::of(cx).find_setting(name).map(|setting| cx.setting(setting.name).unwrap_or_default());
    if value.is_some() || name.is_interned() {
        cx.settings_state::<Read>().0.set(Key::Str(name), value.clone());
    }
    value
}

/// The extension that a setting belongs to, in lower case.
fn extension_of(setting: &Setting) -> &'static str {
    const STANDARD: [&str; 7] = [
        "auto_detect_line_endings",
        "default_socket_timeout",
        "from",
        "unserialize_max_depth",
        "user_agent",
        "assert",
        "url_rewriter",
    ];
    match setting.name.split('.').next().unwrap_or_default() {
        _ if setting.name.starts_with("session.trans_sid") => "standard",
        "apc" => "apcu",
        prefix if STANDARD.contains(&prefix) => "standard",
        "zend" | "highlight" | "mail" | "syslog" | "user_ini" | "arg_separator" | "fiber" => "core",
        prefix if prefix.len() < setting.name.len() => prefix,
        _ => "core",
    }
}

fn changeable(cx: &mut Context, name: &[u8]) -> Option<&'static Setting> {
    Vm::of(cx).find_setting(name).filter(|setting| setting.scripts_may_change())
}

impl Functions for Natives {
    fn set_time_limit(cx: &mut Context, seconds: i64) -> Result<bool> {
        let Some(setting) = changeable(cx, b"max_execution_time") else { return Ok(false) };
        Vm::of(cx).change_setting(setting, Str::new(&cat!(seconds)))
    }

    #[inline(always)]
    fn ini_get(cx: &mut Context, option: &Str) -> Result<Option<Str>> {
        if let Some(value) = cx.settings_state::<Read>().0.get(Key::Str(option)) {
            return Ok(value.as_str().cloned());
        }
        Ok(read_setting(cx, option))
    }

    fn ini_get_all(cx: &mut Context, extension: Option<&Str>, details: bool) -> Result<Option<Array>> {
        if let Some(name) = extension.filter(|name| !crate::platform::is_loaded(cx, name) || name.to_lower() != **name)
        {
            return cx.warn(cat!("Extension \"", name, "\" cannot be found")).map(|()| None);
        }
        let is_wanted =
            |setting: &&Setting| extension.is_none_or(|name| name.as_bytes() == extension_of(setting).as_bytes());
        let mut wanted: Vec<_> = Vm::of(cx).all_settings().filter(is_wanted).collect();
        wanted.sort_by_cached_key(|setting| setting.name.to_ascii_lowercase());
        let (vm, mut all) = (Vm::of(cx), Array::new());
        for setting in wanted {
            let mut entry = Value::from(vm.current_setting(setting.name));
            if details {
                let (initial, access) =
                    (vm.initial_setting(setting.name.as_bytes()), Value::int(setting.access.into()));
                entry = Array::record([("global_value", initial.into()), ("local_value", entry), ("access", access)])
                    .into();
            }
            all.set(setting.name, entry);
        }
        Ok(Some(all))
    }

    fn ini_set(cx: &mut Context, option: &Str, value: &Value) -> Result<Option<Str>> {
        let Some(setting) = changeable(cx, option) else { return Ok(None) };
        let (old, value) = (Vm::of(cx).current_setting(setting.name).unwrap_or_default(), value.to_str(cx)?);
        Ok(Vm::of(cx).change_setting(setting, value)?.then_some(old))
    }

    fn ini_restore(cx: &mut Context, option: &Str) -> Result {
        changeable(cx, option).map_or(Ok(()), |setting| Vm::of(cx).restore_setting(setting))
    }

    fn ini_parse_quantity(cx: &mut Context, shorthand: &Str) -> Result<i64> {
        let (quantity, complaint) = parse_quantity(shorthand);
        complaint.map_or(Ok(()), |complaint| Vm::of(cx).warning(complaint)).map(|()| quantity)
    }

    fn get_cfg_var(cx: &mut Context, option: &Str) -> Result<Value> {
        Ok(Vm::of(cx).configured(option).map_or(Value::FALSE, Value::from))
    }

    fn set_include_path(cx: &mut Context, include_path: &Str) -> Result<Option<Str>> {
        if include_path.contains(&0) {
            return Err(cx.argument_error(1, "must not contain any null bytes"));
        }
        Self::ini_set(cx, &"include_path".into(), &include_path.into())
    }

    fn get_include_path(cx: &mut Context) -> Result<Option<Str>> {
        Ok(cx.setting("include_path"))
    }
}
