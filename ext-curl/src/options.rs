//! `curl_setopt`. libcurl tells what kind of value most options take; those that PHP gives a meaning are listed here.

use std::ffi::{CStr, CString};
use std::rc::Rc;

use curl_sys::{self as sys, CURLoption};
use howdah_ext_api::loadable::{Context, Level, Object, Result, Throw, Value, View, cat};

use crate::form;
use crate::handle::{Channel, Hook, Target, easy, handle};
use crate::libcurl::{Code, Easy, OptionKind, Optional};
use crate::share::ShareHandle;

const SAFE_UPLOAD: i64 = -1;
const HEADER_OUT: CURLoption = 2;
const RETURN_TRANSFER: CURLoption = 19913;
const BINARY_TRANSFER: CURLoption = 19914;
const PROTOCOLS_STR: CURLoption = 10318;
const REDIR_PROTOCOLS_STR: CURLoption = 10319;
const PROTOCOL_FILE: i64 = sys::CURLPROTO_FILE as i64;

const HOOKS: [(CURLoption, Hook, &str); 9] = [
    (sys::CURLOPT_WRITEFUNCTION, Hook::Write, "CURLOPT_WRITEFUNCTION"),
    (sys::CURLOPT_HEADERFUNCTION, Hook::Header, "CURLOPT_HEADERFUNCTION"),
    (sys::CURLOPT_READFUNCTION, Hook::Read, "CURLOPT_READFUNCTION"),
    (sys::CURLOPT_PROGRESSFUNCTION, Hook::Progress, "CURLOPT_PROGRESSFUNCTION"),
    (sys::CURLOPT_DEBUGFUNCTION, Hook::Debug, "CURLOPT_DEBUGFUNCTION"),
    (Optional::Progress as CURLoption, Hook::TransferInfo, "CURLOPT_XFERINFOFUNCTION"),
    (Optional::Wildcard as CURLoption, Hook::Wildcard, "CURLOPT_FNMATCH_FUNCTION"),
    (Optional::Connected as CURLoption, Hook::Connected, "CURLOPT_PREREQFUNCTION"),
    (Optional::HostKey as CURLoption, Hook::HostKey, "CURLOPT_SSH_HOSTKEYFUNCTION"),
];

/// The options that take a list, by the names that errors use.
const LISTS: [(CURLoption, &str); 10] = [
    (sys::CURLOPT_HTTPHEADER, "CURLOPT_HTTPHEADER"),
    (sys::CURLOPT_PROXYHEADER, "CURLOPT_PROXYHEADER"),
    (sys::CURLOPT_HTTP200ALIASES, "CURLOPT_HTTP200ALIASES"),
    (sys::CURLOPT_QUOTE, "CURLOPT_QUOTE"),
    (sys::CURLOPT_PREQUOTE, "CURLOPT_PREQUOTE"),
    (sys::CURLOPT_POSTQUOTE, "CURLOPT_POSTQUOTE"),
    (sys::CURLOPT_TELNETOPTIONS, "CURLOPT_TELNETOPTIONS"),
    (sys::CURLOPT_RESOLVE, "CURLOPT_RESOLVE"),
    (sys::CURLOPT_CONNECT_TO, "CURLOPT_CONNECT_TO"),
    (10187, "CURLOPT_MAIL_RCPT"),
];

/// The text options that null unsets. For the others it is an empty string.
const NULLABLE: [CURLoption; 14] = [
    sys::CURLOPT_CUSTOMREQUEST,
    sys::CURLOPT_FTPPORT,
    sys::CURLOPT_RANGE,
    sys::CURLOPT_FTP_ACCOUNT,
    sys::CURLOPT_KRBLEVEL,
    sys::CURLOPT_ACCEPT_ENCODING,
    sys::CURLOPT_UNIX_SOCKET_PATH,
    sys::CURLOPT_USERPWD,
    sys::CURLOPT_USERNAME,
    sys::CURLOPT_PASSWORD,
    10190, // RTSP_SESSION_ID
    10220, // XOAUTH2_BEARER
    10264, // ABSTRACT_UNIX_SOCKET
    10279, // DOH_URL
];

