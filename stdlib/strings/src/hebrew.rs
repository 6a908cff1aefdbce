//! `hebrev`: ISO 8859-8 text from its logical order to the order in which it is seen.

use howdah_ext_api::linked::{Context, Result, Str, StrBuf};

howdah_ext_api::declarations!("hebrew");

fn is_hebrew(byte: u8) -> bool {
    (224..=250).contains(&byte)
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn is_neutral(byte: u8) -> bool {
    is_blank(byte) || byte.is_ascii_punctuation()
}

fn mirrored(byte: u8) -> u8 {
    const PAIRS: &[u8] = br"()[]<>\/{}";
    PAIRS.iter().position(|&known| known == byte).map_or(byte, |index| PAIRS[index ^ 1])
}

/// The text from its end to its start, in which each run of other letters still reads forwards.
fn reversed(text: &[u8]) -> Vec<u8> {
    let (mut result, mut is_in_hebrew) = (Vec::with_capacity(text.len()), is_hebrew(text[0]));
    while result.len() < text.len() {
        let rest = &text[result.len()..];
        let is_first = usize::from(result.is_empty());
        let run =
            |goes_on: fn(u8) -> bool| is_first + rest[is_first..].iter().take_while(|&&byte| goes_on(byte)).count();
        if is_in_hebrew {
            let length = run(|byte| is_hebrew(byte) || is_neutral(byte) || byte == b'\n');
            result.extend(rest[..length].iter().copied().map(mirrored));
        } else {
            let length = run(|byte| !is_hebrew(byte) && byte != b'\n');
            let trailing = rest[1..length].iter().rev().take_while(|&&byte| is_neutral(byte) && !b"/-".contains(&byte));
            result.extend(rest[..length - trailing.count()].iter().rev());
        }
        is_in_hebrew = !is_in_hebrew;
    }
    result.reverse();
    result
}

/// Where the last line of a reversed text starts.
fn line_start(text: &[u8], width: i64) -> usize {
    let last = text.len() - 1;
    let earliest = if width == 0 { 0 } else { last.saturating_sub(width.max(0) as usize) };
    let start = text[earliest..last].iter().rposition(|&byte| is_break(byte)).map_or(earliest, |found| {
        text[..earliest + found].iter().rposition(|&byte| !is_break(byte)).map_or(0, |before| before + 1)
    });
    let is_full = (last - start) as i64 == width;
    let word_break = text[start..last].iter().position(|&byte| is_blank(byte) || is_break(byte)).filter(|_| is_full);
    start + word_break.unwrap_or(0)
}

impl Functions for Natives {
    fn hebrev(_: &mut Context, string: &Str, width: i64) -> Result<Str> {
        let mut text = if string.is_empty() { Vec::new() } else { reversed(string) };
        let mut result = StrBuf::with_capacity(text.len());
        while !text.is_empty() {
            let start = line_start(&text, width);
            if is_blank(text[start]) {
                text[start] = b'\n';
            }
            let breaks = text[start..].iter().take_while(|&&byte| is_break(byte)).count();
            text[start..].rotate_left(breaks);
            result.extend(text.drain(start..).as_slice());
        }
        Ok(result.finish())
    }
}
