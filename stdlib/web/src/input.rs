//! A request's input, as superglobals and as `php://input`.

use std::rc::Rc;

use base64::Engine;
use howdah_ext_api::linked::{Array, Context, Result, cat};
use howdah_interp::{Input, Vm};
use howdah_server::Request;
use howdah_stdlib_files::web_input::{CurrentInput, WebInput};

use crate::form::{Form, Limits};
use crate::head::strip_prefix_ignoring_case;
use crate::uploads::Uploads;

struct Source {
    request: Rc<Request>,
    /// As in PHP, the body of an upload cannot be read again.
    is_consumed: bool,
}

impl WebInput for Source {
    fn body(&self) -> &[u8] {
        if self.is_consumed { b"" } else { self.request.body() }
    }

    fn variable(&self, name: &[u8]) -> Option<&[u8]> {
        self.request.variables().filter(|(own, _)| *own == name).last().map(|(_, value)| value)
    }
}

pub(crate) fn offer_body(cx: &mut Context, request: &Rc<Request>, is_consumed: bool) {
    *cx.request_state() = CurrentInput(Some(Rc::new(Source { request: Rc::clone(request), is_consumed })));
}

/// Binds `$_GET`, `$_POST`, `$_COOKIE` and `$_FILES`.
pub(crate) fn load(vm: &mut Vm, request: &Rc<Request>) -> Result {
    let [mut query, mut cookies, mut method, mut content_type] = [&b""[..]; 4];
    for (name, value) in request.variables() {
        match name {
            b"QUERY_STRING" => query = value,
            b"HTTP_COOKIE" => cookies = value,
            b"REQUEST_METHOD" => method = value,
            b"CONTENT_TYPE" => content_type = value,
            _ => {}
        }
    }
    offer_body(vm, request, false);
    if query.is_empty() && cookies.is_empty() && method != b"POST" {
        return Ok(());
    }
    let (order, limits) = (vm.current_setting("variables_order").unwrap_or_default().to_lower(), Limits::current(vm));
    if order.contains(&b'g') {
        let separators = vm.current_setting("arg_separator.input").unwrap_or_default();
        bind(vm, Input::Query, Form::of_pairs(query, &separators, &limits))?;
    }
    if order.contains(&b'p') && method == b"POST" && vm.setting_is_on("enable_post_data_reading") {
        let mut form = Form::of_body(vm, content_type, request.body(), &limits).unwrap_or_default();
        offer_body(vm, request, form.has_consumed_body);
        vm.set_input(Input::Files, std::mem::take(&mut form.files));
        bind(vm, Input::Form, form)?;
    }
    if order.contains(&b'c') {
        bind(vm, Input::Cookies, Form::of_cookies(cookies, &limits))?;
    }
    Ok(())
}

fn bind(vm: &mut Vm, input: Input, form: Form) -> Result {
    vm.set_input(input, form.fields);
    form.problems.into_iter().try_for_each(|problem| vm.warning(cat!("PHP Request Startup: ", problem)))
}

/// Lets go of the body, and deletes the uploads that were not moved.
pub(crate) fn unload(cx: &mut Context) {
    *cx.request_state() = CurrentInput(None);
    *cx.request_state() = Uploads::default();
}

pub(crate) fn add_server_variables(request: &Request, variables: &mut Array) {
    for (name, value) in request.variables() {
        variables.set(name, value);
        if name == b"HTTP_AUTHORIZATION" {
            add_credentials(value, variables);
        }
    }
}

fn add_credentials(authorization: &[u8], variables: &mut Array) {
    if let Some(digest) = strip_prefix_ignoring_case(authorization, b"Digest ") {
        return variables.set("PHP_AUTH_DIGEST", digest);
    }
    let encoded = strip_prefix_ignoring_case(authorization, b"Basic ").unwrap_or_default().trim_ascii();
    let unpadded = encoded.split(|&byte| byte == b'=').next().unwrap_or_default();
    let pair = base64::engine::general_purpose::STANDARD_NO_PAD.decode(unpadded).unwrap_or_default();
    if let Some(colon) = memchr::memchr(b':', &pair) {
        variables.set("PHP_AUTH_USER", &pair[..colon]);
        variables.set("PHP_AUTH_PW", &pair[colon + 1..]);
    }
}
