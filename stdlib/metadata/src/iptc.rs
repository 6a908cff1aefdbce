//! IPTC tags: reading a block of them, and putting one into a JPEG.

use howdah_ext_api::linked::*;
use howdah_stdlib_files::location::path_argument;

howdah_ext_api::declarations!("iptc");

const TAG_MARKER: u8 = 0x1c;
const APP13: u8 = 0xed;
const PHOTOSHOP_RESOURCE: &[u8] = b"Photoshop 3.0\08BIM\x04\x04\0\0\0\0";

/// The first tag's key and value, and what follows it.
fn split_tag(block: &[u8]) -> Option<(String, &[u8], &[u8])> {
    let (record, dataset, length, rest) = match *block {
        [TAG_MARKER, record, dataset, 0x80..=0xff, _, a, b, c, d, ref rest @ ..] if !rest.is_empty() => {
            (record, dataset, u32::from_be_bytes([a, b, c, d]), rest)
        }
        [TAG_MARKER, record, dataset, high @ 0..0x80, low, ref rest @ ..] => {
            (record, dataset, u16::from_be_bytes([high, low]).into(), rest)
        }
        _ => return None,
    };
    let (value, rest) = rest.split_at_checked(length as usize)?;
    Some((format!("{record}#{dataset:03}"), value, rest))
}

fn segment_of(tags: &[u8]) -> Vec<u8> {
    let length = tags.len().next_multiple_of(2);
    let [outer, inner] = [length + PHOTOSHOP_RESOURCE.len() + 4, length].map(|length| (length as u16).to_be_bytes());
    cat!([0xff, APP13], outer, PHOTOSHOP_RESOURCE, inner, tags, &[0][..length - tags.len()])
}

/// A JPEG with the tags after its first JFIF or Exif segment, and without those that it had.
fn embed(image: &[u8], tags: &[u8]) -> Option<Vec<u8>> {
    let mut rest = image.strip_prefix(b"\xff\xd8")?;
    let (mut result, mut pending) = (image[..2].to_vec(), Some(tags));
    while let Some(start) = rest.windows(2).position(|pair| pair[0] == 0xff && pair[1] != 0xff) {
        let (marker, body) = (rest[start + 1], &rest[start + 2..]);
        let length = body.first_chunk().map_or(0, |&length| usize::from(u16::from_be_bytes(length)));
        let (segment, following) = rest.split_at(rest.len().min(start + 2 + length.max(2)));
        match marker {
            0xd9 => return Some(cat!(result, &rest[..=start])),
            0xda => break,
            APP13 => return Some(cat!(result, &rest[..start], following)),
            _ => result.extend(segment),
        }
        if let Some(tags) = pending.take_if(|_| matches!(marker, 0xe0 | 0xe1)) {
            result.extend(segment_of(tags));
        }
        rest = following;
    }
    Some(cat!(result, rest))
}

impl Functions for Natives {
    fn iptcparse(_: &mut Context, block: &Str) -> Result<Option<Array>> {
        let start = block.windows(2).position(|pair| matches!(pair, [TAG_MARKER, 1 | 2])).unwrap_or(block.len());
        let (mut rest, mut tags) = (&block[start..], Array::new());
        while let Some((key, value, following)) = split_tag(rest) {
            let slot = tags.entry(key.as_str());
            let mut values = slot.take().into_array().unwrap_or_default();
            values.push(value);
            (*slot, rest) = (values.into(), following);
        }
        Ok(Some(tags).filter(|tags| !tags.is_empty()))
    }

    fn iptcembed(cx: &mut Context, tags: &Str, filename: &Str, spool: i64) -> Result<Value> {
        let Some(path) = path_argument(cx, 2, filename)? else { return Ok(Value::FALSE) };
        cx.reserve(path.metadata().map_or(0, |file| file.len() as usize), 1)?;
        let Ok(image) = std::fs::read(path) else {
            return cx.warn(cat!("Unable to open ", filename)).map(|()| Value::FALSE);
        };
        let Some(result) = embed(&image, tags) else { return Ok(Value::FALSE) };
        if spool > 0 {
            cx.echo(&result)?;
        }
        Ok(if spool < 2 { result[..].into() } else { Value::TRUE })
    }
}
