//! What the extensions share: where errors go, and how files and entities are found.

use howdah_ext_api::loadable::*;

use crate::binding::{self, Diagnostic, Style, options};

howdah_ext_api::declarations!("libxml");

pub const PATH_MAX: usize = 4096;

/// Streams that cannot be asked whether they exist.
const SCHEMES_WITHOUT_STAT: [&str; 6] = ["http", "https", "php", "data", "compress.zlib", "compress.bzip2"];

#[derive(Default)]
struct State {
    /// Present while a script collects errors.
    collected: Option<Vec<Diagnostic>>,
    last: Option<Diagnostic>,
    stream_context: Value,
    entity_loader: Option<(Callable, Value)>,
    is_loading_disabled: bool,
}

fn state(cx: &mut Context) -> &mut State {
    cx.request_state()
}

/// Collects libxml2's errors, or raises them as warnings.
pub fn report(cx: &mut Context, diagnostics: Vec<Diagnostic>, style: Style) -> Result {
    let Some(last) = diagnostics.last() else { return Ok(()) };
    state(cx).last = Some(last.clone());
    match &mut state(cx).collected {
        Some(collected) => collected.extend(diagnostics),
        None => diagnostics.iter().try_for_each(|diagnostic| raise(cx, diagnostic, style))?,
    }
    Ok(())
}

fn raise(cx: &mut Context, diagnostic: &Diagnostic, style: Style) -> Result {
    let silencer = if diagnostic.is_warning() { options::NO_WARNINGS } else { options::NO_ERRORS };
    match style {
        Style::Silent => Ok(()),
        Style::Brief { options } | Style::Full { options } if options & silencer != 0 => Ok(()),
        Style::Brief { .. } if diagnostic.is_from_parser() => {
            cx.report(if diagnostic.is_warning() { Level::NOTICE } else { Level::WARNING }, diagnostic.brief())
        }
        Style::Plain if !diagnostic.is_from_parser() && !diagnostic.is_about_input() => cx.warn(diagnostic.text()),
        _ => diagnostic.in_full().iter().try_for_each(|line| cx.warn(line)),
    }
}

/// Refuses an empty argument.
pub fn require_filled(cx: &mut Context, position: usize, text: &[u8]) -> Result {
    if text.is_empty() { Err(cx.argument_error(position, "must not be empty")) } else { Ok(()) }
}

/// Refuses an argument that C would see only the start of.
pub fn require_c_string(cx: &mut Context, position: usize, text: &[u8]) -> Result {
    if text.contains(&0) { Err(cx.argument_error(position, "must not contain any null bytes")) } else { Ok(()) }
}

/// Checks a first argument that names a file.
pub fn require_path(cx: &mut Context, path: &[u8]) -> Result {
    require_c_string(cx, 1, path)?;
    require_filled(cx, 1, path)
}

/// Checks a first argument that is one of the standard library's resources.
pub fn require_resource(cx: &mut Context, value: &Value, type_name: &str, label: &str) -> Result {
    if value.as_resource().is_none() {
        return Err(cx.argument_type_error(1, "resource", value));
    }
    if cx.call_function("get_resource_type", std::slice::from_ref(value))?.to_str(cx)?.ends_with(type_name.as_bytes()) {
        return Ok(());
    }
    let problem = cat!(cx.function_name(), "(): supplied resource is not a valid ", label, " resource");
    Err(cx.error("TypeError", problem))
}

/// `new static`, or in a function a new object of the given class.
pub fn construct_called_class(cx: &mut Context, default: &str) -> Result<Object> {
    let class = cx.called_class();
    cx.construct(class.as_ref().and_then(Str::as_utf8).unwrap_or(default), &[])
}

/// Warns of a URI that would be cut short once it is decoded.
pub fn has_encoded_nul(cx: &mut Context, uri: &[u8]) -> Result<bool> {
    let is_found = uri.windows(3).any(|window| window == b"%00");
    if is_found {
        cx.warn("URI must not contain percent-encoded NUL bytes")?;
    }
    Ok(is_found)
}

pub fn scheme(uri: &[u8]) -> Option<&[u8]> {
    let length = uri.iter().position(|byte| !byte.is_ascii_alphanumeric() && !b"+-.".contains(byte))?;
    (length > 0 && uri[length] == b':').then(|| &uri[..length])
}

/// The working directory, with a slash at its end.
pub fn working_directory(cx: &mut Context) -> Result<Vec<u8>> {
    let directory = cx.call_function("getcwd", &[])?.into_str().unwrap_or_default();
    Ok(cat!(directory.strip_suffix(b"/").unwrap_or(&directory), "/"))
}

/// The absolute form of a path. A URL stays as it is.
pub fn absolute(cx: &mut Context, path: &[u8]) -> Result<Vec<u8>> {
    let path =
        [&b"file://localhost"[..], b"file://"].iter().find_map(|start| path.strip_prefix(*start)).unwrap_or(path);
    if scheme(path).is_some() {
        return Ok(path.to_vec());
    }
    match cx.call_function("realpath", &[path.into()])?.into_str() {
        Some(real) => Ok(real.to_vec()),
        None if path.starts_with(b"/") => Ok(path.to_vec()),
        None => Ok(cat!(working_directory(cx)?, path)),
    }
}

fn open(cx: &mut Context, path: &[u8], mode: &str) -> Result<Option<Value>> {
    let context = state(cx).stream_context.clone();
    let stream = cx.call_function("fopen", &[path.into(), mode.into(), false.into(), context])?;
    Ok(stream.as_resource().is_some().then_some(stream))
}

