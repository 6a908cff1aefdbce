//! Telling an image's format and size from its header.

mod boxes;
pub(crate) mod functions;
mod jpeg;
mod raster;
mod source;
mod textual;

use howdah_ext_api::linked::*;

use self::source::{Reading, Source, Stop};

/// The numbers are PHP's `IMAGETYPE_*`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Gif = 1,
    Jpeg,
    Png,
    Flash,
    Photoshop,
    Bmp,
    LittleEndianTiff,
    BigEndianTiff,
    Codestream,
    Jpeg2000,
    CompressedFlash = 13,
    Iff,
    Wbmp,
    Xbm,
    Icon,
    Webp,
    Avif,
    Heif,
    Svg,
}

/// What a header says. Zero bits or channels means that it does not say.
#[derive(Default)]
struct Size {
    width: u32,
    height: u32,
    bits: u32,
    channels: u32,
    /// Of the width and the height, where they are not pixels.
    units: [Option<Str>; 2],
}

impl Size {
    fn new(width: u32, height: u32) -> Self {
        Self { width, height, ..Self::default() }
    }
}

const SIGNATURES: [(&[u8], Format); 12] = [
    (b"GIF", Format::Gif),
    (b"\xff\xd8\xff", Format::Jpeg),
    (b"\x89PNG\r\n\x1a\n", Format::Png),
    (b"FWS", Format::Flash),
    (b"CWS", Format::CompressedFlash),
    (b"8BP", Format::Photoshop),
    (b"BM", Format::Bmp),
    (b"\xff\x4f\xff", Format::Codestream),
    (b"II\x2a\0", Format::LittleEndianTiff),
    (b"MM\0\x2a", Format::BigEndianTiff),
    (b"FORM", Format::Iff),
    (b"\0\0\x01\0", Format::Icon),
];
const JPEG_2000: &[u8] = b"\0\0\0\x0cjP  \r\n\x87\n";

/// Tells the format. `name` is what a notice calls the input.
fn recognise(source: &mut Source<'_>, name: &[u8]) -> Reading<Format> {
    let head = source.up_to(0, JPEG_2000.len())?.to_vec();
    let unreadable = |source: &mut Source<'_>| source.give_up(Level::NOTICE, cat!("Error reading from ", name, "!"));
    match SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        Some(&(_, format)) if head.len() >= 3 => return Ok(format),
        _ if head.len() < 4 => return Err(unreadable(source)),
        _ => {}
    }
    match head[..] {
        [0x89, b'P', b'N', _, _, _, _, _, ..] => {
            Err(source.give_up(Level::WARNING, "PNG file corrupted by ASCII conversion"))
        }
        [b'R', b'I', b'F', _, _, _, _, _, ref kind @ ..] if kind == b"WEBP" => Ok(Format::Webp),
        _ if head == JPEG_2000 => Ok(Format::Jpeg2000),
        _ if let Some(format) = optional(boxes::brand(source))? => Ok(format),
        _ if optional(raster::wbmp(source))?.is_some() => Ok(Format::Wbmp),
        _ if head.len() < JPEG_2000.len() => Err(unreadable(source)),
        _ if head[0] == b'<' && optional(textual::svg(source))?.is_some() => Ok(Format::Svg),
        _ => Ok(Format::Xbm),
    }
}

/// Makes a malformed header no failure.
fn optional<T>(reading: Reading<T>) -> Result<Option<T>> {
    match reading {
        Ok(found) => Ok(Some(found)),
        Err(Stop::Malformed) => Ok(None),
        Err(Stop::Thrown(throw)) => Err(throw),
    }
}

/// Reads the header. A JPEG's application segments go to `segments`.
fn measure(source: &mut Source<'_>, format: Format, segments: Option<&mut Array>) -> Reading<Size> {
    match format {
        Format::Gif => raster::gif(source),
        Format::Jpeg => jpeg::frame(source, segments),
        Format::Png => raster::png(source),
        Format::Flash => raster::flash(source),
        Format::CompressedFlash => raster::compressed_flash(source),
        Format::Photoshop => Ok(Size::new(source.big(18, 4)?, source.big(14, 4)?)),
        Format::Bmp => raster::bmp(source),
        Format::LittleEndianTiff => raster::tiff(source, Source::little),
        Format::BigEndianTiff => raster::tiff(source, Source::big),
        Format::Codestream => jpeg::codestream(source, 0),
        Format::Jpeg2000 => boxes::jpeg_2000(source),
        Format::Iff => raster::iff(source),
        Format::Wbmp => raster::wbmp(source),
        Format::Xbm => textual::xbm(source),
        Format::Icon => raster::icon(source),
        Format::Webp => raster::webp(source),
        Format::Avif | Format::Heif => Ok(optional(boxes::primary_image(source))?.unwrap_or_default()),
        Format::Svg => textual::svg(source),
    }
}
