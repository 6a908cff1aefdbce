//! `mb_send_mail`: `mail`, with the subject and the message encoded for the language.

use howdah_ext_api::linked::{Context, Key, Result, Str, Value, cat};

use crate::codec::Substitute;
use crate::encoding::{ASCII, BYTES, Encoding, known};
use crate::language::Language;
use crate::mime::{Style, encode_header};
use crate::settings;

howdah_ext_api::declarations!("mail");

/// How much of the first line the name of the subject's header is taken to need.
const SUBJECT_INDENT: i64 = 27;

/// The value of the last header with a name, from an array or from lines.
fn header(headers: &Value, name: &str) -> Option<Str> {
    let Some(headers) = headers.as_array() else { return header_line(headers.as_str()?, name).map(Str::new) };
    let is_it = |key: Key<'_>| key.as_bytes().is_some_and(|key| key.eq_ignore_ascii_case(name.as_bytes()));
    headers.iter().filter(|(key, _)| is_it(*key)).last()?.1.clone_unref().into_str()
}

fn with_header(headers: Value, name: &str, value: &[u8], newline: &[u8]) -> Value {
    match headers.as_str().map(|lines| lines.trim_ascii_end()) {
        Some(lines) => Str::new(&cat!(lines, if lines.is_empty() { b"" } else { newline }, name, ": ", value)).into(),
        None => {
            let mut headers = headers.into_array().unwrap_or_default();
            headers.set(name, value);
            headers.into()
        }
    }
}

fn header_line<'a>(headers: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let mut starts = memchr::memchr_iter(b'\n', headers).map(|end| end + 1).rev().chain([0]);
    let value = starts.find_map(|start| {
        let (found, rest) = headers[start..].split_at_checked(name.len())?;
        rest.trim_ascii_start().strip_prefix(b":").filter(|_| found.eq_ignore_ascii_case(name.as_bytes()))
    })?;
    let end = memchr::memchr_iter(b'\n', value).find(|&end| !matches!(value.get(end + 1), Some(b' ' | b'\t')));
    Some(value[..end.unwrap_or(value.len())].trim_ascii())
}

/// The character set in a content type's first parameter.
fn named_charset(content_type: &[u8]) -> Option<&[u8]> {
    let parameter = content_type.splitn(2, |&byte| byte == b';').nth(1)?.trim_ascii_start();
    parameter.get(..7).filter(|name| name.eq_ignore_ascii_case(b"charset"))?;
    parameter.splitn(2, |&byte| byte == b'=').nth(1)?.split(|byte| b"\" ".contains(byte)).find(|word| !word.is_empty())
}

fn charset(cx: &mut Context, content_type: Option<&[u8]>) -> Result<&'static Encoding> {
    let Some(name) = content_type.and_then(named_charset) else { return Ok(Language::current(cx).mail_charset()) };
    match Encoding::find(name) {
        Some(charset) => Ok(charset),
        None => cx.warn(cat!("Unsupported charset \"", name, "\" - will be regarded as ascii")).map(|()| ASCII),
    }
}

fn transfer(cx: &mut Context, name: Option<&[u8]>) -> Result<&'static Encoding> {
    let Some(name) = name else { return Ok(known(Language::current(cx).body_transfer)) };
    match Encoding::find(name).filter(|encoding| matches!(encoding.name, "BASE64" | "7bit" | "8bit")) {
        Some(transfer) => Ok(transfer),
        None => {
            cx.warn(cat!("Unsupported transfer encoding \"", name, "\" - will be regarded as 8bit")).map(|()| BYTES)
        }
    }
}

impl Functions for Natives {
    fn mb_send_mail(
        cx: &mut Context,
        to: &Str,
        subject: &Str,
        message: &Str,
        headers: &Value,
        parameters: Option<&Str>,
    ) -> Result<bool> {
        for (position, text) in
            [(1, Some(to)), (2, Some(subject)), (3, Some(message)), (4, headers.as_str()), (5, parameters)]
        {
            if text.is_some_and(|text| text.contains(&0)) {
                return Err(cx.argument_error(position, "must not contain any null bytes"));
            }
        }
        let charset = charset(cx, header(headers, "Content-Type").as_deref())?;
        let transfer = transfer(cx, header(headers, "Content-Transfer-Encoding").as_deref())?;
        let newline: &[u8] = if cx.is_on("mail.mixed_lf_and_crlf") { b"\n" } else { b"\r\n" };
        let style = Style { charset, is_base64: Language::current(cx).has_base64_headers(), newline };
        let subject = encode_header(cx, subject, style, SUBJECT_INDENT);
        let (text, _) = settings::internal_encoding(cx).convert(message, charset, Substitute::QUESTION_MARK);
        let (body, _) = BYTES.convert(&text, transfer, Substitute::QUESTION_MARK);
        let defaults = [
            ("MIME-Version", cat!("1.0")),
            ("Content-Type", cat!("text/plain; charset=", charset.mime_name)),
            ("Content-Transfer-Encoding", cat!(transfer.name)),
        ];
        let missing = defaults.into_iter().filter(|(name, _)| header(headers, name).is_none());
        let headers =
            missing.fold(headers.clone(), |headers, (name, value)| with_header(headers, name, &value, newline));
        let parameters = parameters.cloned().unwrap_or_default();
        Ok(cx.call_function("mail", &[to.into(), subject.into(), body.into(), headers, parameters.into()])?.to_bool())
    }
}