/// The text options that name a file, which `open_basedir` must allow.
const PATHS: [CURLoption; 11] = [
    sys::CURLOPT_COOKIEFILE,
    sys::CURLOPT_COOKIEJAR,
    sys::CURLOPT_RANDOM_FILE,
    sys::CURLOPT_SSLCERT,
    sys::CURLOPT_SSH_PRIVATE_KEYFILE,
    sys::CURLOPT_SSH_PUBLIC_KEYFILE,
    sys::CURLOPT_CRLFILE,
    sys::CURLOPT_ISSUERCERT,
    10183, // SSH_KNOWNHOSTS
    10287, // ALTSVC
    10300, // HSTS
];

/// Where PHP's defaults differ from libcurl's. Peers and host names are verified by libcurl's.
pub fn set_defaults(cx: &mut Context, easy: &Easy) {
    easy.set_integer(sys::CURLOPT_DNS_CACHE_TIMEOUT, 120);
    easy.set_integer(sys::CURLOPT_MAXREDIRS, 20);
    let mut authorities = ["openssl.cafile", "curl.cainfo"].into_iter().filter_map(|name| cx.setting(name));
    if let Some(path) = authorities.find(|path| !path.is_empty()) {
        easy.set_text(sys::CURLOPT_CAINFO, Some(&until_nul(&path)));
    }
}

/// Sets one option, and tells whether that worked.
pub fn set(cx: &mut Context, object: &Object, option: i64, value: &Value) -> Result<bool> {
    let state = handle(object);
    let easy = Rc::clone(&state.borrow().easy);
    let code = match CURLoption::try_from(option) {
        Ok(option) => apply(cx, object, &easy, option, value)?,
        Err(_) if option != SAFE_UPLOAD => return Err(invalid_option(cx)),
        Err(_) if value.to_bool() => Some(sys::CURLE_OK),
        Err(_) => return Err(error(cx, "ValueError", "Disabling safe uploads is no longer supported")),
    };
    Ok(code.is_some_and(|code| state.borrow_mut().record(code)))
}

/// Gives `None` if the value was refused before libcurl saw it.
fn apply(cx: &mut Context, object: &Object, easy: &Easy, option: CURLoption, value: &Value) -> Result<Option<Code>> {
    if let Some(&(_, hook, name)) = HOOKS.iter().find(|entry| entry.0 == option) {
        return set_hook(cx, object, hook, name, value).map(Some);
    }
    match option {
        sys::CURLOPT_FILE => set_stream(cx, object, Channel::Body, value)?,
        sys::CURLOPT_WRITEHEADER => set_stream(cx, object, Channel::Header, value)?,
        sys::CURLOPT_INFILE => set_stream(cx, object, Channel::Upload, value)?,
        sys::CURLOPT_STDERR => set_stream(cx, object, Channel::Log, value)?,
        sys::CURLOPT_PRIVATE => handle(object).borrow_mut().options.private = Some(value.clone()),
        sys::CURLOPT_POSTFIELDS => return set_post_fields(cx, easy, value),
        sys::CURLOPT_SHARE => {
            let share = value.as_object().and_then(Object::state::<ShareHandle>);
            return Ok(Some(share.map_or(sys::CURLE_OK, |share| easy.set_share(Rc::clone(&share.borrow().share)))));
        }
        RETURN_TRANSFER => {
            let target = if value.to_int(cx)? == 0 { Target::Standard } else { Target::Returned };
            handle(object).borrow_mut().options.body = target;
        }
        HEADER_OUT => keep_request_header(cx, object, value)?,
        BINARY_TRANSFER | sys::CURLOPT_DNS_USE_GLOBAL_CACHE => {}
        _ => return set_plain(cx, easy, option, value),
    }
    Ok(Some(sys::CURLE_OK))
}

