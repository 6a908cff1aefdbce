//! Multipart forms, from the array that `CURLOPT_POSTFIELDS` is given.

use std::ffi::CString;

use howdah_ext_api::loadable::{Array, Context, Object, Result, Str, Value, View};

use crate::libcurl::{Content, Part};
use crate::options::until_nul;

howdah_ext_api::declarations!("form");

impl Functions for Natives {
    fn curl_file_create(cx: &mut Context, path: &Str, mime: Option<&Str>, name: Option<&Str>) -> Result<Object> {
        let file = cx.instantiate("CURLFile")?;
        Self::construct(cx, &file, path, mime, name).map(|()| file)
    }
}

impl CURLFileMethods for Natives {
    fn construct(cx: &mut Context, this: &Object, path: &Str, mime: Option<&Str>, name: Option<&Str>) -> Result {
        if path.contains(&0) {
            return Err(cx.argument_error(1, "must not contain any null bytes"));
        }
        for (property, value) in [("name", Some(path)), ("mime", mime), ("postname", name)] {
            if let Some(value) = value {
                cx.set_property(this, property.as_bytes(), value.into(), None)?;
            }
        }
        Ok(())
    }
}

/// The parts that the fields stand for, or `None` if a file may not be sent.
pub fn parts(cx: &mut Context, fields: &Array) -> Result<Option<Vec<Part<Str>>>> {
    let mut parts = Vec::with_capacity(fields.len());
    for (key, value) in fields {
        let name = until_nul(&key.to_str(cx)?);
        match value.view() {
            View::Object(file) if cx.is_instance(file, "CURLFile") => {
                let path = property(cx, file, "name")?;
                let Some(content) = file_content(cx, &path)? else { return Ok(None) };
                parts.push(attachment(cx, name, file, content, path)?);
            }
            View::Object(file) if cx.is_instance(file, "CURLStringFile") => {
                let content = Content::Bytes(property(cx, file, "data")?);
                parts.push(attachment(cx, name, file, content, Str::default())?);
            }
            View::Array(values) => {
                for value in values.values() {
                    parts.push(field(cx, name.clone(), &value)?);
                }
            }
            _ => parts.push(field(cx, name, &value)?),
        }
    }
    Ok(Some(parts))
}

fn field(cx: &mut Context, name: CString, value: &Value) -> Result<Part<Str>> {
    Ok(Part { name, content: Content::Bytes(value.to_str(cx)?), file_name: None, media_type: None })
}

fn attachment(cx: &mut Context, name: CString, file: &Object, content: Content<Str>, path: Str) -> Result<Part<Str>> {
    let mut text_or = |key, default: Str| {
        property(cx, file, key).map(|text| Some(until_nul(if text.is_empty() { &default } else { &text })))
    };
    let media_type = text_or("mime", "application/octet-stream".into())?;
    Ok(Part { name, content, file_name: text_or("postname", path)?, media_type })
}

/// libcurl streams a plain file by itself. What lies behind a stream wrapper is read now.
fn file_content(cx: &mut Context, path: &Str) -> Result<Option<Content<Str>>> {
    if path.starts_with(b"data:") || path.windows(3).any(|window| window == b"://") {
        return Ok(cx.call_function("file_get_contents", &[path.into()])?.into_str().map(Content::Bytes));
    }
    let Ok(terminated) = CString::new(path.as_bytes()) else { return Ok(None) };
    Ok(cx.may_reach(path)?.then_some(Content::File(terminated)))
}

fn property(cx: &mut Context, file: &Object, name: &str) -> Result<Str> {
    cx.get_property(file, name.as_bytes(), None)?.to_str(cx)
}
