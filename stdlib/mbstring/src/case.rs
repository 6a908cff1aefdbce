//! Unicode's case mappings.

use howdah_ext_api::linked::{Context, Result, Str, StrBuf};
use unicode_general_category::{GeneralCategory, get_general_category};

use crate::encoding::Encoding;
use crate::text::{INVALID, Text, skip};

howdah_ext_api::declarations!("case");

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
    let mut text = encoding.decode(string);
    if encoding.name == "ISO-8859-9" && case != Case::Title {
        text = text.characters().map(|character| character.map(|character| turkish(character, case))).collect();
    }
    encoding.encode(cx, convert(text, case, mapping))
}

/// In Turkish, a dot stays on or off an `i` whatever its case.
fn turkish(character: char, case: Case) -> char {
    match (character, case) {
        ('i', Case::Upper) => 'İ',
        ('I', Case::Lower | Case::Fold) => 'ı',
        ('İ', Case::Lower | Case::Fold) => 'i',
        _ => character,
    }
}

fn convert_first(cx: &mut Context, string: &Str, encoding: Option<&Str>, case: Case) -> Result<Str> {
    let encoding = Encoding::argument(cx, 2, encoding)?;
    let text = encoding.decode(string);
    let (first, rest) = text.split_at(skip(&text, 1));
    let converted = convert(Text(first.into()), case, Mapping::Full);
    Ok(if *converted == *first { string.clone() } else { encoding.encode(cx, Text(Str::concat(&[&converted, rest]))) })
}

pub(crate) fn fold_simply(text: Text) -> Text {
    convert(text, Case::Fold, Mapping::Simple)
}

fn convert(mut text: Text, case: Case, mapping: Mapping) -> Text {
    if case != Case::Title && text.is_ascii() {
        match case {
            Case::Upper => text.0.make_mut().make_ascii_uppercase(),
            _ => text.0 = text.0.to_lower(),
        }
        return text;
    }
    let mut out = StrBuf::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        convert_run(&mut out, chunk.valid(), case, mapping);
        out.fill(INVALID, chunk.invalid().len());
    }
    Text(out.finish())
}

fn convert_run(out: &mut StrBuf, run: &str, case: Case, mapping: Mapping) {
    let mut is_within_word = false;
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
}

fn title_case(character: char) -> impl Iterator<Item = char> {
    let codes = unicode_case_mapping::to_titlecase(character);
    let mapped = codes.into_iter().filter(|&code| code != 0).filter_map(char::from_u32);
    mapped.chain((codes[0] == 0).then_some(character))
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
        Case::Fold => unicode_case_mapping::case_folded(character).and_then(|code| char::from_u32(code.get())),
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
