//! The character sets that the HTML functions know. All of them agree with ASCII.

use std::sync::OnceLock;

use encoding_rs::Encoding;
use howdah_ext_api::linked::{Context, Result, Str, StrBuf, cat};

#[derive(Clone, Copy)]
pub(crate) enum Charset {
    Utf8,
    Latin1,
    SingleByte(&'static CodePage),
    /// One whose characters can be told apart, but not identified.
    EastAsian(EastAsian),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EastAsian {
    Big5,
    Big5Hkscs,
    Gb2312,
    ShiftJis,
    EucJp,
}

/// Set once the settings have been read and found to mean UTF-8.
#[derive(Default)]
struct DefaultsToUtf8(bool);

pub(crate) struct CodePage {
    names: &'static str,
    encoding: &'static Encoding,
    upper_half: OnceLock<Vec<Option<u32>>>,
}

const fn code_page(names: &'static str, encoding: &'static Encoding) -> CodePage {
    CodePage { names, encoding, upper_half: OnceLock::new() }
}

static CODE_PAGES: [CodePage; 7] = [
    code_page("ISO-8859-15 ISO8859-15", encoding_rs::ISO_8859_15),
    code_page("ISO-8859-5 ISO8859-5", encoding_rs::ISO_8859_5),
    code_page("Windows-1252 cp1252 1252", encoding_rs::WINDOWS_1252),
    code_page("Windows-1251 cp1251 win-1251", encoding_rs::WINDOWS_1251),
    code_page("KOI8-R koi8-ru koi8r", encoding_rs::KOI8_R),
    code_page("IBM866 cp866 866", encoding_rs::IBM866),
    code_page("MacRoman", encoding_rs::MACINTOSH),
];

const OTHERS: [(&str, Charset); 6] = [
    ("ISO-8859-1 ISO8859-1", Charset::Latin1),
    ("BIG5 950", Charset::EastAsian(EastAsian::Big5)),
    ("BIG5-HKSCS", Charset::EastAsian(EastAsian::Big5Hkscs)),
    ("GB2312 936", Charset::EastAsian(EastAsian::Gb2312)),
    ("Shift_JIS SJIS 932 SJIS-win CP932", Charset::EastAsian(EastAsian::ShiftJis)),
    ("EUC-JP EUCJP eucJP-win", Charset::EastAsian(EastAsian::EucJp)),
];

impl CodePage {
    fn upper_half(&self) -> &[Option<u32>] {
        self.upper_half.get_or_init(|| {
            // The web's tables fill the gaps in Windows code pages with control characters.
            let has_gaps = self.names.starts_with("Windows");
            let bytes: Vec<u8> = (0x80..=0xff).collect();
            let text = self.encoding.decode_without_bom_handling(&bytes).0;
            text.chars().map(|character| (!(has_gaps && character.is_control())).then_some(character.into())).collect()
        })
    }
}

impl Charset {
    /// The named set, or with no name the configured one.
    #[inline]
    pub(super) fn resolve(cx: &mut Context, name: Option<&Str>) -> Result<Self> {
        match name {
            Some(name) if name.eq_ignore_ascii_case(b"UTF-8") => Ok(Self::Utf8),
            Some(name) if !name.is_empty() => Self::named(cx, name),
            _ if cx.settings_state::<DefaultsToUtf8>().0 => Ok(Self::Utf8),
            _ => Self::configured(cx),
        }
    }

    fn configured(cx: &mut Context) -> Result<Self> {
        let setting = |name| cx.setting(name).filter(|value| !value.is_empty());
        let name = setting("internal_encoding").or_else(|| setting("default_charset"));
        let name = name.filter(|name| !name.eq_ignore_ascii_case(b"UTF-8"));
        cx.settings_state::<DefaultsToUtf8>().0 = name.is_none();
        name.map_or(Ok(Self::Utf8), |name| Self::named(cx, &name))
    }

    fn named(cx: &mut Context, name: &[u8]) -> Result<Self> {
        let mut known = CODE_PAGES.iter().map(|page| (page.names, Self::SingleByte(page))).chain(OTHERS);
        match known.find(|(names, _)| names.split(' ').any(|known| name.eq_ignore_ascii_case(known.as_bytes()))) {
            Some((_, charset)) => Ok(charset),
            None => cx.warn(cat!("Charset \"", name, "\" is not supported, assuming UTF-8")).map(|()| Self::Utf8),
        }
    }

    /// The length of the first character and, if it is valid, its code in this set. There must be a first byte.
    pub(crate) fn next(self, bytes: &[u8]) -> (Option<u32>, usize) {
        match self {
            Self::Utf8 if !bytes[0].is_ascii() => next_utf8(bytes),
            Self::EastAsian(set) if !bytes[0].is_ascii() => match set.measure(bytes) {
                Ok(len) => (Some(bytes[0].into()), len),
                Err(len) => (None, len),
            },
            _ => (Some(bytes[0].into()), 1),
        }
    }

    pub(super) fn to_unicode(self, code: u32) -> Option<u32> {
        match self {
            Self::SingleByte(page) if code >= 0x80 => page.upper_half()[code as usize - 0x80],
            Self::EastAsian(_) if code >= 0x7e => None,
            _ => Some(code),
        }
    }

    /// Writes a character, if the set has it.
    pub(super) fn write(self, out: &mut StrBuf, code: u32) -> Option<()> {
        let byte = match self {
            Self::Utf8 => return char::from_u32(code).map(|character| out.push_char(character)),
            Self::Latin1 => u8::try_from(code).ok()?,
            _ if code < 0x80 => code as u8,
            Self::SingleByte(page) => 0x80 + page.upper_half().iter().position(|&known| known == Some(code))? as u8,
            Self::EastAsian(_) => return None,
        };
        out.push(byte);
        Some(())
    }
}

/// An invalid sequence runs up to the next byte that could start a valid one.
fn next_utf8(bytes: &[u8]) -> (Option<u32>, usize) {
    let len = match bytes[0] {
        0xc2..0xe0 => 2,
        0xe0..0xf0 => 3,
        0xf0..0xf5 => 4,
        _ => return (None, 1),
    };
    match bytes.get(..len).map(str::from_utf8) {
        Some(Ok(text)) => (text.chars().next().map(u32::from), len),
        _ => {
            (None, 1 + bytes[1..].iter().take(len - 1).take_while(|byte| !matches!(byte, ..0x7f | 0xc2..0xf5)).count())
        }
    }
}

impl EastAsian {
    /// The length of a valid or an invalid sequence that starts outside ASCII.
    fn measure(self, bytes: &[u8]) -> std::result::Result<usize, usize> {
        match (self, bytes) {
            (Self::Big5 | Self::Big5Hkscs, [0x81..=0xfe, 0x40..=0x7e | 0xa1..=0xfe, ..])
            | (Self::ShiftJis, [0x81..=0x9f | 0xe0..=0xfc, 0x40..=0x7e | 0x80..=0xfc, ..])
            | (Self::Gb2312 | Self::EucJp, [0xa1..=0xfe, 0xa1..=0xfe, ..])
            | (Self::EucJp, [0x8e, 0xa1..=0xdf, ..]) => Ok(2),
            (Self::EucJp, [0x8f, 0xa1..=0xfe, 0xa1..=0xfe, ..]) => Ok(3),
            (Self::Big5, [0x80 | 0xff, ..])
            | (Self::ShiftJis, [0xa1..=0xdf, ..])
            | (Self::Gb2312 | Self::EucJp, [0x80..=0x8d | 0x90..=0x9f, ..]) => Ok(1),
            (Self::EucJp, [0x8f, 0xa0 | 0xff, 0xa0 | 0xff, ..]) => Err(3),
            (Self::ShiftJis, [0x81..=0x9f | 0xe0..=0xfc, 0xfd..=0xff, ..])
            | (Self::Gb2312, [0xa1..=0xfe, 0x8e | 0x8f | 0xa0 | 0xff, ..])
            | (Self::EucJp, [0x8e | 0x8f | 0xa1..=0xfe, 0xa0 | 0xff, ..]) => Err(2),
            _ => Err(1),
        }
    }
}
