//! The binary formats whose headers are short or flat.

use howdah_deflate::{Coder, Flush, ZLIB};

use super::Size;
use super::source::{Reading, Source, Stop, require};

pub fn gif(source: &mut Source<'_>) -> Reading<Size> {
    let flags = source.byte(10)?;
    let bits = if flags & 0x80 == 0 { 0 } else { u32::from(flags & 7) + 1 };
    Ok(Size { bits, channels: 3, ..Size::new(source.little(6, 2)?, source.little(8, 2)?) })
}

pub fn png(source: &mut Source<'_>) -> Reading<Size> {
    Ok(Size { bits: source.big(24, 1)?, ..Size::new(source.big(16, 4)?, source.big(20, 4)?) })
}

pub fn bmp(source: &mut Source<'_>) -> Reading<Size> {
    source.bytes(14, 16)?;
    match source.little(14, 4)? {
        12 => Ok(Size { bits: source.little(25, 1)?, ..Size::new(source.little(18, 2)?, source.little(20, 2)?) }),
        13..=64 | 108 | 124 => {
            let height = source.little(22, 4)?.cast_signed().unsigned_abs();
            Ok(Size { bits: source.little(28, 2)?, ..Size::new(source.little(18, 4)?, height) })
        }
        _ => Err(Stop::Malformed),
    }
}

/// The most that a Flash file's frame takes.
const FRAME_BYTES: usize = 32;

/// A Flash frame: four numbers in twentieths of a pixel, after five bits that give their width.
fn flash_frame(bytes: &[u8]) -> Size {
    let field = |start: usize, width: usize| {
        (start..start + width).fold(0_u32, |number, bit| number << 1 | u32::from(bytes[bit / 8] >> (7 - bit % 8) & 1))
    };
    let width = field(0, 5) as usize;
    let [left, right, top, bottom] = [0, 1, 2, 3].map(|index| field(5 + index * width, width));
    Size::new(right.wrapping_sub(left) / 20, bottom.wrapping_sub(top) / 20)
}

pub fn flash(source: &mut Source<'_>) -> Reading<Size> {
    source.bytes(8, FRAME_BYTES).map(flash_frame)
}

pub fn compressed_flash(source: &mut Source<'_>) -> Reading<Size> {
    let (mut input, mut frame) = (source.up_to(8, 4096)?, Vec::new());
    Coder::inflater(ZLIB).ok_or(Stop::Malformed)?.run(&mut input, Flush::SYNC, &mut frame, FRAME_BYTES);
    frame.get(..FRAME_BYTES).map(flash_frame).ok_or(Stop::Malformed)
}

pub fn tiff<'a>(source: &mut Source<'a>, number: fn(&mut Source<'a>, u64, usize) -> Reading<u32>) -> Reading<Size> {
    let directory = u64::from(number(source, 4, 4)?);
    let mut size = Size::default();
    for index in 0..u64::from(number(source, directory, 2)?) {
        let entry = directory + 2 + 12 * index;
        let length = match number(source, entry + 2, 2)? {
            1 | 6 => 1,
            3 | 8 => 2,
            4 | 9 => 4,
            _ => continue,
        };
        match number(source, entry, 2)? {
            0x0100 | 0xa002 => size.width = number(source, entry + 8, length)?,
            0x0101 | 0xa003 => size.height = number(source, entry + 8, length)?,
            _ => {}
        }
    }
    require(size.width > 0 && size.height > 0).map(|()| size)
}

pub fn iff(source: &mut Source<'_>) -> Reading<Size> {
    require(matches!(source.bytes(8, 4)?, b"ILBM" | b"PBM "))?;
    let mut chunk = 12;
    while source.bytes(chunk, 4)? != b"BMHD" {
        chunk += 8 + u64::from(source.big(chunk + 4, 4)?).next_multiple_of(2);
    }
    let (width, height, bits) = (source.big(chunk + 8, 2)?, source.big(chunk + 10, 2)?, source.big(chunk + 16, 1)?);
    require([width, height].iter().all(|side| (1..32_767).contains(side)) && (1..=32).contains(&bits))?;
    Ok(Size { bits, ..Size::new(width, height) })
}

pub fn wbmp(source: &mut Source<'_>) -> Reading<Size> {
    /// The format has no signature, so only a plausible size tells it from other data.
    const LONGEST_SIDE: u32 = 2048;
    require(source.byte(0)? == 0)?;
    let mut offset = 0;
    let mut number = || -> Reading<u32> {
        let mut number = 0_u32;
        loop {
            offset += 1;
            let byte = source.byte(offset)?;
            number = number.saturating_mul(128) | u32::from(byte & 0x7f);
            if byte < 0x80 {
                return Ok(number);
            }
        }
    };
    let (_, width, height) = (number()?, number()?, number()?);
    require([width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side))).map(|()| Size::new(width, height))
}

/// The last of the icons that have the most colours.
pub fn icon(source: &mut Source<'_>) -> Reading<Size> {
    let count = source.little(4, 2)?;
    require((1..=1024).contains(&count))?;
    let mut size = Size::default();
    for index in 0..u64::from(count) {
        let &[width, height, _, _, _, _, low, high, _, _, _, _, _, _, _, _] = source.up_to(6 + 16 * index, 16)? else {
            break;
        };
        let (bits, side) = (u16::from_le_bytes([low, high]).into(), |side: u8| u32::from(side.wrapping_sub(1)) + 1);
        if bits >= size.bits {
            size = Size { bits, ..Size::new(side(width), side(height)) };
        }
    }
    Ok(size)
}

pub fn webp(source: &mut Source<'_>) -> Reading<Size> {
    const SIDE: u32 = 0x3fff;
    let (width, height) = match &source.bytes(12, 18)?[..4] {
        b"VP8 " => (source.little(26, 2)? & SIDE, source.little(28, 2)? & SIDE),
        b"VP8L" => source.little(21, 4).map(|sides| ((sides & SIDE) + 1, (sides >> 14 & SIDE) + 1))?,
        b"VP8X" => (source.little(24, 3)? + 1, source.little(27, 3)? + 1),
        _ => return Err(Stop::Malformed),
    };
    Ok(Size { bits: 8, ..Size::new(width, height) })
}
