//! The functions that read and change the settings of sessions.

use howdah_ext_api::linked::{Array, Context, Result, Str, Value, cat};

use crate::report::{is_before_output, is_before_start, may_change, refuse, warn};
use crate::settings::{change, flag, quantity, text};
use crate::{handler, headers, lifecycle};

howdah_ext_api::declarations!("options");

/// The parameters of the cookie. Each has the setting `session.cookie_NAME`.
const COOKIE_PARAMETERS: [&str; 7] = ["lifetime", "path", "domain", "secure", "partitioned", "httponly", "samesite"];

fn is_switch(parameter: &str) -> bool {
    matches!(parameter, "secure" | "partitioned" | "httponly")
}

/// Returns a setting, and changes it if there is a new value.
fn exchange(cx: &mut Context, setting: &str, subject: &str, value: Option<&Str>) -> Result<Option<Str>> {
    let old = text(cx, setting);
    let Some(value) = value else { return Ok(Some(old)) };
    if may_change(cx, subject)? { change(cx, setting, value.clone()).map(|_| Some(old)) } else { Ok(None) }
}

fn forbid_nul(cx: &mut Context, value: Option<&Str>) -> Result {
    if value.is_some_and(|value| value.contains(&0)) {
        return Err(cx.argument_error(1, "must not contain any null bytes"));
    }
    Ok(())
}

/// An array's values, in the order of [`COOKIE_PARAMETERS`].
fn cookie_options(cx: &mut Context, options: &Array) -> Result<[Option<Value>; 7]> {
    const ARGUMENT: &str = "Argument #1 ($lifetime_or_options)";
    let mut values = [const { None }; 7];
    for (key, value) in options.iter() {
        let Some(key) = key.as_bytes() else {
            warn(cx, cat!(ARGUMENT, " cannot contain numeric keys"))?;
            continue;
        };
        match COOKIE_PARAMETERS.iter().position(|name| key.eq_ignore_ascii_case(name.as_bytes())) {
            Some(index) => values[index] = Some(value.clone().into_unref()),
            None => warn(cx, cat!(ARGUMENT, " contains an unrecognized key \"", key, "\""))?,
        }
    }
    if values.iter().all(Option::is_none) {
        return Err(cx.argument_error(1, "must contain at least 1 valid key"));
    }
    Ok(values)
}

impl Functions for Natives {
    fn session_name(cx: &mut Context, name: Option<&Str>) -> Result<Option<Str>> {
        forbid_nul(cx, name)?;
        exchange(cx, "session.name", "name", name)
    }

    fn session_module_name(cx: &mut Context, module: Option<&Str>) -> Result<Option<Str>> {
        let old = handler::current_name(cx);
        let Some(module) = module else { return Ok(Some(old)) };
        if !may_change(cx, "save handler module")? {
            return Ok(None);
        }
        if module.eq_ignore_ascii_case(handler::USER) {
            return Err(cx.argument_error(1, "cannot be \"user\""));
        }
        if handler::find(cx, module).is_none() {
            return refuse(cx, cat!("Session handler module \"", module, "\" cannot be found"));
        }
        lifecycle::close(cx)?;
        change(cx, "session.save_handler", module.clone()).map(|_| Some(old))
    }

    fn session_save_path(cx: &mut Context, path: Option<&Str>) -> Result<Option<Str>> {
        forbid_nul(cx, path)?;
        exchange(cx, "session.save_path", "save path", path)
    }

    fn session_cache_limiter(cx: &mut Context, value: Option<&Str>) -> Result<Option<Str>> {
        exchange(cx, "session.cache_limiter", "cache limiter", value)
    }

    fn session_cache_expire(cx: &mut Context, value: Option<i64>) -> Result<Option<i64>> {
        let old = quantity(cx, "session.cache_expire");
        if let Some(minutes) = value
            && is_before_start(cx, "cache expiration")?
        {
            if !is_before_output(cx, "cache expiration cannot be changed")? {
                return Ok(None);
            }
            change(cx, "session.cache_expire", Str::from_int(minutes))?;
        }
        Ok(Some(old))
    }

    fn session_get_cookie_params(cx: &mut Context) -> Result<Array> {
        let mut parameters = Array::new();
        for name in COOKIE_PARAMETERS {
            let setting = format!("session.cookie_{name}");
            match name {
                "lifetime" => parameters.set(name, headers::cookie_lifetime(cx)),
                _ if is_switch(name) => parameters.set(name, flag(cx, &setting)),
                _ => parameters.set(name, text(cx, &setting)),
            }
        }
        Ok(parameters)
    }

    fn session_set_cookie_params(
        cx: &mut Context,
        lifetime_or_options: &Value,
        path: Option<&Str>,
        domain: Option<&Str>,
        secure: Option<bool>,
        httponly: Option<bool>,
    ) -> Result<bool> {
        if !flag(cx, "session.use_cookies") {
            return refuse(cx, "Session cookies cannot be used when session.use_cookies is disabled");
        }
        if !may_change(cx, "cookie parameters")? {
            return Ok(false);
        }
        let rest = [path.map(Value::from), domain.map(Value::from), secure.map(Value::from), httponly.map(Value::from)];
        let values = match (lifetime_or_options.as_array(), rest.iter().position(Option::is_some), rest) {
            (Some(_), Some(index), _) => {
                let problem = "must be null when argument #1 ($lifetime_or_options) is an array";
                return Err(cx.argument_error(index + 2, problem));
            }
            (Some(options), None, _) => cookie_options(cx, options)?,
            (None, _, [path, domain, secure, httponly]) => {
                [Some(lifetime_or_options.clone()), path, domain, secure, None, httponly, None]
            }
        };
        for (name, value) in COOKIE_PARAMETERS.into_iter().zip(values) {
            let Some(value) = value else { continue };
            let value = if is_switch(name) { Str::from_int(value.to_bool().into()) } else { value.to_str(cx)? };
            if !change(cx, cat!("session.cookie_", name), value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