/// Opens what libxml2 wants to read. That a file is missing is for libxml2 to report.
pub fn open_input(cx: &mut Context, uri: &[u8]) -> Result<Option<Value>> {
    if state(cx).is_loading_disabled || has_encoded_nul(cx, uri)? {
        return Ok(None);
    }
    let scheme = scheme(uri).unwrap_or(b"file");
    let path = if scheme == b"file" { binding::unescape_uri(uri) } else { uri.to_vec() };
    let has_stat = !SCHEMES_WITHOUT_STAT.iter().any(|known| scheme.eq_ignore_ascii_case(known.as_bytes()));
    if has_stat && !cx.call_function("file_exists", &[path[..].into()])?.to_bool() {
        return Ok(None);
    }
    open(cx, &path, "rb")
}

pub fn open_output(cx: &mut Context, uri: &[u8]) -> Result<Option<Value>> {
    if has_encoded_nul(cx, uri)? {
        return Ok(None);
    }
    let path = if scheme(uri) == Some(b"file") { binding::unescape_uri(uri) } else { uri.to_vec() };
    open(cx, &path, "wb")
}

/// Writes a whole file, and returns its length.
pub fn save(cx: &mut Context, uri: &[u8], bytes: Option<Vec<u8>>) -> Result<Option<i64>> {
    let Some(bytes) = bytes else { return Ok(None) };
    let Some(stream) = open_output(cx, uri)? else { return Ok(None) };
    let length = cx.call_function("fwrite", &[stream.clone(), bytes.into()])?;
    cx.call_function("fclose", &[stream])?;
    Ok(length.as_int())
}

/// Where an external entity is to be read.
pub enum Entity {
    Default,
    Path(Str),
    Stream(Value),
    Refused,
}

/// Asks the script's entity loader, if it has one.
pub fn resolve_entity(
    cx: &mut Context,
    public_id: Option<Str>,
    system_id: Option<Str>,
    context: [Option<Str>; 4],
) -> Result<Entity> {
    let Some((loader, _)) = state(cx).entity_loader.clone() else { return Ok(Entity::Default) };
    let mut described = Array::new();
    for (key, value) in ["directory", "intSubName", "extSubURI", "extSubSystem"].into_iter().zip(context) {
        described.set(key, value);
    }
    let answer = cx.call(&loader, &[public_id.into(), system_id.into(), described.into()])?;
    Ok(match answer.view() {
        View::Null => Entity::Refused,
        View::Resource(_) => Entity::Stream(answer),
        _ => Entity::Path(answer.to_str(cx)?),
    })
}

fn describe(cx: &mut Context, diagnostic: Diagnostic) -> Result<Object> {
    let Diagnostic { level, code, column, message, file, line, .. } = diagnostic;
    let error = cx.instantiate("LibXMLError")?;
    let numbers = [("level", level), ("code", code), ("column", column), ("line", line)];
    let numbers = numbers.map(|(name, number)| (name, Value::from(i64::from(number))));
    for (name, value) in
        numbers.into_iter().chain([("message", message.into()), ("file", file.unwrap_or_default().into())])
    {
        cx.set_property(&error, name.as_bytes(), value, None)?;
    }
    Ok(error)
}

impl Constants for Natives {
    fn libxml_version(_: &mut Context) -> Result<Value> {
        Ok(binding::version().into())
    }

    fn libxml_dotted_version(_: &mut Context) -> Result<Value> {
        let version = binding::version();
        Ok(format!("{}.{}.{}", version / 10000, version / 100 % 100, version % 100).into())
    }

    fn libxml_loaded_version(_: &mut Context) -> Result<Value> {
        Ok(binding::version().to_string().into())
    }
}

impl Functions for Natives {
    fn libxml_set_streams_context(cx: &mut Context, context: &Value) -> Result {
        require_resource(cx, context, "stream-context", "Stream-Context")?;
        state(cx).stream_context = context.clone();
        Ok(())
    }

    fn libxml_use_internal_errors(cx: &mut Context, use_errors: Option<bool>) -> Result<bool> {
        let collected = &mut state(cx).collected;
        let was_collecting = collected.is_some();
        if let Some(collects) = use_errors {
            *collected = collects.then(|| collected.take().unwrap_or_default());
        }
        Ok(was_collecting)
    }

    fn libxml_get_last_error(cx: &mut Context) -> Result<Option<Object>> {
        state(cx).last.clone().map(|last| describe(cx, last)).transpose()
    }

    fn libxml_get_errors(cx: &mut Context) -> Result<Array> {
        state(cx).collected.clone().into_iter().flatten().map(|diagnostic| describe(cx, diagnostic)).collect()
    }

    fn libxml_clear_errors(cx: &mut Context) -> Result {
        let State { collected, last, .. } = state(cx);
        collected.iter_mut().for_each(Vec::clear);
        *last = None;
        Ok(())
    }

    fn libxml_disable_entity_loader(cx: &mut Context, disable: bool) -> Result<bool> {
        Ok(std::mem::replace(&mut state(cx).is_loading_disabled, disable))
    }

    fn libxml_set_external_entity_loader(cx: &mut Context, resolver: &Value) -> Result {
        let callable = (!resolver.is_null()).then(|| cx.callable_argument(1, resolver, true)).transpose()?;
        state(cx).entity_loader = callable.map(|callable| (callable, resolver.clone()));
        Ok(())
    }

    fn libxml_get_external_entity_loader(cx: &mut Context) -> Result<Option<Value>> {
        Ok(state(cx).entity_loader.as_ref().map(|(_, value)| value.clone()))
    }
}
