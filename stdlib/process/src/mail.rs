//! `mail`, which hands a message to the command in `sendmail_path`.

use std::io::Write;

use howdah_ext_api::linked::*;
use howdah_stdlib_files::failure::refuse;
use howdah_stdlib_files::handle::Handle;
use howdah_stdlib_files::location::{as_path, check_path};

use crate::shell::{escape_command, finish, pipe_stream};

howdah_ext_api::declarations!("mail");

/// The exit code by which sendmail says that it has queued the message.
const QUEUED: i64 = 75;
/// The headers that RFC 2822 allows only once.
const SINGLE_HEADERS: [&[u8]; 9] =
    [b"orig-date", b"from", b"sender", b"reply-to", b"cc", b"bcc", b"message-id", b"references", b"in-reply-to"];

/// What is wrong with a header's value, where a line may end only to be continued.
fn fault_in(mut value: &[u8]) -> Option<&'static str> {
    loop {
        value = match value {
            [] => return None,
            [b'\r', b'\n', b' ' | b'\t', rest @ ..] | [b'\n', b' ' | b'\t', rest @ ..] => rest,
            [b'\r', b'\n', ..] => return Some("CRLF characters that are used as a line separator and are"),
            [b'\r', ..] => return Some("CR character that is"),
            [b'\n', ..] => return Some("LF character that is"),
            [0, ..] => return Some("NULL character that is"),
            [_, rest @ ..] => rest,
        };
    }
}

fn header_line(cx: &mut Context, name: &[u8], value: &[u8]) -> Result<Vec<u8>> {
    let problem = match fault_in(value) {
        _ if !name.iter().all(|&byte| byte.is_ascii_graphic() && byte != b':') => {
            cat!("Header name \"", name, "\" contains invalid characters")
        }
        Some(fault) => cat!("Header \"", name, "\" contains ", fault, " not allowed in the header"),
        None => return Ok(cat!(name, ": ", value)),
    };
    Err(cx.error("ValueError", problem))
}

fn add_header(cx: &mut Context, lines: &mut Vec<Vec<u8>>, name: &[u8], value: &Value) -> Result {
    let mistyped =
        |cx: &mut Context, problem: Vec<u8>| Err(cx.error("TypeError", cat!("Header \"", name, "\" must ", problem)));
    match (&name.to_ascii_lowercase()[..], value.view()) {
        (own @ (b"to" | b"subject"), _) => {
            let title = if own == b"to" { "To" } else { "Subject" };
            return Err(
                cx.error("ValueError", cat!("The additional headers cannot contain the \"", title, "\" header"))
            );
        }
        (_, View::Str(value)) => lines.push(header_line(cx, name, value)?),
        (lower, View::Array(_)) if SINGLE_HEADERS.contains(&lower) => {
            return Err(cx.error("TypeError", cat!("Header \"", lower, "\" must be of type string, array given")));
        }
        (_, View::Array(values)) => {
            for (key, value) in values {
                match (key.as_bytes(), value.unref().as_str()) {
                    (Some(key), _) => return mistyped(cx, cat!("only contain numeric keys, \"", key, "\" found")),
                    (None, Some(value)) => lines.push(header_line(cx, name, value)?),
                    _ => return mistyped(cx, cat!("only contain values of type string, ", value.describe(), " found")),
                }
            }
        }
        _ => return mistyped(cx, cat!("be of type array|string, ", value.describe(), " given")),
    }
    Ok(())
}

fn headers_argument(cx: &mut Context, headers: &Value) -> Result<Vec<u8>> {
    let Some(headers) = headers.as_array() else {
        let text = headers.to_str(cx)?;
        return check_path(cx, 4, &text).map(|()| text.trim_ascii_end().into());
    };
    let mut lines = Vec::new();
    for (name, value) in headers {
        let Some(name) = name.as_bytes() else {
            return Err(cx.error("TypeError", cat!("Header name cannot be numeric, ", name.to_str(), " given")));
        };
        add_header(cx, &mut lines, name, &value.unref())?;
    }
    Ok(lines.join(&b"\r\n"[..]))
}

/// Whether headers start badly or hold an empty line, which would let them write the body.
fn has_malformed_breaks(mut headers: &[u8]) -> bool {
    if headers.first().is_some_and(|&first| !first.is_ascii_graphic() || first == b':') {
        return true;
    }
    while let Some(start) = headers.iter().position(|byte| b"\r\n".contains(byte)) {
        headers = headers[start..].strip_prefix(b"\r\n").unwrap_or(&headers[start + 1..]);
        if matches!(headers.first(), None | Some(b'\r' | b'\n')) {
            return true;
        }
    }
    false
}