fn set_plain(cx: &mut Context, easy: &Easy, option: CURLoption, value: &Value) -> Result<Option<Code>> {
    match OptionKind::of(option).ok_or_else(|| invalid_option(cx))? {
        OptionKind::Integer => set_integer(cx, easy, option, value),
        OptionKind::Text if value.is_null() && NULLABLE.contains(&option) => Ok(Some(easy.set_text(option, None))),
        OptionKind::Text => match CString::new(value.to_str(cx)?.as_bytes()) {
            Ok(text) => set_text(cx, easy, option, &text),
            Err(_) => Err(error(cx, "ValueError", "cURL option must not contain any null bytes")),
        },
        OptionKind::Blob => Ok(Some(easy.set_blob(option, &value.to_str(cx)?))),
        OptionKind::List => set_list(cx, easy, option, value).map(Some),
    }
}

fn set_integer(cx: &mut Context, easy: &Easy, option: CURLoption, value: &Value) -> Result<Option<Code>> {
    let number = match (option, value.to_int(cx)?) {
        (sys::CURLOPT_SSL_VERIFYHOST, 1) => {
            let message = "CURLOPT_SSL_VERIFYHOST no longer accepts the value 1, value 2 will be used instead";
            cx.report(Level::NOTICE, message).map(|()| 2)?
        }
        (sys::CURLOPT_PROTOCOLS | sys::CURLOPT_REDIR_PROTOCOLS, mask)
            if mask & PROTOCOL_FILE != 0 && is_confined(cx) =>
        {
            return cx.warn("CURLPROTO_FILE cannot be activated when an open_basedir is set").map(|()| None);
        }
        (_, number) => number,
    };
    Ok(Some(easy.set_integer(option, number)))
}

fn set_text(cx: &mut Context, easy: &Easy, option: CURLoption, text: &CStr) -> Result<Option<Code>> {
    match option {
        sys::CURLOPT_URL if is_confined(cx) => _ = easy.set_integer(sys::CURLOPT_PROTOCOLS, !PROTOCOL_FILE),
        PROTOCOLS_STR | REDIR_PROTOCOLS_STR if is_confined(cx) => {
            let names = text.to_string_lossy().to_ascii_lowercase();
            if names.contains("file") || names.contains("all") {
                return cx.warn("The FILE protocol cannot be activated when an open_basedir is set").map(|()| None);
            }
        }
        _ if PATHS.contains(&option) && !text.is_empty() && !cx.may_reach(text.to_bytes())? => return Ok(None),
        _ => {}
    }
    Ok(Some(easy.set_text(option, Some(text))))
}

fn set_list(cx: &mut Context, easy: &Easy, option: CURLoption, value: &Value) -> Result<Code> {
    let (_, name) = LISTS.iter().find(|entry| entry.0 == option).ok_or_else(|| invalid_option(cx))?;
    let Some(items) = value.as_array() else {
        return Err(error(cx, "TypeError", &format!("The {name} option must have an array value")));
    };
    let items = items.values().map(|item| Ok(until_nul(&item.to_str(cx)?))).collect::<Result<Vec<_>>>()?;
    Ok(easy.set_list(option, &items))
}

fn set_post_fields(cx: &mut Context, easy: &Easy, value: &Value) -> Result<Option<Code>> {
    let (View::Array(_) | View::Object(_)) = value.view() else {
        return Ok(Some(easy.set_body(value.to_str(cx)?.to_vec())));
    };
    let fields = value.to_array(cx)?;
    if fields.is_empty() {
        return Ok(Some(easy.set_body(Vec::new())));
    }
    Ok(form::parts(cx, &fields)?.map(|parts| easy.set_form(&parts)))
}

