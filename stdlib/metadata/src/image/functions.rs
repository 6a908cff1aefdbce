//! `getimagesize` and the names of formats.

use howdah_ext_api::linked::*;
use howdah_stdlib_files::open::Opening;

use super::source::Source;
use super::{Format, Size, measure, optional, recognise};

howdah_ext_api::declarations!("image/functions");

const UNKNOWN_TYPE: &str = "application/octet-stream";

/// Each format's extension and media type, from `IMAGETYPE_GIF` on.
const NAMES: [(&str, &str); 21] = [
    (".gif", "image/gif"),
    (".jpeg", "image/jpeg"),
    (".png", "image/png"),
    (".swf", "application/x-shockwave-flash"),
    (".psd", "image/psd"),
    (".bmp", "image/bmp"),
    (".tiff", "image/tiff"),
    (".tiff", "image/tiff"),
    (".jpc", UNKNOWN_TYPE),
    (".jp2", "image/jp2"),
    (".jpx", UNKNOWN_TYPE),
    (".jb2", UNKNOWN_TYPE),
    (".swf", "application/x-shockwave-flash"),
    (".iff", "image/iff"),
    (".bmp", "image/vnd.wap.wbmp"),
    (".xbm", "image/xbm"),
    (".ico", "image/vnd.microsoft.icon"),
    (".webp", "image/webp"),
    (".avif", "image/avif"),
    (".heif", "image/heif"),
    (".svg", "image/svg+xml"),
];

fn names_of(image_type: i64) -> Option<(&'static str, &'static str)> {
    NAMES.get((image_type as usize).wrapping_sub(1)).copied()
}

fn media_type(image_type: i64) -> Str {
    names_of(image_type).map_or(UNKNOWN_TYPE, |(_, media_type)| media_type).into()
}

fn describe(format: Format, size: Size) -> Array {
    let (width, height) = (i64::from(size.width), i64::from(size.height));
    let mut facts = Array::from_iter([width, height, format as i64]);
    if size.units.iter().all(Option::is_none) {
        facts.push(&cat!("width=\"", width, "\" height=\"", height, "\"")[..]);
    }
    for (name, count) in [("bits", size.bits), ("channels", size.channels)].into_iter().filter(|fact| fact.1 > 0) {
        facts.set(name, i64::from(count));
    }
    facts.set("mime", media_type(format as i64));
    for (name, unit) in ["width_unit", "height_unit"].into_iter().zip(size.units) {
        facts.set(name, unit.unwrap_or_else(|| "px".into()));
    }
    facts
}

fn examine(mut source: Source<'_>, name: &Str, image_info: Option<&Ref>) -> Result<Option<Array>> {
    let mut segments = image_info.map(|_| Array::new());
    let facts = recognise(&mut source, name)
        .and_then(|format| Ok(describe(format, measure(&mut source, format, segments.as_mut())?)));
    let facts = optional(facts)?;
    image_info.map_or(Ok(()), |variable| source.cx.assign(variable, segments.into())).map(|()| facts)
}

impl Functions for Natives {
    fn image_type_to_mime_type(_: &mut Context, image_type: i64) -> Result<Str> {
        Ok(media_type(image_type))
    }

    fn image_type_to_extension(_: &mut Context, image_type: i64, include_dot: bool) -> Result<Option<Str>> {
        Ok(names_of(image_type).map(|(extension, _)| extension[usize::from(!include_dot)..].into()))
    }

    fn getimagesize(cx: &mut Context, filename: &Str, image_info: Option<&Ref>) -> Result<Option<Array>> {
        match Opening::new(filename, b"rb").open(cx)? {
            Some(stream) => examine(Source::of_stream(cx, stream.into()), filename, image_info),
            None => image_info.map_or(Ok(()), |variable| cx.assign(variable, Array::new().into())).map(|()| None),
        }
    }

    fn getimagesizefromstring(cx: &mut Context, string: &Str, image_info: Option<&Ref>) -> Result<Option<Array>> {
        examine(Source::of_bytes(cx, string.clone()), string, image_info)
    }
}
