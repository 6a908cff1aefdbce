//! The response's status and headers. As in PHP's command line, a header is checked and may set the status, but is
//! neither listed nor written.

use howdah_ext_api::linked::{Array, Callable, Context, Ref, Result, Str, Value, cat};
use howdah_interp::Vm;

howdah_ext_api::declarations!("response");

const FOUND: i64 = 302;
const UNAUTHORIZED: i64 = 401;

#[derive(Default)]
struct Status {
    /// Zero until it is set.
    code: i64,
    /// Whether `header` was given a whole status line.
    has_line: bool,
}

fn output_start(cx: &mut Context) -> Option<Vec<u8>> {
    Vm::of(cx).output_start().map(|(file, line)| cat!("(output started at ", file, ":", *line, ")"))
}

/// Whether headers can still be changed. If not, warns.
fn may_change(cx: &mut Context) -> Result<bool> {
    let Some(start) = output_start(cx) else { return Ok(true) };
    Vm::of(cx).warning(cat!("Cannot modify header information - headers already sent by ", start)).map(|()| false)
}

impl Status {
    fn set(&mut self, code: i64) {
        self.has_line &= self.code == code;
        self.code = code;
    }

    /// Takes what a header implies, and then the code that was given with it, if any.
    fn follow(&mut self, header: &[u8], given: i64) {
        let starts_with = |prefix: &str| {
            header.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
        };
        let is_line = starts_with("HTTP/");
        if is_line {
            let code = header.split(|&byte| byte == b' ').skip(1).find(|word| !word.is_empty());
            self.set(code.map_or(200, |code| Value::from(code).to_int_silently()));
        } else if starts_with("Location:") && !matches!(self.code, 201 | 300..400) {
            self.set(FOUND);
        } else if starts_with("WWW-Authenticate:") {
            self.set(UNAUTHORIZED);
        }
        if given != 0 {
            self.set(given);
        }
        self.has_line |= is_line;
    }
}

impl Functions for Natives {
    fn header(cx: &mut Context, header: &Str, _replace: bool, response_code: i64) -> Result {
        if !may_change(cx)? || header.is_empty() {
            return Ok(());
        }
        let header = header.trim_ascii_end();
        match header.iter().find(|byte| b"\r\n\0".contains(byte)) {
            Some(0) => Vm::of(cx).warning("Header may not contain NUL bytes")?,
            Some(_) => Vm::of(cx).warning("Header may not contain more than a single header, new line detected")?,
            None => cx.request_state::<Status>().follow(header, response_code),
        }
        Ok(())
    }

    fn header_remove(cx: &mut Context, name: Option<&Str>) -> Result {
        if may_change(cx)? && name.is_some_and(|name| name.contains(&b':')) {
            Vm::of(cx).warning("Header to delete may not contain colon.")?;
        }
        Ok(())
    }

    fn headers_list(_: &mut Context) -> Result<Array> {
        Ok(Array::new())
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
        let &mut Status { code, has_line } = cx.request_state();
        if response_code != 0 {
            if let Some(start) = output_start(cx) {
                return cx.warn(cat!("Cannot set response code - headers already sent ", start)).map(|()| Value::FALSE);
            }
            if has_line {
                cx.warn("Calling http_response_code() after header('HTTP/...') has no effect")?;
            }
            cx.request_state::<Status>().code = response_code;
        }
        Ok(if code == 0 { Value::bool(response_code != 0) } else { code.into() })
    }

    fn connection_aborted(cx: &mut Context) -> Result<i64> {
        Ok(Vm::of(cx).has_lost_reader().into())
    }
}
