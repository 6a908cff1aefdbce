//! `mb_convert_kana`: between the half-width and full-width forms of Japanese text.

use howdah_ext_api::linked::{Context, Result, Str, cat};

use crate::encoding::Encoding;
use crate::settings;

howdah_ext_api::declarations!("kana");

/// The full-width form of each half-width kana and mark, from [`FIRST_HALF_WIDTH`] on.
const FULL_WIDTH: &str = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜";
const FIRST_HALF_WIDTH: u32 = 0xff61;
const VOICED_MARK: u32 = 0xff9e;
const SEMI_VOICED_MARK: u32 = 0xff9f;

/// From ASCII to its full-width form.
const WIDENING: u32 = 0xfee0;
/// From hiragana to katakana.
const TO_KATAKANA: u32 = 0x60;

/// The symbols that `A` and `a` leave alone, with what `M` makes of each and what `m` takes for it.
const SYMBOLS: [(char, char, &str); 4] =
    [('"', '”', "“”"), ('\'', '’', "‘’"), ('\\', '￥', "￥＼"), ('~', '￣', "￣‾")];

/// The pairs of flags that contradict each other. `A` and `a` stand for `RN` and `rn` too.
const CONFLICTS: [&str; 13] = ["Aa", "Rr", "Nn", "Ss", "Kk", "Hh", "Mm", "Cc", "HK", "hc", "hC", "kC", "kc"];

/// A bit for each letter.
#[derive(Clone, Copy)]
struct Flags(u128);

impl Flags {
    fn has(self, flag: u8) -> bool {
        self.0 >> flag & 1 == 1
    }

    /// The error is what is wrong with the argument.
    fn parse(letters: &[u8]) -> std::result::Result<Self, Vec<u8>> {
        if let Some(&unknown) = letters.iter().find(|letter| !b"ARNSKHMCVarnskhmc".contains(letter)) {
            return Err(cat!("contains invalid flag: '", [unknown], "'"));
        }
        let spelled = |flag: u8| match flag {
            b'R' | b'N' if letters.contains(&b'A') => Some(b'A'),
            b'r' | b'n' if letters.contains(&b'a') => Some(b'a'),
            _ => letters.contains(&flag).then_some(flag),
        };
        let conflicts = CONFLICTS.into_iter().map(str::as_bytes);
        match conflicts.filter_map(|pair| spelled(pair[0]).zip(spelled(pair[1]))).next() {
            Some((first, second)) => Err(cat!("must not combine '", [first], "' and '", [second], "' flags")),
            None => Ok(Self(letters.iter().fold(0, |bits, letter| bits | 1 << letter))),
        }
    }

    /// Whether the flags, given as those for all, letters and digits, cover an ASCII character.
    fn covers(self, [all, letters, digits]: [u8; 3], point: u32) -> bool {
        let Ok(byte @ b'!'..=b'}') = u8::try_from(point) else { return false };
        self.has(all) && !b"\"'\\".contains(&byte)
            || self.has(letters) && byte.is_ascii_alphabetic()
            || self.has(digits) && byte.is_ascii_digit()
    }

    /// A half-width kana's full-width form, and whether the mark after it has been joined to it.
    fn widen(self, point: u32, next: Option<u32>) -> Option<(u32, bool)> {
        let index = point.checked_sub(FIRST_HALF_WIDTH).filter(|_| self.has(b'K') || self.has(b'H'))?;
        let kana = FULL_WIDTH.chars().nth(index as usize)?;
        let step = match (kana, next.filter(|_| self.has(b'V'))) {
            ('ウ', Some(VOICED_MARK)) if self.has(b'K') => u32::from('ヴ') - u32::from('ウ'),
            ('カ'..='チ' | 'ツ'..='ト' | 'ハ'..='ホ', Some(VOICED_MARK)) => 1,
            ('ハ'..='ホ', Some(SEMI_VOICED_MARK)) => 2,
            _ => 0,
        };
        let shift = if self.has(b'H') && ('ァ'..='ン').contains(&kana) { TO_KATAKANA } else { 0 };
        Some((u32::from(kana) + step - shift, step > 0))
    }

    /// A full-width kana's half-width form, and its mark if it has one.
    fn narrow(self, point: u32) -> Option<(u32, Option<u32>)> {
        let katakana = match point {
            0x3041..=0x3093 if self.has(b'h') => point + TO_KATAKANA,
            0x30a1..=0x30f4 if self.has(b'k') => point,
            0x3001 | 0x3002 | 0x300c | 0x300d | 0x309b | 0x309c | 0x30fb | 0x30fc
                if self.has(b'h') || self.has(b'k') =>
            {
                point
            }
            _ => return None,
        };
        let half = |point: u32| {
            FULL_WIDTH.chars().position(|kana| point == kana.into()).map(|index| FIRST_HALF_WIDTH + index as u32)
        };
        let (plain, mark) = match char::from_u32(katakana)? {
            'ヮ' => ('ワ'.into(), None),
            'ヰ' => ('イ'.into(), None),
            'ヱ' => ('エ'.into(), None),
            'ヴ' => ('ウ'.into(), Some(VOICED_MARK)),
            _ if half(katakana).is_some() => (katakana, None),
            _ if half(katakana - 1).is_some() => (katakana - 1, Some(VOICED_MARK)),
            _ => (katakana - 2, Some(SEMI_VOICED_MARK)),
        };
        Some((half(plain)?, mark))
    }

    /// The conversions of one character to one.
    fn map(self, point: u32) -> u32 {
        let is_listed = |wide: &str| wide.chars().any(|character| point == character.into());
        match point {
            _ if self.covers(*b"ARN", point) => point + WIDENING,
            _ if self.covers(*b"arn", point.wrapping_sub(WIDENING)) => point - WIDENING,
            0x20 if self.has(b'S') => 0x3000,
            0x3000 if self.has(b's') => 0x20,
            0xa5 if self.has(b'M') => '￥'.into(),
            0x203e if self.has(b'M') => '￣'.into(),
            0x2212 if self.has(b'a') => '-'.into(),
            0x3041..=0x3093 | 0x309d | 0x309e if self.has(b'C') => point + TO_KATAKANA,
            0x30a1..=0x30f3 | 0x30fd | 0x30fe if self.has(b'c') => point - TO_KATAKANA,
            _ if self.has(b'M')
                && let Some(symbol) = SYMBOLS.iter().find(|symbol| point == symbol.0.into()) =>
            {
                symbol.1.into()
            }
            _ if self.has(b'm')
                && let Some(symbol) = SYMBOLS.iter().find(|symbol| is_listed(symbol.2)) =>
            {
                symbol.0.into()
            }
            _ => point,
        }
    }
}

impl Functions for Natives {
    fn mb_convert_kana(cx: &mut Context, string: &Str, mode: &Str, encoding: Option<&Str>) -> Result<Str> {
        let flags = Flags::parse(mode).map_err(|problem| cx.argument_error(2, problem))?;
        let encoding = Encoding::argument(cx, 3, encoding)?;
        let (mut points, mut out) = (encoding.points(string).into_iter().peekable(), Vec::with_capacity(string.len()));
        while let Some(point) = points.next() {
            if let Some((wide, is_joined)) = flags.widen(point, points.peek().copied()) {
                out.push(wide);
                points.next_if(|_| is_joined);
            } else {
                let (converted, mark) = flags.narrow(point).unwrap_or_else(|| (flags.map(point), None));
                out.extend([converted].into_iter().chain(mark));
            }
        }
        Ok(encoding.encode_points(&out, settings::substitute(cx)))
    }
}
