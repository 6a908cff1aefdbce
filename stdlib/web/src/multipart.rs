//! `multipart/form-data`: fields, and files on their way to the disk.

use howdah_ext_api::linked::{Context, Str, Value, cat};
use howdah_interp::Vm;
use howdah_stdlib_strings::{add_variable, cut};
use memchr::memmem::Finder;

use crate::form::{Form, Limits};
use crate::head::value_of;
use crate::uploads::{self, Failure};

struct Part<'a> {
    headers: &'a [u8],
    content: &'a [u8],
    /// Whether a boundary follows it.
    is_whole: bool,
}

impl<'a> Part<'a> {
    fn header(&self, name: &[u8]) -> Option<&'a [u8]> {
        self.headers.split(|&byte| byte == b'\n').find_map(|line| value_of(line.trim_ascii_end(), name))
    }
}

/// The parts of a body. As in PHP, a line may end in a bare LF.
fn parts<'a>(body: &'a [u8], delimiter: &'a Finder<'_>) -> impl Iterator<Item = Part<'a>> {
    let after_delimiter = |text: &'a [u8], start: usize| &text[start + delimiter.needle().len()..];
    let first = body.strip_prefix(&delimiter.needle()[1..]);
    let mut rest = first.or_else(|| Some(after_delimiter(body, delimiter.find(body)?)));
    std::iter::from_fn(move || {
        let text = cut(rest.filter(|rest| !rest.starts_with(b"--"))?, b'\n').1?;
        let mut content = text;
        while let (line, Some(after)) = cut(content, b'\n') {
            content = after;
            if matches!(line, b"" | b"\r") {
                let (headers, end) = (&text[..text.len() - content.len()], delimiter.find(content));
                rest = end.map(|end| after_delimiter(content, end));
                let whole = end.map(|end| content[..end].strip_suffix(b"\r").unwrap_or(&content[..end]));
                return Some(Part { headers, content: whole.unwrap_or(content), is_whole: end.is_some() });
            }
        }
        None
    })
}

/// Reads a value that may be quoted, and gives what follows it.
fn parameter_value(text: &[u8]) -> (Vec<u8>, &[u8]) {
    let [quote @ (b'"' | b'\''), quoted @ ..] = text else {
        let (value, rest) = text.split_at(memchr::memchr(b';', text).unwrap_or(text.len()));
        return (value.trim_ascii().into(), rest);
    };
    let (mut value, mut rest) = (Vec::new(), quoted);
    loop {
        rest = match rest {
            // Any other backslash is part of a Windows path.
            [b'\\', escaped, rest @ ..] if escaped == quote || *escaped == b'\\' => {
                value.push(*escaped);
                rest
            }
            [byte, rest @ ..] if byte != quote => {
                value.push(*byte);
                rest
            }
            _ => return (value, rest),
        };
    }
}

/// One of the `; name=value` pairs in a header.
fn parameter(mut header: &[u8], wanted: &[u8]) -> Option<Vec<u8>> {
    loop {
        let (before, value) = cut(cut(header, b';').1?, b'=');
        let (value, rest) = parameter_value(value?.trim_ascii_start());
        if before.rsplit(|&byte| byte == b';').next()?.trim_ascii().eq_ignore_ascii_case(wanted) {
            return Some(value);
        }
        header = rest;
    }
}

/// Whether a name's brackets pair up, with nothing between the pairs. Another could overwrite a file's attributes.
fn has_sound_brackets(name: &[u8]) -> bool {
    let (base, subscripts) = name.split_at(memchr::memchr(b'[', name).unwrap_or(name.len()));
    let is_subscript = |text: &[u8]| matches!(text, [b'[', inner @ .., b']'] if !inner.contains(&b'['));
    !name.contains(&0) && !base.contains(&b']') && subscripts.split_inclusive(|&byte| byte == b']').all(is_subscript)
}

struct Parser<'a> {
    form: Form,
    limits: &'a Limits,
    /// What the form's own `MAX_FILE_SIZE` field allows.
    form_file_size: i64,
    uploads: i64,
    unnamed_files: i64,
}