fn set_stream(cx: &mut Context, object: &Object, channel: Channel, value: &Value) -> Result {
    if !value.is_null() {
        let mode = stream_mode(cx, value)?;
        if channel != Channel::Upload && mode.starts_with(b"r") && !mode.contains(&b'+') {
            return Err(error(cx, "ValueError", "The provided file handle must be writable"));
        }
    }
    handle(object).borrow_mut().set_stream(channel, (!value.is_null()).then(|| value.clone()));
    Ok(())
}

fn stream_mode(cx: &mut Context, stream: &Value) -> Result<Vec<u8>> {
    let arguments = std::slice::from_ref(stream);
    if stream.as_resource().is_none() {
        return Err(error(cx, "TypeError", "supplied argument is not a valid File-Handle resource"));
    }
    if !matches!(&cx.call_function("get_resource_type", arguments)?.to_str(cx)?[..], b"stream" | b"persistent stream") {
        return Err(error(cx, "TypeError", "supplied resource is not a valid File-Handle resource"));
    }
    let description = cx.call_function("stream_get_meta_data", arguments)?.to_array(cx)?;
    Ok(description.get("mode").unwrap_or_default().to_str(cx)?.to_vec())
}

fn set_hook(cx: &mut Context, object: &Object, hook: Hook, name: &str, value: &Value) -> Result<Code> {
    let callable = crate::session::callback_option(cx, name, value)?;
    let mut handle = handle(object).borrow_mut();
    let (options, is_set) = (&mut handle.options, callable.is_some());
    match callable {
        Some(callable) => options.hooks.insert(hook, callable),
        None => options.hooks.remove(&hook),
    };
    let target = if is_set { Target::Hook } else { Target::Standard };
    let (event, is_wanted) = match hook {
        Hook::Progress | Hook::TransferInfo => {
            (Optional::Progress, [Hook::Progress, Hook::TransferInfo].iter().any(|it| options.hooks.contains_key(it)))
        }
        Hook::Wildcard => (Optional::Wildcard, is_set),
        Hook::Connected => (Optional::Connected, is_set),
        Hook::HostKey => (Optional::HostKey, is_set),
        Hook::Write | Hook::Header => {
            *(if hook == Hook::Write { &mut options.body } else { &mut options.header }) = target;
            return Ok(sys::CURLE_OK);
        }
        Hook::Read | Hook::Debug => return Ok(sys::CURLE_OK),
    };
    Ok(handle.easy.subscribe(event, is_wanted))
}

/// libcurl shows the request's header only in its log, so keeping it means turning that on.
fn keep_request_header(cx: &mut Context, object: &Object, value: &Value) -> Result {
    if handle(object).borrow().options.hooks.contains_key(&Hook::Debug) {
        let message = "CURLINFO_HEADER_OUT option must not be set when the CURLOPT_DEBUGFUNCTION option is set";
        return Err(cx.error("ValueError", message));
    }
    let is_wanted = value.to_int(cx)? == 1;
    handle(object).borrow_mut().options.keeps_request_header = is_wanted;
    easy(object).set_integer(sys::CURLOPT_VERBOSE, is_wanted.into());
    Ok(())
}

fn is_confined(cx: &mut Context) -> bool {
    cx.setting("open_basedir").is_some_and(|folders| !folders.is_empty())
}

/// What C sees of a string.
pub fn until_nul(text: &[u8]) -> CString {
    CString::new(text.split(|&byte| byte == 0).next().unwrap_or_default()).unwrap_or_default()
}

fn invalid_option(cx: &mut Context) -> Throw {
    let is_array = &cx.function_name()[..] == b"curl_setopt_array";
    cx.argument_error(2, if is_array { "must contain only valid cURL options" } else { "is not a valid cURL option" })
}

fn error(cx: &mut Context, class: &str, problem: &str) -> Throw {
    let message = cat!(cx.function_name(), "(): ", problem);
    cx.error(class, message)
}
