//! What a script can ask of the server itself.

use howdah_ext_api::linked::{Array, Callable, Context, Result, Str};
use howdah_interp::{Gateway, OutputPhase, Vm};
use howdah_stdlib_files::location::as_path;
use howdah_stdlib_strings::cut;

use crate::gateway::Web;
use crate::head::Head;

howdah_ext_api::declarations!("server");

/// Whether the callback of `frankenphp_handle_request` is running.
#[derive(Default)]
struct IsHandling(bool);

/// `User-Agent` for `HTTP_USER_AGENT`.
fn header_name(variable: &[u8]) -> Option<Vec<u8>> {
    let name = variable
        .strip_prefix(b"HTTP_")
        .or(matches!(variable, b"CONTENT_TYPE" | b"CONTENT_LENGTH").then_some(variable))?;
    let words = name.split(|&byte| byte == b'_').map(|word| word.split_at(word.len().min(1)));
    Some(Vec::from_iter(words.map(|(first, rest)| [first, &rest.to_ascii_lowercase()].concat())).join(&b'-'))
}

fn end_output_buffers(vm: &mut Vm) -> Result {
    while !vm.output_buffers().is_empty() {
        vm.drain_output_buffer(OutputPhase::FINAL)?;
    }
    Ok(())
}

/// Ends a worker script's request, or before the first one, its start.
fn end_request(web: &Web, vm: &mut Vm) -> Result {
    end_output_buffers(vm)?;
    vm.call_end_hooks()?;
    if web.request().is_some() {
        vm.start_output()?;
        web.end(vm);
    }
    Ok(())
}

impl Functions for Natives {
    fn getallheaders(cx: &mut Context) -> Result<Array> {
        let (request, mut headers) = (Web::of(cx).and_then(|web| web.request()).unwrap_or_default(), Array::new());
        // A web server passes the two about the content even when they are empty.
        let variables = request.variables().filter(|(name, value)| !value.is_empty() || name.starts_with(b"HTTP_"));
        for (name, value) in variables.filter_map(|(name, value)| Some((header_name(name)?, value))) {
            headers.set(&name[..], value);
        }
        Ok(headers)
    }

    fn apache_response_headers(cx: &mut Context) -> Result<Array> {
        let mut headers = Array::new();
        for line in &cx.request_state::<Head>().lines {
            if let (name, Some(value)) = cut(line, b':') {
                headers.set(name.trim_ascii_end(), value.trim_ascii_start());
            }
        }
        Ok(headers)
    }

    fn fastcgi_finish_request(cx: &mut Context) -> Result<bool> {
        let Some(web) = Web::of(cx).filter(|web| web.worker.borrow().is_responding()) else { return Ok(false) };
        end_output_buffers(Vm::of(cx))?;
        Vm::of(cx).start_output()?;
        web.worker.borrow_mut().finish_response();
        Ok(true)
    }

    fn frankenphp_handle_request(cx: &mut Context, callback: &Callable) -> Result<bool> {
        let Some(web) = Web::of(cx).filter(|_| !cx.request_state::<IsHandling>().0) else {
            return Err(
                cx.error("Error", "frankenphp_handle_request() cannot be called while it is handling a request")
            );
        };
        // The last request is still open if its exception left this function, and the script then caught it.
        end_request(&web, Vm::of(cx))?;
        let Some(request) = web.accept().then(|| web.request()).flatten() else { return Ok(false) };
        Vm::of(cx).start_next_response();
        web.load_request(Vm::of(cx), &request)?;
        Vm::of(cx).call_start_hooks()?;
        cx.request_state::<IsHandling>().0 = true;
        let outcome = cx.call(callback, &[]);
        cx.request_state::<IsHandling>().0 = false;
        outcome.and_then(|_| end_request(&web, Vm::of(cx))).map(|()| true)
    }

    fn opcache_invalidate(cx: &mut Context, filename: &Str, _force: bool) -> Result<bool> {
        Ok(Self::opcache_reset(cx)? && Vm::of(cx).search_include_path(as_path(filename)).is_ok())
    }

    /// A file is compared with its compiled form at each include, so only where its path leads can be out of date.
    fn opcache_reset(cx: &mut Context) -> Result<bool> {
        Vm::of(cx).forget_canonical_paths();
        Ok(Vm::of(cx).has_gateway())
    }
}