/// A recipient or subject with spaces for its control characters, but for those that fold it.
fn on_one_line(text: &[u8]) -> Vec<u8> {
    let (mut line, mut index) = (text.trim_ascii_end().to_vec(), 0);
    while index < line.len() {
        index += match &mut line[index..] {
            [b'\r', b'\n', b' ' | b'\t', rest @ ..] => 3 + rest.iter().take_while(|byte| b" \t".contains(byte)).count(),
            [byte, ..] if byte.is_ascii_control() => {
                *byte = b' ';
                1
            }
            _ => 1,
        };
    }
    line
}

fn log(cx: &mut Context, to: &[u8], subject: &[u8], headers: &[u8]) -> Result {
    let Some(destination) = cx.setting("mail.log").filter(|destination| !destination.is_empty()) else { return Ok(()) };
    let (file, line) = cx.location();
    let mut entry = cat!("mail() on [", file, ":", i64::from(line), "]: To: ", to, " -- Headers: ", headers);
    entry.extend(cat!(" -- Subject: ", subject));
    entry.iter_mut().filter(|byte| !headers.is_empty() && b"\r\n".contains(byte)).for_each(|byte| *byte = b' ');
    if *destination == *b"syslog" {
        return cx.call_function("syslog", &[i64::from(libc::LOG_NOTICE).into(), entry[..].into()]).map(drop);
    }
    let time = cx.call_function("date", &["d-M-Y H:i:s e".into()])?.to_str(cx)?;
    let file = std::fs::OpenOptions::new().create(true).append(true).open(as_path(&destination));
    // The message goes out whether or not it can be logged.
    let _ = file.and_then(|mut file| file.write_all(&cat!("[", time, "] ", entry, "\n")));
    Ok(())
}

fn origin_header(cx: &mut Context) -> Result<Vec<u8>> {
    let (owner, (file, _)) = (cx.call_function("getmyuid", &[])?.to_int_silently(), cx.location());
    Ok(cat!("X-PHP-Originating-Script: ", owner, ":", file.rsplit(|&byte| byte == b'/').next().unwrap_or_default()))
}

/// The body with bare line feeds.
fn without_carriage_returns(body: &[u8]) -> Vec<u8> {
    let lines = body.split_inclusive(|&byte| byte == b'\n');
    lines
        .flat_map(|line| line.strip_suffix(b"\r\n").map_or([line, b""], |line| [line, b"\n"]))
        .flatten()
        .copied()
        .collect()
}

fn deliver(cx: &mut Context, parameters: &Str, message: &[u8]) -> Result<bool> {
    let program = cx.setting("sendmail_path").unwrap_or_default();
    let parameters = cx.setting("mail.force_extra_parameters").unwrap_or_else(|| parameters.clone());
    let command = cat!(program, " ", escape_command(cx, &parameters)?);
    let Ok(pipe) = pipe_stream(cx, &command, "w".into()).map(Handle::from) else {
        return refuse(cx, cat!("Could not execute mail delivery program '", program, "'"));
    };
    // A program that reads nothing is judged by its exit code.
    let _ = pipe.state().write(message);
    match finish(cx, &pipe)? {
        0 | QUEUED => Ok(true),
        code => refuse(cx, cat!("Sendmail exited with non-zero exit code ", code)),
    }
}

impl Functions for Natives {
    fn mail(cx: &mut Context, to: &Str, subject: &Str, body: &Str, headers: &Value, parameters: &Str) -> Result<bool> {
        for (position, text) in [(1, to), (2, subject), (3, body), (5, parameters)] {
            check_path(cx, position, text)?;
        }
        let (to, subject, headers) = (on_one_line(to), on_one_line(subject), headers_argument(cx, headers)?);
        log(cx, &to, &subject, &headers)?;
        let mode = cx.setting("mail.cr_lf_mode").unwrap_or_default();
        let is_bare = matches!(&mode[..], b"lf" | b"mixed" | b"os") || cx.is_on("mail.mixed_lf_and_crlf");
        let line_break: &[u8] = if is_bare { b"\n" } else { b"\r\n" };
        let origin = cx.is_on("mail.add_x_header").then(|| origin_header(cx)).transpose()?;
        let headers = Vec::from_iter(origin.into_iter().chain(Some(headers).filter(|headers| !headers.is_empty())));
        if has_malformed_breaks(&headers.join(line_break)) {
            return refuse(cx, "Multiple or malformed newlines found in additional_header");
        }
        let body = if *mode == *b"lf" { without_carriage_returns(body) } else { body.to_vec() };
        let lines = [vec![cat!("To: ", to), cat!("Subject: ", subject)], headers, vec![Vec::new(), body, Vec::new()]];
        deliver(cx, parameters, &lines.concat().join(line_break))
    }
}
