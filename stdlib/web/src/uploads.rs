//! The files that a request has uploaded, and parsing a body on demand.

use std::io::Write;
use std::os::unix::ffi::OsStrExt;

use howdah_ext_api::linked::{Array, Context, Result, Str, Value, View, cat};
use howdah_interp::{Vm, parse_quantity};
use howdah_stdlib_files::location::{as_path, check_path};
use howdah_stdlib_files::web_input::CurrentInput;
use tempfile::TempPath;

use crate::form::{Form, Limits, media_type};
use crate::gateway::Web;
use crate::input::offer_body;

howdah_ext_api::declarations!("uploads");

/// PHP's `UPLOAD_ERR_*`.
#[derive(Clone, Copy)]
pub(crate) enum Failure {
    IniSize = 1,
    FormSize = 2,
    Partial = 3,
    NoFile = 4,
    NoFolder = 6,
    CannotWrite = 7,
}

/// The files that have not been moved. Dropping one deletes it.
#[derive(Default)]
pub(crate) struct Uploads(Vec<TempPath>);

/// Puts an upload in a temporary file, and gives its path.
pub(crate) fn store(cx: &mut Context, content: &[u8]) -> std::result::Result<Str, Failure> {
    let settings = ["upload_tmp_dir", "sys_temp_dir"].map(|name| cx.setting(name).filter(|folder| !folder.is_empty()));
    let mut folders = settings.iter().flatten().map(|folder| as_path(folder).into()).chain([std::env::temp_dir()]);
    let file =
        folders.find_map(|folder| tempfile::Builder::new().prefix("php").rand_bytes(19).tempfile_in(folder).ok());
    let mut file = file.ok_or(Failure::NoFolder)?;
    file.write_all(content).map_err(|_| Failure::CannotWrite)?;
    let path = Str::new(file.path().as_os_str().as_bytes());
    cx.request_state::<Uploads>().0.push(file.into_temp_path());
    Ok(path)
}

fn position(cx: &mut Context, path: &[u8]) -> Option<usize> {
    cx.request_state::<Uploads>().0.iter().position(|upload| upload.as_os_str().as_bytes() == path)
}

/// Renames a file, and gives it the permissions of one that the script has created.
fn rename(cx: &mut Context, from: &Str, to: &Str) -> Result<bool> {
    use std::os::unix::fs::PermissionsExt;
    if std::fs::rename(as_path(from), as_path(to)).is_err() {
        return Ok(false);
    }
    let mask = cx.call_function("umask", &[])?.to_int_silently() as u32;
    _ = std::fs::set_permissions(as_path(to), std::fs::Permissions::from_mode(0o666 & !mask));
    Ok(true)
}

fn apply_option(cx: &mut Context, limits: &mut Limits, name: Option<&[u8]>, value: &Value) -> Result {
    let invalid =
        |cx: &mut Context, what: Vec<u8>| cx.error("ValueError", cat!("Invalid ", what, " in $options argument"));
    let limit = match name.map(<[u8]>::to_ascii_lowercase).as_deref() {
        None => return Err(invalid(cx, cat!("integer key"))),
        Some(b"") => return Err(invalid(cx, cat!("empty string key"))),
        Some(b"max_file_uploads") => &mut limits.max_file_uploads,
        Some(b"max_input_vars") => &mut limits.max_input_vars,
        Some(b"max_multipart_body_parts") => &mut limits.max_multipart_body_parts,
        Some(b"post_max_size") => &mut limits.post_max_size,
        Some(b"upload_max_filesize") => &mut limits.upload_max_filesize,
        Some(_) => return Err(invalid(cx, cat!("key \"", name.unwrap_or_default(), "\""))),
    };
    let (quantity, complaint) = match value.view() {
        View::Int(number) => (number, None),
        View::Str(text) => parse_quantity(text),
        _ => return Err(invalid(cx, cat!(value.describe(), " value"))),
    };
    *limit = quantity;
    complaint.map_or(Ok(()), |complaint| Vm::of(cx).warning(complaint))
}

impl Functions for Natives {
    fn is_uploaded_file(cx: &mut Context, filename: &Str) -> Result<bool> {
        check_path(cx, 1, filename).map(|()| position(cx, filename).is_some())
    }

    fn move_uploaded_file(cx: &mut Context, from: &Str, to: &Str) -> Result<bool> {
        check_path(cx, 2, to)?;
        if position(cx, from).is_none() || !cx.may_reach(as_path(to))? {
            return Ok(false);
        }
        // The destination may be on another file system, or belong to a stream wrapper.
        if !rename(cx, from, to)? && !cx.call_function("copy", &[from.into(), to.into()])?.to_bool() {
            return cx.warn(cat!("Unable to move \"", from, "\" to \"", to, "\"")).map(|()| false);
        }
        if let Some(index) = position(cx, from) {
            cx.request_state::<Uploads>().0.swap_remove(index).disable_cleanup(from == to);
        }
        Ok(true)
    }

    fn request_parse_body(cx: &mut Context, options: Option<&Array>) -> Result<Array> {
        const EXCEPTION: &str = "RequestParseBodyException";
        let mut limits = Limits::current(Vm::of(cx));
        for (key, value) in options.into_iter().flatten() {
            apply_option(cx, &mut limits, key.as_bytes(), &value.unref())?;
        }
        let (request, input) =
            (Web::of(cx).and_then(|web| web.request()), cx.request_state::<CurrentInput>().0.clone());
        let content_type =
            input.as_ref().and_then(|input| input.variable(b"CONTENT_TYPE")).filter(|text| !text.is_empty());
        let (Some(request), Some(input), Some(content_type)) = (request, &input, content_type) else {
            return Err(cx.error(EXCEPTION, "Request does not provide a content type"));
        };
        let Some(form) = Form::of_body(cx, content_type, input.body(), &limits) else {
            return Err(cx.error(EXCEPTION, cat!("Content-Type \"", media_type(content_type), "\" is not supported")));
        };
        offer_body(cx, &request, form.has_consumed_body);
        match form.problems.first() {
            Some(problem) => Err(cx.error(EXCEPTION, problem)),
            None => Ok(Array::from_iter([form.fields, form.files])),
        }
    }
}
