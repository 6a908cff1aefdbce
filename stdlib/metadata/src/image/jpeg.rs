//! JPEG's segments, and JPEG 2000's codestream.

use howdah_ext_api::linked::*;

use super::source::{Reading, Source, Stop, require};
use super::{Size, optional};

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;

/// Moves past the next marker, and gives it.
fn next_marker(source: &mut Source<'_>, offset: &mut u64) -> Reading<u8> {
    let start = *offset;
    while source.byte(*offset)? != 0xff {
        *offset += 1;
    }
    if *offset > start {
        source.cx.warn(cat!("Corrupt JPEG data: ", (*offset - start) as usize, " extraneous bytes before marker"))?;
    }
    loop {
        *offset += 1;
        if let marker @ ..=0xfe = source.byte(*offset)? {
            *offset += 1;
            return Ok(marker);
        }
    }
}

fn read_segments(source: &mut Source<'_>, size: &mut Option<Size>, mut segments: Option<&mut Array>) -> Reading<()> {
    let mut offset = 2;
    while size.is_none() || segments.is_some() {
        let marker = next_marker(source, &mut offset)?;
        require(!matches!(marker, START_OF_SCAN | END_OF_IMAGE))?;
        let length = source.big(offset, 2)? as usize;
        if matches!(marker, 0xc0..=0xcf) && !matches!(marker, 0xc4 | 0xc8 | 0xcc) && size.is_none() {
            let (bits, channels) = (source.big(offset + 2, 1)?, source.big(offset + 7, 1)?);
            *size = Some(Size { bits, channels, ..Size::new(source.big(offset + 5, 2)?, source.big(offset + 3, 2)?) });
        }
        require(length >= 2)?;
        if let (0xe0..=0xef, Some(segments)) = (marker, &mut segments) {
            let (name, contents) = (cat!("APP", i64::from(marker - 0xe0)), source.bytes(offset + 2, length - 2)?);
            if !segments.contains_key(&name[..]) {
                segments.set(&name[..], contents);
            }
        }
        offset += length as u64;
    }
    Ok(())
}

/// The first frame's size. The first application segment of each number goes to `segments`.
pub fn frame(source: &mut Source<'_>, segments: Option<&mut Array>) -> Reading<Size> {
    let mut size = None;
    optional(read_segments(source, &mut size, segments))?;
    size.ok_or(Stop::Malformed)
}

pub fn codestream(source: &mut Source<'_>, start: u64) -> Reading<Size> {
    const SIZE_MARKER: u8 = 0x51;
    if source.up_to(start + 3, 1)? != [SIZE_MARKER] {
        let problem = "JPEG2000 codestream corrupt(Expected SIZ marker not found after SOC)";
        return Err(source.give_up(Level::WARNING, problem));
    }
    let (width, height, channels) = (source.big(start + 8, 4)?, source.big(start + 12, 4)?, source.big(start + 40, 2)?);
    require(channels <= 256)?;
    let depths = source.up_to(start + 42, 3 * channels as usize)?.iter().step_by(3);
    let bits = depths.map(|&depth| u32::from(depth) + 1).max().unwrap_or(0);
    Ok(Size { bits, channels, ..Size::new(width, height) })
}
