//! What `mb_language` chooses: how mail is encoded, and what `auto` stands for.

use howdah_ext_api::linked::Context;

use crate::encoding::{Encoding, known};

pub(crate) struct Language {
    /// Its name, and then the others that it answers to.
    pub(crate) names: &'static [&'static str],
    mail_charset: &'static str,
    pub(crate) header_transfer: &'static str,
    pub(crate) body_transfer: &'static str,
    /// With spaces between.
    detect_order: &'static str,
}

const BASE64: &str = "BASE64";
const QUOTED: &str = "Quoted-Printable";

const fn language(names: &'static [&'static str], mail: [&'static str; 3], detect_order: &'static str) -> Language {
    Language { names, mail_charset: mail[0], header_transfer: mail[1], body_transfer: mail[2], detect_order }
}

static LANGUAGES: [Language; 12] = [
    language(&["neutral"], ["UTF-8", BASE64, BASE64], "ASCII UTF-8"),
    language(&["uni", "universal"], ["UTF-8", BASE64, BASE64], "ASCII UTF-8"),
    language(&["Japanese", "ja"], ["ISO-2022-JP", BASE64, "7bit"], "ASCII JIS UTF-8 EUC-JP SJIS"),
    language(&["Korean", "ko"], ["ISO-2022-KR", BASE64, "7bit"], "ASCII UTF-8 EUC-KR UHC"),
    language(&["Simplified Chinese", "zh-cn"], ["HZ", BASE64, "7bit"], "ASCII UTF-8 EUC-CN CP936"),
    language(&["Traditional Chinese", "zh-tw"], ["BIG-5", BASE64, "8bit"], "ASCII UTF-8 EUC-TW BIG-5"),
    language(&["English", "en"], ["ISO-8859-1", QUOTED, "8bit"], "ASCII UTF-8"),
    language(&["German", "de", "Deutsch"], ["ISO-8859-15", QUOTED, "8bit"], "ASCII UTF-8"),
    language(&["Russian", "ru"], ["KOI8-R", QUOTED, "8bit"], "ASCII UTF-8 KOI8-R Windows-1251 CP866"),
    language(&["Turkish", "tr"], ["ISO-8859-9", QUOTED, "8bit"], "ASCII UTF-8 Windows-1254 ISO-8859-9"),
    language(&["Armenian", "hy"], ["ArmSCII-8", QUOTED, "8bit"], "ASCII UTF-8 ArmSCII-8"),
    language(&["Ukrainian", "ua"], ["KOI8-U", QUOTED, "8bit"], "ASCII UTF-8 KOI8-U"),
];

impl Language {
    pub(crate) fn find(name: &[u8]) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.names.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes())))
    }

    pub(crate) fn current(cx: &Context) -> &'static Self {
        cx.setting("mbstring.language").and_then(|name| Self::find(&name)).unwrap_or(&LANGUAGES[0])
    }

    pub(crate) fn has_base64_headers(&self) -> bool {
        self.header_transfer == BASE64
    }

    pub(crate) fn mail_charset(&self) -> &'static Encoding {
        known(self.mail_charset)
    }

    pub(crate) fn detect_order(&self) -> impl Iterator<Item = &'static Encoding> {
        self.detect_order.split(' ').map(known)
    }
}
