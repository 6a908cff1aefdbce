//! Turns an HTTP request into a static response, or into a job with its CGI variables.

use std::os::unix::ffi::OsStrExt;

use super::RequestHead;
use crate::exchange::{Action, Answer, Job, Refusal};
use crate::listener::Endpoints;
use crate::site::{Route, Site, as_path, normalize};
use crate::{Routing, static_file, variables};

/// The script that a job runs, and its part of the path.
struct Script<'a> {
    name: &'a [u8],
    path_info: &'a [u8],
    /// Where it is, if not under its name in the root.
    file: Option<&'a [u8]>,
}

pub fn decide(head: &RequestHead<'_>, site: &mut Site, endpoints: &Endpoints) -> Result<Action, Refusal> {
    let path = normalize(head.path)?;
    let route = site.route(&path);
    let job = |script| Job { variables: job_variables(head, script, site.root(), endpoints), ..Job::default() };
    let answer = match &route {
        Route::Script { name, path_info } => return Ok(Action::Run(job(Script { name, path_info, file: None }))),
        Route::File { name, canonical } => static_file::answer(head, as_path(name), canonical),
        Route::Folder => Answer::bare(301).with("Location", with_final_slash(head)),
        Route::Missing => Answer::bare(404),
    };
    let Routing::Router(router) = &site.routing else { return Ok(Action::Answer(answer)) };
    let script = match &route {
        Route::File { name, .. } => Script { name, path_info: b"", file: None },
        _ => Script { name: &path, path_info: b"", file: Some(router.as_os_str().as_bytes()) },
    };
    Ok(Action::Run(Job { fallback: Some(answer.into()), ..job(script) }))
}

fn with_final_slash(head: &RequestHead<'_>) -> Vec<u8> {
    // Two slashes at the start would name another host.
    let path = &head.path[head.path.iter().take_while(|byte| b"/\\".contains(byte)).count()..];
    [b"/", path, b"/", &head.target[head.path.len()..]].concat()
}

/// A host without its port.
fn host_name(host: &[u8]) -> &[u8] {
    memchr::memrchr(b':', host).filter(|_| !host.ends_with(b"]")).map_or(host, |colon| &host[..colon])
}

fn job_variables(head: &RequestHead<'_>, script: Script<'_>, root: &[u8], endpoints: &Endpoints) -> Vec<u8> {
    let mut encoded = Vec::with_capacity(1000);
    let mut add = |name: &str, value: &[&[u8]]| variables::push(&mut encoded, name.as_bytes(), value);
    let (Endpoints { client, server }, mut digits) = (endpoints, itoa::Buffer::new());
    match script.file {
        Some(file) => add("SCRIPT_FILENAME", &[file]),
        None => add("SCRIPT_FILENAME", &[root, script.name]),
    }
    add("REQUEST_METHOD", &[head.method.as_bytes()]);
    add("QUERY_STRING", &[head.query]);
    add("REQUEST_URI", &[head.target]);
    add("DOCUMENT_ROOT", &[root]);
    add("SCRIPT_NAME", &[script.name]);
    add("PHP_SELF", &[script.name, script.path_info]);
    if !script.path_info.is_empty() {
        add("PATH_INFO", &[script.path_info]);
    }
    add("SERVER_PROTOCOL", &[head.version()]);
    add("SERVER_SOFTWARE", &[b"Howdah"]);
    add("GATEWAY_INTERFACE", &[b"CGI/1.1"]);
    add("REQUEST_SCHEME", &[b"http"]);
    add("SERVER_NAME", &[head.header("Host").map_or(server.address.as_bytes(), host_name)]);
    add("SERVER_ADDR", &[server.address.as_bytes()]);
    add("SERVER_PORT", &[digits.format(server.port).as_bytes()]);
    add("REMOTE_ADDR", &[client.address.as_bytes()]);
    add("REMOTE_PORT", &[digits.format(client.port).as_bytes()]);
    if let Some(content_type) = head.header("Content-Type") {
        add("CONTENT_TYPE", &[content_type]);
    }
    add_headers(head, &mut encoded);
    encoded
}

/// Adds an `HTTP_*` variable for each name, with the values of a repeated one joined.
fn add_headers(head: &RequestHead<'_>, encoded: &mut Vec<u8>) {
    let mut name = Vec::with_capacity(64);
    for (index, header) in head.headers.iter().enumerate() {
        let is_named = |other: &str| other.eq_ignore_ascii_case(header.name);
        // `X_Real_IP` would pass for the `X-Real-IP` that a proxy vouches for, and `HTTP_PROXY` for a proxy setting.
        let is_unsafe =
            !header.name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') || is_named("Proxy");
        if is_unsafe || head.headers[..index].iter().any(|earlier| is_named(earlier.name)) {
            continue;
        }
        name.clear();
        name.extend_from_slice(b"HTTP_");
        name.extend(header.name.bytes().map(|byte| if byte == b'-' { b'_' } else { byte.to_ascii_uppercase() }));
        if head.headers[index + 1..].iter().any(|later| is_named(later.name)) {
            let separator: &[u8] = if is_named("Cookie") { b"; " } else { b", " };
            variables::push(encoded, &name, &[&Vec::from_iter(head.values(header.name)).join(separator)]);
        } else {
            variables::push(encoded, &name, &[header.value]);
        }
    }
}
