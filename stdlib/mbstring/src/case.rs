//! Unicode's case mappings.

use std::sync::OnceLock;

use howdah_ext_api::linked::{Context, Result, Str, StrBuf};
use unicode_general_category::{GeneralCategory, get_general_category};

use crate::encoding::{Encoding, known};
use crate::text::{Text, first_point, skip};

howdah_ext_api::declarations!("case");

const TURKISH: &Encoding = known("ISO-8859-9");

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Upper,
    Lower,
    Title,
    Fold,
}

#[derive(Clone, Copy, PartialEq)]
enum Mapping {
    /// One character may become several, and its neighbours may matter.
    Full,
    Simple,
}

impl Functions for Natives {
    fn mb_convert_case(cx: &mut Context, string: &Str, mode: i64, encoding: Option<&Str>) -> Result<Str> {
        let encoding = Encoding::argument(cx, 3, encoding)?;
        let mapping = match mode {
            0..4 => Mapping::Full,
            4..8 => Mapping::Simple,
            _ => return Err(cx.argument_error(2, "must be one of the MB_CASE_* constants")),
        };
        let case = [Case::Upper, Case::Lower, Case::Title, Case::Fold][mode as usize % 4];
        Ok(convert_string(cx, string, encoding, case, mapping))
    }

    fn mb_strtoupper(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<Str> {
        let encoding = Encoding::argument(cx, 2, encoding)?;
        Ok(convert_string(cx, string, encoding, Case::Upper, Mapping::Full))
    }

    fn mb_strtolower(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<Str> {
        let encoding = Encoding::argument(cx, 2, encoding)?;
        Ok(convert_string(cx, string, encoding, Case::Lower, Mapping::Full))
    }

    fn mb_ucfirst(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<Str> {
        convert_first(cx, string, encoding, Case::Title)
    }

    fn mb_lcfirst(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<Str> {
        convert_first(cx, string, encoding, Case::Lower)
    }
}

fn convert_string(cx: &mut Context, string: &Str, encoding: &Encoding, case: Case, mapping: Mapping) -> Str {
    let text = convert_in(encoding, string, case, mapping);
    if encoding.is_utf8() && string.as_utf8().is_some() { text.0 } else { encoding.encode(cx, text) }
}

#[inline]
fn convert_in(encoding: &Encoding, string: &Str, case: Case, mapping: Mapping) -> Text {
    let mut text = encoding.decode(string);
    if encoding == TURKISH && case != Case::Title {
        text = Text::of(&text.points().map(|point| turkish(point, case)).collect::<Vec<_>>());
    }
    convert(text, case, mapping)
}

/// In Turkish, a dot stays on or off an `i` whatever its case.
fn turkish(point: u32, case: Case) -> u32 {
    match (char::from_u32(point), case) {
        (Some('i'), Case::Upper) => 'İ'.into(),
        (Some('I'), Case::Lower | Case::Fold) => 'ı'.into(),
        (Some('İ'), Case::Lower | Case::Fold) => 'i'.into(),
        _ => point,
    }
}

fn convert_first(cx: &mut Context, string: &Str, encoding: Option<&Str>, case: Case) -> Result<Str> {
    let encoding = Encoding::argument(cx, 2, encoding)?;
    let text = encoding.decode(string);
    let (first, rest) = text.split_at(skip(&text, 1));
    let converted = convert(Text(first.into()), case, Mapping::Full);
    Ok(if *converted == *first { string.clone() } else { encoding.encode(cx, Text(Str::concat(&[&converted, rest]))) })
}

pub(crate) fn fold_simply(encoding: &Encoding, string: &Str) -> Text {
    convert_in(encoding, string, Case::Fold, Mapping::Simple)
}

/// For each two-byte character, the bytes that it becomes by either mapping and in any word; or else zeros.
fn two_byte_table(case: Case) -> &'static [[u8; 2]] {
    static TABLES: [OnceLock<Vec<[u8; 2]>>; 4] = [const { OnceLock::new() }; 4];
    let entry = |character: char| {
        let (simple, mut full, mut bytes) = (map_simply(character, case), String::new(), [0; 2]);
        map_fully(character, case, |mapped| full.push(mapped));
        if simple.len_utf8() == 2 && full.chars().eq([simple]) && (character, case) != ('Σ', Case::Lower) {
            simple.encode_utf8(&mut bytes);
        }
        bytes
    };
    TABLES[case as usize].get_or_init(|| ('\0'..'\u{800}').map(entry).collect())
}

/// Converts the characters beyond ASCII where they stand. Gives up at one that changes its length, or needs context.
fn convert_in_place(mut bytes: &mut [u8], case: Case, mapping: Mapping) -> Option<()> {
    let table = two_byte_table(case);
    loop {
        let len = match bytes {
            [..0x80, ..] => {
                let is_ascii = |word: &&[u8; 8]| u64::from_ne_bytes(**word) & 0x8080_8080_8080_8080 == 0;
                (8 * bytes.as_chunks().0.iter().take_while(is_ascii).count()).max(1)
            }
            [lead @ ..0xe0, tail, ..] => {
                let mapped = table[usize::from(*lead & 0x1f) << 6 | usize::from(*tail & 0x3f)];
                [*lead, *tail] = Some(mapped).filter(|mapped| mapped[0] != 0)?;
                2
            }
            // From U+3000 to U+9FFF, and in the Hangul syllables, nothing has a case.
            [0xe3..=0xe9 | 0xeb..=0xed, _, _, ..] => 3,
            [] => return Some(()),
            _ => {
                let (point, len) = first_point(bytes)?;
                let (character, mut count) = (char::from_u32(point)?, 0);
                let mut mapped = map_simply(character, case);
                if mapping == Mapping::Full {
                    map_fully(character, case, |part| (mapped, count) = (part, count + 1));
                }
                (count <= 1 && mapped.len_utf8() == len).then(|| mapped.encode_utf8(bytes).len())?
            }
        };
        bytes = &mut bytes[len..];
    }
}

fn convert(text: Text, case: Case, mapping: Mapping) -> Text {
    if case != Case::Title {
        let mut copy = text.0.clone();
        match case {
            Case::Upper => copy.make_mut().make_ascii_uppercase(),
            _ => copy = copy.to_lower(),
        }
        if copy.is_ascii() || convert_in_place(copy.make_mut(), case, mapping).is_some() {
            return Text(copy);
        }
    }
    let (mut out, mut is_within_word) = (StrBuf::with_capacity(text.len()), false);
    for chunk in text.utf8_chunks() {
        is_within_word = convert_run(&mut out, chunk.valid(), case, mapping, is_within_word);
        out.extend(chunk.invalid());
    }
    Text(out.finish())
}

/// Says whether the run ends within a word.
fn convert_run(out: &mut StrBuf, run: &str, case: Case, mapping: Mapping, mut is_within_word: bool) -> bool {
    for (at, character) in run.char_indices() {
        let wanted = if case == Case::Title && is_within_word { Case::Lower } else { case };
        match (character, wanted, mapping) {
            ('\0'..='\x7f', Case::Upper | Case::Title, _) => out.push(character.to_ascii_uppercase() as u8),
            ('\0'..='\x7f', ..) => out.push(character.to_ascii_lowercase() as u8),
            ('Σ', Case::Lower, Mapping::Full) if ends_word(&run[..at], &run[at + 'Σ'.len_utf8()..]) => {
                out.push_char('ς')
            }
            (_, _, Mapping::Full) => map_fully(character, wanted, |mapped| out.push_char(mapped)),
            (_, _, Mapping::Simple) => out.push_char(map_simply(character, wanted)),
        }
        if case == Case::Title && !is_case_ignorable(character) {
            is_within_word = is_cased(character);
        }
    }
    is_within_word
}

fn title_case(character: char) -> impl Iterator<Item = char> {
    let codes = unicode_case_mapping::to_titlecase(character);
    let mapped = codes.into_iter().filter(|&code| code != 0).filter_map(char::from_u32);
    let is_newer = unicode_case_mapping::to_uppercase(character)[0] == 0;
    mapped.chain((codes[0] == 0).then(|| character.to_uppercase().next().filter(|_| is_newer).unwrap_or(character)))
}

/// The tables of folding and title case are a version of Unicode behind Rust's own, whose newer letters are regular.
fn folded(character: char) -> Option<char> {
    match unicode_case_mapping::case_folded(character) {
        Some(code) => char::from_u32(code.get()),
        None => character.to_lowercase().next().filter(|_| unicode_case_mapping::to_lowercase(character)[0] == 0),
    }
}

fn map_fully(character: char, case: Case, mut write: impl FnMut(char)) {
    match case {
        Case::Upper => character.to_uppercase().for_each(write),
        Case::Lower => character.to_lowercase().for_each(write),
        Case::Title => title_case(character).for_each(write),
        Case::Fold => {
            // The characters that fold to several are those that become several in some case.
            let expanded = || character.to_lowercase().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
            if expanded().count() > 1 { expanded().for_each(write) } else { write(map_simply(character, case)) }
        }
    }
}

fn map_simply(character: char, case: Case) -> char {
    fn only(mut characters: impl Iterator<Item = char>) -> Option<char> {
        characters.next().filter(|_| characters.next().is_none())
    }
    let mapped = match case {
        Case::Upper => only(character.to_uppercase()).or_else(|| only(title_case(character))),
        Case::Lower => character.to_lowercase().next(),
        Case::Title => only(title_case(character)),
        Case::Fold => folded(character),
    };
    mapped.unwrap_or(character)
}

/// Whether a letter between two texts is the last of a word that has others.
fn ends_word(before: &str, after: &str) -> bool {
    let matters = |character: &char| !is_case_ignorable(*character);
    before.chars().rfind(matters).is_some_and(is_cased) && !after.chars().find(matters).is_some_and(is_cased)
}

fn is_cased(character: char) -> bool {
    character.is_lowercase()
        || character.is_uppercase()
        || get_general_category(character) == GeneralCategory::TitlecaseLetter
}

fn is_case_ignorable(character: char) -> bool {
    use GeneralCategory::{EnclosingMark, Format, ModifierLetter, ModifierSymbol, NonspacingMark, OtherPunctuation};
    const WITHIN_WORDS: &str =
        "'.:\u{b7}\u{387}\u{55f}\u{5f4}\u{2024}\u{2027}\u{fe13}\u{fe52}\u{fe55}\u{ff07}\u{ff0e}\u{ff1a}";
    match get_general_category(character) {
        NonspacingMark | EnclosingMark | Format | ModifierLetter | ModifierSymbol => true,
        OtherPunctuation => WITHIN_WORDS.contains(character),
        _ => matches!(character, '\u{2018}' | '\u{2019}'),
    }
}
