//! The table of encodings.

use howdah_ext_api::linked::{Context, Level, Result, Str, cat};

use self::Form::{Ascii, Latin1, MobileUtf8, Shifting, Table, Transfer, Units, Utf7, Utf8};
use crate::codec::framing::Framing::{self, Big5, Euc, EucJis2004, EucJp, EucTw, Gb18030, Pairs, Single, Uhc};
use crate::codec::shifting::Scheme;
use crate::codec::table::Base::{self, Library, Like, System};
use crate::codec::transfer::Transfer::{Base64, Html, QuotedPrintable, Uuencode};
use crate::codec::unicode::Order::{self, Big, Little, Marked};
use crate::codec::unicode::Unit::{self, Ucs2, Ucs4, Utf16, Utf32};
use crate::codec::utf7::Dialect::{self, Imap, Mail};
use crate::settings;

/// How an encoding is built.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Utf8,
    Ascii,
    Latin1,
    Units(Unit, Order),
    Utf7(Dialect),
    /// Each character is a code of one or more bytes in a table.
    Table(Framing, Base),
    /// Escape sequences choose among the parts of a table, which is like that of the named encoding.
    Shifting(Scheme, &'static str),
    /// UTF-8 with a carrier's emoji in the private use area.
    MobileUtf8,
    /// No character set, but a way to carry bytes.
    Transfer(crate::codec::transfer::Transfer),
}

#[derive(Clone, Copy)]
pub(crate) struct Encoding {
    pub(crate) name: &'static str,
    pub(crate) form: Form,
    /// Empty if it has none.
    pub(crate) mime_name: &'static str,
    /// With spaces between.
    aliases: &'static str,
    /// Its place in [`ENCODINGS`].
    pub(crate) index: usize,
}

const fn encoding(name: &'static str, form: Form, mime_name: &'static str, aliases: &'static str) -> Encoding {
    Encoding { name, form, mime_name, aliases, index: 0 }
}

const fn numbered(mut encodings: [Encoding; COUNT]) -> [Encoding; COUNT] {
    let mut index = 0;
    while index < COUNT {
        encodings[index].index = index;
        index += 1;
    }
    encodings
}

/// The encoding with a name that the source code gives.
pub(crate) const fn known(name: &str) -> &'static Encoding {
    let mut index = 0;
    while !ENCODINGS[index].name.eq_ignore_ascii_case(name) {
        index += 1;
    }
    &ENCODINGS[index]
}

pub(crate) const UTF8: &Encoding = known("UTF-8");
pub(crate) const ASCII: &Encoding = known("ASCII");
pub(crate) const BYTES: &Encoding = known("8bit");

pub(crate) const COUNT: usize = 79;
const SHIFT_JIS: Framing = Pairs(&[0x81..=0x9f, 0xe0..=0xfc]);

