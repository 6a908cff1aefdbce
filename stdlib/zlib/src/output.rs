//! Compressing a response: `ob_gzhandler`, and the setting `zlib.output_compression`, which starts it.

use howdah_deflate::{Coder, Flush, GZIP, Parameters, ZLIB};
use howdah_ext_api::linked::*;

howdah_ext_api::declarations!("output");

const SWITCH: &str = "zlib.output_compression";
const DEFAULT_CHUNK_SIZE: i64 = 1 << 14;
/// The bits of `PHP_OUTPUT_HANDLER_*`.
const CLEAN: i64 = 2;
const FLUSH: i64 = 4;
const FINAL: i64 = 8;

#[derive(Default)]
struct Compression {
    /// The name and window of the encoding that the client takes, once that has been asked.
    encoding: Option<(&'static str, i32)>,
    /// Present once the headers have promised it.
    coder: Option<Coder>,
    is_automatic: bool,
}

fn accepted_encoding(cx: &mut Context) -> Option<(&'static str, i32)> {
    if cx.request_state::<Compression>().encoding.is_none() {
        let server = cx.global_variable("_SERVER");
        let accepted = server.as_array()?.get("HTTP_ACCEPT_ENCODING")?.as_str()?;
        let is_accepted = |name: &str| accepted.windows(name.len()).any(|word| word == name.as_bytes());
        let encoding = [("gzip", GZIP), ("deflate", ZLIB)].into_iter().find(|(name, _)| is_accepted(name));
        cx.request_state::<Compression>().encoding = encoding;
    }
    cx.request_state::<Compression>().encoding
}

/// Sends the headers for a compressed response, and gives its coder, unless it must go as it is.
fn begin(cx: &mut Context) -> Result<Option<Coder>> {
    let headers = cx.call_function("headers_list", &[])?.into_array().unwrap_or_default();
    let fixes_body = |line: &Str| {
        [&b"content-length:"[..], b"content-encoding:"].iter().any(|name| line.to_lower().starts_with(name))
    };
    let is_switched_off = cx.request_state::<Compression>().is_automatic && !cx.is_on(SWITCH);
    if is_switched_off
        || headers.values().filter_map(Value::as_str).any(fixes_body)
        || cx.call_function("headers_sent", &[])?.to_bool()
    {
        return Ok(None);
    }
    cx.call_function("header", &["Vary: Accept-Encoding".into(), Value::FALSE])?;
    let Some((name, window)) = accepted_encoding(cx) else { return Ok(None) };
    let level = Value::from(cx.setting("zlib.output_compression_level")).to_int_silently().clamp(-1, 9) as i32;
    cx.call_function("header", &[cat!("Content-Encoding: ", name).into()])?;
    Ok(Coder::deflater(Parameters { level, ..Parameters::new(window) }))
}

/// Starts compressing, if a value of `zlib.output_compression` asks for it and the client takes it.
fn start(cx: &mut Context, setting: &[u8]) -> Result {
    if !howdah_ext_api::is_on(setting) || accepted_encoding(cx).is_none() {
        return Ok(());
    }
    if std::mem::replace(&mut cx.request_state::<Compression>().is_automatic, true) {
        return Ok(());
    }
    let chunk_size =
        Some(Value::from(setting).to_int_silently()).filter(|&size| size > 1).unwrap_or(DEFAULT_CHUNK_SIZE);
    cx.call_function("ob_start", &["ob_gzhandler".into(), chunk_size.into()])?;
    let inner = cx.setting("zlib.output_handler").filter(|name| !name.is_empty());
    inner.map_or(Ok(()), |name| cx.call_function("ob_start", &[name.into(), chunk_size.into()]).map(drop))
}

/// Acts on `zlib.output_compression` as a request starts.
pub fn start_request(cx: &mut Context) -> Result {
    cx.setting(SWITCH).map_or(Ok(()), |setting| start(cx, &setting))
}

/// Acts on a script's change to `zlib.output_compression`, and says whether it comes in time.
pub fn review_setting(cx: &mut Context, _: &str, value: &[u8]) -> Result<bool> {
    if cx.call_function("headers_sent", &[])?.to_bool() {
        return cx.warn("Cannot change zlib.output_compression - headers already sent").map(|()| false);
    }
    start(cx, value).map(|()| true)
}

impl Functions for Natives {
    fn ob_gzhandler(cx: &mut Context, data: &Str, flags: i64) -> Result<Option<Str>> {
        let begun = cx.request_state::<Compression>().coder.take();
        let is_discarded = flags & CLEAN != 0;
        if begun.is_none() && is_discarded {
            return Ok(accepted_encoding(cx).map(|_| Str::empty()));
        }
        let Some(mut coder) = begun.map_or_else(|| begin(cx), |coder| Ok(Some(coder)))? else { return Ok(None) };
        let flush = match flags {
            _ if flags & FINAL != 0 => Flush::FINISH,
            _ if flags & FLUSH != 0 => Flush::FULL,
            _ => Flush::SYNC,
        };
        let mut output = Vec::new();
        if !is_discarded {
            coder.run(&mut &data[..], flush, &mut output, usize::MAX);
        }
        cx.request_state::<Compression>().coder = Some(coder).filter(|_| flags & FINAL == 0);
        Ok(Some(Str::new(&output)))
    }

    fn zlib_get_coding_type(cx: &mut Context) -> Result<Option<Str>> {
        Ok(cx.request_state::<Compression>().encoding.map(|(name, _)| name.into()))
    }
}