impl Parser<'_> {
    fn add_field(&mut self, name: &[u8], content: &[u8]) {
        if name.eq_ignore_ascii_case(b"MAX_FILE_SIZE") {
            self.form_file_size = Value::from(content).to_int_silently();
        }
        if self.form.admit(self.limits) {
            self.form.add(name, Str::new(content), self.limits);
        }
    }

    fn store(&self, cx: &mut Context, part: &Part<'_>, path: &[u8]) -> Result<Str, Failure> {
        let exceeds = |limit: i64| limit > 0 && part.content.len() as i64 > limit;
        match path {
            [] => Err(Failure::NoFile),
            _ if exceeds(self.limits.upload_max_filesize) => Err(Failure::IniSize),
            _ if exceeds(self.form_file_size) => Err(Failure::FormSize),
            _ if !part.is_whole => Err(Failure::Partial),
            _ => uploads::store(cx, part.content),
        }
    }

    fn add_file(&mut self, cx: &mut Context, part: &Part<'_>, name: Option<Vec<u8>>, path: &[u8]) {
        self.uploads += i64::from(!path.is_empty());
        if self.uploads == self.limits.max_file_uploads + 1 && !path.is_empty() {
            self.form.problems.push(cat!("Maximum number of allowable file uploads has been exceeded"));
        }
        self.unnamed_files += i64::from(name.is_none());
        let name = name.unwrap_or_else(|| cat!(self.unnamed_files - 1));
        if self.uploads > self.limits.max_file_uploads || !has_sound_brackets(&name) {
            return;
        }
        let path = cut(path, 0).0;
        let (stored, content_type) = (self.store(cx, part, path), part.header(b"Content-Type").unwrap_or_default());
        let attributes: [(&str, Value); 6] = [
            ("name", path.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default().into()),
            ("full_path", path.into()),
            ("type", if stored.is_ok() { cut(content_type, b';').0 } else { b"" }.into()),
            ("tmp_name", stored.clone().unwrap_or_default().into()),
            ("error", Value::int(stored.as_ref().map_or_else(|&failure| failure as i64, |_| 0))),
            ("size", Value::int(stored.map_or(0, |_| part.content.len() as i64))),
        ];
        let (base, subscripts) = name.split_at(memchr::memchr(b'[', &name).unwrap_or(name.len()));
        for (attribute, value) in attributes {
            add_variable(
                &mut self.form.files,
                &cat!(base, "[", attribute, "]", subscripts),
                value,
                self.limits.depth(),
            );
        }
    }

    /// The error is why the rest was dropped.
    fn add_parts(&mut self, cx: &mut Context, content_type: &[u8], body: &[u8]) -> Result<(), Vec<u8>> {
        let boundary = parameter(content_type, b"boundary");
        let boundary = boundary.ok_or_else(|| cat!("Missing boundary in multipart/form-data POST data"))?;
        let delimiter = cat!("\n--", cut(&boundary, b',').0);
        let max_parts = match self.limits.max_multipart_body_parts {
            ..0 => self.limits.max_input_vars.saturating_add(self.limits.max_file_uploads),
            given => given,
        };
        self.form.has_consumed_body = true;
        let takes_files = Vm::of(cx).setting_is_on("file_uploads");
        for (index, part) in parts(body, &Finder::new(&delimiter)).enumerate() {
            if index as i64 >= max_parts {
                let advice = ". To increase the limit change max_multipart_body_parts in php.ini.";
                return Err(cat!("Multipart body parts limit exceeded ", max_parts, advice));
            }
            let Some(disposition) = part.header(b"Content-Disposition") else { continue };
            match (parameter(disposition, b"name"), parameter(disposition, b"filename")) {
                (name, Some(path)) if takes_files => self.add_file(cx, &part, name, &path),
                (_, Some(_)) => {}
                (Some(name), None) => self.add_field(&name, part.content),
                (None, None) => return Err(cat!("File Upload Mime headers garbled")),
            }
        }
        Ok(())
    }
}

pub(crate) fn parse(cx: &mut Context, content_type: &[u8], body: &[u8], limits: &Limits) -> Form {
    let mut parser = Parser { form: Form::default(), limits, form_file_size: 0, uploads: 0, unnamed_files: 0 };
    let outcome = parser.add_parts(cx, content_type, body);
    parser.form.problems.extend(outcome.err());
    parser.form
}