/// In the order that `mb_list_encodings` gives.
#[rustfmt::skip]
pub(crate) static ENCODINGS: [Encoding; COUNT] = numbered([
    encoding("BASE64", Transfer(Base64), "BASE64", ""),
    encoding("UUENCODE", Transfer(Uuencode), "x-uuencode", ""),
    encoding("HTML-ENTITIES", Transfer(Html), "HTML-ENTITIES", "HTML html"),
    encoding("Quoted-Printable", Transfer(QuotedPrintable), "Quoted-Printable", "qprint"),
    encoding("7bit", Ascii, "7bit", ""),
    encoding("8bit", Latin1, "8bit", "binary"),
    encoding("UCS-4", Units(Ucs4, Marked), "UCS-4", "ISO-10646-UCS-4 UCS4"),
    encoding("UCS-4BE", Units(Ucs4, Big), "UCS-4BE", "byte4be"),
    encoding("UCS-4LE", Units(Ucs4, Little), "UCS-4LE", "byte4le"),
    encoding("UCS-2", Units(Ucs2, Marked), "UCS-2", "ISO-10646-UCS-2 UCS2 UNICODE"),
    encoding("UCS-2BE", Units(Ucs2, Big), "UCS-2BE", "byte2be"),
    encoding("UCS-2LE", Units(Ucs2, Little), "UCS-2LE", "byte2le"),
    encoding("UTF-32", Units(Utf32, Marked), "UTF-32", "utf32"),
    encoding("UTF-32BE", Units(Utf32, Big), "UTF-32BE", ""),
    encoding("UTF-32LE", Units(Utf32, Little), "UTF-32LE", ""),
    encoding("UTF-16", Units(Utf16, Marked), "UTF-16", "utf16"),
    encoding("UTF-16BE", Units(Utf16, Big), "UTF-16BE", ""),
    encoding("UTF-16LE", Units(Utf16, Little), "UTF-16LE", ""),
    encoding("UTF-8", Utf8, "UTF-8", "utf8"),
    encoding("UTF-7", Utf7(Mail), "UTF-7", "utf7"),
    encoding("UTF7-IMAP", Utf7(Imap), "", "mUTF-7"),
    encoding("ASCII", Ascii, "US-ASCII",
        "ANSI_X3.4-1968 iso-ir-6 ANSI_X3.4-1986 ISO_646.irv:1991 US-ASCII \
         ISO646-US us IBM367 IBM-367 cp367 csASCII"),
    encoding("EUC-JP", Table(EucJp, Library("EUC-JP")), "EUC-JP", "EUC EUC_JP eucJP x-euc-jp"),
    encoding("SJIS", Table(Pairs(&[0x81..=0x9f, 0xe0..=0xef]), Library("Shift_JIS")), "Shift_JIS", "x-sjis SHIFT-JIS"),
    encoding("eucJP-win", Table(EucJp, Library("EUC-JP")), "EUC-JP", "eucJP-open eucJP-ms"),
    encoding("EUC-JP-2004", Table(EucJis2004, System("EUC-JISX0213")), "EUC-JP", "EUC_JP-2004"),
    encoding("SJIS-Mobile#DOCOMO", Table(SHIFT_JIS, Like("CP932")),
        "Shift_JIS", "SJIS-DOCOMO shift_jis-imode x-sjis-emoji-docomo"),
    encoding("SJIS-Mobile#KDDI", Table(SHIFT_JIS, Like("CP932")),
        "Shift_JIS", "SJIS-KDDI shift_jis-kddi x-sjis-emoji-kddi"),
    encoding("SJIS-Mobile#SOFTBANK", Table(SHIFT_JIS, Like("CP932")),
        "Shift_JIS", "SJIS-SOFTBANK shift_jis-softbank x-sjis-emoji-softbank"),
    encoding("SJIS-mac", Table(Pairs(&[0x81..=0x9f, 0xe0..=0xed]), Like("SJIS")),
        "Shift_JIS", "MacJapanese x-Mac-Japanese"),
    encoding("SJIS-2004", Table(SHIFT_JIS, System("SHIFT_JISX0213")), "Shift_JIS", "SJIS2004 Shift_JIS-2004"),
    encoding("UTF-8-Mobile#DOCOMO", MobileUtf8, "UTF-8", "UTF-8-DOCOMO UTF8-DOCOMO"),
    encoding("UTF-8-Mobile#KDDI-A", MobileUtf8, "UTF-8", ""),
    encoding("UTF-8-Mobile#KDDI-B", MobileUtf8, "UTF-8", "UTF-8-Mobile#KDDI UTF-8-KDDI UTF8-KDDI"),
    encoding("UTF-8-Mobile#SOFTBANK", MobileUtf8, "UTF-8", "UTF-8-SOFTBANK UTF8-SOFTBANK"),
    encoding("CP932", Table(SHIFT_JIS, Library("Shift_JIS")), "Shift_JIS", "MS932 Windows-31J MS_Kanji"),
    encoding("SJIS-win", Table(SHIFT_JIS, Like("CP932")), "Shift_JIS", "SJIS-ms SJIS-open"),
    encoding("CP51932", Table(Euc(&[0x8e..=0x8e, 0xa1..=0xfe]), Library("EUC-JP")), "CP51932", "cp51932"),
    encoding("JIS", Shifting(Scheme::Jis, "EUC-JP"), "ISO-2022-JP", ""),
    encoding("ISO-2022-JP", Shifting(Scheme::Japanese, "JIS"), "ISO-2022-JP", ""),
    encoding("ISO-2022-JP-MS", Shifting(Scheme::Microsoft, "CP51932"), "ISO-2022-JP", "ISO2022JPMS"),
    encoding("GB18030", Table(Gb18030, Library("GB18030")), "GB18030", "gb-18030 gb-18030-2000"),
    encoding("GB18030-2022", Table(Gb18030, Like("GB18030")), "GB18030-2022", ""),
    encoding("Windows-1252", Table(Single, Library("Windows-1252")), "Windows-1252", "cp1252"),
    encoding("Windows-1254", Table(Single, Library("Windows-1254")), "Windows-1254", "CP1254 CP-1254 WINDOWS-1254"),
    encoding("ISO-8859-1", Latin1, "ISO-8859-1", "ISO8859-1 latin1"),
    encoding("ISO-8859-2", Table(Single, Library("ISO-8859-2")), "ISO-8859-2", "ISO8859-2 latin2"),
    encoding("ISO-8859-3", Table(Single, Library("ISO-8859-3")), "ISO-8859-3", "ISO8859-3 latin3"),
    encoding("ISO-8859-4", Table(Single, Library("ISO-8859-4")), "ISO-8859-4", "ISO8859-4 latin4"),
    encoding("ISO-8859-5", Table(Single, Library("ISO-8859-5")), "ISO-8859-5", "ISO8859-5 cyrillic"),
    encoding("ISO-8859-6", Table(Single, Library("ISO-8859-6")), "ISO-8859-6", "ISO8859-6 arabic"),
    encoding("ISO-8859-7", Table(Single, Library("ISO-8859-7")), "ISO-8859-7", "ISO8859-7 greek"),
    encoding("ISO-8859-8", Table(Single, Library("ISO-8859-8")), "ISO-8859-8", "ISO8859-8 hebrew"),
    encoding("ISO-8859-9", Table(Single, Library("ISO-8859-9")), "ISO-8859-9", "ISO8859-9 latin5"),
    encoding("ISO-8859-10", Table(Single, Library("ISO-8859-10")), "ISO-8859-10", "ISO8859-10 latin6"),
    encoding("ISO-8859-13", Table(Single, Library("ISO-8859-13")), "ISO-8859-13", "ISO8859-13"),
    encoding("ISO-8859-14", Table(Single, Library("ISO-8859-14")), "ISO-8859-14", "ISO8859-14 latin8"),
    encoding("ISO-8859-15", Table(Single, Library("ISO-8859-15")), "ISO-8859-15", "ISO8859-15"),
    encoding("ISO-8859-16", Table(Single, Library("ISO-8859-16")), "ISO-8859-16", "ISO8859-16"),
    encoding("EUC-CN", Table(Euc(&[0xa1..=0xa9, 0xb0..=0xf7]), Library("GBK")),
        "CN-GB", "CN-GB EUC_CN eucCN x-euc-cn gb2312"),
    encoding("CP936", Table(Pairs(&[0x81..=0xfe]), Library("GBK")), "CP936", "CP-936 GBK"),
    encoding("HZ", Shifting(Scheme::Hz, "EUC-CN"), "HZ-GB-2312", ""),
    encoding("EUC-TW", Table(EucTw, System("EUC-TW")), "EUC-TW", "EUC_TW eucTW x-euc-tw"),
    encoding("BIG-5", Table(Big5, Library("Big5")), "BIG5", "CN-BIG5 BIG-FIVE BIGFIVE"),
    encoding("CP950", Table(Pairs(&[0x81..=0xfe]), Like("BIG-5")), "BIG5", ""),
    encoding("EUC-KR", Table(Euc(&[0xa1..=0xac, 0xb0..=0xc8, 0xca..=0xfd]), Library("EUC-KR")),
        "EUC-KR", "EUC_KR eucKR x-euc-kr"),
    encoding("UHC", Table(Uhc, Library("EUC-KR")), "UHC", "CP949"),
    encoding("ISO-2022-KR", Shifting(Scheme::Korean, "EUC-KR"), "ISO-2022-KR", ""),
    encoding("Windows-1251", Table(Single, Library("Windows-1251")), "Windows-1251", "CP1251 CP-1251 WINDOWS-1251"),
    encoding("CP866", Table(Single, Library("CP866")), "CP866", "CP-866 IBM866 IBM-866"),
    encoding("KOI8-R", Table(Single, Library("KOI8-R")), "KOI8-R", "KOI8R"),
    encoding("KOI8-U", Table(Single, Library("KOI8-U")), "KOI8-U", "KOI8U"),
    encoding("ArmSCII-8", Table(Single, System("ARMSCII-8")), "ArmSCII-8", "ArmSCII8 ARMSCII-8 ARMSCII8"),
    encoding("CP850", Table(Single, System("CP850")), "CP850", "CP-850 IBM850 IBM-850"),
    encoding("ISO-2022-JP-2004", Shifting(Scheme::Jis2004, "EUC-JP-2004"), "ISO-2022-JP-2004", ""),
    encoding("ISO-2022-JP-MOBILE#KDDI", Shifting(Scheme::Kddi, "CP51932"), "ISO-2022-JP", "ISO-2022-JP-KDDI"),
    encoding("CP50220", Shifting(Scheme::Cp50221, "CP50221"), "ISO-2022-JP", "cp50220raw cp50220-raw JIS-ms"),
    encoding("CP50221", Shifting(Scheme::Cp50221, "eucJP-win"), "ISO-2022-JP", ""),
    encoding("CP50222", Shifting(Scheme::Cp50222, "CP50221"), "ISO-2022-JP", ""),
]);

