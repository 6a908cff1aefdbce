//! What a pattern is compiled with: its encoding, its flags and its syntax.

use howdah_ext_api::linked::{Context, Result, Str, cat};
use onig::{RegexOptions, Syntax};
use onig_sys::OnigEncoding;

use crate::encoding::{Encoding, UTF8};
use crate::settings;

/// An encoding that Oniguruma has.
#[derive(Clone, Copy)]
pub(super) struct Charset {
    pub(super) name: &'static str,
    pub(super) native: OnigEncoding,
    /// What validates patterns and subjects.
    pub(super) encoding: &'static Encoding,
}

impl Charset {
    pub(super) fn of(encoding: &'static Encoding) -> Option<Self> {
        macro_rules! charsets {
            ($($($known:literal)|+ => $name:expr, $native:ident;)*) => {
                match encoding.name {
                    $($($known)|+ => ($name, &raw mut onig_sys::$native),)*
                    _ => return None,
                }
            };
        }
        let own = encoding.name;
        let (name, native) = charsets! {
            "UTF-8" => own, OnigEncodingUTF8;
            "ASCII" => own, OnigEncodingASCII;
            "UTF-16" | "UTF-16BE" => "UTF-16", OnigEncodingUTF16_BE;
            "UTF-16LE" => own, OnigEncodingUTF16_LE;
            "UCS-4" | "UTF-32" | "UTF-32BE" => "UCS-4", OnigEncodingUTF32_BE;
            "UCS-4LE" | "UTF-32LE" => "UCS-4LE", OnigEncodingUTF32_LE;
            "EUC-JP" | "eucJP-win" => "EUC-JP", OnigEncodingEUC_JP;
            "SJIS" | "CP932" | "SJIS-win" => "SJIS", OnigEncodingSJIS;
            "BIG-5" => "BIG5", OnigEncodingBIG5;
            "EUC-CN" => own, OnigEncodingEUC_CN;
            "EUC-TW" => own, OnigEncodingEUC_TW;
            "EUC-KR" => own, OnigEncodingEUC_KR;
            "KOI8-R" => "KOI8R", OnigEncodingKOI8_R;
            "ISO-8859-1" => own, OnigEncodingISO_8859_1;
            "ISO-8859-2" => own, OnigEncodingISO_8859_2;
            "ISO-8859-3" => own, OnigEncodingISO_8859_3;
            "ISO-8859-4" => own, OnigEncodingISO_8859_4;
            "ISO-8859-5" => own, OnigEncodingISO_8859_5;
            "ISO-8859-6" => own, OnigEncodingISO_8859_6;
            "ISO-8859-7" => own, OnigEncodingISO_8859_7;
            "ISO-8859-8" => own, OnigEncodingISO_8859_8;
            "ISO-8859-9" => own, OnigEncodingISO_8859_9;
            "ISO-8859-10" => own, OnigEncodingISO_8859_10;
            "ISO-8859-13" => own, OnigEncodingISO_8859_13;
            "ISO-8859-14" => own, OnigEncodingISO_8859_14;
            "ISO-8859-15" => own, OnigEncodingISO_8859_15;
            "ISO-8859-16" => own, OnigEncodingISO_8859_16;
        };
        Some(Self { name, native, encoding })
    }

    pub(super) fn utf8() -> Self {
        Self { name: UTF8.name, native: &raw mut onig_sys::OnigEncodingUTF8, encoding: UTF8 }
    }

    /// What `mb_regex_encoding` chose, or else what the settings call the internal encoding.
    pub(super) fn current(cx: &mut Context) -> Self {
        let chosen = cx.request_state::<Defaults>().charset;
        chosen.or_else(|| Self::of(settings::configured_internal_encoding(cx))).unwrap_or_else(Self::utf8)
    }
}

/// What the script has chosen for the patterns to come.
#[derive(Default)]
pub(super) struct Defaults {
    pub(super) charset: Option<Charset>,
    pub(super) options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Options {
    pub(super) flags: RegexOptions,
    /// Its letter.
    syntax: u8,
}

const MULTILINE_AND_SINGLELINE: RegexOptions =
    RegexOptions::REGEX_OPTION_MULTILINE.union(RegexOptions::REGEX_OPTION_SINGLELINE);

/// In the order that they are spelled.
const FLAGS: [(u8, RegexOptions); 7] = [
    (b'i', RegexOptions::REGEX_OPTION_IGNORECASE),
    (b'x', RegexOptions::REGEX_OPTION_EXTEND),
    (b'p', MULTILINE_AND_SINGLELINE),
    (b'm', RegexOptions::REGEX_OPTION_MULTILINE),
    (b's', RegexOptions::REGEX_OPTION_SINGLELINE),
    (b'l', RegexOptions::REGEX_OPTION_FIND_LONGEST),
    (b'n', RegexOptions::REGEX_OPTION_FIND_NOT_EMPTY),
];

impl Default for Options {
    fn default() -> Self {
        Self { flags: MULTILINE_AND_SINGLELINE, syntax: b'r' }
    }
}

impl Options {
    /// Those that an argument spells, or else the defaults.
    pub(super) fn argument(cx: &mut Context, letters: Option<&Str>) -> Result<Self> {
        let Some(letters) = letters else { return Ok(cx.request_state::<Defaults>().options) };
        let mut options = Self { flags: RegexOptions::empty(), ..Self::default() };
        for &letter in letters.iter() {
            match FLAGS.iter().find(|flag| flag.0 == letter) {
                Some(&(_, flag)) => options.flags |= flag,
                None if b"jugcrzbd".contains(&letter) => options.syntax = letter,
                None => return Err(cx.error("ValueError", cat!("Option \"", [letter], "\" is not supported"))),
            }
        }
        Ok(options)
    }

    pub(super) fn with(self, flags: RegexOptions) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    pub(super) fn syntax(self) -> &'static Syntax {
        match self.syntax {
            b'j' => Syntax::java(),
            b'u' => Syntax::gnu_regex(),
            b'g' => Syntax::grep(),
            b'c' => Syntax::emacs(),
            b'z' => Syntax::perl_ng(),
            b'b' => Syntax::posix_basic(),
            b'd' => Syntax::posix_extended(),
            _ => Syntax::ruby(),
        }
    }

    pub(super) fn spelling(mut self) -> Str {
        let mut letters = Vec::new();
        for (letter, flag) in FLAGS {
            letters.extend(self.flags.contains(flag).then_some(letter).inspect(|_| self.flags.remove(flag)));
        }
        Str::concat(&[&letters, &[self.syntax]])
    }
}
