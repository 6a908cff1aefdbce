//! The table of encodings.

use howdah_ext_api::linked::{Context, Result, Str, cat};

use crate::converter::Converter;
use crate::settings;

/// The order of the bytes in a code unit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Big,
    Little,
    /// Big, unless the text starts with a mark that says otherwise.
    Marked,
}

/// How an encoding is built. A name is the C library's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Utf8,
    Ascii,
    Latin1,
    Ucs2(Order),
    Utf16(Order),
    Utf32(Order),
    SingleByte,
    MultiByte(&'static str),
    Stateful(&'static str),
}

pub(crate) struct Encoding {
    pub(crate) name: &'static str,
    pub(crate) form: Form,
    /// Empty if it has none.
    pub(crate) mime_name: &'static str,
    pub(crate) aliases: &'static [&'static str],
}

const fn encoding(
    name: &'static str,
    form: Form,
    mime_name: &'static str,
    aliases: &'static [&'static str],
) -> Encoding {
    Encoding { name, form, mime_name, aliases }
}

pub(crate) const UTF8: Encoding = encoding("UTF-8", Form::Utf8, "UTF-8", &["utf8"]);
pub(crate) const ASCII: Encoding = encoding(
    "ASCII",
    Form::Ascii,
    "US-ASCII",
    &[
        "ANSI_X3.4-1968",
        "iso-ir-6",
        "ANSI_X3.4-1986",
        "ISO_646.irv:1991",
        "US-ASCII",
        "ISO646-US",
        "us",
        "IBM367",
        "IBM-367",
        "cp367",
        "csASCII",
    ],
);

/// In the order that `mb_list_encodings` gives.
pub(crate) static ENCODINGS: &[Encoding] = &[
    encoding("7bit", Form::Ascii, "7bit", &[]),
    encoding("8bit", Form::Latin1, "8bit", &["binary"]),
    encoding("UCS-4", Form::Utf32(Order::Marked), "UCS-4", &["ISO-10646-UCS-4", "UCS4"]),
    encoding("UCS-4BE", Form::Utf32(Order::Big), "UCS-4BE", &["byte4be"]),
    encoding("UCS-4LE", Form::Utf32(Order::Little), "UCS-4LE", &["byte4le"]),
    encoding("UCS-2", Form::Ucs2(Order::Marked), "UCS-2", &["ISO-10646-UCS-2", "UCS2", "UNICODE"]),
    encoding("UCS-2BE", Form::Ucs2(Order::Big), "UCS-2BE", &["byte2be"]),
    encoding("UCS-2LE", Form::Ucs2(Order::Little), "UCS-2LE", &["byte2le"]),
    encoding("UTF-32", Form::Utf32(Order::Marked), "UTF-32", &["utf32"]),
    encoding("UTF-32BE", Form::Utf32(Order::Big), "UTF-32BE", &[]),
    encoding("UTF-32LE", Form::Utf32(Order::Little), "UTF-32LE", &[]),
    encoding("UTF-16", Form::Utf16(Order::Marked), "UTF-16", &["utf16"]),
    encoding("UTF-16BE", Form::Utf16(Order::Big), "UTF-16BE", &[]),
    encoding("UTF-16LE", Form::Utf16(Order::Little), "UTF-16LE", &[]),
    UTF8,
    encoding("UTF-7", Form::Stateful("UTF-7"), "UTF-7", &["utf7"]),
    encoding("UTF7-IMAP", Form::Stateful("UTF-7-IMAP"), "", &["mUTF-7"]),
    ASCII,
    encoding("EUC-JP", Form::MultiByte("EUC-JP"), "EUC-JP", &["EUC", "EUC_JP", "eucJP", "x-euc-jp"]),
    encoding("SJIS", Form::MultiByte("SJIS"), "Shift_JIS", &["x-sjis", "SHIFT-JIS"]),
    encoding("eucJP-win", Form::MultiByte("EUC-JP-MS"), "EUC-JP", &["eucJP-open", "eucJP-ms"]),
    encoding("EUC-JP-2004", Form::MultiByte("EUC-JISX0213"), "EUC-JP", &["EUC_JP-2004"]),
    encoding("SJIS-2004", Form::MultiByte("SHIFT_JISX0213"), "Shift_JIS", &["SJIS2004", "Shift_JIS-2004"]),
    encoding("CP932", Form::MultiByte("CP932"), "Shift_JIS", &["MS932", "Windows-31J", "MS_Kanji"]),
    encoding("SJIS-win", Form::MultiByte("CP932"), "Shift_JIS", &["SJIS-ms", "SJIS-open"]),
    encoding("JIS", Form::Stateful("ISO-2022-JP-3"), "ISO-2022-JP", &[]),
    encoding("ISO-2022-JP", Form::Stateful("ISO-2022-JP"), "ISO-2022-JP", &[]),
    encoding("GB18030", Form::MultiByte("GB18030"), "GB18030", &["gb-18030", "gb-18030-2000"]),
    encoding("Windows-1252", Form::SingleByte, "Windows-1252", &["cp1252"]),
    encoding("Windows-1254", Form::SingleByte, "Windows-1254", &["CP1254", "CP-1254", "WINDOWS-1254"]),
    encoding("ISO-8859-1", Form::Latin1, "ISO-8859-1", &["ISO8859-1", "latin1"]),
    encoding("ISO-8859-2", Form::SingleByte, "ISO-8859-2", &["ISO8859-2", "latin2"]),
    encoding("ISO-8859-3", Form::SingleByte, "ISO-8859-3", &["ISO8859-3", "latin3"]),
    encoding("ISO-8859-4", Form::SingleByte, "ISO-8859-4", &["ISO8859-4", "latin4"]),
    encoding("ISO-8859-5", Form::SingleByte, "ISO-8859-5", &["ISO8859-5", "cyrillic"]),
    encoding("ISO-8859-6", Form::SingleByte, "ISO-8859-6", &["ISO8859-6", "arabic"]),
    encoding("ISO-8859-7", Form::SingleByte, "ISO-8859-7", &["ISO8859-7", "greek"]),
    encoding("ISO-8859-8", Form::SingleByte, "ISO-8859-8", &["ISO8859-8", "hebrew"]),
    encoding("ISO-8859-9", Form::SingleByte, "ISO-8859-9", &["ISO8859-9", "latin5"]),
    encoding("ISO-8859-10", Form::SingleByte, "ISO-8859-10", &["ISO8859-10", "latin6"]),
    encoding("ISO-8859-13", Form::SingleByte, "ISO-8859-13", &["ISO8859-13"]),
    encoding("ISO-8859-14", Form::SingleByte, "ISO-8859-14", &["ISO8859-14", "latin8"]),
    encoding("ISO-8859-15", Form::SingleByte, "ISO-8859-15", &["ISO8859-15"]),
    encoding("ISO-8859-16", Form::SingleByte, "ISO-8859-16", &["ISO8859-16"]),
    encoding("EUC-CN", Form::MultiByte("EUC-CN"), "CN-GB", &["CN-GB", "EUC_CN", "eucCN", "x-euc-cn", "gb2312"]),
    encoding("CP936", Form::MultiByte("GBK"), "CP936", &["CP-936", "GBK"]),
    encoding("EUC-TW", Form::MultiByte("EUC-TW"), "EUC-TW", &["EUC_TW", "eucTW", "x-euc-tw"]),
    encoding("BIG-5", Form::MultiByte("BIG5"), "BIG5", &["CN-BIG5", "BIG-FIVE", "BIGFIVE"]),
    encoding("CP950", Form::MultiByte("CP950"), "BIG5", &[]),
    encoding("EUC-KR", Form::MultiByte("EUC-KR"), "EUC-KR", &["EUC_KR", "eucKR", "x-euc-kr"]),
    encoding("UHC", Form::MultiByte("UHC"), "UHC", &["CP949"]),
    encoding("ISO-2022-KR", Form::Stateful("ISO-2022-KR"), "ISO-2022-KR", &[]),
    encoding("Windows-1251", Form::SingleByte, "Windows-1251", &["CP1251", "CP-1251", "WINDOWS-1251"]),
    encoding("CP866", Form::SingleByte, "CP866", &["CP-866", "IBM866", "IBM-866"]),
    encoding("KOI8-R", Form::SingleByte, "KOI8-R", &["KOI8R"]),
    encoding("KOI8-U", Form::SingleByte, "KOI8-U", &["KOI8U"]),
    encoding("ArmSCII-8", Form::SingleByte, "ArmSCII-8", &["ArmSCII8", "ARMSCII-8", "ARMSCII8"]),
    encoding("CP850", Form::SingleByte, "CP850", &["CP-850", "IBM850", "IBM-850"]),
];