/// The name that an argument last gave, which is likely to be the next one too.
#[derive(Default)]
struct LastNamed(Option<(Str, &'static Encoding)>);

impl PartialEq for Encoding {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Encoding {
    #[inline]
    pub(crate) fn find(name: &[u8]) -> Option<&'static Self> {
        if name.eq_ignore_ascii_case(b"UTF-8") { Some(UTF8) } else { Self::search(name) }
    }

    fn search(name: &[u8]) -> Option<&'static Self> {
        // PHP reads the name as a C string.
        let name = name.split(|&byte| byte == 0).next().filter(|name| !name.is_empty())?;
        let is_it = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
        let by_name = ENCODINGS.iter().find(|encoding| is_it(encoding.name));
        let by_mime_name = || ENCODINGS.iter().find(|encoding| is_it(encoding.mime_name));
        let by_alias = || ENCODINGS.iter().find(|encoding| encoding.aliases().any(is_it));
        by_name.or_else(by_mime_name).or_else(by_alias)
    }

    /// The encoding that an argument names, or else the internal one.
    #[inline]
    pub(crate) fn argument(cx: &mut Context, position: usize, name: Option<&Str>) -> Result<&'static Self> {
        let Some(name) = name else { return Ok(settings::internal_encoding(cx)) };
        match &cx.request_state::<LastNamed>().0 {
            Some((last, encoding)) if last == name || last.eq_ignore_ascii_case(name) => Ok(encoding),
            _ => Self::new_argument(cx, position, name),
        }
    }

    fn new_argument(cx: &mut Context, position: usize, name: &Str) -> Result<&'static Self> {
        let encoding = Self::required(cx, position, name)?;
        if let Transfer(transfer) = encoding.form {
            cx.report(Level::DEPRECATED, transfer.deprecation())?;
        }
        cx.request_state::<LastNamed>().0 = Some((name.clone(), encoding));
        Ok(encoding)
    }

    /// As [`Encoding::argument`], with no word about a deprecated one.
    pub(crate) fn required(cx: &mut Context, position: usize, name: &[u8]) -> Result<&'static Self> {
        Self::find(name).ok_or_else(|| Self::refuse(cx, position, name))
    }

    pub(crate) fn refuse(cx: &mut Context, position: usize, name: &[u8]) -> howdah_ext_api::linked::Throw {
        let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
        cx.argument_error(position, cat!("must be a valid encoding, \"", name, "\" given"))
    }

    pub(crate) fn aliases(&self) -> impl Iterator<Item = &'static str> {
        self.aliases.split_terminator(' ')
    }

    #[inline]
    pub(crate) fn is_utf8(&self) -> bool {
        matches!(self.form, Utf8)
    }

    /// Whether a character's bytes depend on those before it.
    pub(crate) fn is_stateful(&self) -> bool {
        matches!(self.form, Utf7(_) | Shifting(..) | Transfer(_))
    }

    /// The size of every character, if they all have one size.
    #[inline]
    pub(crate) fn fixed_width(&self) -> Option<usize> {
        match self.form {
            Ascii | Latin1 | Table(Single, _) | Transfer(Uuencode) => Some(1),
            Units(Ucs2, _) => Some(2),
            Units(Ucs4 | Utf32, _) => Some(4),
            _ => None,
        }
    }

    /// The size of the character that a byte starts, where that byte alone tells.
    pub(crate) fn size_by_first_byte(&self) -> Option<impl Fn(u8) -> usize> {
        let framing = match self.form {
            Utf8 | MobileUtf8 => None,
            Table(Gb18030, _) => return None,
            Table(framing, _) => Some(framing),
            _ => return None,
        };
        Some(move |byte: u8| match framing {
            Some(framing) => framing.nominal_size(byte),
            None if (0xc2..0xf5).contains(&byte) => byte.leading_ones() as usize,
            None => 1,
        })
    }
}
