//! Converting a request's input and its response.

use howdah_ext_api::linked::{Array, Context, Ref, Result, Str, StrBuf, Value, cat};
use howdah_stdlib_iconv::configured_encoding;
use howdah_stdlib_iconv::response::{self, content_type};
use howdah_stdlib_strings::{decode_form, encode_raw};

use crate::convert::convert;
use crate::detect::{Detection, Order};
use crate::encoding::Encoding;
use crate::regex::finds;
use crate::settings::{self, Choices};

howdah_ext_api::declarations!("http");

pub(crate) const TYPES_SETTING: &str = "mbstring.http_output_conv_mimetypes";
const PASS: &str = "pass";

/// An encoding, or `None` for leaving bytes as they are.
type Target = Option<&'static Encoding>;

/// Whether the output handler is converting the buffer that it serves.
#[derive(Default)]
struct Converting(bool);

pub(crate) fn encoding_or_pass(name: &[u8]) -> Option<Target> {
    if name == PASS.as_bytes() { Some(None) } else { Encoding::find(name).map(Some) }
}

fn name_of(target: Target) -> &'static str {
    target.map_or(PASS, |encoding| encoding.name)
}

fn output_encoding(cx: &mut Context) -> Target {
    let configured = encoding_or_pass(&configured_encoding(cx, "mbstring.http_output", "output_encoding"));
    cx.request_state::<Choices>().output_encoding.or(configured).flatten()
}

pub(crate) fn output_name(cx: &mut Context) -> &'static str {
    name_of(output_encoding(cx))
}

fn input_encodings(cx: &Context) -> Vec<Target> {
    match configured_encoding(cx, "mbstring.http_input", "input_encoding") {
        list if *list == *PASS.as_bytes() => vec![None],
        list => settings::parse_list(cx, &list).unwrap_or_default().into_iter().map(Some).collect(),
    }
}

/// Names the output's encoding in the response, if its type is one to convert.
fn announce(cx: &mut Context, encoding: &Encoding) -> Result<bool> {
    let pattern = cx.setting(TYPES_SETTING).unwrap_or_default();
    let named = content_type(cx);
    if named.as_ref().is_some_and(|named| !finds(pattern.trim_ascii(), named)) {
        return Ok(false);
    }
    if !encoding.mime_name.is_empty() {
        response::announce(cx, named, encoding.mime_name.as_bytes())?;
    }
    Ok(true)
}

impl Functions for Natives {
    fn mb_http_input(cx: &mut Context, kind: Option<&Str>) -> Result<Value> {
        let names: Vec<_> = input_encodings(cx).into_iter().map(name_of).collect();
        Ok(match kind.map(Str::to_lower).as_deref() {
            None => cx.request_state::<Choices>().input_encoding.map_or(Value::FALSE, |encoding| encoding.name.into()),
            Some(b"i") => names.into_iter().collect::<Array>().into(),
            Some(b"l") if !names.is_empty() => names.join(",").as_str().into(),
            // The request's own variables are never converted, so they have no encoding.
            Some(b"g" | b"p" | b"c" | b"s" | b"l") => Value::FALSE,
            _ => return Err(cx.argument_error(1, r#"must be one of "G", "P", "C", "S", "I", or "L""#)),
        })
    }

    fn mb_http_output(cx: &mut Context, name: Option<&Str>) -> Result<Value> {
        let Some(name) = name else { return Ok(output_name(cx).into()) };
        if name.contains(&0) {
            return Err(cx.argument_error(1, "must not contain any null bytes"));
        }
        let target = encoding_or_pass(name).ok_or_else(|| Encoding::refuse(cx, 1, name))?;
        cx.request_state::<Choices>().output_encoding = Some(target);
        Ok(Value::TRUE)
    }

    fn mb_output_handler(cx: &mut Context, output: &Str, status: i64) -> Result<Str> {
        let Some(to) = output_encoding(cx) else { return Ok(output.clone()) };
        if status & response::START != 0 && announce(cx, to)? {
            cx.request_state::<Converting>().0 = true;
        }
        let is_converting = cx.request_state::<Converting>().0;
        cx.request_state::<Converting>().0 &= status & response::FINAL == 0;
        let from = settings::internal_encoding(cx);
        Ok(if is_converting { convert(cx, output, from, to) } else { output.clone() })
    }

    fn mb_parse_str(cx: &mut Context, query: &Str, result: &Ref) -> Result<bool> {
        let separators = cx.setting("arg_separator.input").unwrap_or_default();
        let pairs =
            query.split(|&byte| byte == 0).take(1).flat_map(|query| query.split(|byte| separators.contains(byte)));
        let halves = |pair: &[u8]| {
            let (name, value) = pair.split_at(memchr::memchr(b'=', pair).unwrap_or(pair.len()));
            [name, value.get(1..).unwrap_or_default()].map(|half| decode_form(&half.into()))
        };
        let parts: Vec<Str> = pairs.filter(|pair| !pair.is_empty()).flat_map(halves).collect();
        let from = match input_encodings(cx)[..] {
            _ if parts.is_empty() => None,
            [] => None,
            [only] => only,
            ref several => {
                let candidates: Vec<_> = several.iter().copied().flatten().collect();
                let guess = Detection::configured(cx, Order::Significant).guess(&parts, &candidates);
                guess.map_or_else(|| cx.warn("Unable to detect encoding").map(|()| None), |guess| Ok(Some(guess)))?
            }
        };
        cx.request_state::<Choices>().input_encoding = from;
        // Escaped again once converted, the parts make a query whose structure is `parse_str`'s business.
        let (to, mut converted) = (settings::internal_encoding(cx), StrBuf::new());
        for (part, ending) in parts.iter().zip([b"=", separators.get(..1).unwrap_or(b"&")].into_iter().cycle()) {
            converted.extend(&cat!(
                encode_raw(&from.map_or_else(|| part.clone(), |from| convert(cx, part, from, to))),
                ending
            ));
        }
        cx.call_function("parse_str", &[converted.finish().into(), result.clone().into()])?;
        Ok(!query.is_empty())
    }
}
