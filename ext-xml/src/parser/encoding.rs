//! The encodings in which a parser can hand out text.

use howdah_ext_api::loadable::Str;

#[derive(Clone, Copy, Default)]
pub enum Encoding {
    #[default]
    Utf8,
    Latin1,
    Ascii,
}

impl Encoding {
    pub fn named(name: &[u8]) -> Option<Self> {
        [Self::Utf8, Self::Latin1, Self::Ascii]
            .into_iter()
            .find(|encoding| name.eq_ignore_ascii_case(encoding.name().as_bytes()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Latin1 => "ISO-8859-1",
            Self::Ascii => "US-ASCII",
        }
    }

    /// Converts UTF-8, with a question mark for what this encoding lacks.
    pub fn encode(self, text: &[u8]) -> Str {
        let highest = match self {
            Self::Utf8 => return Str::new(text),
            Self::Latin1 => 0xFF,
            Self::Ascii => 0x7F,
        };
        let narrow = |character| u8::try_from(character).ok().filter(|&byte| byte <= highest).unwrap_or(b'?');
        Str::new(&String::from_utf8_lossy(text).chars().map(narrow).collect::<Vec<_>>())
    }
}
