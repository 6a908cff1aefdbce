//! Keys for how English words sound.

use howdah_ext_api::linked::{Context, Result, Str, StrBuf};

use crate::byte_set::span;

howdah_ext_api::declarations!("phonetic");

/// Each letter's digit. A letter that has none, `.`, parts two equal digits.
const SOUNDEX_DIGITS: &[u8; 26] = b".123.12..22455.12623.1.2.2";
const SOUNDEX_LEN: usize = 4;

impl Functions for Natives {
    fn soundex(_: &mut Context, string: &Str) -> Result<Str> {
        let digit = |letter: u8| SOUNDEX_DIGITS[usize::from(letter - b'A')];
        let mut letters = string.iter().map(u8::to_ascii_uppercase).filter(u8::is_ascii_uppercase);
        let mut key = StrBuf::new();
        if let Some(first) = letters.next() {
            key.push(first);
            let mut previous = digit(first);
            for digit in letters.map(digit) {
                if std::mem::replace(&mut previous, digit) != digit && digit != b'.' {
                    key.push(digit);
                }
            }
        }
        key.fill(b'0', SOUNDEX_LEN);
        key.truncate(SOUNDEX_LEN);
        Ok(key.finish())
    }

    fn metaphone(cx: &mut Context, string: &Str, max_phonemes: i64) -> Result<Str> {
        let limit =
            usize::try_from(max_phonemes).map_err(|_| cx.argument_error(2, "must be greater than or equal to 0"))?;
        let word = string[..span(string, |byte| byte != 0)].to_ascii_uppercase();
        let mut at = span(&word, |byte| !byte.is_ascii_alphabetic());
        let (sound, len) = opening_sound(&word[at..]);
        let mut key = StrBuf::new();
        key.extend(sound);
        at += len;
        while at < word.len() && (limit == 0 || key.len() < limit) {
            let (sound, len) = sound_of(&word[..at], &word[at..]);
            key.extend(sound);
            at += len;
        }
        Ok(key.finish())
    }
}

fn is_vowel(letter: Option<&u8>) -> bool {
    letter.is_some_and(|letter| b"AEIOU".contains(letter))
}

/// The sound of letters that are special at the start of a word, and how many they are.
fn opening_sound(word: &[u8]) -> (&[u8], usize) {
    match word {
        [b'A', b'E', ..] | [b'G' | b'K' | b'P', b'N', ..] | [b'W', b'R', ..] => (&word[1..2], 2),
        [b'W', next, ..] if *next == b'H' || is_vowel(Some(next)) => (b"W", 2),
        [b'X', ..] => (b"S", 1),
        _ if is_vowel(word.first()) => (&word[..1], 1),
        _ => (b"", 0),
    }
}

/// The sound at the start of `rest`, and how many letters make it.
fn sound_of<'a>(before: &[u8], rest: &'a [u8]) -> (&'a [u8], usize) {
    let is_letter = |at: usize| rest.get(at).is_some_and(u8::is_ascii_alphabetic);
    match (before, rest) {
        ([.., last], [letter, ..]) if last == letter && *letter != b'C' => (b"", 1),
        ([.., b'M'], [b'B', ..]) | ([.., b'C'], [b'K', ..]) | (_, [b'T', b'C', b'H', ..]) => (b"", 1),
        (_, [b'C', b'I', b'A', ..] | [b'C' | b'S', b'H', ..]) => (b"X", 2),
        ([.., b'S'], [b'C', b'E' | b'I' | b'Y', ..]) => (b"", 2),
        (_, [b'C', b'E' | b'I' | b'Y', ..]) => (b"S", 2),
        (_, [b'D', b'G', b'E' | b'I' | b'Y', ..]) => (b"J", 2),
        (_, [b'D', ..]) => (b"T", 1),
        ([.., b'B' | b'D' | b'H', _, _] | [.., b'H', _, _, _], [b'G', b'H', ..]) => (b"", 1),
        (_, [b'G', b'H', ..]) => (b"F", 2),
        (_, [b'G', b'N', after @ ..]) if !is_letter(2) || after.starts_with(b"ED") => (b"", 1),
        (_, [b'G', b'E' | b'I' | b'Y', ..]) => (b"J", 1),
        (_, [b'C' | b'G' | b'Q', ..]) => (b"K", 1),
        ([.., b'C' | b'G' | b'P' | b'S' | b'T'], [b'H', ..]) => (b"", 1),
        (_, [b'H' | b'W' | b'Y', ..]) if is_vowel(rest.get(1)) => (&rest[..1], 1),
        (_, [b'P', b'H', ..] | [b'V', ..]) => (b"F", 1),
        (_, [b'S' | b'T', b'I', b'A' | b'O', ..]) => (b"X", 1),

        (_, [b'T', b'H', ..]) => (b"0", 2),
        (_, [b'X', ..]) => (b"KS", 1),
        (_, [b'Z', ..]) => (b"S", 1),
        (_, [letter, ..]) if b"BFJKLMNPRST".contains(letter) => (&rest[..1], 1),
        _ => (b"", 1),
    }
}
