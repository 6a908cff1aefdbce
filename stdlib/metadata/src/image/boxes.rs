//! The formats that are nested boxes, after ISO's base media format: JPEG 2000, AVIF and HEIF.

use std::ops::Range;

use howdah_ext_api::linked::*;

use super::source::{Reading, Source, Stop, require};
use super::{Format, Size, jpeg, optional};

const WHOLE_FILE: Range<u64> = 0..1 << 62;
/// The version and flags that some boxes start with.
const VERSION_BYTES: u64 = 4;

/// Takes the first box off a range, and gives its type and where its contents are.
fn next_box(source: &mut Source<'_>, rest: &mut Range<u64>) -> Reading<([u8; 4], Range<u64>)> {
    let start = rest.start;
    require(start < rest.end)?;
    let kind = source.big(start + 4, 4)?.to_be_bytes();
    let (header, length) = match source.big(start, 4)? {
        0 => (8, rest.end - start),
        1 => (16, u64::from(source.big(start + 8, 4)?) << 32 | u64::from(source.big(start + 12, 4)?)),
        length => (8, length.into()),
    };
    require((header..=rest.end - start).contains(&length))?;
    rest.start += length;
    Ok((kind, start + header..rest.start))
}

fn find(source: &mut Source<'_>, mut within: Range<u64>, wanted: &[u8; 4]) -> Reading<Range<u64>> {
    loop {
        let (kind, contents) = next_box(source, &mut within)?;
        if kind == *wanted {
            return Ok(contents);
        }
    }
}

pub fn jpeg_2000(source: &mut Source<'_>) -> Reading<Size> {
    let size = find(source, WHOLE_FILE, b"jp2c").and_then(|contents| jpeg::codestream(source, contents.start));
    optional(size)?.ok_or_else(|| source.give_up(Level::WARNING, "JP2 file has no codestreams at root level"))
}

/// The format that the file's first box names.
pub fn brand(source: &mut Source<'_>) -> Reading<Format> {
    let (kind, contents) = next_box(source, &mut { WHOLE_FILE })?;
    require(kind == *b"ftyp")?;
    let (brands, _) = source.up_to(contents.start, (contents.end - contents.start).min(256) as usize)?.as_chunks();
    match brands {
        _ if brands.iter().any(|brand| matches!(brand, b"avif" | b"avis")) => Ok(Format::Avif),
        [major, ..] if [b"mif1", b"heic", b"heix"].contains(&major) => Ok(Format::Heif),
        _ => Err(Stop::Malformed),
    }
}

/// An item's id, which is longer in every version of a box but the first.
fn item_id(source: &mut Source<'_>, contents: &Range<u64>, offset: &mut u64) -> Reading<u32> {
    let length = if source.byte(contents.start)? == 0 { 2 } else { 4 };
    *offset += length;
    source.big(*offset - length, length as usize)
}

/// The positions, counted from 1, of the properties that an association box gives an item.
fn properties_of(source: &mut Source<'_>, associations: &Range<u64>, item: u32) -> Reading<Vec<u32>> {
    let width = 1 + usize::from(source.byte(associations.start + 3)? & 1);
    let mut offset = associations.start + VERSION_BYTES + 4;
    while offset < associations.end {
        let (id, count) = (item_id(source, associations, &mut offset)?, u64::from(source.byte(offset)?));
        if id == item {
            let position_mask = (1 << (8 * width - 1)) - 1;
            let position = |index| Ok(source.big(offset + 1 + index * width as u64, width)? & position_mask);
            return (0..count).map(position).collect();
        }
        offset += 1 + count * width as u64;
    }
    Err(Stop::Malformed)
}

pub fn primary_image(source: &mut Source<'_>) -> Reading<Size> {
    const ALPHA: &[u8] = b"urn:mpeg:mpegB:cicp:systems:auxiliary:alpha";
    let meta = find(source, WHOLE_FILE, b"meta").map(|meta| meta.start + VERSION_BYTES..meta.end)?;
    let primary = find(source, meta.clone(), b"pitm")?;
    let primary = item_id(source, &primary, &mut (primary.start + VERSION_BYTES))?;
    let properties = find(source, meta, b"iprp")?;
    let associations = find(source, properties.clone(), b"ipma")?;
    let own = properties_of(source, &associations, primary)?;
    let (mut rest, mut size, mut has_alpha) = (find(source, properties, b"ipco")?, Size::default(), false);
    for position in 1.. {
        let Some((kind, Range { start, .. })) = optional(next_box(source, &mut rest))? else { break };
        let fields = start + VERSION_BYTES;
        match (&kind, own.contains(&position)) {
            (b"ispe", true) => (size.width, size.height) = (source.big(fields, 4)?, source.big(fields + 4, 4)?),
            (b"pixi", true) => (size.channels, size.bits) = (source.big(fields, 1)?, source.big(fields + 1, 1)?),
            // A grid has no coding of its own, so that of its tiles counts.
            (b"av1C", _) if size.bits == 0 => {
                let flags = source.big(start + 2, 1)?;
                size.bits = 8 + 2 * (flags & 0x60).count_ones();
                size.channels = if flags & 0x10 == 0 { 3 } else { 1 };
            }
            (b"auxC", _) => has_alpha |= source.up_to(fields, ALPHA.len())? == ALPHA,
            _ => {}
        }
    }
    size.channels += u32::from(has_alpha);
    Ok(size)
}
