//! The response's status and headers, until they are sent.

use howdah_ext_api::linked::{Context, Result, Str, Value, cat};
use howdah_interp::Vm;

pub(crate) const OK: i64 = 200;
const FOUND: i64 = 302;
const SEE_OTHER: i64 = 303;
const UNAUTHORIZED: i64 = 401;

/// What a new header does to those of the same name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Replace,
    Keep,
}

/// The response's status and headers: `cx.request_state::<Head>()`.
#[derive(Default)]
pub struct Head {
    /// Zero until it is set.
    pub(crate) status: i64,
    /// A whole status line, if `header` was given one.
    pub(crate) status_line: Option<Str>,
    /// As in PHP, the command line keeps none.
    pub(crate) lines: Vec<Str>,
    /// The content type that the script has named, so that the default one is not sent.
    pub(crate) content_type: Option<Str>,
    /// Whether a redirect must tell the client to change its method.
    pub(crate) redirects_to_get: bool,
}

pub(crate) fn strip_prefix_ignoring_case<'a>(text: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// The value in a header's line, if it has this name.
pub(crate) fn value_of<'a>(line: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    Some(strip_prefix_ignoring_case(line, name)?.strip_prefix(b":")?.trim_ascii_start())
}

impl Head {
    /// Each header's whole line.
    pub fn lines(&self) -> &[Str] {
        &self.lines
    }

    /// The content type that the script named last.
    pub fn content_type(&self) -> Option<&Str> {
        self.content_type.as_ref()
    }

    /// Removes the headers whose lines `is_unwanted` picks.
    pub fn remove_if(&mut self, is_unwanted: impl Fn(&[u8]) -> bool) {
        self.lines.retain(|line| !is_unwanted(line));
    }

    /// Removes the headers of a name.
    pub fn remove(&mut self, name: &[u8]) {
        self.remove_if(|line| value_of(line, name).is_some());
    }

    pub(crate) fn set_status(&mut self, status: i64) {
        self.status_line.take_if(|_| self.status != status);
        self.status = status;
    }

    fn set_status_line(&mut self, line: Str, given: i64) {
        let code = line.split(|&byte| byte == b' ').skip(1).find(|word| !word.is_empty());
        self.status = if given == 0 { code.map_or(OK, |code| Value::from(code).to_int_silently()) } else { given };
        self.status_line = Some(line);
    }

    /// Takes the status that a header implies, and then the one that was given with it, if any.
    fn follow(&mut self, line: &[u8], given: i64) {
        if value_of(line, b"Location").is_some() && !matches!(self.status, 201 | 300..400) {
            self.set_status(if self.redirects_to_get { SEE_OTHER } else { FOUND });
        } else if value_of(line, b"WWW-Authenticate").is_some() {
            self.set_status(UNAUTHORIZED);
        }
        if given != 0 {
            self.set_status(given);
        }
    }

    fn push(&mut self, line: Str, existing: Existing) {
        if let Some(colon) = line.iter().position(|&byte| byte == b':').filter(|_| existing == Existing::Replace) {
            self.remove(&line[..colon]);
        }
        self.lines.push(line);
    }
}

/// Where the output started, as messages say it.
pub(crate) fn output_start(cx: &mut Context) -> Option<Vec<u8>> {
    Vm::of(cx).output_start().map(|(file, line)| cat!("(output started at ", file, ":", *line, ")"))
}

/// Whether headers can still be changed. If not, warns.
pub(crate) fn may_change(cx: &mut Context) -> Result<bool> {
    let Some(start) = output_start(cx) else { return Ok(true) };
    Vm::of(cx).warning(cat!("Cannot modify header information - headers already sent by ", start)).map(|()| false)
}

/// The `default_charset`, if a content type is text and does not name one.
pub(crate) fn missing_charset(cx: &Context, content_type: &[u8]) -> Option<Str> {
    let is_missing = content_type.starts_with(b"text/") && !content_type.windows(8).any(|word| word == b"charset=");
    is_missing.then(|| cx.setting("default_charset"))?.filter(|charset| !charset.is_empty())
}

/// Does what `header()` does with a line, warnings included. Says whether the line was accepted.
pub fn add_header(cx: &mut Context, line: &Str, existing: Existing) -> Result<bool> {
    add_header_with_status(cx, line, existing, 0)
}

pub(crate) fn add_header_with_status(cx: &mut Context, line: &Str, existing: Existing, status: i64) -> Result<bool> {
    if !may_change(cx)? || line.is_empty() {
        return Ok(false);
    }
    let mut line = line.slice(..line.trim_ascii_end().len());
    if let Some(&byte) = line.iter().find(|byte| matches!(byte, b'\r' | b'\n' | 0)) {
        let forbidden = if byte == 0 { "NUL bytes" } else { "more than a single header, new line detected" };
        return Vm::of(cx).warning(cat!("Header may not contain ", forbidden)).map(|()| false);
    }
    if strip_prefix_ignoring_case(&line, b"HTTP/").is_some() {
        cx.request_state::<Head>().set_status_line(line, status);
        return Ok(true);
    }
    if let Some(content_type) = value_of(&line, b"Content-Type") {
        cx.request_state::<Head>().content_type = Some(content_type.into());
        if let Some(charset) = missing_charset(cx, content_type) {
            line = Str::concat(&[b"Content-type: ", content_type, b";charset=", &charset]);
        }
    }
    if value_of(&line, b"Content-Length").is_some() && cx.is_on("zlib.output_compression") {
        cx.set_setting("zlib.output_compression", "0".into())?;
    }
    let is_kept = Vm::of(cx).has_gateway();
    let head = cx.request_state::<Head>();
    head.follow(&line, status);
    if is_kept {
        head.push(line, existing);
    }
    Ok(true)
}
