//! The functions that work on the response's status and headers.

use howdah_ext_api::linked::{Array, Callable, Context, Ref, Result, Str, Value, cat};
use howdah_interp::Vm;

use crate::head::{Existing, Head, add_header_with_status, may_change, output_start};

howdah_ext_api::declarations!("headers");

impl Functions for Natives {
    fn header(cx: &mut Context, header: &Str, replace: bool, response_code: i64) -> Result {
        let existing = if replace { Existing::Replace } else { Existing::Keep };
        add_header_with_status(cx, header, existing, response_code).map(drop)
    }

    fn header_remove(cx: &mut Context, name: Option<&Str>) -> Result {
        if !may_change(cx)? {
            return Ok(());
        }
        match name {
            Some(name) if name.contains(&b':') => Vm::of(cx).warning("Header to delete may not contain colon.")?,
            Some(name) => cx.request_state::<Head>().remove(name.trim_ascii_end()),
            None => cx.request_state::<Head>().lines.clear(),
        }
        Ok(())
    }

    fn headers_list(cx: &mut Context) -> Result<Array> {
        Ok(cx.request_state::<Head>().lines.iter().collect())
    }

    fn headers_sent(cx: &mut Context, filename: Option<&Ref>, line: Option<&Ref>) -> Result<bool> {
        let start = Vm::of(cx).output_start().cloned();
        let (file, number) = start.clone().unwrap_or_default();
        line.map_or(Ok(()), |line| cx.assign(line, number.into()))?;
        filename.map_or(Ok(()), |filename| cx.assign(filename, file.into()))?;
        Ok(start.is_some())
    }

    fn header_register_callback(cx: &mut Context, callback: &Callable) -> Result<bool> {
        Vm::of(cx).call_before_output(callback.into());
        Ok(true)
    }

    fn http_response_code(cx: &mut Context, response_code: i64) -> Result<Value> {
        let head = cx.request_state::<Head>();
        let (old, has_line) = (head.status, head.status_line.is_some());
        if response_code != 0 {
            if let Some(start) = output_start(cx) {
                return cx.warn(cat!("Cannot set response code - headers already sent ", start)).map(|()| Value::FALSE);
            }
            if has_line {
                cx.warn("Calling http_response_code() after header('HTTP/...') has no effect")?;
            }
            cx.request_state::<Head>().status = response_code;
        }
        Ok(if old == 0 { Value::bool(response_code != 0) } else { old.into() })
    }

    fn connection_aborted(cx: &mut Context) -> Result<i64> {
        Ok(Vm::of(cx).has_lost_reader().into())
    }

    fn connection_status(cx: &mut Context) -> Result<i64> {
        let vm = Vm::of(cx);
        Ok(i64::from(vm.has_lost_reader()) | i64::from(vm.request.has_timed_out) << 1)
    }
}
