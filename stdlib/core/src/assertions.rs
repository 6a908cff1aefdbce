//! `assert` and its options.

use howdah_ext_api::linked::{Context, Result, Str, Value, cat};
use howdah_interp::{Setting, ThrowableField, Vm};

howdah_ext_api::declarations!("assertions");

/// The callback that `assert_options` has set, and the value of `assert.callback` whose place it takes.
#[derive(Default)]
struct Callback(Option<(Value, Option<Str>)>);

fn callback(cx: &mut Context) -> Option<Value> {
    let setting = cx.setting("assert.callback");
    let chosen = cx.request_state::<Callback>().0.clone().filter(|(_, replaced)| *replaced == setting);
    chosen.map(|(callback, _)| callback).or_else(|| Some(setting.filter(|name| !name.is_empty())?.into()))
}

fn report_failure(cx: &mut Context, description: &Value) -> Result {
    let text = description.as_str();
    if let Some(callback) = callback(cx) {
        let (file, line) = cx.location();
        let arguments = [file.into(), Value::int(line.into()), Value::NULL, description.clone()];
        match cx.resolve_callable(&callback)? {
            Ok(callback) => drop(cx.call(&callback, &arguments[..3 + usize::from(text.is_some())])?),
            Err(reason) => {
                let name = crate::callbacks::callable_name(cx, &callback)?;
                return Err(cx.error("Error", cat!("Invalid callback ", name, ", ", reason)));
            }
        }
    }
    if Vm::of(cx).setting_is_on("assert.exception") {
        let error = cx.construct("AssertionError", &[text.map_or("assert(false)".into(), Value::from)])?;
        ThrowableField::Code.set(&error, 1);
        return Err(cx.throw(error));
    }
    if Vm::of(cx).setting_is_on("assert.warning") {
        cx.warn(text.map_or(cat!("Assertion failed"), |text| cat!(text, " failed")))?;
    }
    Ok(())
}

impl Functions for Natives {
    #[inline(always)]
    fn assert(cx: &mut Context, assertion: &Value, description: &Value) -> Result<bool> {
        if assertion.as_bool() == Some(true) { Ok(true) } else { judge(cx, assertion, description) }
    }

    fn assert_options(cx: &mut Context, option: i64, value: Option<&Value>) -> Result<Value> {
        let name = match option {
            1 => "assert.active",
            3 => "assert.bail",
            4 => "assert.warning",
            5 => "assert.exception",
            2 => {
                let (old, setting) = (callback(cx), cx.setting("assert.callback"));
                if let Some(value) = value {
                    cx.request_state::<Callback>().0 = (!value.is_null()).then(|| (value.clone(), setting));
                }
                return Ok(old.into());
            }
            _ => return Err(cx.argument_error(1, "must be an ASSERT_* constant")),
        };
        let vm = Vm::of(cx);
        let old = vm.setting_is_on(name);
        if let (Some(value), Some(setting)) = (value, Setting::find(name.as_bytes())) {
            let value = value.to_str(vm)?;
            vm.change_setting_quietly(setting, value)?;
        }
        Ok(Value::int(old.into()))
    }
}

#[inline(never)]
fn judge(cx: &mut Context, assertion: &Value, description: &Value) -> Result<bool> {
    let vm = Vm::of(cx);
    if vm.truth(assertion)? || !vm.setting_is_on("assert.active") {
        return Ok(true);
    }
    if let Some(throwable) = description.as_object() {
        return Err(cx.throw(throwable.clone()));
    }
    let outcome = report_failure(cx, description);
    let vm = Vm::of(cx);
    if !vm.setting_is_on("assert.bail") {
        return outcome.map(|()| false);
    }
    if let Err(throw) = outcome {
        let throwable = vm.catch_exception(throw)?;
        vm.warn_uncaught(&throwable)?;
    }
    Err(vm.exit(None))
}
