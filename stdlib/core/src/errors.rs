//! Raising, handling and logging errors, and backtraces.

use howdah_ext_api::linked::{Array, Callable, Context, Level, Result, Str, StrBuf, Value, cat};
use howdah_interp::{Handler, HandlerStack, Target, TraceOptions, Vm};

howdah_ext_api::declarations!("errors");

const PROVIDE_OBJECT: i64 = 1;
const IGNORE_ARGS: i64 = 2;
const FILE_APPEND: i64 = 8;

/// The handler that the running builtin's first argument stands for.
#[inline(always)]
fn handler(vm: &Vm, callback: Option<&Callable>, levels: i64) -> Option<Handler> {
    let target = Target::from(callback?);
    Some(Handler { callback: vm.frames().next()?.argument_values().next()?, target, levels })
}

#[inline(always)]
fn current(handlers: &HandlerStack) -> Option<Value> {
    handlers.current.as_ref().map(|handler| handler.callback.clone())
}

#[inline(always)]
fn install(handlers: &mut HandlerStack, handler: Option<Handler>) -> Value {
    let replaced = current(handlers);
    handlers.push(handler);
    replaced.into()
}

fn callers_trace(vm: &mut Vm, options: i64, limit: i64) -> Result<Array> {
    let limit = (limit != 0).then(|| usize::try_from(limit).unwrap_or(0));
    let options =
        TraceOptions { has_arguments: options & IGNORE_ARGS == 0, has_objects: options & PROVIDE_OBJECT != 0, limit };
    vm.trace_to_array(&vm.capture_trace(1, options))
}

impl Functions for Natives {
    #[inline(always)]
    fn error_reporting(cx: &mut Context, error_level: Option<i64>) -> Result<i64> {
        let old = Vm::request_of(cx).error_level;
        if let Some(level) = error_level.filter(|&level| level != old)
            && let Some(setting) = Vm::of(cx).find_setting(b"error_reporting")
        {
            Vm::of(cx).change_setting(setting, Str::from_int((level as i32).into()))?;
        }
        Ok(old)
    }

    fn trigger_error(cx: &mut Context, message: &Str, error_level: i64) -> Result {
        let level = Level(u32::try_from(error_level).unwrap_or(0));
        match level {
            Level::USER_ERROR => Vm::of(cx).deprecated(
                "Passing E_USER_ERROR to trigger_error() is deprecated since 8.4, throw an exception or call exit with a \
                 string message instead",
            )?,
            Level::USER_WARNING | Level::USER_NOTICE | Level::USER_DEPRECATED => {}
            _ => return Err(cx.argument_error(2, "must be one of E_USER_ERROR, E_USER_WARNING, E_USER_NOTICE, or E_USER_DEPRECATED")),
        }
        cx.raise(level, message)
    }

    fn set_error_handler(cx: &mut Context, callback: Option<&Callable>, error_levels: i64) -> Result<Value> {
        let vm = Vm::of(cx);
        let handler = handler(vm, callback, error_levels);
        Ok(install(&mut vm.request.errors.error_handlers, handler))
    }

    fn restore_error_handler(cx: &mut Context) -> Result {
        Vm::request_of(cx).errors.error_handlers.pop();
        Ok(())
    }

    fn get_error_handler(cx: &mut Context) -> Result<Option<Value>> {
        Ok(current(&Vm::of(cx).request.errors.error_handlers))
    }

    fn set_exception_handler(cx: &mut Context, callback: Option<&Callable>) -> Result<Value> {
        let vm = Vm::of(cx);
        let handler = handler(vm, callback, 0);
        Ok(install(&mut vm.request.errors.exception_handlers, handler))
    }

    fn restore_exception_handler(cx: &mut Context) -> Result {
        Vm::of(cx).request.errors.exception_handlers.pop();
        Ok(())
    }

    fn get_exception_handler(cx: &mut Context) -> Result<Option<Value>> {
        Ok(current(&Vm::of(cx).request.errors.exception_handlers))
    }

    #[inline(always)]
    fn error_get_last(cx: &mut Context) -> Result<Option<Array>> {
        Ok(Vm::request_of(cx).errors.last.as_ref().map(|report| {
            let report = report.clone();
            let mut error = Array::record([
                ("type", Value::int(report.level.0.into())),
                ("message", report.message.into()),
                ("file", report.file.into()),
                ("line", Value::int(report.line.into())),
            ]);
            report.trace.into_iter().for_each(|trace| error.set("trace", trace));
            error
        }))
    }

    fn error_clear_last(cx: &mut Context) -> Result {
        Vm::of(cx).request.errors.last = None;
        Ok(())
    }

    fn error_log(
        cx: &mut Context,
        message: &Str,
        message_type: i64,
        destination: Option<&Str>,
        headers: Option<&Str>,
    ) -> Result<bool> {
        if destination.is_some_and(|destination| destination.contains(&0)) {
            return Err(cx.argument_error(3, "must not contain any null bytes"));
        }
        let or_empty = |text: Option<&Str>| Value::from(text.cloned().unwrap_or_default());
        match message_type {
            1 => {
                let arguments =
                    [or_empty(destination), "PHP error_log message".into(), message.into(), or_empty(headers)];
                return Ok(cx.call_function("mail", &arguments)?.to_bool());
            }
            2 => return Err(cx.error("ValueError", "TCP/IP option is not available for error logging")),
            3 => {
                let written = cx
                    .call_function("file_put_contents", &[or_empty(destination), message.into(), FILE_APPEND.into()])?;
                return Ok(written.as_int().is_some());
            }
            4 => Vm::of(cx).write_standard_error(&cat!(message, "\n")),
            _ => Vm::of(cx).log(message),
        }
        Ok(true)
    }

    fn debug_backtrace(cx: &mut Context, options: i64, limit: i64) -> Result<Array> {
        callers_trace(Vm::of(cx), options, limit)
    }

    fn debug_print_backtrace(cx: &mut Context, options: i64, limit: i64) -> Result {
        let vm = Vm::of(cx);
        let (trace, mut text) = (callers_trace(vm, options, limit)?, StrBuf::new());
        vm.write_trace_entries(&mut text, &trace)?;
        vm.write_output(&text)
    }
}