impl Encoding {
    #[inline]
    pub(crate) fn find(name: &[u8]) -> Option<&'static Self> {
        if name.eq_ignore_ascii_case(b"UTF-8") { Some(&UTF8) } else { Self::search(name) }
    }

    fn search(name: &[u8]) -> Option<&'static Self> {
        let is_it = |known: &&str| !name.is_empty() && name.eq_ignore_ascii_case(known.as_bytes());
        let by_name = ENCODINGS.iter().find(|encoding| is_it(&encoding.name));
        let by_mime_name = || ENCODINGS.iter().find(|encoding| is_it(&encoding.mime_name));
        let by_alias = || ENCODINGS.iter().find(|encoding| encoding.aliases.iter().any(is_it));
        by_name.or_else(by_mime_name).or_else(by_alias).filter(|encoding| encoding.is_available())
    }

    /// The encoding that an argument names, or else the internal one.
    #[inline]
    pub(crate) fn argument(cx: &mut Context, position: usize, name: Option<&Str>) -> Result<&'static Self> {
        let Some(name) = name else { return Ok(settings::internal_encoding(cx)) };
        Self::find(name)
            .ok_or_else(|| cx.argument_error(position, cat!("must be a valid encoding, \"", name, "\" given")))
    }

    /// The C library's name for it, if the C library is what converts it.
    pub(crate) fn system_name(&self) -> Option<&'static [u8]> {
        match self.form {
            Form::SingleByte => Some(self.name.as_bytes()),
            Form::MultiByte(name) | Form::Stateful(name) => Some(name.as_bytes()),
            _ => None,
        }
    }

    pub(crate) fn is_available(&self) -> bool {
        self.system_name().is_none_or(|name| Converter::open(name, b"UTF-8").is_some())
    }

    /// The size of every character, if they all have one size.
    #[inline]
    pub(crate) fn fixed_width(&self) -> Option<usize> {
        match self.form {
            Form::Ascii | Form::Latin1 | Form::SingleByte => Some(1),
            Form::Ucs2(_) => Some(2),
            Form::Utf32(_) => Some(4),
            _ => None,
        }
    }
}
